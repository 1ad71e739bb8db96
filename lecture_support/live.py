"""What if? On warm workers: at the --live prompt, which tallies the tries, or in a notebook."""

import builtins
import re
import shlex
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, product

from lecture_support import handout, narration, rare_cases, training
from lecture_support.command_line import words_of
from lecture_support.course import Demos, Experiment, present
from lecture_support.flags import Options, Script, read_flags
from lecture_support.narration import Fields, conclude, heading, say, show, table, wide_table, wrap
from lecture_support.runs import Runs, change
from lecture_support.text_plots import Dots
from lecture_support.wording import BadInput, Failure, listed, p_figure, ranges, signed, span, tr
from significance import Comparison, compare, holm

MOST_TRIES = 12  # on one line

# The other flags say how the lecture is given, and it is too late for those.
_FLAGS = ("--a", "--b", "--seeds", "--first-seed", "--train-size", "--test-size", "--alpha")


@dataclass(frozen=True)
class _Try:
    change: str
    names: tuple[str, str]  # of A and of B, with their values
    seeds: range
    result: Comparison


_Tally = dict[object, _Try]  # filed by the runs themselves, so that asking twice is one try


def what_if(o: Options, experiment: Experiment) -> bool:
    """Answer questions until an empty line. Returns whether Ctrl-C ended them instead."""
    first, tally, interrupted = o, _Tally(), False

    def trained(now: Options) -> tuple[Runs, Runs, object]:
        _, *sides = experiment(now)
        a, b = map(training.train_all, sides)
        key = a.data.fingerprint, *(run.fingerprint for run in (*a.each, *b.each))
        if len(a.seeds) > 1 and not rare_cases.identical(a, b):  # without a test there is no try
            result = compare(a.marks, b.marks, paired=True, alpha=now.alpha)
            tally[key] = _Try(*_described(now, first), now.seeds, result)
        return a, b, key

    if all(map(training.is_trained, experiment(o)[2])):
        trained(o)  # the lecture has compared A with B, and that was the first try
    heading("What if?")
    say("Type a change, such as dropout=0.5, or help. An empty line ends.")
    try:
        while line := _next_line():
            if line.lower() in ("help", "?", "-h", "--help", "帮助"):
                _help(o)
                continue
            try:
                asked = [_changed(o, words) for words in _tries(line)]
                answers, o = list(map(trained, asked)), asked[-1]
                _answer(tally, answers, o.alpha)
            except (BadInput, Failure) as error:
                say("Error: {text}", text=error)
                if isinstance(error, Failure):
                    training.stop_workers()
            except KeyboardInterrupt:
                training.stop_workers()
                say("Abandoned. Its finished runs are kept.")
    except KeyboardInterrupt:
        interrupted = True
    if len(tally) > 1:
        _sum_up(tally, o.alpha)
    return interrupted


def _next_line() -> str:
    training.start_workers()  # they warm up while the class thinks
    return unicodedata.normalize("NFKC", narration.prompt(tr("What if? "))).strip()


def _help(o: Options) -> None:
    rows = {
        "dropout=0.5": tr("B becomes a copy of A, with just that changed"),
        "dropout=0.1,0.3,0.5": tr("a try for each value"),
        "--a hidden=16": tr("change setting A alone"),
        "--seeds 20": tr("like any flag, it holds from then on"),
        tr("the knobs"): " ".join(o.a),
        tr("the flags"): " ".join(_FLAGS),
    }
    show(Fields(list(rows.items())))


