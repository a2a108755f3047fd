"""The Plotly figures about c₀. Each draws one of the tables of `analysis/tables.py`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from sif_core.analysis.trust import ROUGH, STABLE
from sif_core.base.wording import signed
from sif_core.report.charts import style
from sif_core.report.charts.text import for_hover


def shares_along(table: pd.DataFrame) -> style.Figure:
    """Every sentence as a dot, from the greatest share to the least."""
    texts = map(for_hover, table["sentence"], table["skipped"])
    points = style.dots(
        np.arange(1, len(table) + 1),
        table["share along c₀"],
        "sentences",
        style.C0,
        10 if len(table) < 50 else 5,
        # A thousand dots would merge into a line anyway, and take far longer to draw.
        mode="markers" if len(table) <= 300 else "lines",
        line={"color": style.C0, "width": 4},
        customdata=[f"{n}. {text}" for n, text in zip(table.index, texts, strict=True)],
        hovertemplate="%{customdata}<br><b>%{y:.0%} along c₀</b><extra></extra>",
    )
    return style.figure(
        [points],
        300,
        xaxis=style.axis("sentences, from most to least", showticklabels=False, showgrid=False),
        yaxis=style.axis("share along c₀", range=[0, 1.08], tickformat=".0%"),
    )


def histogram(table: pd.DataFrame) -> style.Figure:
    hover = "%{y:.1%} of pairs near %{x:.2f}<extra></extra>"
    traces = [
        {"type": "bar", "x": table.index, "y": table[f"share of pairs {side}"], "name": side}
        | {"hovertemplate": hover, "marker": {"color": colour, "opacity": 0.8}}
        for side, colour in (("before", style.BEFORE), ("after", style.AFTER))
    ]
    return style.figure(
        traces,
        300,
        barmode="overlay",
        bargap=0.05,
        xaxis=style.axis("cosine", range=[-1.02, 1.02], dtick=0.5),
        yaxis=style.axis(
            "share of pairs", tickformat=".0%", autorangeoptions={"include": [0, 0.5]}
        ),
    )


def stability(table: pd.DataFrame) -> style.Figure:
    """Samples against each other, with a star on the cosine that the verdict rests on."""
    curves, traces = [name for name in table.index.unique() if name.startswith("with")], []
    for name, colour in zip(curves, (style.BEFORE, style.C0)[-len(curves) :], strict=True):
        every, quiet = table.loc[[f"one draw {name}"]], {"hoverinfo": "skip", "showlegend": False}
        pale = style.tint(colour, 0.3)
        traces.append(style.dots(every.sentences, every.cosine, every.index[0], pale, 7, **quiet))
        medians, hover = table.loc[[name]], "median of %{x} sentences: %{y:.3f}<extra></extra>"
        traces.append(
            style.line(medians.sentences, medians.cosine, name, colour, hovertemplate=hover)
        )
    n, cosine = table.loc["verdict"]
    look = {"marker": {"symbol": "star"}, "hoverinfo": "skip", "cliponaxis": False}
    traces.append(style.dots([n], [cosine], f"verdict: {cosine:.3f}", style.AFTER, 18, **look))
    ticks = [*(size for size in medians.sentences if size < 0.6 * n), n]
    lowest = min(0.7, table.cosine.min() - 0.03)
    return style.figure(
        traces,
        300,
        showlegend=True,
        xaxis=style.axis("sentences in a sample", type="log", tickvals=ticks, tickformat=",d"),
        yaxis=style.axis("cosine of a sample's c₀", range=[lowest, 1.02]),
        shapes=[
            style.horizontal_line(STABLE, style.WEIGHTS, ""),
            style.horizontal_line(ROUGH, style.BEFORE, ""),
        ],
    )


def bands(table: pd.DataFrame) -> style.Figure:
    """The second column against the first: some examples, and the quartiles."""
    (x, y), examples, medians = table.columns[:2], table.loc[["examples"]], table.loc[["median"]]
    traces = [
        style.dots(
            examples[x],
            examples[y],
            "examples",
            style.FAINT,
            6,
            customdata=list(map(for_hover, examples["text"], examples["skipped"])),
            hovertemplate="%{customdata}<br><b>%{y:.3f}</b><extra></extra>",
        )
    ]
    if len(medians) > 1:
        edge = {"line": {"width": 0}, "hoverinfo": "skip", "showlegend": False}
        fill = edge | {"fill": "tonexty", "fillcolor": style.tint(style.C0), "showlegend": True}
        traces += [
            style.line(medians[x], medians["lower quartile"], "lower quartile", style.C0) | edge,
            style.line(medians[x], medians["upper quartile"], "middle half", style.C0) | fill,
            style.line(medians[x], medians[y], "median", style.C0, hoverinfo="skip"),
        ]
    scale: dict[str, Any] = {"type": "log", "nticks": 5, "exponentformat": "power"}
    if table[x].max() < 100 * table[x].min():
        scale = {"rangemode": "tozero", "exponentformat": "none"}
    return style.figure(
        traces,
        300,
        xaxis=style.axis(x, **scale),
        yaxis=style.axis(y),
    )


def angles(table: pd.DataFrame) -> style.Figure:
    """The cells are opaque, so that their numbers read on either theme."""
    degrees, names, is_own = table.to_numpy(), list(table.index), np.eye(len(table), dtype=bool)
    grid = {
        "type": "heatmap",
        "name": "degrees",
        "z": np.where(is_own, np.array(None), degrees),
        "zmin": 0,
        "zmax": 90,
        "colorscale": [[0, "#FDF6EE"], [1, "#E89C4D"]],
        "showscale": False,
        "text": np.where(is_own, "", np.char.mod("%.0f°", degrees)),
        "texttemplate": "%{text}",
        "textfont": {"size": 14, "color": "#141A24"},
        "hoverinfo": "skip",
        "xgap": 2,
        "ygap": 2,
    }
    return style.figure(
        [grid],
        110 + 38 * len(names),
        xaxis=style.named_axis(names, most=12, autotickangles=[-35, -90]),
        yaxis=style.named_axis(names, most=12, down=True),
        margin={"t": 4},
    )


def variants(table: pd.DataFrame, colours: Sequence[str]) -> style.Figure:
    name, chance = table.columns[0], table["chance"].iloc[0]
    bars = style.bars(table[name], colours, [signed(x, 3) for x in table[name]], True, name=name)
    low = -0.2 if table[name].min() < -0.005 else 0
    line = style.vertical_line(chance, style.BEFORE, f"chance: {signed(chance)}")
    line["label"]["xanchor"] = "left" if chance < 0.5 else "right"
    return style.figure(
        [bars],
        80 + 30 * len(table),
        xaxis=style.axis(name, range=[low, 1.15], tickvals=np.linspace(0, 1, 6)),
        yaxis=style.named_axis(list(table.index), down=True),
        shapes=[line],
        bargap=0.25,
    )


def by_components(table: pd.DataFrame, chosen: int) -> style.Figure:
    """The change from no removal with its interval. The number in use is the large dot."""
    ends = zip(table["low"], table["high"], strict=True)
    reach = (table["high"] - table["change"]).fillna(0)
    points = style.dots(
        np.arange(len(table)),
        table["change"],
        "change from no removal",
        style.AFTER,
        [15 if k == chosen else 9 for k in table.index],
        marker={"opacity": 1},
        error_y={"array": reach, "color": style.AFTER, "width": 0},
        customdata=[f"{signed(low, 3)} to {signed(high, 3)}" for low, high in ends],
        hovertemplate="<b>%{y:+.3f}</b> (%{customdata})<extra></extra>",
    )
    title = style.axis("components removed")["title"]
    return style.figure(
        [points],
        250,
        xaxis=style.named_axis([str(k) for k in table.index], title=title),
        yaxis=style.axis("change from no removal", autorangeoptions={"include": [-0.01, 0.01]}),
        shapes=[style.horizontal_line(0, style.BEFORE, "", "solid")],
    )
