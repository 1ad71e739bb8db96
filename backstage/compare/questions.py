"""How the program asks: a sentence, what it has read, and the flags that would answer."""

import re
from collections.abc import Iterable, Sequence

from backstage.common.layout import align_left, width
from backstage.common.words import BadInput, tr
from backstage.compare.flags import Request, default_flags


def meanings_of_flags() -> dict[str, str]:
    """Every answer that a question can offer, in the order in which it offers them."""
    return {
        "--metric COLUMN": tr("the scores, or a pattern such as {x}", x='"{setting}_acc"'),
        "--metric PATTERN": tr("nested keys, such as {x}", x='"{setting}.runs.{seed}"'),
        "--metric NAME": tr("what all of them measure; for marks, correct"),
        "--gold COLUMN": tr("the true labels, if the rest are predictions"),
        "--by COLUMN": tr("the setting; repeat it to join columns"),
        "--only NAME NAME": tr("the settings or their columns, baseline first"),
        "--group NAME PATH": tr("these files are one setting"),
        "--seed-column COLUMN": tr("the run; equal names pair. row is a row's place"),
        "--unpaired, --folds K": tr("the rows are separate runs, or folds"),
        "--folds K": tr("each fold tests on 1/K of the data"),
        "--runs N": tr("the number of runs behind each mean ± SD"),
        "--step-column COLUMN": tr("the epoch or step; for curves, add --at last"),
        "--at last": tr("or best, mean, a step, or a range such as 90-100"),
        "--at last|N": tr("each run's last step, or the step N"),
        "--example-column COLUMN": tr("the test example, or row; repeat it to join columns"),
        "--per COLUMN": tr("the dataset, or another condition that all share"),
        "--where COLUMN=VALUE": tr("keep only these rows; != drops them"),
        "--ignore COLUMN": tr("it is no part of the experiment's design"),
        "--scoring NAME": tr("roc_auc for probabilities; rmse or mae for numbers"),
        "--positive LABEL": tr("the class that the metric looks for"),
        "--exact-labels": tr("the labels are right as they are written"),
        "--as-written": tr("these values are meant, and count as they stand"),
        "--higher-is-better": tr("a higher score is better"),
        "--lower-is-better": tr("a lower score is better"),
    }


class Question(BadInput):
    """The input could be read in several ways. `flags` are keys of `meanings_of_flags`."""

    def __init__(
        self,
        sentence: str,
        flags: Iterable[str],
        shown: Sequence[str] = (),
        ending: Sequence[str] = (),
    ) -> None:
        super().__init__("{sentence}", sentence=sentence)
        offered = set(flags)
        self.answers = {flag: text for flag, text in meanings_of_flags().items() if flag in offered}
        self.shown = ["", *shown] if shown else []
        self.ending = list(ending)
        self.details = self.shown + lines_of_answers(self.answers) + self.ending


def ask_if_meant(sentence: str, flags: Sequence[str], request: Request, notes: list[str]) -> None:
    """A value looks like a slip. But it may be meant, so --as-written can always answer."""
    if not request.as_written:
        raise Question(sentence, [*flags, "--as-written"])
    notes.append(answered_as_written(sentence))


def answered_as_written(sentence: str) -> str:
    """The flag may have been given for another doubt, so the report names each one."""
    return tr("Taken as written, in spite of this doubt: {sentence}", sentence=sentence)


def lines_of_answers(answers: dict[str, str]) -> list[str]:
    if not answers:
        return []
    longest = max(width(flag) for flag in answers)
    return ["", *(f"  {align_left(flag, longest)}  {text}" for flag, text in answers.items())]


# ---- For a caller in Python, a flag is a keyword -----------------------------------------------

_OTHER_FORMS = {
    "--only NAME NAME": "only=[NAME, NAME]",
    "--group NAME PATH": "group={NAME: PATH}",
    "--where COLUMN=VALUE": "where={COLUMN: VALUE}",
    "--at last": "at='last'",
    "--at last|N": "at='last', at=N",
}


def as_keywords(text: str) -> str:
    """For example, "--seed-column COLUMN" gives "seed_column=COLUMN"."""

    def keyword(found: re.Match[str]) -> str:
        name = found["flag"].replace("-", "_")
        if default_flags().get(name) is False:  # a switch
            return f"{name}=True"
        return f"{name}={found['value'] or ''}"

    flag_and_value = r"(?<![\w'-])--(?P<flag>[a-z][a-z-]*)(?: (?P<value>[A-Z]+)\b)?"
    with_at = text.replace("--at last", _OTHER_FORMS["--at last"])
    return _OTHER_FORMS.get(text) or re.sub(flag_and_value, keyword, with_at)


def with_keywords(error: BadInput) -> BadInput:
    new = BadInput("{sentence}", sentence=as_keywords(error.sentence))
    if isinstance(error, Question):
        answers = {as_keywords(flag): as_keywords(text) for flag, text in error.answers.items()}
        new.details = error.shown + lines_of_answers(answers) + error.ending
    return new
