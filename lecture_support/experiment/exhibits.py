"""The lecture's tables and pictures, and the phrases that several of its parts share."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from knobs import Setting
from lecture_support.experiment.corpus import Corpus
from lecture_support.experiment.runs import Floats, Run, Runs
from lecture_support.experiment.settings import Options, differences, turned
from lecture_support.stage import (
    dot_plot,
    interval_plot,
    level,
    listed,
    p_is,
    percent,
    points,
    ranges,
    say,
    show,
    signed,
    span,
    table,
    tr,
)
from lecture_support.stage.blocks import Dots, Fields, Histogram, Table, Text
from lecture_support.stage.layout import clip, width, wrap
from significance import Comparison, noise_terms

TIE = 1e-12  # two gaps in accuracy that are nearer than this differ only by rounding


@dataclass(frozen=True)
class Duel:
    """One trained A against one trained B."""

    seed: int
    only_a: int  # examples that A alone gets right
    only_b: int
    resampled: Floats  # B - A on each redrawn test set
    low: float
    high: float
    winner: str | None


# ---- Phrases ----


def contrast(a: Setting, b: Setting) -> str:
    """What really differs between two settings, as in "dropout 0.0 -> 0.3"."""
    changes = [f"{key} {vars(a)[key]} -> {vars(b)[key]}" for key in differences(a, b)]
    return listed(changes, most=100) or tr("nothing changed")


def shared_luck(a: Runs, b: Runs) -> str:
    """What two runs of one seed have in common. The fingerprints tell, whatever the knobs."""
    same_start = [run.start for run in a] == [run.start for run in b]
    return tr("initial weights and data order") if same_start else tr("data order")


def mean_and_sd(runs: Runs) -> str:
    return f"{percent(runs.accuracies.mean())} ± {percent(runs.accuracies.std(ddof=1))}"


def evidence(result: Comparison, alpha: float) -> str:
    """The interval, the test and its p, as they stand in brackets after a gap."""
    if result.low is None or result.high is None:
        return tr(
            "every seed gives the same gap, so there is no t interval; permutation test, {p}",
            p=p_is(result.p, alpha),
        )
    return tr(
        "{level} confidence interval {interval}; two-sided paired t test on seed and test-set "
        "noise, {p}",
        level=level(alpha),
        interval=span(result.low, result.high),
        p=p_is(result.p, alpha),
    )


def explain_test_noise(a: Runs, b: Runs) -> None:
    """Why the test set's noise matters less for a gap than for one accuracy, if it does."""
    mean = a.accuracies.mean()
    alone = math.sqrt(mean * (1 - mean) / a.marks.shape[1])
    in_gap = math.sqrt(noise_terms(a.marks, b.marks, paired=True).test_set)
    sizes = {"alone": points(alone), "gap": points(in_gap)}
    if in_gap < TIE:
        say(
            "The test set's noise is {alone} for A's accuracy. In B - A these runs can measure "
            "none, so it counts as 0: both settings take the same examples, and whatever makes "
            "those easy or hard for both cancels.",
            alone=points(alone),
        )
    elif in_gap < alone - 1e-4:
        say(
            "The test set's noise is {alone} for A's accuracy, but only {gap} for B - A. Both "
            "settings take the same examples, so an easy test set lifts both, and that cancels. "
            "What is left comes from examples that suit one setting, seed after seed.",
            **sizes,
        )
    else:
        say(
            "The test set's noise is {alone} for A's accuracy, and {gap} for B - A. Only what "
            "the two settings have in common cancels, and here that leaves the gap no steadier.",
            **sizes,
        )


# ---- The opening ----


def describe(options: Options, corpus: Corpus) -> None:
    for text in corpus.description:
        show(Text(text))
    _show_texts(corpus.train_texts, lines=1)
    a, b = (
        tr("{cell}, {layers} layer(s)", cell=setting.cell.upper(), layers=setting.layers)
        for setting in (options.a, options.b)
    )
    model = a if a == b else tr("A: {a}; B: {b}", a=a, b=b)
    say(
        "The model is a recurrent network ({model}). We compare two settings of it, on the same "
        "random seeds ({seeds}):",
        model=model,
        seeds=ranges(options.seeds),
    )
    knobs = turned(options.a, options.b)
    rows = [
        [name, *(str(vars(setting)[key]) for key in knobs)]
        for name, setting in (("A", options.a), ("B", options.b))
    ]
    show(Table([[tr("setting"), *knobs], *rows], folded=True))


def _show_texts(texts: Iterable[tuple[str, str]], lines: int) -> None:
    rows = [(clip(label, 28), " ".join(text.split())) for label, text in texts]
    room = lines * (73 - max(width(label) for label, _ in rows))
    show(Fields([(label, _beginning(text, room)) for label, text in rows]))


