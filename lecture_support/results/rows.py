"""The rows of one or more result files as a single table, and the rows that are left out."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from lecture_support.files.cells import identity, is_missing, looks_numeric
from lecture_support.files.paired import BadInput, clip, count, listed, on_lines, tr
from lecture_support.files.tables import MAX_CELLS, find_column, plain, read_table
from lecture_support.results.columns import is_row_name
from lecture_support.results.shapes import first_run_row

_STATISTIC = (
    r"mean|average|avg|median|min|minimum|max|maximum|std|std ?dev|stdev|sd|se|sem|stderr|"
    r"standard (deviation|error)|variance|total|grand total|sum|count|summary|"
    r"平均值?|均值|标准差|中位数|最[大小]值|[合总]计"
)
_SUMMARY = re.compile(rf"(.* )?({_STATISTIC})|({_STATISTIC})\W.*")


@dataclass(frozen=True)
class Sheet:
    columns: dict[str, Sequence[str]]
    files: Sequence[str]  # of each row
    lines: Sequence[int]
    repeated: frozenset[str]  # names that several columns have

    def __len__(self) -> int:
        return len(self.lines)

    def find(self, name: str, flag: str) -> str:
        header = [*self.columns, *self.repeated]
        return header[find_column(header, name, flag)]

    def besides(self, *taken: str | None) -> dict[str, Sequence[str]]:
        return {name: cells for name, cells in self.columns.items() if name not in taken}

    def is_in_every_file(self, name: str) -> bool:
        filled = {file for file, cell in zip(self.files, self.columns[name], strict=True) if cell}
        return filled == set(self.files)

    def keep(self, rows: Sequence[int]) -> "Sheet":
        columns = {name: [cells[i] for i in rows] for name, cells in self.columns.items()}
        return replace(
            self,
            columns=dict(columns),
            files=[self.files[i] for i in rows],
            lines=[self.lines[i] for i in rows],
        )

    def place(self, rows: Iterable[int]) -> str:
        by_file = defaultdict(list)
        for i in rows:
            by_file[self.files[i]].append(self.lines[i])
        return tr("; ", "；").join(f"{file} {on_lines(lines)}" for file, lines in by_file.items())

    def without(self, rows: Iterable[int], why: str, notes: list[str]) -> "Sheet":
        """The one way to leave rows out, so that none goes unmentioned."""
        gone = dict.fromkeys(rows)
        if not gone:
            return self
        place = self.place(gone)
        notes.append(tr(f"Left out {place}: {why}.", f"略去 {place}：{why}。"))
        if len(gone) == len(self):
            raise BadInput(
                f"no run is left after {place}: {why}. Check the columns and the flags.",
                f"略去 {place}（{why}）之后没有剩下任何结果。请检查各列和参数。",
            )
        return self.keep([i for i in range(len(self)) if i not in gone])


def read_sheet(paths: Sequence[str], encoding: str, notes: list[str]) -> Sheet:
    """Stack the files, matching their columns by name."""
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise BadInput(
            "a file is given twice. Name each file once.", "有文件重复了，每个文件只需写一次。"
        )
    columns: dict[str, list[str]] = {}
    spelling: dict[str, str] = {}
    files: list[str] = []
    lines: list[int] = []
    repeated, headers_again = set(), []
    for path in paths:
        table = read_table(path, encoding)
        notes += table.notes
        start = first_run_row(table)
        header = table.rows[0] if start else ("score",)
        body = table.rows[start:]
        if not body:
            raise BadInput(
                f"{path} has a header but no runs. Add a row for each run.",
                f"{path} 只有表头，没有数据。请每次运行写一行。",
            )
        if (len(columns) + len(header)) * (len(lines) + len(body)) > 2 * MAX_CELLS:
            raise BadInput(
                f"the files together exceed {MAX_CELLS:,} cells. Keep only what you need.",
                f"这些文件合计超过了 {MAX_CELLS:,} 个单元格。请只保留需要的部分。",
            )
        headers_again += [len(lines) + i for i, row in enumerate(body) if row == header]
        names = [spelling.get(plain(name), name) for name in header]
        repeated |= {name for name, n in Counter(names).items() if n > 1 and name}
        for at, name in enumerate(names):
            if name == "" and at > 0:  # only the first column, an index, may go without a name
                name = tr(f"(column {at + 1})", f"（第 {at + 1} 列）")
            cells = columns.setdefault(name, [""] * len(lines))
            if len(cells) == len(lines):
                cells += [row[at] for row in body]
        spelling |= {plain(name): name for name in names}
        files += [path] * len(body)
        lines += table.lines[start:]
        for cells in columns.values():
            cells += [""] * (len(lines) - len(cells))
    sheet = Sheet(dict(columns), files, lines, frozenset(repeated))
    return sheet.without(headers_again, tr("the header again", "重复的表头"), notes)


def apply_where(sheet: Sheet, where: Sequence[tuple[str, str]], notes: list[str]) -> Sheet:
    """Conditions on different columns must all hold. On one column, any may."""
    wanted = defaultdict(list)
    for name, value in where:
        wanted[sheet.find(name, "--where")].append(value)
    for name, values in wanted.items():
        cells = sheet.columns[name]
        present = list(dict.fromkeys(cells))
        accepted = {
            cell for value in values for cell in matching(value, present, f"--where {name}")
        }
        rows = [i for i, cell in enumerate(cells) if cell in accepted]
        others, condition = len(sheet) - len(rows), f"--where {name}={listed(values)}"
        notes.append(
            tr(
                f"{condition} keeps {count(len(rows), 'row')} and leaves out {others:,}.",
                f"{condition} 保留 {len(rows):,} 行，略去 {others:,} 行。",
            )
        )
        sheet = sheet.keep(rows)
    return sheet


def matching(value: str, present: Sequence[str], flag: str) -> list[str]:
    """The cells that a value typed on the command line stands for."""
    wanted = identity(value)
    found = [cell for cell in present if cell == value or identity(cell) == wanted]
    if not found:
        choices = listed(repr(clip(cell, 40)) for cell in present)
        raise BadInput(
            f"{flag}: there is no {value!r}. Use one of: {choices}.",
            f"{flag}：没有 {value!r}。可用的有：{choices}。",
        )
    return found


def summary_rows(sheet: Sheet, seed: str | None, example: str | None) -> list[int]:
    """Rows such as "Mean" and "Standard deviation".

    The trap: a setting may be called "mean" or "max", as pooling is. But a run has a seed, and
    where there are no seeds, a setting fills many rows and a summary few.
    """
    seeds = sheet.columns[seed] if seed is not None else None
    found = set()
    for at, (name, cells) in enumerate(sheet.columns.items()):
        if at > 2 and name not in (seed, example):  # a summary's label stands at the left
            continue
        if name == example:  # an example may be called anything, such as "mean of a list"
            if 2 * sum(map(str.isdecimal, cells)) > len(cells):
                found |= {
                    i
                    for i, cell in enumerate(cells)
                    if not cell.isdecimal() and _SUMMARY.fullmatch(plain(cell))
                }
            continue
        uses = Counter(cells)
        labels = {
            cell for cell in uses if not cell[:1].isdigit() and _SUMMARY.fullmatch(plain(cell))
        }
        names_runs = name == seed or (is_row_name(name) and not plain(name).endswith("id"))
        if names_runs and 2 * sum(n for cell, n in uses.items() if cell.isdecimal()) > len(cells):
            # Among numbered runs, any word marks a summary: "best", "S.D.", "95% CI".
            labels |= {
                c for c in uses if not is_missing(c) and (c[-1] == "%" or not looks_numeric(c))
            }
        elif {"count", "std"} <= labels:  # the table of pandas' describe()
            labels |= {"25%", "50%", "75%"}
        for i in (i for i, cell in enumerate(cells) if cell in labels):
            if names_runs and name:
                is_run = False
            elif seeds is None:
                is_run = uses[cells[i]] > 1 and len(uses) <= len(cells) / 2
            else:  # a "Total" row may sum the seeds too, but then it alone has just one row
                alone = uses[cells[i]] == 1 and len(uses) < len(cells)
                is_run = not is_missing(seeds[i]) and not alone
            if not is_run:
                found.add(i)
    return sorted(found)
