"""The list of what the visitor has loaded, and where to go next."""

from html import escape
from typing import Any

import streamlit as st

from sif_core.pipeline import Result
from sif_ui import startup
from sif_ui.features.your_data import uploads
from sif_ui.state.visitor import Upload, visitor
from sif_ui.text import clip, code, literal

_NEXT = {"compare": "Compare", "common_component": "Common component", "map": "Map"}


def draw(result: Result) -> None:
    me = visitor()
    if not (me.uploads or me.refused):
        return
    with st.container(border=True, key="loaded", gap="xxsmall"):
        in_use = {place: uploads.is_in_use(place, result) for place in me.uploads}
        for place, upload in me.uploads.items():
            with _row(upload, "In use" if in_use[place] else "Not in use", upload.summary):
                if not in_use[place] and uploads.can_use(place):
                    _button("Use", "check", f"use-{place}", on_click=uploads.use, args=(place,))
                _button(
                    "Remove", "close", f"remove-{place}", on_click=uploads.remove, args=(place,)
                )
        for kind, upload in me.refused.items():
            with _row(upload, "Not read", f"as {kind}"):
                _button(
                    "Remove", "close", f"dismiss-{kind}", on_click=uploads.dismiss, args=(kind,)
                )
        if any(in_use.values()):
            _where_next(in_use.get("pairs", False))
    if me.fit_set_aside and not me.fit and "fit" in me.uploads:
        name = code(me.uploads["fit"].file.name, 40)
        st.info(f"The saved fit {name} is no longer in use: {literal(me.fit_set_aside)}.")


def _row(upload: Upload, status: str, summary: str) -> st.delta_generator.DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", gap="small")
    row.html(
        f'<div class="sif-loaded"><span class="{status.lower().replace(" ", "-")}">{status}</span>'
        f"<bdi>{escape(clip(upload.file.name, 60))}</bdi>{escape(summary)}</div>",
        width="stretch",
    )
    return row


def _button(label: str, icon: str, key: str, **options: Any) -> None:
    st.button(label, key, icon=f":material/{icon}:", type="tertiary", **options)


def _where_next(has_pairs: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="next"):
        for page, title in (_NEXT | {"benchmarks": "Benchmarks"} if has_pairs else _NEXT).items():
            path = startup.APP / "pages" / f"{page}.py"
            st.page_link(path, label=f"Open {title}", icon=":material/arrow_forward:")
        st.space("stretch")
        _button("Back to the examples", "undo", "examples", on_click=uploads.back_to_examples)
