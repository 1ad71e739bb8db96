"""Which cells are the scores? Afterwards the table has a row for each of them (rule 2)."""

from dataclasses import replace

import numpy as np
import pandas as pd

from backstage.common.cells import columns_called, identity, is_number, plain_name
from backstage.common.json_files import UNNAMED
from backstage.common.words import tr
from backstage.compare.flags import Request, check_metric_agrees_with_scoring
from backstage.compare.names import (
    CONTENTS,
    mentions_a_measure,
    own_name,
    role_of,
    stem_of,
    taken_apart,
)
from backstage.compare.reading.files import with_hole
from backstage.compare.reading.patterns import (
    HOLE,
    Fields,
    fit,
    is_pattern,
    is_reserved,
    metric_named_by,
)
from backstage.compare.reading.published import stands_beside_a_mean
from backstage.compare.reading.raw_table import (
    SCORE,
    RawTable,
    count_of,
    holds_lists,
    holds_numbers,
    is_blank,
    key_of,
)
from backstage.compare.reading.roles import with_roles_of_holes
from backstage.compare.tidy import each_text

SAVED_RUNS = ["setting", "seed", "accuracy", "fingerprint"]  # the first columns of --save
SAVED_MARKS = ["setting", "seed", "example", "correct", "marks version"]  # and of --save-marks

_HEADER = "\theader"


def with_scores(table: RawTable, request: Request) -> RawTable:
    """If the scores are in doubt, the table comes back without any."""
    metric = request.metric or _score_of_a_saved_lecture(table)
    if metric is not None and is_pattern(metric):
        return _by_pattern(table, metric, request)
    named = [] if metric is None else _columns_of(metric, table)
    if metric is not None and named:
        return _as_one_score(table, named, name=stem_of(named[0]) if metric.isdigit() else metric)

    # From here on, --metric only says what the columns of the settings measure.
    chosen = [name for name in table.names_without_a_role if _setting_in(name) in request.only]
    if chosen and not request.by and set(request.only) == set(map(_setting_in, chosen)):
        return _as_settings(table, chosen, metric, request)
    return _with_the_only_possible_scores(table, request)


def _with_the_only_possible_scores(table: RawTable, request: Request) -> RawTable:
    has_a_setting = _something_names_the_setting(table)
    candidates = _candidates(table, has_a_setting, request)
    if table.has("gold"):
        candidates = _without_remarks(table, candidates, has_a_setting)
    stems = list(dict.fromkeys(map(stem_of if has_a_setting else _setting_in, candidates)))
    is_alone = has_a_setting or candidates == _free_columns(table)
    if len(stems) == 1 and request.metric is None and is_alone:
        return _as_one_score(table, candidates, name=stems[0])
    if candidates == [UNNAMED] and request.metric and is_alone and not table.has("gold"):
        return _as_one_score(table, candidates, name=request.metric)  # --metric names bare numbers

    has_no_header = table.names[:2] == ["1", "2"]
    could_be_settings = not has_a_setting and not has_no_header
    if len(stems) == 2 and could_be_settings and not any(map(mentions_a_measure, stems)):
        _ask_about_a_needless_role(table)
        return _as_settings(table, candidates, request.metric, request)

    sentence = tr("Say which column holds the scores.")
    if request.metric is not None:
        name = request.metric
        sentence = tr("There is no single column {name!r}. Say which holds the scores.", name=name)
    return _in_doubt(table, sentence, candidates, offers_only=not has_a_setting)


def _score_of_a_saved_lecture(table: RawTable) -> str | None:
    names = [plain_name(name) for name in table.names]
    if names[: len(SAVED_RUNS)] == SAVED_RUNS:
        return "accuracy"
    return "correct" if names[: len(SAVED_MARKS)] == SAVED_MARKS else None


def _columns_of(metric: str, table: RawTable) -> list[str]:
    """One column, by its name or its number. Or several, such as acc_seed0 and acc_seed1."""
    free = table.names_without_a_role
    found = columns_called(metric, free)
    if not found and metric.isdigit():
        found = [name for name in table.names[int(metric) - 1 : int(metric)] if name in free]
    if found:
        return found if len(found) == 1 else []
    return [name for name in free if plain_name(stem_of(name)) == plain_name(metric)]


