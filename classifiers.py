"""The classifier, and the loop that trains it. Start at `train_one`.

Chance enters a run in three places: the initial weights, the order of the data and the dropout
masks. Each has a random stream of its own, so that one can change while the others stay put.

Edit freely: whatever an edit changes is trained afresh. `print` and `breakpoint` work as in any
script, since the lecture's own process always trains the first seed. To see all, add
--jobs 1 --fresh.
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
    data: _Data,
    vocab: _Vocab,
    batch_size: int,
    shuffle: bool = True,
    *,
    order: Iterable[int] | None = None,
) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield (X, y) of shapes (batch, time) and (batch,), taking the rows in the given `order`.

    Without one, `set_seed` fixes the shuffle.
    """
    if len(data) == 0 or batch_size < 1:
        raise ValueError(f"data is empty, or batch_size ({batch_size}) is below 1")
    if order is None:
        order = random.sample(range(len(data)), len(data)) if shuffle else range(len(data))
    rows = [data[i] for i in order]
    for start in range(0, len(rows), batch_size):
        texts, labels = zip(*rows[start : start + batch_size], strict=True)
        reviews = [vocab.encode(text) for text in texts]
        tokens = np.zeros((len(reviews), max(map(len, reviews))), dtype=np.int64)  # 0 is padding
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
) -> nn.Module:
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
    train_classifier(model, train, vocab, setting.epochs, setting.lr, order_seed, setting, watch)
    return model


@_one_thread()
def train_classifier(
    model: nn.Module,
    data: _Data,
    vocab: _Vocab,
    epochs: int,
    lr: float,
    seed: int,
    setting: Setting | type[Setting] = Setting,  # the other knobs; the class holds their defaults
    watch: _Watcher = lambda model: None,
) -> None:
    """The training loop. `seed` sets the data order; dropout draws from torch's own generator."""
    if epochs < 0:
        raise ValueError(f"epochs must be 0 or more, not {epochs}")
    rng = np.random.default_rng(seed)
    optimizer = _optimizer(model, setting.optimizer, lr, setting.weight_decay)
    model.train()
    watch(model)
    for _ in range(epochs):
        order = rng.permutation(len(data))
        for tokens, labels in make_batches(data, vocab, setting.batch_size, order=order):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(tokens), labels)
            loss.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
        watch(model)


def _optimizer(model: nn.Module, name: str, lr: float, decay: float) -> torch.optim.Optimizer:
    if name == "sgd":
        return torch.optim.SGD(model.parameters(), lr, weight_decay=decay)
    if name == "adam":
        fused = torch.__version__ >= "2.4"  # updates all the weights in one call, which is quicker
        return torch.optim.Adam(model.parameters(), lr, weight_decay=decay, fused=fused)
    raise ValueError(f"optimizer must be adam or sgd, not {name!r}")


@_one_thread()
def predictions(model: nn.Module, data: _Data, vocab: _Vocab) -> NDArray[np.int64]:
    """Mark each example, in the order given: 1 if the model is right, 0 if it is wrong."""
    lengths = [len(vocab.encode(text)) for text, _ in data]
    by_length = np.argsort(lengths, kind="stable")  # wastes least padding
    was_training = model.training
    model.eval()  # the trap: left in training mode, dropout would make the marks random
    # Another: a test that drew one random number would shift every later dropout mask.
    with torch.inference_mode(), torch.random.fork_rng(devices=[]):
        batches = make_batches(data, vocab, 256, order=by_length)
        marks = [model(tokens).argmax(dim=1) == labels for tokens, labels in batches]
    model.train(was_training)
    right = np.empty(len(data), dtype=np.int64)
    right[by_length] = torch.cat(marks).numpy()
    return right


def fingerprint(model: nn.Module) -> str:
    """The SHA-256 hash of all the weights. Change one bit of one weight, and it changes."""
    digest = hashlib.sha256()
    for weights in model.state_dict().values():
        digest.update(weights.numpy().tobytes())
    return digest.hexdigest()
