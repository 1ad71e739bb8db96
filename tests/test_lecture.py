"""The first hour's page: every branch of its demos on made-up runs, and its tests written out."""

import re
from dataclasses import replace

import numpy as np
import pytest
from helpers import DROPOUT, PLAIN, Screen, made_up, options, runs_of
from pytest import approx
from scipy import stats

import more_demos
import seeds_and_significance as lecture
import significance
from backstage.lecture import rare_cases
from backstage.lecture.settings import with_every_knob
from toy_reviews import make_dataset

SPREAD = np.array([0.82, 0.86, 0.84, 0.88, 0.85, 0.83, 0.87, 0.85, 0.81, 0.89])
GAINS = np.array([0.03, 0.02, 0.04, 0.03, 0.05, 0.02, 0.03, 0.04, 0.02, 0.03])
MIXED = GAINS * np.resize([1, -1], 10)

NO_WINNER = "not enough evidence", "证据不足"
DISAGREE = "Single seeds disagree", "相反的答案"
BUDGET = "might give another result", "多训练几轮"
IMPOSSIBLE = "outside what accuracies", "超出了可能的范围"


@pytest.fixture
def screen(screen, monkeypatch):
    monkeypatch.setattr(lecture, "SHUFFLES", 500)
    monkeypatch.setattr(lecture, "RESAMPLES", 500)
    monkeypatch.setattr(significance, "EXACT_LIMIT", 2000)
    return lambda demo, *runs, alpha=0.05: screen(demo, *runs, *[alpha] * (alpha is not None))


def verdict(a, b, alpha):
    lecture.verdict(a, b, {}, alpha)


def pair(gaps, cfg=DROPOUT, **how):
    base = np.resize(SPREAD, len(gaps))
    return made_up(base, **how), made_up(base + gaps, cfg, **how)


@pytest.mark.parametrize(
    "scores, words",
    [
        ([0.80, 0.82, 0.84], ["82.00% ± 4.303 × 2.00%/sqrt(3) = [77.03%, 86.97%]"]),
        ([0.80, 0.82, 0.84], ("the noise of the seeds is the larger", "种子的噪声更大")),
        ([0.80, 0.801], ("the noise of the test set is the larger", "测试集的噪声更大")),
        ([0.842, 0.85, 0.858], ("about equal", "差不多大")),
        ([0.85], ("One run shows no spread", "看不出波动")),
        ([0.7, 0.95], IMPOSSIBLE),
        ([0.51, 0.85], ("1 run ended near chance", "有 1 次训练接近瞎猜")),
    ],
)
def test_demo_1(screen, scores, words):
    assert screen(lecture.demo_seed_variance, made_up(scores)).says(*words)


@pytest.mark.parametrize(
    "runs, words",
    [
        (made_up([0.9], chance=0.9), ("near chance, at 92.0%", "不超过 92.0%")),
        (made_up([0.5], diverged=True), ("1 run diverged", "有 1 次训练发散")),
        (made_up([1, 1], n=2, chance=1), ("the same label", "标签全都相同")),
        (made_up([1, 1], n=2), None),
    ],
)
def test_training_that_went_wrong_gets_one_warning(screen, runs, words):
    shown = screen(rare_cases.poor_training, runs, runs, alpha=None)
    warnings = re.findall("Warning|警告", shown.text)
    assert shown.says(*words) and len(warnings) == 1 if words else shown.text == ""


def test_the_warning_names_the_knob_that_was_changed(screen):
    usual = with_every_knob(PLAIN)
    healthy, broken = made_up([0.85], usual), made_up([0.5], usual | {"weight_decay": 0.01})
    shown = screen(rare_cases.poor_training, healthy, broken, alpha=None)
    assert shown.says("have changed: weight_decay=0.01.", "超参数：weight_decay=0.01。")
    assert shown.says("optimizer=adamw")
    assert not shown.says("epochs")
    alone = screen(rare_cases.poor_training, broken, alpha=None)
    assert alone.says("weight_decay=0.01")
    assert alone.says("Check the data", "请检查数据")
    too_fast = made_up([0.5], usual | {"lr": 10})
    assert not screen(rare_cases.poor_training, healthy, too_fast, alpha=None).says("adamw")


