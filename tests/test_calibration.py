"""docs/calibration.md holds what tools/calibrate.py measures."""

import runpy

import pytest
from helpers import ROOT, output

TRIALS = 4000
PAGE = (ROOT / "docs" / "calibration.md").read_text(encoding="utf-8")


def rows(text):
    """Each table's rows, as lists of cells."""
    return [line.split(" | ") for line in text.splitlines() if line[:2] == "| " and " / " in line]


def figures(row):
    return [cell.strip(" |").split(" / ") for cell in row[2:]]


def test_the_published_tables_have_the_rows_that_the_command_makes():
    made = rows(output(ROOT / "tools" / "calibrate.py", "--trials", "1"))
    assert [row[:2] for row in made] == [row[:2] for row in rows(PAGE)] != []


@pytest.mark.parametrize(
    "title, world, test",
    [("A score per run", 0, "`compare`, paired"), ("One run", 1, "`wilson_interval`")],
)
def test_published_figures_are_those_that_the_command_measures(title, world, test):
    calibrate = runpy.run_path(str(ROOT / "tools" / "calibrate.py"))
    table = calibrate["TABLES"][title]
    label, draw, tests = table.worlds[world]
    made = calibrate["measure"](draw, {test: tests[test]}, table.gain, TRIALS, table.sizes[0])
    (row,) = [row for row in rows(PAGE) if row[:2] == [f"| {label}", test]]
    assert made[test] == [cell[0] for cell in figures(row)]


def test_any_metric_keeps_its_promise_from_three_examples_of_a_class():
    published = [row for row in rows(PAGE) if "jackknife" in row[1]]
    failing = [row[0] for row in published if max(map(float, figures(row)[0])) > 6]
    assert len(published) == 19
    assert failing == ["| Macro-F1, classes of 58, 40, 2"]
