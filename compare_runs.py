"""The verdict on your own results: is the difference between two settings more than luck?

    python compare_runs.py runs.csv
    python compare_runs.py "logs/{setting}/seed_{seed}/final.json" --metric test.auc

    from compare_runs import verdict
    print(verdict({"base": {0: 0.81, 1: 0.83}, "ours": {0: 0.84, 1: 0.85}}, metric="accuracy"))

Read seeds_and_significance.py first. This page answers the question that comes before any test:
which one do these results call for? That depends on what was repeated, and `judge` decides it.
`report_on`, near the bottom, is the outline. docs/your-results.md says how files are read.

A `Group` holds the runs of one setting on one task (dataset). Its `table` has a row for each run.
The table has one column if a run has one score, and otherwise a column for each test example.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

import numpy as np

from backstage.common.blocks import Block, Text
from backstage.common.command_line import given_words, language_in, plain_errors
from backstage.common.handout import write_handout
from backstage.common.layout import printable
from backstage.common.narration import conclusion, paragraph
from backstage.common.terminal import write
from backstage.common.words import BadInput, level, listed, sentences, speaking, tr
from backstage.compare.chinese import CHINESE
from backstage.compare.flags import Request, check_combinations, read_flags
from backstage.compare.keywords import read_keywords
from backstage.compare.questions import as_keywords, with_keywords
from backstage.compare.reporting import report_parts
from backstage.compare.reporting.style import Style, style_for
from backstage.compare.reporting.whole_report import MOST_NOTES, Report, finished_report
from backstage.compare.results import Group, Results, Verdict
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

MOST_PARAGRAPHS = 5  # more comparisons than this get a table instead
FEWEST_TASKS = 3  # two datasets say too little about others to be worth a paragraph

# ---- Which test? -------------------------------------------------------------------------------


def judge(a: Group, b: Group, request: Request, notes: list[str]) -> Verdict:
    """Compare setting b with the baseline a.

    The idea: a test can count only the luck that the experiment drew more than once. With several
    runs, that is the luck of the seeds. With one run's result on each example, it is the luck of
    the test set. With both, it is both. With neither, there is no test.
    """
    if seeds_changed_nothing(a, b):
        notes.append(tr("Every run of a setting gave one result, so this is one run a side."))
        a = a.with_runs([0])
        b = b.with_runs([0])
    if a.runs == 1 and b.runs == 1 and a.examples > 1:
        return judge_two_models(a, b, request.alpha)

    wants_pairs = a.is_across_tasks or not request.unpaired
    paired = wants_pairs and can_pair(a, b)
    if paired:
        a, b = in_pairs(a, b, notes)
    elif wants_pairs and any(a.seeds) and any(b.seeds) and min(a.runs, b.runs) > 1:
        notes.append(
            tr(
                "Too few runs of {a} and {b} have a partner, so none is paired.",
                a=a.label,
                b=b.label,
            )
        )
    if a.runs < 2 or b.runs < 2:  # one run shows no spread
        return Verdict(a, b, paired, difference=b.mean - a.mean)
    return judge_two_settings(a, b, paired, request.alpha)


def seeds_changed_nothing(a: Group, b: Group) -> bool:
    """Six identical runs are one run, copied. They must not count as six pieces of evidence."""

    def is_one_run_repeated(group: Group) -> bool:
        return group.runs > 1 and bool((group.table == group.table[0]).all())

    if a.is_across_tasks or np.array_equal(a.table[0], b.table[0]):
        return False
    return is_one_run_repeated(a) and is_one_run_repeated(b)


def shared_seeds(a: Group, b: Group) -> list[str]:
    seeds_of_b = set(b.seeds)
    return [seed for seed in a.seeds if seed != "" and seed in seeds_of_b]


def can_pair(a: Group, b: Group) -> bool:
    """Runs that share a seed are paired (配对), so that the luck that they share cancels.

    But pairing drops every run without a partner. So we pair only if at least two runs have one,
    and at least half of the smaller group.
    """
    pairs = len(shared_seeds(a, b))
    return pairs >= 2 and pairs >= min(a.runs, b.runs) / 2


def in_pairs(a: Group, b: Group, notes: list[str]) -> tuple[Group, Group]:
    """The runs that have a partner, with the same seed in the same row."""
    shared = shared_seeds(a, b)

    def matched(group: Group) -> Group:
        row_of = {seed: row for row, seed in enumerate(group.seeds)}
        rows = [row_of.pop(seed) for seed in shared]
        if row_of:
            note = tr(
                "In {name}, {kind} {seeds} has no partner, and is left out.",
                name=group.label,
                kind=tr("fold") if group.folds else tr("seed"),
                seeds=listed([seed or tr("(empty)") for seed in row_of], most=10),
            )
            notes.append(note)
        return group.with_runs(rows)

    return matched(a), matched(b)


def judge_two_settings(a: Group, b: Group, paired: bool, alpha: float) -> Verdict:
    """A t test over the runs, which also counts the test set's luck if it has the examples.

    The idea: paired runs get the paired t test. Other runs get Welch's t test (Welch t 检验), which
    lets each setting have its own SD and its own number of runs.

    The limit: t assumes a bell curve. The permutation test does not, so we give it as a check.
    """
    result = compare(
        a.table, b.table, paired=paired, alpha=alpha, folds=a.folds, jackknifed=a.is_jackknifed
    )
    has_an_interval = result.low is not None  # it has none if the runs show no spread at all

    # A paper's mean and SD leave no runs to shuffle, and folds are not independent of each other.
    can_shuffle = not a.is_published and not a.folds
    permutation_p = None
    if can_shuffle:
        _, permutation_p = permutation_test(a.scores, b.scores, paired=paired)
    elif not has_an_interval:
        return Verdict(a, b, paired, result.difference)

    return Verdict(
        a,
        b,
        paired,
        difference=result.difference,
        low=result.low,
        high=result.high,
        p=result.p,
        permutation_p=permutation_p,
        test=name_of_t_test(a, b, paired) if has_an_interval else tr("permutation test"),
        noise=noise_counted(a, b, has_an_interval),
    )


def name_of_t_test(a: Group, b: Group, paired: bool) -> str:
    if a.folds:
        return tr("corrected t test")
    if paired:
        return tr("paired t test")
    if few_against_more(a.runs, b.runs):
        return tr("t test for unequal numbers of runs")
    return tr("Welch's t test")


def noise_counted(a: Group, b: Group, has_an_interval: bool) -> str:
    have_seeds = any(a.seeds) and any(b.seeds)
    if a.is_across_tasks:
        return tr("across datasets, the luck of which were chosen")
    if a.examples > 1 and has_an_interval:
        return tr("seed and test-set noise") if have_seeds else tr("run and test-set noise")
    if a.folds:
        return tr("the noise between folds that each test on 1/{k} of the data", k=a.folds)
    return tr("seed noise only") if have_seeds else tr("the noise between runs only")


def judge_two_models(a: Group, b: Group, alpha: float) -> Verdict:
    """One run on each side. Only the test set was drawn more than once, so each example is a pair.

    The limit: as in demo 3, this compares two trained models, and not two settings.
    """
    scores_a = a.table[0]  # one for each example
    scores_b = b.table[0]
    noise = tr("test-set noise only, and no training noise")

    are_marks = np.isin([scores_a, scores_b], (0, 1)).all() and not a.is_jackknifed
    if are_marks:
        gap, _, (low, high) = paired_bootstrap(scores_a, scores_b, alpha=alpha)
        only_a, only_b, _ = disagreements(scores_a, scores_b)
        p = sign_test(only_a, only_b)  # for marks, this is also the exact permutation test
        test = tr("bootstrap and sign test")
        return Verdict(a, b, True, gap, low, high, p, permutation_p=p, test=test, noise=noise)

    # A few outlying examples may decide the gap. `jackknifed` then lowers the degrees of freedom.
    result = compare(scores_a, scores_b, paired=True, alpha=alpha, jackknifed=True)
    t_test = tr("paired t test that allows for outliers")
    permutation_p = None
    if not a.is_jackknifed:  # pseudo-values cannot be swapped between two models
        _, permutation_p = permutation_test(scores_a, scores_b, n_perm=2000, paired=True)
    return Verdict(
        a,
        b,
        paired=True,
        difference=result.difference,
        low=result.low,
        high=result.high,
        p=result.p,
        permutation_p=permutation_p,
        test=tr("permutation test") if result.low is None else t_test,
        noise=noise,
    )


# ---- Several settings, and several datasets ----------------------------------------------------


def judge_each_task(results: Results, request: Request) -> list[Verdict]:
    """Every setting against the baseline, on each task that both have."""
    baseline = results.settings[0]
    baseline_by_task = {group.task: group for group in results.groups if group.name == baseline}
    verdicts = []
    for group in results.groups:
        if group.name != baseline and group.task in baseline_by_task:
            verdicts.append(judge(baseline_by_task[group.task], group, request, results.notes))
    name_the_missing_tasks(results)
    return with_winners(verdicts, results.direction, request.alpha)


def name_the_missing_tasks(results: Results) -> None:
    all_tasks = dict.fromkeys(group.task for group in results.groups)
    for setting in results.settings:
        own_tasks = {group.task for group in results.groups if group.name == setting}
        missing = [task for task in all_tasks if task not in own_tasks]
        if missing:
            note = tr("{name} has no score on {tasks}.", name=setting, tasks=listed(missing))
            results.notes.insert(0, note)


def judge_across_tasks(by_task: list[Verdict], results: Results, request: Request) -> list[Verdict]:
    """For each setting that met the baseline on several tasks, one verdict on all of them.

    The idea: each task counts as one pair, however many seeds it had. If we pooled all the runs,
    the peculiarity of one dataset would count as many separate findings.

    The limit: one task with a very large gap can decide the result.
    """
    verdicts = []
    for own in by_setting(by_task):
        if len(own) > 1:
            a = as_one_group([verdict.a for verdict in own], results)
            b = as_one_group([verdict.b for verdict in own], results)
            verdicts.append(judge(a, b, request, results.notes))
    return with_winners(verdicts, results.direction, request.alpha)


def by_setting(verdicts: list[Verdict]) -> list[list[Verdict]]:
    """The verdicts, in a list for each setting that was compared with the baseline."""
    lists: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        lists.setdefault(verdict.b.name, []).append(verdict)
    return list(lists.values())


def as_one_group(groups: list[Group], results: Results) -> Group:
    """One setting, with its mean on each task as one run. The tasks pair, as seeds would."""
    return Group(
        name=groups[0].name,
        task=None,
        seeds=[str(group.task) for group in groups],
        table=np.array([[group.mean] for group in groups]),
        lost_runs=results.runs_lost(groups[0].name),
        lost_examples=sum(group.lost_examples for group in groups),
        is_across_tasks=True,
    )


def with_winners(verdicts: list[Verdict], direction: int, alpha: float) -> list[Verdict]:
    """Every comparison gives luck another chance, so we apply Holm's adjustment (demo 8)."""
    p_values = [verdict.p for verdict in verdicts if verdict.p is not None]
    adjusted = holm(p_values) if p_values else []

    decided = []
    for verdict in verdicts:
        if verdict.p is not None:
            verdict = replace(verdict, p_adjusted=adjusted.pop(0), comparisons=len(p_values))
        ahead = who_is_ahead(verdict, direction, alpha)
        if ahead is not None:
            winner = ahead.name if direction else None  # "better" needs a direction
            verdict = replace(verdict, ahead=ahead, winner=winner)
        decided.append(verdict)
    return decided


