"""Cells that hold lists, as a curve in JSON does."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from backstage.compare.flags import Request
from backstage.compare.reading.json_records import text_of
from backstage.compare.reading.raw_table import SAMPLE, SCORE, RawTable, holds_lists
from backstage.compare.tidy import each_text, items_in

POSITION = "position"  # an item's place in its list, counted from 0


def with_items_as_columns(table: RawTable, request: Request) -> RawTable:
    """If a flag names "f1.2" and the column f1 holds lists, add their second items as a column."""
    for typed in (request.gold, request.metric):
        name, _, number = (typed or "").rpartition(".")
        if typed and typed not in table.cells and name in table.cells and number.isdigit():
            items = each_text(table.cells[name], partial(_item_of, place=int(number) - 1))
            table = table.with_column(typed, items)
    return table


def _item_of(cell: str, place: int) -> str:
    items = items_in(cell) or []
    return text_of(items[place]) if 0 <= place < len(items) else ""


def with_a_row_for_each_item(table: RawTable, request: Request) -> RawTable:
    """A list of scores becomes rows. Any other list of the same length is read along with it."""
    if not table.has_scores or not holds_lists(table.values(SCORE)[:SAMPLE]):
        return table
    of_lists = [name for name in [SCORE, *table.names] if holds_lists(table.values(name)[:SAMPLE])]
    is_a_label = request.gold is not None and table.columns_of("gold")[0] not in of_lists
    is_for_a_function = request.gold is not None and request.scoring_function is not None
    if is_a_label or is_for_a_function:
        return table

    lengths = [len(items_in(cell) or [cell]) for cell in table.cells[SCORE]]
    cells = table.cells.loc[table.cells.index.repeat(lengths)].reset_index(drop=True)
    for name in of_lists:
        texts: list[str] = []
        for cell, length in zip(table.cells[name], lengths, strict=True):
            texts += _spread_over(cell, rows=length)
        cells[name] = pd.Series(texts, dtype=object)
    if POSITION not in cells:
        places = pd.Series(np.concatenate([np.arange(length) for length in lengths]))
        cells[POSITION] = each_text(places, str)
    return replace(table, cells=cells)


def _spread_over(cell: str, rows: int) -> list[str]:
    """An item for each row if the cell is a list of that length, and otherwise the cell itself."""
    items = items_in(cell)
    if items is not None and len(items) == rows:
        return [text_of(item) for item in items]
    return [cell] * rows
