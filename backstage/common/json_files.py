"""JSON and JSON Lines, into flat records whose values are like the cells of a CSV file."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from backstage.common.input_files import bad_line
from backstage.common.words import BadInput, listed, tr

MAX_DEPTH = 30
MAX_FIELDS = 10_000
SMALL_TABLE = 1_000_000  # cells
RARE = 0.01  # of the records
UNNAMED = "score"  # the name of a value that has no key

Cell = str | list[Any]

_NOT_A_SPACE = re.compile(r"\S")
_STARTS_WITH_AN_OBJECT = re.compile(r'\s*(\[\s*)*\{\s*"')


def is_json(path: str, text: str) -> bool:
    if path.lower().endswith((".json", ".jsonl", ".ndjson")):
        return True
    return _STARTS_WITH_AN_OBJECT.match(text) is not None


def json_values(path: str, text: str) -> Iterator[tuple[int, Any]]:
    """The one value of a JSON file, or each value of JSON Lines, after its line's number."""
    line = 1
    start = end = 0  # of the last value, in the text

    def without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        record = dict(pairs)
        if len(record) < len(pairs):
            raise bad_line(path, line, tr("an object has the same key twice. Rename one."))
        return record

    decoder = json.JSONDecoder(object_pairs_hook=without_repeated_keys)
    while next_value := _NOT_A_SPACE.search(text, end):
        line += text.count("\n", start, next_value.start())
        start = next_value.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise bad_line(path, error.lineno, tr("this is not valid JSON. Correct it.")) from None
        except RecursionError:
            raise _too_deep() from None
        yield line, value


def flattened(value: Any, keys: tuple[str, ...] = ()) -> dict[str, Cell]:
    """Nested keys become dotted names: {"test": {"acc": 0.8}} gives {"test.acc": "0.8"}.

    A list of objects, such as a log, gives a list under each of their names. `keys` are those
    that led to this value.
    """
    if len(keys) > MAX_DEPTH:
        raise _too_deep()
    cells: dict[str, Cell] = {}
    if isinstance(value, dict):
        for key, inner in value.items():
            cells.update(flattened(inner, (*keys, str(key))))
    elif is_list_of_objects(value):
        entries = [flattened(entry, keys) for entry in value]
        counts = Counter(name for entry in entries for name in entry)
        if _is_nearly_empty(counts, len(entries)):
            raise TooManyFields(
                "the objects in the list {name!r} share almost no keys. Give all the same keys.",
                name=".".join(keys),
            )
        for name in counts:
            cells[name] = as_cell([entry.get(name) for entry in entries])
    else:
        cells[".".join(keys) or UNNAMED] = as_cell(value)
    return cells


class TooManyFields(BadInput):
    """The file is probably no table at all."""


def fields_of(
    records: Sequence[Mapping[str, Any]],
    path: str,
    is_wanted: Callable[[str], bool],
    notes: list[str],
) -> list[str]:
    """The columns of a table of these records.

    The trap: if each record has a key of its own, the table grows as the square of the file. So a
    large table that would be nearly empty has none of the rare fields, unless they are wanted.
    """
    counts = Counter(name for record in records for name in record)
    if len(counts) > MAX_FIELDS:
        raise TooManyFields(
            "{path} has over {most:,} fields. Save a row for each score or text, with the same "
            "keys in every row.",
            path=path,
            most=MAX_FIELDS,
        )
    if not _is_nearly_empty(counts, len(records)):
        return list(counts)

    is_kept = {name: n > RARE * len(records) or is_wanted(name) for name, n in counts.items()}
    rare = [name for name in counts if not is_kept[name]]
    if rare:
        note = tr(
            "Not read from {path}, as few rows have them: {names}.",
            path=path,
            names=listed(rare, 3),
        )
        notes.append(note)
    return [name for name in counts if is_kept[name]]


def _is_nearly_empty(counts: Counter[str], rows: int) -> bool:
    """Whether a table is large and has few filled cells. `counts` gives those for each field."""
    cells = rows * len(counts)
    return cells >= SMALL_TABLE and counts.total() <= RARE * cells


def is_list_of_objects(value: Any) -> bool:
    if not isinstance(value, list) or len(value) == 0:
        return False
    return all(isinstance(item, dict) for item in value)


def as_cell(value: Any) -> Cell:
    """A value as a CSV file would hold it. A list stays a list, but a list of one is that one."""
    if hasattr(value, "tolist"):  # a number or an array from NumPy or torch
        value = value.tolist()
    if value is None:
        return ""
    if isinstance(value, Fraction):  # which Python would write as 3/4
        value = float(value)
    if not isinstance(value, list):
        return str(value).strip()
    if len(value) > 1:
        return value
    return as_cell(value[0]) if value else ""


def _too_deep() -> BadInput:
    return BadInput("the keys are nested over {most} deep. Flatten them.", most=MAX_DEPTH)
