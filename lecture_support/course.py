"""Giving a lecture: read the flags, go through the demos, save, and take questions."""

import builtins
import inspect
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from common_support import narration
from common_support.as_html import for_a_notebook
from common_support.blocks import Block, as_lines
from common_support.command_line import given_words, language_in, plain_errors
from common_support.handout import check_handout, write_handout
from common_support.terminal import screen
from common_support.wording import speak
from lecture_support.chinese import CHINESE
from lecture_support.flags import Script
from lecture_support.live import take_questions
from lecture_support.memory import Memory
from lecture_support.options import Experiment, Options, read_options
from lecture_support.questions import split_words
from lecture_support.runs import Runs
from lecture_support.saving import check_paths, save
from lecture_support.source_files import any_saved_since_start, loaded_files
from lecture_support.training import Trainer, training_with


@dataclass(frozen=True)
class Hour:
    script: Script
    experiment: Experiment
    outline: Callable[[Options], None]  # the function that calls the demos


def give_as_a_program(hour: Hour) -> None:
    """For a script or an installed command: with workers, and with remembered runs."""
    with plain_errors():
        options = _read_options(given_words(None), hour)
        trainer = _trainer_for_a_program(hour, options)
        with training_with(trainer):
            _present(hour, options, trainer)


def give_from_python(hour: Hour, argv: Sequence[str] | None) -> None:
    """For a caller in Python: in this process alone, and with nothing remembered."""
    with plain_errors():
        options = _read_options(given_words(argv), hour)
        trainer = _trainer_for_python()
        with training_with(trainer):
            _present(hour, options, trainer)


def give_in_a_notebook(hour: Hour, flags: str | Sequence[str]) -> tuple[Runs, Runs]:
    """As `give_from_python`, but bad input raises an error, and the runs of A and B come back."""
    words = split_words(flags) if isinstance(flags, str) else list(flags)
    options = _read_options(words, hour)
    trainer = _trainer_for_python()
    viewers = [_show_in_a_cell] if _is_in_a_notebook() else narration.viewers
    with narration.shown_on(*viewers), training_with(trainer):
        _present(hour, options, trainer)
        _, calls_a, calls_b = hour.experiment(options)
        return trainer.train_all(calls_a), trainer.train_all(calls_b)


def _read_options(words: list[str], hour: Hour) -> Options:
    speak(language_in(words), CHINESE)
    return read_options(words, hour.script)


def _trainer_for_python() -> Trainer:
    trainer = Trainer()
    trainer.require_unedited()
    return trainer


def _trainer_for_a_program(hour: Hour, options: Options) -> Trainer:
    # IPython's %run, a debugger and a profiler run a script from within a module of their own.
    running_modules = [frame for frame in traceback.extract_stack() if frame.name == "<module>"]
    if len(running_modules) > 1:
        return _trainer_for_python()

    script = hour.script.path.resolve()
    if any_saved_since_start(loaded_files(script)):  # a worker might load other code than we did
        return Trainer()
    outline = Path(inspect.getfile(hour.outline)).resolve()
    return Trainer(Memory(script, outline, options.flags.fresh), options.flags.jobs)


def _present(hour: Hour, options: Options, trainer: Trainer) -> None:
    flags = options.flags
    check_paths(flags)
    if flags.handout:
        check_handout(flags.handout)
    screen.pauses = flags.pause
    screen.must_finish = any([flags.save, flags.save_marks, flags.handout])
    screen.rows = 0

    shown: list[Block] = []
    with narration.shown_on(*narration.viewers, shown.append):
        hour.outline(options)
        save(options, hour.experiment, trainer)
    try:
        if flags.live:
            with narration.shown_on(*narration.viewers, shown.append):
                take_questions(options, hour.experiment, trainer)
    finally:  # the class keeps its handout, even if a question ends in a traceback or in Ctrl-C
        if flags.handout:
            write_handout(flags.handout, shown)


def _is_in_a_notebook() -> bool:
    get_ipython = getattr(builtins, "get_ipython", None)
    return get_ipython is not None and hasattr(get_ipython(), "kernel")


def _show_in_a_cell(block: Block) -> None:
    from IPython.display import display  # which only a notebook is sure to have

    forms = {"text/plain": "\n".join(as_lines(block)), "text/html": for_a_notebook([block])}
    display(forms, raw=True)  # type: ignore[no-untyped-call]
