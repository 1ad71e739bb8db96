"""Users' files, as people save them: CSV or JSON into rows of cells, and what a cell says."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import compress, islice
from pathlib import Path
from typing import Any

from lecture_support.narration import clip
from lecture_support.wording import BadInput, listed, ranges, tr

MAX_BYTES, MAX_LINES, MAX_CELLS, MAX_DEPTH = 200_000_000, 3_000_000, 30_000_000, 30

Row = tuple[str, ...]

_EXPONENT = r"(?:[eE][-+]?\d{1,3})?"
_POINT = re.compile(rf"[-+]?(\d+\.?\d*|\.\d+|[1-9]\d?\d?([, ']\d{{3}})+(\.\d+)?){_EXPONENT}", re.A)
_COMMA = re.compile(rf"[-+]?(\d*,\d+|[1-9]\d?\d?([. ']\d{{3}})+(,\d+)?){_EXPONENT}", re.A)


def at(path: str, line: int, problem: str) -> BadInput:
    return BadInput("{path}, line {line}: {problem}", path=path, line=line, problem=problem)


def left_out(path: str, lines: Iterable[int], why: str) -> str:
    return tr("Left out {path}, line {lines}: {why}.", path=path, lines=ranges(lines), why=why)


def read_text(path: str, encoding: str) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise BadInput("{path} is a workbook. Save it as CSV.", path=path)
        lines, cells = (max(map(data.count, marks)) for marks in (b"\r\n", b",;\t"))
        if len(data) > MAX_BYTES or lines > MAX_LINES or cells > MAX_CELLS:
            raise BadInput("{path} is too large. Keep only the rows that you need.", path=path)
        if "\0" not in (text := data.decode(encoding)):
            return text.replace("\ufeff", "")  # files joined end to end bring a mark each
    except OSError as error:
        raise BadInput("cannot read {path} ({why}).", path=path, why=error.strerror) from None
    except (UnicodeError, LookupError):
        pass
    advice = tr("Save it again, or name its encoding with --encoding, such as gbk or utf-16.")
    raise BadInput("{path} is not {name} text. {advice}", path=path, name=encoding, advice=advice)


# ---- CSV ----


def csv_rows(path: str, text: str, notes: list[str]) -> tuple[list[Row], list[int], str]:
    """Rows of one length, the line of each, and the delimiter. The first row may be a header."""
    csv.field_size_limit(MAX_BYTES)
    text = re.sub(r"\A#\s*\{.*", "#", text)  # a title in JSON, whose quotes are not CSV's
    sample = list(islice(filter(str.strip, io.StringIO(text[:1_000_000], newline="")), 200))
    if re.search(r"^[|: -]*(\|[: ]*--|--[: ]*\|)|&.*\\\\\s*$", "".join(sample[:9]), re.M):
        raise BadInput("{path} is Markdown or LaTeX. Put commas between the cells.", path=path)
    delimiter = _delimiter(sample)
    rows, lines = _split(path, text, delimiter, csv.QUOTE_MINIMAL)
    usual = max(Counter(map(_reach, rows[:200])).most_common(), key=lambda x: x[::-1], default=[0])
    start = next((i for i in range(min(10, len(rows))) if not _is_title(rows, i, usual[0])), 0)
    size = len(rows[start]) if rows else 0
    if size and not rows[start][-1]:  # a last column without a name counts if some row fills it
        size = min(size, max(map(_reach, rows)))
    remarks = set(range(start))
    for i in [i for i, row in enumerate(rows) if len(row) != size and i >= start]:
        if re.search(r"[，；]\s*[-+.\d]+%?($|[,，])", ",".join(rows[i])):
            raise at(path, lines[i], tr("full-width commas separate the cells. Use plain ones."))
        if rows[i][0].startswith("#") or (len(rows[i]) == 1 and not is_number(rows[i][0])):
            remarks.add(i)
        elif any(rows[i][size:]):
            problem = tr("too many cells. Quote any cell that holds {mark!r}.", mark=delimiter)
            raise at(path, lines[i], problem)
        rows[i] = (rows[i] + ("",) * size)[:size]
    if size == 1 and re.fullmatch(r".+[\s，；][-+.\d]+%?", rows[-1][0]) and "±" not in rows[-1][0]:
        raise at(path, lines[-1], tr("separate the cells with plain commas, tabs or semicolons."))
    if remarks:
        notes.append(left_out(path, (lines[i] for i in remarks), tr("a title or a comment")))
    return *_without(remarks, rows, lines), delimiter


def below_the_header(
    path: str, rows: list[Row], lines: list[int], notes: list[str]
) -> tuple[list[Row], list[int]]:
    """Files that were joined end to end repeat their header."""
    header = list(map(plain, rows[0]))
    cells = {form(name) for name in rows[0] for form in (str, str.lower, str.title, str.upper)}
    again = [i for i, row in enumerate(rows) if row[-1] in cells and row[0] in cells]
    again = [i for i in again if sorted(map(plain, rows[i])) == sorted(header)]
    for i in again:
        if list(map(plain, rows[i])) != header:
            raise other_header(path, lines[i])
    if again[1:]:
        notes.append(left_out(path, (lines[i] for i in again[1:]), tr("the header again")))
    return _without(set(again), rows, lines)


def other_header(path: str, line: int) -> BadInput:
    return at(path, line, tr("another header. Keep one, or give each table a file of its own."))


def _delimiter(sample: list[str]) -> str:
    """The one that splits most lines into the same number of cells."""
    if all(re.fullmatch(r"\s*[-+]?\d+(,\d+)?\s*%?\s*", x) for x in sample[1:]) and sample[1:]:
        return "," if re.search(r"[^\d\s-],|,[^\d]", sample[0]) else ";"  # one column of 0,85

    def score(mark: str) -> float:
        rows = (
            (x.split("\t") for x in sample) if mark == "\t" else csv.reader(sample, delimiter=mark)
        )
        usual = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
        return usual * (2.1 if mark == "\t" else 1)  # tabs are rarely there by accident

    return max(";,\t", key=score)


def _split(path: str, text: str, mark: str, quoting: Any) -> tuple[list[Row], list[int]]:
    """Most tab-separated files quote as CSV does. In the rest a quote is just a character, and
    reading them as CSV would swallow whole rows into one cell."""
    source = io.StringIO(text, newline="")  # unlike str.splitlines, this ends no line at U+0085
    reader = csv.reader(source, delimiter=mark, skipinitialspace=True, strict=True, quoting=quoting)
    rows, lines, line = [], [], 1
    try:
        for cells in reader:
            if mark == "\t" and reader.line_num > line and "\t" in "".join(cells):
                raise csv.Error
            if any(row := tuple(map(str.strip, cells))):
                rows.append(row)
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error:
        if mark == "\t" and quoting != csv.QUOTE_NONE:
            return _split(path, text, mark, csv.QUOTE_NONE)
        raise at(path, line, tr("a quote is not closed. Close it, or leave it out.")) from None
    return rows, lines


def _reach(row: Row) -> int:
    return max(i for i, cell in enumerate(row, start=1) if cell)


def _is_title(rows: list[Row], i: int, usual: int) -> bool:
    """It is narrower than the table, and either a lone cell or above a better header."""
    headers = [x for x in rows[i + 1 : i + 10] if _reach(x) >= usual and not any(map(is_number, x))]
    return _reach(rows[i]) < usual and (_reach(rows[i]) == 1 or bool(headers))


def _without(gone: set[int], rows: list[Row], lines: list[int]) -> tuple[list[Row], list[int]]:
    kept = [True] * len(rows)
    for i in gone:
        kept[i] = False
    return list(compress(rows, kept)), list(compress(lines, kept))


# ---- JSON ----


def is_json(path: str, text: str) -> bool:
    named = path.lower().endswith((".json", ".jsonl", ".ndjson"))
    return named or bool(re.match(r'\s*(\[\s*)*\{\s*"', text))


def json_values(path: str, text: str) -> Iterator[tuple[int, Any]]:
    """The one value of a JSON file, or each of JSON Lines, with its line."""

    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(record := dict(pairs)) < len(pairs):
            raise at(path, line, tr("an object has the same key twice. Rename one."))
        return record

    decoder, start, end, line = json.JSONDecoder(object_pairs_hook=once_each), 0, 0, 1
    while found := re.compile(r"\S").search(text, end):
        line, start = line + text.count("\n", start, found.start()), found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except (json.JSONDecodeError, RecursionError) as error:
            raise at(path, getattr(error, "lineno", line), tr("not valid JSON. Mend it.")) from None
        yield line, value


def flat(record: Any, prefix: str = "", depth: int = 0) -> dict[str, Any]:
    """Nested keys become dotted names. A list of objects, such as a log, gives a list a name."""
    if depth > MAX_DEPTH:
        raise BadInput("the keys are nested over {most} deep. Flatten them.", most=MAX_DEPTH)
    if isinstance(record, dict):
        each = (flat(value, f"{prefix}{key}.", depth + 1) for key, value in record.items())
        return {name: value for part in each for name, value in part.items()}
    if isinstance(record, list) and record and all(isinstance(x, dict) for x in record):
        entries = [flat(each, prefix, depth + 1) for each in record]
        names = dict.fromkeys(name for entry in entries for name in entry)
        return {name: cell([entry.get(name) for entry in entries]) for name in names}
    return {prefix[:-1] or "score": cell(record)}


def cell(value: Any) -> Any:
    """A value as a CSV file would hold it. A list stays a list, and a list of one is that one."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list):
        return value if len(value) > 1 else cell(value[0]) if value else ""
    return "" if value is None else str(value).strip()


