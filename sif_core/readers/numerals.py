"""Numbers as people and spreadsheets write them: 4.5, 4,5, 1e-3, 1,234,567, 1 234."""

import math
import re

_MISSING = {"", "-", "–", "—", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none"}
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([ \xa0\u202f\u2009'’.,])(\d\d\d?\1)*\d{3}([.,]\d+)?")
_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def is_missing(cell: str) -> bool:
    """Whether a cell in a column of numbers says that there is none."""
    return cell.lower() in _MISSING


def is_number(cell: str) -> bool:
    return to_number(cell) is not None


def to_number(cell: str, thousands: str = "") -> float | None:
    """Return a finite value, or None. In "1,234" the mark is decimal unless it is `thousands`."""
    cell = cell.replace("−", "-").rstrip("% ")
    if grouped := _GROUPED.fullmatch(cell):
        mark, more_groups, decimals = grouped.groups()
        if more_groups or decimals or mark not in ".," or mark == thousands:
            cell = cell.replace(mark, "")
    cell = cell.replace(",", ".")
    return value if _PLAIN.fullmatch(cell) and math.isfinite(value := float(cell)) else None
