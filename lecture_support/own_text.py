"""--data: a user's labelled text, its tokens, a split that no seed can move, and a vocabulary."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from lecture_support import csv_files
from lecture_support.csv_files import Row, find_column, identity, is_number, left_out, plain, quoted
from lecture_support.flags import MAX_ROWS
from lecture_support.runs import Data
from lecture_support.wording import BadInput, listed, percent, tr

TEST_SHARE, MAX_TOKENS, MAX_WORDS, MAX_CLASSES = 0.3, 200, 20_000, 100

_TEXT = r"(review )?text|review|sentence|comment|content|message|tweet|文本|评论|内容"
_LABEL = r"labels?|class|sentiment|category|target|polarity|标签|类别|情感|分类"
# Chinese and Japanese have no spaces between words, so each character is a token.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_TOKEN = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+|[^\w\s]")

_Rows = list[tuple[str, int]]


@lru_cache(maxsize=2 * MAX_ROWS)
def tokenize(text: str) -> tuple[str, ...]:
    tidy = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return tuple(_TOKEN.findall(tidy)[:MAX_TOKENS])


@dataclass(frozen=True)
class Vocab:
    ids: dict[str, int]  # 0 is padding, and 1 is any other word

    def __len__(self) -> int:
        return len(self.ids) + 2

    def encode(self, text: str) -> list[int]:
        return [self.ids.get(token, 1) for token in tokenize(text)] or [1]


def read_data(flags: Any) -> Data:
    notes: list[str] = []
    rows = labelled_rows(flags, notes)
    sizes = Counter(label for _, label in rows)
    labels = sorted(sizes, key=identity)
    train, test = _split([(text, labels.index(label)) for text, label in rows], flags)
    # From the training part alone. A word seen once stays unknown, so that the model gets
    # practice with the unknown words that the test set will bring.
    seen = Counter(token for text, _ in train for token in tokenize(text))
    words = sorted((word for word in seen if seen[word] > 1), key=lambda word: (-seen[word], word))
    vocab = Vocab({word: i for i, word in enumerate(words[:MAX_WORDS], start=2)})
    data = Data(train, test, vocab, labels, notes)
    counts = listed(f"{quoted([label])} {sizes[label]:,}" for label in labels)
    notes.append(tr("Rows per class: {counts}.", counts=counts))
    notes.append(tr("Always giving the commonest label scores {x}.", x=percent(data.chance, 1)))
    if n := len(test) - len({tokenize(text) for text, _ in test}):
        notes.append(tr("{n:,} test row(s) repeat a text, so the noise is understated.", n=n))
    if n := sum(len(tokenize(text)) == MAX_TOKENS for text, _ in rows):
        notes.append(
            tr("In {n:,} text(s), only the first {most} tokens count.", n=n, most=MAX_TOKENS)
        )
    return data


def labelled_rows(flags: Any, notes: list[str]) -> list[tuple[str, str]]:
    """Rows of (text, label). What was read and what was left out goes into the notes."""
    path, content = flags.data, csv_files.read_text(flags.data, flags.encoding)
    if named := csv_files.is_json(path, content):
        values = csv_files.json_values(path, content)
        each = [(i, x) for i, value in values for x in (value if type(value) is list else [value])]
        records, lines = [csv_files.flat(x) for _, x in each], [0, *(i for i, _ in each)]
        names = tuple(dict.fromkeys(name for record in records for name in record))
        rows = [names, *(tuple(str(x.get(name, "")) for name in names) for x in records)]
    else:
        rows, lines, _ = csv_files.csv_rows(path, content, notes)
    if len(rows) < 4 or len(first := rows[0]) < 2:
        raise BadInput("{path} needs four rows or more, each with a text and a label.", path=path)
    text_at, label_at = _columns(first, [row for row in rows[1:] if row != first], flags)
    # A class has many rows, so a first row whose label is its own names the columns.
    # pandas numbers the columns that have no name, and there the 1 would pass for a label.
    own = identity(first[label_at]) not in {identity(x[label_at]) for x in rows if x != first}
    if named := named or own or first[-2:] == ("0", "1") or _is(_LABEL, first[label_at]):
        rows, lines = csv_files.below_the_header(path, rows, lines, notes)
    spelt = {identity(x): x for x in reversed([row[label_at] for row in rows])} | {"": ""}
    pairs = [(row[text_at], spelt[identity(row[label_at])]) for row in rows]
    uses, kept, gone = Counter(label for _, label in pairs), [], defaultdict(list)
    for (text, label), line in zip(pairs, lines, strict=True):
        if not text or label.lower() in ("", "na", "n/a", "#n/a", "?"):
            gone[tr("no text or no label")].append(line)
        elif uses[label] == 1:
            gone[tr("a label that no other row has")].append(line)
        else:
            kept.append((text, label))
    classes, lonely = {label for _, label in kept}, sum(n == 1 for n in uses.values())
    text, label = (quoted([first[i]]) if named else str(i + 1) for i in (text_at, label_at))
    if len(classes) < 2 <= len(classes | {y for x, y in pairs if y and not x}):
        raise BadInput("column {column} lacks its texts. Try --text-column.", column=text)
    if len(classes) == 1 and lonely <= len(kept):
        why = tr("Test sets often come with their labels hidden. Try --label-column.")
        raise BadInput(
            "every label is {label}: only one class. {why}", label=quoted(classes), why=why
        )
    if not 2 <= len(classes) <= MAX_CLASSES or lonely > len(kept):
        raise BadInput("column {column} needs 2 to 100 classes. Try --label-column.", column=label)
    where = tr("text in column {text}, labels in column {label}", text=text, label=label)
    notes.append(tr("Read {n:,} rows from {path}: {where}.", n=len(kept), path=path, where=where))
    notes += [left_out(path, at, why) for why, at in gone.items()]
    return kept


def _is(words: str, name: str) -> bool:
    return bool(re.fullmatch(words, plain(name)))


def _columns(first: Row, body: list[Row], flags: Any) -> tuple[int, int]:
    """The flags decide, then the names, and then the cells: labels are few, and texts are long."""

    def choose(given: str | None, words: str, likely: list[int], flag: str) -> int:
        if given and given in map(str, range(1, len(first) + 1)):
            return int(given) - 1
        if given is not None:
            return first.index(find_column(first, given))
        if len(found := [i for i in places if _is(words, first[i])] or likely) != 1:
            choices = listed(f"{flag} {i + 1} ({quoted([first[i]])})" for i in found or places)
            raise BadInput("which column is meant? Add one of: {choices}.", choices=choices)
        return found[0]

    places, n = list(range(len(first))), max(1, len(body))
    distinct = [len({row[i] for row in body} - {""}) for i in places]
    length = [sum(len(row[i]) for row in body) / n for i in places]
    few = [i for i in places if 2 <= distinct[i] <= max(2, n / 2)]
    likely = [i for i in few if length[i] <= 20] or few or [i for i in places if distinct[i] == 1]
    if len(first) == 2 and len(likely) != 1:
        likely = [min(places, key=lambda i: (not distinct[i], distinct[i], length[i]))]
    places.remove(label := choose(flags.label_column, _LABEL, likely, "--label-column"))
    wordy = [i for i in places if distinct[i] > 1 and not all(is_number(x[i]) for x in body[:50])]
    long = [i for i in wordy if length[i] > max(length[j] for j in wordy) / 3]
    if (text := choose(flags.text_column, _TEXT, long or places, "--text-column")) == label:
        raise BadInput("two flags name the same column. Give each its own.")
    return text, label


def _split(rows: _Rows, flags: Any) -> tuple[_Rows, _Rows]:
    """Texts that the model cannot tell apart stay on one side. Their order ignores the file's own,
    and spreads each class evenly. The test set is filled first, so --train-size never moves it."""
    groups, by_class = defaultdict(list), defaultdict(list)
    for row in sorted(rows, key=lambda row: row[1]):
        groups[hashlib.sha256(ascii((0, tokenize(row[0]))).encode()).digest()].append(row)
    for lot in sorted(groups):
        by_class[groups[lot][0][1]].append(lot)
    placed = [((i + 0.5) / len(x), lot) for x in by_class.values() for i, lot in enumerate(x)]
    room = int(float(flags.test_size or min(MAX_ROWS, max(2, round(TEST_SHARE * len(rows))))))
    train, test, size = _Rows(), _Rows(), int(float(flags.train_size or 0))
    for _, lot in sorted(placed):
        (test if len(test) + len(groups[lot]) <= room else train).extend(groups[lot])
    train = train[: size or MAX_ROWS]
    if len(test) < 2 or len(train) < size or len({label for _, label in train}) < 2:
        raise BadInput(
            "that leaves {train:,} row(s) to train on and {test:,} to test on, which is too few, "
            "or one class only. Add texts, or change --train-size or --test-size.",
            train=len(train),
            test=len(test),
        )
    return train, test
