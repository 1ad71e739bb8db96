"""Step 3: checking the reading. Each function has one doubt, and asks if the table raises it."""

from itertools import combinations

import numpy as np

from common_support.cells import quoted, tidy_words
from common_support.command_line import number_or_nan
from common_support.wording import BadInput, listed, sentences, tr
from compare_support.fields import differing_fields, has_repeated_values
from compare_support.flags import MAX_RUNS, Request
from compare_support.patterns import is_pattern
from compare_support.questions import Hint, Question, dividing_hints
from compare_support.score_cells import holds_only_0_and_1, holds_only_numbers
from compare_support.steps import goes_back, rows_are_runs_hint, step_numbers
from compare_support.table import (
    OF_A_RUN,
    OF_A_SCORE,
    POSITION,
    ROW,
    WITHIN_A_SETTING,
    Array,
    Table,
    is_last_of_its_key,
    key_of,
    rows_by_key,
)
from compare_support.words import (
    DIFFERENCE,
    GOLD,
    PREDICTION,
    SUMMARY,
    direction_of,
    is_just,
    mentions,
    role_of,
)

MAX_SETTINGS = 200  # and as many tasks
MOST_SETTINGS_TO_SUBTRACT = 20
ROUNDING = 0.01  # of the scores' size: how nearly a column must equal the difference of two others


def check_reading(table: Table, request: Request) -> None:
    check_limits(table)
    check_gold_labels_are_named(table, request)
    check_each_setting_has_gold_labels(table)
    check_0s_and_1s_are_marks(table, request)
    if not request.only:  # which names the settings, and so settles these two
        check_each_column_is_a_setting(table)
        check_no_setting_is_spelt_twice(table)
    check_classes_are_not_settings(table, request)
    check_kinds_are_not_pooled(table, request)
    check_rows_are_told_apart(table, request)
    check_folds_are_not_runs(table, request)
    check_runs_are_one_experiment(table, request)
    check_examples_match(table)


def check_limits(table: Table) -> None:
    most_names = max(table.count_by("setting"), table.count_by("task"))
    if most_names > MAX_SETTINGS or table.count_by(*OF_A_RUN) > MAX_RUNS:
        raise BadInput(
            "that is over {settings} settings or tasks, or {runs:,} runs. Check the columns.",
            settings=MAX_SETTINGS,
            runs=MAX_RUNS,
        )


# ---- Are the scores really predictions? --------------------------------------------------------


def check_gold_labels_are_named(table: Table, request: Request) -> None:
    """Beside a column of labels, numbers are probably predictions, unless their name says not."""
    if table.has("gold"):
        return
    if request.scoring or request.scoring_function:
        raise BadInput("--scoring needs the true labels. Name them with --gold.")
    labels = [name for name in table.columns if role_of(name) == "gold" and name not in table.roles]
    is_declared_a_score = table.layout == "rows" and request.metric and request.direction
    if not labels or direction_of(table.metric) or is_declared_a_score:
        return
    hints = [
        Hint(["--gold", labels[0]], tr("the rest are predicted labels")),
        Hint(["--gold", labels[0], "--scoring", "roc_auc"], tr("they are probabilities")),
        Hint(["--gold", labels[0], "--scoring", "rmse"], tr("they are predicted numbers; or mae")),
    ]
    if table.layout == "rows":
        words = ["--metric", table.metric or "COLUMN", "--higher-is-better"]
        hints.append(Hint(words, tr("it is a score; or --lower-is-better")))
        hints.append(Hint(["--by", labels[0]], tr("it names the setting")))
    sentence = tr("{name!r} looks like true labels. Are the scores predictions?", name=labels[0])
    raise Question(sentence, hints, table, labels)


def check_each_setting_has_gold_labels(table: Table) -> None:
    """The column may have another name in one setting's file."""
    if not table.has("gold"):
        return
    for name, rows in _rows_by_setting(table).items():
        if table.column("gold").is_blank[rows].all():
            raise BadInput(
                "{name} has nothing in {gold!r} ({place}). Give the column of true labels the same "
                "name in every file.",
                name=name,
                gold=table.fields("gold")[0],
                place=table.place(rows),
            )


