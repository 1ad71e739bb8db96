"""Measure how often each test is wrong, on simulated experiments whose truth is known.

python tools/calibrate.py            prints docs/calibration.md's tables
python tools/calibrate.py --write    replaces them in that page
"""

import argparse
import math
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

import significance as sig  # noqa: E402

SEEDS = (3, 5, 10, 20)
MARKER = "<!-- tools/calibrate.py writes everything below this line -->"

Floats = NDArray[np.float64]
Rng = np.random.Generator
World = Callable[[Rng, int, float], tuple[Floats, Floats]]  # (rng, seeds, true gain) -> A, B
Finding = tuple[bool, float | None, float | None]  # p < 0.05, and the interval if there is one


# ---- Worlds with a score per run. Scores are in SDs, and B's true mean is A's plus `gain`. ----


def normal(
    rng: Rng, k: int, gain: float, shared: float = 0, sd_b: float = 1
) -> tuple[Floats, Floats]:
    luck = math.sqrt(shared) * rng.normal(size=k)  # what two runs of one seed have in common
    a, b = luck + math.sqrt(1 - shared) * rng.normal(size=(2, k))
    return a, sd_b * b + gain


def skewed(rng: Rng, k: int, gain: float) -> tuple[Floats, Floats]:
    """B has a long tail of poor runs, and A is half as noisy."""
    return rng.normal(size=k) / 2, 1 - rng.exponential(size=k) + gain


def failing(rng: Rng, k: int, gain: float) -> tuple[Floats, Floats]:
    """A tenth of B's runs lose 20 SDs. The others are 2 SDs ahead, so the means are equal."""
    a, b = normal(rng, k, gain)
    return a, b + 2 - 20 * (rng.random(k) < 0.1)


# ---- Worlds with a mark per example. A's true accuracy is 80%. ----


def marks(
    rng: Rng,
    k: int,
    gain: float,
    n: int,
    strengths: float,
    seed_sd: float = 0.08,
    noise_sd: float = 0.5,
) -> tuple[Floats, Floats]:
    """A run is right where the example's ease, its seed's luck and noise together pass a bar."""
    ease = rng.normal(size=n)
    spread = math.hypot(1, strengths, seed_sd, noise_sd)
    a, b = (
        ease
        + strengths * rng.normal(size=n)
        + seed_sd * rng.normal(size=(k, 1))
        + noise_sd * rng.normal(size=(k, n))
        + spread * NormalDist().inv_cdf(accuracy)
        > 0
        for accuracy in (0.8, 0.8 + gain)
    )
    return a.astype(float), b.astype(float)


def two_models(rng: Rng, n: int, gain: float) -> tuple[Floats, Floats]:
    """Two fixed models that disagree on a tenth of all examples."""
    draw, only_a = rng.random(n), (0.1 - gain) / 2
    return ((draw < only_a) | (draw >= 0.1)).astype(float), (draw >= only_a).astype(float)


# ---- The tests ----


def verdict(a: Floats, b: Floats, paired: bool = True) -> Finding:
    result = sig.compare(a, b, paired=paired)
    return result.p < sig.ALPHA, result.low, result.high


def seeds_only(a: Floats, b: Floats) -> Finding:
    return verdict(a.mean(axis=1), b.mean(axis=1))


def permutation(a: Floats, b: Floats, paired: bool = True) -> Finding:
    return sig.permutation_test(a, b, 2000, paired=paired)[1] < sig.ALPHA, None, None


def mean_of_b(a: Floats, b: Floats) -> Finding:
    low, high = sig.mean_interval(b)
    return not low <= 0 <= high, low, high


def bootstrap(a: Floats, b: Floats) -> Finding:
    low, high = sig.paired_bootstrap(a, b, 2000)[2]
    return not low <= 0 <= high, low, high


def better_model(a: Floats, b: Floats) -> Finding:
    return sig.better_model(a, b) is not None, None, None


def first_runs(a: Floats, b: Floats) -> Finding:
    return better_model(a[0], b[0])


