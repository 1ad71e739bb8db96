"""Giving a lecture: read the flags, go through the demos, save, and take questions."""

import builtins
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from backstage.common.as_html import for_a_notebook
from backstage.common.blocks import Block, as_lines
from backstage.common.command_line import given_words, language_in, plain_errors
from backstage.common.handout import writing_a_handout
from backstage.common.narration import Audience, speaking_to
from backstage.common.terminal import Terminal
from backstage.common.words import BadInput, speaking, tr
from backstage.lecture.chinese import CHINESE
from backstage.lecture.flags import Script as Script  # the page fills it in
from backstage.lecture.live import take_questions
from backstage.lecture.options import Options, read_options
from backstage.lecture.runs import Config, Data, Runs
from backstage.lecture.saving import check_paths, saving
from backstage.lecture.source_files import require_unedited
from backstage.lecture.training import Trainer, finish, training_with
from backstage.lecture.typed_changes import split_words
from backstage.lecture.workers import Workers


@dataclass(frozen=True)
class Hour:
    title: str
    script: Script
    make_data: Callable[[Options], Data]
    train_runs: Callable[[Config, range, Data], Runs]
    outline: Callable[[Options], None]  # the function that calls the demos

    def runs_of(self, options: Options) -> dict[str, Runs]:
        """Each setting's runs. They are the outline's own, since no call is made twice."""
        data = self.make_data(options)
        settings = options.settings
        return {name: self.train_runs(settings[name], options.seeds, data) for name in settings}


def file_of(outline: Callable[[Options], None]) -> Path:
    """The script that holds this function."""
    if "__file__" not in outline.__globals__:  # it was pasted into a cell
        raise BadInput("This script must be run from its file. In a notebook, open lecture.ipynb.")
    return Path(outline.__globals__["__file__"])


def as_a_program(hour: Hour) -> None:
    """For a script or an installed command, which may train on several cores."""
    # When Python itself runs a file, it sets __loader__. IPython's %run, a debugger and a profiler
    # do not. They run the file inside a program of their own, which may have changed our code.
    if hour.outline.__globals__.get("__loader__") is None:
        from_python(hour, argv=None)
        return
    words = given_words(None)
    with speaking(language_in(words), CHINESE), plain_errors():
        options = read_options(words, hour.script)
        jobs = options.flags.jobs
        trainer = Trainer(is_a_program=True, workers=Workers(jobs - 1) if jobs > 1 else None)
        with training_with(trainer):
            _present(hour, options, trainer)


def from_python(hour: Hour, argv: Sequence[str] | None) -> None:
    """For a caller in Python, who may have changed the code in memory. No worker would see that."""
    words = given_words(argv)
    with speaking(language_in(words), CHINESE), plain_errors():
        options = read_options(words, hour.script)
        trainer = _trainer_for_python()
        with training_with(trainer):
            _present(hour, options, trainer)


def in_a_notebook(hour: Hour, flags: str | Sequence[str]) -> tuple[Runs, Runs]:
    """As `from_python`, but bad input raises an error, and the runs of A and B come back."""
    words = split_words(flags) if isinstance(flags, str) else list(flags)
    with speaking(language_in(words), CHINESE):
        options = read_options(words, hour.script)
        trainer = _trainer_for_python()
        with training_with(trainer):
            _present(hour, options, trainer, in_a_cell=_is_in_a_notebook())
            a, b, *_ = hour.runs_of(options).values()
            finish([*a.jobs, *b.jobs])  # now, because the next cell may change the model
    return a, b


def _trainer_for_python() -> Trainer:
    require_unedited(with_main=False)  # %run reads the script anew each time
    return Trainer()


def _present(hour: Hour, options: Options, trainer: Trainer, in_a_cell: bool = False) -> None:
    flags = options.flags
    check_paths(flags)
    terminal = Terminal(
        pauses=flags.pause,
        on_pause=trainer.begin_workers,  # they train while the class thinks
        must_finish=any([flags.save, flags.save_marks, flags.handout]),
    )
    viewer = _show_in_a_cell if in_a_cell else terminal.show

    # The files are written as the lecture goes, so they are there however it ends.
    with speaking_to(Audience([viewer], terminal.pause)), ExitStack() as outputs:
        if flags.handout:
            outputs.enter_context(writing_a_handout(flags.handout, tr(hour.title)))
        if flags.save or flags.save_marks:
            with saving(hour.runs_of(options), options):
                hour.outline(options)
        else:
            hour.outline(options)
        if flags.live:
            take_questions(options, hour.runs_of, trainer, terminal)


def _is_in_a_notebook() -> bool:
    get_ipython = getattr(builtins, "get_ipython", None)
    return get_ipython is not None and hasattr(get_ipython(), "kernel")


def _show_in_a_cell(block: Block) -> None:
    from IPython.display import display  # which only a notebook is sure to have

    forms = {"text/plain": "\n".join(as_lines(block)), "text/html": for_a_notebook([block])}
    display(forms, raw=True)  # type: ignore[no-untyped-call]
