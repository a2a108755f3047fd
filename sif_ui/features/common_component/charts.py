"""Charts about c₀: how large it is, how steady, and what it is made of."""

from collections.abc import Sequence

import numpy as np

from sif_core.analysis.diagnostics import ROUGH, STABLE, Alignment, Stability
from sif_core.wording import scientific
from sif_ui.text import for_chart, for_hover
from sif_ui.widgets.charts import style


def component_name(index: int) -> str:
    return "c" + "₀₁₂₃₄₅₆₇₈₉"[index]


def spectrum_bars(shares: np.ndarray, removed: int) -> style.Figure:
    colours = [style.C0 if i < max(1, removed) else style.BEFORE for i in range(len(shares))]
    return style.figure(
        [style.bars(shares, colours, [f"{share:.0%}" for share in shares])],
        300,
        xaxis=style.named_axis([component_name(i) for i in range(len(shares))], tickangle=0),
        yaxis=style.axis("share of the energy", range=[0, 1.08], tickformat=".0%"),
        bargap=0.2,
    )


def share_by_sentence(
    shares: np.ndarray, numbers: np.ndarray, sentences: Sequence[str]
) -> style.Figure:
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
        customdata=[f"{numbers[i]}. {for_hover(sentences[i])}" for i in order],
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


def stability_curve(stability: Stability) -> style.Figure:
    sizes, draws = stability.sizes, stability.agreement.shape[1]
    traces = [
        style.dots(
            np.repeat(sizes, draws),
            stability.agreement.ravel(),
            "one draw",
            style.FAINT,
            8,
            hoverinfo="skip",
        ),
        style.line(
            sizes,
            stability.typical,
            "median",
            style.C0,
            mode="lines+markers",
            marker={"size": 9},
            hovertemplate="%{x} sentences: %{y:.3f}<extra></extra>",
        ),
    ]
    return style.figure(
        traces,
        380,
        xaxis=style.axis(
            "sentences in each sample", type="log", tickvals=sizes, ticktext=[str(n) for n in sizes]
        ),
        yaxis=style.axis(
            "cosine between two samples' c₀",
            range=[min(0.5, stability.agreement.min() - 0.03), 1.02],
        ),
        shapes=[
            style.level(STABLE, style.WEIGHTS, f"steady: {STABLE}"),
            style.level(ROUGH, style.BEFORE, f"rough: {ROUGH}"),
        ],
    )


def alignment_chart(alignment: Alignment, p: np.ndarray, words: Sequence[str]) -> style.Figure:
    low, median, high = alignment.quartiles.T
    edge = {"line": {"width": 0}, "hoverinfo": "skip"}
    traces = [
        style.dots(
            p,
            alignment.example_cosines,
            "some words",
            style.FAINT,
            6,
            customdata=[for_chart(word) for word in words],
            hovertemplate="%{customdata}: %{y:.2f}<extra></extra>",
        ),
        style.line(alignment.p, low, "", style.C0, showlegend=False) | edge,
        style.line(
            alignment.p,
            high,
            "middle half",
            style.C0,
            fill="tonexty",
            fillcolor=style.tint(style.C0),
        )
        | edge,
        style.line(alignment.p, median, "median of all words", style.C0, hoverinfo="skip"),
    ]
    return style.figure(
        traces,
        360,
        xaxis=style.axis(
            "p(w): rare words ← → common words", type="log", dtick=1, exponentformat="power"
        ),
        yaxis=style.axis("cosine to c₀", autorangeoptions={"include": [0, 1]}),
    )


def drift_chart(values: Sequence[float], nearest: Sequence[Sequence[str]]) -> style.Figure:
    """The nearest words for each a, in columns. Those not in the last column are coloured."""
    x: list[int] = []
    y: list[int] = []
    text, colours = [], []
    for column, words in enumerate(nearest):
        x += [column] * len(words)
        y += range(1, len(words) + 1)
        text += [for_chart(word, 12) for word in words]
        colours += [style.BEFORE if word in nearest[-1] else style.C0 for word in words]
    font = {"size": 15, "color": colours}
    return style.figure(
        [
            style.dots(
                x, y, "words", style.C0, mode="text", text=text, textfont=font, hoverinfo="skip"
            )
        ],
        50 + 26 * max(y, default=1),
        xaxis=style.named_axis([f"a = {scientific(a)}" for a in values], side="top"),
        yaxis=style.axis("rank", range=[max(y, default=1) + 0.5, 0.5], dtick=1, showgrid=False),
    )
