"""The lecture in a notebook: figures inline, and workers that stay warm from cell to cell."""

from collections.abc import Mapping, Sequence
from typing import Any

from lecture_support.experiment.classroom import Outline, give_with
from lecture_support.experiment.pool import Pool
from lecture_support.experiment.runs import Runs
from lecture_support.stage import BadInput, Failure, arguments, commands, narration, page, terminal
from lecture_support.stage.blocks import Block, Picture, Verbatim
from lecture_support.stage.errors import one_line

_pool = Pool()  # its workers end with this process


class _Refusal(ValueError):
    """IPython shows this as its one line, without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def give_inline(
    outline: Outline, flags: str | Sequence[str], script: Mapping[str, Any]
) -> tuple[Runs, Runs]:
    try:
        words = arguments.start(commands.split(flags) if isinstance(flags, str) else flags)
        with narration.shown_on(_display if arguments.in_notebook() else terminal.show):
            a, b = give_with(_pool, outline, words, script, both=True)
    except (BadInput, Failure) as error:
        raise _Refusal(one_line(error)) from None
    return a, b


def _display(block: Block) -> None:
    from IPython.display import display

    lines = terminal.lines(block)
    forms = {"text/plain": "\n".join(lines)}
    if isinstance(block, Picture) and page.can_draw():
        forms["image/svg+xml"] = page.svg(block)
    else:
        text = page.as_html(Verbatim(lines) if isinstance(block, Picture) else block, "h3")
        text = text.replace('class="conclusion"', 'style="font-weight: bold"')
        text = text.replace('class="question"', 'style="font-style: italic"')
        # Or Jupyter would take a user's $x$ for a formula.
        forms["text/html"] = f'<div class="tex2jax_ignore mathjax_ignore">{text}</div>'
    display(forms, raw=True)  # type: ignore[no-untyped-call]
