"""The lecture in a notebook: figures inline, and workers that stay warm from cell to cell."""

import builtins
from collections.abc import Sequence

from lecture_support import course, handout, narration, training
from lecture_support.command_line import words_of
from lecture_support.flags import Script, read_flags
from lecture_support.live import split
from lecture_support.runs import Runs


def give_inline(
    demos: course.Demos, experiment: course.Experiment, script: Script, flags: Sequence[str]
) -> tuple[Runs, Runs]:
    o = read_flags(words_of(split(flags) if isinstance(flags, str) else flags), script)
    has_kernel = hasattr(getattr(builtins, "get_ipython", object)(), "kernel")
    if o.flags.jobs != training.state.jobs:
        training.stop_workers()
    try:
        with narration.shown_on(*[_display] if has_kernel else narration.viewers):
            course.present(demos, experiment, o)
            _, a, b = experiment(o)
            return training.train_all(a), training.train_all(b)
    except BaseException:
        training.stop_workers()
        raise


def _display(block: narration.Block) -> None:
    from IPython.display import display

    text = "\n".join(narration.as_lines(block))
    forms = {"text/plain": text, "text/html": handout.for_a_notebook([block])}
    display(forms, raw=True)  # type: ignore[no-untyped-call]
