"""A sentence with what takes no part in its embedding marked, for every place that lists one.

Each function clips the sentence as `text.clip` does. A source without words skips none.
"""

import html
from collections.abc import Iterator

from sif_core.pipeline import Result
from sif_core.text.marks import Stretch, stretches
from sif_ui.text import clip, escape_for_chart, hover_lines, isolated

LEGEND = "What is struck through has no vector, and is skipped."
_STYLE = "text-decoration:line-through 0.08em #D55E00"


def as_html(result: Result, sentence: str, most: int = 300) -> str:
    """For `st.html`: escaped, in its own writing direction, with skipped words struck through."""
    parts = (
        f'<del style="{_STYLE}" title="skipped">{html.escape(text)}</del>'
        if is_skipped
        else html.escape(text)
        for text, is_skipped in clipped(result, sentence, most)
    )
    return f"<bdi>{''.join(parts)}</bdi>"


def for_chart(result: Result, sentence: str, most: int = 40) -> str:
    """For a Plotly label."""
    return _plotly(clipped(result, sentence, most))


def for_hover(result: Result, sentence: str) -> str:
    """For Plotly's hover text, on several lines."""
    pieces, lines, start = clipped(result, sentence, 150), [], 0
    for line in hover_lines("".join(text for text, _ in pieces)):
        lines.append(_plotly(list(_between(pieces, start, start + len(line.rstrip())))))
        start += len(line)
    return "<br>".join(lines)


def skipped(result: Result, sentence: str, most: int = 300) -> str:
    """The skipped words alone: a column for a data frame, which cannot strike through."""
    words = (text for text, is_skipped in clipped(result, sentence, most) if is_skipped)
    return clip(", ".join(dict.fromkeys(words)), 60)


def as_text(result: Result, sentence: str, most: int = 120) -> str:
    """For a menu or `st.text`: the sentence, then its skipped words."""
    shown, missed = isolated(clip(sentence, most)), skipped(result, sentence, most)
    return f"{shown} (skipped: {isolated(missed)})" if missed else shown


def clipped(result: Result, sentence: str, most: int) -> list[Stretch]:
    """Marked before it is clipped, so that a word that is cut in half is still judged whole."""
    if not result.source.has_words:
        return [(clip(sentence, most), False)]
    pieces = stretches(clip(sentence, most + 100), result.vectors)
    line = "".join(text for text, _ in pieces)
    shown = clip(line, most)
    return pieces if shown == line else [*_between(pieces, 0, len(shown) - 1), ("…", False)]


def _between(pieces: list[Stretch], start: int, end: int) -> Iterator[Stretch]:
    for text, is_skipped in pieces:
        if part := text[max(0, start) : max(0, end)]:
            yield part, is_skipped
        start, end = start - len(text), end - len(text)


def _plotly(pieces: list[Stretch]) -> str:
    escaped = ((escape_for_chart(text), is_skipped) for text, is_skipped in pieces)
    return isolated("".join(f"<s>{text}</s>" if struck else text for text, struck in escaped))
