"""Step 1, for JSON and for the like of it in Python: objects into the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from common_support.json_files import as_cell, is_list_of_objects
from common_support.wording import BadInput
from compare_support.flags import Request
from compare_support.patterns import is_pattern, walked_by_pattern
from compare_support.reshaping import from_records, stacked, with_setting
from compare_support.table import Column, Table


def table_of_json(values: Sequence[tuple[int, Any]], path: str, request: Request) -> Table | None:
    """`values` are those of JSON Lines, or the one of a whole file, each after its line's number.

    The table is None if there is nothing in it, or nothing that fits the pattern.
    """
    whole = values[0][1] if len(values) == 1 else None
    if whole is not None:  # the lines within one value are not known
        values = [(0, whole)]
    if request.metric and is_pattern(request.metric):
        return walked_by_pattern(values, path, request.metric)

    if isinstance(whole, list):
        values = [(0, record) for record in whole]
    table = from_records([record for _, record in values], path, [line for line, _ in values])
    for name in (request.gold, request.metric):
        if name:
            table = _with_an_item_as_a_field(table, name)
    return table if table.columns else None


def _with_an_item_as_a_field(table: Table, name: str) -> Table:
    """If a flag names "f1.2" and the field f1 holds lists, add their second items as a field."""
    field, _, number = name.rpartition(".")
    if field not in table.columns or not number.isdigit():
        return table
    place = int(number) - 1
    items = []
    for level in table[field].levels:
        is_there = isinstance(level, list) and 0 <= place < len(level)
        items.append(as_cell(level[place]) if is_there else "")
    return table.with_columns({name: Column(items, table[field].codes)})


def is_records_by_setting(value: Any) -> bool:
    """Whether it is like {"base": [{"seed": 0, "acc": 0.8}, ...], "ours": [...]}."""
    if not isinstance(value, dict) or len(value) < 2:
        return False
    return all(is_list_of_objects(records) for records in value.values())


def table_of_records_by_setting(settings: dict[str, list[Any]], path: str) -> Table:
    tables = []
    for name, records in settings.items():
        table = from_records(records, path, lines=[0] * len(records))
        tables.append(with_setting(table, name))
    return replace(stacked(tables), is_from_json=True)


def no_scores(where: object) -> BadInput:
    return BadInput("{path} holds no scores. Check it, and --metric.", path=where)
