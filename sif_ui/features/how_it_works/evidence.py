"""The theory under test: on text that obeys it, and on real text."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator as Place

from sif_core.store.examples import EXAMPLES
from sif_core.wording import scientific, signed
from sif_paper import generative, hidden_words, laboratory
from sif_paper.hidden_words import Prediction, perplexity
from sif_paper.laboratory import A_GRID, Outcome
from sif_ui.features.how_it_works import evidence_charts as charts
from sif_ui.features.how_it_works import params
from sif_ui.features.how_it_works.model import alpha_slider, beta_slider
from sif_ui.features.how_it_works.run import COUNTS, Run
from sif_ui.features.how_it_works.step import Step, halves
from sif_ui.state import settings as s
from sif_ui.widgets import parts

_RIVALS = {"average": "the plain average", "W": "weights alone", "R": "removal alone"}
_CLEARLY = "“Clearly” means by two standard errors."


@lru_cache(maxsize=32)
def experiment(alpha: float, beta: float, length: int) -> Outcome:
    return laboratory.run(generative.simulate(generative.random_world(), alpha, beta, length))


def lab_verdict(found: Outcome) -> str:
    if not found.recovers:
        return "**Nothing is recovered** of the discourses: no variant clearly beats a guess."
    better, level = (
        " and ".join(name for rival, name in _RIVALS.items() if found.against(rival) == sign)
        for sign in (-1, 0)
    )
    ranking = f"SIF is **not clearly better** than {level}" if level else "**SIF clearly wins**"
    ranking = f"**SIF loses** to {better}" if better else ranking
    low, high = found.best_a
    if low == A_GRID[0] or high == A_GRID[-1]:
        peak = "It does as well at the edge of the chart as anywhere, so it has no clear best $a$."
    else:
        times = " to ".join(dict.fromkeys(f"{a / found.a:,.1f}" for a in (low, high)))
        peak = f"Its best $a$ is {times} times the theory's."
    return f"At the theory's $a$, {scientific(found.a)}, {ranking}. {peak}"


def _lab(_: Run) -> None:
    beside, picture = halves()
    alpha, beta = alpha_slider(beside), beta_slider(beside)
    length = beside.slider("Words in a sentence", 2, 100, **params.LENGTH.widget())
    found = experiment(alpha, beta, length)
    with picture:
        parts.chart(charts.recovery(found), "lab", "How well each variant recovers the discourse")
        st.markdown(lab_verdict(found))
    scores = (f"{name} **{signed(each.mean(), 3)}**" for name, each in found.at_theory.items())
    beside.markdown(
        f"At the theory's $a$: {', '.join(scores)}. The cosine of $u$ to the true c₀ is "
        f"**{signed(found.c0)}**."
    )
    beside.caption(f"W is weights alone, R removal alone, and WR both: SIF. {_CLEARLY}")


def _predicting(draw: Callable[[Run, Prediction, Place, Place], None]) -> Callable[[Run], None]:
    def drawn(run: Run) -> None:
        result = run.result

        def predict() -> Prediction | None:
            return hidden_words.predict(run.sentences, result.vectors, result.p, run.weights)

        with st.spinner("Predicting hidden words…"):
            found = result.derive("hidden words", predict)
        if found:
            draw(run, found, *halves())
        else:
            st.info(
                f"Too little text: this needs {2 * hidden_words.FEWEST_SENTENCES} different "
                "sentences, each with two words that have a vector and a count."
            )

    return drawn


def real_verdict(found: Prediction) -> str:
    context = {
        1: "The mixture **clearly beats p(w) alone**, so the rest of a sentence helps.",
        0: "The mixture is **not clearly better than p(w) alone**.",
        -1: "The mixture is **clearly worse than p(w) alone**.",
    }
    smoothing = {
        1: "Without the smoothing term, prediction is clearly worse.",
        0: "Leaving out the smoothing term makes no clear difference.",
        -1: "Without the smoothing term, prediction is clearly better.",
    }
    return f"{context[found.against(found.frequency)]} {smoothing[found.against(found.discourse)]}"


def _real(run: Run, found: Prediction, beside: Place, picture: Place) -> None:
    beside.latex(
        r"\Pr[w \mid \text{the rest}] = \alpha\, p(w) + (1 - \alpha) "
        r"\frac{\exp\langle c, v_w \rangle}{Z}"
    )
    beside.markdown(
        f"$c$ points along the weighted average of the other words. Fitted on {found.fitted_on:,} "
        f"sentences, **α\u00a0=\u00a0{found.alpha:.2f}**: the share of words put down to chance."
    )
    beside.markdown(
        f"The bars are for {len(found.mixture):,} words hidden in {found.scored_on:,} other "
        "sentences."
    )
    notes = [
        "This test is ours, not the paper's. Each model's length of $c$ is fitted too. Only the "
        f"{hidden_words.VOCABULARY:,} commonest words are hidden. {_CLEARLY}"
    ]
    if run.result.inputs.sentences.code in EXAMPLES:
        notes.append("These sentences were written for this app; **Benchmarks** has people's.")
    if run.result.inputs.frequencies.code == "corpus":
        notes.append("p(w) was counted on the hidden words too, which flatters it.")
    beside.caption(" ".join(notes))
    models = {
        "p(w) alone: α = 1": found.frequency,
        "no smoothing: α = 0": found.discourse,
        "the paper's mixture": found.mixture,
    }
    with picture:
        figure = charts.perplexities({name: perplexity(each) for name, each in models.items()})
        parts.chart(figure, "perplexity", "Three models' perplexity on held-out words")
        st.markdown(real_verdict(found))


def z_verdict(found: Prediction) -> str:
    (low, high), (least, most) = (np.percentile(z, [5, 95]) for z in (found.z_real, found.z_random))
    how = "nearly" if high < 1.25 * low else "roughly" if high < 5 * low else "far from"
    return (
        f"Z is **{how} constant**: for nine in ten of {len(found.z_real):,} hidden words it lies "
        f"between {low:,.2f} and {high:,.2f} times its median. For random directions, between "
        f"{least:,.2f} and {most:,.2f}."
    )


def _z(_: Run, found: Prediction, beside: Place, picture: Place) -> None:
    beside.latex(r"Z_c = \sum_w \exp\langle c, v_w \rangle")
    beside.markdown(
        "It would be constant if word vectors were spread evenly in all directions.\n\nHere $c$ "
        "is the rest of a real sentence, at the length that best predicts its hidden word, or a "
        "random direction of that length."
    )
    with picture:
        if found.length:
            parts.chart(charts.z_spread(found.z_real, found.z_random), "z", "The spread of Z")
            st.markdown(z_verdict(found))
        else:
            st.info("The rest of a sentence is no help here, so c is 0 and Z has nothing to vary.")


STEPS = {
    "lab": Step(
        "The model as a laboratory",
        "Generate 1,000 sentences from known discourses and a known c₀, then see how well each "
        "variant recovers them.",
        _lab,
        "Make the sentences long and c₀ strong. Chance averages out, and removal does more of the "
        "work.",
        {params.ALPHA: 0.2, params.BETA: 0.7, params.LENGTH: 100},
        lines=(1, 4),
    ),
    "real": Step(
        "Does the model fit real text?",
        "Hide one word of a sentence, and predict it from the rest, with and without the smoothing "
        "term $\\alpha\\, p(w)$.",
        _predicting(_real),
        "Take customer reviews. Do their words foretell each other as well as a caption's do?",
        {s.SENTENCES: "reviews", s.SENTENCE: 1},
        ("perplexity",),
        lines=(1,),
        needs=COUNTS,
        closer=Step(
            "Is Z really constant?",
            "The derivation takes Z to be the same for every discourse. Here it is worked out for "
            "each.",
            _predicting(_z),
            "Raise $a$ to 1, so that common words steer $c$. What becomes of the spread?",
            {s.A: 1.0},
            lines=(1,),
            needs=COUNTS,
        ),
    ),
}
