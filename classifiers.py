"""The classifier, and all the code that trains and scores one run. Start at `train_one`.

Chance enters a run in three places: the initial weights, the order of the data and the dropout
masks. Each has a random stream of its own, so that one can change while the others stay put.

Remembered runs depend on this file's whole text, and on any file of yours that it imports. So
edit freely: whatever an edit could change is trained afresh.
"""

import hashlib
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from knobs import Setting, setting_of

CELLS: dict[str, Any] = {"gru": nn.GRU, "lstm": nn.LSTM, "rnn": nn.RNN}

_Data = Sequence[tuple[Any, int]]  # rows of (review, label)
_Encoded = list[tuple[list[int], int]]  # rows of (token ids, label)
_Watcher = Callable[[nn.Module], None]  # is shown the model before training, and after each epoch


class _Vocab(Protocol):
    def __len__(self) -> int: ...
    def encode(self, review: Any) -> list[int]: ...


class GRUClassifier(nn.Module):
    """Read a review token by token, and classify it from the state after the last one."""

    def __init__(
        self,
        vocab_size: int,
        hidden: int = 64,
        dropout: float = 0.0,
        *,
        classes: int = 2,
        cell: str = Setting.cell,
        layers: int = Setting.layers,
        embedding: int = Setting.embedding,
    ) -> None:
        super().__init__()
        if cell not in CELLS:
            raise ValueError(f"cell must be one of {list(CELLS)}, not {cell!r}")
        self.embed = nn.Embedding(vocab_size, embedding, padding_idx=0)
        self.gru = CELLS[cell](embedding, hidden, layers)  # a GRU, unless `cell` says otherwise
        # The trap: nn.GRU's own `dropout` acts between layers, so with one layer it does nothing.
        self.drop = nn.Dropout(dropout)
        self.head = nn.Linear(hidden, classes)

    def forward(self, tokens: Tensor) -> Tensor:  # tokens: (batch, time), padded with 0
        states, _ = self.gru(self.embed(tokens.T))  # (time, batch, hidden)
        # Read each review at its last real token. Later states have only seen padding, and how
        # much of it depends on the other reviews in the batch.
        last = (tokens != 0).sum(dim=1) - 1  # (batch,)
        final = states[last, torch.arange(len(tokens))]  # (batch, hidden)
        logits: Tensor = self.head(self.drop(final))  # (batch, classes)
        return logits


def set_seed(seed: int) -> None:
    """Seed the global generators of Python, NumPy and torch."""
    random.seed(seed)
    np.random.seed(seed)
    torch.manual_seed(seed)


@contextmanager
def _one_thread() -> Iterator[None]:
    """Threads split a sum differently, and floats added in another order give other bits."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def make_batches(
    data: _Data, vocab: _Vocab, batch_size: int, shuffle: bool = True
) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield (X, y) of shapes (batch, time) and (batch,). `set_seed` fixes the shuffle."""
    if batch_size < 1:
        raise ValueError(f"batch_size must be 1 or more, not {batch_size}")
    order = random.sample(range(len(data)), len(data)) if shuffle else range(len(data))
    return _batches(_encode(data, vocab), order, batch_size)


def _encode(data: _Data, vocab: _Vocab) -> _Encoded:
    if len(data) == 0:
        raise ValueError("data is empty")
    return [(vocab.encode(review), label) for review, label in data]


def _batches(rows: _Encoded, order: Iterable[int], size: int) -> Iterator[tuple[Tensor, Tensor]]:
    rows = [rows[i] for i in order]
    for start in range(0, len(rows), size):
        reviews, labels = zip(*rows[start : start + size], strict=True)
        tokens = np.zeros((len(reviews), max(map(len, reviews))), dtype=np.int64)
        for i, ids in enumerate(reviews):
            tokens[i, : len(ids)] = ids
        yield torch.from_numpy(tokens), torch.tensor(labels)


def train_one(
    cfg: Mapping[str, Any],
    train: _Data,
    vocab: _Vocab,
    seed: int,
    *,
    order_seed: int | None = None,
    mask_seed: int | None = None,
    watch: _Watcher = lambda model: None,
) -> GRUClassifier:
    """Build and train a model. `cfg` holds hidden, dropout, lr, epochs, and any other of knobs.py.

    `seed` sets the initial weights, and also the data order and the dropout masks unless they
    are given seeds of their own.
    """
    setting = setting_of(cfg)
    order_seed = seed if order_seed is None else order_seed
    mask_seed = seed if mask_seed is None else mask_seed

    set_seed(seed)
    model = GRUClassifier(
        len(vocab),
        setting.hidden,
        setting.dropout,
        classes=max([2, *(label + 1 for _, label in train)]),
        cell=setting.cell,
        layers=setting.layers,
        embedding=setting.embedding,
    )
    # Scrambled, or the masks would replay the very numbers that made the initial weights.
    torch.manual_seed(int(np.random.SeedSequence([mask_seed, 1]).generate_state(1)[0]))
    _fit(model, train, vocab, setting, order_seed, watch)
    return model


