"""Step 2: giving the fields their roles.

A role comes from a flag, from a hole in a pattern, from a whole name in words.py, or from being the
one field left. We never guess it from the values: those can only raise a question, in checks.py.
"""

from dataclasses import replace

import numpy as np

from common_support.cells import columns_called, find_column
from common_support.wording import tr
from compare_support import selection
from compare_support.fields import differing_fields, free_fields, has_repeated_values, named_like
from compare_support.flags import Request
from compare_support.questions import Hint, Question
from compare_support.score_cells import holds_only_0_and_1, holds_only_numbers
from compare_support.scores import with_scores
from compare_support.setting_role import with_the_setting
from compare_support.table import (
    OF_A_RUN,
    OF_A_SCORE,
    POSITION,
    ROW,
    WITHIN_A_SETTING,
    Column,
    Table,
    rows_by_key,
)
from compare_support.words import Role, is_well_known, numbers_in, role_of, stem_of

MOST_UNNAMED_RUNS = 30  # rows of one setting. More than that might as well be examples.

CROSS_VALIDATE_COLUMNS = {"fit_time", "score_time"}  # scikit-learn writes these for each fold


def with_roles(table: Table, request: Request, notes: list[str]) -> Table:
    table = _with_scores_and_flags(table, request, notes)
    table = selection.without_summary_rows(table, notes)
    table = with_the_setting(table, request, notes)
    if request.only:
        table = selection.kept_by_only(table, request.only)

    table = _with_tasks_seeds_and_folds(table, request)
    table = _with_unpaired_runs(table, request)
    table = _with_rows_as_folds_or_seeds(table, request)
    table = _with_only_the_seeds_that_number_rounds(table)
    table = selection.without_unnamed_runs(table, notes)
    table = _with_examples_and_steps(table, request)

    table = selection.with_crashed_runs_failed(table)
    table = selection.without_blanks_beside_a_score(table)
    table = selection.without_scores_given_twice(table)
    return _with_rows_as_runs(table, request)


# ---- What the flags say ------------------------------------------------------------------------


def _with_scores_and_flags(table: Table, request: Request, notes: list[str]) -> Table:
    """Some fields, such as `position`, appear only once the scores have been found. So a flag is
    applied before that if its column is there, and otherwise afterwards."""
    flagged = request.columns_by_role

    def is_there(typed: str) -> bool:
        return typed.isdecimal() or len(columns_called(typed, table.columns)) > 0

    early_flags = {role: typed for role, typed in flagged.items() if is_there(typed)}
    late_flags = {role: typed for role, typed in flagged.items() if not is_there(typed)}
    early_where = [each for each in request.where if is_there(selection.column_of_condition(each))]
    late_where = [each for each in request.where if each not in early_where]
    if "gold" in late_flags:  # without it we could not tell predictions from scores
        find_column(late_flags["gold"], list(table.columns))

    table = selection.kept_by_where(table, early_where, notes)
    table = _with_flagged_roles(table, early_flags)
    table = _with_numbers_out_of_names(with_scores(table, request))
    table = selection.kept_by_where(table, late_where, notes)
    # `row` is not a column. It is made when we know which rows it has to tell apart.
    late_flags = {role: typed for role, typed in late_flags.items() if typed != ROW}
    return _with_flagged_roles(table, late_flags)


def _with_flagged_roles(table: Table, flagged: dict[Role, str]) -> Table:
    for role, typed in flagged.items():
        name = find_column(typed, list(table.columns))
        table = table.without_roles(role).with_role(role, name)
    return table


def _with_row_numbers(table: Table, role: Role, within: tuple[Role, ...]) -> Table:
    """Give the role to the field `row`: each row's place among those that agree in these roles."""
    places = np.zeros(len(table), np.int32)
    for rows in rows_by_key(table.key_by(*within)):
        places[rows] = np.arange(len(rows))
    numbers = [str(place) for place in range(places.max() + 1)]
    name = ROW if ROW not in table.roles else f"{ROW} of {role}"
    return table.with_new_field(name, Column(numbers, places), role)


