"""Accuracy went from 85.1% to 85.9%: progress, or luck? A lecture in four demos.

    python seeds_and_significance.py                            the lecture
    python seeds_and_significance.py --b dropout=0 cell=lstm    what if? (--help lists every flag)

We compare two settings, A and B, of a small text classifier, and measure two kinds of luck. One is
the random seed (随机种子). The other is which examples happen to be in the test set.

Part 1 is the whole method: the settings, the outline, the experiment, and three statistical tools.
You may stop at its end. Part 2 is the talk, which applies those tools and prints the lecture. You
never need to open backstage/. You can edit any line here, and run the script again.

    setting    a value for each hyperparameter (超参数), or *knob*. In code it is `cfg`, a dict.
    run        one setting, trained with one seed. There are k seeds.
    marks      a run's results on the n test examples: 1 where it is right, 0 where it is wrong.
               Its accuracy is their mean. `Marks` and `Floats` are both NumPy arrays.
    gap        B's accuracy minus A's. From 85% to 86% is a gap of one *point* (百分点).
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import significance
import toy_reviews
from backstage.common import narration, plots, words
from backstage.common.narration import ask, conclude, heading, say, show, table, tr
from backstage.lecture import give, inspection, rare_cases, record, settings
from backstage.lecture.options import Options
from backstage.lecture.runs import Config, Data, Example, Floats, Marks, Run, Runs
from backstage.lecture.training import start
from classifiers import fingerprint, predictions, train_one

# =================================================================================================
# PART 1. THE METHOD
# =================================================================================================

# ---- Settings: edit them and run again ----------------------------------------------------------

# classifiers.py explains these knobs, lists more (such as "cell"), and shows how to add your own.
A = {"hidden": 64, "dropout": 0.0, "lr": 3e-3, "epochs": 10}  # the baseline (基线)
B = {"hidden": 64, "dropout": 0.3, "lr": 3e-3, "epochs": 10}  # the change that we hope will help
# Any further settings, as a list of such dicts. They are called C, D and so on.
FURTHER: list[Config] = []

SEEDS = 10  # runs of each setting. Choose this number before you look at any result.
ALPHA = 0.05  # the significance level (显著性水平): the risk of reporting a gap that is only luck
FIRST_SEED = 0  # set it to 10 to repeat the experiment with other seeds
TRAIN_SIZE = 500  # so little data that training stops while the model is still learning
TRAIN_SEED = 0  # chooses the training examples. Set it to 1 to train on another sample.
TEST_SIZE = 2000  # the test set is a sample too, and has noise of its own

SHUFFLES = 10_000  # demo 2 tries this many rearrangements, if there are too many to try them all
RESAMPLES = 5_000  # demo 3 draws this many test sets from the one that we have
OTHER_ORDER = 123  # demo 4 adds this to the seed, to get another order of the data
SPARE_SEED = 2**31  # for the training examples, if TRAIN_SEED is the seed of the test set


# ---- The outline --------------------------------------------------------------------------------

DEMOS = [1, 2, 3, 4]  # the numbers that --demo accepts


def lecture(options: Options) -> None:
    """The lecture, in order. To add a demo, write a function and call it here.

    The end of this file calls it with `options`: the settings above, with any flags applied. So
    options.a is the dict A, and options.seeds lists the seeds. The demos are in part 2.
    """
    data = make_data(options)
    a = train_runs(options.a, options.seeds, data)  # training goes on while the class reads
    b = train_runs(options.b, options.seeds, data)

    # For demo 4: A with its first seed again, but with the data in another order.
    other_order = options.seeds[0] + OTHER_ORDER
    reordered_a = train_runs(options.a, options.seeds[:1], data, order_seed=other_order)

    # For the report: the runs of C, D and so on. Usually there are none.
    further = {name: train_runs(cfg, options.seeds, data) for name, cfg in options.further.items()}

    for note in data.notes:  # if the texts come from a file, these say how it was read
        say(note)
    if options.is_whole_hour:  # that is, --demo was not given
        opening(options, data)
        introduce_the_model(a)
    if 1 in options.demos:
        demo_seed_variance(a, options.alpha)
    if 2 in options.demos:
        demo_permutation_test(a, b, options.alpha)
    if 3 in options.demos:
        demo_paired_bootstrap(a, b, options.alpha)
    if 4 in options.demos:
        demo_reproducibility(a, reordered_a, options)
    if 2 in options.demos or 3 in options.demos:  # these two compare A with B
        verdict(a, b, further, options.alpha)
    if options.is_whole_hour:
        closing(a)


# ---- The experiment -----------------------------------------------------------------------------


def make_data(options: Options, test_seed: int = 2) -> Data:
    """The data has seeds of its own, so that every run sees the same examples."""
    if options.own_text is not None:  # the user gave a file, with --data
        return options.own_text
    train_seed = options.train_seed
    if train_seed == test_seed:  # the trap: we would then train on the test set's own reviews
        train_seed = SPARE_SEED
    train = toy_reviews.make_dataset(options.train_size, train_seed)
    test = toy_reviews.make_dataset(options.test_size, test_seed)

    # These two only serve the talk: the names of the classes, and how many test labels were made
    # wrong on purpose. Your own toy_reviews.py may lack them, so we check whether they are there.
    label_names = getattr(toy_reviews, "LABELS", ())
    flipped = None
    if hasattr(toy_reviews, "count_flipped"):
        flipped = toy_reviews.count_flipped(test, test_seed)
    return Data(train, test, toy_reviews.Vocab(), labels=label_names, flipped=flipped)


def train_runs(cfg: Config, seeds: range, data: Data, **keywords: Any) -> Runs:
    """One run for each seed.

    The result has .marks of shape (k, n), and .accuracies of shape (k,), the mean of each row.

    `start` makes the call `train_and_mark(cfg, seed, data)` on another core, and does not wait for
    it. We wait only when a demo uses the runs. Any `keywords`, such as with_curve=True, are passed
    on to `train_and_mark`.
    """
    cfg = settings.with_every_knob(cfg)  # a knob that `cfg` leaves out gets its default
    started = [start(train_and_mark, cfg, seed, data, **keywords) for seed in seeds]
    return Runs(cfg, np.array(seeds), data, started)


def train_and_mark(
    cfg: Config,
    seed: int,
    data: Data,
    with_curve: bool = False,
    order_seed: int | None = None,
    mask_seed: int | None = None,
) -> Run:
    """Train one model, and mark it right or wrong on every test example. Every run is made here.

    `seed` sets the initial weights, the order of the data, and which numbers dropout sets to zero
    (its masks). `order_seed` and `mask_seed` change just one of the last two. With `with_curve`, we
    also mark the model after every epoch. `train_one` and `predictions` are in classifiers.py.
    """

    def mark(model: Any) -> Marks:
        right_or_wrong = predictions(model, data.test, data.vocab)  # a 1 or a 0 for each example
        return inspection.checked_marks(right_or_wrong, len(data.test))  # it refuses anything else

    history = []

    def watch(model: Any) -> None:  # `train_one` calls this before training, and after each epoch
        if with_curve:
            history.append(mark(model))

    model = train_one(
        cfg, data.train, data.vocab, seed, order_seed=order_seed, mask_seed=mask_seed, watch=watch
    )
    return Run(
        marks=mark(model),
        fingerprint=fingerprint(model),  # a hash of the weights, for demo 4
        diverged=inspection.has_diverged(model),  # whether any weight became infinite or NaN
        curve=history[1:],  # without the untrained model
        layers=inspection.layers_of(model),
    )


# ---- Tool 1: the t interval, for the luck of the seeds ------------------------------------------


@dataclass(frozen=True)
class TInterval:
    mean: float
    sd: float
    t: float
    margin: float  # how far the interval reaches to each side of the mean
    low: float
    high: float


def t_interval(scores: Floats, alpha: float) -> TInterval:
    """From the scores of k runs, where may the true mean be? That is the mean over all seeds.

    The idea: a run is one random draw from all the runs that its setting could give. The standard
    deviation (SD, 标准差) says how far a single draw typically is from the mean. In a mean, good
    and bad luck partly cancel, so it varies only by SD/√k. That is its standard error (标准误).

    A 95% confidence interval (置信区间) reaches t standard errors to each side of our mean. Ten
    runs with a mean of 86 and an SD of 3 give 86 ± 2.262 × 3/√10, which is 83.9 to 88.1. If we
    repeated the experiment with new seeds, 95% of such intervals would contain the true mean.

    t comes from Student's t distribution (t 分布). It follows from alpha, since 95% is 1 - alpha,
    and from k - 1, the degrees of freedom (自由度). With fewer runs the SD is less certain, so t is
    larger. With very many runs, it comes down to 1.96.

    To compare two settings, give this function each seed's gap. If the interval does not contain
    zero, one setting is better. If it does, we cannot tell. This is called the paired t test
    (配对 t 检验).

    The limit: t assumes a bell curve, the normal distribution (正态分布). A setting that sometimes
    fails completely does not follow one, so always look at the single runs.
    """
    k = len(scores)
    mean = scores.mean()
    sd = scores.std(ddof=1)  # ddof=1 divides by k - 1, and not by k
    # This looks t up, as in a table. A 95% interval leaves out 2.5% on each side: alpha / 2.
    t = significance.t_quantile(1 - alpha / 2, k - 1)
    margin = t * sd / math.sqrt(k)
    return TInterval(mean, sd, t, margin, low=mean - margin, high=mean + margin)


# ---- Tool 2: the permutation test (置换检验), for the luck of the seeds -------------------------


@dataclass(frozen=True)
class PermutationTest:
    observed: float  # the gap that we measured
    by_luck: Floats  # the gaps that luck alone would give
    as_far: Any  # for each of those, whether it is at least as far from zero as `observed`
    p: float  # the share that are


def paired_permutation_test(a: Floats, b: Floats, n_perm: int, seed: int = 0) -> PermutationTest:
    """If the setting did nothing, how often would we see a gap as large as ours?

    a[i] and b[i] are the accuracies of the two runs with seed i, so the runs are paired (配对).

    The idea: suppose that the setting makes no difference. This is the null hypothesis (零假设).
    Then "A" and "B" are only names, and a seed's two runs could just as well swap them. A swap
    turns B - A into A - B, so it flips the sign of that seed's gap. The p-value (p 值) is the share
    of all patterns of signs whose mean gap is at least as far from zero as ours. It is two-sided
    (双侧): a loss counts as much as a gain. The gaps +1, +2, +3 have 8 patterns, and only +++ and
    --- reach a mean of ±2, so p = 2/8. If p < alpha, luck alone rarely gives such a gap, and we
    call the gap significant (显著). Otherwise we do not have enough evidence of a difference.

    The limit: p is not the probability that the null hypothesis is true, since it assumes that
    hypothesis. Nor does it measure size: with enough seeds, even a tiny gap gets a small p. And the
    test set never changes here, so this test sees only the luck of the seeds.
    """
    # 1. The gap that we observed.
    gaps = b - a
    observed = gaps.mean()

    # 2. The gaps that luck alone would give.
    k = len(gaps)
    if 2**k <= significance.EXACT_LIMIT:  # which is 200,000
        every_pattern = itertools.product([+1, -1], repeat=k)  # 1,024 of them, for ten seeds
        sign_patterns = np.array(list(every_pattern))
    else:
        rng = np.random.default_rng(seed)
        sign_patterns = rng.choice([+1, -1], size=(n_perm, k))  # too many, so we draw some
        sign_patterns = np.vstack([np.ones(k), sign_patterns])  # our own signs count too
    by_luck = np.array([np.mean(signs * gaps) for signs in sign_patterns])

    # 3. The count. A tie counts too, even if rounding has made it a tiny bit smaller.
    rounding = significance.tie_tolerance(a, b)
    as_far = np.abs(by_luck) >= abs(observed) - rounding
    return PermutationTest(observed, by_luck, as_far, p=as_far.mean())


def unpaired_permutation_test(a: Floats, b: Floats, n_perm: int, seed: int = 0) -> PermutationTest:
    """The same test for two unrelated groups of runs, such as yours and those of a paper.

    The idea: there are no pairs to keep, so any run could have had either name. Put all the runs
    together, split them into two new groups of the same sizes, and measure the gap between those.

    The limit: two runs with one seed can have much the same luck, which cancels in their gap. This
    test ignores that, so on paired runs it can miss what the paired test finds.
    """
    # 1. The gap that we observed.
    observed = b.mean() - a.mean()

    # 2. The gaps that luck alone would give. Choose a new group A, and B gets the other runs.
    all_runs = a.tolist() + b.tolist()
    if math.comb(len(all_runs), len(a)) <= significance.EXACT_LIMIT:
        every_group = itertools.combinations(all_runs, len(a))
        sums_of_a = [sum(group) for group in every_group]
    else:
        rng = np.random.default_rng(seed)
        sums_of_a = [sum(rng.permutation(all_runs)[: len(a)]) for _ in range(n_perm)]
        sums_of_a.append(sum(a))  # the real group A counts too
    means_of_a = np.array(sums_of_a) / len(a)
    means_of_b = (sum(all_runs) - np.array(sums_of_a)) / len(b)
    by_luck = means_of_b - means_of_a

    # 3. The count.
    rounding = significance.tie_tolerance(a, b)
    as_far = np.abs(by_luck) >= abs(observed) - rounding
    return PermutationTest(observed, by_luck, as_far, p=as_far.mean())


# ---- Tool 3: the paired bootstrap (配对自助法), for the luck of the test set --------------------


@dataclass(frozen=True)
class BootstrapTest:
    observed: float  # the gap on our test set
    resampled: Floats  # the gaps on the test sets that we drew
    low: float  # the ends of the confidence interval
    high: float
    b_not_better: float  # the share of those test sets on which B is not better than A
    only_a: int  # the number of examples on which only A is right
    only_b: int


def paired_bootstrap_test(
    marks_a: Marks, marks_b: Marks, n_boot: int, alpha: float, seed: int = 0
) -> BootstrapTest:
    """The gap between two trained models, on each of many test sets that we might have had.

    Each side is one run, such as A's and B's with the first seed.

    The idea: we cannot collect new test sets, so we draw them from the one that we have. Draw n
    examples with replacement (有放回): some come twice, and some not at all. This is a resample.
    Both models are tested on the same resample, so an example that both get right, or both get
    wrong, adds nothing to the gap. The middle 95% of the gaps is a 95% confidence interval.

    The limit: the two models never change here, so this test sees only the luck of the test set.
    """
    # For each example: +1 if only B is right, -1 if only A is right, and otherwise 0.
    differences = marks_b.astype(float) - marks_a.astype(float)  # (n,)
    n = len(differences)

    rng = np.random.default_rng(seed)
    resampled = np.zeros(n_boot)
    for i in range(n_boot):
        drawn = rng.integers(n, size=n)  # n random positions in the test set
        resampled[i] = differences[drawn].mean()

    # With this method, each end is one of the gaps, and not a value between two of them.
    low, high = np.quantile(resampled, [alpha / 2, 1 - alpha / 2], method="inverted_cdf")
    return BootstrapTest(
        observed=differences.mean(),
        resampled=resampled,
        low=low,
        high=high,
        b_not_better=(resampled <= 0).mean(),
        only_a=(differences == -1).sum(),
        only_b=(differences == +1).sum(),
    )


def winning_model(test: BootstrapTest, alpha: float) -> str | None:
    """Name the better model, "A" or "B". Return None if this test set cannot tell.

    A model wins if the interval does not contain zero. The trap: if the models disagree on only 4
    examples, and B is right on all 4, then no resample can favour A. But if the models were equally
    good, each of those would be a coin toss, and all 4 give the same side with p = 2/16. That is
    the sign test (符号检验). We name a winner only if its p is below alpha too.
    """
    if test.low <= 0 <= test.high:
        return None
    if significance.sign_test(test.only_a, test.only_b) >= alpha:
        return None
    return "B" if test.observed > 0 else "A"


# =================================================================================================
# THE END OF THE METHOD. You may stop here. Which tool do you report?
#
# To compare two settings, report `significance.compare(a.marks, b.marks, paired=True)`. That is
# tool 1 on the seeds' gaps, widened for the luck of the test set. It gives .low, .high and .p.
# Tool 2 is a check on it that needs no bell curve. Tool 3 compares only two trained models. None of
# them sees the luck of the training examples. Choose your tool before you see a result.
# =================================================================================================
# PART 2. THE TALK
#
# A demo prints with `heading`, `ask`, `say` and `conclude`. Each takes a sentence, and the values
# for its {fields}. `tr` does the same without printing. All translate into Chinese if asked to.
# `words` writes figures, `plots` draws, and `rare_cases` speaks of such things as a single seed.
# =================================================================================================

# ---- The opening --------------------------------------------------------------------------------


def opening(options: Options, data: Data) -> None:
    """The question, the task and the two settings."""
    heading("Seeds and significance")
    ask(
        "You changed one setting, and accuracy went from 85.1% to 85.9%. Is that progress, or "
        "luck? Vote now. To learn how to decide, we then run an experiment of our own."
    )
    say(
        "The task is to classify texts like these. We train on {train:,} and test on {test:,}.",
        train=len(data.train),
        test=len(data.test),
    )
    show(data.as_table(data.train[:3]))
    if data.flipped == 0:
        say("A program made these reviews up.")
    elif data.flipped is not None:
        say(
            "A program made these reviews up, and flipped {flipped:,} test label(s) on purpose. So "
            "a model that understands every review scores {ceiling}, and only luck can give more.",
            flipped=data.flipped,
            ceiling=words.percent(1 - data.flipped / len(data.test)),
        )
    seeds = words.ranges(options.seeds)
    if options.further:
        say(
            "Demos 2 and 3 compare A with B, and the report compares A with all the others. Every "
            "setting has the same random seeds ({seeds}):",
            seeds=seeds,
        )
    else:
        say("We compare two settings, on the same random seeds ({seeds}):", seeds=seeds)
    rows = {tr("setting"): options.knobs}
    for name, cfg in options.settings.items():
        rows[name] = [cfg[knob] for knob in options.knobs]
    narration.wide_table(rows)


def introduce_the_model(a: Runs) -> None:
    """We ask the trained model for its layers, so this stays true if you replace the model."""
    layers = a.first.layers
    say(
        "A's model is a neural network with these layers: {layers}.",
        layers=words.listed(layers, most=8),
    )


# ---- Demo 1: seed variance (种子方差) -----------------------------------------------------------


def demo_seed_variance(a: Runs, alpha: float) -> None:
    """How much does accuracy change when nothing changes but the seed?

    The idea: the SD says how much one run can mislead us, and `t_interval` how much their mean can.

    The limit: the test set never changes here. So we then work out its noise from a formula.
    """
    k = len(a.seeds)
    heading("Demo 1. One setting, {k} seed(s)", k=k)
    ask(
        "We keep setting A and the data fixed, and change only the seed. How much does the "
        "accuracy change?"
    )
    narration.wide_table(
        {tr("seed"): a.seeds, "A %": [words.plain_points(each) for each in a.accuracies]}
    )
    show(plots.Dots({"A": 100 * a.accuracies}, axis=tr("Test accuracy, %")))
    rare_cases.poor_training(a)
    if rare_cases.one_run(a):
        return

    interval = t_interval(a.accuracies, alpha)
    say(
        "The runs range from {worst} to {best}, with a standard deviation (SD) of {sd}. The mean's "
        "{level} confidence interval is mean ± t × SD/sqrt(seeds), with Student's t for {df} "
        "degree(s) of freedom:",
        worst=words.percent(a.accuracies.min()),
        best=words.percent(a.accuracies.max()),
        sd=words.points(interval.sd),
        level=words.level(alpha),
        df=k - 1,
    )
    formula = f"{words.percent(interval.mean)} ± {interval.t:.3f} × {interval.sd:.2%}/sqrt({k})"
    narration.verbatim(f"{formula} = [{interval.low:.2%}, {interval.high:.2%}]")
    say(
        "If we repeated this experiment many times, each time with new seeds, about {level} of "
        "such intervals would contain the true mean, which is the mean over all possible seeds.",
        level=words.level(alpha),
    )
    rare_cases.impossible_accuracy(interval.low, interval.high)
    conclude(
        "Report {result} (mean ± SD, {k} seeds). Never report a single run, or the best one.",
        result=a.mean_and_sd,
        k=k,
    )

    if 0 < interval.mean < 1:  # at 0% and at 100%, the formula for the test set does not work
        compare_the_two_noises(interval.mean, interval.sd, n=len(a.data.test))


def compare_the_two_noises(mean: float, sd: float, n: int) -> None:
    """Which changes an accuracy more: another seed, or another test set of the same size?"""
    test_error = accuracy_error(mean, n)
    ask("The test set is a random sample too. Is its noise larger than that of the seeds?")
    say("On another {n:,} examples, an accuracy would vary by its standard error:", n=n)
    narration.verbatim(f"sqrt({mean:.4f} × {1 - mean:.4f} / {n}) = {words.points(test_error)}")

    if words.points(sd) == words.points(test_error):  # the figures are the same, as we print them
        answer = tr("The two noises are about equal here.")
    elif sd > test_error:
        answer = tr("No, the noise of the seeds is the larger one here.")
    else:
        answer = tr("Yes, the noise of the test set is the larger one here.")
    conclude(
        "{answer} The seed changes accuracy by about {sd}, and the test set by about {error}.",
        answer=answer,
        sd=words.points(sd),
        error=words.points(test_error),
    )


def accuracy_error(accuracy: float, n: int) -> float:
    """The standard error of an accuracy on n test examples.

    A mark is 0 or 1, like the toss of an unfair coin. Its SD is √(accuracy × (1 - accuracy)), and
    the accuracy is the mean of n marks.
    """
    return math.sqrt(accuracy * (1 - accuracy) / n)


# ---- Demo 2: the permutation test ---------------------------------------------------------------


def demo_permutation_test(a: Runs, b: Runs, alpha: float) -> None:
    """Could the luck of the seeds alone give our gap?

    The idea: if luck rarely does (p < alpha), the gap is significant. A change that does nothing
    still gives p < alpha sometimes, with a probability of at most alpha. That is a false alarm
    (假阳性).

    The limit: a large p does not prove that there is no difference. Few seeds can miss a real one.
    """
    heading("Demo 2. Which setting is better? ({change})", change=settings.change(a.cfg, b.cfg))
    ask("Each of you takes one seed, and trains A once and B once. Will you all agree?")
    gaps = b.accuracies - a.accuracies  # (k,)
    narration.wide_table(
        {
            tr("seed"): a.seeds,
            "A %": [words.plain_points(each) for each in a.accuracies],
            "B %": [words.plain_points(each) for each in b.accuracies],
            "B - A": [words.signed(gap) for gap in gaps],
        }
    )
    percent_a = 100 * a.accuracies
    percent_b = 100 * b.accuracies
    pairs = list(zip(percent_a, percent_b, strict=True))
    show(plots.Dots({"A": percent_a, "B": percent_b}, axis=tr("Test accuracy, %"), pairs=pairs))
    if rare_cases.same_runs(a, b):
        return

    compare_single_seeds(a, b)
    explain_the_p_value(a, b, alpha)
    warn_of_multiple_comparisons(alpha)


def compare_single_seeds(a: Runs, b: Runs) -> None:
    """What each of us would conclude, from one seed each."""
    gaps = b.accuracies - a.accuracies
    wins_a = np.sum(gaps < 0)
    wins_b = np.sum(gaps > 0)
    ties = np.sum(gaps == 0)

    rare_cases.several_changes(a, b)
    if more_dropout_is_behind(a, b):
        say(
            "The setting with more dropout has the lower mean. That may be luck. But dropout can "
            "also slow learning, so training for more than {n} epoch(s) might give another "
            "result. Demo 9 tries that.",
            n=a.cfg["epochs"],
        )

    summary = tr(
        "Of {k} seed(s), A wins {a} and B wins {b}, with {ties} tie(s). The mean of B - A is "
        "{gap}.",
        k=len(gaps),
        a=wins_a,
        b=wins_b,
        ties=ties,
        gap=words.signed_points(gaps.mean()),
    )
    if wins_a > 0 and wins_b > 0:
        conclude("{summary} Single seeds disagree, so one seed can mislead you.", summary=summary)
    else:
        conclude(summary)


def more_dropout_is_behind(a: Runs, b: Runs) -> bool:
    """Whether the settings differ only in dropout, and the one with more has the lower mean."""
    if settings.changed_knobs(a.cfg, b.cfg) != ["dropout"]:
        return False
    if b.cfg["dropout"] > a.cfg["dropout"]:
        return bool(b.marks.sum() < a.marks.sum())
    return bool(a.marks.sum() < b.marks.sum())


def explain_the_p_value(a: Runs, b: Runs, alpha: float) -> None:
    """Run the permutation test, draw it, and say what follows from it."""
    k = len(a.seeds)
    test = paired_permutation_test(a.accuracies, b.accuracies, SHUFFLES)
    unpaired_test = unpaired_permutation_test(a.accuracies, b.accuracies, SHUFFLES)

    ask(
        "Suppose that the setting does nothing: this is the null hypothesis. Then the two runs of "
        "a seed could swap their names, A and B. How often would such swaps give a gap as large "
        "as ours?"
    )
    histogram = plots.Histogram(
        values=100 * test.by_luck,
        marked=test.as_far,
        observed=100 * test.observed,
        axis=tr("B - A, points"),
        counted=tr("number of swaps"),
        meaning=tr("at least as far from 0 as ours"),
    )
    show(histogram)
    say(
        "We tried {ways:,} ways to swap, and {far:,} gave a gap at least as far from 0. That "
        "share is the two-sided p-value: {p}. Shuffling all the runs together would give "
        "{unpaired}, but that is the test for runs that share no seeds.",
        ways=len(test.by_luck),
        far=test.as_far.sum(),
        p=words.p_is(test.p, alpha),
        unpaired=words.p_is(unpaired_test.p, alpha),
    )
    say("p is not the probability that A and B are equal, nor the size of the gap.")

    # Our own signs and their opposites always count, so p can never be below 2 / 2**k.
    lowest_possible_p = significance.smallest_p(k, k, paired=True)
    if lowest_possible_p >= alpha:
        conclude(
            "With {k} seed(s), p is at least 2/{ways}. So this test cannot reach {alpha}, "
            "whatever the results are, and it decides nothing here.",
            k=k,
            alpha=alpha,
            ways=2**k,
        )
    elif test.p < alpha:
        conclude(
            "The luck of the seeds rarely gives such a gap. Since p is below {alpha}, {winner}'s "
            "lead on this test set is significant.",
            alpha=alpha,
            winner="B" if test.observed > 0 else "A",
        )
    else:
        conclude(
            "p is not below {alpha}. For this test, that is not enough evidence of a difference. "
            "It does not show that the two settings are the same.",
            alpha=alpha,
        )


def warn_of_multiple_comparisons(alpha: float) -> None:
    """Every try gives luck another chance: the problem of multiple comparisons (多重比较)."""
    tries = 20
    chance_of_no_alarm = (1 - alpha) ** tries
    ask(
        "You try {tries} changes that do nothing, and report any with p < {alpha}. What happens?",
        tries=tries,
        alpha=alpha,
    )
    conclude(
        "Each try is significant with a probability of up to {alpha}. If the {tries} tries are "
        "independent, the probability of at least one false finding is up to {chance}. This is "
        "the problem of multiple comparisons. Report all tries, and adjust p for their number "
        "(demo 8).",
        alpha=f"{100 * alpha:g}%",
        tries=tries,
        chance=words.percent(1 - chance_of_no_alarm, digits=0),
    )


# ---- Demo 3: the paired bootstrap ---------------------------------------------------------------


def demo_paired_bootstrap(a: Runs, b: Runs, alpha: float) -> None:
    """Is this trained model better than that one, or did the test set happen to suit it?

    The idea: a model wins if the confidence interval of the gap does not contain zero.

    The limit: a winner here is the better *model*, which tells us little about the better
    *setting*. To show that, we also try the seeds on which B did best and worst against A.
    """
    heading("Demo 3. Two trained models: the paired bootstrap")
    ask(
        "Take one trained model of A and one of B. Could another test set change which one is "
        "ahead?"
    )
    if rare_cases.same_runs(a, b):
        return
    compare_the_first_models(a, b, alpha)

    ask("Could these same two settings give a significant win for A, and another for B?")
    compare_three_seeds(a, b, alpha)


def compare_the_first_models(a: Runs, b: Runs, alpha: float) -> None:
    """Run the bootstrap on the two models of the first seed, and draw it."""
    marks_a = a.marks[0]
    marks_b = b.marks[0]
    test = paired_bootstrap_test(marks_a, marks_b, RESAMPLES, alpha)

    examples: dict[str, Example] = {}  # the first example of each kind of disagreement
    for example, a_is_right, b_is_right in zip(a.data.test, marks_a, marks_b, strict=True):
        if a_is_right and not b_is_right:
            examples.setdefault(tr("only A"), example)
        if b_is_right and not a_is_right:
            examples.setdefault(tr("only B"), example)
    if examples:
        say(
            "Only the examples on which the models disagree change the gap. With seed {seed}, "
            "only A is right on {a:,}, and only B on {b:,}. For example:",
            seed=a.seeds[0],
            a=test.only_a,
            b=test.only_b,
        )
        show(a.data.as_table(list(examples.values()), tags=list(examples)))

    histogram = plots.Histogram(
        values=100 * test.resampled,
        marked=(test.resampled < test.low) | (test.resampled > test.high),
        observed=100 * test.observed,
        axis=tr("B - A, points"),
        counted=tr("number of resamples"),
        meaning=tr("outside the middle {level}", level=words.level(alpha)),
    )
    show(histogram)
    say(
        "We resampled the test set {n:,} times, with replacement. The middle {level} of the gaps "
        "is the confidence interval.",
        n=RESAMPLES,
        level=words.level(alpha),
    )
    interval = words.span(test.low, test.high)
    winner = winning_model(test, alpha)
    if winner is None:
        rare_cases.too_few_disagreements(test.low, test.high, test.only_a + test.only_b)
        conclude("It could. The interval is {span}: no model wins.", span=interval)
    else:
        conclude(
            "That is unlikely. The interval is {span}: {who}'s model wins.",
            span=interval,
            who=winner,
        )
    warn_of_overlapping_intervals(marks_a, marks_b, test, alpha)


def warn_of_overlapping_intervals(
    marks_a: Marks, marks_b: Marks, test: BootstrapTest, alpha: float
) -> None:
    """Two intervals, one for each model, can overlap even when the gap is clearly not zero."""
    n = len(marks_a)
    t = significance.t_quantile(1 - alpha / 2, n - 1)
    margin_a = t * accuracy_error(marks_a.mean(), n)
    margin_b = t * accuracy_error(marks_b.mean(), n)
    paired_margin = (test.high - test.low) / 2
    if 0 < paired_margin < margin_a + margin_b:  # on a tiny test set, this may not hold
        ask("Why not give each model its own interval, and check whether the two overlap?")
        conclude(
            "That check can miss a real difference. The two models' margins add up to {apart}. "
            "Pairing counts only their disagreements, and gives a margin of just {paired}.",
            apart=words.points(margin_a + margin_b),
            paired=words.points(paired_margin),
        )


def compare_three_seeds(a: Runs, b: Runs, alpha: float) -> None:
    """Run the bootstrap on the first seed, on B's best seed and on A's best seed."""
    gaps = b.accuracies - a.accuracies
    chosen = {0: tr("the first")}  # each seed's position among the runs, and why we chose it
    if not np.allclose(gaps, gaps[0], rtol=0):
        chosen[int(gaps.argmax())] = tr("best for B")
        chosen[int(gaps.argmin())] = tr("best for A")

    intervals = {}
    rows = []
    tests = []
    winners = []
    for i, why in chosen.items():
        test = paired_bootstrap_test(a.marks[i], b.marks[i], RESAMPLES, alpha)
        tests.append(test)
        winner = winning_model(test, alpha)
        winners.append(winner)
        label = tr("seed {seed}, {why}", seed=a.seeds[i], why=why)
        intervals[label] = plots.in_points(test.low, test.observed, test.high)
        gap = words.signed(test.observed)
        interval = words.span(test.low, test.high)
        share = words.percent(test.b_not_better, digits=1)
        rows.append([a.seeds[i], test.only_a, test.only_b, gap, interval, share, winner or "-"])

    meaning = tr("{level} interval", level=words.level(alpha))
    show(plots.Intervals(intervals, axis=tr("B - A, points"), meaning=meaning))
    table("seed | only A | only B | B - A | interval | B not better | winner", rows)
    say(
        'The share of resamples with "B not better" is small when B is clearly better, much '
        "like a p-value. But a tie is not better either, so identical models give 100%, just as "
        "a much worse B does. So take the winner from the interval."
    )
    for test, winner in zip(tests, winners, strict=True):
        if winner is None:
            rare_cases.too_few_disagreements(test.low, test.high, test.only_a + test.only_b)
    if "A" in winners and "B" in winners:
        answer = tr("Yes: the winner depends on the seed.")
    else:
        answer = tr("Not with the seeds in this table.")
    conclude(
        "{answer} The bootstrap does not see the luck of training. So it compares two trained "
        "models, and not two settings.",
        answer=answer,
    )


# ---- Demo 4: reproducibility (可复现性) ---------------------------------------------------------


def demo_reproducibility(a: Runs, reordered_a: Runs, options: Options) -> None:
    """Does the same seed give the same run, bit for bit?

    `reordered_a` is one more run of A with the first seed, which saw the data in another order.

    The idea: a computer's random numbers are a fixed sequence, which the seed selects. So a run can
    be repeated exactly. To check that, we compare fingerprints (指纹). A fingerprint is a hash of
    the weights, and it changes if any one bit of them does.

    The limit: this holds on one machine, with one version of each library. And a lucky run is still
    lucky when you repeat it.
    """
    seed = options.seeds[0]
    heading("Demo 4. Reproducibility")
    ask(
        "We train A again with seed {seed}. Will the weights be close, or identical? And what if "
        "only the order of the data changes?",
        seed=seed,
    )
    first = a.first
    again = train_and_mark(a.cfg.copy(), seed, a.data)
    reordered = reordered_a.first
    rows = [
        [tr("first run"), first.fingerprint[:16], words.percent(first.accuracy)],
        [tr("same seed again"), again.fingerprint[:16], words.percent(again.accuracy)],
        [tr("other data order"), reordered.fingerprint[:16], words.percent(reordered.accuracy)],
    ]
    table(" | fingerprint | accuracy", rows)
    say("A fingerprint is a hash (SHA-256) of the weights. One changed bit changes it.")
    if again.fingerprint != first.fingerprint:
        conclude(
            "The same seed gave different weights. Look for a source of randomness that the seed "
            "does not control."
        )
    elif reordered.fingerprint == first.fingerprint:
        conclude(
            "The same seed gave the same weights, bit for bit. So did the other data order, which "
            "means that nothing varied. Either `train_one` ignores `order_seed`, or there is too "
            "little data to reorder."
        )
    else:
        conclude(
            "The same seed gave the same weights, bit for bit. Another data order gave other "
            "weights, and changed the accuracy by {gap}. So a run that you can repeat may still "
            "be a lucky one.",
            gap=words.signed_points(reordered.accuracy - first.accuracy),
        )

    ask("What would someone else need in order to repeat this?")
    record.show_record(options, a.data)
    conclude(
        "Keep such a record with every result. Other CPUs, other library versions and GPUs may "
        "give other results: https://pytorch.org/docs/stable/notes/randomness.html"
    )


# ---- The verdict: what to put in the report -----------------------------------------------------


def verdict(a: Runs, b: Runs, further: dict[str, Runs], alpha: float) -> None:
    """How large could the true gap be, and what may we claim?

    The idea: each seed gives one gap. Put `t_interval` around the mean of those gaps, and see
    whether it contains zero. That is the paired t test. `significance.compare` does this, and then
    widens the interval for the luck of the test set. Demo 7 shows its formula.

    The limit: it assumes a bell curve. It counts neither the luck of the training sample, nor any
    setting that you tried and then deleted. Change TRAIN_SEED to try the first.
    """
    heading("What to put in the report")
    rare_cases.poor_training(a, b, *further.values())
    if rare_cases.one_run(a):
        return
    result = significance.compare(a.marks, b.marks, paired=True, alpha=alpha)
    if result.low is not None:  # there is no interval if the gaps have no spread at all
        explain_the_interval(a, b, result, alpha)
        explain_which_p_to_report(a, b, result, alpha)
    elif not further:
        rare_cases.no_interval(a, b, result, alpha)
        return

    if further:
        report_on_several(a, {"B": b, **further}, alpha)
    else:
        report_on_two(a, b, result, alpha)


def explain_the_interval(a: Runs, b: Runs, result: significance.Comparison, alpha: float) -> None:
    """Draw the seeds' gaps with the final interval, and show where its margin comes from."""
    assert result.low is not None and result.high is not None  # `verdict` has checked that
    k, n = a.marks.shape
    gaps = b.accuracies - a.accuracies
    of_seeds = t_interval(gaps, alpha)
    whole_margin = result.high - result.difference
    test_error = accuracy_error(a.accuracies.mean(), n)

    ask("A p-value says nothing about size. How large could the true gap be?")
    picture = plots.Dots(
        {"B - A": 100 * gaps},
        axis=tr("B - A, points"),
        gap_of=tr("one seed"),
        interval=plots.in_points(result.low, result.difference, result.high),
        interval_name=tr("{level} interval", level=words.level(alpha)),
    )
    show(picture)
    say("Each seed gives one gap. We put demo 1's interval around the mean of the gaps:")
    mean = words.signed(result.difference)
    formula = f"{mean} ± {of_seeds.t:.3f} × {words.plain_points(of_seeds.sd)}/sqrt({k})"
    narration.verbatim(f"{formula} = {mean} ± {words.points(of_seeds.margin)}")
    if test_error > 0:  # as in demo 1, the formula does not work at 0% and at 100%
        say(
            "The test set changes one accuracy by about {error} (demo 1). But A and B take the "
            "same test, so an easy or a hard one moves both alike. Also, the SD above already "
            "contains some test-set luck, so it tends to be larger on a small test set. Demo 7 "
            "estimates what is still missing: here, the test set adds {extra} on each side.",
            error=words.points(test_error),
            extra=words.points(whole_margin - of_seeds.margin),
        )
    rare_cases.impossible_gap(result.low, result.high)
    conclude(
        "B may be anywhere from {low} to {high}. That is the {level} confidence interval, {span}.",
        low=in_plain_words(result.low),
        high=in_plain_words(result.high),
        level=words.level(alpha),
        span=words.span(result.low, result.high),
    )


