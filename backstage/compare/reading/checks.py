"""Could the table be read in another way? Each check notes its doubt, and none decides anything."""

import re

import numpy as np
import pandas as pd

from backstage.common.cells import identity, is_number, quoted, tidy_words
from backstage.common.words import BadInput, tr
from backstage.compare.flags import MAX_RUNS, Request
from backstage.compare.names import (
    CONTENTS,
    INDEXES,
    LABELS,
    holds_pieces,
    mentions_a_measure,
    own_name,
)
from backstage.compare.reading.raw_table import (
    COMMENT,
    FILE,
    LINE,
    OF_A_ROW,
    OF_A_RUN,
    SCORE,
    STEP,
    RawTable,
    count_of,
    holds_lists,
    holds_numbers,
    is_blank,
    is_numbered,
    key_of,
    place_of,
)
from backstage.compare.reading.roles import ROW, holds_only_0_and_1
from backstage.compare.reading.rows import Condition, is_a_summary, numbered_columns
from backstage.compare.reading.rows_of_means import LAST_NAMES, last_means, means_of_settings

MAX_SETTINGS = 200  # and as many tasks

WAYS_TO_DIVIDE = ["--by COLUMN", "--per COLUMN", "--where COLUMN=VALUE", "--ignore COLUMN"]


def check_the_size(table: RawTable) -> None:
    most_names = max(count_of(table.key("setting")), count_of(table.key("task")))
    if most_names > MAX_SETTINGS or count_of(table.key(*OF_A_RUN)) > MAX_RUNS:
        raise BadInput(
            "that is over {settings} settings or tasks, or {runs:,} runs. "
            "Check the columns, or choose some with --only or --where.",
            settings=MAX_SETTINGS,
            runs=MAX_RUNS,
        )


# ---- The roles must tell all the rows apart (rule 4) -------------------------------------------


def check_rows_are_told_apart(table: RawTable, request: Request) -> None:
    rows = table.take(table.is_filled) if table.has("step") else table  # a log may be sparse
    key = rows.key(*OF_A_ROW)
    if count_of(key) == len(key) and table.has("seed") and table.has("run"):
        if table.has("fold") or request.unpaired:
            return
        # Runs pair by their seeds, so two runs of one setting must not have the same.
        rows = rows.take(rows.text_of("seed") != "")
        key = rows.key("setting", "task", "seed", "step", "example")
        if count_of(key) < len(key):
            runs = table.columns_of("run")
            sentence = tr("Runs that differ in {names} have the same seed.", names=quoted(runs))
            table.ask(sentence, ["--unpaired, --folds K", "--ignore COLUMN"], runs)
    if count_of(key) == len(key):
        return

    alike = rows.take(key == key[pd.Series(key).duplicated().argmax()])
    differing = [name for name in table.names_without_a_role if rows.varies(name, within=key)]
    sentence = tr(
        "Say what tells the rows of a setting apart: {n:,} look alike ({place}).",
        n=len(alike.cells),
        place=place_of(alike.cells.head(4)),
    )
    flags = ["--example-column COLUMN", "--per COLUMN", "--where COLUMN=VALUE"]
    if differing:
        flags.append("--by COLUMN")
    if not table.has("seed", "fold", "run"):
        flags += ["--seed-column COLUMN", "--unpaired, --folds K"]
    if not table.has("step"):
        flags.append("--step-column COLUMN")
    if table.is_side_by_side and not table.has("gold"):
        flags += ["--gold COLUMN", "--metric NAME"]
    table.ask(sentence, flags, differing)


def check_a_step_is_chosen(table: RawTable, request: Request) -> None:
    if not table.has("step"):
        if request.at is not None and table.has_scores:
            table.ask(
                tr("--at needs a curve for each run. Name its steps."), ["--step-column COLUMN"]
            )
        return
    filled = table.take(table.is_filled)
    has_curves = count_of(filled.key(*OF_A_RUN, "step")) > count_of(filled.key(*OF_A_RUN))
    if has_curves and request.at is None:
        sentence = tr("A run has scores at several steps. Say which count.")
        answer = "--at last|N" if table.has("example") else "--at last"
        table.ask(sentence, [answer], table.columns_of("step"))
        steps_are_shared = count_of(filled.key("step")) <= len(filled.cells) / 2
        if not (table.has("seed", "fold", "run") or request.step_column or steps_are_shared):
            sentence = tr("If each row is a whole run, give --seed-column row and --unpaired.")
            table.ask(sentence, [])

    if STEP in table.cells and (has_curves or request.at is not None):
        (name,) = table.columns_of("step")
        is_written = table.is_filled | (table.cells[name] != "")
        odd = table.take(table.cells[STEP].isna() & is_written).scored.values(name)
        if odd:
            sentence = tr("The step {cell} is not a number.", cell=quoted(odd[:1]))
            table.ask(sentence, ["--where COLUMN=VALUE", "--step-column COLUMN"], [name])
    if len(request.step_column) > 1:
        raise BadInput("steps are numbers, so they cannot be joined. Give --step-column once.")


