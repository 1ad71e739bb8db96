"""Rows into runs: each run once, under its setting, with its seed and its scores."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lecture_support.files.cells import identity, is_missing, looks_numeric
from lecture_support.files.paired import BadInput, clip, listed, tr
from lecture_support.files.tables import plain
from lecture_support.results import columns as guess
from lecture_support.results.rows import Sheet

MAX_RUNS = 20_000  # in all settings together


@dataclass(frozen=True)
class Layout:
    """Which column plays which part."""

    metric: str
    by: str | None = None
    seed: str | None = None
    example: str | None = None
    run: str | None = None  # tells runs apart where there is no seed, but never pairs them

    @property
    def keys(self) -> list[str]:
        """The columns that tell the rows of one setting apart."""
        return [name for name in (self.seed, self.run, self.example) if name is not None]


@dataclass(frozen=True)
class Group:
    """The runs of one setting."""

    name: str
    label: str  # the name as it reads in a sentence: "depth=4" for "4"
    seeds: list[str | None]
    table: NDArray[np.float64]  # (runs, examples), with one column if a run has one score

    @property
    def scores(self) -> NDArray[np.float64]:
        return np.asarray(self.table.mean(axis=1))

    def runs(self, rows: Sequence[int]) -> "Group":
        return replace(self, seeds=[self.seeds[i] for i in rows], table=self.table[list(rows)])


def group_runs(
    sheet: Sheet,
    layout: Layout,
    names: list[str],
    values: NDArray[np.float64],
    unpaired: bool,
    notes: list[str],
) -> list[Group]:
    run_column = layout.seed if layout.seed is not None else layout.run
    seeds = _identities(sheet, run_column)
    examples = _identities(sheet, layout.example)
    if layout.example is None:
        # A row is a run. Without a seed, only its place tells it from the others.
        keys: list[object] = [i if seed is None else seed for i, seed in enumerate(seeds)]
    else:
        keys = list(seeds)
    runs = list(zip(names, keys, strict=True))
    repeats = _repeated_rows(list(zip(runs, examples, strict=True)))
    if repeats and unpaired and layout.example is None:
        notes.append(tr("Warning: ", "警告：") + _repeat_message(sheet, layout, names, repeats))
        runs = [(name, i) for i, name in enumerate(names)]
    elif repeats:
        message = _repeat_message(sheet, layout, names, repeats)
        raise BadInput(message, message)
    elif layout.example is None:
        _warn_of_mixtures(sheet, layout, names, notes)

    run_ids: dict[tuple[str, object], int] = {}
    run_of = np.array([run_ids.setdefault(run, len(run_ids)) for run in runs])
    if len(run_ids) > MAX_RUNS:
        raise BadInput(
            f"{len(run_ids):,} runs are more than the limit of {MAX_RUNS:,}. If a row "
            "is one example's score, add --example-column.",
            f"运行有 {len(run_ids):,} 次，超过了上限 {MAX_RUNS:,}。"
            "如果每行是一条样本的分数，请加上 --example-column。",
        )
    if layout.example is None:
        table = values[:, None]
    else:
        table = _by_example(sheet, run_of, examples, values, notes)

    first_rows = np.unique(run_of, return_index=True)[1].tolist()
    members = defaultdict(list)
    for run, row in enumerate(first_rows):
        members[names[row]].append((seeds[row] if layout.seed is not None else None, run))
    groups = []
    for name, each in members.items():
        each.sort(key=lambda member: (len(member[0] or ""), member[0] or ""))  # 9 before 10
        label = f"{(layout.by or 'file').strip()}={name}" if looks_numeric(name) else name
        groups.append(Group(name, label, [seed for seed, _ in each], table[[i for _, i in each]]))
    return groups


def _identities(sheet: Sheet, column: str | None) -> list[str | None]:
    if column is None:
        return [None] * len(sheet)
    cells = sheet.columns[column]
    known = {cell: None if is_missing(cell) else identity(cell) for cell in set(cells)}
    return [known[cell] for cell in cells]


def _repeated_rows(keys: Sequence[tuple[object, object]]) -> list[int]:
    """The rows of the first key that occurs more than once."""
    if len(set(keys)) == len(keys):
        return []
    first = next(key for key, n in Counter(keys).items() if n > 1)
    return [i for i, key in enumerate(keys) if key == first]


def _repeat_message(sheet: Sheet, layout: Layout, names: list[str], rows: list[int]) -> str:
    what = listed(f"{key} {sheet.columns[key][rows[0]]!r}" for key in layout.keys)
    text = tr(
        f"{what} appears {len(rows)} times for setting {names[rows[0]]} ({sheet.place(rows)}).",
        f"设置 {names[rows[0]]} 的 {what} 出现了 {len(rows)} 次（{sheet.place(rows)}）。",
    )
    rest = sheet.besides(layout.metric, layout.by, layout.seed, layout.example)
    state = guess.state_column(rest)
    likely = guess.groupings(rest) + ([state] if state else [])
    differing = [name for name in rest if len({rest[name][i] for i in rows}) > 1]
    if not differing:
        return text + tr(
            " Remove the extra rows, or name the right column with --seed-column.",
            "请删去多余的行，或用 --seed-column 指定正确的列。",
        )
    if filters := [name for name in differing if name in likely]:
        shown = rows[-1] if guess.is_step_name(filters[0]) else rows[0]
        flag = f"--where '{filters[0]}={clip(rest[filters[0]][shown], 40)}'"
        fix = tr(
            f"filter, as in {flag}, or split with --by", f"请筛选，例如 {flag}，或用 --by 分组"
        )
    else:
        fix = tr(
            "give each row its setting in a column, and name that with --by",
            "请用一列写明每行的设置，并用 --by 指定它",
        )
    columns = listed(map(repr, filters or differing), 5)
    text += tr(f" The rows differ in {columns}: {fix}.", f"这些行的 {columns} 不同：{fix}。")
    if layout.example is not None and layout.seed is None:
        return text + tr(
            " If they are runs, add --seed-column.", "如果是不同的运行，请加上 --seed-column。"
        )
    if layout.example is None and len(rows) >= 5 and not any(map(guess.is_step_name, differing)):
        return text + tr(
            " If they are examples, add --example-column.",
            "如果是不同的样本，请加上 --example-column。",
        )
    return text


def _warn_of_mixtures(sheet: Sheet, layout: Layout, names: list[str], notes: list[str]) -> None:
    """Runs that differ in more than their seed would pass for seed noise."""
    rest = sheet.besides(layout.metric, layout.by, layout.seed)
    # "base-seed0" and "ours-seed4" are runs of two settings, though no column says so.
    for column in (name for name in rest if plain(name) in ("name", "run name")):
        stems = [re.sub(r"\d+", "", cell) for cell in rest[column]]
        rest[column] = stems if len(set(stems)) <= len(stems) / 2 else rest[column]
    groupings, mixed = guess.groupings(rest), []
    for column, cells in rest.items():
        kinds = len(set(zip(names, cells, strict=True)))
        only_counts_runs = kinds == len(names) and all(map(str.isdigit, cells))
        telling = column in groupings and not only_counts_runs
        configures = guess.is_hyperparameter(column) and not guess.is_seed_name(column)
        if kinds > len(set(names)) and (telling or configures):
            mixed.append(column)
    if mixed:
        columns = listed(map(repr, mixed), 5)
        notes.append(
            tr(
                f"Warning: the runs of one setting differ in {columns}. If they are not "
                "repeats of one experiment, use --by or --where.",
                f"警告：同一个设置的各次运行在 {columns} 上不同。"
                "如果它们不是同一实验的重复，请使用 --by 或 --where。",
            )
        )


def _by_example(
    sheet: Sheet,
    run_of: NDArray[np.int64],
    examples: list[str | None],
    values: NDArray[np.float64],
    notes: list[str],
) -> NDArray[np.float64]:
    """The table of (runs, examples), over the examples on which every run has a score."""
    runs = int(run_of.max()) + 1
    shared = sorted(name for name, n in Counter(examples).items() if n == runs and name is not None)
    if len(shared) < 2:
        raise BadInput(
            "fewer than two examples have a score in every run. Check --example-column, "
            "or remove the runs that are incomplete.",
            "每次运行都有分数的样本不足两条。请检查 --example-column，或删去不完整的运行。",
        )
    places: dict[str | None, int] = {name: i for i, name in enumerate(shared)}
    column_of = np.array([places.get(name, -1) for name in examples])
    kept = column_of >= 0
    sheet.without(
        np.flatnonzero(~kept).tolist(),
        tr("examples that not every run has a score for", "这些样本并非每次运行都有分数"),
        notes,
    )
    table = np.empty((runs, len(shared)))
    table[run_of[kept], column_of[kept]] = values[kept]
    return table
