"""Files and folders into the table. What a path says becomes more fields of its rows."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from common_support import csv_files, json_files
from common_support.cells import columns_called, is_number, plain_name, quoted
from common_support.input_files import bad_line, read_text
from common_support.wording import BadInput, tr
from compare_support.flags import Request
from compare_support.scores import by_pattern, from_json
from compare_support.table import Column, Table, column, constant, stacked
from compare_support.words import HOLE, apart, holes

MAX_FILES, MAX_FOLDERS, MAX_DEPTH, MAX_FIELDS = 20_000, 100_000, 20, 10_000

Fields = dict[str, str]


def read_files(r: Request) -> Table:
    found: dict[str, Fields] = {}  # each file, and what its holes and its group say
    for group, *patterns in r.group or [["", *r.files]]:
        if not patterns:
            raise BadInput("name a file or a folder of results. See --help.")
        for path, fields in (each for pattern in patterns for each in _find(pattern)):
            if path in found:
                raise BadInput("{path} is given twice. Name each file once.", path=path)
            found[path] = {"setting": group} | fields if group else fields
    tables = {path: each for path in found if (each := _read(path, r))}
    tables = _with_the_score(tables, r) if r.metric else tables
    lost = _lost_runs(list(found), list(tables))
    if rest := [path for path in found if path not in tables]:
        if named := set(rest) & set(r.files) - set(lost):
            raise BadInput("{path} holds no scores. Check it, and --metric.", path=min(named))
        r.notes.append(tr("Passed over files without the score: {names}.", names=quoted(rest, 3)))
    if not tables:
        raise BadInput("{path} holds no scores. Check it, and --metric.", path=next(iter(found)))
    tables |= {path: Table({}, constant(path, 1), np.zeros(1, int)) for path in lost}
    paths = [path for path in found if path in tables]
    table = stacked([tables[path] for path in paths])

    def by_file(cells: list[str], exact: bool) -> Column:
        own = column(cells, exact)
        return replace(own, codes=own.codes[table.files.codes])

    for name in dict.fromkeys(name for path in paths for name in found[path]):
        cells = by_file([found[path].get(name, "") for path in paths], exact=name == "setting")
        table = table.having({name: cells}, **{name: name})
    for name, texts in {} if any(map(HOLE.search, r.files)) else _path_fields(paths, table).items():
        name += " in path" * (name in map(plain_name, table.columns))
        table = table.having({name: by_file(texts, exact=name.startswith("f"))})
        if name.startswith(("file", "folder")):
            runs = r.group and table.varies(name, ["setting"])
            table = table.having({}, **{name: "run" if runs else "path"})
    return table


def _find(pattern: str) -> Iterator[tuple[str, Fields]]:
    """Windows' shells leave *.csv to the program, and every shell leaves it the holes."""
    paths = [] if os.path.lexists(pattern) else glob.glob(HOLE.sub("*", pattern))
    for path in sorted(paths, key=_natural) or [pattern]:
        fields: Fields = {}
        for part, text in zip(Path(pattern).parts, Path(path).parts, strict=True):
            for name, x in (holes(part, text) or {}).items() if paths else ():
                fields[name] = "/".join(dict.fromkeys([fields.get(name, x), x]))
        for each in _walk(path) if os.path.isdir(path) else [path]:
            yield each, fields


def _walk(folder: str) -> list[str]:
    paths = []
    for n, (here, below, names) in enumerate(os.walk(folder)):  # a link, as to "latest", is skipped
        below[:] = [name for name in below if not name.startswith((".", "__"))]
        paths += [os.path.join(here, name) for name in names if not name.startswith(".")]
        if n > MAX_FOLDERS or len(Path(here).parts) - len(Path(folder).parts) > MAX_DEPTH:
            break
    else:
        tables = [x for x in paths if re.search(r"\.(csv|tsv|json|jsonl|ndjson)$", x.lower())]
        if 0 < len(tables := tables or [x for x in paths if x.endswith(".txt")]) <= MAX_FILES:
            return sorted(tables, key=_natural)
    raise BadInput("{path} holds no CSV or JSON file, or too many. Name another.", path=folder)


def _natural(path: str) -> list[str]:
    return [re.sub(r"\d+", lambda at: at[0].zfill(20), part) for part in Path(path).parts]


