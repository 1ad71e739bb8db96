"""Step 2 begins: where are the scores? A pattern, a flag or a name says, or else we ask."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from common_support.cells import columns_called, identity
from common_support.csv_files import another_header
from common_support.wording import listed, tr
from compare_support.flags import Request
from compare_support.patterns import is_pattern
from compare_support.questions import Hint, Question
from compare_support.reshaping import melted, unfolded
from compare_support.score_cells import holds_only_0_and_1, is_numeric
from compare_support.table import Table, key_of
from compare_support.words import (
    MEASURE,
    PREDICTION,
    RUN_WORDS,
    SPREAD,
    SUMMARY,
    TRAINING,
    is_just,
    is_measure,
    mentions,
    numbers_in,
    role_of,
    stem_of,
    taken_apart,
)

SAVED_COLUMNS = {"setting", "seed", "accuracy", "fingerprint"}  # as the lecture's --save writes


def with_scores(table: Table, request: Request) -> Table:
    """The table with a row for each score. The fields that flags name have their roles by now."""
    if not table.has_scores:
        table = _found_scores(_with_a_row_for_each_seed(table), request)
    return unfolded(table, table.scores)


def _with_a_row_for_each_seed(table: Table) -> Table:
    """For an object whose lists are columns, as in {"seed": [1, 2], "cnn": [0.8, 0.7]}."""
    for name, column in table.columns.items():
        is_at_the_top = "." not in name
        if is_at_the_top and role_of(name) in ("seed", "fold") and column.holds_lists:
            return unfolded(table, column)
    return table


def _found_scores(table: Table, request: Request) -> Table:
    candidates = _candidates(table, request)
    if request.metric:
        named = _named_by_the_flag(table, request.metric, candidates)
        if named is not None:
            return named

    if chosen := _columns_of_only(table, request):
        others = [name for name in candidates if name not in chosen]
        return _side_by_side(table.with_role("unused", *others), chosen, request, split=False)
    if request.metric is None and (name := _plain_column_of_scores(table, candidates)):
        return _one_column(table, name)

    candidates = _with_oddly_named_ones(table, candidates)
    if _are_settings_or_runs(table, candidates) and _metric_only_names_them(
        table, candidates, request
    ):
        return _side_by_side(table, _with_empty_ones(table, candidates), request, split=True)
    raise _which_are_the_scores(table, candidates, request)


# ---- Which columns could hold scores? ----------------------------------------------------------


def _candidates(table: Table, request: Request) -> list[str]:
    """The columns whose names and cells allow that they hold scores, or predictions."""
    names = [name for name in table.columns if name not in table.roles and table[name].values]
    names = [name for name in names if role_of(name) is None]
    if table.has("gold") and request.scoring == "roc_auc":  # `pred` may hold labels, and not these
        return [name for name in names if is_numeric(table[name])]
    if table.has("gold"):
        return [name for name in names if mentions(name, PREDICTION)] or names

    names = [name for name in names if _holds_scores(table, name)]
    names = [name for name in names if not _is_a_spread(name)] or names
    if any(map(numbers_in, names)):  # beside seed1 and seed2, a column such as Mean is not a run
        names = [name for name in names if not _summarises_runs(name, names)]
    return names


def _holds_scores(table: Table, name: str) -> bool:
    """A column named like a measure counts even with odd cells, so that we can point at those."""
    has_digits = any(re.search(r"\d", str(value)) for value in table[name].values[:20])
    return is_numeric(table[name]) or (is_measure(name) and has_digits)


def _is_a_spread(name: str) -> bool:
    return mentions(name, SPREAD) and "±" not in name


def _summarises_runs(name: str, names: Sequence[str]) -> bool:
    stems = {stem_of(other) for other in names if numbers_in(other)}
    return is_just(name, SUMMARY) and len(stems) == 1


def _with_oddly_named_ones(table: Table, candidates: list[str]) -> list[str]:
    """With one row for each seed, a column such as `step` tells no rows apart. It may be a setting
    with an unlucky name, so we keep it, and checks.py will ask."""
    seeds = [name for name in table.columns if role_of(name) == "seed"]
    if len(table) < 2 or not any(table.count(name) == len(table) for name in seeds):
        return candidates
    names = []
    for name in table.columns:
        is_odd = role_of(name) in ("step", "setting", "task", "kind") and name not in table.roles
        if name in candidates or (is_odd and is_numeric(table[name]) and table.varies(name)):
            names.append(name)
    return names


def _with_empty_ones(table: Table, candidates: list[str]) -> list[str]:
    """A column without a number, among settings or runs, may be one that has failed."""
    stems = {stem_of(name) for name in candidates}
    names = []
    for name, column in table.columns.items():
        is_numbered_alike = numbers_in(name) and stem_of(name) in stems
        has_a_name = not name.isdecimal()  # a column without a name gets a number
        has_no_role = name not in table.roles and role_of(name) is None
        may_be_a_setting = len(stems) > 1 and has_a_name and has_no_role
        is_an_empty_setting = may_be_a_setting and column.is_missing.all()
        if name in candidates or is_numbered_alike or is_an_empty_setting:
            names.append(name)
    return names


# ---- One column of scores ----------------------------------------------------------------------


def _named_by_the_flag(table: Table, metric: str, candidates: list[str]) -> Table | None:
    """--metric names a column, gives its number, or names the stem of acc_seed1, acc_seed2 …"""
    names = columns_called(metric, table.columns)
    if len(names) == 1:
        return _one_column(table, names[0], called=metric)
    if len(names) > 1:
        return None
    if metric.isdecimal() and 1 <= int(metric) <= len(table.columns):
        return _one_column(table, list(table.columns)[int(metric) - 1])

    stems = {
        name: stem_of(name) for name in _with_empty_ones(table, candidates) if numbers_in(name)
    }
    fitting_stems = columns_called(metric, set(stems.values()))
    if len(fitting_stems) != 1:
        return None
    runs = {name: numbers_in(name) for name in stems if stems[name] == fitting_stems[0]}
    return replace(melted(table, runs), metric=fitting_stems[0])


def _plain_column_of_scores(table: Table, candidates: list[str]) -> str | None:
    """The only column that can hold the scores, or the only one that is named like a measure."""
    if set(table.columns) >= SAVED_COLUMNS:
        return "accuracy"
    measures = [name for name in candidates if mentions(name, MEASURE)]
    if len(measures) == 1 and is_measure(measures[0]) and not table.has("gold"):
        name = measures[0]
        if len(candidates) > 1 and mentions(name, TRAINING):  # another is probably the test score
            return None
    elif len(candidates) == 1 and _with_oddly_named_ones(table, candidates) == candidates:
        name = candidates[0]
    else:
        return None

    files_with_it = table.files.take(~table[name].is_blank).used
    is_in_most_files = 2 * len(files_with_it) > len(table.files.used)
    return name if is_in_most_files and not numbers_in(name) else None


def _one_column(table: Table, name: str, called: str = "") -> Table:
    others = {other: column for other, column in table.columns.items() if other != name}
    roles = {other: role for other, role in table.roles.items() if other != name}
    metric = name if not called or called.isdecimal() else called
    return replace(table, columns=others, roles=roles, scores=table[name], metric=metric)


# ---- A column for each setting, or for each run ------------------------------------------------


def _columns_of_only(table: Table, request: Request) -> list[str]:
    """The columns that --only names, if it names columns."""
    if len(request.only) < 2 or table.has("setting") or is_pattern(request.metric):
        return []
    free = [name for name in table.columns if name not in table.roles]
    found = [columns_called(typed, free) for typed in request.only]
    if all(len(names) == 1 for names in found):
        return [names[0] for names in found]
    return []


def _are_settings_or_runs(table: Table, names: list[str]) -> bool:
    """Columns of scores are settings, unless they name measures or something else names those."""
    stems = list(dict.fromkeys(map(stem_of, names)))
    if len(stems) == 1:  # as in seed1, seed2
        return all(map(numbers_in, names))
    if not names or _has_names_of_settings(table, names):
        return False
    if any(re.search(r"[^\W\d]\.\w", stem) for stem in stems):  # nested keys need a pattern
        return False
    if table.has("gold"):
        return True
    measures = [stem for stem in stems if mentions(stem, MEASURE)]
    return len(measures) < 2 and not any(map(is_measure, measures))


def _has_names_of_settings(table: Table, scores: list[str]) -> bool:
    if table.has("setting", "path"):
        return True
    for name, column in table.columns.items():
        is_free = name not in table.roles and name not in scores
        could_be = is_free and role_of(name) in (None, "setting") and not is_numeric(column)
        if could_be and table.varies(name):
            return True
    return False


def _metric_only_names_them(table: Table, names: list[str], request: Request) -> bool:
    """Beside a column for each setting, --metric only names the scores. But it may be a typo."""
    if request.metric is None:
        return True
    if table.has("gold") or is_pattern(request.metric):
        return False
    if any(mentions(name, MEASURE) for name in names):
        return False
    return is_measure(request.metric) or all(holds_only_0_and_1(table[name]) for name in names)


def _side_by_side(table: Table, names: list[str], request: Request, split: bool) -> Table:
    """A row for each cell of these columns. With `split`, cnn_seed1 gives a setting and a seed."""
    if not table.has("gold"):
        _check_for_another_header(table, names)
    words: tuple[str, ...] = RUN_WORDS if split else ()
    if split and any(role_of(name) == "seed" for name in table.columns):
        words = ("fold",)  # beside a column of seeds, run1 and run2 are settings
    parts = {name: taken_apart(name, words) for name in names}
    stems = {stem for stem, _ in parts.values()}

    if len(stems) == 1:
        runs = {name: numbers for name, (_, numbers) in parts.items()}
        return replace(melted(table, runs), metric=request.metric or stems.pop())
    settings = {name: {"setting": stem, **numbers} for name, (stem, numbers) in parts.items()}
    long = replace(melted(table, settings), metric=request.metric or "")
    return _without_columns_that_a_file_lacks(long)


def _without_columns_that_a_file_lacks(table: Table) -> Table:
    """If a setting's column is in only some of the files, the others' rows say nothing about it."""
    has_a_score = ~table.scores.is_blank
    setting = table.key("setting")
    setting_and_file = key_of([table["setting"], table.files], len(table))
    is_in_this_file = np.bincount(setting_and_file, weights=has_a_score) > 0
    is_in_any_file = np.bincount(setting, weights=has_a_score) > 0
    return table.take(is_in_this_file[setting_and_file] | ~is_in_any_file[setting])


def _check_for_another_header(table: Table, names: list[str]) -> None:
    """A row with a different word under each setting starts another table."""

    def is_a_word(cell: str) -> bool:
        return re.fullmatch(r"\D+", identity(cell)) is not None

    has_only_words = np.all([table[name].where(is_a_word) for name in names], axis=0)
    for row in np.flatnonzero(has_only_words):
        words = {str(table[name][row]) for name in names}
        if len(words) == len(names) > 1:
            raise another_header(table.files[row], table.lines[row])


# ---- The question ------------------------------------------------------------------------------


def _which_are_the_scores(table: Table, candidates: list[str], request: Request) -> Question:
    if request.metric and len(columns_called(request.metric, table.columns)) > 1:
        sentence = tr("{name!r} fits several columns. Which are the scores?", name=request.metric)
    elif request.metric:
        sentence = tr(
            "{name!r} fits no column of {files}. Which are the scores?",
            name=request.metric,
            files=listed(table.files.values, most=1),
        )
    elif candidates:
        sentence = tr("which are the scores?")
    else:
        sentence = tr("no column holds numbers. Which are the scores?")

    def order(name: str) -> tuple[bool, bool]:
        is_like_the_flag = bool(request.metric) and str(request.metric).lower() in name.lower()
        return not is_like_the_flag, not mentions(name, MEASURE)

    shown = sorted(candidates, key=order) or list(table.columns)
    hints = [Hint(["--metric", "COLUMN"], tr("this column holds the scores"))]
    if any(re.search(r"\D\.|\.\D", name) for name in shown):  # nested keys
        pattern = "{setting}.runs.{seed}.acc"
        hints.append(Hint(["--metric", "{setting}.acc"], tr("for keys such as cnn.acc")))
        hints.append(Hint(["--metric", pattern], tr("for keys such as cnn.runs.1.acc")))
        hints.append(Hint(["--metric", "scores.{run}"], tr("for runs that do not pair")))
    elif len(candidates) > 1:
        hints += _hints_for_several_columns(table, candidates)
    return Question(sentence, hints, table, shown)


def _hints_for_several_columns(table: Table, names: list[str]) -> list[Hint]:
    hints = [
        Hint(["--metric", "{setting}_acc"], tr("for columns such as cnn_acc and vit_acc")),
        Hint(["--only", "COLUMN", "COLUMN"], tr("each of these columns is a setting")),
    ]
    if all(re.search(r"\d", name) for name in names):
        hints.append(Hint(["--metric", "{seed}"], tr("each column is a seed; or {fold}, {task}")))
    if not table.has("gold"):
        hints.append(Hint(["--gold", "COLUMN"], tr("the columns are predictions of this one")))
    return hints
