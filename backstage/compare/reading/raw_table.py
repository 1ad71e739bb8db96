"""The table while it is being read. Every cell is text, since pandas would turn NA into NaN."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from backstage.common.cells import is_number
from backstage.compare.questions import answered_as_written
from backstage.compare.tidy import Array, each_text, items_in, note_left_out, places

# Our own columns. No user's column has a tab in its name.
FILE = "\tfile"
LINE = "\tline"  # 0 if it is not known
SCORE = "\tscore"  # NaN where a file or a key lacks the score, and "" where its cell is empty
COMMENT = "\tcomment"  # a row's first cell, if that begins with #. Most tables lack this column.
ONE_SETTING = "\tsetting"  # made up, if nothing names the setting

# The cells as numbers, once numbers.py has read them.
VALUE = "\tvalue"
STEP = "\tstep"

# The roles that tell rows apart. A hole's column is called like the hole, such as "{seed}".
OF_A_RUN = ("setting", "task", "seed", "fold", "run")
OF_A_ROW = (*OF_A_RUN, "step", "example")

SAMPLE = 200  # different cells, from which we judge what a column holds


@dataclass(frozen=True)
class Doubt:
    sentence: str
    flags: Sequence[str]  # those that could settle it
    columns: Sequence[str] = ()  # those that it is about


@dataclass(frozen=True)
class RawTable:
    cells: pd.DataFrame
    roles: Mapping[str, list[str]] = field(default_factory=dict)  # each has one column, or several
    metric: str = ""  # the name of the scores, if they have one
    score_columns: Sequence[str] = ()  # the columns or the pattern that the scores came from
    is_side_by_side: bool = False  # each setting had a column of its own
    path_columns: Sequence[str] = ()  # one for each level at which the files' paths differ
    as_written: bool = False  # --as-written has answered every doubt about a value
    # Every copy of a table shares these two lists.
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        """The columns that a user can name."""
        return [name for name in self.cells if not name.startswith("\t")]

    @property
    def names_without_a_role(self) -> list[str]:
        taken = self.columns_of(*self.roles)
        return [name for name in self.names if name not in taken]

    @property
    def has_scores(self) -> bool:
        return SCORE in self.cells

    @property
    def scored(self) -> "RawTable":
        """Without the rows that only stand for a file or a key that lacks the score."""
        return self.take(self.cells[SCORE].notna()) if self.has_scores else self

    @property
    def is_filled(self) -> Array:
        """For each row, whether there is anything in the cell of its score."""
        if not self.has_scores:
            return np.ones(len(self.cells), bool)
        return np.asarray(self.cells[SCORE].notna() & (self.cells[SCORE] != ""))

    def has(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)

    def columns_of(self, *roles: str) -> list[str]:
        return [name for role in roles for name in self.roles.get(role, [])]

    def with_role(self, role: str, *names: str) -> "RawTable":
        return replace(self, roles={**self.roles, role: [*self.columns_of(role), *names]})

    def with_column(self, name: str, cells: Any) -> "RawTable":
        return replace(self, cells=self.cells.assign(**{name: cells}))

    def take(self, rows: Any) -> "RawTable":
        return self if np.all(rows) else replace(self, cells=self.cells[rows])

    def leave_out(self, rows: Array, why: str) -> "RawTable":
        note_left_out(self.cells[FILE][rows], self.cells[LINE][rows], why, self.notes)
        return self.take(~rows)

    def ask(self, sentence: str, flags: Sequence[str], columns: Sequence[str] = ()) -> None:
        """Note a doubt, and go on reading. There is one question, at the end, for all of them."""
        self.doubts.append(Doubt(sentence, flags, columns))

    def ask_if_meant(
        self, sentence: str, flags: Sequence[str], columns: Sequence[str] = ()
    ) -> None:
        """A value looks like a slip. But it may be meant, so --as-written can always answer."""
        if self.as_written:
            self.notes.append(answered_as_written(sentence))
        else:
            self.ask(sentence, [*flags, "--as-written"], columns)

    def key(self, *roles: str) -> Array:
        """A number for each row, which is the same for rows that agree in these roles."""
        return key_of(self.cells, self.columns_of(*roles))

    def text_of(self, *roles: str) -> pd.Series:
        """Each row's value in these roles. The cells of several columns are joined: "adam, 0.1"."""
        names = self.columns_of(*roles)
        if len(names) == 1:
            return self.cells[names[0]]
        key = key_of(self.cells, names)
        _, first_rows = np.unique(key, return_index=True)
        texts = [", ".join(row) for row in self.cells[names].iloc[first_rows].to_numpy()]
        return pd.Series(pd.Categorical(texts).take(key), index=self.cells.index)

    def values(self, name: str) -> list[str]:
        """The different cells of a column, in their order."""
        return [cell for cell in self.cells[name].unique().tolist() if isinstance(cell, str)]

    def has_repeats(self, *roles: str) -> bool:
        """Whether two rows agree in all these roles."""
        return count_of(self.key(*roles)) < len(self.cells)

    def varies(self, name: str, within: Array | None = None) -> bool:
        """Whether the column has two different cells, in rows with the same key if one is given."""
        own = key_of(self.cells, [name])
        if within is None:
            return count_of(own) > 1
        return len(pd.unique(within * count_of(own) + own)) > count_of(within)


