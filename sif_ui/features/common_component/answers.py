"""Printing the core's computed answers. They are plain text, and may quote the user's own."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from sif_core.analysis.findings import Finding
from sif_core.pipeline import Result
from sif_core.wording import signed
from sif_ui.text import literal
from sif_ui.widgets import marks
from sif_ui.widgets.tables import Html, table


def verdict(finding: Finding) -> None:
    box = {"good": st.success, "bad": st.warning, "neutral": st.info}[finding.tone]
    box(f"**{literal(finding.headline)}** {literal(finding.detail)}")


def remark(text: str) -> None:
    st.markdown(literal(text))


def sentence_table(result: Result, titles: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """A whole number stands for the sentence at that position; any other number is a cosine."""

    def cell(value: Any) -> str:
        if isinstance(value, float):
            return signed(value)
        text = result.corpus.sentences[value]
        return Html(marks.as_html(result, text, 200)) if text else f"Row {value + 1}"

    columns = {title: [cell(row[i]) for row in rows] for i, title in enumerate(titles)}
    table(columns)
    if any("<del" in text for column in columns.values() for text in column):
        st.caption(marks.LEGEND)
