"""Who may import whom, and that each sentence has its Chinese."""

import ast
import re
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from string import Formatter

import pytest
from helpers import ROOT, SMALL, SOURCES, output

from toy_reviews import LABELS

SPEAKERS = {
    "tr",
    "say",
    "ask",
    "conclude",
    "heading",
    "table",
    "table_of",
    "paragraph",
    "conclusion",
    "aside",
    "TooManyFields",
    "BadInput",
}
PACKAGES = ["backstage.common", "backstage.lecture", "backstage.compare"]


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


TREES = {module_name(path): ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES}


def package_of(module):
    """A script belongs with the folder that supports it."""
    if module.startswith(("compare", "backstage.compare")):
        return "backstage.compare"
    if module.startswith("backstage.common") or module == "significance":
        return "backstage.common"
    return "backstage.lecture"


def nodes(module, kind):
    return [node for node in ast.walk(TREES[module]) if isinstance(node, kind)]


def templates(package):
    found = set(LABELS) if package == "backstage.lecture" else set()
    for module in TREES:
        for call in nodes(module, ast.Call) if package_of(module) == package else []:
            if getattr(call.func, "id", "") in SPEAKERS and isinstance(call.args[0], ast.Constant):
                found.add(call.args[0].value)
    return {text for text in found if re.sub("{.*?}", "", text).strip()}


def catalogue(package):
    return import_module(f"{package}.chinese").CHINESE


def fields(template):
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(template) if name}


@pytest.mark.parametrize("package", PACKAGES)
def test_the_catalogue_has_every_sentence_and_no_other(package):
    shared = set() if package == "backstage.common" else templates("backstage.common")
    assert set(catalogue(package)) == templates(package) - shared


@pytest.mark.parametrize("package", PACKAGES)
def test_each_translation_is_chinese_and_has_the_same_fields(package):
    for english, chinese in catalogue(package).items():
        assert fields(chinese) == fields(english), english
        assert chinese.count("|") == english.count("|"), english
        assert re.search("[\u3000-\u9fff\uff00-\uffef]", chinese), english


def imports(module):
    """The project's modules that this one imports, anywhere in it."""
    names = {alias.name for node in nodes(module, ast.Import) for alias in node.names}
    for node in nodes(module, ast.ImportFrom):
        names.add(node.module)
        names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return names & set(TREES)


def test_no_imports_run_in_a_circle():
    in_order = TopologicalSorter({module: imports(module) for module in TREES}).static_order()
    assert set(in_order) == set(TREES)


@pytest.mark.parametrize("module", TREES)
def test_a_module_imports_only_its_own_program_and_what_is_common(module):
    assert set(map(package_of, imports(module))) <= {package_of(module), "backstage.common"}


def test_no_private_name_crosses_a_module():
    for module in TREES:
        names = [alias.name for node in nodes(module, ast.ImportFrom) for alias in node.names]
        assert [name for name in names if name.startswith("_")] == [], module


def loaded(code, folder=ROOT):
    code += "; import sys; print(); print(*sys.modules)"
    return set(output("-c", code, PYTHONPATH=str(folder)).splitlines()[-1].split())


def test_the_verdict_needs_neither_the_lecture_nor_torch():
    modules = loaded("from compare_runs import verdict; verdict({'a': [1, 2], 'b': [2, 4]})")
    assert not modules & {"torch", "seeds_and_significance", "classifiers", "matplotlib"}


def test_a_plain_lecture_needs_no_matplotlib(script):
    modules = loaded(f"import seeds_and_significance as s; s.main({SMALL})", script.parent)
    assert not modules & {"matplotlib", "pandas"}


def test_data_goes_one_way_through_the_three_folders():
    for module in TREES:
        own_folder = module.rpartition(".")[0]
        if own_folder.startswith("backstage.compare"):
            folders = {other.rpartition(".")[0] for other in imports(module)}
            assert folders <= {"", "backstage.common", "backstage.compare", own_folder}, module


def test_without_pandas_one_line_says_what_to_install(asked, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert asked("runs.csv").endswith("Install it with: python -m pip install pandas")


@pytest.mark.parametrize("module", ["classifiers", "toy_reviews", "significance"])
def test_a_helper_imports_nothing_of_ours(module):
    assert imports(module) == set()


def test_no_two_files_of_one_program_have_one_name_and_no_two_classes():
    for package in PACKAGES:
        modules = [x for x in TREES if package_of(x) in (package, "backstage.common")]
        files = [x.rpartition(".")[2] for x in modules if not x.endswith(("__", ".chinese"))]
        classes = [node.name for x in modules for node in nodes(x, ast.ClassDef)]
        assert len(files) == len(set(files))
        assert len(classes) == len(set(classes))


def test_the_method_comes_first_and_only_its_outline_speaks():
    page = (ROOT / "seeds_and_significance.py").read_text(encoding="utf-8")
    method = ast.parse(page.partition("# PART 2")[0]).body
    functions = {node.name: node for node in method if isinstance(node, ast.FunctionDef)}
    tools = {"t_interval", "paired_permutation_test", "paired_bootstrap_test"}
    assert tools | {"lecture", "train_and_mark"} <= set(functions)
    for name, function in functions.items():
        used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        assert name == "lecture" or not used & {*SPEAKERS, "show", "print", "narration"}
