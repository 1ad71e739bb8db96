"""Accuracy went from 85.1% to 85.9%: progress, or luck? A lecture in four demos.

    python seeds_and_significance.py                            the lecture
    python seeds_and_significance.py --b dropout=0 cell=lstm    what if? (--help lists every flag)

We compare two settings, A and B, of a small text classifier. Luck gets into an accuracy twice:
through the random seed (随机种子), and through which examples happen to be in the test set.
`lecture`, at the bottom, is the outline. Every line here is real: edit one, and run it again.
"""

from collections.abc import Sequence
from functools import partial
from itertools import combinations, product
from math import comb, hypot, sqrt
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import toy_reviews
from classifiers import fingerprint, predictions, train_one
from lecture_support import course, rare_cases
from lecture_support.flags import Options, Script
from lecture_support.narration import ask, conclude, heading, say, show, table, verbatim, wide_table
from lecture_support.record import show_record
from lecture_support.runs import Call, Config, Data, Marks, Run, Runs, change
from lecture_support.text_plots import Dots, Floats, Histogram, Intervals
from lecture_support.training import train_ahead, train_all
from lecture_support.wording import level, p_is, percent, points, ranges, signed, span, tr
from significance import (
    EXACT_LIMIT, check_count, checked_samples, compare, disagreements, sign_test, smallest_p,
    t_quantile, tie_tolerance,
)
from toy_reviews import Vocab, make_dataset

# ---- Settings: edit them and run again ---------------------------------------------------------

# knobs.py explains these keys, lists more (such as "cell": "lstm"), and shows how to add your own.
A = {"hidden": 64, "dropout": 0.0, "lr": 3e-3, "epochs": 10}  # the baseline (基线)
B = {"hidden": 64, "dropout": 0.3, "lr": 3e-3, "epochs": 10}  # the change that we hope will help

SEEDS = 10  # runs of each setting. Fix this before you look at any result.
ALPHA = 0.05  # the significance level (显著性水平): how often we will let luck pass for a finding
FIRST_SEED = 0  # 10 gives the same experiment with other luck
TRAIN_SIZE = 500  # so little data that training stops while the model is still learning
TEST_SIZE = 2000  # the test set is a sample too, and has noise of its own
OTHER_ORDER = 123  # the seed of demo 4's other data order
SHUFFLES, RESAMPLES = 10_000, 5_000  # more of these give steadier figures, never more evidence


# ---- The experiment ----------------------------------------------------------------------------


def make_data(o: Options, train_seed: int = 0, test_seed: int = 2) -> Data:
    """The data has seeds of its own, so that every run faces the same examples."""
    train, test = make_dataset(o.train_size, train_seed), make_dataset(o.test_size, test_seed)
    return o.own_text or Data(train, test, Vocab(), getattr(toy_reviews, "LABELS", ()))


def train_and_mark(cfg: Config, seed: int, data: Data, curve: bool = False, **streams: int) -> Run:
    """A *run* is one setting trained with one seed, and marked right or wrong on every example.

    The seed fixes the initial weights, the data order and the dropout masks, unless `streams`
    gives one of those a seed of its own. With `curve`, the run is also marked after every epoch.
    """
    def mark(model: Any) -> Marks:
        right = predictions(model, data.test, data.vocab)  # no labels: 1 if right, 0 if wrong
        return np.array(right, dtype=bool)

    history: list[Marks] = []
    watch = (lambda model: history.append(mark(model))) if curve else (lambda model: None)
    model = train_one(cfg, data.train, data.vocab, seed, watch=watch, **streams)
    diverged = not all(weights.isfinite().all() for weights in model.parameters())
    return Run(mark(model), fingerprint(model), diverged, history[1:])  # [0] is untrained


def calls(cfg: Config, seeds: range, data: Data, **how: Any) -> list[Call]:
    """A call for each seed, not yet made. `train_all` makes them, on every core, and remembers.

    It returns `Runs`. For k seeds and n test examples, those hold .marks (k, n), .accuracies (k,).
    """
    return [partial(train_and_mark, cfg, seed, data, **how) for seed in seeds]


def experiment(o: Options) -> tuple[Data, list[Call], list[Call]]:
    """A and B on the same seeds and the same data. `o` holds the settings, with flags applied."""
    data = make_data(o)
    return data, calls(o.a, o.seeds, data), calls(o.b, o.seeds, data)


