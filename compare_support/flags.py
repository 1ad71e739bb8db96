"""The flags of compare_runs.py, which are also the keywords of `verdict`."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from common_support.command_line import (
    Parser,
    checked_alpha,
    checked_number,
    checked_whole_number,
    new_parser,
    not_allowed,
    number_or_nan,
    one_of,
)
from common_support.wording import BadInput, listed, tr
from compare_support.metrics import METRICS
from compare_support.patterns import HOLE, HOLE_ROLES
from compare_support.words import HIGHER_IS_BETTER, LOWER_IS_BETTER, NO_DIRECTION, Role
from significance import ALPHA

MAX_RUNS = 20_000

ScoringFunction = Callable[[Any, Any], Any]  # from (gold, predicted) to a number


@dataclass(frozen=True)
class Steps:
    """The steps of --at FROM-TO. For --at N, the two are the same."""

    first: float
    last: float


@dataclass(frozen=True)
class Request:
    """The flags, checked. `_parser` says what each one means."""

    files: list[str]
    group: list[list[str]]  # for each --group, a setting's name and then its paths
    metric: str | None
    by: str | None
    only: list[str]
    where: list[str]
    seed_column: str | None
    example_column: str | None
    step_column: str | None
    at: Literal["last", "best"] | Steps | None
    gold: str | None
    scoring: str | None
    positive: str | None
    cluster: str | None
    folds: int | None
    per: str | None
    runs: int | None
    unpaired: bool
    higher_is_better: bool
    lower_is_better: bool
    difference: float | None
    json: bool
    table: str | None
    lang: str
    alpha: float
    handout: Path | None
    encoding: str
    # These two are set by `verdict` alone.
    in_python: bool = False
    scoring_function: ScoringFunction | None = None

    @property
    def columns_by_role(self) -> dict[Role, str]:
        """The columns that the flags name, as they were typed."""
        flags: dict[Role, str | None] = {
            "setting": self.by,
            "task": self.per,
            "seed": self.seed_column,
            "step": self.step_column,
            "example": self.example_column,
            "cluster": self.cluster,
            "gold": self.gold,
        }
        return {role: typed for role, typed in flags.items() if typed is not None}

    @property
    def direction(self) -> int:
        if self.higher_is_better:
            return HIGHER_IS_BETTER
        return LOWER_IS_BETTER if self.lower_is_better else NO_DIRECTION


def read_flags(words: Sequence[str]) -> Request:
    given = _parser().parse_intermixed_args(words)
    _check_no_value_is_lost(words)
    given.alpha = checked_alpha(given.alpha)
    if given.runs is not None:
        given.runs = checked_whole_number("--runs", given.runs, 1, MAX_RUNS)
    if given.folds is not None:
        given.folds = checked_whole_number("--folds", given.folds, 2, MAX_RUNS)
    if given.difference is not None:
        given.difference = checked_number("--difference", given.difference, 1e-100, 1e100)
    if given.at not in (None, "last", "best"):
        given.at = _checked_steps(given.at)

    request = Request(**vars(given))
    _check_combinations(request)
    _check_holes(request)
    return request


def _check_no_value_is_lost(words: Sequence[str]) -> None:
    """Given "--by model --by lr", argparse would keep the last, and the models would be pooled."""
    typed = [word.partition("=")[0] for word in words]
    defaults = vars(_parser().parse_args([]))
    for name, default in defaults.items():
        flag = "--" + name.replace("_", "-")
        takes_one_value = default is None
        if takes_one_value and typed.count(flag) > 1:
            raise BadInput("{flag} takes one value. Give it only once.", flag=flag)


def _checked_steps(text: str) -> Steps:
    ends = [number_or_nan(end) for end in re.split(r"(?<![eE])-", text)]  # but not at 1e-3
    if len(ends) > 2 or not 0 <= ends[0] <= ends[-1] < 1e100:
        raise not_allowed("--at", tr("last, best, a step, or a range such as 90-100"), text)
    return Steps(ends[0], ends[-1])


def _check_combinations(request: Request) -> None:
    def not_both(one: str, other: str) -> BadInput:
        return BadInput("give {a} or {b}, not both.", a=one, b=other)

    if request.json and request.table:
        raise not_both("--json", "--table")
    if request.higher_is_better and request.lower_is_better:
        raise not_both("--higher-is-better", "--lower-is-better")
    if request.files and request.group:
        raise not_both(tr("paths"), "--group")
    columns = list(request.columns_by_role.values())
    if len(set(columns)) < len(columns):
        raise BadInput("two flags name the same column. Give each its own.")
    if request.positive is not None and request.scoring not in ("f1", "roc_auc"):
        raise BadInput("--positive is for f1 and roc_auc. Name one with --scoring.")


def _check_holes(request: Request) -> None:
    texts = [request.metric or "", *request.files]
    for _, *paths in request.group:
        texts += paths
    for text in texts:
        for hole in HOLE.findall(text):
            if hole not in HOLE_ROLES and not os.path.lexists(text):
                raise not_allowed(tr("a hole"), one_of(HOLE_ROLES), hole)


def _parser() -> Parser:
    parser = new_parser(tr("Is the difference between your settings more than luck?"), ALPHA)
    scorings = ["accuracy", *METRICS]
    parser.flag("files PATH", tr("CSV or JSON files, folders, or patterns"), nargs="*")
    parser.flag(
        "--group NAME",
        tr("a setting's name, and then its paths"),
        action="append",
        nargs="+",
        default=[],
    )
    parser.flag("--metric COLUMN", tr("the column of scores, or a pattern"))
    parser.flag("--by COLUMN", tr("the column that names the setting"))
    parser.flag(
        "--only NAME",
        tr("the settings to compare, baseline first"),
        action="extend",
        nargs="+",
        default=[],
    )
    parser.flag(
        "--where COLUMN=VALUE", tr("keep these rows; != drops them"), action="append", default=[]
    )
    parser.flag("--seed-column COLUMN", tr("the column by which runs are paired"))
    parser.flag("--example-column COLUMN", tr("a row is one run's score on this example"))
    parser.flag("--step-column COLUMN", tr("a row is one run's score at this step"))
    parser.flag("--at last|best|N|FROM-TO", tr("which steps of each run count"))
    parser.flag("--gold COLUMN", tr("the true labels, against which predictions are marked"))
    parser.flag("--scoring NAME", ", ".join(scorings), choices=scorings)
    parser.flag("--positive LABEL", tr("the class that f1 and roc_auc look for"))
    parser.flag("--cluster COLUMN", tr("examples that share a value here belong together"))
    parser.flag("--folds K", tr("the runs come from K-fold cross-validation"))
    parser.flag("--per COLUMN", tr("a verdict for each dataset, and one across them"))
    parser.flag("--runs N", tr("the number of runs behind each mean ± SD"))
    parser.switch("--unpaired", tr("the rows are runs, and do not pair"))
    parser.switch("--higher-is-better", tr("a higher score is better"))
    parser.switch("--lower-is-better", tr("a lower score is better"))
    parser.flag("--difference SIZE", tr("plan seeds for this difference, in the scores' units"))
    parser.switch("--json", tr("print the figures as JSON"))
    parser.flag(
        "--table latex|markdown", tr("print a table for a paper"), choices=("latex", "markdown")
    )
    return parser


# ---- Keywords into flags, so that both get the same checks -------------------------------------


def as_words(keywords: Mapping[str, Any]) -> list[str]:
    defaults = vars(_parser().parse_args([]))
    del defaults["files"]
    words = []
    for name, value in _with_directions_spelt_out(keywords).items():
        if name not in defaults:
            raise BadInput(
                "there is no keyword {name}. Use: {all}.", name=name, all=listed(defaults)
            )
        if value is not None:
            words += _flag_words("--" + name.replace("_", "-"), value, defaults[name])
    return words


def _with_directions_spelt_out(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """higher_is_better=False means that lower is better, and the other way round."""
    higher = keywords.get("higher_is_better")
    lower = keywords.get("lower_is_better")
    if higher is not None and lower is None:
        return {**keywords, "lower_is_better": not higher}
    if lower is not None and higher is None:
        return {**keywords, "higher_is_better": not lower}
    return dict(keywords)


def _flag_words(flag: str, value: Any, default: Any) -> list[str]:
    if default is False:  # a switch
        return [flag] if value else []
    if isinstance(value, Mapping):
        words = []
        for key, inner in value.items():
            if flag == "--group":
                words += [flag, str(key), *map(str, _as_list(inner))]
            else:
                words += [f"{flag}={key}={item}" for item in _as_list(inner)]
        return words
    if default == []:  # a flag that may be repeated
        return [f"{flag}={item}" for item in _as_list(value)]
    return [f"{flag}={value}"]


def _as_list(value: Any) -> list[Any]:
    is_several = isinstance(value, Iterable) and not isinstance(value, str)
    return list(value) if is_several else [value]
