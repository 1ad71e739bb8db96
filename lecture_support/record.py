"""What a reader would need in order to repeat this very run."""

import os
import platform
import re
import subprocess
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from lecture_support.command_line import command
from lecture_support.flags import Options
from lecture_support.narration import WIDTH, Fields, show, verbatim, width
from lecture_support.runs import Data
from lecture_support.wording import spoken, tr


def show_record(o: Options, data: Data) -> None:
    cpu = platform.processor()
    with suppress(OSError, IndexError):
        cpu = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    libraries = f"torch {version('torch')}, NumPy {version('numpy')}"
    facts = {
        tr("commit"): _commit(o.script.path),
        tr("data"): tr("fingerprint {bits}", bits=data.fingerprint[:16]),
        tr("versions"): f"Python {platform.python_version()}, {libraries}",
        tr("hardware"): f"{cpu} {platform.system()} {platform.machine()}",
    }
    show(Fields(list(facts.items())))
    lines = [""]
    for word in command(o.script.path, *_flags(o)):  # Windows' shells need it on one line
        if lines[-1] and width(lines[-1] + word) > WIDTH - 4 and os.name != "nt":
            lines[-1:] = [lines[-1] + "\\", "  "]
        lines[-1] += word + " "
    verbatim("\n".join(lines))


def _commit(script: Path) -> str:
    def git(*words: str) -> str:
        words = ("git", "--no-optional-locks", "-C", str(script.parent), *words)
        return subprocess.run(words, input=b"", capture_output=True, check=True).stdout.decode()

    with suppress(OSError, subprocess.SubprocessError):
        git("ls-files", "--error-unmatch", script.name)  # a copy may sit in some other repository
        edited = git("status", "--porcelain", "--untracked-files=no")
        return git("rev-parse", "HEAD")[:12] + " " + (tr("(modified)") if edited else tr("(clean)"))
    return tr("none (the script is not in git)")


def _flags(o: Options) -> list[str]:
    """Every setting is spelt out, since those at the top of the script may have been edited."""
    words = ["--fresh"]
    for flag, cfg in (("--a", o.a), ("--b", o.b)):
        words += [flag, *(f"{key}={cfg[key]}" for key in o.knobs)]
    sizes = {"train_size": o.train_size, "test_size": o.test_size}
    if o.own_text:
        names = "data", "encoding", "text_column", "label_column", *sizes
        sizes = {name: vars(o.flags)[name] for name in names}
    values = {"seeds": len(o.seeds), "first_seed": o.seeds[0], "alpha": o.alpha, **sizes}
    words += [
        f"--{x.replace('_', '-')}={value}" for x, value in values.items() if value is not None
    ]
    words += ["--lang=zh"] * (spoken() == "zh")
    return words + ["--demo", *map(str, sorted(o.demos))] * bool(o.flags.demo)
