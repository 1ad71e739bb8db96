"""Every branch of demos 5-8, on made-up runs, in both languages."""

import re
from dataclasses import replace

import numpy as np
import pytest
from helpers import DROPOUT, PLAIN, made_up, options
from scipy import stats

import more_demos

WIDE = np.linspace(0.7, 0.88, 10)


@pytest.fixture(autouse=True)
def fewer_trials(monkeypatch):
    monkeypatch.setattr(more_demos, "TRIALS", 200)


def test_demo_5_counts_pairs_and_splits(screen):
    shown = screen(more_demos.demo_against_itself, made_up(WIDE), 0.05)
    splits = more_demos.choices(9, 5)
    alarms = sum(
        stats.ttest_ind(WIDE[s], np.delete(WIDE, s), equal_var=False).pvalue < 0.05 for s in splits
    )
    assert shown.says("45 of 45", "45/45") and shown.says(f"{alarms} of 126", f"{alarms}/126")
    assert shown.says("not independent", "不是相互独立") and shown.says(
        "In 100% of pairs", "在 100% 的"
    )


@pytest.mark.parametrize(
    "scores, words",
    [
        ([0.85], ("no spread", "看不出波动")),
        (WIDE[:3], ("four seeds or more", "至少四个种子")),
        (WIDE[:5], ("sits out", "没有用最后一次")),
        ([0.85] * 4, ("can hardly tell", "很难区分")),
        (np.resize(WIDE, 12), ("drawn at random", "随机抽取")),
    ],
)
def test_demo_5_branches(screen, scores, words):
    assert screen(more_demos.demo_against_itself, made_up(scores), 0.05).says(*words)


def sources(*flags):
    return more_demos.one_source_at_a_time(options(*flags))


def test_demo_6_varies_one_thing_at_a_time():
    varied = sources()
    for source, field in {
        "weights": "seed",
        "order": "order_seed",
        "masks": "mask_seed",
        "sample": "sample",
    }.items():
        moving = [
            key
            for key in vars(varied[source][0])
            if len({vars(p)[key] for p in varied[source]}) > 1
        ]
        assert moving == [field]
        assert varied[source][0].setting == DROPOUT
    assert "masks" not in sources("--b", "dropout=0")
    assert sources("--a", "dropout=0.1")["masks"][0].setting.dropout == 0.1


@pytest.mark.parametrize(
    "sds, k, words",
    [
        ((0.001, 0.05, 0.001), 10, ("data order, clear of all", "数据顺序”，明显高于")),
        (
            (0.021, 0.02, 0.001),
            10,
            ("initial weights, but the order is uncertain", "初始权重”，但排名"),
        ),
        ((0.0, 0.0, 0.0), 10, ("is the test set", "是“测试集”")),
        ((0.01, 0.01, 0.01), 10, ("0.69 to 1.83", "0.69 到 1.83")),
        ((0.01, 0.01, 0.01), 2, ("no masks to vary", "没有掩码可变")),
        ((0.01, 0.01, 0.01), 1, ("no spread", "看不出波动")),
    ],
)
def test_demo_6_branches(screen, sds, k, words):
    varied = {
        source: made_up(0.85 + sd * np.resize([1, -1], k))
        for source, sd in zip(("weights", "order", "sample", "seed"), (*sds, 0.02), strict=True)
    }
    assert screen(more_demos.demo_noise_sources, varied, options()).says(*words)


def test_demo_6_without_any_noise(screen):
    varied = dict.fromkeys(("weights", "order", "sample", "seed"), made_up([1.0] * 3))
    assert screen(more_demos.demo_noise_sources, varied, options()).says(
        "Nothing moved", "没有哪一个因素"
    )


def test_demo_7_when_seeds_are_the_noise(screen):
    gaps = 0.02 * np.resize([1, -1], 10) * np.sqrt(0.9)  # an SD of 2 points
    a, b = made_up([0.8] * 10, n=100_000), made_up(0.8 + gaps, DROPOUT, n=100_000)
    shown = screen(more_demos.demo_seeds_needed, a, b, 0.05)
    assert shown.says("More seeds help more", "增加种子更有用")
    assert shown.says("34 seeds for 1.00 points, 10 seeds for 2", "1.00 个百分点时需要 34 个")
    assert not shown.says("no number of seeds", "无论用多少个种子")
    assert shown.says(">99%") and not shown.says("100%")


def test_demo_7_when_the_test_set_is_the_noise(screen):
    a, b = made_up([0.7] * 10, n=300), made_up([0.8, 0.803] * 5, DROPOUT, n=300)
    shown = screen(more_demos.demo_seeds_needed, a, b, 0.05)
    assert shown.says("More test data helps more", "增加测试数据更有用")
    assert shown.says("no number of seeds", "无论用多少个种子")


@pytest.mark.parametrize("scores", [[0.85], WIDE])
def test_demo_7_without_a_spread(screen, scores):
    shown = screen(more_demos.demo_seeds_needed, made_up(scores), made_up(scores), 0.05)
    assert shown.says("shows no spread", "没有任何波动")


def test_demo_8_labels_what_is_simulated_and_what_is_assumed(screen):
    shown = screen(more_demos.demo_false_findings, made_up([0.8, 0.82, 0.84]), 0.05)
    assert shown.says("Simulated", "模拟") and shown.says(
        "2.00 points (as measured", "2.00 个百分点（A 的实测值"
    )
    assert screen(more_demos.demo_false_findings, made_up([0.8]), 0.05).says("assumed", "假定值")


