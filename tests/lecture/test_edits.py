"""Edit the lecture as a lecturer would, and run it again. Every line on the page is real."""

import csv
import re
import textwrap
from pathlib import Path

import pytest
from helpers import ROOT, SMALL, Screen, edit, ending, output, trained, write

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


# ---- What is trained ----


def test_each_lecture_trains_each_run_once_and_leaves_no_file(script):
    before = set(Path().rglob("*"))
    for _ in range(2):
        output(script, *TWO_JOBS, "--demo", 1, 3, PYTHONDONTWRITEBYTECODE="1")
        assert trained() == RUNS_OF_A + RUNS_OF_B
    assert set(Path().rglob("*")) == before


def test_with_one_job_only_the_runs_of_the_chosen_demos_are_trained(script):
    output(script, *SMALL, "--demo", 1)
    assert trained() == RUNS_OF_A
    output(script, *SMALL, "--demo", 4)
    assert trained() == ["0.0 0"] * 2
    output(second_hour(script), *SMALL, "--demo", 5, 7, 8)
    assert trained() == RUNS_OF_A + RUNS_OF_B


def test_the_runs_that_a_demo_waits_for_go_first(script):
    edit(model_of(script), "{cfg['dropout']} {seed}", "{cfg['epochs']}")
    slow = ["--a", "hidden=98", "--b", "hidden=98"]
    output(second_hour(script), *SMALL, *slow, "--seeds", 8, "--jobs", 2, "--demo", 9)
    epochs = trained()
    assert epochs.count("20") == 16
    assert epochs.count("10") <= 3  # of the 88 that the outline starts for the other demos


@pytest.mark.parametrize("flags, again", [([], ["0.0 0"]), (["--fresh"], RUNS_OF_A)])
def test_a_what_if_repeats_one_run_of_a_and_with_fresh_all(script, flags, again):
    output(script, *TWO_JOBS, "--live", *flags, typed="dropout=0.5\n")
    assert trained() == sorted(RUNS_OF_A + RUNS_OF_B + again + ["0.5 0", "0.5 1", "0.5 2"])


# ---- Every run follows an edit ----


