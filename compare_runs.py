"""The verdict on your own results: is the difference between two settings more than luck?

    python compare_runs.py runs.csv
    python compare_runs.py "logs/{setting}/seed_{seed}/final.json" --metric test.auc

    from compare_runs import verdict
    print(verdict({"base": {0: 0.81, 1: 0.83}, "ours": {0: 0.84, 1: 0.85}}, metric="accuracy"))

Read seeds_and_significance.py first. This page answers the question that comes before any test:
which one do these results call for? That depends on what was repeated, and `judge` decides it.
It needs NumPy alone, and docs/your-results.md describes what it reads.
"""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from common_support.blocks import Block, Text
from common_support.command_line import command, given_words, language_in, plain_errors
from common_support.handout import write_handout
from common_support.layout import printable
from common_support.narration import conclude, heading, say, show, shown_on
from common_support.terminal import write
from common_support.wording import BadInput, level, listed, speak, spoken, tr
from compare_support import flags, paper, report
from compare_support.chinese import CHINESE
from compare_support.from_files import read_files
from compare_support.from_python import read_given
from compare_support.groups import Group, Results, results_of
from compare_support.report import Report, Terms, Verdict
from compare_support.roles import with_roles
from significance import (
    compare,
    disagreements,
    few_against_more,
    holm,
    mean_interval,
    paired_bootstrap,
    permutation_test,
    sign_test,
    wilson_interval,
)

FEW = 5  # more comparisons than this get a table, and no paragraph each

# ---- Which test? -------------------------------------------------------------------------------


def judge(a: Group, b: Group, r: flags.Request) -> Verdict:
    """Compare setting b with the baseline a. A `table` has a row a run, and a column an example.

    The idea: a test can count only the luck that the experiment drew more than once. Runs that
    share a seed are paired (配对), so that their shared luck cancels. Other runs get Welch's t test
    (Welch t 检验), which lets each setting have an SD and a number of runs of its own.

    The limit: t assumes a bell curve. So the permutation test, which does not, stands beside it.
    """
    still = all(len(x.table) > 1 and (x.table == x.table[0]).all() for x in (a, b))
    if still and not np.array_equal(a.table[0], b.table[0]) and a.task != "":
        r.notes.append(tr("The seed changed nothing, so this is one run a side."))
        a, b = a.runs([0]), b.runs([0])
    if len(a.table) == len(b.table) == 1 and a.examples > 1:
        return judge_two_models(a, b, r.alpha)
    a, b, paired = match_seeds(a, b, r)
    if min(len(a.table), len(b.table)) < 2:  # no spread, and so no test
        return Verdict(a, b, paired, float(b.scores.mean() - a.scores.mean()))

    x = compare(
        a.table, b.table, paired=paired, alpha=r.alpha, folds=a.folds, jackknifed=a.jackknifed
    )
    test = tr("paired t test") if paired else tr("Welch's t test")
    if few_against_more(len(a.table), len(b.table)):
        test = tr("t test with a t for each side")
    noise = tr("seed noise only")
    if a.examples > 1 and x.low is not None:
        noise = tr("seed and test-set noise")
    elif a.task == "":
        noise = tr("across datasets, the luck of which were chosen")
    elif a.folds:
        test, noise = tr("corrected t test"), tr("the noise between {k} folds", k=a.folds)
    # A paper's mean and SD leave nothing to shuffle, and folds are not independent, as runs are.
    free = not (a.from_paper or a.folds)
    check = permutation_test(a.scores, b.scores, paired=paired)[1] if free else None
    if x.low is None and not free:  # so without a spread there is no test of them at all
        return Verdict(a, b, paired, x.difference)
    test = tr("permutation test") if x.low is None else test
    return Verdict(a, b, paired, x.difference, x.low, x.high, x.p, check, test, noise)


