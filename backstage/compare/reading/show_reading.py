"""Showing how the table was read: in the one question, and in the first note of the report."""

import math
import os
from pathlib import Path

from backstage.common.blocks import Table
from backstage.common.cells import quoted
from backstage.common.layout import WIDTH, clip, printable, width, wrap
from backstage.common.terminal import HEIGHT
from backstage.common.words import listed, sentences, tr
from backstage.compare.questions import Question
from backstage.compare.reading.raw_table import FILE, ONE_SETTING, SCORE, RawTable

FEWEST_ROWS = 5  # for the table of columns, however much else there is to say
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
    paths = _lines_of_paths(table, most=3) if paths_are_in_doubt else []
    after_a_colon = sentence[0].lower() + sentence[1:]
    always_works = tr("Or use pandas to make one row for each score: setting, seed, score.")
    ending = wrap(always_works, lead="  ")

    # The columns get what room is left on a screen, which also has the shell's prompt.
    without_columns = Question(after_a_colon, flags, ["", *paths], ending)
    rows_of_sentence = math.ceil(width(tr("Error: {text}", text=sentence)) / WIDTH)
    room = HEIGHT - 1 - rows_of_sentence - len(without_columns.details)
    if paths and room < FEWEST_ROWS:
        paths = _lines_of_paths(table, most=1)
    columns = _lines_of_columns(table, in_doubt, max(FEWEST_ROWS, room))
    return Question(after_a_colon, flags, columns + paths, ending)


def _lines_of_columns(table: RawTable, in_doubt: list[str], room: int) -> list[str]:
    """A line for each column, the important ones first. The last line names those that are left."""
    words = _words_for_roles()
    read_as = {name: words[role] for role, names in table.roles.items() for name in names}
    varying = [name for name in table.names if table.varies(name)]
    varying_in_doubt = [name for name in in_doubt if name in varying]
    by_importance = [*read_as, *varying_in_doubt, *varying, *in_doubt, *table.names]
    can_be_named = set(table.names)
    names = [name for name in dict.fromkeys(by_importance) if name in can_be_named]

    rows = []  # each has a name, a role, and the column's different cells
    if table.has_scores:
        rows.append((listed(table.score_columns, most=2), tr("score"), table.values(SCORE)))
    room -= 1 + len(rows)  # for the header, and the scores
    shown = names if len(names) <= room else names[: room - 1]
    scored = table.scored
    rows += [(name, read_as.get(name, ""), scored.values(name)) for name in shown]

    starts = [[tr("column"), tr("read as"), ""]]
    starts += [[name, role, f"{len(cells):,}"] for name, role, cells in rows]
    header, *lines = Table(starts, text_columns=2).lines()
    if len(lines) > len(rows):  # a name is so long that the rows do not line up
        header, *lines = ("  " + "  ".join(start) for start in starts)
    for i, (_, _, cells) in enumerate(rows):
        values = [cell or tr("(empty)") for cell in cells[: MOST_VALUES + 1]]
        lines[i] += "  " + _first_values(values, WIDTH - width(lines[i]) - 2)
    if len(shown) < len(names):
        lines.append(_line_of_names(names[len(shown) :]))
    return [f"{header}  {tr('values')}", *lines]


def _first_values(values: list[str], room: int) -> str:
    """As many as fit, each of them whole: two that were cut short could look alike."""
    for count in range(min(MOST_VALUES, len(values)), 0, -1):
        text = listed(values[:count]) + (" ..." if count < len(values) else "")
        if width(text[: room + 1]) <= room:
            return printable(text)
    return clip(values[0], room) if values and room > 8 else ""


def _line_of_names(names: list[str]) -> str:
    for count in range(min(WIDTH, len(names)), 0, -1):
        line = "  " + tr("and {names}", names=listed(names, count))
        if width(line) <= WIDTH:
            return line
    return "  " + tr("and {n:,} more", n=len(names))


def _lines_of_paths(table: RawTable, most: int) -> list[str]:
    """A few paths, and what they have in common, as the start of a pattern."""
    paths = table.scored.values(FILE)
    examples = list(dict.fromkeys([paths[0], paths[len(paths) // 2], paths[-1]]))[:most]
    levels = zip(*(Path(path).parts for path in paths), strict=False)
    form = os.path.join(*(names[0] if len(set(names)) == 1 else "*" for names in levels))
    advice = tr(
        "A pattern is {form}, with holes for the stars: {holes}",
        form=f'"{form}"',
        holes="{setting} {seed} {run} {fold} {task}",
    )
    return [*(f"  {path}" for path in examples), *wrap(advice, lead="  ")]
