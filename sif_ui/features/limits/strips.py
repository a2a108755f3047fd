"""Vectors as strips of colour."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sif_core.analysis import tables
from sif_core.report.charts import style

STRIP_DIMENSIONS = 40


def strips_table(vectors: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    columns = {f"dimension {i + 1}": x for i, x in enumerate(vectors.T.astype(float))}
    return tables.table("sentence", names, columns)


def vector_strips(table: pd.DataFrame, dark: bool) -> style.Figure:
    """The start of each vector as a strip of colour."""
    vectors, names = table.to_numpy(), list(table.index)
    rows = vectors[:, :STRIP_DIMENSIONS]
    limit = float(np.percentile(np.abs(rows), 96)) or 1.0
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
