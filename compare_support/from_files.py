"""Step 1, for files and folders: all their rows into one table. Their paths give more fields."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from common_support.cells import columns_called, is_number, plain_name
from common_support.csv_files import Sheet, below_the_header, read_csv
from common_support.input_files import bad_line, read_text
from common_support.json_files import UNNAMED, is_json, json_values
from common_support.wording import BadInput, listed, tr
from compare_support.flags import Request
from compare_support.from_json import (
    is_records_by_setting,
    no_scores,
    table_of_json,
    table_of_records_by_setting,
)
from compare_support.paths import fields_of_paths, files_of_lost_runs, find_files
from compare_support.patterns import HOLE_ROLES, Fields, is_pattern, melted_by_pattern
from compare_support.reshaping import stacked
from compare_support.table import OF_A_RUN, Column, Table, column_of, constant_column
from compare_support.words import role_of, taken_apart

MAX_FIELDS = 10_000  # a JSON file with more is something else, such as a tokenizer's vocabulary


def read_files(request: Request, notes: list[str]) -> Table:
    found = find_files(request)
    readable = [path for path in found if found[path].is_a_table]
    all_tables = {}
    for path in readable:
        table = _read_file(path, request, notes, is_alone=len(readable) == 1)
        if table is not None:
            all_tables[path] = table
    tables = all_tables
    if request.metric:
        tables = _those_with_the_metric(all_tables, request.metric, request, notes)

    lost_runs = files_of_lost_runs(found, with_scores=list(tables))
    _name_the_others(readable, tables, lost_runs, request, notes)
    if request.metric:
        tables = _without_earlier_copies(tables, request.metric)
    tables = tables | {path: _row_of_a_lost_run(path, all_tables.get(path)) for path in lost_runs}

    paths = [path for path in found if path in tables]
    table = stacked([tables[path] for path in paths])
    table = _with_what_was_said(table, [found[path].said for path in paths])
    return _with_what_the_paths_say(table, paths, found[paths[0]].said, request)


def _row_of_a_lost_run(path: str, own_table: Table | None) -> Table:
    """A row without a score, so that the run counts as failed. Its file may say which run it is."""
    columns = {}
    if own_table is not None and len(own_table) == 1:
        names = [name for name in own_table.columns if role_of(name) in OF_A_RUN]
        columns = {name: own_table[name] for name in names}
    return Table(columns, constant_column(path, 1), lines=np.zeros(1, int))


# ---- One file ----------------------------------------------------------------------------------


def _read_file(path: str, request: Request, notes: list[str], is_alone: bool) -> Table | None:
    """The file's table, or None if it has no rows."""
    text = read_text(path, request.encoding)
    if is_json(path, text):
        return _read_json(path, text, request, is_alone)

    table = _table_of_sheet(read_csv(path, text, notes), notes)
    if table is not None and request.metric and is_pattern(request.metric):
        return melted_by_pattern(table, request.metric)
    return table


def _read_json(path: str, text: str, request: Request, is_alone: bool) -> Table | None:
    values = list(json_values(path, text))
    if is_alone and len(values) == 1 and is_records_by_setting(values[0][1]):
        table = table_of_records_by_setting(values[0][1], path)
        if not request.metric or columns_called(request.metric, table.columns):
            return table

    found = table_of_json(values, path, request)
    if found is None and is_alone and is_pattern(request.metric):
        found = table_of_json(values, path, replace(request, metric=None))  # to show its keys
    if found is None:
        return None
    if len(found.columns) <= MAX_FIELDS:
        return replace(found, is_from_json=True)
    if is_alone:
        raise BadInput(
            "{path} has over {most:,} fields. Give --metric a pattern that finds the scores.",
            path=path,
            most=MAX_FIELDS,
        )
    return None


def _table_of_sheet(sheet: Sheet, notes: list[str]) -> Table | None:
    if not sheet.rows:
        return None
    if _has_a_header(sheet):
        names = _header_names(sheet)
        sheet = below_the_header(sheet, notes)
    elif len(sheet.rows[0]) == 1:
        names = [UNNAMED]
    else:
        names = [str(number) for number in range(1, len(sheet.rows[0]) + 1)]
    if not sheet.rows:
        return None

    columns = {name: column_of(map(itemgetter(i), sheet.rows)) for i, name in enumerate(names)}
    files = constant_column(sheet.path, len(sheet.rows))
    return Table(columns, files, np.array(sheet.lines), has_semicolons=sheet.delimiter == ";")


