"""How to write these scores: in their own units, with enough digits, and marks in percent."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from backstage.common.words import figure, level, listed, p_is, tr
from backstage.compare.names import HIGHER_IS_BETTER, LOWER_IS_BETTER
from backstage.compare.results import Group, Results, Verdict, range_of_steps


@dataclass(frozen=True)
class Style:
    results: Results
    alpha: float
    digits: int  # after the decimal point

    @property
    def scale(self) -> int:
        return 100 if self.results.is_binary else 1

    def number(self, value: float, sign: str = "") -> str:
        if not -6 <= self.digits <= 9:  # huge or tiny, so it gets an exponent
            return f"{value:{sign}.5g}"
        return figure(self.scale * value, max(0, self.digits), sign)

    def score(self, value: float) -> str:
        return self.number(value) + "%" if self.results.in_percent else self.number(value)

    def gap(self, value: float) -> str:
        number = self.number(value, "+")
        return tr("{number} points", number=number) if self.results.in_percent else number

    def span(self, verdict: Verdict) -> str:
        if verdict.low is None or verdict.high is None:
            return "-"
        return f"[{self.number(verdict.low, '+')}, {self.number(verdict.high, '+')}]"

    def mean_and_sd(self, group: Group) -> str:
        if group.sd is None:
            return self.score(group.mean)
        return f"{self.score(group.mean)} ± {self.number(group.sd)}"

    @property
    def direction(self) -> str:
        if self.results.direction == HIGHER_IS_BETTER:
            return tr("taking higher as better")
        if self.results.direction == LOWER_IS_BETTER:
            return tr("taking lower as better")
        return tr("with no direction given")

    @property
    def claim(self) -> str:
        """What we may say of the setting that is ahead."""
        return tr("is better") if self.results.direction else tr("scores higher")

    def different_steps(self, verdicts: Sequence[Verdict]) -> str:
        """If the two sides of any of these count at different steps, a sentence that says which."""
        steps = {}
        for verdict in verdicts:
            sides = [group for group in (verdict.a, verdict.b) if group.steps is not None]
            by_side = {group.label: range_of_steps(np.asarray(group.steps)) for group in sides}
            if len(set(by_side.values())) > 1:
                steps.update(by_side)
        if not steps:
            return ""
        step = self.results.step_name
        each = [tr("{name} at {step} {at}", name=name, step=step, at=steps[name]) for name in steps]
        return tr("The settings count at different steps: {each}.", each=listed(each, most=12))

    def evidence(self, verdict: Verdict) -> str:
        """The interval, the test and its p, as they stand in brackets after a gap."""
        if verdict.p is None or verdict.p_adjusted is None:
            fewer_runs, more_runs = sorted([verdict.a.runs, verdict.b.runs])
            if fewer_runs == 1 and more_runs > 1:
                return tr("no test, because a single run shows no spread")
            return tr("no spread, so no test")
        if verdict.low is None:
            interval = tr("no spread, so no interval")
        else:
            span = self.span(verdict)
            interval = tr("{level} confidence interval {x}", level=level(self.alpha), x=span)
        parts = [interval, tr("{test}, {p}", test=verdict.test, p=p_is(verdict.p, self.alpha))]
        if verdict.comparisons > 1:
            p = p_is(verdict.p_adjusted, self.alpha)
            parts.append(tr("after Holm over {n} comparisons, {p}", n=verdict.comparisons, p=p))
        return tr("; ").join(parts)


def style_for(results: Results, alpha: float) -> Style:
    """A style with enough digits to give the smallest SD three significant figures."""
    if results.is_binary:
        return Style(results, alpha, digits=2)
    size = max(float(np.abs(group.scores).max()) for group in results.groups) or 1.0
    sds = [group.sd for group in results.groups if group.sd and group.sd > 1e-12 * size]
    smallest = min(sds, default=size / 10)
    return Style(results, alpha, digits=2 - math.floor(math.log10(smallest)))
