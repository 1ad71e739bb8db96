"""The role of each field. Names and flags decide, and the roles must tell all the rows apart."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from common_support.cells import columns_called, find_column, identity, is_number, no_single, quoted
from common_support.wording import BadInput, listed, tr
from compare_support.flags import Question, Request
from compare_support.scores import with_scores
from compare_support.table import POSITION, RUN, SCORE, Array, Column, Table, constant
from compare_support.words import (
    FAILED,
    MEASURE,
    SPREAD,
    SUMMARY,
    apart,
    direction_of,
    mentions,
    role_of,
)

MOST_UNSEEDED = 30  # rows in a setting, beyond which they may as well be examples as runs

_IDS = ("seed", "fold", "run", "step", "example")
_FLAGS = {"by": "setting", "per": "task", "seed_column": "seed", "step_column": "step"}
_FLAGS |= {"example_column": "example", "cluster": "cluster", "gold": "gold"}


def with_roles(table: Table, r: Request) -> Table:
    """Some fields, such as `position`, exist only once the scores have been found."""
    early = [
        x for x in r.where if columns_called(x.partition("=")[0].removesuffix("!"), table.columns)
    ]
    table = _numbers_in_cells(with_scores(_flagged(_kept(table, early, r), r), r))
    table = _flagged(_kept(table, [x for x in r.where if x not in early], r), r, last=True)
    table = _only(_with_a_setting(_without_summaries(table, r), r), r)
    table = _without_repeats(_within_a_run(_with_runs(table, r), r))
    _check_alike(table, r)
    return _told_apart(table, r)


# ---- What the flags say ----


def _kept(table: Table, conditions: list[str], r: Request) -> Table:
    """--where. For several columns all must hold; for one column, any may."""
    wanted: dict[str, list[str]] = {}
    for name, _, value in (condition.partition("=") for condition in conditions):
        wanted.setdefault(name.strip(), []).append(value.strip())
    for name, values in wanted.items():
        cells = table[find_column(name.removesuffix("!"), list(table.columns))]
        rows = np.any([_rows_of(cells, value) for value in values], axis=0) != name.endswith("!")
        table = table.leave_out(~rows, text := f"{name}={listed(values)}", [])
        r.notes.append(tr("{text} keeps {n:,} row(s).", text=text, n=len(table)))
    return table


def _rows_of(cells: Column, value: str) -> Array:
    if cells.exact and value in cells.values:
        return cells.where(lambda x: x == value)
    if not (rows := cells.where(lambda x: identity(str(x)) == identity(value))).any():
        raise no_single(value, map(str, cells.values))
    return rows


def _flagged(table: Table, r: Request, last: bool = False) -> Table:
    roles, names = table.roles, [x for x in table.columns if x != SCORE]
    given = {role: vars(r)[flag] for flag, role in _FLAGS.items() if vars(r)[flag] is not None}
    if not all(isinstance(name, str) for name in given.values()):
        raise BadInput("with a table, --gold and --cluster name a column.")
    if len(set(given.values())) < len(given):
        raise BadInput("two flags name the same column. Give each its own.")
    for role, name in given.items():
        # A number counts the file's own columns, so it cannot wait. `row` is made when needed.
        due = not last if name.isdigit() else last and name != "row" and role not in roles.values()
        if due or columns_called(name, names):
            roles = {x: y for x, y in roles.items() if y != role} | {find_column(name, names): role}
    return replace(table, roles=roles)


def _only(table: Table, r: Request) -> Table:
    """--only, which also puts the settings in order."""
    (name,) = table.of("setting")
    if not r.only:
        return table
    each = [_rows_of(table[name], x) for x in dict.fromkeys(r.only)]
    names = [table[name][rows.argmax()] for rows in each]
    ordered = Column(names, np.argmax(each, axis=0), exact=True)
    return table.having({name: ordered}).take(np.any(each, axis=0))


def _numbered(table: Table, role: str, within: list[str]) -> Table:
    """Give the role to `row`: each row's place among its fellows."""
    key = table.key(*within)
    order, place = key.argsort(kind="stable"), np.empty(len(table), np.int32)
    place[order] = np.arange(len(table)) - key[order].searchsorted(key[order])
    return table.having({"row": Column([str(i) for i in range(place.max() + 1)], place)}, row=role)


# ---- What the names say ----


