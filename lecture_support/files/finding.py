"""The files that a path, a folder or a pattern stands for."""

import glob
import os
import re
from pathlib import Path

from lecture_support.files.text import unreadable
from lecture_support.stage import BadInput

MAX_FILES = 20_000
MAX_FOLDERS = 100_000
MAX_DEPTH = 20

_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")


def find(pattern: str) -> list[tuple[str, bool]]:
    """Each file, and whether it was named, rather than just lying in a folder."""
    # Windows' shells leave *.csv to the program.
    matches = [] if os.path.lexists(pattern) else sorted(glob.glob(pattern), key=_natural)
    found: list[tuple[str, bool]] = []
    for path in matches or [pattern]:
        found += [(each, False) for each in _walk(path)] if os.path.isdir(path) else [(path, True)]
        check_count(pattern, len(found))
    return found


def _walk(folder: str) -> list[str]:
    def refuse(error: OSError) -> None:
        raise unreadable(error.filename, error)

    tables, texts, seen = [], [], set()
    for here, below, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(here)) in seen:  # a link, such as "latest", to a run
            below.clear()
            continue
        seen.add(real)
        below[:] = [name for name in below if not name.startswith((".", "__"))]
        below.sort(key=lambda name: os.path.islink(os.path.join(here, name)))
        paths = [os.path.join(here, name) for name in names if not name.startswith(".")]
        tables += [path for path in paths if path.lower().endswith(_TABLES)]
        texts += [path for path in paths if path.lower().endswith(".txt")]
        too_deep = len(Path(here).parts) - len(Path(folder).parts) > MAX_DEPTH
        check_count(folder, len(tables), too_deep or len(seen) > MAX_FOLDERS)
    if not (tables or texts):
        raise BadInput("{path} holds no CSV or JSON file. Check the path.", path=folder)
    return sorted(filter(os.path.isfile, tables or texts), key=_natural)


def check_count(path: str, files: int, too_far: bool = False) -> None:
    if files > MAX_FILES or too_far:
        raise BadInput(
            "{path} holds too much. The limits are {files:,} files, in {folders:,} folders, "
            "{depth} deep. Name a smaller folder.",
            path=path,
            files=MAX_FILES,
            folders=MAX_FOLDERS,
            depth=MAX_DEPTH,
        )


def _natural(path: str) -> list[str]:
    return [re.sub(r"\d+", lambda at: at[0].zfill(20), part) for part in Path(path).parts]
