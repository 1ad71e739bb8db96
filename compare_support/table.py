"""The one table that every way in makes, and the ways to reshape it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from common_support.cells import identity, plain_name
from common_support.command_line import number_or_nan
from common_support.json_files import as_cell, flattened
from common_support.wording import BadInput, listed, ranges, tr

Array = NDArray[Any]
SCORE, POSITION = "\0score", "position"  # the fields of the scores, and of a place in a list
RUN = ("setting", "task", "seed", "fold", "run")  # the roles that together name one run


@dataclass(frozen=True)
class Column:
    """Each different cell is kept once, so a million rows cost little more than their codes."""

    levels: Sequence[Any]  # strings; or lists, until they are unfolded
    codes: Array
    exact: bool = False  # its cells were not typed by hand, so "a" and "A" are two names

    @cached_property
    def values(self) -> list[Any]:
        """The different cells that are not blank."""
        used = np.flatnonzero(np.bincount(self.codes)).tolist()
        return [x for x in map(self.levels.__getitem__, used) if not isinstance(x, str) or x]

    @cached_property
    def names(self) -> list[str]:
        """For each level, one form for all the ways to write it."""
        return [str(x) if self.exact else identity(str(x)) for x in self.levels]

    @cached_property
    def ids(self) -> Array:
        return column(self.names).codes[self.codes]

    @cached_property
    def blank(self) -> Array:
        return np.array([not name for name in self.names])[self.codes]

    @cached_property
    def numbers(self) -> Array:
        """For each row, or NaN. Epoch 3/10 is 3."""
        return np.array([number_or_nan(str(x).partition("/")[0]) for x in self.levels])[self.codes]

    def where(self, test: Callable[[Any], object]) -> Array:
        return np.array([bool(test(x)) for x in self.levels])[self.codes]

    def __getitem__(self, row: int | np.integer[Any]) -> Any:
        return self.levels[self.codes[row]]


def column(cells: Iterable[Any], exact: bool = False) -> Column:
    cells = list(cells)
    try:
        index = {x: i for i, x in enumerate(dict.fromkeys(cells))}
    except TypeError:  # some are lists
        return Column(cells, np.arange(len(cells)))
    return Column(list(index), np.fromiter(map(index.__getitem__, cells), np.int32), exact)


@dataclass(frozen=True)
class Table:
    columns: dict[str, Column]
    files: Column  # where each row came from,
    lines: Array  # and its line there
    roles: dict[str, str] = field(default_factory=dict)  # of the fields that have one
    metric: str = ""  # the name of the scores
    wide: bool = False  # its settings stood side by side, so its rows may have been pairs
    curves: bool = False  # a list of scores is a curve
    foreign: bool = False  # it may come from where a point marks thousands

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    @cached_property
    def scored(self) -> "Table":
        return self if self[SCORE].blank.all() else self.take(~self[SCORE].blank)

    def of(self, *roles: str) -> list[str]:
        return [name for role in roles for name in self.roles if self.roles[name] == role]

    def take(self, rows: Array) -> "Table":
        if rows.dtype == bool and rows.all():
            return self
        each = {x: replace(old, codes=old.codes[rows]) for x, old in self.columns.items()}
        files = replace(self.files, codes=self.files.codes[rows])
        return replace(self, columns=each, files=files, lines=self.lines[rows])

    def having(self, columns: Mapping[str, Column], **roles: str) -> "Table":
        return replace(self, columns={**self.columns, **columns}, roles=self.roles | roles)

    def key(self, *names: str) -> Array:
        """Rows that agree in all these fields get the same number, counted from 0."""
        key = np.zeros(len(self), np.int64)
        for name in names:
            key = key * len(self[name].levels) + self[name].ids
            if key.max() < 4 * len(key):  # quicker than sorting
                key = (np.bincount(key) > 0).cumsum()[key] - 1
            else:
                key = np.unique(key, return_inverse=True)[1]
        return key

    def last(self, key: Array) -> Array:
        """True for the last row that has each key."""
        (row := np.zeros(len(self), int))[key] = np.arange(len(self))
        return np.asarray(row[key] == np.arange(len(self)))

    def count(self, *names: str) -> int:
        return int(self.key(*names).max()) + 1

    def varies(self, name: str, within: Sequence[str] = ()) -> bool:
        return self.count(*within, name) > self.count(*within)

    def place(self, rows: Array) -> str:
        files, lines = self.files.codes[rows], self.lines[rows]
        each = {self.files.levels[i]: lines[files == i] for i in np.unique(files)[:4]}
        places = (
            tr("{path}, line {lines}", path=path, lines=ranges(at.tolist())) if at.any() else path
            for path, at in each.items()
        )
        return listed(places) + " ..." * (len(np.unique(files)) > 4)

    def note(self, rows: Array, why: str, notes: list[str]) -> None:
        """Tell the user that these rows do not count."""
        if rows.any():
            notes.append(tr("Left out {place}: {why}.", place=self.place(rows), why=why))

    def leave_out(self, rows: Array, why: str, notes: list[str]) -> "Table":
        if rows.all():
            raise BadInput("every row is left out: {why}. Check the columns and flags.", why=why)
        self.note(rows, why, notes)
        return self.take(~rows)


def from_records(records: Sequence[Any], path: str, lines: Iterable[int]) -> Table:
    rows = [flattened(dict(enumerate(x, 1)) if isinstance(x, list) else x) for x in records]
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {name: column(row.get(name, "") for row in rows) for name in names}
    return Table(columns, constant(path, len(rows)), np.fromiter(lines, int))


def constant(text: str, rows: int) -> Column:
    return Column([text], np.zeros(rows, np.int32), exact=True)


def joined(parts: Sequence[Column]) -> Column:
    each = column((x for part in parts for x in part.levels), all(x.exact for x in parts))
    starts = np.cumsum([0, *(len(part.levels) for part in parts)])
    codes = [each.codes[start + part.codes] for start, part in zip(starts, parts, strict=False)]
    return replace(each, codes=np.concatenate(codes))


def stacked(tables: Sequence[Table]) -> Table:
    """One above another. Columns line up by name, and a table that lacks one has blanks there."""
    if len(tables) == 1:
        return tables[0]
    own = [{plain_name(name): name for name in table.columns} for table in tables]
    columns = {}
    for key in dict.fromkeys(key for names in own for key in names):
        both = list(zip(tables, own, strict=True))
        parts = [x[names[key]] if key in names else constant("", len(x)) for x, names in both]
        columns[next(names[key] for names in own if key in names)] = joined(parts)
    files, lines = joined([x.files for x in tables]), np.concatenate([x.lines for x in tables])
    roles = {name: role for table in tables for name, role in table.roles.items()}
    kinds = {x: any(vars(table)[x] for table in tables) for x in ("curves", "foreign", "wide")}
    return Table(columns, files, lines, roles, max(x.metric for x in tables), **kinds)


def melted(table: Table, fields: Mapping[str, Mapping[str, str]]) -> Table:
    """A row for each cell of these columns, with the fields that its column's name stood for."""
    n, names = len(table), dict.fromkeys(name for each in fields.values() for name in each)
    rest = replace(table, columns={x: y for x, y in table.columns.items() if x not in fields})
    new = {x: joined([constant(each.get(x, ""), n) for each in fields.values()]) for x in names}
    new = {x: replace(y, exact=x == "setting") for x, y in new.items()}
    new[SCORE] = joined([table[name] for name in fields])
    long = rest.take(np.tile(np.arange(n), len(fields))).having(new)
    return replace(long, wide="setting" in names)


def unfolded(table: Table, name: str) -> Table:
    """A row for each item of this column's lists. Other lists of the same length go along."""

    def sizes_in(each: Column) -> Array:
        return np.array([len(x) if isinstance(x, list) else 1 for x in each.levels])[each.codes]

    if (sizes := sizes_in(table[name])).max() == 1:
        return table
    along = {}
    for other, each in table.columns.items():
        if np.array_equal(sizes_in(each), sizes):
            cells = map(each.__getitem__, range(len(table)))
            lists = (x if isinstance(x, list) else [x] for x in cells)
            along[other] = column(as_cell(item) for items in lists for item in items)
    along[POSITION] = column(str(i) for size in sizes for i in range(size))
    return table.take(np.repeat(np.arange(len(table)), sizes)).having(along)
