"""The sidebar. Each control takes effect on the view in front, or is disabled with the reason."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from sif_core.method.removals import REMOVALS
from sif_core.method.settings import FEW_SENTENCES, MAX_COMPONENTS
from sif_core.method.weights import WEIGHTINGS
from sif_core.pipeline import Result
from sif_core.sources import WordSource
from sif_core.wording import scientific
from sif_ui.state import models, sources
from sif_ui.state import settings as s
from sif_ui.state.settings import A_STOPS
from sif_ui.state.visitor import visitor
from sif_ui.text import code
from sif_ui.widgets.parts import pick

C0_NAMES = {"auto": "Auto", "sentences": "Sentences", "language": "Language"}

# Controls are named after their URL parameters.
WEIGHTS = ("a", "weighting", "frequencies")
REMOVAL = ("remove", "c0_from", "removal", "components")
EVERY = ("sentences", "vectors", *WEIGHTS, *REMOVAL)


@dataclass(frozen=True)
class Controls:
    """How a view departs from the sidebar's own rules, which follow the chosen settings."""

    disabled: Mapping[str, str] = field(default_factory=dict)  # control → why it has no effect
    live: tuple[str, ...] = ()  # these act even where the chosen settings would not use them

    def disable(self, reason: str, *names: str) -> "Controls":
        return Controls(dict.fromkeys(names, reason) | dict(self.disabled), self.live)


def idle_controls(result: Result, controls: Controls) -> dict[str, str]:
    """Control → why it has no effect: because of the source, the view, or another setting."""
    settings, source, unused = result.settings, result.source, {}
    if "a" not in settings.weigher.uses:
        unused["a"] = f"The weighting “{settings.weigher.label}” takes no a from you."
    if not settings.n_components:
        unused |= dict.fromkeys(("c0_from", "removal", "components"), "Removal is off.")
    elif settings.remover.every_direction:
        unused["components"] = "This removal acts on every direction."
    if not (settings.weigher.uses_p or (settings.n_components and result.c0_from == "language")):
        unused["frequencies"] = "These settings do not use p(w)."
    lacking = [
        *["vectors"] * (not source.encodes_text),
        *["a", "weighting"] * (not source.has_weights),
        *["c0_from", "frequencies"] * (not source.has_words),
    ]
    unused = {name: why for name, why in unused.items() if name not in controls.live}
    return unused | dict(controls.disabled) | dict.fromkeys(lacking, source.lacks)


class _Reasons:
    """Disables controls, and writes each reason once, under the first control that it is for."""

    def __init__(self, idle: Mapping[str, str]) -> None:
        self._idle, self._written = idle, set[str]()

    def of(self, name: str, help: str | None = None) -> Any:
        reason = self._idle.get(name)
        return {"disabled": bool(reason), "help": reason if reason in self._written else help}

    def write(self, name: str) -> None:
        slot = st.empty()  # always there, or what follows would move and be mounted anew
        if (reason := self._idle.get(name)) and reason not in self._written:
            self._written.add(reason)
            slot.html(f'<p id="why-{name}" class="sif-why">{escape(reason)}</p>')


def draw(result: Result | None, controls: Controls) -> None:
    """Draw it, once a rerun. There is no result if the inputs could not be opened."""
    me = visitor()
    if me.has_sidebar:
        return
    me.has_sidebar = True
    why = _Reasons(idle_controls(result, controls) if result else {})
    with st.sidebar:
        choices = sources.sentence_choices()
        pick("Sentences", s.SENTENCES, choices, then=s.forget_positions, **why.of("sentences"))
        why.write("sentences")
        if me.fit:
            st.info(f"The saved fit {code(me.fit.label, 40)} sets the vectors, weights and c₀.")
            st.button("Stop using this fit", on_click=_drop_fit)
            return
        # Where the source overrules a choice, its control shows what is really used.
        source = result.source if result else WordSource
        _weights(why, source.has_weights)
        _removal(why, source.has_words)
        follow = partial(models.follow_choice, s.VECTORS.get())
        offered = sources.source_choices() if source.encodes_text else {"": "Your embeddings"}
        pick("Vectors", s.VECTORS, offered, then=follow, **why.of("vectors"))
        why.write("vectors")
        with st.expander("More settings"):
            _more(why, source.has_words)


def _weights(why: _Reasons, has_weights: bool) -> None:
    stops = sorted({*A_STOPS, s.A.get()})
    hint = "A word as frequent as a gets half weight. At 1, all words count nearly alike."
    st.select_slider(
        "**a** in the weight a / (a + p(w))",
        stops,
        format_func=scientific,
        **why.of("a", hint),
        **s.A.widget(),
    )
    low, high = (100 * stops.index(a) / (len(stops) - 1) for a in s.BEST_A)
    st.html(
        f'<div class="sif-best"><i style="left:{low:.1f}%;width:{high - low:.1f}%"></i>'
        f'<span style="left:{(low + high) / 2:.1f}%">best in the paper</span></div>'
    )
    why.write("a")
    labels = {row.code: row.label for row in WEIGHTINGS.values() if has_weights or not row.uses}
    pick("Weighting", s.WEIGHTING, labels, **why.of("weighting"))
    why.write("weighting")


def _removal(why: _Reasons, has_words: bool) -> None:
    def switched() -> None:
        s.COMPONENTS.set(max(1, s.COMPONENTS.get()))

    switch = s.REMOVE.widget(s.current_settings().n_components > 0, switched)
    st.toggle("Remove the common direction c₀", **why.of("remove"), **switch)
    why.write("remove")
    hint = (
        "**Sentences** is the paper's Algorithm 1. **Language** is our addition: c₀ of imaginary "
        "sentences drawn from p(w), which needs no corpus, and is steadier than that of a few "
        f"dozen sentences. **Auto** takes the language's below {FEW_SENTENCES} usable sentences."
    )
    st.segmented_control(
        "c₀ from",
        list(C0_NAMES),
        format_func=C0_NAMES.__getitem__,
        required=True,
        width="stretch",
        **why.of("c0_from", hint),
        **s.C0_FROM.widget(None if has_words else "sentences"),
    )
    why.write("c0_from")


def _more(why: _Reasons, has_words: bool) -> None:
    hint = "The first is the paper's. The others came later: see **Does SIF still matter?**"
    labels = {row.code: row.label for row in REMOVALS.values()}
    pick("Removal", s.REMOVAL, labels, **why.of("removal", hint))
    why.write("removal")
    slider = s.COMPONENTS.widget(max(1, s.COMPONENTS.get()))
    st.slider("Components to remove", 1, MAX_COMPONENTS, **why.of("components"), **slider)
    why.write("components")
    offered = sources.frequency_choices() if has_words else {"": "The sentences themselves"}
    pick("p(w) from", s.FREQUENCIES, offered, **why.of("frequencies"))
    why.write("frequencies")


def _drop_fit() -> None:
    visitor().fit = None
