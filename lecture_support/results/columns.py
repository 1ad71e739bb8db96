"""Which column of a results table is the score, the setting and the seed.

A column is chosen without a flag only when one candidate is left. Otherwise the user is asked.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import median

from lecture_support.files.cells import identity, is_missing, looks_numeric
from lecture_support.files.paired import BadInput, clip, listed, tr
from lecture_support.files.tables import plain

Columns = Mapping[str, Sequence[str]]  # the cells under each name

_LOSS = r"loss|err|errors?|mse|rmse|mae|ppl|perplexity|nll|wer|cer|损失|误差|错误率"
_METRIC = (
    rf"{_LOSS}|acc|accuracy|scores?|f1|auc|auroc|bleu|rouge\w*|em|map|precision|recall|"
    r"rewards?|returns?|correct|right|metrics?|result|value|spearmanr?|准确率|得分|分数"
)
_PLAIN_METRIC = r"(metrics\.)?((test|eval)[ /])?(acc|accuracy|score|reward|return|correct|准确率)"
_COST = r"time|seconds|secs?|minutes|hours|memory|flops|epoch|steps?"
_SETTING = (
    r"setting|model|method|config|configuration|variant|algorithm|algo|condition|group|"
    r"system|arm|approach|experiment|设置|模型|方法"
)
_HYPERPARAMETER = (
    r"params|config|lr|learning rate|dropout|depth|layers|hidden|width|batch|epochs|"
    r"decay|size|dim"
)
_ROW_NAME = (
    r"|#|no\.?|id|idx|index|unnamed: \d+|(run|trial|fold|rep|repeat|replicate)( (id|name|no\.?))?"
)
_BOOKKEEPING = (
    r"state|status|user|created|updated|runtime|duration|(start|end) time|time|date|"
    r"timestamp|notes?|comments?|sweep|epoch|step|iter|iteration|fingerprint|experiment id|"
    r"source (type|name)|hostname"
)


def _has_word(name: str, pattern: str) -> bool:
    words = re.sub(r"[\W_]+", " ", plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))
    # Chinese has no spaces, so only a Latin letter or a digit counts as more of the same word.
    return re.search(rf"(?<![a-z0-9])(?:{pattern})(?![a-z0-9])", words) is not None


def _is_called(name: str, pattern: str) -> bool:
    return re.fullmatch(rf"(?:params\.|config\.)?(?:{pattern})", plain(name)) is not None


def is_row_name(name: str) -> bool:
    return _is_called(name, _ROW_NAME)


def is_seed_name(name: str) -> bool:
    return _has_word(name, r"seeds?|random state|(随机)?种子")


def is_step_name(name: str) -> bool:
    return _is_called(name, r"epoch|(global )?step|iter|iteration")


def is_hyperparameter(name: str) -> bool:
    return _has_word(name, _HYPERPARAMETER) and not _has_word(name, _METRIC)


def sounds_like_a_loss(name: str) -> bool:
    return _has_word(name, _LOSS)


def state_column(columns: Columns) -> str | None:
    return next((name for name in columns if _is_called(name, "state|status")), None)


def example_column(columns: Columns) -> str | None:
    found = [name for name in columns if _is_called(name, "example( (id|index|idx))?")]
    return _only(found, "--example-column", tr("the example", "样本"))


def run_column(columns: Columns) -> str | None:
    """What tells runs apart when there are no seeds."""
    return next((name for name in columns if _is_called(name, "run( (id|name))?")), None)


def seed_column(columns: Columns) -> str | None:
    filled = [name for name in columns if is_seed_name(name) and not _is_empty(columns[name])]
    varying = [name for name in filled if len(set(columns[name])) > 1] or filled[:1]
    exact = [name for name in varying if _is_called(name, "seed")]
    different = {tuple(columns[name]): name for name in reversed(exact or varying)}
    return _only(list(different.values())[::-1], "--seed-column", tr("the seed", "种子"))


def score_columns(columns: Columns) -> list[str]:
    """The columns of numbers that could be scores: they do not name, time or configure a run."""
    numbers = [
        name
        for name, cells in columns.items()
        if _is_numeric(cells)
        and not (is_row_name(name) or is_seed_name(name) or _is_called(name, _BOOKKEEPING))
    ]
    if len(numbers) > 2 and _counts(columns[numbers[0]]) and not _has_word(numbers[0], _METRIC):
        del numbers[0]
    sizes = {name: _typical_size(columns[name]) for name in numbers}

    def configures(name: str) -> bool:
        # A column called "dropout" may hold the rate, or the scores of the runs that use it.
        # Scores seldom repeat, and are about as large as those beside them.
        if _has_word(name, _METRIC) or not _has_word(name, f"{_HYPERPARAMETER}|{_COST}"):
            return False
        alike = any(
            sizes[name] / 2 <= sizes[other] <= 2 * sizes[name] for other in numbers if other != name
        )
        return not alike or len(set(columns[name])) <= len(columns[name]) / 2

    return [name for name in numbers if not configures(name)]


def has_a_column_per_setting(columns: Columns) -> bool:
    """Several columns of scores, none named as a measure, and nothing that groups the rows."""
    numbers = score_columns(columns)
    return (
        len(numbers) > 1
        and not any(_has_word(name, _METRIC) for name in numbers)
        and not _has_settings_in_rows(columns, numbers)
    )


def _has_settings_in_rows(columns: Columns, numbers: Sequence[str]) -> bool:
    named = [name for name in columns if _is_called(name, _SETTING) and not _counts(columns[name])]
    return any(name not in numbers for name in named + groupings(columns))


def metric_column(columns: Columns, may_be_settings: bool) -> str:
    numbers = score_columns(columns)
    named = [name for name in numbers if _has_word(name, _METRIC)]
    if len(named) == 1 and _is_called(named[0], _PLAIN_METRIC):
        return named[0]
    groups = groupings(columns)
    varying = [name for name in numbers if name not in groups and len(set(columns[name])) > 1]
    found = list(dict.fromkeys(named + varying)) or numbers
    if len(found) == 1:
        return found[0]
    if not found:
        raise BadInput(
            f"no column holds scores as plain numbers. The columns are: {_names(columns)}. "
            "Fix the cells, or add --metric.",
            f"没有找到由纯数字组成的分数列。现有的列：{_names(columns)}。"
            "请修改单元格，或加上 --metric。",
        )
    wide = may_be_settings and not _has_settings_in_rows(columns, numbers)
    raise BadInput(
        f"several columns could be the score. Add --metric with one of: {_names(found)}."
        + wide * " If each is a setting, list them after --only.",
        f"有多列都可能是分数。请加上 --metric，可选：{_names(found)}。"
        + wide * "如果每一列都是一个设置，请把列名写在 --only 后面。",
    )


def setting_column(columns: Columns, run_keys: Sequence[object] | None) -> str | None:
    """`run_keys` is what must be unique within a setting: each row's seed, or seed and example."""
    filled = [name for name in columns if not _is_empty(columns[name])]
    named = [name for name in filled if _is_called(name, _SETTING)]
    if exact := [name for name in named if _is_called(name, "setting|设置")]:
        return exact[0]
    found = _distinct(
        [name for name in named if len(set(columns[name])) > 1] + groupings(columns), columns
    )
    if len(found) > 1:
        fitting = [
            name
            for name in found
            if run_keys is None
            or len(set(zip(columns[name], run_keys, strict=True))) == len(run_keys)
        ]
        found = (fitting and ([name for name in fitting if name in named] or fitting)) or found
    return _only(found, "--by", tr("the setting", "设置"))