def _read(path: str, r: Request) -> Table | None:
    text = read_text(path, r.encoding)
    if json_files.is_json(path, text):
        table = from_json(list(json_files.json_values(path, text)), path, r)
        return table if 0 < len(table.columns) <= MAX_FIELDS else None  # or else a vocabulary
    sheet = csv_files.read_csv(path, text, r.notes)
    rows, lines, delimiter = sheet.rows, sheet.lines, sheet.delimiter
    if not rows:
        return None
    first = rows[0]  # settings may be named by numbers, as in "seed, 0.1, 0.3"
    names = ["score"] if len(first) == 1 else [str(i + 1) for i in range(len(first))]
    again = any(map(is_number, first)) and any(x[0] == first[0] != "" and x != first for x in rows)
    if first == tuple(map(str, range(len(first)))) and any("." in x[0] for x in rows):
        raise bad_line(path, 1, tr("this may be data, or the columns' numbers. Name them."))
    if not (is_number(first[0]) or again):
        names = [" ".join(x.split()) or (str(i + 1) if i else "index") for i, x in enumerate(first)]
        sheet = csv_files.below_the_header(sheet, r.notes)
        rows, lines = sheet.rows, sheet.lines
    if len(set(names)) < len(names):
        raise bad_line(path, 1, tr("two columns have one name. Rename one."))
    columns = {name: column(map(itemgetter(i), rows)) for i, name in enumerate(names)}
    table = Table(columns, constant(path, len(rows)), np.array(lines), foreign=delimiter == ";")
    return by_pattern(table, r.metric) if rows and HOLE.search(r.metric or "") else table or None


def _with_the_score(tables: dict[str, Table], r: Request) -> dict[str, Table]:
    """A final result wins over a log that holds the same name, unless a step is asked for."""
    found = {path: columns_called(r.metric, table.columns) for path, table in tables.items()}
    if HOLE.search(r.metric) or not any(found.values()):  # it may be a number, or part of a name
        return {path: x for path, x in tables.items() if x.metric or not HOLE.search(r.metric)}
    final = [
        path for path in found if found[path] and plain_name(found[path][0]) == plain_name(r.metric)
    ]
    inner = [path for path in found if found[path] and path not in final]
    logs = [path for path in inner if isinstance(tables[path][found[path][0]][0], list)]
    if final and logs and r.at is None:
        r.notes.append(tr("The final results count. To read the logs beside them, give --at."))
    return {path: tables[path] for path in (r.at is not None and logs) or final or inner}


def _lost_runs(paths: Sequence[str], scored: Sequence[str]) -> list[str]:
    """A file for each run without a score: its folder is a scored one's but for the numbers."""
    places = {place for path in scored for place in (Path(path), *Path(path).parents)}
    shapes = {(x.parent, re.sub(r"\d+", "0", x.name)) for x in places}
    each = ((x, path) for path in paths for x in (Path(path), *Path(path).parents))
    like = ((x, path) for x, path in each if (x.parent, re.sub(r"\d+", "0", x.name)) in shapes)
    return list({place: path for place, path in like if place not in places}.values())


def _path_fields(paths: Sequence[str], table: Table) -> dict[str, list[str]]:
    """A field for each numbered piece in which the paths differ, and for what is left at each
    depth: base/seed_3/log.csv may give `seed`, `folder` and `file`."""
    whole = [Path(os.path.abspath(path)) for path in paths]
    shared = len(Path(os.path.commonpath([path.parent for path in whole])).parts)
    parts = [[*path.parent.parts[shared:], path.stem] for path in whole]
    fields: dict[str, Any] = {}
    for role in ("seed", "fold", "split", "run", "checkpoint"):
        taken = [[apart(part, (role,)) for part in each] for each in parts]
        numbers = ["/".join(x[role] for _, x in each if x) for each in taken]
        rest = [[text for text, _ in each] for each in taken]
        # run1.csv and run2.csv that differ in nothing else, and hold seeds, are two settings.
        alike = len({"".join(x) for x in rest}) == 1 and role in ("run", "checkpoint")
        if len(set(numbers)) > 1 and not (alike and columns_called("seed", table.columns)):
            fields[role], parts = numbers, rest
    for i in (-2, -1):  # the run's folder, or its file
        counted = [re.fullmatch(r"(.+)_(\d+)", "".join(each[i:][:1])) for each in parts]
        if not fields and _counts_runs(counted):
            fields["run"] = [x and x[2] for x in counted]
            parts = [
                [x[1] if z == x[0] else z for z in y]
                for x, y in zip(counted, parts, strict=True)
                if x
            ]
    folders, levels = [list(filter(None, x[:-1])) for x in parts], dict[str, list[str]]()
    depths = [["".join(x[i : i + 1]) for x in folders] for i in range(max(map(len, folders)))]
    for i, cells in enumerate([*depths, [each[-1] for each in parts]]):
        name = "file" if i == len(depths) else f"folder {len(levels) + 1}".removesuffix(" 1")
        before = len(set(zip(*levels.values(), strict=True))) or 1
        if len(set(zip(*levels.values(), cells, strict=True))) > before:
            levels[name] = [cell or whole[0].parts[shared - 1] for cell in cells]
    return levels | fields


def _counts_runs(found: Sequence[re.Match[str] | None]) -> bool:
    """In PPO_1, PPO_2, SAC_1 and SAC_2, the numbers count from 0 or 1 under each of the names."""
    numbers = defaultdict(set)
    for each in found:
        numbers[each and each[1]].add(int(each[2]) if each else -1)
    counts = (len(x) > 1 and min(x) in (0, 1) and max(x) <= len(x) for x in numbers.values())
    return len(numbers) > 1 and all(counts)
