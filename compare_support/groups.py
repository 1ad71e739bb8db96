"""The table into each setting's runs: one step of each, on the same examples, in one unit."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from common_support.cells import is_number, quoted
from common_support.wording import BadInput, listed, tr
from compare_support import metrics
from compare_support.flags import MAX_RUNS, Question, Request
from compare_support.table import RUN, SCORE, Array, Column, Table
from compare_support.words import SPREAD, SUMMARY, apart, direction_of, mentions, role_of, without
from significance import pseudo_values

MAX_GROUPS = 200  # settings, or tasks
# In 85.1(6) the SD may be 6 or 0.6, so an SD in brackets needs a decimal mark.
_PLUS_MINUS = re.compile(r"\**([-−+\d.,%]+)[*\s]*(?:±|\+/?-|\((?=\d*[.,]))\s*([\d.,]+)[%)*\s]*")


@dataclass(frozen=True)
class Group:
    """The runs of one setting on one task."""

    name: str
    task: str | None
    seeds: list[str]  # by which its runs pair; blank where they do not
    table: Array  # a row for each run; one column, or one for each example or block of them
    examples: int = 1
    lost: int = 0  # runs that have no score
    folds: int | None = None
    jackknifed: bool = False  # the columns hold `significance.pseudo_values`
    from_paper: bool = False  # the runs are made up, to have a published mean and SD

    @cached_property
    def scores(self) -> Array:
        return np.asarray(self.table.mean(axis=1))

    @property
    def sd(self) -> float | None:
        return float(self.scores.std(ddof=1)) if len(self.table) > 1 else None

    def runs(self, rows: list[int]) -> "Group":
        return replace(self, seeds=[self.seeds[i] for i in rows], table=self.table[rows])


@dataclass(frozen=True)
class Results:
    groups: list[Group]
    metric: str
    direction: int  # +1 if higher is better, -1 if lower is, and 0 if we have not been told
    marks: bool  # right or wrong, which are shown in percent
    in_percent: bool


def results_of(table: Table, r: Request) -> Results:
    runs, most = table.count(*table.of(*RUN)), max(map(table.count, table.of("setting", "task")))
    if runs > MAX_RUNS or most > MAX_GROUPS:
        raise BadInput("that is over 200 settings or tasks, or 20,000 runs. Check the columns.")
    name = getattr(r.scoring, "__name__", r.scoring) or (r.gold and tr("accuracy")) or table.metric
    name = (r.metric or tr("score")) if name.startswith("<") else name  # a lambda has no name
    asked = int(r.higher_is_better) - int(r.lower_is_better)
    if r.gold and not callable(r.scoring) and asked == -direction_of(name) != 0:
        raise BadInput("{name} has a direction of its own. Leave yours out.", name=name)
    direction = asked or direction_of(name)
    r.notes.insert(0, _account(table))
    table, published = _as_runs(table, r)
    if table.of("step") or r.at is not None:
        table = _at_one_step(table, direction, r)

    values, gold, metric = metrics.scores_of(table, r)
    marks = (
        bool(table.of("example")) and not metric and np.isin(values[values == values], (0, 1)).all()
    )
    signs = any(str(x).endswith("%") for x in table[SCORE].values[:9]) and not r.gold
    if table.of("fold") and table.of("example"):
        table, values = _by_fold(table, values, gold, metric)
        gold, metric = 0 * values, None
    tasks, groups = table.key(*table.of("task")), []
    for rows in (tasks == i for i in range(tasks.max() + 1)):
        groups += _of_one_task(table.take(rows), values[rows], gold[rows], metric, r)
    setting = table[table.of("setting")[0]]
    order = [_spelling(setting, i) for i in np.unique(setting.ids)]
    scored = {group.name for group in groups}
    if lacking := [x for x in order if x not in scored]:
        raise BadInput("{name} has no score at all. Leave it out with --only.", name=lacking[0])
    groups = [replace(x, from_paper=published) for x in groups]
    groups.sort(key=lambda group: order.index(group.name))

    if not (r.gold or signs or marks or mentions(name, "loss|rew|rewards?|returns?")):
        _check_units(groups)
    if r.scoring == "roc_auc" and max(x.scores.mean() for x in groups) < 0.45:
        choices = (["--positive", x] for x in table[table.of("gold")[0]].values[:3])
        raise Question(choices, "every AUC is far below 0.5. Are these another class's scores?")
    if direction < 0 and not asked and all((x.table < 0).all() for x in groups):
        direction = 0  # a loss that is negative throughout may have been negated
    return Results(groups, name, direction or int(marks), bool(marks), bool(marks or signs))


def _account(table: Table) -> str:
    """Which field took which role, so that a misreading can be seen."""
    roles = {"setting": tr("settings"), "task": tr("datasets"), "seed": tr("seeds")}
    roles |= {"fold": tr("folds"), "run": tr("runs"), "step": tr("steps")}
    roles |= {"example": tr("examples"), "gold": tr("gold labels"), "cluster": tr("clusters")}
    fields = {role: table.of(role) for role in roles}
    fields |= {"setting": table["setting"].values} if table.wide else {}  # the columns' own names
    parts = [f"{roles[role]} = {quoted(names)}" for role, names in fields.items() if names]
    parts.insert(0, f"{tr('scores')} = {table.metric!r}")
    text = tr("Read {files}: {parts}.", files=listed(table.files.values, 2), parts=listed(parts))
    unused = [x for x in table.columns if x != SCORE and table.roles.get(x) not in roles]
    unused.sort(key=lambda x: len(table[x].values) < 2)
    return text + tr(" Not used: {names}.", names=quoted(unused)) * bool(unused)


def _at_one_step(table: Table, direction: int, r: Request) -> Table:
    if not table.of("step") or (r.at == "best" and table.of("example")):
        raise BadInput("--at needs a curve for each run. Name its steps with --step-column.")
    if r.at == "best" and not direction:
        choices = [["--higher-is-better"], ["--lower-is-better"]]
        raise Question(choices, "is the best step the highest or the lowest?")
    (name,) = table.of("step")
    steps, run = table[name].numbers, table.key(*table.of(*RUN))
    rank = np.where(steps == r.at, 1, np.nan) if isinstance(r.at, float) else steps
    if r.at == "best":
        rank = direction * metrics.numbers(table, table[SCORE]) + 0 * steps
        r.notes.append(tr("Each run counts at its best step. Picked on this score, that flatters."))
    order = np.lexsort((np.nan_to_num(rank, nan=-np.inf), run))
    chosen = order[np.append(np.diff(run[order]) > 0, True)]  # a row for each run
    rows = np.isin(np.arange(len(table)), chosen)
    if r.at != "best" and (lacking := rows & np.isnan(rank) & ~table[SCORE].blank).any():
        raise BadInput("a run has no such step ({place}). Check --at.", place=table.place(lacking))
    reached, setting = steps[chosen], table.key(*table.of("setting"))[chosen]
    each = [reached[setting == i] for i in np.unique(setting)]
    least, most = min(x.max() for x in each), max(x.min() for x in each)
    if r.at is None and least < 0.75 * most and len(chosen) > len(each):
        choices = [["--at", f"{np.nanmin(reached):.15g}"], ["--at", "last"]]
        cause = tr("one setting's runs end by {name} {x:g}", name=name, x=least)
        raise Question(choices, "{cause}, and another's go on. Which step counts?", cause=cause)
    ends = "-".join(dict.fromkeys(f"{f(reached):g}" for f in (np.nanmin, np.nanmax)))
    r.notes.append(tr("Each run counts at one {name} ({at}). See --at.", name=name, at=ends))
    return table.take(rows | (steps == steps[chosen][run]))


def _by_fold(table: Table, values: Array, gold: Array, metric: Any) -> tuple[Table, Array]:
    """Folds are tested on different examples, so each gets one score."""
    run, metric = table.key(*table.of(*RUN)), metric or _mean
    each = ((run == i) & np.isfinite(values) for i in range(run.max() + 1))
    scores = np.array([metric(gold[x], values[x]) if x.any() else np.nan for x in each])
    roles = {x: y for x, y in table.roles.items() if y not in ("example", "cluster")}
    rows = table.last(run)
    return replace(table, roles=roles).take(rows), scores[run[rows]]


def _mean(_gold: Array, scores: Array) -> float:
    return float(scores.mean())


def _of_one_task(table: Table, values: Array, gold: Array, metric: Any, r: Request) -> list[Group]:
    run, example = table.key(*table.of(*RUN)), _in_order(table, "example")
    too_few = BadInput("the runs share too few examples. Check --example-column.")
    if (run.max() + 1) * (example.max() + 1) > 4 * len(table) + 1000:  # mostly holes, and huge
        raise too_few
    grid = np.full((run.max() + 1, example.max() + 1), np.nan)  # (runs, examples)
    grid[run, example] = values
    scored = np.isfinite(grid).sum(axis=1) > 0
    shared = (~np.isfinite(grid[scored])).sum(axis=0) == 0
    if table.of("example") and shared.sum() < 2:
        raise too_few
    table.note(~scored[run], tr("a run without a score"), r.notes)
    if not scored.any():
        return []
    kept = scored[run] & shared[example]
    table.note(scored[run] & ~kept, tr("no gold label, or no score in some run"), r.notes)

    def by_example(each: Array) -> Array:
        found = np.zeros(len(shared), each.dtype)
        found[example[kept]] = each[kept]
        if (found[example] != each)[kept].any():
            raise BadInput("one example has different labels. Try --example-column, or --per.")
        return np.asarray(found[shared])

    truth = by_example(gold)
    clusters = by_example(_in_order(table, "cluster")) if table.of("cluster") else None
    first, setting = np.unique(run, return_index=True)[1], table[table.of("setting")[0]]
    ids, folds = [table[x] for x in table.of("seed", "fold")], _folds(table, r)
    task, groups = next((table[x][0] for x in table.of("task")), None), []
    for i in np.unique(setting.ids[first[scored]]):
        own, name = setting.ids[first] == i, _spelling(setting, i)
        seeds = ["/".join(x.names[x.codes[row]] for x in ids) for row in first[own & scored]]
        runs, lost = grid[own & scored][:, shared], int((own & ~scored).sum())
        group = Group(name, task, seeds, runs, int(shared.sum()), lost, folds)
        jackknife = metric or clusters is not None
        groups.append(_jackknifed(group, metric or _mean, truth, clusters) if jackknife else group)
    return groups


def _spelling(cells: Column, i: int) -> str:
    return str(cells.levels[cells.codes[cells.ids == i].min()])


def _in_order(table: Table, role: str) -> Array:
    """Numbered in the order of their names, so that the order of the rows changes nothing."""
    if not table.of(role):
        return np.zeros(len(table), int)
    cells = table[table.of(role)[0]]
    names = [name.zfill(20) for name in cells.names]
    rank = {name: i for i, name in enumerate(sorted({names[i] for i in np.unique(cells.codes)}))}
    return np.asarray(np.array([rank.get(name, 0) for name in names])[cells.codes])


def _jackknifed(group: Group, metric: Any, gold: Array, clusters: Array | None) -> Group:
    try:
        table = pseudo_values(metric, gold, group.table, groups=clusters, name=group.name)
    except ValueError as error:
        raise BadInput("cannot score the runs: {cause}.", cause=error) from error
    return replace(group, table=table, jackknifed=True)


def _folds(table: Table, r: Request) -> int | None:
    if r.folds or not table.of("fold"):
        return r.folds or None
    rounds = table.key(*table.of("setting", "seed"))[table.last(table.key(*table.of(*RUN)))]
    *fewer, k = np.unique(np.bincount(rounds)).tolist()
    if fewer or (k > 10 and not table.of("seed")):
        choices = (["--folds", str(x)] for x in dict.fromkeys([5, 10, k]) if k % x == 0)
        n = listed([*fewer, k])
        raise Question(choices, "there are {n} folds. How many make one round?", n=n)
    return k if k > 1 else None


def _as_runs(table: Table, r: Request) -> tuple[Table, bool]:
    """A paper gives each setting's mean and SD. Any runs that have those give the same t test."""
    stem, means = without(table.metric, SUMMARY), table[SCORE]
    named = [x for x in table.columns if mentions(x, SPREAD) and without(x, SPREAD) in ("", stem)]
    spreads = {x: table[x] for x in named}
    if not r.gold and any(parts := [_PLUS_MINUS.fullmatch(str(x)) for x in means.levels]):
        spreads = {table.metric: Column([x[2] if x else "" for x in parts], means.codes)}
        levels = [y[1] if y else x for x, y in zip(means.levels, parts, strict=True)]
        table = table.having({SCORE: Column(levels, means.codes)})
    if not spreads or table.of("seed") or table.count(*table.of("setting", "task")) < len(table):
        if r.runs:
            metrics.numbers(table, table[SCORE])  # which names a cell that is no mean ± SD
            raise BadInput("--runs is for a table with one mean ± SD for each setting.")
        return table, False
    if single := [rest for rest, numbers in map(apart, table.columns) if numbers]:
        raise Question([["--metric", single[0]]], "the single runs are here too. Use those.")
    counts = [table[x] for x in table.columns if role_of(x) == "count" and not r.runs]
    counts = [x for x in counts if all(map(is_number, x.values))]
    n = metrics.numbers(table, counts[0]) if counts else np.full(len(table), r.runs or r.folds or 0)
    if not ((n >= 2) & (n <= (r.runs or 100)) & (n % 1 == 0)).all():
        raise BadInput("how many runs stand behind each mean ± SD? Give --runs N, or --folds K.")
    name, n = next(iter(spreads)), n.astype(int)
    mean, sd = metrics.numbers(table, table[SCORE]), metrics.numbers(table, spreads[name])
    if mentions(name, "ci|confidence|interval") or not (sd >= 0).all():
        raise BadInput("{name!r} needs a standard deviation for each mean.", name=name)
    sd = sd * np.sqrt(n) if mentions(name, "se|sem|stderr|standard error|标准误") else sd
    steps = [(np.arange(k) - (k - 1) / 2) / np.arange(k).std(ddof=1) for k in n]  # mean 0, SD 1
    scores = np.repeat(mean, n) + np.repeat(sd, n) * np.concatenate(steps)
    sign, places = "%" * str(table[SCORE][0]).endswith("%"), np.arange(n.sum())
    new = {SCORE: Column([f"{x:.17e}{sign}" for x in scores], places)}
    new["row"] = Column(list(map(str, places)), places)
    return table.take(np.repeat(np.arange(len(table)), n)).having(new, row="run"), True


def _check_units(groups: list[Group]) -> None:
    """Fractions among percentages: the two lots lie about a hundred times apart."""
    for task in {x.task for x in groups}:
        scores = np.concatenate([x.scores for x in groups if x.task == task])
        small, large = scores[(scores > 0) & (scores <= 1)], scores[scores > 1]
        if len(small) and len(large) and scores.min() >= 0 and scores.max() <= 100:
            x, y = np.median(small), np.median(large)
            if 30 < y / x < 300 and large.min() > 10 * small.max():
                raise BadInput(
                    "{x:g} is a fraction, and {y:g} a percentage? Use one unit.", x=x, y=y
                )
