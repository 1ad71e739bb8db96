"""--live: the "What if?" prompt, at which the class changes the experiment and sees the verdict."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace

from backstage.common.blocks import Fields
from backstage.common.narration import aside, conclude, heading, say, show, wide_table
from backstage.common.plots import Dots, Intervals, in_points
from backstage.common.terminal import Terminal
from backstage.common.words import BadInput, Failure, level, plain_points, signed, span, tr
from backstage.lecture import rare_cases
from backstage.lecture.options import Options
from backstage.lecture.runs import Runs
from backstage.lecture.settings import change
from backstage.lecture.source_files import require_unedited
from backstage.lecture.tally import Key, Tally
from backstage.lecture.training import Trainer
from backstage.lecture.typed_changes import FLAGS, read_question
from significance import compare

HELP_WORDS = ("help", "?", "-h", "--help", "帮助")
QUIT_WORDS = ("quit", "exit", "q", "退出")
MOST_SEEDS_IN_A_TABLE = 10
TALLY_ROWS = 6  # the latest tries, which are shown after each answer

RunsOf = Callable[[Options], dict[str, Runs]]  # it starts the runs of each setting


@dataclass(frozen=True)
class Answer:
    a: Runs
    b: Runs
    key: Key | None  # its place in the tally, or None if the runs allow no test


def take_questions(options: Options, runs_of: RunsOf, trainer: Trainer, terminal: Terminal) -> None:
    """Answer questions until the word quit. Each starts from the options that the last one left."""
    tally = Tally(start=options)
    runs = runs_of(options)
    tally.begin_with(runs)
    a = runs["A"]

    heading("What if?")
    say("Type a change, such as dropout=0.5, or help. Type quit to end the lecture.")
    try:
        while (line := _next_line(terminal, trainer)).lower() not in QUIT_WORDS:
            if not line:  # such as one Enter too many, after the pauses
                continue
            if line.lower() in HELP_WORDS:
                _show_help(options)
                continue
            try:
                require_unedited(with_main=trainer.is_a_program)
                tries = read_question(line, options)
                started = _start_training(tries, a, runs_of, trainer)
                answers = [_answer(*each, tally) for each in zip(tries, started, strict=True)]
                options = tries[-1]
                a = answers[-1].a
                _show_answers(answers, tally, options.alpha)
            except BadInput as error:
                aside("Error: {text}", text=error)
            except Failure as error:
                trainer.stop_workers()
                aside("Error: {text}", text=error)
            except KeyboardInterrupt:
                trainer.stop_workers()
                aside("We abandoned that question. Type another, or quit.")
    finally:
        if len(tally.tries) > 1:
            tally.sum_up()


def _next_line(terminal: Terminal, trainer: Trainer) -> str:
    trainer.begin_a_question()
    line = terminal.prompt(tr("What if? "))
    if line is None:
        return "quit"
    return unicodedata.normalize("NFKC", line).strip()  # a Chinese keyboard's ＝ becomes =


def _start_training(
    tries: list[Options], earlier_a: Runs, runs_of: RunsOf, trainer: Trainer
) -> list[dict[str, Runs]]:
    """Start the runs of each try. Earlier runs are used again only if training is as it was.

    The trap: training may read a file, which may have changed while the prompt was open. Only
    training can show that. So we repeat the first run of A, while the workers begin the new runs.
    """
    just_a_and_b = [replace(asked, further={}) for asked in tries]
    if not tries[0].flags.fresh:
        started = [runs_of(asked) for asked in just_a_and_b]
        if trainer.repeats_its_bits(earlier_a.jobs[0]):
            return started
        say(
            "We repeated A's first run, and got another result. Either something that training "
            "reads has changed, or the seed does not control all of it. So we train A again too."
        )
    trainer.forget_all_runs()
    return [runs_of(asked) for asked in just_a_and_b]


def _answer(asked: Options, runs: dict[str, Runs], tally: Tally) -> Answer:
    a = runs["A"]
    b = runs["B"]
    allows_a_test = len(a.seeds) > 1 and not rare_cases.are_identical(a, b)
    return Answer(a, b, tally.add(asked, a, b) if allows_a_test else None)


def _show_help(options: Options) -> None:
    rows = [
        ("dropout=0.5", tr("B becomes a copy of A, with just that changed")),
        ("dropout=0.1,0.3,0.5", tr("a try for each value")),
        ("--a hidden=16", tr("change setting A alone")),
        ("seeds=20", tr("the same as the flag --seeds 20. It holds from then on")),
        ("train_seed=1", tr("train both settings on another sample")),
        ("quit", tr("end the lecture")),
        (tr("the knobs"), " ".join(options.a)),
        (tr("the flags"), " ".join(FLAGS)),
    ]
    show(Fields(rows))


def _show_answers(answers: list[Answer], tally: Tally, alpha: float) -> None:
    if len(answers) == 1:
        _show_runs(answers[0].a, answers[0].b)
    else:
        _show_intervals(answers, tally)
    rare_cases.poor_training(*(answer.a for answer in answers), *(answer.b for answer in answers))
    for answer in answers:
        _conclude(answer, tally, alpha)
    if tally.tries:
        tally.show(last=max(len(answers), TALLY_ROWS))


def _show_runs(a: Runs, b: Runs) -> None:
    if len(a.seeds) > MOST_SEEDS_IN_A_TABLE:
        show(Dots({"A": 100 * a.accuracies, "B": 100 * b.accuracies}, tr("Test accuracy, %")))
        return
    wide_table(
        {
            tr("seed"): a.seeds,
            "A %": map(plain_points, a.accuracies),
            "B %": map(plain_points, b.accuracies),
            "B - A": map(signed, b.accuracies - a.accuracies),
        }
    )


def _show_intervals(answers: list[Answer], tally: Tally) -> None:
    """The tries of one line, on one axis."""
    intervals = {}
    for answer in answers:
        if answer.key is not None:
            this = tally.tries[answer.key]
            result = this.result
            intervals[this.change] = in_points(result.low, result.difference, result.high)
    if intervals:
        meaning = tr("{level} interval", level=level(tally.alpha))
        show(Intervals(intervals, axis=tr("B - A, points"), meaning=meaning))


def _conclude(answer: Answer, tally: Tally, alpha: float) -> None:
    a, b = answer.a, answer.b
    if answer.key is None:
        rare_cases.nothing_to_test(a, b)
        return
    result = tally.tries[answer.key].result
    conclude(
        "{change}: A scored {a} and B {b}. B - A is {gap} points, in the {level} interval {span}. "
        "{so}",
        change=change(a.cfg, b.cfg),
        a=a.mean_and_sd,
        b=b.mean_and_sd,
        gap=signed(result.difference),
        level=level(tally.alpha),
        span=span(result.low, result.high),
        so=tally.finding(answer.key),
    )
    if alpha != tally.alpha:
        at_this_alpha = compare(a.marks, b.marks, paired=True, alpha=alpha)
        say(
            "With alpha = {alpha}, the {level} interval is {span}. But we chose that alpha after "
            "looking at results, and that way almost any p can be made significant. So the verdict "
            "and the tally keep {before}, which we chose before.",
            alpha=alpha,
            level=level(alpha),
            span=span(at_this_alpha.low, at_this_alpha.high),
            before=tally.alpha,
        )
    rare_cases.impossible_gap(result.low, result.high)
    rare_cases.several_changes(a, b)
