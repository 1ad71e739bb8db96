"""Edit the lecture as a lecturer would, and run it again. Every line on the page is real."""

import re
import shutil
from pathlib import Path

import pytest
from helpers import SMALL, Screen, edit, ending, output, trained, write

A, B = ([f"{dropout} {seed}" for seed in range(3)] for dropout in (0.0, 0.3))
DEMO_2 = [*SMALL, "--demo", "2"]


def second_hour(script):
    return script.with_name("more_demos.py")


def accuracies(printed):
    return re.findall(r"^ +[AB] %.*", printed, re.M)


def test_only_the_replays_are_trained_again(script):
    assert "0 remembered, 6 to train" in (first := output(script, *DEMO_2)) and trained() == A + B
    edit(script, "Will you all agree?", "Agreed?")
    again = output(script, *DEMO_2)
    assert "6 remembered, 0 to train" in again and trained() == [A[0], B[0]]
    assert "Agreed?" in again and accuracies(again) == accuracies(first)
    edit(script, '"dropout": 0.3', '"dropout": 0.5')
    assert "-> 0.5" in output(script, *DEMO_2) and trained() == [A[0], "0.5 0", "0.5 1", "0.5 2"]
    output(script, *DEMO_2, "--seeds", 4)
    assert trained() == [A[0], "0.0 3", "0.5 0", "0.5 3"]
    assert output(script, *DEMO_2, "--fresh") and len(trained()) == 6


@pytest.mark.parametrize(
    "old, new",
    [
        ("train_seed: int = 0", "train_seed: int = 5"),
        ("data.vocab, seed, watch", "data.vocab, seed + 100, watch"),
        ("SHIFT = 0", "SHIFT = 1"),
    ],
)
def test_every_run_of_both_hours_follows_an_edit_to_the_page(script, old, new):
    edit(script, "SEEDS = 10", "SHIFT = 0\nSEEDS = 10")
    edit(script, "train_one(cfg, data.train,", "train_one(cfg, data.train[SHIFT:],")

    def fingerprints():
        output(second_hour(script), *SMALL, "--demo", 7, "--jobs", 2, "--save", "runs.csv")
        return set(re.findall(r"\w{64}", Path("runs.csv").read_text()))

    before = fingerprints()
    edit(script, old, new)
    assert len(before | fingerprints()) == 12


@pytest.mark.parametrize("where", ["project/mine.py", "elsewhere/notes.txt"])
def test_an_edit_to_anything_that_training_reads_is_noticed(script, where):
    write("TAG = 'old'", where)
    source = "__import__('mine').TAG" if "mine" in where else f"open({where!r}).read()"
    edit(
        script.with_name("classifiers.py"), "(cfg, train, seeds)", f"(cfg, train, seeds, {source})"
    )
    before = output(script, *DEMO_2)
    write("TAG = 'newer'", where)
    after = output(script, *DEMO_2)
    assert accuracies(before) != accuracies(after) == accuracies(output(script, *DEMO_2, "--fresh"))


def test_a_damaged_memory_changes_nothing(script):
    before = output(script, *DEMO_2)
    for i, path in enumerate(sorted(Path(".runs").rglob("*.npz"))):
        path.write_bytes(path.read_bytes()[: 50 * i] if i % 2 else path.read_bytes())
    assert accuracies(output(script, *DEMO_2)) == accuracies(before)
    shutil.rmtree(".runs")
    write("in the way", ".runs")
    assert accuracies(output(script, *DEMO_2)) == accuracies(before)


@pytest.mark.parametrize("before", ["", f"s.main({DEMO_2}); "])
def test_old_and_new_code_never_mix(script, before):
    model = script.with_name("classifiers.py")
    change = f"p = pathlib.Path({str(model)!r}); p.write_text(p.read_text().replace('0.85', '0.6'))"
    code = f"import pathlib, seeds_and_significance as s; {before}{change}; s.main({DEMO_2})"
    status, _, error = ending("-c", code, PYTHONPATH=str(script.parent))
    assert status == 2 and error.count("\n") == 1 and "classifiers.py has changed" in error


def test_print_and_breakpoint_work_with_runs_remembered_or_not(script):
    edit(
        script.with_name("classifiers.py"),
        "    seeds = [",
        "    print('mine', seed)\n    breakpoint()\n    seeds = [",
    )
    for _ in range(2):
        printed = output(script, *SMALL, "--demo", 1, "--jobs", 2, typed="p 6 * 7\n" + "c\n" * 9)
        assert "(Pdb) 42" in printed and printed.index("mine 0\n") < printed.index("Demo 1")
        assert "mine" not in printed.partition("Demo 1")[2] and "=> Report" in printed


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_mistake_in_the_model_gets_python_s_own_traceback_once(script, jobs):
    edit(script.with_name("classifiers.py"), "== 13", "== 13 and seed == 1")
    status, _, error = ending(script, *DEMO_2, "--b", "hidden=13", "--jobs", jobs)
    assert (status, error.count("Traceback")) == (1, 1) and "classifiers.py" in error
    assert error.endswith("RuntimeError: a slip in the model\n")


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
    assert Screen(printed).says("0 这 部 好 0") and "measure the noise first" in printed
    assert not re.search("flipped|GRU|recurrent", printed, re.I)


def test_a_new_knob_takes_one_line(script):
    edit(
        script.with_name("knobs.py"), "    cell: str", "    shy: bool = knob(False)\n    cell: str"
    )
    printed = output(script, *SMALL, "--b", "dropout=0", "shy=true", "--save", "runs.csv")
    assert "shy False -> True" in printed and "shy=True" in printed
    assert ",shy," in Path("runs.csv").read_text()


def test_a_new_demo_is_a_function_and_a_call(script):
    edit(
        script,
        "def lecture(",
        "def mine(b):\n    say('B has {k} run(s)', k=len(b.seeds))\ndef lecture(",
    )
    edit(script, "    if 4 in o.demos:", "    mine(train_all(b))\n    if 4 in o.demos:")
    assert "B has 3 runs" in output(script, *SMALL, "--lang", "zh")


def test_editing_a_test_on_the_page_changes_the_lecture(script):
    flags = [*SMALL, "--seeds", "7", "--demo", "2", "3", "--fresh"]
    seen = {output(script, *flags)}
    for loop in ("np.mean(signs", "sum(hand)", "size=n)].mean()"):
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
    assert (
        shown.says("Over 4 seeds") and shown.says("B (hidden 64 -> 5)") and shown.says("99% conf")
    )
    assert shown.says("8 remembered, 0 to train") and shown.says("p < 0.01, given")
