"""The second hour: how people fool themselves. Read seeds_and_significance.py first.

    python more_demos.py            takes the lecture's settings and flags, and shares its runs

    Demo 5    How often does a setting beat itself?
    Demo 6    Where does the noise come from?
    Demo 7    How many seeds do I need?
    Demo 8    How do people find effects that are not there?
    Demo 9    When do you stop training?
    Demo 10   Was it the change, or the tuning?

These demos run their tests hundreds of times, so they call the quick versions in significance.py.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import ceil, comb, hypot, sqrt

import numpy as np

import seeds_and_significance as lecture
from lecture_support import course, rare_cases
from lecture_support.flags import Options
from lecture_support.narration import ask, conclude, heading, say, show, table, wide_table
from lecture_support.runs import Call, Config, Data, Marks, Runs, change
from lecture_support.text_plots import Bars, Curves, Floats, Intervals
from lecture_support.training import train_ahead, train_all
from lecture_support.wording import (
    level, listed, p_figure, percent, points, ranges, signed, span, tr,
)
from significance import (
    Comparison, better_model, compare, detection_chance, holm, noise_terms, sd_interval,
    seeds_needed, t_p_value, t_quantile,
)

MOST_COMPARISONS = 200  # demo 5 makes all of them, or this many drawn at random
WORTH_FINDING = (0.005, 0.01, 0.02)  # demo 7 plans for these differences in accuracy,
SEED_COUNTS = (3, 5, 10, 20, 50, 100)  # with these numbers of seeds
TRIALS = 2000  # demo 8 simulates this many experiments of each kind,
SIMULATED_SEEDS = 10  # with this many seeds,
PEEK_FROM, PEEK_TO = 3, 30  # or looking after every seed in this range,
VARIANTS = 20  # or trying this many variants
LONGER = 2  # demo 9 trains for so many times the epochs,
SMALL_TEST_SETS = (100, 300, 1000)  # and picks the best epoch on this many examples
RATE_FACTORS = (1 / 3, 10 / 3, 10)  # demo 10 also tries these multiples of each learning rate


def rate(share: float) -> tuple[float, str]:
    """A bar's length, and its figure in words."""
    return 100 * share, percent(share, 0)


def winner(result: Comparison, p: float, alpha: float) -> str:
    return "AB"[result.difference > 0] if p < alpha else "-"


# ---- Demo 5: a test of the tests ---------------------------------------------------------------


def choices(n: int, size: int) -> list[list[int]]:
    """Every way to choose `size` of n runs, or MOST_COMPARISONS different ones at random."""
    if comb(n, size) <= MOST_COMPARISONS:
        return [list(choice) for choice in combinations(range(n), size)]
    rng = np.random.default_rng(0)
    chosen: set[tuple[int, ...]] = set()
    while len(chosen) < MOST_COMPARISONS:
        chosen.add(tuple(sorted(rng.choice(n, size, replace=False))))
    return [list(choice) for choice in sorted(chosen)]


