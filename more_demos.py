"""The second hour: how people fool themselves. Read seeds_and_significance.py first.

    python more_demos.py            takes the first hour's settings and flags

    Demo 5    How often does a setting beat itself?
    Demo 6    Where does the noise come from?
    Demo 7    How many seeds do I need?
    Demo 8    How do people find effects that are not there?
    Demo 9    When do you stop training?
    Demo 10   Was it the change, or the tuning?

`second_hour`, at the bottom, is the outline. These demos run their tests hundreds of times, so they
call the quick versions in significance.py. Its `compare` is the first hour's verdict: it returns
the gap as .difference, the confidence interval as .low and .high, and the p-value as .p. Given
marks (k, n), it counts the luck of the seeds and of the test set. Given accuracies (k,), it is the
plain t test, and counts only the luck of the seeds.
"""

import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

import seeds_and_significance as first_hour
import significance
from backstage.common import narration, plots, words
from backstage.common.narration import ask, conclude, heading, say, show, table, tr
from backstage.lecture import give, rare_cases, settings
from backstage.lecture.options import Options
from backstage.lecture.runs import Config, Data, Floats, Marks, Runs
from backstage.lecture.training import Job, start

# Demo 5
MOST_COMPARISONS = 200  # if more are possible, we draw this many at random

# Demo 7
GAPS_TO_PLAN_FOR = (0.005, 0.01, 0.02)
SEED_COUNTS = (3, 5, 10, 20, 50, 100)
TRUE_GAP = 0.01  # in the simulated labs' world, B is better by this much
LABS = 10_000  # that we simulate,
LABS_DRAWN = 20  # and the first so many are in the picture

# Demo 8
TRIALS = 2000  # simulated experiments of each kind
SIMULATED_SEEDS = 10
FIRST_LOOK = 3  # the impatient researcher first tests after this many seeds,
LAST_LOOK = 30  # and gives up after this many
VARIANTS = 20

# Demo 9
LONGER = 2  # we train for this many times the epochs
SMALL_TEST_SETS = (100, 300, 1000)  # their sizes

# Demo 10
RATE_FACTORS = (1 / 3, 10 / 3, 10)  # multiples of each rate, so 0.003 brings 0.001, 0.01 and 0.03


def winner_of(gap: float, p: float, alpha: float) -> str:
    """For a table: "A", "B", or "-" if there is not enough evidence."""
    if p >= alpha:
        return "-"
    return "B" if gap > 0 else "A"


def share_bar(share: float) -> plots.Bar:
    """A bar for a chart, such as 27%."""
    return plots.Bar(100 * share, words.percent(share, digits=0))


def gap_bar(gap: float) -> plots.Bar:
    """A bar for a chart, such as +1.39 points."""
    return plots.Bar(100 * gap, words.signed(gap))


# ---- Demo 5: a test of the tests ---------------------------------------------------------------


def demo_against_itself(a: Runs, alpha: float) -> None:
    """How often does a test name a winner between a setting and itself?

    The idea: here both sides have the same setting, so a claim that one setting is better is always
    a false alarm. A test of settings should make it in at most a share alpha of the comparisons. We
    try Welch's t test (Welch t 检验), which is the t test for unpaired groups, on half of the runs
    against the other half. We also try demo 3's bootstrap on one run against another. That is not
    wrong if it names a winner, since it answers another question: which trained model is better?

    The limit: the comparisons share runs, so the rates are only rough estimates.
    """
    heading("Demo 5. A against itself")
    ask(
        "These runs differ only in their seed, so neither side of a comparison has the better "
        "setting. How often does a test name a winner anyway?"
    )
    if rare_cases.one_run(a):
        return

    by_bootstrap = alarms_of_the_bootstrap(a, alpha)
    bars = {tr("bootstrap, 1 run against 1"): alarm_bar(by_bootstrap)}
    half = len(a.seeds) // 2
    if half >= 2:  # a t test needs two runs on each side
        label = tr("t test, {half} runs against {half}", half=half)
        bars[label] = alarm_bar(alarms_of_the_t_test(a, half, alpha))
    bars[tr("alpha, the rate that we accept")] = plots.Bar(100 * alpha, f"{100 * alpha:g}%")
    show(plots.Bars(bars, axis=tr("Comparisons that name a winner, %")))
    say("These comparisons share runs, so the rates are only rough estimates.")

    share = sum(by_bootstrap) / len(by_bootstrap)
    if share > alpha:
        conclude(
            "In {share} of the pairs, the bootstrap names a winner between a setting and itself. "
            "That is no fault of the test: it compares two trained models, and those can truly "
            "differ. To compare settings, test across seeds.",
            share=words.percent(share, digits=0),
        )
    else:
        conclude(
            "Here the bootstrap names a winner in {share} of the pairs, so this test set can "
            "hardly tell the runs apart. Even so, the bootstrap compares trained models, and not "
            "settings.",
            share=words.percent(share, digits=0),
        )


def alarms_of_the_bootstrap(a: Runs, alpha: float) -> list[bool]:
    """For each pair of runs, whether the bootstrap names a winner."""
    alarms = []
    for i, j in ways_to_choose(2, among=len(a.seeds)):
        winner = significance.better_model(a.marks[i], a.marks[j], alpha=alpha)
        alarms.append(winner is not None)
    return alarms


def alarms_of_the_t_test(a: Runs, half: int, alpha: float) -> list[bool]:
    """For each way to split the runs into two halves, whether the t test names a winner."""
    accuracies = a.accuracies[: 2 * half]
    alarms = []
    # The last run always stays in the second half. Otherwise we would meet every split twice.
    for chosen in ways_to_choose(half, among=len(accuracies) - 1):
        first_half = accuracies[chosen]
        second_half = np.delete(accuracies, chosen)
        result = significance.compare(first_half, second_half, paired=False)
        alarms.append(result.p < alpha)
    return alarms


def ways_to_choose(size: int, among: int) -> list[list[int]]:
    """Every way to choose `size` of the positions 0, 1, 2 …, or a random sample of those ways."""
    if math.comb(among, size) <= MOST_COMPARISONS:
        return [list(way) for way in itertools.combinations(range(among), size)]
    rng = np.random.default_rng(0)
    ways: list[list[int]] = []
    while len(ways) < MOST_COMPARISONS:
        way = sorted(rng.choice(among, size, replace=False).tolist())
        if way not in ways:
            ways.append(way)
    return ways


def alarm_bar(alarms: list[bool]) -> plots.Bar:
    """A bar for a chart, such as 78% (35/45)."""
    share = sum(alarms) / len(alarms)
    return plots.Bar(100 * share, f"{words.percent(share, digits=0)} ({sum(alarms)}/{len(alarms)})")


