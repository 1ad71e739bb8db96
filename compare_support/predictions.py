"""Step 4, for predictions: labels into numbers, and the metric that turns those into scores."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from common_support.cells import identity, is_number, quoted
from common_support.wording import BadInput, tr
from compare_support import metrics
from compare_support.flags import Request, ScoringFunction
from compare_support.from_python import Untouched
from compare_support.questions import Hint, Question
from compare_support.score_cells import numbers_of
from compare_support.table import OF_A_RUN, Array, Column, Table, rows_by_key
from significance import as_items, as_pseudo_values, pseudo_values

NO_LABEL = ("", "na", "n/a", "-100")  # -100 is how torch marks an example to be ignored


@dataclass(frozen=True)
class Values:
    """Each row's score or prediction as a number, and how a run's rows make its score."""

    numbers: Array  # NaN where there is none
    gold: Array  # each row's true label as a number, or zeros
    metric: metrics.Metric | None = None  # None for the plain mean
    function: ScoringFunction | None = None  # the user's own, in place of a metric

    @property
    def is_a_mean(self) -> bool:
        return self.metric is None and self.function is None

    def take(self, rows: Array) -> "Values":
        return replace(self, numbers=self.numbers[rows], gold=self.gold[rows])

    def score(self, gold: Array, said: Array) -> float:
        """One run's score on these examples."""
        if self.function is not None:
            return float(self.function(gold, said))
        metric = self.metric or metrics.mean
        return metric(gold, said, np.zeros(len(gold), int)).whole

    def jackknifed(self, gold: Array, runs: Array, clusters: Array | None, name: str) -> Array:
        """The pseudo-values (runs, blocks) of one setting's runs (runs, examples)."""
        if self.function is not None:
            try:
                return pseudo_values(self.function, gold, runs, groups=clusters, name=name)
            except ValueError as error:
                raise BadInput("cannot score the runs: {cause}.", cause=error) from error

        block_of = np.arange(len(gold))
        if clusters is not None:
            _, block_of = np.unique(clusters, return_inverse=True)
        metric = self.metric or metrics.mean
        left_out = [metric(gold, said, block_of) for said in runs]
        if block_of.max() == 0 or not all(np.isfinite(each.without).all() for each in left_out):
            raise BadInput(
                "cannot score {name} without one of its examples or clusters. The test set needs "
                "at least two of those, and for roc_auc two of each class.",
                name=name,
            )
        return np.array([as_pseudo_values(each.whole, each.without) for each in left_out])


def values_of(table: Table, request: Request) -> Values:
    """A row whose example has no gold label gets NaN."""
    if not table.has("gold"):
        return Values(numbers_of(table.scores, table), np.zeros(len(table), np.int8))
    if request.scoring_function is not None:
        return _for_a_function(table, request.scoring_function)
    if request.scoring in ("rmse", "mae"):
        gold = numbers_of(table.column("gold"), table)
        said = _predicted_numbers(table, lacks_a_label=np.isnan(gold))
        return Values(said, gold, metrics.METRICS[request.scoring])
    return _of_classes(table, request)


def _predicted_numbers(table: Table, lacks_a_label: Array) -> Array:
    """A run that predicts NaN has failed. Leaving those examples out would reward it."""
    said = numbers_of(table.scores, table)
    run = table.key_by(*OF_A_RUN)
    has_failed = np.bincount(run, weights=np.isnan(said) & ~lacks_a_label) > 0
    return np.where(lacks_a_label | has_failed[run], np.nan, said)


def _of_classes(table: Table, request: Request) -> Values:
    gold = table.column("gold")
    lacks_a_label = gold.for_each_row([label in NO_LABEL for label in gold.identities])
    labelled = table.leave_out(lacks_a_label, tr("no gold label"), [])

    labels = list(dict.fromkeys([*gold.identities, *table.scores.identities]))
    number_of = {label: number for number, label in enumerate(labels)}
    if request.scoring in ("f1", "roc_auc"):
        positive = _positive_label(labelled, request)
        number_of = {label: 1 if label == positive else 0 for label in labels}
    truth = gold.for_each_row([number_of[label] for label in gold.identities])

    metric = metrics.METRICS.get(request.scoring or "accuracy")
    if request.scoring == "roc_auc":
        said = _predicted_numbers(table, lacks_a_label)
    else:
        _check_labels_are_written_alike(labelled, request)
        said = table.scores.for_each_row([number_of[label] for label in table.scores.identities])
    if metric is None:  # accuracy is the mean of the marks
        said = said == truth
    return Values(np.where(lacks_a_label, np.nan, said), truth, metric)


