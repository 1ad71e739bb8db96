"""The "What if?" prompt, and the notebook."""

import json
import os
import re
import signal
import sys
from pathlib import Path

import pytest
from helpers import (
    ROOT,
    SMALL,
    Screen,
    edit,
    ending,
    eventually,
    linux_only,
    output,
    start,
    trained,
    write,
)
from pytest import approx

import seeds_and_significance as lecture
from significance import holm


def live(script, *lines, flags=()):
    printed = output(script, *SMALL, "--demo", 2, "--live", *flags, typed="\n".join(lines) + "\n")
    return [Screen(x) for x in re.split(r"What if\? \n|试试什么？\n", printed)[1:]]


def tally(shown):
    """The rows of (change, p, Holm's p)."""
    return re.findall(r"^  \d+ +(.*?) +\d+-\d+ +\S+ +(?:< )?(\S+) +(?:< )?(\S+)$", shown.text, re.M)


def test_every_try_is_counted_once(script, lang):
    lines = "dropout=0.1,0.3, 0.5", "dropout＝0.5", "--seeds 4", "hidden=8", "dropout=0"
    three, again, more, other, same, end = live(script, *lines, flags=["--lang", lang])
    assert [len(tally(x)) for x in (three, again, more, other, same, end)] == [3, 3, 4, 5, 5, 5]
    changes, p, adjusted = zip(*tally(end), strict=True)
    assert changes == (*(f"dropout 0.0 -> 0.{x}" for x in "3155"), "hidden 64 -> 8")
    assert [*map(float, adjusted)] == approx(holm([*map(float, p)]), rel=0.01)
    assert same.says("identical", "逐位相同")
    assert end.says("Of 5 tries", "一共试了 5 次")


def test_a_list_draws_its_intervals_on_one_axis(script):
    shown, _ = live(script, "dropout=0.1,0.5")
    assert re.findall(r"^  dropout 0.0 -> (0.\d) +\[?[-|o]+", shown.text, re.M) == ["0.1", "0.5"]


def test_a_flag_may_be_typed_as_a_knob_is(script):
    as_knobs = live(script, "seeds=5", "train_size=30 dropout=0.5", "train_seed=1")
    as_flags = live(script, "--seeds 5", "--train-size 30 dropout=0.5", "--train-seed=1")
    assert [x.text for x in as_knobs] == [x.text for x in as_flags]
    assert as_knobs[-1].says("Of 4 tries")
    assert as_knobs[-1].says("train_seed=1)")


def test_only_quit_or_the_end_of_the_input_ends_the_lecture(script):
    *_, end = live(script, "", "", "dropout=0.5", "quit", "dropout=0.6")
    assert end.says("Of 2 tries")


def test_an_alpha_that_is_chosen_after_looking_names_no_winner(script):
    model = script.with_name("classifiers.py")
    edit(model, "Model(name)", "Model(str(cfg['dropout'])[-1] + name)")
    edit(model, "0.85", "0.9 if model[0] == '3' else 0.8")
    flags = ["--test-size", 300, "--alpha", 0.001]
    shown, _, end = live(script, "--alpha 0.4", "dropout=0.5", flags=flags)
    assert 0.001 < float(tally(shown)[0][1]) < 0.2
    assert shown.says("in the 99.9% interval [-")
    assert shown.says("not enough evidence")
    assert shown.says("the 60% interval is [+")
    assert shown.says("we chose that alpha after looking")
    assert end.says("0 had p below 0.001")


def test_a_slip_costs_nothing(script):
    slips = {
        "dropout=0.1 dropout=0.5": "two values",
        "dropout=2": "must be",
        "what": "not a change",
    }
    slips |= {"lr=1,2,3,4 hidden=1,2,3,4": "over 12", "'": "quote", "--jobs 2": "not a change"}
    slips |= {"--a lr=0.1 -h": "not a change"}
    slips |= {"seeds=0": "from 1 to 1,000"}
    *answers, helped, last, _ = live(script, *slips, "help", "lr=0.01")
    assert all(x.says(words) for x, words in zip(answers, slips.values(), strict=True))
    assert helped.says("weight_decay")
    assert helped.says("--first-seed")
    assert len(tally(last)) == 2


def test_a_winner_is_named_with_its_values_and_only_after_holm(script):
    model = script.with_name("classifiers.py")
    edit(model, "Model(name)", "Model(str(cfg['lr'])[-1] + name)")
    edit(model, "0.85", "0.9 if model[0] == '1' else 0.7")
    flags = ["--test-size", 2000]
    *_, shown, _ = live(script, "--a cell=lstm", "lr=0.01", flags=flags)
    assert shown.says("B (lr=0.01, cell=lstm) is better than A (lr=0.003, cell=lstm)")
    p = float(tally(shown)[-1][1])
    *_, shown, _ = live(script, "--a cell=lstm", "lr=0.01", flags=[*flags, "--alpha", 2 * p])
    assert shown.says("would win. After 3 tries, it does not")
    assert not shown.says("is better than")


def test_an_edit_in_the_middle_asks_for_a_restart(script):
    with start(script, *SMALL, "--demo", 1, "--live") as process:
        while b"Type quit" not in process.stdout.readline():
            assert process.poll() is None
        edit(script.with_name("classifiers.py"), "0.85", "0.6")
        trained()
        assert b"Restart" in process.communicate(b"dropout=0.5\n\n", timeout=60)[0]
    assert trained() == []


