"""What all three programs share: flags, an end in one line, and commands that work when pasted."""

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

from lecture_support.narration import printable
from lecture_support.wording import BadInput, Failure, listed, speak, tr


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput("{message}. See --help.", message=message)

    def flag(self, spelling: str, text: str, **how: Any) -> None:
        """Declare a flag as its help shows it: "--pause", or "--seeds N"."""
        name, _, value = spelling.partition(" ")
        kind: dict[str, Any] = {"metavar": value} if value else {"action": "store_true"}
        self.add_argument(name, help=text.replace("%", "%%"), **kind | how)


def new_parser(description: str, alpha: object) -> Parser:
    # No abbreviations: one that works today would break when a similar flag is added.
    parser = Parser(description=description, usage="%(prog)s ...", allow_abbrev=False)
    parser.flag("--lang en|zh", tr("English or Chinese"), choices=("en", "zh"), default="en")
    parser.flag("--alpha P", tr("the bar for p, which sets the intervals' level"), default=alpha)
    parser.flag("--handout FOLDER", tr("also write a web page, and its figures as SVG"))
    parser.flag("--encoding NAME", tr("the encoding of your files (utf-8)"), default="utf-8")
    return parser


def words_of(argv: Sequence[str] | None, program: str = "lecture_support") -> list[str]:
    """Return the words to parse, having chosen the language in which to answer them."""
    # In IPython or a notebook the command line is the host's, unless %run has lent it to a script.
    hosted = hasattr(builtins, "get_ipython") and not hasattr(sys.modules["__main__"], "__file__")
    words = list(argv) if argv is not None else [] if hosted else sys.argv[1:]
    parser = Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", default="en")
    speak(parser.parse_known_args(words)[0].lang, program)
    return words


def number(value: object) -> float:
    """NaN, which fails every comparison, stands for anything that is not a number."""
    try:
        return float(str(value))
    except ValueError:
        return math.nan


def within(name: str, value: object, low: float, high: float) -> Any:
    """Check a number. It must be whole if its lower limit is an int."""
    x, whole = number(value), isinstance(low, int)
    if not low <= x <= high or (whole and x % 1):
        kind = tr("a whole number") if whole else tr("a number")
        allowed = tr("{kind} from {low:,} to {high:,}", kind=kind, low=low, high=high)
        raise not_allowed(name, allowed, value)
    return int(x) if whole else x


def not_allowed(name: str, allowed: str, x: object) -> BadInput:
    return BadInput("{name} must be {allowed}, not {x!r}.", name=name, allowed=allowed, x=x)


def one_of(choices: Iterable[object]) -> str:
    return tr("one of {choices}", choices=listed(choices))


def quote(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w./\\:=+-]+", word) else f'"{word}"'  # for both of its shells


def command(script: Path, *words: str) -> list[str]:
    """This very Python, which is plain `python` only if its environment has been activated."""
    python, here = Path(sys.executable), Path.cwd()
    paths = [str(x.relative_to(here) if x.is_relative_to(here) else x) for x in (python, script)]
    if Path(shutil.which("python") or "").parent == python.parent:
        paths[0] = "python"
    return [quote(word) for word in (*paths, *words)]


@contextmanager
def plain_errors() -> Iterator[None]:
    """Whatever can be foreseen ends a program in one line. A mistake in code gets its traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        yield
    except (BadInput, Failure, MemoryError) as error:
        cause = tr("out of memory. Use less data.") if isinstance(error, MemoryError) else error
        lines = [tr("Error: {text}", text=cause), *getattr(error, "answers", [])]
        print(*map(printable, lines), sep="\n", file=sys.stderr)
        sys.exit(2 if isinstance(error, BadInput) else 1)
    except KeyboardInterrupt:
        print(tr("Stopped."), file=sys.stderr)
        sys.exit(130)