def check_names(table: RawTable, request: Request, conditions: list[Condition]) -> None:
    """A name such as Mean, a missing name, or two spellings of one name."""
    vouched_for = [condition.column for condition in conditions if condition.keeps]
    if request.only:
        vouched_for += table.columns_of("setting")
    filled = table.take(table.is_filled)

    for role in ("setting", "task", "seed", "fold", "run", "example", "gold"):
        for name in table.columns_of(role):
            odd = [] if name in vouched_for else _odd_names(table, filled, name, role)
            if odd:
                sentence = _about_odd_names(odd, name)
                flags = ["--only NAME NAME"] if role == "setting" else []
                table.ask_if_meant(sentence, [*flags, "--where COLUMN=VALUE"], [name])


def _odd_names(whole: RawTable, table: RawTable, name: str, role: str) -> list[str]:
    """`table` has only those rows of the whole table that have a score."""
    if role == "gold":  # a class may have any name, but a file's last row may be its total
        last_label = table.cells[name].tail(1)
        return [cell for cell in last_label if is_a_summary(cell) and name != "{gold}"]
    cells = table.values(name)
    odd = [cell for cell in cells if is_a_summary(cell)]
    if table.has_scores and not table.has("gold"):
        odd += means_of_settings(table, name) if role == "setting" else last_means(table, name)
    if role in ("seed", "fold") and name in numbered_columns(table, roles=[role]):
        odd += _unnumbered(table, name)
        odd += [cell for cell in _unnumbered(whole.scored, name) if cell]  # such as a last remark
    if role in ("setting", "task", "example") and len(table.columns_of(role)) == 1:
        odd += [cell for cell in cells if is_blank(cell)]
    if role in ("setting", "task"):
        odd += _spelt_in_two_ways(cells)
    return odd


def _unnumbered(table: RawTable, name: str) -> list[str]:
    """Seeds that are no numbers. A run that has a name needs none."""
    if holds_pieces(name):  # a name or a path may have no seed in it
        return []
    odd = [cell for cell in table.values(name) if not is_numbered(cell)]
    return [cell for cell in odd if cell or not table.has("run")]


def _spelt_in_two_ways(names: list[str]) -> list[str]:
    """Such as Ours and ours, or 4 and 4.0. But 1.1 and 1.10 are two versions."""
    forms = pd.Series([tidy_words(name).removesuffix(".0") for name in names])
    return [name for name, twice in zip(names, forms.duplicated(keep=False), strict=True) if twice]


def check_rows_without_names(table: RawTable) -> None:
    """If we numbered the rows ourselves, some other column may call one of them Total."""
    if ROW not in table.columns_of(*OF_A_ROW):
        return
    for name in table.names_without_a_role:
        odd = [cell for cell in table.values(name)[-LAST_NAMES:] if is_a_summary(cell)]
        if odd and table.varies(name):
            table.ask_if_meant(_about_odd_names(odd, name), ["--where COLUMN=VALUE"], [name])


def _about_odd_names(names: list[str], column: str) -> str:
    return tr(
        "Say whether the rows with {names} in {column!r} count as they stand.",
        names=quoted(dict.fromkeys(names), most=4),
        column=column,
    )


def check_for_comments(table: RawTable) -> None:
    """A row that begins with # may have been commented out, or # may be part of its name."""
    marked = [cell for cell in table.values(COMMENT) if cell] if COMMENT in table.cells else []
    if marked:
        sentence = tr(
            "Say whether the rows that begin with {names} count ({place}). If not, delete them.",
            names=quoted(marked, most=2),
            place=place_of(table.cells[table.cells[COMMENT] != ""].head(4)),
        )
        table.ask_if_meant(sentence, ["--where COLUMN=VALUE"])


# ---- Is it one experiment? (rule 5) ------------------------------------------------------------


def check_for_other_factors(table: RawTable) -> None:
    """A column that sorts a setting's runs into groups is part of the design, and is not luck."""
    scored = table.scored
    run = scored.key(*OF_A_RUN)
    if not table.has("seed", "fold", "run", "step", "example"):
        run = np.arange(len(run))  # this is how --unpaired would read them
    runs = scored.take(~pd.Series(run).duplicated().to_numpy())
    one_setting = runs.key("setting", "task")
    seed = runs.key("seed", "fold")
    has_shared_seeds = runs.has("seed", "fold") and count_of(seed) < len(seed)
    seeds_can_explain = has_shared_seeds and ROW not in table.columns_of("seed", "fold")

    counted = runs.cells
    if "{task}" in runs.cells:  # a line with a column for each task is still one line
        same_run = [FILE, LINE, *runs.columns_of("setting", "seed", "fold", "run")]
        counted = counted[~counted.duplicated(same_run) | (counted[LINE] == 0)]

    factors = []
    for name in table.names_without_a_role:
        if own_name(name) in INDEXES or not runs.varies(name, within=one_setting):
            continue
        every_value_recurs = np.bincount(key_of(counted, [name])).min() > 1
        follows_the_seed = seeds_can_explain and not runs.varies(name, within=seed)
        if every_value_recurs and not follows_the_seed and not scored.varies(name, within=run):
            factors.append(name)
    if factors:
        sentence = tr("The runs of a setting also differ in {names}.", names=quoted(factors))
        table.ask(sentence, [*WAYS_TO_DIVIDE, "--seed-column COLUMN"], factors)


