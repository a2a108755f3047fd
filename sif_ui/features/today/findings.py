"""The sentences under the charts, and the advice. Each is Markdown, written from the figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sif_core.neural.models import MODELS
from sif_core.wording import listed, signed
from sif_paper.today import WORDS, WORTHWHILE, Contrast, Measured, Score, Study
from sif_ui.features.today.figures import Contrasted, Removed

STEPS = {
    "WR": "Both steps",
    "W": "Weights alone",
    "R": "Removing c₀ alone",
    "abtt": "Removing 8 directions",
}
LARGE_SHARE = 0.25  # of the energy: a c₀ worth the name
SEEN = 0.15  # of the way from a copy's cosine to that of unrelated sentences
APART = 5.0  # points between two models; on these pairs, a gain's interval is ±4 at most
RESCALED = 0.2  # a fall in the cosine of unrelated sentences that changes how cosines read


def change(points: float) -> str:
    return signed(points, 1, plus=True)


def kind(code: str) -> str:
    if code == WORDS:
        return "word vectors"
    return "trained on pairs" if MODELS[code].trained_on_pairs else "language model"


def contrasts(pairs: Sequence[Contrast], sif: Contrasted, model: Contrasted) -> str:
    kinds = [pair.kind for pair in pairs]
    swapped, passive, negated = map(kinds.index, ("Word order", "Passive", "Negation"))

    def sees(each: Contrasted, row: int) -> str:
        cosine = each.cosines[row]
        moved = (1 - cosine) / max(1e-9, 1 - each.unrelated)  # of the way to unrelated sentences
        how = "cannot see" if cosine > 1 - 1e-5 else "barely sees" if moved < SEEN else "sees"
        return f"{each.name} **{how}** it ({cosine_text(cosine)})"

    fooled = [each.name for each in (sif, model) if each.cosines[swapped] > each.cosines[passive]]
    who = ("Neither puts", f"Only {''.join(fooled)} puts", "Both put")[len(fooled)]
    return (
        f"Word order: {sees(sif, swapped)}, and {sees(model, swapped)}. "
        f"Negation: {sees(sif, negated)}, and {sees(model, negated)}. "
        f"{who} the swapped sentence nearer than the passive, which means the same."
    )


def cosine_text(cosine: float) -> str:
    """Two decimals, or as many as it takes to tell a cosine from 1."""
    return signed(cosine, next((n for n in (2, 3, 4, 5) if round(cosine, n) < 1), 2))


def common_components(rows: Sequence[Removed]) -> str:
    large = [row for row in rows if row.share >= LARGE_SHARE]
    small = [row for row in rows if row.share < LARGE_SHARE]

    def span(values: Iterable[float]) -> str:
        ends = sorted(values)
        return " to ".join(dict.fromkeys((signed(ends[0]), signed(ends[-1]))))

    said = []
    if large:
        said.append(
            f"**c₀ is large in {listed(row.label for row in large)}**, where unrelated sentences "
            f"have a mean cosine of {span(row.before.mean for row in large)}. After removal it is "
            f"{span(row.after.mean for row in large)}."
        )
    if small:
        said.append(
            f"**It is small in {listed(row.label for row in small)}**: "
            f"{span(row.before.mean for row in small)} before, and "
            f"{span(row.after.mean for row in small)} after."
        )
    return " ".join(said) if large else " ".join(said).replace("It is", "c₀ is")


def _gains(study: Study, codes: Iterable[str], step: str) -> str:
    models = [study.models[code] for code in codes]
    return listed(f"{each.label} ({change(each.scores[step].gain)})" for each in models)


def _having(study: Study, step: str, effect: str) -> list[str]:
    return [code for code, each in study.models.items() if each.scores[step].effect == effect]


def steps(study: Study, step: str) -> str:
    verbs = {"helps": "A clear gain", "hurts": "A clear loss", "little": "Little or no change"}
    return " ".join(
        f"**{verb}** for {_gains(study, codes, step)}."
        for effect, verb in verbs.items()
        if (codes := _having(study, step, effect))
    )


def cost(study: Study) -> str:
    sif = study.models[WORDS].scores["WR"]
    said = f"SIF on GloVe scores **{sif.spearman:.1f}** in {duration(sif.seconds)} a sentence."
    if behind := [
        each.label
        for code, each in study.models.items()
        if code != WORDS and each.scores["average"].spearman < sif.spearman - APART
    ]:
        said += f" That is better than plain {listed(behind)}."
    if not (best := _cheapest_better(study)):
        return f"{said} No transformer here does clearly better."
    own = best.scores["average"]
    return (
        f"{said} The cheapest model to do clearly better is {best.label}: "
        f"**{own.spearman - sif.spearman:.0f} points more, for {_times(own, sif)} the time**."
    )


def verdict(study: Study) -> str:
    sif, best = study.models[WORDS].scores["WR"], _cheapest_better(study)
    if best is None:
        return "**Use SIF**: no transformer here does clearly better."
    own = best.scores["average"]
    use = f"**For accuracy, use a model like {best.label}**: {own.spearman:.1f} against SIF's "
    use += f"{sif.spearman:.1f}."
    if own.seconds < 2 * sif.seconds:
        return f"{use} SIF is not even much faster."
    return (
        f"{use} **For speed, or as the baseline to beat, use SIF**: {best.label} takes "
        f"{_times(own, sif)} as long."
    )


def _cheapest_better(study: Study) -> Measured | None:
    bar = study.models[WORDS].scores["WR"].spearman + APART
    ahead = [
        each
        for code, each in study.models.items()
        if code != WORDS and each.scores["average"].spearman > bar
    ]
    return min(ahead, key=lambda each: each.scores["average"].seconds, default=None)


def _times(slow: Score, fast: Score) -> str:
    return f"about {float(f'{slow.seconds / fast.seconds:.2g}'):,g} times"


def duration(seconds: float) -> str:
    amount, unit = (seconds * 1e3, "ms") if seconds >= 1e-3 else (seconds * 1e6, "µs")
    return f"{float(f'{amount:.2g}'):,g} {unit}"


@dataclass(frozen=True)
class Advice:
    title: str
    rule: str
    head: list[str]
    rows: list[list[str]]  # the evidence, a model a row

    @property
    def table(self) -> str:
        lines = [["", *self.head], [":--", *["--:"] * len(self.head)], *self.rows]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines) if self.rows else ""


def advice(study: Study) -> list[Advice]:
    """A rule is given only if every model measured bears it out."""
    compares = {code for code in study.models if code in MODELS and MODELS[code].trained_on_pairs}
    removals = {*_having(study, "R", "helps"), *_having(study, "abtt", "helps")}
    helped = [code for code in study.models if code in removals]
    unmoved = [code for code in _having(study, "R", "little") if code not in helped]
    return [
        _helps(study, helped, set(study.models) - compares),
        _rescales(study, unmoved, compares),
        _hurts(study, compares),
    ]


def _helps(study: Study, helped: list[str], untrained: set[str]) -> Advice:
    rule = "Removal clearly helped no model here."
    if helped and set(helped) == untrained:
        rule = "If your vectors were **never trained to compare sentences**, remove c₀."
    elif helped:
        rule = "It helped these models, which their training does not single out. Test on yours."
    models = [study.models[code] for code in helped]
    further = {"WR": "SIF's weights", "abtt": "more directions"}
    better = [
        name
        for step, name in further.items()
        if models and all(m.scores[step].gain > m.scores["R"].gain + WORTHWHILE for m in models)
    ]
    if better:
        rule += f" Then try {' or '.join(better)}."
    return _with_gains(study, "Removal helps", rule, helped, ["R", "WR", "abtt"])


def _with_gains(study: Study, title: str, rule: str, codes: list[str], steps: list[str]) -> Advice:
    short = {"R": "c₀ out", "W": "Weights", "WR": "Both steps", "abtt": "Top 8 out"}
    models = [study.models[code] for code in codes]
    rows = [[each.label, *(_gain(each.scores[step]) for step in steps)] for each in models]
    return Advice(title, rule, [short[step] for step in steps], rows)


def _gain(score: Score) -> str:
    return change(score.gain) if score.effect == "little" else f"**{change(score.gain)}**"


def _rescales(study: Study, unmoved: list[str], compares: set[str]) -> Advice:
    evidence, rescaled = [], False
    for each in (study.models[code] for code in unmoved):
        before, after = each.scores["average"], each.scores["R"]
        rescaled |= before.unrelated - after.unrelated >= RESCALED
        cosines = f"{signed(before.unrelated)} → {signed(after.unrelated)}"
        evidence.append([each.label, change(after.gain), cosines])
    rule = "For no model here does removal change the scale but not the score."
    if rescaled:
        trained = "was **trained to compare sentences**" * (set(unmoved) <= compares)
        rule = (
            f"If your model {trained or 'is like these'}, but its cosines are all high, remove c₀ "
            "to make them readable. Do not expect a better ranking."
        )
    return Advice("It only rescales", rule, ["c₀ out", "Mean cosine"], evidence)


def _hurts(study: Study, compares: set[str]) -> Advice:
    hurt = {step: codes for step in STEPS if (codes := _having(study, step, "hurts"))}
    rule = "Nothing tried here clearly hurt any model."
    if hurt and "R" not in hurt and all(set(codes) <= compares for codes in hurt.values()):
        rule = (
            "With a model **trained to compare sentences**, stop at c₀. Going further can take "
            "meaning out too."
        )
    elif hurt:
        rule = "These changes did harm. Test on your own data before you keep one."
    codes = [code for code in study.models if any(code in each for each in hurt.values())]
    return _with_gains(study, "It hurts", rule, codes, list(hurt))
