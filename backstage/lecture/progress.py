"""A progress bar on the terminal, which makes way for anything that the training prints."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any, TextIO

from backstage.common.layout import WIDTH
from backstage.common.terminal import write
from backstage.common.words import tr

BAR_COLUMNS = 30


@dataclass(frozen=True)
class _ErasingStream:
    """A stream that erases the bar before it writes. In all else it is the real stream."""

    stream: TextIO
    erase_the_bar: Callable[[], None]

    def write(self, text: str) -> int:
        self.erase_the_bar()
        return self.stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def progress_bar(done: int, total: int) -> Iterator[None]:
    terminal = sys.stdout
    if not terminal.isatty():
        yield
        return

    filled = "#" * (BAR_COLUMNS * done // total)
    write(f"{tr('Training')} {filled.ljust(BAR_COLUMNS, '.')} {done}/{total}\r")
    is_shown = True

    def erase() -> None:
        nonlocal is_shown
        if is_shown:
            print(" " * WIDTH, end="\r", file=terminal, flush=True)
            is_shown = False

    output: Any = _ErasingStream(sys.stdout, erase)
    errors: Any = _ErasingStream(sys.stderr, erase)
    try:
        with redirect_stdout(output), redirect_stderr(errors):
            yield
    finally:
        erase()
