"""A sweep: every setting is trained, reported, counted, saved and repeated."""

import re
import sys
from pathlib import Path

import pytest
from helpers import ROOT, SMALL, Screen, edit, options, output, refusal, trained
from pytest import approx

import seeds_and_significance as lecture

SWEEP = ["--b", "dropout=0.1,0.3,0.5"]


def follow_the_manual(script):
    manual = (ROOT / "docs" / "lecture.md").read_text(encoding="utf-8")
    recipe = re.search(r"```text\n(FURTHER.*?)```", manual, re.S)[1]
    edit(script, "FURTHER: list[Config] = []\n", recipe)


def holm_p_in_the_report(printed):
    return re.findall(r"^  [B-M] .*\] +\S+ +(\S+)$", printed, re.M)


@pytest.mark.parametrize("how", ["the script", "a flag"])
def test_every_setting_is_reported_counted_and_saved(script, judged, how):
    flags = [*SMALL, "--jobs", 2, "--live", "--save", "runs.csv", "--save-marks", "marks.csv"]
    if how == "a flag":
        printed, dropouts = output(script, *flags, *SWEEP), ["0.1", "0.3", "0.5"]
    else:
        follow_the_manual(script)
        printed, dropouts = output(script, *flags), ["0.3", "0.1", "0.5"]
    named = list(zip("BCD", dropouts, strict=True))

    assert re.findall(r"^Demo 2.* -> (.*)\)", printed, re.M) == dropouts[:1]
    assert re.findall(r"^  ([B-D]): dropout 0.0 -> (\S+) ", printed, re.M) == named
    assert re.findall(r"^  \d +([B-D]): dropout 0.0 -> (\S+) ", printed, re.M) == named
    assert Screen(printed).says("Of 3 tries")
    assert not Screen(printed).says("after seeing results")
    saved = re.findall(r"^(\w),0,.*?,64,(.*?),", Path("runs.csv").read_text(), re.M)
    assert saved == [("A", "0.0"), *named]

    adjusted = [each["p_adjusted"] for each in judged("marks.csv")["comparisons"]]
    assert [*map(float, holm_p_in_the_report(printed))] == approx(adjusted, rel=0.005)
    in_the_tally = re.findall(r"^  \d +[B-D]:.* (\S+)$", printed, re.M)
    assert in_the_tally == holm_p_in_the_report(printed)
    assert len(trained()) == 4 * 3 + 1  # demo 4 repeats one run


@pytest.mark.skipif(sys.platform == "win32", reason="its command is for another shell")
def test_demo_4_s_command_repeats_them_with_or_without_the_edit(script):
    unedited = script.read_bytes()
    follow_the_manual(script)
    first = output(script, *SMALL, "--b", "lr=0.01,0.02", "--further", "cell=rnn")
    command = re.search(r"^  \S*python\S* (.*?[^\\])\n", first, re.M | re.S)[1]
    words = command.replace("\\\n", "").split()
    assert len(holm_p_in_the_report(first)) == 5
    assert output(*words) == first
    script.write_bytes(unedited)
    assert output(*words) == first


@pytest.mark.parametrize(
    "flags, dropouts",
    [
        ("--b dropout=0,0.1,0.10,0.2", [0.1, 0.2]),
        ("--further dropout=0.3 --further dropout=0,0.5", [0.3, 0.5]),
        ("--b dropout=0,0", [0.0]),
        ("--b dropout=0.1,0.2 lr=0.1,0.2", [0.1, 0.1, 0.2, 0.2]),
    ],
)
def test_no_setting_is_counted_twice(flags, dropouts):
    _, *rivals = options(*flags.split()).settings.values()
    assert [cfg["dropout"] for cfg in rivals] == dropouts


@pytest.mark.parametrize(
    "further, words",
    [
        ([lecture.A | {"hidden": n + 1} for n in range(30)], "over 12 settings"),
        ([lecture.A | {"dropout": 1.5}], "a further setting: dropout must be"),
        ([{"drop": 0.5}], "one of hidden"),
        (lecture.B, "FURTHER must be a list of dicts"),
    ],
)
def test_bad_further_settings_are_refused_before_training(capsys, monkeypatch, further, words):
    monkeypatch.setattr(lecture, "FURTHER", further)
    (line,) = refusal(capsys, lecture.main)
    assert words in line


def test_the_most_settings_have_names_and_fit_the_screen(script, lang):
    values = ",".join(str(n) for n in range(1, 13))
    shown = Screen(output(script, *SMALL, "--b", "layers=2", f"embedding={values}", "--lang", lang))
    assert len(holm_p_in_the_report(shown.text)) == 12


def test_a_comma_in_a_knob_of_free_text_is_part_of_its_value(script):
    model = script.with_name("classifiers.py")
    edit(model, "    cell: str", "    sizes: str = knob('8')\n    cell: str")
    printed = output(script, *SMALL, "--demo", 2, "--b", "dropout=0", "sizes=64,32")
    assert "(sizes 8 -> 64,32)" in printed
    assert "Holm" not in printed


def test_the_prompt_goes_on_from_b(script):
    typed = "--a dropout=0.1\n"
    shown = Screen(output(script, *SMALL, "--b", "dropout=0,0.1,0.2", "--live", typed=typed))
    assert shown.says("identical, bit for bit")


def test_the_second_hour_says_which_two_it_uses(script):
    printed = output(script.with_name("more_demos.py"), *SMALL, *SWEEP, "--demo", 7)
    assert Screen(printed).says("only A and B (dropout 0.0 -> 0.1), and leaves out C, D.")
