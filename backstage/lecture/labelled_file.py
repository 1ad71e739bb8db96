"""--data: finding the texts and the labels in a user's file."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from backstage.common.cells import find_column, identity, is_number, plain_name, quoted
from backstage.common.csv_files import Row, Sheet, below_the_header, read_csv
from backstage.common.input_files import left_out, read_text
from backstage.common.json_files import fields_of, flattened, is_json, json_values
from backstage.common.words import BadInput, listed, tr
from backstage.lecture.flags import Flags

MAX_CLASSES = 100
LONGEST_LABEL = 20  # characters, on average. A column with longer cells is probably text.

_TEXT_NAMES = r"(review )?text|review|sentence|comment|content|message|tweet|文本|评论|内容"
_LABEL_NAMES = r"labels?|class|sentiment|category|target|polarity|标签|类别|情感|分类"

Labelled = tuple[str, str]  # a text, and its label


def labelled_rows(path: str, flags: Flags, notes: list[str]) -> list[Labelled]:
    """The file's usable rows. What was read and what was left out goes into the notes."""
    content = read_text(path, flags.encoding)
    path = Path(path).name  # the notes go into the handout, and a folder may hold the user's name
    from_json = is_json(path, content)
    sheet = _json_sheet(path, content, notes) if from_json else read_csv(path, content, notes)
    if len(sheet.rows) < 4 or len(sheet.rows[0]) < 2:
        raise BadInput("{path} needs four rows or more, each with a text and a label.", path=path)

    columns = _columns(sheet)
    label_column = _label_column(columns, flags.label_column)
    text_column = _text_column(columns, label_column, flags.text_column)
    if from_json or _has_a_header(sheet, label_column.place):
        sheet = below_the_header(sheet, notes)
        text_name = quoted([text_column.name])
        label_name = quoted([label_column.name])
    else:
        text_name = str(text_column.place + 1)
        label_name = str(label_column.place + 1)

    texts = [row[text_column.place] for row in sheet.rows]
    labels = _spelt_alike([row[label_column.place] for row in sheet.rows])
    rows = list(zip(texts, labels, strict=True))
    kept, lines_left_out = _usable(rows, sheet.lines.tolist())
    _check_classes(rows, kept, text_name, label_name)

    notes.append(
        tr(
            "Read {n:,} rows from {path}: text in column {text}, labels in column {label}.",
            n=len(kept),
            path=path,
            text=text_name,
            label=label_name,
        )
    )
    for why, lines in lines_left_out.items():
        notes.append(left_out(path, lines, why))
    return kept


def _json_sheet(path: str, content: str, notes: list[str]) -> Sheet:
    """A header, and a row for each object."""
    records = []
    lines = [0]
    for line, value in json_values(path, content):
        objects = value if isinstance(value, list) else [value]
        records += [flattened(each) for each in objects]
        lines += [line] * len(objects)
    header = tuple(fields_of(records, path, lambda name: False, notes))
    rows = [tuple(str(record.get(name, "")) for name in header) for record in records]
    return Sheet(path, [header, *rows], np.array(lines))


def _has_a_header(sheet: Sheet, label_place: int) -> bool:
    first = sheet.rows[0]
    if _is_named(first[label_place], _LABEL_NAMES):
        return True
    if first[-2:] == ("0", "1"):  # pandas numbers unnamed columns, and that 1 is not a label
        return True
    # A class has many rows, so a label that only the first row has is the column's name.
    other_labels = {identity(row[label_place]) for row in sheet.rows if row != first}
    return identity(first[label_place]) not in other_labels


# ---- Which columns? The flags decide, then the names, and then the cells -----------------------


@dataclass(frozen=True)
class _Column:
    place: int  # from 0
    name: str  # its first cell, which may be data
    cells: list[str]  # the others
    distinct: int  # how many different cells it has that are not empty
    length: float  # of a cell, on average


def _columns(sheet: Sheet) -> list[_Column]:
    first: Row = sheet.rows[0]
    body = [row for row in sheet.rows if row != first]
    columns = []
    for place, name in enumerate(first):
        cells = [row[place] for row in body]
        length = sum(map(len, cells)) / max(1, len(cells))
        columns.append(_Column(place, name, cells, len(set(cells) - {""}), length))
    return columns


