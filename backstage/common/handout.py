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
from backstage.common.narration import Audience, also_shown_on, aside, show, speaking_to
from backstage.common.output_files import (
    claimed,
    not_ours,
    say_kept,
    unused_name,
    write_whole,
    writing_to,
)
from backstage.common.plots import Picture
from backstage.common.words import BadInput, spoken

PAGE = "index.html"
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


@dataclass
class _Handout:
    folder: Path
    title: str
    has_begun: bool = False
    figures: int = 0
    earlier: Path | None = None  # the folder in which we keep an earlier handout

    def add(self, block: Block) -> None:
        if _is_private(block):
            return
        with writing_to(self.folder):
            if not self.has_begun:
                self._begin()
            if isinstance(block, Picture):
                name = f"figure-{self.figures + 1:02}.svg"
                write_whole(self.folder / name, _signed(svg_of(block)))
                self.figures += 1
                html = image_html(block, name)
            else:
                html = text_html(block)
            with (self.folder / PAGE).open("ab") as page:
                page.write(f"{html}\n".encode())

    def _begin(self) -> None:
        """An earlier handout may hold a class's own questions, so we keep it in a new folder."""
        earlier_files = _handout_files(self.folder)
        if earlier_files:
            self.earlier = _copied_beside(self.folder, earlier_files)
        head = _HEAD.format(language=spoken(), title=escaped(self.title), style=_STYLE)
        write_whole(self.folder / PAGE, _signed(head))
        for path in earlier_files:
            if path.name.lower() != PAGE:
                path.unlink()
        self.has_begun = True

    def end(self) -> None:
        if self.earlier is not None:
            with writing_to(self.folder):
                if _contents(self.earlier) == _contents(self.folder):
                    shutil.rmtree(self.earlier)
                else:
                    say_kept(self.folder, shortened(self.earlier))
        if self.has_begun:
            page = self.folder / PAGE
            aside("Wrote the handout {path}, with {n} figure(s).", path=page, n=self.figures)


@contextmanager
def writing_a_handout(folder: Path, title: str) -> Iterator[None]:
    """Add each block to the page as soon as it is shown. A bad folder is refused at once."""
    if not can_draw():
        raise BadInput("--handout needs matplotlib for its figures. Install that with pip.")
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with claimed(folder / PAGE):
        _check_files_are_ours(folder)
        handout = _Handout(folder, title)
        try:
            with also_shown_on(handout.add):
                yield
        finally:
            handout.end()


def write_handout(folder: Path, title: str, blocks: Sequence[Block]) -> list[Block]:
    """For blocks that have all been made already. Returns them, and then where they went."""
    shown: list[Block] = []
    with speaking_to(Audience([shown.append])), writing_a_handout(folder, title):
        for block in blocks:
            show(block)
    return shown


def _check_files_are_ours(folder: Path) -> None:
    with writing_to(folder):
        for path in _handout_files(folder):
            if _SIGNATURE.encode() not in path.read_bytes():
                raise not_ours(path)


def _copied_beside(folder: Path, files: list[Path]) -> Path:
    """A new folder with a copy of every file. If that fails, no part of it is left."""
    copy = unused_name(folder.resolve())
    copy.mkdir()
    try:
        for path in files:
            shutil.copy2(path, copy)
    except OSError:
        shutil.rmtree(copy)
        raise
    return copy


def _is_private(block: Block) -> bool:
    """Whether this is only for the person who runs the program."""
    if isinstance(block, Command):
        return not block.for_a_page
    return isinstance(block, Text) and block.role == "aside"


def _signed(text: str) -> bytes:
    return f"{text}{_SIGNATURE}-->\n".encode()


def _handout_files(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if FILE_NAMES.fullmatch(path.name)]


def _contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in _handout_files(folder)}