def split(line: str) -> list[str]:
    """The words of a line that was typed to us. A backslash is part of a path, on any system."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.escape, words.commenters = True, "", ""
    try:
        return list(words)
    except ValueError:
        raise BadInput("a quote is not closed. Close it, or leave it out.") from None


def _tries(line: str) -> list[tuple[str, ...]]:
    """The words of each try: dropout=0.1,0.3 makes two."""
    line = re.sub(r"\s*[,、]\s*(?=\w+=|--|$)", " ", re.sub(r"\s*=\s*", "=", line))
    words = (word.rpartition("=") for word in split(re.sub(r"\s*[,、]\s*", ",", line)))
    choices = [[f"{key}={x}" for x in text.split(",")] if key else [text] for key, _, text in words]
    if len(found := list(islice(product(*choices), MOST_TRIES + 1))) > MOST_TRIES:
        raise BadInput("that is over {most} tries at once. List fewer values.", most=MOST_TRIES)
    return found


def _changed(o: Options, line: tuple[str, ...]) -> Options:
    """Add the line to the command line so far, on which a later flag wins over an earlier one."""
    flags, bare, for_b, flag = list[str](), list[str](), list[str](), ""
    for word in line:
        flag = word.partition("=")[0] if word.startswith("--") else flag
        if flag == "--b":
            for_b += [word.removeprefix("--b=")] * (word != flag)
        elif flag == "--a" or (flag in _FLAGS and (word.startswith("--") or flags[-1] == flag)):
            flags.append(word)
        elif re.fullmatch(r"\w+=.*", word):
            bare.append(word)
        else:
            raise BadInput("{word!r} is no change. Try dropout=0.5, or help.", word=word[:30])
    words = [*o.flags.words, *flags]
    if bare:
        words += ["--b", *(f"{key}={x}" for key, x in read_flags(words, o.script).a.items())]
    return read_flags(words + ["--b", *bare, *for_b] * bool(bare or for_b), o.script)


def _described(now: Options, first: Options) -> tuple[str, tuple[str, str]]:
    """What differs between A and B, and what they share that is not as in the script."""
    apart = [x for x in now.knobs if now.a[x] != now.b[x]]
    moved = [x for x in now.knobs if x not in apart and now.a[x] != now.script.a.get(x)]
    sizes = [x for x in ("train_size", "test_size") if vars(now)[x] != vars(first)[x]]
    shared = [f"{x}={now.a[x]}" for x in moved] + [f"{x}={vars(now)[x]}" for x in sizes]
    a, b = (listed([*(f"{x}={cfg[x]}" for x in apart), *shared]) for cfg in (now.a, now.b))
    return change(now.a, now.b) + f" ({listed(shared)})" * bool(shared), (f"A ({a})", f"B ({b})")


def _answer(tally: _Tally, answers: list[tuple[Runs, Runs, object]], alpha: float) -> None:
    """One screen: the runs and their verdict, or a line for each try; then the tally."""
    a, b, _ = answers[0]
    if len(answers) == 1 and len(a.seeds) <= 10:
        rows = {f"{x} %": [f"{y:.2%}"[:-1] for y in z.accuracies] for x, z in (("A", a), ("B", b))}
        wide_table({tr("seed"): a.seeds, **rows, "B - A": map(signed, b.accuracies - a.accuracies)})
    elif len(answers) == 1:
        show(Dots({"A": 100 * a.accuracies, "B": 100 * b.accuracies}, tr("Test accuracy, %")))
    rare_cases.poor_training(*(side for *sides, _ in answers for side in sides))
    for a, b, key in answers:
        if rare_cases.same_runs(a, b) or rare_cases.one_run(a):
            continue
        x = tally[key].result
        conclude(
            "{change}: A scored {a} and B {b}. B - A is {gap} points, in the interval {span}. {so}",
            change=change(a.cfg, b.cfg),
            a=a.mean_and_sd,
            b=b.mean_and_sd,
            gap=signed(x.difference),
            span=span(x.low, x.high),
            so=_finding(tally, key, alpha),
        )
        rare_cases.impossible(x.low, x.high)
        rare_cases.several_changes(a, b)
    if tally:
        _show_tally(tally, alpha, most=max(len(answers), 6))


def _finding(tally: _Tally, key: object, alpha: float) -> str:
    result = tally[key].result
    winner, loser = tally[key].names[:: -1 if result.difference > 0 else 1]
    if _adjusted(tally)[key] < alpha:
        return tr("On this task, {winner} is better than {loser}.", winner=winner, loser=loser)
    if result.p < alpha:
        return tr("Alone, {who} would win. After {n} tries, it does not.", who=winner, n=len(tally))
    return tr("That is not enough evidence that either is better.")


def _adjusted(tally: _Tally) -> dict[object, float]:
    return dict(zip(tally, holm([each.result.p for each in tally.values()]), strict=True))


def _show_tally(tally: _Tally, alpha: float, most: int) -> None:
    """The last tries, each of which keeps its number. A long change goes on below."""
    rows, adjusted = [], _adjusted(tally)
    for i, (key, each) in list(enumerate(tally.items(), start=1))[-most:]:
        start, *rest = wrap(each.change, room=43 - max(9, len(seeds := ranges(each.seeds))))
        p = (p_figure(x, alpha) for x in (each.result.p, adjusted[key]))
        rows.append([str(i), start, seeds, signed(each.result.difference), *p])
        rows += [["", line, "", "", "", ""] for line in rest]
    table("try | change | seeds | B - A | p | Holm p", rows, left=2)


def _sum_up(tally: _Tally, alpha: float) -> None:
    heading("All that we tried")
    _show_tally(tally, alpha, most=len(tally))
    conclude(
        "Of {n} tries, {alone} had p below {alpha}, and {adjusted} after Holm's adjustment, which "
        "allows for luck having had so many chances. Report them all. And as we chose our tries "
        "after looking, confirm any winner on new seeds, with --first-seed.",
        n=len(tally),
        alone=sum(each.result.p < alpha for each in tally.values()),
        adjusted=sum(p < alpha for p in _adjusted(tally).values()),
        alpha=alpha,
    )


# ---- In a notebook, each cell is a question, and its figures stand inline ----


def in_notebook(
    demos: Demos, experiment: Experiment, script: Script, flags: Sequence[str]
) -> tuple[Runs, Runs]:
    o = read_flags(words_of(split(flags) if isinstance(flags, str) else flags), script)
    has_kernel = hasattr(getattr(builtins, "get_ipython", object)(), "kernel")
    if o.flags.jobs != training.state.jobs:
        training.stop_workers()
    try:
        with narration.shown_on(*[_display] if has_kernel else narration.viewers):
            present(demos, experiment, o)
            _, a, b = experiment(o)
            return training.train_all(a), training.train_all(b)
    except BaseException:
        training.stop_workers()
        raise


def _display(block: narration.Block) -> None:
    from IPython.display import display

    text = "\n".join(narration.as_lines(block))
    forms = {"text/plain": text, "text/html": handout.for_a_notebook([block])}
    display(forms, raw=True)  # type: ignore[no-untyped-call]
