"""`train_all(calls)` is `[call() for call in calls]`, on every core, and remembered.

A run is filed under its arguments and its code, in a folder named after the first run of its group.
No name can cover all that code may read. So that first run is always trained again, and the folder
is believed only if its bits come back.
"""

import _thread
import gc
import multiprocessing
import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from lecture_support.memory import FOLDER, code_of, name_of, recall, remember
from lecture_support.narration import WIDTH, is_terminal, say, write
from lecture_support.runs import Call, Run, Runs
from lecture_support.wording import Failure, tr

# `runs` are those trained or believed in this lecture, and `code` is what the workers hold.
state = SimpleNamespace(jobs=1, fresh=False, runs={}, code="", workers=[], busy=False)
_under_way: dict[str, Future[Run]] = {}


def train_ahead(demos: set[int], needs: Mapping[int, Sequence[Sequence[Call]]]) -> None:
    """Set the workers going on what these demos need. That changes only how soon it comes."""
    groups = {id(calls): calls for demo in sorted(demos) for calls in needs.get(demo, [])}
    names, known = set[str](), set[str]()
    for i, calls in enumerate(groups.values()):
        group, old = _look_up(calls)
        # The first runs of A and B are kept for this process, where print and breakpoint work.
        first = {next(iter(group))}
        _hand_out(group, but=old.keys() | first if i < 2 else old.keys() - first)
        names, known = names | set(group), known | set(old)
    n, new = len(names), len(names - known)
    counts = tr("{n:,} run(s): {old:,} remembered, {new:,} to train.", n=n, old=n - new, new=new)
    say(counts + tr(" A few are replayed, as a check.") * (new < n))


def train_all(calls: Sequence[Call]) -> Runs:
    group, old = _look_up(calls)
    first = next(iter(group))
    _hand_out(group, but={first, *old})
    if old and not _same(_finish(first, group), old[first]):
        say("A remembered run no longer gives the same bits, so its group is trained again.")
        old = {}
    if not old:
        shutil.rmtree(FOLDER / first, ignore_errors=True)
    state.runs.update(old)
    _hand_out(group, but={first})
    # The workers begin at the other end. If they have the first run too, do not stand waiting.
    for name in dict.fromkeys([first] * (first not in _under_way) + [*reversed(group)]):
        if name not in old:
            remember(first, name, _finish(name, group))
    seeds, (cfg, _, data) = np.array([call.args[1] for call in calls]), calls[0].args
    return Runs(cfg, seeds, [state.runs[name_of(call, state.code)] for call in calls], data)


def _same(x: Run, y: Run) -> bool:
    return x.fingerprint == y.fingerprint and np.array_equal(x.marks, y.marks)


def is_trained(call: Call) -> bool:
    return name_of(call, state.code) in state.runs


def _look_up(calls: Sequence[Call]) -> tuple[dict[str, Call], dict[str, Run]]:
    """The calls by name, and those that are remembered. Without the first, none can be checked."""
    if (code := code_of(calls[0].func)) != state.code:
        stop_workers()
        start_workers(fork=not state.code)  # which is unsafe once torch has trained anything
        state.code = code
    group = {name_of(call, code): call for call in calls}
    first = next(iter(group))
    old = {x: run for x in group if not state.fresh and (run := recall(first, x))}
    return group, old if first in old else {}


def _hand_out(group: dict[str, Call], but: set[str]) -> None:
    def in_a_worker(name: str) -> Run:
        run: Run = state.pool.submit(_in_worker, group[name], state.code).result()
        if name != (first := next(iter(group))):
            remember(first, name, run)  # at once, so that Ctrl-C does not lose it
        return run

    for name in [x for x in group if x not in but and x not in state.runs and x not in _under_way]:
        if start_workers():
            _under_way[name] = state.queue.submit(in_a_worker, name)
            _under_way[name].add_done_callback(_interrupt_if_dead)