def frame_of(columns: Mapping[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(columns, dtype=object)


def with_comments_marked(frame: pd.DataFrame) -> pd.DataFrame:
    """A row that begins with # may have been commented out. rows.py and checks.py decide."""
    names = [name for name in frame if not name.startswith("\t")]
    if not names or not any(cell.startswith("#") for cell in frame[names[0]].unique()):
        return frame
    marks = each_text(frame[names[0]], lambda cell: cell if cell.startswith("#") else "")
    return frame.assign(**{COMMENT: marks})


def as_categories(column: pd.Series) -> pd.Series:
    """The same cells, each held as a number and a list of the different ones. NaN stays NaN."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column
    codes, different = pd.factorize(column, size_hint=1_000)  # its table grows only if it must
    return pd.Series(pd.Categorical.from_codes(codes, different), index=column.index)


def key_of(cells: pd.DataFrame, names: Sequence[str]) -> Array:
    """The same number for rows that agree in these columns. The numbers count up from 0."""
    key = np.zeros(len(cells), int)
    for name in names:
        codes, different = pd.factorize(cells[name], use_na_sentinel=False)
        key, _ = pd.factorize(key * len(different) + codes)
    return key


def count_of(key: Array) -> int:
    """How many different numbers a key from `key_of` has."""
    return int(key.max(initial=-1)) + 1


def place_of(cells: pd.DataFrame) -> str:
    return places(cells[FILE], cells[LINE])


# ---- What a cell holds -------------------------------------------------------------------------

_MEAN_WITH_A_SPREAD = re.compile(r"[-−+*]*[\d.,]+[%*]* *[±+(]")


def holds_lists(cells: Iterable[str]) -> bool:
    return any(items_in(cell) is not None for cell in cells)


def is_blank(cell: Any) -> bool:
    """Whether it is empty, or is how Python writes a missing value."""
    return not isinstance(cell, str) or cell.lower() in ("", "nan", "<na>")


def looks_like_a_score(cell: str) -> bool:
    items = items_in(cell)
    if items is not None:
        return any(looks_like_a_score(str(item)) for item in items[:SAMPLE])
    is_a_mark = cell.lower() in ("true", "false")
    return is_number(cell) or is_a_mark or _MEAN_WITH_A_SPREAD.match(cell) is not None


def holds_numbers(cells: Iterable[str]) -> bool:
    """Whether at least half of these cells look like scores. Blank ones do not count."""
    sample = [cell for cell in list(cells)[:SAMPLE] if not is_blank(cell)]
    return len(sample) > 0 and 2 * sum(map(looks_like_a_score, sample)) >= len(sample)


def is_numbered(cell: str) -> bool:
    """Whether it is a number, or a word and a number, such as "Run 3". But "#3" is not."""
    return cell.isdigit() or re.fullmatch(r"[^\d#]\D*\d+", cell) is not None or is_number(cell)