# ---- Cells and names ----


def readings(text: str) -> tuple[str | None, str | None]:
    """The number as Python would write it, if its decimal mark is (a point, a comma)."""
    text = unicodedata.normalize("NFKC", text[:400]).replace("−", "-").replace("’", "'")
    text = text.removeprefix("'").removesuffix("%").strip()  # exports put a ' before a minus
    point = re.sub("[, ']", "", text) if _POINT.fullmatch(text) else None
    return point, re.sub("[. ']", "", text).replace(",", ".") if _COMMA.fullmatch(text) else None


def is_number(text: str) -> bool:
    return any(readings(text))


def identity(text: str) -> str:
    """One form for what is surely the same value: 4, 04 and 4.0; Good and GOOD; True and 1."""
    if text.isascii() and text.isdigit():
        return text.lstrip("0") or "0"
    point, comma = readings(text)
    if not (point or comma):
        name = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")
        return {"true": "1", "false": "0", "nan": "", "<na>": "", "null": ""}.get(name, name)
    digits = f"{Decimal(point or comma or 0) + 0:f}"
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) + "%" * ("%" in text)


@lru_cache(maxsize=50_000)
def plain(name: str) -> str:
    """A column's name without what varies by habit: "Test_Acc " and "test acc" are one name."""
    return " ".join(re.split(r"[\s_\-]+", unicodedata.normalize("NFKC", name).casefold())).strip()


def called(names: Collection[str], name: str) -> list[str]:
    """The columns that a typed name stands for. Of a dotted name, the end is enough."""
    return (
        [each for each in names if each == name]
        or [each for each in names if plain(each) == plain(name)]
        or [each for each in names if plain(each).endswith("." + plain(name))]
    )


def find_column(names: Sequence[str], name: str) -> str:
    """By its name, or by its number from 1."""
    found = called(names, name) or [x for i, x in enumerate(names, start=1) if str(i) == name]
    if len(found) != 1:
        raise no_such(name, found or names)
    return found[0]


def no_such(name: str, names: Iterable[str]) -> BadInput:
    words = set(plain(name).split())  # the likeliest first: an export can have a hundred
    likely = quoted(sorted(names, key=lambda each: not words & set(plain(each).split())), 12)
    return BadInput("there is no single {name!r}. Use one of: {names}.", name=name, names=likely)


def quoted(names: Iterable[object], most: int = 8) -> str:
    return listed((repr(clip(str(name), 40)) for name in names), most)