def in_plain_words(gap: float) -> str:
    """For example, -0.0291 gives "2.91 points worse than A"."""
    if gap < 0:
        return tr("{size} worse than A", size=words.points(-gap))
    return tr("{size} better than A", size=words.points(gap))


def explain_which_p_to_report(
    a: Runs, b: Runs, result: significance.Comparison, alpha: float
) -> None:
    """Two tests ask the same question. We must choose one before we see their answers."""
    permutation = paired_permutation_test(a.accuracies, b.accuracies, SHUFFLES)
    ask("Which p goes in the report, and what may we claim?")
    say(
        "Checking whether that interval contains zero is called the paired t test, and it gives "
        "{p}. It asks the same question as demo 2's permutation test ({permutation_p}), but it "
        "assumes a bell curve. We always report the t test, because it also gives the size of the "
        "gap, and counts the luck of the test set.",
        p=words.p_is(result.p, alpha),
        permutation_p=words.p_is(permutation.p, alpha),
    )
    rare_cases.tests_that_disagree(a, b, result, permutation.p, alpha)


def warn_of_the_training_set() -> None:
    say(
        "Every run had the same training set, so the claim holds only for that one. Another "
        "training sample would bring a third kind of luck (demo 6)."
    )


def report_on_two(a: Runs, b: Runs, result: significance.Comparison, alpha: float) -> None:
    """What was measured, how large the gap is, how sure we are, and only then who won."""
    k, n = a.marks.shape
    if result.p < alpha:
        winner = "B" if result.difference > 0 else "A"
        finding = tr("With this training set, {winner} is better.", winner=winner)
    else:
        finding = tr("That is not enough evidence that either is better.")
    rare_cases.several_changes(a, b)
    warn_of_the_training_set()
    conclude(
        "Over {k} seeds ({seeds}) on {n:,} test examples, A scored {a} and B ({change}) {b} "
        "(mean ± SD). B - A is {gap} ({level} confidence interval {span}; two-sided paired t "
        "test on seed and test-set noise, {p}). {finding}",
        k=k,
        seeds=words.ranges(a.seeds),
        n=n,
        a=a.mean_and_sd,
        b=b.mean_and_sd,
        change=settings.change(a.cfg, b.cfg),
        gap=words.signed_points(result.difference),
        level=words.level(alpha),
        span=words.span(result.low, result.high),
        p=words.p_is(result.p, alpha),
        finding=finding,
    )


