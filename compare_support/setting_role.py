"""Step 2: which field names the setting?"""

import unicodedata
from dataclasses import replace
from pathlib import Path

import numpy as np

from common_support.cells import identity
from common_support.wording import BadInput, tr
from compare_support.fields import differing_fields, named_like
from compare_support.flags import Request
from compare_support.questions import Hint, Question
from compare_support.reshaping import with_setting
from compare_support.score_cells import holds_only_numbers
from compare_support.table import OF_A_RUN, Array, Table, column_of
from compare_support.words import SUMMARY, mentions, role_of


def with_the_setting(table: Table, request: Request, notes: list[str]) -> Table:
    """A flag or a hole says, or a name, or the paths, or it is the one field left."""
    table = _with_names_as_written(table)
    names = table.fields("setting") or _named_or_in_paths(table) or _left_over(table, request)
    if len(names) > 1:
        hints = [Hint(["--by", "COLUMN"], tr("it names the setting"))]
        raise Question(tr("which column names the setting?"), hints, table, names)
    if not names:
        is_one_file = len(table.files.used) == 1
        return with_setting(table, Path(table.files[0]).stem if is_one_file else tr("all runs"))

    (name,) = names
    table = table.with_role("setting", name)
    if table.layout == "rows":
        table = _without_rows_of_no_setting(table, name, request, notes)
    return table.with_columns({name: replace(table[name], as_written=True)})


def _with_names_as_written(table: Table) -> Table:
    """A setting's name is text, so 1.1 is not 1.10. That holds for any field that could be it."""
    columns = {}
    for name, column in table.columns.items():
        could_be_it = (table.roles.get(name) or role_of(name)) in (None, "setting")
        if could_be_it and not column.holds_lists:
            # Unicode has two ways to store é, which look the same.
            names = (unicodedata.normalize("NFC", str(level)) for level in column.levels)
            columns[name] = column_of(names, as_written=True).take(column.codes)
    return table.with_columns(columns)


def _named_or_in_paths(table: Table) -> list[str]:
    named = named_like(table, "setting")
    paths = [name for name in table.fields("path") if table.varies(name)]
    if "setting" in named:
        named = ["setting"]
    elif named and table.count(*named) == table.count(
        named[0]
    ):  # the others add nothing to the first
        named = named[:1]

    if len(named) == 1 and paths and table.say_the_same(named[0], paths[0]):
        return paths[:1]  # a folder's name is usually the shorter one
    return named or paths[:1]


def _left_over(table: Table, request: Request) -> list[str]:
    """The fields that could name the setting, since nothing else is known about them."""
    unknown = [name for name in differing_fields(table, []) if role_of(name) in (None, "id")]
    texts = [name for name in unknown if not holds_only_numbers(table[name])]
    candidates = unknown if len(unknown) == 1 else texts
    groupings = [
        name for name in candidates if not role_of(name) and table.count(name) < len(table)
    ]

    seeds = [name for name in table.columns if role_of(name) == "seed"]
    unique_seeds = [name for name in seeds if table.count(name) == len(table)]
    if unique_seeds:  # then the rows are told apart already, and no field is needed for that
        if groupings and not table.has("seed"):
            hints = [
                Hint(["--by", "COLUMN"], tr("it names the setting")),
                Hint(["--seed-column", unique_seeds[0]], tr("all the rows are one setting")),
            ]
            raise Question(tr("does one of these name the setting?"), hints, table, groupings)
        return []

    has_a_row_for_each_setting = len(texts) == 1 and not named_like(table, *OF_A_RUN, "example")
    if not groupings and has_a_row_for_each_setting:
        return texts
    return groupings


def _without_rows_of_no_setting(
    table: Table, name: str, request: Request, notes: list[str]
) -> Table:
    """Leave out a lone row without a name, or with a name such as "B average"."""
    column = table[name]
    is_unnamed = column.where(lambda cell: identity(cell) == "")  # blank, NaN or null
    if not request.only and _are_runs(table, is_unnamed & ~table.scores.is_blank):
        raise BadInput(
            "some runs have no {name!r} ({place}). Fill it in on every row, or name the settings "
            "with --only. pandas reads a name such as None as missing.",
            name=name,
            place=table.place(is_unnamed),
        )

    rows_of_its_setting = np.bincount(column.ids)[column.ids]
    rows_of_its_file = np.bincount(table.files.codes)[table.files.codes]
    is_lone = (rows_of_its_setting == 1) & (rows_of_its_file > 1)
    is_a_summary = np.zeros(len(table), bool)
    if rows_of_its_setting.max() > 1:  # a real setting called "mean" has its runs
        is_a_summary = is_lone & column.where(lambda cell: mentions(cell, SUMMARY))
    why = tr("a summary, or a row without a setting")
    return table.leave_out(is_unnamed | is_a_summary, why, notes)


def _are_runs(table: Table, rows: Array) -> bool:
    """Whether these rows are more than an unlabelled average: they are several, or have a seed."""
    names_of_runs = table.fields("seed", "fold") + named_like(table, "seed", "fold")
    has_a_seed = any((rows & ~table[name].is_missing).any() for name in names_of_runs)
    return has_a_seed or len(np.unique(table.lines[rows])) > 1 or rows.sum() > 2