@pytest.mark.parametrize(
    "scores, key",
    [
        ([0.7, 0.8, 0.9], "o one run, ^ the mean"),
        ([0.7, 0.7, 0.9], "o one run, 2 that many in one place, ^ the mean"),
        (
            [0.7] * 10 + [0.9] * 3,
            "3 that many in one place, # ten or more in one place, ^ the mean",
        ),
    ],
)
def test_a_legend_explains_only_what_is_drawn(capsys, scores, key):
    lecture.demo_seed_variance(made_up(scores), 0.05)
    assert Screen(capsys.readouterr().out).says(f"(Test accuracy, %. {key})")


def test_demo_1_says_what_its_level_means(screen):
    shown = screen(lecture.demo_seed_variance, made_up(SPREAD), alpha=0.1)
    assert shown.says(
        "about 90% of such intervals would contain the true", "约有 90% 会包含真实均值"
    )


def test_demo_3_promises_no_gap_to_be_enough_on_a_small_test_set(capsys):
    lecture.demo_paired_bootstrap(*pair([0.02, 0.04, -0.04], n=50), 0.05)
    shown = Screen(capsys.readouterr().out)
    assert shown.says("gives a margin of just")
    assert not shown.says("needs")


def test_the_ending_says_why_the_test_set_adds_less_than_in_demo_1(screen):
    a, b = pair(MIXED * 2, n=50, shuffle=0)
    error = 100 * a.marks.std() / 50**0.5
    shown = screen(verdict, a, b)
    assert shown.says(
        f"by about {error:.2f} points (demo 1)", f"大约变动 {error:.2f} 个百分点（演示 1）"
    )
    assert shown.says("larger on a small test set", "测试集越小")


@pytest.mark.parametrize(
    "scores, is_said", [([0.9, 0.905], True), ([0.9, 0.91], False), ([0.9], False)]
)
def test_the_closing_says_what_follows_if_no_runs_are_that_far_apart(screen, scores, is_said):
    shown = screen(lecture.closing, made_up(scores), alpha=None)
    assert shown.says("hard to explain by the seed", "很难单用种子") == is_said


def test_the_training_seed_chooses_the_training_set_and_never_the_test_set_s_reviews():
    usual, *others = (lecture.make_data(options("--train-seed", seed)) for seed in "0123")
    assert (usual.train, others[0].train) == (make_dataset(500, 0), make_dataset(500, 1))
    assert all(data.test == usual.test and data.train != usual.test[:500] for data in others)
    assert len({data.fingerprint for data in (usual, *others)}) == 4


def test_demo_2_with_seeds_that_disagree(screen):
    shown = screen(lecture.demo_permutation_test, *pair(np.append(MIXED[:9], 0)))
    assert shown.says("A wins 4 and B wins 5, with 1 tie.", "A 赢 4 个，B 赢 5 个，1 个打平")
    assert shown.says(*DISAGREE)
    assert shown.says(*NO_WINNER)
    assert not shown.says(*BUDGET)
    assert shown.says("multiple comparisons", "多重比较")


@pytest.mark.parametrize("sign, winner", [(1, "B"), (-1, "A")])
def test_demo_2_with_a_clean_sweep(screen, sign, winner):
    shown = screen(lecture.demo_permutation_test, *pair(sign * GAINS))
    assert shown.says(f"{winner}'s lead", f"{winner} 在这个测试集上的领先")
    assert shown.says("p = 0.00195")
    assert not shown.says(*DISAGREE)
    assert shown.says(*BUDGET) == (winner == "A")


def test_the_remark_on_the_budget_follows_whichever_has_more_dropout_whatever_p_is(screen):
    a, b = (
        made_up(SPREAD, DROPOUT | {"epochs": 7}),
        made_up(SPREAD + MIXED + 0.005, PLAIN | {"epochs": 7}),
    )
    shown = screen(lecture.demo_permutation_test, a, b)
    assert shown.says(*BUDGET)
    assert shown.says("than 7 epochs", "在 7 轮")
    assert shown.says(*NO_WINNER)