def judge_two_models(a: Group, b: Group, alpha: float) -> Verdict:
    """Only the test set was drawn more than once, so each example, or block of them, is a pair."""
    x, y, noise = a.table[0], b.table[0], tr("test-set noise only, and no training noise")
    if np.isin([x, y], (0, 1)).all() and not a.jackknifed:  # as in demo 3
        gap, _, (low, high) = paired_bootstrap(x, y, alpha=alpha)
        p = sign_test(*disagreements(x, y)[:2])
        return Verdict(a, b, True, gap, low, high, p, p, tr("bootstrap and sign test"), noise)
    t = compare(x, y, paired=True, alpha=alpha, jackknifed=True)
    test = tr("permutation test") if t.low is None else tr("paired t test")
    check = None if a.jackknifed else permutation_test(x, y, 2000, paired=True)[1]
    return Verdict(a, b, True, t.difference, t.low, t.high, t.p, check, test, noise)


def match_seeds(a: Group, b: Group, r: flags.Request) -> tuple[Group, Group, bool]:
    """Pair by seed, never by row. With under half the seeds shared, pairing would waste runs."""
    rows_a, rows_b = ({seed: i for i, seed in enumerate(x.seeds) if seed} for x in (a, b))
    shared = [seed for seed in rows_a if seed in rows_b]
    if (r.unpaired and a.task != "") or len(shared) < max(2, min(len(a.seeds), len(b.seeds)) / 2):
        return a, b, False
    for x in (a, b):
        if alone := [seed for seed in x.seeds if seed not in rows_a or seed not in rows_b]:
            r.notes.append(
                tr(
                    "In {name}, seed {seeds} has no partner, and is left out.",
                    name=x.name,
                    seeds=listed(alone, 10),
                )
            )
    return a.runs([rows_a[x] for x in shared]), b.runs([rows_b[x] for x in shared]), True


def across_tasks(groups: Sequence[Group]) -> Group:
    """One setting, with each dataset as one run, however many seeds it had. Pooling all the runs
    would count one dataset's quirk as many findings. The limit: one large gap can dominate."""
    means = np.array([[x.scores.mean()] for x in groups])
    return Group(
        groups[0].name, "", [str(x.task) for x in groups], means, lost=sum(x.lost for x in groups)
    )


def decided(verdicts: Sequence[Verdict], direction: int, alpha: float) -> list[Verdict]:
    """Every comparison is another chance for luck, so Holm's adjustment (demo 8) counts them.

    "Better" also needs a direction. And the runs that are left flatter a setting that lost more.
    """
    tested = [v.p for v in verdicts if v.p is not None]
    adjusted, found = iter(holm(tested) if tested else []), []
    for v in verdicts:
        v = v if v.p is None else replace(v, p_adjusted=next(adjusted), rivals=len(tested))
        ahead, behind = (v.b, v.a) if v.difference * (direction or 1) > 0 else (v.a, v.b)
        holds_zero = v.low is not None and v.high is not None and v.low <= 0 <= v.high
        if (v.p_adjusted or 1) < alpha and not holds_zero and ahead.lost <= behind.lost:
            v = replace(v, ahead=ahead, winner=ahead.name if direction else None)
        found.append(v)
    return found


# ---- The sentence for the report ---------------------------------------------------------------


def describe(x: Group, terms: Terms) -> None:
    """One setting alone: its mean, and how well these runs pin that down, as in demo 1."""
    if len(x.table) > 1:
        low, high = mean_interval(x.scores, alpha=terms.alpha, folds=x.folds)
    elif terms.results.marks and not x.jackknifed:  # the test set's noise alone
        low, high = wilson_interval(x.table[0], alpha=terms.alpha)
    else:
        conclude("{name} has one run, which shows no spread.", name=x.name)
        return
    conclude(
        "Over {k:,} run(s), {name} has {metric} {score}. The {level} confidence interval of "
        "the mean is [{low}, {high}].",
        k=len(x.table),
        name=report.label(x),
        metric=terms.results.metric,
        score=terms.mean_and_sd(x),
        level=level(terms.alpha),
        low=terms.score(low),
        high=terms.score(high),
    )