@_one_thread()
def _fit(
    model: nn.Module, data: _Data, vocab: _Vocab, setting: Setting, seed: int, watch: _Watcher
) -> None:
    """The training loop. `seed` sets the data order; dropout draws from torch's own generator."""
    if setting.epochs < 0 or setting.batch_size < 1:
        raise ValueError(f"epochs must be 0 or more, and batch_size 1 or more: {setting}")
    rows = _encode(data, vocab)  # once, not once an epoch
    order = np.random.default_rng(seed)
    optimizer = _optimizer(model, setting)
    model.train()
    watch(model)
    for _ in range(setting.epochs):
        for tokens, labels in _batches(rows, order.permutation(len(rows)), setting.batch_size):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(tokens), labels)
            loss.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
        watch(model)


def _optimizer(model: nn.Module, setting: Setting) -> torch.optim.Optimizer:
    weights, decay = model.parameters(), setting.weight_decay
    if setting.optimizer == "sgd":
        return torch.optim.SGD(weights, setting.lr, weight_decay=decay)
    if setting.optimizer == "adam":
        fused = torch.__version__ >= "2.4"  # updates all the weights in one call, which is quicker
        return torch.optim.Adam(weights, setting.lr, weight_decay=decay, fused=fused)
    raise ValueError(f"optimizer must be adam or sgd, not {setting.optimizer!r}")


def train_classifier(
    model: nn.Module, data: _Data, vocab: _Vocab, epochs: int, lr: float, seed: int
) -> None:
    """Train a model of your own, in place, with the other knobs at their defaults."""
    setting = Setting(hidden=0, dropout=0, lr=lr, epochs=epochs)  # the model is built already
    _fit(model, data, vocab, setting, seed, lambda model: None)


@_one_thread()
def predictions(model: nn.Module, data: _Data, vocab: _Vocab) -> NDArray[np.int64]:
    """Mark each example, in the order given: 1 if the model is right, 0 if it is wrong."""
    rows = _encode(data, vocab)
    by_length = np.argsort([len(ids) for ids, _ in rows], kind="stable")  # wastes least padding
    was_training = model.training
    model.eval()  # the trap: left in training mode, dropout would make the marks random
    try:
        with torch.inference_mode():
            marks = [model(x).argmax(dim=1) == y for x, y in _batches(rows, by_length, 256)]
    finally:
        model.train(was_training)
    right = np.empty(len(rows), dtype=np.int64)
    right[by_length] = torch.cat(marks).numpy()
    return right


def fingerprint(model: nn.Module) -> str:
    """The SHA-256 hash of all the weights. Change one bit of one weight, and it changes."""
    digest = hashlib.sha256()
    for weights in model.state_dict().values():
        digest.update(weights.numpy().tobytes())
    return digest.hexdigest()


def train_and_score(
    cfg: Mapping[str, Any],
    train: _Data,
    test: _Data,
    vocab: _Vocab,
    seeds: tuple[int, int, int],
    curve: bool = False,
) -> dict[str, Any]:
    """One whole run, as the lecture's workers ask for it. `seeds`: weights, order and masks."""
    start = ""  # the fingerprint before training, which tells whether A and B start alike
    by_epoch = []  # the marks after each epoch, if a curve is wanted

    def watch(model: nn.Module) -> None:
        nonlocal start
        if start and curve:
            # The trap: a test that drew one random number would shift every later dropout mask.
            with torch.random.fork_rng(devices=[]):
                by_epoch.append(predictions(model, test, vocab))
        start = start or fingerprint(model)

    seed, order, masks = seeds
    model = train_one(cfg, train, vocab, seed, order_seed=order, mask_seed=masks, watch=watch)
    return {
        "marks": predictions(model, test, vocab),
        "curve": by_epoch,
        "start": start,
        "fingerprint": fingerprint(model),
        "diverged": not all(weights.isfinite().all() for weights in model.parameters()),
    }
