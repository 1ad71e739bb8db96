import copy
import functools
import re
import shutil

import numpy as np
import pytest
import torch
from helpers import ROOT, SMALL, output, write
from torch import nn

import classifiers
import more_demos
import seeds_and_significance as lecture
from backstage.lecture.runs import Data
from classifiers import (
    GRUClassifier,
    fingerprint,
    make_batches,
    predictions,
    set_seed,
    train_classifier,
    train_one,
)
from toy_reviews import BLAME, PRAISE, Vocab, make_dataset

VOCAB, DATA = Vocab(), make_dataset(70, 0)
CFG = {"hidden": 8, "dropout": 0.3, "lr": 0.003, "epochs": 1}


def trained(seed=0, cfg=CFG, **seeds):
    return fingerprint(train_one(cfg, DATA, VOCAB, seed, **seeds))


def test_reviews_follow_their_seed_and_use_known_words():
    assert DATA == make_dataset(70, 0) != make_dataset(70, 1)
    ids = {i for review, _ in make_dataset(500, 0) for i in VOCAB.encode(review)}
    assert ids == set(range(2, len(VOCAB)))
    assert VOCAB.encode("") == VOCAB.encode("zebra") == [1]


def test_labels_follow_negation_and_contrast_but_no_single_word():
    rows, agree = make_dataset(4000, 5), []
    for review, label in rows:
        clauses = [c for c in review.lower().replace(".", ",").split(",") if " was " in c]
        clause = next(c for c in reversed(clauses) if "although" not in c)
        agree.append((any(word in clause for word in PRAISE) != ("not" in clause)) == label)
    assert np.mean(agree) == pytest.approx(0.9, abs=0.02)
    for word in (*PRAISE, *BLAME, "not"):
        assert np.mean([y for review, y in rows if word in review]) == pytest.approx(0.5, abs=0.07)


def test_batches():
    batches = list(make_batches(DATA, VOCAB, 32, shuffle=False))
    assert [len(y) for _, y in batches] == [32, 32, 6]
    rows = [(x[x != 0].tolist(), int(y)) for xs, ys in batches for x, y in zip(xs, ys, strict=True)]
    assert rows == [(VOCAB.encode(review), label) for review, label in DATA]

    def shuffled(seed):
        set_seed(seed)
        return next(make_batches(DATA, VOCAB, 70))[0].tolist()

    assert shuffled(1) == shuffled(1) != shuffled(2)
    assert sorted(shuffled(1)) == sorted(shuffled(2))


def test_padding_changes_nothing():
    model = GRUClassifier(len(VOCAB))
    alone, padded = model(torch.tensor([[3, 4]])), model(torch.tensor([[3, 4, 0, 0], [5, 6, 7, 8]]))
    assert padded.shape == (2, 2)
    assert torch.allclose(alone[0], padded[0], atol=1e-6)


def test_each_random_stream_has_its_own_seed():
    assert trained() == trained(order_seed=0, mask_seed=0)
    assert len({trained(), trained(1), trained(order_seed=1), trained(mask_seed=1)}) == 4
    plain = {**CFG, "dropout": 0.0}
    assert trained(cfg=plain) == trained(cfg=plain, mask_seed=1) != trained()
    assert trained(cfg={**plain, "epochs": 0}) == trained(cfg={**CFG, "epochs": 0}, order_seed=5)


def test_the_masks_do_not_reuse_the_numbers_of_the_initial_weights():
    def first_number_for_the_masks(seed, **streams):
        drawn = []
        untrained = {**CFG, "epochs": 0}
        train_one(
            untrained, DATA, VOCAB, seed, watch=lambda _: drawn.append(torch.rand(1)), **streams
        )
        return drawn[0].item()

    for_weights = {torch.rand(1, generator=torch.manual_seed(seed)).item() for seed in range(20)}
    for_masks = [first_number_for_the_masks(seed) for seed in range(10)]
    assert len(set(for_masks)) == 10
    assert not for_weights & set(for_masks)
    assert first_number_for_the_masks(0, mask_seed=7) == for_masks[7]


def with_a_change(monkeypatch, change):
    """Make `train_one` build the usual model, and then apply `change` to it."""

    def changed_model(*arguments, **keywords):
        model = GRUClassifier(*arguments, **keywords)
        change(model)
        return model

    monkeypatch.setattr(classifiers, "GRUClassifier", changed_model)


def test_the_thread_count_neither_matters_nor_changes(monkeypatch):
    with_a_change(monkeypatch, lambda model: nn.init.orthogonal_(model.gru.weight_hh_l0))
    before = torch.get_num_threads()
    fingerprints = set()
    for threads in (1, 4, before):
        torch.set_num_threads(threads)
        fingerprints.add(trained(cfg={**CFG, "hidden": 256}))
        assert torch.get_num_threads() == threads
    assert len(fingerprints) == 1