def check_0s_and_1s_are_marks(table: Table, request: Request) -> None:
    """A model that always predicts 1 would look perfect, if we took its predictions for marks."""
    if table.has("gold") or not table.has("example") or not holds_only_0_and_1(table.scores):
        return
    settings = _settings(table)
    is_an_array_for_each_run = table.layout == "keys" and POSITION in table.columns
    are_bare_columns = table.layout != "rows" and not table.metric and not is_an_array_for_each_run
    one_is_like_gold = table.layout != "rows" and any(mentions(name, GOLD) for name in settings)

    sentence = tr("these are all 0s and 1s. Are they predictions, or right-or-wrong marks?")
    hints = [Hint(["--gold", "COLUMN"], tr("they are predictions, and this is the truth"))]
    if are_bare_columns:
        hints.append(Hint(["--metric", "correct"], tr("1 means that the model was right")))
        hints.append(Hint(["--metric", "NAME"], tr("1 means something else, with this name")))
    elif _is_named_like_predictions(table.metric):
        sentence = sentences(sentence, tr("If they are marks, rename them 'correct'."))
    elif one_is_like_gold and not request.only:
        hints.append(Hint(["--only", *settings], tr("all of them are settings")))
    else:
        return
    shown = _settings_as_columns(table)
    raise Question(sentence, hints, shown, list(shown.columns))


def _is_named_like_predictions(name: str) -> bool:
    """The last key decides, so "predictions.is_correct" names marks."""
    last_key = name.rpartition(".")[2]
    return mentions(name, PREDICTION) and not direction_of(last_key)


def check_classes_are_not_settings(table: Table, request: Request) -> None:
    """Columns that add up to 1 in every row are the probabilities of one model's classes."""
    if request.scoring != "roc_auc" or table.layout != "columns":
        return
    scores = _scores_by_setting(table)
    if len(scores) > 1 and np.allclose(sum(scores.values()), 1, atol=0.02):
        hints = [Hint(["--metric", "COLUMN"], tr("the probability of the positive class"))]
        sentence = tr("these are each class's probability. Which is the positive class?")
        raise Question(sentence, hints, _settings_as_columns(table), list(scores))


# ---- Is each setting really one? ---------------------------------------------------------------


def _settings(table: Table) -> list[str]:
    return [str(name) for name in table.column("setting").values]


def _rows_by_setting(table: Table) -> dict[str, Array]:
    setting = table.column("setting")
    return {str(setting[rows[0]]): rows for rows in rows_by_key(table.key_by("setting"))}


def _settings_as_columns(table: Table) -> Table:
    """Each setting's scores as a column, to be shown in a question."""
    columns = {name: table.scores.take(rows) for name, rows in _rows_by_setting(table).items()}
    return Table(columns, table.files, table.lines)


def _scores_by_setting(table: Table) -> dict[str, Array]:
    """Each setting's scores, if all have equally many. A cell that is not plain gives NaN."""
    levels = [
        number_or_nan(str(level).replace(",", ".").strip("%")) for level in table.scores.levels
    ]
    numbers = table.scores.for_each_row(levels)
    numbers[np.isinf(numbers)] = np.nan
    scores = {name: numbers[rows] for name, rows in _rows_by_setting(table).items()}
    return scores if len({len(each) for each in scores.values()}) == 1 else {}


def check_each_column_is_a_setting(table: Table) -> None:
    """A column or a key such as `mean`, `epochs` or `gap` may be a setting, or may not."""
    if table.layout == "rows":
        return
    settings = _settings(table)
    in_doubt = [name for name in settings if _is_named_like_something_else(name)]
    if not in_doubt and not table.has("gold") and not holds_only_0_and_1(table.scores):
        scores = _scores_by_setting(table)
        in_doubt = _differences_of_others(scores)
        if table.layout == "columns":
            in_doubt += [name for name in scores if _counts_the_rows(scores[name])]
    if not in_doubt:
        return

    hints = [Hint(["--only", *settings], tr("all of them are settings"))]
    others = [name for name in settings if name not in in_doubt]
    if others:
        hints.append(Hint(["--only", *others], tr("only these are settings")))
    if table.layout == "columns":
        hints.append(
            Hint(["--seed-column", "COLUMN"], tr("it names the run, and equal names pair"))
        )
        hints.append(Hint(["--step-column", "COLUMN"], tr("the rows are steps of one run")))
        hints.append(Hint(["--example-column", "COLUMN"], tr("the rows are test examples")))
    sentence = tr(
        "which of these are settings? These are in doubt: {names}.", names=quoted(in_doubt)
    )
    raise Question(sentence, hints, _settings_as_columns(table), in_doubt + others)


def _is_named_like_something_else(name: str) -> bool:
    roles = {role_of(name), role_of(name.removesuffix("s"))}
    is_like_a_field = not roles.isdisjoint({"seed", "fold", "step", "task", "kind", "setting"})
    return is_like_a_field or is_just(name, f"{SUMMARY}|{DIFFERENCE}")


def _differences_of_others(scores: dict[str, Array]) -> list[str]:
    """The settings whose scores are, row by row, the gap between those of two earlier ones."""
    if len(scores) > MOST_SETTINGS_TO_SUBTRACT:
        return []
    found = []
    for one, other, third in combinations(scores, 3):
        gaps = np.abs(scores[one] - scores[other])
        tolerance = ROUNDING * np.abs(scores[one])
        is_the_gap = np.abs(gaps - np.abs(scores[third])) <= tolerance
        if len(gaps) > 1 and is_the_gap.all():
            found.append(third)
    return list(dict.fromkeys(found))


