"""Made-up runs, and ways to run the programs and read what they print."""

import json
import math
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from backstage.common.layout import width
from backstage.common.words import spoken
from backstage.lecture.options import read_options
from backstage.lecture.runs import Data, Run, Runs
from backstage.lecture.training import Job
from toy_reviews import LABELS, Vocab, make_dataset

ROOT = Path(__file__).resolve().parent.parent
SOURCES = sorted([*ROOT.glob("*.py"), *ROOT.glob("backstage/**/*.py")])
DATA = ROOT.parent / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the public data files are not here")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses signals, /dev or /proc")

PLAIN = {"hidden": 64, "dropout": 0.0, "lr": 0.003, "epochs": 10}
DROPOUT = PLAIN | {"dropout": 0.3}
SMALL = ["--seeds", "3", "--train-size", "20", "--test-size", "37", "--jobs", "1"]


def options(*flags):
    import seeds_and_significance as lecture

    return read_options(flags, lecture.this_hour().script)


def runs_of(table, cfg=PLAIN, first_seed=0, chance=0.5, curves=None, **fields):
    """Runs with these marks. A fingerprint follows the setting and the seed, as a real one does."""
    table, seeds = np.array(table, bool), np.arange(first_seed, first_seed + len(table))
    n, texts = table.shape[1], make_dataset(50, 2)
    test = [(texts[i % 50][0], int(i >= chance * n)) for i in range(n)]
    bits = (f"{hash((cfg['dropout'], cfg['lr'], cfg['epochs'], x)) % 16**16:016x}" for x in seeds)
    curves = [()] * len(table) if curves is None else curves
    each = [Run(x, y, curve=z, **fields) for x, y, z in zip(table, bits, curves, strict=True)]
    return Runs(cfg, seeds, Data(make_dataset(3, 0), test, Vocab(), LABELS), finished(each))


def finished(runs):
    return [Job(call=None, run=run) for run in runs]


def made_up(accuracies, cfg=PLAIN, n=2000, shuffle=None, **how):
    """Runs with exactly these accuracies. They err on the same examples unless shuffled."""
    table = np.arange(n) < np.round(np.multiply(accuracies, n))[:, None]
    if shuffle is not None:
        table = np.random.default_rng(shuffle).permuted(table, axis=1)
    return runs_of(table, cfg, **how)


def with_curves(marks, cfg=PLAIN):
    """`marks` is (runs, epochs, examples)."""
    return runs_of(marks[:, -1], cfg | {"epochs": marks.shape[1]}, curves=marks)


class Screen:
    """Printed text, checked for what must hold on any screen."""

    def __init__(self, text):
        self.text = text
        assert not re.search(r"\b(nan|inf|None)\b|\x1b|\(s\)|p = 0(\.0*)?(?![.\d])", text), text
        # A command is never broken, however long the path to Python is.
        assert all(width(line) <= 80 or ".py" in line for line in text.splitlines()), text

    def says(self, english, chinese=None):
        words = "".join((chinese if chinese and spoken() == "zh" else english).split())
        assert words, "every text says nothing"
        return words in "".join(self.text.split())


def numbers_in(text, phrase):
    """The numbers that stand in the text where the phrase has a #. Line breaks do not count."""
    pattern = re.escape(phrase).replace(r"\#", r"([-+]?\d+(?:[.,]\d+)*)")
    found = re.search(pattern, " ".join(text.split()))
    assert found, phrase
    return [float(number.replace(",", "")) for number in found.groups()]


def refusal(capsys, main, *arguments):
    """Run a program that must refuse its input. Returns the cause, and any lines below it."""
    capsys.readouterr()
    with pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    printed = capsys.readouterr()
    cause, *below = printed.err.splitlines()
    assert (stop.value.code, printed.out) == (2, "")
    assert sum(max(1, math.ceil(width(line) / 80)) for line in [cause, *below]) <= 24, printed.err
    assert all(line.startswith("  ") for line in below if line)
    return [cause, *below]


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    # Python would miss an edit that keeps a file's size, if it is made within the same second.
    for compiled in path.parent.glob(f"__pycache__/{path.stem}.*"):
        compiled.unlink()


def start(*arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **env):
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **env},
        start_new_session=True,
    )


def ending(*arguments, typed="", **env):
    """Run a program to its end, and return its status, its output and its errors."""
    with start(*arguments, **env) as process:
        try:
            printed = process.communicate(typed.encode(), timeout=120)
        finally:
            process.kill()
    encoding = env.get("PYTHONIOENCODING", "utf-8")
    return process.returncode, *((x or b"").decode(encoding).replace("\r\n", "\n") for x in printed)


def output(*arguments, **how):
    status, out, err = ending(*arguments, **how)
    assert (status, err) == (0, ""), err
    return out


def trained():
    """The (dropout, seed) of each run that the stand-in has begun since we last asked."""
    logs = list(Path().glob("*.log"))
    runs = sorted(line for log in logs for line in log.read_text().splitlines())
    for log in logs:
        log.unlink()
    return runs


def eventually(condition):
    for _ in range(2400):
        if result := condition():
            return result
        time.sleep(0.025)
    raise AssertionError("it never happened")


def write(text, name="runs.csv"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def csv(text, name="runs.csv"):
    """A / ends a line."""
    return write(text.replace("/", "\n").replace("\\", "/"), name)


def dump(value, name="runs.json"):
    return write(json.dumps(value), name)


def table(header, rows, name="runs.csv"):
    return write("\n".join([header, *(",".join(map(str, row)) for row in rows)]), name)


def figures(result):
    return [result[key] for key in ("difference", "low", "high", "p")]


def means(result):
    return [(x["name"], x["runs"], pytest.approx(x["mean"])) for x in result["settings"]]
