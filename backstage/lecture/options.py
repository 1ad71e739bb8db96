"""The script's settings with the flags applied."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from backstage.common.command_line import checked_whole_number
from backstage.common.words import BadInput, tr
from backstage.lecture.flags import Flags, Script, checked_test_size, checked_train_size, read_flags
from backstage.lecture.own_text import read_data
from backstage.lecture.runs import Config, Data
from backstage.lecture.settings import checked_setting
from classifiers import Setting

MAX_MARKS = 10_000_000  # seeds × test examples, which the verdict holds as one table


@dataclass(frozen=True)
class Options:
    a: Config
    b: Config
    seeds: range
    alpha: float
    train_size: int
    train_seed: int
    test_size: int
    own_text: Data | None  # the data of --data, if that was given
    demos: set[int]
    script: Script
    flags: Flags

    @property
    def is_whole_hour(self) -> bool:
        return not self.flags.demo

    @property
    def knobs(self) -> list[str]:
        """The knobs worth a mention: the script sets them, or they are not at their default."""
        names = []
        for knob in fields(Setting):
            is_in_the_script = knob.name in self.script.a or knob.name in self.script.b
            is_at_its_default = self.a[knob.name] == self.b[knob.name] == knob.default
            if is_in_the_script or not is_at_its_default:
                names.append(knob.name)
        return names


def read_options(words: Sequence[str], script: Script) -> Options:
    flags = read_flags(words, script)
    a = checked_setting("A", script.a | _changes(flags.a))
    b = checked_setting("B", script.b | _changes(flags.b))
    test_size = flags.test_size or checked_test_size(script.test_size)
    own_text = None if flags.data is None else read_data(flags.data, flags)
    _check_marks(flags.seeds, test_size if own_text is None else len(own_text.test))
    return Options(
        a=a,
        b=b,
        seeds=range(flags.first_seed, flags.first_seed + flags.seeds),
        alpha=flags.alpha,
        train_size=flags.train_size or checked_train_size(script.train_size),
        train_seed=flags.train_seed,
        test_size=test_size,
        own_text=own_text,
        demos=set(flags.demo or script.demos),
        script=script,
        flags=flags,
    )


def _check_marks(seeds: int, test_size: int) -> None:
    checked_whole_number(tr("seeds × test size"), seeds * test_size, 1, MAX_MARKS)


def _changes(flags: Sequence[Sequence[str]]) -> dict[str, str]:
    """The KEY=VALUE words of each --a, or of each --b. As with any flag, a later one wins."""
    changes: dict[str, str] = {}
    for words in flags:
        in_this_flag: dict[str, str] = {}
        for word in words:
            key, _, value = word.partition("=")
            if key in in_this_flag and in_this_flag[key] != value:
                raise BadInput("{key} is given two values. Keep one.", key=key)
            in_this_flag[key] = value
        changes.update(in_this_flag)
    return changes