# ---- Demo 6: the sources of variance (方差来源) ------------------------------------------------


def train_by_source(options: Options, data: Data) -> dict[str, Runs]:
    """For each source of noise, k runs in which only that source changes."""
    # Without dropout there are no masks to vary, so we use B if only B has dropout.
    a_has_dropout = options.a.get("dropout", 0) > 0
    b_has_dropout = options.b.get("dropout", 0) > 0
    cfg = options.b if b_has_dropout and not a_has_dropout else options.a
    seeds = options.seeds
    fixed = seeds[0]  # the seed of everything that does not change

    def start_one(data: Data, weight_seed: int, order_seed: int, mask_seed: int) -> Job:
        """Start one run, as `train_runs` does, but with three seeds of our choice."""
        train_and_mark = first_hour.train_and_mark
        return start(
            train_and_mark, cfg, weight_seed, data, order_seed=order_seed, mask_seed=mask_seed
        )

    # The keys are shown in the demo's picture, so we translate them.
    started = {}
    started[tr("initial weights")] = [start_one(data, seed, fixed, fixed) for seed in seeds]
    started[tr("data order")] = [start_one(data, fixed, seed, fixed) for seed in seeds]
    if a_has_dropout or b_has_dropout:
        started[tr("dropout masks")] = [start_one(data, fixed, fixed, seed) for seed in seeds]
    samples = [with_another_training_set(data, options, seed) for seed in seeds]
    started[tr("training sample")] = [start_one(other, fixed, fixed, fixed) for other in samples]

    runs = {source: Runs(cfg, np.array(seeds), data, started[source]) for source in started}
    runs[tr("the whole seed")] = first_hour.train_runs(cfg, seeds, data)
    return runs


def with_another_training_set(data: Data, options: Options, seed: int) -> Data:
    """The same data, but with training examples that we might have had instead."""
    train_seed = options.train_seed + 1000 + seed  # far from the seed of our own training set
    other_options = replace(options, train_seed=train_seed, test_size=0)  # a copy, with changes
    train = first_hour.make_data(other_options).train
    if train == data.train:  # a user's file has no other sample, so we resample it, as in demo 3
        train = random.Random(seed).choices(train, k=len(train))
    return replace(data, train=train)


def demo_noise_sources(runs_by_source: dict[str, Runs], options: Options) -> None:
    """Which of the random choices changes accuracy most?

    The idea: if we fix all of them but one, the SD that remains is due to that one. If the sources
    did not affect each other, the variances (方差, SD²) of the initial weights, the data order and
    the dropout masks would add up to the variance of the whole seed.

    The limit: the sources do affect each other. And an SD from ten runs is only a rough estimate.
    """
    usual = runs_by_source[tr("the whole seed")]
    k = len(usual.seeds)
    n = len(usual.data.test)
    heading("Demo 6. Where does the noise come from?")
    ask(
        "Which changes the accuracy most: the initial weights, the data order, the dropout masks, "
        "the training sample or the test set?"
    )
    if rare_cases.one_run(usual):
        return
    runs_by_source = rare_cases.sources_that_varied(runs_by_source)
    if tr("the whole seed") not in runs_by_source:
        return

    low_factor, high_factor = uncertainty_of_an_sd(k, options.alpha)
    sds = {}  # in points, each with its confidence interval
    for source, runs in runs_by_source.items():
        sd = runs.accuracies.std(ddof=1)
        sds[source] = plots.in_points(low_factor * sd, sd, high_factor * sd)
    test_error = first_hour.accuracy_error(usual.accuracies.mean(), n)
    sds[tr("test set")] = plots.in_points(None, test_error, None)  # a formula has no interval

    say(
        "For each row we trained setting {name} {k} times, and varied only what the row names. "
        "The whole seed sets the weights, the order and any masks. The row of the test set comes "
        "from demo 1's formula.",
        name="A" if usual.cfg == options.a else "B",
        k=k,
    )
    rows = {f"{sd.estimate:5.2f} {source}": sd for source, sd in sds.items()}
    meaning = tr("{level} interval", level=words.level(options.alpha))
    show(plots.Intervals(rows, axis=tr("SD of accuracy, points"), meaning=meaning))

    whole_seed = sds.pop(tr("the whole seed"))
    parts_of_the_seed = [tr("initial weights"), tr("data order"), tr("dropout masks")]
    variances = [sds[part].estimate ** 2 for part in parts_of_the_seed if part in sds]
    say(
        "An SD from {k} runs is rough: the true one may be {least:.2f} to {most:.2f} times what "
        "we measured. If the seed's {parts} part(s) did not affect each other, the whole seed's "
        "SD would be {summed}. We measured {together}.",
        k=k,
        least=low_factor,
        most=high_factor,
        parts=len(variances),
        summed=words.points(math.sqrt(sum(variances)) / 100),
        together=words.points(whole_seed.estimate / 100),
    )
    rare_cases.impossible_gap(max(sd.high for sd in rows.values()) / 100)
    name_the_largest_source(sds)


def uncertainty_of_an_sd(k: int, alpha: float) -> tuple[float, float]:
    """The confidence interval of an SD from k runs, as multiples of that SD.

    For ten runs and 95%, they are 0.69 and 1.83. They do not depend on the scores, so we can find
    them from any k numbers.
    """
    numbers = np.arange(k)
    low, high = significance.sd_interval(numbers, alpha=alpha)
    sd = numbers.std(ddof=1)
    return low / sd, high / sd


def name_the_largest_source(sds: dict[str, plots.Interval]) -> None:
    """Say which SD is the largest, and whether its interval overlaps those of the others."""
    largest = max(sds, key=lambda source: sds[source].estimate)
    others = [source for source in sds if source != largest]
    overlapping = [source for source in others if sds[source].high >= sds[largest].low]
    if overlapping:
        conclude(
            "The largest single source here is the {top}. But the ranking is uncertain, because "
            "its interval overlaps those of others ({rivals}).",
            top=largest,
            rivals=words.listed(overlapping),
        )
    else:
        conclude(
            "The largest single source here is the {top}, clearly above the others.", top=largest
        )


# ---- Demo 7: power (检验功效) ------------------------------------------------------------------


@dataclass(frozen=True)
class Errors:
    """The standard errors of the gap between two settings, with k seeds and n test examples."""

    k: int
    n: int
    of_seeds: float  # more seeds make this smaller
    of_test_set: float  # only more test examples make this smaller
    of_leftover: float  # the part of the seeds' error that more test examples also make smaller