# ---- Demo 1: two kinds of luck -----------------------------------------------------------------


def demo_seed_variance(a: Runs, alpha: float) -> None:
    """How far does accuracy move when nothing changes but the seed?

    The idea: a run is one draw from all the runs that its setting could give. The standard
    deviation (SD, 标准差) says how far single draws stray. Independent errors add as squares, so a
    sum of k runs strays by √k × SD, and their mean by SD/√k: its standard error (标准误). A 95%
    confidence interval (置信区间) reaches t standard errors to each side, with t chosen so that
    95% of such intervals catch the true mean.

    If we knew the SD, t would be the bell curve's 1.96. But we estimate it from k deviations, which
    sum to zero, so only k - 1 are free: the degrees of freedom (自由度). Student's t distribution
    (t 分布) pays for that guess with a larger t: 2.262 for ten runs.

    The limit: t assumes a bell curve, the normal distribution (正态分布). A setting that now and
    then fails outright has no such curve, so always look at the single runs.
    """
    (k, n), mean = a.marks.shape, a.accuracies.mean()
    heading("Demo 1. One setting, {k} seed(s)", k=k)
    ask("Keep setting A and the data fixed, and change only the seed. How far does accuracy move?")
    wide_table({tr("seed"): a.seeds, "A %": [f"{100 * x:.2f}" for x in a.accuracies]})
    show(Dots({"A": 100 * a.accuracies}, tr("Test accuracy, %")))
    rare_cases.poor_training(a)
    if rare_cases.one_run(a):
        return
    sd = a.accuracies.std(ddof=1)  # ddof=1 divides by k - 1
    t = t_quantile(1 - alpha / 2, k - 1)  # leaves half of alpha outside each end
    low, high = mean - t * sd / sqrt(k), mean + t * sd / sqrt(k)
    say("From {worst:.2%} to {best:.2%}, with a standard deviation (SD) of {sd}. The mean's "
        "{level} confidence interval is mean ± t × SD/sqrt(seeds), with Student's t for {df} "
        "degree(s) of freedom:", worst=min(a.accuracies), best=max(a.accuracies), sd=points(sd),
        level=level(alpha), df=k - 1)
    verbatim(f"{percent(mean)} ± {t:.3f} × {sd:.2%}/sqrt({k}) = [{low:.2%}, {high:.2%}]")
    rare_cases.impossible(low, high, lowest=0)
    if 0 < mean < 1:  # at 0% and 100% the formula fails
        say("The test set is a sample too. On {n:,} examples, one accuracy typically strays by its "
            "standard error: sqrt({mean:.4f}×{rest:.4f}/{n}) = {error}.",
            n=n, mean=mean, rest=1 - mean, error=points(accuracy_error(mean, n)))
    conclude("Report mean ± SD and the number of seeds: never one run, never the best.")


def accuracy_error(accuracy: float, n: int) -> float:
    """Its standard error. Each mark is a coin toss, 0 or 1, whose SD is √(p × (1 - p))."""
    return sqrt(accuracy * (1 - accuracy) / n)


# ---- Demo 2: the permutation test (置换检验) ---------------------------------------------------


def flip_signs(gaps: Floats, n_perm: int, seed: int = 0) -> Floats:
    """The gaps that luck alone would give between paired (配对) runs. Element 0 is the real one.

    The idea: suppose that the setting makes no difference. This is the null hypothesis (零假设).
    Then "A" and "B" are mere labels, and a seed's two runs could as well have swapped them. A swap
    turns B - A into A - B: it flips the gap's sign. Try the swaps, and see what comes of them.

    The limit: the test set never changes here, so this sees the luck of the seeds and no other.
    """
    k, rng = len(gaps), np.random.default_rng(seed)
    patterns: Any = product([1, -1], repeat=k)  # every way to flip k signs: 1,024 for ten
    if 2**k > EXACT_LIMIT:  # too many to try, so draw some
        patterns = [[1] * k, *rng.choice([1, -1], size=(n_perm, k))]
    return np.array([np.mean(signs * gaps) for signs in patterns])


