"""The flags of compare_runs.py, the same as keywords, and questions that flags answer."""

import os
import re
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from common_support.command_line import (
    Parser,
    checked_alpha,
    checked_number,
    checked_whole_number,
    new_parser,
    not_allowed,
    one_of,
    shell_word,
)
from common_support.wording import BadInput, listed, tr
from compare_support.words import HOLE

Request = Namespace  # the flags, checked; `notes` gathers what the reader has to tell

MAX_RUNS = 20_000
HOLES = ("setting", "seed", "run", "fold", "task", "step", "example")
OF_LABELS = ("accuracy", "balanced_accuracy", "f1", "f1_macro", "matthews_corrcoef")
OF_NUMBERS = ("roc_auc", "rmse", "mae")


def flag_parser() -> Parser:
    parser = new_parser(tr("Is the difference between your settings more than luck?"), 0.05)
    flag = parser.flag
    many: dict[str, Any] = {"nargs": "+", "default": []}
    flag("files PATH", tr("CSV or JSON files, folders, or patterns"), nargs="*")
    flag("--group NAME", tr("a setting's name, and then its paths"), action="append", **many)
    flag("--metric COLUMN", tr("the column of scores, or a pattern"))
    flag("--by COLUMN", tr("the column that names the setting"))
    flag("--only NAME", tr("the settings to compare, baseline first"), action="extend", **many)
    flag("--where COLUMN=VALUE", tr("keep these rows; != drops them"), action="append", default=[])
    flag("--seed-column COLUMN", tr("the column by which runs are paired"))
    flag("--example-column COLUMN", tr("a row is one run's score on this example"))
    flag("--step-column COLUMN", tr("a row is one run's score at this step"))
    flag("--at last|best|N", tr("which step of each run counts (last)"))
    flag("--gold COLUMN", tr("the true labels, against which predictions are marked"))
    flag("--scoring NAME", ", ".join(OF_LABELS + OF_NUMBERS), choices=OF_LABELS + OF_NUMBERS)
    flag("--positive LABEL", tr("the class that f1 and roc_auc look for"))
    flag("--cluster COLUMN", tr("examples that share a value here belong together"))
    flag("--folds K", tr("the runs come from K-fold cross-validation"))
    flag("--per COLUMN", tr("a verdict for each dataset, and one across them"))
    flag("--runs N", tr("how many runs stand behind each mean ± SD"))
    parser.switch("--unpaired", tr("the rows are runs, and do not pair"))
    parser.switch("--higher-is-better", tr("for a score whose name does not say"))
    parser.switch("--lower-is-better", tr("for a score whose name does not say"))
    flag("--difference SIZE", tr("plan seeds for this difference, in the scores' units"))
    parser.switch("--json", tr("print the figures as JSON"))
    flag("--table latex|markdown", tr("print a table for a paper"), choices=("latex", "markdown"))
    return parser


def read_flags(words: Sequence[str], **objects: Any) -> Request:
    """`objects` are what a caller in Python gave that is no word, such as a function."""
    r = flag_parser().parse_intermixed_args(words)
    vars(r).update(objects, notes=[], in_python=bool(objects))
    r.alpha = checked_alpha(r.alpha)
    r.runs = r.runs and checked_whole_number("--runs", r.runs, 1, MAX_RUNS)
    r.folds = r.folds and checked_whole_number("--folds", r.folds, 2, MAX_RUNS)
    r.difference = r.difference and checked_number("--difference", r.difference, 1e-100, 1e100)
    if r.at not in (None, "last", "best"):
        r.at = checked_number("--at", r.at, 0.0, 1e100)
    for a, b in (("json", "table"), ("higher_is_better", "lower_is_better"), ("files", "group")):
        if vars(r)[a] and vars(r)[b]:
            raise BadInput("give {a} or {b}, not both.", a=a, b=b)
    for text in [r.metric or "", *r.files, *(x for _, *paths in r.group for x in paths)]:
        for hole in set(HOLE.findall(text)) - set(HOLES) if not os.path.lexists(text) else ():
            raise not_allowed(tr("a hole"), one_of(HOLES), hole)
    if r.scoring and r.gold is None:
        raise BadInput("--scoring needs the true labels. Name them with --gold.")
    if r.positive is not None and r.scoring not in ("f1", "roc_auc"):
        raise BadInput("--positive is for f1 and roc_auc. Name one with --scoring.")
    r.scoring = None if r.scoring == "accuracy" else r.scoring
    return r


def as_words(keywords: Mapping[str, Any]) -> list[str]:
    usual, words = vars(flag_parser().parse_args([])), []
    for name, value in keywords.items():
        flag = "--" + name.replace("_", "-")
        if name not in usual or name == "files":
            raise BadInput("there is no keyword {name}. Use: {all}.", name=name, all=listed(usual))
        if usual[name] is False or value is None:
            words += [flag] * bool(value)
        elif isinstance(value, Mapping) and name == "group":
            words += [str(x) for key in value for x in (flag, key, *_each(value[key]))]
        elif isinstance(value, Mapping):
            words += [f"{flag}={key}={x}" for key in value for x in _each(value[key])]
        else:
            words += [f"{flag}={x}" for x in (_each(value) if usual[name] == [] else [value])]
    return words


def _each(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def spelt(words: Sequence[str], in_python: bool) -> str:
    """Flags as a shell takes them, or as keywords."""
    if not in_python:
        return " ".join(map(shell_word, words))
    given: dict[str, list[str]] = {}
    for word in words:
        if word.startswith("--"):
            values = given.setdefault(word[2:].replace("-", "_"), [])
        else:
            values.append(word)
    return ", ".join(f"{name}={x[0] if len(x) == 1 else x or True!r}" for name, x in given.items())


def as_keywords(message: str) -> str:
    return re.sub(r"(?<!\S)--([a-z-]+)", lambda at: at[1].replace("-", "_") + "=", message)


class Question(BadInput):
    """The input could be read in several ways. Each choice holds the flags that say one."""

    def __init__(self, choices: Iterable[list[str]], template: str, /, **fields: object) -> None:
        super().__init__(template, **fields)
        self.choices = list(choices)


def answers(question: Question, read: Callable[[list[str]], Any], tries: int) -> list[list[str]]:
    """Try each choice, so that all we offer works when pasted. One that leads to a second question
    comes with an answer to that. Once the `tries` are used up, the rest go untried."""
    left = iter(range(tries))

    def working(choices: list[list[str]], before: list[str]) -> Iterator[list[str]]:
        for words in (before + choice for choice in choices if not set(choice) <= set(before)):
            try:
                if next(left, None) is not None:
                    read(words)
                yield words
            except Question as further:
                yield from islice(working(further.choices, words), 2 if len(words) < 6 else 0)
            except BadInput:
                pass

    return list(islice(working(question.choices, []), 6))


def meaning(words: Sequence[str]) -> str:
    meanings = {
        "--unpaired": tr("runs that do not pair"),
        "--seed-column": tr("runs that pair"),
        "--step-column": tr("steps of one run"),
        "--example-column": tr("test examples"),
        "--per": tr("datasets"),
        "--by": tr("settings"),
    }
    return listed(meanings[word] for word in words if word in meanings)
