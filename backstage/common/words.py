"""Sentences in either language, and figures whose rounding never makes a true sentence false."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal

from backstage.common.chinese import CHINESE

# A field, and the words that follow it up to "(s)", as in "{k} seed(s)".
_PLURAL = re.compile(r"(?P<words>\{(?P<count>\w+)[^{}]*\}[^{}]*?)\(s\)")

# None while we speak English. Each thread has its own, so two calls at once share nothing.
_translations: ContextVar[Mapping[str, str] | None] = ContextVar("translations", default=None)


# ---- Sentences ---------------------------------------------------------------------------------


@contextmanager
def speaking(language: str, catalogue: Mapping[str, str]) -> Iterator[None]:
    """Choose the language for a while. `catalogue` holds the Chinese of the program that speaks."""
    before = _translations.set({**CHINESE, **catalogue} if language == "zh" else None)
    try:
        yield
    finally:
        _translations.reset(before)


def spoken() -> str:
    return "zh" if _translations.get() else "en"


def tr(template: str, /, **fields: object) -> str:
    """Translate a template, if the catalogue has it, and fill in its fields.

    "{k} seed(s)" becomes "1 seed" or "10 seeds".
    """
    translations = _translations.get() or {}
    text = translations.get(template, template)
    if not fields:
        return text

    def singular_or_plural(found: re.Match[str]) -> str:
        ending = "" if fields[found["count"]] == 1 else "s"
        return found["words"] + ending

    return _PLURAL.sub(singular_or_plural, text).format(**fields)


def sentences(*parts: str) -> str:
    """Join sentences into a paragraph. Chinese puts no space between them."""
    space = "" if spoken() == "zh" else " "
    return space.join(part for part in parts if part)


def clauses(parts: Iterable[str]) -> str:
    """Join parts of a sentence. Chinese has another comma for a list of words."""
    comma = "，" if spoken() == "zh" else ", "
    return comma.join(parts)


def listed(items: Iterable[object], most: int = 100) -> str:
    """The items, as in "a, b, c and 4 more"."""
    names = [str(item) for item in items]
    shown = tr(", ").join(names[:most])
    if len(names) <= most:
        return shown
    return tr("{some} and {more:,} more", some=shown, more=len(names) - most)


def ranges(numbers: Iterable[int]) -> str:
    """The numbers 1, 2, 3 and 7, as "1-3, 7"."""
    present = set(numbers)
    starts = sorted(n for n in present if n - 1 not in present)
    ends = sorted(n for n in present if n + 1 not in present)
    parts = []
    for start, end in zip(starts, ends, strict=True):
        parts.append(str(start) if start == end else f"{start}-{end}")
    return listed(parts, most=12)


# ---- Errors that end a program without a traceback ---------------------------------------------


class BadInput(ValueError):
    """Something that the user can fix. The message names the cause and the fix."""

    def __init__(self, template: str, /, **fields: object) -> None:
        self.sentence = tr(template, **fields)
        self.details: list[str] = []  # any lines that stand below the sentence
        super().__init__(self.sentence)

    def __str__(self) -> str:
        return "\n".join([self.sentence, *self.details])

    def _render_traceback_(self) -> list[str]:  # IPython shows this in place of a traceback
        return [str(self)]


class Failure(Exception):
    """The input was sound, but the work could not be finished."""


# ---- Figures -----------------------------------------------------------------------------------


def figure(value: float, digits: int, sign: str = "") -> str:
    """A number, with more digits than asked for if it would otherwise look like zero."""
    # Drop the float's own error first, so that 1.305 and 100 × 0.01305 are rounded alike.
    exact = Decimal(f"{value:.{digits + 8}f}")
    if exact == 0:
        return f"{0:.{digits}f}"
    while float(f"{exact:.{digits}f}") == 0:
        digits += 1
    return f"{exact:{sign}.{digits}f}"


def percent(share: float, digits: int = 2) -> str:
    """A share as a percentage, which reads 0% or 100% only if it really is that."""
    value = 100 * share
    step = 10.0**-digits
    if 0 < value < step / 2:
        return f"<{step:.{digits}f}%"
    if 100 - step / 2 <= value < 100 - 1e-9:
        return f">{100 - step:.{digits}f}%"
    return figure(value, digits) + "%"


def plain_points(share: float) -> str:
    """An accuracy or its error, for a table: 0.851 gives "85.10"."""
    return f"{100 * share:.2f}"


def signed(gap: float) -> str:
    """A gap between accuracies, for a table: 0.008 gives "+0.80"."""
    return figure(100 * gap, 2, "+")


def points(size: float) -> str:
    """An SD or an error, for a sentence: 0.008 gives "0.80 points"."""
    return tr("{number} points", number=figure(100 * size, 2))


def signed_points(gap: float) -> str:
    """A gap between accuracies, for a sentence: 0.008 gives "+0.80 points"."""
    return tr("{number} points", number=signed(gap))


def span(low: float | None, high: float | None) -> str:
    """The interval of a gap, in points, or a dash if there is none."""
    if low is None or high is None:
        return "-"
    return f"[{signed(low)}, {signed(high)}]"


def level(alpha: float) -> str:
    """The confidence level that goes with a significance level: 0.05 gives "95%"."""
    return f"{100 * (1 - alpha):.10g}%"


def p_figure(p: float, alpha: float) -> str:
    """A p-value, with enough digits to show on which side of alpha it lies."""
    if p < 0.0001:
        return "< 0.0001"
    digits = 3
    while (float(f"{p:.{digits}g}") < alpha) != (p < alpha):  # 0.04999 must not read as 0.05
        digits += 1
    return f"{p:.{digits}g}"


def p_is(p: float, alpha: float) -> str:
    """A p-value for a sentence: "p = 0.03", or "p < 0.0001"."""
    text = p_figure(p, alpha)
    return f"p {text}" if text.startswith("<") else f"p = {text}"
