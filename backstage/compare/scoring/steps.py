"""Curves: which of a run's steps count? That is for --at to say."""

import numpy as np
import pandas as pd

from backstage.common.words import BadInput, listed, tr
from backstage.compare.flags import Request, Steps
from backstage.compare.questions import Question
from backstage.compare.results import range_of_steps
from backstage.compare.tidy import Tidy, places

NEAR_THE_END = 0.02  # of the steps. Logs in reinforcement learning never end on quite the same one.


def at_the_chosen_steps(
    rows: pd.DataFrame, tidy: Tidy, direction: int, request: Request
) -> pd.DataFrame:
    """One row for each run, or for each run and example. A run that has failed gets NaN."""
    at = request.at or "last"  # without --at, every run has a score at one step only
    is_one_step = at == "last" or (isinstance(at, Steps) and at.first == at.last)
    if "example" in rows and not is_one_step:
        raise BadInput("this --at needs one score for each step. Give --at last, or one step.")
    if at == "best" and not direction:
        sentence = tr("is the best step the highest or the lowest?")
        raise Question(sentence, ["--higher-is-better", "--lower-is-better"])

    # A blank is only a step at which this score was not logged. But any prediction is an answer.
    is_logged = rows["is_filled"] | ("gold" in rows and rows["step"].notna())
    logged = rows[is_logged]
    logged = logged.assign(step=logged["step"].fillna(np.inf))  # a run's only score needs no step
    ends = logged.groupby("run")["step"].max()
    has_broken_off = logged["run"].isin(_runs_that_went_blank(rows, is_logged, ends))

    if at == "best":
        scored = logged[logged["value"].notna()]
        counted = scored.loc[(direction * scored["value"]).groupby(scored["run"]).idxmax()]
    elif isinstance(at, Steps):
        counted = _in_the_range(logged, has_broken_off, at)
    elif at == "mean":
        counted = logged[~has_broken_off]
    else:
        is_last = logged["step"] == logged["run"].map(ends)
        counted = logged[is_last & ~(has_broken_off & (request.at is not None))]

    if request.at is not None and len(counted) > 0:
        tidy.notes.append(_note(counted["step"], tidy.step_name, request, is_one_step))
    if request.at in ("last", "best", "mean"):
        _note_short_runs(logged, tidy)
    counted = counted.assign(first_step=counted["step"]) if is_one_step else _averaged(counted)
    without_a_score = rows[~rows["run"].isin(counted["run"])].drop_duplicates("run", keep="last")
    return pd.concat([counted, without_a_score.assign(value=np.nan)]).sort_index()


def _runs_that_went_blank(rows: pd.DataFrame, is_logged: pd.Series, ends: pd.Series) -> pd.Index:
    """Such a run ends in more blanks than it ever had between two scores (rule 8).

    Only its blanks at steps where other runs have scores count. Healthy logs have blanks too, since
    a tool may validate at every second epoch, or write other figures in rows of their own.
    """
    later = rows[rows["step"] > rows["run"].map(ends)]
    if later.empty:
        return pd.Index([])
    place = [name for name in ("task", "step") if name in rows]
    scored_places = rows.loc[is_logged & rows["value"].notna(), place].drop_duplicates()
    last_blanks = later.merge(scored_places, on=place).groupby("run")["step"].nunique()

    # In the order of the steps, the blanks of one stretch all have as many scores before them.
    by_step = is_logged.groupby([rows["run"], rows["step"]]).any()
    scores_before = by_step.groupby("run").cumsum()
    all_scores = by_step.groupby("run").transform("sum")
    is_between = ~by_step & (scores_before > 0) & (scores_before < all_scores)
    stretches = scores_before[is_between].groupby("run").value_counts()
    longest = stretches.groupby("run").max().reindex(last_blanks.index, fill_value=0)
    return last_blanks.index[last_blanks > longest]


def _in_the_range(logged: pd.DataFrame, has_broken_off: pd.Series, wanted: Steps) -> pd.DataFrame:
    """The rows of the runs that reach its end. Any other run must have failed."""
    run = logged["run"]
    is_inside = logged["step"].between(wanted.first, wanted.last)
    last_step = logged["step"].groupby(run).transform("max")
    last_scored = logged["step"].where(logged["value"].notna()).groupby(run).transform("max")

    reaches_it = last_scored >= (1 - NEAR_THE_END) * wanted.last
    is_whole = reaches_it & is_inside.groupby(run).transform("any")
    has_failed = has_broken_off | (last_scored != last_step)  # the second, if it ends in NaN
    short = logged[~is_whole & ~has_failed]
    if len(short) > 0:
        one_run = short[short["run"] == short["run"].iloc[0]]
        nearest = one_run.loc[(one_run["step"] - wanted.last).abs().nsmallest(2).index]
        raise BadInput(
            "{n:,} run(s) lack the steps of --at, or end before them. In one of those, the nearest "
            "steps are {steps} ({place}). Choose other steps, or a wider range.",
            n=short["run"].nunique(),
            steps=listed(f"{step:.15g}" for step in sorted(nearest["step"])),
            place=places(nearest["file"], nearest["line"]),
        )
    return logged[is_whole & is_inside]


def _averaged(counted: pd.DataFrame) -> pd.DataFrame:
    """One row for each run, with the mean of its scores. One NaN among them makes it fail."""
    run = counted["run"]
    has_a_nan = counted["value"].isna().groupby(run).transform("any")
    means = counted["value"].groupby(run).transform("mean").mask(has_a_nan)
    steps = counted["step"].groupby(run)
    counted = counted.assign(
        value=means, first_step=steps.transform("min"), step=steps.transform("max")
    )
    return counted.drop_duplicates("run", keep="last")


def _note_short_runs(logged: pd.DataFrame, tidy: Tidy) -> None:
    """A run that ends early may have been stopped on purpose, or may have crashed."""
    last_rows = logged.loc[logged.groupby("run")["step"].idxmax()]
    task = last_rows["task"] if "task" in last_rows else np.zeros(len(last_rows))
    longest = last_rows["step"].groupby(task, observed=True).transform("max")
    short = last_rows[last_rows["step"] < longest / 2]
    if len(short) > 0:
        note = tr(
            "Runs that end before half of the longest one's steps, and still count: {n:,} "
            "({place}). To compare all runs at one step, give --at N.",
            n=len(short),
            place=places(short["file"], short["line"]),
        )
        tidy.notes.append(note)


def _note(steps: pd.Series, name: str, request: Request, is_one_step: bool) -> str:
    at = range_of_steps(steps.to_numpy())
    if request.at == "best":
        return tr(
            "Each run counts at its best {name} ({at}). It was picked on this same score, which "
            "overstates the score.",
            name=name,
            at=at,
        )
    if is_one_step:
        return tr("Each run counts at one {name} ({at}).", name=name, at=at)
    return tr("Each run counts with its mean over {name} {at}.", name=name, at=at)