def standard_errors(a: Runs, b: Runs) -> Errors:
    """How much the gap between two settings varies with the seeds, and with the test set.

    The idea: B's marks minus A's form a table, with a row for each seed and a column for each
    example. Think of each cell as a sum:

        cell = the true gap + the effect of its seed + the effect of its example + a leftover

    Our gap is the mean of the k row means, so as in demo 1, the seeds give it their variance
    divided by k. It is also the mean of the n column means, so the test set gives it their variance
    divided by n. But the leftovers make both kinds of mean vary, and we must not count them twice.
    So we subtract them from the test set's variance.
    """
    differences = b.marks.astype(float) - a.marks.astype(float)  # (k, n)
    k, n = differences.shape
    row_means = differences.mean(axis=1, keepdims=True)  # (k, 1)
    column_means = differences.mean(axis=0, keepdims=True)  # (1, n)
    variance_from_seeds = row_means.var(ddof=1) / k
    variance_from_examples = column_means.var(ddof=1) / n

    # Both kinds of mean contain the overall mean, so we subtract that twice, and add it back once.
    leftovers = differences - row_means - column_means + differences.mean()
    degrees_of_freedom = (k - 1) * (n - 1)  # every row and every column of leftovers adds up to 0
    variance_of_one_leftover = np.sum(leftovers**2) / degrees_of_freedom
    variance_from_leftovers = variance_of_one_leftover / (k * n)  # the gap averages k × n of them

    # These are estimates, so by chance the part could come out larger than the whole.
    return Errors(
        k=k,
        n=n,
        of_seeds=math.sqrt(variance_from_seeds),
        of_test_set=math.sqrt(max(0, variance_from_examples - variance_from_leftovers)),
        of_leftover=math.sqrt(min(variance_from_seeds, variance_from_leftovers)),
    )


def margin_of(errors: Errors, alpha: float) -> float:
    """How far the verdict's interval reaches to each side.

    Two independent errors x and y do not add up to x + y, but to sqrt(x² + y²).
    """
    margin_of_seeds = significance.t_quantile(1 - alpha / 2, errors.k - 1) * errors.of_seeds
    margin_of_test_set = significance.t_quantile(1 - alpha / 2, errors.n - 1) * errors.of_test_set
    return math.sqrt(margin_of_seeds**2 + margin_of_test_set**2)


def demo_seeds_needed(a: Runs, b: Runs, alpha: float) -> None:
    """If B were truly better, would an experiment of this size find that out?

    The idea: the power of a test is its probability of p < alpha, when there is a true difference.
    The seeds' error shrinks as 1/√k, so half the difference takes roughly four times the seeds. The
    test set's error does not shrink with more seeds, so some differences are too small to find.

    The limit: the plan is only as good as the SD that it starts from, and demo 6 showed how rough
    that estimate is.
    """
    heading("Demo 7. How many seeds do I need?")
    if rare_cases.nothing_to_test(a, b):
        return
    errors = standard_errors(a, b)
    if errors.of_seeds < 1e-12:
        conclude("Every seed gives the same gap, so there is no noise to plan with.")
        return

    ask("How much of the test set's noise stays in B - A, however many seeds we run?")
    explain_the_test_set_error(a, b, errors, alpha)

    ask("Suppose that B were truly one point better. How many seeds would it take to show it?")
    plan_the_seeds(errors, settings.change(a.cfg, b.cfg), alpha)

    ask(
        "{labs} labs each run our experiment, in a world where B is truly {gap} better. How many "
        "find the gain, and how large do they think it is?",
        labs=LABS_DRAWN,
        gap=words.points(TRUE_GAP),
    )
    labs = simulate_labs(errors, alpha)
    draw_the_first_labs(labs, errors.k, alpha)
    count_all_the_labs(labs, errors.k, alpha)

    ask("Which would narrow the verdict's interval more: twice the seeds, or twice the test data?")
    compare_two_remedies(errors, alpha)


def explain_the_test_set_error(a: Runs, b: Runs, errors: Errors, alpha: float) -> None:
    """Follow the test set's standard error from one accuracy to the verdict's margin."""
    n = errors.n
    of_one_accuracy = first_hour.accuracy_error(a.accuracies.mean(), n)

    # The two models of the first seed. Without pairing, their errors are independent.
    error_a = first_hour.accuracy_error(a.accuracies[0], n)
    error_b = first_hour.accuracy_error(b.accuracies[0], n)
    without_pairing = math.sqrt(error_a**2 + error_b**2)
    differences = b.marks[0].astype(int) - a.marks[0].astype(int)  # (n,)
    with_pairing = differences.std() / math.sqrt(n)

    rows = [
        [tr("1. one accuracy (demo 1)"), words.plain_points(of_one_accuracy)],
        [
            tr("2. the first seed's gap, on two separate test sets"),
            words.plain_points(without_pairing),
        ],
        [tr("3. the same gap, on one test set (demo 3)"), words.plain_points(with_pairing)],
        [tr("4. the mean gap, over many seeds"), words.plain_points(errors.of_test_set)],
    ]
    table("the test set's standard error in | points", rows)
    say(
        "Row 3: on the same test set, an example that both models get right, or both get wrong, "
        "adds nothing to the gap."
    )
    say(
        "Row 4: an example may favour A with one seed, and B with another. Over many seeds, that "
        "averages out. Only the examples that keep favouring one setting are left."
    )

    t_seeds = significance.t_quantile(1 - alpha / 2, errors.k - 1)
    t_test_set = significance.t_quantile(1 - alpha / 2, n - 1)
    of_seeds = f"({t_seeds:.3f} × {100 * errors.of_seeds:.3f})^2"
    of_test_set = f"({t_test_set:.3f} × {100 * errors.of_test_set:.3f})^2"
    say("The report's interval multiplies each error by its own t, and combines them:")
    narration.verbatim(
        f"sqrt({of_seeds} + {of_test_set}) = {words.points(margin_of(errors, alpha))}"
    )
    conclude(
        "The standard error of B - A is {seeds} from the seeds, and {test_set} from the test set.",
        seeds=words.points(errors.of_seeds),
        test_set=words.points(errors.of_test_set),
    )


