"""What column names mean, and which row of a spreadsheet, if any, holds them."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from sif_core.readers.numerals import is_missing, is_number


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
QUERY_NAMES = _names("query queries question qid frage pregunta") | {"q", "问题"}
ANSWER_NAMES = _names("answer response reply replies antwort respuesta réponse") | {"答案"}
DOCUMENT_NAMES = _names("doc document corpus passage article docid docno pid did")
GRADE_NAMES = _names("relevance rel relevant grade score judgment judgement")
WORD_NAMES = _names("word token term lemma wort mot palabra")
COUNT_NAMES = _names("count freq frequency occurrence n anzahl häufigkeit fréquence frecuencia")
EMBEDDING_NAMES = _names("embedding vector") | {"embed", "emb", "vec", "dim", "sif"}
PART_NAMES = _names("train training test testing dev valid validation val eval part split")
_KNOWN = TEXT_NAMES | LABEL_NAMES | SCORE_NAMES | ID_NAMES | WORD_NAMES | COUNT_NAMES
_KNOWN |= _names("embedding vector first second")
_FILLERS = _names("a b one two pair")

MAX_TITLE_ROWS, SAMPLE_ROWS, _SAMPLE_COLUMNS = 10, 200, 60
SURE = 2  # votes for a header. One is enough, but the user is then told which row it is.
_FORMS = {  # the first pattern that a cell matches gives its form
    "question": r"(?i)[?？؟:]$|\b(your?|please|describe|any|optional|bitte|vous|usted)\b|您",
    "sentence": r"[.!…。！][\"'”’»)]*$",
    "phrase": r"(\S+\s+){3}|[\u3040-\u9fff\u0e00-\u0e7f]{8}",
    "code": r"\d|@|://",
    "name": "",
}
# A survey's question is an open one, and is put to "you". These are somebody's own questions.
_NO_PROMPT = re.compile(
    r"^(?!.*\byour?\b)((Is|Are|Do|Does|Did|Can|Will|Has)\b|.*\b(I|[Mm]y)\b).*\?$"
)
_DIGITS = re.compile(r"\d+")

Cells = Sequence[str]


def name_words(name: str) -> set[str]:
    """The words of a column's name: "pairID", "pair_id" and "Pair ID 2" all give pair and id."""
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def names_text(column: str, names: frozenset[str]) -> bool:
    """Whether a column has one of these names, and is not their id, label or grade."""
    words = name_words(column)
    return bool(words & names) and not words & (ID_NAMES | LABEL_NAMES | GRADE_NAMES)


def is_known_name(cell: str) -> bool:
    words = name_words(cell) if len(cell) <= 40 and not cell.endswith(tuple(".!?")) else set()
    return bool(words & _KNOWN) and ("_" in cell or words <= _KNOWN | _FILLERS)


def count_names(row: Cells, below: Sequence[Cells]) -> int:
    """Return how many cells of a row are usual names for the columns below them."""
    columns = zip_longest(row, *below[:3], fillvalue="")
    return sum(_is_name_of(first, rest) for first, *rest in columns)


def _is_name_of(first: str, below: Cells) -> bool:
    """A usual name, unless it is one of a series of ids, as "doc_id_1" is above "doc_id_2"."""
    series = _DIGITS.sub("0", first)
    return is_known_name(first) and all(_DIGITS.sub("0", c) != series or c == first for c in below)


def is_numeric(cells: Cells) -> bool:
    """Whether a column holds numbers, give or take gaps and a few slips."""
    filled = [cell for cell in cells if not is_missing(cell)]
    return bool(filled) and sum(map(is_number, filled)) >= 0.75 * len(filled)


def find_header(rows: Sequence[Cells]) -> tuple[int, int]:
    """Return how many rows of titles come first, and the votes for the next being a header."""
    rows = [row[:_SAMPLE_COLUMNS] for row in rows[:SAMPLE_ROWS]]
    top = rows[: MAX_TITLE_ROWS + 1]
    widths = [sum(map(bool, row)) for row in rows]
    for at, row in enumerate(top[1:], 1):  # "Date: | 1 May" below a title is one more title
        widths[at] -= widths[at - 1] == 1 and widths[at] == 2 and row[0].endswith(":")
    if max(widths) == 1:
        return _find_single_header([max(row) for row in rows])
    known = [
        0 if any(map(is_number, row)) else count_names(row, rows[at + 1 :])
        for at, row in enumerate(top)
    ]
    if max(known) > max(1, widths[start := known.index(max(known))] / 2):
        return start, SURE
    # Titles have fewer cells than the table. Below them comes a header, or else data.
    for start in reversed(range(1, len(top))):
        if widths[start] > max(widths[:start]):
            votes = _votes(rows[start:])
            is_lone = max(widths[:start]) == 1 and not is_number(max(rows[0]))
            above_numbers = rows[0][0] and is_numeric([row[0] for row in rows[start:]])
            if votes >= SURE or (is_lone and (votes > 0 or above_numbers)):
                return start, votes
    return 0, _votes(rows)


