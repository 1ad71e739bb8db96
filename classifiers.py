"""The knobs, the classifier, and the loop that trains it. Start at `train_one`.

Randomness enters a run in three places: the initial weights, the order of the data, and the dropout
masks. Each has a seed of its own, so that one can change while the others stay the same.

A review is a list of tokens (词元), which are numbered words. An embedding (词嵌入) gives each
token a vector. A GRU is a recurrent network (循环神经网络): it reads those vectors in order, and
updates its state, a vector of `hidden` numbers. In training, dropout sets a random part of the last
state to zero, which can reduce overfitting. The random choice of that part is a mask (掩码).

You can edit anything here, and run the lecture again. `print` and `breakpoint` work for the first
seed of each setting. To see them for every seed, add --jobs 1. This file imports nothing else of
the project, so you can also copy it into one of your own.
"""

import hashlib
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, Protocol, get_type_hints

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

CELLS: dict[str, Any] = {"gru": nn.GRU, "lstm": nn.LSTM, "rnn": nn.RNN}
PADDING = 0  # the token that fills up the shorter reviews of a batch
TEST_BATCH_SIZE = 256

Examples = Sequence[tuple[Any, int]]  # each is a review and its label
Watcher = Callable[[nn.Module], None]  # a function that is shown the model while it trains


class Vocabulary(Protocol):
    """Any object with these two methods will do, such as `Vocab` in toy_reviews.py."""

    def __len__(self) -> int: ...  # the number of different tokens
    def encode(self, review: Any) -> list[int]: ...  # a number for each token of the review


# ---- The knobs ----------------------------------------------------------------------------------
# A knob is a hyperparameter (超参数). Adding one takes two edits:
#
# 1. Declare it in `Setting`:    smoothing: float = knob(0.0, at_least=0, below=1)
# 2. Use it further down:        setting.smoothing
#
# Then `--b dropout=0 smoothing=0.1` works. The lecture checks the value, names it in what it says,
# and writes it with --save.


def knob(default: Any = MISSING, **limits: Any) -> Any:
    """A default, and what the lecture allows: at_least, above, at_most, below, or among."""
    return field(default=default, metadata=limits)


@dataclass(frozen=True, kw_only=True)
class Setting:
    """A knob may be an int, a float, a str or a bool. Those without a default must be given."""

    hidden: int = knob(64, at_least=1, at_most=1024)  # the size of the recurrent state
    dropout: float = knob(0.0, at_least=0, below=1)  # the share of the last state that is zeroed
    lr: float = knob(above=0, at_most=1_000_000)  # the learning rate
    epochs: int = knob(at_least=1, at_most=1000)  # passes over the training data

    cell: str = knob("gru", among=("gru", "lstm", "rnn"))  # the kind of recurrent network
    layers: int = knob(1, at_least=1, at_most=8)  # of that network
    embedding: int = knob(32, at_least=1, at_most=1024)  # the size of a word's vector
    batch_size: int = knob(32, at_least=1, at_most=4096)  # examples in a training step
    optimizer: str = knob("adam", among=("adam", "adamw", "sgd"))  # SGD needs a far larger lr
    weight_decay: float = knob(0.0, at_least=0, at_most=1000)  # it pulls the weights towards 0


def setting_of(cfg: Mapping[str, Any]) -> Setting:
    """Turn a dict into a Setting. A misspelt key is an error, or its default would be trained."""
    types = get_type_hints(Setting)  # such as {"hidden": int, "dropout": float, ...}
    required = [each.name for each in fields(Setting) if each.default is MISSING]
    optional = [name for name in types if name not in required]
    missing = [name for name in required if name not in cfg]
    unknown = [name for name in cfg if name not in types]
    if missing or unknown:
        raise ValueError(f"cfg must hold {required} and may hold {optional}, not {list(cfg)}")

    values = {}
    for name, value in cfg.items():
        convert = types[name]  # so that 64.0 becomes 64, for example
        values[name] = convert(value)
    return Setting(**values)


# ---- The model ----------------------------------------------------------------------------------


