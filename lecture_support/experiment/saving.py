"""--save: a CSV file with a row per run. docs/code.md says what is promised of the format."""

import csv
import re
from collections.abc import Mapping
from dataclasses import fields
from typing import TextIO

from knobs import Setting
from lecture_support.experiment.runs import Runs
from lecture_support.experiment.settings import Options
from lecture_support.files.writing import Target
from lecture_support.stage import say

_RUN = ["setting", "seed", "accuracy", "fingerprint"]
_FIRST_KNOBS = ["hidden", "dropout", "lr", "epochs"]  # every version has these, in this order
_HEADER = [*dict.fromkeys([*_RUN, *_FIRST_KNOBS, *(knob.name for knob in fields(Setting))])]


def check_targets(options: Options) -> None:
    """Fail now, not after the training."""
    if options.save is not None:
        Target("--save", options.save, _holds_runs).check()


def save(options: Options, sides: Mapping[str, Runs]) -> None:
    if options.save is not None:
        with Target("--save", options.save, _holds_runs).open() as file:
            rows = csv.DictWriter(file, _HEADER)
            rows.writeheader()
            for name, runs in sides.items():
                for run in runs:
                    own = name, run.plan.seed, run.accuracy, run.fingerprint
                    rows.writerow({**vars(run.plan.setting), **dict(zip(_RUN, own, strict=True))})
        say("Saved {n:,} run(s) to {path}.", n=sum(map(len, sides.values())), path=options.save)


def _holds_runs(file: TextIO) -> bool:
    """With a column or a row that someone has added, it is no longer ours alone."""
    rows = csv.reader(file)
    header = next(rows, [])
    return (
        header[:8] == _HEADER[:8]
        and set(header) <= set(_HEADER)
        and all(
            len(row) == len(header)
            and row[0] in ("A", "B")
            and re.fullmatch("[0-9a-f]{64}", row[3])
            for row in filter(None, rows)
        )
    )
