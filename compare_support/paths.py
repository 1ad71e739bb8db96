"""Finding the files, and reading their paths: base/seed_3/log.csv gives a setting and a seed."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from common_support.wording import BadInput
from compare_support.flags import Request
from compare_support.patterns import HOLE, NUMBERED_HOLES, Fields, filled_holes, with_value
from compare_support.words import taken_apart

MAX_FILES = 20_000
MAX_FOLDERS = 100_000
MAX_DEPTH = 20

TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")

Parts = list[list[str]]  # for each path, the names of its folders and then of its file
ByPath = dict[str, list[str]]  # for each field, its value in each path

# ---- Finding the files -------------------------------------------------------------------------


@dataclass(frozen=True)
class FoundFile:
    said: Fields  # what its --group and the holes of its pattern say about it
    is_a_table: bool  # otherwise it only stands for a folder without one, such as a crashed run's


def find_files(request: Request) -> dict[str, FoundFile]:
    found = {}
    groups = request.group or [["", *request.files]]
    for setting, *patterns in groups:
        if not patterns:
            raise BadInput("name a file or a folder of results. See --help.")
        for pattern in patterns:
            for path, file in _files_of(pattern, said={"setting": setting} if setting else {}):
                if path in found:
                    raise BadInput("{path} is given twice. Name each file once.", path=path)
                found[path] = file
    if not any(file.is_a_table for file in found.values()):
        raise BadInput("{path} holds no CSV or JSON file. Name another.", path=groups[0][1])
    return found


def _files_of(pattern: str, said: Fields) -> Iterator[tuple[str, FoundFile]]:
    """Windows' shells leave *.csv to the program, and every shell leaves it the holes."""
    matches = [] if os.path.lexists(pattern) else glob.glob(HOLE.sub("*", pattern))
    if not matches:
        matches = [pattern]
    for match in sorted(matches, key=_in_natural_order):
        fields = said if match == pattern else said | _holes_in(match, pattern)
        is_a_table = _files_in(match) if os.path.isdir(match) else {match: True}
        if match == pattern and not any(is_a_table.values()):
            raise BadInput("{path} holds no CSV or JSON file. Name another.", path=match)
        for path in sorted(is_a_table, key=_in_natural_order):
            yield path, FoundFile(fields, is_a_table[path])


def _holes_in(path: str, pattern: str) -> Fields:
    fields: Fields = {}
    for part_of_pattern, part in zip(Path(pattern).parts, Path(path).parts, strict=True):
        holes = filled_holes(part_of_pattern, part) or {}
        for hole, value in holes.items():
            fields = with_value(fields, hole, value)
    return fields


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


def files_of_lost_runs(found: dict[str, FoundFile], with_scores: Sequence[str]) -> list[str]:
    """One file for each run that has no score, such as seed_3/log.csv beside seed_2/final.json.

    A hole of a pattern may say which run a file is of. Otherwise a file or folder is such a run if
    it differs only in its numbers from a neighbour that has a score.
    """
    if any(hole in file.said for file in found.values() for hole in NUMBERED_HOLES):
        run_of = {path: tuple(file.said.items()) for path, file in found.items()}
        scored_runs = {run_of[path] for path in with_scores}
        return list({run: path for path, run in run_of.items() if run not in scored_runs}.values())

    def places_of(path: str) -> list[Path]:
        return [Path(path), *Path(path).parents]

    def shape_of(place: Path) -> tuple[Path, str]:
        return place.parent, re.sub(r"\d+", "0", place.name)

    scored_places = {place for path in with_scores for place in places_of(path)}
    scored_shapes = {shape_of(place) for place in scored_places}
    lost: dict[Path, str] = {}
    for path in set(found) - set(with_scores):
        for place in places_of(path):
            if place not in scored_places and shape_of(place) in scored_shapes:
                lost[place] = min(path, lost.get(place, path))
    return sorted(set(lost.values()))


# ---- What the paths say ------------------------------------------------------------------------


