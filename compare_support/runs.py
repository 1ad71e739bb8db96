"""Step 4: making each setting's runs, at one step, on the same examples, and in one unit."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from common_support.cells import quoted
from common_support.wording import BadInput, listed, tr
from compare_support.flags import Request
from compare_support.predictions import Values, values_of
from compare_support.published import fields_beside_the_means, is_published, with_made_up_runs
from compare_support.questions import Hint, Question
from compare_support.results import Group, Results
from compare_support.score_cells import has_percent_signs, numbers_of
from compare_support.steps import at_the_chosen_steps
from compare_support.table import OF_A_RUN, Array, Table, is_last_of_its_key, rows_by_key
from compare_support.words import (
    HIGHER_IS_BETTER,
    LOWER_IS_BETTER,
    NO_DIRECTION,
    SPREAD,
    UNBOUNDED,
    Role,
    direction_of,
    is_just,
    mentions,
    without,
)

MOST_FOLDS_OF_ONE_ROUND = 10  # more than this may be several rounds
LOWEST_PLAUSIBLE_AUC = 0.45


def make_runs(table: Table, request: Request, notes: list[str]) -> Results:
    what_was_read = _what_was_read(table, request)
    metric = _name_of_metric(table, request)
    direction = _direction(table, metric, request)

    published = is_published(table)
    if published:
        table = with_made_up_runs(table, request)
    elif request.runs:
        numbers_of(table.scores, table)  # this points at any cell that failed to be a mean ± SD
        raise BadInput("--runs is for a table with one mean ± SD for each setting.")
    if table.has("step") or request.at is not None:
        table = at_the_chosen_steps(table, direction, request, notes)

    values = values_of(table, request)
    is_binary = table.has("example") and values.is_a_mean and _are_0_or_1(values.numbers)
    in_percent = is_binary or (not table.has("gold") and has_percent_signs(table.scores))
    groups = [
        replace(group, is_published=published) for group in _groups(table, values, request, notes)
    ]

    _check_the_values(table, groups, metric, in_percent, request)
    if is_binary and not table.metric and not direction:  # an array of 0s and 1s without a name
        direction = HIGHER_IS_BETTER
    if direction == LOWER_IS_BETTER and not request.direction and _are_all_negative(groups):
        direction = NO_DIRECTION  # a loss that is negative throughout may have been negated
    return Results(
        groups, metric, direction, is_binary, in_percent, _runs_tried(table), what_was_read
    )


def _check_the_values(
    table: Table, groups: list[Group], metric: str, in_percent: bool, request: Request
) -> None:
    """The checks that need every run's values at once."""
    has_known_unit = table.has("gold") or in_percent
    if not has_known_unit and not mentions(metric, UNBOUNDED):
        _check_one_unit(groups)
    if request.scoring == "roc_auc":
        _check_the_positive_class(table, groups)


def _what_was_read(table: Table, request: Request) -> str:
    """Which field took which role, so that a misreading can be seen."""
    plurals: dict[Role, str] = {
        "setting": tr("settings"),
        "task": tr("datasets"),
        "seed": tr("seeds"),
        "fold": tr("folds"),
        "run": tr("runs"),
        "step": tr("steps"),
        "example": tr("examples"),
        "gold": tr("gold labels"),
        "cluster": tr("clusters"),
    }
    beside_the_means = fields_beside_the_means(table, request)
    scores = [repr(name) for name in [table.metric, *beside_the_means] if name]
    parts = [f"{tr('scores')} = {listed(scores)}"] if scores else []
    for role, plural in plurals.items():
        names = table.fields(role)
        if role == "setting" and (table.layout != "rows" or table.count_by(role) == 1):
            names = table.column(role).values  # no field tells them apart, so we give their names
        if names:
            parts.append(f"{plural} = {quoted(names)}")
    files = listed(table.files.values, most=2)
    text = tr("Read {files}: {parts}.", files=files, parts=tr("; ").join(parts))

    unused = [name for name in table.columns if table.roles.get(name) not in plurals]
    unused = [name for name in unused if name not in beside_the_means]
    unused.sort(key=lambda name: len(table[name].used) < 2)  # those that vary come first
    if unused:
        return tr("{text} Not used: {names}.", text=text, names=quoted(unused))
    return text


def _name_of_metric(table: Table, request: Request) -> str:
    if request.scoring_function is not None:
        name = str(getattr(request.scoring_function, "__name__", "<unnamed>"))
        has_a_name = not name.startswith("<")  # a lambda has none
        return name if has_a_name else request.metric or tr("score")
    if table.has("gold"):
        return request.scoring or tr("accuracy")
    if is_just(table.metric, "(is )?correct") and table.has("example"):  # the mean of marks
        return tr("accuracy")
    return table.metric or tr("score")


