"""The second hour: four demos on how people fool themselves.

    python more_demos.py            takes the lecture's flags, and shares its runs

The settings are those at the top of seeds_and_significance.py. For the outline, read main().
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

import seeds_and_significance as lecture
from lecture_support.briefing import contrast, describe, load_corpus, warn_of_failures
from lecture_support.console import conclude, heading, plain_errors, say, show, table, tr
from lecture_support.flags import read_flags
from lecture_support.phrases import count, listed, percent, points
from lecture_support.plots import bar, interval_plot
from lecture_support.runs import Plan, Run, accuracies, marks, plans
from lecture_support.settings import Options
from lecture_support.training import training
from significance import (
    ALPHA, Noise, better_model, compare, detection_chance, holm, noise_terms, sd_interval,
    seeds_needed, t_p_value, t_quantile,
)

MOST_COMPARISONS = 200  # demo 5 makes all of them, or this many drawn at random
WORTH_FINDING = (0.005, 0.01, 0.02)  # demo 7 plans for these differences in accuracy
TRIALS = 2000  # demo 8 simulates this many experiments of each kind
SIMULATED_SEEDS = 10  # ... with this many seeds,
PEEK_FROM, PEEK_TO = 3, 30  # or looking after every seed in this range,
VARIANTS = 20  # or trying this many variants


def _rate_row(label: str, rate: float, detail: str = "") -> list[str]:
    return [label, bar(rate, 1, 25), percent(rate, 0), detail]


# ---- Demo 5 ------------------------------------------------------------------------------------


def _demo_against_itself(a: list[Run]) -> None:
    heading("Demo 5. A against itself", "演示 5：A 和自己比")
    warn_of_failures(a)
    say("These runs differ only in seed, so neither side of a comparison has the better setting. "
        "How often does a test name a winner anyway?",
        "这些训练只有种子不同，所以无论怎么比，哪一方的设置都不比另一方好。"
        "检验会有多少次仍然判出胜负？")
    k, half = len(a), len(a) // 2
    if k == 1:
        conclude("One run has nothing to be compared with. Try --seeds 10.",
                 "只有一次训练，没有可比的对象。试试 --seeds 10。")
        return

    pairs = _choices(k, 2)
    separated = sum(better_model(a[i].right, a[j].right) is not None for i, j in pairs)
    rate, drawn = separated / len(pairs), len(pairs) < math.comb(k, 2)
    tally = tr(f"{separated} of {count(len(pairs), 'pair')}", f"{separated}/{len(pairs)} 对")
    rows = [_rate_row(tr("bootstrap, 1 against 1", "配对自助法，1 对 1"), rate, tally)]
    if half >= 2:
        # A split and its mirror image are one split, so keep the last run in the second group.
        scores = accuracies(a)[: 2 * half]
        splits = _choices(len(scores) - 1, half)
        alarms = sum(compare(scores[first], np.delete(scores, first), paired=False).p < ALPHA
                     for first in splits)
        label = tr(f"Welch, {half} against {half}", f"Welch 检验，{half} 对 {half}")
        tally = tr(f"{alarms} of {len(splits)} splits", f"{alarms}/{len(splits)} 种分法")
        rows.append(_rate_row(label, alarms / len(splits), tally))
        drawn |= len(splits) < math.comb(len(scores) - 1, half)
    rows.append(_rate_row(tr("what p < 0.05 promises", "名义显著性水平"), ALPHA))
    show(table(rows, left=2))
    if half < 2:
        say("Welch's test needs two runs a side, so four seeds or more.",
            "Welch 检验每边至少要两次训练，也就是至少四个种子。")
    elif k % 2:
        say("To split evenly, the last run sits out of Welch's test.",
            "为了平分，Welch 检验没有用最后一次训练。")
    say("These comparisons share runs, so they are not independent trials, and the rates are rough."
        + drawn * f" Where there were over {MOST_COMPARISONS}, that many were drawn at random.",
        "这些比较共用同一批训练，不是相互独立的试验，所以这些比例只是粗略估计。"
        + drawn * f"比较多于 {MOST_COMPARISONS} 种时，只随机抽取这么多。")

    if rate > ALPHA:
        conclude(f"In {percent(rate, 0)} of pairs the bootstrap names a winner between a setting "
                 "and itself. It judges two trained models, and those can truly differ. To judge "
                 "a setting, test across seeds.",
                 f"明明是同一个设置，自助法却在 {percent(rate, 0)} 的两两比较中判出了胜负。"
                 "它评判的是两个训练好的模型，而模型之间确实可以有高下。"
                 "要评判设置，就得跨种子检验。")
    else:
        conclude(f"Here the bootstrap names a winner in {percent(rate, 0)} of pairs: this test set "
                 "can hardly tell the runs apart. It still judges trained models, not settings.",
                 f"这里自助法在 {percent(rate, 0)} 的两两比较中判出胜负："
                 "这个测试集很难区分这些模型。但它评判的仍然是训练好的模型，而不是设置。")


def _choices(n: int, size: int) -> list[list[int]]:
    """Every way to choose `size` of n runs, or MOST_COMPARISONS different ones at random."""
    if math.comb(n, size) <= MOST_COMPARISONS:
        return [list(choice) for choice in combinations(range(n), size)]
    rng = np.random.default_rng(0)
    chosen: set[tuple[int, ...]] = set()
    while len(chosen) < MOST_COMPARISONS:
        chosen.add(tuple(sorted(rng.choice(n, size, replace=False))))
    return [list(choice) for choice in sorted(chosen)]


# ---- Demo 6 ------------------------------------------------------------------------------------


def _one_source_at_a_time(options: Options) -> dict[str, list[Plan]]:
    """Start from the first seed's run, and let a single thing vary."""
    # Without dropout there are no masks to vary, so use B if only B has it.
    setting = options.b if options.b.dropout and not options.a.dropout else options.a
    seeds, usual = options.seeds, plans(setting, options.seeds)
    varied = {
        "weights": [replace(usual[0], seed=seed) for seed in seeds],
        "order": [replace(usual[0], order_seed=seed) for seed in seeds],
        "masks": [replace(usual[0], mask_seed=seed) for seed in seeds],
        "sample": [replace(usual[0], sample=seed) for seed in seeds],
    }
    if not setting.dropout:
        del varied["masks"]
    return {**varied, "seed": usual} if len(seeds) > 1 else {"seed": usual}