def shuffle_pooled_runs(a: Floats, b: Floats, n_perm: int, seed: int = 0) -> Floats:
    """The same, between two unrelated groups of runs, such as yours and those of a paper.

    The idea: with no pairs to keep, any run could have had either label. So pool the runs, deal
    A a new hand, give B the rest, and see what gap comes of that.

    The limit: two runs with one seed share much of their luck, which cancels in their gap. This
    throws that away, so on paired runs it can miss what `flip_signs` finds.
    """
    pool, rng = [*a.tolist(), *b.tolist()], np.random.default_rng(seed)
    hands: Any = combinations(pool, len(a))  # 184,756 for ten against ten
    if comb(len(pool), len(a)) > EXACT_LIMIT:
        hands = [a, *(rng.permutation(pool)[: len(a)] for _ in range(n_perm))]
    sums_a = np.array([sum(hand) for hand in hands])
    return np.asarray((sum(pool) - sums_a) / len(b) - sums_a / len(a))


def permutation_test(a: ArrayLike, b: ArrayLike, n_perm: int = 10_000, seed: int = 0, *,
                     paired: bool = False) -> tuple[float, float]:
    """Return B - A and its p-value (p 值): the share of luck's gaps that are as far from zero.

    It answers: if the setting did nothing, how often would we see a gap this large? It is
    two-sided (双侧), so a loss counts as much as a gain. Ours counts too, so it is never 0.

    The limit: it is not the chance that the null hypothesis is true, which it assumes. Nor does it
    measure size: given enough seeds, a gap too small to matter gets a tiny p.
    """
    x, y = checked_samples(a, b, paired)
    check_count(n_perm, "n_perm")
    luck = flip_signs(y - x, n_perm, seed) if paired else shuffle_pooled_runs(x, y, n_perm, seed)
    tie = tie_tolerance(a, b)  # a tie counts, and in floats it can fall short by a last digit
    gap = float(luck[0]) if abs(luck[0]) > tie else 0.0
    return gap, float(np.mean(np.abs(luck) >= abs(gap) - tie))


def demo_permutation_test(a: Runs, b: Runs, alpha: float) -> None:
    """Could the luck of the seeds alone give our gap?

    The idea: if luck rarely does (p < alpha), we call the gap significant (显著). A change that
    does nothing will still pass now and then, at most alpha of the time: a false alarm (假阳性).

    The limit: a large p is not proof of no difference. Few seeds can miss a real one.
    """
    k, gaps = len(a.seeds), b.accuracies - a.accuracies  # (k,)
    x, y = 100 * a.accuracies, 100 * b.accuracies
    heading("Demo 2. Which setting is better? ({change})", change=change(a.cfg, b.cfg))
    ask("Each of you takes one seed, and trains A once and B once. Will you all agree?")
    wide_table({tr("seed"): a.seeds, "A %": [f"{each:.2f}" for each in x],
                "B %": [f"{each:.2f}" for each in y], "B - A": map(signed, gaps)})
    show(Dots({"A": x, "B": y}, tr("Test accuracy, %"), pairs=list(zip(x, y, strict=True))))
    if rare_cases.same_runs(a, b):
        return
    gap, p = permutation_test(a.accuracies, b.accuracies, SHUFFLES, paired=True)
    if (b.cfg.get("dropout", 0) - a.cfg.get("dropout", 0)) * gap < 0:
        say("More dropout has the lower mean. That may be luck. Or dropout slows learning, and "
            "training stopped early, at epoch {n}, while the model was still learning. Then a "
            "longer budget might differ: demo 9 tries one.", n=(b if gap < 0 else a).cfg["epochs"])
    split = tr(" Single seeds disagree: one could mislead.") if min(gaps) < 0 < max(gaps) else ""
    conclude("Of {k} seed(s), {a} would pick A, {b} B and {ties} neither. On average, B - A is "
             "{gap}.{split}", k=k, a=sum(gaps < 0), b=sum(gaps > 0), ties=sum(gaps == 0),
             gap=points(gaps.mean(), "+"), split=split)

    ask("Suppose that the setting does nothing: the null hypothesis. Then a seed's two runs could "
        "as well swap labels. How often would swaps give a gap as large as ours?")
    luck = flip_signs(gaps, SHUFFLES)
    show(Histogram(100 * luck, np.abs(luck) >= abs(gap) - 1e-12, 100 * gap, tr("B - A, points"),
                   tr("at least as far from 0 as ours")))
    _, p_unpaired = permutation_test(a.accuracies, b.accuracies, SHUFFLES)
    say("Of the {ways:,} swaps that we tried, {far:,} gave such a gap. That share is the two-sided "
        "p-value: {p}. Shuffling all the runs together gives {unpaired}, but it ignores that ours "
        "come in pairs, one pair to a seed.", far=round(p * len(luck)), ways=len(luck),
        p=p_is(p, alpha), unpaired=p_is(p_unpaired, alpha))
    say("p is not the chance that the settings are equal, nor the size of the gap.")
    if smallest_p(k, k, paired=True) >= alpha:
        conclude("With {k} seed(s) this test cannot reach {alpha}, whatever the results: p is at "
                 "least 2/{ways}. So it decides nothing here.", k=k, alpha=alpha, ways=2**k)
    elif p < alpha:
        conclude("The luck of the seeds rarely gives such a gap. As p is below {alpha}, {winner}'s "
                 "lead on this test set is significant.", alpha=alpha, winner="AB"[gap > 0])
    else:
        conclude("As p is not below {alpha}, this test finds not enough evidence of a difference. "
                 "That does not show that there is none.", alpha=alpha)

    ask("Try 20 changes that do nothing, and report any with p < {alpha}. What then?", alpha=alpha)
    conclude("Each has a chance of up to {alpha} to pass. Over 20 independent tries, that is up to "
             "{chance} for at least one false finding. This is the problem of multiple "
             "comparisons: report every try, and adjust p for their number (demo 8).",
             alpha=f"{100 * alpha:g}%", chance=percent(1 - (1 - alpha) ** 20, 0))


