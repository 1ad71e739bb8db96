"""--handout: a folder with a web page of all that was shown, and each figure as a file."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from common_support.as_html import can_draw, escaped, image_html, svg_of, text_html
from common_support.blocks import Block
from common_support.narration import say
from common_support.output_files import check_writable, not_ours, write_whole, writing_to
from common_support.plots import Picture
from common_support.wording import BadInput, spoken

FILE_NAMES = re.compile(r"index\.html|figure-\d+\.svg", re.IGNORECASE)

_PAGE = """<!DOCTYPE html>
<html lang="{language}"><head>
<meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><style>{style}</style>
</head><body>
{body}
</body></html>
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
            if not _is_as_we_wrote_it(path.read_bytes()):
                raise not_ours(path)


def write_handout(folder: Path, blocks: Sequence[Block]) -> None:
    check_handout(folder)  # again, since a lecture takes a while
    figures: dict[str, str] = {}
    body = []
    for block in blocks:
        if isinstance(block, Picture):
            name = f"figure-{len(figures) + 1:02}.svg"
            figures[name] = svg_of(block)
            body.append(image_html(block, name))
        else:
            body.append(text_html(block))
    title = escaped(folder.name)
    page = _PAGE.format(language=spoken(), title=title, style=_STYLE, body="\n".join(body))
    files = figures | {"index.html": page}

    with writing_to(folder):
        for name, text in files.items():
            write_whole(folder / name, _with_checksum(text.encode()))
        for path in _handout_files(folder):
            if path.name not in files:  # an old figure would be taken for one of this lecture
                path.unlink()
    say("Wrote the handout {path}, with {n} figure(s).", path=folder / "index.html", n=len(figures))


def _handout_files(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if FILE_NAMES.fullmatch(path.name)]


def _with_checksum(data: bytes) -> bytes:
    """The last line is a checksum of the rest. Any edit breaks it, and then we keep the file."""
    checksum = hashlib.sha256(data).hexdigest()
    return data + f"<!-- seeds-and-significance {checksum} -->\n".encode()


def _is_as_we_wrote_it(data: bytes) -> bool:
    last_line_length = len(_with_checksum(b""))
    return data == _with_checksum(data[:-last_line_length])