def _label_column(columns: list[_Column], given: str | None) -> _Column:
    """Labels are short, and repeat."""
    if given is not None:
        return _given_column(columns, given)
    most_classes = max(2, len(columns[0].cells) / 2)
    repeating = [column for column in columns if 2 <= column.distinct <= most_classes]
    short = [column for column in repeating if column.length <= LONGEST_LABEL]
    constant = [column for column in columns if column.distinct == 1]
    likely = short or repeating or constant
    if len(columns) == 2 and len(likely) != 1:  # then one of the two must be it
        filled = [column for column in columns if column.distinct > 0] or columns
        likely = [min(filled, key=lambda column: (column.distinct, column.length))]
    return _only_candidate(columns, _LABEL_NAMES, likely, "--label-column")


def _text_column(columns: list[_Column], label_column: _Column, given: str | None) -> _Column:
    """Texts are long, and are not numbers."""
    if given is not None:
        column = _given_column(columns, given)
        if column is label_column:
            raise BadInput("two flags name the same column. Give each its own.")
        return column
    others = [column for column in columns if column is not label_column]
    wordy = [column for column in others if _holds_words(column)]
    longest = max((column.length for column in wordy), default=0)
    long = [column for column in wordy if column.length > longest / 3]
    return _only_candidate(others, _TEXT_NAMES, long or others, "--text-column")


def _holds_words(column: _Column) -> bool:
    return column.distinct > 1 and not all(map(is_number, column.cells[:50]))


def _given_column(columns: list[_Column], given: str) -> _Column:
    for column in columns:
        if given == str(column.place + 1):
            return column
    names = [column.name for column in columns]
    return columns[names.index(find_column(given, names))]


def _only_candidate(
    columns: list[_Column], usual_names: str, likely: list[_Column], flag: str
) -> _Column:
    """The one column with a usual name, or else the one likely column. Otherwise we ask."""
    named = [column for column in columns if _is_named(column.name, usual_names)]
    candidates = named or likely
    if len(candidates) == 1:
        return candidates[0]
    offered = candidates or columns
    choices = [f"{flag} {column.place + 1} ({quoted([column.name])})" for column in offered]
    raise BadInput("which column is meant? Add one of: {choices}.", choices=listed(choices))


def _is_named(name: str, usual_names: str) -> bool:
    return re.fullmatch(usual_names, plain_name(name)) is not None


# ---- Which rows? -------------------------------------------------------------------------------


def _spelt_alike(labels: list[str]) -> list[str]:
    """Labels such as 1 and 1.0 are one class, which keeps its first spelling."""
    spellings = {"": ""}
    return [spellings.setdefault(identity(label), label) for label in labels]


def _usable(
    rows: list[Labelled], lines: Sequence[int]
) -> tuple[list[Labelled], dict[str, list[int]]]:
    """The rows to keep, and the lines of the others under the reason why not."""
    uses = Counter(label for _, label in rows)
    kept = []
    lines_left_out = defaultdict(list)
    for (text, label), line in zip(rows, lines, strict=True):
        if not text or not label:
            lines_left_out[tr("no text or no label")].append(line)
        elif uses[label] == 1:
            lines_left_out[tr("a label that no other row has")].append(line)
        else:
            kept.append((text, label))
    return kept, lines_left_out


def _check_classes(
    rows: list[Labelled], kept: list[Labelled], text_name: str, label_name: str
) -> None:
    classes = {label for _, label in kept}
    classes_without_text = {label for text, label in rows if label and not text}
    would_be_enough_with_texts = len(classes | classes_without_text) >= 2
    if len(classes) < 2 and would_be_enough_with_texts:
        raise BadInput("column {column} lacks its texts. Try --text-column.", column=text_name)

    uses = Counter(label for _, label in rows)
    labels_used_once = sum(count == 1 for count in uses.values())
    mostly_unique = labels_used_once > len(kept)
    if len(classes) == 1 and not mostly_unique:
        raise BadInput(
            "every label is {label}: only one class. Test sets often come with their labels "
            "hidden. Try --label-column.",
            label=quoted(classes),
        )
    if not 2 <= len(classes) <= MAX_CLASSES or mostly_unique:
        raise BadInput(
            "column {column} needs 2 to {most} classes. Try --label-column.",
            column=label_name,
            most=MAX_CLASSES,
        )
