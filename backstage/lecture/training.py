"""`start(train_and_mark, cfg, seed, data)` is `train_and_mark(cfg, seed, data)`, without the wait.

It returns a `Job`, and `finish` gives the runs of some jobs when the lecture needs them. Until
then, workers train on the other cores. The lecture's own process trains the first seed of each
setting, so `print`, `breakpoint` and tracebacks work as in any script.

Within one lecture, a call with the same arguments is made once. Nothing is kept for the next
lecture. A run can depend on any file or variable, and only training it again would find them all.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from backstage.lecture.progress import progress_bar
from backstage.lecture.source_files import loaded_versions
from backstage.lecture.workers import Call, Workers, prepare_to_train, train_silently


@dataclass(eq=False)
class Job:
    call: Call
    is_first_seed: bool = False  # of its setting
    run: Any = None  # the result of the call, once we have it


@dataclass
class Trainer:
    """The jobs of one lecture."""

    is_a_program: bool = False  # or else it was called from Python, and this process is not ours
    workers: Workers | None = None  # without any, this process trains every run
    jobs: dict[object, Job] = field(default_factory=dict)  # by their function and its arguments
    settings: set[object] = field(default_factory=set)  # those whose first seed has been started

    def start(self, call: partial[Any]) -> Job:
        cfg, seed, data = call.args
        setting = frozenset(cfg.items())
        keywords = frozenset(call.keywords.items())
        arguments = (call.func, setting, seed, data.fingerprint, keywords)
        if arguments not in self.jobs:
            self.jobs[arguments] = Job(call, is_first_seed=setting not in self.settings)
        self.settings.add(setting)

        job = self.jobs[arguments]
        if self.workers and job.run is None and not job.is_first_seed:
            self.workers.hand_out(job.call)
        return job

    def finish(self, jobs: Sequence[Job]) -> None:
        missing = [job for job in jobs if job.run is None]
        if self.workers and missing:
            self.workers.put_first([job.call for job in missing])
            self.workers.begin()
            # The workers begin at the front. So after the first seed, we begin at the back.
            first_seeds = [job for job in missing if job.is_first_seed]
            others = [job for job in reversed(missing) if not job.is_first_seed]
            missing = first_seeds + others
        if self.is_a_program and missing:
            prepare_to_train()

        already_done = len(jobs) - len(missing)
        for done, job in enumerate(missing, start=already_done):
            with progress_bar(done, len(jobs)):
                job.run = self._run_of(job)

    def _run_of(self, job: Job) -> Any:
        if self.workers and not job.is_first_seed:
            run = self._quiet_run_of(job, self.workers)
            if run is not None:
                return run
        # If the quiet training failed, this repeats it, so that Python shows its own traceback.
        call = deepcopy(job.call)  # as in a worker, no run can change the data of another
        return call()

    def _quiet_run_of(self, job: Job, workers: Workers) -> Any:
        """Take the run from a worker, or else train it here, as silently as a worker would.

        A worker may have loaded a file after someone edited it. Old and new code must never mix, so
        its run counts only if it has the same code as we have.
        """
        result = workers.result(job.call)
        if result is not None and result.versions <= loaded_versions():
            return result.run
        return train_silently(deepcopy(job.call)).run

    def repeats_its_bits(self, job: Job) -> bool:
        """Train a finished job's run again, and say whether it comes out the same."""
        again = Job(deepcopy(job.call), is_first_seed=True)
        self.finish([job, again])
        has_the_same_marks = np.array_equal(again.run.marks, job.run.marks)
        return bool(has_the_same_marks and again.run.fingerprint == job.run.fingerprint)

    def begin_a_question(self) -> None:
        """At the "What if?" prompt, the runs that are still waiting are no longer wanted."""
        if self.workers:
            self.workers.drop_the_waiting()
        self.begin_workers()  # if they were stopped, they warm up while the class thinks
        self.settings.clear()

    def forget_all_runs(self) -> None:
        self.begin_a_question()
        self.jobs.clear()

    def begin_workers(self) -> None:
        if self.workers:
            self.workers.begin()

    def stop_workers(self) -> None:
        if self.workers:
            self.workers.stop()


# ---- What the lecture calls --------------------------------------------------------------------

_current: ContextVar[Trainer | None] = ContextVar("trainer", default=None)  # during a lecture


@contextmanager
def training_with(trainer: Trainer) -> Iterator[None]:
    before = _current.set(trainer)
    try:
        yield
    finally:
        _current.reset(before)
        trainer.stop_workers()


def start(
    train: Callable[..., Any], cfg: dict[str, Any], seed: int, data: Any, **keywords: Any
) -> Job:
    """Start the call `train(cfg, seed, data, **keywords)`, and do not wait for it."""
    call = partial(train, cfg.copy(), seed, data, **keywords)
    trainer = _current.get()
    if trainer is None:  # outside a lecture we train at once: the next line may change the model
        return Job(call, run=deepcopy(call)())
    return trainer.start(call)


def finish(jobs: Sequence[Job]) -> list[Any]:
    """Wait for these jobs, which go before all others, and return their runs."""
    trainer = _current.get() or Trainer()
    trainer.finish(jobs)
    return [job.run for job in jobs]
