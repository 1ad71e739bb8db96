"""--handout: a folder with a web page of all that was shown, and each figure as a file."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from backstage.common.as_html import can_draw, escaped, image_html, svg_of, text_html
from backstage.common.blocks import Block, Command, Text
from backstage.common.command_line import shortened
from backstage.common.narration import also_shown_on, aside
from backstage.common.output_files import (
    check_writable,
    not_ours,
    say_kept,
    unused_name,
    writing_to,
)
from backstage.common.plots import Picture
from backstage.common.words import BadInput, spoken

FILE_NAMES = re.compile(r"index\.html|figure-\d+\.svg", re.IGNORECASE)

_SIGNATURE = "<!-- seeds-and-significance "  # in every file of ours, so that we move no other

# HTML needs no closing tags for the body, so the page is whole after each block that we add.
_HEAD = """<!DOCTYPE html>
<html lang="{language}"><head>
<meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><style>{style}</style>
</head><body>
"""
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


def check_handout(folder: Path) -> None:
    """Refuse now a handout that could not be written later."""
    if not can_draw():
        raise BadInput("--handout needs matplotlib for its figures. Install that with pip.")
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        check_writable(folder / "index.html")
        for path in _handout_files(folder):
            if _SIGNATURE.encode() not in path.read_bytes():
                raise not_ours(path)


@dataclass
class _Handout:
    folder: Path
    title: str
    has_begun: bool = False
    figures: int = 0
    earlier: Path | None = None  # the folder to which we moved an earlier handout

    def add(self, block: Block) -> None:
        if _is_private(block):
            return
        with writing_to(self.folder):
            if not self.has_begun:
                self._begin()
            if isinstance(block, Picture):
                name = f"figure-{self.figures + 1:02}.svg"
                self._append(name, _signed(svg_of(block)))
                self.figures += 1
                html = image_html(block, name)
            else:
                html = text_html(block)
            self._append("index.html", html + "\n")

    def _begin(self) -> None:
        """An earlier handout may hold a class's own questions, so we move it to a new folder."""
        earlier_files = _handout_files(self.folder)
        if earlier_files:
            self.earlier = unused_name(self.folder.resolve())
            self.earlier.mkdir()
            for path in earlier_files:
                shutil.move(path, self.earlier)
        head = _HEAD.format(language=spoken(), title=escaped(self.title), style=_STYLE)
        self._append("index.html", _signed(head))
        self.has_begun = True

    def _append(self, name: str, text: str) -> None:
        with (self.folder / name).open("ab") as file:
            file.write(text.encode())

    def end(self) -> None:
        if self.earlier is not None:
            if _contents(self.earlier) == _contents(self.folder):
                shutil.rmtree(self.earlier)
            else:
                say_kept(self.folder, shortened(self.earlier))
        if self.has_begun:
            page = self.folder / "index.html"
            aside("Wrote the handout {path}, with {n} figure(s).", path=page, n=self.figures)


@contextmanager
def writing_a_handout(folder: Path, title: str) -> Iterator[None]:
    """Add each block to the page as soon as it is shown. Call `check_handout` first."""
    handout = _Handout(folder, title)
    try:
        with also_shown_on(handout.add):
            yield
    finally:
        handout.end()


def write_handout(folder: Path, title: str, blocks: Sequence[Block]) -> None:
    """The same, for blocks that have all been made already."""
    handout = _Handout(folder, title)
    for block in blocks:
        handout.add(block)
    handout.end()


def _is_private(block: Block) -> bool:
    """Whether this is only for the person who runs the program."""
    if isinstance(block, Command):
        return not block.for_a_page
    return isinstance(block, Text) and block.role == "aside"


def _signed(text: str) -> str:
    return f"{text}{_SIGNATURE}-->\n"


def _handout_files(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if FILE_NAMES.fullmatch(path.name)]


def _contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in _handout_files(folder)}