def report_on_several(a: Runs, rivals: dict[str, Runs], alpha: float) -> None:
    """Compare each setting with A. `rivals` holds the runs of B, C and so on, by their names.

    The idea: every setting is a try, and gives luck another chance. Holm's adjustment (Holm 校正)
    multiplies the smallest of m p-values by m, the next by m - 1, and so on. Then all the tries
    together give a false alarm with a probability of at most alpha.

    The limit: it compares each setting with A, so it does not say which of the others is best.
    """
    results = {}
    for name, runs in rivals.items():
        results[name] = significance.compare(a.marks, runs.marks, paired=True, alpha=alpha)
    p_values = [result.p for result in results.values()]
    holm_p = dict(zip(results, significance.holm(p_values), strict=True))

    warn_of_the_training_set()
    conclude(
        "We tried {m} settings against A, and each try gave luck another chance. So B's p alone "
        "is not enough: the report must count them all.",
        m=len(rivals),
    )
    ask("Which settings differ from A, once we count all {m} tries?", m=len(rivals))
    show_each_setting(a, rivals, results, holm_p, alpha)
    say(
        "Report Holm p, which is the t test's p raised to allow for the number of tries. The "
        "smallest p is multiplied by {m}, the next by {next}, and so on, and none may fall below "
        "the one before. A gap, up or down, is significant if its Holm p is below {alpha}. The "
        "intervals are not adjusted, so one that leaves out zero is not enough.",
        m=len(rivals),
        next=len(rivals) - 1,
        alpha=alpha,
    )
    rare_cases.about_several_settings(a, rivals, results)

    findings = []
    undecided = []
    for name, result in results.items():
        if holm_p[name] >= alpha:
            undecided.append(name)
            continue
        finding = tr(
            "{name} ({change}) is {gap} (Holm {p}).",
            name=name,
            change=settings.change(a.cfg, rivals[name].cfg),
            gap=in_plain_words(result.difference),
            p=words.p_is(holm_p[name], alpha),
        )
        findings.append(finding)
    if undecided:
        names = words.listed(undecided)
        findings.append(tr("For {names} there is not enough evidence of a gap.", names=names))
    k, n = a.marks.shape
    conclude(
        "Over {k} seeds ({seeds}) on {n:,} test examples, we compared {m} settings with A "
        "(two-sided paired t tests on seed and test-set noise, with Holm's adjustment). {findings}",
        k=k,
        seeds=words.ranges(a.seeds),
        n=n,
        m=len(rivals),
        findings=words.sentences(*findings),
    )