def lazy_head(model):
    model.head = nn.LazyLinear(2)


def cached_tensor(model):
    @functools.cache
    def scale():
        return torch.ones(2)

    model.head.register_forward_hook(lambda _, __, logits: logits * scale())


@pytest.mark.parametrize("change", [lazy_head, cached_tensor, nn.Module.bfloat16])
@pytest.mark.parametrize("program", [lecture, more_demos])
def test_both_hours_run_on_an_unusual_model(monkeypatch, capsys, change, program):
    with_a_change(monkeypatch, change)
    monkeypatch.setattr(more_demos, "TRIALS", 20)
    program.main([*SMALL, "--seeds", "2", "--a", "epochs=1", "--b", "epochs=1"])
    last_demo = "Demo 4" if program is lecture else "Demo 10"
    assert last_demo in capsys.readouterr().out


def test_no_sentence_calls_a_cnn_a_gru(monkeypatch, capsys):
    class CNN(nn.Module):
        def __init__(self, vocab_size, hidden, dropout, **_):
            super().__init__()
            self.embed = nn.Embedding(vocab_size, hidden)
            self.convolve = nn.Conv1d(hidden, 2, kernel_size=3)

        def forward(self, tokens):
            return self.convolve(self.embed(tokens).transpose(1, 2)).amax(dim=2)

    monkeypatch.setattr(classifiers, "GRUClassifier", CNN)
    lecture.main([*SMALL, "--a", "epochs=1", "--b", "epochs=2"])
    printed = capsys.readouterr().out
    assert "Embedding, Conv1d." in printed
    assert not re.search("GRU|recurrent", printed, re.I)


def test_a_parameter_that_is_a_slice_trains_as_with_plain_adam(monkeypatch):
    def sliced_embedding(model):
        model.embed.weight = nn.Parameter(torch.randn(len(VOCAB), 100)[:, :32])

    with_a_change(monkeypatch, sliced_embedding)
    ours = trained()
    plain_adam = torch.optim.Adam
    monkeypatch.setattr(torch.optim, "Adam", lambda weights, lr, **_: plain_adam(weights, lr))
    assert ours == trained()


def test_a_cell_that_is_changed_in_memory_is_in_every_run(monkeypatch):
    flags = [*SMALL, "--jobs", "2", "--demo", "1", "--a", "epochs=1"]
    gru, _ = lecture.explore(flags)
    rnn, _ = lecture.explore([*flags, "cell=rnn"])
    monkeypatch.setitem(classifiers.CELLS, "gru", nn.RNN)
    changed, _ = lecture.explore(flags)
    assert [run.fingerprint for run in changed.each] == [run.fingerprint for run in rnn.each]
    assert changed.each[0].fingerprint != gru.each[0].fingerprint


def test_every_epoch_has_an_order_of_its_own(monkeypatch):
    orders = []

    def recording(data, vocab, batch_size, order):
        orders.append(tuple(order))
        return make_batches(data, vocab, batch_size, order=order)

    monkeypatch.setattr(classifiers, "make_batches", recording)
    trained(cfg={**CFG, "epochs": 3})
    assert len(set(orders)) == 3
    assert all(sorted(order) == list(range(len(DATA))) for order in orders)


def test_training_is_in_place_and_learns():
    set_seed(0)
    model = GRUClassifier(len(VOCAB), 32)
    twin = copy.deepcopy(model)
    for each in (model, twin):
        train_classifier(each, DATA, VOCAB, 25, 0.01, 0)
    assert fingerprint(model) == fingerprint(twin)
    assert predictions(model, DATA, VOCAB).mean() > 0.85


@pytest.mark.parametrize("mode", [True, False])
def test_predictions_keep_the_order_and_the_mode(mode):
    model = train_one({**CFG, "dropout": 0.9}, DATA, VOCAB, 0).train(mode)
    right = predictions(model, DATA, VOCAB)
    assert model.training is mode
    one_by_one = [model.eval()(x).argmax() == y for x, y in make_batches(DATA, VOCAB, 1, False)]
    assert right.tolist() == [int(mark) for mark in one_by_one]


def test_more_than_two_classes():
    data = [(review, i % 3) for i, (review, _) in enumerate(DATA)]
    assert train_one(CFG, data, VOCAB, 0)(torch.tensor([[2]])).shape == (1, 3)


@pytest.mark.parametrize(
    "knob",
    [
        {"cell": "lstm"},
        {"cell": "rnn"},
        {"layers": 2},
        {"embedding": 8},
        {"batch_size": 16},
        {"optimizer": "sgd"},
        {"weight_decay": 0.1},
    ],
)
def test_each_knob_turns_something(knob):
    assert trained(cfg={**CFG, **knob}) != trained()


