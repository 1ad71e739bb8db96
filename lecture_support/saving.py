"""--save and --save-marks. docs/lecture.md says what is promised of their formats."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

from lecture_support import handout, training
from lecture_support.command_line import command
from lecture_support.flags import Options
from lecture_support.narration import say, verbatim
from lecture_support.runs import Call
from lecture_support.wording import BadInput

_RUNS = ["setting", "seed", "accuracy", "fingerprint", "hidden", "dropout", "lr", "epochs"]
_MARKS = ["setting", "seed", "example", "correct", "marks_version"]


def check(o: Options) -> None:
    """Fail now, not after the training. Only an empty file or an earlier save may be in the way."""
    given = [(o.flags.save, _RUNS[:4]), (o.flags.save_marks, _MARKS[:4])]
    files = [(Path(name).resolve(), header) for name, header in given if name is not None]
    folder = o.flags.handout and Path(o.flags.handout).resolve()
    for path, header in files:
        figure = path.parent == folder and handout.NAMES.fullmatch(path.name)
        if (
            [x for x, _ in files].count(path) > 1
            or figure
            or (folder and folder.is_relative_to(path))
        ):
            raise BadInput("two flags would write to the same path. Give each its own.")
        with handout.writing(path):
            old = path.read_bytes() if path.is_file() else None
            first = (old or b"")[:200].split(b"\n")[0].decode(errors="replace")
            if path.exists() and old != b"" and not all(name in first for name in header):
                raise handout.not_ours(path)
            handout.write_whole(path, None)


def save(o: Options, *sides: Sequence[Call]) -> None:
    """--save holds the runs that the demos needed, if there are any, and --save-marks them all."""
    if o.flags.save is not None:
        header, rows = [*dict.fromkeys([*_RUNS, *o.a])], []
        named = dict(zip("AB", sides, strict=True))
        done = {x: [*filter(training.is_trained, calls)] for x, calls in named.items()}
        for name, calls in ({x: y for x, y in done.items() if y} or named).items():
            runs = training.train_all(calls)
            knobs = [runs.cfg[knob] for knob in header[4:]]
            each = zip(runs.seeds, runs.accuracies, runs.each, strict=True)
            rows += [[name, seed, x, run.fingerprint, *knobs] for seed, x, run in each]
        _write(o.flags.save, header, rows)
    if o.flags.save_marks is not None:
        marks = (
            (name, seed, example, int(mark), 1)
            for name, runs in zip("AB", map(training.train_all, sides), strict=True)
            for seed, row in zip(runs.seeds, runs.marks.tolist(), strict=True)
            for example, mark in enumerate(row)
        )
        _write(o.flags.save_marks, _MARKS, marks)
        words = [o.flags.save_marks, *["--alpha", str(o.alpha)] * (o.alpha != 0.05)]
        verbatim(" ".join(command(Path(__file__).parents[1] / "compare_runs.py", *words)))


def _write(name: str, header: list[str], rows: Iterable[Sequence[object]]) -> None:
    path, text = Path(name), io.StringIO()
    csv.writer(text).writerows([header, *rows])
    with handout.writing(path):
        old, new = path.read_bytes() if path.exists() else b"", text.getvalue().encode()
        if old not in (b"", new):  # it may hold an edited number, so it is never lost
            names = (path.with_stem(f"{path.stem}.{n}") for n in count(1))
            handout.write_whole(kept := next(x for x in names if not x.exists()), old)
            say("The earlier {path} was different, and is kept as {kept}.", path=path, kept=kept)
        handout.write_whole(path.resolve(), new)
    say("Saved {path}, which compare_runs.py reads.", path=path)
