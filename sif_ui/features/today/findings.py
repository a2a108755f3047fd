"""What the page says of the stored study, in Markdown. The tests check each claim."""

from collections.abc import Mapping

from sif_core.findings import Finding, Template
from sif_core.wording import signed
from sif_paper.today import WORDS, Study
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
# In the advice, `similarity` and `search` hold each model's scores after removing c₀ alone.
REMOVE = Template(
    "remove",
    "If c₀ is large, remove it",
    "Search improves for GloVe ({search[glove].gain:change1}), BERT ({search[bert].gain:change1}) "
    "and E5 (**{search[e5].gain:change1}**), although E5's similarity score does not "
    "({similarity[e5].gain:change1}). DistilGPT2 needs 8 directions removed.",
    tone="good",
)
THRESHOLD = Template(
    "threshold",
    "Then set a new threshold",
    "E5's falls from {old.threshold:.2f} to **{search[e5].threshold:.2f}**, and rejects "
    "{search[e5].rejected:.0%} of the queries that have no answer, up from {old.rejected:.0%}. The "
    "old one would keep only {search[e5].kept_by_old_threshold:.0%} of the good queries.",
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


def advice(study: Study) -> list[Finding]:
    values = {
        "similarity": {code: each.scores["R"] for code, each in study.models.items()},
        "search": {code: each.search["R"] for code, each in study.models.items()},
        "old": study.models["e5"].search["average"],
    }
    return [template.fill(**values) for template in (REMOVE, THRESHOLD, STOP)]
