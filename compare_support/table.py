"""The one table that every way in makes. It ends up with a row for each score."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from common_support.cells import identity
from common_support.wording import BadInput, listed, ranges, tr
from compare_support.words import Role

Array = NDArray[Any]

# Where the settings were named: in a field of each row, by their columns, or by a mapping's keys.
Layout = Literal["rows", "columns", "keys"]

POSITION = "position"  # the field that gives an item's place in a list
ROW = "row"  # the field that gives a row's place among the rows that nothing else tells apart

OF_A_RUN: tuple[Role, ...] = ("setting", "task", "seed", "fold", "run")  # these name one run
OF_A_SCORE: tuple[Role, ...] = (*OF_A_RUN, "step", "example")  # and these one score
WITHIN_A_SETTING: tuple[Role, ...] = ("seed", "fold", "run", "step", "example")

MOST_FILES_NAMED = 4


@dataclass(frozen=True)
class Column:
    """The cells of one field. Each different cell is stored once, so a million rows cost little."""

    levels: Sequence[Any]  # the different cells: strings, or lists that are not yet unfolded
    codes: Array  # for each row, the place of its cell in `levels`
    as_written: bool = False  # otherwise "1" and "1.0", or "a" and "A", are the same value

    def __getitem__(self, row: int | np.integer[Any]) -> Any:
        return self.levels[self.codes[row]]

    @cached_property
    def used(self) -> list[int]:
        """The places in `levels` that some row has."""
        return list(np.flatnonzero(np.bincount(self.codes)).tolist())

    @cached_property
    def values(self) -> list[Any]:
        """The different cells that are not empty, in the order in which they were read."""
        return [self.levels[i] for i in self.used if self.levels[i] != ""]

    @cached_property
    def identities(self) -> list[str]:
        """For each level, one form for all the ways to write it."""
        if self.as_written:
            return [str(level) for level in self.levels]
        return [identity(str(level)) for level in self.levels]

    @cached_property
    def ids(self) -> Array:
        """For each row, a number that it shares with the rows that have the same value."""
        return np.asarray(column_of(self.identities).codes[self.codes])

    @cached_property
    def is_missing(self) -> Array:
        """For each row, whether its cell is empty, NaN or null."""
        return self.for_each_row([not text for text in self.identities])

    @cached_property
    def is_blank(self) -> Array:
        """For each row, whether nothing was logged. NaN is something, but Keras' NA is not."""
        return self.for_each_row([level in ("", "NA") for level in self.levels])

    @cached_property
    def holds_lists(self) -> bool:
        return any(isinstance(value, list) for value in self.values)

    def for_each_row(self, by_level: Sequence[Any]) -> Array:
        return np.asarray(np.array(by_level)[self.codes])

    def where(self, test: Callable[[str], object]) -> Array:
        """For each row, whether its cell passes the test."""
        return self.for_each_row([bool(test(str(level))) for level in self.levels])

    def take(self, rows: Array) -> "Column":
        return replace(self, codes=self.codes[rows])


def column_of(cells: Iterable[Any], as_written: bool = False) -> Column:
    cells = list(cells)
    try:
        levels = list(dict.fromkeys(cells))
    except TypeError:  # some cells are lists, which cannot be keys
        return Column(cells, np.arange(len(cells)))
    code_of = {level: code for code, level in enumerate(levels)}
    codes = np.fromiter(map(code_of.__getitem__, cells), np.int32, len(cells))
    return Column(levels, codes, as_written)


def constant_column(text: str, rows: int, as_written: bool = True) -> Column:
    return Column([text], np.zeros(rows, np.int32), as_written)


def key_of(columns: Iterable[Column], rows: int) -> Array:
    """For each row, a number from 0 that it shares with the rows that agree in all the columns."""
    key = np.zeros(rows, np.int64)
    for column in columns:
        key = key * len(column.levels) + column.ids
        if key.max() < 4 * rows:  # then counting is quicker than sorting
            is_taken = np.bincount(key) > 0
            key = is_taken.cumsum()[key] - 1
        else:
            _, key = np.unique(key, return_inverse=True)
    return key


def rows_by_key(key: Array) -> list[Array]:
    """For each value of a key, the numbers of its rows, in their order."""
    in_order = key.argsort(kind="stable")
    ends = np.bincount(key).cumsum()
    return np.split(in_order, ends[:-1])


def is_last_of_its_key(key: Array) -> Array:
    rows = np.arange(len(key))
    last_row = np.zeros(len(key), int)
    np.maximum.at(last_row, key, rows)
    return np.asarray(last_row[key] == rows)


NO_SCORES = Column([], np.zeros(0, np.int32))


