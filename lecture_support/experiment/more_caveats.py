"""The rare cases of the second hour. They work as those in caveats.py do."""

import math

import numpy as np

from lecture_support.experiment import caveats
from lecture_support.experiment.exhibits import TIE
from lecture_support.experiment.more_exhibits import Spreads
from lecture_support.experiment.runs import Runs
from lecture_support.stage import conclude, say, tr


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