def who_is_ahead(verdict: Verdict, direction: int, alpha: float) -> Group | None:
    """The setting that is ahead by more than luck. Without a direction, that is the higher one."""
    if verdict.p_adjusted is None or verdict.p_adjusted >= alpha or verdict.interval_holds_zero:
        return None
    b_is_higher = verdict.difference > 0
    lower_is_better = direction < 0
    if b_is_higher != lower_is_better:
        ahead, behind = verdict.b, verdict.a
    else:
        ahead, behind = verdict.a, verdict.b

    # What failed was probably the worst. Without it, a setting looks better than it is.
    if ahead.lost_runs > behind.lost_runs or ahead.lost_examples > behind.lost_examples:
        return None
    return ahead


def check_every_flag_counted(
    by_task: list[Verdict], across: list[Verdict], request: Request
) -> None:
    """Whether these flags have an effect depends on which tests the results called for."""
    tested = [verdict for verdict in by_task + across if verdict.p is not None]
    if request.unpaired and tested and all(verdict.paired for verdict in tested):
        raise BadInput("--unpaired is for runs. Examples and datasets always pair. Leave it out.")
    if request.folds and by_task and all(verdict.is_of_two_models for verdict in by_task):
        raise BadInput("--folds needs several scores of each setting. Leave it out.")
    has_paragraphs = not across and len(by_task) <= MOST_PARAGRAPHS
    has_a_plan = has_paragraphs and any(verdict.allows_a_plan for verdict in by_task)
    if request.difference and not has_a_plan:
        raise BadInput(
            "--difference plans from several runs, of up to {n} settings on one dataset, and not "
            "from folds. Choose those with --only and --where, or leave it out.",
            n=MOST_PARAGRAPHS + 1,
        )


