"""A list of words, with a bar for each of their numbers. word_bars.css has its look.

This one chart is HTML and not Plotly: it redraws several times faster when `a` moves, it needs no
script, and its words can be selected and read aloud.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from sif_core.base.display import clip, small

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Bars:
    """How one column is drawn. Its scale runs from `low` to 1, and is widened if need be."""

    colour: str
    write: Callable[[float], str] = small
    low: float = 0
    mark: str | None = None  # a column whose values are marked on the same scale


def word_bars(table: "pd.DataFrame", bars: Mapping[str, Bars], notes: Sequence[str] = ()) -> str:
    """The text of the columns in `notes` follows each word. NaN is a word without a vector."""
    words = [escape(clip(word, 40)) for word in table.index]
    for column in notes:
        texts = (f"<em>{escape(text)}</em>" if text else "" for text in table[column])
        words = [word + text for word, text in zip(words, texts, strict=True)]
    columns = [_cells(table, name, look, not at) for at, (name, look) in enumerate(bars.items())]
    *rows, scales = map("".join, zip(*columns, strict=True))
    items = "".join(
        f'<li data-value="{value:.7f}"><span>{word}</span>{cells}</li>'
        for word, value, cells in zip(words, table[next(iter(bars))], rows, strict=True)
    )
    items += f"<li><span></span>{scales}</li>"
    return f'<ol class="sif-word-bars" style="--columns:{len(bars)}">{items}</ol>'


def _cells(table: "pd.DataFrame", name: str, look: Bars, is_first: bool) -> list[str]:
    """A number and a bar for each row, and then the scale."""
    values = table[name].tolist()
    known = [value for value in values if not math.isnan(value)]
    low, high = math.floor(4 * round(min([look.low, *known]), 2)) / 4, math.ceil(max([1, *known]))

    def cell(value: float, mark: float | None) -> str:
        if math.isnan(value):
            return f"<b>–</b><small>{'no vector' if is_first else ''}</small>"
        left, width = (min(0, value) - low) / (high - low), abs(value) / (high - low)
        bar = f'<i style="left:{left:.2%};width:{width:.2%};background:{look.colour}"></i>'
        if mark is not None:
            bar += f'<s style="left:{max(0, mark - low) / (high - low):.2%}"></s>'
        return f"<b>{look.write(value)}</b><u>{bar}</u>"

    marks = table[look.mark] if look.mark else [None] * len(values)
    start, end = (look.write(x).removesuffix(".00") for x in (low, high))
    scale = f"<b></b><small><s>{start}</s>{escape(name)}<s>{end}</s></small>"
    return [*map(cell, values, marks), scale]