def demo_against_itself(a: Runs, alpha: float) -> None:
    """How often does a test name a winner between a setting and itself?

    The idea: here the null hypothesis is true by construction, so every winner is a false alarm
    about the setting. A sound test raises alpha of them. We try demo 3's bootstrap on one run
    against another, and Welch's t test (Welch t 检验) on half of the runs against the rest. That
    is the t test for unpaired groups: it adds the two means' standard errors as squares.

    The limit: the comparisons share runs, so the rates are rough.
    """
    heading("Demo 5. A against itself")
    ask("These runs differ only in seed, so neither side of a comparison has the better setting. "
        "How often does a test name a winner anyway?")
    if rare_cases.one_run(a):
        return
    k, half = len(a.seeds), len(a.seeds) // 2
    by_bootstrap = [better_model(a.marks[i], a.marks[j], alpha=alpha) is not None
                    for i, j in choices(k, 2)]
    alarms = {tr("bootstrap, 1 run against 1"): by_bootstrap}
    if half >= 2:  # a t test needs two runs a side
        scores = a.accuracies[: 2 * half]
        # A split and its mirror image are one split, so the last run stays in the second group.
        alarms[tr("t test, {half} runs against {half}", half=half)] = [
            compare(scores[first], np.delete(scores, first), paired=False).p < alpha
            for first in choices(len(scores) - 1, half)]
    bars = {name: (100 * sum(x) / len(x), f"{percent(sum(x) / len(x), 0)} ({sum(x)}/{len(x)})")
            for name, x in alarms.items()}
    bars[tr("what a sound test promises")] = 100 * alpha, f"{100 * alpha:g}%"
    show(Bars(bars, tr("Comparisons that name a winner, %")))
    say("These comparisons share runs, so they are not independent trials: the rates are rough.")
    share = float(np.mean(by_bootstrap))
    if share > alpha:
        conclude("In {share} of pairs the bootstrap names a winner between a setting and itself. "
                 "It judges two trained models, and those can truly differ. To judge a setting, "
                 "test across seeds.", share=percent(share, 0))
    else:
        conclude("Here the bootstrap names a winner in {share} of pairs: this test set can hardly "
                 "tell the runs apart. It still judges trained models, not settings.",
                 share=percent(share, 0))


# ---- Demo 6: the sources of variance (方差来源) ------------------------------------------------


def one_source_at_a_time(o: Options, data: Data) -> dict[str, list[Call]]:
    """Calls that start from the first seed's run, and let a single thing vary."""
    # Without dropout there are no masks to vary, so use B if only B has it.
    cfg = o.b if o.b.get("dropout") and not o.a.get("dropout") else o.a
    usual, first = lecture.calls(cfg, o.seeds, data), o.seeds[0]

    def with_seeds(weights: int = first, order: int = first, masks: int = first) -> Call:
        if weights == order == masks == first:
            return usual[0]
        return partial(lecture.train_and_mark, cfg, weights, data, order_seed=order,
                       mask_seed=masks)

    def with_sample(seed: int) -> Call:
        train = lecture.make_data(o, train_seed=1000 + seed).train
        if train == data.train:  # a file has no other sample, so redraw it with replacement
            train = random.Random(seed).choices(train, k=len(train))
        return partial(lecture.train_and_mark, cfg, first, replace(data, train=train))

    varied = {tr("initial weights"): [with_seeds(weights=seed) for seed in o.seeds],
              tr("data order"): [with_seeds(order=seed) for seed in o.seeds]}
    if cfg.get("dropout"):
        varied[tr("dropout masks")] = [with_seeds(masks=seed) for seed in o.seeds]
    varied[tr("training sample")] = [with_sample(seed) for seed in o.seeds]
    return varied | {tr("the whole seed"): usual}


def demo_noise_sources(varied: dict[str, Runs], o: Options) -> None:
    """Which of the things that chance decides moves accuracy most?

    The idea: hold all but one of them fixed, and the SD that is left is that one's doing. If the
    sources simply added up, their variances (方差, SD²) would sum to that of the whole seed.

    The limit: they interact, so they need not. And an SD from ten runs is itself a rough guess.
    """
    *_, usual = varied.values()
    k, n = usual.marks.shape
    heading("Demo 6. Where does the noise come from?")
    ask("Which moves accuracy most: the initial weights, the data order, the dropout masks, the "
        "training sample or the test set?")
    if rare_cases.one_run(usual):
        return
    least, most = sd_interval(np.arange(k), alpha=o.alpha) / np.arange(k).std(ddof=1)  # per SD
    sd = {source: float(runs.accuracies.std(ddof=1)) for source, runs in varied.items()}
    *parts, _, together = sd.values()
    spread = {source: (least * x, x, most * x) for source, x in sd.items()}
    error = lecture.accuracy_error(usual.accuracies.mean(), n)
    spread[tr("test set")] = error, error, error
    say("Each row trains setting {name} {k} times, with one thing varied and all else fixed. The "
        "test set's row comes from demo 1's formula.", name="AB"[usual.cfg != o.a], k=k)
    show(Intervals({f"{100 * x[1]:5.2f} {source}": [100 * end for end in x]
                    for source, x in spread.items()},
                   tr("SD of accuracy, points"), tr("{level} interval", level=level(o.alpha))))
    say("An SD from {k} runs is rough: even on a bell curve, the true one may be {least:.2f} to "
        "{most:.2f} times what we measured. Nor need the parts add up, as they can interact. "
        "Summed as squares, the seed's {parts} parts come to {summed}; varied together they gave "
        "{together}.", k=k, least=least, most=most, parts=len(parts),
        summed=points(hypot(*parts)), together=points(together))
    rare_cases.impossible(most * max(sd.values()))

    del spread[tr("the whole seed")]
    top = max(spread, key=lambda source: spread[source][1])
    if rivals := [x for x in spread if x != top and spread[x][2] >= spread[top][0]]:
        conclude("No source here is larger than the {top}, but the ranking is uncertain: its "
                 "interval overlaps others ({rivals}).", top=top, rivals=listed(rivals))
    else:
        conclude("The largest single source here is the {top}, clear of all the others.", top=top)


