"""Made-up film reviews, and the vocabulary that turns them into numbers.

Counting words cannot solve this task. "Not" reverses a clause, and of two clauses only one gives
the verdict: the one after "but", or the one without "although". So a model has to follow the order
of the words. After ten epochs on 500 reviews it is still learning to do that, which is why the
seeds give such different accuracies.
"""

import random
import re
from collections.abc import Sequence
from functools import cache

PRAISE = ("good", "great", "charming", "moving", "clever")
BLAME = ("bad", "dull", "boring", "clumsy", "silly")
SUBJECTS = ("the plot", "the acting", "the music", "the ending", "the script", "the film")
ADVERBS = ("very", "really")
ASIDES = ("I saw it on Friday", "We went as a family", "I read the book first", "It runs two hours")

LABELS = ("negative", "positive")
LABEL_NOISE = 0.1  # the share of labels that are flipped, as real labels are sometimes wrong


def make_dataset(n: int, seed: int) -> list[tuple[str, int]]:
    """Return n rows of (review, label), where 1 is positive and 0 is negative."""
    if n < 0:
        raise ValueError(f"n must be 0 or more, not {n}")
    return [(review, label) for review, label, _ in _made_up(n, seed)]


def count_flipped(rows: Sequence[tuple[str, int]], seed: int) -> int | None:
    """How many of these labels we flipped. None if the rows are not the ones that we made up."""
    made_up = _made_up(len(rows), seed)
    if list(rows) != [(review, label) for review, label, _ in made_up]:
        return None
    return sum(is_flipped for _, _, is_flipped in made_up)


def _made_up(n: int, seed: int) -> list[tuple[str, int, bool]]:
    """Rows of (review, label, whether that label was flipped)."""
    rng = random.Random(seed)  # a generator of its own, so no training seed can change the data
    rows = []
    for _ in range(n):
        positive = rng.random() < 0.5
        review = _review(rng, positive)
        label = 1 if positive else 0
        is_flipped = rng.random() < LABEL_NOISE
        if is_flipped:
            label = 1 - label
        rows.append((review, label, is_flipped))
    return rows


def _review(rng: random.Random, positive: bool) -> str:
    subject, other_subject = rng.sample(SUBJECTS, 2)
    verdict = _clause(rng, subject, positive)
    if rng.random() < 0.5:
        other = _clause(rng, other_subject, not positive)
        verdict = rng.choice(
            [
                f"{other}, but {verdict}",
                f"although {other}, {verdict}",
                f"{verdict}, although {other}",
            ]
        )
    sentences = [verdict.capitalize()]
    if rng.random() < 0.5:
        sentences.insert(rng.randrange(2), rng.choice(ASIDES))
    return ". ".join(sentences) + "."


def _clause(rng: random.Random, subject: str, positive: bool) -> str:
    negated = rng.random() < 0.5  # half the time, so that "good" alone says nothing
    words = [subject, "was not" if negated else "was"]
    if rng.random() < 0.3:
        words.append(rng.choice(ADVERBS))
    praises = not positive if negated else positive  # "not bad" is positive
    words.append(rng.choice(PRAISE if praises else BLAME))
    return " ".join(words)


def _tokens(text: str) -> list[str]:
    return re.findall(r"\w+|[^\w\s]", text.lower())


_PHRASES = " ".join([*PRAISE, *BLAME, *SUBJECTS, *ADVERBS, *ASIDES, "was not but although , ."])
# Sorted, because the order of a set of strings changes from one process to the next.
_IDS = {word: number for number, word in enumerate(sorted(set(_tokens(_PHRASES))), start=2)}


@cache  # every epoch reads the same reviews again
def _encoded(review: str) -> list[int]:
    return [_IDS.get(token, 1) for token in _tokens(review)] or [1]


class Vocab:
    """A number for each word that a review can hold. 0 is padding and 1 is any other word."""

    def __len__(self) -> int:
        return len(_IDS) + 2

    def encode(self, review: str) -> list[int]:
        return _encoded(review).copy()
