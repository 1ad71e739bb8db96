"""The lecture's flags, and the checks that a setting passes, however it was set."""

import math
import operator
import os
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, get_type_hints

from knobs import Setting
from lecture_support.command_line import Parser, new_parser, not_allowed, number, one_of, within
from lecture_support.runs import Config, Data
from lecture_support.wording import BadInput, listed, tr

MAX_ROWS = 200_000
MAX_MARKS = 10_000_000  # seeds × test examples, which the verdict holds as one table
_BOUNDS = {"at_least": ">=", "above": ">", "at_most": "<=", "below": "<"}
_HOLDS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


@dataclass(frozen=True)
class Script:
    """The settings at the top of the lecture, as yet unchecked. A flag wins over them."""

    path: Path
    a: Config
    b: Config
    seeds: int
    alpha: float
    first_seed: int
    train_size: int
    test_size: int
    demos: Sequence[int]


@dataclass(frozen=True)
class Options:
    """The script's settings with the flags applied, all checked."""

    a: Config
    b: Config
    seeds: range
    alpha: float
    train_size: int
    test_size: int
    demos: set[int]
    script: Script
    flags: Any  # as argparse read them

    @property
    def knobs(self) -> list[str]:
        """Those worth a mention: the script sets them, or they are not at their default."""
        usual, given = {x.name: x.default for x in fields(Setting)}, self.script.a | self.script.b
        return [x for x in usual if x in given or not usual[x] == self.a[x] == self.b[x]]

    @cached_property
    def own_text(self) -> Data | None:
        if self.flags.data is None:
            return None
        from lecture_support.own_text import read_data

        data = read_data(self.flags)
        within(tr("seeds × test size"), len(self.seeds) * len(data.test), 1, MAX_MARKS)
        return data


def read_flags(words: Sequence[str], script: Script) -> Options:
    flags = _parser(script).parse_args(words)
    if flags.data is None and (flags.text_column or flags.label_column):
        raise BadInput("--text-column and --label-column describe a file. Add --data FILE.")
    seeds = within("seeds", flags.seeds, 1, 1_000)
    first = within("first-seed", flags.first_seed, 0, 2**32 - seeds)
    train = within("train-size", flags.train_size or script.train_size, 1, MAX_ROWS)
    test = within("test-size", flags.test_size or script.test_size, 2, MAX_ROWS)
    within(tr("seeds × test size"), seeds * test, 1, MAX_MARKS)
    flags.jobs = within("jobs", flags.jobs, 1, 64)
    alpha = within("alpha", flags.alpha, 0.001, 0.5)  # any less, and the bootstrap lacks draws
    a, b = _setting("A", script.a, flags.a), _setting("B", script.b, flags.b)
    demos, flags.words = set(flags.demo or script.demos), list(words)
    return Options(a, b, range(first, first + seeds), alpha, train, test, demos, script, flags)


def _setting(name: str, values: Config, flags: Sequence[Sequence[str]]) -> Config:
    """As with any flag, a later one wins. Within one, two values for a knob are a slip."""
    for changes in flags:
        given: Config = {}
        for key, _, value in (change.partition("=") for change in changes):
            if given.setdefault(key, value) != value:
                raise BadInput("{key} is given two values. Keep one.", key=key)
        values = values | given
    kinds, good = get_type_hints(Setting), {}
    for key in values.keys() - kinds:
        raise not_allowed(tr("{name}: a knob", name=name), one_of(kinds), key)
    for knob in fields(Setting):
        key, default = knob.name, "" if knob.default is MISSING else knob.default
        good[key] = _checked(f"{name}: {key}", values.get(key, default), kinds[key], knob.metadata)
    return good


def _checked(name: str, value: object, kind: type, limits: Mapping[str, Any]) -> Any:
    if choices := (False, True) if kind is bool else limits.get("among"):
        for choice in choices:
            if str(choice).lower() == str(value).lower() or choice == number(value):
                return choice
        raise not_allowed(name, one_of(choices), value)
    if kind is str:
        return str(value)
    x, bounds = number(value) + 0.0, {_BOUNDS[key]: limit for key, limit in limits.items()}
    if math.isfinite(x) and kind(x) == x and all(_HOLDS[key](x, bounds[key]) for key in bounds):
        return kind(x)
    allowed = tr("a whole number") if kind is int else tr("a number")
    where = listed(f"{sign} {limit}" for sign, limit in bounds.items())
    raise not_allowed(name, allowed + f" ({where})" * bool(bounds), value)


def _parser(script: Script) -> Parser:
    parser = new_parser(tr("Seeds and significance: progress, or luck?"), script.alpha)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    flag, knobs = parser.flag, ", ".join(knob.name for knob in fields(Setting))
    many: dict[str, Any] = {"nargs": "+", "action": "append", "default": []}
    some: dict[str, Any] = {"nargs": "+", "action": "extend", "type": int, "choices": script.demos}
    flag("--a KEY=VALUE", tr("change setting A alone. The keys: {keys}", keys=knobs), **many)
    flag("--b KEY=VALUE", tr("change setting B alone"), **many)
    flag("--seeds N", tr("runs per setting"), default=script.seeds)
    flag("--first-seed K", tr("the seeds count up from here"), default=script.first_seed)
    flag("--train-size N", tr("training examples"))
    flag("--test-size N", tr("test examples"))
    flag("--demo N", tr("give only these demos, and train only their runs"), **some)
    flag("--pause", tr("wait for Enter after each question and each screen"))
    flag("--live", tr('after the demos, answer "What if?" from the keyboard'))
    flag("--jobs N", tr("processes that train at once"), default=min(cores or 1, 4))
    flag("--fresh", tr("train every run, even those remembered in .runs/"))
    flag("--save FILE", tr("write the runs of A and B as CSV"))
    flag("--save-marks FILE", tr("write a row for each run and test example, as CSV"))
    flag("--data FILE", tr("use your own labelled text"))
    flag("--text-column COLUMN", tr("with --data: a name, or a number from 1"))
    flag("--label-column COLUMN", tr("with --data: a name, or a number from 1"))
    return parser
