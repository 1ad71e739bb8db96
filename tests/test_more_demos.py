"""Every branch of demos 5-10, on made-up runs, in both languages."""

import re
from dataclasses import replace

import numpy as np
import pytest
from helpers import DROPOUT, PLAIN, Screen, made_up, numbers_in, options, runs_of, with_curves
from pytest import approx
from scipy import stats

import more_demos
import seeds_and_significance as lecture
from backstage.common.words import ranges, tr

WIDE = np.linspace(0.7, 0.88, 10)
NO_SPREAD = "no spread", "看不出波动"
IMPOSSIBLE = "outside what accuracies", "超出了可能的范围"


@pytest.fixture(autouse=True)
def fewer_trials(monkeypatch):
    monkeypatch.setattr(more_demos, "TRIALS", 200)
    monkeypatch.setattr(more_demos, "MOST_COMPARISONS", 50)


@pytest.mark.parametrize(
    "scores, words",
    [
        ([0.85], NO_SPREAD),
        (WIDE[:3], ("In 100% of the pairs", "在 100% 的比较中")),
        (WIDE[:5], ("2 runs against 2", "2 次对 2 次")),
        ([0.85] * 4, ("can hardly tell", "很难区分")),
        (np.resize(WIDE, 12), ["/50)"]),
    ],
)
def test_demo_5(screen, scores, words):
    assert screen(more_demos.demo_against_itself, made_up(scores), 0.05).says(*words)


def sources(*flags):
    """The calls behind each row. No run is used, so none is trained."""
    rows = more_demos.train_by_source(o := options(*flags), lecture.make_data(o))
    return {name: [job.call for job in runs.jobs] for name, runs in rows.items()}


def test_demo_6_varies_one_thing_at_a_time():
    def inputs(call):
        cfg, seed, data = call.args
        streams = (call.keywords.get(x, seed) for x in ("order_seed", "mask_seed"))
        return seed, *streams, data.fingerprint, cfg["dropout"]

    counts = [[len(set(x)) for x in zip(*map(inputs, y), strict=True)] for y in sources().values()]
    assert counts == [*(1 + 9 * np.eye(4, 5)).tolist(), [10, 10, 10, 1, 1]]
    assert "dropout masks" not in sources("--b", "dropout=0")
    assert sources("--a", "dropout=0.1")["dropout masks"][0].args[0]["dropout"] == 0.1


def varied(sds, k=10):
    names = "initial weights", "data order", "training sample", "the whole seed"
    runs = (made_up(0.85 + sd * np.resize([1, -1], k)) for sd in (*sds, 0.02))
    return dict(zip(map(tr, names), runs, strict=True))


@pytest.mark.parametrize(
    "sds, k, words",
    [
        (
            (0.001, 0.05, 0.001),
            10,
            ("data order, clearly above", "数据顺序”，明显高于"),
        ),
        ((0.021, 0.02, 0.001), 10, ("weights. But the ranking is uncertain", "初始权重”，但排名")),
        ((0.0, 0.0, 0.0), 10, ("is the test set", "是“测试集”")),
        ((0.01, 0.01, 0.01), 1, NO_SPREAD),
    ],
)
def test_demo_6(screen, sds, k, words):
    assert screen(more_demos.demo_noise_sources, varied(sds, k), options()).says(*words)


def test_demo_6_leaves_out_a_source_that_never_varied(screen):
    runs = varied((0.02, 0.0, 0.01))
    by_order = runs[tr("data order")]
    runs[tr("data order")] = replace(by_order, jobs=by_order.jobs[:1] * 10)
    shown = screen(more_demos.demo_noise_sources, runs, options())
    assert shown.says("Nothing varied for: data order.", "没有变动：数据顺序。")
    assert not shown.says("0.00")


def test_demo_7_when_seeds_are_the_noise(screen):
    gaps = 0.02 * np.resize([1, -1], 10) * np.sqrt(0.9)  # an SD of 2 points
    a, b = made_up([0.8] * 10, n=100_000), made_up(0.8 + gaps, DROPOUT, n=100_000)
    shown = screen(more_demos.demo_seeds_needed, a, b, 0.05)
    assert shown.says("more seeds help more", "增加种子更管用")
    assert shown.says("128 34 10")
    assert shown.says("about 34 seeds", "约需 34 个")
    assert shown.says(">99%")
    assert not shown.says("100%")


def test_demo_7_when_the_test_set_is_the_noise(screen):
    a, b = made_up([0.7] * 10, n=300), made_up([0.8, 0.803] * 5, DROPOUT, n=300)
    shown = screen(more_demos.demo_seeds_needed, a, b, 0.05)
    assert shown.says("more test data helps more", "增加测试数据更管用")
    assert shown.says("No number of seeds is enough", "加多少种子都看不出来")


