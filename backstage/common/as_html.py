"""Blocks as HTML, for the handout or a notebook's cell. All text is escaped."""

import base64
import html
from collections.abc import Iterable, Sequence
from importlib.util import find_spec

from backstage.common.blocks import Block, Command, Fields, Table, Text
from backstage.common.layout import printable
from backstage.common.plots import Picture

# These stand on each paragraph, since a notebook's cell has no style sheet of ours.
_STYLE_OF_ROLE = {
    "question": "border-left: 4px solid #E69F00; padding-left: .8rem; break-after: avoid",
    "conclusion": "border-left: 4px double #0072B2; padding-left: .8rem; font-weight: 600",
    "note": "font-size: .9rem; margin: .3rem 0",
}


def can_draw() -> bool:
    return find_spec("matplotlib") is not None


def svg_of(picture: Picture) -> str:
    from backstage.common import as_svg  # matplotlib is optional, and slow to import

    return as_svg.as_svg(picture)


def for_a_notebook(blocks: Sequence[Block]) -> str:
    """The blocks with their figures inline, or without matplotlib, with their text pictures."""
    parts = []
    for block in blocks:
        if isinstance(block, Picture) and can_draw():
            data = base64.b64encode(svg_of(block).encode()).decode()
            parts.append(image_html(block, f"data:image/svg+xml;base64,{data}"))
        else:
            parts.append(text_html(block))
    # These classes tell a notebook that a user's $x$ is not a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def image_html(picture: Picture, source: str) -> str:
    return f'<p><img src="{source}" alt="{escaped(picture.axis)}"></p>'


def text_html(block: Block) -> str:
    match block:
        case Text(text, "heading"):
            return f"<h2>{escaped(text)}</h2>"
        case Text(text, "verbatim"):
            return _preformatted(text.split("\n"))
        case Text(text, role):
            style = _STYLE_OF_ROLE.get(role, "")
            return f'<p class="{role}" style="{style}">{escaped(text)}</p>'
        case Command(words, for_a_page):
            return _command(for_a_page or words)
        case Table(rows, text_columns):
            lines = [_row(rows[0], "th", text_columns)]
            lines += [_row(row, "td", text_columns) for row in rows[1:]]
            return "<table>" + "\n".join(lines) + "</table>"
        case Fields(pairs):
            lines = [_row(pair, "td", text_columns=2) for pair in pairs]
            return "<table>" + "\n".join(lines) + "</table>"
    return _preformatted(block.lines())


def _preformatted(lines: Iterable[str]) -> str:
    return "<pre>" + "\n".join(map(escaped, lines)) + "</pre>"


def _command(words: Iterable[str]) -> str:
    """One line, which the browser may break between two words, but not at a hyphen."""
    spans = [f'<span style="display: inline-block">{escaped(word)}</span>' for word in words]
    return f'<pre style="white-space: normal">{" ".join(spans)}</pre>'


def _row(cells: Iterable[str], tag: str, text_columns: int) -> str:
    parts = []
    for i, cell in enumerate(cells):
        side = "left" if i < text_columns else "right"
        parts.append(f'<{tag} style="text-align: {side}">{escaped(cell)}</{tag}>')
    return f"<tr>{''.join(parts)}</tr>"


def escaped(text: str) -> str:
    return html.escape(printable(text))
