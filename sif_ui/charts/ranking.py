"""A ranked list of words with a bar each.

This one chart is HTML, not Plotly: it is on most pages, it redraws several times faster, and its
words can be selected and read aloud.
"""

import html
from collections.abc import Sequence

from sif_ui.text import clip, signed


def ranking(ranked: Sequence[tuple[str, float]], colour: str, title: str, low: float = 0) -> str:
    """Cosines on a scale from `low` to 1. A negative one widens it to −1."""
    low = -1 if any(value < 0 for _, value in ranked) else low
    zero, rows = -low / (1 - low), []
    for word, value in ranked:
        start, width = zero + min(0, value) / (1 - low), abs(value) / (1 - low)
        rows.append(
            f'<li data-value="{value:.7f}"><span>{html.escape(clip(word, 40))}</span>'
            f'<b>{signed(value)}</b><u><i style="left:{start:.2%};width:{width:.2%}"></i></u></li>'
        )
    scale = f"<li><span></span><b></b><small><s>{signed(low, 0)}</s>{title}<s>1</s></small></li>"
    return f'<ol class="sif-ranking" style="--bar:{colour}">{"".join(rows)}{scale}</ol>'