@pytest.mark.parametrize("k", [1, 2, 3, 5, 6, 20])
def test_demo_2_knows_when_it_cannot_reach_the_bar(screen, k):
    shown = screen(lecture.demo_permutation_test, *pair(np.resize(GAINS, k)))
    assert shown.says("cannot reach 0.05", "不可能小于 0.05") == (k < 6)
    far, ways = (2, 2**k) if k < 20 else (1, 501)  # ours and its mirror image, or a sample
    assert shown.says(f"{ways} ways to swap, and {far} gave", f"{ways} 种换法，其中 {far} 种")


def test_dropout_is_not_blamed_when_something_else_changed_too(screen):
    shown = screen(lecture.demo_permutation_test, *pair(-GAINS, DROPOUT | {"lr": 10}))
    assert not shown.says(*BUDGET)
    assert shown.says("Several things changed", "不止一处")


def test_what_really_differs_is_named(screen):
    for demo in (lecture.demo_permutation_test, verdict):
        shown = screen(demo, *pair(-GAINS, PLAIN | {"lr": 0.01, "epochs": 20}))
        assert shown.says("lr 0.003 -> 0.01")
        assert not shown.says("dropout")
        assert not shown.says("budget", "预算")
    assert shown.says("Several things changed", "不止一处")


@pytest.mark.parametrize(
    "demo", [lecture.demo_permutation_test, lecture.demo_paired_bootstrap, verdict]
)
def test_identical_runs(screen, demo):
    shown = screen(demo, made_up(SPREAD), made_up(SPREAD, PLAIN | {"hidden": 1}))
    assert shown.says("identical", "逐位相同")
    assert shown.says("never reads", "根本没用到")
    assert not shown.says("is better.", "更好。")


def test_demo_3_picks_three_seeds(screen):
    shown = screen(lecture.demo_paired_bootstrap, *pair([0.0, 0.01, 0.05, -0.04]))
    assert shown.says("2, best for B", "2，对 B 最有利")
    assert shown.says("2 0 100 +5.00")
    assert shown.says("3, best for A", "3，对 A 最有利")
    assert shown.says("3 80 0 -4.00")
    shares = re.findall(r"\] +(\S+%) +(\S)\n", shown.text)  # a tie counts as "not better"
    assert shares == [("100.0%", "-"), ("0.0%", "B"), ("100.0%", "A")]
    assert shown.says("It could.", "有可能。")
    assert shown.says("depends on the seed", "取决于种子")


def test_demo_3_repeats_no_seed(screen):
    shown = screen(lecture.demo_paired_bootstrap, *pair([0.03, 0.03]))
    assert shown.text.count("+3.00 ") == 1
    assert shown.says("0, the first", "0，第一个")
    assert shown.says("B's model wins", "B 的模型胜出")
    assert shown.says("Not with the seeds", "没有出现")


def test_demo_3_calls_no_winner_on_four_disagreements(screen):
    shown = screen(lecture.demo_paired_bootstrap, *pair([0.02], n=200))
    assert re.search(r"\[\+.*% +-\n", shown.text)
    assert shown.says("only 4 disagreements. The sign test", "只依据 4 个")
    assert shown.says("no model wins", "分不出胜负")


def test_demo_3_mentions_the_sign_test_only_where_it_changes_the_winner(screen):
    shown = screen(lecture.demo_paired_bootstrap, *pair([0.0, 0.01, 0.05, -0.04]))
    assert not shown.says("sign test", "符号检验")


def test_demo_3_shows_reviews_on_which_the_models_really_disagree(capsys):
    x, y = np.ones((2, 1, 50), dtype=bool)
    y[0, [7, 20, 21]], x[0, 11] = False, False
    lecture.demo_paired_bootstrap(a := runs_of(x), runs_of(y, DROPOUT), 0.05)
    expected = " ".join(f"only {x}, negative {a.data.test[i][0]}" for x, i in (("A", 7), ("B", 11)))
    assert Screen(capsys.readouterr().out).says(expected)


