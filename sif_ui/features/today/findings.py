"""What the page says of the stored study, in Markdown. The tests check each claim."""

from collections.abc import Mapping

from sif_core.base.findings import Finding, Template
from sif_core.base.wording import listed, signed
from sif_paper.today import WORDS, Gain, Study
from sif_ui.features.today.figures import Contrasted, Removed

CONTRASTS = Template(
    "contrasts",
    "**SIF cannot see word order** ({sif[Word order]}), and it barely sees negation "
    "({sif[Negation]}).",
    "{name} gives those pairs {model[Word order]} and {model[Negation]}. Like SIF, it puts the "
    "swapped sentence nearer than the passive one, although only the passive means the same.",
)
COMMON_COMPONENTS = Template(
    "common_components",
    "**c₀ is large in {large:listed}.** Their unrelated sentences have mean cosines of "
    "{low:signed} to {high:signed}, and removal brings them within {after:.2f} of zero.",
    "**It is small in MiniLM**, whose mean goes from {small.before.mean:signed} to "
    "{small.after.mean:signed}.",
)
COST = Template(
    "cost",
    "**For accuracy, use a model like MiniLM**: {minilm.spearman:.1f} against SIF's "
    "{sif.spearman:.1f} here, and {minilm_search:.1f} against {sif_search:.1f} in search.",
    "**For speed, or as the baseline to beat, use SIF.** It takes {time} a sentence and beats "
    "plain BERT and DistilGPT2. MiniLM takes about {ratio:,g} times as long.",
)
# In the advice, the numbers are those of the step that the charts show.
_EFFECTS = "Search {search}. Similarity {similarity}."
REMOVE = Template("remove", "If c₀ is large, remove it", _EFFECTS, tone="good")
OTHER_STEP = Template("other step", "{step}", _EFFECTS, tone="good")
THRESHOLD = Template(
    "threshold",
    "Then set a new threshold",
    "E5's goes from {old.threshold:.2f} to **{new.threshold:.2f}**, and rejects "
    "{new.rejected:.0%} of the queries that have no answer, against {old.rejected:.0%} before. The "
    "old one would keep {new.kept_by_old_threshold:.0%} of the good queries.",
)
STOP = Template(
    "stop",
    "Trained on pairs? Stop there",
    "E5 and MiniLM were trained to compare texts. Weights or more directions never beat removing "
    "c₀ alone for them, and can do harm. MiniLM has almost no c₀, so it needs no change.",
    tone="bad",
)


def cosine_text(cosine: float) -> str:
    """Two decimals, or as many as it takes to tell a cosine from 1."""
    return signed(cosine, next((n for n in (2, 3, 4, 5) if round(cosine, n) < 1), 2))


def duration(seconds: float) -> str:
    amount, unit = (seconds * 1e3, "ms") if seconds >= 1e-3 else (seconds * 1e6, "µs")
    return f"{_two_digits(amount):,g} {unit}"


def _two_digits(number: float) -> float:
    return float(f"{number:.2g}")


def contrasts(sif: Contrasted, model: Contrasted) -> Finding:
    first, second = ({k: cosine_text(c) for k, c in each.cosines.items()} for each in (sif, model))
    return CONTRASTS.fill(sif=first, model=second, name=model.name)


def common_components(rows: Mapping[str, Removed]) -> Finding:
    large = [row for code, row in rows.items() if code != "minilm"]
    return COMMON_COMPONENTS.fill(
        large=[row.label for row in large],
        low=min(row.before.mean for row in large),
        high=max(row.before.mean for row in large),
        after=max(abs(row.after.mean) for row in large),
        small=rows["minilm"],
    )


def cost(study: Study) -> Finding:
    glove, model = study.models[WORDS], study.models["minilm"]
    sif, minilm = glove.scores["WR"], model.scores["average"]
    return COST.fill(
        sif=sif,
        minilm=minilm,
        sif_search=glove.search["WR"].points,
        minilm_search=model.search["average"].points,
        time=duration(sif.seconds),
        ratio=_two_digits(minilm.seconds / sif.seconds),
    )


def advice(study: Study, step: str, name: str) -> list[Finding]:
    models, e5 = study.models.values(), study.models["e5"].search
    effects = {
        "search": _effects({each.label: each.search[step] for each in models}),
        "similarity": _effects({each.label: each.scores[step] for each in models}),
    }
    return [
        (REMOVE if step == "R" else OTHER_STEP).fill(step=name, **effects),
        THRESHOLD.fill(old=e5["average"], new=e5[step]),
        STOP.fill(),
    ]


def _effects(gains: Mapping[str, Gain]) -> str:
    """The models whose scores clearly change, with the changes."""
    clauses = []
    for effect, verb in (("helps", "improves"), ("hurts", "falls")):
        changed = {name: each.gain for name, each in gains.items() if each.effect == effect}
        if names := [f"{name} ({signed(x, 1, plus=True)})" for name, x in changed.items()]:
            clauses.append(f"{verb} for {listed(names)}")
    return ", and ".join(clauses) or "hardly changes"
