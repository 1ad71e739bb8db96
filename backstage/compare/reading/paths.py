"""Finding the files, and reading their paths: base/seed_3/log.csv gives a setting and a seed."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from backstage.common.words import BadInput
from backstage.compare.flags import Request
from backstage.compare.names import taken_apart
from backstage.compare.reading.patterns import HOLE, Fields, check_holes, fit, is_pattern, joined

MAX_FILES = 20_000
MAX_FOLDERS = 100_000
MAX_DEPTH = 20

TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")


@dataclass(frozen=True)
class File:
    path: str
    is_a_table: bool  # otherwise it only stands for a folder without one, such as a crashed run's
    said: Fields  # what its --group and the holes of its pattern say about it
    folders: list[str]  # their names, from the root down, without what the holes stand for
    stem: str  # its own name, without that and without its suffix


# ---- Finding the files -------------------------------------------------------------------------


def find_files(request: Request) -> list[File]:
    files: dict[str, File] = {}
    groups = request.group or [["", *request.files]]  # without --group, no name is given
    for setting, *patterns in groups:
        if not patterns:
            raise BadInput("name a file or a folder of results. See --help.")
        matches = [(pattern, match) for pattern in patterns for match in _matches_of(pattern)]
        of_the_group = {"{setting}": setting} if setting else {}
        has_holes = any(map(is_pattern, patterns))
        for number, (pattern, match) in enumerate(matches, start=1):
            said = of_the_group.copy()
            if setting and len(matches) > 1 and not has_holes:  # each path of a group is a run
                said["{run}"] = str(number)
            for file in _files_of(match, pattern, said):
                if os.path.abspath(file.path) in files:
                    raise BadInput("{path} is given twice. Name each file once.", path=file.path)
                files[os.path.abspath(file.path)] = file
        for pattern in patterns:
            for file in _missing_files(pattern, of_the_group):
                files.setdefault(os.path.abspath(file.path), file)
        _check_for_a_table(files.values(), patterns[0])
    return list(files.values())


def _check_for_a_table(files: Iterable[File], pattern: str) -> None:
    if not any(file.is_a_table for file in files):
        raise _no_table(pattern)


def _matches_of(pattern: str) -> list[str]:
    """Windows' shells leave *.csv to the program, and every shell leaves it the holes."""
    if os.path.lexists(pattern):
        return [pattern]
    check_holes(pattern)
    matches = glob.glob(HOLE.sub("*", pattern))
    return sorted(matches, key=_in_natural_order) or [pattern]


def _missing_files(pattern: str, said: Fields) -> Iterator[File]:
    """For "seed_{seed}/final.json", the final.json that a crashed run's folder lacks."""
    *folders, name = Path(pattern).parts or [""]
    levels_with_holes = [level for level, folder in enumerate(folders) if is_pattern(folder)]
    if not levels_with_holes:
        return
    depth = levels_with_holes[-1] + 1
    inside = os.path.join(*folders[depth:], name)
    for folder in _matches_of(os.path.join(*folders[:depth])):
        its_matches = glob.glob(os.path.join(glob.escape(folder), HOLE.sub("*", inside)))
        if os.path.isdir(folder) and not its_matches:
            path = os.path.join(folder, HOLE.sub("", inside) or "_")
            (file,) = _files_of(path, pattern, said)
            yield replace(file, is_a_table=False)


def _files_of(match: str, pattern: str, said: Fields) -> Iterator[File]:
    is_a_table = _files_in(match) if os.path.isdir(match) else {match: True}
    if match == pattern and not any(is_a_table.values()):
        raise _no_table(match)

    rests = {}  # for each level that has a hole: what is left of its name
    levels = zip(_parts(pattern), _parts(match), strict=True)
    for level, (part_of_pattern, part) in enumerate(levels):
        found = fit(part_of_pattern, part)
        if found is not None and found.fields and match != pattern:
            said = joined(said, found.fields)
            rests[level] = found.rest

    for path in sorted(is_a_table, key=_in_natural_order):
        parts = [*_parts(path)[:-1], Path(path).stem]
        *folders, stem = (rests.get(level, part) for level, part in enumerate(parts))
        yield File(path, is_a_table[path], said, folders, stem)