def groupings(columns: Columns) -> list[str]:
    """The columns that sort the rows into a few groups, as a setting or a data set would."""
    found = []
    for name, cells in columns.items():
        sizes = Counter(cell for cell in cells if cell).values()
        if not 2 <= len(sizes) <= max(2, sum(sizes) / 2) or max(sizes) == 1:
            continue
        if is_seed_name(name) or (_is_called(name, _BOOKKEEPING) and not is_step_name(name)):
            continue
        if is_row_name(name) and (name or _is_numeric(cells)):
            continue
        if name == "Agent" and "Sweep" in columns:  # to Weights & Biases, a machine
            continue
        # Scores can repeat too, but by chance and so unevenly.
        designed = _has_word(name, _HYPERPARAMETER) or (
            min(sizes) > 1 and max(sizes) <= 2 * min(sizes)
        )
        if not _is_numeric(cells) or (designed and not _has_word(name, _METRIC)):
            found.append(name)
    return found


def _is_empty(cells: Sequence[str]) -> bool:
    return all(map(is_missing, cells))


def _counts(cells: Sequence[str]) -> bool:
    """Do the cells just number the rows, from 0 or from 1?"""
    numbers = [cell for cell in cells[:100] if looks_numeric(cell)]
    return len(numbers) > 2 and any(
        numbers == [str(start + i) for i in range(len(numbers))] for start in (0, 1)
    )


def _typical_size(cells: Sequence[str]) -> float:
    numbers = (identity(cell).rstrip("%") for cell in cells[:100] if looks_numeric(cell))
    return median([abs(float(re.sub("[,' ]", "", number))) for number in numbers] or [0])


def _is_numeric(cells: Sequence[str]) -> bool:
    sample = [cell for cell in cells[:: max(1, len(cells) // 2000)] if not is_missing(cell)]
    numbers = sum(looks_numeric(cell) or cell.lower() in ("true", "false") for cell in sample)
    return numbers > 0 and 2 * numbers >= len(sample)


def _distinct(names: Sequence[str], columns: Columns) -> list[str]:
    """Of columns that group the rows alike, keep the first: it makes no difference which."""
    if len(names) < 2:
        return list(names)
    kept: dict[tuple[int, ...], str] = {}
    for name in names:
        codes: dict[str, int] = {}
        kept.setdefault(tuple(codes.setdefault(cell, len(codes)) for cell in columns[name]), name)
    return list(kept.values())


def _only(found: Sequence[str], flag: str, role: str) -> str | None:
    if len(found) > 1:
        raise BadInput(
            f"several columns could be {role}. Add {flag} with one of: {_names(found)}.",
            f"有多列都可能是{role}。请加上 {flag}，可选：{_names(found)}。",
        )
    return found[0] if found else None


def _names(names: Iterable[str]) -> str:
    return listed(repr(clip(name, 40)) for name in names)
