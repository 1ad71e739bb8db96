"""What goes into a run, and what comes out."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecture_support.narration import Fields, clip
from lecture_support.wording import listed, percent, tr

Config = dict[str, Any]  # a setting: a value for each knob
Marks = NDArray[np.bool_]  # True where a model got a test example right


@dataclass(frozen=True, eq=False, repr=False)
class Data:
    train: Sequence[tuple[Any, int]]  # rows of (text, label)
    test: Sequence[tuple[Any, int]]
    vocab: Any  # it has a length, and `encode` turns a text into token ids
    labels: Sequence[str] = ()  # the names of the classes, if they have any
    notes: Sequence[str] = ()  # how a user's file was read

    @cached_property
    def fingerprint(self) -> str:
        rows = [[(self.vocab.encode(x), y) for x, y in part] for part in (self.train, self.test)]
        text = json.dumps([*rows, len(self.vocab)], default=lambda number: number.tolist())
        return hashlib.sha256(text.encode()).hexdigest()

    @property
    def chance(self) -> float:
        """The accuracy of always giving the commonest label."""
        return max(Counter(label for _, label in self.test).values()) / len(self.test)

    def as_table(self, rows: Sequence[tuple[Any, int]], tags: Sequence[str] = ()) -> Fields:
        named = len(self.labels) > max(label for _, label in (*self.train, *self.test))
        names = [clip(tr(self.labels[y]), 20) if named else str(y) for _, y in rows]
        names = [listed([*tags[i : i + 1], name]) for i, name in enumerate(names)]
        texts = [clip(x if isinstance(x, str) else " ".join(map(str, x)), 110) for x, _ in rows]
        return Fields(list(zip(names, texts, strict=True)))


@dataclass(frozen=True, eq=False)
class Run:
    marks: Marks  # (n,), for n test examples
    fingerprint: str  # a hash of the final weights
    diverged: bool = False
    curve: Sequence[Marks] = ()  # the marks after each epoch, if they were asked for


Call = partial[Run]  # train_and_mark with its arguments (cfg, seed, data), not yet called


@dataclass(frozen=True, eq=False)
class Runs:
    """The k runs of one setting, as arrays with a row for each."""

    cfg: Config
    seeds: NDArray[np.int64]  # (k,)
    each: Sequence[Run] = field(repr=False)
    data: Data = field(repr=False)

    @cached_property
    def marks(self) -> Marks:  # (k, n)
        return np.array([run.marks for run in self.each], dtype=bool)

    @cached_property
    def accuracies(self) -> NDArray[np.float64]:  # (k,)
        return np.asarray(self.marks.mean(axis=1))

    @property
    def mean_and_sd(self) -> str:
        return f"{percent(self.accuracies.mean())} ± {percent(self.accuracies.std(ddof=1))}"


def change(a: Config, b: Config) -> str:
    """What really differs between two settings, as in "dropout 0.0 -> 0.3"."""
    return listed(f"{x} {a[x]} -> {b[x]}" for x in a if a[x] != b[x]) or tr("nothing changed")