def test_the_mark_in_each_histogram_is_on_its_tails(screen):
    for demo in (lecture.demo_permutation_test, lecture.demo_paired_bootstrap):
        shown = screen(demo, *pair(MIXED + 0.02, shuffle=0))
        assert re.search(r"^ +#+:+#+$", shown.text, re.M)
        assert ":#:" not in shown.text


def test_demo_4_believes_only_the_fingerprints(screen, monkeypatch):
    both = made_up([0.85, 0.83])
    other = replace(both, jobs=both.jobs[1:])
    for again, words in zip(
        both.each, [("bit for bit", "逐位相同的"), ("different", "不同的")], strict=True
    ):
        monkeypatch.setattr(lecture, "train_and_mark", lambda *_, run=again: run)
        shown = screen(
            lecture.demo_reproducibility, both, other, options("--b", "cell=lstm"), alpha=None
        )
        assert shown.says(*words)
        assert shown.says("cell=lstm")
        assert shown.says("cell=gru")


def test_demo_4_says_so_if_the_other_order_changed_nothing(screen, monkeypatch):
    both = made_up([0.85, 0.85])
    monkeypatch.setattr(lecture, "train_and_mark", lambda *_, **__: both.first)
    shown = screen(lecture.demo_reproducibility, both, both, options(), alpha=None)
    assert shown.says("nothing varied", "什么也没变")
    assert not shown.says("0.00 points", "0.00 个")


@pytest.mark.parametrize(
    "flipped, said, not_said",
    [
        (None, "We compare", "made"),
        (0, "made these reviews up.", "flipped"),
        (3, "scores 94.00%, and only luck can give more", "Error"),
    ],
)
def test_the_opening_claims_only_what_the_data_says(capsys, flipped, said, not_said):
    lecture.opening(options(), replace(made_up([0.8], n=50).data, flipped=flipped))
    shown = Screen(capsys.readouterr().out)
    assert shown.says(said)
    assert not shown.says(not_said)


def test_reviews_that_were_replaced_are_not_called_made_up(monkeypatch):
    monkeypatch.setattr("toy_reviews.make_dataset", lambda n, seed: [("A real review.", 1)] * n)
    assert lecture.make_data(options()).flipped is None


@pytest.mark.parametrize(
    "runs, words",
    [
        (pair(GAINS), ("With this training set, B is better", "训练集而言，B 更好")),
        (pair(-GAINS), ("A is better", "A 更好")),
        (pair(MIXED), NO_WINNER),
        (pair(GAINS[:1]), ("supports no claim", "什么结论也下不了")),
        (pair([0.05, 0.051, 0.052]), ("too few seeds to decide.", "置换检验无法判断")),
        (pair([0.001] * 7 + [0.1]), ("gives another answer", "置换检验的答案与此不同")),
        (
            (made_up([0.8] * 8, n=100), made_up([0.81, 0.82] * 4, DROPOUT, n=100)),
            ("significant if we counted only", "差距就是显著的"),
        ),
        (
            (made_up([0.8] * 6, shuffle=1), made_up([0.81] * 6, DROPOUT, shuffle=3)),
            (
                "test gives p = 0.0312. => With this training set, B",
                "0.0312。=> 就这个训练集而言，B",
            ),
        ),
        ((made_up([1, 0.5], n=2), made_up([0.5, 1], DROPOUT, n=2)), IMPOSSIBLE),
    ],
)
def test_the_verdict_gives_one_answer_and_its_reason(screen, runs, words):
    assert screen(verdict, *runs).says(*words)


