"""The rare cases, so that the demos can keep to the ordinary ones.

Each function says only what is true of the runs that it is given, and often nothing. If one returns
True, it has said all that there is to say, and the demo ends.
"""

from common_support.narration import conclude, say
from common_support.wording import p_is, percent, signed_points
from lecture_support.runs import Runs, changed_knobs
from significance import Comparison, compare, smallest_p

NEAR_CHANCE = 0.2  # of the way from guessing to a perfect score

# ---- Runs that allow no test -------------------------------------------------------------------


def one_run(runs: Runs) -> bool:
    if len(runs.seeds) > 1:
        return False
    conclude("One run shows no spread, so it supports no claim. Try --seeds 10.")
    return True


def are_identical(a: Runs, b: Runs) -> bool:
    return [run.fingerprint for run in a.each] == [run.fingerprint for run in b.each]


def same_runs(a: Runs, b: Runs) -> bool:
    if not are_identical(a, b):
        return False
    if a.cfg != b.cfg:
        say("The settings differ, so perhaps training never reads the knob that you turned.")
    conclude("The runs of A and B are identical, bit for bit, so there is nothing to test.")
    return True


def nothing_to_test(a: Runs, b: Runs) -> bool:
    return one_run(a) or same_runs(a, b)


def no_interval(a: Runs, b: Runs, alpha: float) -> bool:
    """The verdict needs a spread. Without one, this gives what answer there is."""
    poor_training(a, b)
    if nothing_to_test(a, b):
        return True
    result = compare(a.marks, b.marks, paired=True)
    if result.low is not None:
        return False
    say(
        "Every seed gives {gap}, so there is no t interval. Sign flips give {p}.",
        gap=signed_points(result.difference),
        p=p_is(result.p, alpha),
    )
    if result.p < alpha:
        conclude("On this task, {winner} is better.", winner="B" if result.difference > 0 else "A")
    else:
        conclude("That is not enough evidence that either is better.")
    return True


# ---- Warnings ----------------------------------------------------------------------------------


def poor_training(*settings: Runs) -> None:
    """Statistics on runs that learnt nothing are correct, but useless."""
    runs = {run for setting in settings for run in setting.each}
    chance = settings[0].data.chance
    threshold = chance + NEAR_CHANCE * (1 - chance)
    diverged = [run for run in runs if run.diverged]
    near_chance = [run for run in runs if run.accuracy <= threshold and not run.diverged]

    if diverged:
        say(
            "Warning: {n:,} run(s) diverged, to weights that are not finite. Lower lr.",
            n=len(diverged),
        )
    if chance == 1:
        say("Warning: every test example has the same label. Raise --test-size.")
    elif near_chance:
        say(
            "Warning: {n:,} run(s) ended near chance, at {bar} or less (the commonest label alone "
            "scores {chance}). Check lr, epochs and the data.",
            n=len(near_chance),
            bar=percent(threshold, digits=1),
            chance=percent(chance, digits=1),
        )


def several_changes(a: Runs, b: Runs) -> None:
    if len(changed_knobs(a.cfg, b.cfg)) > 1:
        say("Several things changed at once, so no gap can be put down to one of them.")


def impossible_accuracy(low: float, high: float) -> None:
    """For the ends of an accuracy's interval."""
    if low < 0 or high > 1:
        _say_impossible()


def impossible_gap(*gaps: float | None) -> None:
    """For the ends of a gap's interval, a margin or a gain. None stands for no figure."""
    if any(gap is not None and abs(gap) > 1 for gap in gaps):
        _say_impossible()


def _say_impossible() -> None:
    say(
        "A figure here is beyond what accuracies from 0% to 100% allow: these runs are too few "
        "or too uneven for a bell curve to describe them."
    )


def about_the_verdict(
    a: Runs, b: Runs, verdict: Comparison, permutation_p: float, alpha: float
) -> None:
    """Any warnings, and which test to follow if the others gave another answer."""
    impossible_gap(verdict.low, verdict.high)
    several_changes(a, b)

    k = len(a.seeds)
    by_verdict = verdict.p < alpha  # whether each test names a winner
    by_seeds_alone = compare(a.accuracies, b.accuracies, paired=True).p < alpha
    by_permutation = permutation_p < alpha
    if by_seeds_alone and not by_verdict:
        say("The seeds alone would name a winner. Go by the verdict, which counts both noises.")
    elif by_verdict and smallest_p(k, k, paired=True) >= alpha:
        say("The swaps had too few seeds to decide. Go by the verdict, which assumes a bell curve.")
    elif by_permutation != by_verdict:
        say("The swaps say otherwise. Go by the verdict: we chose its test before we saw any p.")
