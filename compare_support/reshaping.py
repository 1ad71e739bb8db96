"""Making a table from records, and reshaping tables. None of this loses a field."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from common_support.cells import plain_name
from common_support.json_files import as_cell, flattened
from compare_support.table import (
    NO_SCORES,
    POSITION,
    Array,
    Column,
    Table,
    column_of,
    constant_column,
)


def from_records(records: Sequence[Any], path: str, lines: Iterable[int]) -> Table:
    """A row for each record. One that is a list has its items numbered from 1."""
    rows = []
    for record in records:
        if isinstance(record, list):
            record = dict(enumerate(record, start=1))
        rows.append(flattened(record))
    columns = {}
    for name in dict.fromkeys(name for row in rows for name in row):
        columns[name] = column_of(row.get(name, "") for row in rows)
    return Table(columns, constant_column(path, len(rows)), np.fromiter(lines, int))


def with_setting(table: Table, name: str) -> Table:
    """Say that all these rows are of one setting."""
    return table.with_new_field("setting", constant_column(name, len(table)), "setting")


def joined(parts: Sequence[Column]) -> Column:
    """One column, with the rows of the parts one after another."""
    all_levels = column_of(level for part in parts for level in part.levels)
    codes = []
    start = 0  # of this part's levels among all of them
    for part in parts:
        codes.append(all_levels.codes[start + part.codes])
        start += len(part.levels)
    as_written = all(part.as_written for part in parts)
    return Column(all_levels.levels, np.concatenate(codes), as_written)


def stacked(tables: Sequence[Table]) -> Table:
    """One table above another. Columns line up by name, and a table that lacks one has blanks."""
    if len(tables) == 1:
        return tables[0]
    scores = NO_SCORES
    if any(table.has_scores for table in tables):
        scores = joined([_scores_or_blanks(table) for table in tables])
    return Table(
        _stacked_columns(tables),
        files=joined([table.files for table in tables]),
        lines=np.concatenate([table.lines for table in tables]),
        roles={name: role for table in tables for name, role in table.roles.items()},
        scores=scores,
        metric=next((table.metric for table in tables if table.metric), ""),
        layout=next((table.layout for table in tables if table.layout != "rows"), "rows"),
        is_from_json=any(table.is_from_json for table in tables),
        has_semicolons=any(table.has_semicolons for table in tables),
    )


def _stacked_columns(tables: Sequence[Table]) -> dict[str, Column]:
    spellings: dict[str, str] = {}  # the first spelling of each name
    respelt = [_with_spellings(table, spellings) for table in tables]
    columns = {}
    for name in dict.fromkeys(name for own in respelt for name in own):
        parts = []
        for table, own in zip(tables, respelt, strict=True):
            parts.append(own.get(name) or constant_column("", len(table)))
        columns[name] = joined(parts)
    return columns


def _with_spellings(table: Table, spellings: dict[str, str]) -> dict[str, Column]:
    """The table's columns, under the spelling that an earlier table gave each name."""
    columns = {}
    for name, column in table.columns.items():
        spelling = spellings.setdefault(plain_name(name), name)
        is_taken = spelling != name and spelling in table.columns  # it has both "a" and "A"
        columns[name if is_taken else spelling] = column
    return columns


def _scores_or_blanks(table: Table) -> Column:
    return table.scores if table.has_scores else constant_column("", len(table))


def melted(table: Table, meanings: Mapping[str, Mapping[str, str]]) -> Table:
    """A row for each cell of some columns, which become the scores.

    `meanings` says what each such column stands for, as in {"cnn_seed1": {"setting": "cnn",
    "seed": "1"}}. Those become new fields.
    """
    others = {name: column for name, column in table.columns.items() if name not in meanings}
    repeated_rows = np.tile(np.arange(len(table)), len(meanings))
    long = replace(table, columns=others).take(repeated_rows)

    for name in dict.fromkeys(name for fields in meanings.values() for name in fields):
        values = column_of(fields.get(name, "") for fields in meanings.values())
        codes = np.repeat(values.codes, len(table))
        if name in long.columns:
            long = long.with_columns({f"own {name}": long[name]})
        long = long.with_columns({name: Column(values.levels, codes)})
        if name == "setting":
            long = replace(long.with_role("setting", name), layout="columns")
    return replace(long, scores=joined([table[name] for name in meanings]))


def unfolded(table: Table, lists: Column) -> Table:
    """A row for each item of this column's lists. Other lists of the same length go along."""
    if not lists.holds_lists:
        return table
    lengths = _lengths(lists)
    long = table.take(np.repeat(np.arange(len(table)), lengths))

    columns = {}
    for name, column in table.columns.items():
        if column.holds_lists and np.array_equal(_lengths(column), lengths):
            columns[name] = _items(column)
    long = long.with_columns(columns)
    if lists is table.scores:
        long = replace(long, scores=_items(lists))

    positions = column_of(str(i) for length in lengths for i in range(length))
    if POSITION in table.columns:
        long = long.with_columns({f"own {POSITION}": long[POSITION]})
    return long.with_columns({POSITION: positions})


def _as_list(cell: Any) -> list[Any]:
    return cell if isinstance(cell, list) else [cell]


def _lengths(column: Column) -> Array:
    return column.for_each_row([len(_as_list(level)) for level in column.levels])


def _items(column: Column) -> Column:
    cells = [column.levels[code] for code in column.codes]
    return column_of(as_cell(item) for cell in cells for item in _as_list(cell))
