"""Where the scores are. A pattern, a flag or a name says; then the table has a row for each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from common_support import csv_files
from common_support.cells import (
    columns_called,
    find_column,
    identity,
    is_number,
    plain_name,
    quoted,
)
from common_support.json_files import as_cell, flattened
from common_support.wording import BadInput, tr
from compare_support import words
from compare_support.flags import Question, Request
from compare_support.table import SCORE, Column, Table, from_records, melted, unfolded
from compare_support.words import HOLE, apart, holes, is_measure, mentions, role_of


def from_json(values: Sequence[tuple[int, Any]], path: str, r: Request) -> Table:
    """`values` are those of JSON Lines, or the one of a whole file, each with its line."""
    if not HOLE.search(r.metric or ""):
        if len(values) == 1:
            ((_, whole),) = values
            values = [(0, x) for x in (whole if isinstance(whole, list) else [whole])]
        table = from_records([x for _, x in values], path, (line for line, _ in values))
        for name in (r.gold, r.metric):  # f1.2 is the second item of the list f1
            whole, _, i = (name if isinstance(name, str) else "").rpartition(".")
            if whole in table.columns and i.isdigit():
                items = [as_cell(x[int(i) - 1 : int(i)]) for x in table[whole].levels]
                table = table.having({name: replace(table[whole], levels=items)})
        return replace(table, curves=True)
    keys = r.metric.split(".")
    found = [(line, x) for line, value in values for x in _walk(value, keys, {})]
    lines = (line * (len(values) > 1) for line, _ in found)
    table = from_records([x for _, x in found], path, lines)
    return _named_by(replace(table, curves=not HOLE.search(keys[-1])), r.metric) if found else table


def _walk(value: Any, keys: list[str], fields: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Walk down the keys. A score takes its holes with it, and the plain fields that it passes."""
    if not keys:
        yield from [] if isinstance(value, dict) else [fields | {SCORE: value}]
    elif isinstance(value, list):
        if re.fullmatch(r"\d+|\{(?!setting|task)\w+\}", keys[0]):
            yield from _walk({str(i): x for i, x in enumerate(value, 1)}, keys, fields)
        else:
            yield from (found for item in value for found in _walk(item, keys, fields))
    for n in range(1, len(keys) + 1) if isinstance(value, dict) else ():  # a key may hold dots
        fits = _fitting(".".join(keys[:n]), list(value), last=n == len(keys))
        beside = flattened({key: x for key, x in value.items() if key not in fits}) if fits else {}
        for key, found in fits.items():
            own = {x: y for x, y in (fields | beside).items() if x not in found}
            yield from _walk(value[key], keys[n:], own | found)


def _fitting(pattern: str, names: Sequence[str], last: bool = True) -> dict[str, dict[str, str]]:
    """The names that fit. A field such as `seed` is no score, even if a hole could stand for it."""
    fits = {name: found for name in names if (found := holes(pattern, name)) is not None}
    ids = ("seed", "fold", "run", "example", "id", "gold", "task", "setting", "step")
    return {x: y for x, y in fits.items() if not (last and y and role_of(x) in ids)}


def by_pattern(table: Table, pattern: str) -> Table:
    fits = _fitting(pattern, list(table.columns))
    fits = {x: y for x, y in fits.items() if _is_numeric(table[x])} or fits
    return _named_by(melted(table, fits), pattern) if fits else table


def _named_by(table: Table, pattern: str) -> Table:
    *outer, last = (HOLE.sub("", key).strip(" _-/") for key in pattern.split("."))
    last = "" if role_of(last) else last  # as in "Run {run}"
    name = last or next((key for key in outer if mentions(key, words.MEASURE)), tr("score"))
    return replace(table.having({}, **{x: x for x in HOLE.findall(pattern)}), metric=name)


