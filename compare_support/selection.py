"""Step 2: which rows count? Those that --where and --only keep, without summaries or repeats."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from common_support.cells import find_column, identity, is_number, no_single
from common_support.wording import listed, tr
from compare_support.fields import free_fields, named_like
from compare_support.table import (
    OF_A_RUN,
    OF_A_SCORE,
    WITHIN_A_SETTING,
    Array,
    Column,
    Table,
    is_last_of_its_key,
    key_of,
)
from compare_support.words import FAILED, SUMMARY, role_of

# ---- What the flags keep -----------------------------------------------------------------------


def column_of_condition(condition: str) -> str:
    """Both "depth=4" and "depth!=4" give "depth"."""
    return condition.partition("=")[0].removesuffix("!").strip()


def kept_by_where(table: Table, conditions: Sequence[str], notes: list[str]) -> Table:
    """For several columns, all the conditions must hold. For one column, any of them may."""
    values_by_test = defaultdict(list)
    for condition in conditions:
        test, _, value = condition.partition("=")
        values_by_test[test.strip()].append(value.strip())

    for test, values in values_by_test.items():
        column = table[find_column(column_of_condition(test), list(table.columns))]
        matches = np.any([_rows_with(column, value) for value in values], axis=0)
        dropped = matches if test.endswith("!") else ~matches
        text = f"{test}={listed(values)}"
        table = table.leave_out(dropped, why=text, notes=[])
        notes.append(tr("{text} keeps {n:,} row(s).", text=text, n=len(table)))
    return table


def kept_by_only(table: Table, settings: Sequence[str]) -> Table:
    """The rows of these settings, which also take this order."""
    (field,) = table.fields("setting")
    rows_of_each = [_rows_with(table[field], name) for name in dict.fromkeys(settings)]
    names = [table[field][rows.argmax()] for rows in rows_of_each]
    in_order = Column(names, codes=np.argmax(rows_of_each, axis=0), as_written=True)
    return table.with_columns({field: in_order}).take(np.any(rows_of_each, axis=0))


def _rows_with(column: Column, value: str) -> Array:
    if column.as_written and value in column.values:
        return column.where(lambda cell: cell == value)
    wanted = identity(value)
    rows = column.where(lambda cell: identity(cell) == wanted)
    if not rows.any():
        raise no_single(value, map(str, column.values))
    return rows


# ---- Rows that are not runs --------------------------------------------------------------------


def without_summary_rows(table: Table, notes: list[str]) -> Table:
    """Leave out rows such as Mean, SD and Total."""
    is_summary = np.zeros(len(table), bool)
    for name in free_fields(table) + table.fields("task", "gold", *WITHIN_A_SETTING):
        has_the_word = table[name].where(_is_a_summary_word)
        if has_the_word.any():
            is_summary |= _summaries_among(table, name, has_the_word)
    return table.leave_out(is_summary, tr("a summary, and not a run"), notes)


def _is_a_summary_word(cell: str) -> bool:
    return len(cell) < 20 and re.fullmatch(SUMMARY, cell.lower().strip(" .:")) is not None


def _summaries_among(table: Table, name: str, has_the_word: Array) -> Array:
    """A word such as "mean" could also be a setting or a label. Its column must rule that out."""
    role = table.roles.get(name) or role_of(name)
    none = np.zeros(len(table), bool)
    if role in ("setting", "path"):
        return none
    if role == "task":
        return has_the_word
    is_only_the_last_line = np.all(table.lines[has_the_word] == table.lines.max())
    if table.has("gold") and role not in ("id", "example", "fold", "seed"):
        return has_the_word if is_only_the_last_line and table.lines.any() else none

    others = table[name].take(~has_the_word).values
    others_are_numbered = others and all(re.search(r"\d", str(value)) for value in others)
    if not others_are_numbered:
        return none
    if role is None:  # a row with a seed is a run, as with `frozen layers` = 2, 4 or "all"
        for seed in named_like(table, "seed"):
            has_the_word = has_the_word & ~table[seed].where(is_number)
    return has_the_word


def without_unnamed_runs(table: Table, notes: list[str]) -> Table:
    """Leave out a row that lacks the seed, fold or task that others of its setting have."""
    for name in table.fields("seed", "fold", "task"):
        is_a_number = table[name].where(is_number)
        is_numbered = table.roles[name] != "task" and 2 * is_a_number.sum() >= len(table)
        lacks_it = ~is_a_number if is_numbered else table[name].is_missing
        is_a_lost_file = (table.lines == 0) & table.scores.is_blank & table[name].is_blank
        lacks_it = lacks_it & ~is_a_lost_file  # which stays, and counts as a failed run
        if lacks_it.any():
            setting = table.key_by("setting")
            setting_has_it = np.bincount(setting, weights=~lacks_it) > 0
            why = tr("no {name}, unlike other rows", name=name)
            table = table.leave_out(lacks_it & setting_has_it[setting], why, notes)
    return table


# ---- Rows that add nothing ---------------------------------------------------------------------


def with_crashed_runs_failed(table: Table) -> Table:
    """The score of a run whose state is "crashed" or the like is not its final score."""
    for name, column in table.columns.items():
        if role_of(name) == "state":
            crashed = column.where(lambda cell: re.fullmatch(FAILED, identity(cell)))
            table = table.with_failed(crashed)
    return table


def without_blanks_beside_a_score(table: Table) -> Table:
    """A run keeps its rows with a score, or if it has none, one blank row. That run has failed."""
    if not table.has("seed", "fold", "run") or table.has("step", "example"):
        return table
    run = table.key_by(*OF_A_RUN)
    run_has_a_score = np.bincount(run, weights=~table.scores.is_blank) > 0
    stands_for_a_failed_run = is_last_of_its_key(run) & ~run_has_a_score[run]
    return table.take(~table.scores.is_blank | stands_for_a_failed_run)


def without_scores_given_twice(table: Table) -> Table:
    """A score counts once if two files both give it, or if a curve logs it twice at one step."""
    is_one_file = len(table.files.used) == 1
    if not table.has(*WITHIN_A_SETTING) or (is_one_file and not table.has("step")):
        return table
    if table.count_by(*OF_A_SCORE) == len(table):
        return table

    columns = [table[name] for name in table.fields(*OF_A_SCORE)]
    same_score = key_of([*columns, table.scores], len(table))
    is_last = is_last_of_its_key(same_score)
    if table.has("step"):
        return table.take(is_last)
    last_file = np.zeros(len(table), int)
    last_file[same_score[is_last]] = table.files.codes[is_last]
    return table.take(table.files.codes == last_file[same_score])
