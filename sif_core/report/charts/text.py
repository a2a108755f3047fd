"""Users' text in a Plotly figure, where it must stay text."""

import html
import textwrap

from sif_core.base.display import clip, isolated, width


def escape_for_chart(text: str) -> str:
    """Plotly reads a little HTML, and TeX between dollar signs."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def for_chart(text: str, most: int = 40) -> str:
    return isolated(escape_for_chart(clip(text, most)))


def hover_lines(line: str) -> list[str]:
    """Lines of like width that together are the text."""
    columns = 38 * len(line) // max(1, width(line))
    return textwrap.wrap(line, columns or 1, drop_whitespace=False)


def for_hover(sentence: str, skipped: str = "") -> str:
    """A sentence on several lines, and then its words that have no vector."""
    lines = [*hover_lines(clip(sentence, 150)), *([f"(skipped: {skipped})"] if skipped else [])]
    return "<br>".join(isolated(escape_for_chart(line.rstrip())) for line in lines)
