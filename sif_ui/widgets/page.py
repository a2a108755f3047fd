"""The frame of a page: the sidebar, its question, what its numbers come from, and its views."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass

import streamlit as st

from sif_core.pipeline.result import Result
from sif_ui.state import settings as s
from sif_ui.state.params import Param
from sif_ui.state.visitor import visitor
from sif_ui.text import literal
from sif_ui.widgets import notices, parts, sidebar
from sif_ui.widgets.sidebar import Controls

Caption = Callable[[Result], None]


@dataclass(frozen=True)
class View:
    label: str
    draw: Callable[[Result], None]
    controls: Controls = Controls()  # noqa: RUF009 (it is immutable)
    needs_words: bool = False
    caption: Caption = notices.provenance  # replace it if the view uses other settings


def begin(
    title: str,
    result: Result,
    controls: Controls = Controls(),  # noqa: B008 (it is immutable)
    caption: Caption | None = notices.provenance,
) -> bool:
    """Draw the top of a page. Return False, having said why, if there are no numbers to show."""
    sidebar.draw(result, controls)
    st.title(title, anchor=False)
    if "sentences" not in controls.disabled and notices.refusal(result):
        return False
    if caption:
        show_caption(result, caption)
    if "sentences" not in controls.disabled:
        notices.cautions(result)
    return True


def show_caption(result: Result, caption: Caption) -> None:
    with st.container(key="provenance"):  # a saved chart takes its caption from here
        caption(result)


def for_words(result: Result, controls: Controls) -> Controls:
    """The controls of a view that needs word vectors. Without them, no setting can act on it."""
    if result.source.has_words:
        return controls
    return controls.disable("This view needs word vectors.", *sidebar.WEIGHTS, *sidebar.REMOVAL)


def has_words(result: Result) -> bool:
    """Whether the source has word vectors; if not, say so, and offer a way to get them."""
    source = result.source
    if not source.has_words:
        st.info(f"This needs word vectors. {literal(source.lacks)}")
        if source.encodes_text:
            st.button("Use the built-in word vectors", on_click=s.VECTORS.reset)
        else:
            st.button("Use word vectors instead", on_click=_leave_embeddings)
            st.caption("Your embeddings stay loaded. To go back, choose them under **Sentences**.")
    return source.has_words


def _leave_embeddings() -> None:
    """Go to the embeddings' own sentences, if they came as another file; or else to an example."""
    s.SENTENCES.set(visitor().embedded_sentences or s.SENTENCES.default)


def show(
    title: str,
    result: Result,
    param: Param[str],
    views: Mapping[str, View],
    beside: Callable[[], None] | None = None,
) -> None:
    """A page of several views. Only the chosen one is computed. `beside` follows their buttons."""
    view = views[param.get()]
    controls = for_words(result, view.controls) if view.needs_words else view.controls
    ready = begin(title, result, controls, view.caption)
    with st.container(horizontal=True, vertical_alignment="center") if beside else nullcontext():
        parts.views(param, {code: each.label for code, each in views.items()}, wrap=True)
        if beside and ready:
            beside()
    if ready and (not view.needs_words or has_words(result)):
        view.draw(result)