def _positive_label(table: Table, request: Request) -> str:
    labels = set(_tally(table.column("gold")))
    if request.positive is not None and identity(request.positive) in labels:
        return identity(request.positive)
    if request.positive is None and labels in ({"0", "1"}, {"-1", "1"}):
        return "1"
    hints = [Hint(["--positive", "LABEL"], tr("the class that f1 and roc_auc look for"))]
    raise Question(tr("which label is the positive one?"), hints, table, table.fields("gold"))


def _tally(column: Column) -> Counter[str]:
    """How many rows have each label."""
    counts = np.bincount(column.codes)
    tally = Counter[str]()
    for level in column.used:
        tally[column.identities[level]] += int(counts[level])
    return tally


# ---- Are the predictions in the gold's code? ---------------------------------------------------


def _check_labels_are_written_alike(table: Table, request: Request) -> None:
    """A stray answer is simply wrong. But predicting 0 and 1 for the labels 1 and 2 is a mix-up."""
    every_answer = set(_tally(table.scores))
    for rows in rows_by_key(table.key_by("setting", "task")):
        gold = table.column("gold").take(rows)
        said = table.scores.take(rows)
        are_fractions = _are_mostly_fractions(_tally(gold), _tally(said))
        if are_fractions or _is_another_code(_tally(gold), _tally(said), every_answer):
            name = str(table.column("setting")[rows[0]])
            sentence = tr(
                "{name} predicts {said}, and the gold labels are {gold}. Write both alike.",
                name=name,
                said=quoted(said.values, 5),
                gold=quoted(gold.values, 5),
            )
            raise Question(sentence, _hints_for_codes(table, are_fractions, request))


def _is_another_code(gold: Counter[str], said: Counter[str], every_answer: set[str]) -> bool:
    strays = [count for label, count in said.items() if label and label not in gold]
    if not strays:
        return False
    is_free_text = len(gold) > 2 and len(gold) > gold.total() / 2
    if is_free_text:  # then most wrong answers are strays
        return every_answer.isdisjoint(gold)
    never_predicted = [count for label, count in gold.items() if label not in said]
    if len(never_predicted) == len(gold):
        return True
    # One stray is about as common as a class that is never predicted, so it stands in for that.
    if not never_predicted:
        return False
    commonest_stray = max(strays)
    return commonest_stray > 1 and commonest_stray > min(never_predicted) / 2


def _are_mostly_fractions(gold: Counter[str], said: Counter[str]) -> bool:
    strays = [label for label in said if label not in gold]
    fractions = sum(said[label] for label in strays if "." in label and is_number(label))
    return 2 * fractions > said.total()


def _hints_for_codes(table: Table, are_fractions: bool, request: Request) -> list[Hint]:
    hints = []
    if are_fractions:
        hints.append(Hint(["--scoring", "roc_auc"], tr("they are probabilities")))
        hints.append(Hint(["--scoring", "rmse"], tr("they are predicted numbers; or mae")))
    if table.layout == "columns" and not request.only:
        hints.append(Hint(["--only", "COLUMN", "COLUMN"], tr("only these hold predictions")))
    return hints


# ---- For the user's own function ---------------------------------------------------------------


def _for_a_function(table: Table, function: ScoringFunction) -> Values:
    """The numbers are only places, at which we find the user's own objects again."""
    gold = table.column("gold")
    gold_objects = _objects(gold)
    said_objects = _objects(table.scores)
    lacking = [label is None or identity(str(label)) in NO_LABEL for label in gold_objects]

    def on_objects(gold_places: Array, said_places: Array) -> Any:
        truths = as_items(gold_objects[gold_places].tolist(), "gold")
        answers = as_items(said_objects[said_places.astype(int)].tolist(), "predictions")
        return function(truths, answers)

    said = np.where(gold.for_each_row(lacking), np.nan, table.scores.codes)
    return Values(said, gold.codes, function=on_objects)


def _objects(column: Column) -> Array:
    """For each level: the user's own object, or a number if the column holds only numbers."""
    objects: list[Any] = list(column.levels)
    if all(isinstance(level, Untouched) for level in objects):
        objects = [level.value for level in objects]
    elif all(isinstance(level, str) and (not level or is_number(level)) for level in objects):
        objects = [_as_number(text) for text in column.identities]
    return np.fromiter(objects, object, len(objects))


def _as_number(text: str) -> float:
    return int(text) if re.fullmatch(r"-?\d+", text) else float(text or "nan")
