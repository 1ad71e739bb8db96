"""The keywords of `verdict` become flags, so that both get the same checks."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from backstage.common.words import BadInput, listed
from backstage.compare.flags import Request, default_flags, read_flags


def read_keywords(results: Any, keywords: Mapping[str, Any]) -> Request:
    """What no flag could hold, such as a DataFrame or a function, is put into the request after."""
    flags = dict(keywords)
    by_example = {}
    for role in ("gold", "cluster"):
        if not isinstance(flags.get(role), str | int | None):  # otherwise it names a column
            items = flags.pop(role)
            by_example[role] = list(items) if isinstance(items, Iterator) else items
    function = flags.pop("scoring") if callable(flags.get("scoring")) else None

    items = list(results) if isinstance(results, list | tuple) else [results]
    are_paths = all(isinstance(item, str | os.PathLike | None) for item in items)
    paths = [os.fspath(item) for item in items if item is not None] if are_paths else []

    return replace(
        read_flags([*paths, *_as_words(flags)]),
        in_python=True,
        given=None if are_paths else results,
        by_example=by_example,
        scoring_function=function,
    )


def _as_words(keywords: Mapping[str, Any]) -> list[str]:
    defaults = default_flags()
    del defaults["files"]
    words = []
    for name, value in _with_both_directions(keywords).items():
        if name not in defaults:
            known = listed(defaults)
            raise BadInput("there is no keyword {name}. Use: {all}.", name=name, all=known)
        if value is not None:
            words += _flag_words("--" + name.replace("_", "-"), value, defaults[name])
    return words


def _with_both_directions(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """higher_is_better=False means that lower is better, and the other way round."""
    higher = keywords.get("higher_is_better")
    lower = keywords.get("lower_is_better")
    if higher is not None and lower is None:
        return {**keywords, "lower_is_better": not higher}
    if lower is not None and higher is None:
        return {**keywords, "higher_is_better": not lower}
    return dict(keywords)


def _flag_words(flag: str, value: Any, default: Any) -> list[str]:
    if default is False:  # a switch
        return [flag] if value else []
    if isinstance(value, Mapping):
        words = []
        for key, inner in value.items():
            if flag == "--group":
                words += [flag, str(key), *map(str, _as_list(inner))]
            else:
                words += [f"{flag}={key}={item}" for item in _as_list(inner)]
        return words
    if default == []:  # a flag that may be repeated
        return [f"{flag}={item}" for item in _as_list(value)]
    return [f"{flag}={value}"]


def _as_list(value: Any) -> list[Any]:
    is_several = isinstance(value, Iterable) and not isinstance(value, str)
    return list(value) if is_several else [value]
