"""From result files to the runs of each setting, with an account of how they were read."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lecture_support.files.cells import identity, same_name, scores
from lecture_support.files.paired import BadInput, count, listed, tr
from lecture_support.files.tables import plain
from lecture_support.results import columns as guess
from lecture_support.results.groups import Group, Layout, group_runs
from lecture_support.results.layout import STACKED_SCORE, Request, lay_out
from lecture_support.results.rows import Sheet, apply_where, matching, read_sheet

MAX_SETTINGS = 200


@dataclass(frozen=True)
class Results:
    groups: list[Group]  # the baseline first
    metric: str
    in_percent: bool
    sounds_like_a_loss: bool
    notes: list[str]


def read_results(request: Request) -> Results:
    notes: list[str] = []
    sheet = apply_where(read_sheet(request.files, request.encoding, notes), request.where, notes)
    sheet, layout = lay_out(sheet, request, notes)
    sheet, names = _name_settings(sheet, layout, request, notes)
    values, in_percent = scores(sheet.columns[layout.metric], lambda i: sheet.place([i]))
    sheet, names, values = _drop_failed(sheet, layout, names, values, notes)
    groups = group_runs(sheet, layout, names, values, request.unpaired, notes)

    if layout.metric == STACKED_SCORE:  # the measure has no name but the settings'
        metric, loss = tr("score", "得分"), all(guess.sounds_like_a_loss(g.name) for g in groups)
    else:
        chosen = [value for name, value in request.where if plain(name) in ("metric", "key", "tag")]
        metric, loss = layout.metric, any(map(guess.sounds_like_a_loss, [layout.metric, *chosen]))
    return Results(groups, metric, in_percent, loss, notes)


def _name_settings(
    sheet: Sheet, layout: Layout, request: Request, notes: list[str]
) -> tuple[Sheet, list[str]]:
    """Give each row its setting, and keep the settings that were asked for."""
    if layout.by is None:
        stems = {path: Path(path).stem for path in request.files}
        clash = len(set(stems.values())) < len(stems)
        names = [path if clash else stems[path] for path in sheet.files]
        for path in set(request.files) - set(sheet.files):
            raise BadInput(
                f"no row of {path} is left. Check --where, or leave the file out.",
                f"{path} 没有剩下任何行。请检查 --where，或去掉这个文件。",
            )
    else:
        nameless = [i for i, cell in enumerate(sheet.columns[layout.by]) if not cell]
        sheet = sheet.without(nameless, tr("no setting", "没有设置名"), notes)
        spellings: dict[str, str] = {}
        cells = sheet.columns[layout.by]
        # A learning rate of 1e-3 is one of 0.001, but version 1.10 is not version 1.1.
        key = identity if guess.is_hyperparameter(layout.by) else same_name
        same_as = {cell: spellings.setdefault(key(cell), cell) for cell in dict.fromkeys(cells)}
        notes += [
            tr(f"Read {cell!r} as {name!r}.", f"把 {cell!r} 当作 {name!r}。")
            for cell, name in same_as.items()
            if cell != name
        ]
        names = [same_as[cell] for cell in cells]
    if not request.only:
        return sheet, names

    present = list(dict.fromkeys(names))
    chosen = [
        name if name in present else matching(name, present, "--only")[0] for name in request.only
    ]
    rank = {name: i for i, name in enumerate(dict.fromkeys(chosen))}
    rows = sorted((i for i, name in enumerate(names) if name in rank), key=lambda i: rank[names[i]])
    if others := [name for name in present if name not in rank]:
        gone = len(names) - len(rows)
        notes.append(
            tr(
                f"--only leaves out {count(gone, 'row')}, of {listed(others)}.",
                f"--only 略去了 {listed(others)} 的 {gone:,} 行。",
            )
        )
    return sheet.keep(rows), [names[i] for i in rows]


def _drop_failed(
    sheet: Sheet, layout: Layout, names: list[str], values: NDArray[np.float64], notes: list[str]
) -> tuple[Sheet, list[str], NDArray[np.float64]]:
    order = {name: i for i, name in enumerate(dict.fromkeys(names))}
    if len(order) > MAX_SETTINGS:
        raise BadInput(
            f"{len(order):,} settings are more than the limit of {MAX_SETTINGS}. Check "
            "--by, or choose some with --only.",
            f"设置有 {len(order):,} 个，超过了上限 {MAX_SETTINGS}。"
            "请检查 --by，或用 --only 选出几个。",
        )
    failed = defaultdict(list)
    for i in np.flatnonzero(np.isnan(values)).tolist():
        failed[names[i]].append(i)
    sizes = Counter(names)
    for name, rows in failed.items():
        place = sheet.place(rows)
        a_footer = sizes[name] == 1 and len(order) > 2  # a remark below the table
        if len(rows) == sizes[name] and not (a_footer and len(failed) < len(order)):
            raise BadInput(
                f"{name} has no score at all ({place}). Check that {layout.metric.strip()!r} "
                "holds numbers there, or choose the other settings with --only.",
                f"{name} 没有任何分数（{place}）。请确认那里的 {layout.metric.strip()!r} 是数字，"
                "或用 --only 选择其他设置。",
            )
        notes.append(
            tr(
                f"Left out {place}: {name} has no score there. If it failed, leaving it "
                "out flatters that setting.",
                f"略去 {place}：{name} 缺少分数。如果是运行失败，略去它会高估这个设置的表现。",
            )
        )
    if failed:  # sorted by setting, so that a failed first run does not change the baseline
        rows = sorted(np.flatnonzero(~np.isnan(values)).tolist(), key=lambda i: order[names[i]])
        sheet, names, values = sheet.keep(rows), [names[i] for i in rows], values[rows]

    if (state := guess.state_column(sheet.columns)) not in (None, layout.by):
        states = sheet.columns[state or ""]
        unfinished = {"crashed", "failed", "killed", "running", "preempted", "preempting"}
        if rows := [i for i, cell in enumerate(states) if cell.lower() in unfinished]:
            flag = f"--where {state}=finished"
            notes.append(
                tr(
                    f"Warning: unfinished runs have a score, and count ({sheet.place(rows)}). "
                    f"To leave them out, add {flag}",
                    f"警告：有未完成的运行带着分数，已计入（{sheet.place(rows)}）。"
                    f"要去掉它们，请加上 {flag}",
                )
            )
    return sheet, names, values
