"""Cells into numbers, as people write them. A cell that could be read in two ways is refused."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from backstage.common.cells import identity, quoted, readings
from backstage.common.words import BadInput, tr
from backstage.compare.tidy import Array, Tidy, places

LARGEST = 1e100  # the square of a larger score could overflow

_PLAIN_FRACTION = re.compile(r"-?0\.\d+")  # the commonest kind of score, and never in doubt
_TRUTH_VALUES = {"1": 1.0, "0": 0.0}  # `identity` gives these for True and False
_PERCENT_SIGNS = ("%", "％")


def has_percent_signs(tidy: Tidy) -> bool:
    return any(cell.endswith(_PERCENT_SIGNS) for cell in tidy.rows["score"].unique()[:200])


def numbers_of(tidy: Tidy, column: str) -> Array:
    """A number for each row. A cell without one (blank, NaN, "crashed") gives NaN."""
    codes, different = pd.factorize(tidy.rows[column])
    cells: list[str] = different.tolist()

    def refusal(i: int, why: str) -> BadInput:
        rows = tidy.rows[codes == i].head(4)
        place = places(rows["file"], rows["line"])
        return BadInput("{place}: {cell} {why}", place=place, cell=quoted([cells[i]]), why=why)

    values = np.full(len(cells), np.nan)
    in_doubt = {}  # the cells such as 1,234, with their two readings
    decimal_marks = set()  # those that the other cells use
    has_a_sign = {}  # for each cell that holds a number: whether it ends in %
    for i, text in enumerate(cells):
        point, comma = (text, None) if _PLAIN_FRACTION.fullmatch(text) else readings(text)
        number = point or comma
        if number is None:
            is_a_spreadsheet_error = text.startswith("#")  # such as #DIV/0!
            if re.search(r"\d", text) and not is_a_spreadsheet_error:
                raise refusal(i, tr("is not a number. Keep one plain number in each cell."))
            values[i] = _TRUTH_VALUES.get(identity(text), np.nan)
            continue
        has_a_sign[i] = text.endswith(_PERCENT_SIGNS)
        if point and comma and point != comma:
            in_doubt[i] = float(point), float(comma)
            continue
        values[i] = float(number)
        if "." in number:
            decimal_marks.add("." if point else ",")

    largest = np.abs(np.nan_to_num(values)).max()
    for i, (with_a_point, with_a_comma) in in_doubt.items():
        # Beside 950, in a file with semicolons, 1.210 may well be 1210.
        is_oddly_small = tidy.has_semicolons and largest > 10 * abs(with_a_point)
        mark = _decimal_mark(cells[i], decimal_marks, is_oddly_small)
        if mark is None:
            raise refusal(
                i, tr("may mark thousands. Write a decimal point, and no thousands mark.")
            )
        values[i] = with_a_point if mark == "." else with_a_comma

    _check_signs_and_sizes(values, has_a_sign, refusal)
    return np.asarray(values[codes])


def _check_signs_and_sizes(
    values: Array, has_a_sign: dict[int, bool], refusal: Callable[[int, str], BadInput]
) -> None:
    without_a_sign = [i for i, has_one in has_a_sign.items() if not has_one]
    if 0 < len(without_a_sign) < len(has_a_sign):
        why = tr("has no % sign, and others have. Write all scores alike.")
        raise refusal(without_a_sign[0], why)
    is_too_large = np.abs(values) > LARGEST
    if is_too_large.any():
        why = tr("is too large: the limit is {limit:g}. Rescale the scores.", limit=LARGEST)
        raise refusal(int(is_too_large.argmax()), why)


def _decimal_mark(text: str, marks_of_others: set[str], is_oddly_small: bool) -> str | None:
    """The decimal mark by which to read 1,234 or 1.234, or None if the column leaves it open."""
    has_a_point = "." in text
    if marks_of_others == {"."}:
        return "."
    if marks_of_others == {","} and not has_a_point:
        return ","
    if not marks_of_others and has_a_point and not is_oddly_small:
        return "."
    return None
