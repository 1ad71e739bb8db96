"""The lecture's command line. A flag wins over the setting at the top of the script."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from backstage.common.command_line import Parser, checked_alpha, checked_whole_number, new_parser
from backstage.common.words import BadInput, tr
from backstage.lecture.runs import Config
from classifiers import Setting

MAX_SEEDS = 1_000
MAX_ROWS = 200_000  # of the training set, and of the test set
MAX_TRAIN_SEED = 1_000_000
MAX_JOBS = 64
USUAL_JOBS = 4  # or the number of cores, if there are fewer


@dataclass(frozen=True)
class Script:
    """The settings at the top of the lecture, not yet checked."""

    path: Path
    a: Config
    b: Config
    further: Sequence[Config]
    seeds: int
    alpha: float
    first_seed: int
    train_size: int
    train_seed: int
    test_size: int
    demos: Sequence[int]  # the numbers that --demo accepts


@dataclass(frozen=True)
class Flags:
    """The flags, with their numbers checked. `_parser` says what each one means."""

    words: list[str]  # as they were typed
    a: list[list[str]]  # for each --a, its KEY=VALUE words
    b: list[list[str]]
    further: list[list[str]]
    seeds: int
    first_seed: int
    alpha: float
    train_size: int | None
    train_seed: int
    test_size: int | None
    demo: list[int]
    lang: str
    pause: bool
    live: bool
    jobs: int
    fresh: bool
    save: Path | None
    save_marks: Path | None
    handout: Path | None
    data: str | None
    encoding: str
    text_column: str | None
    label_column: str | None


def read_flags(words: Sequence[str], script: Script) -> Flags:
    given = _parser(script).parse_args(words)
    if given.data is None and (given.text_column or given.label_column):
        raise BadInput("--text-column and --label-column describe a file. Add --data FILE.")
    given.seeds = checked_whole_number("seeds", given.seeds, 1, MAX_SEEDS)
    given.first_seed = checked_whole_number("first-seed", given.first_seed, 0, 2**32 - given.seeds)
    given.train_seed = checked_whole_number("train-seed", given.train_seed, 0, MAX_TRAIN_SEED)
    if given.data is not None and given.train_seed != 0:
        raise BadInput("the file of --data has only one training set. Give --train-seed 0.")
    given.jobs = checked_whole_number("jobs", given.jobs, 1, MAX_JOBS)
    given.alpha = checked_alpha(given.alpha)
    if given.train_size is not None:
        given.train_size = checked_train_size(given.train_size)
    if given.test_size is not None:
        given.test_size = checked_test_size(given.test_size)
    return Flags(words=list(words), **vars(given))


def checked_train_size(value: object) -> int:
    return checked_whole_number("train-size", value, 1, MAX_ROWS)


def checked_test_size(value: object) -> int:
    return checked_whole_number("test-size", value, 2, MAX_ROWS)


def _parser(script: Script) -> Parser:
    parser = new_parser(tr("Seeds and significance: progress, or luck?"), script.alpha)
    knobs = ", ".join(knob.name for knob in fields(Setting))

    def changes(flag: str, text: str) -> None:
        parser.flag(f"{flag} KEY=VALUE", text, nargs="+", action="append", default=[])

    changes("--a", tr("change setting A alone. The keys: {keys}", keys=knobs))
    changes("--b", tr("change setting B alone. A list such as lr=0.01,0.03 makes B, C and so on"))
    changes("--further", tr("add a further setting, which is A with these changes"))
    parser.flag("--seeds N", tr("runs per setting"), default=script.seeds)
    parser.flag("--first-seed K", tr("the seeds count up from here"), default=script.first_seed)
    parser.flag("--train-size N", tr("training examples"))
    parser.flag("--train-seed K", tr("chooses the training examples"), default=script.train_seed)
    parser.flag("--test-size N", tr("test examples"))
    parser.flag(
        "--demo N",
        tr("give only these demos, and wait only for their runs"),
        nargs="+",
        action="extend",
        default=[],
        type=int,
        choices=script.demos,
    )
    parser.switch("--pause", tr("wait for Enter after each question and each screen"))
    parser.switch("--live", tr('after the demos, answer "What if?" from the keyboard'))
    parser.flag("--jobs N", tr("processes that train at once"), default=min(_cores(), USUAL_JOBS))
    parser.switch("--fresh", tr("with --live: each question trains A again too"))
    parser.flag("--save FILE", tr("write the runs of every setting as CSV"), type=Path)
    parser.flag(
        "--save-marks FILE", tr("write a row for each run and test example, as CSV"), type=Path
    )
    parser.flag("--data FILE", tr("use your own labelled text"))
    parser.flag("--text-column COLUMN", tr("with --data: a name, or a number from 1"))
    parser.flag("--label-column COLUMN", tr("with --data: a name, or a number from 1"))
    return parser


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # on Linux, we may be allowed only some of them
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
