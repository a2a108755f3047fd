"""Whether lines of text are a table, and their cells if so."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from importlib.util import find_spec, module_from_spec
from itertools import chain, dropwhile, islice
from typing import Any

from sif_core.readers.tables.headers import find_header, is_known_name, is_numeric
from sif_core.readers.tables.numerals import is_number
from sif_core.readers.tables.table import Row
from sif_core.readers.text import Text

TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_SAMPLE_BLOCKS = 32  # 8 MB
_DECLARATION = re.compile(r'(?i) *"?sep=([^" ])"?[,;\t]* *')  # Excel's optional first line
_COMMENT = re.compile(r"# |#$|//")  # as np.savetxt writes above and below its numbers

# The csv module's limit on a cell is too small, and is shared by the whole process. So this is a
# private instance of its parser. A quote that stays open past the limit is a stray one.
_spec: Any = find_spec("_csv")
csv: Any = module_from_spec(_spec)
_spec.loader.exec_module(csv)
csv.field_size_limit(2**23)


def find_separator(lines: list[str], suffix: str, holds: str | None) -> str | None:
    """Return the character between the cells of the first lines, or None if they have none."""
    if lines and (declared := _DECLARATION.fullmatch(lines[0])):
        return declared[1]
    if holds == "counts":
        return _number_separator(lines)
    is_table = suffix in TABLE_SUFFIXES or holds == "embeddings"
    evidence = {mark: _evidence(lines, mark, is_table) for mark in "\t;,|"}
    best = max(evidence, key=evidence.__getitem__)
    if evidence[best]:
        return best
    has_numbers = any(re.search(r"\d \s*[-+]?\.?\d\S*\s*$", line[-100:]) for line in lines[:20])
    return " " if holds == "embeddings" and has_numbers and "[" not in lines[0] else None


def split_rows(text: Text, separator: str, holds: str | None) -> Iterator[Row]:
    """Yield each row's cells. In a list of words, a quote is a word and spans no lines."""
    lines = text.lines()
    if _DECLARATION.fullmatch(next(text.lines(), "")):
        next(lines)
    if holds == "counts":
        return enumerate((_split_entry(line, separator) for line in lines), 1)
    if separator == " ":
        lines = ("" if _COMMENT.match(line) else line.strip() for line in lines)
    elif holds == "embeddings":
        lines = ("" if _COMMENT.match(line) and separator not in line else line for line in lines)
    if separator == "\t" and not _is_quoted_tsv(text):
        return enumerate((line.split("\t") for line in lines), 1)
    return enumerate(_quoted_rows(lines, separator), 1)


def _split_line(line: str, separator: str) -> list[str]:
    """One line's cells. Quotes that do not enclose a whole cell are part of the text."""
    if '"' not in line:
        return line.split(separator)
    mark = re.escape(separator)
    cell = re.compile(rf'(?:^|{mark})(?: *"((?:[^"]|"")*)" *(?={mark}|$)|([^{mark}]*))')
    cells = [quoted.replace('""', '"') or bare for quoted, bare in cell.findall(" " + line)]
    return [cells[0].removeprefix(" "), *cells[1:]]


def _split_entry(line: str, separator: str) -> list[str]:
    """Return the cells of a word and its numbers. The word may hold the separator: ",,12"."""
    if separator != " ":
        cells = _split_line(line, separator)
        return [separator, cells[2]] if len(cells) == 3 and not any(cells[:2]) else cells
    cells = list(filter(None, line.replace("\t", " ").split(" ")))
    return [c[1:-1] if len(c) > 2 and c[0] == c[-1] == '"' else c for c in cells]


def _number_separator(lines: list[str]) -> str:
    """Return the mark that sets a number apart in most lines; of equals, the first after a word."""
    firsts = (re.search(r"(?<=\S)(?! *[\t;,]) |[\t;,](?<!\d.(?=\d))", line) for line in lines)
    first = Counter(match[0] for match in firsts if match)

    def fit(separator: str) -> int:
        rows = (list(filter(None, map(str.strip, _split_entry(s, separator)))) for s in lines)
        return sum(len(row) > 1 and any(map(is_number, row)) for row in rows)

    fits = {separator: fit(separator) for separator in "\t;, "}
    good = [separator for separator in fits if fits[separator] >= 0.7 * max(fits.values())]
    if "\t" in good and fits["\t"] >= fits[" "]:
        return "\t"
    return max(good, key=lambda separator: (first[separator], fits[separator]))