# ---- Demo 3: the paired bootstrap (配对自助法) -------------------------------------------------


def resample_test_set(gaps: Floats, n_boot: int, seed: int = 0) -> Floats:
    """The gap between two trained models, on each of many test sets that we might have had.

    The idea: we cannot collect new test sets, so let ours stand in for the world. Draw n examples
    from it with replacement (有放回): some come twice, and some not at all. Both models face the
    same draw, so an example that both get right, or both get wrong, adds nothing to the gap.

    The limit: the two models never change here, so this sees the test set's luck and no other.
    """
    n, rng = len(gaps), np.random.default_rng(seed)
    return np.array([gaps[rng.integers(n, size=n)].mean() for _ in range(n_boot)])


def paired_bootstrap(right_a: ArrayLike, right_b: ArrayLike, n_boot: int = 10_000, seed: int = 0, *,
                     alpha: float = 0.05) -> tuple[float, float, tuple[float, float]]:
    """Return B - A, the share of resamples with B not better, and the confidence interval.

    The middle 95% of the resampled gaps is a 95% interval. The share is roughly a one-sided (单侧)
    p-value for B: it is 1.0 for a tie and for a heavy loss alike, so conclude from the interval.
    """
    disagreements(right_a, right_b)  # refuses anything but 0s and 1s
    check_count(n_boot, "n_boot")
    x, y = checked_samples(right_a, right_b, paired=True)
    resampled = resample_test_set(y - x, n_boot, seed)  # (n,): +1 where only B is right, -1 for A
    low, high = np.quantile(resampled, [alpha / 2, 1 - alpha / 2], method="inverted_cdf")
    return float(np.mean(y - x)), float(np.mean(resampled <= 0)), (float(low), float(high))


