"""--live: the "What if?" prompt, and the tally that puts a price on the class's own fishing."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lecture_support.experiment import caveats
from lecture_support.experiment.exhibits import (
    contrast,
    evidence,
    mean_and_sd,
    show_dots,
    show_scores,
)
from lecture_support.experiment.flags import read_flags
from lecture_support.experiment.runs import Runs, identical
from lecture_support.experiment.settings import Options, differences
from lecture_support.stage import (
    BadInput,
    Failure,
    commands,
    conclude,
    heading,
    listed,
    narration,
    p_is,
    points,
    ranges,
    say,
    show,
    signed,
    table,
    terminal,
    tr,
)
from lecture_support.stage.blocks import Block
from lecture_support.stage.errors import one_line
from lecture_support.stage.layout import clip
from lecture_support.stage.phrases import p_figure, unseen_failures
from significance import Comparison, compare, holm

# The other flags say how the lecture is given, and it is too late for those.
_FLAGS = ("--a", "--b", "--seeds", "--first-seed", "--train-size", "--test-size", "--alpha")


@dataclass(frozen=True)
class _Try:
    change: str
    seeds: range
    result: Comparison


# Filed by the runs themselves: asking twice is one try, but an edited model makes a new one.
_Tally = dict[object, _Try]


def what_if(
    words: Sequence[str],
    script: Mapping[str, Any],
    trained: Callable[[Options], tuple[Runs, Runs]],
    seen: tuple[Runs, Runs] | None,
) -> bool:
    """Answer questions until an empty line. Returns whether Ctrl-C ended them instead.

    `seen` are the lecture's own runs, if it has compared A with B. That was the first try.
    """
    first = options = read_flags(words, script)
    tally: _Tally = {}
    if seen:
        _count(tally, *seen, first, first)
    heading("What if?")
    say(
        "Type a change, such as dropout=0.5: B becomes a copy of A with just that changed. Or type "
        "flags, such as --seeds 20 or --a hidden=16, which hold from then on. An empty line ends."
    )
    interrupted = False
    try:
        while line := terminal.prompt(tr("What if? ")).strip():
            try:
                asked = _with_line(words, line, script)
                wanted = read_flags(asked, script)
                runs = trained(wanted)
            except (BadInput, Failure) as error:
                terminal.write(one_line(error) + "\n")
            except KeyboardInterrupt:
                terminal.write(tr("Abandoned. Its finished runs are kept.") + "\n")
            else:
                words, options = asked, wanted
                _answer(tally, *runs, options, first)
    except KeyboardInterrupt:
        interrupted = True
    if len(tally) > 1:
        _sum_up(tally, options.alpha)
    return interrupted


def _with_line(words: Sequence[str], line: str, script: Mapping[str, Any]) -> list[str]:
    """The command line that asks this question. On it, a later flag wins over an earlier one."""
    flags: list[str] = []
    keys, flag = [], ""
    for word in commands.split(re.sub(r"\s*=\s*", "=", line)):
        word = word.rstrip(",，")
        if word.startswith("--"):
            flag = word.partition("=")[0]
        is_value = flag in ("--a", "--b") or flags[-1:] == [flag]
        if flag in _FLAGS and (word.startswith("--") or is_value):
            flags.append(word)
        elif re.fullmatch(r"\w+=.*", word):
            keys.append(word)
        else:
            raise BadInput(
                "{word!r} is no change. Type one such as dropout=0.5, or any of {flags}.",
                word=clip(word, 30),
                flags=" ".join(_FLAGS),
            )
    a = read_flags([*words, *flags], script).a
    copy = ["--b", *(f"{key}={value}" for key, value in vars(a).items())] if keys else []
    return [*words, *copy, *flags, *(["--b", *keys] if keys else [])]


def _count(tally: _Tally, a: Runs, b: Runs, options: Options, first: Options) -> object:
    """Enter these runs in the tally, and return their key. Without a test there is no try."""
    if len(a) < 2 or identical(a, b):
        return None
    key = a.corpus.fingerprint, *((run.fingerprint, run.accuracy) for run in (*a, *b))
    result = compare(a.marks, b.marks, paired=True, alpha=options.alpha)
    tally[key] = _Try(_change(options, first), options.seeds, result)
    return key


def _change(now: Options, first: Options) -> str:
    """What differs between A and B, and then what they share that is not as in the lecture."""
    apart = differences(now.a, now.b)
    shared = {key: vars(now.a)[key] for key in differences(first.a, now.a) if key not in apart}
    for key, name in (("train_size", "train"), ("test_size", "test")):
        if vars(now)[key] != vars(first)[key]:
            shared[name] = vars(now)[key]
    rest = listed(f"{key}={value}" for key, value in shared.items())
    return contrast(now.a, now.b) + f" ({rest})" * bool(shared)


def _answer(tally: _Tally, a: Runs, b: Runs, options: Options, first: Options) -> None:
    """One screen: the runs, the verdict, and as much of the tally as fits."""
    blocks: list[Block] = []
    with narration.shown_on(blocks.append):
        if len(a) <= 10 and options.seeds[-1] < 10**5:  # a longer table would be folded
            show_scores(a, b)
        else:
            show_dots(a, b)
        if (key := _count(tally, a, b, options, first)) is not None:
            _verdict(tally, key, a, b, options.alpha)
        elif not caveats.same_runs(a, b):
            caveats.one_run_each(a, b)
        caveats.on_changes(a, b)
        caveats.on_training(a, b)
    for block in blocks:
        show(block)
    if tally:
        room = terminal.HEIGHT - 4 - sum(map(terminal.height, blocks))  # prompts, header, a blank
        _show_tally(tally, options.alpha, max(2, room))


def _verdict(tally: _Tally, key: object, a: Runs, b: Runs, alpha: float) -> None:
    result, adjusted = tally[key].result, _adjusted(tally)[key]
    winner = "B" if result.difference > 0 else "A"
    if adjusted < alpha:
        finding = tr(
            "On this task, {winner} is better. {doubt}",
            winner=winner,
            doubt=unseen_failures(len(a), alpha),
        )
    elif result.p < alpha:
        finding = tr(
            "Alone, that would be a win for {winner}. But after {n} tries it is not enough "
            "evidence (Holm: {p}).",
            winner=winner,
            n=len(tally),
            p=p_is(adjusted, alpha),
        )
    else:
        finding = tr("That is not enough evidence that either is better.")
    conclude(
        "A scored {a} and B ({change}) {b}. B - A is {gap} ({evidence}). {finding}",
        change=contrast(a.setting, b.setting),
        a=mean_and_sd(a),
        b=mean_and_sd(b),
        gap=points(result.difference, "+"),
        evidence=evidence(result, alpha),
        finding=finding,
    )
    caveats.on_points(result.low, result.high)


def _adjusted(tally: _Tally) -> dict[object, float]:
    return dict(zip(tally, holm([each.result.p for each in tally.values()]), strict=True))


def _show_tally(tally: _Tally, alpha: float, room: int) -> None:
    adjusted = _adjusted(tally)
    rows = [
        [
            str(i),
            clip(each.change, 34),
            clip(ranges(each.seeds), 9),
            signed(each.result.difference),
            p_figure(each.result.p, alpha),
            p_figure(adjusted[key], alpha),
        ]
        for i, (key, each) in enumerate(tally.items(), start=1)
    ]
    if (earlier := len(rows) - room + 1) > 1:
        text = tr("{n} earlier tries, listed at the end", n=earlier)
        rows[:earlier] = [["", text, "", "", "", ""]]
    table("try | change | seeds | B - A | p | Holm p", rows, left=2)


def _sum_up(tally: _Tally, alpha: float) -> None:
    heading("All that we tried")
    _show_tally(tally, alpha, len(tally))
    conclude(
        "Of {n} tries, {alone} had p below {alpha}, and {adjusted} after Holm's adjustment, which "
        "allows for luck having had so many chances. Report them all.",
        n=len(tally),
        alone=sum(each.result.p < alpha for each in tally.values()),
        adjusted=sum(p < alpha for p in _adjusted(tally).values()),
        alpha=alpha,
    )
    say(
        "Holm's promise is for tries planned beforehand. We chose ours after looking, so confirm "
        "any winner on new seeds, with --first-seed."
    )
