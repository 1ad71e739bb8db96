"""--table: the table for a paper. Bold type follows the verdict, and not the largest mean."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from common_support.layout import printable
from common_support.wording import tr
from compare_support.report import Terms, Verdict

Row = list[tuple[str, bool]]  # each cell's text, and whether it is bold

_LATEX = {x: "\\" + x for x in "&%$#_{}"} | {"±": r"$\pm$", "−": "$-$", '"': r"\texttt{\char34}"}
_NAMES = ("backslash", "asciitilde", "asciicircum", "less", "greater", "bar")
_LATEX |= {x: rf"\text{name}{{}}" for x, name in zip("\\~^<>|", _NAMES, strict=True)}


def tables(verdicts: Sequence[Verdict], terms: Terms) -> dict[str, str]:
    """A row for each setting, and a column for each dataset."""
    groups = terms.results.groups
    names = list(dict.fromkeys(x.name for x in groups))
    rows: list[Row] = [[(x, False)] for x in (tr("setting"), *names)]
    for task in dict.fromkeys(x.task for x in groups):
        own = {x.name: x for x in groups if x.task == task}
        met = [v for v in verdicts if v.a.task == task]
        bold = {v.b.name for v in met if v.ahead is v.b}
        bold |= {names[0]} if met and all(v.ahead is v.a for v in met) else set()
        # Two figures of the smallest SD: a third would be noise.
        sds = [terms.scale * x.sd for x in own.values() if x.sd and x.sd > 1e-9 * abs(x.scores[0])]
        shown = replace(terms, digits=1 - math.floor(math.log10(min(sds)))) if sds else terms
        rows[0].append((task or terms.results.metric, False))
        for row, name in zip(rows[1:], names, strict=True):
            text = shown.mean_and_sd(own[name]).replace("%", "") if name in own else "n/a"
            row.append((re.sub("^-", "−", text), name in bold))
    caption = _caption([v for v in verdicts if v.p is not None], terms)
    return {"latex": _latex(rows, caption), "markdown": _markdown(rows, caption)}


def _caption(tested: Sequence[Verdict], terms: Terms) -> str:
    results, sizes = terms.results, sorted(len(x.table) for x in terms.results.groups)
    n = "-".join(map(str, dict.fromkeys([sizes[0], sizes[-1]])))
    basis = tr("mean ± SD over {n} runs", n=n) if sizes[-1] > 1 else tr("one run each")
    basis = tr("mean ± SD over {n} folds", n=n) if results.groups[0].folds else basis
    first = tr("; ").join([results.metric + " (%)" * results.in_percent, basis, terms.way])
    if not tested:
        return tr("{first}. No difference was tested.", first=first)
    how = [*dict.fromkeys(x for v in tested for x in (v.test, v.noise))]
    how += [tr("Holm's adjustment for {n} comparisons", n=len(tested))] * (len(tested) > 1)
    return tr(
        "{first}. Bold: {claim} than the baseline, {a}, at p < {alpha} ({how}); for the baseline, "
        "than all the others. Plain type is no evidence that two settings are the same.",
        first=first,
        claim=tr("better") if results.direction else tr("scores higher"),
        a=tested[0].a.name,
        alpha=terms.alpha,
        how=tr("; ").join(how),
    )


def _tex(letter: str) -> str:
    """pdfLaTeX knows Latin letters. Greek ones are mathematics to it, and the rest it refuses."""
    name = unicodedata.name(letter, "")
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", name):
        word = greek[2].lower().replace("lamda", "lambda")
        if greek[1] == "SMALL":
            return "$o$" if word == "omicron" else f"$\\{word}$"
        return f"$\\{word.title()}$" if letter in "ΓΔΘΛΞΠΣΥΦΨΩ" else word.title()
    known = (
        ord(letter) < 0x180 or letter in "–—‘’“”…→←" or unicodedata.east_asian_width(letter) in "WF"
    )
    return _LATEX.get(letter, letter if known else f"[U+{ord(letter):04X}]")


def _latex(rows: Sequence[Row], caption: str) -> str:
    def text(words: str, bold: bool = False) -> str:
        escaped = "".join(map(_tex, printable(unicodedata.normalize("NFC", words))))
        # TeX would join -- or !` into one sign, and after \\ take [ or * for an option.
        escaped = re.sub(r"(?<=[-`'!?])(?=[-`'])|^(?=[\[*])", "{}", escaped)
        return rf"\textbf{{{escaped}}}" if bold else escaped

    header, *body = (" & ".join(text(*cell) for cell in row) + r" \\" for row in rows)
    lines = [r"\begin{table}", r"\centering", rf"\caption{{{text(caption)}}}", r"\medskip"]
    lines += [rf"\begin{{tabular}}{{l{'c' * (len(rows[0]) - 1)}}}", r"\hline", header, r"\hline"]
    return "\n".join([*lines, *body, r"\hline", r"\end{tabular}", r"\end{table}"])


def _markdown(rows: Sequence[Row], caption: str) -> str:
    def text(words: str, bold: bool = False) -> str:
        escaped = re.sub(r"([\\`*_\[\]|&$~#]|<(?! ))", r"\\\1", printable(words))
        return f"**{escaped}**" if bold else escaped

    header, *body = ("| " + " | ".join(text(*cell) for cell in row) + " |" for row in rows)
    rule = "|---|" + "---:|" * (len(rows[0]) - 1)
    return "\n".join([header, rule, *body, "", text(caption)])