def plan_the_seeds(errors: Errors, what_changed: str, alpha: float) -> None:
    """Show the power for several numbers of seeds, and the seeds needed for a power of 80%."""
    sd = errors.of_seeds * math.sqrt(errors.k)  # the SD of one seed's gap

    def power(gap: float, seeds: int) -> str:
        chance = significance.detection_chance(
            gap,
            sd,
            seeds,
            paired=True,
            test_error=errors.of_test_set,
            examples=errors.n,
            alpha=alpha,
        )
        return words.percent(min(chance, 0.999), digits=0)  # it can round to 1, but it is never 1

    def needed(gap: float, test_error: float) -> int | None:  # None if no number is enough
        return significance.seeds_needed(
            gap, sd, paired=True, test_error=test_error, examples=errors.n, alpha=alpha
        )

    say(
        "Over our {k} seeds, B - A ({change}) has an SD of {sd}. The test set adds its error of "
        "{error}. If these rough figures are right, the table gives the power: the probability of "
        "p < {alpha}, for each true difference.",
        change=what_changed,
        sd=words.points(sd),
        k=errors.k,
        error=words.points(errors.of_test_set),
        alpha=alpha,
    )
    seed_counts = sorted({*SEED_COUNTS, errors.k})
    powers = {tr("seeds per setting"): [str(seeds) for seeds in seed_counts]}
    for gap in GAPS_TO_PLAN_FOR:
        powers[words.points(gap)] = [power(gap, seeds) for seeds in seed_counts]
    narration.wide_table(powers)

    never = tr("never enough")
    without_test_error = [needed(gap, 0) for gap in GAPS_TO_PLAN_FOR]
    with_test_error = [needed(gap, errors.of_test_set) or never for gap in GAPS_TO_PLAN_FOR]
    narration.wide_table(
        {
            tr("seeds for a power of 80%"): [words.points(gap) for gap in GAPS_TO_PLAN_FOR],
            tr("from the SD alone"): without_test_error,
            tr("with the test set's error"): with_test_error,
        }
    )

    for_one_point = needed(0.01, errors.of_test_set)
    if for_one_point is None:
        answer = tr("No number of seeds is enough for one point: that takes a larger test set.")
    else:
        answer = tr("One point takes about {k:,} seeds for each setting.", k=for_one_point)
    conclude(
        "{answer} Plan for the smallest difference that you care about. Never plan for the one "
        "that you observed, because it includes the luck that you want to rule out.",
        answer=answer,
    )


@dataclass(frozen=True)
class Labs:
    """What many labs report. Each array has an item for each lab."""

    gaps: Floats  # the mean of B - A over the lab's own seeds
    lows: Floats  # the ends of its confidence interval
    highs: Floats
    misses: Any  # whether that interval does not contain the true gap
    is_significant: Any  # whether it does not contain zero


def simulate_labs(errors: Errors, alpha: float) -> Labs:
    """Many labs run our experiment, each with seeds and a test set of its own.

    The idea: in a real experiment we never know the true gap, so we cannot see whether an interval
    contains it. In a simulation we choose the truth, and add as much noise as we measured.

    The limit: the noise here follows a bell curve exactly, and the labs know the test set's error.
    """
    k = errors.k
    sd = errors.of_seeds * math.sqrt(k)  # the SD of one seed's gap
    rng = np.random.default_rng(0)
    luck_of_seeds = rng.normal(scale=sd, size=(LABS, k))
    luck_of_test_set = rng.normal(scale=errors.of_test_set, size=(LABS, 1))  # one for all k seeds
    gaps_by_seed = TRUE_GAP + luck_of_seeds + luck_of_test_set  # (labs, k)

    # Each lab works out the verdict's interval, from its own k gaps.
    gaps = gaps_by_seed.mean(axis=1)  # (labs,)
    own_errors = gaps_by_seed.std(axis=1, ddof=1) / math.sqrt(k)
    errors_by_lab = [replace(errors, of_seeds=own) for own in own_errors]  # changed copies of ours
    margins = np.array([margin_of(lab_errors, alpha) for lab_errors in errors_by_lab])
    lows = gaps - margins
    highs = gaps + margins

    misses = (lows > TRUE_GAP) | (highs < TRUE_GAP)
    is_significant = (lows > 0) | (highs < 0)
    return Labs(gaps, lows, highs, misses, is_significant)


def draw_the_first_labs(labs: Labs, k: int, alpha: float) -> None:
    """Their intervals against the true gap, for the class to count."""
    intervals = {}
    for number, i in enumerate(first_labs_in_order(labs), start=1):
        label = tr("lab {number:2}", number=number)
        intervals[label] = plots.in_points(labs.lows[i], labs.gaps[i], labs.highs[i])

    say(
        "This is a simulation, with no training. Each lab draws {k} seeds and a test set, with the "
        "noise that we measured. The labs are sorted by the gap that they found. Count the "
        "intervals that miss the true gap. Then count the significant ones, which do not contain "
        "zero.",
        k=k,
    )
    meaning = tr("{level} interval", level=words.level(alpha))
    show(plots.Intervals(intervals, tr("B - A, points"), meaning, truth=100 * TRUE_GAP))
    rare_cases.impossible_gap(labs.lows[:LABS_DRAWN].min(), labs.highs[:LABS_DRAWN].max())


def first_labs_in_order(labs: Labs) -> list[int]:
    """The positions of the labs in the picture, from the lowest measured gap to the highest."""
    return list(np.argsort(labs.gaps[:LABS_DRAWN]))


def which_in_the_picture(labs: Labs, is_chosen: Any) -> str:
    """How many of the labs in the picture are chosen, and which: "2 labs (no. 1, 20)"."""
    in_order = is_chosen[first_labs_in_order(labs)]
    numbers = np.flatnonzero(in_order) + 1
    if len(numbers) == 0:
        return tr("none")
    return tr("{n} lab(s) (no. {numbers})", n=len(numbers), numbers=words.ranges(numbers))


def count_all_the_labs(labs: Labs, k: int, alpha: float) -> None:
    """The same three things that the picture shows, as figures over all the labs.

    If few labs find the gain, those that do were lucky: their noise made it look larger. This is
    called the winner's curse (赢家诅咒).
    """
    finds_a_gain = labs.is_significant & (labs.gaps > 0)
    say(
        "In the picture, the interval misses the true gap for {drawn}. But {some} labs are few, so "
        "we simulated {labs:,}, and there it misses for {share}. That is what {level} means: such "
        "an interval misses in about {alpha} of the experiments.",
        drawn=which_in_the_picture(labs, labs.misses),
        some=LABS_DRAWN,
        labs=LABS,
        share=words.percent(labs.misses.mean(), digits=1),
        alpha=f"{100 * alpha:g}%",
        level=words.level(alpha),
    )
    if labs.misses.mean() < 0.8 * alpha:
        say("Here it misses less often, because our way to combine two errors is cautious.")

    power = labs.is_significant.mean()
    finding = tr(
        "In the picture, the result is significant for {drawn}. Among all {labs:,} labs, it is "
        "for {share}. That is the power with {k} seeds, which the table above gave by a formula.",
        drawn=which_in_the_picture(labs, labs.is_significant),
        labs=LABS,
        share=words.percent(power, digits=1),
        k=k,
    )
    losses = np.sum(labs.is_significant & (labs.gaps < 0))
    if losses > 0:
        by_bad_luck = tr("For {n:,} of all those labs, the significant result is a loss.", n=losses)
        finding = words.sentences(finding, by_bad_luck)
    if power < 0.5:
        finding = words.sentences(
            finding, tr("So most labs find nothing, although the gain is real.")
        )
    say(finding)
    if not finds_a_gain.any():
        conclude("No lab finds the gain.")
        return

    reported = labs.gaps[finds_a_gain].mean()
    if reported > 1.1 * TRUE_GAP:
        lesson = tr(
            "A lab finds the gain more easily if its luck makes the gain look larger. So with few "
            "seeds, or a small test set, a significant result tends to overstate the gain."
        )
    else:
        lesson = tr("With this much power, a significant result hardly overstates the gain.")
    conclude(
        "Of all {labs:,} labs, {finders:,} find a significant gain. Those report {reported} on "
        "average, which is {times:.1f} times the truth. {lesson}",
        labs=LABS,
        finders=finds_a_gain.sum(),
        reported=words.signed_points(reported),
        times=reported / TRUE_GAP,
        lesson=lesson,
    )


