"""The rare cases of demos 1-4, so that the page can keep to the ordinary ones.

Each function says only what is true of the runs that it is given, and often nothing. Those that
return True have said all there is to say, and the demo ends.
"""

import math
from collections.abc import Sequence

import numpy as np

from lecture_support.experiment.exhibits import TIE, Duel
from lecture_support.experiment.runs import Floats, Run, Runs, identical
from lecture_support.experiment.settings import differences, turned
from lecture_support.stage import commands, conclude, listed, p_is, percent, points, say, show, warn
from lecture_support.stage.blocks import Text
from lecture_support.stage.phrases import p_figure, unseen_failures
from significance import Comparison, compare, mean_interval, sign_test, smallest_p


def on_training(*groups: Runs) -> None:
    """Statistics on runs that learnt nothing are correct, and beside the point."""
    runs = list({run.plan: run for group in groups for run in group}.values())
    if not runs:
        return
    if diverged := sum(run.diverged for run in runs):
        warn(
            "{bad:,} of {n:,} run(s) diverged, to weights that are not finite. Lower lr.",
            bad=diverged,
            n=len(runs),
        )
    chance = groups[0].corpus.chance
    bar = chance + (1 - chance) / 5  # a fifth of the way from guessing to perfection
    if chance == 1:
        warn("every test example has the same label, so accuracy means little. Raise --test-size.")
    elif weak := sum(run.accuracy <= bar and not run.diverged for run in runs):
        warn(
            "{bad:,} of {n:,} run(s) ended near chance, at {bar} or less (the commonest label "
            "alone scores {chance}). Check lr, epochs and the data.",
            bad=weak,
            n=len(runs),
            bar=percent(bar, 1),
            chance=percent(chance, 1),
        )
    knobs = turned(*(group.setting for group in groups))
    if idle := [key for key in knobs if all(key in run.unread for run in runs)]:
        warn(
            "training never read {knobs}, so that setting had no effect. Use it in classifiers.py.",
            knobs=listed(idle),
        )


def on_points(*figures: float | None) -> None:
    """For an interval's ends, or a gain, as shares of the test set."""
    if any(figure is not None and abs(figure) > 1 for figure in figures):
        say(
            "Accuracies cannot differ by more than 100 points. A figure here does, so these runs "
            "are too few or too uneven for a bell curve to describe them."
        )


def one_run(a: Runs) -> bool:
    if len(a) == 1:
        conclude("One run shows no spread, so there is nothing to measure yet. Try --seeds 10.")
    return len(a) == 1


def same_runs(a: Runs, b: Runs) -> bool:
    if identical(a, b):
        conclude("The runs of A and B are identical, bit for bit, so there is nothing to test.")
    return identical(a, b)


def on_noises(a: Runs, test_error: float, alpha: float) -> None:
    if test_error == 0:
        say("But that formula fails at 0% and 100%.")
    if len(a) == 1:
        say("One run shows no spread, so it gives no SD and no interval. Try --seeds 10.")
        return
    sd = a.accuracies.std(ddof=1)
    if test_error and math.isclose(sd, test_error, abs_tol=5e-5):
        say("The two noises are the same size here.")
    elif sd > test_error:
        say("Here the seeds' SD is the larger noise.")
    elif sd < test_error:
        say("Here the test set is the larger noise.")
    low, high = mean_interval(a.accuracies, alpha=alpha)
    if low < 0 or high > 1:
        say("No accuracy lies outside 0-100%: these runs are too few or too uneven for t.")


