"""What a demo calls to speak, as in say("We trained {k} seed(s).", k=10).

A sentence is a template with its fields apart, so that it can be looked up in Chinese.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

from backstage.common.blocks import Block, Table, Text
from backstage.common.layout import WIDTH, width
from backstage.common.terminal import Terminal
from backstage.common.words import tr as tr  # a demo imports it from here, with `say`

Viewer = Callable[[Block], None]


@dataclass(frozen=True)
class Audience:
    """Where the narration goes."""

    viewers: Sequence[Viewer]  # each of them is given every block, in this order
    pause: Callable[[], None] | None = None  # it waits until the class has voted


# Each thread has its own. Outside a lecture there is none, and a demo simply prints.
_audience: ContextVar[Audience | None] = ContextVar("audience", default=None)


def _current_audience() -> Audience:
    return _audience.get() or Audience([Terminal().show])


@contextmanager
def speaking_to(audience: Audience) -> Iterator[None]:
    before = _audience.set(audience)
    try:
        yield
    finally:
        _audience.reset(before)


def also_shown_on(viewer: Viewer) -> AbstractContextManager[None]:
    """For a while, send each block to this viewer too, once the others have had it."""
    audience = _current_audience()
    return speaking_to(replace(audience, viewers=[*audience.viewers, viewer]))


def show(block: Block) -> None:
    for viewer in _current_audience().viewers:
        viewer(block)


def heading(template: str, /, **fields: object) -> None:
    show(Text(tr(template, **fields), "heading"))


def ask(template: str, /, **fields: object) -> None:
    """A question for the class. With --pause, the lecture stops here until they have voted."""
    show(Text(tr(template, **fields), "question"))
    pause = _current_audience().pause
    if pause is not None:
        pause()


def say(template: str, /, **fields: object) -> None:
    show(paragraph(template, **fields))


def conclude(template: str, /, **fields: object) -> None:
    show(conclusion(template, **fields))


def aside(template: str, /, **fields: object) -> None:
    """A message for whoever runs the program, such as where a file went. No handout has it."""
    show(Text(tr(template, **fields), "aside"))


def verbatim(text: str) -> None:
    show(Text(text, "verbatim"))


def table(header: str, rows: Iterable[Iterable[object]], text_columns: int = 1) -> None:
    show(table_of(header, rows, text_columns))


def wide_table(rows: Mapping[str, Iterable[object]]) -> None:
    """A table with a column for each seed or epoch. If there are many, it continues below."""
    cells = {name: [str(cell) for cell in row] for name, row in rows.items()}
    columns = max(len(row) for row in cells.values())
    widest_name = max(width(name) for name in cells)
    widest_cell = max(width(cell) for row in cells.values() for cell in row)

    columns_that_fit = max(1, (WIDTH - 1 - widest_name) // (1 + widest_cell))
    parts = math.ceil(columns / columns_that_fit)
    columns_per_part = math.ceil(columns / parts)
    for start in range(0, columns, columns_per_part):
        end = start + columns_per_part
        show(Table([[name, *row[start:end]] for name, row in cells.items()]))


# ---- The same as values, for a report that is not shown at once --------------------------------


def paragraph(template: str, /, **fields: object) -> Text:
    return Text(tr(template, **fields))


def conclusion(template: str, /, **fields: object) -> Text:
    return Text(tr(template, **fields), "conclusion")


def table_of(header: str, rows: Iterable[Iterable[object]], text_columns: int = 1) -> Table:
    """`header` names the columns, as in "seed | accuracy"."""
    all_rows = [[name.strip() for name in tr(header).split("|")]]
    for row in rows:
        all_rows.append([str(cell) for cell in row])
    return Table(all_rows, text_columns)
