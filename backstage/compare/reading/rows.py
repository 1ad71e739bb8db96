"""Which rows count? Whatever is left out is left out by a flag, or is named (rule 4)."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from backstage.common.cells import identity, no_single, quoted, tidy_words
from backstage.common.words import BadInput, listed, tr
from backstage.compare.flags import Request
from backstage.compare.names import SUMMARIES
from backstage.compare.reading.patterns import HOLE
from backstage.compare.reading.raw_table import (
    COMMENT,
    FILE,
    OF_A_ROW,
    OF_A_RUN,
    SCORE,
    STEP,
    RawTable,
    count_of,
    is_numbered,
    key_of,
)
from backstage.compare.reading.roles import column_called
from backstage.compare.tidy import Array, each

NUMBERED_ROLES = ("seed", "fold", "run", "step", "example")

# ---- --where and --only ------------------------------------------------------------------------


@dataclass(frozen=True)
class Condition:
    column: str
    value: str
    keeps: bool  # or else it drops


def conditions_of(table: RawTable, request: Request) -> list[Condition]:
    conditions = []
    for text in request.where:
        found = re.fullmatch(r"(.+?)\s*(!=|==?)\s*(.*)", text, re.DOTALL)
        if found is None:
            raise BadInput("--where needs COLUMN=VALUE, not {text!r}.", text=text)
        conditions.append(Condition(column_called(found[1], table), found[3], found[2] != "!="))
    return conditions


def kept_by_where(table: RawTable, conditions: list[Condition]) -> RawTable:
    """For several columns, all the conditions must hold. For one column, any = may."""
    is_kept = np.ones(len(table.cells), bool)
    wanted: dict[str, list[Array]] = defaultdict(list)
    for condition in conditions:
        has_it = each(table.cells[condition.column], identity) == identity(condition.value)
        if condition.value == "*":
            has_it[:] = True
        if not has_it.any():
            raise BadInput(
                "{column!r} is never {value!r}. With --where, use one of: {values}.",
                column=condition.column,
                value=condition.value,
                values=quoted(table.values(condition.column), most=12),
            )
        if condition.keeps:
            wanted[condition.column].append(has_it)
        else:
            is_kept &= ~has_it
    for alternatives in wanted.values():
        is_kept &= np.any(alternatives, axis=0)

    if table.has_scores:  # a run that left no score has no such column either, and has still failed
        for column in {condition.column for condition in conditions}:
            is_kept |= table.cells[SCORE].isna() & (table.cells[column] == "")
    if not is_kept.any() or table.take(is_kept).scored.cells.empty:
        raise BadInput("no row meets all of --where. Check the conditions.")
    return table.take(is_kept)


def kept_by_only(table: RawTable, request: Request) -> RawTable:
    """The rows of these settings, with the baseline's first."""
    if not request.only or not table.has_scores:
        return table
    names = table.text_of("setting")
    known = list(names.unique())
    places: dict[str, int] = {}
    for typed in request.only:
        found = [name for name in known if name == typed]
        found = found or [name for name in known if identity(name) == identity(typed)]
        if len(found) != 1:
            raise no_single(typed, known)
        places[found[0]] = len(places)
    place_of_row = each(names, lambda name: places.get(name, -1))
    order = np.argsort(place_of_row, kind="stable")
    return replace(table, cells=table.cells.iloc[order[place_of_row[order] >= 0]])


# ---- Rows that are no runs ---------------------------------------------------------------------


def numbered_columns(table: RawTable, roles: Sequence[str] = NUMBERED_ROLES) -> dict[str, Array]:
    """The columns of seeds, steps and the like that are mostly numbers, and in which rows."""
    found = {}
    is_filled = table.is_filled
    for name in table.columns_of(*roles):
        if name in table.cells:
            has_a_number = each(table.cells[name], is_numbered)
            if 2 * has_a_number[is_filled].sum() >= max(1, is_filled.sum()):
                found[name] = has_a_number
    return found


def is_a_summary(cell: str) -> bool:
    return cell[-1:].isalpha() and tidy_words(cell) in SUMMARIES


def without_comments(table: RawTable) -> RawTable:
    """Among seeds that are numbers, a row such as #4 is no run."""
    if COMMENT not in table.cells:
        return table
    begins_with_a_hash = (table.cells[COMMENT] != "").to_numpy()
    return table.leave_out(begins_with_a_hash & _lacks_a_number(table), tr("a title or a comment"))


def without_summaries(table: RawTable, request: Request) -> RawTable:
    """Among seeds that are numbers, a row such as Mean is no run."""
    lacks_a_number = _lacks_a_number(table)
    if not lacks_a_number.any():
        return table
    is_called_so = np.zeros(len(table.cells), bool)
    vouched_for = table.columns_of("setting") if request.only else []
    for name in table.columns_of(*OF_A_ROW):
        if name in table.cells and name not in vouched_for:
            is_called_so |= each(table.cells[name], is_a_summary)
    return table.leave_out(lacks_a_number & is_called_so, tr("a summary, and not a run"))


