"""Charts about c₀: how large it is, how steady, and what it is made of."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sif_core.analysis.measures import Measure
from sif_core.analysis.portrait import Driver
from sif_core.analysis.trust import ROUGH, STABLE, Stability
from sif_core.wording import signed
from sif_ui.widgets.charts import style


def component_name(index: int) -> str:
    return "c" + "₀₁₂₃₄₅₆₇₈₉"[index]


def share_by_sentence(shares: np.ndarray, hovers: Sequence[str]) -> style.Figure:
    """Every sentence as a dot, from the greatest share to the least."""
    order = np.argsort(-shares)
    points = style.dots(
        np.arange(1, len(order) + 1),
        shares[order],
        "sentences",
        style.C0,
        10 if len(order) < 50 else 5,
        # A thousand dots would merge into a line anyway, and take far longer to draw.
        mode="markers" if len(order) <= 300 else "lines",
        line={"color": style.C0, "width": 4},
        customdata=[hovers[i] for i in order],
        hovertemplate="%{customdata}<br><b>%{y:.0%} along c₀</b><extra></extra>",
    )
    return style.figure(
        [points],
        300,
        xaxis=style.axis("sentences, from most to least", showticklabels=False, showgrid=False),
        yaxis=style.axis("share along c₀", range=[0, 1.08], tickformat=".0%"),
    )


def cosine_histogram(before: np.ndarray, after: np.ndarray) -> style.Figure:
    edges, traces = np.linspace(-1, 1, 41), []
    for name, values, colour in (("before", before, style.BEFORE), ("after", after, style.AFTER)):
        shares = np.histogram(values, edges)[0] / max(1, len(values))
        centres = (edges[:-1] + edges[1:]) / 2
        hover = "%{y:.1%} of pairs near %{x:.2f}<extra></extra>"
        bar = {"type": "bar", "x": centres, "y": shares, "name": name, "hovertemplate": hover}
        traces.append(bar | {"marker": {"color": colour, "opacity": 0.8}})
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


def stability_curve(stability: Stability, whole: tuple[int, float] | None) -> style.Figure:
    """Samples against each other, with a star on the cosine that the verdict rests on.

    `whole` is for a c₀ that was not fitted here: the number of sentences, and its cosine to theirs.
    """
    sizes, traces = stability.sizes, []
    curves = [
        ("with another sample's c₀", stability.agreement, style.BEFORE if whole else style.C0)
    ]
    if whole:
        curves.append(("with the c₀ in use", stability.in_use, style.C0))
    for name, values, colour in curves:
        every = np.repeat(sizes, values.shape[1]), values.ravel()
        quiet = {"hoverinfo": "skip", "showlegend": False}
        traces.append(style.dots(*every, f"one draw {name}", style.tint(colour, 0.3), 7, **quiet))
        hover = "median of %{x} sentences: %{y:.3f}<extra></extra>"
        traces.append(
            style.line(sizes, np.median(values, axis=1), name, colour, hovertemplate=hover)
        )
    n, cosine = whole or (sizes[-1], np.median(stability.agreement[-1]))
    look = {"marker": {"symbol": "star"}, "hoverinfo": "skip", "cliponaxis": False}
    traces.append(style.dots([n], [cosine], f"verdict: {cosine:.3f}", style.AFTER, 18, **look))
    lowest = min(cosine, *(values.min() for _, values, _ in curves))
    ticks = [*(size for size in sizes if size < 0.6 * n), n]
    return style.figure(
        traces,
        300,
        showlegend=True,
        xaxis=style.axis("sentences in a sample", type="log", tickvals=ticks, tickformat=",d"),
        yaxis=style.axis("cosine of a sample's c₀", range=[min(0.7, lowest - 0.03), 1.02]),
        shapes=[style.level(STABLE, style.WEIGHTS, ""), style.level(ROUGH, style.BEFORE, "")],
    )


def driver_chart(driver: Driver, hover: Callable[[str], str]) -> style.Figure:
    """The cosine to c₀ against something else: a few points from each band, and the quartiles."""
    trend, random = driver.trend, np.random.default_rng(0)
    some = np.concatenate([random.permutation(band)[:40] for band in trend.bands])
    low, median, high = trend.quartiles.T
    edge = {"line": {"width": 0}, "hoverinfo": "skip", "showlegend": False}
    fill = {"fill": "tonexty", "fillcolor": style.tint(style.C0), "showlegend": True}
    traces = [
        style.dots(
            trend.x[some],
            trend.y[some],
            "examples",
            style.FAINT,
            6,
            customdata=[hover(driver.texts[i]) for i in some],
            hovertemplate="%{customdata}<br><b>%{y:.2f}</b><extra></extra>",
        )
    ]
    if len(trend.bands) > 1:
        traces += [
            style.line(trend.centres, low, "lower quartile", style.C0) | edge,
            style.line(trend.centres, high, "middle half", style.C0) | edge | fill,
            style.line(trend.centres, median, "median", style.C0, hoverinfo="skip"),
        ]
    scale: dict[str, Any] = {"type": "log", "nticks": 5, "exponentformat": "power"}
    if trend.x.max() < 100 * trend.x.min():
        scale = {"rangemode": "tozero", "exponentformat": "none"}
    return style.figure(
        traces,
        300,
        xaxis=style.axis(driver.axis, **scale),
        yaxis=style.axis("cosine to c₀", autorangeoptions={"include": [0, 1]}),
    )


def angle_grid(names: Sequence[str], angles: np.ndarray, dark: bool) -> style.Figure:
    scale = [[0, style.tint(style.C0, 0.04)], [1, style.tint(style.C0, 0.75)]]
    grid = {
        "type": "heatmap",
        "name": "degrees",
        "z": [[None if i == j else a for j, a in enumerate(row)] for i, row in enumerate(angles)],
        "zmin": 0,
        "zmax": 90,
        "colorscale": scale,
        "showscale": False,
        "text": np.where(np.eye(len(names)), "", np.char.mod("%.0f°", angles)),
        "texttemplate": "%{text}",
        "textfont": {"size": 14, "color": "#FFFFFF" if dark else "#141A24"},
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


def variant_bars(measure: Measure, names: Sequence[str]) -> style.Figure:
    values = [score for score, _ in measure.variants.values()]
    colours = [style.METHODS[variant] for variant in measure.variants]
    bars = style.bars(values, colours, [signed(v, 3) for v in values], True, name=measure.name)
    low = -0.2 if min(values) < -0.005 else 0
    chance = style.upright(measure.chance, style.BEFORE, f"chance: {signed(measure.chance)}")
    chance["label"]["xanchor"] = "left" if measure.chance < 0.5 else "right"
    return style.figure(
        [bars],
        80 + 30 * len(values),
        xaxis=style.axis(measure.name, range=[low, 1.15], tickvals=np.linspace(0, 1, 6)),
        yaxis=style.named_axis(names, down=True),
        shapes=[chance],
        bargap=0.25,
    )


def components_chart(measure: Measure) -> style.Figure:
    """The change from no removal with its interval. The number in use is the large dot."""
    counts, chosen = list(measure.by_components), measure.result.settings.n_components
    mean, low, high = np.array(list(measure.by_components.values())).T
    points = style.dots(
        np.arange(len(counts)),
        mean,
        f"change in {measure.name}",
        style.AFTER,
        [15 if k == chosen else 9 for k in counts],
        marker={"opacity": 1},
        error_y={"array": np.nan_to_num(high - mean), "color": style.AFTER, "width": 0},
        customdata=[f"{signed(a, 3)} to {signed(b, 3)}" for a, b in zip(low, high, strict=True)],
        hovertemplate="<b>%{y:+.3f}</b> (%{customdata})<extra></extra>",
    )
    reach = {"include": [-0.01, 0.01]}
    return style.figure(
        [points],
        250,
        xaxis=style.named_axis([str(k) for k in counts])
        | {"title": style.axis("components removed")["title"]},
        yaxis=style.axis("change from no removal", autorangeoptions=reach),
        shapes=[style.level(0, style.BEFORE, "", "solid")],
    )
