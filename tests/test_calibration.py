"""With normal noise, `compare` raises at most 6% false alarms at a nominal 5%."""

import numpy as np
import pytest
from helpers import ROOT, output

import significance as sig

TRIALS = 4000


@pytest.mark.parametrize("k", [3, 5, 10, 20])
@pytest.mark.parametrize("paired", [True, False])
def test_false_alarms(k, paired, monkeypatch):
    # Only p is looked at, and finding each interval's t would take most of the time.
    monkeypatch.setattr(sig, "t_quantile", lambda share, df: 2.0)
    runs = np.random.default_rng(k).normal(size=(TRIALS, 2, k))
    assert 0.025 < np.mean([sig.compare(a, b, paired=paired).p < 0.05 for a, b in runs]) <= 0.06


def test_counting_test_noise_cures_false_alarms_on_a_small_test_set():
    rng, both, seeds_only = np.random.default_rng(0), [], []
    for _ in range(600):
        a, b = rng.normal(size=(2, 1, 100)) + rng.normal(size=(2, 10, 100))
        both.append(sig.compare(a, b, paired=True).p < 0.05)
        seeds_only.append(sig.compare(a.mean(1), b.mean(1), paired=True).p < 0.05)
    assert np.mean(both) <= 0.06 < 0.3 < np.mean(seeds_only)


def test_few_seeds_and_a_noisy_test_set_keep_their_share_of_false_alarms():
    rng, alarms = np.random.default_rng(0), []
    for _ in range(1000):
        a, b = rng.normal(size=(2, 1, 100)) + rng.normal(0, 0.3, size=(2, 3, 100))
        alarms.append(sig.compare(a, b, paired=True).p < 0.05)
    assert 0.02 <= np.mean(alarms) <= 0.06


def test_the_published_tables_have_the_rows_that_the_command_makes():
    def rows(text):
        return [line.split("|")[1:3] for line in text.splitlines() if "| `" in line and "/" in line]

    made = rows(output(ROOT / "tools" / "calibrate.py", "--trials", "1"))
    published = rows((ROOT / "docs" / "calibration.md").read_text(encoding="utf-8"))
    assert [row[0] for row in made] == [row[0] for row in published] != []
