"""--save loses nothing: neither the runs, nor a file that was there."""

import os
from pathlib import Path

import pytest
from helpers import SMALL, ending, output, refusal, start

import seeds_and_significance as lecture

VERSION_1 = "setting,seed,accuracy,fingerprint,hidden,dropout,lr,epochs\r\n"
VERSION_1 += f"A,0,0.8,{'e' * 64},64,0.0,0.003,10\r\n"


@pytest.mark.parametrize(
    "content",
    [
        b"text,label\ngood,1\n",
        b'"""Source."""\n',
        b"\xff\xfe\x00",
        b"setting,seed,accuracy\nA,0,0.8\n",
        (VERSION_1 + "mine,0,0.9,,,,,\r\n").encode(),
        VERSION_1.replace("\r\n", ",notes\r\n").encode(),
    ],
)
def test_a_file_that_is_not_ours_is_left_alone(capsys, content):
    Path("mine").write_bytes(content)
    assert "left alone" in refusal(capsys, lecture.main, "--save", "mine")
    assert (os.listdir(), Path("mine").read_bytes()) == (["mine"], content)


@pytest.mark.parametrize("content", ["", VERSION_1])
def test_an_empty_file_or_one_of_ours_is_replaced(script, content):
    Path("runs.csv").write_bytes(content.encode())
    for seeds in (3, 2):
        output(script, *SMALL, "--demo", 2, "--seeds", seeds, "--save", "runs.csv")
        assert len(Path("runs.csv").read_text().splitlines()) == 1 + 2 * seeds


@pytest.mark.parametrize("name", ["x" * 300, "runs?.csv" if os.name == "nt" else "/proc/runs.csv"])
def test_a_name_that_the_system_refuses_is_refused_before_training(capsys, name):
    assert "cannot write" in refusal(capsys, lecture.main, "--save", name)
    assert os.listdir() == []


def test_a_folder_that_refuses_is_tried_once(capsys, monkeypatch):
    tries = []

    def refuse(path, *_, **__):
        tries.append(path)
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", refuse)
    assert "Permission denied" in refusal(capsys, lecture.main, "--save", "runs.csv")
    assert len(tries) == 1


def test_a_failed_run_leaves_the_saved_file_whole(script):
    Path("runs.csv").write_bytes(VERSION_1.encode())
    assert ending(script, *SMALL, "--b", "hidden=13", "--save", "runs.csv")[0] == 1
    assert Path("runs.csv").read_bytes() == VERSION_1.encode()


@pytest.mark.parametrize("saving", [[], ["--save", "runs.csv"]])
def test_a_reader_that_leaves_early(script, saving):
    with start(script, *SMALL, *saving) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert not saving or len(Path("runs.csv").read_text().splitlines()) == 7


def test_a_file_that_appears_during_the_lecture_is_left_alone(script):
    with start(script, *SMALL, "--pause", "--save", "runs.csv") as process:
        process.stdout.readline()
        Path("runs.csv").write_text("mine")
        assert b"left alone" in process.communicate(timeout=120)[1]
    assert Path("runs.csv").read_text() == "mine"
