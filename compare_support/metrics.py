"""Cells into numbers: scores as people write them, and predictions through a metric."""

import math
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from common_support.cells import identity, is_number, quoted, readings
from common_support.wording import BadInput, tr
from compare_support.flags import OF_NUMBERS, Question, Request
from compare_support.table import SCORE, Array, Column, Table
from significance import as_items

# ---- The metrics of --scoring. Classes are numbered from 0, and a positive class is 1. ----


def _counts(gold: Array, said: Array) -> tuple[Array, Array, Array]:
    """For each class, how often it was (found, there, predicted)."""
    n = int(max(gold.max(), said.max(), 1)) + 1
    found = np.bincount(gold, gold == said, n)
    return found, np.bincount(gold, None, n), np.bincount(said.astype(int), None, n)


def balanced_accuracy(gold: Array, said: Array) -> float:
    found, there, _ = _counts(gold, said)
    return float(np.mean(found[there > 0] / there[there > 0]))


def f1(gold: Array, said: Array) -> float:
    found, there, named = _counts(gold, said)
    return float(2 * found[1] / max(1, there[1] + named[1]))


def f1_macro(gold: Array, said: Array) -> float:
    """Over the gold's classes. A stray answer is wrong, and is no class."""
    found, there, named = _counts(gold, said)
    return float(np.mean(2 * found[there > 0] / (there + named)[there > 0]))


def matthews_corrcoef(gold: Array, said: Array) -> float:
    found, there, named = (each / len(gold) for each in _counts(gold, said))
    spread = math.sqrt((1 - there @ there) * (1 - named @ named))
    return float(found.sum() - there @ named) / spread if spread else 0.0


def roc_auc(gold: Array, said: Array) -> float:
    """The chance that a positive example outranks a negative one. A tie counts half."""
    negatives, positives = np.sort(said[gold == 0]), np.sort(said[gold == 1])
    below = sum(int(negatives.searchsorted(positives, side).sum()) for side in ("left", "right"))
    return below / (2 * pairs) if (pairs := len(negatives) * len(positives)) else math.nan


def rmse(gold: Array, said: Array) -> float:
    return math.sqrt(np.mean((said - gold) ** 2))


def mae(gold: Array, said: Array) -> float:
    return float(np.mean(np.abs(said - gold)))


METRICS: dict[str, Callable[[Array, Array], float]] = {
    x.__name__: x for x in (balanced_accuracy, f1, f1_macro, matthews_corrcoef, roc_auc, rmse, mae)
}

# ---- Reading the cells ----


def numbers(table: Table, cells: Column) -> Array:
    """A cell without a number (blank, NaN, infinite, or a word such as "crashed") becomes NaN. One
    that could be read in two ways, or not at all, is refused."""

    def refuse(i: int, why: str) -> BadInput:
        where, text = table.place(cells.codes == i), quoted([cells.levels[i]])
        return BadInput("{place}: {cell} {why}", place=where, cell=text, why=why)

    values, doubtful = np.full(len(cells.levels), np.nan), {}
    marks, signs = set[str](), dict[bool, int]()  # the decimal marks, and a cell with % or without
    for i in np.flatnonzero(np.bincount(cells.codes)).tolist():
        text = str(cells.levels[i])
        point, comma = (text, None) if re.fullmatch(r"-?0\.\d+", text) else readings(text)
        if point and comma and point != comma:
            doubtful[i] = point, comma
        elif number := point or comma:
            values[i] = float(number)
            marks |= {"." if point else ","} if "." in number else set()
        elif re.search(r"\d", text) and text[0] != "#":  # #DIV/0! is a missing value
            raise refuse(i, tr("is not a number. Keep one plain number in each cell."))
        else:
            values[i] = {"1": 1, "0": 0}.get(identity(text), np.nan)
        signs |= {text[-1] in "%％": i} if point or comma else {}
    largest = np.abs(np.nan_to_num(values)).max()
    for i, (point, comma) in doubtful.items():  # 1,234 or 1.234: the other cells may settle it
        dotted = "." in cells.levels[i]
        thousands = table.foreign and not marks and largest > 10 * abs(float(point))  # beside 950
        if marks == {","} and not dotted:
            values[i] = float(comma)
        elif "," not in marks and (dotted or marks) and not thousands:
            values[i] = float(point)
        else:
            raise refuse(i, tr("may mark thousands. Write a decimal point, and no thousands mark."))
    if len(signs) == 2:
        raise refuse(signs[False], tr("has no % sign, and others have. Write all scores alike."))
    for i in np.flatnonzero(np.abs(values) > 1e100).tolist():
        raise refuse(i, tr("is too large. Rescale the scores."))
    return np.asarray(values[cells.codes])


