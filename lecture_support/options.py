"""The script's settings with the flags applied, and the checks that a setting must pass."""

import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import Any, get_type_hints

from common_support.command_line import checked_whole_number, not_allowed, number_or_nan, one_of
from common_support.wording import BadInput, listed, tr
from knobs import Setting
from lecture_support.flags import Flags, Script, checked_test_size, checked_train_size, read_flags
from lecture_support.own_text import read_data
from lecture_support.runs import Config, Data

MAX_MARKS = 10_000_000  # seeds × test examples, which the verdict holds as one table

# For each limit that knobs.py may set on a number: its sign, and its test.
_BOUNDS = {
    "at_least": (">=", operator.ge),
    "above": (">", operator.gt),
    "at_most": ("<=", operator.le),
    "below": ("<", operator.lt),
}


@dataclass(frozen=True)
class Options:
    a: Config
    b: Config
    seeds: range
    alpha: float
    train_size: int
    train_seed: int
    test_size: int
    own_text: Data | None  # the data of --data, if that was given
    demos: set[int]
    script: Script
    flags: Flags

    @property
    def is_whole_hour(self) -> bool:
        return not self.flags.demo

    @property
    def knobs(self) -> list[str]:
        """The knobs worth a mention: the script sets them, or they are not at their default."""
        names = []
        for knob in fields(Setting):
            is_in_the_script = knob.name in self.script.a or knob.name in self.script.b
            is_at_its_default = self.a[knob.name] == self.b[knob.name] == knob.default
            if is_in_the_script or not is_at_its_default:
                names.append(knob.name)
        return names


def read_options(words: Sequence[str], script: Script) -> Options:
    flags = read_flags(words, script)
    a = _checked_setting("A", script.a | _changes(flags.a))
    b = _checked_setting("B", script.b | _changes(flags.b))
    test_size = flags.test_size or checked_test_size(script.test_size)
    own_text = None if flags.data is None else read_data(flags.data, flags)
    _check_marks(flags.seeds, test_size if own_text is None else len(own_text.test))
    return Options(
        a=a,
        b=b,
        seeds=range(flags.first_seed, flags.first_seed + flags.seeds),
        alpha=flags.alpha,
        train_size=flags.train_size or checked_train_size(script.train_size),
        train_seed=flags.train_seed,
        test_size=test_size,
        own_text=own_text,
        demos=set(flags.demo or script.demos),
        script=script,
        flags=flags,
    )


def with_every_knob(cfg: Config) -> Config:
    """Check a setting that an outline trains, and add the default of each knob that it lacks.

    Demos 9 and 10 multiply `epochs` and `lr`, so here a value may be above its `at_most`.
    """
    return _checked_setting(tr("a setting"), cfg, has_maximum=False)


def _check_marks(seeds: int, test_size: int) -> None:
    checked_whole_number(tr("seeds × test size"), seeds * test_size, 1, MAX_MARKS)


def _changes(flags: Sequence[Sequence[str]]) -> dict[str, str]:
    """The KEY=VALUE words of each --a, or of each --b. As with any flag, a later one wins."""
    changes: dict[str, str] = {}
    for words in flags:
        in_this_flag: dict[str, str] = {}
        for word in words:
            key, _, value = word.partition("=")
            if key in in_this_flag and in_this_flag[key] != value:
                raise BadInput("{key} is given two values. Keep one.", key=key)
            in_this_flag[key] = value
        changes.update(in_this_flag)
    return changes


def _checked_setting(name: str, values: Config, has_maximum: bool = True) -> Config:
    """A value for every knob, of the type and within the limits that knobs.py declares."""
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