def _demo_noise_sources(name: str, varied: dict[str, list[Run]], sample_note: str) -> None:
    heading("Demo 6. Where does the noise come from?", "演示 6：噪声从哪里来？")
    warn_of_failures(list({run.plan: run for runs in varied.values() for run in runs}.values()))
    usual = varied["seed"]
    k, n, mean = len(usual), len(usual[0].right), accuracies(usual).mean()
    if k == 1:
        conclude("One run shows no spread to trace. Try --seeds 10.",
                 "只训练一次看不出波动，无从追查来源。试试 --seeds 10。")
        return
    say(f"Train setting {name} {k} times with one thing varied and all else fixed. {sample_note}",
        f"每组用设置 {name} 训练 {k} 次，只改变一个因素，其余固定。{sample_note}")
    labels = {
        "weights": tr("initial weights", "初始权重"),
        "order": tr("data order", "数据顺序"),
        "masks": tr("dropout masks", "dropout 掩码"),
        "sample": tr("training sample", "训练集抽样"),
        "seed": tr("the whole seed", "种子（全部因素）"),
        "test": tr("test set", "测试集"),
    }
    spread = {}  # (low, SD, high) in points
    for source, runs in varied.items():
        low, high = sd_interval(100 * accuracies(runs))
        spread[source] = (low, 100 * accuracies(runs).std(ddof=1), high)
    test_error = 100 * math.sqrt(mean * (1 - mean) / n)
    spread["test"] = (test_error, test_error, test_error)
    show(interval_plot(
        {f"{row[1]:5.2f} {labels[source]}": row for source, row in spread.items()},
        tr("(SD in points, with its 95% interval; the test set's is by formula)",
           "（标准差及其 95% 置信区间，单位：百分点；测试集一项由公式算出）")))
    if "masks" not in varied:
        say("Neither setting has dropout, so there are no masks to vary.",
            "两个设置都没有 dropout，所以没有掩码可变。")

    unit_sd = np.arange(k) / np.arange(k).std(ddof=1)  # any k numbers whose SD is 1
    least, most = sd_interval(unit_sd)
    parts = [source for source in ("weights", "order", "masks") if source in varied]
    combined = math.hypot(*(spread[source][1] for source in parts)) / 100
    together = points(spread.pop("seed")[1] / 100)
    say(f"An SD from {k} runs is rough: even on a bell curve, the true one may be {least:.2f} to "
        f"{most:.2f} times what we measured. Nor need the parts add up, as they can interact. "
        f"Summed as squares, the seed's {len(parts)} parts come to {points(combined)}; varied "
        f"together they gave {together}.",
        f"用 {k} 次训练估计的标准差很粗略：即使服从正态分布，真值也可能是测得值的 {least:.2f} 到 "
        f"{most:.2f} 倍。各因素之间可能有交互作用，所以方差未必可加：种子控制的 {len(parts)} 个"
        f"因素，标准差按平方和开方合成为 {points(combined)}，一起变化时实测是 {together}。")

    top = max(spread, key=lambda source: spread[source][1])
    rivals = listed(labels[s] for s in spread if s != top and spread[s][2] >= spread[top][0])
    if spread[top][1] < 1e-9:
        conclude("Nothing moved the accuracy on its own.", "没有哪一个因素单独让准确率发生变化。")
    elif rivals:
        conclude(f"The largest single source here is the {labels[top]}, but the order is "
                 f"uncertain: its interval overlaps others ({rivals}).",
                 f"这里最大的单项来源是“{labels[top]}”，但排名并不可靠："
                 f"它的区间与其他来源（{rivals}）的区间有重叠。")
    else:
        conclude(f"The largest single source here is the {labels[top]}, clear of all the others.",
                 f"这里最大的单项来源是“{labels[top]}”，明显高于其他各项。")