def with_scores(table: Table, r: Request) -> Table:
    """Give the table its field SCORE. Fields that the flags name have their roles by now."""
    if SCORE in table.columns:
        return unfolded(table, SCORE)
    for name in [x for x in table.columns if role_of(x) in ("seed", "fold") and "." not in x][:1]:
        table = unfolded(table, name)  # a mapping of columns, as in {"seed": [...], "cnn": [...]}
    free = [x for x in table.columns if x not in table.roles and table[x].values]
    usable = free if r.gold else [x for x in free if _is_numeric(table[x], x)]
    able = [x for x in usable if not role_of(x) and ("±" in x or not mentions(x, words.SPREAD))]
    if any(apart(x)[1] for x in able):  # beside numbered runs, a column such as Mean is no run
        able = [x for x in able if not re.fullmatch(words.SUMMARY, plain_name(x))]
    said = [x for x in able if mentions(x, words.PREDICTION)] if r.gold else []
    measures = [x for x in able if mentions(x, words.MEASURE)]
    names_them = is_measure(r.metric or "") and not (r.gold or HOLE.search(r.metric))
    if names_them and able[1:] and not measures and _are_settings(table, able, r):
        return replace(_side_by_side(table, able, r), metric=r.metric)  # as in seed, cnn, vit
    if r.metric:
        rests = {x: apart(x)[0] for x in able if apart(x)[1]}
        if columns_called(r.metric, table.columns) or not (
            found := columns_called(r.metric, set(rests.values()))
        ):
            if len(columns_called(r.metric, table.columns)) > 1 or HOLE.search(r.metric):
                raise _which(table, able, tr("{name!r} fits no single column.", name=r.metric))
            return _one(table, find_column(r.metric, list(table.columns)), r.metric)
        numbered = {x: apart(x)[1] for x in rests if rests[x] == found[0]}
        return replace(melted(table, numbered), metric=found[0])
    if len(r.only) > 1 and not table.of("setting") and all(columns_called(x, free) for x in r.only):
        table = table.having({}, **dict.fromkeys(able, "unused"))
        return _side_by_side(table, [find_column(x, free) for x in r.only], r)
    if {"setting", "seed", "accuracy", "fingerprint"} <= set(table.columns):  # as --save writes it
        return _one(table, "accuracy")
    plain_one = len(measures) == 1 and is_measure(measures[0]) and not r.gold
    plain_one = plain_one and not (able[1:] and mentions(measures[0], "train|training"))
    chosen = said or (measures if plain_one else able)
    wide = [x for x in usable if x in _also_settings(table, usable, chosen) + chosen]
    if len(wide if not plain_one else chosen) == 1 and not apart(name := (chosen or wide)[0])[1]:
        files = table.take(~table[name].blank).files.values
        if 2 * len(files) > len(table.files.values):  # never from the odd file
            return _one(table, name)
    elif _are_settings(table, wide, r):
        return _side_by_side(table, wide, r)
    raise _which(table, sorted(able, key=lambda x: x not in measures), tr("which are the scores?"))


def _is_numeric(each: Column, name: str = "") -> bool:
    cells = [y for x in each.values[:200] for y in (x[:20] if isinstance(x, list) else [x])]
    cells = [x for x in map(str, cells) if re.search(r"\d|^(true|false)$", x, re.I)]
    other = re.compile(r"[-−+*]*[\d.,]+[%*]* *[±+(]|[tf]\D+$", re.I)  # a mean ± SD, or a mark
    numbers = sum(bool(is_number(x) or other.match(x)) for x in cells)
    return 2 * numbers >= len(each.values[:200]) > 0 or bool(cells and is_measure(name))


def _one(table: Table, name: str, shown: str = "") -> Table:
    columns = {SCORE if x == name else x: each for x, each in table.columns.items()}
    shown = shown if shown and not shown.isdigit() else name
    return unfolded(replace(table, columns=columns, metric=shown), SCORE)


def _are_settings(table: Table, names: Sequence[str], r: Request) -> bool:
    """Columns of scores are settings, unless they name measures or something else names those."""
    rests = list(dict.fromkeys(apart(name)[0] for name in names))
    if len(rests) == 1:  # as in seed1, seed2: runs
        return True
    other = [x for x in table.columns if x not in table.roles and not _is_numeric(table[x])]
    other = [x for x in other if role_of(x) in ("", "setting") and x not in names]
    measures = [x for x in rests if mentions(x, words.MEASURE) and not r.gold]
    nested = any(re.search(r"[^\W\d]\.\w", x) for x in rests)
    named = table.of("setting", "path") or any(map(table.varies, other))
    return bool(names) and not (named or nested or measures[1:] or any(map(is_measure, measures)))