def _finish(name: str, group: dict[str, Call]) -> Run:
    """Take a worker's result, or train the run here: if none has begun it, and also if one has
    failed on it, since a mistake in the model then gets Python's own traceback."""
    job, call = _under_way.get(name), group[name]
    with _progress(len(group.keys() & state.runs.keys()), len(group)):
        try:
            if job and not job.cancel() and not job.exception():
                state.runs[name] = job.result()
            if name not in state.runs and not any(map(_died, _under_way.values())):
                _warm_up()
                state.busy, arguments = True, deepcopy(call.args)  # as a worker gets a copy
                state.runs[name] = call.func(*arguments, **call.keywords)
        finally:
            state.busy = False
            if any(map(_died, _under_way.values())):
                raise Failure(tr("a training process died. Try fewer --jobs, or a smaller model."))
    _under_way.pop(name, None)
    run: Run = state.runs[name]
    return run


@contextmanager
def _progress(done: int, total: int) -> Iterator[None]:
    """A bar on a terminal, which makes way for anything that the training prints."""
    terminal, erase = sys.stdout, [" " * WIDTH + "\r"] * is_terminal()

    def erase_and_write(text: str) -> int:
        return terminal.write((erase.pop() if erase else "") + text)

    stream = SimpleNamespace(write=erase_and_write, flush=terminal.flush, fileno=terminal.fileno)
    write(f"{tr('Training')} {'#' * (30 * done // total):.<30} {done}/{total}\r" * len(erase))
    with redirect_stdout(stream if erase else terminal):
        try:
            yield
        finally:
            write("")


# ---- The workers ----


def start_workers(fork: bool = False) -> bool:
    """A fork starts at once and shares torch's memory, but is safe only without other threads. A
    spawned process runs the main script again, which is safe only if that has a guard."""
    fork = fork and sys.platform == "linux" and threading.active_count() == 1
    main = Path(getattr(sys.modules["__main__"], "__file__", "__main__.py"))
    guarded = main.name == "__main__.py" or (main.is_file() and b"__main__" in main.read_bytes())
    guarded &= hasattr(sys.modules["__main__"], "__spec__")  # which pdb takes away
    alone = threading.current_thread() is not threading.main_thread()  # pools end with that one
    if state.jobs > 1 and not (state.workers or alone) and (fork or guarded):
        if fork:
            _warm_up()
        others, n = multiprocessing.active_children(), state.jobs - 1
        context = multiprocessing.get_context("fork" if fork else "spawn")
        state.pool = ProcessPoolExecutor(n, context, _begin_worker)
        ready = [state.pool.submit(_warm_up) for _ in range(n)]
        state.workers = [x for x in multiprocessing.active_children() if x not in others]
        # The pool would hoard runs. These threads hand it one at a time, once it is ready, so that
        # the lecture can take back any that has not begun.
        state.queue = ThreadPoolExecutor(n, initializer=lambda: wait(ready))
    return bool(state.workers)


def stop_workers() -> None:
    if state.workers:
        state.queue.shutdown(wait=False, cancel_futures=True)
        while state.workers:
            state.workers.pop().kill()
        state.pool.shutdown()
    _under_way.clear()


def _died(job: Future[Run]) -> bool:
    return job.done() and not job.cancelled() and isinstance(job.exception(), BrokenExecutor)


def _interrupt_if_dead(job: Future[Run]) -> None:
    if _died(job) and state.busy and job in _under_way.values():
        state.busy = False
        _thread.interrupt_main()  # rather than finish a run that may be long


def _begin_worker() -> None:
    def end_with_the_lecture() -> None:  # even if that is killed
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(0)

    threading.Thread(target=end_with_the_lecture, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["PYTHONBREAKPOINT"] = "0"
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115


def _in_worker(call: Call, code: str) -> Run:
    if code_of(call.func) != code:
        raise RuntimeError("this worker has other code than the lecture, which must train the run")
    return call()


@cache
def _warm_up() -> None:
    """torch's first optimizer imports as much again as torch did. All that lives for good, and
    searching it for garbage, again and again, would take a quarter of the start-up."""
    gc.disable()
    if torch := sys.modules.get("torch"):
        torch.optim.SGD([torch.zeros(1)], lr=1)
    gc.freeze()
    gc.enable()
