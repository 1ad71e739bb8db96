"""A verdict, and the report's tables, pictures and rarer sentences."""

import json
import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from common_support.as_html import for_a_notebook
from common_support.axis import round_number
from common_support.blocks import Block, Text, as_lines
from common_support.narration import conclude, say, show, table
from common_support.plots import Dots, Interval, Intervals
from common_support.wording import BadInput, figure, level, p_figure, p_is, tr
from compare_support.flags import Request
from compare_support.groups import Group, Results
from significance import noise_terms, seeds_needed, smallest_p

MOST_ROWS = 40  # of a table or a picture. --json has them all.


@dataclass(frozen=True)
class Verdict:
    a: Group  # only the runs that were compared
    b: Group
    paired: bool
    difference: float
    low: float | None = None
    high: float | None = None
    p: float | None = None
    permutation_p: float | None = None
    test: str = ""
    noise: str = ""  # that the test counts
    p_adjusted: float | None = None
    rivals: int = 1  # how many tests Holm's adjustment allows for
    ahead: Group | None = None  # who scores higher or, given a direction, better, beyond luck
    winner: str | None = None

    @property
    def two_models(self) -> bool:
        return len(self.a.table) == len(self.b.table) == 1


@dataclass(frozen=True)
class Terms:
    """How to write these scores: in their own units, and marks in percent."""

    results: Results
    alpha: float
    digits: int

    def number(self, value: float, sign: str = "") -> str:
        if not -6 <= self.digits <= 9:
            return f"{value:{sign}.5g}"
        return figure(self.scale * value, max(0, self.digits), sign)

    @property
    def scale(self) -> int:
        return 100 if self.results.marks else 1

    def score(self, value: float) -> str:
        return self.number(value) + "%" * self.results.in_percent

    def gap(self, value: float) -> str:
        number = self.number(value, "+")
        return tr("{number} points", number=number) if self.results.in_percent else number

    def span(self, v: Verdict) -> str:
        if v.low is None or v.high is None:
            return "-"
        return f"[{self.number(v.low, '+')}, {self.number(v.high, '+')}]"

    def mean_and_sd(self, x: Group) -> str:
        return self.score(x.scores.mean()) + ("" if x.sd is None else f" ± {self.number(x.sd)}")

    @property
    def way(self) -> str:
        ways = {1: tr("taking higher as better"), -1: tr("taking lower as better")}
        return ways.get(self.results.direction, tr("with no direction given"))

    def evidence(self, v: Verdict) -> str:
        """The interval, the test and its p, as they stand in brackets after a gap."""
        interval = tr("{level} confidence interval {x}", level=level(self.alpha), x=self.span(v))
        parts = [tr("no spread, so no interval") if v.low is None else interval]
        parts.append(tr("{test}, {p}", test=v.test, p=p_is(v.p or 1, self.alpha)))
        if v.rivals > 1:
            p = p_is(v.p_adjusted or 1, self.alpha)
            parts.append(tr("after Holm over {n} comparisons, {p}", n=v.rivals, p=p))
        return tr("; ").join(parts)


def terms_for(results: Results, alpha: float) -> Terms:
    """With enough decimals to give the smallest spread three figures."""
    size = max(float(np.abs(x.scores).max()) for x in results.groups) or 1.0
    spreads = [x.sd for x in results.groups if x.sd and x.sd > 1e-12 * size]
    digits = 2 - math.floor(math.log10(min(spreads, default=size / 10)))
    return Terms(results, alpha, 2 if results.marks else digits)


def show_runs(verdicts: Sequence[Verdict], terms: Terms) -> None:
    groups = terms.results.groups
    shown = {label(x): x for x in groups[:MOST_ROWS]}
    rows = [[name, f"{len(x.table):,}", terms.mean_and_sd(x)] for name, x in shown.items()]
    table("setting | runs | mean ± SD", rows)
    if len(groups) > MOST_ROWS:
        say("Tables show the first {n} rows. The JSON has them all.", n=MOST_ROWS)
    if groups[0].from_paper or groups[0].task is not None:
        _show_intervals(verdicts, terms)
        return
    sides = [terms.scale * x.scores for v in verdicts if v.paired for x in (v.a, v.b)]
    pairs = list(zip(*sides, strict=True)) if len(groups) == 2 else []
    axis = terms.results.metric + ", %" * terms.results.in_percent
    show(Dots({name: terms.scale * x.scores for name, x in shown.items()}, axis, pairs))


def label(x: Group) -> str:
    return f"{x.task}: " * bool(x.task) + x.name


def _show_intervals(verdicts: Sequence[Verdict], terms: Terms) -> None:
    each = [v for v in verdicts[:MOST_ROWS] if v.low is not None]
    if rows := {
        label(v.b): Interval(*terms.scale * np.array([v.low, v.difference, v.high])) for v in each
    }:
        axis = tr("{metric}, gap to {a}", metric=terms.results.metric, a=each[0].a.name)
        show(Intervals(rows, axis, tr("{level} interval", level=level(terms.alpha))))


def show_verdicts(verdicts: Sequence[Verdict], terms: Terms) -> None:
    """A row for each, where there are too many for a paragraph each."""
    if all(v.p is None for v in verdicts):
        return
    say("Each gap is to {a}. Holm's p allows for all rows; intervals do not.", a=verdicts[0].a.name)
    rows = []
    for v in verdicts[:MOST_ROWS]:
        p = ("-" if x is None else p_figure(x, terms.alpha) for x in (v.p, v.p_adjusted))
        who = "-" if v.ahead is None else tr("baseline") if v.ahead is v.a else tr("this one")
        rows.append([label(v.b), terms.number(v.difference, "+"), terms.span(v), *p, who])
    if terms.results.direction:
        table(" | gap | interval | p | Holm p | better", rows)
    else:
        table(" | gap | interval | p | Holm p | higher", rows)


