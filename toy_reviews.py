"""Made-up film reviews, and the vocabulary that turns them into numbers.

Counting words cannot solve this task. "Not" turns a clause around, and of two clauses only one
gives the verdict: the one after "but", or the one without "although". A model has to follow the
order of the words, and ten epochs on 500 reviews stop it while it is still learning to. That is
where the spread between seeds comes from.
"""

import random
import re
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
    rng = random.Random(seed)  # a stream of its own: no training seed can change the data
    rows = []
    for _ in range(n):
        positive = rng.random() < 0.5
        review = _review(rng, positive)
        flipped = rng.random() < LABEL_NOISE
        rows.append((review, int(positive != flipped)))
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
    words.append(rng.choice(PRAISE if positive != negated else BLAME))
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
