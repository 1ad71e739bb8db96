"""Edit the lecture as a lecturer would, and run it again. Every line on the page is real."""

import os
import re
import shutil
import signal
import textwrap
from pathlib import Path

import pytest
from helpers import (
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

RUNS_OF_A = ["0.0 0", "0.0 1", "0.0 2"]  # the dropout and the seed, as the stand-in logs them
RUNS_OF_B = ["0.3 0", "0.3 1", "0.3 2"]
DEMO_2 = [*SMALL, "--demo", "2"]
TWO_JOBS = [*DEMO_2, "--jobs", "2"]


def second_hour(script):
    return script.with_name("more_demos.py")


def model_of(script):
    return script.with_name("classifiers.py")


def accuracies(printed):
    return re.findall(r"^ +[AB] %.*", printed, re.M)


def fingerprints(script, *flags):
    """Those of A's runs and then of B's, as --save writes them."""
    Path("runs.csv").unlink(missing_ok=True)
    output(script, *flags, "--save", "runs.csv")
    return re.findall(r"\w{64}", Path("runs.csv").read_text())


# ---- What is remembered ----


def test_only_the_replays_are_trained_again(script):
    first = output(script, *DEMO_2)
    assert "6 runs to train" in first
    assert trained() == RUNS_OF_A + RUNS_OF_B
    again = output(script, *DEMO_2)
    assert "6 remembered, 0 to train" in again
    assert trained() == ["0.0 0", "0.3 0"]
    assert accuracies(again) == accuracies(first)


def test_an_edit_to_b_s_line_trains_only_b(script):
    output(script, *TWO_JOBS)
    trained()
    edit(script, '"dropout": 0.3', '"dropout": 0.5')
    assert "-> 0.5" in output(script, *TWO_JOBS)
    assert trained() == ["0.0 0", "0.5 0", "0.5 1", "0.5 2"]


def test_more_seeds_train_only_the_new_ones_and_fresh_trains_all(script):
    output(script, *DEMO_2)
    trained()
    output(script, *DEMO_2, "--seeds", 4)
    assert trained() == ["0.0 0", "0.0 3", "0.3 0", "0.3 3"]
    output(script, *DEMO_2, "--fresh")
    assert trained() == RUNS_OF_A + RUNS_OF_B


def test_the_two_hours_share_their_runs(script):
    output(script, *DEMO_2)
    assert "6 remembered, 0 to train" in output(second_hour(script), *SMALL, "--demo", 7)


def test_a_new_field_of_a_run_is_remembered_too(script):
    runs = script.parent / "lecture_support" / "runs.py"
    edit(runs, "    diverged: bool", "    loss: float = 0.0\n    diverged: bool")
    edit(script, "        diverged=", "        loss=seed + 0.5,\n        diverged=")
    edit(script, "    rare_cases.poor_training(a)", "    print([run.loss for run in a.each])")
    for _ in range(2):
        assert "[0.5, 1.5, 2.5]" in output(script, *SMALL, "--demo", 1)


def test_a_damaged_memory_changes_nothing(script):
    before = accuracies(output(script, *DEMO_2))
    one, other = Path(".runs").glob("*.npz")
    one.write_bytes(one.read_bytes()[:300])
    other.write_bytes(b"")
    assert accuracies(output(script, *DEMO_2)) == before
    shutil.rmtree(".runs")
    write("in the way", ".runs")
    assert accuracies(output(script, *DEMO_2)) == before


# ---- Every run follows an edit ----


@pytest.mark.parametrize(
    "old, new",
    [
        ("train_seed: int = 0", "train_seed: int = 5"),
        ("data.vocab, seed, order", "data.vocab, seed + 100, order"),
        ("SHIFT = 0", "SHIFT = 1"),
    ],
)
def test_every_run_of_both_hours_follows_an_edit_to_the_page(script, old, new):
    edit(script, "SEEDS = 10", "SHIFT = 0\nSEEDS = 10")
    edit(script, "cfg, data.train,", "cfg, data.train[SHIFT:],")
    flags = [*SMALL, "--demo", 7, "--jobs", 2]
    before = fingerprints(second_hour(script), *flags)
    edit(script, old, new)
    after = fingerprints(second_hour(script), *flags)
    assert len(set(before + after)) == 12


def shift_later_seeds(script, amount, definition=""):
    """Make every run but the first depend on `amount`, so that no replay can notice an edit."""
    edit(script, "def train_and_mark(", f"{definition}\ndef train_and_mark(")
    edit(script, "    history = []", f"    seed += seed and {amount}\n    history = []")


IMPORTED_IN_A_FUNCTION = "def shift():\n    import mine\n    return mine.SHIFT"
IMPORTED_IN_A_TRY = "try:\n    from mine import SHIFT\nexcept ImportError:\n    SHIFT = 0"
HIDDEN_EDITS = {  # what the page reads, how it gets that, and the file that holds the number 700
    "a set": ("max(SHIFTS)", "SHIFTS = {700}", "seeds_and_significance.py"),
    "a class": ("Limits.shift", "class Limits:\n    shift = 700", "seeds_and_significance.py"),
    "a slice": ("len(range(999)[:700])", "", "seeds_and_significance.py"),
    "an import in a function": ("shift()", IMPORTED_IN_A_FUNCTION, "mine.py"),
    "an import in a try": ("SHIFT", IMPORTED_IN_A_TRY, "mine.py"),
    "a package": ("inner.SHIFT", "from package import inner", "package/inner.py"),
}


@pytest.mark.parametrize("kind", HIDDEN_EDITS)
def test_an_edit_that_leaves_the_first_seed_alone_is_noticed(script, kind):
    amount, definition, file = HIDDEN_EDITS[kind]
    write("SHIFT = 700", script.parent / "mine.py")
    write("SHIFT = 700", script.parent / "package" / "inner.py")
    shift_later_seeds(script, amount, definition)
    before = fingerprints(script, *TWO_JOBS)
    edit(script.parent / file, "700", "800")
    after = fingerprints(script, *TWO_JOBS)
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, False] * 2


