"""Vectors as strips of colour."""

from collections.abc import Sequence

import numpy as np

from sif_ui.widgets.charts import style

STRIP_DIMENSIONS = 40


def vector_strips(
    vectors: np.ndarray, names: Sequence[str], dark: bool, scale_of: np.ndarray | None = None
) -> style.Figure:
    """The start of each vector as a strip of colour, on the scale of `scale_of`."""
    rows = vectors[:, :STRIP_DIMENSIONS]
    typical = np.abs((vectors if scale_of is None else scale_of)[:, :STRIP_DIMENSIONS])
    limit = float(np.percentile(typical, 96)) or 1.0
    cells = {
        "type": "heatmap",
        "name": "vectors",
        "z": rows,
        "zmin": -limit,
        "zmax": limit,
        "colorscale": style.cosine_scale(dark),
        "showscale": False,
        "x": np.arange(1, rows.shape[1] + 1),
        "xgap": 1,
        "ygap": 4,
        "hovertemplate": "dimension %{x}: %{z:.4f}<extra></extra>",
    }
    return style.figure(
        [cells],
        60 + int(np.clip(260 // len(names), 19, 44)) * len(names),
        xaxis=style.axis(
            f"{rows.shape[1]} of {vectors.shape[1]} dimensions; blue +, pink −",
            showgrid=False,
        ),
        yaxis=style.named_axis(names, down=True, most=26),
        margin={"l": 8, "r": 8, "t": 4, "b": 8},
    )
