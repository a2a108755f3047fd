"""What a step is made of, and the frame that every step is drawn in."""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sif_core.pipeline import Result
from sif_ui.state.params import Param

TERMS = {
    "latent variable": "A quantity that a model assumes but that nobody observes. Here it is what "
    "the text is about; we see only the words.",
    "log-linear model": "One in which the logarithm of a probability is a dot product, up to a "
    "constant. A word whose vector points further along the discourse is exponentially likelier.",
    "random walk": "A path on which each position is the last one plus a small random step.",
    "maximum likelihood and MAP": "Maximum likelihood picks the value under which the "
    "observed words are likeliest. MAP also weighs a prior belief; if no direction is "
    "favoured, they agree.",
    "Taylor expansion": "Replacing a curve, near one point, by a polynomial. To first order, that "
    "is its tangent line.",
    "first principal component": "The direction along which some vectors have the greatest total "
    "squared length. Ordinary PCA subtracts their mean first; SIF does not.",
    "Pearson's r": "How nearly two lists of numbers lie on one straight line: 1 on a rising line, "
    "0 for no linear relation. The paper scores cosines against people's ratings with it.",
    "cosine": "Of the angle between two vectors: 1 if they point the same way, 0 at right angles, "
    "−1 if they are opposed.",
}


@dataclass(frozen=True)
class Step:
    title: str
    idea: str
    draw: Callable[[Result, DeltaGenerator, DeltaGenerator], None]  # beside, picture
    to_try: str
    setup: Callable[[], dict[Param[Any], Any]]  # the values that the step's button sets
    terms: tuple[str, ...] = ()


def show(step: Step, result: Result) -> None:
    st.markdown(step.idea)
    beside, picture = st.columns([9, 11], gap="medium")
    step.draw(result, beside, picture)
    for term in step.terms:
        with beside.expander(f"What is meant by “{term}”?", type="compact"):
            st.markdown(TERMS[term])
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="try"):
        st.markdown(f"**Try this.** {step.to_try}")
        st.button("Set it up", on_click=_set_up, args=(step,))


def _set_up(step: Step) -> None:
    for param, value in step.setup().items():
        param.set(value)


@cache
def _excerpt(function: Callable[..., object], markers: tuple[str, ...]) -> str:
    """The lines of a function that hold these markers, read from the source: they cannot drift."""
    lines = inspect.getsource(function).splitlines()
    found = "\n".join(next(line for line in lines if marker in line) for marker in markers)
    module = function.__module__.removeprefix("sif_core.").replace(".", "/")
    return f"# from {function.__name__}() in {module}.py\n{textwrap.dedent(found)}"


def source(place: DeltaGenerator, function: Callable[..., object], *markers: str) -> None:
    place.code(_excerpt(function, markers), wrap_lines=True)
