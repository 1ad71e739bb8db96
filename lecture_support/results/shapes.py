"""Tables that could pass for a list of runs and are not. Read as runs, they would mislead."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lecture_support.files.cells import identity, is_missing, looks_numeric, stands_for_a_score
from lecture_support.files.paired import BadInput
from lecture_support.files.tables import Table, plain
from lecture_support.results import columns as guess


def first_run_row(table: Table) -> int:
    """1 if the table has a header, and 0 if it is a bare list of scores."""
    path, header, line = table.path, table.rows[0], table.lines[0]
    last = table.rows[-1][0]
    if len(header) == 1 and looks_numeric(last.split()[-1]) and not looks_numeric(last):
        raise BadInput(
            f"{path} separates its columns with spaces. Use commas, tabs or semicolons.",
            f"{path} 用空格分隔各列。请改用逗号、制表符或分号。",
        )
    bare_list = len(header) == 1 and stands_for_a_score(header[0])
    # Pandas heads a nameless column with 0, which would pass for a failed run.
    if bare_list and (header[0] != "0" or all(row[0].isdigit() for row in table.rows)):
        return 0
    # Settings may be named by numbers, as in "seed, 0.1, 0.3", but then a word heads column 1.
    if looks_numeric(header[0]) or (
        any(map(looks_numeric, header)) and any(row[0] == header[0] != "" for row in table.rows[1:])
    ):
        raise BadInput(
            f"{path} has no header: line {line} looks like a run. Make the first line name the "
            "columns, in words.",
            f"{path} 没有表头：第 {line} 行看起来是数据。请在第一行用文字写上列名。",
        )
    return 1


def refuse_a_column_per_run(columns: guess.Columns) -> None:
    first, *others = columns
    numbered = [
        name for name in columns if re.fullmatch(r"(seed|run|trial|fold) ?\d+", plain(name))
    ]
    labels = columns[first][:200]
    words = sum(not (is_missing(cell) or re.search(r"\d", cell)) for cell in labels)
    rows_are_named = 2 * words > len(labels)
    if len(numbered) > 1 or (others and all(map(looks_numeric, others)) and rows_are_named):
        raise BadInput(
            "this table has a column per run. Transpose it, so that each setting has a column.",
            "这张表是每次运行一列。请把它转置，让每个设置占一列。",
        )


def refuse_a_training_curve(columns: guess.Columns) -> None:
    """The steps of one run are not repeats of it. Steps count up, and start over for each run."""
    if guess.state_column(columns):  # a tracker's export has a row per run, with its last step
        return
    for name, cells in columns.items():
        if not guess.is_step_name(name) or not all(map(str.isdecimal, cells)):
            continue
        steps = [int(cell[:18]) for cell in cells]
        if len(set(steps)) > 2 and all(b >= a or b == steps[0] for a, b in pairwise(steps)):
            raise BadInput(
                f"{name!r} counts up, so the rows look like steps of training, not runs. Keep one "
                f"step, as in --where '{name}={max(steps)}'. If they are runs, add --unpaired.",
                f"{name!r} 在递增，这些行像是训练过程中的各步，而不是各次运行。请只保留一步，"
                f"例如 --where '{name}={max(steps)}'。如果确实是各次运行，请加上 --unpaired。",
            )


def refuse_marks_as_runs(scores: Sequence[str]) -> None:
    if len(scores) >= 20 and all(
        is_missing(cell) or identity(cell) in ("0", "1", "true", "false") for cell in set(scores)
    ):
        raise BadInput(
            "every score is 0 or 1, so the rows look like examples, not runs. Name the column that "
            "identifies them with --example-column. If they are runs, add --unpaired.",
            "分数全是 0 或 1，这些行像是样本，而不是各次运行。"
            "请用 --example-column 指定样本编号所在的列。如果确实是各次运行，请加上 --unpaired。",
        )
