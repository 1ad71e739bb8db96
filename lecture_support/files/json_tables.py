"""JSON and JSON Lines as a table. Nested keys become dotted names, and a list stays in one cell."""

import json
import re
import sys
from collections.abc import Iterator
from itertools import chain
from typing import Any

from lecture_support.files.tables import Table
from lecture_support.files.text import check_cells
from lecture_support.stage import BadInput

MAX_DEPTH = 30
MAX_FIELDS = 10_000

_NUMBERED = re.compile(r"([^\W\d_]*)[ _=-]?(\d+)")  # a key such as "3" or "seed_3"
_SPACE = re.compile(r"\s*")
_Record = dict[str, Any]


class TooManyFields(BadInput):
    """Such as a tokenizer's vocabulary, which lies beside many a run's results."""


def is_json(path: str, text: str) -> bool:
    named = path.lower().endswith((".json", ".jsonl", ".ndjson"))
    return bool(re.search(r"[\[{]" if named else r'^\s*(\[\s*)*\{\s*"', text[:1000]))


def json_table(path: str, text: str) -> Table:
    """The first row holds the names, and stands on line 0."""
    names: dict[str, None] = {}  # in the order in which they first come
    rows, lines = [], []
    try:
        by_line, items = _items(path, text)
        for line, item in items:
            record = _flat(item, "", 0)
            names |= dict.fromkeys(record)
            if len(names) > MAX_FIELDS:
                raise TooManyFields(
                    "{path} has over {most:,} fields. Keep only those that you need.",
                    path=path,
                    most=MAX_FIELDS,
                )
            rows.append(tuple([cell(record.get(name)) for name in names]))
            lines.append(line)
            check_cells(path, len(rows) * len(names))
    except MemoryError:
        rows.clear()  # as in tables.py
        raise
    except RecursionError:
        raise BadInput(
            "{path} is nested over {most} deep. Save a flatter record.", path=path, most=MAX_DEPTH
        ) from None
    full = [row + ("",) * (len(names) - len(row)) for row in rows]
    return Table(path, [tuple(names), *full] if names else [], [0, *lines], [], "", by_line)


def cell(value: Any) -> str:
    """Numbers stay as they were written. A list of one is that one."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, str):
        return sys.intern(value.strip())
    return "" if value is None or value == [] else json.dumps(value, ensure_ascii=False)


def _items(path: str, text: str) -> tuple[bool, Iterator[tuple[int, _Record]]]:
    """Whether the records have lines of their own, and each with its line or its number."""
    values = _values(path, text)
    line, first = next(values)
    if (second := next(values, None)) is None:
        return False, enumerate(_records(first, "key"), start=1)
    head, rest = _record(first), chain([second], values)
    if head.keys() & _record(second[1]).keys() or not _all(list(head.values()), dict):
        return True, ((line, _record(value)) for line, value in chain([(line, first)], rest))
    # A log that opens with a line of {"config": {...}} means it for every line.
    return True, ((line, head | _record(value)) for line, value in rest)


def _values(path: str, text: str) -> Iterator[tuple[int, Any]]:
    def once_each(pairs: list[tuple[str, Any]]) -> _Record:
        if len(record := dict(pairs)) < len(pairs):
            raise BadInput(
                "{path}, from line {line}: an object has the same key twice. Rename one.",
                path=path,
                line=line,
            )
        return record

    decoder = json.JSONDecoder(
        parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=once_each
    )
    end, start, line = 0, 0, 1
    while (at := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line, start = line + text.count("\n", start, at), at
        try:
            value, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise BadInput(
                "{path}, line {line}: not valid JSON ({cause}). Mend or remove that line.",
                path=path,
                line=error.lineno,
                cause=error.msg,
            ) from None
        yield line, value


def _record(value: Any) -> _Record:
    if isinstance(value, list):  # a row without names
        return {str(i): each for i, each in enumerate(value, start=1)}
    return value if isinstance(value, dict) else {"score": value}


def _records(value: Any, key: str) -> list[_Record]:
    """A whole file's one value, as records. Keys that stand for rows become the field `key`."""
    if isinstance(value, list):
        rows = any(isinstance(each, dict | list) for each in value)
        return list(map(_record, value)) if rows else [{"score": value}]
    if not isinstance(value, dict) or not value:
        return [_record(value)]
    if isinstance(value.get("columns"), list) and _all(value.get("data"), list):  # as in pandas
        names = list(map(cell, value["columns"]))
        if all(len(row) == len(names) for row in value["data"]):
            return [dict(zip(names, row, strict=True)) for row in value["data"]]
    inner, stems = list(value.values()), set(map(_stem, value.values()))
    if (stem := _stem(value)) and (_all(inner, dict) or stem not in ("index", "number")):
        return [{stem: _number(k), **row} for k in value for row in _records(value[k], f"{key} 2")]
    holding = [_all(list(x.values()) if _stem(x) else x, dict) for x in inner]  # records
    if len(inner) > 1 and all(holding):  # as in {"base": [...], "ours": [...]}
        return [{key: k, **row} for k in value for row in _records(value[k], f"{key} 2")]
    if len(stems) == 1 and (stem := stems.pop()) and not any(holding):  # each is a column
        keys = dict.fromkeys(k for each in inner for k in each)
        return [{stem: _number(k), **{name: value[name].get(k) for name in value}} for k in keys]
    return [value]


def _all(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(x, kind) for x in value)


def _stem(value: Any) -> str | None:
    """What an object's keys number, if they do: "seed" for seed_0, seed_1."""
    if not isinstance(value, dict) or len(value) < 2:
        return None
    stems = {found[1] if (found := _NUMBERED.fullmatch(key)) else None for key in value}
    stem = stems.pop() if len(stems) == 1 else None
    if stem == "":
        return "index" if set(value) == set(map(str, range(len(value)))) else "number"
    return stem if stem and stem.lower() in ("seed", "run", "fold", "epoch", "step") else None


def _number(key: str) -> str:
    return re.sub(r"\D", "", key)


def _flat(record: _Record, prefix: str, depth: int) -> _Record:
    if depth > MAX_DEPTH:
        raise RecursionError
    flat: _Record = {}
    for key, value in record.items():
        if isinstance(value, str):
            flat[prefix + key] = value
        elif isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.", depth + 1)
        elif _all(value, dict):  # a log: each of its fields becomes a list
            entries = [_flat(each, f"{prefix}{key}.", depth + 1) for each in value]
            names = dict.fromkeys(name for each in entries for name in each)
            check_cells(prefix + key, len(names) * len(entries))
            flat |= {name: [each.get(name) for each in entries] for name in names}
        else:
            flat[prefix + key] = value
    return flat