def _something_names_the_setting(table: RawTable) -> bool:
    free = table.names_without_a_role
    by_name = [name for name in free if role_of(name) == "setting" and table.varies(name)]
    by_path = [name for name in free if name in table.path_columns]
    return table.has("setting") or len(by_name + by_path) > 0


def _free_columns(table: RawTable) -> list[str]:
    """Those of which neither a flag nor a name says that they hold something else."""
    names = [name for name in table.names_without_a_role if name not in table.path_columns]
    return [name for name in names if not is_reserved(name) and own_name(name) not in CONTENTS]


def _candidates(table: RawTable, has_a_setting: bool, request: Request) -> list[str]:
    """The columns that could hold scores. Predictions need not be numbers."""
    candidates = []
    for name in _free_columns(table):
        cells = table.values(name)
        if all(map(is_blank, cells)):  # it may be a setting whose runs have all failed
            if not has_a_setting or stem_of(name) != name:
                candidates.append(name)
        elif request.has_gold or holds_numbers(cells) or mentions_a_measure(name):
            candidates.append(name)

    has_one_row_each = not any(role_of(name) in ("seed", "fold", "run") for name in table.names)
    if has_a_setting and has_one_row_each:  # as in a paper's table, with mean, sd and n
        means = [name for name in candidates if not stands_beside_a_mean(name, candidates)]
        return means or candidates
    return candidates


def _without_remarks(table: RawTable, candidates: list[str], has_a_setting: bool) -> list[str]:
    """A column that never varies needs no role. But a model may well give one answer always."""
    labels = {identity(cell) for cell in table.values(table.columns_of("gold")[0])}
    are_numbers = any(map(is_number, labels))

    def is_a_remark(name: str) -> bool:
        if table.varies(name):
            return False
        cell = "".join(table.values(name))
        if is_blank(cell):  # unless it is the baseline, or a run, that has left no predictions
            return name != candidates[0] and stem_of(name) == name
        may_be_a_forecast = is_number(cell) and are_numbers
        return identity(cell) not in labels and not may_be_a_forecast

    others = [name for name in candidates if not is_a_remark(name)]
    return others if len(others) >= (1 if has_a_setting else 2) else candidates


def _in_doubt(table: RawTable, sentence: str, candidates: list[str], offers_only: bool) -> RawTable:
    flags = ["--metric COLUMN", "--scoring NAME" if table.has("gold") else "--gold COLUMN"]
    if len(candidates) > 1:
        flags.append("--ignore COLUMN")
    if offers_only:
        flags.append("--only NAME NAME")
    has_lists = any(holds_lists(table.values(name)[:1]) for name in candidates)
    if has_lists or any(own_name(name) != plain_name(name) for name in candidates):
        flags.append("--metric PATTERN")
    if has_lists:
        flags += ["--unpaired, --folds K", "--at last"]
    table.ask(sentence, flags, candidates)
    return replace(table, cells=table.cells.drop(columns=SCORE, errors="ignore"))


def _ask_about_a_needless_role(table: RawTable) -> None:
    """In seed,constant,cosine,step the last column is a setting, whatever it is called."""
    with_a_role = [
        name for name in table.names if is_reserved(name) and name not in table.path_columns
    ]
    with_a_role = list(dict.fromkeys(with_a_role + table.columns_of(*table.roles)))
    for name in table.names_without_a_role:
        others = [other for other in with_a_role if other != name and other in table.cells]
        is_in_doubt = role_of(name) in ("step", "run") and holds_numbers(table.values(name))
        if is_in_doubt and others and count_of(key_of(table.cells, others)) == len(table.cells):
            sentence = tr("Say whether {name!r} is a setting too.", name=name)
            table.ask(sentence, ["--only NAME NAME", "--ignore COLUMN"], [name])


# ---- From columns to rows ----------------------------------------------------------------------


