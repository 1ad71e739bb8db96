"""Made-up runs, and ways to run the programs and read what they print."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lecture_support.console import tr, width
from lecture_support.runs import Run, plans
from lecture_support.settings import Setting

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the public data files are not here")

PLAIN = Setting(64, 0.0, 0.003, 10)
DROPOUT = replace(PLAIN, dropout=0.3)


def made_up(accuracies, setting=PLAIN, n=2000, shuffle=None, first_seed=0, **fields):
    """Runs with exactly these accuracies. They err on the same examples unless shuffled."""
    rng, runs = np.random.default_rng(shuffle), []
    seeds = range(first_seed, first_seed + len(accuracies))
    for plan, accuracy in zip(plans(setting, seeds), accuracies, strict=True):
        right = np.arange(n) < round(accuracy * n)
        right = right if shuffle is None else rng.permutation(right)
        runs.append(Run(plan, right, f"{hash(plan) % 16**16:016x}", **fields))
    return runs


class Screen:
    """Printed text, checked for what must hold on any screen."""

    def __init__(self, text):
        self.text = text
        assert not re.search(r"\b(nan|inf|None)\b|\x1b|p = 0(\.0*)?(?![.\d])", text), text
        assert all(width(line) <= 80 for line in text.splitlines()), text

    def says(self, english, chinese=""):
        assert english.strip(), "every text says nothing"
        return "".join(tr(english, chinese or english).split()) in "".join(self.text.split())


def refusal(capsys, main, *arguments):
    """Run a program that must refuse its input, and return the one line that it prints."""
    capsys.readouterr()
    with pytest.raises(SystemExit) as stop:
        main(list(arguments))
    printed = capsys.readouterr()
    assert stop.value.code == 2
    assert printed.out == ""
    assert printed.err.count("\n") == 1
    return printed.err


def start(script, *arguments, **env):
    return subprocess.Popen(
        [sys.executable, str(script), *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **env},
        start_new_session=True,
    )


def output(script, *arguments, **env):
    process = start(script, *arguments, **env)
    out, err = process.communicate(timeout=300)
    assert (process.returncode, err) == (0, b"")
    return out.decode(env.get("PYTHONIOENCODING", "utf-8"))
