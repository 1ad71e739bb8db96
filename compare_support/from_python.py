"""What a caller in Python hands over, into the table: a mapping, records or a DataFrame."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from dataclasses import replace
from typing import Any

import numpy as np

from common_support.cells import identity, is_number
from common_support.json_files import as_cell
from common_support.wording import BadInput, tr
from compare_support.flags import Question, Request
from compare_support.scores import by_pattern, from_json
from compare_support.table import POSITION, SCORE, Column, Table, column, constant, stacked
from compare_support.words import HOLE, apart, role_of

NAME = "results"


def read_given(given: Any, r: Request) -> Table:
    index = getattr(getattr(given, "index", None), "names", [])
    if index[1:] or (
        any(index) and (hasattr(given, "columns") or role_of(str(index[0])) == "seed")
    ):
        given = given.reset_index()  # which also makes a table of a Series that groupby left
    if hasattr(given, "columns"):
        return _from_frame(given, r)
    records = isinstance(given, list) and all(isinstance(x, Mapping) for x in given)
    if records or (isinstance(given, Mapping) and (HOLE.search(r.metric or "") or "seed" in given)):
        return replace(from_json([(0, _plain(given))], NAME, r), curves=False)
    if hasattr(given, "items") and len(given):
        return _from_mapping(given, r)
    raise BadInput("give a mapping of each setting to its scores, records, a DataFrame, or paths.")


def _plain(value: Any) -> Any:
    """NumPy's, torch's and pandas' numbers and arrays as Python's own."""
    if isinstance(value, Mapping):
        return {str(key): _plain(x) for key, x in value.items()}
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(map(_plain, value)) if isinstance(value, list | range) else value


def _from_frame(frame: Any, r: Request) -> Table:
    if not len(frame):
        raise BadInput("{path} holds no scores. Check it, and --metric.", path=NAME)
    if frame.index.dtype.kind not in "iu":  # names, and not just the rows' numbers
        frame = frame.reset_index()
    columns = {}
    for name, cells in frame.items():
        name = ".".join(map(str, name if isinstance(name, tuple) else [name])).strip(".")
        if name in columns:
            raise BadInput("two columns have one name. Rename one.")
        columns[name] = column(map(as_cell, cells.astype(object).where(cells.notna(), None)))
    table = Table(columns, constant(NAME, len(frame)), np.arange(1, len(frame) + 1))
    return by_pattern(table, r.metric) if HOLE.search(r.metric or "") else table


def _from_mapping(settings: Any, r: Request) -> Table:
    """{setting: runs}. The labels and clusters, if any, stand beside each run's examples."""
    beside = {x: _items(vars(r)[x]) for x in ("gold", "cluster") if vars(r)[x] is not None}
    if not all(isinstance(x, list) for x in beside.values()):
        raise BadInput("with a mapping, give --gold and --cluster an item for each example.")
    if "gold" in beside and r.metric and not r.scoring:
        raise BadInput("with --gold, it is --scoring that names the metric.")
    runs = [(str(x), *run) for x, each in settings.items() for run in _runs(x, each, beside)]
    # The trap: pandas lines Series up by their index, and we go by place.
    series = [x for x in (r.gold, r.cluster, *(run for *_, run in runs)) if hasattr(x, "iloc")]
    if len({frozenset(x.index) for x in series}) < len({tuple(x.index) for x in series}):
        raise BadInput("some Series have one index in two orders. Line them up with sort_index().")
    tables = []
    for name, fields, run in runs:
        if isinstance(run, Mapping) and not (beside or r.example_column or _are_numbers(run)):
            if r.metric not in run:  # as in {"acc": 0.8, "loss": 0.3}
                raise Question((["--metric", str(x)] for x in run), "which are the scores?")
            run = run[r.metric]
        items, columns = _items(run), {}
        if isinstance(items, list):
            if not (beside or isinstance(run, Mapping)) and (len(items) == 2 or type(run) is tuple):
                raise BadInput("{name} has a tuple or a pair. Give {{seed: score}}.", name=name)
            places = run if isinstance(run, Mapping) else range(len(items))
            columns = {POSITION: column(map(str, places))}
        items = items if columns else [items]
        if not items or any(len(x) != len(items) for x in beside.values()):
            raise BadInput("each run of {name} needs an item for each example.", name=name)
        scores = _cells(items, r, SCORE)
        n, where = len(scores.codes), name + "".join(f"[{x}]" for x in fields.values())
        columns |= {x: replace(constant(y, n), exact=False) for x, y in fields.items()}
        columns |= {"setting": constant(name, n), SCORE: scores}
        tables.append(Table(columns, constant(where, n), np.zeros(n, int), {"setting": "setting"}))
    shared = {name: _cells(x, r, name) for name, x in beside.items()}
    shared = {name: replace(x, codes=np.tile(x.codes, len(runs))) for name, x in shared.items()}
    vars(r).update({name: name for name in beside})
    return replace(stacked(tables).having(shared), metric=r.metric or tr("score"))


def _runs(name: object, given: Any, beside: dict[str, Any]) -> Iterator[tuple[dict[str, str], Any]]:
    """Each run, with the fields that its key gives."""
    field = getattr(getattr(given, "index", None), "name", None)
    if hasattr(given, "columns") or (isinstance(given, tuple) and len(given) == 2):
        raise BadInput("{name} has a tuple or a pair. Give {{seed: score}}.", name=name)
    if isinstance(given, Mapping) or (field and not beside):
        for key, run in given.items():
            rest, numbers = apart(text := identity(str(key)))
            if not (field or text.lstrip("-").isdigit() or (numbers and not rest)):
                choices = (["--metric", x] for x in ("{seed}.{setting}", "{setting}.{task}"))
                raise Question(choices, "the key {key!r} is no seed, or whole number.", key=key)
            yield numbers if numbers and not rest else {str(field or "seed"): text}, run
        return
    runs = list(given) if isinstance(given, list | tuple) else _items(given)
    if not isinstance(runs, list) or any(len(runs) == len(x) for x in beside.values()):
        runs = [given]  # one run, with an item for each example
    if not runs:
        raise BadInput("{path} holds no scores. Check it, and --metric.", path=name)
    lists = any(isinstance(run, Sized) and getattr(run, "ndim", 1) for run in runs)
    for i, run in enumerate(runs):
        yield {"run": str(i)} if lists and len(runs) > 1 else {}, run


def _are_numbers(keys: Iterable[object]) -> bool:
    return all(is_number(str(key)) for key in keys)


def _items(value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(value.values() if isinstance(value, Mapping) else value)
    return value


def _cells(items: list[Any], r: Request, name: str) -> Column:
    if callable(r.scoring) and name != "cluster":  # the user's function gets the user's objects
        return Column([(x,) for x in items], np.arange(len(items)))
    return column(str(as_cell(item)) for item in items)
