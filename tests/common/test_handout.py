"""--handout: the page, its figures, and the files that it must leave alone."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import SMALL, Screen, edit, ending, linux_only, output, refusal, start, write

import compare_runs
import seeds_and_significance as lecture

NAMES = ["<b>基线</b>", "$x$ & _y\x1b"]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


def own_handout(*flags, settings=NAMES, folder="out"):
    rows = [f"{name},{i},{80 + i * (j + 1)}" for j, name in enumerate(settings) for i in range(4)]
    path = write("\n".join(["setting,seed,accuracy", *rows]))
    compare_runs.main([path, "--handout", folder, *flags])


def read(path):
    return Path(path).read_text(encoding="utf-8")


def labels(svg):
    return [each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize("program", ["seeds_and_significance", "more_demos"])
def test_the_page_says_what_the_terminal_said(script, lang, program):
    flags = [*SMALL, "--lang", lang, "--handout", "new/out"]
    printed = "".join(output(script.with_stem(program), *flags).split())
    page = read("new/out/index.html")
    texts = [html.unescape(text) for text in re.findall(r"<(?:p|h\d|td)\b[^>]*>([^<]*)</", page)]
    assert len(texts) > 50
    assert re.search("<title>(.*)</title>", page)[1] == re.search("<h2>(.*)</h2>", page)[1]
    assert all("".join(text.split()) in printed for text in texts)
    assert page.count('class="conclusion"') == printed.count("=>")
    drawn = [f"figure-{i + 1:02}.svg" for i in range(9 if program == "more_demos" else 6)]
    assert re.findall(r'src="(.*?)"', page) == drawn
    assert not re.search("<script|<link|url\\(", page)
    assert sorted(os.listdir("new/out")) == [*drawn, "index.html"]
    for name in drawn:
        words = "".join(labels(read(f"new/out/{name}")))
        assert bool(re.search("[一-龥]", words)) == (lang == "zh")
        assert not re.search("one value|一个值|表示", words)  # a legend says what a mark is
    if program == "seeds_and_significance":
        assert {"one run", "一次训练"} & set(labels(read(f"new/out/{drawn[0]}")))
        assert {"one seed", "一个种子"} & set(labels(read(f"new/out/{drawn[-1]}")))


def test_users_text_stays_text():
    own_handout()
    page = read("out/index.html")
    assert "<b>" not in page
    assert "&lt;b&gt;基线" in page
    assert "\x1b" not in page
    assert {"<b>基线</b>", "$x$ & _y\\x1b"} <= set(labels(read("out/figure-01.svg")))


def test_json_stays_json_beside_a_handout(capsys):
    own_handout("--json")
    assert json.loads(capsys.readouterr().out)["settings"]
    assert 'class="conclusion"' in read("out/index.html")


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_an_earlier_handout_that_differs_is_kept(script, capsys):
    lecture_s = [*SMALL, "--demo", 1, 2, "--handout", "out"]
    output(script, *lecture_s)
    first = contents("out")
    assert "kept" not in output(script, *lecture_s)
    assert not Path("out.1").exists()

    write("mine", "out/notes.txt")
    own_handout()
    assert Screen(capsys.readouterr().out).says("earlier out was different, and is kept as out.1.")
    assert contents("out.1") == first
    assert sorted(os.listdir("out")) == ["figure-01.svg", "index.html", "notes.txt"]

    edit(Path("out/index.html"), "accuracy", "my words")
    edited = read("out/index.html")
    assert "kept as out.2." in output(script, *lecture_s)
    assert read("out.2/index.html") == edited
    assert contents("out") == first | {"notes.txt": b"mine"}


def test_a_handout_of_release_3_is_kept_too():
    old = write(f"<p>old</p>\n<!-- seeds-and-significance {'0' * 64} -->\n", "out/index.html")
    text = read(old)
    own_handout()
    assert read("out.1/index.html") == text


@pytest.mark.parametrize("name", ["index.html", "figure-1.svg"])
def test_a_file_that_is_not_ours_stays_where_it_is(capsys, name):
    write("mine", f"out/{name}")
    assert "stays" in refusal(capsys, lecture.main, "--handout", "out")[0]
    assert contents("out") == {name: b"mine"}


def test_a_handout_holds_no_folder_s_name(script):
    rows = [f"film {i},{i % 2}" for i in range(40)]
    data = Path(write("\n".join(["text,label", *rows, "no label,"]), "private/texts.csv")).resolve()
    files = ["--save", data.with_name("runs.csv"), "--save-marks", data.with_name("marks.csv")]
    flags = ["--seeds", 3, "--data", data, *files, "--handout", "out", "--live"]
    printed = output(script, *flags, typed="dropout=0.5\n")
    page = re.sub("<.*?>", "", read("out/index.html"))
    assert str(data) in printed
    assert "python seeds_and_significance.py --a hidden=64" in page
    assert "--data=texts.csv" in page
    assert " \\\n" not in page  # the browser breaks the command where it must
    for folder in (data.parent, script.parent, Path.cwd(), Path(sys.executable).parent):
        assert not re.search(rf"{re.escape(folder.name)}[/\\]", page)


@pytest.mark.parametrize("folder", ["file", "file/below", "x" * 300], ids=len)
def test_what_is_no_folder_is_refused_before_training(capsys, folder):
    write("mine", "file")
    assert "cannot write" in refusal(capsys, lecture.main, "--handout", folder)[0]
    assert os.listdir() == ["file"]


@pytest.mark.parametrize("path", ["new", "new/out", "new/out/index.html", "./new/out/figure-2.svg"])
def test_a_path_that_the_handout_needs_is_refused_before_training(capsys, path):
    assert "same path" in refusal(capsys, lecture.main, "--handout", "new/out", "--save", path)[0]
    assert os.listdir() == []


def test_other_files_may_be_saved_in_the_handout_s_folder(script):
    os.mkdir("out")
    output(script, *SMALL, "--demo", 1, "--handout", "out", "--save", "out/runs.csv")
    assert sorted(os.listdir("out")) == ["figure-01.svg", "index.html", "runs.csv"]


def test_without_matplotlib_the_flag_is_refused(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "needs matplotlib" in refusal(capsys, lecture.main, "--handout", "out")[0]


PROBE = """<script>addEventListener("load", () => {
  const sticksOut = (text) => {
    const a = text.getBoundingClientRect(), b = text.ownerSVGElement.getBoundingClientRect();
    return !a.width || a.left < b.left || a.right > b.right || a.bottom > b.bottom;
  };
  const labels = [...document.querySelectorAll("svg text")];
  document.title = JSON.stringify({
    images: [...document.images].map((image) => image.naturalWidth > 0),
    labels: labels.length,
    cut: labels.filter(sticksOut).map((text) => text.textContent),
    bold: document.querySelectorAll("b").length,
    too_wide: document.documentElement.scrollWidth > innerWidth,
  });
})</script>"""


@linux_only
@pytest.mark.skipif(not (CHROMIUM or os.environ.get("NEEDS_BROWSER")), reason="needs Chromium")
@pytest.mark.parametrize("program", ["seeds_and_significance", "more_demos", "compare_runs"])
def test_in_a_real_browser(script, lang, tmp_path, program):
    if program == "compare_runs":
        own_handout("--lang", lang, settings=[*NAMES, "很长的名字" * 9, "W" * 12])
    else:
        output(script.with_stem(program), *SMALL, "--lang", lang, "--handout", "out")
    # A script cannot look inside an image, so the figures go in a second time, inline.
    figures = ["<svg" + read(path).split("<svg", 1)[1] for path in Path("out").glob("*.svg")]
    probe = Path(write(read("out/index.html") + "".join(figures) + PROBE, "out/probe.html"))
    quiet = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    quiet += " disable-component-update disable-sync dump-dom" + " no-sandbox" * (os.getuid() == 0)
    flags = [f"--{flag}" for flag in quiet.split()] + [f"--user-data-dir={tmp_path / 'browser'}"]
    command = [CHROMIUM, *flags, "--window-size=900,700", probe.resolve().as_uri()]
    dom = subprocess.run(command, capture_output=True, timeout=120, check=True).stdout.decode()
    seen = json.loads(html.unescape(re.search("<title>(.*?)</title>", dom)[1]))
    assert seen.pop("labels") > 5 * len(figures) > 0
    assert seen == {"images": [True] * len(figures), "cut": [], "bold": 0, "too_wide": False}


@pytest.mark.parametrize("flag, path", [("--handout", "out"), ("--save", "runs.csv")])
def test_a_second_lecture_may_not_write_where_a_first_still_does(script, flag, path):
    flags = [*SMALL, "--demo", 1, flag, path]
    with start(script, *flags, "--pause", "--live") as first:
        try:
            while not first.stdout.read1().endswith(b"go on]"):
                assert first.poll() is None
            status, _, error = ending(script, *flags, "--seeds", 4)
            first.communicate(b"\n" * 9 + b"dropout=0.5\n", timeout=60)
        finally:
            first.kill()
    assert (status, error.count("\n"), first.returncode) == (2, 1, 0)
    assert "still writing" in error
    if flag == "--handout":
        assert re.findall("One setting, (.) seeds", read("out/index.html")) == ["3"]
        assert "dropout 0.0 -&gt; 0.5" in read("out/index.html")
    assert "kept as" in output(script, *flags, "--seeds", 4)
    assert not list(Path().rglob("*.lock"))


FULL_DISK = """
import pathlib, shutil, seeds_and_significance as s
write_bytes = pathlib.Path.write_bytes
def half(path, data):
    if data and {part!r} in str(path):
        write_bytes(path, data[:9])
        raise OSError(28, "No space left on device")
    write_bytes(path, data)
