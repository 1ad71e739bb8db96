"""--data, the reading: which column is the text, which is the label, and which rows count."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from lecture_support.experiment.settings import DataFile
from lecture_support.files.cells import identity, is_missing, looks_numeric
from lecture_support.files.paired import BadInput, clip, listed, on_lines, tr
from lecture_support.files.tables import Table, find_column, plain, read_table

MAX_CLASSES = 100

_TEXT_NAME = re.compile(
    r"(review )?text|review|sentence|comment|content|message|tweet|文本|评论|内容"
)
_LABEL_NAME = re.compile(r"labels?|class|sentiment|category|target|polarity|标签|类别|情感|分类")


def read_labelled_text(file: DataFile) -> tuple[list[tuple[str, str]], list[str]]:
    """Return rows of (text, label), and notes on what was read and what was left out."""
    table = read_table(file.path, file.encoding)
    first = table.rows[0]
    if len(first) < 2 or len(table.rows) < 4:
        raise BadInput(
            f"{file.path} needs four rows or more, each with a text and a label, separated by a "
            "tab, comma or semicolon.",
            f"{file.path} 至少要有四行，每行一段文本和一个标签，用制表符、逗号或分号分隔。",
        )
    text_at, label_at = _columns(table, file)
    labels = [row[label_at] for row in table.rows]
    spellings: dict[str, str] = {}  # "Good" and "good", or 1 and 1.0, are one class
    same_as = {
        label: spellings.setdefault(identity(label), label) for label in dict.fromkeys(labels)
    }
    uses = Counter(same_as[label] for label in labels)
    # A class has many rows, so a first row whose label is unique names the columns.
    # Pandas numbers the columns that have no name, and there the 1 would pass for a label.
    numbered = "".join(first) == "".join(map(str, range(len(list(filter(None, first))))))
    has_header = uses[labels[0]] == 1 or numbered or bool(_LABEL_NAME.fullmatch(plain(labels[0])))

    rows, left_out = [], defaultdict(list)
    for row, line in list(zip(table.rows, table.lines, strict=True))[has_header:]:
        text, label = row[text_at], same_as[row[label_at]]
        if has_header and row == first:
            left_out[tr("the header again", "重复的表头")].append(line)
        elif not text or (is_missing(label) and label.lower() not in ("none", "-")):
            left_out[tr("no text or no label", "缺少文本或标签")].append(line)
        elif uses[label] == 1:
            left_out[tr("a label that no other row has", "标签只出现了这一次")].append(line)
        else:
            rows.append((text, label))
    classes = len({label for _, label in rows})
    lonely = sum(n == 1 for n in uses.values())
    if not 2 <= classes <= MAX_CLASSES or lonely > len(rows):
        raise BadInput(
            f"{file.path}: column {label_at + 1} needs 2 to {MAX_CLASSES} labels, each on several "
            f"rows, but has {len(uses):,} in all. Name the right column with --label-column.",
            f"{file.path}：第 {label_at + 1} 列需要 2 到 {MAX_CLASSES} 种标签，每种都有多行，"
            f"但它共有 {len(uses):,} 种。请用 --label-column 指定正确的列。",
        )

    text_name, label_name = (
        repr(clip(first[i], 30)) if has_header else i + 1 for i in (text_at, label_at)
    )
    notes = [
        tr(
            f"Read {len(rows):,} rows from {file.path}: text in column {text_name}, labels in "
            f"column {label_name}" + ("." if has_header else ", no header."),
            f"从 {file.path} 读入 {len(rows):,} 行：文本取自列 {text_name}，标签取自列 {label_name}"
            + ("。" if has_header else "，没有表头。"),
        ),
        *table.notes,
    ]
    notes += [
        tr(f"Left out {on_lines(lines)}: {why}.", f"略去{on_lines(lines)}：{why}。")
        for why, lines in left_out.items()
    ]
    return rows, notes


def _columns(table: Table, file: DataFile) -> tuple[int, int]:
    first, body = table.rows[0], table.rows[1:]
    everywhere = range(len(first))

    def given(name: str | None, flag: str) -> int | None:
        if name is None:
            return None
        if name in map(str, range(1, len(first) + 1)):
            return int(name) - 1
        return find_column(first, name, flag)

    def choose(candidates: Sequence[int], names: re.Pattern[str], flag: str) -> int:
        named = [
            i for i in everywhere if names.fullmatch(plain(first[i])) and i not in (text, label)
        ]
        found = named or candidates
        if len(found) == 1:
            return found[0]
        choices = listed(f"{i + 1} ({clip(first[i], 20)})" for i in found or everywhere)
        raise BadInput(
            f"{file.path}: cannot tell which column is meant. Add {flag} with one of: {choices}.",
            f"{file.path}：无法确定该用哪一列。请加上 {flag}，可选：{choices}。",
        )

    text = given(file.text_column, "--text-column")
    label = given(file.label_column, "--label-column")
    distinct = [len({row[i] for row in body} - {""}) for i in everywhere]
    if label is None:
        few = [i for i in everywhere if i != text and 2 <= distinct[i] <= max(2, len(body) / 2)]
        # Repeated texts can be few as well, but they are far longer than any label.
        short = [i for i in few if _mean_length(body, i) <= 20 and distinct[i] <= 2 * MAX_CLASSES]
        if len(first) == 2 and len(short) != 1 and distinct[0] != distinct[1]:
            short = [min((i for i in everywhere if i != text), key=distinct.__getitem__)]
        label = choose(short or few, _LABEL_NAME, "--label-column")
    if text is None:
        wordy = [
            i
            for i in everywhere
            if i != label
            and distinct[i] > 1
            and sum(looks_numeric(row[i]) for row in body[:200]) < len(body[:200]) / 2
        ]
        longest = max((_mean_length(body, i) for i in wordy), default=0)
        text = choose(
            [i for i in wordy if _mean_length(body, i) > longest / 3], _TEXT_NAME, "--text-column"
        )
    if text == label:
        raise BadInput(
            "--text-column and --label-column name one column. Give two.",
            "--text-column 和 --label-column 指向了同一列，请分别指定。",
        )
    return text, label


def _mean_length(rows: Sequence[Sequence[str]], column: int) -> float:
    return sum(len(row[column]) for row in rows) / len(rows)
