"""--data: a user's labelled text into tokens, a split that no seed can move, and a vocabulary."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from statistics import mode

from backstage.common.cells import identity, quoted
from backstage.common.words import BadInput, listed, percent, tr
from backstage.lecture.flags import MAX_ROWS, Flags
from backstage.lecture.labelled_file import Labelled, labelled_rows
from backstage.lecture.runs import Data, Example

TEST_SHARE = 0.3
MAX_TOKENS = 200  # of a text
MAX_WORDS = 20_000  # of the vocabulary
SPLIT_SEED = 0

# These scripts have no spaces between words, so each of their characters is a token.
_CHINESE_AND_JAPANESE = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_THAI_LAO_BURMESE_AND_KHMER = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_UNSPACED = _CHINESE_AND_JAPANESE + _THAI_LAO_BURMESE_AND_KHMER
_JOINERS = "\u200c\u200d"  # invisible, and used inside Persian and Indian words


@cache
def _token_pattern() -> re.Pattern[str]:
    """The trap: to `\\w`, a vowel sign or an accent is no letter. Unicode calls those marks."""
    characters = map(chr, range(0x20000))
    marks = "".join(each for each in characters if unicodedata.category(each).startswith("M"))
    mark = f"[{marks}{_JOINERS}]"
    letter = rf"[^\W{_UNSPACED}]"
    word = f"{letter}+(?:{mark}+{letter}*)*"
    any_other_character = rf"\S{mark}*"
    return re.compile(f"{word}|{any_other_character}")


@lru_cache(maxsize=2 * MAX_ROWS)
def tokenize(text: str) -> tuple[str, ...]:
    tidy = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return tuple(_token_pattern().findall(tidy)[:MAX_TOKENS])


@dataclass(frozen=True)
class OwnVocab:
    ids: dict[str, int]  # 0 is padding, and 1 is any other word

    def __len__(self) -> int:
        return len(self.ids) + 2

    def encode(self, text: str) -> list[int]:
        return [self.ids.get(token, 1) for token in tokenize(text)] or [1]


@dataclass(frozen=True)
class TextFile:
    rows: list[Labelled]
    notes: list[str]  # how it was read


def read_text_file(path: str, flags: Flags) -> TextFile:
    notes: list[str] = []
    return TextFile(labelled_rows(path, flags, notes), notes)


def as_data(file: TextFile, flags: Flags) -> Data:
    rows = file.rows
    notes = file.notes.copy()
    class_sizes = Counter(label for _, label in rows)
    labels = sorted(class_sizes, key=identity)
    examples = [(text, labels.index(label)) for text, label in rows]
    train, test = _split(examples, flags.train_size, flags.test_size)
    data = Data(train, test, _vocabulary(train), labels, notes)

    counts = listed(f"{quoted([label])} {class_sizes[label]:,}" for label in labels)
    notes.append(tr("Rows per class: {counts}.", counts=counts))
    notes.append(tr("Always giving the commonest label scores {x}.", x=percent(data.chance, 1)))
    test_texts = {tokenize(text) for text, _ in test}
    repeats = sum(tokenize(text) in test_texts for text, _ in rows) - len(test)
    if repeats:
        notes.append(tr("We test each text once, which leaves out {n:,} row(s).", n=repeats))
    long = sum(len(tokenize(text)) == MAX_TOKENS for text, _ in rows)
    if long:
        note = tr("In {n:,} text(s), only the first {most} tokens count.", n=long, most=MAX_TOKENS)
        notes.append(note)
    return data


def _vocabulary(train: list[Example]) -> OwnVocab:
    """A word that was seen once stays unknown, so the model gets practice with unknown words."""
    counts = Counter(token for text, _ in train for token in tokenize(text))
    words = [word for word in counts if counts[word] > 1]
    words.sort(key=lambda word: (-counts[word], word))  # the commonest first
    return OwnVocab({word: number for number, word in enumerate(words[:MAX_WORDS], start=2)})


def _split(
    examples: list[Example], train_size: int | None, test_size: int | None
) -> tuple[list[Example], list[Example]]:
    """The test set is filled first, so that --train-size never changes it.

    It holds each text once. Ten copies of one disagreement would count as ten pieces of evidence.
    """
    texts = _shuffled_texts(examples)
    if test_size is None:
        test_size = min(MAX_ROWS, max(2, round(TEST_SHARE * len(texts))))
    test = [_with_its_usual_label(copies) for copies in texts[:test_size]]
    train = [example for copies in texts[test_size:] for example in copies]
    train = train[: train_size or MAX_ROWS]

    has_two_classes = len({label for _, label in train}) >= 2
    if len(test) < 2 or len(train) < (train_size or 0) or not has_two_classes:
        raise BadInput(
            "that leaves {train:,} row(s) to train on and {test:,} to test on, which is too few, "
            "or one class only. Add texts, or change --train-size or --test-size.",
            train=len(train),
            test=len(test),
        )
    return train, test


def _with_its_usual_label(copies: list[Example]) -> Example:
    text, _ = copies[0]
    return text, mode(label for _, label in copies)


def _shuffled_texts(examples: list[Example]) -> list[list[Example]]:
    """The copies of each text, in an order that ignores the file's and spreads each class evenly.

    Texts with the same tokens are copies. They stay together, or the test would reward memory.
    """
    copies = defaultdict(list)  # by the hash of their tokens, which serves as a shuffle
    for text, label in sorted(examples, key=lambda example: example[1]):
        key = hashlib.sha256(ascii((SPLIT_SEED, tokenize(text))).encode()).digest()
        copies[key].append((text, label))

    keys_by_class = defaultdict(list)
    for key in sorted(copies):
        _, label = copies[key][0]
        keys_by_class[label].append(key)

    places = {}  # from 0 to 1: how far along in its own class each text is
    for keys in keys_by_class.values():
        for i, key in enumerate(keys):
            places[key] = (i + 0.5) / len(keys)
    in_order = sorted(copies, key=lambda key: (places[key], key))
    return [copies[key] for key in in_order]
