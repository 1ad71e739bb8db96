"""Workers, pipes, terminals, and the many ways to start and stop a lecture."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, SMALL, Screen, edit, ending, eventually, linux_only, output, start, write

from backstage.common.terminal import HEIGHT
from backstage.lecture.workers import Workers

TWO_JOBS = [*SMALL, "--jobs", "2"]
ASKS_FOR_A_TERMINAL = "    import sys; print('a terminal?', sys.stdout.isatty())\n"


def test_real_runs_have_the_same_bits_in_any_process():
    for jobs in "12":
        flags = [*SMALL, "--jobs", jobs, "--save", f"{jobs}.csv"]
        printed = output(ROOT / "seeds_and_significance.py", *flags, PYTHONHASHSEED=jobs)
        assert "gave the same weights" in printed
    assert Path("1.csv").read_bytes() == Path("2.csv").read_bytes()


@pytest.mark.parametrize("how", ["thread", "no guard", "guard", "standard input", "%run"])
def test_main_runs_from_anywhere(script, how, monkeypatch):
    begin, call = "import threading, seeds_and_significance as s\n", f"s.main({TWO_JOBS})\n"
    code = {
        "thread": f"threading.Thread(target=s.main, args=[{TWO_JOBS}]).start()",
        "guard": f"if __name__ == '__main__':\n  {call}  s.main({[*TWO_JOBS, '--fresh']})",
    }.get(how, call)
    words = ["-"] if how == "standard input" else [write(begin + code, "course.py")]
    if how == "%run":
        pytest.importorskip("IPython")
        monkeypatch.delenv("VIRTUAL_ENV", raising=False)  # IPython warns if it is not its own
        words = ["-m", "IPython", "--no-banner", "-c", f"%run {script} {' '.join(TWO_JOBS)}\n" * 2]
    noisy = write("print('hello from the site')", "site/sitecustomize.py")
    paths = os.pathsep.join([str(script.parent), os.path.abspath(os.path.dirname(noisy))])
    printed = output(*words, typed=begin + code, PYTHONPATH=paths, IPYTHONDIR=os.path.abspath("ip"))
    assert printed.count("Measure the noise first") == 1 + (how in ("guard", "%run"))


def test_workers_share_the_training(script):
    output(script, *TWO_JOBS, "--seeds", 20, "--demo", 1, "--a", "hidden=98")
    logs = [log.read_text().splitlines() for log in Path().glob("*.log")]
    assert len(logs) == 2
    runs_of_a = [[line for line in log if line.startswith("0.0")] for log in logs]
    assert all(runs_of_a)
    assert sum(map(len, runs_of_a)) == 20


def test_windows_gets_no_more_workers_than_its_pool_allows(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        counts = [Workers(count).count for count in (3, 63)]
    assert counts == [3, 61]


def test_sixty_four_jobs_run(script):
    assert "=> " in output(script, *SMALL, "--demo", 1, "--jobs", 64)


def test_one_job_starts_no_other_process(script):
    output(script, *SMALL, "--demo", 1, "--a", "hidden=98")
    assert len(list(Path().glob("*.log"))) == 1


def test_the_workers_train_while_the_class_reads(script):
    with start(script, *TWO_JOBS, "--demo", 1, 2, "--pause") as process:
        try:  # demo 1 is waiting for Enter, and only demo 2 needs B
            assert eventually(lambda: any("0.3 2" in x.read_text() for x in Path().glob("*.log")))
        finally:
            process.kill()


@linux_only
def test_a_large_tensor_at_import_does_not_hang_a_forked_worker(project):
    vectors = "VECTORS = torch.zeros(20_000, 32) + 0.1\n"
    edit(project / "classifiers.py", "PADDING = 0", vectors + "PADDING = 0")
    flags = [*TWO_JOBS, "--demo", 2, "--b", "hidden=128"]
    assert "=> " in output(project / "seeds_and_significance.py", *flags, OMP_NUM_THREADS="4")


def running(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().rpartition(")")[2].split()[0] != "Z"


@linux_only
@pytest.mark.parametrize(
    "how, status, words", [("Ctrl-C", 130, "Stopped"), ("worker", 1, "died"), ("kill", -9, "")]
)
def test_a_prompt_end_leaves_no_process(script, how, status, words):
    # A dead worker is noticed when the current run ends, so there that must be a short one.
    slow = "hidden=98" if how == "worker" else "hidden=99"
    with start(script, *TWO_JOBS, "--seeds", 1000, "--a", slow) as process:
        try:
            eventually(lambda: len(list(Path().glob("*.log"))) == 2)
            (worker,) = {int(log.stem) for log in Path().glob("*.log")} - {process.pid}
            if how == "Ctrl-C":
                os.killpg(process.pid, signal.SIGINT)
            else:
                os.kill(worker if how == "worker" else process.pid, signal.SIGKILL)
            error = process.communicate(timeout=20)[1].decode()
        finally:
            process.kill()
    assert process.returncode == status
    assert [words in line for line in error.splitlines()] == ([True] if words else [])
    assert eventually(lambda: not running(worker))


@linux_only
@pytest.mark.parametrize("how", [signal.SIGINT, getattr(signal, "SIGHUP", None), signal.SIGTERM])
def test_the_files_hold_what_was_shown_however_a_lecture_ends(script, how):
    files = ["--handout", "out", "--save", "runs.csv", "--save-marks", "marks.csv"]
    with start(script, *TWO_JOBS, "--demo", 1, 2, "--pause", *files) as process:
        try:
            printed = b""
            while b"Will you all" not in printed:  # demo 2's first question
                printed += process.stdout.read1()
                if printed.endswith(b"go on]") and b"Will you all" not in printed:
                    os.write(process.stdin.fileno(), b"\n")
            while not printed.endswith(b"go on]"):
                printed += process.stdout.read1()
            os.killpg(process.pid, how)
            process.wait(30)
        finally:
            process.kill()
    page = Path("out/index.html").read_text(encoding="utf-8")
    assert page.endswith("Will you all agree?</p>\n")
    assert page.count('class="conclusion"') == printed.count(b"=> ") == 2
    assert sorted(path.name for path in Path("out").glob("[!.]*")) == [
        "figure-01.svg",
        "index.html",
    ]
    rows = [line.split(",") for line in Path("runs.csv").read_text().splitlines()[1:]]
    assert [row[:2] for row in rows] == [["A", "0"], ["A", "1"], ["A", "2"]]
    assert Screen(printed.decode()).says("A %" + "".join(f"{100 * float(x[2]):.2f}" for x in rows))
    assert len(Path("marks.csv").read_text().splitlines()) == 1 + 3 * 37


@linux_only
def test_standard_output_may_be_closed(script):
    edit(script.with_name("classifiers.py"), "    seeds = [", ASKS_FOR_A_TERMINAL + "    seeds = [")
    command = ["sh", "-c", '"$@" >&-', "sh", sys.executable, script, *TWO_JOBS]
    ended = subprocess.run([*command, "--save", "runs.csv"], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert Path("runs.csv").exists()


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_any_encoding_of_the_output(script, lang, encoding):
    assert "85.1%" in output(script, *SMALL, "--lang", lang, PYTHONIOENCODING=encoding)


@pytest.mark.parametrize("flags", [[], ["--save", "runs.csv"]])
def test_piped_into_head(script, flags):
    with start(script, *TWO_JOBS, *flags) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)
    assert Path("runs.csv").exists() == bool(flags)


@linux_only
def test_a_full_disk(script):
    with open("/dev/full", "wb") as full:
        status, _, error = ending(script, *SMALL, stdout=full)
    assert (status, error.count("\n")) == (1, 1)
    assert "cannot write" in error


@linux_only
def test_a_terminal_gets_bold_type_and_a_bar_that_makes_way_for_a_print(script):
    edit(script.with_name("classifiers.py"), "    seeds = [", ASKS_FOR_A_TERMINAL + "    seeds = [")
    reader, writer = os.openpty()
    with start(script, *SMALL, "--demo", 1, stdout=writer, TERM="xterm", NO_COLOR="") as process:
        process.wait(60)
    shown = os.read(reader, 99_999).decode()
    assert "\x1b[1m=> " in shown
    assert re.search(r"Training #+\.+ 2/3\r +\ra terminal\? True", shown)


@pytest.mark.parametrize("program", ["seeds_and_significance.py", "more_demos.py"])
def test_with_pause_each_screen_fits_and_each_question_waits(script, lang, program):
    flags = [*SMALL, "--seeds", 10, "--test-size", 300, "--lang", lang, "--pause"]
    printed = output(script.with_name(program), *flags, typed="\n" * 99)
    screens = re.split(r"\[Enter to go on\]\n|\[按回车继续\]\n", Screen(printed).text)
    assert max(x.count("\n") for x in screens) < HEIGHT
    assert not any(re.search(r"Q: .*?\n\n.", x, re.S) for x in screens)


@pytest.mark.parametrize("program", ["seeds_and_significance.py", "more_demos.py"])
@pytest.mark.parametrize(
    "flags, words",
    [
        ("--seeds 1", "One run shows no spread"),
        ("--seeds 2 --test-size 2", "=>"),
        ("--b dropout=0", "identical, bit for bit"),
        ("--seeds 20 --alpha 0.01 --a epochs=1", "99% interval"),
    ],
)
def test_a_whole_hour_at_an_odd_setting(script, program, flags, words):
    shown = Screen(output(script.with_name(program), *SMALL, *flags.split()))
    assert shown.says(words)
    assert not ("--alpha" in flags and re.search("95% [ic]", shown.text))


def test_one_demo_keeps_the_verdict_and_drops_the_rest(script):
    headings = re.findall(r"(.*)\n===", output(script, *SMALL, "--demo", 2))
    assert [x[:9] for x in headings] == ["Demo 2. W", "What to p"]


@pytest.mark.skipif(sys.platform == "win32", reason="its command is for another shell")
def test_demo_4_s_command_repeats_the_lecture(script):
    first = output(
        script,
        *SMALL,
        "--first-seed",
        4,
        "--train-seed",
        3,
        "--a",
        "cell=rnn",
        "epochs=2",
        "--alpha",
        0.1,
    )
    command = re.search(r"^  \S*python\S* (.*?[^\\])\n", first, re.M | re.S)[1]
    assert output(*command.replace("\\\n", "").split()) == first


def test_stopping_the_workers_leaves_other_processes_alone(script):
    mine = """
    import multiprocessing, time
    mine = multiprocessing.get_context("spawn").Process(target=time.sleep, args=[60])
    mine.start()
    try:
        program()
        print("alive:", mine.is_alive())
    finally:
        mine.kill()
