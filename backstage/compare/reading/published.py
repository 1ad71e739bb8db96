"""A paper's table: one mean and one spread for each setting, in place of its runs."""

import re

from backstage.common.cells import identity
from backstage.common.words import BadInput, tr
from backstage.compare.flags import Request
from backstage.compare.names import COUNTS, STANDARD_DEVIATIONS, STANDARD_ERRORS, own_name, words_in
from backstage.compare.reading.raw_table import SCORE, RawTable
from backstage.compare.tidy import each_text

MOST_RUNS_IN_A_COLUMN = 100  # a larger `n` may be the size of the test set, so we ask

SPREADS = (*STANDARD_DEVIATIONS, *STANDARD_ERRORS)

# In 85.1(6) the SD may be 6 or 0.6, so an SD in brackets needs a decimal mark. Stars are bold type.
_MEAN_AND_SPREAD = re.compile(
    r"\**(?P<mean>[-−+\d.,%]+)[*\s]*(?:±|\+/?-|\((?=\d*[.,]))\s*(?P<spread>[\d.,]+)[%)*\s]*"
)


def stands_beside_a_mean(name: str, columns: list[str]) -> bool:
    """Whether it is the count of runs, or the spread of one of these columns."""
    if own_name(name) in COUNTS:
        return True
    is_named_as_a_spread = "".join(words_in(name)[-1:]) in SPREADS
    return is_named_as_a_spread and any(_is_spread_of(name, column) for column in columns)


def with_spreads(table: RawTable, request: Request) -> RawTable:
    """Give a paper's spreads the role "sd" or "se", and its numbers of runs the role "count"."""
    has_single_runs = table.has("seed", "fold", "run", "step", "example", "gold")
    if not table.has_scores or has_single_runs or table.has_repeats("setting", "task"):
        return table
    if any(_MEAN_AND_SPREAD.fullmatch(cell) for cell in table.values(SCORE)):
        table = _with_cells_split(table)
        spread = "±"
        words = words_in(table.metric)
    else:
        spreads = [name for name in table.names_without_a_role if _is_spread_of(name, table.metric)]
        if not spreads:
            return table
        spread = spreads[0]
        words = words_in(spread)

    if "ci" in words or "confidence" in words:
        raise BadInput("{name!r} needs a standard deviation for each mean.", name=table.metric)
    is_spelt_out = "standard error" in " ".join(words)
    is_a_standard_error = is_spelt_out or any(word in STANDARD_ERRORS for word in words)
    table = table.with_role("se" if is_a_standard_error else "sd", spread)
    return table if request.runs else _with_counts(table, spread, request)


def _is_spread_of(name: str, metric: str) -> bool:
    """Such as `sd`, or `acc_std` beside `acc` or `acc_mean`."""
    words = words_in(name)
    measure = [word for word in words_in(metric) if word not in ("mean", "avg", "average")]
    return len(words) > 0 and words[-1] in SPREADS and words[:-1] in ([], measure)


def _with_cells_split(table: RawTable) -> RawTable:
    def mean_in(cell: str) -> str:
        found = _MEAN_AND_SPREAD.fullmatch(str(cell))
        return found["mean"] if found else cell

    def spread_in(cell: str) -> str:
        found = _MEAN_AND_SPREAD.fullmatch(str(cell))
        return found["spread"] if found else ""

    cells = table.cells[SCORE]
    table = table.with_column("±", each_text(cells, spread_in))
    return table.with_column(SCORE, each_text(cells, mean_in))


def _with_counts(table: RawTable, spread: str, request: Request) -> RawTable:
    named_so = [name for name in table.names_without_a_role if own_name(name) in COUNTS]
    plausible = [str(count) for count in range(2, MOST_RUNS_IN_A_COLUMN + 1)]
    for name in named_so:
        if all(identity(cell) in plausible for cell in table.values(name)):
            return table.with_role("count", name)
    if not request.folds:
        sentence = tr("Say how many runs are behind each mean and its spread.")
        table.ask(sentence, ["--runs N", "--folds K", "--ignore COLUMN"], [spread])
    return table
