"""What was shown, as HTML: a folder for --handout, or a notebook's cell. All text is escaped."""

import base64
import hashlib
import html
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lecture_support import narration
from lecture_support.narration import Block, Fields, Table, Text, printable, say
from lecture_support.wording import BadInput, spoken

NAMES = re.compile(r"index\.html|figure-\d+\.svg", re.IGNORECASE)

_LOOKS = {
    "question": "border-left: 4px solid #E69F00; padding-left: .8rem; break-after: avoid",
    "conclusion": "border-left: 4px double #0072B2; padding-left: .8rem; font-weight: 600",
    "note": "font-size: .9rem; margin: .3rem 0",
}
_STYLE = """
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word;
  font: 1rem/1.55 system-ui, "Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei", sans-serif; }
h2 { margin-top: 2.4rem; border-bottom: 1px solid #bbb; font-size: 1.3rem; break-after: avoid; }
table { display: block; overflow-x: auto; margin: 1rem 0; border-collapse: collapse; }
th, td { padding: .15rem .5rem; vertical-align: top; font-variant-numeric: tabular-nums; }
th { border-bottom: 1px solid; }
pre { white-space: pre-wrap; padding: .5rem .8rem; background: #f4f4f4; }
img { width: 100%; }
@media print { body { font-size: 10.5pt; } img { max-width: 15cm; } p, tr { break-inside: avoid; } }
"""


@contextmanager
def recording(folder: str) -> Iterator[None]:
    """Write what is shown inside this block, if it ends well. Refuse at once what could not be."""
    if not find_spec("matplotlib"):
        raise BadInput("--handout needs matplotlib for its figures. Install that with pip.")
    path, blocks, files, body = Path(folder), list[Block](), dict[str, str](), []
    _ours_in(path)
    with narration.shown_on(*narration.viewers, blocks.append):
        yield
    for block in blocks:
        if not isinstance(block, Text | Table | Fields):
            files[name := f"figure-{len(files) + 1:02}.svg"] = _svg(block)
        body.append(_html(block, name if files else ""))
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += f"<title>{_escaped(path.name)}</title><style>{_STYLE}</style>"
    top = f'<!DOCTYPE html>\n<html lang="{spoken()}"><head>{head}</head><body>'
    files["index.html"] = "\n".join([top, *body, "</body></html>\n"])
    earlier = _ours_in(path)  # again, as a lecture takes a while
    with writing(path):
        for name, text in files.items():
            write_whole(path / name, _sealed(text.encode()))
        for name in earlier - set(files):  # an old figure would pass for this run's
            (path / name).unlink()
    say("Wrote the handout {path}, with {n} figure(s).", path=path / "index.html", n=len(files) - 1)


def _ours_in(folder: Path) -> set[str]:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / "index.html", None)
        files = {x.name: x.read_bytes() for x in folder.iterdir() if NAMES.fullmatch(x.name)}
    for name, data in files.items():
        if data != _sealed(data[: -len(_sealed(b""))]):
            raise not_ours(folder / name)
    return set(files)


def _sealed(data: bytes) -> bytes:
    """The last line is a checksum of the rest, so that any edit makes the file the user's own."""
    return data + f"<!-- seeds-and-significance {hashlib.sha256(data).hexdigest()} -->\n".encode()


def write_whole(path: Path, data: bytes | None) -> None:
    """Write beside the file and rename, so that a failure leaves an old one. None only tries."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_bytes(data or b"")
        if data is not None:
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = error.strerror
        raise BadInput("cannot write {path} ({why}). Choose another.", path=path, why=why) from None


def not_ours(path: Path) -> BadInput:
    return BadInput("{path} is not as we write it, so it stays. Choose another name.", path=path)


def for_a_notebook(blocks: Sequence[Block]) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, Text | Table | Fields):
            parts.append(_html(block))
        elif find_spec("matplotlib"):
            data = base64.b64encode(_svg(block).encode()).decode()
            parts.append(_html(block, f"data:image/svg+xml;base64,{data}"))
        else:
            parts.append(_html(Text("\n".join(block.lines()), "verbatim")))
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'  # $x$ is no formula


def _svg(picture: Block) -> str:
    from lecture_support import figures  # slow to import, and optional

    return figures.draw(picture)


def _html(block: Any, source: str = "") -> str:
    match block:
        case Text(text, "heading"):
            return f"<h2>{_escaped(text)}</h2>"
        case Text(text, "verbatim"):
            return "<pre>" + "\n".join(map(_escaped, text.split("\n"))) + "</pre>"
        case Text(text, role):
            return f'<p class="{role}" style="{_LOOKS.get(role, "")}">{_escaped(text)}</p>'
        case Table(rows, left):
            lines = (_row(row, "td" if i else "th", left) for i, row in enumerate(rows))
            return "<table>" + "\n".join(lines) + "</table>"
        case Fields(pairs):
            return "<table>" + "\n".join(_row(pair, "td", 2) for pair in pairs) + "</table>"
    return f'<p><img src="{source}" alt="{_escaped(block.axis)}"></p>'


def _row(cells: Iterable[str], tag: str, left: int) -> str:
    starts = [f'<{tag} style="text-align: {side}">' for side in ("left", "right")]
    each = (f"{starts[i >= left]}{_escaped(cell)}</{tag}>" for i, cell in enumerate(cells))
    return f"<tr>{''.join(each)}</tr>"


def _escaped(text: str) -> str:
    return html.escape(printable(text))
