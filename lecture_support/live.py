"""--live: the "What if?" prompt, at which the class changes the experiment and sees the verdict."""

import unicodedata
from dataclasses import dataclass

from common_support.blocks import Fields
from common_support.narration import conclude, heading, say, show, wide_table
from common_support.plots import Dots, Intervals, in_points
from common_support.terminal import prompt
from common_support.wording import BadInput, Failure, level, plain_points, signed, span, tr
from lecture_support import rare_cases
from lecture_support.options import Experiment, Options
from lecture_support.questions import FLAGS, read_question
from lecture_support.runs import Runs, change
from lecture_support.tally import Key, Tally
from lecture_support.training import Trainer

HELP_WORDS = ("help", "?", "-h", "--help", "帮助")
MOST_SEEDS_IN_A_TABLE = 10
TALLY_ROWS = 6  # the latest tries, which are shown after each answer


@dataclass(frozen=True)
class Answer:
    a: Runs
    b: Runs
    key: Key | None  # its place in the tally, or None if the runs allow no test


def take_questions(options: Options, experiment: Experiment, trainer: Trainer) -> None:
    """Answer questions until an empty line. Each starts from the options that the last one left."""
    tally = Tally(start=options)

    def answer(asked: Options) -> Answer:
        _, calls_a, calls_b = experiment(asked)
        trainer.hand_out(calls_a)
        trainer.hand_out(calls_b)
        a = trainer.train_all(calls_a)
        b = trainer.train_all(calls_b)
        allows_a_test = len(a.seeds) > 1 and not rare_cases.are_identical(a, b)
        return Answer(a, b, tally.add(asked, a, b) if allows_a_test else None)

    _, _, calls_b = experiment(options)
    if trainer.already_trained(calls_b):
        answer(options)  # the lecture has compared A with B, and that was the first try

    heading("What if?")
    say("Type a change, such as dropout=0.5, or help. An empty line ends the lecture.")
    try:
        while line := _next_line(trainer):
            if line.lower() in HELP_WORDS:
                _show_help(options)
                continue
            try:
                trainer.require_unedited()
                tries = read_question(line, options)
                answers = [answer(asked) for asked in tries]
                options = tries[-1]
                _show_answers(answers, tally, options.alpha)
            except BadInput as error:
                say("Error: {text}", text=error)
            except Failure as error:
                trainer.stop_workers()
                say("Error: {text}", text=error)
            except KeyboardInterrupt:
                trainer.stop_workers()
                say("We abandoned that question. Type another, or an empty line.")
    finally:
        if len(tally.tries) > 1:
            tally.sum_up(options.alpha)


def _next_line(trainer: Trainer) -> str:
    trainer.start_workers()  # if they were stopped, they warm up while the class thinks
    line = prompt(tr("What if? "))
    return unicodedata.normalize("NFKC", line).strip()  # a Chinese keyboard's ＝ becomes =


def _show_help(options: Options) -> None:
    rows = [
        ("dropout=0.5", tr("B becomes a copy of A, with just that changed")),
        ("dropout=0.1,0.3,0.5", tr("a try for each value")),
        ("--a hidden=16", tr("change setting A alone")),
        ("--seeds 20", tr("like any flag, it holds from then on")),
        (tr("the knobs"), " ".join(options.a)),
        (tr("the flags"), " ".join(FLAGS)),
    ]
    show(Fields(rows))


def _show_answers(answers: list[Answer], tally: Tally, alpha: float) -> None:
    if len(answers) == 1:
        _show_runs(answers[0].a, answers[0].b)
    else:
        _show_intervals(answers, tally, alpha)
    rare_cases.poor_training(*(answer.a for answer in answers), *(answer.b for answer in answers))
    for answer in answers:
        _conclude(answer, tally, alpha)
    if tally.tries:
        tally.show(alpha, last=max(len(answers), TALLY_ROWS))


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


def _show_intervals(answers: list[Answer], tally: Tally, alpha: float) -> None:
    """The tries of one line, on one axis."""
    intervals = {}
    for answer in answers:
        if answer.key is not None:
            this = tally.tries[answer.key]
            result = this.result
            intervals[this.change] = in_points(result.low, result.difference, result.high)
    if intervals:
        meaning = tr("{level} interval", level=level(alpha))
        show(Intervals(intervals, axis=tr("B - A, points"), meaning=meaning))


def _conclude(answer: Answer, tally: Tally, alpha: float) -> None:
    a, b = answer.a, answer.b
    if answer.key is None:
        rare_cases.nothing_to_test(a, b)
        return
    result = tally.tries[answer.key].result
    conclude(
        "{change}: A scored {a} and B {b}. B - A is {gap} points, in the interval {span}. {so}",
        change=change(a.cfg, b.cfg),
        a=a.mean_and_sd,
        b=b.mean_and_sd,
        gap=signed(result.difference),
        span=span(result.low, result.high),
        so=tally.finding(answer.key, alpha),
    )
    rare_cases.impossible_gap(result.low, result.high)
    rare_cases.several_changes(a, b)