# ---- Names that hold a seed, as in ours_seed3 --------------------------------------------------


def _with_numbers_out_of_names(table: Table) -> Table:
    """A column of names such as ours_seed3 is really two fields."""
    for name in list(table.columns):
        present = {*map(role_of, table.columns), *table.roles.values()}
        if "seed" in present or not _holds_numbered_names(table, name):
            continue
        column = table[name]
        words = [word for word in numbers_in(column.values[0]) if word not in present]
        if not words:
            continue
        stems = [stem_of(str(level)) for level in column.levels]
        table = table.with_columns({name: replace(column, levels=stems)})
        for word in words:
            numbers = [numbers_in(str(level)).get(word, "") for level in column.levels]
            table = table.with_columns({word: Column(numbers, column.codes)})
        if role_of(name) == "run" and any(stems):  # what is left of a run's name is its setting
            table = table.with_role("path", name)
    return table


def _holds_numbered_names(table: Table, name: str) -> bool:
    values = table[name].values
    role = table.roles.get(name)
    if role not in (None, "setting") or not values:
        return False
    if not all(isinstance(value, str) and numbers_in(value) for value in values):
        return False
    names_settings = role == "setting" or role_of(name) == "setting"
    are_numbered_runs = all("run" in numbers_in(value) for value in values)
    if names_settings and are_numbered_runs:  # version1 and version2 would have no name left
        return len(set(map(stem_of, values))) > 1
    return True


# ---- What tells the runs of a setting apart? ---------------------------------------------------


def _with_tasks_seeds_and_folds(table: Table, request: Request) -> Table:
    if not table.has("task"):
        table = _with_one_of(table, "task", named_like(table, "task"))
    if not table.has("seed") and request.seed_column is None:
        table = _with_one_of(table, "seed", _columns_of_seeds(table))
    if not table.has("fold"):
        folds = named_like(table, "fold")
        if request.folds and not folds:  # then numbered splits are folds
            folds = [name for name in named_like(table, "kind") if holds_only_numbers(table[name])]
        table = _with_one_of(table, "fold", folds)
    return table


def _columns_of_seeds(table: Table) -> list[str]:
    """Side by side, each setting may have a column of seeds of its own. Those pair nothing."""
    names = named_like(table, "seed")
    different_lists = {tuple(table[name].values) for name in names}
    if table.layout == "columns" and len(different_lists) > 1 and "seed" not in names:
        return [] if table.say_the_same(*names) else names
    return names


def _with_one_of(table: Table, role: Role, names: list[str]) -> Table:
    """Give the role to the one column, or to any of several that say the same.

    `seed` beside `data_seed` is the seed. But `task` beside `dataset` may be a kind of dataset.
    """
    if not names:
        return table
    if role in names and role != "task":
        return table.with_role(role, role)
    if table.say_the_same(*names):
        return table.with_role(role, names[0])
    if role == "task":
        hint = Hint(["--per", "COLUMN"], tr("a verdict for each value, as for datasets"))
    else:
        hint = Hint(["--seed-column", "COLUMN"], tr("it names the run, and equal names pair"))
    raise Question(tr("which of these columns is meant?"), [hint], table, names)


def _with_unpaired_runs(table: Table, request: Request) -> Table:
    """Fields such as `trial` tell runs apart, if no seed does. Beside folds, they number the rounds
    of the cross-validation, and then they pair as seeds do."""
    if table.has("seed") and not table.has("fold"):
        return table.without_roles("run")
    if request.seed_column is not None:
        return table
    runs = named_like(table, "run") + table.fields("run")
    if request.unpaired and not runs and not table.has("seed", "fold"):
        known = table.fields("setting", "task")
        runs = [name for name in table.fields("path") if table.varies(name, known)]
    return table.with_role("seed" if table.has("fold") else "run", *runs)


