"""The verdict on your own results: is the difference between two settings more than luck?

    python compare_runs.py runs.csv
    python compare_runs.py export.csv --by depth --only 4 5 --metric test_acc

It needs NumPy alone. docs/your-results.md describes the files that it reads.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from lecture_support.files.paired import BadInput, clip, count, figure, listed, tr
from lecture_support.results.files import Results, read_results
from lecture_support.results.groups import Group
from lecture_support.results.layout import Request
from lecture_support.results.verdicts import Verdict, judge, outliers
from lecture_support.stage import arguments, dot_plot, phrases, plain_errors, show
from lecture_support.stage.arguments import key_and_value, new_parser
from lecture_support.stage.blocks import Table, Text
from lecture_support.stage.text_plots import round_number
from significance import ALPHA, compare, mean_interval, noise_terms, seeds_needed, smallest_p


def p_is(p: float) -> str:
    return phrases.p_is(p, ALPHA)


@dataclass(frozen=True)
class _Terms:
    """How the user speaks of scores: their units, and which way is better."""

    metric: str
    digits: int
    in_percent: bool
    lower_is_better: bool
    worth_finding: float | None

    def number(self, value: float, sign: str = "") -> str:
        if not -6 <= self.digits <= 9:
            return f"{value:{sign}.5g}"
        return figure(value, max(0, self.digits), sign)

    def score(self, value: float) -> str:
        return self.number(value) + "%" * self.in_percent

    def unit(self) -> str:
        return tr(" points", " 个百分点") * self.in_percent

    def mean_and_sd(self, group: Group) -> str:
        sd = _sd(group)
        return self.score(group.scores.mean()) + ("" if sd is None else f" ± {self.number(sd)}")

    def span(self, low: float, high: float) -> str:
        return f"[{self.number(low, '+')}, {self.number(high, '+')}]"


def _sd(group: Group) -> float | None:
    scores = group.scores
    return None if len(scores) < 2 else float((scores - scores[0]).std(ddof=1))


def _digits(groups: list[Group]) -> int:
    """Enough decimals to give the smallest spread three figures."""
    size = max(float(np.abs(group.scores).max()) for group in groups) or 1.0
    spreads = [sd for sd in map(_sd, groups) if sd and sd > 1e-12 * size]
    return 2 - math.floor(math.log10(min(spreads, default=size / 10)))


# ---- The sentence for the report ---------------------------------------------------------------


def _summary(group: Group, terms: _Terms) -> str:
    scores, name, stated = group.scores, group.label, terms.mean_and_sd(group)
    if len(scores) == 1:
        return tr(f"{name} has one run, with {terms.metric} {stated}. One run shows no spread.",
                  f"{name} 只有一次运行，{terms.metric} 为 {stated}。只有一次，看不出波动。")
    low, high = map(terms.score, mean_interval(scores))
    least, most = terms.score(scores.min()), terms.score(scores.max())
    return tr(f"Over {len(scores):,} runs, {name} has {terms.metric} {stated} (mean ± SD), from "
              f"{least} to {most}. The 95% interval of the mean is [{low}, {high}].",
              f"在 {len(scores):,} 次运行中，{name} 的 {terms.metric} 为 {stated}"
              f"（均值 ± 标准差），最低 {least}，最高 {most}。"
              f"均值的 95% 置信区间是 [{low}, {high}]。")


def _sentence(v: Verdict, terms: _Terms, tested: int) -> str:
    a, b = v.a.label, v.b.label
    runs_a, runs_b = len(v.a.table), len(v.b.table)
    spread = tr("mean ± SD; ", "均值 ± 标准差；") * (max(runs_a, runs_b) > 1)
    runs = (tr(f"{runs_a} seeds, paired", f"按种子配对，共 {runs_a} 对") if v.paired and runs_a > 1
            else tr(f"{runs_a} and {count(runs_b, 'run')}", f"分别运行 {runs_a} 次和 {runs_b} 次"))
    if (n := v.a.table.shape[1]) > 1:
        runs += tr(f", {n:,} examples", f"，{n:,} 条样本")
    gap = terms.number(v.difference, "+") + terms.unit()
    text = tr(f"The {terms.metric} is {terms.mean_and_sd(v.a)} for {a} and "
              f"{terms.mean_and_sd(v.b)} for {b} ({spread}{runs}). {b} minus {a} is {gap}",
              f"{terms.metric}：{a} 为 {terms.mean_and_sd(v.a)}，{b} 为 {terms.mean_and_sd(v.b)}"
              f"（{spread}{runs}）。{b} 减 {a} 为 {gap}")
    if v.p is None or v.p_adjusted is None:
        return text + tr(". One run shows no spread, so there is no test: run each setting again.",
                         "。只运行一次看不出波动，无法检验：请把每个设置多运行几次。")

    evidence = [tr("no interval", "没有区间") if v.low is None or v.high is None
                else tr("95% interval ", "95% 置信区间 ") + terms.span(v.low, v.high), p_is(v.p)]
    if tested > 1:
        evidence.append(tr(f"after Holm over {tested} comparisons, {p_is(v.p_adjusted)}",
                           f"对 {tested} 项比较做 Holm 校正后 {p_is(v.p_adjusted)}"))
    text += tr(f" ({'; '.join(evidence)}). ", f"（{'；'.join(evidence)}）。")
    if not v.decided:
        return text + tr("That is not enough evidence that either is better.",
                         "证据不足，不能说哪个更好。")
    winner = b if (v.difference < 0) == terms.lower_is_better else a
    way = tr("lower", "越低越好") if terms.lower_is_better else tr("higher", "越高越好")
    if v.two_models:
        return text + tr(
            f"Of these two trained models, that of {winner} is better (taking {way} as better).",
            f"在这两个训练好的模型中，{winner} 的模型更好（以{way}为准）。")
    return text + tr(f"{winner} is better (taking {way} as better).",
                     f"{winner} 更好（以{way}为准）。")


# ---- What to know before believing it ----------------------------------------------------------


def _method(v: Verdict) -> str | None:
    if v.p is None:
        return None
    if v.two_models:
        return tr("The interval is a paired bootstrap, and p comes from flipping the signs of the "
                  "examples' differences. They compare two trained models, not two settings: they "
                  "cannot see training noise. For that, run several seeds.",
                  "区间来自配对自助法，p 来自对各样本差值的符号翻转。它们比较的是两个训练好的模型，"
                  "而不是两个设置，看不到训练的噪声。要比较设置，请多跑几个种子。")
    if v.a.table.shape[1] > 1:
        return None if v.low is None else tr(
            "The interval and its p count both seed noise and test-set noise.",
            "区间及其 p 值同时计入了种子的噪声和测试集的噪声。")
    return tr("With one score per run, this counts seed noise only. The lecture's closing sentence "
              "counts the test set's noise too, so it can differ. For that, give a score per "
              "example, with --example-column.",
              "每次运行只有一个分数，所以这里只计入种子的噪声。讲座的结语还计入了测试集的噪声，"
              "因此两者可能不同。如果也想计入，请提供每条样本的分数，并使用 --example-column。")


def _cross_check(v: Verdict) -> list[str]:
    if v.p is None or v.permutation_p is None:
        return []
    if v.two_models:
        if v.low is None or v.high is None or (v.low <= 0 <= v.high) == (v.p >= ALPHA):
            return []
        return [tr("The interval and p disagree, as they can on few disagreements or near the "
                   "bar. A winner needs both.",
                   "区间和 p 值的结论不一致，分歧样本少或结果处在边界时会这样。"
                   "两者都显著才算胜出。")]

    if v.low is None:
        same = (tr("Every pair differs by the same amount", "每一对的差距都相同") if v.paired
                else tr("Neither setting's runs vary", "两个设置的结果都没有波动"))
        text = same + tr(", so there is no t interval, and p is the permutation test's.",
                         "，所以没有 t 区间，p 值取自置换检验。")
    else:
        test = tr("a paired t test", "配对") if v.paired else tr("Welch's t test", " Welch")
        text = tr(f"p is from {test}. As a cross-check, the permutation test gives "
                  f"{p_is(v.permutation_p)}.",
                  f"p 值来自{test} t 检验。交叉核对：置换检验给出 {p_is(v.permutation_p)}。")
    floor = smallest_p(len(v.a.table), len(v.b.table), paired=v.paired)
    if floor >= ALPHA:
        text += tr(f" With so few runs it cannot reach {ALPHA}: its smallest p is "
                   f"{phrases.p_figure(floor, ALPHA)}.",
                   f"运行次数太少，置换检验的 p 值不可能小于 {ALPHA}，"
                   f"最小是 {phrases.p_figure(floor, ALPHA)}。")
    if (v.p < ALPHA) == (v.permutation_p < ALPHA):
        why = ""
    elif floor >= ALPHA:
        why = tr(" That is why they differ. The t test can go lower, but only by assuming a bell "
                 "curve, which so few runs cannot confirm.",
                 "两者不一致正是因此。t 检验可以更小，但前提是噪声服从正态分布，"
                 "而这么少的运行无法验证这一点。")
    elif v.p >= ALPHA and compare(v.a.scores, v.b.scores, paired=v.paired).p < ALPHA:
        why = tr(" They differ because it ignores the test set's noise.",
                 "两者不一致，是因为置换检验不计测试集的噪声。")
    else:
        why = tr(" They differ: the t test assumes that the noise follows a bell curve, and the "
                 "permutation test does not. Any finding here is fragile.",
                 "两者不一致：t 检验假定噪声服从正态分布，置换检验则不作这个假定。"
                 "这里的结论并不牢靠。")
    return [text + why]


def _what_is_left_open(v: Verdict, terms: _Terms, tested: int) -> list[str]:
    if v.decided or v.p is None or v.low is None or v.high is None:
        return []
    if v.low == v.high:
        return [tr("The examples show no spread in the gap, so the interval has no width. Other "
                   "examples might.",
                   "这些样本上的差距没有波动，所以区间宽度为零。换一批样本未必如此。")]
    low, high = terms.number(v.low, "+"), terms.number(v.high, "+") + terms.unit()
    text = tr(f"Differences from {low} to {high} remain plausible.",
              f"与数据相容的差距是从 {low} 到 {high}。")
    if not v.low <= 0 <= v.high:
        text += tr(" Zero is not ruled out either", "差距为零也不能排除")
        text += (tr(", as that interval makes no allowance for the other comparisons.",
                    "，因为这个区间没有考虑其他几项比较。") if v.p < ALPHA else tr(".", "。"))
    if v.two_models:
        return [text]
    # By default, a round number that these runs are too few to see. Never the observed gap.
    target = terms.worth_finding or round_number((v.high - v.low) / 2)
    return [text + _seeds_to_settle(v, target, terms, tested)]


def _seeds_to_settle(v: Verdict, target: float, terms: _Terms, tested: int) -> str:
    samples = [v.b.scores - v.a.scores] if v.paired else [v.a.scores, v.b.scores]
    sd = max(math.sqrt(np.mean([each.var(ddof=1) for each in samples])), 1e-9 * target)
    if target < 1e-6 * sd:
        raise BadInput(f"--difference {target:g} is far below the noise. Use the scores' units.",
                       f"--difference {target:g} 远小于噪声。请使用与分数相同的单位。")
    test_error = math.sqrt(noise_terms(v.a.table, v.b.table, paired=v.paired).test_set)
    seeds = seeds_needed(target, sd, paired=v.paired, test_error=test_error)
    gap = f"{target:g}{terms.unit()}"
    if seeds is None:
        text = tr(f" On this test set, no number of seeds gives an 80% chance of detecting {gap}.",
                  f"若真实差距是 {gap}，在这个测试集上无论多少个种子，都没有 80% 的把握发现它。")
    else:
        alone = tr(", in a single comparison", "（按只做一项比较计）") * (tested > 1)
        text = tr(f" An 80% chance of detecting a true difference of {gap} takes about {seeds:,} "
                  f"seeds per setting{alone}.",
                  f"若真实差距是 {gap}，要有 80% 的把握发现它，"
                  f"每个设置约需 {seeds:,} 个种子{alone}。")
    if terms.worth_finding is None:
        text += tr(" To plan for the difference that you care about, add --difference.",
                   "要按你在乎的差距来规划，请加上 --difference。")
    return text


def _warnings(results: Results, verdicts: list[Verdict], terms: _Terms) -> list[str]:
    samples = [(group.label, group.scores, group) for group in results.groups]
    samples += [(tr(f"{v.b.label} minus {v.a.label}", f"{v.b.label} 减 {v.a.label}"),
                 v.b.scores - v.a.scores, v.a) for v in verdicts if v.paired]
    found = []
    for name, values, group in samples:
        if len(far := outliers(values, float(np.median(group.scores)))):
            shown = listed(map(terms.number, far), 5)
            found.append(tr(f"Warning: far from the rest in {name}: {shown}. A failed run or an "
                            "outlier makes the t interval doubtful, so look at the single runs.",
                            f"警告：{name} 中的 {shown} 远离其余的值。"
                            "失败的运行或离群值会让 t 区间不可靠，请查看各次结果。"))
    scores = np.concatenate([group.scores for group in results.groups])
    small, large = scores[(scores > 0) & (scores <= 1)], scores[(scores > 10) & (scores <= 100)]
    if len(small) and len(large) and len(small) + len(large) == len(scores):
        found.append(tr("Warning: some scores look like fractions and others like percentages. "
                        "Check that all are in one unit.",
                        "警告：有些得分像是小数，有些像是百分数。请确认所有得分的单位一致。"))
    if verdicts and results.sounds_like_a_loss and not terms.lower_is_better:
        found.append(tr("Warning: these look like losses or errors. If so, add --lower-is-better.",
                        "警告：这些数像是损失或错误率。如果是，请加上 --lower-is-better。"))
    return found


# ---- The report --------------------------------------------------------------------------------


def _report(results: Results, verdicts: list[Verdict], terms: _Terms, as_json: bool) -> None:
    groups, tested = results.groups, sum(v.p is not None for v in verdicts)
    titles = [tr(f"{v.b.label} against {v.a.label}: {v.why}.",
                 f"{v.b.label} 与 {v.a.label} 比较：{v.why}。") for v in verdicts]
    warnings = _warnings(results, verdicts, terms)
    sentences = [_sentence(v, terms, tested) for v in verdicts] or [_summary(groups[0], terms)]
    remarks = [_cross_check(v) + _what_is_left_open(v, terms, tested) for v in verdicts] or [[]]
    methods = [method for method in dict.fromkeys(map(_method, verdicts)) if method]

    if as_json:
        about_each = [[first, *rest] for first, rest in zip(sentences, remarks, strict=True)]
        print(json.dumps({
            "settings": [
                {"name": g.name, "runs": len(g.table), "mean": float(g.scores.mean()), "sd": _sd(g)}
                for g in groups
            ],
            "comparisons": [
                {"a": v.a.name, "b": v.b.name, "paired": v.paired, "difference": v.difference,
                 "low": v.low, "high": v.high, "p": v.p, "p_adjusted": v.p_adjusted,
                 "permutation_p": v.permutation_p}
                for v in verdicts
            ],
            "notes": [*results.notes, *titles, *warnings, *chain(*about_each), *methods],
        }, indent=2, allow_nan=False))
        return

    for note in results.notes + titles:
        show(Text(note, "note"))
    show(Table([[tr("setting", "设置"), tr("runs", "运行次数"), tr("mean ± SD", "均值 ± 标准差")],
                *([clip(g.label, 32), f"{len(g.table):,}", terms.mean_and_sd(g)] for g in groups)]))
    dot_plot({g.label: g.scores for g in groups}, results.metric)
    for warning in warnings:
        show(Text(warning))
    for sentence, rest in zip(sentences, remarks, strict=True):
        show(Text(sentence, "conclusion"))
        for remark in rest:
            show(Text(remark, "remark"))
    for method in methods:
        show(Text(method))


def main(argv: Sequence[str] | None = None) -> None:
    """Print the verdict. `argv` holds the files and flags, and defaults to the command line."""
    parser = new_parser("Is the difference between your settings more than luck?", ALPHA)
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="CSV, with commas, tabs or semicolons")
    add("--metric", metavar="COLUMN", help="the column of scores")
    add("--by", metavar="COLUMN", help="the column that names the setting")
    add("--only", nargs="+", action="extend", default=[], metavar="NAME",
        help="which settings to compare; the first is the baseline")
    add("--where", action="append", default=[], metavar="COLUMN=VALUE",
        help="keep only these rows (repeatable)")
    add("--seed-column", metavar="COLUMN", help="the column by which runs are paired")
    add("--example-column", metavar="COLUMN", help="a row is one run's score on this example")
    add("--unpaired", action="store_true", help="do not pair runs, even if they share seeds")
    add("--lower-is-better", action="store_true", help="for losses and error rates")
    add("--difference", type=float, metavar="SIZE",
        help="the difference that you care about, in the scores' units, to plan seeds for")
    add("--encoding", default="utf-8", metavar="NAME", help="of the files (utf-8)")
    add("--json", action="store_true", help="print the figures as JSON")

    with plain_errors():
        args = parser.parse_intermixed_args(arguments.start(argv))
        if args.difference is not None and not 1e-100 <= args.difference <= 1e100:
            raise BadInput("--difference must be a number above 0.",
                           "--difference 必须是大于 0 的数。")
        where = [key_and_value(text, "--where", "dataset=sst2") for text in args.where]
        results = read_results(Request(
            args.files, args.encoding, where, args.only,
            args.metric, args.by, args.seed_column, args.example_column, args.unpaired,
        ))
        terms = _Terms(results.metric, _digits(results.groups), results.in_percent,
                       args.lower_is_better, args.difference)
        _report(results, judge(results.groups, args.unpaired), terms, args.json)


if __name__ == "__main__":
    main()
