"""A row for each word: its weight, and beside it its share of the sentence vector."""

import numpy as np

from sif_core.analysis.explain import Words
from sif_core.wording import signed
from sif_ui.text import small
from sif_ui.widgets.charts import style
from sif_ui.widgets.charts.words import MOST_BARS


def weights_and_shares(words: Words) -> style.Figure:
    """Rows keep words of any script level, and their numbers apart, at any width."""
    shown = slice(MOST_BARS)
    known, weights, shares = words.known[shown], words.weights[shown], words.shares[shown]
    weight_text = [
        small(weight) + " (no count)" * bool(p == 0) if has_vector else "no vector"
        for weight, p, has_vector in zip(weights, words.p, known, strict=False)
    ]
    share_text = ["" if np.isnan(share) else f"{signed(100 * share, 0)}%" for share in shares]
    names = style.named_axis(words.labels[shown], down=True, most=18)
    names["ticktext"] = [
        name if has_vector else f"<s>{name}</s>"
        for name, has_vector in zip(names["ticktext"], known, strict=True)
    ]
    low, high = np.nanmin([0, *shares]), np.nanmax([1, *shares])
    left = low - 0.3 * (high - low) if low < 0 else 0  # room for a negative share's number
    heaviest = np.nanmax([1, *weights])
    places = np.where(weights > 0.65 * heaviest, "inside", "outside")
    look = {"textposition": places, "textangle": 0, "insidetextfont": {"color": "#0B1220"}}
    scale = {"side": "top", "tickvals": [0, 1], "zeroline": True}
    return style.figure(
        [
            style.bars(
                np.nan_to_num(weights), style.WEIGHTS, weight_text, True, name="weight", **look
            ),
            style.bars(
                np.nan_to_num(shares), style.AFTER, share_text, True, name="share", xaxis="x2"
            ),
        ],
        80 + min(44, max(24, 300 // len(known))) * len(known),
        xaxis=style.axis("weight", domain=[0, 0.48], range=[0, heaviest], **scale),
        xaxis2=style.axis(
            "share", domain=[0.56, 1], range=[left, 1.3 * high], tickformat=".0%", **scale
        ),
        yaxis=names,
        margin={"t": 60},
        bargap=0.25,
    )
