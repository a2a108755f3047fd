"""Pictures of the theory under test."""

from collections.abc import Mapping

import numpy as np

from sif_paper.laboratory import A_GRID, Outcome
from sif_ui.widgets.charts import style


def recovery(found: Outcome) -> style.Figure:
    """The scale spans at least 0.1, so that noise does not look like a result."""
    means = {name: rows.mean(axis=1).round(4) for name, rows in found.swept.items()}
    traces = [
        style.line(A_GRID, curve, name, style.METHODS[name], dash, hovertemplate="%{x}: %{y}")
        for (name, curve), dash in zip(
            means.items(), ("dot", "dash", "dashdot", "solid"), strict=True
        )
    ]
    low, high = np.min(list(means.values())), np.max(list(means.values()))
    middle, reach = (low + high) / 2, max(0.05, 0.6 * (high - low))
    return style.figure(
        traces,
        290,
        xaxis=style.log_axis("a", A_GRID[0], A_GRID[-1]),
        yaxis=style.axis("mean cosine to the truth", range=[middle - reach, middle + reach]),
        shapes=[style.upright(found.a, style.MARK, "the theory's a", "solid")],
        legend=style.LEGEND | {"y": 1.1},
    )


def perplexities(values: Mapping[str, float]) -> style.Figure:
    numbers = list(values.values())
    text = [f"{value:,.0f}" for value in numbers]
    colours = [style.BEFORE, style.C0, style.AFTER]
    return style.figure(
        [style.bars(numbers, colours, text, True, name="perplexity", textfont={"size": 16})],
        220,
        xaxis=style.axis("perplexity: shorter is better", range=[0, 1.25 * max(numbers)]),
        yaxis=style.named_axis(list(values), down=True),
    )


def z_spread(real: np.ndarray, random: np.ndarray) -> style.Figure:
    """Histograms of Z over its median, on a logarithmic scale. The end bins take all beyond."""
    edges = np.arange(-4.125, 4.2, 0.25)
    middles, traces = 2 ** ((edges[1:] + edges[:-1]) / 2), []
    for name, z, colour, dash in (
        ("real sentences", real, style.AFTER, "solid"),
        ("random directions", random, style.BEFORE, "dot"),
    ):
        shares = np.histogram(np.log2(np.clip(z, 1 / 16, 16)), edges)[0] / len(z)
        fill = {"fill": "tozeroy", "fillcolor": style.tint(colour), "hoverinfo": "skip"}
        traces.append(style.line(middles.round(4), shares, name, colour, dash, **fill))
    ticks = {"tickvals": [1 / 16, 1 / 4, 1, 4, 16], "ticktext": ["≤ 1/16", "1/4", "1", "4", "≥ 16"]}
    return style.figure(
        traces,
        280,
        xaxis=style.log_axis("Z ÷ its median", 1 / 20, 20, tickmode="array", **ticks),
        yaxis=style.axis("share", tickformat=".0%", rangemode="tozero"),
    )