class GRUClassifier(nn.Module):
    """Read a review token by token, and classify it from the state after the last one."""

    def __init__(
        self,
        vocab_size: int,
        hidden: int = Setting.hidden,  # these are the knobs' defaults
        dropout: float = Setting.dropout,
        *,
        classes: int = 2,
        cell: str = Setting.cell,
        layers: int = Setting.layers,
        embedding: int = Setting.embedding,
    ) -> None:
        super().__init__()
        if cell not in CELLS:
            raise ValueError(f"cell must be one of {list(CELLS)}, not {cell!r}")
        recurrent_network = CELLS[cell]  # nn.GRU, unless `cell` says otherwise
        self.embed = nn.Embedding(vocab_size, embedding, padding_idx=PADDING)
        self.gru = recurrent_network(embedding, hidden, layers)
        # We need a separate dropout layer. The trap: nn.GRU has a `dropout` argument too, but that
        # acts between layers, so with one layer it would do nothing.
        self.drop = nn.Dropout(dropout)
        self.head = nn.Linear(hidden, classes)

    def forward(self, tokens: Tensor) -> Tensor:
        """From tokens (batch, time) to a score for each class, called logits (batch, classes)."""
        vectors = self.embed(tokens.T)  # (time, batch, embedding): the GRU wants time first
        states, _ = self.gru(vectors)  # (time, batch, hidden)

        # We need each review's state at its last real token. The later states have also read
        # padding, and the amount of padding depends on the other reviews in the batch.
        lengths = (tokens != PADDING).sum(dim=1)  # (batch,)
        reviews = torch.arange(len(tokens))  # 0, 1, 2 …
        # For each review i, this takes states[lengths[i] - 1, i].
        final_states = states[lengths - 1, reviews]  # (batch, hidden)

        logits: Tensor = self.head(self.drop(final_states))
        return logits


# ---- Training -----------------------------------------------------------------------------------


def train_one(
    cfg: Mapping[str, Any],
    train: Examples,
    vocab: Vocabulary,
    seed: int,
    *,
    order_seed: int | None = None,
    mask_seed: int | None = None,
    watch: Watcher | None = None,
) -> nn.Module:
    """Build a model, and train it. `cfg` holds lr and epochs, and any of the other knobs.

    `seed` sets the initial weights. It also sets the order of the data and the dropout masks,
    unless those are given seeds of their own. `watch` is called with the model before training, and
    after each epoch.
    """
    setting = setting_of(cfg)  # the same values, as setting.hidden and so on, with the defaults
    if order_seed is None:
        order_seed = seed
    if mask_seed is None:
        mask_seed = seed
    highest_label = max((label for _, label in train), default=0)

    set_seed(seed)
    with one_thread():
        model = GRUClassifier(
            len(vocab),
            setting.hidden,
            setting.dropout,
            classes=max(2, highest_label + 1),
            cell=setting.cell,
            layers=setting.layers,
            embedding=setting.embedding,
        )

    torch.manual_seed(scrambled(mask_seed))  # dropout draws its masks from torch's generator
    train_classifier(model, train, vocab, setting.epochs, setting.lr, order_seed, setting, watch)
    return model


def train_classifier(
    model: nn.Module,
    data: Examples,
    vocab: Vocabulary,
    epochs: int,
    lr: float,
    seed: int,
    setting: Setting | None = None,
    watch: Watcher | None = None,
) -> None:
    """The training loop. `seed` sets the order of the data.

    From `setting` we read only the knobs that are not arguments here, such as the batch size.
    """
    if epochs < 0:
        raise ValueError(f"epochs must be 0 or more, not {epochs}")
    if setting is None:  # then those knobs have their defaults
        setting = Setting(lr=lr, epochs=epochs)
    order_rng = np.random.default_rng(seed)
    optimizer = make_optimizer(model, setting.optimizer, lr, setting.weight_decay)

    model.train()  # training mode, in which dropout is on
    with one_thread():
        if watch is not None:
            watch(model)
        for _ in range(epochs):
            order = order_rng.permutation(len(data))  # a new order for every epoch
            for tokens, labels in make_batches(data, vocab, setting.batch_size, order=order):
                optimizer.zero_grad()
                loss = nn.functional.cross_entropy(model(tokens), labels)
                loss.backward()  # type: ignore[no-untyped-call]
                optimizer.step()
            if watch is not None:
                watch(model)