def _free(table: Table) -> list[str]:
    """The fields that vary beside the scores, and have no role yet."""
    names = [x for x in table.columns if x != SCORE and table.roles.get(x, "path") == "path"]
    names = [x for x in names if (cells := table.scored[x].values) and type(cells[0]) is not list]
    return [x for x in names if table[x].ids.min() < table[x].ids.max()]


def _named(table: Table, *roles: str) -> list[str]:
    return [name for role in roles for name in _free(table) if role_of(name) == role]


def _differing(table: Table, within: list[str]) -> list[str]:
    """The fields, scores aside, in which rows differ that agree in these. Coarsest first."""
    free = [x for x in _free(table) if not mentions(x, f"{MEASURE}|{SPREAD}|state|status")]
    return sorted((x for x in free if table.varies(x, within)), key=table.count)


def _numbers_in_cells(table: Table) -> Table:
    """A column of names such as ours_seed3 is two fields."""
    for name, cells in table.columns.items():
        has = {*map(role_of, table.columns), *table.roles.values()}
        if name == SCORE or "seed" in has or table.roles.get(name, "setting") != "setting":
            continue
        if cells.values and all(isinstance(x, str) and apart(x)[1] for x in cells.values):
            rests, numbers = zip(*(apart(str(x)) for x in cells.levels), strict=True)
            roles = set(apart(cells.values[0])[1]) - has
            new = {role: Column([x.get(role, "") for x in numbers], cells.codes) for role in roles}
            table = table.having(new | {name: replace(cells, levels=rests)} if new else {})
            if new and role_of(name) == "run" and any(rests):  # what is left names the setting
                table = table.having({}, **{name: "path"})
    return table


def _without_summaries(table: Table, r: Request) -> Table:
    """Rows such as Mean and SD, known by their name among datasets, or as they lack a number."""
    gone = np.zeros(len(table), bool)
    for name in [] if r.gold else _free(table) + table.of("task", *_IDS):
        cells, role = table[name], table.roles.get(name) or role_of(name)
        rows = cells.where(lambda x: re.fullmatch(SUMMARY, str(x).lower().strip(" .:")))
        if rows.any() and role not in ("setting", "path"):
            others = table.take(~rows)[name].values
            numbered = others and all(re.search(r"\d", str(x)) for x in others)
            seeds = [table[x].where(is_number) for x in _named(table, "seed") if not role]
            gone |= rows & bool(numbered or role == "task") & ~np.any(seeds, axis=0)
    return table.leave_out(gone, tr("a summary, and no run"), r.notes)


def _with_a_setting(table: Table, r: Request) -> Table:
    paths, named = [x for x in table.of("path") if table.varies(x)], _named(table, "setting")
    if "setting" in named or (named and table.count(*named) == table.count(named[0])):
        named = ["setting" if "setting" in named else named[0]]  # any others say the same
        if paths and table.count(*named, paths[0]) == table.count(*named) == table.count(paths[0]):
            named = []  # and so do the paths
    found = table.of("setting") or named or paths[:1] or _left_over(table, r)
    if len(found) > 1:
        choices = (["--by", name] for name in found)
        raise Question(choices, "which of {names} names the setting?", names=quoted(found))
    if not found:
        name = Path(table.files[0]).stem if len(table.files.values) == 1 else tr("all runs")
        return table.having({"setting": constant(name, len(table))}, setting="setting")
    table, cells = table.having({}, **{found[0]: "setting"}), table[found[0]]
    gone, sizes = cells.blank, np.bincount(cells.ids)[cells.ids]
    if 2 * gone.sum() >= len(table) and (sizes[~gone] == 1).all():  # a sheet's merged cells
        raise BadInput("most rows have no {name!r}. Fill it in on every row.", name=found[0])
    if not cells.exact and sizes.max() > 1:  # a true setting called "mean" has several runs too
        gone = gone | ((sizes == 1) & cells.where(lambda x: mentions(str(x), SUMMARY)))
    return table.leave_out(gone, tr("a summary, or a row without a setting"), r.notes)


