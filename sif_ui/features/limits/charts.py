"""Learning curves, and what word order is worth to other models."""

from collections.abc import Mapping, Sequence

from sif_ui.widgets.charts import style


def learning_curve(
    scores: Sequence[float], epochs: int, title: str, published: float | None
) -> style.Figure:
    at = list(range(1, len(scores) + 1))
    points = {
        "mode": "lines+markers",
        "marker": {"size": 8},
        "hovertemplate": "epoch %{x}: %{y:.1f}<extra></extra>",
    }
    span = [published - 10, published + 3] if published else [0, 100]
    return style.figure(
        [style.line(at, scores, "development set", style.AFTER, **points)],
        310,
        xaxis=style.axis("epoch", range=[0.5, epochs + 0.5], dtick=1),
        yaxis=style.axis(title, autorangeoptions={"include": span}),
        shapes=[style.level(published, style.BEFORE, "published, on the test set")]
        if published
        else [],
    )


def order_losses(losses: Mapping[str, Mapping[str, float]]) -> style.Figure:
    """Task → model → points lost when the words are shuffled."""
    models, traces = list(next(iter(losses.values()))), []
    for i, (task, by_model) in enumerate(losses.items()):
        values, colour = list(by_model.values()), style.LABELS[i]
        look = {"color": style.tint(colour, 0.3), "line": {"color": colour, "width": 1.5}}
        bar = style.bars(values, colour, [f"{value:.1f}" for value in values])
        traces.append(bar | {"marker": look, "name": task, "showlegend": True})
    return style.figure(
        traces,
        330,
        xaxis=style.named_axis(models),
        yaxis=style.axis("points lost", range=[0, 21]),
        barmode="group",
    )
