"""The tally of all that was tried at the prompt. A winner must survive Holm's adjustment for it."""

from dataclasses import dataclass, field, fields

from backstage.common.layout import wrap
from backstage.common.narration import conclude, heading, say, table
from backstage.common.words import listed, p_figure, ranges, sentences, signed, tr
from backstage.lecture.options import Options
from backstage.lecture.rare_cases import are_identical
from backstage.lecture.runs import Config, Runs
from backstage.lecture.settings import change, changed_knobs
from classifiers import Setting
from significance import Comparison, compare, holm

CHANGE_AND_SEEDS_COLUMNS = 41  # what is left of a screen's width for these two, in the table

Key = tuple[object, ...]  # a try's data, settings and runs, so asking the same twice is one try


@dataclass(frozen=True)
class Try:
    change: str  # such as "lr 0.003 -> 0.01 (cell=lstm)"
    name_a: str  # such as "A (lr=0.003, cell=lstm)"
    name_b: str
    seeds: range
    result: Comparison


@dataclass
class Tally:
    start: Options  # those with which the lecture began
    tries: dict[Key, Try] = field(default_factory=dict)
    planned: int = 0  # how many of them the lecture began with
    has_explained_holm: bool = False

    @property
    def alpha(self) -> float:
        """It was chosen before any result was seen, so no later choice replaces it."""
        return self.start.alpha

    def begin_with(self, runs: dict[str, Runs]) -> None:
        """The lecture's own comparisons are the first tries, just as its report counts them."""
        a, *rivals = runs.values()
        has_nothing_to_test = len(rivals) == 1 and are_identical(a, rivals[0])
        if len(a.seeds) > 1 and not has_nothing_to_test:
            for name, rival in zip(list(runs)[1:], rivals, strict=True):
                self.add(self.start, a, rival, name=name if self.start.further else "")
        self.planned = len(self.tries)

    def add(self, options: Options, a: Runs, b: Runs, name: str = "") -> Key:
        """`name` is for a setting that the lecture has given a name, such as C."""
        differing = changed_knobs(a.cfg, b.cfg)
        shared = self._shared_changes(options, a.cfg, b.cfg)
        values_a = [f"{knob}={a.cfg[knob]}" for knob in differing]
        values_b = [f"{knob}={b.cfg[knob]}" for knob in differing]
        description = change(a.cfg, b.cfg)
        if name:
            description = f"{name}: {description}"
        if shared:
            description += f" ({listed(shared)})"

        fingerprints = [run.fingerprint for run in (*a.each, *b.each)]
        key = (a.data.fingerprint, *a.cfg.values(), *b.cfg.values(), *fingerprints)
        self.tries[key] = Try(
            change=description,
            name_a=f"A ({listed(values_a + shared)})",
            name_b=f"{name or 'B'} ({listed(values_b + shared)})",
            seeds=options.seeds,
            result=compare(a.marks, b.marks, paired=True, alpha=self.alpha),
        )
        return key

    def _shared_changes(self, options: Options, a: Config, b: Config) -> list[str]:
        """What A and B have in common that is not as in the script, such as "cell=lstm"."""
        in_the_script = {knob.name: knob.default for knob in fields(Setting)} | options.script.a
        changes = []
        for knob, value in a.items():
            if value == b[knob] and value != in_the_script[knob]:
                changes.append(f"{knob}={value}")
        if options.train_size != self.start.train_size:
            changes.append(f"train_size={options.train_size}")
        if options.train_seed != self.start.train_seed:
            changes.append(f"train_seed={options.train_seed}")
        if options.test_size != self.start.test_size:
            changes.append(f"test_size={options.test_size}")
        return changes

    def adjusted_p(self) -> dict[Key, float]:
        adjusted = holm([each.result.p for each in self.tries.values()])
        return dict(zip(self.tries, adjusted, strict=True))

    def finding(self, key: Key) -> str:
        """The sentence that names a try's winner, or says that it has none."""
        this = self.tries[key]
        if this.result.difference > 0:
            winner, loser = this.name_b, this.name_a
        else:
            winner, loser = this.name_a, this.name_b

        if self.adjusted_p()[key] < self.alpha:
            return tr(
                "With this training set, {winner} is better than {loser}.",
                winner=winner,
                loser=loser,
            )
        if this.result.p < self.alpha:
            return tr(
                "If this were our only try, {who} would win. After {n} tries, it does not.",
                who=winner,
                n=len(self.tries),
            )
        return tr("That is not enough evidence that either is better.")

    def show(self, last: int) -> None:
        """A table of the last tries, each of which keeps its number."""
        adjusted = self.adjusted_p()
        numbered = list(enumerate(self.tries, start=1))
        rows = []
        for number, key in numbered[-last:]:
            this = self.tries[key]
            seeds = ranges(this.seeds)
            lines = wrap(this.change, room=CHANGE_AND_SEEDS_COLUMNS - max(9, len(seeds)))
            gap = signed(this.result.difference)
            p = p_figure(this.result.p, self.alpha)
            rows.append([str(number), lines[0], seeds, gap, p, p_figure(adjusted[key], self.alpha)])
            for line in lines[1:]:  # a long change continues below
                rows.append(["", line, "", "", "", ""])
        table("try | change | seeds | gap to A | p | Holm p", rows, text_columns=2)
        if not self.has_explained_holm:
            say(
                "Every try gives luck another chance, so Holm p is p raised to allow for the "
                "number of tries, and a winner needs a Holm p below {alpha}.",
                alpha=self.alpha,
            )
            self.has_explained_holm = True

    def sum_up(self) -> None:
        heading("All that we tried")
        self.show(last=len(self.tries))
        summary = tr(
            "Of {n} tries, {alone} had p below {alpha}. After Holm's adjustment for the number of "
            "tries, {adjusted} did. Report them all.",
            n=len(self.tries),
            alone=sum(each.result.p < self.alpha for each in self.tries.values()),
            adjusted=sum(p < self.alpha for p in self.adjusted_p().values()),
            alpha=self.alpha,
        )
        if len(self.tries) > self.planned:
            advice = tr(
                "We also chose tries after seeing results, so confirm any winner on new seeds, "
                "with --first-seed."
            )
            summary = sentences(summary, advice)
        conclude(summary)
