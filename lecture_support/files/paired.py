"""The readers' sentences still stand in both languages side by side. This serves them."""

from lecture_support import stage
from lecture_support.stage.language import spoken
from lecture_support.stage.layout import clip
from lecture_support.stage.phrases import figure, listed, on_lines

__all__ = ["BadInput", "clip", "count", "figure", "listed", "on_lines", "tr"]


def tr(english: str, chinese: str) -> str:
    return chinese if spoken() == "zh" else english


class BadInput(stage.BadInput):
    def __init__(self, english: str, chinese: str) -> None:
        super().__init__(tr(english, chinese))


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}" + ("" if n == 1 else "s")
