"""Showing blocks on the terminal, a screen at a time if --pause was given."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from backstage.common.blocks import Block, Text, as_lines
from backstage.common.words import Failure, tr

HEIGHT = 24  # the rows of a screen, the prompt's included

_BOLD = "\x1b[1m{}\x1b[0m"
_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # as when `head` has had enough; the second is Windows'


@dataclass
class Terminal:
    pauses: bool = False
    on_pause: Callable[[], None] | None = None  # it is called before we wait for Enter
    must_finish: bool = False  # there are files to write, even if nobody reads the output
    rows: int = 0  # written since the last prompt

    def show(self, block: Block) -> None:
        role = block.role if isinstance(block, Text) else "plain"
        is_bold = role in ("heading", "question", "conclusion") and _allows_bold()
        lines = as_lines(block)

        if role == "heading" or self.rows + len(lines) >= HEIGHT:
            self.pause()
        for line in lines:
            if self._is_full():  # the block is taller than a screen
                self.pause()
            self._write_row(_BOLD.format(line) if is_bold else line)
        if not (self.pauses and self._is_full()):
            self._write_row("")

    def pause(self) -> None:
        if self.pauses and self.rows > 0:
            if self.on_pause is not None:
                self.on_pause()
            _discard_typed_keys()
            self.prompt(tr("[Enter to go on]"))

    def prompt(self, text: str) -> str | None:
        """The line that the user types, or None at the end of the input."""
        write(text, self.must_finish)
        try:
            return input() if sys.stdin else None
        except (EOFError, OSError):
            return None
        except UnicodeDecodeError:  # such as half a Chinese character, left by Backspace
            return "\ufffd"
        finally:
            write("\n", self.must_finish)
            self.rows = 0

    def _is_full(self) -> bool:
        return self.rows >= HEIGHT - 1

    def _write_row(self, line: str) -> None:
        write(line + "\n", self.must_finish)
        self.rows += 1


def _discard_typed_keys() -> None:
    """An Enter that was pressed during the training must not skip a screen, or give away a vote."""
    if sys.stdin is None or not sys.stdin.isatty():  # piped input is meant to come early
        return
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error, OSError):  # IDLE's input only imitates a terminal
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _allows_bold() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return False
    if os.name == "nt":
        return "WT_SESSION" in os.environ  # Windows Terminal, but not the old console
    return os.environ.get("TERM") != "dumb"


def write(text: str, must_finish: bool = False) -> None:
    """If the reader has left, the program ends, unless it `must_finish`."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Send all later output nowhere, or Python would fail again as it ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in _READER_LEFT:
            raise Failure(tr("cannot write the output ({cause}).", cause=error.strerror)) from None
        if not must_finish:
            sys.exit(0)
