"""A report's findings as plain text."""

import textwrap
from collections.abc import Iterable

from sif_core.report.contents import QUESTIONS, Data


def as_text(data: Data) -> str:
    found, more = data["findings"], {"identity": " ".join(data["lenses"].values())}
    lines = [
        f"{question} {found[key]['headline']} {found[key]['detail']} {more.get(key, '')}"
        for key, question in QUESTIONS.items()
        if key in found
    ]
    return wrapped([*lines, *(f"Caution: {text}" for text in data["cautions"])])


def wrapped(lines: Iterable[str]) -> str:
    return "\n".join(textwrap.fill(line, 96, subsequent_indent="  ") for line in lines)