def _lacks_a_number(table: RawTable) -> Array:
    """For each row: whether it has no number as its seed, step or the like, where most rows do."""
    lacks_a_number = np.zeros(len(table.cells), bool)
    for has_a_number in numbered_columns(table).values():
        lacks_a_number |= ~has_a_number
    return lacks_a_number


def with_lost_runs(table: RawTable, request: Request) -> RawTable:
    """A file or a key without the score is a failed run, if it names a run that has no score.

    Otherwise it is something else, such as a config, and the notes name it.
    """
    if not table.has_scores or table.cells[SCORE].notna().all():
        return table
    is_scored = table.cells[SCORE].notna().to_numpy()
    columns = [name for name in table.columns_of(*OF_A_RUN) if name in table.cells]
    run = key_of(table.cells, columns)
    is_lost = ~np.isin(run, run[is_scored]) & ~pd.Series(run).duplicated().to_numpy()

    # In "{setting}.acc" the hole fits a key such as "config" too, and that is no setting.
    ends_at_the_setting = HOLE.findall(request.metric or "")[-1:] == ["{setting}"]
    names_runs = table.has("seed", "fold", "run") and not ends_at_the_setting
    numbered = numbered_columns(table)
    for name in columns:
        cells = table.cells[name]
        if name in numbered:
            is_lost &= numbered[name]
        elif names_runs and name not in table.columns_of("task"):
            is_lost &= (cells != "").to_numpy()
        else:
            is_lost &= cells.isin(table.scored.values(name)).to_numpy()

    _name_the_others(table, is_kept=is_scored | is_lost)
    return table.take(is_scored | is_lost)


def _name_the_others(table: RawTable, is_kept: Array) -> None:
    kept = table.take(is_kept)
    kept_files = set(kept.values(FILE))
    others = [file for file in table.values(FILE) if file not in kept_files]
    if "{setting}" in table.cells:
        kept_settings = set(kept.values("{setting}"))
        settings = [name for name in table.values("{setting}") if name not in kept_settings]
        others += [quoted([name]) for name in settings if name]
    if others:
        names = listed(others, most=3)
        table.notes.append(tr("Passed over, for lack of the score: {names}.", names=names))


# ---- Rows that come twice ----------------------------------------------------------------------


def without_copies(table: RawTable) -> RawTable:
    """A trainer may save its log so far with every checkpoint. One run's score counts once."""
    if not table.has_scores or not table.path_columns or not table.has("seed", "fold", "run"):
        return table
    key = key_of(table.cells, [*table.columns_of(*OF_A_ROW), SCORE])
    file = pd.Series(key_of(table.cells, [FILE]))
    is_a_copy = (file != file.groupby(key).transform("first")).to_numpy()
    copies = int(np.sum(is_a_copy & table.is_filled))
    if copies:
        table.notes.append(tr("{n:,} score(s) that two files both give count once.", n=copies))
    return table.take(~is_a_copy)


def after_the_last_restart(table: RawTable, request: Request) -> RawTable:
    """With --at last, steps that begin again are one run that was restarted.

    But they are several runs if another column tells them apart, or if nothing names the runs.
    """
    names_its_runs = table.has("seed", "fold", "run") or len(table.values(FILE)) > 1
    has_curves = len(table.columns_of("step")) == 1 and not table.has("example")
    if request.at != "last" or not has_curves or not names_its_runs:
        return table
    filled = table.take(table.is_filled)
    if not filled.has_repeats(*OF_A_ROW):
        return table
    if any(_tells_the_curves_apart(filled, name) for name in table.names_without_a_role):
        return table

    run = table.key(*OF_A_RUN)
    steps = pd.Series(table.cells[STEP].to_numpy())
    restarts = (steps.groupby(run).diff() < 0).groupby(run).cumsum()
    is_earlier = (restarts < restarts.groupby(run).transform("max")).to_numpy()
    repeats_a_step = filled.cells.duplicated(table.columns_of(*OF_A_ROW)).to_numpy()
    was_restarted = np.isin(run, run[table.is_filled][repeats_a_step])
    return table.leave_out(is_earlier & was_restarted, tr("the steps before a restart"))


def _tells_the_curves_apart(table: RawTable, name: str) -> bool:
    """Whether each step comes once for each value of this column, and a value has several steps."""
    with_it = key_of(table.cells, [*table.columns_of(*OF_A_ROW), name])
    curves = key_of(table.cells, [*table.columns_of(*OF_A_RUN), name])
    return count_of(with_it) == len(table.cells) and 2 * count_of(curves) <= len(table.cells)