def _direction(table: Table, metric: str, request: Request) -> int:
    if "±" in metric:  # as in "accuracy (mean ± SD)"
        metric = without(metric, SPREAD)
    of_the_name = direction_of(metric)
    is_one_of_ours = table.has("gold") and request.scoring_function is None
    if is_one_of_ours and request.direction == -of_the_name:
        raise BadInput("{name} has a direction of its own. Leave yours out.", name=metric)
    return request.direction or of_the_name


def _runs_tried(table: Table) -> dict[str, int]:
    one_row_a_run = np.flatnonzero(is_last_of_its_key(table.key_by(*OF_A_RUN)))
    return Counter(str(table.column("setting")[row]) for row in one_row_a_run)


def _are_0_or_1(numbers: Array) -> bool:
    return bool(((numbers == 0) | (numbers == 1) | np.isnan(numbers)).all())


def _are_all_negative(groups: list[Group]) -> bool:
    return all((group.table < 0).all() for group in groups)


# ---- From rows to groups -----------------------------------------------------------------------


def _groups(table: Table, values: Values, request: Request, notes: list[str]) -> list[Group]:
    """A group for each setting and task, in the order of the settings."""
    if table.has("fold") and table.has("example"):
        table, values = _with_a_score_for_each_fold(table, values)
    groups = []
    task = table.key_by("task")
    for i in range(task.max() + 1):
        groups += _groups_of_one_task(table.take(task == i), values.take(task == i), request, notes)

    settings = [str(name) for name in table.column("setting").values]
    scored = {group.name for group in groups}
    for name in settings:
        if name not in scored:
            raise BadInput(
                "{name} has no score at all. Give its scores the same name as the others, or "
                "leave it out with --only.",
                name=name,
            )
    return sorted(groups, key=lambda group: settings.index(group.name))


def _with_a_score_for_each_fold(table: Table, values: Values) -> tuple[Table, Values]:
    """Folds are tested on different examples, so each fold becomes a run with one score."""
    run = table.key_by(*OF_A_RUN)
    scores = []
    for rows in rows_by_key(run):
        rows = rows[np.isfinite(values.numbers[rows])]
        has_examples = len(rows) > 0
        scores.append(
            values.score(values.gold[rows], values.numbers[rows]) if has_examples else np.nan
        )
    is_last = is_last_of_its_key(run)
    by_row = np.array(scores)[run[is_last]]
    one_row_each = table.without_roles("example", "cluster").take(is_last)
    return one_row_each, Values(by_row, gold=np.zeros(len(by_row)))


@dataclass(frozen=True)
class _Grid:
    """One task's values, with a row for each run and a column for each example."""

    values: Array  # (runs, examples), with only the examples that every scored run has
    first_rows: Array  # (runs,): a row of the table for each run
    is_scored: Array  # (runs,): False for a run that has failed
    gold: Array  # (examples,)
    clusters: Array | None  # (examples,)


def _groups_of_one_task(
    table: Table, values: Values, request: Request, notes: list[str]
) -> list[Group]:
    grid = _grid(table, values, notes)
    task = str(table.column("task")[0]) if table.has("task") else None
    folds = _number_of_folds(table, request)
    setting = table.column("setting")
    setting_of_run = setting.ids[grid.first_rows]

    groups = []
    for setting_id in np.unique(setting_of_run[grid.is_scored]):
        is_own = setting_of_run == setting_id
        first_rows = grid.first_rows[is_own & grid.is_scored]
        group = Group(
            name=str(setting[first_rows[0]]),
            task=task,
            seeds=[_seed_of(table, row) for row in first_rows],
            table=grid.values[is_own & grid.is_scored],
            examples=len(grid.gold),
            lost=int(np.sum(is_own & ~grid.is_scored)),
            folds=folds,
        )
        if not values.is_a_mean or grid.clusters is not None:
            pseudo_values = values.jackknifed(grid.gold, group.table, grid.clusters, group.name)
            group = replace(group, table=pseudo_values, is_jackknifed=True)
        groups.append(group)
    return groups


def _seed_of(table: Table, row: int) -> str:
    """What this row's run pairs by: its seed, its fold, or both, as in "2/4"."""
    columns = [table[name] for name in table.fields("seed", "fold")]
    parts = [column.identities[column.codes[row]] for column in columns]
    return "/".join(parts) if any(parts) else ""