def show_each_setting(
    a: Runs,
    rivals: dict[str, Runs],
    results: dict[str, significance.Comparison],
    holm_p: dict[str, float],
    alpha: float,
) -> None:
    """A picture of each setting's gap to A, on one axis, and a table of the same."""
    intervals = {}
    rows = [["A", a.mean_and_sd, "", "", "", ""]]
    for name, result in results.items():
        label = f"{name}: {settings.change(a.cfg, rivals[name].cfg)}"
        intervals[label] = plots.in_points(result.low, result.difference, result.high)
        gap = words.signed(result.difference)
        interval = words.span(result.low, result.high)
        p = words.p_figure(result.p, alpha)
        adjusted_p = words.p_figure(holm_p[name], alpha)
        rows.append([name, rivals[name].mean_and_sd, gap, interval, p, adjusted_p])

    meaning = tr("{level} interval", level=words.level(alpha))
    show(plots.Intervals(intervals, axis=tr("Gap to A, points"), meaning=meaning))
    table(" | mean ± SD | gap to A | interval | p | Holm p", rows)


# ---- The closing --------------------------------------------------------------------------------


def closing(a: Runs) -> None:
    """Return to the opening question: how often does the seed alone give a gap of that size?"""
    heading("Progress, or luck?")
    ask("Vote again. Is the step from 85.1% to 85.9% progress, or luck?")
    gap_in_question = 0.859 - 0.851
    rounding = 1e-12
    distances = [abs(one - other) for one, other in itertools.combinations(a.accuracies, 2)]
    as_far = [distance >= gap_in_question - rounding for distance in distances]
    if distances:
        say(
            "The runs of A differ only in their seed. In {far:,} of {pairs:,} pair(s) of those "
            "runs, the two accuracies are at least {gap} apart.",
            far=sum(as_far),
            pairs=len(distances),
            gap=words.points(gap_in_question),
        )
    if distances and not any(as_far):
        say(
            "So in this experiment, such a step would be hard to explain by the seed alone. But "
            "we know that only because we ran several seeds."
        )
    conclude("Two numbers alone cannot tell progress from luck. Measure the noise first.")


