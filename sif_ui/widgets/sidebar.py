"""The sidebar. Every control on screen takes effect, or is disabled with the reason.

A control that the view or the vectors never use is hidden. One that only the other settings make
idle stays in its place, so that nothing jumps while the visitor changes them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any

import streamlit as st

from sif_core.base.wording import scientific
from sif_core.method.removals import REMOVALS
from sif_core.method.settings import FEW_SENTENCES, MAX_COMPONENTS
from sif_core.method.weights import WEIGHTINGS
from sif_core.neural.prompts import usual_prompts
from sif_core.pipeline.result import Result
from sif_ui.state import models, sources
from sif_ui.state import settings as s
from sif_ui.state.choose import chosen, withheld_removal
from sif_ui.state.params import showing
from sif_ui.state.stops import A_STOPS, BEST_A
from sif_ui.state.visitor import visitor
from sif_ui.text import code, literal
from sif_ui.widgets.parts import pick

C0_NAMES = {"auto": "Auto", "sentences": "Sentences", "language": "Language"}
_PROMPT_NAMES = {
    "auto": "As the model's card says",
    "query": "“query: ” for all text",
    "passage": "“passage: ” for documents",
    "none": "None",
}
_PROMPT_HELP = (
    "This model was trained with a prefix before each text. Its card asks for “query: ”, and for "
    "“passage: ” before documents that are much longer than their queries."
)
_LAYER_HELP = "With a layer, a sentence's vector is the average of its tokens' states there."

# Controls are named after their URL parameters.
WEIGHTS = ("a", "weighting", "frequencies")
REMOVAL = ("remove", "c0_from", "removal", "components")
EVERY = ("sentences", "vectors", *WEIGHTS, *REMOVAL)


@dataclass(frozen=True)
class Controls:
    """What a view changes in the sidebar's own rules, which follow the chosen settings."""

    disabled: Mapping[str, str] = field(default_factory=dict)  # control → why it has no effect
    live: tuple[str, ...] = ()  # these act even where the chosen settings would not use them
    despite_fit: tuple[str, ...] = ()  # these act even while a saved fit is in use

    def disable(self, reason: str, *names: str) -> "Controls":
        return replace(self, disabled=dict.fromkeys(names, reason) | dict(self.disabled))


def _unused_by_settings(result: Result) -> dict[str, str]:
    settings, unused = result.settings, {}
    if "a" not in settings.weigher.uses:
        unused["a"] = "This weighting does not use a. To set it, choose SIF under Weighting."
    if not settings.n_components:
        unused |= dict.fromkeys(("c0_from", "removal", "components"), "Removal is switched off.")
    elif settings.remover.every_direction:
        unused["components"] = "This removal acts on every direction."
    if not (settings.weigher.uses_p or (settings.n_components and result.c0_from == "language")):
        unused["frequencies"] = "These settings do not use word probabilities."
    return unused


def idle_controls(result: Result, controls: Controls) -> dict[str, str]:
    """Control → why it has no effect: because of another setting, the view, or the source."""
    source = result.source
    needs = {
        "vectors": source.encodes_text,
        "a": source.has_weights,
        "weighting": source.has_weights or source.layer is not None,
        **dict.fromkeys(("c0_from", "frequencies"), source.has_words),
    }
    unused = {n: why for n, why in _unused_by_settings(result).items() if n not in controls.live}
    lacking = {name: source.lacks for name, is_met in needs.items() if not is_met}
    return unused | dict(controls.disabled) | lacking


def draw(result: Result | None, controls: Controls) -> None:
    """Draw it, once a rerun. There is no result if the inputs could not be opened."""
    me = visitor()
    if me.screen.has_sidebar:
        return
    me.screen.has_sidebar = True
    idle = idle_controls(result, controls) if result else controls.disabled
    by_settings = _unused_by_settings(result) if result else {}
    hidden = {name: why for name, why in idle.items() if why != by_settings.get(name)}
    if me.fit:
        hidden |= {name: "" for name in EVERY[1:] if name not in controls.despite_fit}
    written: set[str] = set()

    def show(names: tuple[str, ...]) -> None:
        for name in names:
            if name in hidden:
                continue
            control, hint = _CONTROLS[name]
            why = idle.get(name)
            control({"disabled": bool(why), "help": why if why in written else hint})
            # Where a reason comes and goes, its place stays, or what follows would be mounted anew.
            slot: Any = st.empty() if name in ("a", *_MORE) else st
            if why and why not in written:
                written.add(why)
                slot.html(f'<p id="why-{name}" class="sif-why">{escape(why)}</p>')

    with st.sidebar:
        show(_MAIN)
        if me.fit:
            st.info(f"The saved fit {code(me.fit.label, 40)} sets the vectors, weights and c₀.")
            st.button("Stop using this fit", on_click=sources.stop_using_fit)
        if not hidden.keys() >= set(_MORE):
            with st.expander("More settings", expanded=hidden.keys() >= set(_MAIN)):
                show(_MORE)
        if reasons := " ".join(dict.fromkeys(filter(None, hidden.values()))):
            start = "No settings apply" if len(hidden) == len(EVERY) else "Some settings are hidden"
            st.caption(f"**{start}.** {literal(reasons)}")


