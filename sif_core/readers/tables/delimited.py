"""Whether lines of text are a spreadsheet, and their cells if so."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from importlib.util import find_spec, module_from_spec
from itertools import dropwhile, islice
from typing import Any

from sif_core.readers.tables.headers import SURE, count_names, find_header, is_numeric
from sif_core.readers.tables.table import Row
from sif_core.readers.text import TextFile

TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_DECLARATION = re.compile(r'(?i) *"?sep=([^" ])"?[,;\t]* *')  # Excel's optional first line
_COMMENT = re.compile(r"# |#$|//")  # as np.savetxt writes above and below its numbers
_BESIDE_COUNT = re.compile(r'^ *\d+([\t;, ])(?=\D)|[^\d\t;, ]([\t;, ]) *"?-?\d')

# The csv module's limit on a cell is too small, and is shared by the whole process. So this is a
# private instance of its parser. A quote that stays open past the limit is a stray one.
_spec: Any = find_spec("_csv")
csv: Any = module_from_spec(_spec)
_spec.loader.exec_module(csv)
csv.field_size_limit(2**23)


def find_separator(lines: list[str], suffix: str, holds: str | None) -> str:
    """Return the character between the cells of the first lines, or "" if they have none."""
    if lines and (declared := _DECLARATION.fullmatch(lines[0])):
        return declared[1]
    if holds == "counts":
        marks = Counter(m[1] or m[2] for m in map(_BESIDE_COUNT.search, lines) if m)
        return max("\t;, ", key=marks.__getitem__) if marks else " "
    is_table = suffix in TABLE_SUFFIXES or holds == "embeddings"
    evidence = {mark: _evidence(lines, mark, is_table) for mark in "\t;,|"}
    if any(evidence.values()):
        return max(evidence, key=evidence.__getitem__)
    return " " if holds == "embeddings" and any(re.search(r"\d\s*$", s) for s in lines[:9]) else ""


def regular_columns(lines: list[str], separator: str) -> list[tuple[str, ...]]:
    """Return the lines' columns, or none unless there are several lines with as many cells each."""
    rows = list(_quoted_rows(lines, separator))
    return list(zip(*rows, strict=True)) if rows[2:] and len(set(map(len, rows))) == 1 else []


def split_rows(text: TextFile, separator: str, holds: str | None) -> Iterator[Row]:
    """Yield each row's cells; a blank line has none. In a list of words, a quote is a word."""
    lines = text.lines()
    if _DECLARATION.fullmatch(next(text.lines(), "")):
        next(lines)
    if holds == "counts":
        return enumerate((_split_entry(s, separator) if s.strip() else [] for s in lines), 1)
    if separator == " ":
        lines = ("" if _COMMENT.match(line) else line.strip() for line in lines)
    if separator == "\t" and not _is_quoted_tsv(text):
        return enumerate((line.split("\t") if line.strip() else [] for line in lines), 1)
    return enumerate(_quoted_rows(lines, separator), 1)


def _evidence(lines: list[str], mark: str, is_table: bool) -> float:
    """Return how strongly the lines look like cells between `mark`s, or 0 if they do not."""
    stripped = ([cell.strip() for cell in row[:200]] for row in _quoted_rows(lines, mark))
    rows = [row for row in stripped if any(row) and not row[0].startswith("```")]
    if not any(row[1:] for row in rows):
        return 0
    titles, votes = find_header(rows)
    rows, lines = rows[titles:], lines[titles:]
    alike = max(Counter(map(len, rows)).values()) / len(rows)
    if count_names(rows[0], rows[1:]) > 1:
        return 3 + alike
    if not rows[0][1:] or sum(bool(row[1:]) for row in rows) < 0.7 * len(rows):
        return 0
    if mark == "\t":
        return 2 if votes >= SURE or 2 * sum("\t" in s.strip() for s in lines) >= len(lines) else 0
    if mark == "|" and "---" in "".join(lines[1:2]):  # a Markdown table
        return 2
    if votes >= SURE and (is_table or (alike == 1 and f"{mark} " not in lines[0])):
        return 1 + alike / 2
    # A comma or semicolon may be punctuation, as in "so, then" or "1,000".
    unquoted = [re.sub(r'"[^"]*"(?=\S|$)', "x", line) for line in lines]
    tight = [s for s in unquoted if re.search(rf"[{mark}](?![\s\"”’]|(?<=\d,)\d{{3}}\b)", s)]
    has_numbers = alike == 1 and any(map(is_numeric, zip(*rows[1:] or rows, strict=True)))
    if is_table:
        return alike * (has_numbers or 2 * len(tight) > sum(mark in line for line in unquoted))
    is_prose = any(
        f"{mark} " in line or (re.search(r"\d,\d", line) and mark == ",") for line in unquoted
    )
    return has_numbers and len(rows) > 1 and not is_prose


def _split_line(line: str, separator: str) -> list[str]:
    """Return one line's cells. Quotes that do not enclose a whole cell are part of the text."""
    if '"' not in line:
        return line.split(separator)
    mark = re.escape(separator)
    cell = rf'{mark}(?: *"((?:[^"]|"")*)" *(?={mark}|$)|([^{mark}]*))'
    return [
        quoted.replace('""', '"') or bare for quoted, bare in re.findall(cell, separator + line)
    ]


def _split_entry(line: str, separator: str) -> list[str]:
    """Return the cells of a word and its count. The word may be the separator: ",,12"."""
    cells = _split_line(line.replace("\t", " ") if separator == " " else line, separator)
    if separator == " ":
        return list(filter(None, cells))
    return [separator, cells[2]] if len(cells) == 3 and not any(cells[:2]) else cells


def _quoted_rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Yield CSV's rows, except that a stray quote affects only its own line."""
    unread = iter(lines)
    taken: list[str] = []
    put_back: deque[str] = deque()

    def feed() -> Iterator[str]:
        while (line := put_back.popleft() if put_back else next(unread, None)) is not None:
            taken.append(line)
            yield line + "\n"

    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=True):
                yield row if taken[0].strip() else []
                taken.clear()
            return
        except csv.Error:
            yield _split_line(taken[0], separator)
            put_back.extendleft(reversed(taken[1:]))
            taken.clear()


def _is_quoted_tsv(text: TextFile) -> bool:
    """Whether quotes enclose cells, as Excel writes them, or are just part of the sentences."""
    blocks = dropwhile(lambda block: '"' not in block, map("\n".join, text.blocks()))
    sample = "\n".join(islice(blocks, 8))
    # Take out the well-formed quoted cells, but not two stray quotes with whole rows between them.
    cells = r'(?m)(?:^|(?<=\t))"((?:[^"]|"")*+)(?:"(?=\t|$)|\Z)'
    rest = re.sub(cells, lambda m: '"' if re.search(r"\n[^\t\n]+\t|\t.*\n", m[1]) else "", sample)
    return bool(sample) and '"' not in rest