def _as_one_score(table: RawTable, columns: list[str], name: str) -> RawTable:
    table = _melted(table, {column: _pieces_of(column) for column in columns})
    is_nameless = name == UNNAMED or name.isdigit()
    return replace(table, metric="" if is_nameless else name, score_columns=columns)


def _as_settings(
    table: RawTable, columns: list[str], metric: str | None, request: Request
) -> RawTable:
    # The other columns of scores are settings that we do not compare.
    others = [name for name in _free_columns(table) if name not in columns]
    unwanted = [name for name in others if _has_a_number_of_its_own(table, name)]
    unwanted = [name for name in unwanted if not any(name in text for text in request.where)]
    table = replace(table, cells=table.cells.drop(columns=unwanted))

    check_metric_agrees_with_scoring(request)
    fields = {}
    for name in columns:
        setting = _setting_in(name)
        fields[name] = {"{setting}": setting} | (_pieces_of(name) if setting != name else {})
    table = _melted(table, fields)
    return replace(table, metric=metric or "", score_columns=columns, is_side_by_side=True)


def _setting_in(column: str) -> str:
    """The column ours_run2 is of the setting ours. But a column run2 is itself a setting."""
    stem, numbers = taken_apart(column)
    return column if not stem and list(numbers) == ["run"] else stem


def _has_a_number_of_its_own(table: RawTable, name: str) -> bool:
    """Whether some row has a number here that no other has, which is rare in a factor."""
    return holds_numbers(table.values(name)) and table.cells[name].value_counts().min() == 1


def _pieces_of(column: str) -> Fields:
    _, numbers = taken_apart(column)
    return {f"{role} in name": number for role, number in numbers.items()}


def _by_pattern(table: RawTable, pattern: str, request: Request) -> RawTable:
    if not table.has_scores:  # otherwise the pattern has been followed down the keys of JSON
        fitting = {}
        for name in table.names_without_a_role:
            found = fit(pattern, name)
            is_a_field = is_reserved(name) or name in table.path_columns
            if found is not None and not is_a_field and _could_be_scores(table, name, request):
                fitting[name] = found.fields
        if pattern == "{setting}":
            _ask_about_a_needless_role(table)
        if fitting:
            table = _melted(table, fitting)
    if not table.has_scores or table.cells[SCORE].isna().all():
        sentence = tr("The pattern {pattern!r} fits no score.", pattern=pattern)
        return _in_doubt(table, sentence, _free_columns(table), offers_only=False)

    metric = metric_named_by(pattern)
    is_side_by_side = HOLE.findall(pattern) == ["{setting}"] and not metric
    return replace(table, metric=metric, score_columns=[pattern], is_side_by_side=is_side_by_side)


def _could_be_scores(table: RawTable, name: str, request: Request) -> bool:
    cells = table.values(name)
    is_one_word = len(cells) == 1  # such as "crashed" or nothing, for a setting that has failed
    return request.has_gold or holds_numbers(cells) or is_one_word


def _melted(table: RawTable, fields_by_column: dict[str, Fields]) -> RawTable:
    """A row for each cell of these columns. What a header says goes into new columns."""
    columns = list(fields_by_column)
    if len(columns) == 1 and not fields_by_column[columns[0]]:
        return replace(table, cells=table.cells.rename(columns={columns[0]: SCORE}))

    others = [name for name in table.cells if name not in columns]
    cells = table.cells.melt(others, columns, var_name=_HEADER, value_name=SCORE)
    has_another_score = np.tile(table.cells[columns].notna().any(axis=1), len(columns))
    cells = cells[cells[SCORE].notna() | ~has_another_score]  # a file may lack some of the columns
    headers = cells[_HEADER]
    table = replace(table, cells=cells.drop(columns=_HEADER).reset_index(drop=True))

    for field in dict.fromkeys(field for fields in fields_by_column.values() for field in fields):
        value_of = {name: fields.get(field, "") for name, fields in fields_by_column.items()}
        values: pd.Categorical = each_text(headers, value_of.__getitem__)
        table = with_hole(table, field, values)
    return with_roles_of_holes(table)
