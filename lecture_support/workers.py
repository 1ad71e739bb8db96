"""The pool of processes that trains beside the lecture's own."""

import gc
import io
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from common_support.wording import Failure, tr
from lecture_support.runs import Call, Run
from lecture_support.source_files import Digests, loaded_files


@dataclass(frozen=True)
class Result:
    run: Run | None  # None if the training failed
    files: Digests  # those that its process had loaded


class Workers:
    """Runs wait in a queue of ours, and a worker is given the next one when it has finished one.

    The pool has a queue of its own, but a run cannot be taken back from the front of that one. The
    lecture's process would then stand idle at the end of every group.
    """

    def __init__(self, count: int, script: Path, may_fork: bool) -> None:
        self.script = script
        self.waiting: dict[str, Call] = {}  # by name, in the order in which they are needed
        self.begun: dict[str, Future[Result]] = {}
        self.idle = 0  # workers that have finished their warm-up or their run
        self.has_died = False
        self.lock = threading.RLock()  # the pool calls `_on_worker_free` from its own thread

        # A forked worker starts at once, and shares torch's memory. A spawned one imports all of
        # the lecture again, but it is the only safe kind on other systems, or beside other threads.
        forks = may_fork and sys.platform == "linux" and threading.active_count() == 1
        if forks:
            prepare_to_train()  # once for all
        context = multiprocessing.get_context("fork" if forks else "spawn")
        self.pool = ProcessPoolExecutor(count, context, initializer=_begin_worker)
        with _ignoring_ctrl_c():  # the workers inherit this, so it holds while they start
            warm_ups = [self.pool.submit(prepare_to_train) for _ in range(count)]
        for warm_up in warm_ups:
            warm_up.add_done_callback(self._on_worker_free)

    def hand_out(self, name: str, call: Call) -> None:
        with self.lock:
            if name not in self.begun:
                self.waiting[name] = call
            self._feed()

    def result(self, name: str) -> Result | None:
        """Wait for a run. If no worker has begun it, take it back, and return None."""
        with self.lock:
            self.waiting.pop(name, None)
            job = self.begun.pop(name, None)
        while job is not None and not job.done():
            wait([job], timeout=0.2)  # on Windows, Ctrl-C cannot interrupt an endless wait
        if self.has_died or (job is not None and _broke_the_pool(job)):
            raise Failure(tr("a training process died. Try fewer --jobs, or a smaller model."))
        if job is None or job.exception() is not None:  # such as a call that cannot be sent
            return None
        return job.result()

    def stop(self) -> None:
        with self.lock:
            self.waiting.clear()
        for process in multiprocessing.active_children():
            process.kill()
        # If a worker was half-way through sending a result, the pool would wait for the rest for
        # ever. Closing our own end of that pipe tells it that no more will come.
        self.pool._result_queue._writer.close()  # type: ignore[attr-defined]
        self.pool.shutdown()

    def _on_worker_free(self, job: Future[Any]) -> None:
        if _broke_the_pool(job):
            self.has_died = True
            return
        with self.lock:
            self.idle += 1
            self._feed()

    def _feed(self) -> None:
        """Give each idle worker the next run."""
        while self.idle > 0 and self.waiting:
            name = next(iter(self.waiting))
            call = self.waiting.pop(name)
            try:
                self.begun[name] = self.pool.submit(train_silently, call, self.script)
            except BrokenExecutor:
                self.has_died = True
                return
            self.idle -= 1
            self.begun[name].add_done_callback(self._on_worker_free)


def _broke_the_pool(job: Future[Any]) -> bool:
    return isinstance(job.exception(), BrokenExecutor)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


# ---- In any process that trains ----------------------------------------------------------------


@cache
def prepare_to_train() -> None:
    """Set torch to one thread, and let it finish its imports.

    With more threads, a forked worker would wait for ever for threads that the fork did not copy.
    """
    torch = sys.modules.get("torch")
    if torch is None:
        return
    torch.set_num_threads(1)
    # The first optimizer imports as much again as torch did. None of that is garbage, and
    # searching it for garbage again and again would take a quarter of the time.
    gc.disable()
    torch.optim.SGD([torch.zeros(1)], lr=1)
    gc.freeze()
    gc.enable()


def train_silently(call: Call, script: Path) -> Result:
    """Train a run that could have been given to any process, so its prints would be jumbled."""
    try:
        with _silenced():
            run = call()
    except (Exception, SystemExit):  # a debugger that gets no input ends with one of these
        run = None
    return Result(run, loaded_files(script))


@contextmanager
def _silenced() -> Iterator[None]:
    """Turn off `print`, `input` and `breakpoint`."""
    keyboard = sys.stdin
    debugger = sys.breakpointhook
    sys.stdin = io.StringIO()
    sys.breakpointhook = lambda *_, **__: None
    try:
        with redirect_stdout(_nowhere()), redirect_stderr(_nowhere()):
            yield
    finally:
        sys.stdin = keyboard
        sys.breakpointhook = debugger


@cache
def _nowhere() -> Any:
    """It stays open, since a logger that is made during training may keep hold of it."""
    return open(os.devnull, "w", encoding="utf-8", errors="replace")


# ---- In a worker -------------------------------------------------------------------------------


def _begin_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the lecture's process deals with Ctrl-C
    threading.Thread(target=_end_with_the_lecture, daemon=True).start()


def _end_with_the_lecture() -> None:
    """If the lecture's process is killed, it has no chance to stop us."""
    lecture = multiprocessing.parent_process()
    assert lecture is not None
    lecture.join()
    os._exit(0)