# ---- The sentences for the report --------------------------------------------------------------


def describe(group: Group, style: Style) -> Iterator[Block]:
    """One setting alone: its mean, and how precisely these runs measure it, as in demo 1."""
    if group.runs > 1:
        low, high = mean_interval(group.scores, alpha=style.alpha, folds=group.folds)
    elif style.results.is_binary and not group.is_jackknifed:  # only the test set's noise
        low, high = wilson_interval(group.table[0], alpha=style.alpha)
    else:
        yield conclusion("{name} has one run, which shows no spread.", name=group.label)
        return
    yield conclusion(
        "Over {k:,} run(s), {name} has {metric} {score}. The {level} confidence interval of "
        "the mean is [{low}, {high}].",
        k=group.runs,
        name=group.label,
        metric=style.results.metric,
        score=style.mean_and_sd(group),
        level=level(style.alpha),
        low=style.score(low),
        high=style.score(high),
    )


def state(verdict: Verdict, style: Style, request: Request) -> Iterator[Block]:
    """What was measured, how large the gap is, how sure we are, and only then who won."""
    a = verdict.a
    b = verdict.b
    measured = tr(
        "The {metric} is {x} for {a} and {y} for {b} ({basis}). {b} minus {a} is {gap} "
        "({evidence}).",
        metric=style.results.metric,
        x=style.mean_and_sd(a),
        a=a.label,
        y=style.mean_and_sd(b),
        b=b.label,
        basis=basis_of(verdict),
        gap=style.gap(verdict.difference),
        evidence=style.evidence(verdict),
    )
    cautions = [style.different_steps([verdict]), *losses_of(a, b)]
    yield Text(sentences(measured, *cautions, finding_of(verdict, style)), "conclusion")

    remarks = report_parts.remarks(verdict, style, worth_finding=request.difference)
    if remarks:
        yield Text(sentences(*remarks), "remark")


