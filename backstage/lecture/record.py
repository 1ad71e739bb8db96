"""Demo 4's record: what a reader would need in order to repeat this very lecture."""

import platform
import re
import subprocess
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from backstage.common.blocks import Command, Fields
from backstage.common.command_line import command, shell_word
from backstage.common.narration import show
from backstage.common.words import spoken, tr
from backstage.lecture.options import Options
from backstage.lecture.runs import Data
from backstage.lecture.settings import as_words
from backstage.lecture.source_files import edited_files


def show_record(options: Options, data: Data) -> None:
    libraries = f"torch {version('torch')}, NumPy {version('numpy')}"
    facts = [
        (tr("commit"), _commit(options.script.path)),
        (tr("data"), tr("fingerprint {bits}", bits=data.fingerprint[:16])),
        (tr("versions"), f"Python {platform.python_version()}, {libraries}"),
        (tr("hardware"), f"{_processor()} {platform.system()} {platform.machine()}"),
    ]
    show(Fields(facts))

    script = options.script.path
    data_path = options.flags.data
    data_name = None if data_path is None else Path(data_path).name
    without_folders = ["python", script.name, *_flags(options, data_name)]
    to_paste = command(script, *_flags(options, data_path))
    show(Command(to_paste, for_a_page=[shell_word(word) for word in without_folders]))


def _processor() -> str:
    with suppress(OSError):  # on Linux, `platform` does not know the model
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor()


def _commit(script: Path) -> str:
    def git(*words: str) -> str:
        whole = ["git", "--no-optional-locks", "-C", str(script.parent), *words]
        return subprocess.run(whole, input=b"", capture_output=True, check=True).stdout.decode()

    try:
        git("ls-files", "--error-unmatch", script.name)  # a copy may sit in some other repository
        commit = git("rev-parse", "HEAD")[:12]
        edits = git("status", "--porcelain", "--untracked-files=no")
    except (OSError, subprocess.SubprocessError):
        return tr("none (the script is not in git)")
    is_modified = edits or edited_files(with_main=True)  # an edit may have been undone meanwhile
    state = tr("(modified)") if is_modified else tr("(clean)")
    return f"{commit} {state}"


def _flags(options: Options, data_path: str | None) -> list[str]:
    """Every setting is spelt out, since those at the top of the script may have been edited."""
    flags = options.flags
    values: dict[str, object] = {
        "--seeds": len(options.seeds),
        "--first-seed": options.seeds[0],
        "--alpha": options.alpha,
    }
    if data_path is None:
        values["--train-size"] = options.train_size
        values["--train-seed"] = options.train_seed
        values["--test-size"] = options.test_size
    else:
        values["--data"] = data_path
        values["--encoding"] = flags.encoding
        values["--text-column"] = flags.text_column
        values["--label-column"] = flags.label_column
        values["--train-size"] = flags.train_size
        values["--test-size"] = flags.test_size
    if spoken() == "zh":
        values["--lang"] = "zh"

    words = []
    for name, cfg in options.settings.items():
        words.append("--further" if name in options.further else f"--{name.lower()}")
        words += as_words({knob: cfg[knob] for knob in options.knobs})
    words += [f"{flag}={value}" for flag, value in values.items() if value is not None]
    if not options.is_whole_hour:
        words += ["--demo", *map(str, sorted(options.demos))]
    return words