def test_a_module_that_did_not_exist_before_is_noticed(script):
    shift_later_seeds(script, "SHIFT", IMPORTED_IN_A_TRY)
    before = fingerprints(script, *DEMO_2)
    write("SHIFT = 700", script.parent / "mine.py")
    assert fingerprints(script, *DEMO_2)[1] != before[1]


def test_a_new_module_that_is_first_imported_by_the_replay_is_noticed(script):
    function = f"def shift():\n{textwrap.indent(IMPORTED_IN_A_TRY, '    ')}\n    return SHIFT"
    shift_later_seeds(script, "amount", function)
    edit(script, "    seed += ", "    amount = shift()\n    seed += ")
    before = fingerprints(script, *DEMO_2)
    write("SHIFT = 700", script.parent / "mine.py")
    assert fingerprints(script, *DEMO_2)[1] != before[1]


def test_a_module_that_only_a_worker_loaded_is_noticed(script):
    write("SHIFT = 700", script.parent / "mine.py")
    shift_later_seeds(script, "(seed == 1 and shift())", IMPORTED_IN_A_FUNCTION)
    flags = [*SMALL, "--demo", 1, "--jobs", 2, "--seeds", 5, "--a", "hidden=98"]
    before = fingerprints(script, *flags)
    edit(script.parent / "mine.py", "700", "800")
    assert fingerprints(script, *flags)[1] != before[1]


@pytest.mark.parametrize("what", ["the project", "the script"])
def test_a_copy_never_gets_the_original_s_runs(script, what):
    shift_later_seeds(script, "700")
    before = fingerprints(script, *DEMO_2)
    if what == "the project":
        copy = shutil.copytree(script.parent, Path("copy")) / script.name
    else:
        copy = shutil.copy(script, script.with_name("mine.py"))
    edit(copy, "700", "800")
    assert fingerprints(copy, *DEMO_2)[1] != before[1]


@pytest.mark.parametrize("where", ["project/mine.py", "elsewhere/notes.txt"])
def test_an_edit_to_anything_that_training_reads_is_noticed(script, where):
    write("TAG = 'old'", where)
    source = "__import__('mine').TAG" if "mine" in where else f"open({where!r}).read()"
    edit(model_of(script), "(cfg, train, seeds)", f"(cfg, train, seeds, {source})")
    before = fingerprints(script, *TWO_JOBS)
    write("TAG = 'newer'", where)
    after = fingerprints(script, *TWO_JOBS)
    assert not set(before) & set(after)
    assert after == fingerprints(script, *DEMO_2, "--fresh")


@linux_only
def test_no_run_of_an_undone_edit_comes_back(script):
    write("old", "notes.txt")
    reads_the_notes = "open('notes.txt').read()"
    edit(model_of(script), "(cfg, train, seeds)", f"(cfg, train, seeds, {reads_the_notes})")
    hang = f"    time.sleep(99 * (seed == 0 and {reads_the_notes} == 'new'))\n"
    edit(model_of(script), "    seeds = [", hang + "    seeds = [")
    output(script, *TWO_JOBS)

    write("new", "notes.txt")
    with start(script, *TWO_JOBS, "--seeds", 6) as process:
        eventually(lambda: any("0.3 5" in log.read_text() for log in Path().glob("*.log")))
        os.killpg(process.pid, signal.SIGINT)
        process.communicate(timeout=30)
    write("old", "notes.txt")

    flags = [*TWO_JOBS, "--seeds", 6]
    assert fingerprints(script, *flags) == fingerprints(script, *flags, "--fresh")


