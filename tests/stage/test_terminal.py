"""Screens, pauses, and the ways in which a terminal can let a program down."""

import io
import os
import sys

import pytest
from helpers import SMALL, ending, linux_only, output, refusal

import seeds_and_significance as lecture
from lecture_support.stage import heading, plain_errors, terminal
from lecture_support.stage.layout import width


@pytest.mark.parametrize(
    "kind, no_color, bold",
    [("terminal", "", True), ("terminal", "1", False), ("pipe", "", False), ("IDLE", "", False)],
)
def test_bold_and_progress_only_on_a_real_terminal(monkeypatch, kind, no_color, bold):
    window = io.StringIO()  # like IDLE's, it has no file number
    window.isatty = lambda: kind != "pipe"
    if kind != "IDLE":
        window.fileno = lambda: 1
    monkeypatch.setattr(sys, "stdout", window)
    monkeypatch.setattr(os, "isatty", lambda _: True)
    for name, value in {"NO_COLOR": no_color, "TERM": "xterm", "WT_SESSION": "1"}.items():
        monkeypatch.setenv(name, value)
    heading("Title")
    terminal.progress("busy")
    assert ("\x1b[" in window.getvalue(), "busy" in window.getvalue()) == (bold, kind == "terminal")


@pytest.mark.parametrize("program", ["seeds_and_significance.py", "more_demos.py"])
@pytest.mark.parametrize("flags", [[], ["--seeds", 60, "--b", "cell=rnn", "hidden=7"]])
def test_every_demo_stops_after_its_question_and_every_screen_fits(script, lang, program, flags):
    flags = [*SMALL, "--test-size", 200, "--lang", lang, *flags]
    prompt = "[Enter to go on]" if lang == "en" else "[按回车继续]"
    printed = output(script.with_name(program), *flags, "--pause", typed="\n" * 99)
    for screen in printed.split(prompt):
        lines = screen.split("\n")  # the last is where the prompt stands
        assert sum(max(1, -(-width(line) // 80)) for line in lines) <= 24, screen
        paragraphs = screen.strip().split("\n\n")
        assert screen.strip() and not any(text.startswith("Q:") for text in paragraphs[:-1])
        if "====" in screen:
            assert len(paragraphs) == 2 and paragraphs[1].startswith("Q:"), screen


@pytest.mark.parametrize(
    "encoding, language, title",
    [
        ("gbk", "zh", "演示 4"),
        ("gbk", "en", "±"),
        ("cp1252", "en", "±"),
        ("cp1252", "zh", "\\u6f14"),
    ],
)
def test_narrow_encodings_and_a_pause_without_a_keyboard(script, encoding, language, title):
    assert title in output(script, *SMALL, "--pause", "--lang", language, PYTHONIOENCODING=encoding)


def test_a_pause_with_standard_input_closed(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert "standard input is closed" in refusal(capsys, lecture.main, "--pause")


@linux_only
@pytest.mark.parametrize("program", ["seeds_and_significance.py", "compare_runs.py"])
@pytest.mark.parametrize("asking_for_help", [False, True])
def test_output_to_a_full_disk(script, tmp_path, program, asking_for_help):
    (tmp_path / "runs.csv").write_text("accuracy\n0.8\n0.9\n")
    flags = ["--help"] if asking_for_help else SMALL if program == script.name else ["runs.csv"]
    with open("/dev/full", "wb") as full:
        status, _, error = ending(script.with_name(program), *flags, stdout=full)
    assert (status, error.count("\n")) == (1, 1) and "No space left" in error


def test_running_out_of_memory(capsys):
    with pytest.raises(SystemExit) as stop, plain_errors():
        bytearray(2**60)
    assert stop.value.code == 1 and "out of memory" in capsys.readouterr().err