def _left_over(table: Table, r: Request) -> list[str]:
    """The fields that could name the setting, as nothing else is known of them."""
    left = [x for x in _differing(table, []) if role_of(x) in ("", "id")]
    texts = [x for x in left if not all(map(is_number, table[x].values[:200]))]
    able = texts or left * (len(left) == 1)
    groups = [x for x in able if table.count(x) < len(table) and not role_of(x)]
    seeds = [x for x in table.columns if role_of(x) == "seed" and table.count(x) == len(table)]
    if groups and seeds and r.seed_column not in seeds:  # no seed repeats, so nothing needs it
        choices = [*(["--by", x] for x in groups), ["--seed-column", seeds[0]]]
        raise Question(choices, "is the column {name!r} a setting?", name=groups[0])
    alone = len(texts) == 1 and not _named(table, *RUN, "example")  # a row for each setting
    return [] if seeds else groups or texts * alone


def _with_runs(table: Table, r: Request) -> Table:
    """Find the tasks, and what tells the runs of a setting apart: seeds, folds, or mere names."""
    for role in ("task", "seed", "fold"):
        found = [] if table.of(role) or (role == "seed" and r.seed_column) else _named(table, role)
        if role == "fold" and r.folds and not found:
            found = [x for x in _named(table, "kind") if all(map(is_number, table[x].values))]
        if role not in found and found[1:] and table.count(*found) > min(map(table.count, found)):
            choices = [["--per" if role == "task" else "--seed-column", name] for name in found]
            raise Question(choices, "which of {names} is meant?", names=quoted(found))
        if role == "seed" and found[1:] and table.wide:  # each setting may have a column of its own
            found = [] if len({tuple(table[x].values) for x in found}) > 1 else found
        table = table.having({}, **dict.fromkeys([role] if role in found else found[:1], role))
    runs = [] if r.seed_column else _named(table, "run") + table.of("run")
    if table.of("seed") and not table.of("fold"):
        table = replace(table, roles={x: y for x, y in table.roles.items() if y != "run"})
    else:  # beside folds, a repeat numbers their rounds
        table = table.having({}, **dict.fromkeys(runs, "seed" if table.of("fold") else "run"))
    folded = r.folds or {"fit_time", "score_time"} <= set(table.columns)  # scikit-learn's names
    if folded and not table.of(*_IDS) and len(table) > table.count(*table.of(*RUN)):
        table = _numbered(table, "fold", table.of(*RUN))
    elif r.seed_column == "row" and not table.of("seed"):
        table = _numbered(table, "seed", table.of("setting", "task"))
    for name in table.of("seed", "fold", "task"):
        numbers, setting = table[name].where(is_number), table.key(*table.of("setting"))
        counted = 2 * numbers.sum() >= len(table) and name not in table.of("task")
        lacking = ~numbers if counted else table[name].blank
        lacking = lacking & (np.bincount(setting, ~lacking) > 0)[setting]
        table = table.leave_out(lacking, tr("no {name}, unlike other rows", name=name), r.notes)
    return table


def _within_a_run(table: Table, r: Request) -> Table:
    """If a run has several rows, they may be its steps or its examples."""
    golds = [x for x in table.columns if role_of(x) == "gold" and x not in table.roles]
    if golds and not r.gold and not direction_of(table.metric):
        choices = [["--gold", golds[0], "--scoring", x] for x in ("accuracy", "roc_auc", "rmse")]
        choices.append(["--by", golds[0]])
        raise Question(choices, "{name!r} looks like true labels, and no score.", name=golds[0])
    if table.count(*table.of(*RUN)) == len(table):
        return table
    marks = {identity(str(x)) for x in table[SCORE].values[:99]} <= {"0", "1", ""}
    if not table.of("example") and not r.example_column:
        found = _named(table, "example", *["id"] * bool(marks or r.gold or r.cluster))
        table = table.having({}, **dict.fromkeys(found[:1], "example"))
    run = table.of(*RUN, "example")
    if r.step_column == "row" and not table.of("step"):
        table = _numbered(table, "step", run)
    curves = [x for x in _free(table) if x == POSITION and table.curves and not table.of("example")]
    steps = [x for x in _named(table, "step") + curves if table.varies(x, run)]
    if steps and not table.of("step"):
        finest = max(steps, key=lambda x: table.scored.count(*run, x))
        goes_back = np.diff(table[finest].numbers)[np.diff(table.key(*run)) == 0] < 0
        if table.of(*_IDS) or not goes_back.any():  # or it may be the epoch at which a run stopped
            table = table.having({}, **{finest: "step"})
    others = _differing(table, run + table.of("step", "cluster", "gold"))
    in_order = r.gold or r.cluster or (marks and not r.unpaired and not table.of("step"))
    in_order = in_order and all(role_of(x) == "aside" for x in others)
    if not table.of("example") and (r.example_column == "row" or in_order):
        table = _numbered(table, "example", run + table.of("step"))
    return table