# ---- Demo 7: power (检验功效) ------------------------------------------------------------------


def demo_seeds_needed(a: Runs, b: Runs, alpha: float) -> None:
    """If B were truly better, would an experiment of this size notice?

    The idea: the power of a test is its chance of p < alpha, given a true difference. The seeds'
    error shrinks as 1/√k, so half the difference takes four times the seeds. The test set's error
    does not shrink with seeds at all, so some differences stay out of reach.

    The limit: the plan is only as good as the SD that it starts from, and demo 6 showed how rough
    that is.
    """
    k, n = a.marks.shape
    heading("Demo 7. How many seeds do I need?")
    ask("Suppose that B were truly one point better. How many seeds would it take to show it?")
    if rare_cases.one_run(a) or rare_cases.same_runs(a, b):
        return
    noise = noise_terms(a.marks, b.marks, paired=True)  # the squared standard errors of B - A
    sd, test_error = sqrt(noise.seeds * k), sqrt(noise.test_set)
    if sd < 1e-12:
        conclude("Every seed gives the same gap, so there is no noise to plan with.")
        return
    say("B - A ({change}) has an SD of {sd} over our {k} seeds, and the test set adds a standard "
        "error of {error}, which no seeds remove. If those rough figures are right, this is the "
        "power: the chance of p < {alpha}, given a true difference.",
        change=change(a.cfg, b.cfg), sd=points(sd), k=k, error=points(test_error), alpha=alpha)
    power = partial(detection_chance, sd=sd, paired=True, test_error=test_error, examples=n,
                    alpha=alpha)
    wide_table({tr("seeds each"): SEED_COUNTS} | {  # a float can round to 1, and power never is
        points(gap): [percent(min(power(gap, seeds=x), 0.999), 0) for x in SEED_COUNTS]
        for gap in WORTH_FINDING})
    plans = {tr("from the SD alone"): 0.0, tr("with the test set's error"): test_error}
    wide_table({tr("seeds for a power of 80%"): map(points, WORTH_FINDING)} | {
        name: [seeds_needed(gap, sd, paired=True, test_error=error, examples=n, alpha=alpha)
               or tr("out of reach") for gap in WORTH_FINDING] for name, error in plans.items()})
    plan = seeds_needed(0.01, sd, paired=True, test_error=test_error, examples=n, alpha=alpha)
    conclude("{answer} Plan for the smallest difference that you care about, never for the one you "
             "observed: that holds the very luck that you want to rule out.",
             answer=tr("One point takes about {k:,} seeds each.", k=plan) if plan
             else tr("One point is out of reach: that takes a larger test set."))

    ask("Which would narrow the verdict more: twice the seeds, or twice the test data?")

    def margin(seeds: int, from_seeds: float, from_test_set: float) -> float:
        return hypot(t_quantile(1 - alpha / 2, seeds - 1) * sqrt(from_seeds),
                     t_quantile(1 - alpha / 2, n - 1) * sqrt(from_test_set))

    now = margin(k, noise.seeds, noise.test_set)
    more_seeds = margin(2 * k, noise.seeds / 2, noise.test_set)
    # Part of the seeds' noise is one run's luck on one example, and more examples shrink that too.
    more_data = margin(k, noise.seeds - noise.overlap / 2, noise.test_set / 2)
    margins = {tr("as it is"): now, tr("twice the seeds"): more_seeds,
               tr("twice the test data"): more_data}
    show(Bars({name: (100 * x, f"± {100 * x:.2f}") for name, x in margins.items()},
              tr("The verdict's margin, points"), full=100 * now))
    rare_cases.impossible(now)
    if abs(more_seeds - more_data) < 1e-4:
        conclude("Here the two help about equally.")
    elif more_seeds < more_data:
        conclude("Here more seeds help more.")
    else:
        conclude("Here more test data helps more.")


