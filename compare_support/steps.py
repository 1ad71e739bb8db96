"""Step 4, for curves: which of a run's steps count?"""

import re
from dataclasses import dataclass, replace

import numpy as np

from common_support.command_line import number_or_nan
from common_support.wording import BadInput, tr
from compare_support.flags import Request, Steps
from compare_support.questions import Hint, Question, direction_hints
from compare_support.score_cells import column_of_numbers, has_percent_signs, numbers_of
from compare_support.table import OF_A_RUN, Array, Table, is_last_of_its_key, rows_by_key
from compare_support.words import STEP, mentions, role_of

NEAR_THE_END = 0.02  # of the steps. Logs in reinforcement learning never end on quite the same one.

_STEP_IN_TEXT = re.compile(r"[^\d]*(\d+(?:\.\d+)?)(?:/\d+)?")  # such as "epoch_3" or "Epoch 3/10"


@dataclass(frozen=True)
class _Curve:
    """One run. Its arrays have an item for each row in which something was logged."""

    rows: Array
    steps: Array
    scores: Array  # NaN where the cell is not a number
    any_row: int  # it stands for the run, if that has failed
    task_end: float  # the last step at which any run of its task has a score
    went_blank: bool  # it has blank rows after its last score, where other runs have scores

    @property
    def has_a_score(self) -> bool:
        return bool(np.isfinite(self.scores).any())

    @property
    def last_step(self) -> float:
        """After a restart, that is the step of the last row. Otherwise it is the highest."""
        restarted = goes_back(self.steps) and len(np.unique(self.steps)) < len(self.steps)
        return float(self.steps[-1] if restarted else self.steps.max())

    @property
    def end(self) -> float:
        """The highest step at which it has a score."""
        return float(self.steps[np.isfinite(self.scores)].max())

    def reaches(self, step: float) -> bool:
        return self.end >= (1 - NEAR_THE_END) * step

    @property
    def has_failed(self) -> bool:
        if not self.has_a_score or self.went_blank:
            return True
        return not np.isfinite(self.scores[self.steps == self.last_step]).any()


def step_numbers(table: Table) -> Array:
    """Each row's step, or NaN if it is not a number."""
    column = table.column("step")
    numbers = []
    for level in column.levels:
        in_text = _STEP_IN_TEXT.fullmatch(str(level))
        numbers.append(number_or_nan(in_text[1] if in_text else level))
    return column.for_each_row(numbers)


def goes_back(steps: Array) -> bool:
    return bool((np.diff(steps) < 0).any())


def at_the_chosen_steps(table: Table, direction: int, request: Request, notes: list[str]) -> Table:
    """The table with one score for each run, or for each run and example."""
    is_a_range = isinstance(request.at, Steps) and request.at.first < request.at.last
    if not table.has("step"):
        raise BadInput("--at needs a curve for each run. Name its steps with --step-column.")
    if table.has("example") and (request.at == "best" or is_a_range):
        raise BadInput("this --at needs one score for each step. Give --at last, or one step.")
    if request.at == "best" and not direction:
        raise Question(tr("is the best step the highest or the lowest?"), direction_hints())

    table = _without_unnumbered_steps(table, notes)
    curves = _curves(table)
    if request.at is None:
        _check_that_the_last_step_is_right(table, curves)

    is_kept = np.zeros(len(table), bool)
    has_failed = np.zeros(len(table), bool)
    for curve in curves:
        rows = _rows_that_count(table, curve, direction, request)
        is_kept[rows] = True
        if len(rows) == 0:
            is_kept[curve.any_row] = has_failed[curve.any_row] = True
    notes.append(_note(table, is_kept & ~has_failed, request))

    table = table.with_failed(has_failed).take(is_kept)
    return _averaged(table) if is_a_range else table


def _without_unnumbered_steps(table: Table, notes: list[str]) -> Table:
    """Leave out a row such as "best" below a curve. A blank row may stand for a failed run."""
    is_unnumbered = np.isnan(step_numbers(table)) & ~table.scores.is_blank
    if 2 * is_unnumbered.sum() > len(table.logged):
        raise BadInput(
            "the steps in {name!r} are not numbers. To go by the order of the rows, give "
            "--step-column row.",
            name=table.fields("step")[0],
        )
    run = table.key_by(*OF_A_RUN)
    has_other_rows = np.bincount(run, weights=~is_unnumbered)[run] > 0
    table = table.with_failed(is_unnumbered & ~has_other_rows)  # as with only "error: no memory"
    return table.leave_out(is_unnumbered & has_other_rows, tr("its step is not a number"), notes)


def _curves(table: Table) -> list[_Curve]:
    steps = step_numbers(table)
    if table.has("gold"):  # any prediction is an answer, even a blank one
        scores = np.zeros(len(table))
        is_logged = np.isfinite(steps)
    else:
        scores = numbers_of(table.scores, table)
        is_logged = ~table.scores.is_blank

    task = table.key_by("task")
    scored_steps = [np.unique(steps[rows][np.isfinite(scores[rows])]) for rows in rows_by_key(task)]
    curves = []
    for rows in rows_by_key(table.key_by(*OF_A_RUN)):
        of_its_task = scored_steps[task[rows[0]]]
        logged = rows[is_logged[rows]]
        later_blanks = steps[rows][steps[rows] > steps[logged].max(initial=-np.inf)]
        curve = _Curve(
            rows=logged,
            steps=steps[logged],
            scores=scores[logged],
            any_row=rows[-1],
            task_end=of_its_task.max(initial=-np.inf),
            went_blank=len(later_blanks) > 0 and bool(np.isin(later_blanks, of_its_task).any()),
        )
        curves.append(curve)
    return curves


