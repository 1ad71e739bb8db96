"""The arguments of `verdict`, sorted into flags and the Python objects that no flag could hold."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from common_support.wording import BadInput
from compare_support.flags import Request, as_words, read_flags
from compare_support.from_python import ByExample
from compare_support.words import Role

_BY_EXAMPLE: tuple[Role, ...] = ("gold", "cluster")


@dataclass(frozen=True)
class Arguments:
    request: Request
    given: Any  # the results themselves, or None if they are in the request's files
    by_example: ByExample


def read_arguments(results: Any, keywords: Mapping[str, Any]) -> Arguments:
    flags = dict(keywords)
    by_example: ByExample = {}
    for role in _BY_EXAMPLE:
        value = flags.get(role)
        if not isinstance(value, str | int | None):  # otherwise it names a column
            by_example[role] = list(value) if isinstance(value, Iterator) else value
            del flags[role]
    function = flags.pop("scoring") if callable(flags.get("scoring")) else None

    items = list(results) if isinstance(results, list | tuple) else [results]
    are_paths = all(isinstance(item, str | os.PathLike | None) for item in items)
    paths = [os.fspath(item) for item in items if item is not None] if are_paths else []
    if are_paths and by_example:
        raise BadInput("with a table, --gold and --cluster name a column.")

    request = read_flags([*paths, *as_words(flags)])
    request = replace(request, in_python=True, scoring_function=function)
    return Arguments(request, None if are_paths else results, by_example)
