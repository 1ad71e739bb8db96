import json
import re
import shutil
import signal

import pytest
from helpers import ROOT, Screen, refusal

import compare_runs
from backstage.common.words import speaking
from backstage.lecture.chinese import CHINESE

# A shell's background job ignores Ctrl-C, and the programs that the tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Every test starts in an empty folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["en", "zh"])
def lang(request):
    with speaking(request.param, CHINESE):
        yield request.param


@pytest.fixture
def screen(capsys, lang):
    """Call a demo, once in each language, and get what it printed."""

    def run(demo, *arguments):
        demo(*arguments)
        return Screen(capsys.readouterr().out)

    return run


@pytest.fixture
def project(tmp_path):
    """A copy of the lecture that a test may edit."""
    copy = tmp_path / "project"
    shutil.copytree(ROOT / "backstage", copy / "backstage")
    for script in ROOT.glob("*.py"):
        shutil.copy(script, copy)
    return copy


@pytest.fixture
def script(project):
    """The lecture, in a copy whose model is a stand-in. It keeps the real knobs."""
    model = project / "classifiers.py"
    knobs = re.search("# ---- The knobs.*?# ---- The model", model.read_text("utf-8"), re.S)[0]
    imports = "from collections.abc import *\nfrom dataclasses import *\nfrom typing import *\n"
    stand_in = (ROOT / "tests" / "stand_in.py").read_text("utf-8")
    model.write_text(f"{imports}{knobs}\n{stand_in}", "utf-8")
    return project / "seeds_and_significance.py"


@pytest.fixture
def judged(capsys):
    """What compare_runs.py gives as JSON, with the last comparison's figures at the top."""

    def run(*arguments):
        capsys.readouterr()
        compare_runs.main([*map(str, arguments), "--json"])
        result = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
        return {**result, **(result["comparisons"] or [{}])[-1], "notes": " ".join(result["notes"])}

    return run


@pytest.fixture
def asked(capsys):
    """What compare_runs.py asks, with single spaces between its words."""

    def run(*arguments):
        text = " ".join(refusal(capsys, compare_runs.main, *arguments))
        assert "\\x00" not in text
        return " ".join(text.split())

    return run


@pytest.fixture
def report(capsys, lang):
    def run(*arguments):
        compare_runs.main([*map(str, arguments), "--lang", lang])
        return Screen(capsys.readouterr().out)

    return run
