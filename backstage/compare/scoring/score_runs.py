"""The scoring, in order: cells into numbers, one step of each curve, and the groups of runs."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from backstage.common.words import BadInput, listed, tr
from backstage.compare.flags import Request
from backstage.compare.metrics import METRICS, Metric
from backstage.compare.names import (
    LOWER_IS_BETTER,
    NO_DIRECTION,
    UNBOUNDED,
    direction_of,
    words_in,
)
from backstage.compare.questions import Question, ask_if_meant
from backstage.compare.results import Group, Results
from backstage.compare.scoring.groups import (
    Scorer,
    groups_of_one_task,
    leave_a_note,
    with_a_score_for_each_fold,
)
from backstage.compare.scoring.labels import as_numbers, as_places
from backstage.compare.scoring.steps import at_the_chosen_steps
from backstage.compare.tidy import Array, Tidy, places
from significance import as_items

LOWEST_PLAUSIBLE_AUC = 0.45


def score(tidy: Tidy, request: Request) -> Results:
    metric = _our_metric(tidy, request)
    name = _name_of_metric(tidy, metric, request)
    direction = _direction(name, metric, request)

    rows, scorer = _with_values(tidy, metric, request)
    is_published = "sd" in rows or "se" in rows
    if is_published:
        rows = _with_made_up_runs(rows, request)
    elif request.runs:
        raise BadInput(
            "--runs is for a table with one mean ± SD for each setting. If a column holds the SD, "
            "call it sd."
        )
    if "step" in rows:
        rows = at_the_chosen_steps(rows, tidy, direction, request)
    rows = _without_what_cannot_be_scored(rows, tidy.notes)

    are_marks = _are_marks(rows, scorer)
    if "example" in rows and tidy.has_folds:
        if "cluster" in rows:
            raise BadInput("each fold gives one score, so --cluster does nothing. Leave it out.")
        rows = with_a_score_for_each_fold(rows, scorer)
        scorer = Scorer()
    groups = [replace(group, is_published=is_published) for group in _groups(rows, scorer, tidy)]

    runs_tried = rows.groupby("setting", sort=False, observed=True)["run"].nunique()
    results = Results(
        groups=groups,
        metric=name,
        direction=direction,
        is_binary=are_marks,
        in_percent=are_marks or tidy.in_percent,
        step_name=tidy.step_name,
        runs_tried=runs_tried.to_dict(),
        what_was_read=tidy.what_was_read,
        notes=tidy.notes,
    )
    if "gold" not in rows:
        _check_one_unit(results, request)
    elif metric is not None and metric.takes == "scores":
        _check_the_positive_class(results, request)
    return replace(results, direction=_direction_for_these_scores(results, request))


def _our_metric(tidy: Tidy, request: Request) -> Metric | None:
    """None if there are no predictions, or if the user's own function scores them."""
    if "gold" not in tidy.rows or request.scoring_function is not None:
        return None
    return METRICS[request.scoring or "accuracy"]


def _are_marks(rows: pd.DataFrame, scorer: Scorer) -> bool:
    if "example" not in rows or not scorer.is_a_mean:
        return False
    return bool(np.isin(rows["value"].dropna().unique(), [0, 1]).all())


def _name_of_metric(tidy: Tidy, metric: Metric | None, request: Request) -> str:
    if request.scoring_function is not None:
        return tidy.metric or _name_of_function(request) or tr("score")
    if metric is not None:
        return request.scoring or tr("accuracy")
    if (
        words_in(tidy.metric)[-1:] == ["correct"]
        and direction_of(tidy.metric)
        and "example" in tidy.rows
    ):
        return tr("accuracy")  # that is the mean of the marks
    return tidy.metric or tr("score")


def _name_of_function(request: Request) -> str:
    name = str(getattr(request.scoring_function, "__name__", ""))
    return "" if name.startswith("<") else name  # a lambda has none


def _direction(name: str, metric: Metric | None, request: Request) -> int:
    """Rule 6: from a flag, from --scoring, or from the name of a well-known measure."""
    if metric is None:
        without_the_spread = name.partition("±")[0]  # as in "accuracy (mean ± SD)"
        by_name = direction_of(_name_of_function(request)) or direction_of(without_the_spread)
        return request.direction or by_name
    if request.direction == -metric.direction:
        raise BadInput("{name} has a direction of its own. Leave yours out.", name=name)
    return metric.direction


def _direction_for_these_scores(results: Results, request: Request) -> int:
    if request.direction:
        return request.direction
    are_all_negative = all((group.table < 0).all() for group in results.groups)
    if results.direction == LOWER_IS_BETTER and are_all_negative:
        return NO_DIRECTION  # a loss that is negative throughout may have been negated
    return results.direction


# ---- Each row's number -------------------------------------------------------------------------


def _with_values(
    tidy: Tidy, metric: Metric | None, request: Request
) -> tuple[pd.DataFrame, Scorer]:
    """Two more columns: `value` is the score or the prediction, and `truth` is the gold label."""
    scorer = Scorer()
    if "gold" not in tidy.rows:
        value = tidy.rows["value"].to_numpy()
        truth = np.zeros(len(value))
    elif metric is None:
        truth, value, objects = as_places(tidy)
        scorer = Scorer(of_the_user=_on_places(request, objects))
    else:
        truth, value = as_numbers(tidy, metric, request)
        if metric.is_a_mean_of_marks:
            value = (value == truth).astype(float)
        else:
            scorer = Scorer(of_ours=metric.function)
    if tidy.rows["failed"].any():
        value = np.where(tidy.rows["failed"], np.nan, value)
    return tidy.rows.assign(value=value, truth=truth), scorer


