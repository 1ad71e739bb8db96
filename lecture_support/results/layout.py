"""How a table of results is laid out, found from the flags and then from the table itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lecture_support.files.cells import identity
from lecture_support.files.paired import BadInput, listed, tr
from lecture_support.files.tables import plain
from lecture_support.results import columns as guess
from lecture_support.results import shapes
from lecture_support.results.groups import Layout
from lecture_support.results.rows import Sheet, summary_rows

# A header's cell never has a space at its ends, so these names are free.
UNKNOWN, STACKED_SETTING, STACKED_SCORE = " ", " setting", " score"


@dataclass(frozen=True)
class Request:
    """The flags that say how to read the files."""

    files: Sequence[str]
    encoding: str
    where: Sequence[tuple[str, str]]
    only: Sequence[str]
    metric: str | None
    by: str | None
    seed: str | None
    example: str | None
    unpaired: bool


def lay_out(sheet: Sheet, request: Request, notes: list[str]) -> tuple[Sheet, Layout]:
    """Return the table with a row per score, and the part that each of its columns plays."""
    if request.metric is None:
        shapes.refuse_a_column_per_run(sheet.columns)
    layout = _from_flags(sheet, request)
    free = sheet.besides(*vars(layout).values())
    layout = _find_seed_and_example(free, layout, request.unpaired)
    summaries = summary_rows(sheet, layout.seed, layout.example)
    sheet = sheet.without(summaries, tr("summary rows, not runs", "汇总行，不是运行结果"), notes)

    # With no seed to vouch for them, rows may be something other than runs.
    unvouched = layout.seed is None and layout.example is None and not request.unpaired
    if unvouched:
        shapes.refuse_a_training_curve(sheet.besides(*vars(layout).values()))
    if wide := _settings_in_columns(sheet, layout, request):
        sheet, layout = _stack_columns(sheet, layout, wide, notes)
    else:
        layout = _find_setting(sheet, _find_metric(sheet, layout, request, notes), request)
    if unvouched:
        shapes.refuse_marks_as_runs(sheet.columns[layout.metric])
    notes.insert(0, _account(layout, request))
    return sheet, layout


def _from_flags(sheet: Sheet, request: Request) -> Layout:
    flags = {
        "--metric": request.metric,
        "--by": request.by,
        "--seed-column": request.seed,
        "--example-column": request.example,
    }
    given = {flag: sheet.find(name, flag) for flag, name in flags.items() if name is not None}
    if len(set(given.values())) < len(given):
        raise BadInput(
            "two flags name the same column. Give each its own.",
            "有两个参数指向了同一列，请分别指定。",
        )
    metric, by, seed, example = map(given.get, flags)
    return Layout(UNKNOWN if metric is None else metric, by, seed, example)


def _find_seed_and_example(free: guess.Columns, layout: Layout, unpaired: bool) -> Layout:
    seed, example = layout.seed, layout.example
    if example is None:
        example = guess.example_column(free)
    if seed is None:
        try:
            seed = guess.seed_column(free)
        except BadInput:
            if not unpaired:  # unpaired runs can do without
                raise
    run = guess.run_column(free) if seed is None and example is not None else None
    return replace(layout, seed=seed, example=example, run=run)


def _settings_in_columns(sheet: Sheet, layout: Layout, request: Request) -> list[str]:
    """The columns that are settings, if the file has a column per setting."""
    if request.metric is not None or layout.by is not None or len(request.files) > 1:
        return []
    rest = sheet.besides(layout.seed, layout.example)
    if request.only and {plain(name) for name in request.only} <= set(map(plain, rest)):
        return [sheet.find(name, "--only") for name in request.only]
    if guess.has_a_column_per_setting(rest):
        return [sheet.find(name, sheet.files[0]) for name in guess.score_columns(rest)]
    return []


def _stack_columns(
    sheet: Sheet, layout: Layout, settings: list[str], notes: list[str]
) -> tuple[Sheet, Layout]:
    """Turn a column per setting into a row per run."""
    settings = list(dict.fromkeys(settings))
    keys = layout.keys
    label = next(iter(keys or filter(guess.is_row_name, sheet.columns)), None)
    if label is not None and any(sheet.columns[label]):  # an unlabelled row is often an average
        bare = [i for i, cell in enumerate(sheet.columns[label]) if not cell]
        sheet = sheet.without(
            bare,
            tr("no seed or name, unlike the other rows", "其他行有种子或名称，这里没有"),
            notes,
        )
    unused = [name for name, cells in sheet.columns.items() if name not in settings + keys and name]
    if unused:
        notes.append(
            tr(f"Columns not used: {listed(unused)}.", f"没有用到的列：{listed(unused)}。")
        )
    n = len(settings)
    columns: dict[str, Sequence[str]] = {
        STACKED_SETTING: [name for name in settings for _ in range(len(sheet))],
        STACKED_SCORE: [cell for name in settings for cell in sheet.columns[name]],
        **{name: list(sheet.columns[name]) * n for name in keys},
    }
    stacked = Sheet(columns, list(sheet.files) * n, list(sheet.lines) * n, frozenset())
    return stacked, replace(layout, metric=STACKED_SCORE, by=STACKED_SETTING)


def _find_metric(sheet: Sheet, layout: Layout, request: Request, notes: list[str]) -> Layout:
    if layout.metric != UNKNOWN:
        return layout
    free, one_file = sheet.besides(*vars(layout).values()), len(request.files) == 1
    numbers = guess.score_columns(free)
    if not one_file and not any(map(sheet.is_in_every_file, numbers)):
        raise BadInput(
            "the files have no column of scores in common. Give it one name in all of them.",
            "这些文件没有共同的分数列。请在各文件里给它起同一个列名。",
        )
    metric = sheet.find(guess.metric_column(free, one_file and layout.by is None), sheet.files[0])
    groups = guess.groupings(free)
    if others := listed(name for name in numbers if name != metric and name not in groups):
        notes.append(
            tr(
                f"Other numbers, not taken as scores: {others}.",
                f"其他数值列没有当作分数：{others}。",
            )
        )
    return replace(layout, metric=metric)


def _find_setting(sheet: Sheet, layout: Layout, request: Request) -> Layout:
    if layout.by is not None or len(request.files) > 1:
        return layout
    rest = sheet.besides(*vars(layout).values())
    if request.only:  # the settings' names point to their column
        wanted = set(map(identity, request.only))
        holders = {
            name: cells for name, cells in rest.items() if wanted <= set(map(identity, set(cells)))
        }
        if len(holders) == 1:
            return replace(layout, by=next(iter(holders)))
        rest = holders or rest
    keys = [sheet.columns[name] for name in layout.keys]
    by = guess.setting_column(rest, list(zip(*keys, strict=True)) if keys else None)
    return replace(layout, by=by if by is None else sheet.find(by, "--by"))


def _account(layout: Layout, request: Request) -> str:
    wide = layout.metric == STACKED_SCORE
    parts = [] if wide else [tr(f"scores in {layout.metric!r}", f"分数取自 {layout.metric!r}")]
    if wide:
        parts.append(tr("a column per setting", "每个设置一列"))
    elif layout.by is not None:
        parts.append(tr(f"settings in {layout.by!r}", f"设置取自 {layout.by!r}"))
    elif len(request.files) > 1:
        parts.append(tr("a file per setting", "每个设置一个文件"))
    else:
        parts.append(tr("one setting (--by would split it)", "只有一个设置（可用 --by 分组）"))
    parts.append(
        tr("no seed column", "没有种子列")
        if layout.seed is None
        else tr(f"seeds in {layout.seed!r}", f"种子取自 {layout.seed!r}")
    )
    if layout.run is not None:
        parts.append(tr(f"runs in {layout.run!r}", f"运行编号取自 {layout.run!r}"))
    if layout.example is not None:
        parts.append(tr(f"examples in {layout.example!r}", f"样本取自 {layout.example!r}"))
    files = listed(request.files)
    return tr(f"Read {files}: {', '.join(parts)}.", f"读入 {files}：{'，'.join(parts)}。")
