"""Showing blocks on the terminal, a screen at a time if --pause was given."""

import errno
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass

from common_support.blocks import Block, Text, as_lines
from common_support.wording import Failure, tr

HEIGHT = 24  # the rows of a screen, the prompt's included

_BOLD = "\x1b[1m{}\x1b[0m"
_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # as when `head` has had enough; the second is Windows'


@dataclass
class Screen:
    pauses: bool = False
    on_pause: Callable[[], None] | None = None  # it is called before we wait for Enter
    must_finish: bool = False  # there are files to write, even if nobody reads the output
    rows: int = 0  # written since the last prompt


screen = Screen()


def show_on_terminal(block: Block) -> None:
    role = block.role if isinstance(block, Text) else "plain"
    is_bold = role in ("heading", "question", "conclusion") and _allows_bold()
    lines = as_lines(block)

    if role == "heading" or screen.rows + len(lines) >= HEIGHT:
        pause()
    for line in lines:
        if _is_full():  # the block is taller than a screen
            pause()
        _write_row(_BOLD.format(line) if is_bold else line)
    if not (screen.pauses and _is_full()):
        _write_row("")


def _allows_bold() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return False
    if os.name == "nt":
        return "WT_SESSION" in os.environ  # Windows Terminal, but not the old console
    return os.environ.get("TERM") != "dumb"


def _is_full() -> bool:
    return screen.rows >= HEIGHT - 1


def _write_row(line: str) -> None:
    write(line + "\n")
    screen.rows += 1


def pause() -> None:
    if screen.pauses and screen.rows > 0:
        if screen.on_pause is not None:
            screen.on_pause()
        prompt(tr("[Enter to go on]"))


def prompt(text: str) -> str | None:
    """The line that the user types, or None at the end of the input."""
    write(text)
    try:
        return input() if sys.stdin else None
    except (EOFError, OSError):
        return None
    except UnicodeDecodeError:  # such as half a Chinese character, left by Backspace
        return "\ufffd"
    finally:
        write("\n")
        screen.rows = 0


def write(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Send all later output nowhere, or Python would fail again as it ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in _READER_LEFT:
            raise Failure(tr("cannot write the output ({cause}).", cause=error.strerror)) from None
        if not screen.must_finish:
            sys.exit(0)