def demo_paired_bootstrap(a: Runs, b: Runs, alpha: float) -> None:
    """Is this trained model better than that one, or was the test set kind to it?

    The idea: a winner needs an interval that misses zero. On a handful of disagreements the
    interval is too sure, so the sign test (符号检验) must agree. That treats them as coin tosses:
    6 examples for B and 3 for A is like 6 heads in 9.

    The limit: a winner here is the better *model*. It tells us little about the better *setting*.
    To show that, we also try the seeds on which B did best and worst against A.
    """
    heading("Demo 3. Two trained models: the paired bootstrap")
    ask("Take one trained A and one trained B. Could another test set change their order?")
    if rare_cases.same_runs(a, b):
        return
    gaps = b.marks.astype(float) - a.marks  # (k, n)
    lead, rows, ends = gaps.sum(axis=1), [], []
    chosen = {0: tr("the first"), lead.argmax(): tr("best for B"), lead.argmin(): tr("best for A")}
    chosen = chosen if np.ptp(lead) else {0: tr("the first")}
    for i in chosen:
        gap, share, (low, high) = paired_bootstrap(a.marks[i], b.marks[i], RESAMPLES, alpha=alpha)
        only_a, only_b, _ = disagreements(a.marks[i], b.marks[i])
        clear = not low <= 0 <= high and sign_test(only_a, only_b) < alpha
        ends.append([100 * low, 100 * gap, 100 * high])
        rows.append((a.seeds[i], only_a, only_b, signed(gap), span(low, high), percent(share, 1),
                     "AB"[gap > 0] if clear else "-"))

    seed, only_a, only_b, _, interval, _, winner = rows[0]
    sides = {tr("only A"): np.flatnonzero(gaps[0] < 0), tr("only B"): np.flatnonzero(gaps[0] > 0)}
    if examples := {who: a.data.test[found[0]] for who, found in sides.items() if len(found)}:
        say("At seed {seed}, A alone is right on {a:,} example(s) and B alone on {b:,}, such as:",
            seed=seed, a=only_a, b=only_b)
        show(a.data.as_table([*examples.values()], tags=[*examples]))
    resampled, (low, gap, high) = 100 * resample_test_set(gaps[0], RESAMPLES), ends[0]
    show(Histogram(resampled, (resampled < low) | (resampled > high), gap, tr("B - A, points"),
                   tr("outside the middle {level}", level=level(alpha))))
    say("We redrew the test set {n:,} times, with replacement. The gap's standard error is "
        "{error}, and the middle {level} of the gaps is its confidence interval.",
        n=RESAMPLES, error=points(gaps[0].std() / sqrt(len(gaps[0]))), level=level(alpha))
    if winner == "-":
        conclude("We cannot rule it out. With the interval {span} and {n:,} disagreement(s), there "
                 "is no winner.", span=interval, n=only_a + only_b)
    else:
        conclude("Hardly. The interval is {span}: {who}'s model wins.", span=interval, who=winner)

    ask("Could these same two settings give a significant win for A, and another for B?")
    names = [tr("seed {seed}, {why}", seed=a.seeds[i], why=why) for i, why in chosen.items()]
    show(Intervals(dict(zip(names, ends, strict=True)), tr("B - A, points"),
                   tr("{level} interval", level=level(alpha))))
    table("seed | only A | only B | B - A | interval | B not better | winner", rows)
    say("The share of redraws with B not better is roughly a one-sided p-value for B. Near 0% it "
        "speaks for B. Near 100% it only says that B is not ahead: A may be, or they may tie. A "
        "winner needs an interval that misses zero, and disagreements too uneven for coin "
        "tosses (the sign test). Picking a seed for its gap overstates the evidence.")
    both = {"A", "B"} <= {row[-1] for row in rows}
    conclude("{answer} The bootstrap compares two trained models, not two settings, because it "
             "cannot see the luck of training.",
             answer=tr("Yes: the winner depends on the seed.") if both else tr("Not these seeds."))


# ---- Demo 4: reproducibility (可复现性) --------------------------------------------------------


def demo_reproducibility(a: Runs, o: Options) -> None:
    """Does the same seed give the same run, bit for bit? `a` is one seed, in two data orders.

    The idea: a computer's chance is a fixed sequence that the seed picks, so a run can be replayed.
    To check, compare fingerprints (指纹): hashes of the weights, which differ if any one bit does.

    The limit: this holds on one machine, with one version of each library. And replaying a lucky
    run does not make it less lucky.
    """
    heading("Demo 4. Reproducibility")
    ask("Train A again with seed {seed}. Will the weights be close, or identical? And if only the "
        "order of the data changes?", seed=o.seeds[0])
    (first, reordered), again = a.each, train_and_mark(a.cfg, o.seeds[0], a.data)
    rows = {tr("first run"): first, tr("same seed again"): again, tr("other data order"): reordered}
    table(" | fingerprint | accuracy",
          [(name, run.fingerprint[:16], percent(run.marks.mean())) for name, run in rows.items()])
    say("A fingerprint is a hash (SHA-256) of the weights. Any changed bit changes it.")
    if again.fingerprint == first.fingerprint:
        conclude("The same seed gave the same weights, bit for bit. Another data order changed "
                 "accuracy by {gap}. A run that you can repeat may still be a lucky one.",
                 gap=points(reordered.marks.mean() - first.marks.mean(), "+"))
    else:
        conclude("The same seed gave different weights. Look for randomness that it does not set.")

    ask("What would someone else need, to repeat this?")
    show_record(o, a.data)
    conclude("Keep such a record with every result. Other CPUs, other library versions and GPUs "
             "may give other bits: https://pytorch.org/docs/stable/notes/randomness.html")


