"""--data: reading labelled text, splitting it, and building its vocabulary."""

import csv
import io
import json
import random
from collections import Counter
from pathlib import Path

import pytest
from helpers import DATA, needs_data, options, refusal

import seeds_and_significance as lecture
from backstage.common.words import BadInput
from backstage.lecture.flags import read_flags
from backstage.lecture.labelled_file import labelled_rows
from backstage.lecture.own_text import MAX_TOKENS, as_data, read_text_file, tokenize

ROWS = [(f"Film {i} was {'good, truly' if i % 2 else 'bad'}.", str(i % 2)) for i in range(40)]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def file(text, **how):
    Path("text.csv").write_bytes(text.encode(how.get("encoding", "utf-8")))
    words = (f"--{name.replace('_', '-')}={x}" for name, x in how.items() if x)
    return read_flags(["--data", "text.csv", *words], lecture.this_hour().script)


def read_data(path, flags):
    return as_data(read_text_file(path, flags), flags)


def corpus(text, **how):
    return read_data("text.csv", file(text, **how))


FORMS = {
    "tabs": as_csv(ROWS, "\t"),
    "semicolons": as_csv(ROWS, ";"),
    "JSON Lines": "\n".join(json.dumps({"y": [int(y)], "doc": {"body": t}}) for t, y in ROWS),
    "JSON": json.dumps([{"text": text, "label": y} for text, y in ROWS], indent=1),
    "dashes as labels": as_csv([(text, ["--", "__"][int(y)]) for text, y in ROWS]),
    "a title with a comma": "Reviews, week two\n" + as_csv([("text", "label"), *ROWS]),
    "header": as_csv([("Text ", "LABEL"), *ROWS]),
    "joined files": "".join(
        "\ufeff" + as_csv([("text", "label"), *ROWS[i : i + 10]]) for i in range(0, 40, 10)
    ),
    "unusual header": as_csv([("What they wrote", "Liked it"), *ROWS]),
    "pandas' numbered columns": as_csv([(0, 1), *ROWS]),
    "label first": as_csv([row[::-1] for row in ROWS]),
    "words as labels": as_csv([(text, ["neg", "pos"][int(y)]) for text, y in ROWS]),
    "labels spelt two ways": as_csv(
        [(text, y + ".0" * (i > 20)) for i, (text, y) in enumerate(ROWS)]
    ),
    "sorted by label": as_csv(sorted(ROWS, key=lambda row: row[1])),
    "an index": as_csv([(i, *row) for i, row in enumerate(ROWS)]),
    "BOM, title, empty rows": "\ufeffMy reviews\n\n" + as_csv([("text", "label"), ("", ""), *ROWS]),
    "rows without a use": as_csv([*ROWS, ("No label", ""), ("", "1"), ("Total", "20")]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_file_s_data(form):
    read, clean = corpus(FORMS[form]), corpus(as_csv(ROWS))
    assert (len(read.train), len(read.test), read.fingerprint) == (28, 12, clean.fingerprint)


def test_rows_left_out_are_named():
    notes = " ".join(corpus(FORMS["rows without a use"]).notes)
    assert "line 41-42: no text or no label" in notes
    assert "line 43: a label" in notes


@pytest.mark.parametrize("last", ['Closes it"', '" But "this" opens again', "Plain"])
def test_stray_quotes_and_u0085_swallow_no_row(last):
    texts = ['"Opens a quote', "Has\x85a break", "Third", "Fourth", "Fifth", last]
    rows = labelled_rows(
        "text.csv", file("".join(f"{t}\t{i % 2}\n" for i, t in enumerate(texts))), []
    )
    assert [text for text, _ in rows] == texts


def test_quoted_text_may_span_lines():
    rows = [("Two\nlines", "0"), *ROWS]
    for delimiter in ",\t":
        assert labelled_rows("text.csv", file(as_csv(rows, delimiter)), []) == rows


def test_chinese_and_three_classes():
    rows = [(f"第{i}部电影{word}看", word) for i in range(10) for word in "好难耐"]
    read = corpus(as_csv([("评论", "标签"), *rows]), encoding="gbk")
    assert tokenize("这部film很好！") == ("这", "部", "film", "很", "好", "!")
    assert Counter(label for _, label in read.test) == {0: 3, 1: 3, 2: 3}
    assert "33.3%" in " ".join(read.notes)


def test_repeats_stay_on_one_side_and_the_vocabulary_comes_from_training():
    read = corpus(
        as_csv(
            [
                (f"w{i} {'common' if copy else 'COMMON'}", i % 2)
                for i in range(30)
                for copy in range(2)
            ]
        )
    )
    assert (len(read.train), len(read.test), len(read.vocab)) == (42, 9, 2 + 21 + 1)
    known = [{read.vocab.encode(x)[0] > 1 for x, _ in part} for part in (read.train, read.test)]
    assert known == [{True}, {False}]


def test_a_text_that_comes_ten_times_is_tested_once_with_its_usual_label():
    labels = ["0", "0", *["1"] * 8]
    rows = [(f"Film {i}", y if i % 2 else "0") for i in range(20) for y in labels]
    read = corpus(as_csv(rows), test_size=8)
    assert len({text for text, _ in read.test}) == len(read.test) == 8
    assert all(label == int(text.split()[1]) % 2 for text, label in read.test)
    assert "leaves out 72 rows" in " ".join(read.notes)


@pytest.mark.parametrize("label", ["NA", "n/a", "?", "None", "--", "."])
def test_a_label_that_looks_like_a_gap_is_a_class(label):
    read = corpus(as_csv([(text, [label, "EU"][int(y)]) for text, y in ROWS]))
    assert set(read.labels) == {label, "EU"}
    assert len(read.train) + len(read.test) == 40


@pytest.mark.parametrize(
    "text", ["यह फिल्म बहुत अच्छी है", "இந்த படம் மிகவும் நன்றாக உள்ளது", "می\u200cروم به"]
)
def test_a_word_keeps_its_vowel_signs(text):
    assert tokenize(text + "!") == (*text.split(), "!")


def test_thai_goes_letter_by_letter_with_its_signs():
    assert tokenize("ดีมาก") == ("ดี", "ม", "า", "ก")


def test_the_training_size_does_not_move_the_test_set():
    assert corpus(as_csv(ROWS)).test == corpus(as_csv(ROWS), train_size=10).test


def test_long_texts_are_cut_and_it_says_so():
    read = corpus(as_csv([("word " * 50_000, "0"), *ROWS]))
    assert max(len(read.vocab.encode(x)) for x, _ in read.train + read.test) == MAX_TOKENS
    assert "In 1 text, only the first" in " ".join(read.notes)


def test_columns_can_be_named():
    text = as_csv([("a", "b", "c"), *((t, y, i % 3) for i, (t, y) in enumerate(ROWS))])
    with pytest.raises(BadInput, match="--label-column"):
        corpus(text)
    assert {y for _, y in corpus(text, label_column="C").train} == {0, 1, 2}
    assert {y for _, y in corpus(text, label_column="2", text_column="a").train} == {0, 1}


@pytest.mark.parametrize(
    "text, flags, words",
    [
        ("just text\n" * 9, "", "a text and a label"),
        (as_csv([(text, "1") for text, _ in ROWS]), "", "only one class"),
        (as_csv([("text", "label"), *(("", y) for _, y in ROWS)]), "", "lacks its texts"),
        (as_csv([(text * int(y), y) for text, y in ROWS[1:]]), "", "lacks its texts"),
        (as_csv([("id", "text", "y"), *((i, t, -1) for i, (t, _) in enumerate(ROWS))]), "", "'-1'"),
        (as_csv([(text, i) for i, (text, _) in enumerate(ROWS)]), "", "--label-column"),
        (as_csv(ROWS), "--train-size 35", "leaves 28 rows to train"),
        (as_csv(ROWS), "--test-size 40", "--test-size"),
        (as_csv(ROWS), "--train-size 1", "one class only"),
    ],
)
def test_unusable_files(capsys, text, flags, words):
    assert words in refusal(capsys, lecture.main, "--data", file(text).data, *flags.split())[0]


def test_a_mangled_file_gives_sound_data_or_one_line():
    for rng in map(random.Random, range(100)):
        text = list(rng.choice(list(FORMS.values())))
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 40)] = rng.choice([*',;\t\n\r"01 \x85', ""])
        try:
            read = corpus("".join(text))
        except BadInput as error:
            assert "\n" not in str(error)
        else:
            assert all(x and y < len(read.labels) for x, y in read.train + read.test)


@needs_data
@pytest.mark.parametrize("name", ["amazon_cells", "imdb", "yelp"])
def test_the_public_review_files(name):
    flags = options("--data", str(DATA / "reviews" / f"{name}_labelled.txt")).flags
    assert Counter(label for _, label in labelled_rows(flags.data, flags, [])) == {
        "0": 500,
        "1": 500,
    }
    read = read_data(flags.data, flags)
    texts = {tokenize(text) for text, _ in read.train + read.test}
    assert 990 <= len(read.train) + len(read.test) <= 1000
    assert (
        len({tokenize(text) for text, _ in read.test}) == len(read.test) == round(0.3 * len(texts))
    )


@needs_data
def test_sst_as_json_lines():
    flags = options("--data", str(DATA / "reviews" / "sst_test.jsonl")).flags
    rows = labelled_rows(flags.data, flags, notes := [])
    assert Counter(label for _, label in rows) == {"positive": 118, "negative": 92}
    assert "text in column 'context', labels in column 'answer'" in notes[0]