def fields_of_paths(paths: Sequence[str], has_seeds: bool) -> tuple[ByPath, ByPath]:
    """The numbered pieces in which the paths differ, and what is left of them at each depth.

    base/seed_3/log.csv may give `seed` among the first, and `folder` and `file` among the second.
    `has_seeds` says whether the files themselves hold seeds.
    """
    whole = [Path(os.path.abspath(path)) for path in paths]
    shared = Path(os.path.commonpath([path.parent for path in whole]))
    parts = [[*path.parent.parts[len(shared.parts) :], path.stem] for path in whole]

    numbered: ByPath = {}
    for word in ("seed", "fold", "split", "run", "checkpoint"):
        numbers, rest = _without_pieces(parts, word)
        # If version1 and version2 each have seeds, and nothing else differs, they are settings.
        nothing_else_differs = len({"".join(names) for names in rest}) == 1
        has_runs = has_seeds or "seed" in numbered or "fold" in numbered
        could_be_names = word in ("run", "checkpoint") and _come_first(parts, word)
        are_settings = could_be_names and has_runs and nothing_else_differs
        if len(set(numbers)) > 1 and not are_settings:
            numbered[word] = numbers
            parts = rest
    if not numbered:
        numbered, parts = _without_counters(parts)
    return numbered, _by_depth(parts, shared.name)


def _without_pieces(parts: Parts, word: str) -> tuple[list[str], Parts]:
    """Each path's number after this word, and the paths without that piece."""
    numbers = []
    rest = []
    for names in parts:
        split = [taken_apart(name, (word,)) for name in names]
        numbers.append("/".join(found[word] for _, found in split if found))
        rest.append([stem for stem, _ in split])
    return numbers, rest


def _come_first(parts: Parts, word: str) -> bool:
    """Whether every path starts with such a piece. Below a seed's folder it is not a setting."""
    return all(taken_apart(names[0], (word,))[1] for names in parts)


def _without_counters(parts: Parts) -> tuple[ByPath, Parts]:
    """PPO_1, PPO_2, SAC_1 and SAC_2 are two settings with two runs each."""
    for place in (-2, -1):  # the run's folder, or else its file
        if any(len(names) < -place for names in parts):
            continue
        split = [names[place].rpartition("_") for names in parts]
        stems = [stem for stem, _, _ in split]
        numbers = [number for _, _, number in split]
        if _are_counters_of_runs(stems, numbers):
            rest = [names.copy() for names in parts]
            for names, stem in zip(rest, stems, strict=True):
                names[place] = stem
            return {"run": numbers}, rest
    return {}, parts


def _are_counters_of_runs(stems: list[str], numbers: list[str]) -> bool:
    """Whether there are several stems, and under each the numbers count up from 0 or 1."""
    if not all(stems) or not all(number.isdecimal() for number in numbers):
        return False
    by_stem = defaultdict(set)
    for stem, number in zip(stems, numbers, strict=True):
        by_stem[stem].add(int(number))
    for own in by_stem.values():
        if len(own) < 2 or min(own) > 1 or max(own) > len(own):
            return False
    return len(by_stem) > 1


def _by_depth(parts: Parts, shared_name: str) -> ByPath:
    """The fields `folder`, `folder 2` … and `file`, where they tell more paths apart."""
    folders = [[name for name in names[:-1] if name] for names in parts]
    fields: ByPath = {}

    def add_if_it_tells_more(field: str, values: list[str]) -> None:
        before = max(1, len(set(zip(*fields.values(), strict=True))))
        after = len(set(zip(*fields.values(), values, strict=True)))
        if after > before:
            fields[field] = [value or shared_name for value in values]

    for depth in range(max(map(len, folders))):
        values = [names[depth] if depth < len(names) else "" for names in folders]
        add_if_it_tells_more(f"folder {len(fields) + 1}" if fields else "folder", values)
    add_if_it_tells_more("file", [names[-1] for names in parts])
    return fields
