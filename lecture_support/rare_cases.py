"""The rare cases, so that the demos can keep to the ordinary ones.

Each function says only what is true of the runs that it is given, and often nothing. One that
returns True has said all there is to say, and the demo ends.
"""

from lecture_support.narration import conclude, say
from lecture_support.runs import Runs
from lecture_support.wording import p_is, percent, points
from significance import compare, smallest_p


def poor_training(*groups: Runs) -> None:
    """Statistics on runs that learnt nothing are correct, and beside the point."""
    runs, chance = {run for group in groups for run in group.each}, groups[0].data.chance
    bar = chance + (1 - chance) / 5  # a fifth of the way from guessing to perfection
    if n := sum(run.diverged for run in runs):
        say("Warning: {n:,} run(s) diverged, to weights that are not finite. Lower lr.", n=n)
    if chance == 1:
        say("Warning: every test example has the same label. Raise --test-size.")
    elif n := sum(run.marks.mean() <= bar and not run.diverged for run in runs):
        say(
            "Warning: {n:,} run(s) ended near chance, at {bar} or less (the commonest label alone "
            "scores {chance}). Check lr, epochs and the data.",
            n=n,
            bar=percent(bar, 1),
            chance=percent(chance, 1),
        )


def one_run(a: Runs) -> bool:
    if len(a.seeds) == 1:
        conclude("One run shows no spread, so it supports no claim. Try --seeds 10.")
    return len(a.seeds) == 1


def identical(a: Runs, b: Runs) -> bool:
    return [run.fingerprint for run in a.each] == [run.fingerprint for run in b.each]


def same_runs(a: Runs, b: Runs) -> bool:
    if identical(a, b) and a.cfg != b.cfg:
        say("The settings differ, so perhaps training never reads the knob that you turned.")
    if identical(a, b):
        conclude("The runs of A and B are identical, bit for bit, so there is nothing to test.")
    return identical(a, b)


def several_changes(a: Runs, b: Runs) -> None:
    if sum(a.cfg[key] != b.cfg[key] for key in a.cfg) > 1:
        say("Several things changed at once, so no gap can be put down to one of them.")


def impossible(*figures: float | None, lowest: float = -1) -> None:
    """For an interval's ends or a gain, as shares of the test set."""
    if any(x is not None and not lowest <= x <= 1 for x in figures):
        say(
            "A figure here is beyond what accuracies from 0% to 100% allow: these runs are too few "
            "or too uneven for a bell curve to describe them."
        )


def no_margin(a: Runs, b: Runs, alpha: float) -> bool:
    poor_training(a, b)
    if one_run(a) or same_runs(a, b):
        return True
    result = compare(a.marks, b.marks, paired=True)
    if result.low is None:
        gap, p = points(result.difference, "+"), p_is(result.p, alpha)
        say("Every seed gives {gap}, so there is no t interval. Sign flips give {p}.", gap=gap, p=p)
        if result.p < alpha:
            conclude("On this task, {winner} is better.", winner="AB"[result.difference > 0])
        else:
            conclude("That is not enough evidence that either is better.")
    return result.low is None


def on_verdict(a: Runs, b: Runs, reach: float, ps: tuple[float, ...], alpha: float) -> None:
    """`ps` are those of the permutation test, the t test on seeds alone, and the verdict."""
    impossible(reach)
    several_changes(a, b)
    k, (by_flips, by_seeds, by_verdict) = len(a.seeds), (p < alpha for p in ps)
    if by_seeds and not by_verdict:
        say("The seeds alone would name a winner. Go by the verdict, which counts both noises.")
    elif by_verdict and smallest_p(k, k, paired=True) >= alpha:
        say("The swaps had too few seeds to decide. Go by the verdict, which assumes a bell curve.")
    elif by_flips != by_verdict:
        say("The swaps say otherwise. Go by the verdict: we chose its test before we saw any p.")
