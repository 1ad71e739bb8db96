"""Paragraphs and tables, and how each becomes lines of text. plots.py has the pictures."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from backstage.common.layout import WIDTH, align_left, align_right, printable, width, wrap

Role = Literal["plain", "heading", "question", "conclusion", "note", "remark", "verbatim", "aside"]

_LEADS = {"question": "Q: ", "conclusion": "=> ", "note": "- ", "remark": "   "}


class Block(Protocol):
    """A paragraph, a table or a picture. A demo shows it once, for the terminal and the handout."""

    def lines(self) -> list[str]: ...


def as_lines(block: Block) -> list[str]:
    """A block's lines, made safe to print."""
    return [printable(line).rstrip() for line in block.lines()]


@dataclass(frozen=True)
class Text:
    text: str
    role: Role = "plain"

    def lines(self) -> list[str]:
        if self.role == "verbatim":  # a formula or a command, which is never wrapped
            return ["  " + line for line in self.text.split("\n")]
        lines = wrap(self.text, _LEADS.get(self.role, ""))
        if self.role == "heading":
            lines.append("=" * max(map(width, lines)))
        return lines


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[str]]  # the first is the header
    text_columns: int = 1  # so many columns are aligned to the left, and the rest to the right

    def lines(self) -> list[str]:
        widths = [max(map(width, column)) for column in zip(*self.rows, strict=True)]
        if self.text_columns and sum(widths) + len(widths) > WIDTH:
            return self._with_names_above()

        has_room = sum(widths) + 2 * len(widths) <= WIDTH
        space = "  " if has_room else " "
        lines = []
        for row in self.rows:
            line = ""
            for i, cell in enumerate(row):
                align = align_left if i < self.text_columns else align_right
                line += space + align(cell, widths[i])
            lines.append(line)
        return lines

    def _with_names_above(self) -> list[str]:
        """For a table that is too wide: each row's name stands whole, above its figures."""
        figures = Table([row[self.text_columns :] for row in self.rows], text_columns=0)
        lines = []
        for row, line_of_figures in zip(self.rows, figures.lines(), strict=True):
            lines += wrap(" | ".join(row[: self.text_columns]), lead="  ")
            lines.append(align_right(line_of_figures, WIDTH))
        return lines


@dataclass(frozen=True)
class Fields:
    rows: Sequence[tuple[str, str]]  # a name, and a text that wraps to the right of it

    def lines(self) -> list[str]:
        longest = max(width(name) for name, _ in self.rows)
        lines = []
        for name, text in self.rows:
            lines += wrap(text, lead=f"  {align_left(name, longest)}  ")
        return lines


@dataclass(frozen=True)
class Command:
    """A command to paste into a shell. Its paths may hold the user's name, so a page has none."""

    words: Sequence[str]
    for_a_page: Sequence[str] = ()  # the same with bare names for paths, or nothing to leave it out

    def lines(self) -> list[str]:
        if os.name == "nt":  # Windows' two shells have no way to break a line that they share
            return ["  " + " ".join(self.words)]
        lines = ["  " + self.words[0]]
        for word in self.words[1:]:
            if width(f"{lines[-1]} {word} \\") > WIDTH:
                lines[-1] += " \\"
                lines.append(f"    {word}")
            else:
                lines[-1] += f" {word}"
        return lines
