"""Files and folders into one table. Their paths give it more columns."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import repeat, takewhile
from operator import itemgetter

import numpy as np
import pandas as pd

from backstage.common.cells import columns_called, is_number, plain_name, quoted
from backstage.common.csv_files import Sheet, below_the_header, first_lines, read_csv
from backstage.common.input_files import bad_line, left_out, read_text
from backstage.common.json_files import UNNAMED, TooManyFields, is_json, json_values
from backstage.common.words import BadInput, tr
from backstage.compare.flags import Request
from backstage.compare.names import role_of
from backstage.compare.reading.json_records import frame_of_json
from backstage.compare.reading.paths import File, fields_of_paths, find_files, short_names
from backstage.compare.reading.patterns import fit, is_pattern
from backstage.compare.reading.raw_table import (
    COMMENT,
    FILE,
    LINE,
    SCORE,
    RawTable,
    as_categories,
    frame_of,
    looks_like_a_score,
    with_comments_marked,
)
from backstage.compare.tidy import Array

ROWS_OF_A_LARGE_FILE = 5_000

_NAME_AND_NUMBER = re.compile(r"[a-z]\W{0,3}[:=]\s*-?[\d.]|[a-z] +\d*\.\d", re.IGNORECASE)


def read_files(request: Request) -> RawTable:
    files = find_files(request)
    names = short_names(files)
    notes: list[str] = []
    frames = [_read_file(*pair, request, notes) for pair in zip(files, names, strict=True)]
    frames = _spelt_alike(frames)

    with_scores = _which_have_scores(frames, request.metric)
    if not any(with_scores):
        raise no_scores(names[0])
    for i, file in enumerate(files):
        if not with_scores[i]:
            is_named = file.path in request.files
            if is_named and not re.search(r"\d", file.stem):  # a number may name a failed run
                raise no_scores(names[i])
            frames[i] = _row_without_a_score(frames[i], names[i])

    table = RawTable(pd.concat(frames, ignore_index=True), notes=notes)
    file_of_row = np.repeat(np.arange(len(files)), [len(frame) for frame in frames])
    return _with_what_the_paths_say(table, files, with_scores, file_of_row)


def no_scores(where: str) -> BadInput:
    return BadInput("{path} holds no scores. Check it, and --metric.", path=where)


# ---- One file ----------------------------------------------------------------------------------


def _read_file(file: File, name: str, request: Request, notes: list[str]) -> pd.DataFrame:
    if not file.is_a_table:
        return frame_of({})
    text = read_text(file.path, request.encoding)
    if is_json(name, text):
        try:
            return frame_of_json(list(json_values(name, text)), name, request, notes)
        except TooManyFields:
            if request.files == [file.path]:
                raise
            return frame_of({})  # it is something else, such as a tokenizer's vocabulary

    if not request.has_gold and _is_a_console_log(text):
        raise BadInput(
            "{path} is not a table. Save the scores as CSV, with a header such as "
            "model,seed,accuracy.",
            path=name,
        )
    sheet = read_csv(name, text, notes)
    frame = _frame_of_sheet(_from_the_header_on(sheet, notes), notes)
    return with_comments_marked(frame) if "#" in text else frame


def _from_the_header_on(sheet: Sheet, notes: list[str]) -> Sheet:
    """Lines with # above the header are comments. NumPy writes the header itself that way."""
    marked = list(takewhile(lambda row: row[0].startswith("#"), sheet.rows))
    if len(marked) in (0, len(sheet.rows)):
        return sheet
    headers = [i for i, row in enumerate(marked) if not any(map(is_number, row))]
    is_above_numbers = any(map(looks_like_a_score, sheet.rows[len(marked)]))
    comments = len(marked)
    if is_above_numbers:  # then the header is among these lines, and any below it are rows
        comments = headers[-1] if headers else 0
        first, *others = sheet.rows[comments]
        sheet.rows[comments] = (first.removeprefix("# ") if headers else first, *others)
    if comments:
        notes.append(left_out(sheet.path, sheet.lines[:comments], tr("a title or a comment")))
    return sheet.without(range(comments))


def _is_a_console_log(text: str) -> bool:
    """Its numbers stand among words, as in "loss: 0.5", and not in cells of their own."""
    lines = first_lines(text)
    among_words = 0
    in_cells = 0
    for line in lines:
        cells = (cell.strip(' "\r\n') for cell in re.split("[,;\t]", line))
        if any(map(looks_like_a_score, cells)):
            in_cells += 1
        elif _NAME_AND_NUMBER.search(line):
            among_words += 1
        if in_cells >= 10:  # that is enough to tell
            return False
    return among_words > max(in_cells, len(lines) / 5)