# ---- Using this file: from your own code, from a notebook, or as a program ----------------------


def permutation_test(
    a: ArrayLike, b: ArrayLike, n_perm: int = 10_000, seed: int = 0, *, paired: bool = False
) -> tuple[float, float]:
    """Demo 2's test, on any two lists of scores. It returns the gap and p."""
    x, y = significance.checked_samples(a, b, paired)  # as floats. A NaN raises ValueError.
    significance.check_count(n_perm, "n_perm")
    run_test = paired_permutation_test if paired else unpaired_permutation_test
    test = run_test(significance.as_written(a), significance.as_written(b), n_perm, seed)
    return float(y.mean() - x.mean()), float(test.p)


def paired_bootstrap(
    right_a: ArrayLike,
    right_b: ArrayLike,
    n_boot: int = 10_000,
    seed: int = 0,
    *,
    alpha: float = 0.05,
) -> tuple[float, float, tuple[float, float]]:
    """Demo 3's test, on any two lists of marks.

    It returns the gap, the share of resamples with B not better, and the confidence interval.
    """
    significance.disagreements(right_a, right_b)  # anything but 0s and 1s raises ValueError
    significance.check_count(n_boot, "n_boot")
    test = paired_bootstrap_test(np.ravel(right_a), np.ravel(right_b), n_boot, alpha, seed)
    return float(test.observed), float(test.b_not_better), (float(test.low), float(test.high))


def this_hour() -> give.Hour:
    """Hand the settings, the experiment and the outline to `give`, which applies any flags."""
    script = give.Script(
        path=give.file_of(lecture),
        a=A,
        b=B,
        further=FURTHER,
        seeds=SEEDS,
        alpha=ALPHA,
        first_seed=FIRST_SEED,
        train_size=TRAIN_SIZE,
        train_seed=TRAIN_SEED,
        test_size=TEST_SIZE,
        demos=DEMOS,
    )
    return give.Hour("Seeds and significance", script, make_data, train_runs, outline=lecture)


def main(argv: Sequence[str] | None = None) -> None:
    """Give the lecture from your own code. `argv` is a list of flags, such as ["--seeds", "5"]."""
    give.from_python(this_hour(), argv)


def explore(flags: Sequence[str] = "") -> tuple[Runs, Runs]:
    """Give the lecture in a notebook, and return the runs of A and of B."""
    return give.in_a_notebook(this_hour(), flags)


def program() -> None:
    """Give the lecture as a program. Only then does it use several cores."""
    give.as_a_program(this_hour())


if __name__ == "__main__":
    program()
