"""From files to the runs of each setting, with an account of how they were read. Start here."""

from dataclasses import dataclass, replace

import numpy as np

from lecture_support.files.cells import identity, same_name, scores
from lecture_support.files.records import called, plain, quoted
from lecture_support.results import account, curves, names, papers, predictions, telling_apart
from lecture_support.results import roles as find
from lecture_support.results.cell_fields import taken_apart
from lecture_support.results.flags import MAX_RUNS, Request
from lecture_support.results.groups import Group, group_of, group_runs
from lecture_support.results.loading import load, matching
from lecture_support.results.roles import SCORE, SETTING, Roles
from lecture_support.results.scores import with_score
from lecture_support.results.sheet import Column, Floats, Mask, Sheet, firsts, joint, kinds
from lecture_support.results.summaries import without_summaries
from lecture_support.stage import BadInput, listed, tr
from lecture_support.stage.phrases import left_out

MAX_SETTINGS = 200
MAX_TASKS = 200


@dataclass(frozen=True)
class Results:
    groups: list[Group]  # the baseline's first
    metric: str
    in_percent: bool
    sounds_like_a_loss: bool
    notes: list[str]


def read_results(request: Request) -> Results:
    notes: list[str] = []
    sheet = papers.in_cells(taken_apart(load(request, notes), request), request)
    sheet, roles = _with_roles(sheet, request, notes)
    sheet, roles = _chosen_settings(sheet, roles, request, notes)
    order = [sheet[roles.setting][row] for row in firsts(sheet.key(roles.setting))]
    sheet, roles = _told_apart(sheet, roles, request)
    _check_sizes(sheet, roles, request)
    notes.insert(0, account.of_roles(sheet, roles, request))

    sheet, values, in_percent = _scored(sheet, roles, request, notes)
    groups = _grouped(sheet, roles, values, request, notes)
    groups.sort(key=lambda group: order.index(group.name))
    notes += account.doubts(sheet, roles, groups)

    metric, loss = roles.score, names.mentions(roles.score, names.LOWER_IS_BETTER)
    if request.gold is not None or plain(metric) == "correct":
        metric, loss = tr("accuracy"), False
    elif metric == SCORE:  # the measure has no name but the settings'
        metric, loss = (
            tr("score"),
            all(names.mentions(name, names.LOWER_IS_BETTER) for name in order),
        )
    chosen = [value for name, value in request.where if names.is_called(name, names.KIND)]
    loss = loss or any(names.mentions(value, names.LOWER_IS_BETTER) for value in chosen)
    return Results(groups, metric, in_percent, loss, notes)


def _with_roles(sheet: Sheet, request: Request, notes: list[str]) -> tuple[Sheet, Roles]:
    roles = find.with_seed_and_example(sheet, find.from_flags(sheet, request), request)
    seed = next((name for name in roles.seeds if name in sheet.columns), None)
    if seed is not None and not request.only:  # before any slow look at the cells
        _check_runs(len(sheet[seed].levels))
    sheet = without_summaries(sheet, seed, roles.example, notes)
    roles = find.with_setting_from_paths(sheet, roles, request)
    if roles.gold is not None:
        return predictions.marked(sheet, roles, request, notes)
    roles = predictions.set_aside_gold(sheet, roles, request, notes)
    sheet, roles = with_score(sheet, roles, request, notes)
    roles = find.with_setting_from_cells(sheet, roles, request)
    if not (roles.setting or roles.seeds) and papers.has_spreads(sheet[roles.score]):
        words = [x for x in roles.free(sheet) if sheet[x].sample and not sheet[x].is_numeric]
        words = [x for x in words if not names.is_called(x, names.TASK)]
        roles = replace(roles, setting=next(iter(words), ""))  # a paper has a row for each
    return sheet, roles


def _chosen_settings(
    sheet: Sheet, roles: Roles, request: Request, notes: list[str]
) -> tuple[Sheet, Roles]:
    """Give every row its setting, and keep those that were asked for, in that order."""
    if not roles.setting:
        one = Column([sheet.title], np.zeros(len(sheet), dtype=np.int64))
        sheet, roles = sheet.having(**{SETTING: one}), replace(roles, setting=SETTING)
    name = roles.setting
    if name != SETTING and name not in sheet.from_path:
        sheet = sheet.without(sheet[name].where("".__eq__), tr("no setting"), notes)
        # A learning rate of 1e-3 is one of 0.001, but version 1.10 is not version 1.1.
        given = sheet[name]
        tidy = given.merged(identity if names.is_knob(name) else same_name)
        slips = [row for row in firsts(given.codes) if given[row] != tidy[row]]
        notes += [tr("Read {cell!r} as {name!r}.", cell=given[i], name=tidy[i]) for i in slips[:5]]
        sheet = sheet.having(**{name: tidy})
    if request.only:
        present = sheet[name].levels
        chosen = [(called(present, x) or matching(x, present, "--only"))[0] for x in request.only]
        ranks = np.array([chosen.index(x) if x in chosen else -1 for x in present])
        rank = ranks[sheet[name].codes]
        if gone := int((rank < 0).sum()):
            others = listed((x for x in present if x not in chosen), 8)
            notes.append(tr("--only leaves out {n:,} row(s), of {others}.", n=gone, others=others))
        sheet = sheet.keep(np.argsort(rank, kind="stable")[gone:])
    return sheet, roles


