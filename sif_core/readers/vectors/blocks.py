"""What the readers of word vectors share: blocks of rows, and checks on them."""

import re

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.readers.bounds import MAX_DIMENSIONS
from sif_core.readers.unpack import Log

Block = tuple[list[str], np.ndarray]  # words, and their float32 rows
RawBlock = tuple[list[bytes], np.ndarray]  # the same, before the words are decoded and sifted

FORMATS = "GloVe or word2vec text, a fastText .vec, or word2vec binary"
HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,9})[ \t\r]*(?:\n|\Z)")


def check_row_count(promised: int, found: int, log: Log) -> None:
    if promised != found:
        doubt = "it may be cut off" if found < promised else "all were read"
        log.notes.append(
            f"The header's row count is {promised:,} but the file has {found:,}; {doubt}."
        )


def check_width(dimensions: int) -> None:
    if dimensions > MAX_DIMENSIONS:
        raise SIFError(
            f"The vectors have {dimensions:,} dimensions and the limit is {MAX_DIMENSIONS:,}; "
            "reduce them first."
        )