def check_one_setting(table: RawTable) -> None:
    """Nothing names the setting. That is right only if no column gives the runs different names."""
    run = table.key(*OF_A_RUN)
    names = []
    for name in [*table.names_without_a_role, *table.columns_of("run")]:
        cells = table.values(name)
        kinds = {re.sub(r"\d+", "", cell) for cell in cells}
        if len(kinds) > 1 and not holds_numbers(cells) and not table.varies(name, within=run):
            names.append(name)
    if names or not table.has_scores or table.has_repeats(*OF_A_ROW):
        sentence = tr("Say what names the settings.")
        table.ask(sentence, ["--by COLUMN", "--group NAME PATH", "--ignore COLUMN"], names)


def check_paths_name_settings(table: RawTable, request: Request) -> None:
    """Many files of one run each, such as base_s1.csv, are rarely as many settings."""
    columns = table.columns_of("setting")
    is_by_path = columns[0] in table.path_columns and not request.by and not request.only
    has_one_run_each = count_of(table.key(*OF_A_RUN)) == count_of(table.key("setting", "task"))
    if is_by_path and has_one_run_each and count_of(table.key("setting")) > 2:
        sentence = tr("Each path is one run. Say with a pattern which runs belong together.")
        table.ask(sentence, ["--by COLUMN", "--group NAME PATH"], columns)


# ---- Examples ----------------------------------------------------------------------------------


def check_gold_labels_are_named(table: RawTable, request: Request) -> None:
    """Beside a column of labels, numbers may be predictions, unless they are named as a measure."""
    if table.has("gold"):
        return
    if request.scoring or request.scoring_function:
        table.ask(tr("--scoring needs the true labels."), ["--gold COLUMN"])
    labels = [name for name in table.names_without_a_role if own_name(name) in LABELS]
    is_a_measure = mentions_a_measure(table.metric) and not table.is_side_by_side
    if labels and table.has_scores and not is_a_measure:
        sentence = tr("Say whether {name!r} holds the true labels.", name=labels[0])
        table.ask(sentence, ["--gold COLUMN", "--scoring NAME", "--ignore COLUMN"], labels)


def check_accuracy_may_be_assumed(table: RawTable, request: Request) -> None:
    """Words and whole numbers may be classes. A fraction is more likely a forecast (rule 7)."""
    is_told = request.scoring or request.scoring_function or request.exact_labels
    if is_told or not table.has("gold") or not table.has_scores:
        return
    for cell in [*table.values(table.columns_of("gold")[0]), *table.values(SCORE)]:
        if is_number(cell) and "." in identity(cell):
            sentence = tr("Say how to score {cell}, which is no whole number.", cell=quoted([cell]))
            table.ask(sentence, ["--scoring NAME", "--exact-labels"])
            return


def check_lists_as_labels(table: RawTable, request: Request) -> None:
    """In a list of lists, an inner list may be one label, or may hold the labels of a fold."""
    for name in table.columns_of("gold"):
        if table.has_scores and not request.scoring_function and holds_lists(table.values(name)):
            sentence = tr("Say whether each list in {name!r} is one label.", name=name)
            table.ask_if_meant(sentence, ["--metric PATTERN"], [name])


def check_bare_whole_numbers(table: RawTable, request: Request) -> None:
    """Without a name, 0s and 1s may be marks or predictions. So may an example's 0, 1 or 2."""
    if table.metric or not table.has_scores or table.has("gold", "cluster"):
        return
    if table.is_side_by_side and table.has("example") and not request.direction:
        has_decimals = any("." in cell for cell in table.values(SCORE))
        is_in_doubt = not has_decimals or holds_only_0_and_1(table)
    else:
        is_a_bare_list = request.given is not None and not table.has("example")
        are_unnamed_examples = table.has("example") and not (request.metric or request.direction)
        may_be_either = table.is_side_by_side or is_a_bare_list or are_unnamed_examples
        is_in_doubt = may_be_either and holds_only_0_and_1(table)
    if is_in_doubt:
        sentence = tr("Say whether these are scores or predictions.")
        table.ask(sentence, ["--metric NAME", "--gold COLUMN"])


def check_examples_match(table: RawTable) -> None:
    """Two runs may give one id to different examples, for instance after a shuffle."""
    names = [name for name in table.names_without_a_role if own_name(name) in CONTENTS]
    if not names or not table.has("example"):
        return
    scored = table.scored
    example = scored.key("task", "fold", "example")
    for name in names:
        if scored.varies(name, within=example):
            sentence = tr("Rows of one example differ in {name!r}.", name=name)
            table.ask(
                sentence, ["--example-column COLUMN", "--per COLUMN", "--ignore COLUMN"], [name]
            )
