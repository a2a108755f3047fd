"""Printing the core's findings. They are plain text, and may quote the user's own."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis.describe import joined, summary
from sif_core.analysis.diagnostics import name_of
from sif_core.base.findings import Finding
from sif_core.base.wording import signed
from sif_core.pipeline.result import Result
from sif_ui import marks
from sif_ui.text import literal
from sif_ui.widgets.tables import Column, Html, Numbers, table

LARGE = 5000  # sentences; beyond this, a view's slower parts use a sample or are left out


def verdict(findings: Sequence[Finding]) -> None:
    found = summary(findings)
    box = {"good": st.success, "bad": st.warning, "neutral": st.info}[found["tone"]]
    box(f"**{literal(found['headline'])}** {literal(found['detail'])}")


def remark(findings: Iterable[Finding]) -> None:
    st.markdown(literal(joined(findings)))


def sentence_table(
    result: Result,
    titles: Sequence[str],
    rows: Sequence[Sequence[Any]],
    write: Callable[[float], str] = signed,
) -> None:
    """An integer stands for the sentence at that position, and any other number is a score."""

    def column(cells: Sequence[Any]) -> Column:
        if isinstance(cells[0], int | np.integer):
            return [Html(marks.as_html(result, name_of(result.text, i), 200)) for i in cells]
        return cells if isinstance(cells[0], str) else Numbers(cells, write)

    table(dict(zip(titles, map(column, zip(*rows, strict=True)), strict=True)))
    positions = [int(cell) for row in rows for cell in row if isinstance(cell, int | np.integer)]
    if any(marks.skipped(result, name_of(result.text, i), 200) for i in positions):
        st.caption(marks.LEGEND)