# ---- Demo 8: three ways to a false finding -----------------------------------------------------
# Every simulated run is a draw from one bell curve, so every "finding" is false.


def paired_t(gaps: Floats) -> Floats:
    """The mean gap in standard errors, for many experiments at once. The last axis is the seeds."""
    return np.asarray(gaps.mean(axis=-1) / gaps.std(axis=-1, ddof=1) * sqrt(gaps.shape[-1]))


def best_seed(rng: np.random.Generator) -> tuple[float, float]:
    """Report your best seed. Returns its average gain over A's mean, and B's mean's, in SDs.

    The best of many draws is high because it was picked: selection bias (选择偏差).
    """
    a, b = rng.normal(size=(2, TRIALS, SIMULATED_SEEDS))
    return float(b.max(axis=1).mean() - a.mean()), float(b.mean() - a.mean())


def peeking(rng: np.random.Generator, alpha: float) -> tuple[float, float]:
    """Add seeds until p < alpha. Returns its false alarms, and those of testing only at the end.

    This is optional stopping (选择性停止): p wanders, and every look is a new chance to dip.
    """
    a, b = rng.normal(size=(2, TRIALS, PEEK_TO))
    alarms = np.array([np.abs(paired_t((b - a)[:, :k])) > t_quantile(1 - alpha / 2, k - 1)
                       for k in range(PEEK_FROM, PEEK_TO + 1)])  # (looks, trials)
    return float(alarms.any(axis=0).mean()), float(alarms[-1].mean())


def many_variants(rng: np.random.Generator, alpha: float) -> tuple[float, float]:
    """Try many variants, and report any that passes. Returns its false alarms, and Holm's.

    These are multiple comparisons (多重比较). Holm's adjustment (Holm 校正) multiplies the smallest
    of m p-values by m, the next by m - 1 and so on, so that all together risk only alpha. These
    tries share their baseline's luck, so they raise fewer alarms than demo 2's independent ones.
    """
    baseline = rng.normal(size=(TRIALS, 1, SIMULATED_SEEDS))
    variants = rng.normal(size=(TRIALS, VARIANTS, SIMULATED_SEEDS))
    trials = [t_p_value(t, SIMULATED_SEEDS - 1) for t in paired_t(variants - baseline)]
    return (float(np.mean([min(p) < alpha for p in trials])),
            float(np.mean([min(holm(p)) < alpha for p in trials])))