@pytest.mark.parametrize("seed", range(12))
def test_any_runs_fit_the_screen(screen, seed):
    rng = np.random.default_rng(seed)
    k, n = [1, 2, 3, 7, 25][seed % 5], [2, 10, 300, 5000][seed % 4]
    a, b = (
        made_up(rng.uniform(*sorted(rng.random(2)), k), x, n, seed, first_seed=seed % 2 * 4 * 10**9)
        for x in (PLAIN, DROPOUT)
    )
    assert screen(lecture.demo_seed_variance, a).says("=>")
    assert screen(lecture.closing, a, alpha=None).says("=>")
    for demo in (lecture.demo_permutation_test, lecture.demo_paired_bootstrap, verdict):
        assert screen(demo, a, b).says("=>")


@pytest.mark.parametrize(
    "scores, far, pairs", [([0.851, 0.859], 1, 1), ([0.851, 0.8585, 0.87], 2, 3)]
)
def test_the_closing_counts_pairs_as_far_apart_as_the_question_s(screen, scores, far, pairs):
    shown = screen(lecture.closing, made_up(scores), alpha=None)
    assert shown.says(f"In {far} of {pairs} pair", f"{pairs} 对里有 {far} 对")


@pytest.mark.parametrize("alpha, level", [(0.01, "99%"), (0.2, "80%")])
def test_every_interval_and_verdict_follows_alpha(screen, alpha, level):
    a, b = pair(np.array([0.04, 0.03, 0.03, 0.02, 0.02, 0.02, 0.02, 0.01, -0.01, -0.01]))
    t = stats.t.isf(alpha / 2, 9)
    assert screen(lecture.demo_seed_variance, a, alpha=alpha).says(f"± {t:.3f} ×")
    for demo in (lecture.demo_permutation_test, lecture.demo_paired_bootstrap, verdict):
        shown = screen(demo, a, b, alpha=alpha)
        assert not re.search(r"(?<![\d.])(95%|5%|0\.05\b)", shown.text)
        assert shown.says(level) == (demo is not lecture.demo_permutation_test)
        if demo is not lecture.demo_paired_bootstrap:
            assert shown.says(*NO_WINNER) == (alpha == 0.01)
    assert bool(re.search(r"\[-\d", shown.text)) == (alpha == 0.01)


# ---- The tests on the page, held to their quick twins in significance.py ----


@pytest.mark.parametrize("sizes", [(1, 1), (3, 3), (4, 7), (10, 10), (25, 25)])
def test_the_permutation_test(sizes):
    a, b = (np.random.default_rng(i).integers(160, 170, n) / 200 for i, n in enumerate(sizes))
    for paired in {False, len(a) == len(b)}:
        expected = significance.permutation_test(a, b, paired=paired)
        room = 0.02 if len(a) > 10 else 1e-12  # beyond that, both draw at random
        assert lecture.permutation_test(a, b, paired=paired) == approx(expected, abs=room)


def test_ties_count_at_any_scale_or_float_width():
    a, b = np.array([[0.85, 0.83, 0.83, 0.82], [0.85, 0.85, 0.87, 0.86]])
    for x, y in ((a, b), (1e9 * a, 1e9 * b), (1e-9 * a, 1e-9 * b), np.float32([a, b])):
        assert lecture.permutation_test(x, y)[1] == approx(6 / 70)
    assert lecture.permutation_test(*np.float16([a, b]))[1] == approx(6 / 70)


@pytest.mark.parametrize("module", [lecture, significance])
def test_unsigned_integers_do_not_wrap(module):
    a, b = np.uint8([[80, 82, 85, 81], [79, 83, 84, 81]])
    assert module.permutation_test(a, b, paired=True) == (-0.25, 1)
    assert module.permutation_test(a, b)[0] == -0.25


def test_a_small_real_gap_in_float16_is_not_rounded_away():
    a = np.float16(np.arange(80, 88) / 100)
    b = a + np.float16([2, 3, 3, 2, 3, 4, 2, 3]) / 2048
    result = significance.compare(a, b, paired=True)
    assert (result.difference, result.p) == approx((0.001343, 1.138e-5), rel=5e-4)
    for module in (lecture, significance):
        assert module.permutation_test(a, b, paired=True) == approx((0.001343, 2 / 256), rel=5e-4)


