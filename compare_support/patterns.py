"""Patterns, such as "{setting}.per_seed.{seed}". A hole is named after its role."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from common_support.json_files import as_cell, flattened
from compare_support.reshaping import from_records, melted
from compare_support.score_cells import is_numeric
from compare_support.table import Column, Table, column_of
from compare_support.words import MEASURE, Role, mentions, role_of

HOLE = re.compile(r"\{(\w+)\}")
HOLE_ROLES: tuple[Role, ...] = ("setting", "seed", "run", "fold", "task", "step", "example")
NUMBERED_HOLES = ("seed", "run", "fold")

Fields = dict[str, str]  # what each hole stands for


def is_pattern(text: str | None) -> bool:
    return text is not None and HOLE.search(text) is not None


def filled_holes(pattern: str, text: str) -> Fields | None:
    """What each hole stands for in this text, or None if it does not fit. * stands for anything."""
    parts = HOLE.split(pattern)  # plain text and the names of holes, in turn
    plain_parts = [re.escape(part).replace(r"\*", ".*?") for part in parts[::2]]
    # In bert_base_41, "{setting}_{seed}" should give the seed 41, and not base_41.
    with_numbers = plain_parts[0]
    for hole, plain_part in zip(parts[1::2], plain_parts[1:], strict=True):
        with_numbers += (r"(\d+)" if hole in NUMBERED_HOLES else "(.+?)") + plain_part
    with_any_text = "(.+?)".join(plain_parts)
    found = re.fullmatch(with_numbers, text, re.IGNORECASE)
    if found is None:
        found = re.fullmatch(with_any_text, text, re.IGNORECASE)
    if found is None:
        return None
    fields: Fields = {}
    for hole, value in zip(parts[1::2], found.groups(), strict=True):
        fields = with_value(fields, hole, value)
    return fields


def with_value(fields: Fields, hole: str, value: str) -> Fields:
    """A hole that comes twice stands for both of its values, as in "bert/0.1"."""
    if hole in fields and fields[hole] != value:
        value = f"{fields[hole]}/{value}"
    return fields | {hole: value}


def _fitting(pattern: str, names: Iterable[str], are_scores: bool) -> dict[str, Fields]:
    """The names that fit. A field such as `seed` is not a score, even if a hole could match it."""
    fitting = {}
    for name in names:
        fields = filled_holes(pattern, name)
        if fields is None:
            continue
        names_a_role = role_of(name) in (*HOLE_ROLES, "id", "gold")
        if not (are_scores and fields and names_a_role):
            fitting[name] = fields
    return fitting


def _as_the_pattern_says(table: Table, pattern: str) -> Table:
    """Give each hole's field its role, and the scores the name that stands in the pattern."""
    for role in HOLE_ROLES:
        if role in HOLE.findall(pattern):
            table = table.with_role(role, role)

    keys = [HOLE.sub("", key).strip(" _-/") for key in pattern.split(".")]
    if keys[-1] and role_of(keys[-1]) is None:  # "Run {run}" does not name a score
        return replace(table, metric=keys[-1])
    measures = [key for key in keys[:-1] if mentions(key, MEASURE)]
    return replace(table, metric=measures[0] if measures else "")


# ---- In a header -------------------------------------------------------------------------------


def melted_by_pattern(table: Table, pattern: str) -> Table:
    """The columns that fit become the scores. If none fits, the table stays as it is."""
    fitting = _fitting(pattern, table.columns, are_scores=True)
    if not fitting:
        return table
    numeric = {name: fields for name, fields in fitting.items() if _could_be_scores(table[name])}
    return _as_the_pattern_says(melted(table, numeric or fitting), pattern)


def _could_be_scores(column: Column) -> bool:
    return is_numeric(column) or bool(column.is_missing.all())  # the second, if the run has failed


# ---- In nested keys ----------------------------------------------------------------------------


_LACKING: list[Any] = []  # in place of the score of a run that has none. As a cell, it is blank.


@dataclass(frozen=True)
class _Found:
    score: Any
    fields: dict[str, Any]  # what its holes stand for, and the plain fields on the way to it