def _with_rows_as_folds_or_seeds(table: Table, request: Request) -> Table:
    if request.seed_column == ROW and not table.has("seed"):
        return _with_row_numbers(table, "seed", within=("setting", "task"))
    is_cross_validated = request.folds or set(table.columns) >= CROSS_VALIDATE_COLUMNS
    if not is_cross_validated or table.has("fold", "step", "example", "gold"):
        return table
    if table.count_by(*OF_A_RUN) == len(table) or named_like(table, "step", "example"):
        return table
    others = differing_fields(table, table.fields(*OF_A_RUN))
    if any(role_of(name) is None and has_repeated_values(table, name) for name in others):
        return table  # that column may divide the rows into several experiments, so we will ask
    table = _with_row_numbers(table, "fold", within=OF_A_RUN)
    return table.with_role("seed", *table.fields("run"))  # its rounds pair, as seeds do


def _with_only_the_seeds_that_number_rounds(table: Table) -> Table:
    """Beside folds, a seed matters only if it tells two rounds apart. Otherwise the folds pair."""
    if not table.has("fold"):
        return table
    one_fold = table.fields("setting", "task", "fold")
    rounds = [name for name in table.fields("seed") if table.varies(name, within=one_fold)]
    return table.without_roles("seed").with_role("seed", *rounds)


def _with_rows_as_runs(table: Table, request: Request) -> Table:
    """Rows that nothing names are runs if --unpaired says so, or if they can be nothing else."""
    if table.has(*WITHIN_A_SETTING) or table.count_by(*OF_A_SCORE) == len(table):
        return table
    most_rows = np.bincount(table.key_by(*OF_A_SCORE)).max()
    might_pair = table.layout == "columns"
    might_be_examples = most_rows > MOST_UNNAMED_RUNS
    something_differs = differing_fields(table, table.fields(*OF_A_SCORE))
    if request.unpaired or not (might_pair or might_be_examples or something_differs):
        return _with_row_numbers(table, "run", within=OF_A_SCORE)
    return table


# ---- What tells the rows of one run apart? -----------------------------------------------------


def _with_examples_and_steps(table: Table, request: Request) -> Table:
    if table.count_by(*OF_A_RUN) == len(table):
        return table
    is_by_example = table.has("gold", "cluster") or holds_only_0_and_1(table.scores)
    if not table.has("example") and request.example_column is None:
        names = named_like(table, "example")
        nothing_else_says = not table.has("gold", "cluster", "seed", "fold", "run")
        rows_are_runs = request.unpaired and nothing_else_says
        if is_by_example and not rows_are_runs:
            names += named_like(table, "id")
        table = table.with_role("example", *names[:1])

    if not table.has("step"):
        table = _with_steps(table, request)
    if not table.has("example") and _are_examples_in_order(table, request):
        table = _with_row_numbers(table, "example", within=(*OF_A_RUN, "step"))
    return table


def _with_steps(table: Table, request: Request) -> Table:
    if request.step_column == ROW:
        return _with_row_numbers(table, "step", within=(*OF_A_RUN, "example"))
    one_curve = table.fields(*OF_A_RUN, "example")
    names = [name for name in named_like(table, "step") if table.varies(name, one_curve)]
    if names:
        finest = max(names, key=lambda name: table.logged.count(*one_curve, name))
        return table.with_role("step", finest)
    if _is_a_list_of_steps(table):
        return table.with_role("step", POSITION)
    return table


def _is_a_list_of_steps(table: Table) -> bool:
    """Whether it is as Keras writes a curve: a list under the score's name, in one run's JSON."""
    is_a_list = table.is_from_json and POSITION in free_fields(table) and not table.has("example")
    return is_a_list and is_well_known(table.metric) and table.has("seed", "fold", "run")


def _are_examples_in_order(table: Table, request: Request) -> bool:
    """Whether each run lists the same examples in the same order, without naming them."""
    if request.example_column == ROW:
        return True
    could_be_marks = holds_only_0_and_1(table.scores) and not table.has("step")
    if not table.has("gold", "cluster") and (request.unpaired or not could_be_marks):
        return False
    others = differing_fields(table, table.fields(*OF_A_RUN, "step", "cluster", "gold"))
    return all(role_of(name) in ("aside", "text", "content") for name in others)