def errors_of(sd, k=10, test_set=0.0):
    return more_demos.Errors(k, 2000, sd / np.sqrt(k), test_set, of_leftover=0)


def what_the_labs_report(capsys, errors, alpha=0.05):
    more_demos.count_all_the_labs(more_demos.simulate_labs(errors, alpha), errors.k, alpha)
    text = capsys.readouterr().out
    phrases = "there it misses for #%", "labs, it is for #%", "Those report # points"
    figures = [numbers_in(text.replace(">", ""), phrase)[0] for phrase in phrases]
    (gains,) = numbers_in(text, "labs, # find a significant gain")
    (losses,) = numbers_in(text, "For # of all those") if "loss" in text else [0]
    assert (gains + losses) / 100 == approx(figures[1], abs=0.1)
    return Screen(text), figures


def test_the_labs_three_figures(capsys):
    shown, (misses, significant, reported) = what_the_labs_report(capsys, errors_of(0.0223))
    assert misses == approx(5, abs=0.7)  # three standard errors of the simulation
    assert significant == approx(24.6, abs=1.3)
    assert reported == approx(1.80, abs=0.03)
    assert shown.says("1.8 times the truth")
    assert shown.says("most labs find nothing")
    assert shown.says("a significant result tends to overstate")


@pytest.mark.parametrize("k, test_set, alpha", [(5, 0.004, 0.05), (7, 0.001, 0.2), (100, 0, 0.05)])
def test_the_labs_agree_with_the_table_of_power_at_any_setting(capsys, k, test_set, alpha):
    errors = errors_of(0.02, k, test_set)
    more_demos.plan_the_seeds(errors, "", alpha)
    table = capsys.readouterr().out
    counts = re.search("seeds per setting(.*)", table)[1].split()
    power = re.search("1.00 points(.*%)", table)[1].split()[counts.index(str(k))]
    shown, (misses, significant, _) = what_the_labs_report(capsys, errors, alpha)
    assert significant == approx(float(power.strip(">%")), abs=2)
    assert misses < 100 * alpha + 1
    assert shown.says("misses less often") == (misses < 80 * alpha)
    assert shown.says("most labs find nothing") == (significant < 50)
    assert shown.says("hardly overstates") == (k == 100)


@pytest.mark.parametrize("sd, alpha", [(0.0223, 0.05), (0.01, 0.4), (0.1, 0.3), (0.001, 0.05)])
def test_the_picture_marks_the_right_intervals(capsys, sd, alpha):
    labs = more_demos.simulate_labs(errors_of(sd), alpha)
    more_demos.draw_the_first_labs(labs, 10, alpha)
    more_demos.count_all_the_labs(labs, 10, alpha)
    text = capsys.readouterr().out
    rows = re.findall(r"^  lab +(\d+).*", text, re.M)
    lines = dict(zip(map(int, rows), re.findall(r"^  lab .*", text, re.M), strict=True))
    zero, truth = (max(line.find(mark) for line in lines.values()) for mark in "|:")
    assert sorted(lines) == list(range(1, 21))

    gaps = 0.01 + np.random.default_rng(0).normal(scale=sd, size=(20, 10))
    gaps = gaps[gaps.mean(axis=1).argsort()]
    is_significant = stats.ttest_1samp(gaps, 0, axis=1).pvalue < alpha
    misses = stats.ttest_1samp(gaps, 0.01, axis=1).pvalue < alpha
    for number, line in lines.items():
        drawn = [column for column, symbol in enumerate(line) if symbol in "[-o]"]
        assert is_significant[number - 1] != (drawn[0] < zero < drawn[-1])
        assert misses[number - 1] != (drawn[0] < truth < drawn[-1])
        assert not re.search("signif|miss", line)  # the class counts them
    for words, chosen in (("true gap for", misses), ("significant for", is_significant)):
        which = f"(no. {ranges(np.flatnonzero(chosen) + 1)})"
        count = f"{chosen.sum()} lab{'s' * int(chosen.sum() > 1)} {which}"
        assert Screen(text).says(f"{words} {count if chosen.any() else 'none'}")


def test_demo_7_without_a_spread(screen):
    shown = screen(more_demos.demo_seeds_needed, made_up(WIDE), made_up(WIDE, DROPOUT), 0.05)
    assert shown.says("no noise to plan with", "没有噪声可供估算")


def test_demo_8_says_what_is_measured_and_what_is_assumed(screen):
    shown = screen(more_demos.demo_false_findings, made_up([0.8, 0.82, 0.84]), 0.05)
    assert shown.says("2.00 points (as measured", "2.00 个百分点（A 的实测值")
    assert screen(more_demos.demo_false_findings, made_up([0.8]), 0.05).says("assumed", "假定值")


