"""The verdict: who wins, what the report says, and the table for a paper."""

import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from helpers import csv, dump, figures, numbers_in, table, write
from pytest import approx
from scipy import stats

from backstage.common.layout import width
from backstage.compare.results import Group, Verdict
from compare_runs import main, verdict, with_winners

OLD, NEW = [0.50, 0.52, 0.51], [0.30, 0.33, 0.30]


def long(metric="accuracy", **settings):
    rows = [(name, *run) for name, runs in settings.items() for run in enumerate(runs)]
    return table(f"model,seed,{metric}", rows)


# ---- Two properties ----


@pytest.mark.parametrize("seed", range(6))
def test_one_experiment_by_every_way_in_gets_one_verdict(seed):
    rng = np.random.default_rng(seed)
    role, ids = ["seed", "fold"][seed % 2], rng.permutation(50)[: rng.integers(3, 9)].tolist()
    given = {x: dict(zip(ids, rng.normal(0.8, 0.02, 9).round(4), strict=False)) for x in "abc"}
    given["b"][ids[0]] = np.nan if seed > 3 else 0.85
    records = [{"model": x, role: i, "acc": y} for x in given for i, y in given[x].items()]
    for x in records:
        dump({"acc": x["acc"]}, f"all/{x['model']}/{role}_{x[role]}/out.json")
    keyed = {x: {f"{role}{i}": y for i, y in given[x].items()} for x in given}
    path = table(f"model,{role},acc", [x.values() for x in records])
    first, *others = (
        verdict(x, metric="acc") for x in (path, "all", records, pd.DataFrame(records), keyed)
    )
    for other in others:
        assert other.comparisons == [approx(x) for x in first.comparisons]
        assert other.settings == [approx(x) for x in first.settings]
    if role == "seed":
        a, c = (list(given[x].values()) for x in "ac")
        assert first.comparisons[1]["p"] == approx(stats.ttest_rel(a, c).pvalue)


