"""A sentence with its skipped words marked, for every place that shows one.

Each function cuts the sentence as `text.clip` does. Only word vectors skip words.
"""

import html
from collections.abc import Iterator

from sif_core.pipeline import Result, Text
from sif_core.text.marks import Stretch, stretches
from sif_ui.text import clip, escape_for_chart, hover_lines, isolated

LEGEND = "Words that are struck through have no vector, so they are skipped."
_STYLE = "text-decoration:line-through 0.08em #D55E00"


def as_html(result: Result | Text, sentence: str, most: int = 300) -> str:
    """For `st.html`: escaped, in its own writing direction, with skipped words struck through."""
    parts = (
        f'<del style="{_STYLE}" title="skipped">{html.escape(text)}</del>'
        if is_skipped
        else html.escape(text)
        for text, is_skipped in clipped(result, sentence, most)
    )
    return f"<bdi>{''.join(parts)}</bdi>"


def for_hover(result: Result | Text, sentence: str) -> str:
    """For Plotly's hover text, on several lines."""
    pieces, lines, start = clipped(result, sentence, 150), [], 0
    for line in hover_lines("".join(text for text, _ in pieces)):
        lines.append(_plotly(list(_between(pieces, start, start + len(line.rstrip())))))
        start += len(line)
    return "<br>".join(lines)


def skipped(result: Result | Text, sentence: str, most: int = 300) -> str:
    """Only the skipped words, as plain text."""
    words = (text for text, is_skipped in clipped(result, sentence, most) if is_skipped)
    return clip(", ".join(dict.fromkeys(words)), 60)


def as_text(result: Result | Text, sentence: str, most: int = 120) -> str:
    """For a menu or `st.text`: the sentence, then its skipped words."""
    shown, missed = isolated(clip(sentence, most)), skipped(result, sentence, most)
    return f"{shown} (skipped: {isolated(missed)})" if missed else shown


def clipped(result: Result | Text, sentence: str, most: int) -> list[Stretch]:
    """Mark the words before cutting the text, so that half a word is not taken as unknown."""
    if not result.source.has_words:
        return [(clip(sentence, most), False)]
    pieces = stretches(clip(sentence, most + 100), result.source.vectors)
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
