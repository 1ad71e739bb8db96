"""The runs that scoring/ makes, and the verdicts that the tests make of them for reporting/."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from backstage.compare.metrics import Array


@dataclass(frozen=True)
class Group:
    """The runs of one setting on one task."""

    name: str
    task: str | None  # None if the results name no tasks, and across tasks
    seeds: list[str]  # by which its runs pair. A run that pairs with none has "".
    table: Array  # a row for each run. One column, or one for each example or block of examples.
    examples: int = 1
    lost_runs: int = 0  # the number of runs that failed
    lost_examples: int = 0  # the number of examples on which one of its other runs has no score
    folds: int | None = None  # k, if the runs come from k-fold cross-validation
    steps: Array | None = None  # (runs, 2): the first and the last step that counted, if any
    is_jackknifed: bool = False  # the columns hold `significance.pseudo_values`
    is_published: bool = False  # the runs are made up, to have a paper's mean and SD
    is_across_tasks: bool = False  # each "run" is the mean of one task, and `seeds` names those

    @property
    def runs(self) -> int:
        return len(self.table)

    @cached_property
    def scores(self) -> Array:  # (runs,)
        return np.asarray(self.table.mean(axis=1))

    @property
    def mean(self) -> float:
        return float(self.scores.mean())

    @property
    def sd(self) -> float | None:
        return float(self.scores.std(ddof=1)) if self.runs > 1 else None

    @property
    def label(self) -> str:
        return f"{self.task}: {self.name}" if self.task else self.name

    def with_runs(self, rows: list[int]) -> "Group":
        seeds = [self.seeds[row] for row in rows]
        steps = None if self.steps is None else self.steps[rows]
        return replace(self, seeds=seeds, table=self.table[rows], steps=steps)


def range_of_steps(steps: Array) -> str:
    """Such as "10", or "8-10". A run's only score may have no step, which is held as infinity."""
    known = steps[np.isfinite(steps)]
    if len(known) == 0:
        return "?"
    first = f"{known.min():.15g}"
    last = f"{known.max():.15g}"
    return first if first == last else f"{first}-{last}"


@dataclass(frozen=True)
class Results:
    groups: list[Group]  # the baseline's come first
    metric: str
    direction: int  # +1 if higher is better, -1 if lower is, and 0 if we have not been told
    is_binary: bool  # each example scores 0 or 1, so we show the scores times 100
    in_percent: bool
    step_name: str  # such as "epoch", if the runs have steps
    runs_tried: dict[str, int]  # of each setting, on all tasks, with those that failed
    what_was_read: str  # which column took which role
    notes: list[str]  # what the user should know, such as which rows were left out

    @property
    def settings(self) -> list[str]:
        return list(dict.fromkeys(group.name for group in self.groups))

    def runs_lost(self, setting: str) -> int:
        """On all tasks. That includes a task on which every run failed, and so has no group."""
        scored = sum(group.runs for group in self.groups if group.name == setting)
        return self.runs_tried[setting] - scored

    @property
    def has_tasks(self) -> bool:
        return self.groups[0].task is not None


@dataclass(frozen=True)
class Verdict:
    """Setting b against the baseline a. What could not be worked out is None."""

    a: Group  # only the runs that were compared
    b: Group
    paired: bool
    difference: float  # b minus a
    low: float | None = None
    high: float | None = None
    p: float | None = None
    permutation_p: float | None = None  # as a cross-check
    test: str = ""  # its name
    noise: str = ""  # the kinds of luck that it counts
    # These are filled in when all the verdicts are known.
    p_adjusted: float | None = None
    comparisons: int = 1  # how many Holm's adjustment allows for
    ahead: Group | None = None  # who is ahead by more than luck,
    winner: str | None = None  # and so is better, if the direction is known

    @property
    def is_of_two_models(self) -> bool:
        return self.a.runs == 1 and self.b.runs == 1

    @property
    def allows_a_plan(self) -> bool:
        """Whether more runs would narrow the interval. More folds or datasets are no more runs."""
        is_of_runs = not (self.is_of_two_models or self.a.folds or self.a.is_across_tasks)
        return is_of_runs and self.low is not None

    @property
    def interval_holds_zero(self) -> bool:
        return self.low is not None and self.high is not None and self.low <= 0 <= self.high
