"""Time whole processes, and measure their memory. Needs Linux.

    python tools/benchmark.py [OTHER_CHECKOUT] [--repeats 3] [--part lecture second-hour files]

Given another checkout, the two take turns, so that a slow spell hits both. All runs happen in a
temporary folder, so your own remembered runs are left alone.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, PIPE

ROOT = Path(__file__).resolve().parent.parent
LISTENING = 10  # seconds that the class spends on the demos, while the workers warm up

Cost = tuple[float, float]  # seconds, and peak megabytes


def megabytes(pid: int) -> float:
    """Of a process and all below it. Memory that several share counts once (PSS)."""
    with suppress(OSError, IndexError):
        own = re.findall(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)[0]
        lists = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
        return int(own) / 977 + sum(megabytes(int(child)) for x in lists for child in x.split())
    return 0


def run(folder: Path, *words: str | Path) -> Cost:
    began, peak = time.perf_counter(), 0.0
    with subprocess.Popen([sys.executable, *words], cwd=folder, stdout=DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
    if process.returncode:
        sys.exit(f"failed with status {process.returncode}: {words}")
    return time.perf_counter() - began, peak


def what_if(folder: Path, script: Path) -> Cost:
    """From Enter to the next prompt, for ten new runs."""
    command = [sys.executable, str(script), "--live"]
    with subprocess.Popen(command, cwd=folder, stdin=PIPE, stdout=PIPE, bufsize=0) as process:

        def wait_for_the_prompt() -> None:
            text = b""
            while process.stdout and not text.endswith(b"What if? "):
                text += process.stdout.read(65536) or sys.exit("the lecture ended too soon")

        wait_for_the_prompt()
        time.sleep(LISTENING)
        assert process.stdin
        began = time.perf_counter()
        process.stdin.write(b"dropout=0.4\n")
        wait_for_the_prompt()
        cost = time.perf_counter() - began, megabytes(process.pid)
        process.communicate()
    return cost


def lecture(folder: Path, checkout: Path) -> Iterator[tuple[str, Cost]]:
    script = checkout / "seeds_and_significance.py"
    yield "First hour, nothing remembered", run(folder, script)
    yield "B's dropout changed", run(folder, script, "--b", "dropout=0.5")
    yield "Nothing changed", run(folder, script)
    yield "`--live`, from Enter to the verdict", what_if(folder, script)


def second_hour(folder: Path, checkout: Path) -> Iterator[tuple[str, Cost]]:
    for case in ("Second hour, nothing remembered", "Second hour, nothing changed"):
        yield case, run(folder, checkout / "more_demos.py")


def files(folder: Path, checkout: Path) -> Iterator[tuple[str, Cost]]:
    rng, script = random.Random(0), checkout / "compare_runs.py"
    gold = rng.choices(range(5), k=50_000)
    with (folder / "marks.csv").open("w") as marks, (folder / "said.csv").open("w") as said:
        marks.write("setting,seed,example,correct\n")
        said.write("setting,seed,example,label,prediction\n")
        for setting, seed, (i, label) in product("AB", range(10), enumerate(gold)):
            answer = label if rng.random() < 0.8 else rng.randrange(5)
            marks.write(f"{setting},{seed},{i},{int(answer == label)}\n")
            said.write(f"{setting},{seed},{i},{label},{answer}\n")
    for i in range(1000):
        log = folder / "logs" / "AB"[i % 2] / f"seed_{i // 2}" / "log.csv"
        log.parent.mkdir(parents=True)
        log.write_text("epoch,val_acc\n" + "".join(f"{e},{rng.random()}\n" for e in range(100)))
    yield "`compare_runs.py`, a million marks", run(folder, script, "marks.csv")
    flags = "said.csv", "--gold", "label", "--scoring", "f1_macro"
    yield "A million predictions, macro-F1", run(folder, script, *flags)
    yield "1,000 run folders of 100 epochs", run(folder, script, "logs")


def main() -> None:
    parts = {"lecture": lecture, "second-hour": second_hour, "files": files}
    parser = argparse.ArgumentParser(description="Time whole processes, and measure their memory.")
    parser.add_argument("other", type=Path, nargs="?", help="a checkout to measure beside this one")
    parser.add_argument("--repeats", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--part", nargs="+", choices=parts, default=list(parts))
    args = parser.parse_args()
    checkouts = [ROOT, *([args.other.resolve()] if args.other else [])]
    print("| Case |" + " Seconds, median (range) | Peak MB |" * len(checkouts))
    print("|---|" + "---|---|" * len(checkouts))
    for part in args.part:
        costs: dict[str, dict[Path, list[Cost]]] = defaultdict(lambda: defaultdict(list))
        for _, checkout in product(range(args.repeats), checkouts):
            with tempfile.TemporaryDirectory() as folder:
                for case, cost in parts[part](Path(folder), checkout):
                    costs[case][checkout].append(cost)
        for case, each in costs.items():
            cells = [case]
            for seconds, memory in (zip(*x, strict=True) for x in each.values()):
                cells.append(f"{median(seconds):.1f} ({min(seconds):.1f}-{max(seconds):.1f})")
                cells.append(f"{max(memory):.0f}")
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
