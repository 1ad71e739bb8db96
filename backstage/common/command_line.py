"""What the programs' command lines share: flags, their checks, and errors in one line."""

import argparse
import builtins
import io
import math
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from backstage.common.layout import printable
from backstage.common.words import BadInput, Failure, listed, tr

# ---- Flags -------------------------------------------------------------------------------------


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput("{message}. See --help.", message=message)

    def switch(self, name: str, text: str) -> None:
        """Declare a flag that takes no value, such as "--pause"."""
        self.add_argument(name, help=text, action="store_true")

    def flag(self, spelling: str, text: str, **how: Any) -> None:
        """Declare a flag as its help shows it, such as "--seeds N". `how` goes to argparse."""
        name, value = spelling.split()
        self.add_argument(name, help=text, metavar=value, **how)


def new_parser(description: str, alpha: float) -> Parser:
    """A parser with the flags that every program has."""
    # No abbreviations: one that works today would break when a similar flag is added.
    parser = Parser(description=description, usage="%(prog)s ...", allow_abbrev=False)
    parser.flag("--lang en|zh", tr("English or Chinese"), choices=("en", "zh"), default="en")
    parser.flag("--alpha P", tr("the significance level; the intervals follow it"), default=alpha)
    parser.flag("--handout FOLDER", tr("also write a web page, and its figures as SVG"), type=Path)
    parser.flag("--encoding NAME", tr("the encoding of your files (utf-8)"), default="utf-8")
    return parser


def given_words(argv: Sequence[str] | None) -> list[str]:
    """The words to parse: `argv`, or else those of the command line."""
    if argv is not None:
        return list(argv)
    # In IPython or a notebook the command line is not ours, unless %run has lent it to a script.
    in_ipython = hasattr(builtins, "get_ipython")
    in_a_script = hasattr(sys.modules["__main__"], "__file__")
    if in_ipython and not in_a_script:
        return []
    return sys.argv[1:]


def language_in(words: Sequence[str]) -> str:
    """Read --lang alone, so that an error in any other flag can be given in that language."""
    parser = Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")  # if its value is missing, the real parser says so
    flags, _ = parser.parse_known_args(words)
    return flags.lang or "en"


# ---- Checking their values ---------------------------------------------------------------------


def number_or_nan(value: object) -> float:
    """NaN, which fails every comparison, stands for anything that is not a number."""
    try:
        return float(str(value))
    except ValueError:
        return math.nan


def checked_number(name: str, value: object, low: float, high: float) -> float:
    number = number_or_nan(value)
    if not low <= number <= high:
        raise not_allowed(name, tr("a number from {low:,} to {high:,}", low=low, high=high), value)
    return number


def checked_whole_number(name: str, value: object, low: int, high: int) -> int:
    number = number_or_nan(value)
    if not (low <= number <= high and number.is_integer()):
        allowed = tr("a whole number from {low:,} to {high:,}", low=low, high=high)
        raise not_allowed(name, allowed, value)
    return int(number)


def checked_alpha(value: object) -> float:
    return checked_number("alpha", value, 0.001, 0.5)  # below that, the bootstrap has too few draws


def not_allowed(name: str, allowed: str, value: object) -> BadInput:
    return BadInput("{name} must be {allowed}, not {x!r}.", name=name, allowed=allowed, x=value)


def one_of(choices: Iterable[object]) -> str:
    return tr("one of {choices}", choices=listed(choices))


# ---- Commands that work when they are pasted ---------------------------------------------------


def shell_word(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    is_plain = re.fullmatch(r"[\w./\\:=+-]+", word)
    return word if is_plain else f'"{word}"'  # which both of Windows' shells understand


def command(script: Path, *words: str) -> list[str]:
    """The words of a command that runs the script with this very Python."""
    python = Path(sys.executable)
    is_activated = Path(shutil.which("python") or "").parent == python.parent
    python_word = "python" if is_activated else shortened(python)
    return [shell_word(word) for word in (python_word, shortened(script), *words)]


def shortened(path: Path) -> str:
    """The path from the working directory, if it lies below that."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


# ---- How a program ends ------------------------------------------------------------------------


@contextmanager
def plain_errors() -> Iterator[None]:
    """An error that we foresaw ends the program with a message. Others get their traceback."""
    _make_output_safe()
    try:
        yield
    except BadInput as error:
        _end(2, tr("Error: {text}", text=error.sentence), *error.details)
    except Failure as error:
        _end(1, tr("Error: {text}", text=error))
    except MemoryError:
        _end(1, tr("Error: {text}", text=tr("out of memory. Use less data.")))
    except KeyboardInterrupt:
        _end(130, tr("Stopped."))


def _make_output_safe() -> None:
    """Printing must not fail if the output is closed, or if its encoding lacks a character."""
    if sys.stdout is None:
        sys.stdout = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _end(status: int, *lines: str) -> NoReturn:
    for line in lines:
        print(printable(line), file=sys.stderr)
    sys.exit(status)