Tests = dict[str, Callable[[Floats, Floats], Finding]]
PAIRED: Tests = {"`compare`, paired": verdict, "`permutation_test`, paired": permutation}
UNPAIRED: Tests = {
    "`compare`, unpaired": partial(verdict, paired=False),
    "`permutation_test`, unpaired": partial(permutation, paired=False),
}
ON_MARKS: Tests = {
    "`compare`, paired table": verdict,
    "`compare`, unpaired table": partial(verdict, paired=False),
    "`compare`, accuracies only": seeds_only,
}
SCORE_WORLDS: list[tuple[str, World, Tests]] = [
    ("Normal, seeds share half the variance", partial(normal, shared=0.5), {**PAIRED, **UNPAIRED}),
    ("Normal, independent runs", normal, {**PAIRED, **UNPAIRED, "`mean_interval`": mean_of_b}),
    ("Normal, B three times as noisy", partial(normal, sd_b=3), UNPAIRED),
    ("Skewed", skewed, {**PAIRED, **UNPAIRED, "`mean_interval`": mean_of_b}),
    ("A tenth of B's runs fail", failing, {**PAIRED, **UNPAIRED, "`mean_interval`": mean_of_b}),
]
MARK_WORLDS: list[tuple[str, World, Tests]] = [
    (
        "2,000 examples",
        partial(marks, n=2000, strengths=0),
        {**ON_MARKS, "`better_model`, one seed": first_runs},
    ),
    ("300 examples", partial(marks, n=300, strengths=0), ON_MARKS),
    ("300 examples, own strengths", partial(marks, n=300, strengths=0.3), ON_MARKS),
    (
        "300 examples, steady training",
        partial(marks, n=300, strengths=0.3, seed_sd=0.02, noise_sd=0.1),
        ON_MARKS,
    ),
]
MODEL_WORLDS: list[tuple[str, World, Tests]] = [
    (
        "Two models",
        two_models,
        {"`paired_bootstrap` interval": bootstrap, "`better_model`": better_model},
    ),
]


def measure(
    world: World, tests: Tests, gain: float, trials: int, size: int
) -> dict[str, list[str]]:
    """For each test: false alarms without a gain, and power and coverage with one, in percent."""
    rng = np.random.default_rng(size)
    tallies = {name: np.zeros(4) for name in tests}
    for _ in range(trials):
        null, real = world(rng, size, 0.0), world(rng, size, gain)
        for name, test in tests.items():
            found, low, high = test(*real)
            covers = low is not None and high is not None and low <= gain <= high
            tallies[name] += [test(*null)[0], found, covers, low is not None]
    return {
        name: [
            f"{100 * alarms / trials:.1f}",
            f"{100 * found / trials:.0f}",
            f"{100 * covered / trials:.1f}" if intervals else "-",
        ]
        for name, (alarms, found, covered, intervals) in tallies.items()
    }


def holm_alarms(trials: int, k: int) -> tuple[str, str]:
    rng, raw, adjusted = np.random.default_rng(k), 0, 0
    for _ in range(trials):
        baseline, *variants = rng.normal(size=(6, k))
        p = [sig.compare(baseline, variant, paired=True).p for variant in variants]
        raw += min(p) < sig.ALPHA
        adjusted += min(sig.holm(p)) < sig.ALPHA
    return f"{100 * raw / trials:.1f}", f"{100 * adjusted / trials:.1f}"


def tables(trials: int) -> str:
    sections = [
        (
            "A score per run",
            "3 / 5 / 10 / 20 seeds. The true gain is one SD.",
            SCORE_WORLDS,
            1.0,
            SEEDS,
        ),
        (
            "A mark per example",
            "3 / 5 / 10 / 20 seeds. The true gain is 2 points.",
            MARK_WORLDS,
            0.02,
            SEEDS,
        ),
        (
            "Two trained models",
            "30 / 100 / 300 / 2,000 examples. The true gain is 2 points.",
            MODEL_WORLDS,
            0.02,
            (30, 100, 300, 2000),
        ),
    ]
    lines = [f"Each figure is from {trials:,} simulated experiments."]
    with ProcessPoolExecutor() as pool:
        for title, legend, worlds, gain, sizes in sections:
            lines += [
                "",
                f"## {title}",
                "",
                f"Percent at {legend}",
                "",
                "| World | Test | False alarms | Power | Coverage |",
                "|---|---|---|---|---|",
            ]
            for label, world, tests in worlds:
                results = list(pool.map(partial(measure, world, tests, gain, trials), sizes))
                for i, name in enumerate(tests):
                    cells = [
                        " / ".join(each) for each in zip(*(r[name] for r in results), strict=True)
                    ]
                    lines.append(f"| {'' if i else label} | {name} | {' | '.join(cells)} |")
        raw, adjusted = zip(*pool.map(partial(holm_alarms, trials), SEEDS), strict=True)
    lines += [
        "",
        "## Five variants against one baseline",
        "",
        "Percent at 3 / 5 / 10 / 20 seeds, with normal noise and no true gain.",
        "",
        "| Test | Any false alarm |",
        "|---|---|",
        f"| `compare`, paired | {' / '.join(raw)} |",
        f"| and then `holm` | {' / '.join(adjusted)} |",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how often each test is wrong.")
    parser.add_argument("--trials", type=int, default=4000)
    parser.add_argument("--write", action="store_true", help="update docs/calibration.md")
    args = parser.parse_args()
    if args.trials < 1:
        parser.error("--trials must be 1 or more")
    text = tables(args.trials)
    print(text, end="")
    if args.write:
        page = ROOT / "docs" / "calibration.md"
        introduction = page.read_text(encoding="utf-8").partition(MARKER)[0]
        page.write_text(f"{introduction}{MARKER}\n\n{text}", encoding="utf-8")


if __name__ == "__main__":
    main()
