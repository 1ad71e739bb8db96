"""Writing a file so that nothing of the user's is lost."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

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


def not_ours(path: Path) -> BadInput:
    return BadInput(
        "{path} was not written by this program, so it stays. Choose another name.", path=path
    )


def unused_name(path: Path) -> Path:
    """For runs.csv: runs.1.csv, or else runs.2.csv, and so on."""
    number = 1
    while path.with_stem(f"{path.stem}.{number}").exists():
        number += 1
    return path.with_stem(f"{path.stem}.{number}")


def say_kept(path: Path, kept: Path | str) -> None:
    aside("The earlier {path} was different, and is kept as {kept}.", path=path, kept=kept)
