"""CSV as people save it, into rows of cells that all have one length."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, compress, islice

import numpy as np
from numpy.typing import NDArray

from backstage.common.cells import is_number, plain_name
from backstage.common.input_files import MAX_BYTES, bad_line, left_out
from backstage.common.words import BadInput, tr

SAMPLE_ROWS = 200  # these decide the delimiter, and how many cells a row should have
MOST_TITLE_ROWS = 10
TAB_WEIGHT = 2.1  # in the choice of a delimiter, since tabs are rarely there by accident

_LINE_BREAK = re.compile(r"\r\n|\r|\n")
_JSON_TITLE = re.compile(r"\A#\s*\{.*")  # as Stable-Baselines3 writes; its quotes are not CSV's
_COMMENTS_AT_THE_TOP = re.compile(r"\A(#.*\n)+(?=#)")
_MARKDOWN_RULE = re.compile(r"^[|: -]*(\|[: ]*--|--[: ]*\|)", re.MULTILINE)
_LATEX_ROW = re.compile(r"&.*\\\\\s*$", re.MULTILINE)
_NUMBER_WITH_A_COMMA = re.compile(r"\s*[-+]?\d+(,\d+)?\s*%?\s*")
_COMMA_BETWEEN_WORDS = re.compile(r"[^\d\s-],|,[^\d]")
_NUMBER_AFTER_A_WIDE_COMMA = re.compile(r"[，；]\s*[-+.\d]+%?($|[,，])")
_TEXT_THEN_A_NUMBER = re.compile(r".+[\s，；][-+.\d]+%?")

Row = tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    path: str
    rows: list[Row]  # the first may be a header
    lines: NDArray[np.integer]  # the line of the file on which each row starts
    delimiter: str = ","

    def without(self, row_numbers: Iterable[int]) -> "Sheet":
        is_kept = np.ones(len(self.rows), bool)
        is_kept[list(row_numbers)] = False
        if is_kept.all():
            return self
        rows = list(compress(self.rows, is_kept))
        return replace(self, rows=rows, lines=self.lines[is_kept])


def read_csv(path: str, text: str, notes: list[str]) -> Sheet:
    """Titles and comments are left out, and the notes say so."""
    text = _JSON_TITLE.sub("#", text)
    sample = first_lines(text)
    top = "".join(sample[:MOST_TITLE_ROWS])
    if _MARKDOWN_RULE.search(top) or _LATEX_ROW.search(top):
        raise BadInput("{path} is Markdown or LaTeX. Put commas between the cells.", path=path)

    whole = _split(path, text, _delimiter(sample))
    sheet = whole.without(_comments(whole) if "#" in text else [])
    if sheet.rows:
        sheet = sheet.without(range(_count_titles(sheet.rows)))
        _make_rows_equally_long(sheet)
    if sheet is not whole:
        remarks = np.setdiff1d(whole.lines, sheet.lines, assume_unique=True).tolist()
        notes.append(left_out(path, remarks, tr("a title or a comment")))
    return sheet


def below_the_header(sheet: Sheet, notes: list[str]) -> Sheet:
    """The rows without the header. Files that were joined end to end repeat it."""
    header = [plain_name(name) for name in sheet.rows[0]]
    spellings = set()
    for name in sheet.rows[0]:
        spellings |= {name, name.lower(), name.title(), name.upper()}

    repeats = []
    for i, row in enumerate(sheet.rows):
        if row[0] in spellings and row[-1] in spellings and i > 0:  # a quick first look
            names = [plain_name(cell) for cell in row]
            if names == header:
                repeats.append(i)
            elif sorted(names) == sorted(header):
                raise another_header(sheet.path, sheet.lines[i])
    if repeats:
        lines = [sheet.lines[i] for i in repeats]
        notes.append(left_out(sheet.path, lines, tr("the header again")))
    return sheet.without({0, *repeats})


def another_header(path: str, line: int) -> BadInput:
    problem = tr("this is another header. Keep one, or give each table a file of its own.")
    return bad_line(path, line, problem)


# ---- Splitting the text into cells -------------------------------------------------------------


def first_lines(text: str) -> list[str]:
    """A sample of the table. Of any lines with # at its top, only the last can be its header."""
    lines = io.StringIO(_COMMENTS_AT_THE_TOP.sub("", text[:1_000_000]), newline="")
    return list(islice((line for line in lines if line.strip()), SAMPLE_ROWS))


def _delimiter(sample: list[str]) -> str:
    """The mark that splits most lines into the same number of cells."""
    body = sample[1:]
    if body and all(_NUMBER_WITH_A_COMMA.fullmatch(line) for line in body):
        # 0,85 is one number with a decimal comma, unless the header names two columns.
        return "," if _COMMA_BETWEEN_WORDS.search(sample[0]) else ";"

    csv.field_size_limit(MAX_BYTES)

    def lines_that_agree(mark: str) -> float:
        if mark == "\t":
            lengths = [len(line.split("\t")) for line in sample]
        else:
            lengths = [len(row) for row in csv.reader(sample, delimiter=mark)]
        counts = Counter(length for length in lengths if length > 1)
        most = max(counts.values(), default=0)
        return TAB_WEIGHT * most if mark == "\t" else most

    return max([";", ",", "\t"], key=lines_that_agree)


