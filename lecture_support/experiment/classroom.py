"""Giving a lecture: read the flags, train what its outline needs, and go through the outline."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lecture_support.experiment import caveats, saving
from lecture_support.experiment.corpus import Corpus
from lecture_support.experiment.exhibits import describe
from lecture_support.experiment.flags import read_flags
from lecture_support.experiment.own_text import load_corpus
from lecture_support.experiment.pool import Pool
from lecture_support.experiment.runs import Plan, Runs, plans
from lecture_support.experiment.settings import Options
from lecture_support.experiment.training import Trainer, training
from lecture_support.stage import BadInput, arguments, listed, plain_errors, say, terminal


@dataclass(frozen=True)
class Part:
    """A line of the outline."""

    number: int | None
    function: Callable[..., None]
    arguments: tuple[Any, ...]

    @property
    def needs(self) -> list[list[Plan]]:
        groups = (each.values() if isinstance(each, dict) else [each] for each in self.arguments)
        return [each for group in groups for each in group if _are_plans(each)]


Outline = Callable[[Options], Sequence[Part]]


def demo(number: int, function: Callable[..., None], *arguments: Any) -> Part:
    """A part that --demo can choose. A list of plans, even in a dict, arrives as `Runs`."""
    return Part(number, function, arguments)


def part(function: Callable[..., None], *arguments: Any) -> Part:
    """A part that is given whenever the chosen demos train all that it needs."""
    return Part(None, function, arguments)


def give(outline: Outline, argv: Sequence[str] | None, script: Mapping[str, Any]) -> None:
    """`argv` holds the flags, and `script` the settings at the top of the lecture."""
    pool = Pool()
    with plain_errors():
        try:
            give_with(pool, outline, arguments.start(argv), script)
        finally:
            pool.stop()


def give_with(
    pool: Pool, outline: Outline, words: Sequence[str], script: Mapping[str, Any]
) -> None:
    options = read_flags(words, script)
    parts = _chosen(outline(options), options.demos)
    if options.pause:
        terminal.check_keyboard()
    saving.check_targets(options)
    corpus = load_corpus(options)
    terminal.begin(options.pause, has_files_to_write=options.save is not None)

    wanted = [plan for each in parts for group in each.needs for plan in group]
    demos = [each for each in parts if each.number is not None]
    # Training goes on in the background, and each part waits only for its own runs.
    with training(wanted, corpus, options, pool) as trainer:
        for each in parts:
            if each is demos[0]:
                _introduce(options, corpus, trainer)
            present(each, trainer.runs)
            if each is demos[-1]:
                _finish(options, trainer)


def present(each: Part, trained: Callable[[list[Plan]], Runs]) -> None:
    def ready(argument: Any) -> Any:
        if isinstance(argument, dict):
            return {name: ready(value) for name, value in argument.items()}
        return trained(argument) if _are_plans(argument) else argument

    each.function(*map(ready, each.arguments))
    caveats.on_training(*map(trained, each.needs))


def _are_plans(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], Plan)


def _chosen(parts: Sequence[Part], demos: frozenset[int]) -> list[Part]:
    numbers = [each.number for each in parts if each.number is not None]
    if unknown := demos - set(numbers):
        raise BadInput(
            "--demo: there is no demo {number} here. Use one of: {numbers}.",
            number=min(unknown),
            numbers=listed(numbers),
        )
    chosen = [each for each in parts if each.number in (demos or numbers)]
    trained = {id(group) for each in chosen for group in each.needs}
    return [
        each
        for each in parts
        if each in chosen or (each.number is None and set(map(id, each.needs)) <= trained)
    ]


def _introduce(options: Options, corpus: Corpus, trainer: Trainer) -> None:
    describe(options, corpus)
    known, new = len(trainer.remembered), len(trainer.missing)
    say(
        "{n:,} run(s): {known:,} remembered, {new:,} to train.", n=known + new, known=known, new=new
    )


def _finish(options: Options, trainer: Trainer) -> None:
    if trainer.missing:
        trainer.runs(trainer.missing)
        say(
            "{n:,} run(s) trained in {seconds:.1f} s.",
            n=len(trainer.missing),
            seconds=trainer.seconds,
        )
    have = {*trainer.remembered, *trainer.missing}
    sides = {
        name: trainer.runs([plan for plan in plans(setting, options.seeds) if plan in have])
        for name, setting in (("A", options.a), ("B", options.b))
    }
    saving.save(options, sides)
