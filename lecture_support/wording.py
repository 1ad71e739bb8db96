"""Sentences in either language, and figures whose rounding never makes a true sentence false."""

import re
from collections.abc import Iterable
from decimal import Decimal
from importlib import import_module

_PLURAL = re.compile(r"(\{(\w+)[^{}]*\}[^{}]*?)\(s\)")
_chinese: dict[str, str] = {}  # each sentence under its English template; empty in English


def speak(language: str, program: str = "lecture_support") -> None:
    _chinese.clear()
    for package in ("lecture_support", program) if language == "zh" else ():
        _chinese.update(import_module(f"{package}.chinese").CHINESE)


def spoken() -> str:
    return "zh" if _chinese else "en"


def tr(template: str, /, **fields: object) -> str:
    """Translate a template, if it has any Chinese, and fill it in. "{k} seed(s)" follows k."""
    text = _chinese.get(template, template)
    if not fields:
        return text
    return _PLURAL.sub(lambda at: at[1] + "s" * bool(fields[at[2]] != 1), text).format(**fields)


class BadInput(ValueError):
    """Something that the user can fix. The message names the cause and the fix."""

    def __init__(self, template: str, /, **fields: object) -> None:
        super().__init__(tr(template, **fields))

    def _render_traceback_(self) -> list[str]:  # IPython shows this in place of a traceback
        return [str(self)]


class Failure(Exception):
    """The input was sound, but the work could not be finished."""


def figure(value: float, digits: int, sign: str = "") -> str:
    """A number, with more digits than asked for if it would otherwise pass for zero."""
    exact = Decimal(f"{value:.{digits + 8}f}")  # so that 1.305 points and 0.01305 round alike
    if exact == 0:
        return f"{0:.{digits}f}"
    while float(f"{exact:.{digits}f}") == 0:
        digits += 1
    return f"{exact:{sign}.{digits}f}"


def percent(share: float, digits: int = 2) -> str:
    """A share as a percentage, which is 0% or 100% only if it really is."""
    step = 10.0**-digits
    if 0 < 100 * share < step / 2:
        return f"<{step:.{digits}f}%"
    if 100 - step / 2 <= 100 * share < 100 - 1e-9:
        return f">{100 - step:.{digits}f}%"
    return figure(100 * share, digits) + "%"


def signed(gap: float) -> str:
    """A gap between accuracies, in points, with its sign and without its unit."""
    return figure(100 * gap, 2, "+")


def points(gap: float, sign: str = "") -> str:
    return tr("{number} points", number=figure(100 * gap, 2, sign))


def span(low: float | None, high: float | None) -> str:
    return "-" if low is None or high is None else f"[{signed(low)}, {signed(high)}]"


def level(alpha: float) -> str:
    """The level of the intervals that go with this bar for p: 95% for 0.05."""
    return f"{100 * (1 - alpha):.10g}%"


def p_figure(p: float, alpha: float) -> str:
    digits = 3
    while (float(f"{p:.{digits}g}") < alpha) != (p < alpha):  # 0.04999 must not read as 0.05
        digits += 1
    return "< 0.0001" if p < 0.0001 else f"{p:.{digits}g}"


def p_is(p: float, alpha: float) -> str:
    return f"p = {p_figure(p, alpha)}".replace("= <", "<")


def listed(items: Iterable[object], most: int = 100) -> str:
    names = [str(item) for item in items]
    text, more = tr(", ").join(names[:most]), len(names) - most
    return tr("{some} and {more:,} more", some=text, more=more) if more > 0 else text


def ranges(numbers: Iterable[int]) -> str:
    """1, 2, 3, 7 as "1-3, 7"."""
    each = set(numbers)
    starts, ends = (sorted(n for n in each if n + step not in each) for step in (-1, 1))
    return listed((a if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=True)), 12)
