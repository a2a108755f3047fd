"""A list of words with a bar each.

This one chart is HTML, not Plotly: it is on most pages, it redraws several times faster, and its
words can be selected and read aloud.
"""

import html
import math
from collections.abc import Sequence

from sif_core.wording import percent, signed
from sif_ui.text import clip, small


def ranking(
    ranked: Sequence[tuple[str, float]],
    colour: str,
    title: str,
    low: float = 0,
    as_percent: bool = False,
) -> str:
    """Values on a scale from `low` to 1, widened if need be. NaN is a word without a vector."""
    values = [value for _, value in ranked if not math.isnan(value)]
    low, high = -1 if min([0, *values]) < 0 else low, math.ceil(max([1, *values]))
    write = percent if as_percent else small
    left, right = ("0%", "100%") if as_percent else (signed(low, 0), high)
    rows = []
    for word, value in ranked:
        start, width = (min(0, value) - low) / (high - low), abs(value) / (high - low)
        bar = f'<b>{write(value)}</b><u><i style="left:{start:.2%};width:{width:.2%}"></i></u>'
        rows.append(
            f'<li data-value="{value:.7f}"><span>{html.escape(clip(word, 40))}</span>'
            f"{'<b>–</b><small>no vector</small>' if math.isnan(value) else bar}</li>"
        )
    scale = f"<li><span></span><b></b><small><s>{left}</s>{title}<s>{right}</s></small></li>"
    return f'<ol class="sif-ranking" style="--bar:{colour}">{"".join(rows)}{scale}</ol>'