"""
    edit(script, "    program()\n", mine)
    assert output(script, *TWO_JOBS, "--demo", 1).endswith("alive: True\n")


@pytest.mark.parametrize("tool, jobs", [("cProfile -o profile", 1), ("pdb -c c -c q", 1), ("", 2)])
def test_a_profiler_and_a_debugger_see_every_run_and_dash_m_has_workers(script, tool, jobs):
    words = [*tool.split(), script] if tool else [script.stem]
    flags = [*TWO_JOBS, "--seeds", 20, "--demo", 1, "--a", "hidden=98"]
    assert "=> Report" in output("-m", *words, *flags, PYTHONPATH=str(script.parent))
    assert len(list(Path().glob("*.log"))) == jobs


def test_the_script_pasted_into_a_cell_points_to_the_notebook():
    page = (ROOT / "seeds_and_significance.py").read_text(encoding="utf-8")
    with pytest.raises(ValueError, match=r"open lecture\.ipynb") as error:
        exec(page, {"__name__": "__main__"})
    assert len(error.value._render_traceback_()) == 1


@linux_only
def test_enter_pressed_during_the_training_skips_nothing(script):
    keyboard, terminal = os.openpty()
    flags = [*SMALL, "--demo", 1, "--pause", "--a", "hidden=98"]
    with start(script, *flags, stdin=terminal) as process:
        try:
            for typed in (b"\n\n\n", b"quit"):
                printed = b""
                while not printed.endswith(b"go on]"):
                    printed += process.stdout.read1() or pytest.fail("it did not wait")
                os.write(keyboard, typed)
            assert b"=> Report" in printed
            with pytest.raises(subprocess.TimeoutExpired):  # it still waits
                process.wait(1)
        finally:
            process.kill()
