"""The figures of the lenses. Their axes fit the data, as c₀ may hold nearly all of the energy."""

from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from sif_core.base.display import clip
from sif_core.base.wording import signed
from sif_core.report.charts import style
from sif_core.report.charts.text import for_chart

_TOKEN_KINDS = {  # the legend's name, a colour and a symbol
    "word": ("word", style.C0, "circle"),
    "punctuation": ("punctuation", style.WORD2VEC, "square"),
    "prompt": ("prompt", style.WEIGHTS, "diamond"),
    "special": ("special", style.BEFORE, "triangle-up"),
}
HEAD_WORDS = {
    "before": "before",
    "after": "after",
    "p_before": "p(w), before removal",
    "p_after": "p(w), after removal",
    "logit": "logit, less the mean",
}


def coordinates(table: pd.DataFrame) -> style.Figure:
    """A spike for each coordinate. Up to three of the largest are named."""
    shares, d = table.iloc[:, 0].to_numpy(), len(table)
    x = np.repeat(np.arange(d), 3)
    y = np.column_stack([np.zeros(d), shares.round(6), np.zeros(d)]).ravel()
    largest, labels = np.argsort(-shares, kind="stable")[:3], []
    largest = largest[shares[largest] >= 0.05 * shares.max()]
    for rank, at in enumerate(largest):
        is_crowded = any(
            abs(at - other) < 0.2 * d and shares[other] - shares[at] < 0.1 * shares.max()
            for other in largest[:rank]
        )
        labels.append("" if is_crowded else f"no. {at}")
    hover = "coordinate %{x}: %{y:.1%}<extra></extra>"
    spikes = style.line(x, y, "share", style.C0, hovertemplate=hover, showlegend=False)
    named = {"mode": "markers+text", "text": labels, "textposition": "top center"}
    look = {"textfont": {"size": 13}, "cliponaxis": False, "showlegend": False, "hoverinfo": "skip"}
    even = style.line([0, d - 1], [1 / d] * 2, f"an even spread: 1/{d:,}", style.AFTER, "dot")
    return style.figure(
        [
            spikes | {"line": {"color": style.C0, "width": 1.2 if d > 100 else 2.5}},
            style.dots(largest, shares[largest], "largest", style.C0, 7, **named, **look),
            even | {"hoverinfo": "skip"},
        ],
        300,
        showlegend=True,
        xaxis=style.axis("coordinate, from 0", range=[-0.06 * d, 1.06 * d - 1], showgrid=False),
        yaxis=style.axis(table.columns[0], range=[0, 1.15 * shares.max()], tickformat=".1~%"),
    )


def tokens(table: pd.DataFrame, nearest: int, farthest: int) -> style.Figure:
    """The first and the last rows, as dots at their angles."""
    name, n = table.columns[0], len(table)
    rows = [*range(nearest), None, *range(n - farthest, n)] if n > nearest + farthest else range(n)
    degrees, kinds, traces = table[name].to_numpy(), table["kind"].tolist(), []
    for kind, (label, colour, symbol) in _TOKEN_KINDS.items():
        if at := {y: row for y, row in enumerate(rows) if row is not None and kinds[row] == kind}:
            x = degrees[list(at.values())]
            text = {"text": [f" {each:.1f}°" for each in x], "textposition": "middle right"}
            look = {"mode": "markers+text", "textfont": {"size": 13}, "hoverinfo": "skip"}
            traces.append(
                style.dots(
                    x, list(at), label, colour, 10, marker={"symbol": symbol}, **text, **look
                )
            )
    names = [f"{n - len(rows) + 1:,} more" if row is None else table.index[row] for row in rows]
    labels = [for_chart(text, 16) for text in names]
    labels = [
        f"<i>({text})</i>" if row is None else text for row, text in zip(rows, labels, strict=True)
    ]
    span = max(1, np.ptp(degrees))
    limits = [degrees.min() - 0.05 * span, degrees.max() + 0.25 * span]
    return style.figure(
        traces,
        max(200, 100 + 17 * len(rows)),
        showlegend=[trace["name"] for trace in traces] != ["word"],
        xaxis=style.axis(name, range=limits, ticksuffix="°", nticks=6),
        yaxis=style.named_axis(names, down=True, ticktext=labels, tickfont={"size": 13}),
    )


