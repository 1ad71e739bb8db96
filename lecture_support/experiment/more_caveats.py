"""The rare cases of the second hour. They work as those in caveats.py do."""

import math

import numpy as np

from lecture_support.experiment import caveats
from lecture_support.experiment.exhibits import TIE
from lecture_support.experiment.more_exhibits import Spreads
from lecture_support.experiment.runs import Runs
from lecture_support.stage import conclude, percent, points, say, tr


def on_splits(k: int, most: int) -> None:
    half = k // 2
    if half < 2:
        say("The t test needs two runs a side, so four seeds or more.")
    elif k % 2:
        say("To split evenly, the last run sits out of the t test.")
    if max(math.comb(k, 2), math.comb(2 * half - 1, half)) > most:
        say("Where there were over {most} comparisons, that many were drawn at random.", most=most)


def no_source(spread: Spreads) -> bool:
    if "masks" not in spread:
        say("Neither setting has dropout, so there are no masks to vary.")
    caveats.on_points(*(high for _, _, high in spread.values()))
    if still := all(sd < TIE for _, sd, _ in spread.values()):
        conclude("Nothing moved the accuracy on its own.")
    return still


def no_spread(a: Runs, b: Runs) -> bool:
    if still := bool(np.ptp(b.accuracies - a.accuracies) < TIE):
        conclude(
            "Planning needs a measure of the noise, and here B - A shows no spread over {k} "
            "seed(s). Use several seeds and two different settings.",
            k=len(a),
        )
    return still


def what_helps(more_seeds: float, more_data: float) -> str:
    if math.isclose(more_seeds, more_data, abs_tol=1e-4):
        return tr("The two help about equally.")
    return (
        tr("More seeds help more.") if more_seeds < more_data else tr("More test data helps more.")
    )


def sd_to_simulate(a: Runs) -> tuple[float, str]:
    """An SD, and where it comes from."""
    if np.ptp(a.accuracies) > 0:
        return float(a.accuracies.std(ddof=1)), tr("as measured on A")
    return 0.01, tr("assumed, as A's runs show no spread")


def on_spread(a: Runs) -> None:
    """Where along A's curves the seeds differ, and whether that is a matter of timing."""
    sd = a.curves.std(axis=0, ddof=1)
    if len(sd) > 1 and sd.max() > TIE:
        say(
            "A's seeds differ most after epoch {epoch}, with an SD of {most}. After the last it is "
            "{last}.",
            epoch=int(sd.argmax()) + 1,
            most=points(sd.max()),
            last=points(sd[-1]),
        )
    mean = a.curves.mean(axis=0)
    halfway = (mean[0] + mean.max()) / 2
    passed = a.curves >= halfway
    when = passed.argmax(axis=1) + 1
    if mean.max() - mean[0] > 2 * sd[0] + TIE and passed.any(axis=1).all() and np.ptp(when):
        say(
            "Seeds learn at different times: the first passes {halfway}, halfway up the climb, in "
            "epoch {first}, and the last in epoch {last}.",
            halfway=percent(halfway, 0),
            first=when.min(),
            last=when.max(),
        )