def compare_two_remedies(errors: Errors, alpha: float) -> None:
    """The margin with twice the seeds, and with twice the test examples."""
    # Twice the seeds halve the seeds' variance.
    twice_the_seeds = replace(errors, k=2 * errors.k, of_seeds=errors.of_seeds / math.sqrt(2))

    # Twice the examples halve the test set's variance, and the leftovers' part of the seeds'.
    variance_from_seeds = errors.of_seeds**2 - errors.of_leftover**2 / 2
    twice_the_data = replace(
        errors,
        of_seeds=math.sqrt(variance_from_seeds),
        of_test_set=errors.of_test_set / math.sqrt(2),
    )

    now = margin_of(errors, alpha)
    with_more_seeds = margin_of(twice_the_seeds, alpha)
    with_more_data = margin_of(twice_the_data, alpha)

    margins = {
        tr("as it is"): now,
        tr("twice the seeds"): with_more_seeds,
        tr("twice the test data"): with_more_data,
    }
    bars = {
        name: plots.Bar(100 * size, f"± {words.plain_points(size)}")
        for name, size in margins.items()
    }
    show(plots.Bars(bars, axis=tr("The verdict's margin, points"), full=100 * now))
    rare_cases.impossible_gap(now)
    say("More test data also steadies each seed's gap, so it can shrink both errors.")
    if abs(with_more_seeds - with_more_data) < 0.0001:
        conclude("Here the two help about equally.")
    elif with_more_seeds < with_more_data:
        conclude("Here more seeds help more.")
    else:
        conclude("Here more test data helps more.")


# ---- Demo 8: three ways to a false finding -----------------------------------------------------
# Every simulated score is drawn from the same bell curve, so every "finding" is false.


def demo_false_findings(a: Runs, alpha: float) -> None:
    """What do three common habits find, when there is nothing to find?

    The idea: a false alarm has a probability of alpha only in a single test that was planned in
    advance. If you choose what to report after looking, luck gets many chances.

    The limit: these are simulations on a bell curve. Only its SD comes from our runs.
    """
    heading("Demo 8. How to find an effect that isn't there")
    ask(
        "Have you ever reported your best seed, run a few more seeds, or tried many ideas and "
        "kept one? What harm can that do?"
    )
    if a.accuracies.min() < a.accuracies.max():
        sd = a.accuracies.std(ddof=1)
        origin = tr("as measured on A")
    else:
        sd = 0.01
        origin = tr("assumed, as A's runs show no spread")

    rng = np.random.default_rng(0)
    gain_of_the_best, gain_of_all = best_seed(rng, sd)
    alarms_when_peeking, alarms_at_the_end = peeking(rng, alpha)
    alarms_of_variants, alarms_after_holm = many_variants(rng, alpha)

    say(
        "We simulate {trials:,} experiments of each kind, with no true difference. All accuracies "
        "come from one bell curve, with an SD of {sd} ({origin}).",
        trials=TRIALS,
        sd=words.points(sd),
        origin=origin,
    )
    gains = {
        tr("report the best of {k} seeds", k=SIMULATED_SEEDS): gap_bar(gain_of_the_best),
        tr("remedy: report all seeds"): gap_bar(gain_of_all),
    }
    axis = tr("Apparent gain over the baseline's mean, points")
    show(plots.Bars(gains, axis, full=100 * gain_of_the_best))

    adding_seeds = tr(
        "add seeds ({first} to {last}) until p < {alpha}",
        first=FIRST_LOOK,
        last=LAST_LOOK,
        alpha=alpha,
    )
    alarms = {
        adding_seeds: share_bar(alarms_when_peeking),
        tr("remedy: plan for {last} seeds", last=LAST_LOOK): share_bar(alarms_at_the_end),
        tr("try {m} variants on one baseline", m=VARIANTS): share_bar(alarms_of_variants),
        tr("remedy: Holm's adjustment"): share_bar(alarms_after_holm),
    }
    show(plots.Bars(alarms, axis=tr("Experiments that end with a false finding, %")))
    rare_cases.impossible_gap(gain_of_the_best)
    conclude(
        "With no true difference, the best seed gains {gain}, and false findings reach {worst}. "
        "With the remedies they are at most {cured}. Choose the seeds and the comparisons before "
        "you look, and report them all.",
        gain=words.points(gain_of_the_best),
        worst=words.percent(max(alarms_when_peeking, alarms_of_variants), digits=0),
        cured=words.percent(max(alarms_at_the_end, alarms_after_holm), digits=0),
    )
    explain_many_variants(alarms_of_variants, alpha)


def explain_many_variants(alarms: float, alpha: float) -> None:
    """Why our rate is not the one in demo 2, and what Holm's adjustment does."""
    if_independent = 1 - (1 - alpha) ** VARIANTS
    ask(
        "Demo 2's formula gives {formula} for {m} tries, and we found {found}. Why may they "
        "differ, and how does Holm's adjustment help?",
        formula=words.percent(if_independent, digits=0),
        m=VARIANTS,
        found=words.percent(alarms, digits=0),
    )
    conclude(
        "The formula is for independent tries. Ours share one baseline, so if it is unlucky, "
        "several look significant together. Holm's adjustment works in both cases: it multiplies "
        "the smallest of the {m} p-values by {m}, the next by {next}, and so on.",
        m=VARIANTS,
        next=VARIANTS - 1,
    )


def best_seed(rng: np.random.Generator, sd: float) -> tuple[float, float]:
    """Report B's best seed. Returns its average gain over A's mean, and that of B's mean.

    The best of many draws is high only because we selected it: selection bias (选择偏差).
    """
    a = rng.normal(scale=sd, size=(TRIALS, SIMULATED_SEEDS))
    b = rng.normal(scale=sd, size=(TRIALS, SIMULATED_SEEDS))
    best_of_b = b.max(axis=1)  # (trials,)
    return best_of_b.mean() - a.mean(), b.mean() - a.mean()