def state(v: Verdict, terms: Terms, r: flags.Request) -> None:
    """What was measured, how large the gap is, how sure we are, and only then who won."""
    a, b, k = v.a, v.b, len(v.a.table)
    basis = tr("one run each") if v.two_models else tr("{k} and {m} runs", k=k, m=len(b.table))
    if v.paired and k > 1:
        unit = tr("datasets") if a.task == "" else tr("folds") if a.folds else tr("seeds")
        basis = tr("{k} {unit}, paired", k=k, unit=unit)
    basis = tr("mean ± SD; ") * (k + len(b.table) > 2) + basis
    basis += tr(", {n:,} examples", n=a.examples) * (a.examples > 1)
    if v.ahead is None and (v.p_adjusted or 1) < terms.alpha and a.lost != b.lost:
        finding = tr("The runs that are left flatter the setting that lost more: no winner.")
    elif v.ahead is None:
        finding = tr("That is not enough evidence that either is better.") * (v.p is not None)
    else:
        scope = tr("On this test set, ") * (a.examples == 1 and not a.folds and a.task != "")
        scope = tr("Of these two trained models, ") if v.two_models else scope
        finding = tr(
            "{scope}{name} {claim} ({way}).",
            scope=scope,
            name=v.ahead.name,
            claim=tr("is better") if v.winner else tr("scores higher"),
            way=terms.way,
        )
    failed = tr(
        "{n} run(s) of {a} failed, and {m} of {b}. ", n=a.lost, a=a.name, m=b.lost, b=b.name
    )
    conclude(
        "The {metric} is {x} for {a} and {y} for {b} ({basis}). {b} minus {a} is {gap} "
        "({evidence}). {failed}{finding}",
        metric=terms.results.metric,
        a=a.name,
        b=b.name,
        x=terms.mean_and_sd(a),
        y=terms.mean_and_sd(b),
        basis=basis,
        gap=terms.gap(v.difference),
        failed=failed * bool(a.lost + b.lost),
        finding=finding,
        evidence=tr("no spread, so no test") if v.p is None else terms.evidence(v),
    )
    if remarks := report.remarks(v, terms, r.difference):
        show(Text(" ".join(remarks).replace("。 ", "。"), "remark"))


# ---- The outline -------------------------------------------------------------------------------


def examine(results: Results, r: flags.Request) -> Report:
    """What was read, then the runs, then the verdicts: a misreading should show before a p does."""
    groups, terms = results.groups, report.terms_for(results, r.alpha)
    baseline = {x.task: x for x in groups if x.name == groups[0].name}
    others = [x for x in groups if x.task in baseline and x.name != groups[0].name]
    each = decided([judge(baseline[x.task], x, r) for x in others], results.direction, r.alpha)
    rivals = [[v for v in each if v.b.name == x] for x in dict.fromkeys(v.b.name for v in each)]
    rivals = [own for own in rivals if len(own) > 1]  # those that met the baseline on several tasks
    pairs = [(across_tasks([v.a for v in x]), across_tasks([v.b for v in x])) for x in rivals]
    across = decided([judge(a, b, r) for a, b in pairs], results.direction, r.alpha)

    blocks: list[Block] = []  # held back, so that a refusal never follows half a report
    with shown_on(blocks.append):
        heading("Progress, or luck?")
        for note in [*dict.fromkeys(r.notes)][:30]:
            show(Text(note, "note"))
        report.show_runs(each, terms)
        for group in [] if each else groups[: report.MOST_ROWS]:
            describe(group, terms)
        # Two datasets say little of any other, so there the count of wins is the finding.
        stated = [v for v in across or each if v.a.task != "" or len(v.a.table) > 2]
        if not across and len(each) > 1 and all(len(x.table) == 1 == x.examples for x in groups):
            conclude(
                "Each setting has one run, so there is no test. If they are runs of fewer "
                "settings, say so with a pattern, such as {x}.",
                x="{setting}_{seed}.csv",
            )
            stated = []
        elif across or len(each) > FEW:
            report.show_verdicts(each, terms)
            for own in rivals if 0 < len(rivals) <= FEW else [each]:
                report.count_wins(own, terms)
        for v in stated if len(stated) <= FEW else []:
            state(v, terms, r)
        if noises := dict.fromkeys(v.noise for v in each + stated if v.noise):
            say("What the tests count: {noises}.", noises=tr("; ").join(noises))
        if not results.direction and any(v.ahead for v in each + across):
            ways = (flags.spelt([f"--{x}-is-better"], r.in_python) for x in ("higher", "lower"))
            say("To say which is better, add one of: {ways}.", ways=listed(ways))
    if r.handout:
        with shown_on(blocks.append):
            write_handout(r.handout, blocks.copy())
    return report.finished(blocks, each + across, paper.tables(each, terms), terms, r)


