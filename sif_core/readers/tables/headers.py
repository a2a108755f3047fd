"""What column names mean, and which row of a table, if any, holds them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from sif_core.readers.tables.numerals import is_missing, is_number


def _names(words: str) -> frozenset[str]:
    return frozenset(form for word in words.split() for form in (word, word + "s"))


SENTENCE_NAMES = _names("sentence sent text satz sätze texte texto testo frase phrase 句子 文本")
TEXT_NAMES = SENTENCE_NAMES | _names(
    "utterance review comment tweet message content body document question answer response query "
    "premise hypothesis caption headline title abstract description feedback kommentar left right"
)
LABEL_NAMES = _names(
    "label class category categories topic group tag genre sentiment intent cluster type "
    "judgment kategorie thema gruppe catégorie categoría 标签"
)
SCORE_NAMES = _names("score similarity sim relatedness gold rating ähnlichkeit bewertung")
ID_NAMES = _names("id idx index nr row rank year jahr date time timestamp unnamed qid")
WORD_NAMES = _names("word token term lemma wort mot palabra")
COUNT_NAMES = _names("count freq frequency occurrence n anzahl häufigkeit fréquence frecuencia")
_KNOWN = TEXT_NAMES | LABEL_NAMES | SCORE_NAMES | ID_NAMES | WORD_NAMES | COUNT_NAMES
_KNOWN |= _names("embedding vector")
_FILLERS = _names("a b one two first second pair")

MAX_TITLE_ROWS = 10
SURE_OF_DATA, SURE_OF_HEADER = -1.5, 4.0  # log odds of a header; between them, the user is told
SAMPLE_ROWS, _SAMPLE_COLUMNS = 200, 60
_MAX_EXTRA_HEADERS = 3
# How often each kind of cell is met in a header, and among data. These are rough priors.
_KINDS = {
    "number": (0.01, 0.15),
    "code": (0.1, 0.15),  # "T-1", "Q3", a date or an address
    "name": (0.6, 0.25),
    "phrase": (0.14, 0.15),
    "question": (0.1, 0.03),
    "statement": (0.05, 0.27),
}
# A survey's question addresses its reader, or starts with its own number.
_SURVEY = re.compile(
    r"(?i)\b(your?|please|describe|any|optional|sie|ihre?n?|bitte|vous|votre|usted|você)\b|您"
    r"|^(q|question |frage )\d+\b|:$"
)
_STARTS_WITH_DIGIT = re.compile(r"[-+−.]?\d")
_NAMING = frozenset(("of", "the", "or", "and", "free", "open", "full", "main", "additional"))

Cells = Sequence[str]


def name_words(name: str) -> set[str]:
    """The words of a column's name: "pairID", "pair_id" and "Pair ID 2" all give pair and id."""
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def is_known_name(cell: str) -> bool:
    if not _could_be_name(cell):
        return False
    words = name_words(cell)
    return bool(words & _KNOWN) and ("_" in cell or words <= _KNOWN | _FILLERS)


def is_numeric(cells: Cells) -> bool:
    """Whether a column holds numbers, give or take gaps and a few slips."""
    filled = [cell for cell in cells if not is_missing(cell)]
    return bool(filled) and sum(map(is_number, filled)) >= 0.75 * len(filled)


def find_header(rows: Sequence[Cells]) -> tuple[int, float]:
    """Return how many rows of titles come first, and the log odds that the next is a header."""
    rows = [row[:_SAMPLE_COLUMNS] for row in rows[:SAMPLE_ROWS]]
    widths = [sum(map(bool, row)) for row in rows]
    if max(widths) <= 1:
        return _find_single_header([max(row) for row in rows])
    for start, row in enumerate(rows[: MAX_TITLE_ROWS + 1]):
        if start + 1 < len(rows) and _known_names(rows[start + 1]) > max(1, _known_names(row)):
            continue  # the upper row of a header in two rows
        if _known_names(row) > max(1, widths[start] / 2):
            return start, math.inf
        if _is_above_header(rows[start:], widths[start:]):
            continue
        below_titles = widths[start] > max(widths[:start], default=0)
        if below_titles and (widths[start] > 1 or not row[0]):
            odds = _header_odds(rows[start:])
            if odds > (SURE_OF_HEADER if max(widths[:start], default=0) > 1 else 0):
                return start, odds
    titles = 0
    while titles < MAX_TITLE_ROWS and _is_title(rows[titles:]):
        titles += 1
    return titles, _header_odds(rows[titles:])


def count_extra_headers(rows: Sequence[Cells]) -> int:
    """Return how many of the rows below a header continue it, as in a survey's export.

    Such a row has no digits in any of the columns where the data has numbers or dates.
    """
    rows = [row[:_SAMPLE_COLUMNS] for row in rows]
    for extra in range(min(_MAX_EXTRA_HEADERS, len(rows) - 2), 0, -1):
        columns = list(zip_longest(*rows, fillvalue=""))
        numeric = [c for c in columns if all(_STARTS_WITH_DIGIT.match(cell) for cell in c[extra:])]
        above = [cell for column in numeric for cell in column[:extra]]
        if all(cell.startswith("{") for cell in rows[extra - 1]) and rows[extra][0][:1] != "{":
            return extra  # a row of JSON that describes the columns
        if len(numeric) < 2 or any(map(_STARTS_WITH_DIGIT.match, above)):
            continue
        # A row of data may lack its numbers too, but hardly its id or date in the first column.
        is_unlike = numeric[0] is columns[0] or not any(map(is_missing, above))
        if is_unlike and all(_header_odds([row, *rows[extra:]]) > 0 for row in rows[:extra]):
            return extra
    return 0


