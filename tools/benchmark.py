"""Time whole processes, and measure their memory. Needs Linux.

    python tools/benchmark.py [OTHER_CHECKOUT] [--repeats 3] [--part lecture files] [--spawn]

Given another checkout, the two take turns, so that a slow minute affects both. Each command
starts in an empty folder of its own.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, PIPE, Popen

ROOT = Path(__file__).resolve().parent.parent
THINKING = 60  # seconds that the class spends on a question, with --pause
LISTENING = 10  # seconds that the class spends on the demos, while the workers warm up
MEGABYTES_PER_KIB = 1024 / 1_000_000

# Beside another thread the lecture spawns its workers, as it always does on Windows and macOS.
START_A_THREAD = """
import threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
"""

# This stands in for a notebook. Each line of flags that it is sent is a cell.
NOTEBOOK = """
import sys
sys.path.insert(0, sys.argv[1])
from seeds_and_significance import explore
for flags in sys.stdin:
    explore(flags)
    print("done", flush=True)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


Cases = Iterator[tuple[str, Cost]]

# ---- Measuring ---------------------------------------------------------------------------------


def megabytes(pid: int) -> float:
    """The memory of a process and of all below it. What several share counts once (PSS)."""
    total = 0.0
    with suppress(OSError):  # the process may have just ended
        if found := re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M):
            total += int(found[1]) * MEGABYTES_PER_KIB
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(megabytes(int(child)) for child in children.read_text().split())
    return total


