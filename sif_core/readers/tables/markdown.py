"""The text of a Markdown document, without its front matter, code and marks."""

import re
from itertools import pairwise
from typing import Any

from sif_core.readers.tables.prose import runs_on
from sif_core.readers.tables.table import Batch, Table
from sif_core.readers.text import TextFile

_FRONT_MATTER = re.compile(r"---\n[\w-]+:(.*\n)+?---$", re.MULTILINE)
_BYTES_PER_CHARACTER = 30  # in the parser's tokens


def is_markdown(lines: list[str], suffix: str) -> bool:
    is_named = suffix in (".md", ".markdown") and not "".join(lines[:1]).startswith("```")
    return is_named or bool(_FRONT_MATTER.match("\n".join(lines[:50])))


def markdown_batch(text: TextFile, table: Table) -> Batch:
    """Return a row for each line; or for each paragraph, if sentences run over several lines."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    document = text.whole(_BYTES_PER_CHARACTER)
    tokens = MarkdownIt().use(front_matter_plugin).enable("table").parse(document)
    blocks = [(t.map[0] + 1, lines) for t in tokens if t.map and (lines := _lines(t))]
    table.is_prose = any(runs_on(*pair) for _, lines in blocks for pair in pairwise(lines))
    table.notes.append("It was read as Markdown, without its marks, code and front matter.")
    rows = [
        (number, line)
        for first, lines in blocks
        for number, line in enumerate(["\n".join(lines)] if table.is_prose else lines, first)
    ]
    return [number for number, _ in rows], {"text": [line for _, line in rows]}


def _lines(token: Any) -> list[str]:
    words = (
        "\n" if part.type.endswith("break") else part.content
        for part in token.children or ()
        if part.type not in ("html_inline", "image")
    )
    return list(filter(None, map(str.strip, "".join(words).split("\n"))))