def test_figures_past_100_points_carry_a_caveat(screen):
    a, b = made_up([0, 1], n=2), made_up([1, 0.5], DROPOUT, n=2)
    wild = dict.fromkeys(varied([0] * 3), a)
    assert screen(more_demos.demo_noise_sources, wild, options()).says(*IMPOSSIBLE)
    assert screen(more_demos.demo_seeds_needed, a, b, 0.05).says(*IMPOSSIBLE)
    assert screen(more_demos.demo_false_findings, a, 0.05).says(*IMPOSSIBLE)


def test_the_second_hour_follows_alpha(screen):
    a, b = made_up(WIDE), made_up(WIDE[::-1], DROPOUT)
    assert screen(more_demos.demo_against_itself, a, 0.2).says("20%")
    least, most = np.sqrt(9 / stats.chi2.ppf([0.9, 0.1], 9))
    shown = screen(more_demos.demo_noise_sources, varied([0.01] * 3), options("--alpha", "0.2"))
    assert shown.says(f"{least:.2f} to {most:.2f}", f"{least:.2f} 到 {most:.2f}")
    shown = screen(more_demos.demo_seeds_needed, a, b, 0.2)
    margin = 100 * stats.t.ppf(0.9, 9) * stats.sem(b.accuracies - a.accuracies)
    assert shown.says("p < 0.2")
    assert shown.says(f"± {margin:.2f}")
    assert more_demos.peeking(np.random.default_rng(0), 0.2)[1] == approx(0.2, abs=0.08)
    assert more_demos.many_variants(np.random.default_rng(0), 0.2)[0] > 0.75


def climbing(means, k=10):
    right = np.round(2000 * np.array(means)) + np.arange(k)[:, None]
    return with_curves(np.arange(2000) < right[..., None])


def test_demo_9_names_the_winner_of_each_epoch_that_both_reach(screen):
    a, b = climbing([0.5, 0.7, 0.7, 0.85]), climbing([0.5, 0.65, 0.6, 0.88, 0.89])
    shown = screen(more_demos.demo_when_to_stop, a, b, options())
    assert shown.says("winner - A A B", "胜者 - A A B")
    assert shown.says(
        "A wins at 2 of the 4 epochs (2-3). B wins at 1", "（第 2-3 轮）。4 轮中，B 有 1 轮"
    )
    one = climbing([0.5, 0.7], k=1)
    assert screen(more_demos.demo_when_to_stop, one, one, options()).says(*NO_SPREAD)


@pytest.mark.parametrize("alpha, wins", [(0.05, False), (0.2, True)])
def test_demo_9_allows_for_every_epoch_and_shows_the_one_that_it_cites(screen, alpha, wins):
    gaps = np.outer([4, 3, 3, 2, 2, 2, 2, 1, -1, -1], np.arange(12) == 6)  # the seventh's alone
    a, b = (with_curves(np.arange(100) < 70 + x[..., None]) for x in (gaps, 0 * gaps))
    assert 0.05 / 12 < stats.ttest_1samp(gaps[:, 6], 0).pvalue < 0.2 / 12
    shown = screen(more_demos.demo_when_to_stop, a, b, options("--alpha", str(alpha)))
    assert (
        shown.says("A wins at 1 of", "A 有 1 轮") == wins != shown.says("At no epoch", "没有哪一轮")
    )
    assert shown.says("after epoch 7", "第 7 轮后")
    assert shown.says("2 4 6 7 8 10 12")


def test_demo_9_says_so_if_training_never_called_watch(screen):
    shown = screen(more_demos.demo_when_to_stop, made_up(WIDE), made_up(WIDE, DROPOUT), options())
    assert shown.says("did not call `watch(model)`", "调用 `watch(model)`")


@pytest.mark.parametrize(
    "a, b, winner, flags, words",
    [
        ((0.86, 0.86), (0.84, 0.87), "A", "", ("B has improved", "B 不仅自身有提高")),
        ((0.86, 0.82), (0.84, 0.83), "A", "", ("only because A got worse", "因为 A 变差了")),
        ((0.86, 0.82), (0.84, 0.83), "-", "", ("cannot tell", "无法判断")),
        ((0.86, 0.89), (0.84, 0.85), "A", "", ("B has come no closer", "B 没有缩小")),
        (
            (0.84, 0.87),
            (0.86, 0.86),
            "B",
            "--a dropout=0.5",
            ("A has improved", "A 不仅自身有提高"),
        ),
        ((0.84, 0.87), (0.86, 0.86), "B", "", None),
        ((0.86, 0.86), (0.84, 0.87), "A", "--b lr=1", None),
    ],
)
def test_demo_9_answers_demo_2_s_guess_if_it_made_one(screen, a, b, winner, flags, words):
    means = np.repeat(a, 10), np.repeat(b, 10)
    check = more_demos.check_the_guess_about_dropout
    shown = screen(check, *means, {10: winner, 20: "-"}, options(*flags.split()))
    assert shown.says(*words) if words else shown.text == ""


