"""Giving a lecture: read the flags, go through the demos, save, and take questions."""

import builtins
import traceback
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from common_support import narration
from common_support.as_html import for_a_notebook
from common_support.blocks import Block, as_lines
from common_support.command_line import given_words, language_in, plain_errors
from common_support.handout import check_handout, writing_a_handout
from common_support.terminal import screen
from common_support.wording import speak, tr
from lecture_support.chinese import CHINESE
from lecture_support.flags import Script
from lecture_support.live import take_questions
from lecture_support.options import Options, read_options
from lecture_support.questions import split_words
from lecture_support.runs import Config, Data, Runs
from lecture_support.saving import check_paths, saving
from lecture_support.source_files import require_unedited
from lecture_support.training import Trainer, finish, training_with
from lecture_support.workers import Workers


@dataclass(frozen=True)
class Hour:
    title: str
    script: Script
    make_data: Callable[[Options], Data]
    train_runs: Callable[[Config, range, Data], Runs]
    outline: Callable[[Options], None]  # the function that calls the demos

    def a_and_b(self, options: Options) -> tuple[Runs, Runs]:
        """These are the outline's own runs, since a call with the same arguments is made once."""
        data = self.make_data(options)
        a = self.train_runs(options.a, options.seeds, data)
        b = self.train_runs(options.b, options.seeds, data)
        return a, b


def give_as_a_program(hour: Hour) -> None:
    """For a script or an installed command, which may train on several cores."""
    with plain_errors():
        options = _read_options(given_words(None), hour)
        trainer = _trainer_for_a_program(options.flags.jobs)
        with training_with(trainer):
            _present(hour, options, trainer)


def give_from_python(hour: Hour, argv: Sequence[str] | None) -> None:
    """For a caller in Python, who may have changed the code in memory. No worker would see that."""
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
        a, b = hour.a_and_b(options)
        finish([*a.jobs, *b.jobs])  # now, because the next cell may change the model
        return a, b


def _read_options(words: list[str], hour: Hour) -> Options:
    speak(language_in(words), CHINESE)
    return read_options(words, hour.script)


def _trainer_for_python() -> Trainer:
    require_unedited(with_main=False)  # %run reads the script anew each time
    return Trainer()


def _trainer_for_a_program(jobs: int) -> Trainer:
    # IPython's %run, a debugger and a profiler run a script from within a module of their own.
    running_modules = [frame for frame in traceback.extract_stack() if frame.name == "<module>"]
    if len(running_modules) > 1:
        return _trainer_for_python()
    workers = Workers(jobs - 1) if jobs > 1 else None
    return Trainer(is_a_program=True, workers=workers)


def _present(hour: Hour, options: Options, trainer: Trainer) -> None:
    flags = options.flags
    check_paths(flags)
    if flags.handout:
        check_handout(flags.handout)
    screen.pauses = flags.pause
    screen.on_pause = trainer.begin_workers  # they train while the class thinks
    screen.must_finish = any([flags.save, flags.save_marks, flags.handout])
    screen.rows = 0

    # The files are written as the lecture goes, so they are there however it ends.
    with ExitStack() as outputs:
        if flags.handout:
            outputs.enter_context(writing_a_handout(flags.handout, tr(hour.title)))
        if flags.save or flags.save_marks:
            with saving(*hour.a_and_b(options), options):
                hour.outline(options)
        else:
            hour.outline(options)
        if flags.live:
            take_questions(options, hour.a_and_b, trainer)


def _is_in_a_notebook() -> bool:
    get_ipython = getattr(builtins, "get_ipython", None)
    return get_ipython is not None and hasattr(get_ipython(), "kernel")


def _show_in_a_cell(block: Block) -> None:
    from IPython.display import display  # which only a notebook is sure to have

    forms = {"text/plain": "\n".join(as_lines(block)), "text/html": for_a_notebook([block])}
    display(forms, raw=True)  # type: ignore[no-untyped-call]