def _grid(table: Table, values: Values, notes: list[str]) -> _Grid:
    run = table.key_by(*OF_A_RUN)
    example = _ranks(table, "example")
    shape = (run.max() + 1, example.max() + 1)
    too_few = BadInput("the runs share too few examples. Check --example-column.")
    if shape[0] * shape[1] > 4 * len(table) + 1000:  # it would be huge, and mostly empty
        raise too_few
    grid = np.full(shape, np.nan)
    grid[run, example] = values.numbers

    is_scored = np.isfinite(grid).sum(axis=1) > 0
    is_shared = np.isnan(grid[is_scored]).sum(axis=0) == 0
    if table.has("example") and is_shared.sum() < 2:
        raise too_few
    is_kept = is_scored[run] & is_shared[example]
    table.note_left_out(~is_scored[run], tr("a run without a score"), notes)
    is_unshared = is_scored[run] & ~is_kept
    why = tr(
        "{n:,} example(s) without a gold label, or without a score in some run",
        n=len(np.unique(example[is_unshared])),
    )
    table.note_left_out(is_unshared, why, notes)

    def for_each_example(by_row: Array) -> Array:
        found = np.zeros(shape[1], by_row.dtype)
        found[example[is_kept]] = by_row[is_kept]
        if (found[example] != by_row)[is_kept].any():
            raise BadInput("one example has different labels. Try --example-column, or --per.")
        return np.asarray(found[is_shared])

    _, first_rows = np.unique(run, return_index=True)
    clusters = for_each_example(_ranks(table, "cluster")) if table.has("cluster") else None
    return _Grid(grid[:, is_shared], first_rows, is_scored, for_each_example(values.gold), clusters)


def _ranks(table: Table, role: Role) -> Array:
    """Number a field's values in the order of their names, so the rows' order changes nothing."""
    if not table.has(role):
        return np.zeros(len(table), int)
    column = table.column(role)
    names = [name.zfill(20) for name in column.identities]  # so that 2 comes before 10
    in_order = sorted({names[level] for level in column.used})
    rank_of = {name: rank for rank, name in enumerate(in_order)}
    return column.for_each_row([rank_of.get(name, 0) for name in names])


def _number_of_folds(table: Table, request: Request) -> int | None:
    """The k of k-fold cross-validation, or None if the runs are not folds."""
    if request.folds or not table.has("fold"):
        return request.folds
    one_row_a_run = table.take(is_last_of_its_key(table.key_by(*OF_A_RUN)))
    folds_of_each_round = np.bincount(one_row_a_run.key_by("setting", "seed"))
    counts = sorted(set(folds_of_each_round.tolist()))
    may_be_several_rounds = counts[-1] > MOST_FOLDS_OF_ONE_ROUND and not table.has("seed")
    has_no_whole_round = counts == [1] and table.count_by("fold") > 1
    if len(counts) > 1 or may_be_several_rounds or has_no_whole_round:
        hints = [Hint(["--folds", "K"], tr("each fold tests on 1/K of the data"))]
        sentence = tr(
            "there are {n} folds. Into how many parts was the data split?", n=listed(counts)
        )
        raise Question(sentence, hints, table, table.fields("fold"))
    return counts[0] if counts[0] > 1 else None


# ---- Doubts that only the scores can raise -----------------------------------------------------


def _check_one_unit(groups: list[Group]) -> None:
    """Fractions among percentages form two clumps, about a hundred times apart."""
    for task in {group.task for group in groups}:
        scores = np.concatenate([group.scores for group in groups if group.task == task])
        small = scores[(scores > 0) & (scores <= 1)]
        large = scores[scores > 1]
        if len(small) == 0 or len(large) == 0 or scores.min() < 0 or scores.max() > 100:
            continue
        fraction = np.median(small)
        percentage = np.median(large)
        if 30 < percentage / fraction < 300 and large.min() > 10 * small.max():
            raise BadInput(
                "is {x:g} a fraction, and {y:g} a percentage? Use one unit.",
                x=fraction,
                y=percentage,
            )


def _check_the_positive_class(table: Table, groups: list[Group]) -> None:
    if max(group.mean for group in groups) < LOWEST_PLAUSIBLE_AUC:
        hints = [Hint(["--positive", "LABEL"], tr("the class whose probability this is"))]
        sentence = tr("every AUC is far below 0.5. Are these the scores of another class?")
        raise Question(sentence, hints, table, table.fields("gold"))
