"""Which Python files this process has loaded, and what they held when it loaded them.

We never work out which code a run needs. Every loaded module counts, except the libraries.
"""

import hashlib
import os
import re
import sys
import sysconfig
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from common_support.wording import BadInput

Digests = dict[Path, str]  # the hash of each file

# The script's settings reach a run as its arguments, so their lines are left out of the hash.
_SETTINGS = re.compile(rb"^(A|B|SEEDS|ALPHA|FIRST_SEED|TRAIN_SIZE|TEST_SIZE) = .*$", re.MULTILINE)
_UNKNOWN = b"a text that was replaced before we could read it"

_PROJECT = Path(__file__).parent.parent
_OUR_FOLDERS = [str(_PROJECT / name) for name in ("", "lecture_support", "common_support")]
_LIBRARY_PLACES = (sysconfig.get_path("stdlib"), "site-packages", "dist-packages")

# Python does not record when it started, but that was at least as long ago as it has computed. This
# is too late by any time spent waiting for the disk. `_was_saved_after_import` covers that gap too.
_STARTED = time.time() - time.thread_time()


@dataclass(frozen=True)
class _Source:
    path: Path
    text: bytes


_first_seen: dict[tuple[str, str], _Source] = {}  # by the module's name and file


def loaded_files(script: Path) -> Digests:
    """The files of this process, as they were when we first saw them loaded."""
    sources = _loaded_sources().values()
    return {source.path: _digest(source.path, source.text, script) for source in sources}


def digest_on_disk(path: Path, script: Path) -> str:
    return _digest(path, _read(path), script)


def any_saved_since_start(paths: Iterable[Path]) -> bool:
    """If one was, then the text that we hashed may not be the text that Python loaded."""
    for path in paths:
        with suppress(OSError):
            if _STARTED < path.stat().st_mtime <= time.time():
                return True
    return False


def edited_files(with_main: bool) -> list[Path]:
    """The loaded files that no longer hold what Python loaded from them."""
    # multiprocessing gives the main script a second name.
    skipped = ["__mp_main__"] if with_main else ["__mp_main__", "__main__"]
    sources = [source for name, source in _loaded_sources().items() if name not in skipped]
    return [source.path for source in sources if _read(source.path) != source.text]


def edited(path: Path) -> BadInput:
    return BadInput("{name} has changed since it was imported. Restart to use it.", name=path.name)


def _loaded_sources() -> dict[str, _Source]:
    sources = {}
    for name, module in list(sys.modules.items()):
        attributes = getattr(module, "__dict__", {})
        file = attributes.get("__file__")
        if not isinstance(file, str) or not _is_own(file):
            continue
        if (name, file) not in _first_seen:
            path = Path(file).resolve()
            compiled = getattr(attributes.get("__spec__"), "cached", None)
            is_unknown = compiled is not None and _was_saved_after_import(path, Path(compiled))
            _first_seen[name, file] = _Source(path, _UNKNOWN if is_unknown else _read(path))
        sources[name] = _first_seen[name, file]
    return sources


def _was_saved_after_import(source: Path, compiled: Path) -> bool:
    """An import brings the module's compiled copy up to date, if Python may write there."""
    if sys.dont_write_bytecode or not os.access(compiled, os.W_OK):
        return False
    with suppress(OSError):
        return compiled.stat().st_mtime < source.stat().st_mtime <= time.time()
    return False


@cache
def _is_own(file: str) -> bool:
    """Whether this is a Python file of the project's or of the user's, and not of a library."""
    if not file.endswith(".py"):
        return False
    if os.path.dirname(file) in _OUR_FOLDERS:  # even when pip has put us among the libraries
        return True
    return not any(place in file for place in _LIBRARY_PLACES)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _digest(path: Path, text: bytes, script: Path) -> str:
    if path == script:
        text = _SETTINGS.sub(b"", text)
    return hashlib.sha256(text).hexdigest()


_loaded_sources()  # at once, before anyone has had the time to edit them
