"""What a step is made of, and the frame that every step is drawn in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from sif_ui.features.how_it_works import listing, params
from sif_ui.features.how_it_works.run import Needs, Run
from sif_ui.state.params import Param
from sif_ui.state.visitor import visitor

TERMS = {
    "latent variable": "A quantity that a model assumes but that nobody observes. Here it is what "
    "the text is about; we see only the words.",
    "log-linear model": "One in which the logarithm of a probability is a dot product, up to a "
    "constant. A word whose vector points further along the discourse is exponentially likelier.",
    "random walk": "A path on which each position is the last one plus a small random step.",
    "maximum likelihood": "Choosing the value under which the observed words are likeliest.",
    "MAP": "Maximum a posteriori: the value with the greatest likelihood × prior. The prior says "
    "how probable each value was before any word was seen.",
    "Taylor expansion": "Replacing a curve, near one point, by a polynomial. To first order, that "
    "is its tangent line.",
    "first singular vector": "The direction along which some vectors have the greatest total "
    "squared length: their first principal component, except that their mean is not subtracted.",
    "autoencoder": "A network trained to reproduce its input through a narrow layer.",
    "Pearson's r": "How nearly two lists of numbers lie on one straight line: 1 on a rising line, "
    "0 for no linear relation, −1 on a falling one. The paper prints it × 100.",
    "cosine": "Of the angle between two vectors: 1 if they point the same way, 0 at right angles, "
    "−1 if they are opposed.",
    "perplexity": "A model with perplexity 1,000 is, on average, as unsure as a fair choice among "
    "1,000 words. Lower is better.",
    "PMI": "Pointwise mutual information: the logarithm of how many times more often two words "
    "occur together than they would by chance.",
}

Setup = Mapping[Param[Any], Any]  # a value, or a function of the present one


@dataclass(frozen=True)
class Step:
    title: str
    idea: str
    draw: Callable[[Run], None]
    to_try: str = ""
    setup: Setup = field(default_factory=dict)
    terms: tuple[str, ...] = ()
    lines: tuple[int, ...] = ()  # of Algorithm 1, that it carries out or explains
    needs: Needs = field(default_factory=Needs)
    about: str = "A simulation, with made-up word vectors"  # the caption, if it uses nothing
    closer: "Step | None" = None  # an optional second look, which Next passes over


def halves() -> Any:
    """The two columns of a step: its formulas and controls, and its picture."""
    return st.columns([10, 11], gap="medium")


def show(step: Step, run: Run, closer: Step | None) -> None:
    """`closer` is the closer look on offer, which may be the step itself."""
    if step.lines:
        listing.strip(step.lines)
    with st.container(key="idea"):
        st.markdown(step.idea)
    if run.notes:
        st.caption(":material/info: " + " ".join(run.notes))
    step.draw(run)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="extras"):
        for term in step.terms:
            with st.popover(term, type="tertiary", icon=":material/help:"):
                st.markdown(TERMS[term])
        if closer:
            st.space("stretch")
            st.toggle(f"A closer look: **{closer.title}**", **params.CLOSER.widget())
    _try_this(step)


def _try_this(step: Step) -> None:
    if not (step.to_try or _undoable()):
        return
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="try"):
        if step.to_try:
            st.markdown(f"**Try this.** {step.to_try}", width="stretch")
            st.button("Set it up", on_click=_set_up, args=(step.setup,))
        else:
            st.markdown("**Set it up** has changed some of your settings.")
        if _undoable():
            st.button("Undo", on_click=_undo, help="Put back all that **Set it up** has replaced.")


def _replaced() -> dict[Param[Any], tuple[Any, Any]]:
    """The old value and the new, of all that was set up since the last undo. It is in no link."""
    return visitor().values.setdefault((params.STEP.page, "replaced"), {})


def _undoable() -> dict[Param[Any], Any]:
    """What each replaced value was, unless the visitor has since chosen another."""
    replaced = _replaced().items()
    return {param: old for param, (old, new) in replaced if old != new == param.get()}


def _set_up(setup: Setup) -> None:
    earlier = _undoable()
    for param, value in setup.items():
        new = value(param.get()) if callable(value) else value
        _replaced()[param] = (earlier.get(param, param.get()), new)
        param.set(new)


def _undo() -> None:
    for param, old in _undoable().items():
        param.set(old)
    _replaced().clear()
