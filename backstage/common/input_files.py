"""A user's file as text, and messages that point at one of its lines."""

from collections.abc import Iterable
from pathlib import Path

from backstage.common.words import BadInput, ranges, tr

MAX_BYTES = 200_000_000
MAX_LINES = 3_000_000
MAX_CELLS = 30_000_000

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # of .xlsx and of .xls
_ARRAY_START = b"\x93NUMPY"  # of .npy
_BYTE_ORDER_MARK = "\ufeff"


def read_text(path: str, encoding: str) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput("cannot read {path} ({why}).", path=path, why=error.strerror) from None
    if data.startswith(_WORKBOOK_STARTS):
        raise BadInput("{path} is a workbook. Save it as CSV.", path=path)
    if data.startswith(_ARRAY_START):
        raise BadInput("{path} is a NumPy array. Save it as CSV, with a header.", path=path)
    _check_size(path, data)

    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError):
        raise _not_text(path, encoding) from None
    if "\0" in text:  # as when UTF-16 is read as UTF-8
        raise _not_text(path, encoding)
    return text.replace(_BYTE_ORDER_MARK, "")  # files that were joined end to end bring one each


def _check_size(path: str, data: bytes) -> None:
    lines = max(data.count(b"\r"), data.count(b"\n"))
    cells = max(data.count(b","), data.count(b";"), data.count(b"\t"))
    if len(data) > MAX_BYTES or lines > MAX_LINES or cells > MAX_CELLS:
        raise BadInput(
            "{path} is too large: the limits are {megabytes:,} MB, {lines:,} lines and {cells:,} "
            "cells. Keep only the rows that you need.",
            path=path,
            megabytes=MAX_BYTES // 1_000_000,
            lines=MAX_LINES,
            cells=MAX_CELLS,
        )


def _not_text(path: str, encoding: str) -> BadInput:
    return BadInput(
        "{path} is not {name} text. Save it again, or name its encoding with --encoding, such as "
        "gbk or utf-16.",
        path=path,
        name=encoding,
    )


def bad_line(path: str, line: int, problem: str) -> BadInput:
    return BadInput("{path}, line {line}: {problem}", path=path, line=line, problem=problem)


def left_out(path: str, lines: Iterable[int], why: str) -> str:
    return tr("Left out {path}, line {lines}: {why}.", path=path, lines=ranges(lines), why=why)