def lacks_first_name(header: Cells, rows: Sequence[Cells]) -> bool:
    """Whether the header is one cell short because the rows start with their own names."""
    if len(rows) < 2 or any(len(row) != len(header) + 1 or not row[-1] for row in rows):
        return False
    first = [row[0] for row in rows]
    if first == [str(number) for number in range(1, len(rows) + 1)]:
        return not name_words(header[0]) & (ID_NAMES | {"no", "number"}) and header[0] != "#"
    return header[0][-1:].isdigit() and not is_numeric(first) and is_numeric(rows[0][1:])


def _is_above_header(rows: Sequence[Cells], widths: Sequence[int]) -> bool:
    """Whether the first row is short, as "Date: | 1 May" is, and a fuller one is a header."""
    fuller = (at for at, n in enumerate(widths[: MAX_TITLE_ROWS + 1]) if n > widths[0])
    return any(_header_odds(rows[at:]) > SURE_OF_HEADER for at in fuller)


def _known_names(row: Cells) -> int:
    """How many cells are usual column names; none in a row that has numbers."""
    return 0 if any(map(is_number, row)) else sum(map(is_known_name, row))


def _could_be_name(cell: str) -> bool:
    return len(cell) <= 40 and len(cell.split()) <= 3 and not _ends_sentence(cell)


def _ends_sentence(cell: str) -> bool:
    return cell.rstrip("\"'”’»)").endswith(tuple(".!?…。！？"))


def _find_single_header(cells: Cells) -> tuple[int, float]:
    if cells[0] == "0":  # as pandas names an unnamed column
        return 0, SURE_OF_HEADER
    if is_known_name(cells[0]) and not (len(cells) > 1 and is_known_name(cells[1])):
        return 0, math.inf
    for start, cell in enumerate(cells[1:4], 1):
        if is_known_name(cell) and _column_odds(cell, cells[start + 1 :]) > SURE_OF_HEADER:
            return start, math.inf
    # One cell is little to go on, and a sentence lost is worse than a header kept.
    odds = _column_odds(cells[0], cells[1:]) - 2 - _ends_sentence(cells[0])
    least = SURE_OF_DATA / 2 if _asks(cells[0], cells[1:]) else -math.inf
    return 0, min(max(odds, least), SURE_OF_HEADER / 2)


def _header_odds(rows: Sequence[Cells]) -> float:
    """Return the log odds that the first row is a header: each column adds its own evidence."""
    names = [name for name in rows[0] if name]
    if sum(map(is_known_name, names)) > 1 or _counts_up(rows):
        return math.inf
    return sum(_column_odds(c[0], c[1:]) for c in zip_longest(*rows, fillvalue=""))


def _counts_up(rows: Sequence[Cells]) -> bool:
    """Whether the first row's numbers are 0, 1, 2, …, as pandas names columns by default."""
    names = [name for name in rows[0] if name]
    digits = [name for name in names if is_number(name)]
    below = [c[1:] for c in zip_longest(*rows[:10], fillvalue="") if c[0] in digits[1:2]]
    is_telling = digits == names or len(digits) > 5 or any("." in "".join(c) for c in below)
    return is_telling and digits == [str(number) for number in range(len(digits))]


def _column_odds(first: str, below: Cells) -> float:
    """Return how much likelier `first` is as the name of a column than as one more of its cells."""
    cells = [cell for cell in below if not is_missing(cell)]
    if is_missing(first) or not cells:
        return 3.0 * is_known_name(first)
    counts, kind = Counter(cells), _kind(first)
    if first in counts:
        return -5.0
    alike = [cell for cell in cells if _kind(cell) == kind]
    if kind == "code":
        alike = [cell for cell in alike if _shape(cell) == _shape(first)]
    in_header, in_data = _KINDS[kind]
    odds = math.log(in_header * (len(cells) + 1) / (len(alike) + in_data))
    # Good–Turing: where every value repeats, a new one is a surprise.
    odds += min(3, math.log((len(cells) + 1) / (list(counts.values()).count(1) + 1)))
    odds += 3 * (kind != "number" and is_numeric(cells))
    odds += first[0].isupper() and not any(cell[0].isupper() for cell in cells)
    words = name_words(first)
    if is_known_name(first):
        odds += 3.5
    elif kind != "statement" and words & _KNOWN and (kind == "name" or words & _NAMING):
        odds += 1.5
    return odds + 2 * _asks(first, cells)


def _asks(first: str, below: Cells) -> bool:
    """Return whether `first` is worded as a survey's question, unlike most cells below it."""
    alike = sum(bool(_SURVEY.search(cell[:200])) for cell in below)
    return bool(_SURVEY.search(first[:200])) and alike < len(below) / 3


def _kind(cell: str) -> str:
    cell = cell[:200] + cell[200:][-10:]
    words = len(cell.split()) + len(re.findall(r"[\u3040-\u9fff\u0e00-\u0e7f]", cell)) // 3
    if is_number(cell):
        return "number"
    if re.search(r"[?？؟](\s*[(\[*].*)?$", cell):
        return "question"
    if _ends_sentence(cell):
        return "statement"
    if words <= 3 and re.search(r"\d|@|://", cell):
        return "code"
    return "name" if words <= 3 else "phrase"


def _shape(cell: str) -> str:
    """Return "a-9" for "T-1" and "TX-20" alike, and "9a" for every hexadecimal id."""
    shape = re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", cell[:200]))
    return re.sub(r"[a9]{3,}", "9a", shape)[:6]


def _is_title(rows: Sequence[Cells]) -> bool:
    """Whether the first row is a lone text above a column of numbers, or a lone comment."""
    first, *below = rows
    if not below or any(first[1:]) or is_number(first[0]):
        return False
    return first[0].startswith("# ") or is_numeric([row[0] for row in below])