def layers(
    table: pd.DataFrame, looks: dict[str, str], title: str, chosen: int | None, form: str
) -> style.Figure:
    """Some columns against the layer. `looks` gives their colours, and `form` their format."""
    hover = f"layer %{{x}}: %{{y:{form}}}<extra></extra>"
    same = {"marker": {"opacity": 1}}  # whether or not a point is selected
    look = {"mode": "lines+markers", "hovertemplate": hover, "selected": same, "unselected": same}
    traces = [
        style.line(table.index, table[name], name, colour, marker={"size": 10}, **look)
        for name, colour in looks.items()
    ]
    marks = [] if chosen is None else [style.vertical_line(chosen, style.MARK, "", "solid")]
    return style.figure(
        traces,
        280,
        xaxis=style.axis(
            "layer", range=[-0.5, len(table) - 0.5], dtick=1 + len(table) // 14, showgrid=False
        ),
        yaxis=style.axis(
            title, tickformat=form.replace(".1%", ".1~%"), nticks=6, rangemode="nonnegative"
        ),
        shapes=[mark | {"layer": "below", "line": mark["line"] | {"width": 5}} for mark in marks],
        hovermode="x",
        hoverdistance=-1,
        showlegend=len(looks) > 1,
    )


def head(table: pd.DataFrame, words: Mapping[str, str] = HEAD_WORDS) -> style.Figure:
    """One sentence's logits against p(w), before and after removal, on one scale."""
    p, traces, axes = table["p(w)"].to_numpy(), [], {}
    hover = "%{customdata}: %{y:.1f}<extra></extra>"
    some = np.union1d(np.arange(min(300, len(p))), np.arange(0, len(p), 6))  # quicker to draw
    names = [for_chart(table.index[at], 20) for at in some]
    for at, (side, colour) in enumerate((("before", style.BEFORE), ("after", style.AFTER))):
        y, axis = table[f"logit {side} removal"].to_numpy(), f"x{at + 1}" if at else "x"
        slope, offset = np.polyfit(np.log(p), y, 1)
        r = slope * np.log(p).std() / (y.std() or 1)
        look: Any = {
            "xaxis": axis,
            "meta": side,
            "customdata": names,
            "hovertemplate": hover,
            "showlegend": False,
        }
        traces.append(
            style.dots(p[some], y[some].round(2), side, style.tint(colour, 0.45), 4, **look)
        )
        ends, name = np.array([p.min(), p.max()]), f"{words[side]}: r = {signed(r)}"
        trend = style.line(ends, slope * np.log(ends) + offset, name, colour, xaxis=axis)
        traces.append(trend | {"hoverinfo": "skip", "meta": side})
        place = {"domain": [0.53 * at, 0.47 + 0.53 * at], "anchor": "y", "dtick": 2, "tick0": -4}
        title = words[f"p_{side}"]
        axes[axis.replace("x", "xaxis")] = style.log_axis(title, p.min() / 2, 2 * p.max(), **place)
    return style.figure(traces, 300, yaxis=style.axis(words["logit"]), **axes)


def head_correlations(table: pd.DataFrame) -> style.Figure:
    values = table.iloc[:, 0].to_numpy()
    colours = [style.C0, style.FAINT, style.BEFORE, style.AFTER]
    bars = style.bars(values, colours, [signed(r) for r in values], True, name=table.columns[0])
    low = values.min() - 0.25 if values.min() < -0.005 else 0
    return style.figure(
        [bars],
        300,
        xaxis=style.axis(table.columns[0], range=[low, 1.05], zeroline=True, dtick=0.5),
        yaxis=style.named_axis(list(table.index), down=True),
        bargap=0.45,
    )


def coloured_tokens(table: pd.DataFrame) -> str:
    """Sentences as HTML, which wraps and can be read aloud. The nearer a token, the stronger."""
    name = table.columns[1]
    degrees = table[name].to_numpy()
    low, high = np.nanmin(degrees), np.nanmax(degrees)
    # The scale is by rank, or one far token would leave all the others the same colour.
    known = np.sort(degrees[~np.isnan(degrees)])
    strengths = np.interp(degrees, known, np.linspace(1, 0, len(known)))
    lines: dict[int, str] = {}
    for number, token, angle, strength in zip(
        table.index, table["token"], degrees, strengths, strict=True
    ):
        colour = style.tint(style.C0, round(0.04 + 0.56 * np.nan_to_num(strength), 2))
        written = "–" if np.isnan(angle) else f"{angle:.{1 if low < 10 else 0}f}°"
        lines[number] = lines.get(number, "") + (
            f'<span style="background:{colour}"><bdi>{escape(clip(token, 24))}</bdi>'
            f"<small>{written}</small></span>"
        )
    scale = f"{low:.0f}°"
    for start, end, angle in ((0.6, 0.32, np.median(known)), (0.32, 0.04, high)):
        ramp = f"{style.tint(style.C0, start)} 0%, {style.tint(style.C0, end)} 100%"
        scale += f'<i style="background:linear-gradient(90deg, {ramp})"></i>{angle:.0f}°'
    sentences = "".join(f'<p dir="auto">{line}</p>' for line in lines.values())
    return f'<div class="sif-tokens">{sentences}<footer>{escape(name)}: {scale}</footer></div>'