def demo_false_findings(a: Runs, alpha: float) -> None:
    """What do three common habits find, when there is nothing to find?

    The idea: p keeps its promise for one test, planned beforehand. Choose what to report after
    looking, and luck gets many tries.

    The limit: these are simulations on a bell curve, of which only the SD comes from our runs.
    """
    heading("Demo 8. How to find an effect that isn't there")
    ask("Who has reported their best seed, run just a few more, or tried twenty ideas and kept "
        "one? What harm can it do?")
    sd, origin = 0.01, tr("assumed, as A's runs show no spread")
    if np.ptp(a.accuracies):
        sd, origin = float(a.accuracies.std(ddof=1)), tr("as measured on A")
    rng = np.random.default_rng(0)
    best, every = (sd * gain for gain in best_seed(rng))
    peeked, fixed = peeking(rng, alpha)
    tried, adjusted = many_variants(rng, alpha)

    say("We simulate {trials:,} experiments of each kind, in which no setting is truly better. "
        "Accuracies come from one bell curve with an SD of {sd} ({origin}).",
        trials=TRIALS, sd=points(sd), origin=origin)
    show(Bars({
        tr("report the best of {k} seeds", k=SIMULATED_SEEDS): (100 * best, signed(best)),
        tr("remedy: report all seeds"): (100 * every, signed(every)),
    }, tr("Apparent gain over the baseline's mean, points"), full=100 * best))
    show(Bars({
        tr("add seeds ({first} to {last}) until p < {alpha}",
           first=PEEK_FROM, last=PEEK_TO, alpha=alpha): rate(peeked),
        tr("remedy: fix {last} beforehand", last=PEEK_TO): rate(fixed),
        tr("try {m} variants on one baseline", m=VARIANTS): rate(tried),
        tr("remedy: Holm's adjustment"): rate(adjusted),
    }, tr("Experiments that end with a false finding, %")))
    say("Holm's adjustment charges for every try: it multiplies the smallest of the {m} p-values "
        "by {m}, the next by {next}, and so on.", m=VARIANTS, next=VARIANTS - 1)
    rare_cases.impossible(best)
    conclude("From nothing, the best seed gains {gain}, and false findings reach {worst}. With the "
             "remedies they are at most {cured}. Decide on the seeds and the comparisons before "
             "you look, and report them all.", gain=points(best),
             worst=percent(max(peeked, tried), 0), cured=percent(max(fixed, adjusted), 0))


# ---- Demo 9: learning curves (学习曲线) --------------------------------------------------------


def flattery(marks: Marks, size: int) -> float:
    """What one run gains by picking its best epoch on the `size` examples that it then reports.

    The idea: a best epoch is partly a better model and partly a lucky one, and only the better
    model carries over to other examples. So cut the (epochs, n) marks into small test sets. Let
    each pick its epoch, and see what that epoch scores on the others.
    """
    epochs, sets = len(marks), marks.shape[1] // size
    scores = marks[:, : sets * size].reshape(epochs, sets, size).mean(axis=2)  # (epochs, sets)
    gains = []
    for i in range(sets):
        best = scores[:, i].argmax()
        gains.append(scores[best, i] - np.delete(scores[best], i).mean())
    return float(np.mean(gains))


