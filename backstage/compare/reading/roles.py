"""A role comes from a flag, a hole or a name, and never from the values (rules 1 and 3)."""

import os
import re
import unicodedata
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

import numpy as np
import pandas as pd

from backstage.common.cells import columns_called, find_column, identity, no_single, quoted
from backstage.common.words import BadInput, tr
from backstage.compare.flags import Request, Steps
from backstage.compare.names import holds_pieces, own_name, role_of, stem_of, taken_apart
from backstage.compare.reading.lists import POSITION
from backstage.compare.reading.patterns import HOLES, is_pattern
from backstage.compare.reading.raw_table import (
    FILE,
    OF_A_ROW,
    OF_A_RUN,
    ONE_SETTING,
    SCORE,
    RawTable,
    count_of,
    holds_lists,
    is_blank,
    key_of,
)
from backstage.compare.tidy import each, each_text

ROW = "row"  # a row's place among those that look alike, counted from 0
PIECES_OF_NAMES = ("seed in name", "fold in name", "run in name")  # such as the 3 of ours_seed3

_WHOLE_NUMBER = re.compile(r"(?:(?:seed|fold)[ _-]?)?0*(\d+)(?:[.,]0+)?", re.IGNORECASE)

FLAG_OF_ROLE = {
    "setting": "--by COLUMN",
    "task": "--per COLUMN",
    "seed": "--seed-column COLUMN",
    "step": "--step-column COLUMN",
    "example": "--example-column COLUMN",
}

# ---- What we are told --------------------------------------------------------------------------


def column_called(typed: str, table: RawTable) -> str:
    """By its name, the end of that, or its number. "seed" also finds {seed} and "seed in path"."""
    if not columns_called(typed, table.names):
        made = [name for name in table.names if own_name(name).strip("{}") == own_name(typed)]
        if len(made) == 1:
            return made[0]
    return find_column(typed, table.names)


def with_roles_of_flags(table: RawTable, request: Request) -> RawTable:
    if request.gold and os.path.isfile(request.gold) and request.gold not in table.names:
        raise BadInput(
            "--gold names a column, and not a file. Put the true labels and each model's "
            "predictions side by side, in one CSV file."
        )
    for role, typed_names in request.columns_by_role.items():
        for typed in typed_names:
            is_made_later = typed in (ROW, POSITION, *PIECES_OF_NAMES) and typed not in table.cells
            name = typed if is_made_later else column_called(typed, table)
            if name in table.columns_of(*table.roles):
                raise BadInput("two flags name the same column. Give each its own.")
            table = table.with_role(role, name)
    return with_roles_of_holes(table)


def with_roles_of_holes(table: RawTable) -> RawTable:
    for name in table.names_without_a_role:
        if name in (*HOLES, "{gold}", "{cluster}"):
            table = table.with_role(name.strip("{}"), name)
    return table


# ---- What the names say ------------------------------------------------------------------------


def with_a_setting(table: RawTable) -> RawTable:
    """By a column's name, or else by the paths. With neither, the table has no setting yet."""
    table = with_named_role(table, "setting")
    levels = [name for name in table.names_without_a_role if name in table.path_columns]
    if not table.has("setting") and len(levels) > 1:
        sentence = tr("The paths differ at several levels. Say with a pattern what they mean.")
        table.ask(sentence, ["--by COLUMN", "--group NAME PATH"], levels)
    if not table.has("setting") and levels:
        table = table.with_role("setting", levels[0])
    for name in table.columns_of("setting"):
        table = _with_numbers_out_of_names(table, name)
    for name in table.columns_of(*table.roles):
        if name in PIECES_OF_NAMES and name not in table.cells:
            raise no_single(name, table.names)
    return table


def _with_numbers_out_of_names(table: RawTable, column: str) -> RawTable:
    """ours_seed3 is the setting ours, and the seed 3."""
    if column not in table.cells:
        return table
    pieces = {name: taken_apart(name)[1] if stem_of(name) else {} for name in table.values(column)}
    for role in dict.fromkeys(role for numbers in pieces.values() for role in numbers):
        number_in = {name: numbers.get(role, "") for name, numbers in pieces.items()}
        table = table.with_column(
            f"{role} in name", each_text(table.cells[column], number_in.__getitem__)
        )

    def setting_of(name: str) -> str:
        return unicodedata.normalize("NFC", stem_of(name) or name)  # an é has two encodings

    return table.with_column(column, each_text(table.cells[column], setting_of))


def as_one_setting(table: RawTable) -> RawTable:
    """Nothing tells settings apart. The one setting is called like its column, or like its file."""
    named = [name for name in table.names_without_a_role if role_of(name) == "setting"]
    if named and not is_blank(table.values(named[0])[0]):
        return table.with_role("setting", named[0])
    files = table.values(FILE)
    name = Path(files[0]).stem if len(files) == 1 else "results"
    table = table.with_column(ONE_SETTING, pd.Categorical([name] * len(table.cells)))
    return table.with_role("setting", ONE_SETTING)


def with_named_role(table: RawTable, role: str) -> RawTable:
    """A column that never varies tells nothing apart, so it needs no role."""
    if table.has(role):
        return table
    scored = table.scored
    names = [name for name in _named(table, role) if scored.varies(name) or role == "state"]
    if not names:
        return table
    pairs_the_runs = role in ("seed", "fold")
    if pairs_the_runs:
        _ask_about_two_pieces(scored, names)
    say_the_same = _are_equal if pairs_the_runs else _agree
    if say_the_same(scored, names):
        return table.with_role(role, names[0])
    if role != "run":  # any number of columns may help to tell runs apart
        _ask_which(table, role, names)
    return table.with_role(role, *names)


