"""Labels and predictions into numbers. The classes are the gold's labels, as written (rule 7)."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from backstage.common.cells import identity, is_number, quoted
from backstage.common.words import listed, tr
from backstage.compare.flags import Request
from backstage.compare.metrics import Metric
from backstage.compare.questions import Question, ask_if_meant
from backstage.compare.tidy import Array, Tidy, each, items_in

NO_LABEL = ("", "-100")  # `identity` gives "" for NaN. -100 is how torch marks what to ignore.
MOST_CLASSES_NAMED = 12


def lacks_a_label(cell: str) -> bool:
    return identity(cell) in NO_LABEL


def as_numbers(tidy: Tidy, metric: Metric, request: Request) -> tuple[Array, Array]:
    """Each row's gold label, which is NaN if it has none, and its prediction."""
    rows = tidy.rows
    if metric.takes == "numbers":
        return rows["truth"].to_numpy(), rows["value"].to_numpy()

    classes = [label for label in rows["gold"].unique() if not lacks_a_label(label)]
    if not request.exact_labels:
        _check_classes_differ(classes)
    number_of = {label: number for number, label in enumerate(classes)}
    gold = each(rows["gold"], lambda label: number_of.get(label, np.nan))
    tidy.notes.append(_note_on_classes(rows[~np.isnan(gold)], tidy.has_folds))

    if metric.takes == "scores":
        said = rows["value"].to_numpy()
    else:
        said = _classes_predicted(rows["answer"], classes, request.exact_labels)
        _account_for_strays(rows.assign(truth=gold, said=said), classes, tidy, request)

    if metric.needs_a_positive:
        positive = _positive_class(classes, request)
        gold = np.where(np.isnan(gold), np.nan, gold == positive)
        if metric.takes == "labels":
            said = said == positive
    return gold, said.astype(float)


def _check_classes_differ(classes: list[str]) -> None:
    first_spelling: dict[str, str] = {}
    for label in classes:
        other = first_spelling.setdefault(identity(label), label)
        if other != label:
            sentence = tr(
                "are the gold labels {a!r} and {b!r} one class? If so, write them alike.",
                a=other,
                b=label,
            )
            raise Question(sentence, ["--exact-labels"])


def _note_on_classes(rows: pd.DataFrame, has_folds: bool) -> str:
    keys = [name for name in ("task", "example") if name in rows]
    if has_folds:  # each fold may number its own examples from 0
        keys.append("pair")
    examples = rows.drop_duplicates(keys)
    counts = Counter(examples["gold"].tolist()).most_common()
    shown = listed((f"{quoted([label])} {n:,}" for label, n in counts), MOST_CLASSES_NAMED)
    if has_folds:
        return tr("The classes, with their examples in all folds: {counts}.", counts=shown)
    return tr("The classes, with their examples: {counts}.", counts=shown)


def _classes_predicted(answers: pd.Series, classes: list[str], must_be_exact: bool) -> Array:
    """Each answer's class. One that matches none is a stray, and gets a number above theirs."""
    form_of = str if must_be_exact else identity
    number_of = {form_of(label): number for number, label in enumerate(classes)}
    return each(answers, lambda answer: number_of.setdefault(form_of(answer), len(number_of)))


def _positive_class(classes: list[str], request: Request) -> int:
    forms = [identity(label) for label in classes]
    if request.positive in classes:
        return classes.index(request.positive)
    if request.positive is not None and identity(request.positive) in forms:
        return forms.index(identity(request.positive))
    if request.positive is None and set(forms) in ({"0", "1"}, {"-1", "1"}):
        return forms.index("1")
    sentence = tr("which of the labels {labels} is the positive one?", labels=quoted(classes))
    raise Question(sentence, ["--positive LABEL"])


# ---- Answers that are no class -----------------------------------------------------------------


def _account_for_strays(
    rows: pd.DataFrame, classes: list[str], tidy: Tidy, request: Request
) -> None:
    """A stray answer is simply wrong. But predicting 0 and 1 for the labels 1 and 2 is a mix-up."""
    rows = rows[rows["truth"].notna() & ~rows["failed"]]
    is_stray = rows["said"] >= len(classes)
    if not is_stray.any():
        return
    counts = is_stray.groupby(rows["setting"], sort=False, observed=True).sum()
    shown = listed((f"{name} {n:,}" for name, n in counts.items()), MOST_CLASSES_NAMED)
    tidy.notes.append(tr("Answers that are no class, and so are wrong: {counts}.", counts=shown))
    if request.exact_labels:
        return

    keys = [name for name in ("setting", "task") if name in rows]
    for _, own in rows.groupby(keys, sort=False, observed=True):
        if _is_another_code(own, len(classes), nothing_matches=bool(is_stray.all())):
            sentence = tr(
                "{name} predicts {said}, and the gold labels are {gold}. Write both alike.",
                name=own["setting"].iloc[0],
                said=quoted(own["answer"].unique(), most=5),
                gold=quoted(own["gold"].unique(), most=5),
            )
            flags = ["--scoring NAME", "--only NAME NAME"]
            ask_if_meant(sentence, flags, request, tidy.notes)


def _is_another_code(rows: pd.DataFrame, classes: int, nothing_matches: bool) -> bool:
    """For the rows of one setting on one task."""
    strays = Counter(
        rows.loc[(rows["said"] >= classes) & (rows["answer"] != ""), "answer"].tolist()
    )
    fractions = sum(n for answer, n in strays.items() if "." in answer and is_number(answer))
    if not strays:
        return False
    sizes = rows["truth"].value_counts()
    is_free_text = len(sizes) > 2 and len(sizes) > rows["example"].nunique() / 2
    if is_free_text:  # then most wrong answers are strays
        return nothing_matches
    never_predicted = sizes[~sizes.index.isin(rows["said"].unique())]
    if len(never_predicted) == len(sizes) or fractions > len(rows) / 2:
        return True
    # A stray may stand in for a class that is never predicted, if it is about as common.
    commonest = max(strays.values())
    return bool(commonest > 1 and never_predicted.between(2, 2 * commonest, "left").any())


# ---- For the user's own function ---------------------------------------------------------------


def as_places(tidy: Tidy) -> tuple[Array, Array, list[Any]]:
    """The gold labels and predictions, as places in a list of the objects that they stand for."""
    rows = tidy.rows
    if tidy.objects:
        objects = tidy.objects
        gold = each(rows["gold"], float)
        said = each(rows["answer"], float)
    else:
        gold, labels = pd.factorize(rows.get("truth", rows["gold"]), use_na_sentinel=False)
        said, answers = pd.factorize(rows.get("value", rows.get("answer")), use_na_sentinel=False)
        objects = _objects_of(labels) + _objects_of(answers)
        said = said + len(labels)

    def has_no_label(place: float) -> bool:
        label = objects[int(place)]
        return label is None or lacks_a_label(str(label))

    return np.where(each(pd.Series(gold), has_no_label), np.nan, gold), said.astype(float), objects


def _objects_of(cells: pd.Index) -> list[Any]:
    """Numbers, of which the whole ones are ints. Or else lists and texts."""
    if cells.dtype.kind == "f":
        return [int(number) if number.is_integer() else number for number in cells.tolist()]
    return [items_in(cell) or cell for cell in cells]