@pytest.mark.parametrize("alpha", [0.05, 0.3])
def test_the_bootstrap(alpha):
    marks = made_up([0.8], shuffle=1).marks[0], made_up([0.82], shuffle=2).marks[0].astype(np.uint8)
    gap, share, interval = lecture.paired_bootstrap(*marks, alpha=alpha)
    expected = significance.paired_bootstrap(*marks, alpha=alpha)
    assert (gap, share) == approx(expected[:2], abs=0.01)
    assert interval == approx(expected[2], abs=0.0016)


@pytest.mark.parametrize("k, n", [(2, 7), (3, 40), (10, 300)])
@pytest.mark.parametrize("shuffle", [None, 0])  # the test set's term is large, or cut to about 0
def test_the_standard_errors(k, n, shuffle):
    a, b = (
        made_up(np.linspace(0.3, 0.6, k), n=n),
        made_up(np.linspace(0.9, 0.8, k), n=n, shuffle=shuffle),
    )
    noise = significance.noise_terms(a.marks, b.marks, paired=True)
    errors = more_demos.standard_errors(a, b)
    assert errors.of_seeds**2 == approx(noise.seeds)
    assert errors.of_test_set**2 == approx(noise.test_set)
    assert errors.of_leftover**2 == approx(noise.overlap)
    verdict = significance.compare(a.marks, b.marks, paired=True)
    assert more_demos.margin_of(errors, 0.05) == approx(verdict.high - verdict.difference)


@pytest.mark.parametrize(
    "a, b, words",
    [
        ("110010 100110 110000", "111010 111110 110011", "[+3.87, +51.68]"),  # a term is cut to 0
        ("110010 100010 110000", "111010 111110 111011", "[-12.61, +90.39]"),
    ],
)
def test_the_margin_on_worked_examples(screen, a, b, words):
    x, y = (np.array([list(row) for row in text.split()]) == "1" for text in (a, b))
    assert screen(verdict, runs_of(x), runs_of(y, DROPOUT)).says(words)


@pytest.mark.parametrize("page, count", [(lecture, 4), (more_demos, 6)])
def test_every_demo_gives_its_idea_and_its_limit(page, count):
    demos = [value for name, value in vars(page).items() if name.startswith("demo_")]
    assert len(demos) == count
    for demo in demos:
        assert "The idea" in demo.__doc__
        assert "The limit" in demo.__doc__


# ---- Further settings ----


def test_a_winner_must_survive_holm_s_adjustment_for_every_further_setting(screen):
    a, b = pair(MIXED + 0.03, shuffle=0)
    others = {x: made_up(SPREAD + MIXED, PLAIN | {"lr": i}, shuffle=0) for i, x in enumerate("CD")}
    p = significance.compare(a.marks, b.marks, paired=True).p
    alpha = 2.5 * p  # so B wins among two tries, and not among three
    wins = "points better than A (Holm", "个百分点（Holm"
    assert screen(lecture.verdict, a, b, {"C": others["C"]}, alpha=alpha).says(*wins)
    shown = screen(lecture.verdict, a, b, others, alpha=alpha)
    assert not shown.says(*wins)
    assert not shown.says("B is better", "B 更好")
    assert shown.says(f"{p:.3g} {3 * p:.3g}")
    assert shown.says("For B, C, D there is not", "至于 B、C、D，证据不足")


def test_a_sweep_whose_b_has_no_interval_names_no_winner_before_holm(screen):
    a, b = made_up([0.8] * 6, shuffle=1), made_up([0.81] * 6, DROPOUT, shuffle=3)
    further = {"C": made_up([0.8] * 6, PLAIN | {"hidden": 1}, shuffle=1)}
    shown = screen(lecture.verdict, a, b, further)
    assert shown.says("0.0312 0.0625")
    assert shown.says("For B, C, every seed gives the same gap", "B、C 与 A 的差距不随种子变化")
    assert shown.says("runs of C are identical", "C 的训练结果与 A 逐位相同")
    assert shown.says("For B, C there is not", "至于 B、C，证据不足")
