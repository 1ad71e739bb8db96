"""Every branch of demos 1-4, on made-up runs, in both languages."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import DROPOUT, PLAIN, made_up
from scipy import stats

import seeds_and_significance as lecture

SPREAD = np.array([0.82, 0.86, 0.84, 0.88, 0.85, 0.83, 0.87, 0.85, 0.81, 0.89])
GAINS = np.array([0.03, 0.02, 0.04, 0.03, 0.05, 0.02, 0.03, 0.04, 0.02, 0.03])
MIXED = GAINS * np.resize([1, -1], 10)

NO_WINNER = ("not enough evidence", "证据不足")
DISAGREE = ("Single seeds disagree", "相反的答案")
GUESS = ("More dropout scored lower", "dropout 大的一方得分较低")


def pair(gaps, setting=DROPOUT, **how):
    base = np.resize(SPREAD, len(gaps))
    return made_up(base, **how), made_up(base + gaps, setting, **how)


def test_demo_1_works_out_the_interval(screen):
    shown = screen(lecture._demo_seed_variance, made_up([0.80, 0.82, 0.84]))
    assert shown.says("82.00% ± 4.303 × 2.00%/sqrt(3) = [77.03%, 86.97%]")
    assert shown.says("0.86 points", "0.86 个百分点")
    assert shown.says("the seeds' SD is the larger", "种子带来的噪声更大")
    assert not shown.says("Warning", "警告")


@pytest.mark.parametrize(
    "scores, words",
    [
        ([0.85, 0.851, 0.852], ("the test set is the larger", "测试集带来的噪声更大")),
        ([1.0, 1.0], ("formula fails", "公式失效")),
        ([0.842, 0.85, 0.858], ("the same size", "一样大")),
        ([0.85], ("One run shows no spread", "看不出波动")),
        ([0.7, 0.95], ("No accuracy lies outside", "不可能超出")),
        ([0.51, 0.85], ("1 of 2 runs ended near chance", "有 1 次接近瞎猜")),
    ],
)
def test_demo_1_branches(screen, scores, words):
    assert screen(lecture._demo_seed_variance, made_up(scores)).says(*words)


def test_chance_follows_the_labels_and_divergence_is_named(screen):
    assert screen(lecture._demo_seed_variance, made_up([0.9], chance=0.9)).says(
        "near chance", "瞎猜"
    )
    assert screen(lecture._demo_seed_variance, made_up([0.5], diverged=True)).says(
        "diverged", "发散"
    )


def test_demo_2_with_seeds_that_disagree(screen):
    shown = screen(lecture._demo_which_is_better, *pair(np.append(MIXED[:9], 0)))
    assert shown.says("4 would pick A, 5 B and 1 neither", "4 个会选 A，5 个会选 B，1 个打平")
    assert shown.says(*DISAGREE) and shown.says(*NO_WINNER) and not shown.says(*GUESS)


@pytest.mark.parametrize("sign, winner", [(1, "B"), (-1, "A")])
def test_demo_2_with_a_clean_sweep(screen, sign, winner):
    shown = screen(lecture._demo_which_is_better, *pair(sign * GAINS))
    assert shown.says(f"{winner} is better, by 3.10 points", f"{winner} 更好，高出 3.10")
    assert shown.says("p = 0.00195") and not shown.says(*DISAGREE)
    assert shown.says(*GUESS) == (winner == "A")


def test_the_dropout_guess_follows_whichever_has_more(screen):
    a, b = made_up(SPREAD, DROPOUT), made_up(SPREAD + GAINS)
    assert screen(lecture._demo_which_is_better, a, b).says(*GUESS)


@pytest.mark.parametrize("k", [1, 2, 3, 5, 6, 20])
def test_demo_2_knows_when_it_cannot_reach_the_bar(screen, k):
    shown = screen(lecture._demo_which_is_better, *pair(np.resize(GAINS, k)))
    assert shown.says("cannot reach 0.05", "不可能小于 0.05") == (k < 6)
    assert shown.says("random ways", "随机抽出") == (k == 20)
    assert shown.says(f"{k} B and", f"{k} 个会选 B")


def test_demo_2_names_what_really_differs(screen):
    shown = screen(lecture._demo_which_is_better, *pair(-GAINS, replace(PLAIN, lr=0.01)))
    assert shown.says("lr 0.003 -> 0.01") and not shown.says("dropout")
    assert shown.says("initial weights", "初始权重")
    shown = screen(lecture._demo_which_is_better, *pair(GAINS, replace(DROPOUT, hidden=8)))
    assert shown.says("Several things changed", "不止一处")
    assert not shown.says("initial weights", "初始权重")


@pytest.mark.parametrize(
    "demo", [lecture._demo_which_is_better, lecture._demo_paired_bootstrap, lecture._closing]
)
def test_identical_runs(screen, demo):
    shown = screen(demo, made_up(SPREAD), made_up(SPREAD))
    assert shown.says("identical", "相同") and not shown.says("B is better", "B 更好")


def test_demo_3_picks_three_seeds(screen):
    shown = screen(lecture._demo_paired_bootstrap, *pair([0.0, 0.01, 0.05, -0.04]))
    assert shown.says("2 kindest to B", "2 对 B 最有利") and shown.says("2 0 100 +5.00")
    assert shown.says("3 least kind", "3 对 B 最不利") and shown.says("3 80 0 -4.00")
    assert shown.says("a win for A and a win for B", "既能得出 A 胜")
    assert shown.says("picked after looking", "看过结果才挑的")


def test_demo_3_repeats_no_seed(screen):
    shown = screen(lecture._demo_paired_bootstrap, *pair([0.03, 0.01]))
    assert shown.says("0 first, kindest to B", "0 第一个、对 B 最有利")
    shown = screen(lecture._demo_paired_bootstrap, *pair([0.03, 0.03]))
    assert shown.text.count("+3.00") == 1
    assert shown.says("only B's models win", "只有 B 的模型")
    assert not shown.says("picked after looking", "看过结果才挑的")


def test_demo_3_calls_no_winner_on_four_disagreements(screen):
    shown = screen(lecture._demo_paired_bootstrap, *pair([0.02], n=200))
    assert shown.says("0.125") and shown.says("too sure", "过于自信")
    assert shown.says("names no winner", "判不出胜负")


@pytest.mark.parametrize(
    "b, words",
    [
        (0.9, ("pairing gains nothing", "没有带来好处")),
        (1.0, ("on every example", "每条样本上")),
    ],
)
def test_demo_3_admits_when_pairing_gains_nothing(screen, b, words):
    assert screen(lecture._demo_paired_bootstrap, made_up([1.0]), made_up([b], DROPOUT)).says(
        *words
    )


def test_demo_4(screen):
    first, other = made_up([0.85, 0.83])

    def demo(*runs):
        return screen(lecture._demo_reproducibility, *runs, ["the record"])

    same, stronger = ("bit for bit", "逐位相同的权重"), ("stronger proof", "更有力的证明")
    shown = demo(first, first, other)
    assert shown.says(*same) and shown.says("-2.00") and not shown.says(*stronger)
    assert demo(replace(first, remembered=True), first, other).says(*stronger)
    assert demo(first, first, first).says("these same weights too", "也还是一样")
    shown = demo(replace(first, remembered=True), other, other)
    assert shown.says("different weights", "不同的权重")
    assert not shown.says(*same) and not shown.says(*stronger)


@pytest.mark.parametrize(
    "gaps, words",
    [
        (GAINS, ("B is better", "B 更好")),
        (-GAINS, ("A is better", "A 更好")),
        (MIXED, NO_WINNER),
        (GAINS[:1], ("supports no claim", "不能对两个设置下任何结论")),
    ],
)
def test_closing(screen, gaps, words):
    shown = screen(lecture._closing, *pair(gaps))
    assert shown.says(*words) and not shown.says("disagrees", "结论不同")


def test_closing_with_equal_gaps_has_no_interval(screen):
    a, b = made_up([0.8] * 6, shuffle=1), made_up([0.81] * 6, DROPOUT, shuffle=3)
    shown = screen(lecture._closing, a, b)
    assert shown.says("no t interval", "没有 t 区间") and shown.says("p = 0.0312")


def test_closing_says_why_it_differs_from_demo_2(screen):
    few = screen(lecture._closing, *pair([0.05, 0.051, 0.052]))
    assert few.says("With 3 seeds it cannot reach", "只有 3 个种子")
    small_test_set = screen(
        lecture._closing, made_up([0.8] * 8, n=100), made_up([0.81, 0.82] * 4, DROPOUT, n=100)
    )
    assert small_test_set.says("counts seed noise only", "只计入种子的噪声")
    skewed = screen(lecture._closing, *pair([0.001] * 7 + [0.1]))
    assert skewed.says("fragile", "并不牢靠")


@pytest.mark.parametrize("seed", range(30))
def test_any_runs_fit_the_screen(screen, seed):
    rng = np.random.default_rng(seed)
    k, n = rng.choice([1, 2, 3, 7, 25]), rng.choice([2, 10, 300, 20_000])
    a, b = (
        made_up(rng.uniform(*sorted(rng.random(2)), k), setting, n, seed, [0, 2**32 - 30][seed % 2])
        for setting in (PLAIN, DROPOUT)
    )
    assert screen(lecture._demo_seed_variance, a).says("=>")
    for demo in (lecture._demo_which_is_better, lecture._demo_paired_bootstrap, lecture._closing):
        assert screen(demo, a, b).says("=>")


@pytest.mark.parametrize("demo", [lecture._demo_which_is_better, lecture._closing])
def test_a_p_just_above_the_bar_names_no_winner(screen, demo):
    gaps = np.array([0.04, 0.03, 0.03, 0.02, 0.02, 0.02, 0.02, -0.01, -0.01, -0.02])
    assert 0.05 < stats.ttest_1samp(gaps, 0).pvalue < 0.1
    shown = screen(demo, *pair(gaps))
    assert shown.says("p = 0.0") and shown.says(*NO_WINNER)


def test_the_picture_of_luck_spans_the_gaps_that_luck_can_give(screen):
    shown = screen(lecture._demo_which_is_better, *pair(np.resize([0.03, -0.03], 10)))
    assert shown.says("-3 -2 -1 0 1 2 3 ^")
