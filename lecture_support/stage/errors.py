"""Whatever can be foreseen ends a program in one line."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from lecture_support.stage.language import tr
from lecture_support.stage.layout import printable, unglued


class BadInput(Exception):
    """Something that the user can fix. The message names the cause and the fix."""

    def __init__(self, template: str, /, **fields: object) -> None:
        super().__init__(tr(template, **fields))


class Failure(Exception):
    """The input was sound, but the work could not be finished."""

    def __init__(self, template: str, /, **fields: object) -> None:
        super().__init__(tr(template, **fields))


class ReaderLeft(Exception):
    """Whoever reads the output has seen enough, as `head` does."""


def one_line(error: Exception) -> str:
    return unglued(printable(tr("Error: {text}", text=error)))


@contextmanager
def plain_errors() -> Iterator[None]:
    """Wrap a whole program."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Made now, since there may be no room for it then.
    no_memory = one_line(Failure("out of memory. Close other programs, or use less data."))
    try:
        yield
        return
    except ReaderLeft:
        sys.exit(0)
    except BadInput as error:
        status, message = 2, one_line(error)
    except Failure as error:
        status, message = 1, one_line(error)
    except MemoryError:
        status, message = 1, no_memory
    except KeyboardInterrupt:
        status, message = 130, tr("Stopped.")
    with suppress(OSError):
        print(message, file=sys.stderr)
    sys.exit(status)