# ---- Demo 7 ------------------------------------------------------------------------------------


def _demo_seeds_needed(a: list[Run], b: list[Run]) -> None:
    heading("Demo 7. How many seeds do I need?", "演示 7：需要多少个种子？")
    warn_of_failures(a + b)
    k, gaps = len(a), accuracies(b) - accuracies(a)
    if np.ptp(gaps) < 1e-12:
        conclude("Planning needs a measure of the noise, and here B - A shows no spread over "
                 f"{count(k, 'seed')}. Use several seeds and two different settings.",
                 f"做规划需要先量出噪声，而这 {k} 个种子的 B - A 没有任何波动。"
                 "请用多个种子和两个不同的设置。")
        return
    noise = noise_terms(marks(a), marks(b), paired=True)
    sd, test_error = math.sqrt(noise.seeds * k), math.sqrt(noise.test_set)
    change = contrast(a[0], b[0])
    floor = (tr(f"The test set adds an error of {points(test_error)} that no seed removes.",
                f"测试集还带来 {points(test_error)}的误差，再多的种子也消不掉。") if test_error
             else tr("The test set's part is too small for these runs to measure, and counts as 0.",
                     "测试集带来的误差太小，这几次训练估计不出来，按 0 计。"))
    say(f"B - A ({change}) has an SD of {points(sd)} over our {k} seeds. {floor} If these rough "
        "figures are right, what is the chance of p < 0.05, given a true difference?",
        f"在这 {k} 个种子上，B - A（{change}）的标准差是 {points(sd)}。{floor}"
        "假如这些粗略的估计是对的，真有差距时，得到 p < 0.05 的概率（即检验功效）有多大？")

    rows = [[tr("seeds", "种子数"), *(points(gap) for gap in WORTH_FINDING)]]
    for seeds in (3, 5, 10, 20, 50, 100):
        chances = (min(detection_chance(gap, sd, seeds, paired=True, test_error=test_error), 0.999)
                   for gap in WORTH_FINDING)  # a float can round to 1, but detection is never sure
        rows.append([str(seeds), *(f"{bar(c, 1, 12)} {percent(c, 0):>4}" for c in chances)])
    needed = {gap: seeds_needed(gap, sd, paired=True, test_error=test_error)
              for gap in WORTH_FINDING}
    rows.append([tr("seeds for 80%", "80% 功效所需"),
                 *(f"{n:,}" if n else tr("never", "无法达到") for n in needed.values())])
    show(table(rows))
    if hopeless := [gap for gap, seeds in needed.items() if seeds is None]:
        say(f"On this test set, no number of seeds gives an 80% chance at {points(max(hopeless))}.",
            f"在这个测试集上，无论多少个种子，"
            f"都没有 80% 的把握发现 {points(max(hopeless))}的差距。")
    _seeds_or_test_data(noise, k, len(a[0].right))
    conclude("Choose the smallest difference that you care about, and plan for that. Never plan "
             "for the one you observed: it holds the very luck that you want to rule out.",
             "先定下你在乎的最小差距，再按它来规划。"
             "不要按观测到的差距规划：其中恰恰包含了你想排除的运气成分。")


