"""Where the input could be read in several ways, we ask. A question shows the columns in doubt,
with a few values each, and says which flag gives which reading. Nothing is tried in the background.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from common_support.command_line import shell_word
from common_support.layout import WIDTH, align_left, clip, width
from common_support.wording import BadInput, listed, tr
from compare_support.table import Table

MOST_COLUMNS = 12
MOST_VALUES = 4
NAME_COLUMNS = 44  # of the screen. A longer name gets a line of its own, so that it can be copied.
LONGEST_NAME = 200
VALUE_COLUMNS = 20

PLACEHOLDERS = ("COLUMN", "NAME", "LABEL", "K", "N", "FROM-TO")  # for the user to fill in


@dataclass(frozen=True)
class Hint:
    """One answer to a question, such as Hint(["--per", "COLUMN"], "a verdict for each value")."""

    words: Sequence[str]
    meaning: str

    def spelt(self, in_python: bool) -> str:
        """The words as a shell takes them, or as keywords."""
        if not in_python:
            return " ".join(map(shell_word, self.words))
        values: dict[str, list[str]] = {}
        for word in self.words:
            if re.fullmatch(r"--[a-z-]+", word):
                keyword = as_keyword(word)
                values[keyword] = []
            else:
                values[keyword].append(word)
        return ", ".join(f"{keyword}={_in_python(values[keyword])}" for keyword in values)


def as_keyword(flag: str) -> str:
    return flag.removeprefix("--").replace("-", "_")


def _in_python(values: list[str]) -> str:
    if not values:
        return "True"
    spelt = [value if value in PLACEHOLDERS else repr(value) for value in values]
    return spelt[0] if len(spelt) == 1 else f"[{', '.join(spelt)}]"


class Question(BadInput):
    """`sentence` is already translated. `shown` names the columns of the table to show."""

    def __init__(
        self,
        sentence: str,
        hints: Sequence[Hint],
        table: Table | None = None,
        shown: Sequence[str] = (),
    ) -> None:
        super().__init__("{text}", text=sentence)
        self.hints = hints
        self.column_lines = _column_lines(table, shown) if table and shown else []
        self.details = self.lines_below(in_python=False)

    def lines_below(self, in_python: bool) -> list[str]:
        lines = []
        if self.column_lines:
            lines += ["", *self.column_lines]
        if self.hints:
            lines += ["", *_hint_lines(self.hints, in_python)]
        return lines


def with_keywords(error: BadInput) -> BadInput:
    """The same error for a caller in Python, who gives keywords in place of flags."""
    sentence = re.sub(
        r"(?<![\w'\"-])--[a-z][a-z-]*", lambda flag: as_keyword(flag[0]) + "=", error.sentence
    )
    respelt = BadInput("{text}", text=sentence)
    if isinstance(error, Question):
        respelt.details = error.lines_below(in_python=True)
    return respelt


def _column_lines(table: Table, names: Sequence[str]) -> list[str]:
    """For each column: its name, how many different values it has, and the first few."""
    rows = [(tr("column"), "", tr("values"))]
    for name in names[:MOST_COLUMNS]:
        values = table[name].values
        if table[name].where(lambda cell: cell == "").any():  # that may be how the rows differ
            values = [*values, tr("(empty)")]
        first_few = listed(clip(str(value), VALUE_COLUMNS) for value in values[:MOST_VALUES])
        if len(values) > MOST_VALUES:
            first_few += " ..."
        rows.append((clip(name, LONGEST_NAME), f"{len(values):,}", first_few))

    name_width = max(width(name) for name, _, _ in rows if width(name) <= NAME_COLUMNS)
    count_width = max(len(count) for _, count, _ in rows)
    lines = []
    for name, count, first_few in rows:
        if width(name) > name_width:
            lines.append(f"  {name}")
            name = ""
        start = f"  {align_left(name, name_width)}  {count.rjust(count_width)}  "
        lines.append(start + clip(first_few, WIDTH - width(start)))
    if len(names) > MOST_COLUMNS:
        lines.append("  " + tr("and {n:,} more", n=len(names) - MOST_COLUMNS))
    return lines


def _hint_lines(hints: Sequence[Hint], in_python: bool) -> list[str]:
    """Each answer with its meaning beside it, or below it if there is no room."""
    answers = [hint.spelt(in_python) for hint in hints]
    room = WIDTH - 4 - max(width(hint.meaning) for hint in hints)
    answer_width = max((width(answer) for answer in answers if width(answer) <= room), default=2)
    lines = []
    for answer, hint in zip(answers, hints, strict=True):
        if width(answer) > answer_width:
            lines.append(f"  {answer}")
            answer = ""
        lines.append(f"  {align_left(answer, answer_width)}  {hint.meaning}")
    return lines


# ---- Answers that several questions offer ------------------------------------------------------


def direction_hints() -> list[Hint]:
    return [
        Hint(["--higher-is-better"], tr("a higher score is better")),
        Hint(["--lower-is-better"], tr("a lower score is better")),
    ]


def dividing_hints(table: Table, name: str) -> list[Hint]:
    """What can be done about a column that divides the rows into different experiments."""
    first_value = table[name].values[0]
    return [
        Hint(["--where", f"{name}={first_value}"], tr("keep only the rows with this value")),
        Hint(["--per", "COLUMN"], tr("a verdict for each value, as for datasets")),
        Hint(["--by", "COLUMN"], tr("it names the setting")),
    ]