def count_wins(verdicts: Sequence[Verdict], terms: Terms) -> None:
    """For one setting on several tasks, or for many settings."""
    names, direction = {v.b.name for v in verdicts}, terms.results.direction
    a, b = verdicts[0].a.name, names.pop() if len(names) == 1 else tr("The other setting")
    claim = tr("is better") if direction else tr("scores higher")
    wins = [sum(v.ahead is getattr(v, side) for v in verdicts) for side in "ba"]
    rest = tr("The rest name no winner.") * (sum(wins) < len(verdicts))
    if all(v.p is None for v in verdicts):
        wins = [sum(x * v.difference * (direction or 1) > 0 for v in verdicts) for x in (1, -1)]
        claim = tr("scores better") if direction else claim
        rest = tr("With one run each, no single gap can be tested.")
    counts = tr("on {k} of {n}, and {a} on {other}", k=wins[0], n=len(verdicts), a=a, other=wins[1])
    parts = {"b": b, "claim": claim, "counts": counts, "way": terms.way, "rest": rest}
    conclude("{b} {claim} {counts} ({way}). {rest}", **parts)


def remarks(v: Verdict, terms: Terms, worth_finding: float | None) -> list[str]:
    """What to know beside one verdict: the cross-check, and without a winner, what is left open."""
    alpha, found = terms.alpha, []
    if v.low is None or v.high is None or v.two_models:
        return []
    if v.permutation_p is not None:
        p, floor = v.permutation_p, smallest_p(len(v.a.table), len(v.b.table), paired=v.paired)
        found.append(tr("As a cross-check, the permutation test gives {p}.", p=p_is(p, alpha)))
        if floor >= alpha:
            found.append(tr("On so few scores it cannot go below {p}.", p=p_figure(floor, alpha)))
    if not v.low <= 0 <= v.high:
        return found
    low, high = terms.number(v.low, "+"), terms.gap(v.high)
    found.append(tr("Differences from {low} to {high} remain plausible.", low=low, high=high))
    if v.a.folds or v.a.task == "":
        return found
    # Unless told, plan for a round number that these runs are too few to see: never their own gap.
    gap = worth_finding or round_number((v.high - v.low) / 2)
    seeds = _seeds_for(gap, v, alpha)
    need = tr("about {n:,} seeds per setting", n=seeds) if seeds else tr("a larger test set")
    plan = tr(
        "An 80% chance to find a true gap of {gap} takes {need}.", gap=terms.gap(gap), need=need
    )
    return [*found, plan]


def _seeds_for(gap: float, v: Verdict, alpha: float) -> int | None:
    samples = [v.b.scores - v.a.scores] if v.paired else [v.a.scores, v.b.scores]
    sd = max(math.sqrt(np.mean([each.var(ddof=1) for each in samples])), 1e-9 * gap)
    if gap < 1e-6 * sd:
        raise BadInput("--difference is far below the noise. Give it in the scores' units.")
    error = math.sqrt(noise_terms(v.a.table, v.b.table, paired=v.paired).test_set)
    n = max(2, v.a.table.shape[1])
    return seeds_needed(gap, sd, paired=v.paired, test_error=error, examples=n, alpha=alpha)


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """Print it, or end a notebook's cell with it. The three lists are those of --json."""

    settings: list[dict[str, Any]]
    comparisons: list[dict[str, Any]]
    notes: list[str]
    text: str
    html: Any  # makes the notebook's page when it is asked for, since figures are slow
    tables: dict[str, str]
    asides: list[str]  # what was left out or assumed, which a bare table must not hide

    def table(self, style: str) -> str:
        """The table for a paper, in "latex" or "markdown"."""
        if style not in self.tables:
            raise ValueError(f"style must be 'latex' or 'markdown', not {style!r}")
        for text in self.asides:
            warnings.warn(text, stacklevel=2)
        return self.tables[style]

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> Any:
        return self.html()


def finished(
    blocks: list[Block], verdicts: list[Verdict], tables: dict[str, str], terms: Terms, r: Request
) -> Report:
    groups, settings, comparisons = terms.results.groups, [], []
    tasks = groups[0].task is not None
    for name in dict.fromkeys(x.name for x in groups):
        own = [x for x in groups if x.name == name]
        each = [{"runs": len(x.table), "mean": float(x.scores.mean()), "sd": x.sd} for x in own]
        runs, mean = sum(len(x.table) for x in own), np.mean([x.scores.mean() for x in own])
        whole = {"runs": runs, "mean": float(mean), "sd": None} if own[1:] else each[0]
        by_task = [{"task": x.task, **y} for x, y in zip(own, each, strict=True)]
        settings.append({"name": name, **whole, **({"tasks": by_task} if tasks else {})})
    if tasks and r.per is None:  # tasks that have no test of their own are just the pairs
        verdicts = [v for v in verdicts if v.p is not None] or verdicts
    keys = "paired", "difference", "low", "high", "p", "p_adjusted", "permutation_p", "winner"
    for v in verdicts:
        task = {"task": v.a.task or None} if tasks else {}
        comparisons.append({"a": v.a.name, "b": v.b.name, **task, **{x: vars(v)[x] for x in keys}})
    notes = [x.text for x in blocks if isinstance(x, Text) and x.role != "heading"]
    lists = {"settings": settings, "comparisons": comparisons, "notes": notes}
    instead = json.dumps(lists, indent=2, allow_nan=False) if r.json else tables.get(r.table)
    text = instead or "\n\n".join("\n".join(as_lines(block)) for block in blocks)
    html = lambda: None if instead else for_a_notebook(blocks)  # noqa: E731
    return Report(settings, comparisons, notes, text, html, tables, r.notes[1:])