def _seeds_or_test_data(noise: Noise, k: int, n: int) -> None:
    def margin(seeds: int, of_seeds: float, of_test: float) -> float:
        return math.sqrt(t_quantile(0.975, seeds - 1) ** 2 * of_seeds
                         + t_quantile(0.975, n - 1) ** 2 * of_test)

    now = margin(k, noise.seeds, noise.test_set)
    more_seeds = margin(2 * k, noise.seeds / 2, noise.test_set)
    more_data = margin(k, noise.seeds - noise.overlap / 2, noise.test_set / 2)
    if math.isclose(more_seeds, more_data, abs_tol=1e-4):
        advice = ("The two help about equally.", "两者的效果差不多。")
    elif more_seeds < more_data:
        advice = ("More seeds help more.", "增加种子更有用。")
    else:
        advice = ("More test data helps more.", "增加测试数据更有用。")
    say(f"The verdict's 95% interval is now ± {points(now)}. Twice the seeds would make it "
        f"about ± {100 * more_seeds:.2f}, and twice the test data ± {100 * more_data:.2f}. "
        + advice[0],
        f"目前 95% 置信区间是差距 ± {points(now)}。种子加倍，约为 ± {100 * more_seeds:.2f}；"
        f"测试数据加倍，约为 ± {100 * more_data:.2f}。{advice[1]}")


# ---- Demo 8 ------------------------------------------------------------------------------------
# Every simulated run is a draw from one bell curve, so every "finding" is false.


def _paired_t(gaps: np.ndarray) -> np.ndarray:
    """The t of `compare`, for many experiments at once. The last axis holds the seeds."""
    return np.asarray(gaps.mean(axis=-1) / gaps.std(axis=-1, ddof=1) * math.sqrt(gaps.shape[-1]))


def _best_seed(rng: np.random.Generator) -> tuple[float, float]:
    """The average apparent gain over A's mean, in SDs: of B's best seed, and of B's mean."""
    a, b = rng.normal(size=(2, TRIALS, SIMULATED_SEEDS))
    return float(b.max(axis=1).mean() - a.mean()), float(b.mean() - a.mean())


def _peeking(rng: np.random.Generator) -> tuple[float, float]:
    """False alarms: stopping at the first p < 0.05, and testing only at the end."""
    a, b = rng.normal(size=(2, TRIALS, PEEK_TO))
    alarms = np.array([np.abs(_paired_t((b - a)[:, :k])) > t_quantile(1 - ALPHA / 2, k - 1)
                       for k in range(PEEK_FROM, PEEK_TO + 1)])  # (looks, trials)
    return float(alarms.any(axis=0).mean()), float(alarms[-1].mean())


def _many_variants(rng: np.random.Generator) -> tuple[float, float]:
    """False alarms: any variant with p < 0.05, before and after Holm's adjustment."""
    baseline = rng.normal(size=(TRIALS, 1, SIMULATED_SEEDS))
    variants = rng.normal(size=(TRIALS, VARIANTS, SIMULATED_SEEDS))
    trials = [t_p_value(t, SIMULATED_SEEDS - 1) for t in _paired_t(variants - baseline)]
    return (float(np.mean([p.min() < ALPHA for p in trials])),
            float(np.mean([min(holm(p)) < ALPHA for p in trials])))


