"""uSIF as published (Ethayarajh 2018).

The core has uSIF's weights and its piecewise removal. This adds the third step, which comes between
them: each dimension of a sentence's vector is divided by its norm over the sentence's words.
"""

from dataclasses import dataclass

import numpy as np

from sif_core.method.settings import Settings
from sif_core.pipeline.result import Result


@dataclass(frozen=True)
class USIF(Settings):
    """Settings of this type are scored with `embed` below."""

    weighting: str = "usif"
    n_components: int = 5
    c0_from: str = "sentences"
    removal: str = "piecewise"


def embed(result: Result) -> np.ndarray:
    counts = result.text.counts
    # A row of the count matrix is divided by the sentence's length, so multiply that back in.
    squares = counts.lengths[:, None] * (counts.matrix @ result.vectors.matrix[counts.rows] ** 2)
    averages = result.without_removal.embed()
    rescaled = np.divide(averages, np.sqrt(squares), out=np.zeros_like(averages), where=squares > 0)
    return Result.of(None, rescaled, settings=result.settings).embed()