def scores_of(table: Table, r: Request) -> tuple[Array, Array, Any]:
    """Each row's score or prediction, and its gold label, as numbers; and their metric, unless that
    is just the mean. Without a gold label, a row's score is NaN."""
    if not r.gold:
        return numbers(table, table[SCORE]), np.zeros(len(table), np.int8), None
    said, gold = table[SCORE], table[table.of("gold")[0]]
    if r.scoring in ("rmse", "mae"):
        truth = numbers(table, gold)
        return numbers(table, said) + 0 * truth, truth, METRICS[r.scoring]
    names = [identity(str(x)) for x in _objects(gold)] if callable(r.scoring) else gold.names
    lacking = np.isin(names, ["", "na", "n/a", "-100", "none" * callable(r.scoring)])[gold.codes]
    known = table.leave_out(lacking, tr("no gold label, or no score in some run"), [])
    if callable(r.scoring):  # it gets what the caller gave, found again by these numbers
        truths, given = _objects(gold), _objects(said)

        def metric(x: Array, y: Array) -> Any:
            both = truths[x], given[y.astype(int)]
            return r.scoring(*(as_items(each.tolist(), "gold") for each in both))

        return np.where(lacking, np.nan, said.codes), gold.codes, metric
    codes = {name: i for i, name in enumerate(dict.fromkeys([*names, *said.names]))}
    if r.scoring in ("f1", "roc_auc"):
        positive = _positive(list(_tally(known[known.of("gold")[0]])), r)
        codes = {name: int(name == positive) for name in codes}
    truth = np.array([codes[name] for name in names])[gold.codes]
    if r.scoring == "roc_auc":
        return np.where(lacking, np.nan, numbers(table, said)), truth, roc_auc
    each = known.key(*known.of("setting", "task"))
    for i in range(each.max() + 1):
        _check_codes(known.take(each == i), known, r)
    answers = np.array([codes[name] for name in said.names])[said.codes]
    answers = np.where(lacking, np.nan, answers if r.scoring else answers == truth)
    return answers, truth, METRICS.get(r.scoring)


def _tally(cells: Column) -> Counter[str]:
    tally = Counter[str]()
    for name, n in zip(cells.names, np.bincount(cells.codes).tolist(), strict=False):
        tally[name] += n
    return +tally


def _objects(cells: Column) -> Array:
    """What a caller's function gets: their own objects, or numbers where cells hold only those."""
    levels = [x[0] if isinstance(x, tuple) else x for x in cells.levels]
    if all(isinstance(x, str) and (not x or is_number(x)) for x in cells.levels):
        levels = [int(x) if re.fullmatch(r"-?\d+", x) else float(x or "nan") for x in cells.names]
    return np.fromiter(levels, object, len(levels))


def _positive(labels: list[str], r: Request) -> str:
    given = identity(r.positive or "1")
    if given in labels and (r.positive or set(labels) in ({"0", "1"}, {"-1", "1"})):
        return given
    raise Question((["--positive", x] for x in labels[:6]), "which label is the positive one?")


def _check_codes(own: Table, every: Table, r: Request) -> None:
    """Stray answers are wrong. But one that stands in for a class means another code."""
    (setting,), labels = own.of("setting"), own[own.of("gold")[0]]
    gold, said = _tally(labels), _tally(own[SCORE])
    strays = {x: n for x, n in said.items() if x and x not in gold}
    unused = [n for x, n in gold.items() if x not in said]
    if not strays:
        return
    if 2 * len(gold) > max(4, len(own)):  # free text, where most answers are strays
        other = not gold.keys() & _tally(every[SCORE]).keys()
    else:
        stands_in = bool(unused) and 2 * max(strays.values()) > max(2, min(unused))
        other = stands_in or len(unused) == len(gold)
    fractions = sum(n for x, n in strays.items() if is_number(x) and "." in x)
    if other or 2 * fractions > len(own):
        rest = [x for x in every[setting].values if x != own[setting][0]]
        choices = [["--scoring", name] for name in OF_NUMBERS if fractions]
        choices += [["--only", *rest]] * (len(rest) > 1 and not r.only)
        name, x, y = own[setting][0], quoted(own[SCORE].values, 5), quoted(labels.values, 5)
        why = tr(
            "{name} predicts {said}, and the gold labels are {gold}", name=name, said=x, gold=y
        )
        raise Question(choices, "{why}. Write both alike.", why=why)
