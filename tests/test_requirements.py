"""Which torch and NumPy each system is asked for. docs/setup.md says why."""

import re

import pytest
from helpers import ROOT
from packaging.requirements import Requirement

TORCH = ["2.1.0", "2.2.2", "2.4.0", "2.11.0", "2.13.0", "2.16.0"]
NUMPY = ["1.23.5", "1.24.4", "2.4.6"]
NOT_2_13 = ["2.11.0", "2.16.0"]
FOR_NUMPY_2 = TORCH[3:]


def allowed(lines, name, releases, where):
    rows = [row for row in map(Requirement, lines) if row.name == name]
    rows = [row for row in rows if not row.marker or row.marker.evaluate(where)]
    assert rows, f"{name} would not be installed"
    return [release for release in releases if all(release in row.specifier for row in rows)]


@pytest.mark.parametrize(
    "system, machine, python, in_a_clone, installed, numpy",
    [
        ("linux", "x86_64", "3.10", ["2.13.0"], FOR_NUMPY_2, NUMPY[1:]),
        ("linux", "aarch64", "3.14", ["2.13.0"], FOR_NUMPY_2, NUMPY[1:]),
        ("linux", "x86_64", "3.15", ["2.13.0", "2.16.0"], FOR_NUMPY_2, NUMPY[1:]),
        ("win32", "AMD64", "3.11", NOT_2_13, NOT_2_13, NUMPY[1:]),
        ("win32", "AMD64", "3.15", NOT_2_13, NOT_2_13, NUMPY[1:]),
        ("darwin", "arm64", "3.12", FOR_NUMPY_2, FOR_NUMPY_2, NUMPY[1:]),
        ("darwin", "x86_64", "3.12", TORCH[1:], TORCH[1:], ["1.24.4"]),
    ],
)
def test_which_releases(system, machine, python, in_a_clone, installed, numpy):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    clone, package = (
        (ROOT / name).read_text(encoding="utf-8") for name in ("requirements.txt", "pyproject.toml")
    )
    listed = re.search(r"^dependencies = \[(.*?)^\]", package, re.M | re.S)[1]  # 3.10 reads no TOML
    for lines, torch in (
        (re.findall(r"^\w.*", clone, re.M), in_a_clone),
        (re.findall(r'"(.*)"', listed), installed),
    ):
        assert allowed(lines, "torch", TORCH, where) == torch
        assert allowed(lines, "numpy", NUMPY, where) == numpy