def demo_when_to_stop(a: Runs, b: Runs, o: Options) -> None:
    """Is the verdict about the settings, or about the moment at which we stopped?

    The idea: train for longer, and test every run after every epoch. While a curve is steep, a
    small head start is a large gap in accuracy, whether it comes from the seed or the setting.

    The limit: these tests count the seeds' luck only, and say nothing of later epochs.
    """
    heading("Demo 9. When do you stop? ({change})", change=change(o.a, o.b))
    ask("Train {times}× as long, and test after every epoch. When do the seeds differ most?",
        times=LONGER)
    if rare_cases.one_run(a):
        return
    x, y = (np.array([np.mean(run.curve, axis=1) for run in side.each]) for side in (a, b))
    sd, last = x.std(axis=0, ddof=1), x.shape[1]  # x and y are accuracies: (k, epochs)
    peak, both = int(sd.argmax()) + 1, min(last, y.shape[1])
    shown = sorted({*range(last, 0, -ceil(last / 10)), peak, both})
    labels = {i: tr("epoch {i:2}, SD {sd:5.2f}", i=i, sd=100 * sd[i - 1]) for i in shown}
    show(Curves({"A": 100 * x, "B": 100 * y}, tr("Test accuracy, %"), labels))
    conclude("A's seeds differ most after epoch {epoch}, with an SD of {most}. After the last it "
             "is {last}.", epoch=peak, most=points(sd.max()), last=points(sd[-1]))

    ask("Would the verdict be the same, wherever we stopped?")
    results = [compare(x[:, i], y[:, i], paired=True) for i in range(both)]
    # Every epoch gives luck another chance, so Holm's adjustment raises each p (see demo 8).
    adjusted = holm([each.p for each in results])
    winners = [winner(each, p, o.alpha) for each, p in zip(results, adjusted, strict=True)]
    at = [epoch - 1 for epoch in shown if epoch <= both]
    wide_table({tr("epoch"): [i + 1 for i in at],
                "A %": [f"{100 * x[:, i].mean():.2f}" for i in at],
                "B %": [f"{100 * y[:, i].mean():.2f}" for i in at],
                "B - A": [signed(results[i].difference) for i in at],
                tr("winner"): [winners[i] for i in at]})
    say("A winner has p below {alpha} in a paired t test over seeds, after Holm's adjustment for "
        "all {n} epochs.", alpha=o.alpha, n=both)
    wins = [tr("{who} wins at {n} of the {all} epochs.", who=who, n=winners.count(who), all=both)
            for who in "AB" if who in winners]
    conclude("{wins} Any verdict holds for one training budget, so report the budget.",
             wins=" ".join(wins) or tr("At no epoch is there enough evidence for a winner."))

    ask("Why not report each run's best epoch on the test set?")
    half = a.marks.shape[1] // 2  # there must be other examples to score on
    sizes = [size for size in SMALL_TEST_SETS if size <= half] or [half]
    gains = [float(np.mean([flattery(np.array(run.curve), size) for run in (*a.each, *b.each)]))
             for size in sizes]
    say("We cut the test set into smaller ones. Each picks a run's best epoch, which is then "
        "scored on the others. What does not carry over was luck.")
    show(Bars({tr("{n:,} example(s)", n=n): (100 * gain, signed(gain))
               for n, gain in zip(sizes, gains, strict=True)},
              tr("Gain from luck alone, points"), full=100 * max(gains)))
    conclude("Picked on {n:,} example(s), the best epoch's score is off by {gain}, on average. "
             "Choose the epoch on a validation set, and look at the test set once.",
             n=sizes[0], gain=points(gains[0], "+"))


# ---- Demo 10: tuning (调参) --------------------------------------------------------------------


def other_rates(cfg: Config, seeds: range, data: Data) -> list[list[Call]]:
    """Calls for a setting at its own learning rate, and at some round ones near it."""
    rates = {cfg["lr"], *(float(f"{x * cfg['lr']:.1g}") for x in RATE_FACTORS)}
    return [lecture.calls(cfg | {"lr": lr}, seeds, data) for lr in sorted(rates)]


