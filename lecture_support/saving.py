"""--save and --save-marks. docs/lecture.md says what is promised of their formats."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from common_support import handout
from common_support.command_line import command
from common_support.narration import say, verbatim
from common_support.output_files import check_writable, not_ours, write_whole, writing_to
from common_support.wording import BadInput
from lecture_support.flags import Flags
from lecture_support.options import Experiment, Options
from lecture_support.runs import Runs
from lecture_support.training import Trainer
from significance import ALPHA

RUN_COLUMNS = ["setting", "seed", "accuracy", "fingerprint"]  # and then the knobs,
FIRST_KNOBS = ["hidden", "dropout", "lr", "epochs"]  # of which these come first
MARK_COLUMNS = ["setting", "seed", "example", "correct"]  # and then the format's version
MARKS_VERSION = 1

COMPARE_RUNS = Path(__file__).parent.parent / "compare_runs.py"

Row = Sequence[object]


def check_paths(flags: Flags) -> None:
    """Fail now, and not after the training."""
    paths = [path.resolve() for path in (flags.save, flags.save_marks) if path]
    is_in_the_way = flags.handout and any(_handout_needs(path, flags.handout) for path in paths)
    if len(set(paths)) < len(paths) or is_in_the_way:
        raise BadInput("two flags would write to the same path. Give each its own.")
    if flags.save:
        _check_path(flags.save.resolve(), RUN_COLUMNS)
    if flags.save_marks:
        _check_path(flags.save_marks.resolve(), MARK_COLUMNS)


def _handout_needs(path: Path, folder: Path) -> bool:
    folder = folder.resolve()
    is_one_of_its_files = path.parent == folder and handout.FILE_NAMES.fullmatch(path.name)
    return bool(is_one_of_its_files) or folder.is_relative_to(path)


def _check_path(path: Path, columns: list[str]) -> None:
    """Only an empty file or an earlier save may be there already."""
    with writing_to(path):
        if path.is_file():
            with path.open("rb") as file:
                header = file.readline(200).decode(errors="replace")
            if header and not all(column in header for column in columns):
                raise not_ours(path)
        elif path.exists():
            raise not_ours(path)
        check_writable(path)


def save(options: Options, experiment: Experiment, trainer: Trainer) -> None:
    flags = options.flags
    if not (flags.save or flags.save_marks):
        return
    _, calls_a, calls_b = experiment(options)
    calls = {"A": calls_a, "B": calls_b}

    if flags.save:  # it holds the runs that the demos have trained, or all if there are none
        trained = {name: trainer.already_trained(calls[name]) for name in calls}
        saved = trained if any(trained.values()) else calls
        runs = {name: trainer.train_all(saved[name]) for name in saved if saved[name]}
        knobs = list(dict.fromkeys([*FIRST_KNOBS, *options.a]))
        _write(flags.save, RUN_COLUMNS + knobs, _rows_of_runs(runs, knobs))

    if flags.save_marks:
        runs = {name: trainer.train_all(calls[name]) for name in calls}
        _write(flags.save_marks, [*MARK_COLUMNS, "marks_version"], _rows_of_marks(runs))
        words = [str(flags.save_marks)]
        if options.alpha != ALPHA:
            words += ["--alpha", str(options.alpha)]
        verbatim(" ".join(command(COMPARE_RUNS, *words)))


def _rows_of_runs(settings: Mapping[str, Runs], knobs: list[str]) -> Iterator[Row]:
    for name, runs in settings.items():
        values = [runs.cfg[knob] for knob in knobs]
        for seed, run in zip(runs.seeds, runs.each, strict=True):
            yield [name, seed, run.accuracy, run.fingerprint, *values]


def _rows_of_marks(settings: Mapping[str, Runs]) -> Iterator[Row]:
    for name, runs in settings.items():
        for seed, run in zip(runs.seeds, runs.each, strict=True):
            for example, mark in enumerate(run.marks.tolist()):
                yield [name, seed, example, int(mark), MARKS_VERSION]


def _write(path: Path, header: Row, rows: Iterable[Row]) -> None:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(rows)
    new = text.getvalue().encode()

    with writing_to(path):
        old = path.read_bytes() if path.exists() else b""
        if old and old != new:  # it may hold a number that was edited by hand
            kept = _unused_name(path)
            write_whole(kept, old)
            say("The earlier {path} was different, and is kept as {kept}.", path=path, kept=kept)
        write_whole(path.resolve(), new)
    say("Saved {path}, which compare_runs.py reads.", path=path)


def _unused_name(path: Path) -> Path:
    """For runs.csv: runs.1.csv, or else runs.2.csv, and so on."""
    number = 1
    while path.with_stem(f"{path.stem}.{number}").exists():
        number += 1
    return path.with_stem(f"{path.stem}.{number}")