def _has_a_header(sheet: Sheet) -> bool:
    """Settings may be named by numbers, as in "seed, 0.1, 0.3", so the first cell decides."""
    first = sheet.rows[0]
    counts_from_zero = first == tuple(map(str, range(len(first))))  # as pandas names its columns
    if counts_from_zero and any("." in row[0] for row in sheet.rows):
        problem = tr("this may be data, or the columns' numbers. Name the columns.")
        raise bad_line(sheet.path, sheet.lines[0], problem)
    if is_number(first[0]):
        return False
    if not first[0] or not any(map(is_number, first)):
        return True
    # In "base, 0.81" the first cell is a setting's name if another row starts with it too.
    return not any(row[0] == first[0] and row != first for row in sheet.rows)


def _header_names(sheet: Sheet) -> list[str]:
    names = []
    for number, cell in enumerate(sheet.rows[0], start=1):
        name_if_empty = "index" if number == 1 else str(number)
        names.append(" ".join(cell.split()) or name_if_empty)
    if len(set(names)) < len(names):
        raise bad_line(sheet.path, sheet.lines[0], tr("two columns have one name. Rename one."))
    return names


# ---- Which files count? ------------------------------------------------------------------------


def _those_with_the_metric(
    tables: dict[str, Table], metric: str, request: Request, notes: list[str]
) -> dict[str, Table]:
    """A final result wins over a log that holds the same name, unless --at asks for a step.

    If no file has the metric, all are kept: it may be a column's number, or part of some names.
    """
    if is_pattern(metric):
        return {path: table for path, table in tables.items() if table.has_scores} or tables

    final = {}  # the files in which it is a whole name
    inner = {}  # those in which it is the end of a dotted name,
    logs = {}  # and of these, the ones in which it holds a list
    for path, table in tables.items():
        names = columns_called(metric, table.columns)
        if names and plain_name(names[0]) == plain_name(metric):
            final[path] = table
        elif names:
            inner[path] = table
            if table[names[0]].holds_lists:
                logs[path] = table

    if logs and request.at is not None:
        return logs
    if logs and final:
        notes.append(tr("The final results count. To read the logs beside them, give --at."))
    return final or inner or tables


def _name_the_others(
    paths: list[str],
    tables: dict[str, Table],
    lost_runs: list[str],
    request: Request,
    notes: list[str],
) -> None:
    """A file without the score is passed over, unless the user has named that very file."""
    others = [path for path in paths if path not in tables]
    for path in others:
        if path in request.files and path not in lost_runs:
            raise no_scores(path)
    if not tables:
        raise no_scores(paths[0])
    if others:
        names = listed(others, most=3)
        notes.append(tr("Passed over files without the score: {names}.", names=names))


def _without_earlier_copies(tables: dict[str, Table], metric: str) -> dict[str, Table]:
    """A trainer may save its log so far with every checkpoint. Then only the longest counts."""
    logs_by_run: dict[tuple[str, ...], dict[str, list[Any]]] = defaultdict(dict)
    for path, table in tables.items():
        names = columns_called(metric, table.columns)
        if table.is_from_json and len(table) == 1 and len(names) == 1:
            stems = [taken_apart(part, ("checkpoint",))[0] for part in Path(path).parts]
            run = tuple(stem for stem in stems if stem)
            cell = table[names[0]][0]
            logs_by_run[run][path] = cell if isinstance(cell, list) else [cell]

    copies = set()
    for logs in logs_by_run.values():
        longest = max(logs, key=lambda path: len(logs[path]))
        for path, log in logs.items():
            is_its_beginning = log == logs[longest][: len(log)]
            if path != longest and is_its_beginning and len(logs[longest]) > 1:
                copies.add(path)
    return {path: table for path, table in tables.items() if path not in copies}


# ---- The fields that come from outside the files -----------------------------------------------


def _by_file(table: Table, values: Sequence[str], as_written: bool = False) -> Column:
    """A column in which all the rows of a file have that file's value."""
    return column_of(values, as_written).take(table.files.codes)


def _with_what_was_said(table: Table, said: list[Fields]) -> Table:
    """Add the fields that --group and the holes of a pattern give each file."""
    for role in HOLE_ROLES:
        if any(role in fields for fields in said):
            values = [fields.get(role, "") for fields in said]
            table = table.with_new_field(role, _by_file(table, values), role)
    return table


def _with_what_the_paths_say(
    table: Table, paths: list[str], said: Fields, request: Request
) -> Table:
    """Add the fields that the paths give, except those that only repeat what was said."""
    has_seeds = any(role_of(name) in ("seed", "fold") for name in table.columns)
    numbered, levels = fields_of_paths(paths, has_seeds)
    taken_names = {plain_name(name) for name in table.columns}

    for field, values in (levels | numbered).items():
        name = f"{field} in path" if field in taken_names else field
        wider = table.with_columns({name: _by_file(table, values, as_written=field in levels)})
        if said and not wider.varies(name, within=list(said)):
            continue
        table = wider
        if field in levels:  # within a --group, different files are different runs
            table = table.with_role("run" if request.group else "path", name)
    return table
