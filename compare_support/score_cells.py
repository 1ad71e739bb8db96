"""Cells into numbers, as people write them. A cell that could be read in two ways is refused."""

import re

import numpy as np

from common_support.cells import identity, is_number, quoted, readings
from common_support.wording import BadInput, tr
from compare_support.table import Array, Column, Table

LARGEST = 1e100  # the square of a larger score could overflow
SAMPLE = 200  # cells, from which we judge what a column holds

_PLAIN_FRACTION = re.compile(r"-?0\.\d+")  # the commonest kind of score, and never in doubt
_MEAN_WITH_A_SPREAD = re.compile(r"[-−+*]*[\d.,]+[%*]* *[±+(]")
_TRUTH_VALUES = {"1": 1.0, "0": 0.0}  # `identity` gives these for True and False


def is_numeric(column: Column) -> bool:
    """Whether at least half of its different cells are numbers, marks, or means with a spread."""
    sample = column.values[:SAMPLE]
    numbers = 0
    for value in sample:
        items = value[:20] if isinstance(value, list) else [value]
        numbers += any(_looks_like_a_score(str(item)) for item in items)
    return len(sample) > 0 and 2 * numbers >= len(sample)


def _looks_like_a_score(text: str) -> bool:
    is_a_mark = text.lower() in ("true", "false")
    return is_number(text) or is_a_mark or _MEAN_WITH_A_SPREAD.match(text) is not None


def holds_only_numbers(column: Column) -> bool:
    return all(is_number(str(value)) for value in column.values[:SAMPLE])


def holds_only_0_and_1(column: Column) -> bool:
    found = {identity(str(value)) for value in column.values[:SAMPLE]}
    return found <= {"0", "1", "", "failed"}


def has_percent_signs(column: Column) -> bool:
    return any(str(value).endswith(("%", "％")) for value in column.values[:SAMPLE])


def column_of_numbers(values: Array, with_percent_signs: bool) -> Column:
    """Scores that we have worked out, as cells that read back exactly."""
    sign = "%" if with_percent_signs else ""
    cells = [f"{value:.17e}{sign}" if np.isfinite(value) else "nan" for value in values]
    return Column(cells, np.arange(len(cells)))


def numbers_of(column: Column, table: Table) -> Array:
    """A number for each row. A cell without one (blank, NaN, "crashed") gives NaN."""
    values = np.full(len(column.levels), np.nan)
    in_doubt = {}  # the cells such as 1,234, with their two readings
    decimal_marks = set()  # those that the other cells use
    has_a_percent_sign = {}

    for level in column.used:
        text = str(column.levels[level])
        point, comma = (text, None) if _PLAIN_FRACTION.fullmatch(text) else readings(text)
        number = point or comma
        if number is None:
            values[level] = _without_a_number(column, level, table)
            continue
        has_a_percent_sign[level] = text.endswith(("%", "％"))
        if point and comma and point != comma:
            in_doubt[level] = float(point), float(comma)
            continue
        values[level] = float(number)
        if "." in number:
            decimal_marks.add("." if point else ",")

    largest = np.abs(np.nan_to_num(values)).max()
    for level, (with_a_point, with_a_comma) in in_doubt.items():
        # Beside 950, in a file with semicolons, 1.210 is probably 1210.
        is_oddly_small = table.has_semicolons and largest > 10 * abs(with_a_point)
        mark = _decimal_mark(column.levels[level], decimal_marks, is_oddly_small)
        if mark is None:
            why = tr("may mark thousands. Write a decimal point, and no thousands mark.")
            raise _refusal(column, level, table, why)
        values[level] = with_a_point if mark == "." else with_a_comma

    _check_signs_and_sizes(column, values, has_a_percent_sign, table)
    return np.asarray(values[column.codes])


def _without_a_number(column: Column, level: int, table: Table) -> float:
    text = str(column.levels[level])
    is_a_spreadsheet_error = text.startswith("#")  # such as #DIV/0!
    if re.search(r"\d", text) and not is_a_spreadsheet_error:
        why = tr("is not a number. Keep one plain number in each cell.")
        raise _refusal(column, level, table, why)
    return _TRUTH_VALUES.get(identity(text), np.nan)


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


def _check_signs_and_sizes(
    column: Column, values: Array, has_a_percent_sign: dict[int, bool], table: Table
) -> None:
    without_a_sign = [level for level, has_one in has_a_percent_sign.items() if not has_one]
    if 0 < len(without_a_sign) < len(has_a_percent_sign):
        why = tr("has no % sign, and others have. Write all scores alike.")
        raise _refusal(column, without_a_sign[0], table, why)
    too_large = np.flatnonzero(np.abs(values) > LARGEST)
    if len(too_large) > 0:
        why = tr("is too large: the limit is {limit:g}. Rescale the scores.", limit=LARGEST)
        raise _refusal(column, int(too_large[0]), table, why)


def _refusal(column: Column, level: int, table: Table, why: str) -> BadInput:
    place = table.place(column.codes == level)
    if column is table.scores and table.metric:  # the mistake may lie in our choice of column
        place = tr("{place}, under {name!r}", place=place, name=table.metric)
    return BadInput(
        "{place}: {cell} {why}", place=place, cell=quoted([column.levels[level]]), why=why
    )