def losses_of(a: Group, b: Group) -> list[str]:
    losses = []
    if a.lost_runs or b.lost_runs:
        sentence = tr(
            "{n} run(s) of {a} failed or left no score, and {m} of {b}.",
            n=a.lost_runs,
            a=a.name,
            m=b.lost_runs,
            b=b.name,
        )
        losses.append(sentence)
    if a.lost_examples or b.lost_examples:
        sentence = tr(
            "{a} has no score on {n:,} example(s), and {b} on {m:,}.",
            n=a.lost_examples,
            a=a.name,
            m=b.lost_examples,
            b=b.name,
        )
        losses.append(sentence)
    return losses


def basis_of(verdict: Verdict) -> str:
    """What the figures rest on, as in "mean ± SD; 10 seeds, paired"."""
    a = verdict.a
    if verdict.is_of_two_models:
        basis = tr("one run each")
    elif not verdict.paired:
        basis = tr("mean ± SD; {k} and {m} runs", k=a.runs, m=verdict.b.runs)
    elif a.is_across_tasks:
        basis = tr("mean ± SD; {k} datasets, paired", k=a.runs)
    elif a.folds:
        basis = tr("mean ± SD; {k} folds, paired", k=a.runs)
    else:
        basis = tr("mean ± SD; {k} seeds, paired", k=a.runs)
    if a.examples > 1:
        return tr("{basis}, {n:,} examples", basis=basis, n=a.examples)
    return basis


