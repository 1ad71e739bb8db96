"""The one way in which a user's file becomes rows of cells, whatever program saved it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from lecture_support.files.cells import stands_for_a_score
from lecture_support.files.paired import BadInput, clip, listed, on_lines, tr

MAX_BYTES = 200_000_000
MAX_LINES = 3_000_000
MAX_CELLS = 30_000_000

_Row = tuple[str, ...]
_SPREADSHEETS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files begin


@dataclass(frozen=True)
class Table:
    """Rows of equal length, without blank rows or a title. The first may be a header."""

    path: str
    rows: list[_Row]
    lines: list[int]  # where each row starts in the file
    notes: list[str]  # what was skipped, or is worth a second look


def read_table(path: str, encoding: str) -> Table:
    text = _read_text(path, encoding)
    delimiter = _delimiter(text)
    rows, lines, notes = _split(path, text, delimiter)
    if not rows:
        raise BadInput(
            f"{path} is empty. Give a file with a row for each item.",
            f"{path} 是空的。请提供每项一行的文件。",
        )

    start = _title_rows(rows)
    if start:
        where = on_lines(lines[:start])
        notes.append(
            tr(f"{path}: skipped {where}, above the table.", f"{path}：跳过了表格上方的{where}。")
        )
    rows, lines = rows[start:], lines[start:]

    size = max(_reach(rows[0]), min(len(rows[0]), max(map(_reach, rows))))
    if size * len(rows) > MAX_CELLS:
        raise _too_large(path)
    short = []
    for i, row in enumerate(rows):
        if len(row) == size:
            continue
        if any(row[size:]):
            raise BadInput(
                f"{path}, line {lines[i]}: {_reach(row)} cells, where line {lines[0]} has {size}. "
                f"Put quotes around any cell that holds {delimiter!r}, or name every column.",
                f"{path} 第 {lines[i]} 行有 {_reach(row)} 格，而第 {lines[0]} 行只有 {size} 格。"
                f"请给含有 {delimiter!r} 的单元格加上引号，或给每一列都写上列名。",
            )
        if len(row) < size:
            short.append(lines[i])
        rows[i] = (row + ("",) * size)[:size]
    if short:
        notes.append(
            tr(
                f"{path}: too few cells on {on_lines(short)}; the last were taken as empty.",
                f"{path}：{on_lines(short)}的单元格不足，末尾按空白处理。",
            )
        )
    return Table(path, rows, lines, notes)


def plain(name: str) -> str:
    """A column's name without what varies by habit: "Test_Acc " and "test acc" are one name."""
    return " ".join(re.split(r"[\s_\-]+", unicodedata.normalize("NFKC", name).casefold())).strip()


def find_column(header: Sequence[str], name: str, flag: str) -> int:
    found = [i for i, each in enumerate(header) if each == name.strip()] or [
        i for i, each in enumerate(header) if plain(each) == plain(name)
    ]
    if len(found) > 1:
        raise BadInput(
            f"{flag}: {len(found)} columns are called {name!r}. Rename all but one.",
            f"{flag}：有 {len(found)} 列都叫 {name!r}。请只保留一个，其余改名。",
        )
    if not found:
        # The likeliest first, since an export can have a hundred columns.
        words = set(plain(name).split())
        names = sorted(filter(None, header), key=lambda each: not words & set(plain(each).split()))
        choices = listed(clip(each, 40) for each in names)
        raise BadInput(
            f"{flag}: there is no column {name!r}. Use one of: {choices}.",
            f"{flag}：没有 {name!r} 这一列。可用的有：{choices}。",
        )
    return found[0]


def _read_text(path: str, encoding: str) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(
            f"cannot read {path} ({error.strerror}). Check the path.",
            f"无法读取 {path}（{error.strerror}）。请检查路径。",
        ) from None
    if data.startswith(_SPREADSHEETS) or path.lower().endswith((".xlsx", ".xls", ".ods")):
        raise BadInput(
            f"{path} is a workbook or an archive. Open it and save it as CSV.",
            f"{path} 是工作簿或压缩包。请打开后另存为 CSV。",
        )
    if len(data) > MAX_BYTES or max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise _too_large(path)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise BadInput(
            f"{path} is not {encoding} text. Name its encoding, as in --encoding gbk, cp1252 or "
            "utf-16.",
            f"{path} 不是 {encoding} 文本。请指定编码，例如 --encoding gbk、cp1252 或 utf-16。",
        ) from None
    except LookupError:
        raise BadInput(
            f"--encoding {encoding} is not known. Try utf-8, gbk, cp1252 or utf-16.",
            f"无法识别 --encoding {encoding}。可以试试 utf-8、gbk、cp1252 或 utf-16。",
        ) from None
    if "\0" in text:
        raise BadInput(
            f"{path} holds NUL characters. Add --encoding utf-16-le, or save it as CSV again.",
            f"{path} 含有 NUL 字符。请加上 --encoding utf-16-le，或重新另存为 CSV。",
        )
    if re.match(r'\s*(\[\s*)?\{\s*"', text):
        raise BadInput(f"{path} is JSON. Save it as CSV.", f"{path} 是 JSON 文件。请另存为 CSV。")
    if max(map(text.count, ",;\t")) > MAX_CELLS:
        raise _too_large(path)
    return text


