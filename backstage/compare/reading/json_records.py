"""JSON, and the like of it in Python, into rows of cells."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from backstage.common.cells import columns_called
from backstage.common.json_files import as_cell, fields_of, flattened
from backstage.compare.flags import Request
from backstage.compare.names import role_of
from backstage.compare.reading.patterns import HOLE, Fields, fit, is_pattern, is_reserved, joined
from backstage.compare.reading.raw_table import FILE, LINE, SCORE, frame_of

Record = dict[str, Any]

_IS_NULL = "\tnull"  # a row has this key if it stands for a null where the pattern has more keys


def frame_of_json(
    values: Sequence[tuple[int, Any]], file: str, request: Request, notes: list[str]
) -> pd.DataFrame:
    """`values` are those of JSON Lines, or the one of a whole file, each after its line's number.

    If --metric is a pattern, there is a row for each score that it reaches. Otherwise there is a
    row for each object, and nested keys become dotted names.
    """
    if len(values) == 1:  # the lines within one value are not known
        values = [(0, values[0][1])]
    if request.metric is None or not is_pattern(request.metric):
        return frame_of_records(_each_object(values), file, request, notes)

    keys = request.metric.split(".")
    reached = [{**row, LINE: line} for line, value in values for row in _walk(value, keys, {})]
    reached = _without_settings_that_are_only_null(reached)
    if any(SCORE in row for row in reached):
        return frame_of_records(reached, file, request, notes)
    its_keys = frame_of_records(_each_object(values), file, request, notes)  # for the question
    return its_keys.assign(**{SCORE: None})


def _each_object(values: Sequence[tuple[int, Any]]) -> list[Record]:
    if len(values) == 1 and isinstance(values[0][1], list):
        values = [(0, item) for item in values[0][1]]
    return [{**_as_record(value), LINE: line} for line, value in values]


def _as_record(value: Any) -> Record:
    if isinstance(value, list):  # a row without names, whose columns are numbered from 1
        value = dict(enumerate(value, start=1))
    return flattened(value)


def frame_of_records(
    records: Sequence[Record], file: str, request: Request, notes: list[str]
) -> pd.DataFrame:
    typed = [request.metric or "", *request.only]
    typed += [name for names in request.columns_by_role.values() for name in names]
    typed += [re.split("!?=", condition)[0] for condition in request.where]

    def is_wanted(name: str) -> bool:
        is_named = any(columns_called(each, [name]) for each in typed)
        return is_named or name.startswith(("\t", "{")) or role_of(name) is not None

    columns: dict[str, list[Any]] = {FILE: [file] * len(records)}
    for name in fields_of(records, file, is_wanted, notes):
        if name == LINE:
            columns[name] = [record[name] for record in records]
        elif name == SCORE:
            columns[name] = [
                text_of(record[name]) if name in record else None for record in records
            ]
        else:
            columns[name] = [text_of(record.get(name)) for record in records]
    return frame_of({LINE: [0] * len(records)} | columns)


def text_of(value: Any) -> str:
    """A value as a cell. A list becomes its JSON text."""
    cell = value.strip() if isinstance(value, str) else as_cell(value)
    return cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False, default=as_cell)


# ---- Following a pattern down the keys ---------------------------------------------------------


def _walk(value: Any, keys: list[str], fields: Record) -> Iterator[Record]:
    """A row for each score below this value. `keys` are the rest of the pattern."""
    if "{setting}" in fields and value in (None, {}, []):  # a place for scores, with none in it
        yield fields | {SCORE: "", _IS_NULL: value is None and bool(keys)}
    elif isinstance(value, dict):
        yield from _walk_an_object(value, keys, fields)
    elif not keys:
        yield fields | {SCORE: value}
    elif isinstance(value, list) and value:
        yield from _walk_a_list(value, keys, fields)
    else:
        yield from _dead_end(keys, fields)


def _without_settings_that_are_only_null(rows: list[Record]) -> list[Record]:
    """In a setting's results, a null is a failed run. But {"ended": null} is no setting."""
    settings = {row.get("{setting}") for row in rows if not row.get(_IS_NULL)}
    for row in rows:
        if row.pop(_IS_NULL, False) and row["{setting}"] not in settings:
            del row[SCORE]  # so it is passed over, and named
    return rows


def _dead_end(keys: list[str], fields: Record) -> Iterator[Record]:
    """There is no score this way. If we know which run this is, it gets a row without one."""
    unfilled_holes = set(HOLE.findall(".".join(keys)))
    if unfilled_holes <= {"{step}", "{example}"}:
        yield fields


def _walk_a_list(items: list[Any], keys: list[str], fields: Record) -> Iterator[Record]:
    """A number or a hole picks items by their place. Any other key is looked up in every item."""
    is_a_numbering_hole = HOLE.fullmatch(keys[0]) and keys[0] not in ("{setting}", "{task}")
    if keys[0].isdigit() or is_a_numbering_hole:
        numbered = {str(number): item for number, item in enumerate(items, start=1)}
        yield from _walk_an_object(numbered, keys, fields)
    else:
        for item in items:
            yield from _walk(item, keys, fields)


def _walk_an_object(record: Record, keys: list[str], fields: Record) -> Iterator[Record]:
    has_led_on = False
    for used in range(1, len(keys) + 1):  # one key of the object may itself hold dots
        remaining = keys[used:]
        fitting = _fitting_keys(record, ".".join(keys[:used]), are_scores=not remaining)
        if not fitting:
            continue
        has_led_on = True
        # In "{setting}.acc" the hole fits "seed" too. But a plain value has no "acc" inside it.
        on_the_way = {
            key for key in fitting if not remaining or isinstance(record[key], dict | list)
        }
        beside = flattened({key: value for key, value in record.items() if key not in on_the_way})
        for key, holes in fitting.items():
            yield from _walk(record[key], remaining, joined(fields, holes) | beside)

    if not has_led_on:
        which_run = {name: cell for name, cell in flattened(record).items() if role_of(name)}
        yield from _dead_end(keys, which_run | fields)


def _fitting_keys(record: Record, pattern: str, are_scores: bool) -> dict[str, Fields]:
    fitting = {}
    for key in record:
        found = fit(pattern, key)
        is_plain = are_scores or not isinstance(record[key], dict | list)
        is_a_field = is_plain and is_pattern(pattern) and is_reserved(key)  # such as "seed"
        if found is not None and not is_a_field:
            fitting[key] = found.fields
    return fitting
