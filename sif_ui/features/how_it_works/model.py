"""Why those formulas: the paper's model of text."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator as Place

from sif_core.method.algorithm import sif_weight
from sif_core.wording import scientific
from sif_paper import generative, toy
from sif_ui.features.how_it_works import model_charts as charts
from sif_ui.features.how_it_works import params
from sif_ui.features.how_it_works.run import Run
from sif_ui.features.how_it_works.step import Step, halves
from sif_ui.text import codes
from sif_ui.widgets import parts
from sif_ui.widgets.charts import style

WALK_STEPS = 30
_NEAR_THE_SEA = 9  # the toy's first topic words: the rest would crowd the chart
_TAYLOR_Z = 10_000
_TAYLOR_WORDS = {"a rare word": 1e-5, "a common word": 1e-3}


def alpha_slider(place: Place) -> float:
    return place.slider(
        "α: the share of words that come by chance", 0.05, 0.95, step=0.05, **params.ALPHA.widget()
    )


def beta_slider(place: Place) -> float:
    return place.slider(
        "β: how far the discourse leans to c₀", 0.0, 0.95, step=0.05, **params.BETA.widget()
    )


def _walk(_: Run) -> None:
    beside, picture = halves()
    beside.latex(r"\Pr[w \mid c_t] \propto \exp\langle c_t, v_w \rangle")
    beside.markdown(
        "The arrow is the discourse $c_t$, a latent variable on a random walk.\n\nEach circle is a "
        "word's chance under this log-linear model: greatest where the arrow points.\n\nWe see "
        "only the words. To embed a sentence is to guess its arrow."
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


def _sentence(beside: Place, prior: int = 0, crowded: bool = False) -> toy.Estimate:
    found = toy.estimate(
        beside.slider("Words heard", 1, 30, **params.WORDS.widget()), prior, crowded
    )
    beside.markdown(codes(found.words))
    return found


def _estimate(_: Run) -> None:
    beside, picture = halves()
    beside.latex(
        r"\log \Pr[s \mid c] = \Big\langle c,\ \sum_{w \in s} v_w \Big\rangle - |s| \log Z_c"
    )
    beside.markdown(
        "$Z_c$ makes the words' chances add up to 1. If it is the same for every $c$, the best $c$ "
        "points along the sum."
    )
    found = _sentence(beside, crowded=params.CROWDED.get())
    beside.toggle(f"Give “{toy.CROWDED}” {toy.SYNONYMS} synonyms", **params.CROWDED.widget())
    apart = toy.degrees_apart(found.most_likely, found.average)
    with picture:
        curves = {"likelihood": (found.log_likelihood, style.AFTER, "solid")}
        figure = charts.round_the_circle(curves, found.average, "the average")
        parts.chart(figure, "estimate", "How likely the words are under each discourse")
        peak = "**at the average**" if apart < 0.5 else f"**{apart:.0f}° from the average**"
        z = "is constant" if found.z_ratio < 1.01 else f"varies {found.z_ratio:.0f}-fold"
        st.markdown(f"Of {len(toy.ANGLES)} discourses tried, the likeliest is {peak}. $Z_c$ {z}.")


def _map(_: Run) -> None:
    beside, picture = halves()
    beside.latex(r"c_{\text{MAP}} = \arg\max_c\ \Pr[s \mid c]\ \Pr[c]")
    label = f"The prior's pull towards “{toy.EXPECTED}”, in words"
    found = _sentence(beside, beside.slider(label, 0, 10, **params.PRIOR.widget()))
    apart = toy.degrees_apart(found.most_probable, found.most_likely)
    curves = {
        "prior": (found.log_prior, style.BEFORE, "dot"),
        "likelihood": (found.log_likelihood, style.AFTER, "solid"),
        "their product": (found.log_prior + found.log_likelihood, style.WORD2VEC, "dash"),
    }
    with picture:
        figure = charts.round_the_circle(curves, found.most_probable, "MAP")
        parts.chart(figure, "map", "The prior, the likelihood and their product")
        st.markdown(
            "MAP and maximum likelihood **agree**."
            if apart < 1
            else f"The prior pulls MAP **{apart:.0f}° away** from maximum likelihood."
        )


def _smoothing(_: Run) -> None:
    beside, picture = halves()
    beside.latex(
        r"\Pr[w \mid c_s] = \alpha\, p(w) + (1 - \alpha) \frac{\exp\langle \tilde c_s, v_w "
        r"\rangle}{Z}"
    )
    beside.latex(r"\tilde c_s = \beta\, c_0 + (1 - \beta)\, c_s \qquad c_0 \perp c_s")
    beside.caption(
        "$c_s$ is the sentence's topic. Z makes the probabilities add up to 1. Words "
        "far from the topic are not drawn."
    )
    alpha, beta, world = alpha_slider(beside), beta_slider(beside), toy.toy_world()
    about = world.vectors.matrix[world.vectors.words.index("sea")]
    model = generative.emission(world, (about / np.linalg.norm(about))[None], alpha, beta)
    common = np.isin(world.vectors.words, toy.COMMON_WORDS)
    with picture:
        drawn = np.flatnonzero(common | (np.arange(len(common)) < _NEAR_THE_SEA))
        words = [world.vectors.words[i] for i in drawn]
        figure = charts.emission_bars(
            words, model.by_chance[drawn], model.by_discourse[0, drawn], common[drawn]
        )
        parts.chart(figure, "emission", "Each word's probability, by its cause")
        st.markdown(
            f"In a toy sentence about the sea, **{model.probabilities[0, common].sum():.0%}** of "
            "the words are now common ones. SIF's weights answer α, and its removal β."
        )


def _taylor(_: Run) -> None:
    beside, picture = halves()
    beside.markdown("With $Z$ held constant, one word's log-likelihood is")
    beside.latex(r"\log\big[\alpha\, p(w) + (1 - \alpha)\, e^{\langle c, v_w \rangle} / Z\big]")
    beside.markdown("Its gradient at $c = 0$ is the word's vector times its weight:")
    beside.latex(
        r"\frac{(1 - \alpha)/Z}{\alpha\, p(w) + (1 - \alpha)/Z}\, v_w = \frac{a}{a + p(w)}\, v_w"
    )
    beside.markdown(
        "Add up these tangents over the sentence. Among vectors $c$ of length 1, the total is "
        "greatest along the **weighted average**, with"
    )
    alpha = alpha_slider(picture)
    a = generative.theory_a(alpha, _TAYLOR_Z)
    beside.latex(
        rf"a = \frac{{1 - \alpha}}{{\alpha Z}} = "
        rf"\frac{{{1 - alpha:.2f}}}{{{alpha:.2f} \times {_TAYLOR_Z}}} = \text{{{scientific(a)}}}"
    )
    inner, curves = np.linspace(-3, 3, 61), {}
    for name, p in _TAYLOR_WORDS.items():
        likelihood = generative.log_likelihood(inner, p, alpha, _TAYLOR_Z)
        curves[f"{name}, p = {scientific(p)}"] = (
            likelihood - likelihood[30],
            float(sif_weight(np.array(p), a)),
        )
    with picture:
        figure = charts.tangents(inner, curves)
        parts.chart(figure, "tangents", "Two words' log-likelihoods and their tangents")
        st.markdown("A dotted tangent's slope is the word's weight. It holds only near 0.")


STEPS = {
    "walk": Step(
        "Text as a random walk",
        "The paper imagines a discourse vector, what is being talked about, that drifts slowly and "
        "emits words. Here is a toy world of two dimensions.",
        _walk,
        "Press Play, or drag the slider. Then start another walk, and watch its words.",
        {params.WALK: lambda seed: seed + 1},
        ("latent variable", "random walk", "log-linear model"),
        lines=(2,),
    ),
    "estimate": Step(
        "The best guess is the average",
        "Suppose that the discourse stands still for one sentence. Try every direction, and ask "
        "under which its words are likeliest.",
        _estimate,
        "Crowd the vocabulary on one side, so that $Z_c$ varies. The average is no longer best.",
        {params.CROWDED: True, params.WORDS: 20},
        ("maximum likelihood",),
        lines=(2,),
        closer=Step(
            "MAP against maximum likelihood",
            "MAP also weighs what was expected beforehand. With a prior that favours no direction, "
            "the two are the same.",
            _map,
            "Hear 30 words. The more evidence there is, the less the prior matters.",
            {params.WORDS: 30, params.PRIOR: 2},
            ("MAP",),
            lines=(2,),
        ),
    ),
    "smoothing": Step(
        "Two reasons for “the”",
        "Real text is full of words that ignore the topic. The paper lets a word in by chance (α), "
        "or for lying along a common discourse c₀ (β).",
        _smoothing,
        "Turn both terms down. The common words all but vanish, and the plain average would do.",
        {params.ALPHA: 0.05, params.BETA: 0.0},
        lines=(1, 4),
    ),
    "taylor": Step(
        "From the likelihood to the weight",
        "A common word may have come by chance, so it is weak evidence of the topic. A Taylor "
        "expansion says how weak.",
        _taylor,
        "Let nine words in ten come by chance. Even the rare word loses half its weight.",
        {params.ALPHA: 0.9},
        ("Taylor expansion",),
        lines=(1,),
    ),
}