def _on_places(request: Request, objects: list[Any]) -> Any:
    """The user's function, for arrays that hold places in `objects`."""

    def items_at(positions: Array, name: str) -> Any:
        return as_items([objects[int(place)] for place in positions], name)

    def function(gold: Array, said: Array) -> Any:
        assert request.scoring_function is not None
        return request.scoring_function(items_at(gold, "gold"), items_at(said, "predictions"))

    return function


def _with_made_up_runs(rows: pd.DataFrame, request: Request) -> pd.DataFrame:
    """A t test needs only the mean, the SD and the number of runs. Any runs with those will do."""
    if "count" in rows:
        counts = rows["count"].to_numpy().astype(int)
    else:
        counts = np.full(len(rows), request.runs or request.folds)
    sds = rows["sd"] if "sd" in rows else rows["se"] * np.sqrt(counts)
    without_an_sd = rows[~(sds >= 0)]
    if len(without_an_sd) > 0:
        raise BadInput(
            "each mean needs a standard deviation, and some have none ({place}). Add it, or drop "
            "those rows with --where.",
            place=places(without_an_sd["file"], without_an_sd["line"]),
        )

    scores = []
    for mean, sd, count in zip(rows["value"], sds, counts, strict=True):
        evenly_spaced = np.arange(count) - (count - 1) / 2
        scores.append(mean + sd * evenly_spaced / evenly_spaced.std(ddof=1))
    runs = rows.loc[rows.index.repeat(counts)].reset_index(drop=True)
    return runs.assign(value=np.concatenate(scores), run=runs.index)


def _without_what_cannot_be_scored(rows: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    if "gold" not in rows:
        return rows
    lacks_a_label = rows["truth"].isna() & ~rows["failed"]
    if lacks_a_label.all():
        raise BadInput("no example has a gold label. Check --gold.")
    leave_a_note(rows[lacks_a_label], tr("examples without a gold label"), notes)
    rows = rows[~lacks_a_label]
    # A run that predicts NaN in place of a number has failed.
    has_failed = rows["value"].isna().groupby(rows["run"]).transform("any")
    return rows.assign(value=rows["value"].mask(has_failed))


# ---- The groups --------------------------------------------------------------------------------


def _groups(rows: pd.DataFrame, scorer: Scorer, tidy: Tidy) -> list[Group]:
    """In the order of the settings, so the baseline's come first."""
    settings = list(tidy.rows["setting"].unique())
    tasks = rows.groupby("task", sort=False, observed=True) if "task" in rows else [(None, rows)]
    groups = []
    for task, own_rows in tasks:
        own_groups = groups_of_one_task(own_rows, scorer, tidy.notes)
        if not own_groups:
            tidy.notes.insert(0, tr("No setting has a score on {task}.", task=task))
        groups += own_groups

    scored = {group.name for group in groups}
    for name in settings:
        if name in scored:
            continue
        if (tidy.rows["failed"] & tidy.rows["is_filled"]).any():
            sentence = tr("no run of {name} has both a score and a finished state.", name=name)
            raise Question(sentence, ["--only NAME NAME", "--ignore COLUMN"])
        its_rows = tidy.rows[tidy.rows["setting"] == name].head(4)
        raise BadInput(
            "{name} has no score at all ({place}). Give its scores the same name as the others, or "
            "leave it out with --only. A line that is only a remark must begin with #.",
            name=name,
            place=places(its_rows["file"], its_rows["line"]),
        )
    return sorted(groups, key=lambda group: settings.index(group.name))


def _check_one_unit(results: Results, request: Request) -> None:
    """Fractions among percentages form two clumps, about a hundred times apart."""
    if results.in_percent or any(word in UNBOUNDED for word in words_in(results.metric)):
        return
    groups = results.groups
    for task in dict.fromkeys(group.task for group in groups):
        scores = np.concatenate([group.scores for group in groups if group.task == task])
        small = scores[(scores > 0) & (scores <= 1)]
        large = scores[scores > 1]
        if len(small) == 0 or len(large) == 0 or scores.min() < 0 or scores.max() > 100:
            continue
        fraction = np.median(small)
        percentage = np.median(large)
        if 30 < percentage / fraction < 300 and large.min() > 10 * small.max():
            sentence = tr(
                "is {x:g} a fraction, and {y:g} a percentage? Use one unit.",
                x=fraction,
                y=percentage,
            )
            ask_if_meant(sentence, [], request, results.notes)


def _check_the_positive_class(results: Results, request: Request) -> None:
    groups = results.groups
    means = [group.mean for group in groups]
    if max(means) < LOWEST_PLAUSIBLE_AUC:
        sentence = tr("every AUC is far below 0.5. Are these the scores of another class?")
        ask_if_meant(sentence, ["--positive LABEL"], request, results.notes)
    are_mirror_images = len(means) == 2 and abs(sum(means) - 1) < 1e-9 and means[0] != means[1]
    if are_mirror_images:
        names = listed(group.name for group in groups)
        sentence = tr("are {names} one model's scores for its two classes?", names=names)
        ask_if_meant(sentence, ["--metric COLUMN"], request, results.notes)
