"""The roles, and which field is the setting or the seed.

Flags decide. Otherwise one candidate must be left, or the user is asked. telling_apart.py then
checks that the roles explain every record.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lecture_support.files.cells import identity
from lecture_support.files.records import called, quoted
from lecture_support.results import columns, names
from lecture_support.results.flags import Request
from lecture_support.results.names import is_called, mentions
from lecture_support.results.sheet import Column, Sheet, kinds, varies_within
from lecture_support.stage import BadInput, commands, tr

# A column's name never begins with a space, so these are free.
SETTING, SCORE = " setting", " score"
ROW = "row"  # a record's place in its run, for a flag to name where no column does


@dataclass(frozen=True)
class Roles:
    score: str = ""  # these two are empty until they are found
    setting: str = ""
    seeds: tuple[str, ...] = ()  # runs that agree in these are a pair
    runs: tuple[str, ...] = ()  # these tell runs apart, but pair none
    task: str | None = None
    step: str | None = None
    example: str | None = None
    gold: str | None = None

    @property
    def run(self) -> list[str | None]:
        """The fields that make up one run."""
        return [self.task, self.setting, *self.seeds, *self.runs]

    def free(self, sheet: Sheet) -> list[str]:
        taken = {*self.run, self.score, self.step, self.example, self.gold}
        return [name for name in sheet.columns if name not in taken]


def from_flags(sheet: Sheet, request: Request) -> Roles:
    flags = {
        "--metric": request.metric,
        "--by": request.by,
        "--seed-column": request.seed_column,
        "--per": request.per,
        "--step-column": request.step_column,
        "--example-column": request.example_column,
        "--gold": request.gold,
    }
    given = {
        flag: ROW if name == ROW and flag.endswith("-column") and not called(sheet.columns, ROW)
        else sheet.find(name, flag)
        for flag, name in flags.items()
        if name is not None
    }  # fmt: skip
    if len(set(given.values())) < len(given):
        raise BadInput("two flags name the same column. Give each its own.")
    score, setting, seed, task, step, example, gold = map(given.get, flags)
    return Roles(
        score or "", setting or "", () if seed is None else (seed,), (), task, step, example, gold
    )


def with_seed_and_example(sheet: Sheet, roles: Roles, request: Request) -> Roles:
    free = [x for x in roles.free(sheet) if x not in request.only]
    free = [x for x in free if mentions(x, names.SEED) or is_called(x, names.FOLD, names.EXAMPLE)]
    free = [x for x in free if sheet[x].sample]
    # A column of scores is none of these, whatever it is called.
    free = [x for x in free if sheet[x].is_whole or not sheet[x].is_numeric or x in sheet.from_path]
    if roles.example is None:
        found = columns.distinct(sheet, [x for x in free if is_called(x, names.EXAMPLE)])
        roles = replace(roles, example=_only(found, "--example-column", tr("the example")))
    if roles.seeds:
        return roles
    folds = [x for x in free if is_called(x, names.FOLD) and len(sheet[x].levels) > 1]
    folds = [x for x in folds if columns.is_numbered(sheet[x])][:1]  # not "train" and "test"
    seeds = _seed_columns(sheet, free)
    if len(seeds) > 1 and request.unpaired:
        return replace(roles, runs=(*seeds, *folds))
    values = [sorted(sheet[name].sample) for name in seeds]
    if len(seeds) > 1 and all(each == sorted(set(values[0])) for each in values):
        raise BadInput(
            "{names} hold the same seeds on different rows, so a row is no pair. Sort them alike, "
            "or add {flag}",
            names=quoted(seeds),
            flag=commands.inline("--unpaired"),
        )
    if len(seeds) > 1 and all(len(sheet[name].levels) == len(sheet) for name in seeds):
        raise BadInput(
            "a row has several seeds ({names}). If each is another setting's, add {flag} or, if "
            "all the row's scores share one, {choices}",
            names=quoted(seeds),
            flag=commands.inline("--unpaired"),
            choices=commands.either(commands.flag("--seed-column", name) for name in seeds),
        )
    _only(seeds, "--seed-column", tr("the seed"))
    return replace(roles, seeds=(*seeds, *folds))


def _seed_columns(sheet: Sheet, among: Sequence[str]) -> list[str]:
    seeds = [x for x in among if mentions(x, names.SEED) and not is_called(x, r"(n|num) seeds")]
    seeds = [x for x in seeds if len(set(sheet[x].levels) - {""}) > 1] or seeds[:1]
    seeds = [x for x in seeds if sheet[x].filled.mean() > 0.5] or seeds
    seeds = [x for x in seeds if is_called(x, "seed")] or seeds
    return [x for i, x in enumerate(seeds) if not any(_same(sheet[x], sheet[y]) for y in seeds[:i])]


def _same(one: Column, other: Column) -> bool:
    return np.array_equal(one.codes, other.codes) and all(
        identity(x) == identity(y) for x, y in zip(one.levels, other.levels, strict=True)
    )


def with_setting_from_paths(sheet: Sheet, roles: Roles, request: Request) -> Roles:
    if roles.setting:
        return roles
    free = roles.free(sheet)
    levels = [x for x in sheet.from_path if x in free and is_called(x, r"group|file|folder( \d+)?")]
    if request.group:
        return replace(roles, setting=levels[0] if levels else "")
    if not levels or _named_elsewhere(sheet, free, levels, request.only):
        return roles
    levels = _holders(sheet, levels, request.only) or levels
    inside = [x for x in free if x not in sheet.from_path]
    named = [x for x in inside if is_called(x, names.SETTING) and not sheet[x].is_whole]
    named = [x for x in named if len(sheet[x].levels) > 1]
    seed, top = sheet.key(*(x for x in roles.seeds if x != ROW)), sheet[levels[0]].codes
    one_run_each = not varies_within(seed, sheet.files) and (
        seed.max()
        or len(sheet) == kinds(sheet.files)
        or any(is_called(x, names.STEP) for x in free)
    )
    coarser = any(len(sheet[x].levels) < len(sheet[levels[0]].levels) for x in named)
    own_seed = seed.max() and not varies_within(seed, top) and columns.groupings(sheet, inside)
    if own_seed or (one_run_each and coarser):
        return roles  # the path names a run, whose setting is written inside
    # Below a run's own folder, a file's name says what kind of result it holds.
    rivals = [x for x in levels[1:] if columns.is_crossed(sheet[x], top) and not sheet[x].is_whole]
    rivals = [x for x in rivals if not (is_called(x, "file") and (seed.max() or len(levels) > 2))]
    rivals += [x for x in named if varies_within(sheet[x].codes, sheet.files)]
    return replace(roles, setting=_only([levels[0], *rivals], "--by", tr("the setting")) or "")


def _named_elsewhere(
    sheet: Sheet, free: Sequence[str], levels: Sequence[str], only: Sequence[str]
) -> bool:
    """Does --only name cells or columns inside the files, and not their paths?"""
    inside = bool(_holders(sheet, free, only)) or all(called(free, name) for name in only)
    return bool(only) and inside and not _holders(sheet, levels, only)


def settings_as_columns(sheet: Sheet, roles: Roles, request: Request) -> list[str]:
    """The columns that --only names, if each setting has a column and not a cell."""
    free = roles.free(sheet)
    if roles.setting or not all(called(free, name) for name in request.only):
        return []
    return [sheet.find(name, "--only") for name in request.only]


def _holders(sheet: Sheet, among: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """The columns that hold all the settings named after --only."""
    keys = set(map(identity, wanted))
    return [name for name in among if keys and keys <= columns.label_set(sheet[name])]


def with_setting_from_cells(sheet: Sheet, roles: Roles, request: Request) -> Roles:
    if roles.setting:
        return roles
    free = [name for name in roles.free(sheet) if sheet[name].sample]
    if len(holders := _holders(sheet, free, request.only)) == 1:
        return replace(roles, setting=holders[0])
    free = holders or free
    named = [x for x in free if is_called(x, names.SETTING)]
    if exact := [x for x in named if is_called(x, "setting|设置")]:
        return replace(roles, setting=exact[0])
    found = [x for x in named if len(sheet[x].levels) > 1] + columns.groupings(sheet, free)
    found = [x for x in found if not columns.names_measures(sheet[x])]
    found = [x for x in found if not is_called(x, names.STEP_OR_REPEAT)]
    if roles.example in sheet.columns:  # an example's topic, say, is no setting
        found = [x for x in found if varies_within(sheet[x].codes, sheet.key(roles.example))]
    found = columns.distinct(sheet, [x for x in found if not is_called(x, names.TASK)] or found)
    if len(found) > 1:
        keys = [x for x in (*roles.run, roles.example, roles.step) if x not in (None, ROW)]
        keys += [x for x in free if is_called(x, names.TASK) and x not in found]
        fitting = [x for x in found if not roles.seeds or kinds(sheet.key(x, *keys)) == len(sheet)]
        among = fitting or found
        found = [x for x in among if x in named] or among
    setting = _only(found, "--by", tr("the setting"))
    return replace(roles, setting=sheet.find(setting, "--by") if setting else "")


def _only(found: Sequence[str], flag: str, role: str) -> str | None:
    if len(found) > 1:
        raise ask_which(found, flag, role)
    return found[0] if found else None


def ask_which(found: Sequence[str], flag: str, role: str) -> BadInput:
    return BadInput(
        "{role} could be any of {names}. Add {choices}",
        role=role,
        names=quoted(found),
        choices=commands.either(commands.flag(flag, name) for name in found),
    )