pathlib.Path.write_bytes = half
shutil.copy2 = lambda path, folder: half(folder / path.name, path.read_bytes())
s.main({flags})
"""


@pytest.mark.parametrize("part", ["out.1", "index", "figure-02", "runs.1", "runs.csv"])
def test_a_failed_write_loses_nothing_and_blocks_nothing(script, part):
    flags = [*SMALL, "--demo", "1", "2", "--handout", "out", "--save", "runs.csv"]
    output(script, *flags, "--seeds", 4)
    page, runs = contents("out"), read("runs.csv")
    code = FULL_DISK.format(part=part, flags=flags)
    status, _, error = ending("-c", code, PYTHONPATH=str(script.parent))
    assert (status, error.count("\n")) == (2, 1)
    assert "No space" in error
    assert [contents(folder) for folder in Path().glob("out*")].count(page) == 1
    assert [read(file) for file in Path().glob("runs*.csv")].count(runs) == 1
    assert "Wrote the handout" in output(script, *flags)


@pytest.mark.parametrize("folder", ["lecture.3", "my.notes"])
def test_an_earlier_folder_keeps_its_whole_name(folder):
    own_handout(folder=folder)
    own_handout(folder=folder, settings=["a", "b"])
    assert "基线" in read(f"{folder}.1/index.html")