def _too_large(path: str) -> BadInput:
    return BadInput(
        f"{path} is too large. The limits are {MAX_BYTES // 10**6} MB, {MAX_LINES:,} lines and "
        f"{MAX_CELLS:,} cells. Keep only the rows and columns that you need.",
        f"{path} 太大了。上限是 {MAX_BYTES // 10**6} MB、{MAX_LINES:,} 行、{MAX_CELLS:,} 个单元格。"
        "请只保留需要的行和列。",
    )


def _physical_lines(text: str) -> io.StringIO:
    """Unlike str.splitlines, this does not end a line at U+0085 and its kin."""
    return io.StringIO(text, newline="")


def _delimiter(text: str) -> str:
    """The one that splits most lines into the same number of cells."""
    csv.field_size_limit(MAX_BYTES)
    sample = list(islice(filter(str.strip, _physical_lines(text[:1_000_000])), 200))
    # One column of 0,85 and 0,86 is no table of two: what heads it has no comma.
    comma_numbers = [bool(re.fullmatch(r"\s*[-+]?\d+(,\d+)?\s*%?\s*", line)) for line in sample]
    if len(sample) > 1 and all(comma_numbers[1:]) and (comma_numbers[0] or "," not in sample[0]):
        return ";"

    def score(delimiter: str) -> float:
        if delimiter == "\t":
            sizes = [line.count("\t") + 1 for line in sample]
        else:
            sizes = [len(row) for row in csv.reader(sample, delimiter=delimiter)]
        usual = max(Counter(size for size in sizes if size > 1).values(), default=0)
        if delimiter == "\t" and usual * 2 >= len(sizes) > 0:
            return 2.0  # tabs are rarely there by accident
        return usual / max(1, len(sizes))

    return max(";,\t", key=score)


def _split(path: str, text: str, delimiter: str) -> tuple[list[_Row], list[int], list[str]]:
    """Most tab-separated files quote as CSV does. In the rest, a quote is just a character, and
    reading them as CSV would swallow whole rows into one cell."""
    try:
        rows, lines, spanning = _records(path, text, delimiter, quotes=True)
        swallowed = delimiter == "\t" and any("\t" in cell for i in spanning for cell in rows[i])
    except BadInput:
        if delimiter != "\t":
            raise
        swallowed = True
    if swallowed:
        rows, lines, spanning = _records(path, text, delimiter, quotes=False)
    if not spanning:
        return rows, lines, []
    where = on_lines([lines[i] for i in spanning])
    return (
        rows,
        lines,
        [
            tr(
                f"{path}: quoted text runs over several lines, from {where}.",
                f"{path}：{where}起有跨行的带引号文本。",
            )
        ],
    )


def _records(
    path: str, text: str, delimiter: str, quotes: bool
) -> tuple[list[_Row], list[int], list[int]]:
    """The rows that hold anything, the line of each, and which of them span several lines."""
    reader = csv.reader(
        _physical_lines(text),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
    )
    rows: list[_Row] = []
    lines, spanning, line = [], [], 1
    try:
        for cells in reader:
            row = tuple(map(str.strip, cells))
            if any(row):
                if reader.line_num > line:
                    spanning.append(len(rows))
                rows.append(row)
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput(
            f'{path}, line {line}: a quote (") does not close at the end of its cell. Double any '
            "quote inside a cell, or separate the columns with tabs.",
            f'{path} 第 {line} 行：引号（"）没有在单元格末尾闭合。'
            "请把单元格里的引号写成两个，或改用制表符分隔。",
        ) from None
    return rows, lines, spanning


def _reach(row: _Row) -> int:
    """The number of cells up to the last one that is filled."""
    reach = len(row)
    while not row[reach - 1]:
        reach -= 1
    return reach


def _title_rows(rows: list[_Row]) -> int:
    """How many rows at the top are a title, a comment or notes."""
    usual = Counter(map(_reach, rows[:200])).most_common()
    usual_reach = max(reach for reach, n in usual if n == usual[0][1])

    def heads_the_table(row: _Row) -> bool:
        return _reach(row) >= usual_reach and not any(map(stands_for_a_score, filter(None, row)))

    for i, row in enumerate(rows[:-1]):
        if _reach(row) == 1 < usual_reach:
            continue
        # Anything else is a title only if a better header follows. A lone column has no width
        # to go by, so there it is the last line of words before the numbers.
        narrow = _reach(row) < usual_reach or (_reach(row) == 1 and not stands_for_a_score(row[0]))
        ahead = rows[i + 1 : i + (2 if usual_reach == 1 else 10)]
        if not (narrow and i < 10 and any(map(heads_the_table, ahead))):
            return i
    return len(rows) - 1
