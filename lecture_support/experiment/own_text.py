"""--data, the preparing: tokens, a split that no training seed can move, and a vocabulary."""

import hashlib
import random
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from itertools import islice

from lecture_support.experiment.corpus import Corpus, Rows, majority_accuracy, toy_corpus
from lecture_support.experiment.labelled_text import read_labelled_text
from lecture_support.experiment.settings import MAX_ROWS, DataFile, Options, check_marks
from lecture_support.files.cells import identity
from lecture_support.stage import BadInput, listed, percent, tr
from lecture_support.stage.layout import clip

SPLIT_SEED = 0
TEST_SHARE = 0.3
MAX_TOKENS = 200
MAX_WORDS = 20_000

# Chinese and Japanese have no spaces between words, so each character is a token.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_TOKEN = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+|[^\w\s]")

_Tokens = tuple[str, ...]
_Example = tuple[_Tokens, str, str]  # tokens, label, text


def load_corpus(options: Options) -> Corpus:
    """The user's text if they gave any, and otherwise the toy reviews."""
    if options.data:
        corpus = read_corpus(options.data, options.train_size, options.test_size)
        check_marks(len(options.seeds), len(corpus.test))
        return corpus
    assert options.train_size and options.test_size
    return toy_corpus(options.train_size, options.test_size)


def read_corpus(file: DataFile, train_size: int | None, test_size: int | None) -> Corpus:
    rows, notes = read_labelled_text(file)
    # Texts that the model cannot tell apart are one group, which stays on one side of the split.
    groups: dict[_Tokens, list[_Example]] = defaultdict(list)
    too_long = 0
    for text, label in rows:
        tokens = tokenize(text, MAX_TOKENS + 1)
        too_long += len(tokens) > MAX_TOKENS
        groups[tokens[:MAX_TOKENS]].append((tokens[:MAX_TOKENS], label, text))
    train, test = _split(file.path, _shuffled(list(groups.values())), train_size, test_size)

    # From the training part alone. A word seen once stays unknown, so that the model gets
    # practice with the unknown words that the test set will bring.
    seen = Counter(token for tokens, _, _ in train for token in tokens)
    words = sorted((word for word in seen if seen[word] > 1), key=lambda word: (-seen[word], word))
    ids = {word: i for i, word in enumerate(words[:MAX_WORDS], start=2)}
    sizes = Counter(label for _, label in rows)
    classes = {label: i for i, label in enumerate(sorted(sizes, key=identity))}

    def encoded(examples: list[_Example]) -> Rows:
        return [([ids.get(t, 1) for t in tokens] or [1], classes[y]) for tokens, y, _ in examples]

    train_rows, test_rows = encoded(train), encoded(test)
    counts = listed((f"{clip(label, 20)!r} {sizes[label]:,}" for label in classes), most=100)
    notes.append(
        tr(
            "Rows per class: {counts}. We train on {train:,} and test on {test:,}, where always "
            "giving the commonest label scores {chance}. The model knows {tokens:,} token(s), all "
            "from the training part.",
            counts=counts,
            train=len(train),
            test=len(test),
            chance=percent(majority_accuracy(test_rows), 1),
            tokens=len(ids),
        )
    )
    if repeats := len(rows) - len(groups):
        notes.append(
            tr("Repeated texts ({n:,} extra row(s)) stay on one side of the split.", n=repeats)
        )
    if in_test := len(test) - len({tokens for tokens, _, _ in test}):
        notes.append(
            tr(
                "The test set holds {n:,} of them. Each counts as a new example, which understates "
                "the test set's noise.",
                n=in_test,
            )
        )
    if too_long:
        notes.append(
            tr("Cut {n:,} text(s) to the first {most} tokens.", n=too_long, most=MAX_TOKENS)
        )
    return Corpus(
        train=train_rows,
        test=test_rows,
        vocab_size=len(ids) + 2,
        description=notes,
        train_texts=[(label, text) for _, label, text in train[:3]],
        test_texts=[(label, text) for _, label, text in test],
        other_sample=lambda number: random.Random(number).choices(train_rows, k=len(train_rows)),
        sample_note=tr("Each training sample is redrawn from the training part, with replacement."),
        sample_recipe="random.Random(number).choices",
    )


def tokenize(text: str, most: int) -> _Tokens:
    tidy = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return tuple(sys.intern(match[0]) for match in islice(_TOKEN.finditer(tidy), most))


def _shuffled(groups: list[list[_Example]]) -> list[list[_Example]]:
    """An order that ignores the file's own, and spreads each class evenly from start to end."""
    by_class = defaultdict(list)
    for group in groups:
        if len(group) > 1:
            group.sort(key=lambda example: identity(example[1]))
        tokens, label, _ = group[0]
        lot = hashlib.sha256(ascii((SPLIT_SEED, tokens)).encode()).digest()
        by_class[label].append((lot, group))
    placed = [
        ((rank + 0.5) / len(members), lot, group)
        for members in by_class.values()
        for rank, (lot, group) in enumerate(sorted(members))
    ]
    return [group for _, _, group in sorted(placed)]


def _split(
    path: str, groups: list[list[_Example]], train_size: int | None, test_size: int | None
) -> tuple[list[_Example], list[_Example]]:
    """The test set is filled first, so that the training size never changes it."""
    total = sum(map(len, groups))
    room = test_size or min(MAX_ROWS, max(2, round(TEST_SHARE * total)))
    train: list[_Example] = []
    test: list[_Example] = []
    for group in groups:
        (test if len(test) + len(group) <= room else train).extend(group)
    if len(test) < 2:
        raise BadInput(
            "{path} has too few different texts to make a test set of {n:,} rows. Add texts, or "
            "raise --test-size.",
            path=path,
            n=room,
        )
    if len(train) < (train_size or 1):
        raise BadInput(
            "{path} has {n:,} rows, which leaves {train:,} for training after {test:,} for "
            "testing. Lower {flags}.",
            path=path,
            n=total,
            train=len(train),
            test=len(test),
            flags=tr(" or ").join(["--test-size", *["--train-size"] * bool(train_size)]),
        )
    train = train[: train_size or MAX_ROWS]
    if len({label for _, label, _ in train}) < 2:
        raise BadInput(
            "{path}: the training part would hold one class only. Add rows, raise --train-size or "
            "lower --test-size.",
            path=path,
        )
    return train, test