def make_batches(
    data: Examples,
    vocab: Vocabulary,
    batch_size: int,
    shuffle: bool = True,
    *,
    order: Iterable[int] | None = None,
) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield batches of tokens (batch, time) and their labels (batch,).

    `order` lists the positions of the examples, in the order in which to take them. Without it,
    `shuffle` chooses between a random order and the order of `data`.
    """
    if len(data) == 0 or batch_size < 1:
        raise ValueError(f"data is empty, or batch_size ({batch_size}) is below 1")
    if order is None:
        order = list(range(len(data)))
        if shuffle:
            order = random.sample(order, len(order))
    examples = [data[i] for i in order]

    for start in range(0, len(examples), batch_size):
        batch = examples[start : start + batch_size]
        reviews = [vocab.encode(text) for text, _ in batch]
        labels = [label for _, label in batch]
        longest = max(len(review) for review in reviews)
        tokens = np.full((len(batch), longest), PADDING, dtype=np.int64)
        for row, review in enumerate(reviews):
            tokens[row, : len(review)] = review
        yield torch.from_numpy(tokens), torch.tensor(labels)


def make_optimizer(model: nn.Module, name: str, lr: float, decay: float) -> torch.optim.Optimizer:
    if name == "sgd":
        return torch.optim.SGD(model.parameters(), lr, weight_decay=decay)
    if name == "adam":
        return torch.optim.Adam(model.parameters(), lr, weight_decay=decay, fused=can_fuse(model))
    # Adam adds the decay to the gradient, and then rescales both. AdamW shrinks the weights
    # directly. So the same value of `decay` can act far more strongly in Adam.
    if name == "adamw":
        return torch.optim.AdamW(model.parameters(), lr, weight_decay=decay, fused=can_fuse(model))
    raise ValueError(f"optimizer must be adam, adamw or sgd, not {name!r}")


def can_fuse(model: nn.Module) -> bool:
    """Whether we can use "fused" Adam, which is quicker because it updates all weights at once.

    The trap: without any error, it goes wrong on weights that are a slice of a larger tensor.
    """
    if torch.__version__ < "2.4":
        return False
    for weights in model.parameters():
        is_not_built_yet = isinstance(weights, nn.UninitializedParameter)  # as in nn.LazyLinear
        if is_not_built_yet or not weights.is_contiguous():
            return False
    return True


# ---- Testing ------------------------------------------------------------------------------------


def predictions(model: nn.Module, data: Examples, vocab: Vocabulary) -> NDArray[np.int64]:
    """Mark each example: 1 if the model's prediction is right, and 0 if it is wrong."""
    # Reviews of similar length need less padding, so we test them from shortest to longest.
    lengths = [len(vocab.encode(text)) for text, _ in data]
    order = np.argsort(lengths, kind="stable")

    was_training = model.training
    model.eval()  # the trap: in training mode, dropout would make the marks random
    is_right = []
    # `fork_rng` restores torch's generator afterwards, so testing cannot change the later masks.
    with one_thread(), torch.no_grad(), torch.random.fork_rng(devices=[]):
        for tokens, labels in make_batches(data, vocab, TEST_BATCH_SIZE, order=order):
            predicted = model(tokens).argmax(dim=1)  # (batch,)
            is_right += (predicted == labels).tolist()
    model.train(was_training)

    marks = np.zeros(len(data), dtype=np.int64)
    marks[order] = is_right  # back into the order of `data`
    return marks


# ---- Reproducibility ----------------------------------------------------------------------------


def set_seed(seed: int) -> None:
    """Seed the global random number generators of Python, NumPy and torch."""
    random.seed(seed)
    np.random.seed(seed)
    torch.manual_seed(seed)


def scrambled(seed: int) -> int:
    """Another seed, which follows from this one but gives unrelated random numbers.

    With the same seed, the dropout masks would reuse the numbers that made the initial weights.
    """
    mixer = np.random.SeedSequence([seed, 1])  # NumPy's tool for deriving one seed from another
    return int(mixer.generate_state(1)[0])


@contextmanager
def one_thread() -> Iterator[None]:
    """Inside `with one_thread():`, torch computes on a single thread.

    Several threads would each add up part of a sum. Floats that are added in another order are
    rounded differently, so the result would depend on the number of threads.
    """
    threads_before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield  # the code inside the `with` runs here
    finally:
        torch.set_num_threads(threads_before)


def fingerprint(model: nn.Module) -> str:
    """The SHA-256 hash of all the weights. If one bit of one weight changes, so does the hash."""
    digest = hashlib.sha256()
    for weights in model.state_dict().values():
        as_bytes = weights.contiguous().flatten().view(torch.uint8)  # whatever their type is
        digest.update(as_bytes.numpy().tobytes())
    return digest.hexdigest()
