"""Step 1, for a caller in Python: a mapping, records or a DataFrame into the table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from common_support.cells import identity, is_number
from common_support.json_files import as_cell
from common_support.wording import BadInput, tr
from compare_support.flags import Request
from compare_support.from_json import no_scores, table_of_json
from compare_support.patterns import is_pattern, melted_by_pattern
from compare_support.questions import Hint, Question
from compare_support.reshaping import from_records, stacked, with_setting
from compare_support.table import POSITION, Column, Table, column_of, constant_column
from compare_support.words import Role, is_well_known, role_of, taken_apart

NAME = "results"  # what messages call the input, in place of a file's name

ByExample = dict[Role, Any]  # the lists that were given as gold= and cluster=


@dataclass(frozen=True)
class Untouched:
    """A cell that holds a user's own object, for the user's own scoring function."""

    value: Any


@dataclass(frozen=True)
class _Run:
    fields: dict[str, str]  # what its key says, such as {"seed": "3"}
    value: Any  # a score, an array, or a mapping


def read_given(given: Any, by_example: ByExample, request: Request) -> Table:
    if _is_series(given) and _index_holds_fields(given):
        given = given.reset_index()
    is_by_setting = hasattr(given, "items") and not _is_frame(given) and len(given) > 0
    if is_by_setting and by_example:
        return _from_settings(given, by_example, request)
    if by_example:
        raise BadInput("with a table, --gold and --cluster name a column.")

    if is_by_setting and not is_pattern(request.metric) and not _is_columns(given, request):
        return _from_settings(given, by_example, request)
    if is_by_setting or _is_table(given):
        return _from_table(given, NAME, request)
    raise BadInput("give a mapping of each setting to its scores, records, a DataFrame, or paths.")


# ---- What kind of thing is it? We do not import pandas to find out -----------------------------


def _is_frame(value: Any) -> bool:
    return hasattr(value, "columns")


def _is_series(value: Any) -> bool:
    return hasattr(value, "iloc") and not _is_frame(value)


def _index_holds_fields(series: Any) -> bool:
    """Otherwise the index holds the names of the settings."""
    names = series.index.names
    return len(names) > 1 or role_of(str(names[0])) == "seed"


def _is_table(value: Any) -> bool:
    """Whether it is a DataFrame, or records: a list or a tuple of mappings."""
    if isinstance(value, list | tuple) and len(value) > 0:
        return all(isinstance(item, Mapping) for item in value)
    return _is_frame(value)


def _is_columns(value: Any, request: Request) -> bool:
    """Whether it is like {"seed": [0, 1], "cnn": [0.8, 0.7]}, where some key is not a setting."""
    if not isinstance(value, Mapping):
        return False
    if not all(hasattr(cells, "__len__") and _is_several(cells) for cells in value.values()):
        return False
    if any(isinstance(cells, Mapping) or _is_table(cells) for cells in value.values()):
        return False
    flagged = {request.metric, *request.columns_by_role.values()}
    if any(str(name) in flagged or is_well_known(str(name)) for name in value):
        return True
    return any(_holds_no_scores(str(name), _as_list(cells)) for name, cells in value.items())


def _holds_no_scores(name: str, cells: list[Any]) -> bool:
    """It holds words, or it is named like a field and holds no fractions."""
    if not cells:
        return False
    if all(isinstance(cell, str) and not is_number(cell.partition("±")[0]) for cell in cells):
        return True
    has_fractions = any(isinstance(cell, float) and cell % 1 > 0 for cell in cells)
    return role_of(name) is not None and not has_fractions and not any(map(_is_several, cells))


def _is_several(value: Any) -> bool:
    """Whether it is a list, an array or the like. NumPy's and torch's numbers are not."""
    if isinstance(value, str) or getattr(value, "ndim", None) == 0:
        return False
    return isinstance(value, Iterable)


def _as_list(values: Any) -> list[Any]:
    if isinstance(values, Mapping):
        return list(values.values())
    return list(values.tolist() if hasattr(values, "tolist") else values)


def _as_json(value: Any) -> Any:
    """The value as JSON would hold it: with only dicts, lists and plain values inside."""
    if isinstance(value, Mapping):
        return {str(key): _as_json(inner) for key, inner in value.items()}
    if _is_several(value):
        return [_as_json(item) for item in _as_list(value)]
    return value


# ---- A table: a DataFrame, records, or a mapping that is read as JSON is -----------------------


def _from_table(given: Any, name: str, request: Request) -> Table:
    if _is_frame(given):
        return _from_frame(given, name, request)
    value = _as_json(given)
    if _is_columns(given, request) and not is_pattern(request.metric):
        value = _rows_of(value)
    table = table_of_json([(0, value)], name, request)
    if table is None:
        raise no_scores(name)
    return table


def _rows_of(columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    if len({len(cells) for cells in columns.values()}) > 1:
        raise BadInput("these lists are columns, but their lengths differ. Fill in with None.")
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _from_frame(frame: Any, name: str, request: Request) -> Table:
    if len(frame) == 0:
        raise no_scores(name)
    only_numbers_the_rows = frame.index.dtype.kind in "iu" and frame.index.name is None
    if not only_numbers_the_rows:
        frame = frame.reset_index(drop=frame.index.name in list(frame.columns))

    columns = {}
    for label, cells in frame.items():
        parts = label if isinstance(label, tuple) else [label]  # a header may have several rows
        field = ".".join(map(str, parts)).strip(".")
        if field in columns:
            raise BadInput("two columns have one name. Rename one.")
        with_none_for_nan = cells.astype(object).where(cells.notna(), None)
        columns[field] = column_of(map(as_cell, with_none_for_nan))
    table = Table(columns, constant_column(name, len(frame)), np.arange(1, len(frame) + 1))
    if request.metric and is_pattern(request.metric):
        return melted_by_pattern(table, request.metric)
    return table


# ---- A mapping from each setting to its runs ---------------------------------------------------


def _from_settings(settings: Any, by_example: ByExample, request: Request) -> Table:
    _check_lists_by_example(by_example, request)
    tables = []
    arrays = list(by_example.values())
    for key, given in settings.items():
        name = _name_of_setting(key)
        if not by_example and (_is_table(given) or _is_columns(given, request)):
            tables.append(with_setting(_from_table(given, name, request), name))
            continue
        for run in _runs_of(given, name, by_example):
            tables.append(with_setting(_table_of_run(run, name, by_example, request), name))
            arrays.append(run.value)
    _check_series_line_up(arrays)

    if not all(table.has_scores for table in tables):  # their fields will say which are the scores
        return stacked([_with_scores_as_a_field(table, request) for table in tables])
    table = replace(stacked(tables), metric=request.metric or "", layout="keys")
    for role, items in by_example.items():
        cells = _cells(_as_list(items), as_objects=role == "gold", request=request)
        for_every_run = np.tile(np.arange(len(cells.codes)), len(tables))
        table = table.with_new_field(role, cells.take(for_every_run), role)
    return table


def _check_lists_by_example(by_example: ByExample, request: Request) -> None:
    if not all(_is_several(items) and hasattr(items, "__len__") for items in by_example.values()):
        raise BadInput("with a mapping, give --gold and --cluster an item for each example.")
    if (
        "gold" in by_example
        and request.metric
        and not (request.scoring or request.scoring_function)
    ):
        raise BadInput("with --gold, it is --scoring that names the metric.")


def _check_series_line_up(arrays: list[Any]) -> None:
    """The trap: pandas lines Series up by their index, and we go by place."""
    orders = {tuple(array.index) for array in arrays if _is_series(array)}
    if len({frozenset(order) for order in orders}) < len(orders):
        raise BadInput("some Series have one index in two orders. Line them up with sort_index().")


def _name_of_setting(key: Any) -> str:
    if not isinstance(key, str) and (key is None or identity(str(key)) == ""):
        raise BadInput("a setting is called {key}. Give it a name in text.", key=key)
    return str(key)


def _runs_of(given: Any, name: str, by_example: ByExample) -> list[_Run]:
    if _is_frame(given) or (isinstance(given, tuple) and len(given) == 2):
        raise _tuple_or_pair(name)
    index_name = given.index.name if _is_series(given) else None
    if isinstance(given, Mapping):
        runs = [_Run(_fields_of_key(key), value) for key, value in given.items()]
    elif index_name and not by_example:
        runs = [_Run({str(index_name): str(key)}, value) for key, value in given.items()]
    else:
        runs = _unnamed_runs(given, by_example)
    if not runs:
        raise no_scores(name)
    return runs


def _fields_of_key(key: Any) -> dict[str, str]:
    """A key is a seed, or a word with a number, such as "fold1"."""
    text = identity(str(key))
    if text.removeprefix("-").isdigit():
        return {"seed": text}
    stem, numbers = taken_apart(text)
    if numbers and not stem:
        return numbers
    hints = [
        Hint(["--metric", "{seed}.{setting}"], tr("seeds outside, and settings inside")),
        Hint(["--metric", "{setting}.{task}"], tr("settings outside, and datasets inside")),
        Hint(["--metric", f"{{setting}}.{key}"], tr("fields inside; name the one with the scores")),
    ]
    raise Question(tr("the key {key!r} is not a seed. What do the keys mean?", key=key), hints)


def _unnamed_runs(given: Any, by_example: ByExample) -> list[_Run]:
    if not _is_several(given):
        return [_Run({}, given)]
    values = _as_list(given)
    if any(len(values) == len(items) for items in by_example.values()):
        return [_Run({}, given)]  # one run, with an item for each example
    if len(values) > 1 and any(map(_is_several, values)):  # each run will have several rows
        return [_Run({"run": str(i)}, value) for i, value in enumerate(values)]
    return [_Run({}, value) for value in values]


def _table_of_run(run: _Run, name: str, by_example: ByExample, request: Request) -> Table:
    place = name + "".join(f"[{value}]" for value in run.fields.values())
    if _is_a_record(run.value) and not by_example and not request.example_column:
        table = from_records([_as_json(run.value)], place, lines=[0])
    elif _is_several(run.value):
        table = _table_of_items(run.value, place, name, by_example, request)
    elif by_example:
        raise _not_for_each_example(name)
    else:
        score = column_of([as_cell(run.value)])
        table = Table({}, constant_column(place, 1), np.zeros(1, int), scores=score)
    for field, value in run.fields.items():
        table = table.with_columns({field: constant_column(value, len(table), as_written=False)})
    return table


def _is_a_record(value: Any) -> bool:
    """Whether it is like {"acc": 0.8, "loss": 0.3}, and not like {100: 0.7, 200: 0.8}."""
    return isinstance(value, Mapping) and not all(is_number(str(key)) for key in value)


def _table_of_items(
    values: Any, place: str, name: str, by_example: ByExample, request: Request
) -> Table:
    """A row for each of one run's marks, predictions or steps."""
    items = _as_list(values)
    is_keyed = isinstance(values, Mapping)
    may_be_seed_and_score = isinstance(values, tuple) or len(items) == 2
    if may_be_seed_and_score and not is_keyed and not by_example:
        raise _tuple_or_pair(name)
    if not items or any(len(each) != len(items) for each in by_example.values()):
        raise _not_for_each_example(name)

    positions = values if is_keyed else range(len(items))
    return Table(
        columns={POSITION: column_of(map(str, positions))},
        files=constant_column(place, len(items)),
        lines=np.zeros(len(items), int),
        scores=_cells(items, as_objects=True, request=request),
    )


def _cells(items: list[Any], as_objects: bool, request: Request) -> Column:
    """Text cells, except that a user's scoring function must get the user's own objects."""
    if as_objects and request.scoring_function is not None:
        return Column([Untouched(item) for item in items], np.arange(len(items)))
    return column_of(str(as_cell(item)) for item in items)


def _with_scores_as_a_field(table: Table, request: Request) -> Table:
    """For a bare score among runs that are records. Usually it is None, for a run that failed."""
    if not table.has_scores:
        return table
    scores = {} if table.scores.is_missing.all() else {request.metric or "score": table.scores}
    return Table(table.columns | scores, table.files, table.lines, table.roles)


def _tuple_or_pair(name: str) -> BadInput:
    return BadInput("{name} has a tuple or a pair. Give {{seed: score}}.", name=name)


def _not_for_each_example(name: str) -> BadInput:
    return BadInput("each run of {name} needs an item for each example.", name=name)
