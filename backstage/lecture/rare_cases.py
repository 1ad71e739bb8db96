"""The rare cases, so that the demos can keep to the ordinary ones.

Each function says only what is true of the runs that it is given, and often nothing. If one returns
True, it has said all that there is to say, and the demo ends.
"""

from dataclasses import fields

from backstage.common.narration import conclude, say
from backstage.common.words import listed, p_is, percent, signed_points, span
from backstage.lecture.runs import Runs
from backstage.lecture.settings import changed_knobs
from classifiers import Setting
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
        say("The settings differ, so perhaps the training never reads the knob that you changed.")
    conclude("The runs of A and B are identical, bit for bit, so there is nothing to test.")
    return True


def nothing_to_test(a: Runs, b: Runs) -> bool:
    return one_run(a) or same_runs(a, b)


def no_interval(a: Runs, b: Runs, result: Comparison, alpha: float) -> None:
    """The verdict needs a spread. Without one, this gives what answer there is."""
    if same_runs(a, b):
        return
    say(
        "Every seed gives a gap of {gap}, so there is no t interval. The permutation test gives "
        "{p}.",
        gap=signed_points(result.difference),
        p=p_is(result.p, alpha),
    )
    if result.p < alpha:
        conclude(
            "With this training set, {winner} is better.",
            winner="B" if result.difference > 0 else "A",
        )
    else:
        conclude("That is not enough evidence that either is better.")


def no_curves(a: Runs, b: Runs) -> bool:
    """For demo 9, which needs a run's marks after each of its epochs."""
    if all(len(run.curve) == runs.cfg["epochs"] for runs in (a, b) for run in runs.each):
        return False
    conclude(
        "`train_one` did not call `watch(model)` before training and after each epoch. So nothing "
        "varied between epochs, and there is no curve to show."
    )
    return True


def sources_that_varied(runs_by_source: dict[str, Runs]) -> dict[str, Runs]:
    """For demo 6. If a source's runs are all identical, an SD of zero would not be a finding."""
    varied = {}
    for source, runs in runs_by_source.items():
        if len({run.fingerprint for run in runs.each}) > 1:
            varied[source] = runs
    unvaried = [source for source in runs_by_source if source not in varied]
    if unvaried:
        say(
            "Nothing varied for: {sources}. Those runs are identical, so they are left out. Check "
            "that `train_one` uses `seed`, `order_seed` and `mask_seed`. If it takes all three "
            "from `seed`, then the row of the initial weights includes the others.",
            sources=listed(unvaried),
        )
    return varied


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
            "Warning: {n:,} run(s) diverged, so that some weights are infinite or NaN. Lower lr.",
            n=len(diverged),
        )
    if chance == 1:
        say("Warning: every test example has the same label. Raise --test-size.")
    elif near_chance:
        say(
            "Warning: {n:,} run(s) ended near chance, at {bar} or less (the commonest label alone "
            "scores {chance}).",
            n=len(near_chance),
            bar=percent(threshold, digits=1),
            chance=percent(chance, digits=1),
        )
        poor = [setting for setting in settings if not set(setting.each).isdisjoint(near_chance)]
        healthy = [setting for setting in settings if min(setting.accuracies) > threshold]
        _name_the_suspects(poor, healthy)


def _name_the_suspects(poor: list[Runs], healthy: list[Runs]) -> None:
    """The knobs in which the poor settings differ from a healthy one, or else from the defaults."""
    usual = healthy[0].cfg if healthy else {knob.name: knob.default for knob in fields(Setting)}
    suspects = {}
    for setting in poor:
        for knob in changed_knobs(setting.cfg, usual):
            suspects[f"{knob}={setting.cfg[knob]}"] = knob
    if healthy and suspects:
        say("Check what those runs have changed: {knobs}.", knobs=listed(suspects))
    else:
        knobs = suspects or ["lr", "epochs"]
        say("Check the data, and these knobs: {knobs}.", knobs=listed(knobs))

    has_an_l2_penalty = any(
        one.cfg.get("optimizer") == "adam" and one.cfg.get("weight_decay") for one in poor
    )
    if has_an_l2_penalty:
        say(
            "With optimizer=adam, weight_decay is an L2 penalty, which can act far more strongly "
            "than the same value in AdamW. Try optimizer=adamw."
        )


def several_changes(a: Runs, b: Runs) -> None:
    if len(changed_knobs(a.cfg, b.cfg)) > 1:
        say("Several things changed at once, so we cannot tell which one caused a gap.")


def too_few_disagreements(low: float, high: float, disagreements: int) -> None:
    """For two models of which neither wins, although the bootstrap's interval may say so."""
    if not low <= 0 <= high:
        say(
            "The interval {span} does not contain zero, but it rests on only {n:,} "
            "disagreement(s). The sign test finds that coin tosses could explain them.",
            span=span(low, high),
            n=disagreements,
        )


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
        "A figure here is outside what accuracies from 0% to 100% allow. These runs are too few "
        "or too uneven for a bell curve to describe them."
    )


def tests_that_disagree(
    a: Runs, b: Runs, t_test: Comparison, permutation_p: float, alpha: float
) -> None:
    """Why, if the tests fall on different sides of alpha."""
    k = len(a.seeds)
    by_t_test = t_test.p < alpha  # whether each test finds the gap significant
    by_seeds_alone = compare(a.accuracies, b.accuracies, paired=True).p < alpha
    by_permutation = permutation_p < alpha
    if by_seeds_alone and not by_t_test:
        say("Here the gap would be significant if we counted only the luck of the seeds.")
    elif by_t_test and smallest_p(k, k, paired=True) >= alpha:
        say("Here the permutation test had too few seeds to decide.")
    elif by_permutation != by_t_test:
        say(
            "Here the permutation test gives another answer. We keep to the t test, because we "
            "chose it before we saw any p-value."
        )


def about_several_settings(
    a: Runs, rivals: dict[str, Runs], results: dict[str, Comparison]
) -> None:
    """Any warnings for the report's table of settings."""
    without_spread = [name for name, result in results.items() if result.low is None]
    if without_spread:
        say(
            "For {names}, every seed gives the same gap. So there is no t interval, and p is the "
            "permutation test's.",
            names=listed(without_spread),
        )
    identical = [name for name, runs in rivals.items() if are_identical(a, runs)]
    if identical:
        say("The runs of {names} are identical to A's, bit for bit.", names=listed(identical))
    changed = [name for name, runs in rivals.items() if len(changed_knobs(a.cfg, runs.cfg)) > 1]
    if changed:
        say(
            "In {names}, several things changed at once, so we cannot tell which one caused a gap.",
            names=listed(changed),
        )
    impossible_gap(*(end for result in results.values() for end in (result.low, result.high)))
