"""The list of what the visitor has loaded, and where to go next."""

from collections.abc import Callable
from html import escape

import streamlit as st

from sif_core.base.display import clip
from sif_core.pipeline.result import Result
from sif_ui.features.your_data import uploads
from sif_ui.state.visitor import Upload, visitor
from sif_ui.text import code, literal
from sif_ui.widgets import parts


def draw(result: Result, can_show: list[str]) -> None:
    me = visitor()
    if not (me.uploads or me.refused):
        return
    with st.container(border=True, key="loaded", gap="xxsmall"):
        in_use = {place: uploads.is_in_use(place, result) for place in me.uploads}
        for place, upload in me.uploads.items():
            with _row(upload, "In use" if in_use[place] else "Not in use", upload.summary):
                if place in can_show:
                    _button("Show", "tune", f"show-{place}", uploads.show, place)
                if not in_use[place] and uploads.can_use(place):
                    _button("Use", "check", f"use-{place}", uploads.use, place)
                _button("Remove", "close", f"remove-{place}", uploads.remove, place)
        if me.refused:
            with _row(me.refused, "Not read", ""):
                _button("Remove", "close", "dismiss", uploads.dismiss)
        if any(in_use.values()):
            _where_next(in_use.get("pairs", False))
    if (fit := me.uploads.get("fit")) and not me.fit:
        name = code(fit.file.name, 40)
        if me.fit_set_aside:
            st.info(f"The saved fit {name} is no longer in use: {literal(me.fit_set_aside)}.")
        elif not uploads.can_use("fit"):
            needs = literal(fit.value.needs)
            st.warning(f"The fit {name} needs {needs}, which are not here. Drop them above.")


def _row(upload: Upload, status: str, summary: str) -> st.delta_generator.DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", gap="small")
    row.html(
        f'<div class="sif-loaded"><span class="{status.lower().replace(" ", "-")}">{status}</span>'
        f"<bdi>{escape(clip(upload.file.name, 60))}</bdi>{escape(summary)}</div>",
        width="stretch",
    )
    return row


def _button(label: str, icon: str, key: str, action: Callable[..., None], *args: str) -> None:
    st.button(label, key, icon=f":material/{icon}:", type="tertiary", on_click=action, args=args)


def _where_next(has_pairs: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="next"):
        arrow = ":material/arrow_forward:"
        parts.link("common_component", "What is c₀ here?", arrow, view="words")
        parts.link("common_component", "Does removal help?", arrow, view="changes")
        parts.link("compare", "Open Compare", arrow)
        parts.link("map", "Open Map", arrow)
        if has_pairs:
            parts.link("benchmarks", "Open Benchmarks", arrow)
        st.space("stretch")
        _button("Back to the examples", "undo", "examples", uploads.back_to_examples)
