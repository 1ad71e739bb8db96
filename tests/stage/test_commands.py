"""What we print is pasted into each shell that is here, and must arrive as it was meant."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lecture_support.stage import commands, layout, say

WORDS = ["reviews(1).csv", "O'Brien", "a$b", "Q&A", "min_cycle=4", "two words", "a;b,c", "50%"]
WORDS += ["%PATH%", "a^b", "a`b", "<x>|y", "#1", "@x", "{x}", "C:\\my runs\\x.csv", "评论"]
ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"
POWERSHELL = shutil.which("pwsh")


def test_in_the_system_s_own_shell():
    Path("echo.py").write_text(ECHO)
    words = [*WORDS, 'say "hi"', "my runs\\", ""]
    lines = commands.lines([commands.python(), "echo.py", *words], 40)
    command = lines[1] if commands.WINDOWS else "\n".join(lines)
    assert json.loads(subprocess.check_output(command, shell=True)) == words


@pytest.mark.skipif(not POWERSHELL, reason="needs PowerShell")
def test_in_powershell(monkeypatch):
    monkeypatch.setattr(commands, "WINDOWS", True)
    Path("echo.py").write_text(ECHO)
    python = Path("my python").absolute()
    python.symlink_to(sys.executable)
    Path("paste.ps1").write_text(commands.lines([str(python), "echo.py", *WORDS], 40)[3], "utf-8")
    printed = subprocess.check_output([POWERSHELL, "-NoProfile", "-File", "paste.ps1"])
    assert json.loads(printed) == WORDS


def test_windows_gets_one_spelling_wherever_one_will_do(monkeypatch, capsys):
    monkeypatch.setattr(commands, "WINDOWS", True)
    for words in (["--where", "n=4", "O'Brien", "Q&A"], ["--data", "a$b"]):
        say("{flags}", flags=commands.inline(*words))
    assert capsys.readouterr().out.split("\n\n")[:2] == [
        '--where n=4 "O\'Brien" "Q&A"',
        "--data \"a$b\" (in PowerShell: --data 'a$b' )",
    ]


@pytest.mark.parametrize("filler", ["word ", "字 "])
def test_a_command_in_a_sentence_stays_on_one_line(filler):
    command = commands.inline("--where", "数据集=sst2", "--by", "depth")
    for n in range(30):
        lines = layout.wrap(f"{filler * n}{command} and more")
        assert sum(command in line for line in lines) == 1


def test_python_is_plain_only_if_that_finds_this_one(monkeypatch, tmp_path):
    python = tmp_path / ".venv" / "python"
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setattr(shutil, "which", lambda _: str(python))
    assert commands.python() == "python"
    monkeypatch.setattr(shutil, "which", lambda _: str(tmp_path / "python"))
    assert commands.python() == os.path.join(".venv", "python")
