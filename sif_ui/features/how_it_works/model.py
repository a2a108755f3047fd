"""Why those formulas: the paper's model of text, and a laboratory that tests it."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator as Place

from sif_core.method.algorithm import sif_weight
from sif_core.method.settings import Settings
from sif_core.paper import generative, toy
from sif_core.pipeline import Result
from sif_core.wording import scientific
from sif_ui.features.how_it_works import model_charts as charts
from sif_ui.features.how_it_works import params
from sif_ui.features.how_it_works.step import Step
from sif_ui.text import signed
from sif_ui.widgets import parts
from sif_ui.widgets.charts import style
from sif_ui.widgets.charts.benchmarks import sweep

WALK_STEPS = 30
LAB_A = [float(f"{a:.2g}") for a in np.geomspace(1e-6, 1e-1, 26)]
_TAYLOR_Z = 10_000
_TAYLOR_WORDS = {"a rare word": 1e-5, "a common word": 1e-3}


def _alpha(place: Place) -> float:
    return place.slider(
        "α: the share of words that come by chance", 0.05, 0.95, step=0.05, **params.ALPHA.widget()
    )


def _beta(place: Place) -> float:
    return place.slider(
        "β: how far the discourse leans to c₀", 0.0, 0.95, step=0.05, **params.BETA.widget()
    )


def _walk(_: Result, beside: Place, picture: Place) -> None:
    beside.latex(r"\Pr[w \mid c_t] \propto \exp\langle c_t, v_w \rangle")
    beside.markdown(
        "The arrow is the discourse $c_t$, a latent variable on a random walk. Each circle is a "
        "word's chance under this log-linear model.\n\nIf $c_t$ hardly moves within a sentence, "
        "its MAP estimate is the **plain average** of the words' vectors."
    )
    vectors, n = toy.toy_world().vectors, len(toy.TOPIC_WORDS)
    discourses, probabilities, drawn = toy.random_walk(WALK_STEPS, params.WALK.get())
    emitted = [vectors.words[word] for word in drawn]
    figure = charts.walk(
        toy.TOPIC_WORDS, vectors.matrix[:n, :2], discourses, probabilities[:, :n], emitted
    )
    with picture:
        parts.chart(
            figure, "walk", "A discourse vector walking among words, and the words it emits"
        )


def _smoothing(_: Result, beside: Place, picture: Place) -> None:
    beside.latex(
        r"\Pr[w \mid c_s] = \alpha\, p(w) + (1 - \alpha) \frac{\exp\langle \tilde c_s, v_w "
        r"\rangle}{Z}"
    )
    beside.latex(r"\tilde c_s = \beta\, c_0 + (1 - \beta)\, c_s \qquad c_0 \perp c_s")
    beside.caption("$c_s$ is the sentence's topic. Z makes the probabilities add up to 1.")
    alpha, beta, world = _alpha(beside), _beta(beside), toy.toy_world()
    about = world.vectors.matrix[world.vectors.words.index("sea")]
    model = generative.emission(world, (about / np.linalg.norm(about))[None], alpha, beta)
    common = np.isin(world.vectors.words, toy.COMMON_WORDS)
    with picture:
        figure = charts.emission_bars(
            world.vectors.words, model.by_chance, model.by_discourse[0], common
        )
        parts.chart(figure, "emission", "Each word's probability, by its cause")
        st.markdown(
            f"In a toy sentence about the sea, **{model.probabilities[0, common].sum():.0%}** of "
            "the words are now common ones. SIF's weights undo α, and its removal undoes β."
        )


def _taylor(_: Result, beside: Place, picture: Place) -> None:
    alpha = _alpha(beside)
    a = generative.theory_a(alpha, _TAYLOR_Z)
    beside.latex(
        rf"a = \frac{{1 - \alpha}}{{\alpha Z}} = "
        rf"\frac{{{1 - alpha:.2f}}}{{{alpha:.2f} \times {_TAYLOR_Z}}} = \text{{{scientific(a)}}}"
    )
    beside.caption(f"Z, the sum of exp⟨c, v⟩ over all words, is taken to be {_TAYLOR_Z:,}.")
    with beside.expander("The derivation", type="compact"):
        st.markdown("With Z taken as constant, one word's log-likelihood is")
        st.latex(
            r"f_w(c) = \log\big[\alpha p(w) + (1 - \alpha)\, e^{\langle c, v_w \rangle} / Z\big]"
        )
        st.markdown("Its gradient at $c = 0$ is")
        st.latex(
            r"\frac{(1 - \alpha)/Z}{\alpha p(w) + (1 - \alpha)/Z}\, v_w = \frac{a}{a + p(w)}\, v_w"
        )
        st.markdown("So to first order, the sentence's log-likelihood is")
        st.latex(
            r"\text{constant} + \Big\langle c,\ \sum_{w \in s} \frac{a}{a + p(w)}\, v_w \Big\rangle"
        )
        st.markdown(
            "Among vectors of length 1, that is greatest along the sum: the weighted average."
        )
    inner, curves = np.linspace(-3, 3, 61), {}
    for name, p in _TAYLOR_WORDS.items():
        likelihood = generative.log_likelihood(inner, p, alpha, _TAYLOR_Z)
        curves[f"{name}, p = {scientific(p)}"] = (
            likelihood - likelihood[30],
            float(sif_weight(np.array(p), a)),
        )
    with picture:
        parts.chart(
            charts.tangents(inner, curves),
            "tangents",
            "Two words' log-likelihoods and their tangents",
        )
        st.markdown(
            "Each dotted tangent's slope is a / (a + p(w)). Far from 0 it leaves its curve: there "
            "the approximation is loose."
        )


@dataclass(frozen=True)
class Outcome:
    a: float
    at_theory: dict[str, float]  # variant → mean cosine to the true discourse
    curves: dict[str, dict[float, float]]
    c0: float


@lru_cache(maxsize=64)
def experiment(alpha: float, beta: float, length: int) -> Outcome:
    run = generative.simulate(generative.random_world(), alpha, beta, length)
    variants = Settings(run.a, c0_from="sentences").variants()
    at_theory = {name: run.recovery(settings) for name, settings in variants.items()}
    curves = {
        name: {
            a: run.recovery(replace(settings, a=a)) if "W" in name else at_theory[name]
            for a in LAB_A
        }
        for name, settings in variants.items()
    }
    return Outcome(run.a, at_theory, curves, run.c0_recovery())


def _lab(_: Result, beside: Place, picture: Place) -> None:
    alpha, beta = _alpha(beside), _beta(beside)
    length = beside.slider("Words in a sentence", 2, 100, **params.LENGTH.widget())
    with picture:
        with st.spinner("Generating 1,000 sentences…"):
            found = experiment(alpha, beta, length)
        theory = style.upright(found.a, style.MARK, "the theory's a", "solid")
        x_axis = style.log_axis("a", LAB_A[0], LAB_A[-1])
        figure = sweep(
            found.curves, style.METHODS, x_axis, "mean cosine to the truth", [theory], height=310
        )
        parts.chart(figure, "lab", "How well each variant recovers the true discourse")
        best = max(LAB_A, key=found.curves["WR"].__getitem__)
        st.markdown(
            f"WR is best at a = {scientific(best)}, **{best / found.a:.2g} times** the theory's "
            f"{scientific(found.a)}. The theory rests on a tangent, so it is only roughly right."
        )
    scores = ", ".join(f"{name} **{signed(score, 3)}**" for name, score in found.at_theory.items())
    beside.markdown(
        f"At the theory's a: {scores}. Algorithm 1 finds c₀ at a cosine of **{signed(found.c0)}**."
    )
    beside.caption("W is weighting alone, R is removal alone, and WR is both: SIF.")


STEPS = {
    "walk": Step(
        "Text as a random walk",
        "The paper imagines a discourse vector, what is being talked about, that drifts slowly and "
        "emits words. Here is a toy world of two dimensions.",
        _walk,
        "Press Play, or drag the slider. Then start another walk: the words differ, but stay near "
        "the arrow.",
        lambda: {params.WALK: params.WALK.get() + 1},
        ("latent variable", "random walk", "log-linear model", "maximum likelihood and MAP"),
    ),
    "smoothing": Step(
        "Two reasons for “the”",
        "Real text is full of words that ignore the topic. The paper lets a word in by chance (α), "
        "or for lying along a common discourse c₀ (β).",
        _smoothing,
        "Turn both terms down. The common words all but vanish, and the plain average would do.",
        lambda: {params.ALPHA: 0.05, params.BETA: 0.0},
    ),
    "taylor": Step(
        "From the likelihood to a",
        "A common word may have come by chance, so it is weak evidence of the topic. A Taylor "
        "expansion says how weak: that is its weight.",
        _taylor,
        "Let nine words in ten come by chance. Even the rare word loses half its weight.",
        lambda: {params.ALPHA: 0.9},
        ("Taylor expansion",),
    ),
    "lab": Step(
        "The model as a laboratory",
        "Generate 1,000 sentences from known discourses and a known c₀, then see how well each "
        "variant recovers them.",
        _lab,
        "Make the sentences long and c₀ strong. Chance averages out, and removal does more of the "
        "work.",
        lambda: {params.ALPHA: 0.2, params.BETA: 0.7, params.LENGTH: 100},
        ("cosine",),
    ),
}
