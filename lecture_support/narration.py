"""What a demo calls to speak, as in say("{k} seed(s)", k=10), and how a terminal shows it."""

import errno
import math
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from lecture_support.wording import Failure, tr

WIDTH = 79  # one short of a projector's 80, since some terminals wrap on the last column
HEIGHT = 24  # of a screen, with its prompt
_LEADS = {"question": "Q: ", "conclusion": "=> ", "note": "- ", "remark": "   "}


class Block(Protocol):
    """A paragraph, a table or a picture. A demo shows it once, for the terminal and the handout."""

    def lines(self) -> list[str]: ...


@dataclass(frozen=True)
class Text:
    text: str
    role: str = "plain"  # or "heading", "verbatim" (never wrapped), or one of _LEADS

    def lines(self) -> list[str]:
        if self.role == "verbatim":
            return ["  " + line for line in self.text.split("\n")]
        lines = wrap(self.text, _LEADS.get(self.role, ""))
        return lines + ["=" * max(map(width, lines))] * (self.role == "heading")


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[str]]  # the first is the header
    left: int = 1  # so many columns are words, and the rest numbers

    def lines(self) -> list[str]:
        rows, left, lines = self.rows, self.left, []
        sizes = [max(map(width, column)) for column in zip(*rows, strict=True)]
        if left and sum(sizes) + len(sizes) > WIDTH:  # each name stands whole, above its figures
            for row, rest in zip(rows, Table([x[left:] for x in rows], 0).lines(), strict=True):
                lines += [*wrap(" | ".join(row[:left]), "  "), pad(rest, WIDTH, right=True)]
            return lines
        gap = "  " if sum(sizes) + 2 * len(sizes) <= WIDTH else " "
        return ["".join(gap + pad(x, sizes[i], i >= left) for i, x in enumerate(r)) for r in rows]


@dataclass(frozen=True)
class Fields:
    rows: Sequence[tuple[str, str]]  # a name, and a value that wraps to the right of it

    def lines(self) -> list[str]:
        size = max(width(name) for name, _ in self.rows)
        return [line for name, text in self.rows for line in wrap(text, f"  {pad(name, size)}  ")]


def heading(template: str, /, **fields: object) -> None:
    show(Text(tr(template, **fields), "heading"))


def ask(template: str, /, **fields: object) -> None:
    """A question for the class. With --pause, the lecture stops here until they have voted."""
    show(Text(tr(template, **fields), "question"))


def say(template: str, /, **fields: object) -> None:
    show(Text(tr(template, **fields)))


def conclude(template: str, /, **fields: object) -> None:
    show(Text(tr(template, **fields), "conclusion"))


def verbatim(text: str) -> None:
    show(Text(text, "verbatim"))


def table(header: str, rows: Iterable[Iterable[object]], left: int = 1) -> None:
    """`header` names the columns, as in "seed | accuracy"."""
    names = [name.strip() for name in tr(header).split("|")]
    show(Table([names, *([str(cell) for cell in row] for row in rows)], left))


def wide_table(rows: Mapping[str, Iterable[object]]) -> None:
    """A column for each seed or epoch. If they are many, it continues below."""
    cells = {name: list(map(str, row)) for name, row in rows.items()}
    n, widest = max(map(len, cells.values())), max(width(x) for row in cells.values() for x in row)
    fit = max(1, (WIDTH - 1 - max(map(width, cells))) // (1 + widest))
    size = math.ceil(n / math.ceil(n / fit))
    for i in range(0, n, size):
        show(Table([[name, *row[i : i + size]] for name, row in cells.items()]))


def show(block: Block) -> None:
    for viewer in viewers:
        viewer(block)


@contextmanager
def shown_on(*others: Callable[[Block], None]) -> Iterator[None]:
    before, viewers[:] = list(viewers), others
    try:
        yield
    finally:
        viewers[:] = before


# ---- Fitting text to the screen, where a Chinese character takes two columns ----

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
# What must stay on one line: a Chinese character or a word, with its punctuation. The spaces in
# "p = 0.03", "85% ± 2", "B - A" and "[-1, +2]" belong to the word.
_WORD = rf"(?: [=<±] |(?<=B) - (?=A)|, (?=[-+\d.e%]+\])|[^ “{_WIDE}])+(?: 个百分点| [个次条项行])?"
_PIECE = re.compile(rf" *[（“《]*(?:± )?(?:[{_WIDE}]|{_WORD}|“)[，。；：？！、）”》]*")


def wrap(text: str, lead: str = "", room: int = WIDTH) -> list[str]:
    """Break text into lines. `lead` starts the first, and the others are indented to match."""
    lines, indent = [""], width(lead)
    for piece in _PIECE.findall(printable(text)):
        if lines[-1] and indent + width(lines[-1] + piece) > room:
            lines.append("")
        lines[-1] = (lines[-1] + piece).lstrip()
    return [(" " * indent if i else lead) + line for i, line in enumerate(lines)]


def printable(text: str) -> str:
    """Spell out control characters, which could otherwise command the terminal."""
    hidden = ("Cc", "Cf", "Cs", "Cn", "Zl", "Zp")
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in hidden else c for c in text)


def width(text: str) -> int:
    letters = (c for c in printable(text) if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in letters)


def pad(text: str, size: int, right: bool = False) -> str:
    space = " " * (size - width(text))
    return space + text if right else text + space


def clip(text: str, size: int) -> str:
    kept = printable(" ".join(text.split())[: size + 1])
    while width(kept) > size:
        kept = kept.removesuffix("...")[:-1] + "..."
    return kept


# ---- The terminal ----


@dataclass
class _Screen:
    pausing: bool = False
    must_finish: bool = False  # there are files to write, even if the reader leaves
    rows: int = 0  # written since the last prompt


def as_lines(block: Block) -> list[str]:
    return [printable(line).rstrip() for line in block.lines()]


def _on_terminal(block: Block) -> None:
    role, lines = getattr(block, "role", ""), as_lines(block)
    modern = "WT_SESSION" in os.environ if os.name == "nt" else os.environ.get("TERM") != "dumb"
    stands_out = role in ("heading", "question", "conclusion") and not os.environ.get("NO_COLOR")
    if role == "heading" or screen.rows + len(lines) >= HEIGHT:
        _pause()
    for line in lines:
        if screen.rows >= HEIGHT - 1:  # the block is taller than a screen
            _pause()
        write(f"\x1b[1m{line}\x1b[0m\n" if stands_out and modern and is_terminal() else f"{line}\n")
        screen.rows += 1
    if not (screen.pausing and screen.rows >= HEIGHT - 1):
        write("\n")
        screen.rows += 1
    if role == "question":
        _pause()


def _pause() -> None:
    if screen.pausing and screen.rows:
        prompt(tr("[Enter to go on]"))


def prompt(text: str) -> str:
    """The line that the user types. At the end of the input it is empty."""
    write(text)
    try:
        return input() if sys.stdin else ""
    except (EOFError, OSError):
        return ""
    finally:
        write("\n")
        screen.rows = 0


def write(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the buffer would fail again at the end
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # how `head` leaves, here and on Windows
            raise Failure(tr("cannot write the output ({cause}).", cause=error.strerror)) from None
        if not screen.must_finish:
            sys.exit(0)


def is_terminal() -> bool:
    return sys.stdout is sys.__stdout__ and os.isatty(1)


screen = _Screen()
viewers: list[Callable[[Block], None]] = [_on_terminal]
