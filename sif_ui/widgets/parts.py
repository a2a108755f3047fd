"""Charts, menus and progress bars, as every page draws them."""

import html
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import streamlit as st

from sif_core.progress import Progress
from sif_ui.runtime import UncheckedFigure
from sif_ui.state.choose import chosen
from sif_ui.state.params import Param, query_for
from sif_ui.widgets.charts.ranking import ranking
from sif_ui.widgets.charts.style import Figure


def chart(figure: Figure, key: str, alt: str, **options: Any) -> None:
    config = {"displayModeBar": False}
    st.plotly_chart(UncheckedFigure(figure), key=key, alt=alt, config=config, **options)


def ranked(
    key: str, words: Sequence[tuple[str, float]], colour: str, title: str, **scale: Any
) -> None:
    named = f'role="figure" aria-label="{html.escape(title)}" data-chart="{key}"'
    st.html(f"<div {named}>{ranking(words, colour, title, **scale)}</div>")


def link(page: str, label: str, icon: str, **query: str) -> None:
    """A link to another page. It keeps the settings, apart from those that `query` names."""
    st.page_link(f"pages/{page}.py", label=label, icon=icon, query_params=query_for(page) | query)


def dark() -> bool:
    return st.context.theme.type == "dark"


def views(param: Param[str], names: dict[str, str], label: str = "View", **options: Any) -> str:
    """A row of buttons that chooses what a page shows. Only that is computed."""
    shown = options.pop("shown", None)  # the button that stands for a code without its own
    st.segmented_control(
        label,
        list(names),
        format_func=names.__getitem__,
        required=True,
        label_visibility="collapsed",
        **param.widget(shown, initial={"default": shown or param.get()}),
        **options,
    )
    return param.get()


def pick(label: str, param: Param[str], choices: dict[str, str], **options: Any) -> str:
    """A menu over a param's codes."""
    then, copy = options.pop("then", None), options.pop("copy", "")
    widget = param.widget(chosen(param, choices), then, copy, menu=choices)
    return st.selectbox(label, list(choices), format_func=choices.__getitem__, **widget, **options)


@contextmanager
def progress(text: str) -> Iterator[Progress]:
    """A callback that takes the fraction done. The bar appears only if it is called."""
    slot = st.empty()

    def report(fraction: float) -> None:
        slot.progress(min(1.0, max(0.0, fraction)), text)

    try:
        yield report
    finally:
        slot.empty()
