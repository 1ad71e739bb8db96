"""Writing a file so that nothing of the user's is lost."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from backstage.common.narration import aside
from backstage.common.words import BadInput


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn any trouble with the disk into a one-line error about this path."""
    try:
        yield
    except OSError as error:
        why = error.strerror
        raise BadInput("cannot write {path} ({why}). Choose another.", path=path, why=why) from None


def write_whole(path: Path, data: bytes) -> None:
    """Write a draft and then rename it, so that a failure leaves any old file as it was."""
    draft = _draft_of(path)
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Raise now the OSError that `write_whole` would raise later."""
    draft = _draft_of(path)
    draft.write_bytes(b"")
    draft.unlink()


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep our other programs from writing to this path while we do.

    The system holds the lock, and gives it up however we end. So a lock's file that was left behind
    stops no one.
    """
    real_path = path.resolve()
    lock = real_path.with_name(f".{real_path.name}.lock")
    with writing_to(path):
        file = lock.open("ab")
    with file:
        if not _could_lock(file):
            raise BadInput(
                "another program is still writing {path}. End it, or choose another name.",
                path=path,
            )
        try:
            yield
        finally:
            file.close()  # Windows removes no open file
            with suppress(OSError):
                lock.unlink()


def _could_lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):  # the second is Windows'
        return False
    except OSError:  # some network drives have no locks
        return True
    return True


def not_ours(path: Path) -> BadInput:
    return BadInput(
        "{path} was not written by this program, so it stays. Choose another name.", path=path
    )


def unused_name(path: Path) -> Path:
    """For runs.csv: runs.1.csv, or else runs.2.csv, and so on. For lecture.3: lecture.3.1."""
    has_a_file_type = path.is_file() and path.suffix[1:].isalpha()
    suffix = path.suffix if has_a_file_type else ""
    stem = path.name.removesuffix(suffix)
    number = 1
    while path.with_name(f"{stem}.{number}{suffix}").exists():
        number += 1
    return path.with_name(f"{stem}.{number}{suffix}")


def say_kept(path: Path, kept: Path | str) -> None:
    aside("The earlier {path} was different, and is kept as {kept}.", path=path, kept=kept)
