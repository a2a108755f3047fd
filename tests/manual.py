"""Reading the docs, so that tests can hold them to the product."""

import re

from tests.conftest import ROOT


def doc(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def linked_views():
    """Each page → its views' parameter and codes. Another test keeps the table of links whole."""
    rows = re.findall(r"^\| `/(\w*)` \| `(view|step)` \| (.*) \|$", doc("api.md"), re.MULTILINE)
    views = {}
    for page, name, codes in rows:
        views.setdefault(page or "compare", (name, re.findall(r"`(\w+)`", codes)))
    return views


def figures(name, row):
    """The cells that hold one number, in the table's row of this title."""
    (line,) = (line for line in doc(name).splitlines() if line.startswith(f"| {row} |"))
    return [float(cell) for cell in line.split("|") if re.fullmatch(r" [\d.]+ ", cell)]
