"""Blocks on a terminal of 80 columns. When pausing, a screen at a time."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from lecture_support.stage import layout, text_plots
from lecture_support.stage.blocks import Block, Fields, Table, Text, Verbatim
from lecture_support.stage.errors import BadInput, Failure, ReaderLeft
from lecture_support.stage.language import tr
from lecture_support.stage.layout import WIDTH, pad, printable, unglued, width, wrap

HEIGHT = 24  # of a screen, with its prompt

_LEADS = {"question": "Q: ", "conclusion": "=> ", "note": "- ", "remark": "   "}


@dataclass
class _Screen:
    pausing: bool = False
    has_files_to_write: bool = False  # so the work goes on even if the reader leaves
    rows: int = 0  # written since the last prompt


_screen = _Screen()


def begin(pausing: bool = False, has_files_to_write: bool = False) -> None:
    global _screen
    _screen = _Screen(pausing, has_files_to_write)


def show(block: Block) -> None:
    role = block.role if isinstance(block, Text) else None
    drawn = lines(block)
    if role == "heading" or _screen.rows + sum(map(_rows, drawn)) >= HEIGHT:
        _pause()
    bold = role in ("heading", "question", "conclusion") and _understands_escapes()
    for line in drawn:
        if _screen.rows + _rows(line) >= HEIGHT:  # a block that is taller than a screen
            _pause()
        write(f"\x1b[1m{line}\x1b[0m\n" if bold else f"{line}\n")
        _screen.rows += _rows(line)
    if not (_screen.pausing and _screen.rows >= HEIGHT - 1):
        write("\n")
        _screen.rows += 1
    if role == "question":
        _pause()


def lines(block: Block) -> list[str]:
    return [unglued(printable(line)).rstrip() for line in _lines(block)]


def height(block: Block) -> int:
    """With the blank line that follows it."""
    return 1 + sum(map(_rows, lines(block)))


def _lines(block: Block) -> Sequence[str]:
    match block:
        case Text(text, "heading"):
            title = wrap(text)
            return [*title, "=" * max(map(width, title))]
        case Text(text, role):
            return wrap(text, _LEADS.get(role, ""))
        case Verbatim(given):
            return ["  " + line for line in given]
        case Table(rows, left, folded):
            return layout.folded_table(rows) if folded else layout.table(rows, left)
        case Fields(pairs):
            return layout.fields(pairs)
        case _:
            return text_plots.draw(block)


def _rows(line: str) -> int:
    return 1 + max(0, width(line) - 1) // (WIDTH + 1)


def _pause() -> None:
    if _screen.pausing and _screen.rows > 1:
        prompt(tr("[Enter to go on]"))


def prompt(text: str) -> str:
    """The line that the user types. At the end of the input it is empty."""
    write(text)
    try:
        return input()
    except EOFError:
        return ""
    except (OSError, ValueError):
        raise _no_keyboard() from None
    finally:
        write("\n")
        _screen.rows = 1


def check_keyboard() -> None:
    if sys.stdin is None or sys.stdin.closed:
        raise _no_keyboard()
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):  # too late, once it has been read from
            sys.stdin.reconfigure(errors="replace")


def _no_keyboard() -> BadInput:
    return BadInput("standard input is closed, so nobody can answer. Leave out --pause and --live.")


def progress(text: str) -> None:
    """Rewrite the current line on a terminal. An empty text clears it."""
    if _is_terminal():
        write("\r" + pad(text, WIDTH) + "\r")


def write(text: str) -> None:
    """All output passes here, so that a full disk or a closed pipe is met in one place."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # What is left in the buffer would fail again when Python exits.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        closed = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
        if error.errno not in closed:
            raise Failure(
                "cannot write the output ({cause}). Send it somewhere else.", cause=error.strerror
            ) from None
        if not _screen.has_files_to_write:
            raise ReaderLeft from None
        _screen.pausing = False


def _is_terminal() -> bool:
    """IDLE's window claims to be one, so ask the system too."""
    try:
        return sys.stdout.isatty() and os.isatty(sys.stdout.fileno())
    except (AttributeError, OSError, ValueError):
        return False


def _understands_escapes() -> bool:
    modern = "WT_SESSION" in os.environ if os.name == "nt" else os.environ.get("TERM") != "dumb"
    return modern and not os.environ.get("NO_COLOR") and _is_terminal()
