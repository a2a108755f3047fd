"""Algorithm 1 as formulas, and as the source that the lesson runs."""

import ast
import inspect
from collections.abc import Callable, Collection
from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator as Place

from sif_core.method import algorithm

INPUT = 0  # in place of a line's number
LINES: tuple[tuple[str, Callable[..., object]], ...] = (
    (r"s,\ v_w,\ p(w)", algorithm.algorithm_1),
    (r"\text{weight}(w) = \frac{a}{a + p(w)}", algorithm.sif_weight),
    (r"v_s = \frac{1}{|s|} \sum_{w \in s} \text{weight}(w)\, v_w", algorithm.weighted_average),
    (r"u = \text{first singular vector}", algorithm.first_singular_vector),
    (r"v_s \leftarrow v_s - u\,u^\top v_s", algorithm.remove),
)


@cache
def _lines(function: Callable[..., object]) -> tuple[str, ...]:
    """A function's source, without its type annotations and docstring."""
    text = inspect.getsource(function)
    (definition,) = (node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef))
    first = definition.body[bool(ast.get_docstring(definition))]
    header = f"def {definition.name}({', '.join(inspect.signature(function).parameters)}):"
    return (header, *text.splitlines()[first.lineno - 1 :])


def source(place: Place, function: Callable[..., object], now: int | None = None) -> None:
    """`now` marks one line of the body, counted from 1."""
    lines = [line + "  # ← now" * (i == now) for i, line in enumerate(_lines(function))]
    place.code("\n".join(lines), wrap_lines=True)


def whole() -> None:
    """Every line's formula, beside its source."""
    with st.container(key="listing", gap="xxsmall"):
        for number, (formula, function) in enumerate(LINES):
            left, right = st.columns([5, 9], vertical_alignment="center")
            if number == INPUT:
                left.markdown(
                    "**Input:** sentences $s$, a vector $v_w$ and a frequency $p(w)$ for each "
                    "word, and a small number $a$."
                )
            else:
                of_all = r"\text{ of all } v_s" * (function is algorithm.first_singular_vector)
                left.markdown(rf"`{number}` &ensp; $\displaystyle {formula}{of_all}$")
            source(right, function)


def strip(current: Collection[int]) -> None:
    """The whole algorithm in one row, with the lines that this step is about marked."""
    with st.container(horizontal=True, gap="xxsmall", key="strip"):
        for number, (formula, _) in enumerate(LINES):
            marked, name = number in current, number or "Input"
            with st.container(key=f"line-{'now' if marked else 'other'}-{number}", width="content"):
                st.markdown(f"`{'▸ ' * marked}{name}` &nbsp;${formula}$")
