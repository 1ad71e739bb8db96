"""A setting is a value for each knob: checking one, and saying how two differ."""

import itertools
import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields
from typing import Any, get_type_hints

from backstage.common.command_line import not_allowed, number_or_nan, one_of
from backstage.common.words import BadInput, listed, tr
from backstage.lecture.runs import Config
from classifiers import Setting

MOST_TRIES = 12  # the settings that a lecture, or one line at its prompt, may compare with A

# For each limit that classifiers.py may set on a number: its sign, and its test.
_BOUNDS = {
    "at_least": (">=", operator.ge),
    "above": (">", operator.gt),
    "at_most": ("<=", operator.le),
    "below": ("<", operator.lt),
}


def changed_knobs(a: Config, b: Config) -> list[str]:
    return [knob for knob in a if a[knob] != b[knob]]


def change(a: Config, b: Config) -> str:
    """What differs between two settings, as in "dropout 0.0 -> 0.3"."""
    changes = [f"{knob} {a[knob]} -> {b[knob]}" for knob in changed_knobs(a, b)]
    return listed(changes) if changes else tr("nothing changed")


def as_words(cfg: Config) -> list[str]:
    """A setting as it is typed: ["hidden=64", "dropout=0.3"]."""
    return [f"{knob}={value}" for knob, value in cfg.items()]


def each_try(words: Sequence[str]) -> list[tuple[str, ...]]:
    """The words of each try. "lr=0.1,0.3" makes two, and several lists make every combination."""
    choices = []  # for each word, what it is in the different tries
    for word in words:
        key, equals, values = word.partition("=")
        if equals and not _takes_any_text(key):
            choices.append([f"{key}={value}" for value in values.split(",")])
        else:
            choices.append([word])
    check_tries(math.prod(map(len, choices)))
    return list(itertools.product(*choices))


def _takes_any_text(name: str) -> bool:
    """Then a comma may be part of one value, as in sizes=64,32."""
    is_text = get_type_hints(Setting).get(name) is str
    limits = {knob.name: knob.metadata for knob in fields(Setting)}
    return is_text and "among" not in limits[name]


def check_tries(count: int) -> None:
    if count > MOST_TRIES:
        raise BadInput(
            "that is over {most} settings to compare with A at once. List fewer.", most=MOST_TRIES
        )


def with_every_knob(cfg: Config) -> Config:
    """Check a setting that an outline trains, and add the default of each knob that it lacks.

    Demos 9 and 10 multiply `epochs` and `lr`, so here a value may be above its `at_most`.
    """
    return checked_setting(tr("a setting"), cfg, has_maximum=False)


def checked_setting(name: str, values: Config, has_maximum: bool = True) -> Config:
    """A value for every knob, of the type and within the limits that classifiers.py declares."""
    types = get_type_hints(Setting)
    for key in values:
        if key not in types:
            raise not_allowed(tr("{name}: a knob", name=name), one_of(types), key)
    setting = {}
    for knob in fields(Setting):
        default = "" if knob.default is MISSING else knob.default
        value = values.get(knob.name, default)
        label = f"{name}: {knob.name}"
        limits = dict(knob.metadata)
        if not has_maximum:
            limits.pop("at_most", None)
        setting[knob.name] = _checked_value(label, value, types[knob.name], limits)
    return setting


def _checked_value(label: str, value: object, kind: type, limits: Mapping[str, Any]) -> Any:
    if kind is bool:
        return _checked_choice(label, value, [False, True])
    if "among" in limits:
        return _checked_choice(label, value, limits["among"])
    if kind is str:
        return str(value)
    return _checked_number(label, value, kind, limits)


def _checked_choice(label: str, value: object, choices: Sequence[object]) -> object:
    for choice in choices:
        if str(choice).lower() == str(value).lower() or choice == number_or_nan(value):
            return choice
    raise not_allowed(label, one_of(choices), value)


def _checked_number(label: str, value: object, kind: type, limits: Mapping[str, Any]) -> Any:
    number = number_or_nan(value) + 0.0  # adding zero turns -0.0 into 0.0
    is_allowed = math.isfinite(number) and kind(number) == number
    conditions = []
    for bound, limit in limits.items():
        sign, holds = _BOUNDS[bound]
        is_allowed = is_allowed and holds(number, limit)
        conditions.append(f"{sign} {limit}")
    if is_allowed:
        return kind(number)

    allowed = tr("a whole number") if kind is int else tr("a number")
    if conditions:
        allowed += f" ({listed(conditions)})"
    raise not_allowed(label, allowed, value)