def _told_apart(sheet: Sheet, roles: Roles, request: Request) -> tuple[Sheet, Roles]:
    """Find what else sets the records of one setting apart."""
    roles = telling_apart.with_task(sheet, telling_apart.with_run_names(sheet, roles))
    sheet = telling_apart.with_row_numbers(sheet, roles)
    for name in filter(None, [*roles.seeds, roles.example]):
        sheet = sheet.having(**{name: sheet[name].merged(identity)})  # seed 1.0 is seed 1
    if roles.task is not None:
        sheet = sheet.having(**{roles.task: sheet[roles.task].merged(same_name)})
    if request.gold is not None:
        predictions.check_alignment(sheet, roles)
    return sheet, telling_apart.with_step(sheet, roles, request)


def _check_sizes(sheet: Sheet, roles: Roles, request: Request) -> None:
    if request.at is not None and roles.step is None:
        raise BadInput("--at needs curves. Name their steps with --step-column, or leave it out.")
    if roles.step is not None and not sheet[roles.step].is_numeric:
        raise BadInput("--step-column: {name!r} holds no numbers. Name another.", name=roles.step)
    if (n := len(sheet[roles.setting].levels)) > MAX_SETTINGS:
        raise BadInput(
            "{n:,} settings are more than the limit of {most}. Check --by, or choose some with "
            "--only.",
            n=n,
            most=MAX_SETTINGS,
        )
    if (n := kinds(sheet.key(roles.task))) > MAX_TASKS:
        raise BadInput(
            "{n:,} tasks are more than the limit of {most}. If they are test examples, name their "
            "column with --example-column.",
            n=n,
            most=MAX_TASKS,
        )
    _check_runs(kinds(sheet.key(*roles.run)) if roles.step or roles.example else len(sheet))


def _check_runs(n: int) -> None:
    if n > MAX_RUNS:
        raise BadInput(
            "{n:,} runs or more exceed the limit of {most:,}. If a row is an example or a step, "
            "name its column with --example-column or --step-column. The name row stands for its "
            "place in the run.",
            n=n,
            most=MAX_RUNS,
        )


def _scored(
    sheet: Sheet, roles: Roles, request: Request, notes: list[str]
) -> tuple[Sheet, Floats, bool]:
    """The rows that count, their scores, and whether those are percentages."""
    column = sheet[roles.score]
    column = column.mapped(papers.mean_of) if papers.has_spreads(column) else column
    foreign = any(source.delimiter in (";", "\t") for source in sheet.sources)
    levels, in_percent = scores(
        column.levels, lambda i: sheet.place(np.flatnonzero(column.codes == i)[:1]), foreign
    )
    values = levels[column.codes]
    if roles.step is not None:
        rows = curves.chosen_rows(sheet, roles, values, request, notes)
        sheet, values = sheet.keep(rows), values[rows]
    scored = ~np.isnan(values)
    _name_the_failed(sheet, roles, ~scored, notes)
    sheet, values = sheet.keep(scored), values[scored]
    if len(sheet.sources) > 1 and (roles.seeds or roles.runs) and roles.example is None:
        # Two files of one run that say the same, as eval_results.json and all_results.json do.
        same = joint(sheet.key(*roles.run), np.unique(values, return_inverse=True)[1])
        copies = sheet.files != sheet.files[np.unique(same, return_index=True)[1]][same]
        why = tr("another file gives the same score for the same run")
        sheet, values = sheet.without(copies, why, notes), values[~copies]
    return sheet, values, in_percent


def _name_the_failed(sheet: Sheet, roles: Roles, failed: Mask, notes: list[str]) -> None:
    settings = sheet[roles.setting]
    if roles.task is not None and not failed.all():
        tasks = sheet[roles.task]
        if (unscored := ~np.isin(tasks.codes, tasks.codes[~failed])).any():
            place = quoted(tasks.take(unscored).levels)
            notes.append(left_out(place, tr("no score at all")))
            failed = failed & ~unscored
    for code in np.unique(settings.codes[failed]):
        own, name = settings.codes == code, settings.levels[code]
        a_footer = own.sum() == 1 and len(settings.levels) > 2 and not failed.all()
        if failed[own].all() and not a_footer:
            raise BadInput(
                "{name} has no score at all ({place}). Check that {column!r} holds numbers there, "
                "or choose the other settings with --only.",
                name=name,
                place=sheet.place(own),
                column=name if roles.score == SCORE else roles.score,
            )
    each = [failed & (settings.codes == code) for code in np.unique(settings.codes[failed])[:6]]
    for rows in each if len(each) < 6 else [failed]:
        notes.append(
            tr(
                "Left out {place}: {name} has no score there. If it failed, leaving it out "
                "flatters that setting.",
                place=sheet.place(rows),
                name=listed(settings.take(rows).levels, 5),
            )
        )


def _grouped(
    sheet: Sheet, roles: Roles, values: Floats, request: Request, notes: list[str]
) -> list[Group]:
    spreads = papers.has_spreads(sheet[roles.score])
    if spreads and kinds(sheet.key(roles.task, roles.setting)) == len(sheet):
        tables = papers.stand_ins(sheet, roles.score, values, request, notes)
        groups = (group_of(sheet, roles, row, table[:, None]) for row, table in enumerate(tables))
        return [replace(group, from_paper=True) for group in groups]
    runs = telling_apart.check(sheet, roles, request, notes)
    if request.runs is not None:
        raise BadInput(
            "--runs is for a table with one mean ± SD for each setting. Name the settings' column "
            "with --by, or leave it out."
        )
    if spreads:
        notes.append(tr("A setting has several rows, so each is a run, and its ± is not used."))
    return group_runs(sheet, roles, runs, values, notes)
