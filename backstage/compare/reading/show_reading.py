"""Showing how the table was read: in the one question, and in the first note of the report."""

import os
from pathlib import Path

from backstage.common.blocks import Table
from backstage.common.cells import quoted
from backstage.common.layout import WIDTH, clip, width
from backstage.common.words import listed, sentences, tr
from backstage.compare.questions import Question
from backstage.compare.reading.raw_table import FILE, ONE_SETTING, SCORE, RawTable

ROWS_OF_A_SCREEN = 18  # that are left for the columns, the paths and the flags
FEWEST_COLUMNS = 6  # that get a line each. Those that do not fit are only named.
MOST_NAMES = 40
MOST_VALUES = 4


def _words_for_roles() -> dict[str, str]:
    return {
        "setting": tr("setting"),
        "task": tr("dataset"),
        "seed": tr("seed"),
        "fold": tr("fold"),
        "run": tr("run"),
        "step": tr("step"),
        "example": tr("example"),
        "gold": tr("gold"),
        "cluster": tr("cluster"),
        "state": tr("state"),
        "sd": tr("SD"),
        "se": tr("standard error"),
        "count": tr("runs"),
        "ignored": tr("ignored"),
    }


def what_was_read(table: RawTable) -> str:
    """Which column took which role, so that a misreading can be seen."""
    parts = [f"{tr('score')} = {quoted(table.score_columns)}"]
    for role, word in _words_for_roles().items():
        names = table.columns_of(role)
        if names in (["{setting}"], [ONE_SETTING]):  # these say nothing, so we give their cells
            names = table.values(names[0])
        if names:
            parts.append(f"{word} = {quoted(names)}")
    files = listed(dict.fromkeys(name.partition("[")[0] for name in table.scored.values(FILE)), 2)
    text = tr("Read {files}: {parts}.", files=files, parts=tr("; ").join(parts))

    unused = sorted(table.names_without_a_role, key=lambda name: not table.varies(name))
    if unused:
        return tr("{text} Not used: {names}.", text=text, names=quoted(unused))
    return text


def the_question(table: RawTable) -> Question:
    """All the doubts at once, so that the next command can be the last."""
    sentence = sentences(*dict.fromkeys(doubt.sentence for doubt in table.doubts))
    flags = {flag for doubt in table.doubts for flag in doubt.flags}
    in_doubt = [name for doubt in table.doubts for name in doubt.columns]
    paths_are_in_doubt = any(name in table.path_columns for name in in_doubt)
    paths = _lines_of_paths(table) if paths_are_in_doubt else []
    room = max(FEWEST_COLUMNS, ROWS_OF_A_SCREEN - len(flags) - len(paths))
    shown = _lines_of_columns(table, in_doubt, most=room) + paths
    after_a_colon = sentence[0].lower() + sentence[1:]
    return Question(after_a_colon, flags, shown)


def _lines_of_columns(table: RawTable, in_doubt: list[str], most: int) -> list[str]:
    words = _words_for_roles()
    read_as = {name: words[role] for role, names in table.roles.items() for name in names}
    varying = [name for name in table.names if table.varies(name)]
    varying_in_doubt = [name for name in in_doubt if name in varying]
    by_importance = [*read_as, *varying_in_doubt, *varying, *in_doubt, *table.names]
    can_be_named = set(table.names)
    names = [name for name in dict.fromkeys(by_importance) if name in can_be_named]

    rows = [[tr("column"), tr("read as"), "", tr("values")]]
    if table.has_scores:
        rows.append([listed(table.score_columns, most=2), tr("score"), *_values_of(table, SCORE)])
    for name in names[:most]:
        rows.append([name, read_as.get(name, ""), *_values_of(table, name)])

    starts = Table([row[:3] for row in rows], text_columns=2).lines()
    if len(starts) > len(rows):  # a name is so long that the rows do not line up
        starts = ["  " + "  ".join(row[:3]) for row in rows]
    lines = []
    for start, (*_, values) in zip(starts, rows, strict=True):
        lines.append(f"{start}  {clip(values, max(20, WIDTH - width(start) - 2))}")
    if len(names) > most:
        lines.append("  " + tr("and {names}", names=listed(names[most:], MOST_NAMES)))
    return lines


def _values_of(table: RawTable, name: str) -> tuple[str, str]:
    """How many different cells the column has, and the first few."""
    cells = table.scored.values(name)
    first_few = listed(clip(cell, 24) or tr("(empty)") for cell in cells[:MOST_VALUES])
    return f"{len(cells):,}", first_few + (" ..." if len(cells) > MOST_VALUES else "")


def _lines_of_paths(table: RawTable) -> list[str]:
    """Three paths, and what they have in common, as the start of a pattern."""
    paths = table.scored.values(FILE)
    examples = dict.fromkeys([paths[0], paths[len(paths) // 2], paths[-1]])
    levels = zip(*(Path(path).parts for path in paths), strict=False)
    form = os.path.join(*(names[0] if len(set(names)) == 1 else "*" for names in levels))
    advice = tr(
        "A pattern is {form}, with holes for the stars: {holes}",
        form=f'"{form}"',
        holes="{setting} {seed} {run} {fold} {task}",
    )
    return ["", *(f"  {path}" for path in examples), f"  {advice}"]