# ---- Do the roles tell all the rows apart? ----


def _without_repeats(table: Table) -> Table:
    """Drop the rows that add nothing: blanks beside a run's score, and a score given again."""
    for name in [x for x in table.columns if role_of(x) == "state"]:  # a crashed run has no score
        failed = table[name].where(lambda x: re.fullmatch(FAILED, identity(str(x))))
        codes = np.where(failed, len(table[SCORE].levels), table[SCORE].codes)
        table = table.having({SCORE: Column([*table[SCORE].levels, "failed"], codes)})
    if table.of(*_IDS) and not table.of("example"):
        run, blank = table.key(*table.of(*RUN)), table[SCORE].where(lambda x: x in ("", "NA"))
        table = table.take(~blank | (table.last(run) & (np.bincount(run, ~blank) == 0)[run]))
    every = table.of(*RUN, "step", "example")
    if table.of(*_IDS) and len(table.files.values) > 1 and table.count(*every) < len(table):
        key = table.key(*every, SCORE)  # two files that give one score alike count once
        (file := np.zeros(len(table), int))[key] = table.files.codes
        table = table.take(file[key] == table.files.codes)
        run = table.key(*table.of(*RUN))
        own_files = len(set(zip(run, table.files.codes, strict=True))) == len(table.files.values)
        if table.of("step") and own_files and not _differing(table, every):
            table = table.take(table.last(table.key(*every)))  # of a step logged twice, the later
    return table


def _check_alike(table: Table, r: Request) -> None:
    """Seeds can tell rows apart that are no repeats of one experiment."""
    setting, each = table.of("setting", "task"), table.of(*RUN)
    for name in _differing(table, []):
        values, role = table[name].values, role_of(name)
        numbers = all(map(is_number, values[:99]))
        if role == "kind" and numbers:
            why = tr("If each tests on 1/K of the data, give --folds K.")
            raise Question([], "the rows differ in {name!r}. {why}", name=name, why=why)
        splits = table.varies(name, setting) and not table.varies(name, each)
        splits = splits and np.bincount(table.key(*setting, name)).min() > 1
        harmless = role or numbers or r.seed_column or r.unpaired or table.of("step")
        if role == "kind" or (splits and not harmless):
            choices = [["--per", name], *(["--where", f"{name}={x}"] for x in values[:3])]
            choices += [["--seed-column", x] for x in table.of("seed")]
            why = tr("Are they one experiment?")
            raise Question(choices, "the rows differ in {name!r}. {why}", name=name, why=why)


def _told_apart(table: Table, r: Request) -> Table:
    every, ids = table.of(*RUN, "step", "example"), table.of(*_IDS)
    sizes = np.bincount(key := table.key(*every))
    if sizes.max() == 1:
        return table
    fields = _differing(table, every)
    if not ids and (r.unpaired or not (fields or table.wide or sizes.max() > MOST_UNSEEDED)):
        return _numbered(table, "run", every)
    rows = key == sizes.argmax()
    what = repr(table[table.of("setting")[0]][rows.argmax()])
    what = listed([what, *(f"{x} {table[x][rows.argmax()]}" for x in ids)])
    fix = tr("They differ in {names}.", names=quoted(fields, 4)) * bool(fields)
    fix += tr("Remove any repeats.") * (not fields) if ids else tr(" With no seed, are they runs?")
    choices = [] if ids else [["--unpaired"]]
    able = [x for x in fields if role_of(x) not in ("aside", "run")]
    able = [x for x in able if table.count(*every, x) == len(table)] or able
    for name in able[:2] or ["row"] * (not table.of("step", "example")):
        values = table[name].values if able else []
        numbers = all(map(is_number, values[:99]))
        if 0 < len(values) <= 20 and (not numbers or (ids and len(values) <= sizes.max())):
            choices += [["--where", f"{name}={x}"] for x in values[:2]]
            choices += [["--per", name], ["--by", name]] * (name != POSITION)
        flags = ["--seed-column"] * (not ids) + ["--step-column"] * numbers + ["--example-column"]
        choices += [[flag, name] for flag in flags]
    cause = tr("{what} has {n:,} rows ({place})", what=what, n=rows.sum(), place=table.place(rows))
    raise Question(choices, "{cause}. {fix}", cause=cause, fix=fix.strip())
