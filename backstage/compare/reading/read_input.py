"""The reader, in order. It is told what the columns are, and where it is not told, it asks.

docs/your-results.md states its rules. Every function that `read` calls may note a doubt, and the
reading goes on. So one question can show all that is missing.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from backstage.common.cells import plain_name
from backstage.common.words import BadInput, tr
from backstage.compare.flags import Request
from backstage.compare.names import FINISHED
from backstage.compare.reading import checks, numbers, roles, rows
from backstage.compare.reading.files import read_files
from backstage.compare.reading.folds import numbers_of_folds, roles_that_pair
from backstage.compare.reading.lists import with_a_row_for_each_item, with_items_as_columns
from backstage.compare.reading.patterns import check_holes
from backstage.compare.reading.published import with_spreads
from backstage.compare.reading.python_objects import read_objects
from backstage.compare.reading.raw_table import (
    FILE,
    LINE,
    OF_A_RUN,
    SCORE,
    STEP,
    VALUE,
    RawTable,
    as_categories,
)
from backstage.compare.reading.scores import with_scores
from backstage.compare.reading.show_reading import the_question, what_was_read
from backstage.compare.tidy import Array, Tidy, each, each_text


def read(request: Request) -> Tidy:
    objects: list[Any] = []
    table = _all_the_cells(request, objects)

    table = roles.with_roles_of_flags(table, request)
    table = with_scores(table, request)
    table = with_a_row_for_each_item(table, request)
    table = _as_categories(table)

    conditions = rows.conditions_of(table, request)
    table = rows.kept_by_where(table, conditions)
    table = roles.with_a_setting(table)
    has_a_setting = table.has("setting")
    if not has_a_setting:
        table = roles.as_one_setting(table)
    table = rows.kept_by_only(table, request)

    for role in ("task", "seed", "fold", "run", "state"):
        table = roles.with_named_role(table, role)
    table = roles.with_examples(table, request)
    table = roles.with_steps(table, request)
    table = roles.with_numbers_written_alike(table)
    table = numbers.with_blanks_for_steps_not_logged(table)
    table = rows.without_comments(table)
    table = rows.without_summaries(table, request)
    table = rows.with_lost_runs(table, request)
    table = with_spreads(table, request)
    table = roles.with_rows_numbered(table, request)
    table = rows.without_copies(table)
    table = numbers.with_numbers(table, request)
    table = rows.after_the_last_restart(table, request)

    if not has_a_setting:
        checks.check_one_setting(table)
    checks.check_paths_name_settings(table, request)
    checks.check_rows_are_told_apart(table, request)
    checks.check_a_step_is_chosen(table, request)
    checks.check_for_other_factors(table)
    checks.check_names(table, request, conditions)
    checks.check_rows_without_names(table)
    checks.check_for_comments(table)
    checks.check_gold_labels_are_named(table, request)
    checks.check_accuracy_may_be_assumed(table, request)
    checks.check_lists_as_labels(table, request)
    checks.check_bare_whole_numbers(table, request)
    checks.check_examples_match(table)
    folds = numbers_of_folds(table, request)
    if table.doubts:
        raise the_question(table)
    checks.check_the_size(table)
    return _tidy(table, folds, objects, request)


def _all_the_cells(request: Request, objects: list[Any]) -> RawTable:
    check_holes(request.metric or "")
    table = read_files(request) if request.given is None else read_objects(request, objects)
    if request.by_example and not any(f"{{{role}}}" in table.cells for role in request.by_example):
        raise BadInput("with a table, --gold and --cluster name a column.")
    return with_items_as_columns(replace(table, as_written=request.as_written), request)


def _as_categories(table: RawTable) -> RawTable:
    """A column that some file lacks is empty there. As categories, text is quick to group."""
    cells = table.cells.reset_index(drop=True)
    for name in cells.columns.drop(LINE):
        cells[name] = as_categories(cells[name])
        if name != SCORE and cells[name].isna().any():
            cells[name] = each_text(cells[name], _or_empty)
    return replace(table, cells=cells)


def _or_empty(cell: Any) -> str:
    return cell if isinstance(cell, str) else ""


# ---- What the next step gets -------------------------------------------------------------------


def _tidy(table: RawTable, folds: Array, objects: list[Any], request: Request) -> Tidy:
    for name in table.columns_of("setting", "task"):  # a sentence needs a name for every setting
        table = table.with_column(name, each_text(table.cells[name], _or_a_name))
    columns: dict[str, Any] = {
        "file": table.cells[FILE],
        "line": table.cells[LINE],
        "is_filled": table.is_filled,
        "run": table.key(*OF_A_RUN),
        "pair": table.text_of(*roles_that_pair(table)),
        "folds": folds,
        "failed": _has_failed(table),
    }
    for role in ("setting", "task", "example", "cluster", "gold"):
        if table.has(role):
            columns[role] = table.text_of(role)
    if VALUE not in table.cells:
        columns["answer"] = each_text(table.cells[SCORE], _or_empty)

    of_numbers = {"value": VALUE, "step": STEP, "truth": numbers.numbers_of_role("gold")}
    of_numbers |= {role: numbers.numbers_of_role(role) for role in ("sd", "se", "count")}
    columns |= {name: table.cells[own] for name, own in of_numbers.items() if own in table.cells}

    # A column of predictions is named after them, and not after the metric.
    names_predictions = table.has("gold") and not (table.is_side_by_side or request.by_example)
    return Tidy(
        rows=pd.DataFrame(columns, index=table.cells.index, copy=False).reset_index(drop=True),
        metric="" if names_predictions else table.metric,
        step_name="".join(table.columns_of("step")).strip("{}"),
        has_folds=table.has("fold"),
        in_percent=not table.has("gold") and numbers.has_percent_signs(table),
        objects=objects,
        what_was_read=what_was_read(table),
        notes=table.notes,
    )


def _or_a_name(cell: str) -> str:
    return cell or tr("(empty)")


def _has_failed(table: RawTable) -> Array:
    """Any state but a word for finished is a failure. So is a run that has left no score at all."""
    has_failed = np.array(table.cells[SCORE].isna())
    for name in table.columns_of("state"):
        has_failed |= each(table.cells[name], lambda cell: plain_name(cell) not in ("", *FINISHED))
    return has_failed
