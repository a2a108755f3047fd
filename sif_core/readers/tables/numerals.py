"""Numbers as people and spreadsheets write them: 4.5, 4,5, 1e-3, 1,234,567, 1 234."""

import math
import re
from collections.abc import Sequence

from sif_core.errors import SIFError
from sif_core.readers.text import shown

_MISSING = {"", "-", "–", "—", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none"}
_NUMBER = re.compile(
    r"[-+−]?(?:\d+|\d{1,3}(?:[ \xa0\u202f\u2009'’.,]\d{2,3})*[ \xa0\u202f\u2009'’.,]\d{3})?"
    r"(?:[.,]\d*)?(?<![-+−])(?:[eE][-+]?\d+)?\s?%?"
)
_SPACERS = str.maketrans("−", "-", " \xa0\u202f\u2009'’%")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def is_missing(cell: str) -> bool:
    """Whether a cell in a column of numbers says that there is none."""
    return cell.lower() in _MISSING


def is_number(cell: str) -> bool:
    return to_number(cell) is not None


def to_number(cell: str, thousands: str | None = None) -> float | None:
    """The cell's finite value, or None. A lone comma or point is decimal unless `thousands`."""
    if not cell.isdecimal():
        if not _NUMBER.fullmatch(cell):
            return None
        mark = _thousands_mark(cell) or thousands
        if mark and re.match(rf"[-+−]?[1-9]\d{{0,2}}([{mark}]\d\d)*[{mark}]\d{{3}}(?!\d)", cell):
            cell = cell.replace(mark, "")
        cell = cell.translate(_SPACERS).replace(",", ".")
    try:
        value = float(cell)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def thousands_mark(cells: Sequence[str], separator: str, name: str) -> str | None:
    """Return the mark that groups thousands in a column, so that "1.234" can be read.

    Where the column does not tell, it is a comma, unless semicolons separate the cells.
    """
    marked = [cell for cell in cells if "," in cell or "." in cell]
    doubtful = {cell for cell in marked if _EITHER_WAY.fullmatch(cell)}
    if not doubtful:
        return None
    if clear := next((c for c in marked if c not in doubtful and is_number(c)), None):
        return _thousands_mark(clear) or ("." if "," in clear else ",")
    if not separator:  # a spreadsheet's or JSON's own numbers have a decimal point
        return ","
    example = min(doubtful)
    mark = example[-4]
    # Decimals would not all have three digits while other numbers have none.
    if (len(doubtful) >= 10 and len(marked) < len(cells)) or (mark == "," and separator != ";"):
        return mark
    raise SIFError(
        f"In {name}, {shown(example)} could be a decimal or {example.replace(mark, '')}; "
        "save the numbers without thousands separators."
    )


def _thousands_mark(cell: str) -> str | None:
    """The mark that can only group thousands: it is repeated, or comes before the other."""
    marks = re.findall("[.,]", cell)
    return marks[0] if len(marks) > 1 else None