def _counts_the_rows(scores: Array) -> bool:
    return len(scores) > 2 and scores[0] in (0, 1) and bool((np.diff(scores) == 1).all())


def check_no_setting_is_spelt_twice(table: Table) -> None:
    """In a column that was typed by hand, "Ours" and "ours" are probably one setting."""
    if table.layout != "rows":
        return
    first_spelling: dict[str, str] = {}
    for name in _settings(table):
        first = first_spelling.setdefault(tidy_words(name), name)
        if first != name:
            raise BadInput(
                "are {one!r} and {other!r} one setting? Then spell them alike. If they are two, "
                "name the settings with --only.",
                one=first,
                other=name,
            )


# ---- Do the roles tell all the rows apart, and do the rows belong together? --------------------


def check_kinds_are_not_pooled(table: Table, request: Request) -> None:
    """Rows of train and of test, or of two metrics, are not runs of one experiment."""
    for name in differing_fields(table.logged, within=[]):
        if role_of(name) != "kind":
            continue
        is_one_for_each_run = not table.varies(name, within=table.fields(*OF_A_RUN))
        if is_one_for_each_run and request.seed_column not in (None, ROW):
            continue
        hints = dividing_hints(table.logged, name)
        if is_one_for_each_run and table.has("seed"):
            hints.append(_one_experiment_hint(table))
        if holds_only_numbers(table[name]):
            hints.insert(0, Hint(["--folds", "K"], tr("each split tests on 1/K of the data")))
        sentence = tr("the rows differ in {name!r}. Are they one experiment?", name=name)
        raise Question(sentence, hints, table, [name])


def check_rows_are_told_apart(table: Table, request: Request) -> None:
    if table.has("step"):  # in a curve, a blank row is just a step without this score
        table = table.logged
    if table.count_by(*OF_A_SCORE) == len(table):
        return
    differing = differing_fields(table, within=table.fields(*OF_A_SCORE))
    dividing = [name for name in differing if has_repeated_values(table, name)]
    dividing = [name for name in dividing if role_of(name) != "id"]
    if table.has("step") and not table.has("example") and not dividing:
        has_restarted = request.at == "last" and _steps_go_back(table)
        if _each_run_is_in_one_file(table) and (has_restarted or _was_tested_twice(table)):
            return  # and the later row counts

    key = table.key_by(*OF_A_SCORE)
    rows = key == np.bincount(key).argmax()  # the largest set of rows that look alike
    first = rows.argmax()
    names = [str(table.column("setting")[first])]
    names += [f"{name} {table[name][first]}" for name in table.fields("task", *WITHIN_A_SETTING)]
    cause = tr(
        "{what} has {n:,} rows ({place}).",
        what=listed(names),
        n=rows.sum(),
        place=table.place(rows),
    )
    if differing:
        sentence = tr("{cause} What are these columns?", cause=cause)
    elif table.has(*WITHIN_A_SETTING):
        sentence = tr("{cause} Remove any repeats, or say what the rows are.", cause=cause)
    else:
        sentence = tr("{cause} What are the rows?", cause=cause)
    raise Question(sentence, _hints_for_rows(table, differing, dividing), table, differing)


def _each_run_is_in_one_file(table: Table) -> bool:
    columns = [table[name] for name in table.fields(*OF_A_RUN)]
    runs_and_files = key_of([*columns, table.files], len(table)).max() + 1
    return bool(runs_and_files == table.count_by(*OF_A_RUN))


def _steps_go_back(table: Table) -> bool:
    steps = step_numbers(table)
    return any(goes_back(steps[rows]) for rows in rows_by_key(table.key_by(*OF_A_RUN)))


def _was_tested_twice(table: Table) -> bool:
    """Whether each run has a file of its own, and all its scores are at one step."""
    runs = table.count_by(*OF_A_RUN)
    return len(table.files.used) == runs and table.count_by(*OF_A_RUN, "step") == runs