def walked_by_pattern(values: Sequence[tuple[int, Any]], path: str, pattern: str) -> Table | None:
    """A row for each score that the pattern reaches in these JSON values, each after its line."""
    keys = pattern.split(".")
    reached = [(line, each) for line, value in values for each in _walk(value, keys, fields={})]
    scored = [each for _, each in reached if each.score is not _LACKING]
    if not scored:
        return None
    # A hole also fits keys such as "config", and those are not runs that have failed.
    for hole in HOLE.findall(pattern):
        known = {_kind_of_name(each, hole) for each in scored} | {None}
        reached = [(line, each) for line, each in reached if _kind_of_name(each, hole) in known]

    lines = [line for line, _ in reached]
    found = [each for _, each in reached]
    table = from_records([each.fields for each in found], path, lines)
    table = replace(table, scores=column_of(as_cell(each.score) for each in found))
    if pattern.endswith("{setting}"):  # the settings stand side by side
        table = replace(table, layout="columns")
    return _as_the_pattern_says(table, pattern)


def _kind_of_name(found: _Found, hole: str) -> str | None:
    """What the hole stands for. The names of runs that differ only in a number are of one kind."""
    if hole not in found.fields:
        return None
    name = str(found.fields[hole])
    return re.sub(r"\d+", "0", name) if hole in NUMBERED_HOLES else name


def _walk(value: Any, keys: list[str], fields: dict[str, Any]) -> Iterator[_Found]:
    """Follow the pattern's remaining keys down from this value."""
    if not keys and not isinstance(value, dict):
        yield _Found(value, fields)
    elif isinstance(value, dict):
        yield from _walk_an_object(value, keys, fields)
    elif isinstance(value, list) and value:
        yield from _walk_a_list(value, keys, fields)
    else:
        yield from _dead_end(keys, fields)


def _dead_end(keys: list[str], fields: dict[str, Any]) -> Iterator[_Found]:
    """There is no score this way. If we already know which run this is, then it has failed."""
    unfilled_holes = set(HOLE.findall(".".join(keys)))
    if unfilled_holes <= {"step", "example"}:
        yield _Found(_LACKING, fields)


def _walk_a_list(items: list[Any], keys: list[str], fields: dict[str, Any]) -> Iterator[_Found]:
    """A number or a hole picks items by their place. Any other key is looked up in every item."""
    is_a_numbering_hole = HOLE.fullmatch(keys[0]) and keys[0] not in ("{setting}", "{task}")
    if keys[0].isdigit() or is_a_numbering_hole:
        numbered = {str(number): item for number, item in enumerate(items, start=1)}
        yield from _walk_an_object(numbered, keys, fields)
    else:
        for item in items:
            yield from _walk(item, keys, fields)


def _walk_an_object(
    record: dict[str, Any], keys: list[str], fields: dict[str, Any]
) -> Iterator[_Found]:
    has_led_on = False
    for used in range(1, len(keys) + 1):  # one key of the object may itself hold dots
        remaining = keys[used:]
        fitting = _fitting(".".join(keys[:used]), record, are_scores=not remaining)
        if not fitting:
            continue
        has_led_on = True
        # In "{setting}.acc" the hole fits "seed" too. But a plain value has no "acc" inside it.
        on_the_way = {key for key in fitting if not remaining or _can_hold_keys(record[key])}
        beside = flattened({key: value for key, value in record.items() if key not in on_the_way})
        for key, holes in fitting.items():
            yield from _walk(record[key], remaining, _merged(fields, beside, holes))

    if not has_led_on:
        yield from _dead_end(keys, flattened(record) | fields)


def _can_hold_keys(value: Any) -> bool:
    return isinstance(value, dict | list)


def _merged(outer: dict[str, Any], beside: dict[str, Any], holes: Fields) -> dict[str, Any]:
    """The fields so far, those beside this key, and what this key's holes stand for."""
    fields = outer | beside
    for hole, value in holes.items():
        if hole in beside:
            fields[hole] = value
        else:
            fields = with_value(fields, hole, value)
    return fields