def peeking(rng: np.random.Generator, alpha: float) -> tuple[float, float]:
    """Add seeds until p < alpha. Returns its rate of false alarms, and that of one test at the end.

    This is optional stopping (选择性停止). p goes up and down as seeds are added, so every look is
    another chance to find it below alpha.
    """
    a = rng.normal(size=(TRIALS, LAST_LOOK))
    b = rng.normal(size=(TRIALS, LAST_LOOK))
    gaps = b - a
    ever_significant = np.zeros(TRIALS, dtype=bool)
    for k in range(FIRST_LOOK, LAST_LOOK + 1):
        # The interval excludes 0 if the mean is more than t_limit standard errors away from 0.
        t_observed = t_statistic(gaps[:, :k])  # (trials,), from the first k seeds
        t_limit = significance.t_quantile(1 - alpha / 2, k - 1)
        significant = np.abs(t_observed) > t_limit
        ever_significant = ever_significant | significant
    significant_at_the_end = significant  # from the loop's last round, which had all the seeds
    return ever_significant.mean(), significant_at_the_end.mean()


def many_variants(rng: np.random.Generator, alpha: float) -> tuple[float, float]:
    """Report any of many variants with p < alpha. Returns its rate of false alarms, and Holm's.

    Holm's adjustment (Holm 校正) multiplies the smallest of m p-values by m, the next by m - 1, and
    so on. Then all the tries together give a false alarm with a probability of at most alpha.
    """
    baselines = rng.normal(size=(TRIALS, SIMULATED_SEEDS))
    all_variants = rng.normal(size=(TRIALS, VARIANTS, SIMULATED_SEEDS))
    alarms = 0
    alarms_after_holm = 0
    for baseline, variants in zip(baselines, all_variants, strict=True):
        t_observed = t_statistic(variants - baseline)  # (variants,)
        p_values = significance.t_p_value(t_observed, df=SIMULATED_SEEDS - 1)
        if min(p_values) < alpha:
            alarms += 1
        if min(significance.holm(p_values)) < alpha:
            alarms_after_holm += 1
    return alarms / TRIALS, alarms_after_holm / TRIALS


def t_statistic(gaps: Floats) -> Floats:
    """The mean gap divided by its standard error. `gaps` is (experiments, seeds)."""
    k = gaps.shape[1]
    standard_error = gaps.std(axis=1, ddof=1) / math.sqrt(k)
    t: Floats = gaps.mean(axis=1) / standard_error  # (experiments,)
    return t


# ---- Demo 9: learning curves (学习曲线) --------------------------------------------------------


def train_for_longer(cfg: Config, seeds: range, data: Data) -> Runs:
    """Runs that have more epochs, and are marked after each of them."""
    longer_cfg = cfg | {"epochs": LONGER * cfg["epochs"]}  # a copy of the dict, with one change
    return first_hour.train_runs(longer_cfg, seeds, data, with_curve=True)


def demo_when_to_stop(a: Runs, b: Runs, options: Options) -> None:
    """Is the verdict about the settings, or about the moment at which we stopped?

    The idea: train for longer, and test every run after every epoch. While a curve is steep,
    learning a little sooner gives a large gap, whether the seed or the setting is the cause.

    The limit: these tests count only the luck of the seeds, and say nothing about later epochs.
    """
    heading("Demo 9. When do you stop? ({change})", change=settings.change(options.a, options.b))
    ask(
        "We train {times} times as long, and test after every epoch. When do the seeds differ "
        "most?",
        times=LONGER,
    )
    if rare_cases.one_run(a) or rare_cases.no_curves(a, b):
        return
    curves_a = a.curves.mean(axis=2)  # from marks (k, epochs, n) to accuracies (k, epochs)
    curves_b = b.curves.mean(axis=2)
    shown_epochs = show_the_spread(curves_a, curves_b)

    ask("Would the verdict be the same at every epoch?")
    compare_at_every_epoch(curves_a, curves_b, shown_epochs, options)

    ask("Why not report each run's best epoch on the test set?")
    show_the_cost_of_picking(a, b)


def show_the_spread(curves_a: Floats, curves_b: Floats) -> list[int]:
    """Draw the curves, and say when A's seeds differ most. Returns the epochs that it showed."""
    sds = curves_a.std(axis=0, ddof=1)  # (epochs,). Epoch 1 is at index 0.
    last_epoch = len(sds)
    widest_epoch = int(sds.argmax()) + 1
    last_shared_epoch = min(last_epoch, curves_b.shape[1])

    # A screen has room for about ten epochs. We count back from the last, and add these two.
    step = math.ceil(last_epoch / 10)
    epochs = set(range(last_epoch, 0, -step)) | {widest_epoch, last_shared_epoch}
    labels = {}
    for epoch in sorted(epochs):
        labels[epoch] = tr("epoch {i:2}, SD {sd:5.2f}", i=epoch, sd=100 * sds[epoch - 1])

    show(plots.Curves({"A": 100 * curves_a, "B": 100 * curves_b}, tr("Test accuracy, %"), labels))
    conclude(
        "A's seeds differ most after epoch {epoch}, with an SD of {most}. After the last epoch, "
        "the SD is {last}.",
        epoch=widest_epoch,
        most=words.points(sds.max()),
        last=words.points(sds[-1]),
    )
    return [epoch for epoch in labels if epoch <= last_shared_epoch]


def compare_at_every_epoch(
    curves_a: Floats, curves_b: Floats, shown_epochs: list[int], options: Options
) -> None:
    """A paired t test after each epoch that both settings reach."""
    last_epoch = min(curves_a.shape[1], curves_b.shape[1])
    results = [
        significance.compare(curves_a[:, i], curves_b[:, i], paired=True) for i in range(last_epoch)
    ]
    p_values = [result.p for result in results]
    adjusted_p = significance.holm(p_values)  # every epoch is another try: see demo 8

    gaps = {}  # both by epoch, counted from 1
    winners = {}
    for i, result in enumerate(results):
        gaps[i + 1] = result.difference
        winners[i + 1] = winner_of(result.difference, adjusted_p[i], options.alpha)

    narration.wide_table(
        {
            tr("epoch"): shown_epochs,
            "A %": [words.plain_points(curves_a[:, epoch - 1].mean()) for epoch in shown_epochs],
            "B %": [words.plain_points(curves_b[:, epoch - 1].mean()) for epoch in shown_epochs],
            "B - A": [words.signed(gaps[epoch]) for epoch in shown_epochs],
            tr("winner"): [winners[epoch] for epoch in shown_epochs],
        }
    )
    say(
        "A winner has p below {alpha} in a paired t test, after Holm's adjustment for all {n} "
        "epochs, including any that the table does not show. Unlike the test in our report, "
        "this test counts only the luck of the seeds.",
        alpha=options.alpha,
        n=last_epoch,
    )
    findings = []
    for name in ("A", "B"):
        won = [epoch for epoch in winners if winners[epoch] == name]
        if won:
            finding = tr(
                "{who} wins at {n} of the {total} epochs ({which}).",
                who=name,
                n=len(won),
                total=last_epoch,
                which=words.ranges(won),
            )
            findings.append(finding)
    if not findings:
        findings.append(tr("At no epoch is there enough evidence for a winner."))
    conclude(
        "{wins} A verdict holds for one number of epochs, so report that number.",
        wins=words.sentences(*findings),
    )
    check_the_guess_about_dropout(curves_a.mean(axis=0), curves_b.mean(axis=0), winners, options)


