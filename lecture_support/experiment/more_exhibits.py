"""The tables and pictures of the second hour."""

from collections.abc import Mapping, Sequence

from lecture_support.experiment.runs import Floats, Runs
from lecture_support.stage import (
    interval_plot,
    level,
    listed,
    percent,
    points,
    say,
    show,
    signed,
    tr,
)
from lecture_support.stage.blocks import Bars, Curves, Table
from lecture_support.stage.text_plots import spaced

Spreads = Mapping[str, tuple[float, float, float]]  # for each source: low, SD, high


def rate(alarms: Sequence[bool] | float) -> tuple[float, str]:
    """A bar for a share, or for the trials that make it up."""
    if isinstance(alarms, float):
        return 100 * alarms, percent(alarms, 0)
    share = sum(alarms) / len(alarms)
    words = tr(
        "{share} ({some} of {all})", share=percent(share, 0), some=sum(alarms), all=len(alarms)
    )
    return 100 * share, words


def source_name(*sources: str) -> str:
    names = {
        "weights": tr("initial weights"),
        "order": tr("data order"),
        "masks": tr("dropout masks"),
        "sample": tr("training sample"),
        "seed": tr("the whole seed"),
        "test": tr("test set"),
    }
    return listed(names.get(source, source) for source in sources)


def show_spreads(spread: Spreads, alpha: float) -> None:
    rows = {
        f"{100 * row[1]:5.2f} {source_name(source)}": [100 * value for value in row]
        for source, row in spread.items()
    }
    meaning = tr(
        "{level} confidence interval (the test set's SD is by formula)", level=level(alpha)
    )
    interval_plot(rows, tr("SD of accuracy, points"), meaning)


def show_power(
    power: Mapping[float, Mapping[int, float]], needed: Mapping[float, int | None]
) -> None:
    """`power[gap][seeds]` is the chance of finding the gap, and `needed[gap]` the seeds for 80%."""
    rows = {
        # A float can round to 1, but detection is never sure.
        str(seeds): [rate(min(power[gap][seeds], 0.999)) for gap in power]
        for seeds in next(iter(power.values()))
    }
    show(Bars(rows, tr("Power, %"), 100, [tr("seeds"), *map(points, power)]))
    plan = [
        tr("{seeds:,} seeds for {gap}", seeds=seeds, gap=points(gap))
        for gap, seeds in needed.items()
        if seeds
    ]
    if plan:
        say("A power of 80% takes {plan}.", plan=listed(plan))
    if hopeless := [gap for gap, seeds in needed.items() if seeds is None]:
        say(
            "On this test set, no number of seeds gives an 80% chance at {gap}.",
            gap=points(max(hopeless)),
        )


def show_curves(a: Runs, b: Runs) -> None:
    show(Curves({"A": 100 * a.curves, "B": 100 * b.curves}, tr("Test accuracy, %"), tr("epoch")))


def show_epochs(a: Floats, b: Floats, adjusted: Sequence[float], alpha: float) -> None:
    """A column for each epoch, or for ten of them. `a` and `b` are (runs, epochs)."""
    columns = [[tr("epoch"), "A %", "A SD", "B %", "B SD", "B - A", tr("winner")]]
    for epoch in spaced(a.shape[1], 10):
        x, y = a[:, epoch - 1], b[:, epoch - 1]
        gap = y.mean() - x.mean()
        figures = [f"{100 * n:.2f}" for each in (x, y) for n in (each.mean(), each.std(ddof=1))]
        winner = "-" if adjusted[epoch - 1] >= alpha else "B" if gap > 0 else "A"
        columns.append([str(epoch), *figures, signed(gap), winner])
    show(Table(list(zip(*columns, strict=True)), folded=True))
    say(
        "A winner has p below {alpha} in a paired test over seeds, after Holm's adjustment for "
        "{n} epoch(s).",
        alpha=alpha,
        n=a.shape[1],
    )
