"""--table: the table for a paper. Bold type follows the verdict, and not the largest mean."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from backstage.common.layout import is_wide, printable
from backstage.common.words import sentences, tr
from backstage.compare.reporting.style import Style
from backstage.compare.reporting.table_rows import Entry, entries_of
from backstage.compare.results import Group, Verdict


@dataclass(frozen=True)
class Cell:
    text: str
    is_bold: bool = False


Rows = list[list[Cell]]  # the first is the header


def tables_for_a_paper(verdicts: Sequence[Verdict], style: Style) -> dict[str, str]:
    """A row for each setting and a column for each dataset, in LaTeX and in Markdown."""
    results = style.results
    entries = entries_of(results, verdicts)
    names = list(dict.fromkeys(entry.name for entry in entries))
    columns = [[Cell(name) for name in (tr("setting"), *names)]]
    for task in dict.fromkeys(entry.group.task for entry in entries):
        by_name = {entry.name: entry for entry in entries if entry.group.task == task}
        columns.append([Cell(task or results.metric), *_cells(names, by_name, style)])
    rows = [list(row) for row in zip(*columns, strict=True)]

    tested = [verdict for verdict in verdicts if verdict.p is not None]
    caption = _caption([entry.group for entry in entries], tested, style)
    caption = sentences(caption, style.different_steps(verdicts))
    return {"latex": _latex(rows, caption), "markdown": _markdown(rows, caption)}


def _cells(names: list[str], by_name: dict[str, Entry], style: Style) -> list[Cell]:
    rounded = _with_two_figures_of_sd(style, [entry.group for entry in by_name.values()])
    cells = []
    for name in names:
        if name in by_name:
            text = rounded.mean_and_sd(by_name[name].group).replace("%", "")
            cells.append(Cell(re.sub("^-", "−", text), is_bold=by_name[name].is_ahead))
        else:
            cells.append(Cell("n/a"))
    return cells


def _with_two_figures_of_sd(style: Style, groups: list[Group]) -> Style:
    """A third figure of the smallest SD would only be noise."""
    sds = [group.sd for group in groups if group.sd and group.sd > 1e-9 * abs(group.scores[0])]
    if not sds:
        return style
    return replace(style, digits=1 - math.floor(math.log10(style.scale * min(sds))))


def _caption(shown: list[Group], tested: Sequence[Verdict], style: Style) -> str:
    results = style.results
    metric = f"{results.metric} (%)" if results.in_percent else results.metric
    parts = [metric, _basis(shown), style.direction]
    all_runs = {(group.name, group.task): group.runs for group in results.groups}
    in_pairs = [group for verdict in tested if verdict.paired for group in (verdict.a, verdict.b)]
    if any(group.runs < all_runs[group.name, group.task] for group in in_pairs):
        parts.insert(2, tr("only the runs that have a partner"))
    first = tr("; ").join(parts)
    if not tested:
        return tr("{first}. No difference was tested.", first=first)

    methods = []
    for verdict in tested:
        methods += [verdict.test, verdict.noise]
    if len(tested) > 1:
        methods.append(tr("Holm's adjustment for {n} comparisons", n=len(tested)))
    return tr(
        "{first}. Bold: {claim} than the baseline, {a}, at p < {alpha} ({how}); for the baseline, "
        "than all the others. Plain type is no evidence that two settings are the same.",
        first=first,
        claim=tr("better") if results.direction else tr("scores higher"),
        a=tested[0].a.name,
        alpha=style.alpha,
        how=tr("; ").join(dict.fromkeys(methods)),
    )


def _basis(groups: list[Group]) -> str:
    fewest = min(group.runs for group in groups)
    most = max(group.runs for group in groups)
    count = str(most) if fewest == most else f"{fewest}-{most}"
    if groups[0].folds:
        return tr("mean ± SD over {n} folds", n=count)
    return tr("mean ± SD over {n} runs", n=count) if most > 1 else tr("one run each")


# ---- LaTeX -------------------------------------------------------------------------------------

_TEX_OF = {character: "\\" + character for character in "&%$#_{}"} | {
    "±": r"$\pm$",
    "−": "$-$",
    '"': r"\texttt{\char34}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
_KNOWN_PUNCTUATION = "–—‘’“”…→←"
_GREEK_CAPITALS_OF_TEX = "ΓΔΘΛΞΠΣΥΦΨΩ"  # the others look like Latin letters, and have no command
_END_OF_LATIN = 0x180


def _latex(rows: Rows, caption: str) -> str:
    header, *body = (" & ".join(map(_latex_cell, row)) + r" \\" for row in rows)
    alignments = "l" + "c" * (len(rows[0]) - 1)
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{_latex_cell(Cell(caption))}}}",
        r"\medskip",
        rf"\begin{{tabular}}{{{alignments}}}",
        r"\hline",
        header,
        r"\hline",
        *body,
        r"\hline",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines)


def _latex_cell(cell: Cell) -> str:
    characters = printable(unicodedata.normalize("NFC", cell.text))
    text = "".join(map(_tex_of, characters))
    text = re.sub(r"(?<=[-`'!?])(?=[-`'])", "{}", text)  # TeX would join -- or !` into one sign
    text = re.sub(r"^(?=[\[*])", "{}", text)  # after \\ it would take [ or * for an option
    return rf"\textbf{{{text}}}" if cell.is_bold else text


def _tex_of(character: str) -> str:
    """pdfLaTeX knows Latin letters. Greek ones are mathematics to it, and it refuses the rest."""
    if character in _TEX_OF:
        return _TEX_OF[character]
    greek = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, ""))
    if greek:
        name = greek[2].lower().replace("lamda", "lambda")  # Unicode's own spelling
        if greek[1] == "SMALL":
            return "$o$" if name == "omicron" else f"$\\{name}$"
        return f"$\\{name.title()}$" if character in _GREEK_CAPITALS_OF_TEX else name.title()
    is_latin = ord(character) < _END_OF_LATIN or character in _KNOWN_PUNCTUATION
    if is_latin or is_wide(character):  # for Chinese, the paper has a package anyway
        return character
    return f"[U+{ord(character):04X}]"


# ---- Markdown ----------------------------------------------------------------------------------


def _markdown(rows: Rows, caption: str) -> str:
    header, *body = ("| " + " | ".join(map(_markdown_cell, row)) + " |" for row in rows)
    rule = "|---|" + "---:|" * (len(rows[0]) - 1)
    return "\n".join([header, rule, *body, "", _markdown_cell(Cell(caption))])


def _markdown_cell(cell: Cell) -> str:
    text = re.sub(r"([\\`*_\[\]|&$~#]|<(?! ))", r"\\\1", printable(cell.text))
    return f"**{text}**" if cell.is_bold else text