def test_the_knobs_build_the_model_that_they_name():
    model = train_one({**CFG, "cell": "lstm", "layers": 2, "embedding": 5}, DATA, VOCAB, 0)
    assert (type(model.gru), model.gru.num_layers, model.gru.input_size) == (torch.nn.LSTM, 2, 5)


def test_one_batch_of_sgd_is_one_step_down_the_gradient():
    cfg = {
        **CFG,
        "dropout": 0,
        "optimizer": "sgd",
        "lr": 0.5,
        "weight_decay": 0.1,
        "batch_size": 70,
    }
    start, end = (train_one({**cfg, "epochs": n}, DATA, VOCAB, 0) for n in (0, 1))
    tokens, labels = next(make_batches(DATA, VOCAB, 70))
    torch.nn.functional.cross_entropy(start(tokens), labels).backward()
    for old, new in zip(start.parameters(), end.parameters(), strict=True):
        assert torch.allclose(new, old - 0.5 * (old.grad + 0.1 * old), atol=1e-6)


def test_adamw_shrinks_the_weights_and_adam_adds_a_penalty():
    decayed = {}
    for name in ("adam", "adamw"):
        model = nn.Linear(1, 1, bias=False)
        nn.init.constant_(model.weight, 2)
        model.weight.grad = torch.zeros(1, 1)
        classifiers.make_optimizer(model, name, lr=0.1, decay=0.01).step()
        decayed[name] = model.weight.item()
    assert decayed == pytest.approx({"adam": 2 - 0.1, "adamw": 2 * (1 - 0.1 * 0.01)})


def test_four_keys_mean_a_gru_trained_by_plain_adam():
    set_seed(0)
    model = GRUClassifier(len(VOCAB), 8)
    train_classifier(model, DATA, VOCAB, 1, 0.003, 0)
    usual = {"cell": "gru", "layers": 1, "embedding": 32, "batch_size": 32, "optimizer": "adam"}
    cfg = {**CFG, "dropout": 0}
    assert trained(cfg=cfg) == trained(cfg={**cfg, **usual}) == fingerprint(model)


def test_bad_arguments():
    for knob in ({"cell": "gpt"}, {"optimizer": "lion"}, {"batch_size": 0}, {"layer": 2}):
        with pytest.raises(ValueError, match=next(iter(knob))):
            train_one({**CFG, **knob}, DATA, VOCAB, 0)
    with pytest.raises(ValueError, match="cfg must hold"):
        train_one({"hiden": 8}, DATA, VOCAB, 0)
    with pytest.raises(ValueError, match="empty"):
        train_one(CFG, [], VOCAB, 0)


def test_the_script_offers_the_course_interface():
    assert (lecture.train_one, lecture.predictions) == (train_one, predictions)
    assert lecture.permutation_test([1], [2]) == (1, 1)
    assert lecture.paired_bootstrap([0], [1]) == (1, 0, (1, 1))


def test_a_curve_changes_no_bit_and_each_point_is_a_shorter_run():
    cfg, data = CFG | {"lr": 0.03, "epochs": 3}, Data(DATA, make_dataset(90, 2), VOCAB)
    plain, curved = (lecture.train_and_mark(cfg, 1, data, curve) for curve in (False, True))
    assert (plain.fingerprint, plain.curve) == (curved.fingerprint, [])
    shorter = [lecture.train_and_mark(cfg | {"epochs": n}, 1, data).marks for n in (1, 2, 3)]
    assert np.array_equal(curved.curve, shorter)


def test_a_run_knows_that_it_diverged():
    data = Data(DATA, DATA, VOCAB)
    wild = CFG | {"optimizer": "sgd", "lr": 1e6, "weight_decay": 1000, "epochs": 3}
    assert [lecture.train_and_mark(cfg, 0, data).diverged for cfg in (CFG, wild)] == [False, True]


ANOTHER_SCRIPT = """
from classifiers import GRUClassifier, fingerprint, set_seed, train_classifier
from toy_reviews import Vocab, make_dataset

for dropout in (0.0, 0.3):
    set_seed(4)
    model = GRUClassifier(len(Vocab()), 8, dropout)
    train_classifier(model, make_dataset(70, 0), Vocab(), epochs=1, lr=0.003, seed=4)
    print(fingerprint(model))
"""


def test_the_two_helpers_run_alone_and_without_dropout_give_the_lecture_s_bits():
    for name in ("classifiers.py", "toy_reviews.py"):
        shutil.copy(ROOT / name, name)
    without, with_dropout = output(write(ANOTHER_SCRIPT, "mine.py"), PYTHONPATH="").split()
    assert without == trained(4, CFG | {"dropout": 0.0})
    assert with_dropout != trained(4, CFG)