# ---- The verdict: both kinds of luck -----------------------------------------------------------


def standard_errors(gaps: Floats) -> tuple[float, float]:
    """How far the mean of a (k, n) table of gaps strays through the seeds, and the test set.

    The idea: seeds are its rows and examples its columns, so each has demo 1's SD²/count. But one
    run's luck on one example is in both. Count it once: take it out of the test set's share.
    """
    k, n = gaps.shape
    by_seed, by_example = gaps.mean(axis=1), gaps.mean(axis=0)  # (k,) and (n,)
    rest = gaps - by_seed[:, None] - by_example + gaps.mean()  # what neither explains
    in_both = np.sum(rest**2) / ((k - 1) * (n - 1)) / k
    return sqrt(by_seed.var(ddof=1) / k), sqrt(max(0, by_example.var(ddof=1) - in_both) / n)


def verdict(a: Runs, b: Runs, alpha: float) -> None:
    """Count both kinds of luck, and write the sentence for the report.

    The idea: put demo 1's interval around the mean gap, and see whether it misses zero. That is the
    paired t test (配对 t 检验). Then widen it for the test set. The two errors add as squares, each
    with the t of its own degrees of freedom. Report the interval: unlike p, it gives the size too.

    The limit: it assumes a bell curve. And it counts neither the luck of the training sample, nor
    the other settings that you tried first. more_demos.py shows what those cost.
    """
    (k, n), gaps = a.marks.shape, b.marks.astype(float) - a.marks  # (k, n)
    heading("What to put in the report")
    if rare_cases.no_margin(a, b, alpha):  # one seed, or no spread at all
        return
    gap, (from_seeds, from_test) = gaps.mean(), standard_errors(gaps)
    t_seeds, t_test = t_quantile(1 - alpha / 2, k - 1), t_quantile(1 - alpha / 2, n - 1)
    p_seeds = compare(a.accuracies, b.accuracies, paired=True).p
    _, p_flips = permutation_test(a.accuracies, b.accuracies, SHUFFLES, paired=True)
    ask("A p-value says nothing of size. How large could the true gap be?")
    show(Dots({"B - A": 100 * gaps.mean(axis=1)}, tr("B - A, points"), gap_of=tr("one seed")))
    say("Each seed gives one gap. So put demo 1's interval around the mean of the gaps:")
    verbatim(f"{signed(gap)} ± {t_seeds:.3f} × {100 * from_seeds * sqrt(k):.2f}/sqrt({k}) = "
             + span(gap - t_seeds * from_seeds, gap + t_seeds * from_seeds))
    conclude("Asking whether this misses zero is the paired t test. It asks what the permutation "
             "test did, with a bell curve in place of the swaps: {t} here, and {flips} there.",
             t=p_is(p_seeds, alpha), flips=p_is(p_flips, alpha))

    ask("That is the seeds' luck. How much does the test set's add, and what may you claim?")
    table("the test set's standard error in | points", [
        (tr("one accuracy (demo 1)"), f"{100 * accuracy_error(a.accuracies.mean(), n):.2f}"),
        (tr("the gap between two trained models (demo 3)"), f"{100 * gaps[0].std() / sqrt(n):.2f}"),
        (tr("the gap between two settings"), f"{100 * from_test:.2f}")])
    say("In a gap, examples that are easy for both cancel. Two models also differ by chance on "
        "single examples, but that changes with the seed, so the seeds' error has counted it. What "
        "is left comes from examples that suit one setting, seed after seed. The margin "
        "adds the two errors as squares, each times its t:")
    margin = hypot(t_seeds * from_seeds, t_test * from_test)
    verbatim(f"sqrt(({t_seeds:.3f} × {100 * from_seeds:.3f})^2 + ({t_test:.3f} × "
             f"{100 * from_test:.3f})^2) = {points(margin)}")
    p = compare(a.marks, b.marks, paired=True).p  # the alpha at which the margin equals the gap
    rare_cases.on_verdict(a, b, abs(gap) + margin, (p_flips, p_seeds, p), alpha)
    conclude("Over {k} seeds ({seeds}) on {n:,} test examples, A scored {a} and B ({change}) {b} "
             "(mean ± SD). B - A is {gap} ({level} confidence interval {span}; two-sided paired t "
             "test on seed and test-set noise, {p}). {finding}", k=k, seeds=ranges(a.seeds), n=n,
             a=a.mean_and_sd, b=b.mean_and_sd, change=change(a.cfg, b.cfg), gap=points(gap, "+"),
             level=level(alpha), span=span(gap - margin, gap + margin), p=p_is(p, alpha),
             finding=tr("On this task, {winner} is better.", winner="AB"[int(gap > 0)])
             if abs(gap) > margin else tr("That is not enough evidence that either is better."))