@pytest.mark.parametrize(
    "old, new",
    [
        ("TRAIN_SEED = 0", "TRAIN_SEED = 5"),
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
    """Make every run but the first depend on `amount`, so that the first seed hides an edit."""
    edit(script, "def train_and_mark(", f"{definition}\ndef train_and_mark(")
    edit(script, "    history = []", f"    seed += seed and {amount}\n    history = []")


HIDDEN_EDITS = {  # what the page reads, how it gets that, and the file that holds the number 700
    "a constant": ("SHIFT", "SHIFT = 700", "seeds_and_significance.py"),
    "a module": ("shift()", "def shift():\n    import mine\n    return mine.SHIFT", "mine.py"),
    "a JSON file": (
        "json.loads(Path('project/limit.json').read_text())",
        "import json\nfrom pathlib import Path",
        "limit.json",
    ),
}


@pytest.mark.parametrize("kind", HIDDEN_EDITS)
def test_every_run_follows_an_edit_that_leaves_the_first_seed_alone(script, kind):
    amount, definition, file = HIDDEN_EDITS[kind]
    write("SHIFT = 700", script.parent / "mine.py")
    write("700", script.parent / "limit.json")
    shift_later_seeds(script, amount, definition)
    before = fingerprints(script, *TWO_JOBS)
    edit(script.parent / file, "700", "800")
    after = fingerprints(script, *TWO_JOBS)
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, False] * 2


def test_every_run_follows_a_variable_and_the_number_of_seeds(script, monkeypatch):
    shift_later_seeds(script, "SEEDS + int(os.environ['SHIFT'])", "import os")
    seen = []
    for shift, seeds in (("0", 10), ("50", 10), ("50", 30)):
        monkeypatch.setenv("SHIFT", shift)
        edit(script, "\nSEEDS = 10", f"\nSEEDS = {seeds}")
        seen += fingerprints(script, *TWO_JOBS)[1:3]
    assert len(set(seen)) == 6


# ---- Old and new code never mix ----


@pytest.mark.parametrize("before", ["", f"s.main({DEMO_2})"], ids=["imported", "given once"])
def test_an_edit_after_the_import_asks_for_a_restart(script, before):
    code = f"""
import pathlib, seeds_and_significance as s
{before}
model = pathlib.Path({str(model_of(script))!r})
model.write_bytes(model.read_bytes().replace(b"0.85", b"0.6"))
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
model.write_bytes(model.read_bytes().replace(b"0.85", b"0.6"))
{then}
import seeds_and_significance
seeds_and_significance.main({DEMO_2})
"""
    status, _, error = ending("-c", code, PYTHONPATH=str(script.parent), PYTHONDONTWRITEBYTECODE="")
    assert status == 2
    assert "Restart" in error


@pytest.mark.parametrize("start_method", ["the system's", "spawn"])
def test_after_an_edit_in_the_middle_a_lecture_goes_on_with_the_old_code(script, start_method):
    if start_method == "spawn":
        edit(script.parent / "backstage" / "lecture" / "workers.py", "fork = True", "fork = False")
    flags = [*SMALL, "--seeds", 12, "--a", "hidden=98", "--demo", 1, "--jobs", 2]
    old_code = fingerprints(script, *flags)
    trained()

    # The edit comes after the lecture has loaded the model, and before a spawned worker does.
    model = f"__import__('pathlib').Path({str(model_of(script))!r})"
    editing = f"{model}.write_bytes({model}.read_bytes().replace(b'seeds))', b'seeds, 1))'))"
    edit(script, "    for note in data.notes:", f"    {editing}\n    for note in data.notes:")
    assert fingerprints(script, *flags) == old_code
    assert len(list(Path().glob("*.log"))) == 2
    assert not set(fingerprints(script, *flags)) & set(old_code)


def test_a_run_from_a_worker_that_has_loaded_other_code_is_trained_again(script):
    write("X = 1", script.parent / "mine.py")
    the_worker_edits_and_imports = f"""
    import multiprocessing, pathlib
    is_a_worker = multiprocessing.parent_process() is not None
    while is_a_worker and not pathlib.Path("imported").exists():
        time.sleep(0.02)
    if is_a_worker:
        pathlib.Path({str(script.parent / "mine.py")!r}).write_text("X = 22")
    import mine
    pathlib.Path("imported").touch()
    while not is_a_worker and "22" not in pathlib.Path(mine.__file__).read_text():
        time.sleep(0.02)
    return Model(str(mine.X).zfill(64))
"""
    edit(model_of(script), "    seeds = [", the_worker_edits_and_imports + "    seeds = [")
    assert fingerprints(script, *TWO_JOBS) == ["1".zfill(64)] * 6


def test_an_edit_while_torch_is_imported_reaches_no_worker(script):
    edit(script.parent / "backstage" / "lecture" / "workers.py", "fork = True", "fork = False")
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
    flags = [*SMALL, "--seeds", 12, "--a", "hidden=98", "--demo", 1, "--jobs", 2]
    old_code = fingerprints(script, *flags)
    write("", "edit me")
    assert fingerprints(script, *flags) == old_code
    assert fingerprints(script, *flags)[1] != old_code[1]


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


def test_a_script_that_another_program_runs_has_no_workers(script):
    code = f"import runpy; runpy.run_path({str(script)!r}, run_name='__main__')"
    flags = [*TWO_JOBS, "--a", "hidden=98"]
    assert accuracies(output("-c", code, *flags, PYTHONPATH=str(script.parent)))
    assert len(list(Path().glob("*.log"))) == 1


# ---- Debugging ----


def test_print_and_breakpoint_work_for_the_first_seed(script):
    lines = "    print('mine', seed)\n    breakpoint()\n"
    edit(model_of(script), "    seeds = [", lines + "    seeds = [")
    printed = output(script, *SMALL, "--demo", 1, "--jobs", 2, typed="p 6 * 7\nc\n")
    before, _, after = printed.partition("A %")
    assert "(Pdb) 42" in before
    assert re.findall(r"^mine \d", printed, re.M) == ["mine 0"]
    assert "=> " in after


def test_each_setting_s_first_seed_prints_at_the_prompt_too(script):
    edit(
        model_of(script), "    seeds = [", "    print('mine', cfg['dropout'], seed)\n    seeds = ["
    )
    printed = output(script, *TWO_JOBS, "--live", typed="--train-size 30\n")
    assert sorted(re.findall(r"mine (.*)", printed)) == ["0.0 0"] * 3 + ["0.3 0"] * 2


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
    edit(model_of(script), "    cell: str", "    shy: bool = knob(False)\n    cell: str")
    printed = output(script, *SMALL, "--b", "dropout=0", "shy=true", "--save", "runs.csv")
    assert "shy False -> True" in printed
    assert "shy=True" in printed
    assert ",shy," in Path("runs.csv").read_text()


def follow_the_recipe(script, title):
    """Put the manual's two pieces of code where it says: above `lecture`, and at its end."""
    manual = (ROOT / "docs" / "lecture.md").read_text(encoding="utf-8")
    above, inside = re.findall(r"```text\n(.*?)```", manual.partition(title)[2], re.S)[:2]
    edit(script, "def lecture(", f"{above}\n\ndef lecture(")
    edit(script, "        closing(a)\n", "        closing(a)\n" + textwrap.indent(inside, "    "))


def test_a_new_demo_is_one_function_and_one_call(script):
    follow_the_recipe(script, "**A new demo**")
    printed = output(script, *SMALL, "--demo", 1, "--lang", "zh", "--save", "runs.csv")
    best = max(map(float, re.findall(r"^B,\d,([\d.]+)", Path("runs.csv").read_text(), re.M)))
    assert f"The best of 3 runs scored {best:.2%}." in printed
    assert trained() == RUNS_OF_A + RUNS_OF_B


def test_a_knob_of_one_s_own_is_saved_as_text(script):
    edit(model_of(script), "    cell: str", "    tag: str = knob('x')\n    cell: str")
    output(script, *DEMO_2, "--a", "tag==1+1", "--b", "tag=@x", "--save", "runs.csv")
    with open("runs.csv", newline="") as file:
        assert [row["tag"] for row in csv.DictReader(file)] == ["'=1+1"] * 3 + ["'@x"] * 3


def test_editing_a_test_on_the_page_changes_the_lecture(script):
    flags = [*SMALL, "--seeds", "7", "--demo", "2", "3"]
    seen = {output(script, *flags)}
    for loop in ("np.mean(signs", "sum(group)", "[drawn].mean()"):
        edit(script, loop, loop.replace("mean", "max").replace("sum", "max"))
        seen.add(output(script, *flags))
    assert len(seen) == 4


def test_a_renamed_script_runs_and_names_itself(script):
    renamed = script.rename(script.with_name("04_seeds_and_significance.py"))
    printed = output(renamed, *SMALL, "--jobs", 2)
    assert re.search(r"04_seeds_and_significance.py\"? (\\\n +)?--a", printed)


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


@pytest.mark.parametrize("jobs", [1, 2])
def test_no_run_can_change_the_data_of_another(script, jobs):
    flags = [*DEMO_2, "--jobs", jobs]
    before = fingerprints(script, *flags)
    edit(model_of(script), "    for epoch in", "    train.pop()\n    for epoch in")
    assert fingerprints(script, *flags) == before


def test_a_run_that_the_lecture_takes_back_from_the_workers_gets_a_copy_too(script):
    flags = [*TWO_JOBS, "--seeds", 8]
    before = fingerprints(script, *flags)
    edit(model_of(script), "    for epoch in", "    train.pop()\n    for epoch in")
    edit(script.parent / "backstage" / "lecture" / "workers.py", "idle > 0", "idle > 99")
    assert fingerprints(script, *flags) == before


def test_editing_the_t_interval_changes_demo_1_and_the_report(script):
    def formulas():
        return re.findall(r"± (\S+) ×", output(script, *SMALL, "--demo", 1, 2))[1:]

    assert formulas() == ["4.303"] * 2
    edit(script, "t = significance.t_quantile(1 - alpha / 2, k - 1)", "t = 1.96")
    assert formulas() == ["1.960"] * 2


def test_what_is_saved_does_not_depend_on_the_demos(script):
    assert fingerprints(script, *SMALL, "--demo", 4) == fingerprints(script, *SMALL)


def test_outside_a_lecture_train_runs_trains_at_once(script):
    code = """
from unittest.mock import patch
import seeds_and_significance as s
from backstage.lecture.options import read_options
from classifiers import Model
data = s.make_data(read_options([], s.this_hour().script))
with patch("classifiers.Model", lambda name: Model("patched")):
    runs = s.train_runs(s.A, range(3), data)
print(*(run.fingerprint for run in runs.each))
"""
    assert output("-c", code, PYTHONPATH=str(script.parent)).split() == ["patched"] * 3
