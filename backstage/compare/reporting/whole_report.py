"""The finished report, in each of its forms: text, JSON, a notebook's page, a table for a paper."""

import json
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from backstage.common.as_html import for_a_notebook
from backstage.common.blocks import Block, Text, as_lines
from backstage.compare.flags import Request
from backstage.compare.reporting.paper import tables_for_a_paper
from backstage.compare.reporting.style import Style
from backstage.compare.results import Group, Results, Verdict

MOST_NOTES = 30  # that the report shows. Its list of notes has them all.


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """Print it, or end a notebook's cell with it. The first three fields are those of --json."""

    settings: list[dict[str, Any]]
    comparisons: list[dict[str, Any]]
    notes: list[str]
    text: str
    blocks: list[Block]  # those of the text, or none if that is JSON or a table
    tables: dict[str, str]
    asides: list[str]  # what was left out or assumed, which a bare table must not hide

    def table(self, style: str) -> str:
        """The table for a paper, in "latex" or "markdown"."""
        if style not in self.tables:
            raise ValueError(f"style must be 'latex' or 'markdown', not {style!r}")
        for text in self.asides:
            warnings.warn(text, stacklevel=2)
        return self.tables[style]

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str | None:
        return for_a_notebook(self.blocks) if self.blocks else None


def finished_report(
    blocks: list[Block], verdicts: list[Verdict], style: Style, request: Request
) -> Report:
    results = style.results
    asides = list(dict.fromkeys(results.notes))
    settings = [_setting_as_json(name, results) for name in results.settings]
    comparisons = [_verdict_as_json(each, results) for each in _worth_listing(verdicts, request)]
    notes = [block.text for block in blocks if isinstance(block, Text) and block.role != "heading"]
    notes += asides[MOST_NOTES:]
    tables = tables_for_a_paper([each for each in verdicts if not each.a.is_across_tasks], style)

    if request.json:
        lists = {"settings": settings, "comparisons": comparisons, "notes": notes}
        text = json.dumps(lists, indent=2, allow_nan=False)
        blocks = []
    elif request.table:
        text = tables[request.table]
        blocks = []
    else:
        text = "\n\n".join("\n".join(as_lines(block)) for block in blocks)
    return Report(settings, comparisons, notes, text, blocks, tables, asides)


def _worth_listing(verdicts: Sequence[Verdict], request: Request) -> Sequence[Verdict]:
    """Tasks that have no test of their own are just the pairs of the test across them."""
    tested = [verdict for verdict in verdicts if verdict.p is not None]
    has_tasks = any(verdict.a.task is not None for verdict in verdicts)
    if has_tasks and tested and not request.per:
        return tested
    return verdicts


def _group_as_json(group: Group) -> dict[str, Any]:
    return {"runs": group.runs, "mean": group.mean, "sd": group.sd}


def _setting_as_json(name: str, results: Results) -> dict[str, Any]:
    groups = [group for group in results.groups if group.name == name]
    setting = {"name": name} | _group_as_json(groups[0])
    if len(groups) > 1:
        setting["runs"] = sum(group.runs for group in groups)
        setting["mean"] = float(np.mean([group.mean for group in groups]))
        setting["sd"] = None
    if results.has_tasks:
        setting["tasks"] = [{"task": group.task} | _group_as_json(group) for group in groups]
    return setting


def _verdict_as_json(verdict: Verdict, results: Results) -> dict[str, Any]:
    comparison: dict[str, Any] = {"a": verdict.a.name, "b": verdict.b.name}
    if results.has_tasks:
        comparison["task"] = verdict.a.task
    return comparison | {
        "paired": verdict.paired,
        "difference": verdict.difference,
        "low": verdict.low,
        "high": verdict.high,
        "p": verdict.p,
        "p_adjusted": verdict.p_adjusted,
        "permutation_p": verdict.permutation_p,
        "winner": verdict.winner,
    }