def test_the_gain_from_picking_is_what_does_not_carry_over(screen):
    lucky = np.array([[1, 1, 0, 0, 1, 0, 1], [1, 0, 1, 1, 0, 0, 0]], dtype=bool)
    assert more_demos.gain_from_picking(lucky, 2) == approx((0.75 + 0.75 + 0) / 3)
    assert more_demos.gain_from_picking(np.array([[1, 0, 0, 1], [1, 1, 1, 1]], dtype=bool), 2) == 0
    tiny = with_curves(np.array([[[1, 0], [0, 1]], [[1, 1], [1, 1]]], dtype=bool))
    shown = screen(more_demos.demo_when_to_stop, tiny, tiny, options())
    assert shown.says("1 example, luck changes its score by +50.00", "平均为 +50.00")


def test_demo_10_tries_rates_around_a_setting_s_own():
    for lr, rates in ((0.003, [0.001, 0.003, 0.01, 0.03]), (0.0123, [0.004, 0.0123, 0.04, 0.1])):
        data = lecture.make_data(options())
        groups = more_demos.train_by_rate(PLAIN | {"lr": lr}, range(4, 6), data)
        calls = [job.call for runs in groups.values() for job in runs.jobs]
        expected = [(rate, seed) for rate in rates for seed in (4, 5)]
        assert [(call.args[0]["lr"], call.args[1]) for call in calls] == expected


def tuning(screen, a, b, judged_b=None, k=6, n=2000, alpha=0.05):
    """`a` and `b` are accuracies at four rates, of which the second is the setting's own."""

    def tried(cfg, choosing, judging, stir):
        for lr, *means in zip((0.001, 0.003, 0.01, 0.03), choosing, judging, strict=True):
            halves = [made_up(x + stir * np.resize([1, -1], k), n=n // 2).marks for x in means]
            yield lr, runs_of(np.hstack(halves), cfg | {"lr": lr})

    o = replace(options(), a=PLAIN, b=DROPOUT, alpha=alpha)
    shown = screen(
        more_demos.demo_tuning,
        dict(tried(PLAIN, a, a, 0)),
        dict(tried(DROPOUT, b, judged_b or b, 0.004)),
        o,
    )
    return shown, " ".join(
        map("".join, re.findall(r" ([-+]\d+\.\d\d|0\.00) .* ([-AB])$", shown.text, re.M))
    )


DEPENDS = "depends on A's learning rate", "要看 A 的学习率"


def test_demo_10_when_the_baseline_s_rate_makes_the_winner(screen):
    shown, rows = tuning(screen, [0.6, 0.8, 0.9, 0.7], [0.5, 0.75, 0.9, 0.8])
    assert rows == "+30.00B +10.00B 0.00- +20.00B"
    assert shown.says(*DEPENDS)
    assert shown.says("0.003, its own +", "0.003（原值） +")
    assert shown.says("0.01, chosen 0", "0.01（被选中） 0")
    assert shown.says("untuned B - A is -5.00", "都不调参时 B - A 为 -5.00")


def test_demo_10_chooses_on_one_half_and_judges_on_the_other(screen):
    shown, rows = tuning(screen, [0.7, 0.8, 0.7, 0.7], [0.5, 0.7, 0.75, 0.5], [0.5, 0.95, 0.6, 0.5])
    assert rows == "-10.00A -20.00A -10.00A -10.00A"
    assert not shown.says(*DEPENDS)


@pytest.mark.parametrize("alpha, winner", [(0.01, "-"), (0.2, "B")])
def test_demo_10_follows_alpha_and_a_tie_keeps_a_setting_s_own_rate(screen, alpha, winner):
    shown, rows = tuning(screen, [0.8] * 4, [0.6, 0.806, 0.6, 0.6], alpha=alpha)
    assert rows.split() == [f"+0.60{winner}"] * 4
    assert shown.says("+0.60 [-") == (winner == "-")
    assert shown.says("0.003, its own, chosen", "0.003（原值，被选中）")


@pytest.mark.parametrize("k, n", [(1, 50), (2, 2), (2, 4), (7, 6)])
def test_demo_10_at_any_size(screen, k, n):
    shown, rows = tuning(screen, [0.2, 0.5, 0.9, 0.6], [0.9, 0.5, 0.4, 0.1], k=k, n=n)
    assert len(rows.split()) == 4 * (k > 1)
    assert shown.says("--seeds 10") == (k == 1)