def paths_to_a_verdict(rng):
    """Each gives B a gain or a loss near what its test can just find."""
    gain, gold = rng.choice([-1, 1]) * rng.uniform(0, 3), rng.integers(2, size=60)
    a, b = rng.normal([[50], [50 + gain]], size=(2, 6))
    marks = rng.random((2, 3, 60)) < np.array([0.7, 0.7 + gain / 12])[:, None, None]
    said, keyed = (
        np.where(marks, gold, 1 - gold),
        lambda *xs: {k: dict(enumerate(x)) for k, x in zip("ab", xs, strict=True)},
    )
    yield keyed(a, b), {}
    yield {"a": a, "b": b}, {}
    yield {"a": a[:3], "b": b}, {}
    yield keyed(a, b), {"folds": 6}
    yield keyed(a, a + gain), {}  # no margin
    yield keyed(*marks), {}
    yield keyed(*marks[:, :1]), {}
    yield keyed(*marks[:, :1]), {"cluster": np.arange(60) // 3}
    yield keyed(*said), {"gold": gold, "scoring": "f1_macro"}
    yield [{"model": "a", "acc": "50 ± 1"}, {"model": "b", "acc": f"{50 + gain} ± 1"}], {"runs": 5}
    scores = rng.normal([[[50]], [[50 + gain]]], size=(2, 4, 3))
    yield (
        [
            {"model": "ab"[m], "task": f"t{t}", "seed": s, "acc": x}
            for (m, t, s), x in np.ndenumerate(scores)
        ],
        {},
    )


def test_the_winner_the_sign_the_interval_and_p_agree():
    outcomes = set()
    for seed in range(8):
        for path, (given, flags) in enumerate(paths_to_a_verdict(np.random.default_rng(seed))):
            lower = seed % 2 and "gold" not in flags
            flags |= {"lower_is_better" if lower else "higher_is_better": True}
            strict, lax = (verdict(given, alpha=x, **flags).comparisons for x in (0.01, 0.2))
            for alpha, x in [*((0.01, x) for x in strict), *((0.2, x) for x in lax)]:
                better = "ab"[(x["difference"] > 0) != bool(lower)]
                misses = x["low"] is None or not x["low"] <= 0 <= x["high"]
                assert x["winner"] == (better if x["p_adjusted"] < alpha and misses else None)
                if x["low"] is not None and path != 6:  # where p is the sign test's
                    assert misses == (x["p"] < alpha)
                    assert x["low"] < x["difference"] < x["high"]
                outcomes.add((path, x["winner"] is None))
            assert all(
                x["low"] is None or x["low"] < y["low"] for x, y in zip(strict, lax, strict=True)
            )
    assert len(outcomes) == 2 * 11  # every path both named a winner and declined to


# ---- Never a wrong winner ----


@pytest.mark.parametrize(
    "name", ["rmse", "val_loss", "logloss", "cross_entropy", "wer", "测试损失"]
)
def test_lower_is_better(judged, name):
    result = judged(long(name, old=OLD, new=NEW))
    assert (result["winner"], result["p"]) == ("new", approx(0.0008323, abs=1e-7))


@pytest.mark.parametrize(
    "name",
    ["test/acc", "top1Accuracy", "mIoU", "val_mIoU", "mAP@0.5", "val_sparse_categorical_accuracy"],
)
def test_higher_is_better(judged, name):
    assert judged(long(name, old=OLD, new=NEW))["winner"] == "old"


@pytest.mark.parametrize("name", ["zork", "score", "accuracy_drop", "test_score", "neg_loss"])
def test_nobody_is_better_without_a_direction(judged, report, name):
    path = long(name, old=OLD, new=NEW)
    assert judged(path)["winner"] is None
    assert report(path).says("old scores higher", "old 得分更高")
    assert judged(path, "--higher-is-better")["winner"] == "old"
    assert report(path, "--lower-is-better").says("new is better", "new 更好")


def test_fractions_among_percentages(asked):
    assert "one unit" in asked(long(base=[0.85, 0.86, 0.84], ours=[80, 81, 79]))
    assert "one unit" in asked(csv("model,acc,sd,n/A,0.851,0.006,5/B,85.9,0.7,5"))


@pytest.mark.parametrize("lost", ["finished,", "finished,NaN", "crashed,0.9", "finished,#DIV\\0!"])
def test_a_setting_that_lost_more_runs_never_wins(judged, lost):
    rows = [f"base,{i},finished,{0.8 + i % 3 / 500}" for i in range(8)]
    rows += [
        f"ours,{i},finished,{0.83 + i / 500}" if i < 4 else f"ours,{i},{lost}" for i in range(8)
    ]
    result = judged(csv("/".join(["model,seed,state,acc", *rows])))
    assert result["p"] < 0.01
    assert result["winner"] is None
    assert "0 runs of base failed or left no score, and 4 of ours" in result["notes"]
    assert judged("runs.csv", "--lower-is-better")["winner"] == "base"


def test_a_seed_that_changed_nothing(judged):
    result = judged(long(a=[85.1] * 6, b=[85.2] * 6))
    assert (result["p"], result["winner"]) == (None, None)
    assert "one run a side" in result["notes"]


def test_a_handful_of_disagreements_names_no_winner(judged):
    result = judged(
        table("example,A,B", [(i, int(i > 3), 1) for i in range(200)]), "--metric", "correct"
    )
    assert result["low"] > 0
    assert (result["p"], result["winner"]) == (approx(0.125), None)


def test_no_winner_has_an_interval_that_holds_zero():
    a, b = (Group(name, None, ["0"], np.ones((1, 9))) for name in "ab")
    verdicts = [Verdict(a, b, True, 0.1, low, 0.2, p=0.001) for low in (0, 0.01)]
    assert [v.winner for v in with_winners(verdicts, 1, 0.05)] == [None, "b"]


def test_runs_pair_by_seed_not_by_row(judged):
    result = judged(
        csv(
            "model,seed,acc/A,0,.80/A,1,.82/A,2,.84/A,3,.86/A,4,.88/B,0,.81/B,2,.85/B,3,.87/B,4,.89"
        )
    )
    assert figures(result) == [approx(0.01), None, None, 0.125]
    assert "seed 1 has no partner" in result["notes"]
    assert "no interval" in result["notes"]


@pytest.mark.parametrize(
    "seeds_a, seeds_b, paired",
    [
        ("0123", "0145", True),  # half of them
        ("01234", "01567", False),
        ("012", "0123456789", True),  # all of the smaller group
        ("0123", "0145678", True),
        ("01", "02", False),  # half, but only one pair
        ("012", "345", False),
    ],
)
def test_runs_pair_if_two_seeds_are_shared_and_half_of_the_smaller_group(seeds_a, seeds_b, paired):
    rng = np.random.default_rng(0)
    a, b = ({seed: rng.random() for seed in seeds} for seeds in (seeds_a, seeds_b))
    shared = [seed for seed in a if seed in b]
    (result,) = verdict({"a": a, "b": b}).comparisons
    assert result["paired"] == paired
    if paired:
        gaps = [b[seed] - a[seed] for seed in shared]
        assert result["p"] == approx(stats.ttest_1samp(gaps, 0).pvalue)
    else:
        assert result["difference"] == approx(np.mean([*b.values()]) - np.mean([*a.values()]))


# ---- The report ----


def test_the_sentence_for_the_report(report):
    shown = report(long(A=["85.1%", "84.3%", "86%"], B=["86.2%", "85.9%", "87.1%"]))
    low, high = stats.ttest_rel([86.2, 85.9, 87.1], [85.1, 84.3, 86]).confidence_interval()
    assert shown.says("85.133% ± 0.850")
    assert shown.says("+1.267 points", "+1.267 个百分点")
    assert shown.says(f"[{low:+.3f}, {high:+.3f}]")
    assert shown.says("seed noise only", "仅限种子的噪声")


def test_no_winner_says_what_remains_open(report):
    shown = report(long(A=[0, 0, 0], B=[-1, 0, 1]), "--difference", "0.5")
    assert shown.says("from -2.48 to +2.48", "-2.48 到 +2.48")
    assert shown.says("about 34 runs", "约 34 次训练")


def test_control_characters_never_reach_the_terminal(report, judged):
    path = long(**{"A": OLD, "\x1b[2J\x9b\u202e=B": NEW})
    assert report(path).text.replace("\n", "").isprintable()
    assert judged(path)["b"] == "\x1b[2J\x9b\u202e=B"


@pytest.mark.parametrize("stem", ["bert-base-uncased_batch32", "基础模型" * 3])
def test_long_names_are_shown_whole(stem):
    names = [f"{stem}_lr{i}_{stem}" for i in range(7)]
    text = str(verdict({x: np.add(OLD, np.multiply(NEW, i)) for i, x in enumerate(names)}))
    assert max(map(width, text.splitlines())) < 80
    assert all(text.count(x) >= 3 for x in names)


def test_many_comparisons_make_a_short_report(report):
    shown = report(long(**{f"m{m}": [m * seed % 7 for seed in range(3)] for m in range(60)}))
    assert shown.text.count("\n") < 220
    assert shown.says("first 40 rows", "前 40 行")


GLUE = "dataset,base,ours/sst2,92.1,92.9/rte,66.0,67.1/cola,58.2,58.9/qqp,91.0,91.5"


@pytest.mark.parametrize("footer", ["Average", ""])
def test_a_footer_under_the_datasets_is_asked_about(judged, asked, footer):
    path = csv(f"{GLUE}/{footer},76.8,77.6")
    assert f"rows with '{footer}' in 'dataset'" in asked(path, "--per", "dataset")
    assert judged(path, "--where", f"dataset!={footer}")["p"] == approx(0.008454, abs=1e-6)


def test_a_report_on_many_datasets_starts_with_its_conclusion(report):
    assert report(csv(GLUE)).text.split("\n\n")[1].startswith("=> ")


@pytest.mark.parametrize("seeds", [1, 4])
@pytest.mark.parametrize("way, wins, losses", [("higher", 3, 1), ("lower", 1, 3)])
def test_the_count_of_wins_follows_the_direction(judged, seeds, way, wins, losses):
    rows = [
        (f"d{task}", name, seed, 50 + gain * (name == "ours") + (seed + task) % 3 * len(name) / 50)
        for task, gain in enumerate([5, 6, -7, 8])
        for name in ("old", "ours")
        for seed in range(seeds)
    ]
    notes = judged(table("dataset,model,seed,zork", rows), f"--{way}-is-better")["notes"]
    assert f"better on {wins} of 4, and old on {losses}" in notes


def test_datasets_that_the_baseline_lacks_are_named_and_hidden_notes_are_counted():
    rows = [
        {
            "dataset": f"d{task}",
            "model": name,
            "seed": seed,
            "acc": 0.5 + seed**2 / 50 + i * seed / 99,
        }
        for task in range(10)
        for i, name in enumerate(["base", *"abcdef"])
        for seed in range(4 if name == "base" else 3)
        if name != "base" or task < 6
    ]
    result = verdict(rows)
    assert "base has no score on d6, d7, d8, d9." in str(result)

    for row in rows:  # now each rival has a seed that the baseline lacks
        row["seed"] += 5 * (row["model"] != "base" and row["seed"] == 2)
    rows = [row for row in rows if row["seed"] in (0, 1, 7)]
    result = verdict(rows)
    assert sum("has no partner" in note for note in result.notes) == 36
    assert str(result).count("has no partner") == 29
    assert "you get 7 more notes." in str(result)


@pytest.mark.parametrize("seed_name", ["run", "seed"])
def test_no_sentence_speaks_of_what_the_results_do_not_have(seed_name):
    for ours in ([300, 310, 290], [100, 130, 90], [120] * 3):
        settings = {"base": [100, 110, 105] if len(set(ours)) > 1 else [90] * 3, "ours": ours}
        rows = [(x, *run) for x in settings for run in enumerate(settings[x])]
        result = verdict(table(f"model,{seed_name},return", rows))
        text = " ".join(result.notes) + result.tables["markdown"]
        assert "test set" not in text
        assert ("seed" in text) == (seed_name == "seed")


def test_datasets_are_pairs(judged):
    result = judged(csv(GLUE))
    assert (result["p"], result["permutation_p"]) == approx((0.008454, 0.125), abs=1e-6)
    assert result["task"] is None
    assert "4 datasets" in result["notes"]


def test_datasets_pair_even_if_the_runs_do_not(judged):
    rows = [(x, y, y + i + (x == "b") * y / 10) for x in "ab" for y in (5, 7, 9) for i in (0, 1)]
    path = write("\n".join(["model,task,acc", *(",".join(map(str, row)) for row in rows)]))
    paired = [each["paired"] for each in judged(path, "--unpaired")["comparisons"]]
    assert paired == [False, False, False, True]


@pytest.mark.parametrize("alpha", [0.05, 0.2])
def test_one_setting_gets_its_interval_and_no_comparison(judged, alpha):
    notes = judged(long(base=OLD), "--alpha", alpha)["notes"]
    expected = stats.ttest_1samp(OLD, 0).confidence_interval(1 - alpha)
    assert numbers_in(notes, "the mean is [#, #]") == approx(list(expected), abs=1e-4)
    assert "nothing is compared" in notes


def test_two_datasets_lead_with_the_count(report):
    shown = report(csv(GLUE.partition("/cola")[0]), "--higher-is-better")
    assert shown.says("better on 2 of 2", "2 项中，ours 在 2 项上")
    assert shown.text.count("=>") == 1


def test_seven_settings_keep_their_verdicts_across_datasets(report):
    rows = "d1,60,70,58,57,58,59,57/d2,70,81,68,69,67,68,69/d3,80,89,78,77,79,77,78"
    shown = report(
        csv(f"dataset,base,a,b,c,d,e,f/{rows}"), "--higher-is-better", "--only", "base", *"abcdef"
    )
    assert re.search(r"^  a +\+10\.0+ .* 0\.0199 +(this one|本行)$", shown.text, re.M)


def test_a_verdict_for_each_task_and_one_across(judged):
    scores = np.random.default_rng(1).normal(80, 1, size=(3, 2, 5)).round(2)
    scores[:, 1] += [[4], [0], [1]]
    rows = [(f"t{t}", "AB"[m], s, x) for (t, m, s), x in np.ndenumerate(scores)]
    result = judged(table("bench,model,seed,acc", rows), "--per", "bench")
    *each, across = result["comparisons"]
    p = stats.ttest_rel(scores[:, 0], scores[:, 1], axis=1).pvalue
    holm = np.minimum(1, np.maximum.accumulate(np.sort(p) * [3, 2, 1]))[p.argsort().argsort()]
    assert [x["task"] for x in (*each, across)] == ["t0", "t1", "t2", None]
    assert [x["p"] for x in each] == approx(p)
    assert [x["p_adjusted"] for x in each] == approx(holm)
    assert across["p"] == approx(stats.ttest_rel(*scores.mean(axis=2).T).pvalue)
    assert [x["mean"] for x in result["settings"][1]["tasks"]] == approx(scores[:, 1].mean(axis=1))
    assert f"B is better on {sum(holm < 0.05)} of 3, and A on 0" in result["notes"]


# ---- The table for a paper ----

NOISE = np.array([0.1, -0.2, 0.3, -0.1, -0.1])
NAMES = ["β-VAE", "lr_0.1 & 50%", "a|b", "[x]--\\y^~#{$}<"]
TASKS = {  # on "t_2", a|b has the largest mean, and no evidence for it
    "t1": [80 + NOISE, 85 + 2 * NOISE, 70 - NOISE, 80 - NOISE],
    "t_2": [-6 + NOISE, -3 - NOISE, 300 * NOISE, -6 - NOISE],
    "t3": [9 + NOISE, 1 - NOISE, 2 - NOISE, 3 - NOISE],
}


def on_tasks():
    each = ((task, *x) for task in TASKS for x in zip(NAMES, TASKS[task], strict=True))
    rows = [(task, name, i, f"{x:.3f}") for task, name, runs in each for i, x in enumerate(runs)]
    return table("dataset,model,seed,score", rows)


def test_markdown(capsys):
    main([on_tasks(), "--table", "markdown"])
    *rows, _, caption = capsys.readouterr().out.splitlines()
    assert rows == [
        r"| setting | t1 | t\_2 | t3 |",
        "|---|---:|---:|---:|",
        "| β-VAE | 80.00 ± 0.20 | −6.00 ± 0.20 | **9.00 ± 0.20** |",
        r"| lr\_0.1 \& 50% | **85.00 ± 0.40** | **−3.00 ± 0.20** | 1.00 ± 0.20 |",
        r"| a\|b | 70.00 ± 0.20 | 0.00 ± 60.00 | 2.00 ± 0.20 |",
        r"| \[x\]--\\y^\~\#{\$}\< | 80.00 ± 0.20 | −6.00 ± 0.20 | 3.00 ± 0.20 |",
    ]
    for words in (
        "5 runs",
        "scores higher",
        "p < 0.05",
        "paired t test",
        "Holm's adjustment for 9",
    ):
        assert words in caption
    main([on_tasks(), "--where", "dataset=t1", "--table", "markdown", "--lower-is-better"])
    assert re.findall(r"\*\*(\d+)", capsys.readouterr().out) == ["70"]


def test_latex():
    text = verdict(on_tasks()).table("latex")
    assert r"lr\_0.1 \& 50\% & \textbf{85.00 $\pm$ 0.40} & \textbf{$-$3.00 $\pm$ 0.20} &" in text
    assert r"$\beta$-VAE" in text
    assert r"{}[x]-{}-\textbackslash{}y\textasciicircum{}" in text
    if shutil.which("pdflatex"):
        write(rf"\documentclass{{article}}\begin{{document}}{text}\end{{document}}", "paper.tex")
        subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], check=True, input=b"")