def _split(path: str, text: str, delimiter: str, has_quotes: bool = True) -> Sheet:
    """The rows that are not empty.

    The trap: most tab-separated files quote as CSV does, but in the others a quote is just a
    character. Reading those as CSV would swallow whole rows into one cell, so we read them again.
    """
    # Unlike str.splitlines, this ends no line at U+0085. And a StringIO would take more memory.
    source = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")
    reader = csv.reader(
        source,
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if has_quotes else csv.QUOTE_NONE,
    )
    rows: list[Row] = []
    try:
        rows.extend(map(tuple, reader))  # after an error, it holds the rows that came before
        has_failed = False
    except csv.Error:
        has_failed = True

    heights = np.ones(len(rows), np.int32)  # a quoted cell may span several lines
    if reader.line_num != len(rows):
        heights[:] = [1 + len(_LINE_BREAK.findall(",".join(row))) for row in rows]
    tall_rows = (rows[i] for i in np.flatnonzero(heights > 1))
    has_swallowed_a_row = any("\t" in "".join(row) for row in tall_rows)
    if delimiter == "\t" and has_quotes and (has_failed or has_swallowed_a_row):
        return _split(path, text, delimiter, has_quotes=False)
    if has_failed:
        problem = tr("a quote is not closed. Close it, or leave it out.")
        raise bad_line(path, heights.sum() + 1, problem)

    # Most files have no spaces around their cells, and finding that out is quicker than stripping.
    if any(cell != cell.strip() for cell in set(chain.from_iterable(rows))):
        for i, row in enumerate(rows):
            rows[i] = tuple(map(str.strip, row))
    starts = heights.cumsum(dtype=np.int32) - heights + 1
    is_filled = np.fromiter(map(any, rows), bool)
    return Sheet(path, rows, starts, delimiter).without(np.flatnonzero(~is_filled))


# ---- Titles, comments, and rows of another length ----------------------------------------------


def _filled_length(row: Row) -> int:
    """The number of cells, up to the last one that is not empty."""
    return max(number for number, cell in enumerate(row, start=1) if cell)


def _count_titles(rows: list[Row]) -> int:
    """How many rows stand above the table."""
    counts = Counter(_filled_length(row) for row in rows[:SAMPLE_ROWS])
    usual_length = max(counts, key=lambda length: (counts[length], length))
    for i, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if not _is_title(row, rows[i + 1 : i + MOST_TITLE_ROWS], usual_length):
            return i
    return 0


def _is_title(row: Row, rows_below: list[Row], usual_length: int) -> bool:
    """A title is shorter than the table's rows. It is one cell, or a header stands below it."""
    if _filled_length(row) >= usual_length:
        return False
    if _filled_length(row) == 1:
        return True
    full_rows = [other for other in rows_below if _filled_length(other) >= usual_length]
    return any(not any(map(is_number, other)) for other in full_rows)


def _row_length(rows: list[Row], header: Row) -> int:
    """A last column without a name counts only if some row fills it."""
    if header[-1]:
        return len(header)
    return min(len(header), max(map(_filled_length, rows)))


def _comments(sheet: Sheet) -> list[int]:
    """The lines that begin with #, and could not be rows of this table.

    Any other line stays, since only the program that reads the table can know what it means. It may
    be a run that was commented out, a text such as "#fail", or a row that a crash cut short.
    """
    lengths = Counter(len(row) for row in sheet.rows if not row[0].startswith("#"))
    usual_length = max(lengths, key=lambda length: (lengths[length], length), default=None)
    comments = []
    for i, row in enumerate(sheet.rows):
        if row[0].startswith("#") and usual_length is not None:
            is_a_cut_row = len(row) < usual_length and is_number(row[0][1:])  # as "#4" may be
            if len(row) != usual_length and not is_a_cut_row:
                comments.append(i)
    return comments


def _make_rows_equally_long(sheet: Sheet) -> None:
    length = _row_length(sheet.rows, header=sheet.rows[0])
    lengths = np.fromiter(map(len, sheet.rows), np.int32)
    for i in np.flatnonzero(lengths != length).tolist():
        sheet.rows[i] = _fitted(sheet, i, length)
    if length == 1:
        _check_single_column(sheet)


def _fitted(sheet: Sheet, i: int, length: int) -> Row:
    """The row, with empty cells added or taken away."""
    row = sheet.rows[i]
    if _NUMBER_AFTER_A_WIDE_COMMA.search(",".join(row)):
        problem = tr("full-width commas separate the cells. Use plain ones.")
        raise bad_line(sheet.path, sheet.lines[i], problem)
    if any(row[length:]):
        problem = tr("too many cells. Quote any cell that holds {mark!r}.", mark=sheet.delimiter)
        raise bad_line(sheet.path, sheet.lines[i], problem)
    return (row + ("",) * length)[:length]


def _check_single_column(sheet: Sheet) -> None:
    """A single column with cells such as "base 0 0.85" is several that we could not split."""
    last_cell = sheet.rows[-1][0]
    if _TEXT_THEN_A_NUMBER.fullmatch(last_cell) and not re.search("^#|±", last_cell):
        problem = tr("separate the cells with plain commas, tabs or semicolons.")
        raise bad_line(sheet.path, sheet.lines[-1], problem)
