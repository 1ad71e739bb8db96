"""A mapping, records or a DataFrame into one table. A thing's type says what it is."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from backstage.common.cells import identity, is_number
from backstage.common.json_files import UNNAMED, flattened
from backstage.common.words import BadInput, tr
from backstage.compare.flags import Request, check_metric_agrees_with_scoring
from backstage.compare.names import NO_DIRECTION, direction_of, role_of, taken_apart
from backstage.compare.questions import Question
from backstage.compare.reading.files import no_scores
from backstage.compare.reading.json_records import Record, frame_of_json, frame_of_records, text_of
from backstage.compare.reading.lists import POSITION
from backstage.compare.reading.patterns import is_pattern, is_reserved
from backstage.compare.reading.raw_table import FILE, LINE, RawTable, is_blank, with_comments_marked
from backstage.compare.tidy import each_text
from significance import have_one_order

NAME = "results"  # what messages call the input, in place of a file's name
MOST_RUNS_IN_A_LIST = 30  # a longer list of numbers might as well be examples, so we ask


def read_objects(request: Request, objects: list[Any]) -> RawTable:
    """A user's scoring function must get the user's own predictions. Those go into `objects`."""
    given = request.given
    notes: list[str] = []
    if isinstance(given, pd.Series) and _index_holds_fields(given):
        given = given.reset_index()
    is_keyed = isinstance(given, Mapping | pd.Series) and len(given) > 0
    is_read_as_json = is_pattern(request.metric) or _is_columns(given, request)
    if is_keyed and (request.by_example or not is_read_as_json):
        return RawTable(_frame_of_settings(given, request, objects, notes), notes=notes)
    if is_keyed or _is_table(given):
        return RawTable(_frame_of_table(given, NAME, request, notes), notes=notes)
    raise BadInput("give a mapping of each setting to its scores, records, a DataFrame, or paths.")


# ---- What kind of thing is it? -----------------------------------------------------------------


def _index_holds_fields(series: pd.Series) -> bool:
    """Otherwise the index holds the names of the settings."""
    names = series.index.names
    return len(names) > 1 or role_of(str(names[0])) not in (None, "setting")


def _is_table(value: Any) -> bool:
    """Whether it is a DataFrame, or records: a list or a tuple of mappings."""
    if isinstance(value, list | tuple) and len(value) > 0:
        return all(isinstance(item, Mapping) for item in value)
    return isinstance(value, pd.DataFrame)


def _is_columns(value: Any, request: Request) -> bool:
    """Whether it is like {"seed": [0, 1], "cnn": [0.8, 0.7]}, where some key is not a setting."""
    if not isinstance(value, Mapping):
        return False
    for cells in value.values():
        is_a_list = _is_several(cells) and hasattr(cells, "__len__")
        if not is_a_list or isinstance(cells, Mapping) or _is_table(cells):
            return False
    flagged = [name for names in request.columns_by_role.values() for name in names]
    if any(str(key) in (request.metric, *flagged) for key in value):
        return True
    return any(_is_no_setting(str(key), cells) for key, cells in value.items())


def _is_no_setting(name: str, cells: Any) -> bool:
    holds_words = all(isinstance(cell, str) and not is_number(cell) for cell in cells)
    return (
        is_reserved(name) or direction_of(name) != NO_DIRECTION or (holds_words and len(cells) > 0)
    )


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


def _frame_of_table(given: Any, name: str, request: Request, notes: list[str]) -> pd.DataFrame:
    if len(given) == 0:
        raise no_scores(name)
    if isinstance(given, pd.DataFrame):
        return with_comments_marked(_as_text(given, name))
    value = _as_json(given)
    if _is_columns(given, request) and not is_pattern(request.metric):
        if len({len(cells) for cells in value.values()}) > 1:
            raise BadInput("these lists are columns, but their lengths differ. Fill in with None.")
        value = [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    frame = frame_of_json([(0, value)], name, request, notes)
    if len(frame) == 0:
        raise no_scores(name)
    return with_comments_marked(frame)


def _with_the_index_as_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """Each level of the index is a column, unless it is one already, or only numbers the rows."""
    wanted = []
    for level, name in enumerate(frame.index.names):
        values = frame.index.get_level_values(level)
        only_numbers_the_rows = name is None and values.dtype.kind in "iu"
        is_a_column_too = name in list(frame.columns) and values.equals(pd.Index(frame[name]))
        if not only_numbers_the_rows and not is_a_column_too:
            wanted.append(level)
    if wanted:
        frame = frame.reset_index(level=wanted, allow_duplicates=True)
    return frame.reset_index(drop=True)


def _as_text(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    frame = _with_the_index_as_columns(frame)
    columns: dict[str, Any] = {FILE: name, LINE: np.arange(1, len(frame) + 1)}
    for label, cells in frame.items():
        parts = label if isinstance(label, tuple) else [label]  # a header may have several rows
        column = ".".join(map(str, parts)).strip(".")
        if column in columns:
            raise BadInput("two columns have one name: {names}. Rename one.", names=repr(column))
        if cells.dtype.kind in "biuf" or isinstance(cells.dtype, pd.StringDtype):
            texts = pd.Series(each_text(cells, text_of)).astype(object)
        else:  # it may hold lists, which `each_text` could not tell apart
            texts = pd.Series([text_of(cell) for cell in cells], dtype=object)
        columns[column] = texts.where(cells.notna(), "")
    return pd.DataFrame(columns)


# ---- A mapping from each setting to its runs ---------------------------------------------------


def _frame_of_settings(
    settings: Any, request: Request, objects: list[Any], notes: list[str]
) -> pd.DataFrame:
    by_example = request.by_example
    _check_lists_by_example(request)

    def as_cell(items: list[Any]) -> Any:
        if request.scoring_function is None:
            return items
        objects.extend(items)
        return list(range(len(objects) - len(items), len(objects)))  # their places among those

    shared: Record = {}  # what every run has
    if "gold" in by_example:
        shared["{gold}"] = text_of(as_cell(_as_list(by_example["gold"])))
    if "cluster" in by_example:
        shared["{cluster}"] = text_of(_as_list(by_example["cluster"]))

    score = request.metric or UNNAMED
    frames = []
    arrays = list(by_example.values())
    for key, given in settings.items():
        name = _name_of_setting(key)
        if not by_example and (_is_table(given) or _is_columns(given, request)):
            frames.append(
                _frame_of_table(given, name, request, notes).assign(**{"{setting}": name})
            )
            continue
        records = []
        for fields, run in _runs_of(given, name, request):
            record = _record_of_run(run, name, score, request)
            if by_example:
                record[score] = as_cell(record[score])
            place = name + "".join(f"[{value}]" for value in fields.values())
            records.append({FILE: place, "{setting}": name} | fields | shared | record)
            arrays.append(run)
        frames.append(frame_of_records(records, name, request, notes))
    if not have_one_order(arrays):
        raise BadInput("some Series have one index in two orders. Line them up with sort_index().")
    return pd.concat(frames, ignore_index=True)


def _check_lists_by_example(request: Request) -> None:
    lists = request.by_example.values()
    if not all(_is_several(items) and hasattr(items, "__len__") for items in lists):
        raise BadInput("with a mapping, give --gold and --cluster an item for each example.")
    check_metric_agrees_with_scoring(request)


def _name_of_setting(key: Any) -> str:
    if not isinstance(key, str) and (key is None or is_blank(str(key))):
        raise BadInput("a setting is called {key}. Give it a name in text.", key=key)
    return str(key)


def _runs_of(given: Any, name: str, request: Request) -> list[tuple[Record, Any]]:
    """For each run: what its key says, such as {"{seed}": "3"}, and its value."""
    if isinstance(given, pd.DataFrame) or (isinstance(given, tuple) and len(given) == 2):
        raise _tuple_or_pair(name)
    index_name = given.index.name if isinstance(given, pd.Series) else None
    if isinstance(given, Mapping):
        runs = [(_fields_of_key(key), value) for key, value in given.items()]
    elif index_name and not request.by_example:
        runs = [({str(index_name): str(key)}, value) for key, value in given.items()]
    else:
        runs = _runs_of_a_list(given, request)
    if not runs:
        raise no_scores(name)
    return runs


def _fields_of_key(key: Any) -> Record:
    """A key is a seed, or a word with a number, such as "fold1"."""
    text = identity(str(key))
    if text.removeprefix("-").isdigit():
        return {"{seed}": text}
    stem, numbers = taken_apart(text)
    if numbers and not stem:
        return {f"{{{role}}}": number for role, number in numbers.items()}
    sentence = tr("the key {key!r} is not a seed. Say with a pattern what the keys mean.", key=key)
    raise Question(sentence, ["--metric PATTERN"])


def _runs_of_a_list(given: Any, request: Request) -> list[tuple[Record, Any]]:
    if not _is_several(given):
        return [({}, given)]
    values = _as_list(given)
    if any(len(values) == len(items) for items in request.by_example.values()):
        return [({}, given)]  # one run, with an item for each example
    flags_name_the_rows = request.seed_column or request.step_column or request.example_column
    is_long = len(values) > MOST_RUNS_IN_A_LIST and not (request.unpaired or request.folds)
    may_be_examples = is_long or request.metric == "correct"
    are_numbers = not any(map(_is_several, values))
    if are_numbers and (flags_name_the_rows or may_be_examples):
        return [({}, value) for value in values]
    role = "{fold}" if request.folds else "{run}"
    return [({role: str(place)}, value) for place, value in enumerate(values)]


def _record_of_run(run: Any, name: str, score: str, request: Request) -> Record:
    """A run is a score, a mapping of its fields, or an item for each example or step."""
    by_example = request.by_example
    if not _is_several(run):
        if by_example:
            raise _not_for_each_example(name)
        return {score: run}
    is_keyed = isinstance(run, Mapping)
    has_named_fields = is_keyed and not all(is_number(str(key)) for key in run)
    if has_named_fields and not by_example and not request.example_column:
        return flattened(_as_json(run))

    items = _as_list(run)
    may_be_seed_and_score = isinstance(run, tuple) or len(items) == 2
    if may_be_seed_and_score and not is_keyed and not by_example:
        raise _tuple_or_pair(name)
    if not items or any(len(each) != len(items) for each in by_example.values()):
        raise _not_for_each_example(name)
    return {score: items, POSITION: list(map(str, run))} if is_keyed else {score: items}


def _tuple_or_pair(name: str) -> BadInput:
    return BadInput("{name} has a tuple or a pair. Give {{seed: score}}.", name=name)


def _not_for_each_example(name: str) -> BadInput:
    return BadInput("each run of {name} needs an item for each example.", name=name)
