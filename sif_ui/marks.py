"""A sentence with its skipped words marked, for every place that shows one.

Each function cuts the sentence as `clip` does. Only word vectors skip words.
"""

import html

from sif_core.analysis.skipped_words import clipped, skipped
from sif_core.base.display import clip, isolated
from sif_core.pipeline.result import EncodedCorpus, Result

LEGEND = "Words that are struck through have no vector, so they are skipped."
_STYLE = "text-decoration:line-through 0.08em #D55E00"


def as_html(result: Result | EncodedCorpus, sentence: str, most: int = 300) -> str:
    """For `st.html`: escaped, in its own writing direction, with skipped words struck through."""
    parts = (
        f'<del style="{_STYLE}" title="skipped">{html.escape(text)}</del>'
        if is_skipped
        else html.escape(text)
        for text, is_skipped in clipped(result, sentence, most)
    )
    return f"<bdi>{''.join(parts)}</bdi>"


def as_text(result: Result | EncodedCorpus, sentence: str, most: int = 120) -> str:
    """For a menu or `st.text`: the sentence, then its skipped words."""
    shown, missed = isolated(clip(sentence, most)), skipped(result, sentence, most)
    return f"{shown} (skipped: {isolated(missed)})" if missed else shown