def _beginning(text: str, room: int) -> str:
    return text if width(text) <= room else clip(wrap(text, room=room - 4)[0], room - 4) + " ..."


# ---- Demos 1-4 ----


def show_scores(a: Runs, b: Runs | None = None) -> None:
    """A column for each seed."""
    rows = [[tr("seed"), *map(str, a.seeds)]]
    for name, runs in [("A", a)] + ([("B", b)] if b else []):
        rows.append([f"{name} %", *(f"{100 * x:.2f}" for x in runs.accuracies)])
    if b:
        rows.append(["B - A", *map(signed, b.accuracies - a.accuracies)])
    show(Table(rows, folded=True))


def show_dots(a: Runs, b: Runs | None = None) -> None:
    groups = {"A": 100 * a.accuracies} | ({"B": 100 * b.accuracies} if b else {})
    pairs = list(zip(groups["A"], groups["B"], strict=True)) if b else []
    show(Dots(groups, tr("Test accuracy, %"), pairs))


def show_runs(a: Runs, b: Runs | None = None) -> None:
    show_scores(a, b)
    show_dots(a, b)


def show_gaps(a: Runs, b: Runs) -> None:
    dot_plot({tr("each seed"): 100 * (b.accuracies - a.accuracies)}, tr("B - A, points"), zero=True)


def show_luck(luck: Floats) -> None:
    """The gaps that luck alone gives. The first is the observed one."""
    extreme = np.abs(luck) >= abs(luck[0]) - TIE
    meaning = tr("at least as far from 0 as ours")
    show(Histogram(100 * luck, extreme, 100 * luck[0], tr("B - A, points"), tr("Swaps"), meaning))


def show_duel(duel: Duel, a: Runs, b: Runs, alpha: float) -> None:
    """Some examples on which one seed's two models disagree, and their resampled gaps."""
    row = list(a.seeds).index(duel.seed)
    x, y = a.marks[row], b.marks[row]
    only_a, only_b = np.flatnonzero(x > y).tolist(), np.flatnonzero(x < y).tolist()
    if shown := sorted([*only_a[:1], *only_b[:1], *only_a[1:3], *only_b[1:3]][:3]):
        say(
            "At seed {seed}, A alone is right on {only_a:,} example(s), and B alone on {only_b:,}. "
            "Here are some, each with its label (which may itself be wrong):",
            seed=duel.seed,
            only_a=duel.only_a,
            only_b=duel.only_b,
        )
        texts = [("A" if x[i] else "B", *a.corpus.test_texts[i]) for i in shown]
        rows = [
            (tr("only {who} says {label}", who=who, label=clip(label, 16)), text)
            for who, label, text in texts
        ]
        _show_texts(rows, lines=2)
    inside = (duel.resampled >= duel.low) & (duel.resampled <= duel.high)
    meaning = tr("the {level} confidence interval", level=level(alpha))
    gap, axis = 100 * (y.mean() - x.mean()), tr("B - A, points")
    show(Histogram(100 * duel.resampled, inside, gap, axis, tr("Redrawn test sets"), meaning))


def show_duels(duels: Sequence[Duel], n: int, alpha: float) -> None:
    """`duels` are the first seed's, the best for B and the best for A. They may be one seed's."""
    drawn, rows = {}, []
    why = [tr("the first"), tr("best for B"), tr("best for A")]
    for seed, duel in {duel.seed: duel for duel in duels}.items():
        reasons = [text for text, other in zip(why, duels, strict=False) if other.seed == seed]
        gap = (duel.only_b - duel.only_a) / n
        drawn[tr("seed {seed}", seed=seed)] = 100 * duel.low, 100 * gap, 100 * duel.high
        figures = [duel.only_a, duel.only_b, signed(gap), span(duel.low, duel.high)]
        rows.append([seed, reasons[0 if reasons == why else -1], *figures, duel.winner or "-"])
    interval_plot(drawn, tr("B - A, points"), tr("{level} confidence interval", level=level(alpha)))
    table("seed | picked as | only A | only B | B - A | interval | winner", rows, left=2)


def show_repeats(first: Run, again: Run, reordered: Run) -> None:
    named = {
        tr("remembered run") if first.remembered else tr("first run"): first,
        tr("same seed again"): again,
        tr("same seed, but data order {order}", order=reordered.plan.order_seed): reordered,
    }
    rows = [[name, run.fingerprint[:16], percent(run.accuracy)] for name, run in named.items()]
    table(" | fingerprint | accuracy", rows, left=2)