def run(folder: Path, *words: str | Path, status: int = 0) -> Cost:
    """Run Python with these words, to its end."""
    began = time.perf_counter()
    peak = 0.0
    with Popen([sys.executable, *words], cwd=folder, stdout=DEVNULL, stderr=DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
    if process.returncode != status:
        sys.exit(f"failed with status {process.returncode}: {words}")
    return Cost(time.perf_counter() - began, peak)


def start(folder: Path, *words: str | Path) -> "Popen[bytes]":
    return Popen([sys.executable, *words], cwd=folder, stdin=PIPE, stdout=PIPE, bufsize=0)


def exchange(process: "Popen[bytes]", typed: bytes, ending: bytes) -> Cost:
    """Type something, and wait until the output ends like this."""
    began = time.perf_counter()
    if not answer_to(process, typed, ending).endswith(ending):
        sys.exit("the lecture ended too soon")
    return Cost(time.perf_counter() - began, megabytes(process.pid))


def answer_to(process: "Popen[bytes]", typed: bytes, ending: bytes) -> bytes:
    """Type something, and read until the output ends like this, or until there is no more."""
    assert process.stdin and process.stdout
    process.stdin.write(typed)
    printed = b""
    while not printed.endswith(ending):
        more = process.stdout.read(1)
        if not more:
            break
        printed += more
    return printed


def new_folder(parent: Path) -> Path:
    return Path(tempfile.mkdtemp(dir=parent))


# ---- The cases ---------------------------------------------------------------------------------


def lecture(folder: Path, checkout: Path) -> Cases:
    script = checkout / "seeds_and_significance.py"
    yield "First hour", run(new_folder(folder), script)
    with start(new_folder(folder), script, "--live") as process:
        to_demo_1 = exchange(process, b"", b"=> Report")
        exchange(process, b"", b"What if? ")
        time.sleep(LISTENING)
        what_if = exchange(process, b"dropout=0.4\n", b"What if? ")
        process.communicate()
    yield "From the start to demo 1's conclusion", to_demo_1
    yield "`--live`, from Enter to the verdict", what_if


def sweep(folder: Path, checkout: Path) -> Cases:
    """Each value adds ten runs. Releases before 5.0.0 have no sweeps."""
    script = checkout / "seeds_and_significance.py"
    for values in ("0.1,0.2,0.3", "0.1,0.2,0.3,0.4,0.5,0.6,0.7"):
        cost = run(new_folder(folder), script, "--b", f"dropout={values}")
        yield f"First hour, with {values.count(',') + 1} settings against A", cost


def single_demos(folder: Path, checkout: Path) -> Cases:
    for demo in ("5", "9"):
        cost = run(new_folder(folder), checkout / "more_demos.py", "--demo", demo)
        yield f"`--demo {demo}`", cost


def second_hour(folder: Path, checkout: Path) -> Cases:
    yield "Second hour", run(folder, checkout / "more_demos.py")


def in_class(folder: Path, checkout: Path) -> Cases:
    """The second hour with --pause. This takes a quarter of an hour."""
    pause = b"[Enter to go on]"
    waits = []
    with start(folder, checkout / "more_demos.py", "--pause") as process:
        printed = answer_to(process, b"", pause)
        while printed.endswith(pause):
            last_paragraph = printed.split(b"\n\n")[-2:][0]
            if last_paragraph.lstrip().startswith(b"Q: "):
                time.sleep(THINKING)
            began = time.perf_counter()
            printed = answer_to(process, b"\n", pause)
            waits.append(Cost(time.perf_counter() - began, megabytes(process.pid)))
    yield "Second hour with `--pause`, longest wait", max(waits, key=lambda wait: wait.seconds)


def notebook(folder: Path, checkout: Path) -> Cases:
    with start(folder, "-c", NOTEBOOK, checkout) as process:
        first = exchange(process, b"\n", b"done\n")
        second = exchange(process, b"--demo 2 --b dropout=0.5\n", b"done\n")
        process.communicate()
    yield "A notebook's first cell", first
    yield "A notebook's what-if", second


def files(folder: Path, checkout: Path) -> Cases:
    script = checkout / "compare_runs.py"
    rng = random.Random(0)
    write_predictions(folder, rng)
    write_logs(folder, rng)
    write_sweep(folder, rng)
    by_f1 = ["--gold", "label", "--scoring", "f1_macro"]
    by_accuracy = ["--by", "method", "--metric", "accuracy"]
    one_classifier = ["--where", "classifier=knn", "--where", "criterion=gini"]

    yield "`compare_runs.py`, a million marks", run(folder, script, "marks.csv")
    yield "A million predictions, macro-F1", run(folder, script, "predictions.csv", *by_f1)
    yield "1,000 run folders of 100 epochs", run(folder, script, "logs", "--at", "last")
    yield "8,000 rows, a verdict", run(folder, script, "sweep.csv", *by_accuracy, *one_classifier)
    yield "The same, a question", run(folder, script, "sweep.csv", *by_accuracy, status=2)
    (folder / "small.csv").write_text("seed,base,ours\n0,80,82\n1,81,84\n2,79,80")
    yield "A small file", run(folder, script, "small.csv")


def write_predictions(folder: Path, rng: random.Random) -> None:
    """Twenty runs on 50,000 examples, as marks and as predictions."""
    labels = rng.choices(range(5), k=50_000)
    marks = ["setting,seed,example,correct"]
    predictions = ["setting,seed,example,label,prediction"]
    for setting, seed in product("AB", range(10)):
        for example, label in enumerate(labels):
            answer = label if rng.random() < 0.8 else rng.randrange(5)
            marks.append(f"{setting},{seed},{example},{int(answer == label)}")
            predictions.append(f"{setting},{seed},{example},{label},{answer}")
    (folder / "marks.csv").write_text("\n".join(marks))
    (folder / "predictions.csv").write_text("\n".join(predictions))


def write_logs(folder: Path, rng: random.Random) -> None:
    for setting, seed in product("AB", range(500)):
        log = folder / "logs" / setting / f"seed_{seed}" / "log.csv"
        log.parent.mkdir(parents=True)
        rows = [f"{epoch},{rng.random()}" for epoch in range(100)]
        log.write_text("\n".join(["epoch,val_acc", *rows]))


def write_sweep(folder: Path, rng: random.Random) -> None:
    """Four rows for each method and seed, so that it cannot be read without a question."""
    rows = ["classifier,criterion,method,seed,accuracy,time_sec"]
    for cells in product(["knn", "svm"], ["gini", "entropy"], "AB", map(str, range(1000))):
        rows.append(f"{','.join(cells)},{rng.random()},{rng.random()}")
    (folder / "sweep.csv").write_text("\n".join(rows))


PARTS = {
    "lecture": lecture,
    "sweep": sweep,
    "single-demos": single_demos,
    "second-hour": second_hour,
    "in-class": in_class,
    "notebook": notebook,
    "files": files,
}

# ---- The table ---------------------------------------------------------------------------------


def measure(part: Callable[[Path, Path], Cases], checkouts: list[Path], repeats: int) -> None:
    """Print a row for each case of this part."""
    costs: dict[str, dict[Path, list[Cost]]] = defaultdict(lambda: defaultdict(list))
    for _, checkout in product(range(repeats), checkouts):
        with tempfile.TemporaryDirectory() as folder:
            for case, cost in part(Path(folder), checkout):
                costs[case][checkout].append(cost)

    for case, by_checkout in costs.items():
        cells = [case]
        for checkout in checkouts:
            seconds = [cost.seconds for cost in by_checkout[checkout]]
            cells.append(f"{median(seconds):.1f} ({min(seconds):.1f}-{max(seconds):.1f})")
            cells.append(f"{max(cost.megabytes for cost in by_checkout[checkout]):.0f}")
        print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time whole processes, and measure their memory.")
    parser.add_argument("other", type=Path, nargs="?", help="a checkout to measure beside this one")
    parser.add_argument("--repeats", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--part", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--spawn", action="store_true", help="start the workers as Windows does")
    flags = parser.parse_args()
    checkouts = [ROOT, flags.other.resolve()] if flags.other else [ROOT]

    with tempfile.TemporaryDirectory() as site:
        if flags.spawn:  # Python runs a sitecustomize.py before any script
            Path(site, "sitecustomize.py").write_text(START_A_THREAD)
            os.environ["PYTHONPATH"] = site
        print("| Case |" + " Seconds, median (range) | Peak MB |" * len(checkouts))
        print("|---|" + "---|---|" * len(checkouts))
        for name in flags.part:
            measure(PARTS[name], checkouts, flags.repeats)


if __name__ == "__main__":
    main()