def demo_tuning(tried_a: list[Runs], tried_b: list[Runs], o: Options) -> None:
    """Was it the change, or the tuning?

    The idea: a learning rate that suits A need not suit B. So let each choose its own, on a
    validation set (验证集), and judge on examples that had no say in the choice. Tuning only your
    own method adds the gain from tuning to that from your idea, and no test can tell them apart.

    The limit: this tunes one knob, on a few values. And the same seeds choose and are judged, so a
    rate that was lucky on them keeps that luck. New seeds would settle it.
    """
    heading("Demo 10. The change, or the tuning? ({change})", change=change(o.a, o.b))
    ask("Many a paper tunes its own method, and leaves the baseline as it found it. We tune B's "
        "learning rate. Does the verdict depend on where A's was left?")
    if rare_cases.one_run(tried_a[0]):
        return
    half = tried_a[0].marks.shape[1] // 2  # the first half of the examples chooses; the rest judges
    own_a, own_b = (next(runs for runs in tried if runs.cfg == cfg)
                    for tried, cfg in ((tried_a, o.a), (tried_b, o.b)))
    best_a, best_b = (max([own, *tried], key=lambda runs: runs.marks[:, :half].mean())
                      for own, tried in ((own_a, tried_a), (own_b, tried_b)))  # a tie keeps its own

    def judge(a: Runs, b: Runs) -> Comparison:
        return compare(a.marks[:, half:], b.marks[:, half:], paired=True, alpha=o.alpha)

    say("On a validation set of {n:,} example(s), B does best at lr {lr:g}, of {rates}. The other "
        "examples judge that B against A, at each of A's rates:", n=half, lr=best_b.cfg["lr"],
        rates=listed(f"{runs.cfg['lr']:g}" for runs in tried_b))
    results, rows, drawn = {a: judge(a, best_b) for a in tried_a}, [], {}
    for a, x in results.items():
        marks = [tr("its own")] * (a is own_a) + [tr("its best")] * (a is best_a)
        name = listed([f"{a.cfg['lr']:g}", *marks])
        rows.append([name, signed(x.difference), span(x.low, x.high), p_figure(x.p, o.alpha),
                     winner(x, x.p, o.alpha)])
        drawn[name] = [100 * (x.difference if end is None else end)
                       for end in (x.low, x.difference, x.high)]
    show(Intervals(drawn, tr("B - A, points"), tr("{level} interval", level=level(o.alpha))))
    table("A's lr | B - A | interval | p | winner", rows)
    rare_cases.impossible(*(end for x in results.values() for end in (x.low, x.high)))
    if len({row[-1] for row in rows}) > 1:
        finding = tr("With B tuned, the verdict depends only on where A was left.")
    else:
        finding = tr("With B tuned, the verdict here is the same wherever A was left.")
    conclude("Untuned, B - A is {untuned}. {finding} The fair row is A's best, {fair}. Tune the "
             "baseline as hard as your own method, and say how.", finding=finding,
             untuned=points(judge(own_a, own_b).difference, "+"),
             fair=points(results[best_a].difference, "+"))


# ---- The outline -------------------------------------------------------------------------------


def opening(o: Options, data: Data) -> None:
    if not o.flags.demo:
        heading("Seeds and significance: how people fool themselves")
        ask("Luck gets into an accuracy in two ways. Which? And which does the bootstrap miss?")
        conclude("Through the seed, and through the examples that happen to be in the test set. "
                 "The bootstrap redraws only the test set, so it misses the luck of the seed.")
        say("We go on with the first hour's A and B ({change}), on seeds {seeds}.",
            change=change(o.a, o.b), seeds=ranges(o.seeds))
    for note in data.notes:
        say(note)


def second_hour(o: Options) -> None:
    data, a, b = lecture.experiment(o)
    opening(o, data)
    varied = one_source_at_a_time(o, data) if 6 in o.demos else {}
    longer = [lecture.calls(cfg | {"epochs": LONGER * cfg["epochs"]}, o.seeds, data, curve=True)
              for cfg in (o.a, o.b)]
    rates_a, rates_b = (other_rates(cfg, o.seeds, data) for cfg in (o.a, o.b))
    train_ahead(o.demos, {5: [a], 6: [*varied.values()], 7: [a, b], 8: [a], 9: longer,
                          10: rates_a + rates_b})
    if 5 in o.demos:
        demo_against_itself(train_all(a), o.alpha)
    if 6 in o.demos:
        demo_noise_sources({source: train_all(each) for source, each in varied.items()}, o)
    if 7 in o.demos:
        demo_seeds_needed(train_all(a), train_all(b), o.alpha)
    if 8 in o.demos:
        demo_false_findings(train_all(a), o.alpha)
    if 9 in o.demos:
        demo_when_to_stop(train_all(longer[0]), train_all(longer[1]), o)
    if 10 in o.demos:
        demo_tuning([*map(train_all, rates_a)], [*map(train_all, rates_b)], o)


def main(argv: Sequence[str] | None = None) -> None:
    """Give the second hour. `argv` holds the flags, and defaults to the command line."""
    course.give(second_hour, lecture.experiment, lecture.settings(demos=range(5, 11)), argv)


if __name__ == "__main__":
    main()