# ---- Which rows count? None, if the run has failed ---------------------------------------------


def _rows_that_count(table: Table, curve: _Curve, direction: int, request: Request) -> Array:
    no_rows = curve.rows[:0]
    if not curve.has_a_score:
        return no_rows
    if request.at == "best":
        best = np.nanargmax(direction * curve.scores)
        return curve.rows[best : best + 1]
    if isinstance(request.at, Steps):
        return _rows_in_range(table, curve, request.at)
    if curve.has_failed and request.at == "last":
        return no_rows
    at_the_last_step: Array = curve.rows[curve.steps == curve.last_step]
    return at_the_last_step if table.has("example") else at_the_last_step[-1:]


def _rows_in_range(table: Table, curve: _Curve, wanted: Steps) -> Array:
    rows: Array = curve.rows[(curve.steps >= wanted.first) & (curve.steps <= wanted.last)]
    if len(rows) > 0 and curve.reaches(wanted.last):
        return rows
    if curve.has_failed:
        return rows[:0]
    raise BadInput(
        "a run has no such step, or ends before it ({place}). Its steps go from {first:.15g} to "
        "{last:.15g}. Check --at.",
        place=table.place(curve.rows),
        first=curve.steps.min(),
        last=curve.steps.max(),
    )


def _averaged(table: Table) -> Table:
    """One row for each run, with the mean of its scores. One NaN among them makes it fail."""
    run = table.key_by(*OF_A_RUN)
    means = np.bincount(run, weights=numbers_of(table.scores, table)) / np.bincount(run)
    is_last = is_last_of_its_key(run)
    scores = column_of_numbers(means[run[is_last]], has_percent_signs(table.scores))
    return replace(table.take(is_last), scores=scores)


def _note(table: Table, rows: Array, request: Request) -> str:
    name = table.fields("step")[0]
    used = step_numbers(table)[rows]
    ends = [f"{step:.15g}" for step in (used.min(initial=np.inf), used.max(initial=-np.inf))]
    at = ends[0] if ends[0] == ends[1] else "-".join(ends)
    if request.at == "best":
        return tr(
            "Each run counts at its best {name} ({at}). It was picked on this same score, which "
            "overstates the score.",
            name=name,
            at=at,
        )
    if isinstance(request.at, Steps) and request.at.first < request.at.last:
        return tr("Each run counts with its mean over {name} {at}.", name=name, at=at)
    return tr("Each run counts at one {name} ({at}). See --at.", name=name, at=at)


# ---- Without --at, the last step counts, but only if that is beyond doubt ----------------------


def _check_that_the_last_step_is_right(table: Table, curves: list[_Curve]) -> None:
    curves = [curve for curve in curves if curve.has_a_score]
    if not table.has("example"):
        _check_steps_go_forward(table, curves)
    is_one_score_each = all(curve.steps.min() == curve.steps.max() for curve in curves)
    if not is_one_score_each:  # such as a test score, which is logged once after the training
        _check_all_reach_the_end(table, curves)
        _check_no_other_step_is_called_best(table, curves)


def _check_steps_go_forward(table: Table, curves: list[_Curve]) -> None:
    for curve in curves:
        if goes_back(curve.steps):
            name = table.fields("step")[0]
            sentence = tr(
                "{name!r} goes back within a run ({place}). Which step counts?",
                name=name,
                place=table.place(curve.rows),
            )
            hints = _step_hints()
            if not table.has("seed", "fold", "run"):
                hints.append(rows_are_runs_hint())
            raise Question(sentence, hints, table, [name])


def _check_all_reach_the_end(table: Table, curves: list[_Curve]) -> None:
    short = [curve for curve in curves if not curve.reaches(curve.task_end) or _ends_in_nan(curve)]
    if short:
        shortest = min(short, key=lambda curve: curve.end)
        sentence = tr(
            "the runs do not all have a score at the end. One has none after {name} {end:.15g} "
            "({place}), and the longest goes to {last:.15g}. Which step counts?",
            name=table.fields("step")[0],
            end=shortest.end,
            place=table.place(shortest.rows[-1:]),
            last=max(shortest.task_end, shortest.last_step),
        )
        raise Question(sentence, _step_hints())


def _ends_in_nan(curve: _Curve) -> bool:
    return curve.end < curve.last_step


def _check_no_other_step_is_called_best(table: Table, curves: list[_Curve]) -> None:
    """A trainer that notes its best checkpoint may well have kept that model, and not the last."""
    step_columns = [column for name, column in table.columns.items() if role_of(name) == "step"]
    step_columns.append(table.column("step"))
    for name, column in table.columns.items():
        if not (mentions(name, "best") and mentions(name, STEP)):
            continue
        for curve in curves:
            last_row = curve.rows[curve.steps.argmax()]
            numbers = re.findall(r"\d+(?:\.\d+)?", str(column[last_row]))
            last_steps = [number_or_nan(each[last_row]) for each in step_columns]
            if numbers and float(numbers[-1]) not in last_steps:
                sentence = tr(
                    "{name!r} is not the last step ({place}). Which step counts?",
                    name=name,
                    place=table.place(np.array([last_row])),
                )
                raise Question(sentence, _step_hints(), table, [name])


def _step_hints() -> list[Hint]:
    return [
        Hint(["--at", "last"], tr("each run's own last step; a run that went blank has failed")),
        Hint(["--at", "N"], tr("this step, which every run must have")),
        Hint(["--at", "FROM-TO"], tr("the mean over these steps")),
        Hint(["--at", "best"], tr("each run's best step, which overstates its score")),
    ]


def rows_are_runs_hint() -> Hint:
    return Hint(["--seed-column", "row", "--unpaired"], tr("each row is a whole run"))