def _sentences(look: Any) -> None:
    pick("Sentences", s.SENTENCES, sources.sentence_choices(), **look)


def _a(look: Any) -> None:
    stops = sorted({*A_STOPS, s.A.get()})
    label = "**a** in the weight a / (a + p(w))"
    st.select_slider(label, stops, format_func=scientific, **look, **s.A.widget())
    low, high = (100 * stops.index(a) / (len(stops) - 1) for a in BEST_A)
    st.html(
        f'<div class="sif-best" data-a="{scientific(s.A.get())}">'  # static/a_slider.js reads it
        f'<i style="left:{low:.1f}%;width:{high - low:.1f}%"></i>'
        f'<span style="left:{(low + high) / 2:.1f}%">best in the paper</span></div>'
    )


def _weighting(look: Any) -> None:
    pick("Weighting", s.WEIGHTING, {row.code: row.label for row in WEIGHTINGS.values()}, **look)


def _remove(look: Any) -> None:
    is_on = s.current_settings().n_components > 0 and not withheld_removal()
    switch = showing("param-remove", is_on, s.switch_removal)
    st.toggle("Remove the common direction c₀", **look, **switch)


def _vectors(look: Any) -> None:
    pick("Vectors", s.VECTORS, sources.source_choices(), then=s.LAYER.reset, **look)
    model = models.named(chosen(s.VECTORS, sources.source_choices()))
    if model:
        pick("Layer", s.LAYER, models.layer_choices(model), help=_LAYER_HELP)
    if model and usual_prompts(model.name).text:
        pick("Prompt", s.PROMPT, _PROMPT_NAMES, help=_PROMPT_HELP, disabled=look["disabled"])


def _c0_from(look: Any) -> None:
    style: Any = {"format_func": C0_NAMES.__getitem__, "required": True, "width": "stretch"}
    widget = s.C0_FROM.widget(initial={"default": s.C0_FROM.get()})
    st.segmented_control("c₀ from", list(C0_NAMES), **style, **look, **widget)


def _removal(look: Any) -> None:
    pick("Removal", s.REMOVAL, {row.code: row.label for row in REMOVALS.values()}, **look)


def _components(look: Any) -> None:
    slider = s.COMPONENTS.widget(max(1, s.COMPONENTS.get()))
    st.slider("Components to remove", 1, MAX_COMPONENTS, **look, **slider)


def _frequencies(look: Any) -> None:
    pick("p(w) from", s.FREQUENCIES, sources.frequency_choices(), **look)


# Each control's function, which is given its `disabled` and `help` arguments, and its help.
_CONTROLS: dict[str, tuple[Callable[[Any], None], str | None]] = {
    "sentences": (_sentences, None),
    "a": (
        _a,
        "p(w) is how common a word is: its share of all the words in a large text. A word with "
        "p(w) = a gets half weight. A smaller a makes common words count less.",
    ),
    "weighting": (_weighting, None),
    "remove": (
        _remove,
        "Sentence vectors all point partly the same way, which is called c₀. Every sentence "
        "contains this direction, so it cannot help to tell them apart.",
    ),
    "vectors": (_vectors, None),
    "c0_from": (
        _c0_from,
        "**Sentences** finds c₀ in the chosen sentences, as the paper does. **Language** is our "
        "addition: it uses imaginary sentences of random words, which is steadier when there are "
        f"few real ones. **Auto** uses Language for fewer than {FEW_SENTENCES} different "
        "sentences, and for sentences that are all on one topic.",
    ),
    "removal": (_removal, "The first is the paper's method. The others were published later."),
    "components": (_components, "How many of the strongest directions to remove. The first is c₀."),
    "frequencies": (_frequencies, "Where the probability p(w) of each word comes from."),
}
_MAIN = ("sentences", "a", "weighting", "remove", "vectors")
_MORE = ("c0_from", "removal", "components", "frequencies")
