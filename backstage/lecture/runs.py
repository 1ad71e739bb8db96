"""What goes into a run, and what comes out."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from backstage.common.blocks import Fields
from backstage.common.layout import clip
from backstage.common.words import percent, tr
from backstage.lecture.training import Job, finish

Config = dict[str, Any]  # a setting: a value for each knob
Example = tuple[Any, int]  # a text, and its label
Floats = NDArray[np.float64]
Marks = NDArray[np.bool_]  # True where a model got a test example right


@dataclass(frozen=True, eq=False, repr=False)
class Data:
    train: Sequence[Example]
    test: Sequence[Example]
    vocab: Any  # it has a length, and its `encode` turns a text into token ids
    labels: Sequence[str] = ()  # the names of the classes, if they have any
    notes: Sequence[str] = ()  # how a user's file was read
    flipped: int | None = None  # if the texts are made up: how many test labels are wrong

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that a model can see of the data."""
        train = [(self.vocab.encode(text), label) for text, label in self.train]
        test = [(self.vocab.encode(text), label) for text, label in self.test]
        as_text = json.dumps([train, test, len(self.vocab)], default=lambda array: array.tolist())
        return hashlib.sha256(as_text.encode()).hexdigest()

    @property
    def chance(self) -> float:
        """The accuracy of always giving the commonest label."""
        counts = Counter(label for _, label in self.test)
        return max(counts.values()) / len(self.test)

    def as_table(self, examples: Sequence[Example], tags: Sequence[str] = ()) -> Fields:
        """Each example's text beside its label, and its tag if there are any."""
        rows = []
        for i, (text, label) in enumerate(examples):
            name = self._name_of(label)
            if tags:
                name = tr("{tag}, {label}", tag=tags[i], label=name)
            if not isinstance(text, str):  # a list of words
                text = " ".join(map(str, text))
            rows.append((name, clip(text, 110)))
        return Fields(rows)

    def _name_of(self, label: int) -> str:
        highest = max(each for _, each in (*self.train, *self.test))
        if highest >= len(self.labels):
            return str(label)
        return clip(tr(self.labels[label]), 20)


@dataclass(frozen=True, eq=False)
class Run:
    marks: Marks  # (n,), for n test examples
    fingerprint: str  # a hash of the final weights
    diverged: bool = False  # whether any weight became infinite or NaN
    curve: Sequence[Marks] = ()  # the marks after each epoch, if they were asked for
    layers: Sequence[str] = ()  # the model's, by the names of their classes

    @property
    def accuracy(self) -> float:
        return float(self.marks.mean())


@dataclass(frozen=True, eq=False)
class Runs:
    """The k runs of one setting, on n test examples. It waits for them when they are first used."""

    cfg: Config
    seeds: NDArray[np.int64]  # (k,)
    data: Data = field(repr=False)
    jobs: Sequence[Job] = field(repr=False)

    @property
    def each(self) -> list[Run]:
        return finish(self.jobs)

    @property
    def first(self) -> Run:
        """The run of the first seed. This does not wait for the others."""
        runs: list[Run] = finish(self.jobs[:1])
        return runs[0]

    @cached_property
    def marks(self) -> Marks:  # (k, n)
        return np.array([run.marks for run in self.each], dtype=bool)

    @cached_property
    def accuracies(self) -> Floats:  # (k,)
        return np.asarray(self.marks.mean(axis=1))

    @property
    def curves(self) -> Marks:  # (k, epochs, n)
        return np.array([run.curve for run in self.each], dtype=bool)

    @property
    def mean_and_sd(self) -> str:
        return f"{percent(self.accuracies.mean())} ± {percent(self.accuracies.std(ddof=1))}"