@dataclass(frozen=True)
class Table:
    columns: dict[str, Column]  # every field but the scores, by name
    files: Column  # the file that each row came from,
    lines: Array  # and its line there, or 0 if it has none
    roles: dict[str, Role] = field(default_factory=dict)  # of the fields that have one
    scores: Column = NO_SCORES  # until they have been found
    metric: str = ""  # the name of the scores, if they have one
    layout: Layout = "rows"
    is_from_json: bool = False
    has_semicolons: bool = False  # then it may come from a country where a point marks thousands

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    @property
    def has_scores(self) -> bool:
        return self.scores is not NO_SCORES

    # ---- Roles ----

    def fields(self, *roles: Role) -> list[str]:
        """The names of the fields that have these roles."""
        return [name for role in roles for name in self.roles if self.roles[name] == role]

    def has(self, *roles: Role) -> bool:
        """Whether it has a field with any of these roles."""
        return len(self.fields(*roles)) > 0

    def column(self, role: Role) -> Column:
        return self.columns[self.fields(role)[0]]

    def with_role(self, role: Role, *names: str) -> "Table":
        return replace(self, roles=self.roles | dict.fromkeys(names, role))

    def without_roles(self, *roles: Role) -> "Table":
        kept = {name: role for name, role in self.roles.items() if role not in roles}
        return replace(self, roles=kept)

    def with_columns(self, columns: Mapping[str, Column]) -> "Table":
        """Add these columns, or replace those that have their names."""
        return replace(self, columns={**self.columns, **columns})

    def with_new_field(self, name: str, column: Column, role: Role) -> "Table":
        """Add a field. If the input has one of that name, it is kept under another."""
        table = self
        if name in self.columns:
            table = self.with_columns({f"own {name}": self.columns[name]})
        return table.with_columns({name: column}).with_role(role, name)

    # ---- Which rows belong together? ----

    def key(self, *names: str) -> Array:
        return key_of([self.columns[name] for name in names], len(self))

    def key_by(self, *roles: Role) -> Array:
        return self.key(*self.fields(*roles))

    def count(self, *names: str) -> int:
        """The number of different combinations of these fields."""
        combination = frozenset(names)
        if combination not in self._counts:
            self._counts[combination] = int(self.key(*names).max()) + 1
        return self._counts[combination]

    @cached_property
    def _counts(self) -> dict[frozenset[str], int]:
        return {}

    def count_by(self, *roles: Role) -> int:
        return self.count(*self.fields(*roles))

    def varies(self, name: str, within: Sequence[str] = ()) -> bool:
        """Whether some rows differ in this field, although they agree in the fields `within`."""
        return self.count(*within, name) > self.count(*within)

    def say_the_same(self, *names: str) -> bool:
        """Whether all these fields divide the rows into the same groups."""
        return all(self.count(name) == self.count(*names) for name in names)

    # ---- Fewer rows ----

    def take(self, rows: Array) -> "Table":
        """`rows` holds the numbers of the rows to keep, or True or False for each row."""
        if rows.dtype == bool and rows.all():
            return self
        return replace(
            self,
            columns={name: column.take(rows) for name, column in self.columns.items()},
            scores=self.scores.take(rows) if self.has_scores else NO_SCORES,
            files=self.files.take(rows),
            lines=self.lines[rows],
        )

    @cached_property
    def logged(self) -> "Table":
        """The rows whose score is not blank, or all of them if there are none."""
        return self if self.scores.is_blank.all() else self.take(~self.scores.is_blank)

    def with_failed(self, rows: Array) -> "Table":
        """These rows lose their scores."""
        levels = [*self.scores.levels, "failed"]
        codes = np.where(rows, len(levels) - 1, self.scores.codes)
        return replace(self, scores=Column(levels, codes))

    def leave_out(self, rows: Array, why: str, notes: list[str]) -> "Table":
        if rows.all():
            raise BadInput("every row is left out: {why}. Check the columns and flags.", why=why)
        self.note_left_out(rows, why, notes)
        return self.take(~rows)

    def note_left_out(self, rows: Array, why: str, notes: list[str]) -> None:
        if rows.any():
            notes.append(tr("Left out {place}: {why}.", place=self.place(rows), why=why))

    def place(self, rows: Array) -> str:
        """Where these rows are, as in "runs.csv, line 2-4"."""
        files = self.files.take(rows)
        lines = self.lines[rows]
        places = []
        for code in files.used[:MOST_FILES_NAMED]:
            path = files.levels[code]
            own_lines = lines[files.codes == code]
            if own_lines.any():
                path = tr("{path}, line {lines}", path=path, lines=ranges(own_lines.tolist()))
            places.append(path)
        if len(files.used) > MOST_FILES_NAMED:
            places.append("...")
        return listed(places)
