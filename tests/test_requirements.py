"""Which torch each system is asked for. docs/setup.md says why."""

import pytest
from helpers import ROOT
from packaging.requirements import Requirement

RELEASES = ["2.2.2", "2.11.0", "2.13.0", "2.16.0"]


@pytest.mark.parametrize(
    "system, machine, python, allowed",
    [
        ("linux", "x86_64", "3.10", ["2.13.0"]),
        ("linux", "aarch64", "3.14", ["2.13.0"]),
        ("linux", "x86_64", "3.15", ["2.13.0", "2.16.0"]),
        ("win32", "AMD64", "3.15", ["2.2.2", "2.11.0", "2.16.0"]),
        ("darwin", "arm64", "3.12", RELEASES),
        ("darwin", "x86_64", "3.12", RELEASES),
    ],
)
def test_which_torch(system, machine, python, allowed):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    rows = [Requirement(line) for line in lines if line and not line.startswith("#")]
    rows = [row for row in rows if not row.marker or row.marker.evaluate(where)]
    (torch,) = (row for row in rows if row.name == "torch")
    assert list(torch.specifier.filter(RELEASES)) == allowed
    numpy_2 = all("2.0" in row.specifier for row in rows if row.name == "numpy")
    assert numpy_2 == ((system, machine) != ("darwin", "x86_64"))
