"""The knobs (hyperparameters, 超参数) that make up a setting. Adding one takes two edits:

1. Declare it below:          smoothing: float = knob(0.0, at_least=0, below=1)
2. Use it in classifiers.py:  setting.smoothing

Then `--b dropout=0 smoothing=0.1` works. The lecture checks the value, names it in what it says,
and writes it with --save.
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
