"""The flags of compare_runs.py, which are also the keywords of `verdict`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from backstage.common.cells import plain_name
from backstage.common.command_line import (
    Parser,
    checked_alpha,
    checked_number,
    checked_whole_number,
    new_parser,
    not_allowed,
    number_or_nan,
)
from backstage.common.words import BadInput, tr
from backstage.compare.metrics import METRICS
from backstage.compare.names import HIGHER_IS_BETTER, LOWER_IS_BETTER, NO_DIRECTION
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
    by: list[str]
    per: list[str]
    seed_column: list[str]
    step_column: list[str]
    example_column: list[str]
    cluster: list[str]
    gold: str | None
    ignore: list[str]
    only: list[str]
    where: list[str]
    at: Literal["last", "best", "mean"] | Steps | None
    scoring: str | None
    positive: str | None
    exact_labels: bool
    as_written: bool
    folds: int | None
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
    # The rest are set by `verdict` alone.
    in_python: bool = False
    given: Any = None  # the results themselves, if they are not in files
    by_example: Mapping[str, Any] = field(default_factory=dict)  # lists given as gold= or cluster=
    scoring_function: ScoringFunction | None = None

    @property
    def columns_by_role(self) -> dict[str, list[str]]:
        """The columns that the flags name, as they were typed."""
        flags = {
            "setting": self.by,
            "task": self.per,
            "seed": self.seed_column,
            "step": self.step_column,
            "example": self.example_column,
            "cluster": self.cluster,
            "gold": [] if self.gold is None else [self.gold],
            "ignored": self.ignore,
        }
        return {role: typed for role, typed in flags.items() if typed}

    @property
    def has_gold(self) -> bool:
        return self.gold is not None or "gold" in self.by_example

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
        given.runs = checked_whole_number("--runs", given.runs, 2, MAX_RUNS)
    if given.folds is not None:
        given.folds = checked_whole_number("--folds", given.folds, 2, MAX_RUNS)
    if given.difference is not None:
        given.difference = checked_number("--difference", given.difference, 1e-100, 1e100)
    if given.at not in (None, "last", "best", "mean"):
        given.at = _checked_steps(given.at)

    return Request(**vars(given))


def default_flags() -> dict[str, Any]:
    return vars(_parser().parse_args([]))


def _check_no_value_is_lost(words: Sequence[str]) -> None:
    """Given "--metric acc --metric f1", argparse would keep the last and say nothing."""
    typed = [word.partition("=")[0] for word in words]
    for name, default in default_flags().items():
        flag = "--" + name.replace("_", "-")
        takes_one_value = not isinstance(default, list | bool)
        if takes_one_value and typed.count(flag) > 1:
            raise BadInput("{flag} takes one value. Give it only once.", flag=flag)


def _checked_steps(text: str) -> Steps:
    ends = [number_or_nan(end) for end in re.split(r"(?<![eE])-", text)]  # but not at 1e-3
    if len(ends) > 2 or not 0 <= ends[0] <= ends[-1] < 1e100:
        raise not_allowed("--at", tr("last, best, mean, a step, or a range such as 90-100"), text)
    return Steps(ends[0], ends[-1])


def check_combinations(request: Request) -> None:
    """A flag that we would ignore is an error, since the user believes that it had an effect."""

    def not_both(one: str, other: str) -> BadInput:
        return BadInput("give {a} or {b}, not both.", a=one, b=other)

    if request.json and request.table:
        raise not_both("--json", "--table")
    if request.higher_is_better and request.lower_is_better:
        raise not_both("--higher-is-better", "--lower-is-better")
    if request.files and request.group:
        raise not_both(tr("paths"), "--group")
    if request.given is not None and request.group:
        raise not_both(tr("results in Python"), "--group")
    if request.given is not None and request.encoding != default_flags()["encoding"]:
        raise not_both(tr("results in Python"), "--encoding")
    if request.difference and request.table:
        raise not_both("--difference", "--table")
    _check_flags_for_labels(request)


def _check_flags_for_labels(request: Request) -> None:
    has_labels = request.has_gold and METRICS[request.scoring or "accuracy"].takes != "numbers"
    if request.exact_labels and (request.scoring_function or not has_labels):
        raise BadInput("--exact-labels is for classes that --gold names. Leave it out.")
    needs_a_positive = request.scoring is not None and METRICS[request.scoring].needs_a_positive
    if request.positive is not None and not needs_a_positive:
        raise BadInput("--positive is for a metric of one class, such as f1. Add --scoring.")


def check_metric_agrees_with_scoring(request: Request) -> None:
    """For a --metric that names no column, and so can only say what is measured."""
    if not request.has_gold or request.metric is None or request.scoring_function is not None:
        return
    scoring = request.scoring or "accuracy"
    its_names = ["accuracy", "acc", "correct"] if scoring == "accuracy" else [scoring]
    if plain_name(request.metric) not in map(plain_name, its_names):
        raise BadInput("with --gold, it is --scoring that names the metric, and not --metric.")


def _parser() -> Parser:
    parser = new_parser(tr("Is the difference between your settings more than luck?"), ALPHA)

    def repeatable(spelling: str, text: str) -> None:
        parser.flag(spelling, text, action="append", default=[])

    def several_values(spelling: str, text: str) -> None:
        parser.flag(spelling, text, action="extend", nargs="+", default=[])

    parser.flag("files PATH", tr("CSV or JSON files, folders, or patterns"), nargs="*")
    text = tr("a setting's name, and then its paths")
    parser.flag("--group NAME", text, action="append", nargs="+", default=[])
    parser.flag("--metric COLUMN", tr("the column of scores, or a pattern"))
    repeatable("--by COLUMN", tr("the setting; repeat it to join columns"))
    repeatable("--per COLUMN", tr("a verdict for each dataset, and one across them"))
    repeatable("--seed-column COLUMN", tr("the column by which runs are paired"))
    repeatable("--step-column COLUMN", tr("a row is one run's score at this step"))
    repeatable("--example-column COLUMN", tr("a row is one run's score on this example"))
    repeatable("--cluster COLUMN", tr("examples that share a value here belong together"))
    parser.flag("--gold COLUMN", tr("the true labels, against which predictions are marked"))
    several_values("--ignore COLUMN", tr("it is no part of the experiment's design"))
    several_values("--only NAME", tr("the settings or their columns, baseline first"))
    repeatable("--where COLUMN=VALUE", tr("keep only these rows; != drops them"))
    parser.flag("--at last|best|mean|N|FROM-TO", tr("which steps of each run count"))
    parser.flag("--scoring NAME", ", ".join(METRICS), choices=list(METRICS))
    parser.flag("--positive LABEL", tr("the class that the metric looks for"))
    parser.switch("--exact-labels", tr("the labels are right as they are written"))
    parser.switch("--as-written", tr("these values are meant, and count as they stand"))
    parser.flag("--folds K", tr("the runs come from K-fold cross-validation"))
    parser.flag("--runs N", tr("the number of runs behind each mean ± SD"))
    parser.switch("--unpaired", tr("the rows are runs, and do not pair"))
    parser.switch("--higher-is-better", tr("a higher score is better"))
    parser.switch("--lower-is-better", tr("a lower score is better"))
    parser.flag("--difference SIZE", tr("plan runs for this difference, in the scores' units"))
    parser.switch("--json", tr("print the figures as JSON"))
    styles = ("latex", "markdown")
    parser.flag("--table latex|markdown", tr("print a table for a paper"), choices=styles)
    return parser
