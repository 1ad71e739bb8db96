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

_PROJECT = Path(__file__).parent.parent
_OUR_FOLDERS = [str(_PROJECT / name) for name in ("", "lecture_support", "common_support")]
_LIBRARY_PLACES = (sysconfig.get_path("stdlib"), "site-packages", "dist-packages")

# Python does not record when it started. It was at least as long ago as it has been computing.
_STARTED = time.time() - time.thread_time()


@dataclass(frozen=True)
class _Source:
    path: Path
    text: bytes
    spec: object  # Python makes a new one when it reloads the module


_first_seen: dict[str, _Source] = {}  # by the module's name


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


def require_unedited(except_module: str = "") -> None:
    """Python goes on with the code that it loaded, so an edit since then would do nothing."""
    for name, source in _loaded_sources().items():
        if name not in (except_module, "__mp_main__") and _read(source.path) != source.text:
            raise edited(source.path)


def edited(path: Path) -> BadInput:
    return BadInput("{name} has changed since it was imported. Restart to use it.", name=path.name)


def _loaded_sources() -> dict[str, _Source]:
    sources = {}
    for name, module in list(sys.modules.items()):
        attributes = getattr(module, "__dict__", {})
        file = attributes.get("__file__")
        if not isinstance(file, str) or not _is_own(file):
            continue
        spec = attributes.get("__spec__")
        if name not in _first_seen or _first_seen[name].spec is not spec:
            path = Path(file).resolve()
            _first_seen[name] = _Source(path, _read(path), spec)
        sources[name] = _first_seen[name]
    return sources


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
