"""The sidebar, which is the same on every page."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sif_core.method.settings import FEW_SENTENCES, MAX_COMPONENTS
from sif_ui import standalone
from sif_ui.startup import STATIC
from sif_ui.state import params, sources
from sif_ui.state import settings as s
from sif_ui.state.visitor import visitor
from sif_ui.state.workspace import Workspace
from sif_ui.text import code, scientific
from sif_ui.widgets.parts import pick

A_STOPS = [float(f"{m}e{e}") for e in range(-6, 0) for m in (1, 2, 3, 5)] + [1.0]
ENOUGH_SENTENCES = 50  # from here on, the sentences' c₀ scores as well as the language's
C0_NAMES = {"auto": "Auto", "sentences": "Sentences", "language": "Language"}
_COPY_LINK = (
    '<button class="sif-copy" title="A link holds the page, the settings and up to '
    f'{params.MAX_LINK_TEXT:,} characters of typed sentences.">Copy link</button>'
    f"<script>{(STATIC / 'copy_link.js').read_text(encoding='utf-8')}</script>"
)


@dataclass(frozen=True)
class Slots:
    """Places that are filled once the page has been drawn."""

    c0_note: DeltaGenerator
    sharing: DeltaGenerator


def controls() -> Slots:
    with st.sidebar:
        pick("Sentences", s.SENTENCES, sources.sentence_choices(), then=s.forget_positions)
        if loaded := visitor().fit:
            st.info(f"The saved fit {code(loaded.name, 40)} sets the vectors, weights and c₀.")
            st.button("Stop using this fit", on_click=_drop_fit)
            return Slots(st.container(), st.container())
        _a_slider()
        pick("Weighting", s.WEIGHTING, s.WEIGHTING_NAMES)
        st.toggle("Remove the common direction c₀", **s.REMOVE.widget())
        st.segmented_control(
            "c₀ from",
            list(C0_NAMES),
            format_func=C0_NAMES.__getitem__,
            required=True,
            width="stretch",
            help="**Sentences** is the paper's Algorithm 1. **Language** is our addition: c₀ of "
            "imaginary sentences drawn from p(w), which needs no corpus. **Auto** takes the "
            f"language's below {FEW_SENTENCES} usable sentences.",
            **s.C0_FROM.widget(),
        )
        c0_note = st.container()
        pick("Word vectors", s.VECTORS, sources.vector_choices())
        with st.expander("More settings"):
            st.slider(
                "Components to remove",
                0,
                MAX_COMPONENTS,
                disabled=not s.REMOVE.get(),
                **s.COMPONENTS.widget(),
            )
            pick("p(w) from", s.FREQUENCIES, sources.frequency_choices())
        return Slots(c0_note, st.container())


def finish(slots: Slots, ws: Workspace) -> None:
    n = ws.counts.n_usable
    if not ws.loaded and ws.settings.c0_source(n) == "sentences" and 2 < n < ENOUGH_SENTENCES:
        slots.c0_note.caption(f"{n} sentences give a rough c₀. The language's is steadier.")
    with slots.sharing.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.html(_COPY_LINK, width="content", unsafe_allow_javascript=True)
        st.download_button(
            "Download as a page",
            lambda: standalone.page(ws),
            "sif-explorer.html",
            "text/html",
            on_click="ignore",
            type="tertiary",
            disabled=not n,
            help="One file that works offline, with a slider for a.",
        )
    if left_out := _left_out_of_link(ws):
        slots.sharing.caption(left_out)


def _a_slider() -> None:
    stops = sorted({*A_STOPS, s.A.get()})
    st.select_slider(
        "**a** in the weight a / (a + p(w))",
        stops,
        format_func=scientific,
        disabled=s.WEIGHTING.get() != "sif",
        help="A word as frequent as a gets half weight. Small values quiet common words; "
        "at 1, all words count nearly alike. Only the SIF weighting uses it.",
        **s.A.widget(),
    )
    low, high = (100 * stops.index(a) / (len(stops) - 1) for a in s.BEST_A)
    st.html(
        f'<div class="sif-best"><i style="left:{low:.1f}%;width:{high - low:.1f}%"></i>'
        f'<span style="left:{(low + high) / 2:.1f}%">best in the paper</span></div>'
    )


def _left_out_of_link(ws: Workspace) -> str | None:
    if ws.corpus_from.code == s.TYPED and len(s.TEXT.get()) > params.MAX_LINK_TEXT:
        return (
            f"You typed {len(s.TEXT.get()):,} characters. A link holds "
            f"{params.MAX_LINK_TEXT:,}, so this link leaves them out."
        )
    if ws.cache_for(ws.corpus_from.private and ws.corpus_from.code != s.TYPED) is ws.own_cache:
        return "A link does not bring your uploads."
    return None


def _drop_fit() -> None:
    visitor().fit = None
