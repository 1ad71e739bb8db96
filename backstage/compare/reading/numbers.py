"""Cells into numbers, as people write them. Every score, step and spread is parsed here."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from backstage.common.cells import identity, is_number, quoted, readings
from backstage.common.words import tr
from backstage.compare.flags import Request
from backstage.compare.metrics import METRICS
from backstage.compare.reading.raw_table import (
    OF_A_ROW,
    SCORE,
    STEP,
    VALUE,
    RawTable,
    is_blank,
    place_of,
)
from backstage.compare.tidy import Array, each_text

LARGEST = 1e100  # the square of a larger score could overflow
NOT_LOGGED = "NA"  # Keras writes this at an epoch without validation

_PLAIN_FRACTION = re.compile(r"-?0\.\d+")  # the commonest kind of score, and never in doubt
_TRUTH_VALUES = {"1": 1.0, "0": 0.0}  # `identity` gives these for True and False
_PERCENT_SIGNS = ("%", "％")


def numbers_of_role(role: str) -> str:
    """The name of our own column that holds this role's cells as numbers."""
    return f"\t{role} as a number"


def with_numbers(table: RawTable, request: Request) -> RawTable:
    """Add a column of numbers for the scores, for the steps, and for any other role of numbers."""
    if len(table.columns_of("step")) == 1:
        steps = each_text(table.text_of("step"), _number_of_a_step)
        table = table.with_column(STEP, _parsed(pd.Series(steps), table))
    if not table.has_scores:
        return table

    if not table.has("gold") or _takes_numbers(table, SCORE, request):
        table = table.with_column(VALUE, _parsed(table.cells[SCORE], table))
    roles = [role for role in ("sd", "se", "count") if table.has(role)]
    if table.has("gold") and _takes_numbers(table, table.columns_of("gold")[0], request):
        roles.append("gold")
    for role in roles:
        table = table.with_column(numbers_of_role(role), _parsed(table.text_of(role), table))
    return table


def with_blanks_for_steps_not_logged(table: RawTable) -> RawTable:
    """In a curve, NA is a blank (rule 8). NaN is not: that is a score which has gone wrong."""
    is_a_curve = table.has_scores and table.has("step") and not table.has("gold")
    if not is_a_curve or NOT_LOGGED not in table.values(SCORE):
        return table
    scores = table.cells[SCORE].astype(object).replace(NOT_LOGGED, "")
    return table.with_column(SCORE, scores.astype("category"))


def has_percent_signs(table: RawTable) -> bool:
    return any(cell.endswith(_PERCENT_SIGNS) for cell in table.values(SCORE)[:200])


def _takes_numbers(table: RawTable, column: str, request: Request) -> bool:
    """For the column of predictions or that of the gold. Otherwise it holds labels."""
    if request.scoring_function is not None:
        cells = table.values(column)
        return not request.by_example and all(is_number(cell) or is_blank(cell) for cell in cells)
    takes = METRICS[request.scoring or "accuracy"].takes
    return takes == "numbers" or (takes == "scores" and column == SCORE)


def _number_of_a_step(cell: str) -> str:
    """The number in a cell such as 300, 0.5 or epoch_3, or "" if there is none."""
    after_a_word = re.fullmatch(r"[^\d.]*[^\d.+-]-?(\d+)", cell)
    if after_a_word:
        return after_a_word[1]
    return cell if is_number(cell) else ""


# ---- The parser --------------------------------------------------------------------------------


@dataclass
class _Numbers:
    """What the different cells of one column hold. The lists have places among those cells."""

    values: Array
    with_a_sign: list[int] = field(default_factory=list)  # that is, with %
    without_a_sign: list[int] = field(default_factory=list)
    unreadable: list[int] = field(default_factory=list)  # such as 0.8.6
    undecided: list[int] = field(default_factory=list)  # such as 1,234 with nothing to go by
    oddly_small: list[int] = field(default_factory=list)  # 1.210 beside 950, which may be 1210