def test_a_table_does_not_hide_a_failed_run(capsys):
    path = long(A=[0.8, 0.7, 0.75], B=[0.9, "nan", 0.8])
    main([path, "--table", "markdown"])
    assert "a run that failed" in capsys.readouterr().err
    with pytest.warns(UserWarning) as caught:
        assert "over 2 runs" in verdict(path).table("markdown")
    assert "line 6" in str(caught[0].message)


def test_a_table_s_cells_are_of_the_runs_that_were_tested(capsys, report):
    base = [70, 71, 72, 73, 90, 91, 92, 93]
    path = long(base=base, ours=[75, 76.2, 77, 78.2])
    main([path, "--table", "markdown"])
    *rows, _, caption = capsys.readouterr().out.splitlines()
    assert rows[2:] == ["| base | 71.5 ± 1.3 |", "| ours | **76.6 ± 1.3** |"]
    assert "over 4 runs; only the runs that have a partner" in caption
    assert re.search(r"^  base +4 +71\.50", report(path).text, re.M)


def test_a_baseline_that_pairs_on_other_seeds_with_each_rival_has_a_row_for_each():
    runs = {"base": {0: 1, 1: 2, 2: 8, 3: 9}, "x": {0: 2, 1: 4}, "y": {2: 5, 3: 7}}
    rows = verdict(runs, table="markdown").text.splitlines()[2:6]
    assert [row.partition(" ±")[0] for row in rows] == [
        "| base (against x) | 1.50",
        "| x | 3.00",
        "| base (against y) | 8.50",
        "| y | 6.00",
    ]