def finding_of(verdict: Verdict, style: Style) -> str:
    """Who won. The sentence claims no more than the noise that the test has counted allows."""
    if verdict.p_adjusted is None:
        return ""
    if verdict.ahead is None:
        is_significant = verdict.p_adjusted < style.alpha and not verdict.interval_holds_zero
        if is_significant:
            return tr(
                "The setting that is ahead lost more runs or examples, so there is no winner."
            )
        return tr("That is not enough evidence that either is better.")

    finding = tr(
        "{name} {claim} ({way}).", name=verdict.ahead.name, claim=style.claim, way=style.direction
    )
    if verdict.is_of_two_models:
        return tr("Of these two trained models, {finding}", finding=finding)
    return finding


def tell(by_task: list[Verdict], style: Style, request: Request) -> Iterator[Block]:
    """The conclusions: a paragraph for each verdict if there are few, and otherwise tables."""
    groups = style.results.groups
    has_one_score_each = all(group.runs == 1 and group.examples == 1 for group in groups)
    if not by_task:
        for group in groups[: report_parts.MOST_ROWS]:
            yield from describe(group, style)
        if len(style.results.settings) == 1:
            yield paragraph("All the runs were read as one setting, so nothing is compared.")
        else:
            yield paragraph(
                "No setting shares a dataset with the baseline, so nothing is compared."
            )
    elif len(by_task) > 1 and has_one_score_each:
        yield conclusion("Each setting has one run, so there is no test.")
    elif len(by_task) > MOST_PARAGRAPHS:
        yield from report_parts.table_of_verdicts(by_task, style)
        yield from report_parts.count_wins(by_task, style)
        yield from warn_of_different_steps(by_task, style)
    else:
        for verdict in by_task:
            yield from state(verdict, style, request)


def tell_of_several_tasks(
    by_task: list[Verdict], across: list[Verdict], style: Style, request: Request
) -> Iterator[Block]:
    """The verdicts across tasks, and then each setting's count of wins."""
    on_enough_tasks = [verdict for verdict in across if verdict.a.runs >= FEWEST_TASKS]
    if len(on_enough_tasks) > MOST_PARAGRAPHS:
        yield from report_parts.count_wins(on_enough_tasks, style)
        yield from report_parts.table_of_verdicts(on_enough_tasks, style)
    else:
        for verdict in on_enough_tasks:
            yield from state(verdict, style, request)
    for own in by_setting(by_task)[: report_parts.MOST_ROWS]:
        yield from report_parts.count_wins(own, style)
    yield from warn_of_different_steps(by_task, style)


def warn_of_different_steps(verdicts: list[Verdict], style: Style) -> Iterator[Block]:
    if sentence := style.different_steps(verdicts):
        yield Text(sentence, "conclusion")


def tell_what_was_read(results: Results) -> Iterator[Block]:
    """So that any misreading is seen."""
    notes = list(dict.fromkeys(results.notes))
    for note in [results.what_was_read, *notes[:MOST_NOTES]]:
        yield Text(note, "note")
    if len(notes) > MOST_NOTES:
        more = tr("With --json you get {n:,} more note(s).", n=len(notes) - MOST_NOTES)
        yield Text(more, "note")