def _parsed(column: pd.Series, table: RawTable) -> Array:
    """A number for each row. A cell without one (blank, NaN, "crashed") gives NaN."""
    codes, different = pd.factorize(column)
    cells: list[str] = different.tolist()
    numbers = _read(cells)
    too_large = np.flatnonzero(np.abs(numbers.values) > LARGEST).tolist()

    def about(places: list[int], why: str) -> str:
        cell = quoted([cells[places[0]]])
        place = place_of(table.cells[codes == places[0]].head(4))
        return tr("The cell {cell} ({place}) {why}", cell=cell, place=place, why=why)

    thousands = tr("may mark thousands. Write a decimal point, and no thousands mark.")
    # Until the rows are told apart, which we ask about, "85.1 ± 0.6" may still be a paper's cell.
    if numbers.unreadable and (table.has("step") or not table.has_repeats(*OF_A_ROW)):
        why = tr("is not a number. Keep one plain number in each cell.")
        table.ask(about(numbers.unreadable, why), [])
    if numbers.undecided:
        table.ask(about(numbers.undecided, thousands), [])
    elif numbers.oddly_small:
        table.ask_if_meant(about(numbers.oddly_small, thousands), [])
    if numbers.with_a_sign and numbers.without_a_sign:
        why = tr("has no % sign, and others have. Write all scores alike.")
        table.ask_if_meant(about(numbers.without_a_sign, why), [])
    if too_large:
        why = tr("is too large: the limit is {limit:g}. Rescale the scores.", limit=LARGEST)
        table.ask(about(too_large, why), [])
        numbers.values[too_large] = np.nan
    by_code = np.append(numbers.values, np.nan)  # a row that lacks the cell has the code -1
    return np.asarray(by_code[codes])


def _read(cells: list[str]) -> _Numbers:
    numbers = _Numbers(np.full(len(cells), np.nan))
    in_doubt = {}  # the cells such as 1,234, with their two readings
    decimal_marks = set()  # those that the other cells use
    for i, text in enumerate(cells):
        point, comma = (text, None) if _PLAIN_FRACTION.fullmatch(text) else readings(text)
        number = point or comma
        if number is None:
            is_a_spreadsheet_error = text.startswith("#")  # such as #DIV/0!
            if re.search(r"\d", text) and not is_a_spreadsheet_error:
                numbers.unreadable.append(i)
            numbers.values[i] = _TRUTH_VALUES.get(identity(text), np.nan)
            continue
        if text.endswith(_PERCENT_SIGNS):
            numbers.with_a_sign.append(i)
        else:
            numbers.without_a_sign.append(i)
        if point and comma and point != comma:
            in_doubt[i] = float(point), float(comma)
            continue
        numbers.values[i] = float(number)
        if "." in number:
            decimal_marks.add("." if point else ",")
    _settle(in_doubt, cells, decimal_marks, numbers)
    return numbers


def _settle(
    in_doubt: dict[int, tuple[float, float]], cells: list[str], marks: set[str], numbers: _Numbers
) -> None:
    """Read the cells that have two readings by the decimal `marks` of the other cells."""
    largest = np.abs(np.nan_to_num(numbers.values)).max(initial=0)
    for i, (with_a_point, with_a_comma) in in_doubt.items():
        mark = _decimal_mark(cells[i], marks)
        numbers.values[i] = with_a_comma if mark == "," else with_a_point
        if mark is None:
            numbers.undecided.append(i)
        elif not marks and largest > 10 * abs(with_a_point):
            numbers.oddly_small.append(i)


def _decimal_mark(text: str, marks_of_others: set[str]) -> str | None:
    """The decimal mark by which to read 1,234 or 1.234, or None if the column leaves it open."""
    has_a_point = "." in text
    if marks_of_others == {"."}:
        return "."
    if marks_of_others == {","} and not has_a_point:
        return ","
    if not marks_of_others and has_a_point:
        return "."
    return None
