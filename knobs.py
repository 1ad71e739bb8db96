"""The knobs (hyperparameters, 超参数) that make up a setting. Adding one takes two edits:

1. Declare it below:          smoothing: float = knob(0.0, at_least=0, below=1)
2. Use it in classifiers.py:  setting.smoothing

`--b dropout=0 smoothing=0.1` then works, and its checks, the narration, the record, remembered runs
and --save all follow.
"""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, get_type_hints


def knob(default: Any = MISSING, **limits: Any) -> Any:
    """A default, and what the lecture allows: at_least, above, at_most, below, or among."""
    return field(default=default, metadata=limits)


@dataclass(frozen=True, kw_only=True)
class Setting:
    """A knob may be an int, a float, a str or a bool. Those without a default must be given."""

    hidden: int = knob(at_least=1, at_most=1024)  # the size of the recurrent state
    dropout: float = knob(at_least=0, below=1)  # the share of the last state zeroed in training
    lr: float = knob(above=0, at_most=1_000_000)  # the learning rate
    epochs: int = knob(at_least=1, at_most=1000)  # passes over the training data

    cell: str = knob("gru", among=("gru", "lstm", "rnn"))  # the kind of recurrent network
    layers: int = knob(1, at_least=1, at_most=8)  # of that network
    embedding: int = knob(32, at_least=1, at_most=1024)  # the size of a word's vector
    batch_size: int = knob(32, at_least=1, at_most=4096)  # examples in a training step
    optimizer: str = knob("adam", among=("adam", "sgd"))  # SGD needs a far larger lr than Adam
    weight_decay: float = knob(0.0, at_least=0, at_most=1000)  # an L2 penalty on the weights


def setting_of(cfg: Mapping[str, Any]) -> Setting:
    """Turn a dict into a Setting. The trap: a misspelt key, if ignored, trains the default."""
    kinds = get_type_hints(Setting)
    needed = [each.name for each in fields(Setting) if each.default is MISSING]
    if not set(needed) <= set(cfg) <= set(kinds):
        others = [name for name in kinds if name not in needed]
        raise ValueError(f"cfg must hold {needed} and may hold {others}, not {list(cfg)}")
    return Setting(**{name: kinds[name](value) for name, value in cfg.items()})