# ---- Old and new code never mix ----


@pytest.mark.parametrize("before", ["", f"s.main({DEMO_2})"], ids=["imported", "given once"])
def test_an_edit_after_the_import_asks_for_a_restart(script, before):
    code = f"""
import pathlib, seeds_and_significance as s
{before}
model = pathlib.Path({str(model_of(script))!r})
model.write_text(model.read_text().replace("0.85", "0.6"))
s.main({DEMO_2})
"""
    status, _, error = ending("-c", code, PYTHONPATH=str(script.parent))
    assert status == 2
    assert error == "Error: classifiers.py has changed since it was imported. Restart to use it.\n"


@pytest.mark.parametrize("then", ["", "importlib.reload(classifiers)"], ids=["edit", "reload"])
def test_an_edit_between_two_imports_asks_for_a_restart(script, then):
    code = f"""
import importlib, pathlib, time, classifiers
{"import seeds_and_significance" if then else "time.sleep(0.1)"}
model = pathlib.Path(classifiers.__file__)
model.write_text(model.read_text().replace("0.85", "0.6"))
{then}
import seeds_and_significance
seeds_and_significance.main({DEMO_2})
"""
    status, _, error = ending("-c", code, PYTHONPATH=str(script.parent), PYTHONDONTWRITEBYTECODE="")
    assert status == 2
    assert "Restart" in error


@linux_only  # a spawned worker may load the edit, which is the next test
def test_after_an_edit_in_the_middle_a_lecture_goes_on_with_the_old_code(script):
    flags = [*SMALL, "--demo", 1, 2, "--jobs", 2]
    old_code = fingerprints(script, *flags)
    with start(script, *flags, "--fresh", "--pause", "--save", "middle.csv") as process:
        while b"to train" not in process.stdout.readline():
            assert process.poll() is None
        edit(model_of(script), "(cfg, train, seeds)", "(cfg, train, seeds, seed or cfg)")
        process.communicate(b"\n" * 99, timeout=100)
    assert re.findall(r"\w{64}", Path("middle.csv").read_text()) == old_code
    assert not set(fingerprints(script, *flags)) & set(old_code)


def test_a_worker_that_has_loaded_other_code_asks_for_a_restart(script):
    write("X = 1", script.parent / "mine.py")
    the_worker_edits_and_imports = f"""
    import pathlib
    while seed == 1 and not pathlib.Path("imported").exists():
        time.sleep(0.02)
    if seed == 1:
        time.sleep(0.5)
        pathlib.Path({str(script.parent / "mine.py")!r}).write_text("X = 22")
    while seed == 0 and len(list(pathlib.Path().glob("*.log"))) < 2:
        time.sleep(0.02)
    import mine
    pathlib.Path("imported").touch()
"""
    edit(model_of(script), "    seeds = [", the_worker_edits_and_imports + "    seeds = [")
    status, printed, error = ending(script, *TWO_JOBS)
    assert status == 2
    assert "mine.py has changed" in error
    assert accuracies(printed) == []


def test_an_edit_while_torch_is_imported_is_not_remembered(script):
    shift_later_seeds(script, "700")
    editing = f"""
import pathlib
if pathlib.Path("edit me").exists():
    time.sleep(0.5)
    page = pathlib.Path({str(script)!r})
    page.write_bytes(page.read_bytes().replace(b"700", b"800"))
    pathlib.Path("edit me").unlink()
"""
    edit(model_of(script), "import time\n", "import time\n" + editing)
    write("", "edit me")
    old_code = fingerprints(script, *TWO_JOBS)
    assert fingerprints(script, *TWO_JOBS)[1] != old_code[1]


def test_from_python_a_change_in_memory_reaches_every_run(script):
    code = f"""
import classifiers, seeds_and_significance as s
if __name__ == "__main__":
    s.main({TWO_JOBS})
    classifiers.Model = lambda name, Model=classifiers.Model: Model("f" * 64)
    s.main({[*TWO_JOBS, "--save", "runs.csv"]})
"""
    output(write(code, "course.py"), PYTHONPATH=str(script.parent))
    assert re.findall(r"\w{64}", Path("runs.csv").read_text()) == ["f" * 64] * 6
    assert len(list(Path().glob("*.log"))) == 1  # one process has trained them all
    assert not Path(".runs").exists()


def test_a_script_that_another_program_runs_remembers_nothing(script):
    code = f"import runpy; runpy.run_path({str(script)!r}, run_name='__main__')"
    assert accuracies(output("-c", code, *TWO_JOBS, PYTHONPATH=str(script.parent)))
    assert not Path(".runs").exists()


# ---- Debugging ----