def _hints_for_rows(table: Table, differing: list[str], dividing: list[str]) -> list[Hint]:
    hints = dividing_hints(table, dividing[0]) if dividing else []
    column = "COLUMN"
    if differing in ([], [POSITION]):  # then there is only one thing that a flag could name
        column = differing[0] if differing else ROW

    if table.has("run") and table.count_by("setting") == 1:  # as with version1 and version2
        hints.append(Hint(["--by", table.fields("run")[0]], tr("it names the setting")))
    if not table.has(*WITHIN_A_SETTING):
        hints.append(Hint(["--unpaired"], tr("the rows are runs that do not pair")))
    if not table.has("seed") and (differing or not table.has("step")):
        hints.append(Hint(["--seed-column", column], tr("it names the run, and equal names pair")))
    if not table.has("fold", "step", "example"):
        hints += _hints_for_folds(table, is_divided=bool(dividing))
    if not table.has("step"):
        hints.append(Hint(["--step-column", column], tr("the rows are steps of one run")))
    elif not dividing:
        hints.append(Hint(["--at", "last"], tr("the training restarted: take the last row")))
        if not table.has("seed", "fold", "run"):
            hints.append(rows_are_runs_hint())
    if not table.has("example"):
        hints += _hints_for_examples(table, column)
    return hints


def _hints_for_examples(table: Table, column: str) -> list[Hint]:
    hints = [Hint(["--example-column", column], tr("the rows are test examples"))]
    if column == "COLUMN" and holds_only_0_and_1(table.scores):
        in_order = tr("test examples without ids, in the same order")
        hints.append(Hint(["--example-column", ROW], in_order))
    return hints


def _hints_for_folds(table: Table, is_divided: bool) -> list[Hint]:
    """Where a field divides the rows, it may name the fold. Otherwise they go by their order."""
    meaning = tr("the rows are folds of a K-fold cross-validation")
    if not is_divided:
        return [Hint(["--folds", "K"], meaning)]
    if not table.has("seed"):
        return [Hint(["--seed-column", "COLUMN", "--folds", "K"], meaning)]
    return []


def check_folds_are_not_runs(table: Table, request: Request) -> None:
    """Folds pair, and they share training data. Read as runs or as seeds, they get a wrong p."""
    if table.has("fold") or request.folds or request.seed_column or request.unpaired:
        return
    pattern = request.metric or ""
    has_several_runs = table.count_by(*OF_A_RUN) > table.count_by("setting", "task")
    if not (has_several_runs and is_pattern(pattern) and mentions(pattern, "folds?")):
        return
    as_folds = ["--folds", "K"]
    if "{run}" in pattern:  # runs would not pair
        as_folds = ["--metric", pattern.replace("{run}", "{fold}")]
    as_runs = ["--seed-column", table.fields("seed")[0]] if table.has("seed") else ["--unpaired"]
    hints = [
        Hint(as_folds, tr("the rows are folds of a K-fold cross-validation")),
        Hint(as_runs, tr("each row is a whole experiment")),
    ]
    raise Question(tr("{name!r} speaks of folds. Are the rows folds?", name=pattern), hints)


def check_runs_are_one_experiment(table: Table, request: Request) -> None:
    """Seeds can tell rows apart that are still not repeats, such as runs on two datasets."""
    if request.seed_column or request.unpaired:
        return
    setting = table.fields("setting", "task")
    one_row_a_run = table.take(is_last_of_its_key(table.key_by(*OF_A_RUN)))
    for name in differing_fields(table, within=setting):
        if role_of(name) is not None or table.varies(name, within=table.fields(*OF_A_RUN)):
            continue
        runs_of_each_value = np.bincount(one_row_a_run.key(*setting, name))
        if runs_of_each_value.min() > 1:
            hints = [*dividing_hints(table, name), _one_experiment_hint(table)]
            sentence = tr("the rows differ in {name!r}. Are they one experiment?", name=name)
            raise Question(sentence, hints, table, [name])


def _one_experiment_hint(table: Table) -> Hint:
    """Naming what tells the runs apart says that nothing else does."""
    pairing = table.fields("seed", "fold")
    words = ["--seed-column", pairing[0]] if pairing else ["--unpaired"]
    if table.has("fold") and not table.has("seed"):
        words += ["--folds", "K"]
    return Hint(words, tr("it does not matter: they are one experiment"))


def check_examples_match(table: Table) -> None:
    """Two runs that give one id to different examples cannot be compared example by example."""
    if not table.has("example"):
        return
    goes_by_order = table.fields("example") == [ROW]
    telling_roles = ("content", "text") if goes_by_order else ("content",)
    for name, column in table.columns.items():
        if role_of(name) not in telling_roles or name in table.roles:
            continue
        rows = table.take(~column.is_missing) if column.values else None
        if rows is not None and rows.varies(name, within=rows.fields("task", "fold", "example")):
            hints = [
                Hint(["--example-column", name], tr("match the examples by this column")),
                Hint(["--per", "COLUMN"], tr("a verdict for each value, as for datasets")),
            ]
            sentence = tr(
                "rows with one {example!r} differ in {name!r}, so they are different examples.",
                example=table.fields("example")[0],
                name=name,
            )
            raise Question(sentence, hints, table, [name])