# ---- The outline: the question, the demos and the answer ---------------------------------------


def opening(o: Options, data: Data) -> None:
    if not o.flags.demo:
        heading("Seeds and significance")
        ask("You changed one setting, and accuracy went from 85.1% to 85.9%. Is that progress, or "
            "luck? To learn how to tell, we run an experiment of our own.")
        say("The task is to classify texts like these. We train on {train:,} and test on {test:,}.",
            train=len(data.train), test=len(data.test))
        show(data.as_table(data.train[:3]))
        say("We compare two settings, on the same random seeds ({seeds}):", seeds=ranges(o.seeds))
        wide_table({tr("setting"): o.knobs, "A": map(o.a.get, o.knobs), "B": map(o.b.get, o.knobs)})
    for note in data.notes:
        say(note)


def closing(a: Runs) -> None:
    heading("Progress, or luck?")
    ask("Vote again: what of 85.1% against 85.9%?")
    as_far = [abs(x - y) >= 0.859 - 0.851 - 1e-12 for x, y in combinations(a.accuracies, 2)]
    if as_far:
        say("Runs of A that differ only in seed are at least that far apart in {far:,} of "
            "{pairs:,} pair(s).", far=sum(as_far), pairs=len(as_far))
    conclude("Two numbers alone cannot tell progress from luck: measure the noise first.")


def lecture(o: Options) -> None:
    """To add a demo, write a function and call it here."""
    data, a, b = experiment(o)
    other_order = OTHER_ORDER + (o.seeds[0] == OTHER_ORDER)  # or it would be the same order
    two_orders = [a[0], partial(a[0], order_seed=other_order)]
    opening(o, data)
    train_ahead(o.demos, {1: [a], 2: [a, b], 3: [a, b], 4: [two_orders]})
    if 1 in o.demos:
        demo_seed_variance(train_all(a), o.alpha)
    if 2 in o.demos:
        demo_permutation_test(train_all(a), train_all(b), o.alpha)
    if 3 in o.demos:
        demo_paired_bootstrap(train_all(a), train_all(b), o.alpha)
    if 4 in o.demos:
        demo_reproducibility(train_all(two_orders), o)
    if o.demos & {2, 3}:
        verdict(train_all(a), train_all(b), o.alpha)
    if not o.flags.demo:
        closing(train_all(a))


def settings(demos: Sequence[int] = (1, 2, 3, 4)) -> Script:
    return Script(Path(__file__), A, B, SEEDS, ALPHA, FIRST_SEED, TRAIN_SIZE, TEST_SIZE, demos)


def main(argv: Sequence[str] | None = None) -> None:
    """Give the lecture. `argv` holds the flags, and defaults to the command line."""
    course.give(lecture, experiment, settings(), argv)


def explore(flags: Sequence[str] = "") -> tuple[Runs, Runs]:
    """`main` for a notebook, such as lecture.ipynb. It returns the runs of A and of B."""
    from lecture_support.live import in_notebook

    return in_notebook(lecture, experiment, settings(), flags)


if __name__ == "__main__":
    main()
