"""Each hour from its flags to its last line, on real runs that the tests train again themselves.

The other tests hand each demo made-up runs. These check that each demo is handed the right ones.
"""

import io
import re
from contextlib import redirect_stdout
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from helpers import numbers_in
from pytest import approx
from scipy import stats

import more_demos
import seeds_and_significance as lecture
from classifiers import fingerprint, predictions, train_one
from toy_reviews import Vocab, make_dataset

SEEDS = range(3, 7)
A = {"hidden": 8, "dropout": 0.0, "lr": 0.03, "epochs": 2}
B = A | {"dropout": 0.5}
TRAIN_SIZE = 64
TEST = make_dataset(200, seed=2)
FLAGS = [
    *("--seeds", "4", "--first-seed", "3", "--train-size", "64", "--test-size", "200"),
    *("--a", "hidden=8", "lr=0.03", "epochs=2"),
    *("--b", "hidden=8", "lr=0.03", "epochs=2", "dropout=0.5"),
]


def model(cfg, seed, train_seed=0, **streams):
    return train_one(cfg, make_dataset(TRAIN_SIZE, train_seed), Vocab(), seed, **streams)


def marks(cfg):
    return np.array([predictions(model(cfg, seed), TEST, Vocab()) for seed in SEEDS])


def percent(cfg):
    return 100 * marks(cfg).mean(axis=1)


def rounded(*values):
    return approx(values, abs=0.00501)


@cache
def printed(program):
    with redirect_stdout(io.StringIO()) as text:
        program.main(FLAGS)
    return text.getvalue()


def part(program, heading):
    """What stands under one heading."""
    sections = re.split(r"\n(?=.*\n===)", printed(program))
    (section,) = [each for each in sections if each.startswith(heading)]
    return section


# ---- The first hour ----


def test_the_first_hour_s_parts_come_in_order():
    headings = re.findall(r"^(.{6}).*\n===", printed(lecture), re.M)
    assert headings == ["Seeds ", "Demo 1", "Demo 2", "Demo 3", "Demo 4", "What t", "Progre"]


def test_the_opening_describes_the_data_and_the_model(monkeypatch):
    opening = part(lecture, "Seeds and")
    monkeypatch.setattr("toy_reviews.LABEL_NOISE", 0)
    flipped = sum(row != true_row for row, true_row in zip(TEST, make_dataset(200, 2), strict=True))
    assert numbers_in(opening, "train on # and test on #") == [64, 200]
    assert numbers_in(opening, "flipped # test") == [flipped]
    assert numbers_in(opening, "every review scores #%") == [100 - flipped / 2]
    assert "Embedding, GRU, Dropout, Linear." in " ".join(opening.split())


def test_demo_1_is_given_a():
    assert numbers_in(part(lecture, "Demo 1"), "A % # # # #") == rounded(*percent(A))


def test_demo_2_is_given_a_and_then_b():
    shown = numbers_in(part(lecture, "Demo 2"), "A % # # # # B % # # # #")
    assert shown == rounded(*percent(A), *percent(B))


def test_demo_3_is_given_a_and_then_b():
    only_a = np.sum(marks(A)[0] > marks(B)[0])
    only_b = np.sum(marks(A)[0] < marks(B)[0])
    shown = numbers_in(part(lecture, "Demo 3"), "seed #, only A is right on #, and only B on #")
    assert only_a != only_b
    assert shown == [3, only_a, only_b]


def test_demo_4_changes_the_order_of_the_data_and_nothing_else():
    first = fingerprint(model(A, 3))[:16]
    reordered = fingerprint(model(A, 3, order_seed=126))[:16]
    shown = re.findall(r"  (\w{16}) +[\d.]+%", part(lecture, "Demo 4"))
    assert shown == [first, first, reordered]


def test_the_verdict_is_given_a_and_then_b():
    verdict = part(lecture, "What to put")
    means = numbers_in(verdict, "A scored #% ± #% and B (dropout 0.0 -> 0.5) #% ± #%")[::2]
    assert means == rounded(percent(A).mean(), percent(B).mean())
    assert numbers_in(verdict, "B - A is # points") == rounded(np.mean(percent(B) - percent(A)))


def test_the_closing_is_given_a():
    as_far = sum(abs(x - y) >= 0.8 for x, y in combinations(percent(A), 2))
    assert numbers_in(part(lecture, "Progress"), "In # of # pairs") == [as_far, 6]


# ---- The second hour ----


def test_the_second_hour_s_demos_come_in_order():
    assert re.findall(r"^Demo (\d+)\.", printed(more_demos), re.M) == [*"56789", "10"]


def test_demo_5_is_given_a():
    pairs = [(sum(x > y), sum(x != y)) for x, y in combinations(marks(A), 2)]
    winners = sum(n > 0 and stats.binomtest(k, n).pvalue < 0.05 for k, n in pairs)
    assert numbers_in(part(more_demos, "Demo 5"), "(#/6)") == [winners]


VARIED = {
    "initial weights": lambda seed: model(B, seed, order_seed=3, mask_seed=3),
    "data order": lambda seed: model(B, 3, order_seed=seed),
    "dropout masks": lambda seed: model(B, 3, mask_seed=seed),
    "training sample": lambda seed: model(B, 3, train_seed=1000 + seed),
    "the whole seed": lambda seed: model(B, seed),
}


@pytest.mark.parametrize("source", VARIED)
def test_each_row_of_demo_6_varies_what_it_names(source):
    scores = [100 * predictions(VARIED[source](seed), TEST, Vocab()).mean() for seed in SEEDS]
    assert numbers_in(part(more_demos, "Demo 6"), f"# {source}") == rounded(np.std(scores, ddof=1))


def test_demo_7_is_given_a_and_then_b():
    shown = numbers_in(part(more_demos, "Demo 7"), "(dropout 0.0 -> 0.5) has an SD of # points")
    assert shown == rounded(np.std(percent(B) - percent(A), ddof=1))


def test_demo_8_is_given_a():
    shown = numbers_in(part(more_demos, "Demo 8"), "an SD of # points")
    assert shown == rounded(percent(A).std(ddof=1))


def test_demo_9_has_each_setting_after_each_of_twice_the_epochs():
    expected = [percent(cfg | {"epochs": n}).mean() for cfg in (A, B) for n in (1, 2, 3, 4)]
    assert numbers_in(part(more_demos, "Demo 9"), "A % # # # # B % # # # #") == rounded(*expected)


def test_demo_10_compares_the_tuned_b_with_each_a_on_the_second_half():
    rates = [0.01, 0.03, 0.1, 0.3]
    b_by_rate = [marks(B | {"lr": lr}) for lr in rates]
    tuned_b = max(b_by_rate, key=lambda table: table[:, :100].mean())
    gaps = [100 * np.mean(tuned_b[:, 100:] - marks(A | {"lr": lr})[:, 100:]) for lr in rates]
    shown = re.findall(r"^  0\.\d.*? ([-+]?\d+\.\d+) +\[", part(more_demos, "Demo 10"), re.M)
    assert list(map(float, shown)) == rounded(*gaps)
