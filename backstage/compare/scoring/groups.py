"""From rows of numbers to a `Group` for each setting and task, all on the same examples."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from backstage.common.words import BadInput, tr
from backstage.compare.flags import ScoringFunction
from backstage.compare.metrics import MetricFunction, mean
from backstage.compare.questions import Question
from backstage.compare.results import Group
from backstage.compare.tidy import Array, each, note_left_out
from significance import as_pseudo_values, pseudo_values


@dataclass(frozen=True)
class Scorer:
    """How a run's rows make its score. With neither function, that is their mean."""

    of_ours: MetricFunction | None = None
    of_the_user: ScoringFunction | None = None

    @property
    def is_a_mean(self) -> bool:
        return self.of_ours is None and self.of_the_user is None

    def score(self, gold: Array, said: Array) -> float:
        if self.of_the_user is not None:
            return float(self.of_the_user(gold, said))
        return (self.of_ours or mean)(gold, said, np.zeros(len(gold), int)).whole

    def jackknifed(self, gold: Array, runs: Array, clusters: Array | None, name: str) -> Array:
        """The pseudo-values (runs, blocks) of one setting's runs (runs, examples)."""
        if self.of_the_user is not None:
            try:
                return pseudo_values(self.of_the_user, gold, runs, groups=clusters, name=name)
            except ValueError as error:
                raise BadInput("cannot score the runs: {cause}.", cause=error) from error

        block_of = np.arange(len(gold))
        if clusters is not None:
            _, block_of = np.unique(clusters, return_inverse=True)
        left_out = [(self.of_ours or mean)(gold, said, block_of) for said in runs]
        if block_of.max() == 0 or not all(np.isfinite(one.without).all() for one in left_out):
            raise BadInput(
                "cannot score {name} without one of its examples or clusters. The test set needs "
                "at least two of those, and for roc_auc two of each class.",
                name=name,
            )
        return np.array([as_pseudo_values(one.whole, one.without) for one in left_out])


def leave_a_note(rows: pd.DataFrame, why: str, notes: list[str]) -> None:
    note_left_out(rows["file"], rows["line"], why, notes)


def with_a_score_for_each_fold(rows: pd.DataFrame, scorer: Scorer) -> pd.DataFrame:
    """Folds are tested on different examples, so each fold becomes a run with one score."""
    if not scorer.is_a_mean and rows.groupby("run").size().max() == 1:
        sentence = tr(
            "each fold has one example, and one example has no such metric. To score all the "
            "predictions together, ignore the column of folds."
        )
        raise Question(sentence, ["--ignore COLUMN"])

    scored = rows[rows["value"].notna()]
    scores = {}
    for run, own in scored.groupby("run"):
        scores[run] = scorer.score(own["truth"].to_numpy(), own["value"].to_numpy())
    runs = rows.drop_duplicates("run").drop(columns=["example", "cluster"], errors="ignore")
    runs = runs.assign(value=runs["run"].map(scores).astype(float), truth=0.0)

    # A run has lost the examples that it has no score on, or that its partner has and it lacks.
    same_fold = [runs[name] for name in ("task", "pair") if name in runs]
    all_examples = runs["run"].map(rows.groupby("run").size())
    expected = all_examples.groupby(same_fold, observed=True).transform("max")
    lost = expected - runs["run"].map(scored.groupby("run").size())
    return runs.assign(lost_examples=lost.fillna(0))


def groups_of_one_task(rows: pd.DataFrame, scorer: Scorer, notes: list[str]) -> list[Group]:
    runs = rows.drop_duplicates("run")
    run, _ = pd.factorize(rows["run"])
    example = _ranks(rows["example"]) if "example" in rows else np.zeros(len(rows), int)
    grid = _grid(run, example, rows["value"])  # (runs, examples), with NaN where there is no score

    is_scored = np.isfinite(grid).sum(axis=1) > 0  # (runs,)
    is_shared = np.isnan(grid[is_scored]).sum(axis=0) == 0  # (examples,)
    if "example" in rows and is_shared.sum() < 2 and is_scored.any():
        raise _too_few_examples()
    leave_a_note(rows[~is_scored[run]], tr("a run that failed"), notes)
    why = tr("{n:,} example(s) without a score in some run", n=int(np.sum(~is_shared)))
    leave_a_note(rows[is_scored[run] & ~is_shared[example]], why, notes)

    is_kept = is_scored[run] & is_shared[example]
    gold = _for_each_example(rows["truth"].to_numpy()[is_kept], example[is_kept])
    clusters = None
    if "cluster" in rows:
        clusters = _for_each_example(_ranks(rows["cluster"])[is_kept], example[is_kept])

    groups = []
    for name in runs.loc[is_scored, "setting"].unique():
        is_own = (runs["setting"] == name).to_numpy()
        own_runs = runs[is_own & is_scored]
        own_grid = grid[is_own & is_scored]
        lost_within_folds = own_runs["lost_examples"].sum() if "lost_examples" in runs else 0
        group = Group(
            name=name,
            task=runs["task"].iloc[0] if "task" in runs else None,
            seeds=own_runs["pair"].tolist(),
            table=own_grid[:, is_shared],
            examples=int(is_shared.sum()),
            lost_runs=int(np.sum(is_own & ~is_scored)),
            lost_examples=int(np.isnan(own_grid).any(axis=0).sum() + lost_within_folds),
            folds=int(runs["folds"].max()) or None,
            steps=own_runs[["first_step", "step"]].to_numpy() if "step" in runs else None,
        )
        if not scorer.is_a_mean or clusters is not None:
            table = scorer.jackknifed(gold, group.table, clusters, name)
            group = replace(group, table=table, is_jackknifed=True)
        groups.append(group)
    return groups


def _ranks(names: pd.Series) -> Array:
    """Number the names in their own order, so that the order of the rows changes nothing."""
    in_order = sorted(names.unique(), key=lambda name: name.zfill(20))  # so 2 comes before 10
    rank_of = {name: rank for rank, name in enumerate(in_order)}
    return each(names, rank_of.__getitem__)


def _grid(run: Array, example: Array, values: pd.Series) -> Array:
    shape = (run.max() + 1, example.max() + 1)
    if shape[0] * shape[1] > 4 * len(values) + 1000:  # it would be huge, and mostly empty
        raise _too_few_examples()
    grid = np.full(shape, np.nan)
    grid[run, example] = values
    return grid


def _too_few_examples() -> BadInput:
    return BadInput(
        "the runs share too few examples. An example must have the same name in every run: "
        "check --example-column."
    )


def _for_each_example(by_row: Array, example: Array) -> Array:
    """The one value that all the rows of an example have."""
    by_example = np.full(example.max(initial=0) + 1, np.nan)
    by_example[example] = by_row
    if (by_example[example] != by_row).any():
        raise BadInput(
            "one example has different labels. The runs may list the examples in different orders. "
            "Try --example-column, or --per."
        )
    return by_example[~np.isnan(by_example)]