def test_the_simulations_show_damage_and_remedy(monkeypatch):
    monkeypatch.setattr(more_demos, "TRIALS", 2000)
    rng = np.random.default_rng(1)
    assert more_demos.best_seed(rng) == pytest.approx(
        (1.539, 0), abs=0.05
    )  # the top of ten normals
    assert more_demos.peeking(rng, 0.05) == pytest.approx((0.26, 0.05), abs=0.03)
    tried, adjusted = more_demos.many_variants(rng, 0.05)
    assert tried == pytest.approx(0.45, abs=0.04) and adjusted <= 0.06
    a, b = rng.normal(size=(2, 10))
    assert more_demos.paired_t(b - a) == pytest.approx(stats.ttest_rel(b, a).statistic)


def test_figures_past_100_points_carry_a_caveat(screen):
    a, b = made_up([0, 1], n=2), made_up([1, 0.5], DROPOUT, n=2)
    varied = dict.fromkeys(("weights", "order", "sample", "seed"), a)
    for shown in (
        screen(more_demos.demo_noise_sources, varied, options()),
        screen(more_demos.demo_seeds_needed, a, b, 0.05),
        screen(more_demos.demo_false_findings, a, 0.05),
    ):
        assert shown.says("more than 100 points", "不可能超过 100")


def test_the_second_hour_follows_alpha(screen):
    a, b = made_up(WIDE), made_up(WIDE[::-1], DROPOUT)
    assert screen(more_demos.demo_against_itself, a, 0.2).says("20%")
    varied = dict.fromkeys(("weights", "order", "sample", "seed"), a)
    least, most = np.sqrt(9 / stats.chi2.ppf([0.9, 0.1], 9))
    shown = screen(more_demos.demo_noise_sources, varied, options("--alpha", "0.2"))
    assert shown.says(f"{least:.2f} to {most:.2f}", f"{least:.2f} 到 {most:.2f}")
    shown = screen(more_demos.demo_seeds_needed, a, b, 0.2)
    margin = 100 * stats.t.ppf(0.9, 9) * stats.sem(b.accuracies - a.accuracies)
    assert shown.says("p < 0.2") and shown.says(f"± {margin:.2f}") and not shown.says("95%")
    assert more_demos.peeking(np.random.default_rng(0), 0.2)[1] == pytest.approx(0.2, abs=0.08)
    assert more_demos.many_variants(np.random.default_rng(0), 0.2)[0] > 0.75


def with_curves(runs, right):
    """`right` is (runs, epochs, 2): how many examples of each half of the test set."""
    each = (replace(run, curve=curve) for run, curve in zip(runs, right.tolist(), strict=True))
    return replace(runs, each=tuple(each))


def climbing(means, seed, setting=DROPOUT):
    noise = np.random.default_rng(seed).integers(-9, 10, size=(10, len(means), 2))
    right = np.array(means)[:, None] + noise
    return with_curves(made_up(right[:, -1].sum(axis=1) / 2000, setting), right)


def test_demo_9_works_out_every_figure_of_its_table(screen):
    a, b = climbing([500, 700, 850], 0, PLAIN), climbing([500, 650, 880, 890], 1)
    shown = screen(more_demos.demo_when_to_stop, a, b, 0.05)
    x, y = (np.sum([run.curve[:3] for run in runs], axis=2) / 20 for runs in (a, b))
    rows = {"A %": x.mean(0), "A SD": x.std(0, ddof=1), "B %": y.mean(0), "B SD": y.std(0, ddof=1)}
    for name, expected in {**rows, "B - A": (y - x).mean(0)}.items():
        printed = re.search(rf"^  {name} +(.*)", shown.text, re.M)[1].split()
        assert list(map(float, printed)) == pytest.approx(expected, abs=0.00501)
    assert shown.says("winner - A B", "胜者 - A B")
    assert shown.says("A wins if training stops at epoch 2, and B at epoch 3", "第 2 轮是 A 胜")
    assert shown.says(f"{(y - x).mean():+.2f}")
    widest = rows["A SD"].argmax() + 1
    assert shown.says(f"differ most after epoch {widest}", f"第 {widest} 轮后差别最大")


def test_demo_9_allows_for_looking_at_every_epoch(screen):
    a, b = climbing([700] * 30, 0, PLAIN), climbing([700] * 30, 1)
    assert stats.ttest_rel(a.curves, b.curves).pvalue.min() < 0.05
    shown = screen(more_demos.demo_when_to_stop, a, b, 0.05)
    assert shown.says("At no single epoch", "没有哪一轮") and not shown.says("climb", "爬升")
    shown = screen(more_demos.demo_when_to_stop, a, climbing([700, 750], 1), 0.05)
    assert shown.says("B wins if training stops at epoch 2,", "第 2 轮时 B 胜出")


def test_flattery_is_what_does_not_carry_over(screen):
    right = np.array([[[800, 700], [760, 720], [750, 710]], [[500, 500], [600, 600], [700, 700]]])
    runs = with_curves(made_up([0.73, 0.7]), right)
    assert more_demos.flattery(runs) == pytest.approx([(0.04 + 0.02) / 2, 0])
    shown = screen(more_demos.demo_when_to_stop, runs, runs, 0.05)
    assert shown.says("1.00 points above the last", "比最后一轮高 1.00")
    assert shown.says("It loses 1.50", "会下降 1.50") and not shown.says("agree", "一致")
    one = with_curves(made_up([0.75]), right[:1, :1])
    assert screen(more_demos.demo_when_to_stop, one, one, 0.05).says("--seeds 10")


def test_only_demo_9_asks_for_curves():
    parts = more_demos.outline(options())
    curved = {each.number for each in parts for group in each.needs for p in group if p.curve}
    assert curved == {9}