def _find_single_header(cells: Cells) -> tuple[int, int]:
    """One column says little, so only a usual name is sure, and a sentence is never taken."""
    for start, cell in enumerate(cells[:3]):
        is_usual = _is_name_of(cell, cells[start + 1 :]) or (
            cell == "0" and not start
        )  # pandas's default is 0
        if is_usual and (
            not start or (_vote(cells[0], cells[1:]) >= 0 and _form(cells[-1]) != "name")
        ):
            return start, SURE
    is_sentence = cells[0].endswith((".", "!", "?")) and not re.search(r"you.*\?$", cells[0])
    return 0, min(0 if is_sentence else 1, _vote(cells[0], cells[1:]))


def is_disputed(rows: Sequence[Cells]) -> bool:
    """Whether a first row without votes has signs both of a header and of data."""
    sample = (row[:_SAMPLE_COLUMNS] for row in rows)
    columns = list(zip_longest(*sample, fillvalue=""))
    has_data = any(_form(c[0]) == "sentence" or _NO_PROMPT.search(c[0]) for c in columns)
    return not has_data and any(_vote(column[0], column[1:]) > 0 for column in columns)


def count_extra_headers(rows: Sequence[Cells]) -> int:
    """Return how many of the rows below a header continue it, as in a survey's export.

    Such a row looks like a header, and has no digits where the data has numbers or dates.
    """
    columns = list(zip_longest(*(row[:_SAMPLE_COLUMNS] for row in rows), fillvalue=""))
    for extra in range(min(3, len(rows) - 2), 0, -1):
        above = [c[:extra] for c in columns if all(cell[:1].isdigit() for cell in c[extra:])]
        is_unlike = len(above) > 1 and not any(c[:1].isdigit() for cells in above for c in cells)
        is_json = all(cell[:1] == "{" for cell in rows[extra - 1]) and rows[extra][0][:1] != "{"
        if is_json or (is_unlike and all(_votes([r, *rows[extra:]]) > 0 for r in rows[:extra])):
            return extra
    return 0


def _votes(rows: Sequence[Cells]) -> int:
    """Add up what each column says about the first row."""
    digits = [cell for cell in rows[0] if is_number(cell)]
    counts_up = digits[:1] == ["0"] and digits == [str(number) for number in range(len(digits))]
    below_one = "".join(c for a, c in zip(rows[0], rows[-1], strict=False) if a == "1")
    if counts_up and (digits[5:] or rows[0][0] == "" or re.search("[.,]", below_one)):
        return SURE  # pandas's default names
    return sum(_vote(column[0], column[1:]) for column in zip_longest(*rows, fillvalue=""))


def _vote(first: str, below: Cells) -> int:
    """Return a positive number if `first` looks like its column's name, a negative one if not."""
    cells = [cell for cell in below[len(below) // 3 :] if not is_missing(cell)]  # past any headers
    if _is_name_of(first, below) and first not in cells:
        return 2
    if is_missing(first) or not cells:
        return 0
    if is_number(first) or first in cells:
        return -2
    if is_numeric(cells):
        return 2
    # A name has another form than its cells, or is new where every value repeats.
    is_new = first not in below and all(below.count(cell) > 1 for cell in cells)
    forms = {_form(cell) for cell in cells}
    above_codes = forms == {"code"} or (is_new and forms == {"name"})  # ids, or labels
    is_phrase = _form(first) == "phrase" and "sentence" not in forms and not above_codes
    if _form(first) == "sentence" or is_phrase:
        return -1
    return 1 if is_new or _form(first) not in forms else 0 if forms == {"name"} else -1


def _form(cell: str) -> str:
    return next(form for form, pattern in _FORMS.items() if re.search(pattern, cell[-200:]))