def tell_the_limits(verdicts: list[Verdict], style: Style, request: Request) -> Iterator[Block]:
    """Which kinds of luck the tests have counted, and whether "better" still needs a direction."""
    stated = [
        each for each in verdicts if not each.a.is_across_tasks or each.a.runs >= FEWEST_TASKS
    ]
    noises = [verdict.noise for verdict in stated if verdict.noise]
    if noises:
        yield paragraph(
            "What the tests count: {noises}.", noises=tr("; ").join(dict.fromkeys(noises))
        )
    someone_is_ahead = any(verdict.ahead is not None for verdict in verdicts)
    if someone_is_ahead and not style.results.direction:
        advice = tr("To say which is better, add --higher-is-better or --lower-is-better.")
        yield Text(as_keywords(advice) if request.in_python else advice)


# ---- The outline -------------------------------------------------------------------------------


def report_on(request: Request) -> Report:
    """Read, score, judge, and report."""
    if find_spec("pandas") is None:
        raise BadInput("this program needs pandas. Install it with: python -m pip install pandas")
    from backstage.compare.reading.read_input import read  # these two import pandas
    from backstage.compare.scoring.score_runs import score

    check_combinations(request)
    tidy = read(request)  # a row for each score, and a column for each role
    results = score(tidy, request)  # a `Group` for each setting and task
    by_task = judge_each_task(results, request)
    across = judge_across_tasks(by_task, results, request)
    check_every_flag_counted(by_task, across, request)

    style = style_for(results, request.alpha)
    blocks = list(the_report(by_task, across, style, request))  # paragraphs, tables and pictures
    if request.handout:
        blocks = write_handout(request.handout, tr("Progress, or luck?"), blocks)
    return finished_report(blocks, by_task + across, style, request)


def the_report(
    by_task: list[Verdict], across: list[Verdict], style: Style, request: Request
) -> Iterator[Block]:
    """Nothing is printed until the report is whole, so that an error never follows half of it."""
    yield Text(tr("Progress, or luck?"), "heading")
    if across:  # such a report is long, so it starts with its conclusion
        yield from tell_of_several_tasks(by_task, across, style, request)
        yield from tell_what_was_read(style.results)
        yield from report_parts.table_and_picture(by_task, style)
        yield from report_parts.table_of_verdicts(by_task, style)
    else:
        yield from tell_what_was_read(style.results)
        yield from report_parts.table_and_picture(by_task, style)
        yield from tell(by_task, style, request)
    yield from tell_the_limits(by_task + across, style, request)


def verdict(results: Any, **keywords: Any) -> Report:
    """The report on these results. Each flag is a keyword: metric="f1", lower_is_better=True.

    `results` maps each setting to its runs, the baseline first. Runs that are keyed by seed are
    paired, and those of a bare list are not. A run is a score, or an array of right-or-wrong marks.
    With `gold=labels` it is its predictions, and `scoring` may be any function of
    (gold, predicted). Records, a DataFrame and paths are read as the command line reads files.

    The call prints nothing, and bad input raises ValueError. The result prints as the report, and
    has .settings, .comparisons, .notes, and .table("latex") or .table("markdown").
    """
    with speaking(keywords.get("lang") or "en", CHINESE):
        try:
            return report_on(read_keywords(results, keywords))
        except BadInput as error:
            raise with_keywords(error) from error.__cause__


def main(argv: Sequence[str] | None = None) -> None:
    """Print the verdict. `argv` holds the files and flags, and defaults to the command line."""
    words = given_words(argv)
    with speaking(language_in(words), CHINESE), plain_errors():
        request = read_flags(words)
        found = report_on(request)
        write(f"{found}\n")
        if request.table:  # a bare table must not hide what was left out
            for text in found.asides:
                print(printable(text), file=sys.stderr)


if __name__ == "__main__":
    main()