def on_permutation_test(a: Runs, b: Runs, luck: Floats, p: float, alpha: float) -> None:
    k, old, new = len(a), a.setting, b.setting
    gap = b.accuracies.mean() - a.accuracies.mean()
    if abs(luck[0] - gap) > TIE:  # a student has tried another average
        say(
            "This test's average is not the mean: it puts the gap at {gap}. Its smallest possible "
            "p on these runs is {floor}.",
            gap=points(luck[0], "+"),
            floor=p_figure(float(np.mean(np.abs(luck) >= np.abs(luck).max() - TIE)), alpha),
        )
    if (floor := smallest_p(k, k, paired=True)) >= alpha:
        say(
            "With {k} seed(s) the paired test cannot reach {alpha}, whatever the results: its "
            "smallest p is {floor}. Run more seeds.",
            k=k,
            alpha=alpha,
            floor=p_figure(floor, alpha),
        )
    if p < alpha and differences(old, new) == ["dropout"] and (new.dropout - old.dropout) * gap < 0:
        say(
            "More dropout scored lower. Perhaps it slows learning, and training stops too soon. "
            "To measure that, give the same flags to {command}",
            command=commands.inline(*commands.program("more_demos.py"), "--demo", "9"),
        )
    on_changes(a, b)


def on_changes(a: Runs, b: Runs) -> None:
    if len(differences(a.setting, b.setting)) > 1:
        say("Several things changed at once, so no gap can be put down to one of them.")


def on_pairing(paired: float, apart: float, duel: Duel) -> None:
    if duel.only_a == duel.only_b == 0:
        say("These two fare the same on every example, so no redrawing can separate them.")
    elif paired > apart - 1e-4:
        say("So this time pairing gains nothing.")


def on_duels(duels: Sequence[Duel], alpha: float) -> None:
    for seed, duel in {duel.seed: duel for duel in duels}.items():
        if duel.winner is None and not duel.low <= 0 <= duel.high:
            say(
                "At seed {seed} the interval misses zero, yet names no winner. The bootstrap can "
                "be too sure, above all on few disagreements, and fair coins could split these as "
                "unevenly (the sign test: {p}).",
                seed=seed,
                p=p_is(sign_test(duel.only_a, duel.only_b), alpha),
            )
    if len({duel.seed for duel in duels}) > 1:
        say("The best seeds were picked after looking, which overstates the evidence.")


def on_repeats(first: Run, again: Run, reordered: Run) -> None:
    if first.fingerprint == again.fingerprint and first.remembered:
        say("The run that it matches was remembered from an earlier lecture: a stronger proof.")
    if first.fingerprint == reordered.fingerprint:
        say("Another data order gave the first run's weights too.")


def one_run_each(a: Runs, b: Runs) -> bool:
    if len(a) == 1:
        conclude(
            "With one seed ({seed}), A scored {a} and B {b}. One run shows no spread, so this "
            "supports no claim about the settings.",
            seed=a.seeds[0],
            a=percent(a.accuracies[0]),
            b=percent(b.accuracies[0]),
        )
    return len(a) == 1


def on_verdict(a: Runs, b: Runs, result: Comparison, alpha: float) -> None:
    if identical(a, b):
        say("The runs of A and B are identical, bit for bit.")
    on_points(result.low, result.high)
    if result.p < alpha:
        show(Text(unseen_failures(len(a), alpha)))


def on_two_tests(a: Runs, b: Runs, p_t: float, p_flips: float, alpha: float) -> None:
    """If the verdict and demo 2 fall on different sides of the bar, find out why."""
    if (p_t < alpha) == (p_flips < alpha):
        return
    if p_flips < alpha and compare(a.accuracies, b.accuracies, paired=True).p < alpha:
        say(
            "Here the two disagree. The seeds' luck hardly explains the gap, but once the test "
            "set's own noise is counted, the evidence is no longer enough."
        )
    elif smallest_p(len(a), len(b), paired=True) >= alpha:
        say(
            "Here the two disagree. With {k} seeds the permutation test cannot reach {alpha}. The "
            "t test can, but only by assuming a bell curve, which so few seeds cannot confirm.",
            k=len(a),
            alpha=alpha,
        )
    else:
        say(
            "Here the two disagree. A finding that depends on the choice of test is fragile: look "
            "at the single runs."
        )
