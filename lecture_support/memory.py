"""Remembered runs. The folder is disposable: whatever goes wrong here, the run is just trained."""

import ast
import hashlib
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from lecture_support.runs import Call, Run
from lecture_support.wording import BadInput

FOLDER = Path(".runs")


def name_of(call: Call, code: str) -> str:
    cfg, seed, data = call.args
    return _digest(code, cfg, seed, data.fingerprint, sorted(call.keywords.items()))


def recall(group: str, name: str) -> Run | None:
    with suppress(Exception), (FOLDER / group / f"{name}.npz").open("rb") as file:
        x = np.load(file)  # damage fails the file's own checksums
        return Run(x["marks"], str(x["fingerprint"]), bool(x["diverged"]), list(x["curve"]))
    return None


def remember(group: str, name: str, run: Run) -> None:
    with suppress(OSError):
        (FOLDER / group).mkdir(parents=True, exist_ok=True)
        (FOLDER / ".gitignore").write_text("*\n")
        np.savez_compressed(FOLDER / group / f"{name}.npz", **vars(run))


def _digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:24]


def code_of(function: Any) -> str:
    """A hash of a function, of what it reads on its page, and of the local modules that it uses."""
    versions = [getattr(sys.modules.get(x), "__version__", "") for x in ("numpy", "torch")]
    return _digest(sys.version, versions, list(_parts(function, function.__globals__, set())))


def _parts(value: Any, page: dict[str, Any], seen: set[object]) -> Iterator[object]:
    """The page goes by its bytecode, so that an edit to one of its sentences changes nothing."""
    if isinstance(value, CodeType):
        yield value.co_code, value.co_names
        names = [name for name in value.co_names if name in page and name not in seen]
        seen.update(names)
        for each in (*value.co_consts, *(page[name] for name in names)):
            yield from _parts(each, page, seen)
    elif getattr(value, "__globals__", None) is page:
        yield value.__defaults__, value.__kwdefaults__
        yield from _parts(value.__code__, page, seen)
    elif isinstance(value, int | float | str | tuple | list | dict):
        yield value
    elif (module := inspect.getmodule(value)) and _is_helper(module) and module not in seen:
        seen.add(module)
        yield (text := _text_as_imported(module))
        for line in ast.parse(text).body:
            if isinstance(line, ast.Import | ast.ImportFrom):
                for name in (getattr(line, "module", ""), *(x.name for x in line.names)):
                    yield from _parts(sys.modules.get(name), page, seen)


def _is_helper(module: ModuleType) -> bool:
    """A file of the project's or of the student's, and no library."""
    path = Path(inspect.getattr_static(module, "__file__", None) or "")
    library = path.is_relative_to(Path(ast.__file__).parent) or "-packages" in str(path)
    ours = module.__name__.startswith(("lecture_support", "__m"))
    return path.suffix == ".py" and (module in _first_seen or not (library or ours))


def _text_as_imported(module: ModuleType) -> bytes:
    """Old and new code must never mix. Python keeps no module's text, so we compare it with the
    text that we first saw and, in case the edit came before that, with the functions in memory."""
    path, things = Path(inspect.getfile(module)), list(vars(module).values())
    things += [x for each in things if isinstance(each, type) for x in vars(each).values()]
    things = [inspect.unwrap(x) for x in things if inspect.isfunction(x)]
    loaded = [x.__code__ for x in things if inspect.isfunction(x)]
    with suppress(OSError, SyntaxError):
        codes = [compile(text := path.read_bytes(), path, "exec")]
        for code in codes:
            codes += [x for x in code.co_consts if isinstance(x, CodeType)]
        same = all(x in codes for x in loaded if x.co_filename == str(path))
        if same and _first_seen.setdefault(module, text) == text:
            return text
    raise BadInput("{name} has changed since it was imported. Restart to use it.", name=path.name)


_helpers = [sys.modules[x] for x in ("classifiers", "knobs", "toy_reviews") if x in sys.modules]
_first_seen = {module: Path(inspect.getfile(module)).read_bytes() for module in _helpers}