def check_the_guess_about_dropout(
    means_a: Floats, means_b: Floats, winners: dict[int, str], options: Options
) -> None:
    """If more dropout was behind in demo 2, did more epochs help it? The means are by epoch.

    The trap: a gap also closes if the other setting gets worse. So we look at each setting's mean.
    """
    if settings.changed_knobs(options.a, options.b) != ["dropout"]:
        return
    usual_epoch = options.a["epochs"]
    last_epoch = max(winners)
    if usual_epoch >= last_epoch:
        return
    then = {"A": means_a[usual_epoch - 1], "B": means_b[usual_epoch - 1]}
    now = {"A": means_a[last_epoch - 1], "B": means_b[last_epoch - 1]}
    more, less = ("B", "A") if options.b["dropout"] > options.a["dropout"] else ("A", "B")
    if then[more] >= then[less]:
        return

    has_improved = now[more] > then[more]
    has_gained_on_the_other = now[more] - now[less] > then[more] - then[less]
    if winners[usual_epoch] == winners[last_epoch] == "-":
        answer = tr(
            "Neither epoch has a winner, so these runs cannot tell whether the extra epochs "
            "change which setting is better."
        )
    elif not has_gained_on_the_other:
        answer = tr(
            "That does not fit the guess: {more} has come no closer to {less}.",
            more=more,
            less=less,
        )
    elif has_improved:
        answer = tr(
            "That fits the guess: {more} has improved, and has gained on {less}.",
            more=more,
            less=less,
        )
    else:
        answer = tr(
            "That does not fit the guess: {more} has not improved. The gap changed only because "
            "{less} got worse.",
            more=more,
            less=less,
        )
    ask("Demo 2 guessed that the setting with more dropout may only need more epochs. Did it?")
    conclude(
        "From epoch {usual} to epoch {last}, A's mean goes from {a_then} to {a_now}, and B's from "
        "{b_then} to {b_now}. {answer}",
        usual=usual_epoch,
        last=last_epoch,
        a_then=words.percent(then["A"]),
        a_now=words.percent(now["A"]),
        b_then=words.percent(then["B"]),
        b_now=words.percent(now["B"]),
        answer=answer,
    )


def show_the_cost_of_picking(a: Runs, b: Runs) -> None:
    """How much a run's best epoch overstates its score, on test sets of several sizes."""
    n = a.marks.shape[1]
    largest_size = n // 2  # there must be other examples left to score on
    sizes = [size for size in SMALL_TEST_SETS if size <= largest_size]
    if not sizes:
        sizes = [largest_size]

    all_curves = [*a.curves, *b.curves]
    gains = {}
    for size in sizes:
        gains[size] = float(np.mean([gain_from_picking(curve, size) for curve in all_curves]))

    say(
        "We cut the test set into smaller sets. On one of them we pick a run's best epoch, and "
        "then we score that epoch on the others. The part of the score that disappears there was "
        "luck."
    )
    bars = {tr("{n:,} example(s)", n=size): gap_bar(gain) for size, gain in gains.items()}
    show(plots.Bars(bars, axis=tr("Gain from luck alone, points"), full=100 * max(gains.values())))
    conclude(
        "If you pick the best epoch on {n:,} example(s), luck changes its score by {gain} on "
        "average. Choose the epoch on a validation set, and use the test set only once.",
        n=sizes[0],
        gain=words.signed_points(gains[sizes[0]]),
    )


def gain_from_picking(curve: Marks, size: int) -> float:
    """What one run gains if it picks its best epoch on the `size` examples that it then reports.

    `curve` holds the run's marks after every epoch: (epochs, n).

    The idea: the best epoch is partly a better model, and partly a lucky one. Only the better model
    also does well on other examples. So we cut the test set into small ones. Each small set picks
    its best epoch, and we compare that score with the same epoch's score on all the others.
    """
    epochs, n = curve.shape
    sets = n // size
    marks_by_set = curve[:, : sets * size].reshape(epochs, sets, size)
    accuracies = marks_by_set.mean(axis=2)  # (epochs, sets)

    gains = []
    for i in range(sets):
        best_epoch = accuracies[:, i].argmax()
        on_this_set = accuracies[best_epoch, i]
        on_the_others = np.delete(accuracies[best_epoch], i).mean()
        gains.append(on_this_set - on_the_others)
    return float(np.mean(gains))


# ---- Demo 10: tuning (调参) --------------------------------------------------------------------


def train_by_rate(cfg: Config, seeds: range, data: Data) -> dict[float, Runs]:
    """The runs of a setting at its own learning rate, and at some round rates near it."""
    rates = {cfg["lr"]}
    for factor in RATE_FACTORS:
        rate = factor * cfg["lr"]
        rates.add(float(f"{rate:.1g}"))  # rounded to one significant digit
    return {lr: first_hour.train_runs(cfg | {"lr": lr}, seeds, data) for lr in sorted(rates)}


