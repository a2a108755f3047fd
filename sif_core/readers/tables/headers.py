"""What column names mean, and which row of a table, if any, holds them."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from statistics import median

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
_FILLERS = _names("a b one two first second pair")

MAX_TITLE_ROWS = 10
_SAMPLE_ROWS = 200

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


def find_header(rows: Sequence[Cells]) -> tuple[int, bool]:
    """How many rows of titles come first, and whether the row after them names the columns."""
    rows = rows[:_SAMPLE_ROWS]
    widths = [sum(map(bool, row)) for row in rows]
    if max(widths) == 1:
        return _find_single_header([max(row) for row in rows])
    for start, row in enumerate(rows[: MAX_TITLE_ROWS + 1]):
        if start + 1 < len(rows) and _known_names(rows[start + 1]) > max(1, _known_names(row)):
            continue  # the upper row of a header in two rows
        below_titles = widths[start] > max(widths[:start], default=0)
        if _known_names(row) > max(1, widths[start] / 2):
            return start, True
        if below_titles and (widths[start] > 1 or not row[0]) and _is_header(rows[start:]):
            return start, True
    titles = 0
    while titles < MAX_TITLE_ROWS and _is_title(rows[titles:]):
        titles += 1
    return titles, False


def _known_names(row: Cells) -> int:
    """How many cells are usual column names; none in a row that has numbers."""
    return 0 if any(map(is_number, row)) else sum(map(is_known_name, row))


def _could_be_name(cell: str) -> bool:
    return len(cell) <= 40 and len(cell.split()) <= 3 and not _ends_sentence(cell)


def _ends_sentence(cell: str) -> bool:
    return cell.rstrip("\"'”’»)").endswith(tuple(".!?…。！？"))


def _find_single_header(cells: Cells) -> tuple[int, bool]:
    if is_known_name(cells[0]) and not (len(cells) > 1 and is_known_name(cells[1])):
        return 0, True
    for start, cell in enumerate(cells[1:4], 1):
        if is_known_name(cell) and _heads_sentences(cell, cells[start + 1 :]):
            return start, True
    return 0, cells[0] == "0" or _heads_sentences(cells[0], cells[1:])


def _heads_sentences(cell: str, below: Cells) -> bool:
    """Whether the cell is a short name above what are plainly sentences."""
    below = [text for text in below if text]
    if not (cell and below and _could_be_name(cell)):
        return False
    if sum(map(_could_be_name, below)) > 0.1 * len(below):
        return False
    ended = sum(map(_ends_sentence, below)) >= 0.8 * len(below)
    return ended or median(len(text.split()) for text in below) >= 4 * len(cell.split())


def _is_header(rows: Sequence[Cells]) -> bool:
    columns = [(c[0], c[1:]) for c in zip_longest(*rows, fillvalue="") if c[0]]
    names = [name for name, _ in columns]
    known = [name for name in names if is_known_name(name)]
    numbered = names == [str(i) for i in range(len(names))]  # as pandas names unnamed columns
    if len(known) > 1 or numbered:
        return True
    if any(is_number(name) or name in below for name, below in columns):
        return False
    if any(not is_missing(name) and is_numeric(below) for name, below in columns):
        return bool(known) or sum(map(_ends_sentence, names)) < 2
    if any(not name_words(name) & TEXT_NAMES for name in known):
        return True
    return all(map(_could_be_name, names)) and (
        bool(known) or any(_heads_sentences(name, below) for name, below in columns)
    )


def _is_title(rows: Sequence[Cells]) -> bool:
    """Whether the first row is a lone text above a column of numbers, or a lone comment."""
    first, *below = rows
    if not below or any(first[1:]) or is_number(first[0]):
        return False
    return first[0].startswith("# ") or is_numeric([row[0] for row in below])
