"""Patterns, such as "{setting}.per_seed.{seed}". A hole is named after its role."""

import re
from dataclasses import dataclass

from backstage.common.command_line import not_allowed, one_of
from backstage.common.words import tr
from backstage.compare.names import INDEXES, LABELS, mentions_a_measure, own_name, role_of

HOLE = re.compile(r"\{\w+\}")
HOLES = ("{setting}", "{seed}", "{run}", "{fold}", "{task}", "{step}", "{example}")
NUMBERED_HOLES = ("{seed}", "{run}", "{fold}")

Fields = dict[str, str]  # what each hole stands for, such as {"{seed}": "3"}


@dataclass(frozen=True)
class Fit:
    fields: Fields
    rest: str  # what the pattern's stars stand for


def is_pattern(text: str | None) -> bool:
    return text is not None and HOLE.search(text) is not None


def check_holes(pattern: str) -> None:
    for hole in HOLE.findall(pattern):
        if hole not in HOLES:
            raise not_allowed(tr("a hole"), one_of(HOLES), hole)


def fit(pattern: str, text: str) -> Fit | None:
    """What each hole stands for in this text, or None if it does not fit. * stands for anything."""
    parts = re.split(r"(\{\w+\}|\*)", pattern)  # plain text and gaps, in turn
    gaps = parts[1::2]
    # In bert_base_41, "{setting}_{seed}" should give the seed 41, and not base_41.
    found = _match(parts, text, numbered=r"(\d+)") or _match(parts, text, numbered="(.+?)")
    if found is None:
        return None

    fields: Fields = {}
    stars = []
    for gap, value in zip(gaps, found.groups(), strict=True):
        if gap == "*":
            stars.append(value)
        else:
            fields = joined(fields, {gap: value})
    return Fit(fields, rest="_".join(stars))


def _match(parts: list[str], text: str, numbered: str) -> re.Match[str] | None:
    expression = re.escape(parts[0])
    for gap, plain_text in zip(parts[1::2], parts[2::2], strict=True):
        if gap == "*":
            expression += "(.*?)"
        else:
            expression += numbered if gap in NUMBERED_HOLES else "(.+?)"
        expression += re.escape(plain_text)
    return re.fullmatch(expression, text, re.IGNORECASE)


def joined(fields: Fields, more: Fields) -> Fields:
    """A hole that comes twice stands for both of its values, as in "bert/0.1"."""
    both = dict(fields)
    for hole, value in more.items():
        is_new = both.get(hole, value) == value
        both[hole] = value if is_new else f"{both[hole]}/{value}"
    return both


def is_reserved(name: str) -> bool:
    """Whether a column's name says that it holds no scores, as `seed`, `id` and `label` do."""
    return role_of(name) is not None or own_name(name) in (*INDEXES, *LABELS)


def metric_named_by(pattern: str) -> str:
    """What a pattern calls the scores: "{setting}_acc" and "{setting}.acc.{seed}" give "acc"."""
    keys = [HOLE.sub("", key).strip(" _-/*") for key in pattern.split(".")]
    keys = [key for key in keys if not key.isdigit()] or [""]  # a place in a list is no name
    if keys[-1] and role_of(keys[-1]) is None:  # "seed{seed}" does not name a score
        return keys[-1]
    measures = [key for key in keys[:-1] if mentions_a_measure(key)]
    return measures[0] if measures else ""
