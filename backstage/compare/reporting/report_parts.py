"""The report's tables, pictures and rarer sentences."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from backstage.common.axis import round_number
from backstage.common.blocks import Block
from backstage.common.narration import conclusion, paragraph, table_of
from backstage.common.plots import Dots, Interval, Intervals
from backstage.common.words import BadInput, level, p_figure, p_is, tr
from backstage.compare.reporting.style import Style
from backstage.compare.reporting.table_rows import entries_of
from backstage.compare.results import Group, Verdict
from significance import noise_terms, seeds_needed, smallest_p

MOST_ROWS = 40  # of a table or a picture. --json has them all.

# ---- The runs ----------------------------------------------------------------------------------


def table_and_picture(verdicts: Sequence[Verdict], style: Style) -> Iterator[Block]:
    """A table of the settings, and a picture of their runs or of their gaps."""
    entries = entries_of(style.results, verdicts)
    groups = [replace(entry.group, name=entry.name) for entry in entries]
    rows = [[group.label, f"{group.runs:,}", style.mean_and_sd(group)] for group in groups]
    yield table_of("setting | runs | mean ± SD", rows[:MOST_ROWS])
    if len(groups) > MOST_ROWS:
        yield paragraph("Tables show the first {n} rows. The JSON has them all.", n=MOST_ROWS)

    if groups[0].is_published or style.results.has_tasks:
        yield from _intervals(verdicts, style)
    else:
        yield from _dots(groups, verdicts, style)


def _dots(groups: list[Group], verdicts: Sequence[Verdict], style: Style) -> Iterator[Block]:
    results = style.results
    scores = {group.label: style.scale * group.scores for group in groups[:MOST_ROWS]}
    pairs = []
    if len(verdicts) == 1 and verdicts[0].paired:
        a = style.scale * verdicts[0].a.scores
        b = style.scale * verdicts[0].b.scores
        pairs = list(zip(a, b, strict=True))
    axis = tr("{metric}, %", metric=results.metric) if results.in_percent else results.metric
    yield Dots(scores, axis, pairs)


def _intervals(verdicts: Sequence[Verdict], style: Style) -> Iterator[Block]:
    rows = {}
    for verdict in verdicts[:MOST_ROWS]:
        if verdict.low is not None and verdict.high is not None:
            ends = [style.scale * end for end in (verdict.low, verdict.difference, verdict.high)]
            rows[verdict.b.label] = Interval(*ends)
    if rows:
        axis = tr("{metric}, gap to {a}", metric=style.results.metric, a=verdicts[0].a.name)
        yield Intervals(rows, axis, tr("{level} interval", level=level(style.alpha)))


# ---- Many verdicts -----------------------------------------------------------------------------


def table_of_verdicts(verdicts: Sequence[Verdict], style: Style) -> Iterator[Block]:
    """A row for each, where there are too many for a paragraph each."""
    if all(verdict.p is None for verdict in verdicts):
        return
    if verdicts[0].a.is_across_tasks:
        yield paragraph(
            "Across the datasets, each is one pair of a paired t test. Each gap is to {a}.",
            a=verdicts[0].a.name,
        )
    else:
        yield paragraph(
            "Each gap is to {a}. Holm p is p raised to allow for the number of rows. The "
            "intervals are not adjusted.",
            a=verdicts[0].a.name,
        )
    rows = [_row_of(verdict, style) for verdict in verdicts[:MOST_ROWS]]
    if style.results.direction:
        yield table_of(" | gap | interval | p | Holm p | better", rows)
    else:
        yield table_of(" | gap | interval | p | Holm p | higher", rows)


def _row_of(verdict: Verdict, style: Style) -> list[str]:
    def p_cell(p: float | None) -> str:
        return "-" if p is None else p_figure(p, style.alpha)

    ahead = "-"
    if verdict.ahead is not None:
        ahead = tr("baseline") if verdict.ahead is verdict.a else tr("this one")
    gap = style.number(verdict.difference, "+")
    p_cells = [p_cell(verdict.p), p_cell(verdict.p_adjusted)]
    return [verdict.b.label, gap, style.span(verdict), *p_cells, ahead]


def count_wins(verdicts: Sequence[Verdict], style: Style) -> Iterator[Block]:
    """For one setting on several tasks, or for many settings."""
    names = {verdict.b.name for verdict in verdicts}
    claim = style.claim
    rest = ""
    untested = sum(verdict.p is None for verdict in verdicts)
    if untested < len(verdicts):
        wins = sum(verdict.ahead is verdict.b for verdict in verdicts)
        losses = sum(verdict.ahead is verdict.a for verdict in verdicts)
        if untested:
            rest = tr(
                "The rest name no winner. Of those, {n} had too few different runs for a test.",
                n=untested,
            )
        elif wins + losses < len(verdicts):
            rest = tr("The rest name no winner.")
        if not style.results.direction:
            claim = tr("scores significantly higher")
    else:
        sign = style.results.direction or 1
        wins = sum(sign * verdict.difference > 0 for verdict in verdicts)
        losses = sum(sign * verdict.difference < 0 for verdict in verdicts)
        rest = tr("With one run each, no single gap can be tested.")
        if style.results.direction:
            claim = tr("scores better")
    yield conclusion(
        "{b} {claim} on {wins} of {n}, and {a} on {losses} ({way}). {rest}",
        b=names.pop() if len(names) == 1 else tr("The other setting"),
        claim=claim,
        wins=wins,
        n=len(verdicts),
        a=verdicts[0].a.name,
        losses=losses,
        way=style.direction,
        rest=rest,
    )


# ---- What to know beside one verdict -----------------------------------------------------------


def remarks(verdict: Verdict, style: Style, worth_finding: float | None) -> list[str]:
    """The cross-check, and without a winner, what is left open."""
    if verdict.low is None or verdict.high is None or verdict.is_of_two_models:
        return []
    found = _cross_check(verdict, style.alpha)
    if verdict.interval_holds_zero:
        low = style.number(verdict.low, "+")
        high = style.gap(verdict.high)
        found.append(tr("Differences from {low} to {high} remain plausible.", low=low, high=high))
    if verdict.allows_a_plan and (worth_finding or verdict.interval_holds_zero):
        # Unless told, plan for a round number that these runs cannot see. Never for their gap.
        gap = worth_finding or round_number((verdict.high - verdict.low) / 2)
        found.append(_plan(verdict, gap, style))
    return found


def _cross_check(verdict: Verdict, alpha: float) -> list[str]:
    if verdict.permutation_p is None:
        return []
    p = p_is(verdict.permutation_p, alpha)
    found = [tr("As a cross-check, the permutation test gives {p}.", p=p)]
    lowest = smallest_p(verdict.a.runs, verdict.b.runs, paired=verdict.paired)
    if lowest >= alpha:
        found.append(tr("On so few scores it cannot go below {p}.", p=p_figure(lowest, alpha)))
    return found


def _plan(verdict: Verdict, gap: float, style: Style) -> str:
    """How many runs it would take to find this gap."""
    a, b = verdict.a, verdict.b
    samples = [b.scores - a.scores] if verdict.paired else [a.scores, b.scores]
    sd = math.sqrt(np.mean([sample.var(ddof=1) for sample in samples]))
    if gap < 1e-6 * sd:
        raise BadInput("--difference is far below the noise. Give it in the scores' units.")
    seeds = seeds_needed(
        gap,
        max(sd, 1e-9 * gap),  # it must not be zero
        paired=verdict.paired,
        test_error=math.sqrt(noise_terms(a.table, b.table, paired=verdict.paired).test_set),
        examples=max(2, a.table.shape[1]),
        alpha=style.alpha,
    )
    need = tr("about {n:,} runs per setting", n=seeds) if seeds else tr("a larger test set")
    return tr(
        "An 80% chance to find a true gap of {gap} takes {need}.", gap=style.gap(gap), need=need
    )
