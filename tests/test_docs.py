"""The manual's links lead somewhere, its flags exist, and its examples work."""

import re
import shutil
from importlib import import_module

import pytest
from helpers import ROOT, Screen, numbers_in, output, write

import compare_runs
from backstage.compare import names as known
from backstage.compare.metrics import METRICS

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def flags(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


@each_page
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.is_file(), target
        assert not anchor or anchor in anchors(PAGES[path]), anchor
    assert page.name == "README.md" or f"{page.name})" in PAGES[ROOT / "README.md"]


def test_the_docs_name_every_flag_and_no_other():
    programs = ["seeds_and_significance.py", "compare_runs.py"]
    tools = ["tools/benchmark.py", "tools/calibrate.py"]
    offered = flags(" ".join(output(ROOT / name, "--help") for name in programs + tools))
    of_pip = {"--index-url", "--no-deps"}
    assert flags(" ".join(PAGES.values())) - of_pip == offered


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, id=page.name)
        for page, text in PAGES.items()
        for code in blocks(text, "python")
    ],
)
def test_python_examples(code, capsys):
    names = {}
    exec(code, names)
    for name, value in names.items():
        if name.startswith("test_"):
            value()
    assert "assert" in code or capsys.readouterr().out


def test_the_verdict_shown_is_the_one_printed(tmp_path, capsys):
    text = PAGES[ROOT / "docs" / "your-results.md"]
    (tmp_path / "runs.csv").write_text(blocks(text, "csv")[0])
    compare_runs.main(["runs.csv"])
    assert Screen(capsys.readouterr().out).says(blocks(text, "text")[0])


def test_the_manual_prints_every_list_of_names_and_every_metric():
    text = PAGES[ROOT / "docs" / "your-results.md"]
    lists = [
        value for name, value in vars(known).items() if name.isupper() and type(value) is tuple
    ]
    assert len(lists) > 10
    for names in [*known.ROLES.values(), *lists]:
        assert ", ".join(f"`{name}`" for name in names) in text
    assert all(f"`{name}`" in text.partition("| `--scoring`")[2] for name in METRICS)


def test_the_public_names_exist():
    rows = re.findall(r"^\| `(\w+)` \| (.*) \|$", PAGES[ROOT / "docs" / "code.md"], re.M)
    assert len(rows) == 6
    for module, names in rows:
        for name in re.findall(r"`(\w+)`", re.sub("and its result.*?(;|$)", "", names)):
            assert hasattr(import_module(module), name), name


def test_ci_runs_the_readmes_test_command():
    (command,) = [b for b in blocks(PAGES[ROOT / "README.md"], "sh") if "pytest" in b]
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_the_chinese_notes_quote_the_source_as_it_is():
    notes = PAGES[ROOT / "docs" / "lecture-notes.zh.md"]
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("*.py"))
    quoted = "".join(blocks(notes, "text")).splitlines() + re.findall(r"`(\w+)`", notes)
    assert len(quoted) > 15
    assert [line for line in quoted if line.strip() not in source] == []


def test_the_exercises_give_no_answer_away_and_each_has_one():
    exercises, answers = (PAGES[ROOT / "docs" / f"{name}.md"] for name in ("exercises", "answers"))
    assert re.findall("^## .*", exercises, re.M) == re.findall("^## .*", answers, re.M)
    chinese = re.findall(r"^(\d+)\. ", PAGES[ROOT / "docs" / "lecture-notes.zh.md"], re.M)
    assert chinese == re.findall(r"^## (\d+)", exercises, re.M)
    assert "```" not in exercises
    assert "answers.md" not in exercises


def test_the_teaching_plan_and_the_chinese_notes_have_every_demo():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("*.py"))
    demos = sorted(re.findall(r'heading\("Demo (\d+)', source), key=int)
    plan, notes = (PAGES[ROOT / "docs" / f"{name}.md"] for name in ("teaching", "lecture-notes.zh"))
    assert demos
    assert re.findall(r"^\| \d+-\d+ \| (\d+)\. ", plan, re.M) == demos
    assert re.findall(r"^(?:## 演示|\|) (\d+)", notes, re.M) == demos


def test_the_take_home_program_runs_beside_one_copied_file():
    program = blocks(PAGES[ROOT / "docs" / "your-results.md"], "python")[0]
    shutil.copy(ROOT / "significance.py", ".")
    checks = "import numpy; print(100 * (numpy.mean(b) - numpy.mean(a)), *numpy.shape(a))"
    printed = output(write(program + checks, "mine.py"), PYTHONPATH="", OMP_NUM_THREADS="1")
    gap, p = map(float, re.search(r"B - A = (\S+) points, p = (\S+)", printed).groups())
    low, high = numbers_in(printed, "interval: # to # points")
    assert low < gap < high
    assert ("is significant" in printed) == (p < 0.05) == (low * high > 0)
    assert [*map(float, printed.split()[-3:])] == pytest.approx([gap, 10, 700], abs=0.00501)