def _parts(path: str) -> tuple[str, ...]:
    return Path(os.path.abspath(path)).parts


def _files_in(folder: str) -> dict[str, bool]:
    """Its tables, at any depth, with True. One file of each folder that has no table, with False.

    Hidden files are skipped, and so are links such as "latest".
    """
    paths = []
    for count, (here, folders, names) in enumerate(os.walk(folder)):
        depth = len(Path(here).parts) - len(Path(folder).parts)
        if count > MAX_FOLDERS or depth > MAX_DEPTH:
            raise _too_many(folder)
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        paths += [os.path.join(here, name) for name in names if not name.startswith(".")]

    tables = [path for path in paths if path.lower().endswith(TABLE_SUFFIXES)]
    if not tables:
        tables = [path for path in paths if path.endswith(".txt")]
    if len(tables) > MAX_FILES:
        raise _too_many(folder)
    folders_with_tables = {os.path.dirname(path) for path in tables}
    one_of_each_folder = {os.path.dirname(path): path for path in paths}
    others = [path for here, path in one_of_each_folder.items() if here not in folders_with_tables]
    return dict.fromkeys(tables, True) | dict.fromkeys(others, False)


def _no_table(path: str) -> BadInput:
    return BadInput(
        "{path} holds no CSV or JSON file, and we read no logs or arrays. Save one CSV file with "
        "the columns model,seed,accuracy, or give the arrays to `verdict` in Python.",
        path=path,
    )


def _too_many(folder: str) -> BadInput:
    return BadInput(
        "{path} holds too many files: the limits are {files:,} files and {folders:,} folders, "
        "{depth} deep. Name a folder inside it.",
        path=folder,
        files=MAX_FILES,
        folders=MAX_FOLDERS,
        depth=MAX_DEPTH,
    )


def _in_natural_order(path: str) -> list[str]:
    """A key for sorting, by which seed_2 comes before seed_10."""
    return [re.sub(r"\d+", lambda number: number[0].zfill(20), part) for part in Path(path).parts]


def short_names(files: Sequence[File]) -> list[str]:
    """What the report calls each file. An absolute path may hold the user's name, so it is cut."""
    paths = [_parts(file.path) for file in files]
    levels = zip(*(parts[:-1] for parts in paths), strict=False)
    shared_folders = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    names = []
    for file, parts in zip(files, paths, strict=True):
        names.append(
            os.path.join(*parts[shared_folders:]) if os.path.isabs(file.path) else file.path
        )
    return names


# ---- What the paths say ------------------------------------------------------------------------


@dataclass(frozen=True)
class PathFields:
    """Each field has a value for each file."""

    numbers: dict[str, list[str]]  # "seed in path", "fold in path" and "run in path"
    levels: dict[str, list[str]]  # "folder", "folder 2" … and "file", where those differ


def fields_of_paths(files: Sequence[File], with_scores: Sequence[bool]) -> PathFields:
    """Only the files that have scores decide at which levels the paths differ."""

    def differs(names: Sequence[str]) -> bool:
        return len({name for name, counts in zip(names, with_scores, strict=True) if counts}) > 1

    depth = max(len(file.folders) for file in files)
    folder_levels = zip(
        *(file.folders + [""] * (depth - len(file.folders)) for file in files), strict=True
    )
    all_levels = [*folder_levels, tuple(file.stem for file in files)]

    numbers: list[Fields] = [{} for _ in files]
    levels: dict[str, list[str]] = {}
    for level, names in enumerate(all_levels):
        if not differs(names):
            continue
        stems = []
        for i, name in enumerate(names):
            stem, pieces = taken_apart(name)
            stems.append(stem)
            numbers[i] = joined(numbers[i], pieces)
        if differs(stems):
            folder = f"folder {len(levels) + 1}" if levels else "folder"
            levels["file" if level == depth else folder] = stems

    roles = dict.fromkeys(role for pieces in numbers for role in pieces)
    by_role = {f"{role} in path": [pieces.get(role, "") for pieces in numbers] for role in roles}
    return PathFields(by_role, levels)