def _named(table: RawTable, role: str) -> list[str]:
    names = [name for name in table.names_without_a_role if role_of(name) == role]
    filled = [name for name in names if not all(map(is_blank, table.values(name)))]
    return [name for name in filled if not holds_lists(table.values(name)[:1])]


def _are_equal(table: RawTable, names: list[str]) -> bool:
    first, *others = (each(table.cells[name], identity) for name in names)
    return all(np.array_equal(first, other) for other in others)


def _agree(table: RawTable, names: list[str]) -> bool:
    """Whether all these columns divide the rows in the same way."""
    first, *others = (key_of(table.cells, [name]) for name in names)
    return all(np.array_equal(first, other) for other in others)


def _ask_about_two_pieces(table: RawTable, names: list[str]) -> None:
    """seed_3/eval_seed2 gives "3/2". That may be a run, or the second test of run 3."""
    for name in names:
        if not holds_pieces(name):
            continue
        numbers = [cell.split("/") for cell in table.values(name) if cell]
        pieces = set(zip_longest(*numbers))  # each is one piece's numbers; equal pieces count once
        varying = [piece for piece in pieces if len(set(piece) - {None}) > 1]
        if len(varying) > 1:
            sentence = tr(
                "There are several numbers in {name!r}. Say with a pattern what each one is, or "
                "give that column to --seed-column if each combination was trained separately.",
                name=name,
            )
            table.ask(sentence, ["--seed-column COLUMN"], [name])


def _ask_which(table: RawTable, role: str, names: list[str]) -> None:
    sentence = tr("Say which of {names} is meant.", names=quoted(names))
    table.ask(sentence, [FLAG_OF_ROLE.get(role, "--ignore COLUMN"), "--ignore COLUMN"], names)


def with_examples(table: RawTable, request: Request) -> RawTable:
    """--gold, --cluster and --metric correct say that the rows are examples. So do marks."""
    table = with_named_role(table, "example")
    free = table.names_without_a_role
    are_marks = _are_arrays_of_marks(table, request)
    if are_marks and not (table.metric or table.has("gold") or request.direction):
        table = replace(table, metric="correct")  # the manual says so of an array of 0s and 1s
    are_examples = table.has("gold", "cluster") or request.metric == "correct" or are_marks
    if table.has("example") or not are_examples:
        return table

    ids = [name for name in free if name == POSITION or own_name(name) in ("id", "idx", "序号")]
    if ids:
        return table.with_role("example", *ids)
    return table.with_role("example", ROW) if _has_one_order(table, request) else table


def _are_arrays_of_marks(table: RawTable, request: Request) -> bool:
    is_from_python = request.given is not None and not is_pattern(request.metric)
    are_arrays = POSITION in [*table.names_without_a_role, *table.columns_of("example")]
    return is_from_python and are_arrays and request.at is None and holds_only_0_and_1(table)


def _has_one_order(table: RawTable, request: Request) -> bool:
    """Whether all the runs are sure to list the examples in the same order."""
    is_from_a_mapping = request.given is not None and "{setting}" in table.cells
    made_later = [name for name in table.columns_of(*OF_A_RUN) if name not in table.cells]
    is_one_run = not made_later and count_of(table.key(*OF_A_RUN)) == 1
    return table.is_side_by_side or is_from_a_mapping or is_one_run


def holds_only_0_and_1(table: RawTable) -> bool:
    return table.has_scores and all(
        identity(cell) in ("0", "1", "") for cell in table.values(SCORE)
    )


def with_steps(table: RawTable, request: Request) -> RawTable:
    """--at says that there are curves, so with it a list's items are steps."""
    names = _named(table, "step")
    rows_are_runs = ROW in table.columns_of("seed")
    if table.has("step") or (rows_are_runs and request.at is None):
        return table
    varying = [name for name in names if table.scored.varies(name)]
    if not varying and request.at is not None:
        positions = [name for name in table.names_without_a_role if name == POSITION]
        varying = (positions or names)[:1]
    if not varying:
        return table

    told_apart_by = [name for name in table.columns_of(*OF_A_ROW) if name in table.cells]
    filled = table.take(table.is_filled)
    has_curves = count_of(key_of(filled.cells, told_apart_by)) < len(filled.cells)
    needs_its_numbers = isinstance(request.at, Steps)
    if len(varying) > 1 and (needs_its_numbers or (has_curves and not _agree(filled, varying))):
        _ask_which(table, "step", varying)
        return table.with_role("step", *varying)
    return table.with_role("step", varying[0])


def with_numbers_written_alike(table: RawTable) -> RawTable:
    """The seeds 1, 01, 1.0 and seed_1 are one seed. So it is with folds and examples."""

    def as_a_number(cell: str) -> str:
        found = _WHOLE_NUMBER.fullmatch(cell)
        return found[1] if found else cell

    for name in table.columns_of("seed", "fold", "example"):
        if name in table.cells:
            table = table.with_column(name, each_text(table.cells[name], as_a_number))
    return table


# ---- Rows that nothing names -------------------------------------------------------------------


def with_rows_numbered(table: RawTable, request: Request) -> RawTable:
    """Only a flag makes them runs, folds, steps or examples (rule 4)."""
    if not table.has("seed", "fold", "run", "step", "example", "sd", "se"):
        if request.folds:
            table = table.with_role("fold", ROW)
        elif request.unpaired:
            table = table.with_role("run", ROW)

    for name in table.columns_of(*table.roles):
        if name not in table.cells:
            alike = [other for other in table.columns_of(*OF_A_ROW) if other in table.cells]
            key = pd.Series(key_of(table.cells, alike))
            places = key.groupby(key).cumcount()
            table = table.with_column(name, each_text(places, str))
    return table