def test_print_and_breakpoint_work_with_runs_remembered_or_not(script):
    lines = "    print('mine', seed)\n    breakpoint()\n"
    edit(model_of(script), "    seeds = [", lines + "    seeds = [")
    for _ in range(2):
        printed = output(script, *SMALL, "--demo", 1, "--jobs", 2, typed="p 6 * 7\nc\n")
        before, _, after = printed.partition("Demo 1")
        assert "(Pdb) 42" in before
        assert re.findall(r"^mine \d", printed, re.M) == ["mine 0"]
        assert "=> " in after


def test_a_debugger_that_is_called_by_name_is_never_hidden(script):
    edit(model_of(script), "    seeds = [", "    import pdb; pdb.set_trace()\n    seeds = [")
    printed = output(script, *SMALL, "--demo", 1, "--jobs", 2, typed="p seed\nc\n" * 3)
    assert sorted(re.findall(r"\(Pdb\) (\d)", printed)) == ["0", "1", "2"]


def test_with_one_job_every_run_prints(script):
    edit(model_of(script), "    seeds = [", "    print('mine', seed)\n    seeds = [")
    assert re.findall(r"mine (\d)", output(script, *SMALL, "--demo", 1)) == ["0", "1", "2"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_mistake_in_the_model_gets_python_s_own_traceback_once(script, jobs):
    edit(model_of(script), "== 13", "== 13 and seed == 1")
    status, _, error = ending(script, *DEMO_2, "--b", "hidden=13", "--jobs", jobs)
    assert status == 1
    assert error.count("Traceback") == 1
    assert error.endswith("RuntimeError: a slip in the model\n")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_loss_in_place_of_marks_is_refused(script, jobs):
    edit(model_of(script), "int(rng.random() < skill)", "rng.random()")
    status, printed, error = ending(script, *DEMO_2, "--jobs", jobs)
    assert status == 2
    assert "must return a mark" in error
    assert "100" not in printed


# ---- Making it your own ----


def test_reviews_of_one_s_own_and_another_model(script):
    mine = """
def make_dataset(n, seed):
    return [(["这", "部", "好坏"[i % 2], str(seed)], i % 2) for i in range(n)]

class Vocab:
    def __len__(self): return 9
    def encode(self, words): return [1 + ord(word) % 8 for word in words]
"""
    write(mine, script.with_name("toy_reviews.py"))
    printed = output(script, *SMALL)
    assert Screen(printed).says("0 这 部 好 0")
    assert "Measure the noise first" in printed
    assert not re.search("flipped|GRU|recurrent", printed, re.I)


def test_a_new_knob_takes_one_line(script):
    edit(
        script.with_name("knobs.py"), "    cell: str", "    shy: bool = knob(False)\n    cell: str"
    )
    printed = output(script, *SMALL, "--b", "dropout=0", "shy=true", "--save", "runs.csv")
    assert "shy False -> True" in printed
    assert "shy=True" in printed
    assert ",shy," in Path("runs.csv").read_text()


def test_a_new_demo_is_a_function_and_a_call(script):
    edit(
        script,
        "def lecture(",
        "def mine(b):\n    say('B has {k} run(s)', k=len(b.seeds))\ndef lecture(",
    )
    edit(script, "DEMOS = [1, 2, 3, 4]", "DEMOS = [1, 2, 3, 4, 11]")
    demo = "    if 11 in options.demos:\n        mine(train_all(calls_b))\n"
    edit(
        script,
        "    if compares_a_with_b:\n        verdict(",
        demo + "    if compares_a_with_b:\n        verdict(",
    )
    assert "B has 3 runs" in output(script, *SMALL, "--lang", "zh", "--demo", 11)


def test_editing_a_test_on_the_page_changes_the_lecture(script):
    flags = [*SMALL, "--seeds", "7", "--demo", "2", "3", "--fresh"]
    seen = {output(script, *flags)}
    for loop in ("np.mean(signs", "sum(group)", "[drawn].mean()"):
        edit(script, loop, loop.replace("mean", "max").replace("sum", "max"))
        seen.add(output(script, *flags))
    assert len(seen) == 4


def test_a_renamed_script_runs_and_names_itself(script):
    renamed = script.rename(script.with_name("04_seeds_and_significance.py"))
    printed = output(renamed, *SMALL, "--jobs", 2)
    assert re.search(r"04_seeds_and_significance.py\"? (\\\n +)?--fresh", printed)


def test_a_course_script_may_set_the_settings_before_main(script):
    code = f"""
import more_demos, seeds_and_significance as lecture
lecture.B, lecture.SEEDS, lecture.ALPHA = dict(lecture.A, hidden=5), 4, 0.01
lecture.main({DEMO_2[2:]})
more_demos.main({[*SMALL[2:], "--demo", "7"]})
"""
    shown = Screen(output("-c", code, PYTHONPATH=str(script.parent)))
    for words in ("Over 4 seeds", "B (hidden 64 -> 5)", "99% confidence", "p < 0.01"):
        assert shown.says(words)
