"""Who may import whom, and that each sentence has its Chinese."""

import ast
import re
from importlib import import_module
from string import Formatter

import pytest
from helpers import ROOT, SMALL, SOURCES, output

from toy_reviews import LABELS

TREES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES}
SPEAKERS = {"tr", "say", "ask", "conclude", "heading", "table", "BadInput"}


def templates(program):
    """Every sentence of the lecture, or of compare_runs.py, in the order of the source."""
    found = [*LABELS] * (program == "lecture_support")
    for path, tree in TREES.items():
        if ("compare" in str(path.relative_to(ROOT))) != (program == "compare_support"):
            continue
        calls = [x for x in ast.walk(tree) if isinstance(x, ast.Call)]
        for call in sorted(calls, key=lambda x: (x.lineno, x.col_offset)):
            name = getattr(call.func, "id", "")
            first = call.args[name == "Question" :][:1] * (name in SPEAKERS | {"Question"})
            found += [x.value for x in first if isinstance(x, ast.Constant)]
    return [x for x in dict.fromkeys(found) if re.sub("{.*?}", "", x).strip()]


def fields(template):
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(template) if name}


@pytest.mark.parametrize("program", ["lecture_support", "compare_support"])
def test_the_catalogue_has_every_sentence_and_no_other(program):
    chinese = import_module(f"{program}.chinese").CHINESE
    shared = templates("lecture_support") * (program == "compare_support")
    assert set(chinese) == set(templates(program)) - set(shared)
    for english, text in chinese.items():
        assert (fields(text), text.count("|")) == (fields(english), english.count("|")), english
        assert re.search("[\u3000-\u9fff\uff00-\uffef]", text), english


def test_no_private_name_crosses_a_module():
    imports = (x for tree in TREES.values() for x in ast.walk(tree) if type(x) is ast.ImportFrom)
    assert [x.name for each in imports for x in each.names if x.name.startswith("_")] == []


def loaded(code, folder=ROOT):
    code += "; import sys; print(); print(*sys.modules)"
    return output("-c", code, PYTHONPATH=str(folder)).splitlines()[-1].split()


def test_the_verdict_needs_neither_the_lecture_nor_torch():
    modules = loaded("from compare_runs import verdict; verdict({'a': [1, 2], 'b': [2, 4]})")
    assert not {"torch", "seeds_and_significance", "knobs", "matplotlib", "pandas"} & set(modules)


def test_a_plain_lecture_loads_no_extra(script):
    modules = loaded(f"import seeds_and_significance as s; s.main({SMALL})", script.parent)
    extras = "chinese|live|handout|figures|saving|own_text|csv_files"
    assert [
        x for x in modules if re.match(rf"compare|matplotlib|lecture_support\.({extras})", x)
    ] == []
