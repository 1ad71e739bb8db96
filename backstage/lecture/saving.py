"""--save and --save-marks. docs/lecture.md says what is promised of their formats."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from backstage.common import handout
from backstage.common.blocks import Block, Command
from backstage.common.command_line import command
from backstage.common.narration import also_shown_on, aside, show
from backstage.common.output_files import (
    check_writable,
    claimed,
    not_ours,
    say_kept,
    unused_name,
    write_whole,
    writing_to,
)
from backstage.common.words import BadInput
from backstage.lecture.flags import Flags
from backstage.lecture.options import Options
from backstage.lecture.runs import Runs
from backstage.lecture.training import finish
from significance import ALPHA

RUN_COLUMNS = ["setting", "seed", "accuracy", "fingerprint"]  # and then the knobs,
FIRST_KNOBS = ["hidden", "dropout", "lr", "epochs"]  # of which these come first
MARK_COLUMNS = ["setting", "seed", "example", "correct"]  # and then the format's version
MARKS_VERSION = 1
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")  # a spreadsheet would compute such a cell

COMPARE_RUNS = Path(__file__).parents[2] / "compare_runs.py"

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


@dataclass
class _File:
    path: Path
    rows_of: Callable[[Mapping[str, Runs]], Iterator[Row]]  # the first row is the header
    runs_written: int = 0
    earlier: Path | None = None  # our copy of the file that was there before

    def update(self, settings: Mapping[str, Runs]) -> None:
        """Write the runs that are finished, if there are any new ones."""
        finished = {name: _only_finished(runs) for name, runs in settings.items()}
        count = sum(len(runs.seeds) for runs in finished.values())
        if count == self.runs_written:
            return
        text = io.StringIO()
        csv.writer(text).writerows(self.rows_of(finished))

        with writing_to(self.path):
            is_in_use = self.path.exists() and self.path.stat().st_size > 0
            if is_in_use and self.runs_written == 0:  # it may hold a number that was edited by hand
                copy = unused_name(self.path)
                write_whole(copy, self.path.read_bytes())
                self.earlier = copy
            write_whole(self.path.resolve(), text.getvalue().encode())
        self.runs_written = count

    def end(self) -> None:
        if self.earlier is not None:
            with writing_to(self.path):
                if self.earlier.read_bytes() == self.path.read_bytes():
                    self.earlier.unlink()
                else:
                    say_kept(self.path, self.earlier)
        if self.runs_written:
            aside("Saved {path}, which compare_runs.py reads.", path=self.path)


@contextmanager
def saving(settings: Mapping[str, Runs], options: Options) -> Iterator[None]:
    """Update the files whenever the lecture shows something. In the end they have all runs."""
    flags = options.flags
    files = []
    if flags.save:
        files.append(_File(flags.save, _rows_of_runs))
    if flags.save_marks:
        files.append(_File(flags.save_marks, _rows_of_marks))

    def update(_: Block | None = None) -> None:
        for file in files:
            file.update(settings)

    with ExitStack() as stack:
        for file in files:
            stack.enter_context(claimed(file.path))
        try:
            with also_shown_on(update):
                yield
            finish([job for runs in settings.values() for job in runs.jobs])
            update()
        finally:
            for file in files:
                file.end()

    if flags.save_marks:
        words = [str(flags.save_marks)]
        if options.alpha != ALPHA:
            words += ["--alpha", str(options.alpha)]
        show(Command(command(COMPARE_RUNS, *words)))


def _only_finished(runs: Runs) -> Runs:
    places = [place for place, job in enumerate(runs.jobs) if job.run is not None]
    return replace(runs, seeds=runs.seeds[places], jobs=[runs.jobs[place] for place in places])


def _rows_of_runs(settings: Mapping[str, Runs]) -> Iterator[Row]:
    knobs = list(dict.fromkeys([*FIRST_KNOBS, *settings["A"].cfg]))
    yield RUN_COLUMNS + knobs
    for name, runs in settings.items():
        values = [_as_cell(runs.cfg[knob]) for knob in knobs]
        for seed, run in zip(runs.seeds, runs.each, strict=True):
            yield [name, seed, run.accuracy, run.fingerprint, *values]


def _as_cell(value: object) -> object:
    """An apostrophe before a text keeps a spreadsheet from taking it for a formula."""
    if isinstance(value, str) and value.lstrip(" ").startswith(FORMULA_STARTS):
        return "'" + value
    return value


def _rows_of_marks(settings: Mapping[str, Runs]) -> Iterator[Row]:
    yield [*MARK_COLUMNS, "marks_version"]
    for name, runs in settings.items():
        for seed, run in zip(runs.seeds, runs.each, strict=True):
            for example, mark in enumerate(run.marks.tolist()):
                yield [name, seed, example, int(mark), MARKS_VERSION]