def _quoted_rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Yield CSV's rows, except that a stray quote affects only its own line."""
    unread = iter(lines)
    taken: list[str] = []
    put_back: deque[str] = deque()
    dialect = {"strict": True, "skipinitialspace": True}

    def feed() -> Iterator[str]:
        while (line := put_back.popleft() if put_back else next(unread, None)) is not None:
            taken.append(line)
            yield line + "\n"

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, **dialect):
                yield cells
                taken.clear()
            return
        except csv.Error:
            yield _split_line(taken[0], separator)
            put_back.extendleft(reversed(taken[1:]))
            taken.clear()


def _is_quoted_tsv(text: Text) -> bool:
    """Whether quotes enclose cells, as Excel writes them, or are just part of the sentences."""
    quoted = dropwhile(lambda block: '"' not in "".join(block), text.blocks())
    lines = list(chain.from_iterable(islice(quoted, _SAMPLE_BLOCKS)))
    doubled = any('""' in line for line in lines)
    width = 0
    try:
        for cells in csv.reader((s + "\n" for s in lines), delimiter="\t", strict=True):
            joined = "".join(cells)
            if '"' in joined:
                if not doubled:  # a writer that quotes cells doubles the quotes in them
                    return False
            elif "\t" in joined and (len(cells) < max(width, 2) or any(map(_spans_rows, cells))):
                return False
            width = len(cells) or width
    except csv.Error as error:  # the sample may end inside a cell
        return "end of data" in str(error) and next(quoted, None) is not None
    return bool(lines)


def _spans_rows(cell: str) -> bool:
    """Whether two stray quotes made one cell of several rows. An indenting tab is no sign."""
    return "\n" in cell and any("\t" in line.lstrip("\t") for line in cell.split("\n"))


def _evidence(lines: list[str], mark: str, is_named: bool) -> tuple[int, float] | tuple[()]:
    """How strongly the lines look like cells between `mark`s; empty if they do not.

    Usual column names count most, then tabs, then rows of equal length. Unless the file is named
    as a table, a comma or semicolon needs column names or a column of numbers to vouch for it.
    """
    if not any(mark in line for line in lines):
        return ()
    lines = [line for line in lines if not line.startswith("```")] or lines
    stripped = ([cell.strip() for cell in row[:200]] for row in _quoted_rows(lines, mark))
    rows = list(filter(any, stripped))
    if not rows:
        return ()
    titles, odds = find_header(rows)
    has_header = odds > 0
    rows = rows[titles:]
    width, alike = Counter(map(len, rows)).most_common(1)[0]
    regular = alike / len(rows)
    split = sum(len(row) > 1 for row in rows) / len(rows)
    known = sum(map(is_known_name, rows[0])) if has_header else 0
    if known and len(rows[0]) > 1:
        tight = mark == "\t" or not _punctuates(mark, lines[titles])
        if is_named or (split >= 0.5 and (known == len(rows[0]) or tight)):
            return 3, known + regular
    if mark == "\t":
        inner = sum("\t" in line.strip() for line in lines) / len(lines)
        return (2, regular) if inner >= 0.5 and split >= (0.5 if is_named else 0.7) else ()
    if width < 2 or split < 0.7 or (known and len(rows[0]) == 1):
        return ()
    body = [row for row in rows[has_header:] if len(row) == width]
    numbers = regular == 1 and any(map(is_numeric, zip(*body, strict=True)))
    if mark == "|" and len(rows) > 1 and set("".join(rows[1])) in ({"-"}, {"-", ":"}):
        return 3, regular  # a Markdown table
    if is_named:
        fits = (
            numbers
            or (regular == 1 and _has_keys(body))
            or _share_in_prose(lines[titles:], mark) < 0.5
        )
    else:
        fits = numbers and len(body) > 1 and not any(_punctuates(mark, s) for s in lines)
    return (1, regular) if fits else ()


def _has_keys(rows: list[list[str]]) -> bool:
    """Whether rows start with an id or end with a label, even if ", " parts their cells."""
    if len(rows) < 4:
        return False
    ids = all(re.fullmatch(r"[^\W\d][\w-]*\d", row[0]) for row in rows)
    labels = {row[-1] for row in rows}
    return ids or (len(labels) <= len(rows) / 2 and all(label.isidentifier() for label in labels))


def _punctuates(mark: str, line: str) -> bool:
    return mark + " " in line or (mark == "," and bool(re.search(r"\d,\d", line)))


def _share_in_prose(lines: list[str], mark: str) -> float:
    """The share of lines where each `mark` outside quotes is punctuation: "so, then" or "1,000"."""
    bare = [re.sub(r'"[^"]*"(?=\S|$)', "x", line) for line in lines]
    marked = [line for line in bare if mark in line]
    separator = re.compile(rf"[{mark}](?![\s\"”’]|(?<=\d,)\d{{3}}\b)")
    return sum(not separator.search(line) for line in marked) / max(1, len(marked))
