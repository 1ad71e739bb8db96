"""What a cell means: a number as people write it, a missing value, or a name."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from lecture_support.files.paired import BadInput, clip

_EXPONENT = r"(?:[eE][-+]?\d{1,3})?"
_POINT = re.compile(rf"[-+]?(?:\d+(?:\.\d*)?|\.\d+){_EXPONENT}", re.ASCII)  # 1234.5
_COMMA = re.compile(rf"[-+]?\d*,\d+{_EXPONENT}", re.ASCII)  # 1234,5
_GROUPED_POINT = re.compile(r"[-+]?[1-9]\d{0,2}(?:[, ']\d{3})+(?:\.\d+)?", re.ASCII)  # 1,234.5
_GROUPED_COMMA = re.compile(r"[-+]?[1-9]\d{0,2}(?:[. ']\d{3})+(?:,\d+)?", re.ASCII)  # 1.234,5
_MISSING = {"", "nan", "na", "n/a", "#n/a", "<na>", "null", "none", "-", "--", "—", "–", "?"}


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def stands_for_a_score(cell: str) -> bool:
    """A score, or what people and programs write in place of one. It is no column's name."""
    failure = r"-?inf(inity)?|crashed|failed|diverged|killed|oom|#\S+[!?]|.*\d[.,]\d+"
    return (
        is_missing(cell) or looks_numeric(cell) or bool(re.fullmatch(failure, cell[:400].lower()))
    )


def looks_numeric(cell: str) -> bool:
    return any(reading is not None for reading in _readings(cell))


def identity(cell: str) -> str:
    """One form for what is surely the same value: 4, 04 and 4.0, or Good and GOOD."""
    point, comma = _readings(cell)
    number = point or comma
    if number is None or (point and comma and point != comma and "," in cell):
        return same_name(cell)
    digits = f"{Decimal(number):f}"  # exact, for seeds of any length
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) + "%" * ("%" in cell)


def same_name(cell: str) -> str:
    """A name without the slips of typing: letter case, spacing, letter width, a full stop."""
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).removesuffix(".")


def _readings(cell: str) -> tuple[str | None, str | None]:
    """The cell as Python would write it, if its decimal mark is (a point, a comma)."""
    if len(cell) > 400:
        return None, None
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("’", "'")
    # Exports put an apostrophe before a minus, so that spreadsheets do not see a formula.
    cell = cell.removeprefix("'").removesuffix("%").strip()
    point = cell if _POINT.fullmatch(cell) else None
    if point is None and _GROUPED_POINT.fullmatch(cell):
        point = re.sub("[, ']", "", cell)
    if _COMMA.fullmatch(cell) or _GROUPED_COMMA.fullmatch(cell):
        return point, re.sub("[. ']", "", cell).replace(",", ".")
    return point, None


def scores(cells: Sequence[str], place: Callable[[int], str]) -> tuple[NDArray[np.float64], bool]:
    """Read cells that share a unit. Return their values, and whether they are percentages.

    A cell without a score (empty, NaN, infinite, or words such as "crashed") becomes NaN. One
    that could be read in two ways, or not at all, is refused. `place` says where cell i is.
    """

    def refuse(cell: str, english: str, chinese: str) -> BadInput:
        where = place(cells.index(cell))
        return BadInput(
            f"{where}: {clip(cell, 40)!r} {english}", f"{where}：{clip(cell, 40)!r} {chinese}"
        )

    values: dict[str, float] = {}
    doubtful: dict[str, tuple[str, str]] = {}  # 1,234 and 1.234
    decimal_marks, with_sign, without_sign = set(), None, None
    for cell in dict.fromkeys(cells):
        point, comma = _readings(cell)
        if point is None and comma is None:
            if re.search(r"\d", cell) and not cell.startswith("#"):  # #DIV/0! is a missing value
                raise refuse(
                    cell,
                    "is not a number. Keep one plain number in each cell.",
                    "不是数字。请在每个单元格里只写一个数。",
                )
            values[cell] = {"true": 1.0, "false": 0.0}.get(cell.lower(), np.nan)
            continue
        if cell.endswith(("%", "％")):
            with_sign = with_sign or cell
        else:
            without_sign = without_sign or cell
        if point and comma and point != comma:
            doubtful[cell] = point, comma
            continue
        values[cell] = float(point or comma or "")
        if "." in (point or comma or ""):
            decimal_marks.add("." if point else ",")

    for cell, (point, comma) in doubtful.items():
        if "," in cell and decimal_marks == {","}:
            values[cell] = float(comma)
        elif "," not in decimal_marks and ("." in cell or decimal_marks == {"."}):
            values[cell] = float(point)
        else:
            raise refuse(
                cell,
                f"could be {point} or {comma}. Use a decimal point, and no thousands mark.",
                f"可能是 {point}，也可能是 {comma}。请用小数点，不要用千位分隔符。",
            )
    if with_sign and without_sign:
        raise refuse(
            without_sign,
            f"has no % sign, but {with_sign!r} has. Write all scores alike.",
            f"没有百分号，而 {with_sign!r} 有。请统一写法。",
        )
    for cell, value in values.items():
        if abs(value) > 1e100 or 0 < abs(value) < 1e-100:
            raise refuse(
                cell,
                "is outside 1e-100 to 1e100. Rescale the scores, or remove the row.",
                "超出了 1e-100 到 1e100 的范围。请换算单位，或删去这一行。",
            )
    return np.array([values[cell] for cell in cells]), with_sign is not None