def demo_tuning(
    a_by_rate: dict[float, Runs], b_by_rate: dict[float, Runs], options: Options
) -> None:
    """Was it the change, or the tuning?

    The idea: a learning rate that suits A may not suit B. So each setting chooses its own rate on a
    validation set (验证集), and we compare them on other examples. If you tune only your own
    method, the gain from tuning is added to the gain from your idea, and no test can separate them.

    The limit: we tune one hyperparameter, over a few values. And the same seeds serve to choose and
    to compare, so a rate that was lucky on them keeps that luck. New seeds would remove it.
    """
    change = settings.change(options.a, options.b)
    heading("Demo 10. The change, or the tuning? ({change})", change=change)
    ask(
        "Many papers tune their own method, but not the baseline. We tune B's learning rate. Does "
        "the verdict then depend on A's learning rate?"
    )
    own_rate_a = options.a["lr"]
    own_rate_b = options.b["lr"]
    if rare_cases.one_run(a_by_rate[own_rate_a]):
        return

    # The first half of the test examples is our validation set. We compare on the second half.
    n = a_by_rate[own_rate_a].marks.shape[1]
    half = n // 2
    best_rate_a = best_rate(a_by_rate, own_rate_a, half)
    best_rate_b = best_rate(b_by_rate, own_rate_b, half)

    def compare_rates(rate_a: float, rate_b: float) -> significance.Comparison:
        marks_a = a_by_rate[rate_a].marks[:, half:]
        marks_b = b_by_rate[rate_b].marks[:, half:]
        return significance.compare(marks_a, marks_b, paired=True, alpha=options.alpha)

    untuned = compare_rates(own_rate_a, own_rate_b)
    results = {rate: compare_rates(rate, best_rate_b) for rate in a_by_rate}
    on_all_examples = b_by_rate[own_rate_b].marks.mean() - a_by_rate[own_rate_a].marks.mean()
    say(
        "We set aside {n:,} test example(s) as a validation set, and compare on the others. There "
        "the untuned B - A is {untuned}, while the first hour found {whole} on all the examples.",
        n=half,
        untuned=words.signed_points(untuned.difference),
        whole=words.signed_points(on_all_examples),
    )
    say(
        "Of the rates {rates}, B does best on the validation set at {lr:g}. We compare that B "
        "with A at each of A's rates. The validation set also chooses one of those for A:",
        lr=best_rate_b,
        rates=words.listed(f"{rate:g}" for rate in b_by_rate),
    )
    show_each_rate(results, own_rate_a, best_rate_a, options.alpha)

    winners = {winner_of(each.difference, each.p, options.alpha) for each in results.values()}
    if len(winners) > 1:
        finding = tr("With B tuned, the verdict depends on A's learning rate.")
    else:
        finding = tr("With B tuned, the verdict here is the same at each of A's rates.")
    conclude(
        "{finding} The fair row is the one that the validation set chose, where B - A is {fair}. "
        "Tune the baseline as carefully as your own method, and say how you did it.",
        finding=finding,
        fair=words.signed_points(results[best_rate_a].difference),
    )


def best_rate(runs_by_rate: dict[float, Runs], own_rate: float, examples: int) -> float:
    """The rate with the highest accuracy on the first `examples`. A tie keeps the setting's own."""
    accuracies = {rate: runs.marks[:, :examples].mean() for rate, runs in runs_by_rate.items()}
    best = own_rate
    for rate in accuracies:
        if accuracies[rate] > accuracies[best]:
            best = rate
    return best


def show_each_rate(
    results: dict[float, significance.Comparison], own: float, best: float, alpha: float
) -> None:
    """A picture and a table of the tuned B against A, at each of A's learning rates."""
    intervals = {}
    rows = []
    ends = []
    for rate, result in results.items():
        name = f"{rate:g}"
        if rate == own == best:
            name = tr("{lr:g}, its own, chosen", lr=rate)
        elif rate == own:
            name = tr("{lr:g}, its own", lr=rate)
        elif rate == best:
            name = tr("{lr:g}, chosen", lr=rate)
        label = tr("A at lr {lr:g}", lr=rate)
        intervals[label] = plots.in_points(result.low, result.difference, result.high)
        gap = words.signed(result.difference)
        interval = words.span(result.low, result.high)
        winner = winner_of(result.difference, result.p, alpha)
        rows.append([name, gap, interval, words.p_figure(result.p, alpha), winner])
        ends += [result.low, result.high]

    meaning = tr("{level} interval", level=words.level(alpha))
    show(plots.Intervals(intervals, axis=tr("B - A, points"), meaning=meaning))
    table("A's lr | B - A | interval | p | winner", rows)
    rare_cases.impossible_gap(*ends)


# ---- The outline -------------------------------------------------------------------------------

DEMOS = [5, 6, 7, 8, 9, 10]  # the numbers that --demo accepts


def second_hour(options: Options) -> None:
    """The second hour, in order.

    We start all the runs at once, and wait for none. When a demo uses some, those are trained
    first, so with --demo 7 the lecture ends before most of the others have begun. A run that we
    start twice, such as A at its own learning rate, is trained once.
    """
    data = first_hour.make_data(options)
    a = first_hour.train_runs(options.a, options.seeds, data)
    b = first_hour.train_runs(options.b, options.seeds, data)
    runs_by_source = train_by_source(options, data)
    longer_a = train_for_longer(options.a, options.seeds, data)
    longer_b = train_for_longer(options.b, options.seeds, data)
    a_by_rate = train_by_rate(options.a, options.seeds, data)
    b_by_rate = train_by_rate(options.b, options.seeds, data)

    for note in data.notes:  # if the texts come from a file, these say how it was read
        say(note)
    if options.is_whole_hour:  # that is, --demo was not given
        opening(options)
    if options.further:
        say(
            "This hour uses only A and B ({change}), and leaves out {names}.",
            change=settings.change(options.a, options.b),
            names=words.listed(options.further),
        )
    if 5 in options.demos:
        demo_against_itself(a, options.alpha)
    if 6 in options.demos:
        demo_noise_sources(runs_by_source, options)
    if 7 in options.demos:
        demo_seeds_needed(a, b, options.alpha)
    if 8 in options.demos:
        demo_false_findings(a, options.alpha)
    if 9 in options.demos:
        demo_when_to_stop(longer_a, longer_b, options)
    if 10 in options.demos:
        demo_tuning(a_by_rate, b_by_rate, options)


def opening(options: Options) -> None:
    """A reminder of the first hour."""
    heading("Seeds and significance: how people fool themselves")
    ask(
        "The first hour measured two kinds of luck. Which were they? And which one does the "
        "bootstrap miss?"
    )
    conclude(
        "One is the seed, and the other is which examples are in the test set. The bootstrap "
        "resamples only the test set, so it misses the seed. Demo 6 adds a third kind: which "
        "examples are in the training set."
    )
    say(
        "We continue with the first hour's A and B ({change}), on seeds {seeds}.",
        change=settings.change(options.a, options.b),
        seeds=words.ranges(options.seeds),
    )


def this_hour() -> give.Hour:
    """The first hour's settings and experiment, with this file's outline."""
    hour = first_hour.this_hour()
    title = "Seeds and significance: how people fool themselves"
    script = replace(hour.script, demos=DEMOS)
    return replace(hour, title=title, script=script, outline=second_hour)


def main(argv: Sequence[str] | None = None) -> None:
    """Give the second hour from your own code. `argv` is a list of flags."""
    give.from_python(this_hour(), argv)


def program() -> None:
    """Give it as a program. Only then does it use several cores."""
    give.as_a_program(this_hour())


if __name__ == "__main__":
    program()