def _also_settings(table: Table, numeric: Sequence[str], names: Sequence[str]) -> list[str]:
    """With a row for each seed, `step` or `model` can only be the name of one more setting."""
    seeds = [x for x in table.columns if role_of(x) == "seed" and table.count(x) == len(table) > 1]
    whole = [x for x in numeric if all(str(y).isdigit() for y in table[x].values[:200])]
    odd = [x for x in numeric if role_of(x) in ("step", "setting", "task", "kind") and seeds]
    return [x for x in odd if x not in whole or set(names) <= set(whole)]


def _side_by_side(table: Table, names: list[str], r: Request) -> Table:
    summary = "mean|avg|average|all|total|diff|difference|gain|delta"
    while len(names) > 2 and re.fullmatch(summary, plain_name(last := names[-1])) and not r.only:
        # "all" may be a setting, as in an ablation. pandas' margins give a row of that name too.
        if plain_name(last) == "all" and not any(last in x.levels for x in table.columns.values()):
            choices = [["--only", *names], ["--only", *names[:-1]]]
            raise Question(choices, "is the column {name!r} a setting?", name=last)
        r.notes.append(tr("Left out the column {name!r}, as a summary.", name=names.pop()))
    for name in names if len(table) > 2 and not r.only else ():
        if (np.diff(table[name].numbers) == 1).all() and table[name].numbers[0] in (0, 1):
            choices = [[f"--{x}-column", name] for x in ("seed", "example", "step")]
            choices.append(["--only", *names])  # it counts the rows, yet it might be scores
            raise Question(choices, "is the column {name!r} a setting?", name=name)
    texts = np.array([table[x].where(_is_word) for x in names]).all(axis=0) & (not r.gold)
    for row in np.flatnonzero(texts):
        if len({table[x][row] for x in names}) == len(names) > 1:
            raise csv_files.another_header(table.files[row], table.lines[row])
    if r.scoring == "roc_auc" and np.allclose(sum(table[x].numbers for x in names), 1, atol=0.02):
        raise _which(table, names, tr("these are each class's probability. Which is the positive?"))
    has = {role_of(x) for x in table.columns}  # beside seeds, run1 and run2 are settings
    parts = {x: apart(x, ("fold",) if "seed" in has else ("seed", "fold", "run")) for x in names}
    rests = {rest for rest, _ in parts.values()}
    if len(rests) == 1:
        long = melted(table, {x: numbers for x, (_, numbers) in parts.items()})
        return replace(long, metric=rests.pop() or tr("score"))
    long = melted(table, {x: {"setting": rest, **numbers} for x, (rest, numbers) in parts.items()})
    long = replace(long.having({}, setting="setting"), metric=tr("score"), curves=False)
    return unfolded(long, SCORE)


def _is_word(x: Any) -> bool:
    return isinstance(x, str) and bool(re.fullmatch(r"\D+", identity(x)))


def _which(table: Table, names: Sequence[str], cause: str) -> BadInput:
    """Offer the patterns that fit several of these columns, and then the columns themselves."""
    fills = defaultdict(set)
    for name in [x for x in names if mentions(x, words.MEASURE)][:2000] or names[:2000]:
        shape = re.sub(r"(^|(?<!\d)\.|seed[_ -]?)\d+(?=$|[._])", r"\1{seed}", name, count=1)
        keys = re.split(r"((?<!\d)\.|\.(?!\d))" if re.search(r"\D\.|\.\D", shape) else "(_)", shape)
        for i in range(0, len(keys), 2):
            ends = [(i, i + 1)] if "." in keys else [(0, i + 1), (i, len(keys))]
            for start, end in ends:
                fill = "".join(keys[start:end])
                if not mentions(fill, f"{words.MEASURE}|{words.SUMMARY}|seed|train|val.*|test"):
                    fills["".join([*keys[:start], "{setting}", *keys[end:]])].add(fill)
    patterns = sorted((x for x in fills if len(fills[x]) > 1), key=lambda x: "{seed}" not in x)
    if any(role_of(x) == "setting" and table.varies(x) for x in table.columns):
        patterns = ["{seed}"] * all(map(is_number, names))  # the rows name the settings already
    if not names:
        return BadInput("no column holds numbers. There are {names}.", names=quoted(table.columns))
    choices = (["--metric", x] for x in [*patterns[:4], *names[:6]])
    return Question(choices, "{cause} There are {names}.", cause=cause, names=quoted(names, 5))
