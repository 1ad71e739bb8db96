"""Noticing that a Python file was saved after it was loaded. Python goes on with the old text."""

import os
import sys
import sysconfig
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from backstage.common.words import BadInput

_BACKSTAGE = Path(__file__).parent.parent
_OUR_FOLDERS = [str(_BACKSTAGE.parent), str(_BACKSTAGE / "lecture"), str(_BACKSTAGE / "common")]
_LIBRARY_PLACES = (sysconfig.get_path("stdlib"), "site-packages", "dist-packages")


@dataclass(frozen=True)
class _Source:
    """A module's file, as it was when we first saw the module loaded."""

    path: Path
    text: bytes | None  # None if the text that Python loaded had already been replaced
    version: str  # two processes that have the same version have loaded the same text


_first_seen: dict[tuple[str, str], _Source] = {}  # by the module's name and file
_last_look = time.time()


def loaded_versions() -> set[str]:
    """The version of each file that this process has loaded, except those of the libraries."""
    return {source.version for source in look().values()}


def edited_files(with_main: bool) -> list[Path]:
    """The loaded files that no longer hold what Python loaded from them."""
    sources = look()
    if not with_main:
        sources.pop("__main__", None)
    return [source.path for source in sources.values() if _read(source.path) != source.text]


def require_unedited(with_main: bool) -> None:
    """An edit would do nothing. Even `importlib.reload` would leave some of the old functions."""
    paths = edited_files(with_main)
    if paths:
        name = paths[0].name
        raise BadInput("{name} has changed since it was imported. Restart to use it.", name=name)


def look() -> dict[str, _Source]:
    """Our own loaded files, by their modules' names. Each is remembered as we first saw it."""
    global _last_look
    now = time.time()
    sources = {}
    for name, module in list(sys.modules.items()):
        if name == "__mp_main__":  # multiprocessing's second name for the main script
            name = "__main__"
        attributes = getattr(module, "__dict__", {})
        file = attributes.get("__file__")
        if isinstance(file, str) and _is_own(file):
            if (name, file) not in _first_seen:
                compiled = getattr(attributes.get("__spec__"), "cached", None)
                _first_seen[name, file] = _new_source(Path(file).resolve(), compiled)
            sources[name] = _first_seen[name, file]
    _last_look = now
    return sources


def _new_source(path: Path, compiled: str | None) -> _Source:
    """A file that was loaded at some time since our last look."""
    saved = _time_saved(path)
    version = f"{path} saved at {saved}"
    if _last_look < saved <= time.time():  # we cannot tell whether the load or the save came first
        version += f", or the one before, in process {os.getpid()}"

    # An import brings the module's compiled copy up to date, if Python may write there.
    if compiled is not None and not sys.dont_write_bytecode and os.access(compiled, os.W_OK):
        was_saved_after_import = _time_saved(Path(compiled)) < saved <= time.time()
        if was_saved_after_import:
            return _Source(path, None, version)
    return _Source(path, _read(path), version)


@cache
def _is_own(file: str) -> bool:
    """Whether this is a Python file of the project's or of the user's, and not of a library."""
    if not file.endswith(".py"):
        return False
    if os.path.dirname(file) in _OUR_FOLDERS:  # even when pip has put us among the libraries
        return True
    return not any(place in file for place in _LIBRARY_PLACES)


def _time_saved(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0


def _read(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""
