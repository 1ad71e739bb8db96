"""Reading a line that was typed at the "What if?" prompt, into the options of each try."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from backstage.common.words import BadInput
from backstage.lecture.options import Options, read_options
from backstage.lecture.settings import as_words, each_try
from classifiers import Setting

# The other flags say how the lecture is given, and it is too late for those.
NUMBER_FLAGS = ("--seeds", "--first-seed", "--train-size", "--train-seed", "--test-size", "--alpha")
FLAGS = ("--a", "--b", *NUMBER_FLAGS)

_COMMA = r"\s*[,、]\s*"


@dataclass(frozen=True)
class _Parts:
    """The words of one try, by kind."""

    flags: list[str] = field(default_factory=list)  # with their values; any but --b
    bare: list[str] = field(default_factory=list)  # KEY=VALUE without a flag
    for_b: list[str] = field(default_factory=list)  # KEY=VALUE after --b


def read_question(line: str, options: Options) -> list[Options]:
    """The options of each try. "dropout=0.1,0.3" makes two."""
    return [_applied(_sorted_into_parts(words), options) for words in _words_of_each_try(line)]


def split_words(line: str) -> list[str]:
    """Split a line as a shell would, except that a backslash is part of a path, on any system."""
    reader = shlex.shlex(line, posix=True)
    reader.whitespace_split = True
    reader.escape = ""
    reader.commenters = ""
    try:
        return list(reader)
    except ValueError:
        raise BadInput("a quote is not closed. Close it, or leave it out.") from None


def _words_of_each_try(line: str) -> list[tuple[str, ...]]:
    line = re.sub(r"\s*=\s*", "=", line)
    line = re.sub(rf"{_COMMA}(?=\w+=|--|$)", " ", line)  # a comma between two changes
    line = re.sub(_COMMA, ",", line)  # a comma between two values
    return each_try(split_words(line))


def _sorted_into_parts(words: Sequence[str]) -> _Parts:
    parts = _Parts()
    flag = ""  # the flag to which the next word belongs
    for word in _with_values_apart(words):
        if word in FLAGS:
            flag = word
            if flag != "--b":
                parts.flags.append(flag)
        elif word.startswith(("--", "-h")):
            raise _no_change(word)
        elif flag == "--b":
            parts.for_b.append(word)
        elif flag == "--a":
            parts.flags.append(word)
        elif flag:
            parts.flags.append(word)
            flag = ""  # only --a and --b take several words
        elif re.fullmatch(r"[\w-]+=.*", word):
            parts.bare.append(word)
        else:
            raise _no_change(word)
    return parts


def _with_values_apart(words: Sequence[str]) -> list[str]:
    """Split "--seeds=3" into "--seeds" and "3". "seeds=3" means the same, unless that is a knob."""
    knobs = [knob.name for knob in fields(Setting)]
    apart = []
    for word in words:
        key, equals, value = word.partition("=")
        flag = "--" + key.removeprefix("--").replace("_", "-")
        is_a_flag = key.startswith("--") or (flag in NUMBER_FLAGS and key not in knobs)
        apart += [flag, value] if equals and is_a_flag else [word]
    return apart


def _no_change(word: str) -> BadInput:
    return BadInput("{word!r} is not a change. Try dropout=0.5, or help.", word=word[:30])


def _applied(parts: _Parts, options: Options) -> Options:
    """Add the words to the command line so far, on which a later flag wins over an earlier one."""
    words = [*options.flags.words, "--b", *as_words(options.b), *parts.flags]
    if parts.bare:  # B starts again as a copy of A
        a = read_options(words, options.script, options.text_file).a
        words += ["--b", *as_words(a)]
    if parts.bare or parts.for_b:
        words += ["--b", *parts.bare, *parts.for_b]
    return read_options(words, options.script, options.text_file)
