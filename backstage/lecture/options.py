"""The script's settings with the flags applied."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from backstage.common.command_line import checked_whole_number, not_allowed
from backstage.common.words import BadInput, tr
from backstage.lecture.flags import Flags, Script, checked_test_size, checked_train_size, read_flags
from backstage.lecture.own_text import TextFile, as_data, read_text_file
from backstage.lecture.runs import Config, Data
from backstage.lecture.settings import as_words, check_tries, checked_setting, each_try
from classifiers import Setting

MAX_MARKS = 10_000_000  # seeds × test examples, which the verdict holds as one table
FURTHER_NAMES = "CDEFGHIJKLM"  # enough for MOST_TRIES


@dataclass(frozen=True)
class Options:
    a: Config
    b: Config
    further: dict[str, Config]  # by their names: C, D and so on
    seeds: range
    alpha: float
    train_size: int
    train_seed: int
    test_size: int
    text_file: TextFile | None  # the rows of --data, if that was given,
    own_text: Data | None  # and the data that we made of them
    demos: set[int]
    script: Script
    flags: Flags

    @property
    def is_whole_hour(self) -> bool:
        return not self.flags.demo

    @property
    def settings(self) -> dict[str, Config]:
        return {"A": self.a, "B": self.b, **self.further}

    @property
    def knobs(self) -> list[str]:
        """The knobs worth a mention: the script sets them, or they are not at their default."""
        in_the_script = [self.script.a, self.script.b, *self.script.further]
        names = []
        for knob in fields(Setting):
            is_in_the_script = any(knob.name in cfg for cfg in in_the_script)
            values = [cfg[knob.name] for cfg in self.settings.values()]
            if is_in_the_script or any(value != knob.default for value in values):
                names.append(knob.name)
        return names


def read_options(
    words: Sequence[str], script: Script, text_file: TextFile | None = None
) -> Options:
    """The prompt passes on `text_file`, so that all its tries have the same text."""
    flags = read_flags(words, script)
    a = checked_setting("A", script.a | _changes(flags.a))
    b, *further = _rivals_of(a, flags, script)
    test_size = flags.test_size or checked_test_size(script.test_size)
    own_text = None
    if flags.data is not None:
        text_file = text_file or read_text_file(flags.data, flags)
        own_text = as_data(text_file, flags)
    _check_marks(flags.seeds, test_size if own_text is None else len(own_text.test))
    return Options(
        a=a,
        b=b,
        further=dict(zip(FURTHER_NAMES, further, strict=False)),
        seeds=range(flags.first_seed, flags.first_seed + flags.seeds),
        alpha=flags.alpha,
        train_size=flags.train_size or checked_train_size(script.train_size),
        train_seed=flags.train_seed,
        test_size=test_size,
        text_file=text_file,
        own_text=own_text,
        demos=set(flags.demo or script.demos),
        script=script,
        flags=flags,
    )


def _rivals_of(a: Config, flags: Flags, script: Script) -> list[Config]:
    """B, and then the further settings. One that repeats an earlier setting is no new try."""
    lists = as_words(_changes(flags.b))
    from_b = [checked_setting("B", script.b | _changes([words])) for words in each_try(lists)]
    b = next((cfg for cfg in from_b if cfg != a), a)  # a sweep often begins at A's own value

    if not all(isinstance(cfg, dict) for cfg in script.further):
        raise not_allowed("FURTHER", tr("a list of dicts"), script.further)
    further = [a | _changes([words]) for flag in flags.further for words in each_try(flag)]
    further += script.further
    rivals = [b]
    for cfg in from_b + [checked_setting(tr("a further setting"), cfg) for cfg in further]:
        if cfg != a and cfg not in rivals:
            rivals.append(cfg)
    check_tries(len(rivals))
    return rivals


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
