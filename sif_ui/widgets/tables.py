"""Tables, as HTML. Streamlit's grid is a canvas: it cuts sentences, and its type never grows."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import islice
from typing import Any

import streamlit as st

from sif_core.base.display import clip

MOST_ROWS = 500


class Html(str):
    """Markup that is already escaped, such as a sentence with its skipped words struck through."""


@dataclass(frozen=True)
class Numbers:
    """A column of numbers, and how to write one. None and NaN are shown as a dash."""

    values: Iterable[Any]
    write: Callable[[float], str] = "{:,.0f}".format


Column = Sequence[str] | Numbers


def table(columns: Mapping[str, Column], short: bool = False) -> None:
    """A `short` table scrolls after a few rows. One with numbers can be sorted by any column."""
    rows = zip(*map(_cells, columns.values()), strict=True)
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in islice(rows, MOST_ROWS))
    sortable = any(isinstance(column, Numbers) for column in columns.values())
    head = "".join(_heading(name, column, sortable) for name, column in columns.items())
    classes = "sif-table" + " short" * short + " numeric" * sortable
    st.html(
        f'<div class="{classes}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )
    if more := sum(1 for _ in rows):
        st.caption(f"The first {MOST_ROWS} of {MOST_ROWS + more:,} rows are listed.")


def _heading(name: str, column: Column, sortable: bool) -> str:
    text = f'<button title="Sort">{_text(name)}</button>' if sortable else _text(name)
    return f'<th class="number">{text}</th>' if isinstance(column, Numbers) else f"<th>{text}</th>"


def _cells(column: Column) -> Iterable[str]:
    if isinstance(column, Numbers):
        return (_number(value, column.write) for value in column.values)
    return (f"<td>{_text(cell)}</td>" for cell in column)


def _number(value: float | None, write: Callable[[float], str]) -> str:
    if value is None or math.isnan(value):
        return '<td class="number" data-value="NaN">–</td>'
    return f'<td class="number" data-value="{float(value)}">{write(value)}</td>'


def _text(cell: str) -> str:
    return cell if isinstance(cell, Html) else f"<bdi>{escape(clip(cell, 300))}</bdi>"
