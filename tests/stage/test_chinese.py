"""The catalogue has the Chinese of every sentence in the source, and of no other."""

import ast
import re
from string import Formatter

import pytest
from helpers import SOURCES

from lecture_support.stage import say, tr
from lecture_support.stage.chinese import CHINESE

SPEAKERS = {"tr", "say", "ask", "conclude", "heading", "warn", "table", "BadInput", "Failure"}
SPEAKERS |= {"TooManyFields"}


def templates():
    """(file, template, the fields that it is given, or None if they come as **fields)"""
    for path in SOURCES:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in SPEAKERS:
                first, given = call.args[0], {keyword.arg for keyword in call.keywords}
                if isinstance(first, ast.Constant):
                    yield path, first.value, None if None in given else given - {"left"}
                else:  # only the stage passes a template on
                    assert path.parent.name == "stage", f"{path}:{call.lineno} is no template"


def fields(template):
    return {part[1:] for part in Formatter().parse(template) if part[1] is not None}


def test_no_entry_is_missing_or_unused():
    assert {template for _, template, _ in templates()} == set(CHINESE)


def test_both_languages_have_the_fields_that_they_are_given():
    for _, template, given in templates():
        assert fields(CHINESE[template]) == fields(template), template
        assert given in (None, {name for name, _, _ in fields(template)}), template


def test_both_languages_have_the_same_columns_and_flags():
    for english, chinese in CHINESE.items():
        marks = (sorted(re.findall(r"\||--[a-z][a-z-]*", text)) for text in (english, chinese))
        assert next(marks) == next(marks), english


def test_a_lecturer_s_own_sentence_prints_as_written(lang, capsys):
    say("Sets such as {1, 2}")
    say("My {n} idea(s), and {other} more", n=1, other="{n} (s)")
    assert capsys.readouterr().out == "Sets such as {1, 2}\n\nMy 1 idea, and {n} (s) more\n\n"


@pytest.mark.parametrize("n, text", [(0, "0 runs"), (1, "1 run"), (1000, "1,000 runs")])
def test_plurals(n, text):
    assert tr("{n:,} run(s)", n=n) == text