def read(words: list[str], **objects: Any) -> Report:
    """Every way in makes one table. Where it could be read in several ways, we ask."""

    def attempt(more: list[str]) -> tuple[Results, flags.Request]:
        r = flags.read_flags(words + more, **objects)
        table = read_files(r) if objects.get("given") is None else read_given(r.given, r)
        sizes.append(len(table) * len(table.columns) + 500 * len(table.files.levels))
        return results_of(with_roles(table, r), r), r

    sizes = [1]  # of the table, which decides how many answers there is time to try
    try:
        return examine(*attempt([]))
    except flags.Question as question:
        for more in flags.answers(question, attempt, tries=min(60, 5_000_000 // max(sizes))):
            line = " ".join(command(Path(__file__), *words, *more))
            line = f"verdict(..., {flags.spelt(more, True)})" if objects else line
            question.details += [f"  # {x}" for x in [flags.meaning(more)] if x] + [f"  {line}"]
        raise


def verdict(results: Any, **keywords: Any) -> Report:
    """The report on these results. A flag is a keyword: metric="f1", lower_is_better=True.

    `results` maps each setting to its runs, the baseline first. Runs that are keyed by seed are
    paired, and those of a bare list are not. A run is a score, or an array of right-or-wrong marks;
    with `gold=labels`, it is its predictions, and `scoring` may be any function of
    (gold, predicted). Records, a DataFrame and paths are read as the command line reads files.

    The call prints nothing, and bad input raises ValueError. The result prints as the report, and
    has .settings, .comparisons, .notes, and .table("latex") or .table("markdown").
    """
    objects = {
        x: keywords.pop(x)
        for x in ("gold", "cluster", "scoring")
        if not isinstance(keywords.get(x), str | int | None)
    }
    paths = list(results) if isinstance(results, list | tuple) else [results]
    if not all(isinstance(path, str | os.PathLike | None) for path in paths):
        objects["given"], paths = results, []
    language = spoken()
    speak(keywords.get("lang") or "en", CHINESE)
    try:
        words = [*map(os.fspath, filter(None, paths)), *flags.as_words(keywords)]
        return read(words, **{"given": None} | objects)
    except BadInput as error:
        lines = [flags.as_keywords(error.sentence), *error.details]
        raise BadInput("{text}", text="\n".join(lines)) from error.__cause__
    finally:
        speak(language, CHINESE)


def main(argv: Sequence[str] | None = None) -> None:
    """Print the verdict. `argv` holds the files and flags, and defaults to the command line."""
    with plain_errors():
        words = given_words(argv)
        speak(language_in(words), CHINESE)
        found = read(words)
        write(f"{found}\n")
        for text in found.asides if found.text in found.tables.values() else []:
            print(printable(text), file=sys.stderr)


if __name__ == "__main__":
    main()
