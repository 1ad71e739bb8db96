"""The rows of a table of settings. Each cell is of the runs that its test used."""

from collections.abc import Sequence
from dataclasses import dataclass

from backstage.common.words import tr
from backstage.compare.results import Group, Results, Verdict


@dataclass(frozen=True)
class Entry:
    name: str
    group: Group
    is_ahead: bool  # of the baseline. For the baseline: of all that it was compared with.


def entries_of(results: Results, verdicts: Sequence[Verdict]) -> list[Entry]:
    """Pairing may keep other runs of the baseline for each rival. Then it has a row for each."""
    by_task: dict[str | None, list[Verdict]] = {group.task: [] for group in results.groups}
    for verdict in verdicts:
        by_task[verdict.a.task].append(verdict)
    needs_several_rows = any(_baselines_differ(own) for own in by_task.values())

    entries = []
    for task, own in by_task.items():
        if not own:  # nothing was compared on this task
            groups = [group for group in results.groups if group.task == task]
            entries += [Entry(group.name, group, is_ahead=False) for group in groups]
        elif not needs_several_rows:
            beats_all = all(verdict.ahead is verdict.a for verdict in own)
            entries.append(Entry(own[0].a.name, own[0].a, beats_all))
        for verdict in own:
            if needs_several_rows:
                name = tr("{a} (against {b})", a=verdict.a.name, b=verdict.b.name)
                entries.append(Entry(name, verdict.a, verdict.ahead is verdict.a))
            entries.append(Entry(verdict.b.name, verdict.b, verdict.ahead is verdict.b))
    return entries


def _baselines_differ(verdicts: Sequence[Verdict]) -> bool:
    return len({tuple(verdict.a.seeds) for verdict in verdicts}) > 1
