"""`train_all(calls)` is `[call() for call in calls]`, only sooner.

The calls that are given together, such as A's ten, are a *group*. The lecture's own process always
trains a group's first run, so `print`, `breakpoint` and tracebacks work as in any script. A run
that the group already has is not trained again.

A lecture that was started as a program has two more aids:

- Workers train the other runs, while the class reads.
- A group is remembered with the files that made it. Code can also read data files that we do not
  know about, so the remembered runs are believed only if the first one's bits come back.

Both know the code only by its files. In a notebook, the code may have been changed in memory, so a
lecture that is called from Python has neither.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field

import numpy as np

from common_support.narration import say
from lecture_support.memory import Memory, Remembered, name_of
from lecture_support.progress import progress_bar
from lecture_support.runs import Call, Run, Runs
from lecture_support.source_files import edited, edited_files, loaded_files
from lecture_support.workers import Workers, prepare_to_train, train_silently


@dataclass
class Group:
    name: str  # that of its first run
    remembered: Remembered | None  # not to be believed until the first run has been replayed
    runs: dict[str, Run] = field(default_factory=dict)  # trained or believed, by name

    def is_remembered(self, name: str) -> bool:
        return self.remembered is not None and name in self.remembered.runs


@dataclass
class Trainer:
    """One lecture's runs, with its memory and its workers. By default it has neither."""

    memory: Memory | None = None
    jobs: int = 1  # the processes that train, this one included. More than one needs a memory.
    groups: dict[str, Group] = field(default_factory=dict)
    workers: Workers | None = None
    has_had_workers: bool = False

    def train_all(self, calls: Sequence[Call]) -> Runs:
        group = self.group_of(calls)
        if group.name not in group.runs:
            self.hand_out(calls)
            with progress_bar(0, len(calls)):
                first_run = self._train_here(calls[0])
            self._check_the_remembered(group, first_run)
            group.runs[group.name] = first_run

        self.hand_out(calls)  # again, because the remembered runs may have failed their check
        names = [name_of(call) for call in calls]
        missing = [call for call in calls if name_of(call) not in group.runs]
        while missing:
            with progress_bar(len(calls) - len(missing), len(calls)):
                # The workers begin with the first, so we begin with the last.
                call = missing.pop() if self.workers else missing.pop(0)
                group.runs[name_of(call)] = self._finish(call)
        self._remember(group)

        cfg, _, data = calls[0].args
        seeds = np.array([call.args[1] for call in calls])
        return Runs(cfg, seeds, [group.runs[name] for name in names], data)

    def group_of(self, calls: Sequence[Call]) -> Group:
        name = name_of(calls[0])
        if name not in self.groups:
            remembered = self.memory.recall(name) if self.memory else None
            self.groups[name] = Group(name, remembered)
        return self.groups[name]

    def already_trained(self, calls: Sequence[Call]) -> list[Call]:
        group = self.group_of(calls)
        return [call for call in calls if name_of(call) in group.runs]

    # ---- The workers ----

    def hand_out(self, calls: Sequence[Call]) -> None:
        """Give the workers the runs that we lack, except the first."""
        self.start_workers()
        if self.workers is None:
            return
        group = self.group_of(calls)
        for call in calls[1:]:
            name = name_of(call)
            if name not in group.runs and not group.is_remembered(name):
                self.workers.hand_out(name, call)

    def start_workers(self) -> None:
        if self.memory and self.jobs > 1 and self.workers is None:
            # A fork is not safe after any training, and only the first pool comes before that.
            may_fork = not self.has_had_workers
            self.workers = Workers(self.jobs - 1, self.memory.script, may_fork)
            self.has_had_workers = True

    def stop_workers(self) -> None:
        if self.workers:
            self.workers.stop()
            self.workers = None

    def _finish(self, call: Call) -> Run:
        """Take the run from a worker, or else train it here, as silently as a worker would.

        If that fails, we train it once more in the open, so that Python shows its own traceback.
        """
        if self.workers is None or self.memory is None:
            return self._train_here(call)
        result = self.workers.result(name_of(call))
        if result is None:
            result = train_silently(deepcopy(call), self.memory.script)
        self.memory.add_files(result.files)
        return result.run if result.run is not None else self._train_here(call)

    def _train_here(self, call: Call) -> Run:
        if self.memory:  # then the process is ours, and no notebook's, so we may set it up
            prepare_to_train()
        run = deepcopy(call)()  # on a copy of the data, as in a worker: no run can affect another
        if self.memory:
            self.memory.add_files(loaded_files(self.memory.script))
        return run

    def require_unedited(self) -> None:
        """Python goes on with the code that it loaded, so an edit since then would do nothing.

        Even `importlib.reload` would leave the lecture with some of the old functions.
        """
        is_a_program = self.memory is not None  # otherwise %run may have read the script anew
        paths = edited_files(with_main=is_a_program)
        if paths:
            raise edited(paths[0])

    # ---- The memory ----

    def _check_the_remembered(self, group: Group, replayed: Run) -> None:
        """Believe the group's remembered runs, or forget them."""
        if self.memory is None or group.remembered is None:
            return
        same_bits = replayed.equals(group.remembered.runs[group.name])
        # We check the files again, because the replay may have imported a new module.
        if same_bits and self.memory.is_current(group.remembered):
            self.memory.add_files(group.remembered.made_by)
            group.runs.update(group.remembered.runs)
        else:
            say("Some remembered runs failed their check, so they are trained again.")
            group.remembered = None

    def _remember(self, group: Group) -> None:
        has_new_runs = any(not group.is_remembered(name) for name in group.runs)
        if self.memory and has_new_runs:
            self.memory.remember(group.name, group.runs)
            group.remembered = Remembered(dict(group.runs), self.memory.files)


# ---- What the lecture calls --------------------------------------------------------------------

_current: Trainer | None = None  # while a lecture is being given


@contextmanager
def training_with(trainer: Trainer) -> Iterator[None]:
    global _current
    _current = trainer
    try:
        yield
    finally:
        _current = None
        trainer.stop_workers()


def train_all(calls: Sequence[Call]) -> Runs:
    """Make the calls, and return their runs. A group that was trained before costs nothing."""
    trainer = _current or Trainer()
    return trainer.train_all(calls)


def train_ahead(groups: Sequence[Sequence[Call]]) -> None:
    """Say how much there is to train, and let the workers begin. No result depends on this."""
    trainer = _current or Trainer()
    names: set[str] = set()
    remembered: set[str] = set()
    for calls in groups:
        group = trainer.group_of(calls)
        own_names = [name_of(call) for call in calls]
        names.update(own_names)
        remembered.update(filter(group.is_remembered, own_names))

    if remembered:
        say(
            "{n:,} run(s): {old:,} remembered, {new:,} to train. A few are replayed, as a check.",
            n=len(names),
            old=len(remembered),
            new=len(names - remembered),
        )
    else:
        say("{n:,} run(s) to train.", n=len(names))
    for calls in groups:
        trainer.hand_out(calls)
