"""What a demo calls to speak, as in say("We trained {k} seed(s).", k=10).

A sentence is a template with its fields apart, so that it can be looked up in Chinese.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from common_support.blocks import Block, Table, Text
from common_support.layout import WIDTH, width
from common_support.terminal import pause, show_on_terminal
from common_support.wording import tr

Viewer = Callable[[Block], None]

viewers: list[Viewer] = [show_on_terminal]  # each of them is given every block


def show(block: Block) -> None:
    for viewer in viewers:
        viewer(block)


@contextmanager
def also_shown_on(viewer: Viewer) -> Iterator[None]:
    """For a while, send each block to this viewer too, once the others have had it."""
    with shown_on(*viewers, viewer):
        yield


@contextmanager
def shown_on(*others: Viewer) -> Iterator[None]:
    """For a while, send the blocks to these viewers instead."""
    before = viewers.copy()
    viewers[:] = others
    try:
        yield
    finally:
        viewers[:] = before


def heading(template: str, /, **fields: object) -> None:
    show(Text(tr(template, **fields), "heading"))


def ask(template: str, /, **fields: object) -> None:
    """A question for the class. With --pause, the lecture stops here until they have voted."""
    show(Text(tr(template, **fields), "question"))
    pause()


def say(template: str, /, **fields: object) -> None:
    show(Text(tr(template, **fields)))


def conclude(template: str, /, **fields: object) -> None:
    show(Text(tr(template, **fields), "conclusion"))


def aside(template: str, /, **fields: object) -> None:
    """A message for whoever runs the program, such as where a file went. No handout has it."""
    show(Text(tr(template, **fields), "aside"))


def verbatim(text: str) -> None:
    show(Text(text, "verbatim"))


def table(header: str, rows: Iterable[Iterable[object]], text_columns: int = 1) -> None:
    """`header` names the columns, as in "seed | accuracy"."""
    all_rows = [[name.strip() for name in tr(header).split("|")]]
    for row in rows:
        all_rows.append([str(cell) for cell in row])
    show(Table(all_rows, text_columns))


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
