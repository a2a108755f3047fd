"""What the readers of word vectors share: blocks of rows, and a log of how the reading went."""

from dataclasses import dataclass, field
from numbers import Integral

import numpy as np

from sif_core.errors import SIFError
from sif_core.readers.bounds import MAX_DIMENSIONS

Block = tuple[list[str], np.ndarray]  # words, and their float32 rows
RawBlock = tuple[list[bytes], np.ndarray]  # the same, before the words are decoded and sifted

FORMATS = "GloVe or word2vec text, a fastText .vec, or word2vec binary"


@dataclass
class Log:
    """Notes for the user, and the fraction of the source that has been read."""

    notes: list[str] = field(default_factory=list)
    fraction: float = 0.0

    def compare_with_header(self, promised: int, found: int) -> None:
        if promised != found:
            doubt = "it may be cut off" if found < promised else "all were read"
            self.notes.append(
                f"The header's row count is {promised:,} but the file has {found:,}; {doubt}."
            )


def check_limit(limit: object) -> None:
    if limit is not None and (
        isinstance(limit, bool) or not isinstance(limit, Integral) or int(limit) < 1
    ):
        raise SIFError(f"The limit is {limit!r}; give a whole number of rows, 1 or more.")


def check_width(dimensions: int) -> None:
    if dimensions > MAX_DIMENSIONS:
        raise SIFError(
            f"The vectors have {dimensions:,} dimensions and the limit is {MAX_DIMENSIONS:,}; "
            "reduce them first."
        )


def quoted(text: bytes) -> str:
    """A short piece of a file, safe to show on one line."""
    shown = text[:160].decode(errors="replace")
    return repr(shown if len(shown) <= 40 else shown[:40] + "…")