def _demo_false_findings(a: list[Run]) -> None:
    heading("Demo 8. How to find an effect that isn't there", "演示 8：怎样“发现”一个不存在的效果")
    warn_of_failures(a)
    measured = np.ptp(accuracies(a)) > 0
    sd = float(accuracies(a).std(ddof=1)) if measured else 0.01
    say(f"Simulated, not trained: {TRIALS:,} experiments of each kind, in which no setting is "
        f"truly better. Accuracies come from one bell curve with an SD of {points(sd)} "
        + ("(as measured on A)." if measured else "(assumed, as A's runs show no spread)."),
        f"以下是模拟，不是真的训练：每种做法模拟 {TRIALS:,} 次实验，各设置其实毫无差别。"
        f"准确率都取自同一个正态分布，标准差为 {points(sd)}"
        + ("（A 的实测值）。" if measured else "（假定值，因为 A 的结果没有波动）。"))
    rng = np.random.default_rng(0)
    best, every = (sd * gain for gain in _best_seed(rng))
    peeking, fixed = _peeking(rng)
    tried, adjusted = _many_variants(rng)

    remedy = tr("  remedy: ", "  对策：")
    show([tr("Apparent gain over the baseline's mean:", "相对于基线均值的虚假提升："), *table([
        [tr(f"report the best of {SIMULATED_SEEDS} seeds",
            f"只报 {SIMULATED_SEEDS} 个种子里最好的"), bar(best, best, 25), points(best, "+")],
        [remedy + tr("report all seeds", "报告所有种子"), bar(every, best, 25), points(every, "+")],
    ], left=2)])
    show([tr("Experiments that end with a false finding:", "出现假阳性的实验所占的比例："), *table([
        _rate_row(tr(f"add seeds ({PEEK_FROM} to {PEEK_TO}) until p < 0.05",
                     f"不断加种子（{PEEK_FROM} 到 {PEEK_TO}），直到 p < 0.05"), peeking),
        _rate_row(remedy + tr(f"fix {PEEK_TO} beforehand", f"事先定好 {PEEK_TO} 个"), fixed),
        _rate_row(tr(f"try {VARIANTS} variants on one baseline",
                     f"拿 {VARIANTS} 个变体和同一个基线比"), tried),
        _rate_row(remedy + tr("Holm's adjustment", "Holm 校正"), adjusted),
    ], left=2)])
    error = f"{196 * math.sqrt(0.25 / TRIALS):.1f}"  # in points; widest for a rate of one half
    say(f"The tests are paired t tests. Each simulated rate is good to about {error} points.",
        f"这里用的都是配对 t 检验。模拟得到的比例，误差大致在 {error} 个百分点以内。")
    worst, cured = percent(max(peeking, tried), 0), percent(max(fixed, adjusted), 0)
    conclude(f"From nothing, the best seed gains {points(best)}, and false findings reach {worst}. "
             f"With the remedies they are at most {cured}. Decide on the seeds and the comparisons "
             "before you look, and report them all.",
             f"明明毫无差别，最好的种子却“提升”了 {points(best)}，"
             f"出现假阳性的实验比例高达 {worst}；用上对策后不超过 {cured}。"
             "看结果之前就定好种子数和要做的比较，然后全部报告。")


# ---- The outline -------------------------------------------------------------------------------


def main(argv: Sequence[str] | None = None) -> None:
    """Give the second hour. `argv` holds the flags, and defaults to the command line."""
    with plain_errors():
        options = read_flags(argv, lecture._defaults(), demos=(5, 6, 7, 8))
        corpus = load_corpus(options)

        a, b = plans(options.a, options.seeds), plans(options.b, options.seeds)
        sources = _one_source_at_a_time(options)
        needs = {5: a, 6: [plan for each in sources.values() for plan in each], 7: a + b, 8: a}
        wanted = [plan for demo in sorted(options.demos) for plan in needs[demo]]

        with training(wanted, corpus, options) as trainer:
            heading("Seeds and significance: how people fool themselves",
                    "随机种子与显著性：人是怎样骗过自己的")
            describe(options, corpus)
            trainer.announce()
            if 5 in options.demos:
                _demo_against_itself(trainer.runs(a))
            if 6 in options.demos:
                varied = {source: trainer.runs(each) for source, each in sources.items()}
                name = "A" if sources["seed"] == a else "B"
                _demo_noise_sources(name, varied, corpus.sample_note)
            if 7 in options.demos:
                _demo_seeds_needed(trainer.runs(a), trainer.runs(b))
            if 8 in options.demos:
                _demo_false_findings(trainer.runs(a))
            trainer.finish()


if __name__ == "__main__":
    main()