def test_a_mistake_at_the_prompt_gets_its_traceback_and_the_handout(script):
    flags = [*SMALL, "--demo", 2, "--live", "--jobs", 2, "--handout", "out"]
    status, _, error = ending(script, *flags, typed="dropout=0.5\nhidden=13\n")
    assert status == 1
    assert error.count("Traceback") == 1
    assert "dropout 0.0 -&gt; 0.5" in Path("out/index.html").read_text(encoding="utf-8")


@linux_only
def test_ctrl_c_abandons_one_question(script):
    with start(script, *SMALL, "--demo", 2, "--live", "--jobs", 2) as process:
        try:
            process.stdin.write(b"--b dropout=0.9 hidden=99\ndropout=0.5\n\n")
            process.stdin.flush()
            eventually(lambda: any("0.9 0" in x.read_text() for x in Path().glob("*.log")))
            os.killpg(process.pid, signal.SIGINT)
            shown, error = (x.decode() for x in process.communicate(timeout=30))
        finally:
            process.kill()
    assert (process.returncode, error) == (0, "")
    assert "abandoned" in shown
    assert "Of 2 tries" in shown


def test_the_notebook_runs_from_the_folder_above_as_on_colab(script, tmp_path, monkeypatch):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    stored = json.loads((ROOT / "lecture.ipynb").read_text(encoding="utf-8"))["cells"]
    assert not any(cell.get("outputs") for cell in stored)
    edit(script, "TEST_SIZE = 2000", "TEST_SIZE = 100")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / ".ipython"))
    monkeypatch.setenv("JUPYTER_PATH", str(Path(sys.prefix, "share", "jupyter")))
    notebook = nbformat.read(ROOT / "lecture.ipynb", 4)
    for code in ("explore('--b dropout=7')", "print(b.marks.shape, b.seeds[-1])"):
        notebook.cells.append(nbformat.v4.new_code_cell(code))
    nbclient.NotebookClient(notebook, timeout=120, allow_errors=True).execute()

    *ours, (own,), refused, arrays = (x.outputs for x in notebook.cells if x.cell_type == "code")
    assert "10 seeds, paired" in own.data["text/plain"]
    assert "<img" in own.data["text/html"]
    assert {each.output_type for cell in ours for each in cell} == {"display_data", "stream"}
    assert [str(cell).count("image/svg+xml") for cell in ours[1:3]] == [6, 3]
    assert "dropout 0.0 -> 0.5" in str(ours[2])
    assert refused[0].traceback == [refused[0].evalue]
    assert "B: dropout must be" in refused[0].evalue
    assert arrays[0].text == "(10, 100) 9\n"


def test_the_notebook_s_own_model_is_the_one_that_is_trained():
    cells = json.loads((ROOT / "lecture.ipynb").read_text(encoding="utf-8"))["cells"]
    (code,) = ["".join(cell["source"]) for cell in cells if cell["id"] == "own-model"]
    flags = [*SMALL, "--demo", "1", "--a", "epochs=1"]
    results = []
    exec(code, {"explore": lambda _: results.extend(lecture.explore(flags))})
    usual, _ = lecture.explore(flags)
    assert results[0].each[-1].layers == ["EmbeddingBag", "Dropout", "Linear"]
    assert "GRU" in usual.each[-1].layers


def test_outside_a_notebook_explore_prints_and_returns_both_sides(script):
    code = f"import seeds_and_significance as s; a, b = s.explore({[*SMALL, '--demo', '1']})"
    printed = output(
        "-c", code + "; print(a.marks.shape, b.accuracies.shape)", PYTHONPATH=str(script.parent)
    )
    assert "Demo 1" in printed
    assert "Demo 2" not in printed
    assert printed.endswith("(3, 37) (3,)\n")


def after_a_change_at_the_prompt(script, flags, change, typed):
    with start(script, *flags, "--demo", 2, "--live") as process:
        while b"Type quit" not in process.stdout.readline():
            assert process.poll() is None
        change()
        return Screen(process.communicate(typed.encode(), timeout=60)[0].decode())


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_is_trained_again_if_a_file_that_training_reads_has_changed(script, jobs):
    edit(script.with_name("classifiers.py"), "0.85", "float(open('skill.txt').read())")
    write("0.9", "skill.txt")
    flags = [*SMALL, "--test-size", 500, "--jobs", jobs]
    typed = "dropout=0.001\ndropout=0.3\n"  # the second was trained before, and is stale too
    shown = after_a_change_at_the_prompt(script, flags, lambda: write("0.5", "skill.txt"), typed)
    assert shown.text.count("We repeated A's first run") == 1
    means = re.findall(r"([\d.]+)% ±", " ".join(shown.text.split()))
    assert [*map(float, means)] == approx([50] * 4, abs=6)


def test_the_file_of_data_is_read_once(script):
    rows = "\n".join(f"film {i},{i % 2}" for i in range(60))
    flags = ["--seeds", 3, "--jobs", 1, "--data", write(rows, "texts.csv")]
    typed = "dropout=0.5\ntrain_size=20\n"
    as_it_was = after_a_change_at_the_prompt(script, flags, lambda: None, typed)
    shown = after_a_change_at_the_prompt(script, flags, lambda: write("x", "texts.csv"), typed)
    assert shown.text == as_it_was.text
    assert shown.says("Of 3 tries")


def test_holm_p_is_explained_once_where_it_first_appears(script):
    answers = live(script, "dropout=0.5", "dropout=0.6")
    assert [x.says("Holm p is p raised") for x in answers] == [True, False, False]
