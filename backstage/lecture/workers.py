"""The pool of processes that trains beside the lecture's own."""

import gc
import io
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from typing import Any

from backstage.common.words import Failure, tr
from backstage.lecture.source_files import loaded_versions

MOST_ON_WINDOWS = 61  # the standard pool refuses more there

Call = Callable[[], Any]  # it trains one run, and returns it


@dataclass(frozen=True)
class Result:
    run: Any  # None if the training failed
    versions: set[str]  # of the files that its process had loaded


class Workers:
    """Calls wait in a queue of ours, and a worker is given the next one when it has finished one.

    The pool has a queue of its own, but a call cannot be moved forward in that one, or taken back.
    """

    def __init__(self, count: int) -> None:
        self.count = min(count, MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self.pool: ProcessPoolExecutor | None = None
        self.may_fork = True  # a fork is not safe after training, so only the first pool may
        self.waiting: dict[Call, None] = {}  # a dict keeps the order, and finds a call quickly
        self.begun: dict[Call, Future[Result]] = {}
        self.idle = 0  # workers that have finished their warm-up or their run
        self.has_died = False
        self.lock = threading.RLock()  # the pool calls `_on_worker_free` from its own thread

    def begin(self) -> None:
        """Start the processes, unless they are running already."""
        if self.pool is not None:
            return
        # A forked worker starts at once, and shares torch's memory. A spawned one imports all of
        # the lecture again, but it is the only safe kind on other systems, or beside other threads.
        forks = self.may_fork and sys.platform == "linux" and threading.active_count() == 1
        self.may_fork = False
        if forks:
            prepare_to_train()  # once for all
        context = multiprocessing.get_context("fork" if forks else "spawn")
        self.pool = ProcessPoolExecutor(self.count, context, initializer=_begin_worker)
        with _ignoring_ctrl_c():  # the workers inherit this, so it holds while they start
            warm_ups = [self.pool.submit(prepare_to_train) for _ in range(self.count)]
        for warm_up in warm_ups:
            warm_up.add_done_callback(self._on_worker_free)

    def hand_out(self, call: Call) -> None:
        with self.lock:
            if call not in self.begun:
                self.waiting[call] = None
            self._feed()

    def put_first(self, calls: Sequence[Call]) -> None:
        """These calls are needed now. Those that were started after them will be needed next."""
        wanted = set(calls)
        with self.lock:
            queue = list(self.waiting)
            places = [place for place, call in enumerate(queue) if call in wanted]
            if places:
                now = [queue[place] for place in places]
                later = queue[places[0] :]
                skipped = queue[: places[0]]
                self.waiting = dict.fromkeys(now + later + skipped)

    def drop_the_waiting(self) -> None:
        with self.lock:
            self.waiting.clear()

    def result(self, call: Call) -> Result | None:
        """Wait for a call. If no worker has begun it, take it back, and return None."""
        with self.lock:
            self.waiting.pop(call, None)
            job = self.begun.pop(call, None)
        while job is not None and not job.done():
            wait([job], timeout=0.2)  # on Windows, Ctrl-C cannot interrupt an endless wait
        if self.has_died or (job is not None and _broke_the_pool(job)):
            raise Failure(tr("a training process died. Try fewer --jobs, or a smaller model."))
        if job is None or job.exception() is not None:  # such as a call that cannot be sent
            return None
        return job.result()

    def stop(self) -> None:
        """End the processes, and forget every call. `begin` can start new ones."""
        self.drop_the_waiting()
        if self.pool is None:
            return
        for process in list(self.pool._processes.values()):  # the pool has no public way to do this
            process.kill()
        # If a worker was half-way through sending a result, the pool would wait for the rest for
        # ever. Closing our own end of that pipe tells it that no more will come.
        self.pool._result_queue._writer.close()  # type: ignore[attr-defined]
        self.pool.shutdown()
        self.pool = None
        self.begun.clear()
        self.idle = 0
        self.has_died = False

    def _on_worker_free(self, job: Future[Any]) -> None:
        if _broke_the_pool(job):
            self.has_died = True
            return
        with self.lock:
            self.idle += 1
            self._feed()

    def _feed(self) -> None:
        """Give each idle worker the next call."""
        while self.pool is not None and self.idle > 0 and self.waiting:
            call = next(iter(self.waiting))
            del self.waiting[call]
            try:
                self.begun[call] = self.pool.submit(train_silently, call)
            except BrokenExecutor:
                self.has_died = True
                return
            self.idle -= 1
            self.begun[call].add_done_callback(self._on_worker_free)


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


def train_silently(call: Call) -> Result:
    """Train a run that could have been given to any process, so its prints would be jumbled."""
    try:
        with _silenced():
            run = call()
    except (Exception, SystemExit):  # a debugger that gets no input ends with one of these
        run = None
    return Result(run, loaded_versions())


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