def _frame_of_sheet(sheet: Sheet, notes: list[str]) -> pd.DataFrame:
    if not sheet.rows:
        return frame_of({})
    if _has_a_header(sheet):
        names = _header_names(sheet)
        sheet = below_the_header(sheet, notes)
    elif len(sheet.rows[0]) == 1:
        names = [UNNAMED]
    else:
        names = [str(number) for number in range(1, len(sheet.rows[0]) + 1)]

    is_large = len(sheet.rows) > ROWS_OF_A_LARGE_FILE
    columns = {FILE: _column_of(repeat(sheet.path, len(sheet.rows)), is_large), LINE: sheet.lines}
    for place, name in enumerate(names):
        columns[name] = _column_of(map(itemgetter(place), sheet.rows), is_large)
    return pd.DataFrame(columns)


def _column_of(cells: Iterable[str], is_large: bool) -> pd.Series:
    """Categories take far less memory than text does, but they are slow to make and to join."""
    column = pd.Series(np.fromiter(cells, object), dtype=object, copy=False)
    return as_categories(column) if is_large else column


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
        name_if_empty = "index" if number == 1 and "index" not in sheet.rows[0] else str(number)
        names.append(" ".join(cell.split()) or name_if_empty)
    repeated = [name for name, count in Counter(names).items() if count > 1]
    if _has_a_second_header_row(sheet, names_repeat=bool(repeated)):
        problem = tr(
            "the header has several rows. Give each column one name, or pass the DataFrame itself "
            "to `verdict`."
        )
        raise bad_line(sheet.path, sheet.lines[1], problem)
    if repeated:
        problem = tr("two columns have one name: {names}. Rename one.", names=quoted(repeated))
        raise bad_line(sheet.path, sheet.lines[0], problem)
    return names


def _has_a_second_header_row(sheet: Sheet, names_repeat: bool) -> bool:
    """As pandas writes after `agg`: ",acc,acc", and then ",mean,std"."""
    if len(sheet.rows) < 2:
        return False
    first, second = sheet.rows[:2]
    is_one_of_names = not second[0] and not any(map(is_number, second))
    return is_one_of_names and (names_repeat or not first[0])


# ---- Several files -----------------------------------------------------------------------------


def _spelt_alike(frames: list[pd.DataFrame]) -> list[pd.DataFrame]:
    """One file's Test_Acc is another's "test acc". The first spelling is kept."""
    spellings: dict[str, str] = {}
    alike = []
    for frame in frames:
        renamed = {}
        names = frame.columns.tolist()
        for name in (name for name in names if name not in (FILE, LINE, SCORE, COMMENT)):
            first_spelling = spellings.setdefault(plain_name(name), name)
            if first_spelling not in names:
                renamed[name] = first_spelling
        alike.append(frame.rename(columns=renamed) if renamed else frame)
    return alike


def _which_have_scores(frames: list[pd.DataFrame], metric: str | None) -> list[bool]:
    """If no file has the metric, all count: it may be a column's number, or only a name."""
    have_rows = [len(frame) > 0 and not set(frame) <= {FILE, LINE} for frame in frames]
    if metric is None:
        return have_rows
    names = list(dict.fromkeys(name for frame in frames for name in frame))
    if is_pattern(metric):
        wanted = {name for name in names if fit(metric, name)}
    else:
        wanted = set(columns_called(metric, names))

    def has_it(frame: pd.DataFrame) -> bool:
        if SCORE in frame:  # the pattern has been followed down this file's keys
            return bool(frame[SCORE].notna().any())
        return len(frame) > 0 and not wanted.isdisjoint(frame)

    have_it = [has_it(frame) for frame in frames]
    return have_it if any(have_it) else have_rows


def _row_without_a_score(frame: pd.DataFrame, file: str) -> pd.DataFrame:
    """This file may be all that a failed run has left. A single row may say which run that is."""
    names = [name for name in frame if role_of(name) or is_pattern(name)] if len(frame) == 1 else []
    return frame_of({FILE: [file], LINE: [0]} | {name: list(frame[name]) for name in names})


def _with_what_the_paths_say(
    table: RawTable, files: list[File], with_scores: list[bool], file_of_row: Array
) -> RawTable:
    def by_row(values: list[str]) -> pd.Categorical:
        return pd.Categorical(values).take(file_of_row)

    for hole in dict.fromkeys(hole for file in files for hole in file.said):
        values = by_row([file.said.get(hole, "") for file in files])
        table = with_hole(table, hole, values)

    fields = fields_of_paths(files, with_scores)
    for name, numbers in fields.numbers.items():
        table = table.with_column(name, by_row(numbers))
    for level, stems in fields.levels.items():
        name = f"{level} in path" if level in table.cells else level
        table = table.with_column(name, by_row(stems))
        table = replace(table, path_columns=[*table.path_columns, name])
    return table


def with_hole(table: RawTable, hole: str, values: pd.Categorical) -> RawTable:
    """A hole may stand in the path and in --metric too. Then it stands for both of its values."""
    if hole in table.cells:
        inner = table.cells[hole].astype(object).fillna("")
        pairs = zip(values, inner, strict=True)
        values = pd.Categorical([x if y in ("", x) else f"{x}/{y}" for x, y in pairs])
    return table.with_column(hole, values)
