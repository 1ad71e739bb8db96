"""Giving a lecture: read the flags, train what its outline needs, and go through the outline."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lecture_support.experiment import caveats, live, saving
from lecture_support.experiment.corpus import Corpus
from lecture_support.experiment.exhibits import describe
from lecture_support.experiment.flags import read_flags
from lecture_support.experiment.own_text import load_corpus
from lecture_support.experiment.pool import Pool
from lecture_support.experiment.runs import Plan, Runs, plans
from lecture_support.experiment.settings import Options, check_marks
from lecture_support.experiment.training import Kept, Trainer, training
from lecture_support.files import handout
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
    pool: Pool,
    outline: Outline,
    words: Sequence[str],
    script: Mapping[str, Any],
    both: bool = False,
) -> tuple[Runs, Runs]:
    """Returns the runs of A and B that the demos needed, or all of them if `both`."""
    options = read_flags(words, script)
    parts = _chosen(outline(options), options.demos)
    if options.pause or options.live:
        terminal.check_keyboard()
    corpus = load_corpus(options)
    saving.check_targets(options, corpus)
    files = options.save, options.save_marks, options.handout
    terminal.begin(options.pause, has_files_to_write=any(files))
    if options.live or both:
        pool.start(options.jobs)  # they warm up while the class listens

    kept: Kept = {}
    wanted = [plan for each in parts for group in each.needs for plan in group]
    if both or options.save_marks:
        wanted += [plan for side in _sides(options, wanted) for plan in side]
    demos = [each for each in parts if each.number is not None]
    with handout.recording(options.handout):
        # Training goes on in the background, and each part waits only for its own runs.
        with training(wanted, corpus, options, pool, kept) as trainer:
            for each in parts:
                if each is demos[0]:
                    _introduce(options, corpus, trainer)
                present(each, trainer.runs)
                if each is demos[-1]:
                    a, b = _finish(options, trainer)

        def trained(asked: Options) -> tuple[Runs, Runs]:
            return _both_sides(asked, corpus if _same_data(asked, options) else None, pool, kept)

        seen = (a, b) if len(a) == len(b) == len(options.seeds) else None
        interrupted = options.live and live.what_if(words, script, trained, seen)
    if interrupted:
        raise KeyboardInterrupt  # only now, so that the handout is written
    return a, b


def _sides(options: Options, wanted: Iterable[Plan] = ()) -> list[list[Plan]]:
    """The plans of A and of B. A run with a curve is the same run, so it serves if it is wanted."""
    there = set(wanted)
    return [
        [
            curved if curved in there and plan not in there else plan
            for plan in plans(setting, options.seeds)
            for curved in [replace(plan, curve=True)]
        ]
        for setting in (options.a, options.b)
    ]


def _same_data(one: Options, other: Options) -> bool:
    return (one.train_size, one.test_size) == (other.train_size, other.test_size)


def _both_sides(
    options: Options, corpus: Corpus | None, pool: Pool, kept: Kept
) -> tuple[Runs, Runs]:
    corpus = corpus or load_corpus(options)
    check_marks(len(options.seeds), len(corpus.test))
    a, b = _sides(options)
    try:
        with training(a + b, corpus, options, pool, kept) as trainer:
            return trainer.runs(a), trainer.runs(b)
    finally:
        pool.start(options.jobs)  # if Ctrl-C or a failure has ended them, warm up others now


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


def _finish(options: Options, trainer: Trainer) -> tuple[Runs, Runs]:
    if trainer.missing:
        trainer.runs(trainer.missing)
        say(
            "{n:,} run(s) trained in {seconds:.1f} s.",
            n=len(trainer.missing),
            seconds=trainer.seconds,
        )
    have = {*trainer.remembered, *trainer.missing}
    a, b = (trainer.runs([plan for plan in side if plan in have]) for side in _sides(options, have))
    saving.save(options, {"A": a, "B": b})
    return a, b
