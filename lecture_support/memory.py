"""Remembered runs: a file in .runs/ for each group, with a list of the code that made it.

The folder is disposable. Whatever goes wrong here, the runs are simply trained again.
"""

import hashlib
import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from lecture_support.runs import Call, Run
from lecture_support.source_files import (
    Digests,
    any_saved_since_start,
    digest_on_disk,
    edited,
    loaded_files,
)

FOLDER = Path(".runs")


@dataclass(frozen=True)
class Remembered:
    runs: dict[str, Run]  # by name
    made_by: Digests


@dataclass(frozen=True)
class Memory:
    script: Path  # the file that holds the settings and `train_and_mark`
    outline: Path  # the file of the hour that is being given: the script, or more_demos.py
    fresh: bool  # whether to ignore what is remembered
    files: Digests = field(default_factory=dict)  # all that this lecture's runs have come from

    def add_files(self, files: Digests) -> None:
        """Note the files behind a run. Two versions of one file would mix old and new code."""
        for path, digest in files.items():
            if self.files.setdefault(path, digest) != digest:
                raise edited(path)

    def recall(self, group: str) -> Remembered | None:
        """The group's runs, if the code that made them is still the same."""
        if self.fresh:
            return None
        try:
            remembered = _read(self._path(group))
        except Exception:  # the file is missing, or damaged in any way
            return None
        return remembered if self.is_current(remembered) else None

    def is_current(self, remembered: Remembered) -> bool:
        """Whether no new module has been loaded, and none of the group's files has changed."""
        loaded = loaded_files(self.script)
        new_modules = loaded.keys() - remembered.made_by.keys()
        if new_modules - {self.outline}:  # more_demos.py may be new, and share the script's runs
            return False
        in_use = self.files | loaded
        for path, old_digest in remembered.made_by.items():
            # A file counts as it was loaded. If it has not been, it counts as it is on disk.
            digest = in_use[path] if path in in_use else digest_on_disk(path, self.script)
            if digest != old_digest:
                return False
        return True

    def remember(self, group: str, runs: Mapping[str, Run]) -> None:
        if any_saved_since_start(self.files):
            return
        with suppress(OSError, TypeError):  # the second, for a field that JSON cannot hold
            FOLDER.mkdir(exist_ok=True)
            (FOLDER / ".gitignore").write_text("*\n")
            _write(self._path(group), runs, self.files)

    def _path(self, group: str) -> Path:
        """The script's own path counts, so that a copy never gets the original's runs."""
        torch_version = getattr(sys.modules.get("torch"), "__version__", "")
        name = _hash(group, self.script, sys.version, np.__version__, torch_version)
        return FOLDER / f"{name}.npz"


def name_of(call: Call) -> str:
    """A name for a run, from the function that trains it and all its arguments."""
    cfg, seed, data = call.args
    keywords = sorted(call.keywords.items())
    code = call.func.__code__
    function = Path(code.co_filename).name, code.co_firstlineno
    return _hash(function, cfg, seed, data.fingerprint, keywords)


def _hash(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:24]


# ---- The file: two arrays for each run, and an index in JSON for all the rest ------------------


def _write(path: Path, runs: Mapping[str, Run], files: Digests) -> None:
    arrays = {}
    facts = {}
    for name, run in runs.items():
        facts[name] = dict(vars(run))
        arrays[f"{name} marks"] = facts[name].pop("marks")
        arrays[f"{name} curve"] = np.array(facts[name].pop("curve"))
    made_by = {str(file): digest for file, digest in files.items()}
    arrays["index"] = np.array(json.dumps({"runs": facts, "made_by": made_by}))
    np.savez_compressed(path, **arrays)


def _read(path: Path) -> Remembered:
    with path.open("rb") as file, np.load(file) as arrays:  # which checks the file's checksums
        index = json.loads(str(arrays["index"]))
        runs = {}
        for name, facts in index["runs"].items():
            curve = list(arrays[f"{name} curve"])
            runs[name] = Run(marks=arrays[f"{name} marks"], curve=curve, **facts)
    made_by = {Path(file): digest for file, digest in index["made_by"].items()}
    return Remembered(runs, made_by)
