"""Giving a lecture: read the flags, go through the demos, and then save or take questions."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from lecture_support import training
from lecture_support.command_line import plain_errors, words_of
from lecture_support.flags import Options, Script, read_flags
from lecture_support.narration import screen
from lecture_support.runs import Call, Data

Demos = Callable[[Options], None]
Experiment = Callable[[Options], tuple[Data, list[Call], list[Call]]]  # the calls for A and for B


def give(demos: Demos, experiment: Experiment, script: Script, argv: Sequence[str] | None) -> None:
    with plain_errors():
        try:
            present(demos, experiment, read_flags(words_of(argv), script))
        finally:
            training.stop_workers()


def present(demos: Demos, experiment: Experiment, o: Options) -> None:
    """Each extra is imported only if it is asked for."""
    flags, saves = o.flags, o.flags.save is not None or o.flags.save_marks is not None
    screen.pausing, screen.must_finish, screen.rows = flags.pause, saves or bool(flags.handout), 0
    training.state.jobs, training.state.fresh, training.state.runs = flags.jobs, flags.fresh, {}
    with ExitStack() as stack:
        if saves:
            from lecture_support import saving

            saving.check(o)
        if flags.handout is not None:
            from lecture_support import handout

            stack.enter_context(handout.recording(flags.handout))
        demos(o)
        if saves:
            saving.save(o, *experiment(o)[1:])
        if flags.live:
            from lecture_support import live

            if live.what_if(o, experiment):  # Ctrl-C ended it
                stack.close()  # the handout is written all the same
                raise KeyboardInterrupt
