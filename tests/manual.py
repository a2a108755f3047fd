"""Reading the docs, so that tests can hold them to the product."""

import re

from tests.conftest import ROOT


def doc(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def figures(name, row):
    """The cells that hold one number, in the table's row of this title."""
    (line,) = (line for line in doc(name).splitlines() if line.startswith(f"| {row} |"))
    return [float(cell) for cell in line.split("|") if re.fullmatch(r" [\d.]+ ", cell)]
