"""Charts, menus and progress bars, as every page draws them."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import streamlit as st

from sif_core.base.progress import Progress
from sif_core.report.charts.chart import Chart
from sif_ui import exports
from sif_ui.runtime import UncheckedFigure, let_the_server_send, session_value
from sif_ui.state.choose import chosen
from sif_ui.state.params import Param, query_for
from sif_ui.state.visitor import visitor
from sif_ui.text import literal
from sif_ui.widgets import saving


def chart(shown: Chart, on_click: Callable[[Any], object] | None = None) -> None:
    """Draw it, with a hidden button that its Save → CSV presses. A click gives its point's x."""
    if isinstance(shown.drawing, str):
        named = f'role="figure" aria-label="{html.escape(shown.title)}" data-chart="{shown.name}"'
        st.html(f"<div {named}>{shown.drawing}</div>")
    else:
        figure, config = UncheckedFigure(shown.drawing), {"displayModeBar": False}
        clicks: Any = {}
        if on_click:
            clicks = {
                "on_select": partial(_clicked, shown.name, on_click),
                "selection_mode": "points",
            }
        st.plotly_chart(figure, key=shown.name, alt=shown.title, config=config, **clicks)
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", shown.title).lower())
    write, size = partial(exports.write_table, table=shown.table), saving.SMALL
    name, key = f"{'-'.join(words[:8])}.csv", f"csv-{shown.name}"
    saving.button("Save as CSV", name, write, size, visitor().has_private_data, key=key)
    let_the_server_send()


def _clicked(key: str, on_click: Callable[[Any], object]) -> None:
    if (state := session_value(key)) and (points := state["selection"]["points"]):
        on_click(points[0]["x"])


def panel(
    shown: Chart, with_title: bool = True, on_click: Callable[[Any], object] | None = None
) -> None:
    """A chart with its texts."""
    if with_title:
        st.subheader(literal(shown.title), anchor=False)
    chart(shown, on_click)
    if shown.remark:
        st.markdown(literal(shown.remark))
    if shown.note:
        st.caption(literal(shown.note))


def panels(row: Sequence[Chart], on_click: Callable[[Any], object] | None = None) -> None:
    """One or two charts with their texts, side by side."""
    columns = st.container(key=f"row-{row[0].name}").columns(len(row), gap="large")
    for column, shown in zip(columns, row, strict=True):
        with column:
            panel(shown, on_click=on_click)


def link(page: str, label: str, icon: str, **query: str) -> None:
    """A link to another page. It keeps the settings, apart from those that `query` names."""
    st.page_link(f"pages/{page}.py", label=label, icon=icon, query_params=query_for(page) | query)


def present_button(label: str, language: str = "en") -> None:
    """Opens the talk in a new tab, so that this one keeps its work."""
    address = "how_it_works?talk=1" + ("" if language == "en" else f"&lang={language}")
    st.link_button(label, address, icon=":material/co_present:")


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
