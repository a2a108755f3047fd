"""What a reader guesses (header, encoding, sheet, columns, kind of file), says, and can be told."""

import json
import random

import openpyxl
import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference

from sif_core.base.errors import SIFError
from sif_core.readers.questions import Question
from sif_core.readers.tables.pairs import read_pairs
from sif_core.readers.tables.reader import read_table
from sif_core.readers.tables.sentences import read_sentences
from sif_core.readers.tables.word_counts import read_counts
from tests.readers.saved import INPUTS, parquet, saved, workbook, written

ANSWERS = [
    "The printer jams on every job.",
    "I cannot sign in after changing my password.",
    "The screen flickers when the laptop is charging.",
    "My account was locked after three attempts.",
    "The keyboard types every letter twice.",
    "We need access to the shared calendar.",
]
TEAMS = ["hardware", "accounts"] * 3
QUESTIONS = [
    "Description of the problem",
    "What went wrong?",
    "What did you like most about the course?",
    "Please describe the problem.",
    "Any other comments",
    "Tell us more (optional)",
    "Q3. How could we improve?",
    "Q3",
    "Your answer:",
    "Open-ended response",
    "Was ist passiert?",
    "Beschreibung des Problems",
    "请描述您遇到的问题",
    "If you answered no, say why not.",
]


def test_a_surveys_header():
    corpus = read_sentences(INPUTS / "wordy-header.csv")
    assert (len(corpus), corpus.labels) == (6, TEAMS)
    assert corpus.sentences[0] == "The printer on the second floor jams on every job."
    assert "A header names the columns." in corpus.notes
    assert list(corpus.source_rows) == [2, 3, 4, 5, 6, 7]
    assert corpus.other_columns == {"Ticket": [f"T-{i}" for i in range(1, 7)]}


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize(
    "others",
    [
        {"Ticket": [f"T-{i}" for i in range(6)], "Team": TEAMS},
        {"Which team should see this?": TEAMS},
        {"Respondent": [f"R_{i}x{i * 7}" for i in range(6)]},
        {"When did it start?": [f"2024-03-0{i + 1}" for i in range(6)]},
        {"How urgent is it, from 1 to 5?": list("315224")},
    ],
    ids=lambda others: next(iter(others)),
)
def test_a_header_of_any_wording_is_found_and_data_is_kept(question, others):
    rows = list(zip(*others.values(), ANSWERS, strict=True))
    assert read_sentences(written([[*others, question], *rows]), "a.csv").sentences == ANSWERS
    bare = read_sentences(written(rows), "a.csv")
    assert bare.sentences == ANSWERS
    assert "There is no header." in bare.notes


ASKED = ["What went wrong?", "Please describe the problem.", "Q3. How could we improve?"]
ASKED += ["Was ist passiert?", "If you answered no, say why not."]


def lone_column(first):
    return written([[cell] for cell in (first, *ANSWERS)])


@pytest.mark.parametrize("question", [each for each in QUESTIONS if each not in ASKED])
def test_a_lone_columns_header_is_found(question):
    assert read_sentences(lone_column(question), "a.csv").sentences == ANSWERS


@pytest.mark.parametrize("question", ASKED)
def test_a_lone_columns_first_row_that_could_be_either_is_asked_about(question):
    with pytest.raises(
        Question, match=r"Row 1 of a.csv may be .* --header .* --no-header"
    ) as asked:
        read_sentences(lone_column(question), "a.csv")
    readings = [
        read_sentences(lone_column(question), "a.csv", **a.options) for a in asked.value.answers
    ]
    assert [each.sentences for each in readings] == [ANSWERS, [question, *ANSWERS]]


@pytest.mark.parametrize("first", ["Is the shop open?", "How do I reset my password?"])
def test_a_first_sentence_that_is_somebodys_own_question_is_kept(first):
    assert read_sentences(lone_column(first), "a.csv").sentences == [first, *ANSWERS]


def test_a_list_of_words_is_read_whole():
    assert len(read_sentences(b"cat\ndog\nhorse\nbig cow", "a.csv")) == 4


def test_plain_text_that_has_columns_or_a_header():
    corpus = read_sentences(written(zip(ANSWERS, TEAMS, strict=True)), "a.txt")
    assert (corpus.sentences, corpus.labels) == (ANSWERS, TEAMS)
    assert read_sentences("\n".join(["text", *ANSWERS]).encode()).sentences == ANSWERS
    assert len(read_sentences(b"Yes, it is.\nIt cost 1,000 euros; too much.").other_columns) == 0


def test_plain_text_that_may_have_columns_is_asked_about():
    data = written(zip(ANSWERS, reversed(ANSWERS), strict=True))
    with pytest.raises(Question, match=r"may be a table.* --plain .* --no-header"):
        read_sentences(data, "a.txt")
    assert read_sentences(data, "a.txt", plain=True).sentences[0] == f"{ANSWERS[0]},{ANSWERS[5]}"
    assert read_sentences(data, "a.txt", header=False, column=1).sentences == ANSWERS


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("a.csv", [["My export"], ["Feedback"], *zip(ANSWERS)]),
        ("a.csv", [["Comments from customer"], *zip(ANSWERS)]),
        ("a.csv", [["Report"], ["Date:", "1 May"], ["id", "Notes"], *enumerate(ANSWERS)]),
        ("a.csv", [[0, 1, answer] for answer in ANSWERS]),
        ("a.txt", [["Feedback", "Team"], *zip(ANSWERS, TEAMS, strict=True)]),
    ],
)
def test_narrow_tables(name, rows):
    assert read_sentences(written(rows), name).sentences == ANSWERS


def test_a_space_after_each_comma():
    data = (INPUTS / "wordy-header.csv").read_bytes().replace(b",", b", ")
    assert read_sentences(data, "a.csv").labels == TEAMS


def test_a_table_without_sentences_is_asked_about():
    data = written(
        [["Ticket", "Problem", "Team"], *([f"T-{i}", "", t] for i, t in enumerate(TEAMS))]
    )
    with pytest.raises(Question, match=r"which is the text.*--column Team"):
        read_sentences(data, "a.csv")
    assert read_sentences(data, "a.csv", column="Team").sentences == TEAMS


def test_an_id_that_sums_the_ids_above_is_no_total():
    assert len(read_sentences(b"id,text,team\n1,A cat.,a\n2,A dog.,b\n3,Fine,", "a.csv")) == 3


def test_the_header_can_be_overruled():
    kept = read_sentences(INPUTS / "wordy-header.csv", header=False)
    assert (len(kept), kept.sentences[0]) == (7, "Description of the problem")
    for name in ("a.csv", "a.txt"):
        dropped = read_sentences("\n".join(ANSWERS).encode(), name, header=True)
        assert (dropped.sentences, dropped.source_rows[0]) == (ANSWERS[1:], 2)


def test_source_rows_count_as_a_spreadsheet_does():
    rows = [["Survey"], [], ["id", "text"], [7, "One\ncell."], [], [9, "Another."]]
    for data in (written(rows), workbook(rows)):
        corpus = read_sentences(data, "a.csv")
        assert (list(corpus.source_rows), corpus.other_columns) == ([4, 6], {"id": ["7", "9"]})
    assert list(read_sentences(workbook([[], [], [None, "text"], [None, "A."]])).source_rows) == [4]


def test_split_prose_keeps_each_sentences_row():
    corpus = read_sentences(b"id,text\n7,A cat sat. It slept.\n8,We ate.", "a.csv", prose=True)
    assert (corpus.source_rows, corpus.other_columns) == ([2, 2, 3], {"id": ["7", "7", "8"]})


BOOK = workbook(
    Spring=[["text", "team"], *zip(ANSWERS[:2], TEAMS, strict=False)],
    Autumn=[["text", "team"], *zip(ANSWERS[2:], TEAMS, strict=False)],
)


def test_sheets_with_one_header_are_all_read_unless_one_is_chosen():
    table = read_table(BOOK, "a.xlsx")
    assert (table.sheets, table.cells["text"]) == (("Spring", "Autumn"), ANSWERS)
    assert table.cells["part"] == ["Spring"] * 2 + ["Autumn"] * 4
    for sheet in ("autumn", 2):
        assert read_sentences(BOOK, "a.xlsx", sheet=sheet).sentences == ANSWERS[2:]
    with pytest.raises(SIFError, match="no sheet 'Winter'; give one of 'Spring', 'Autumn'"):
        read_table(BOOK, "a.xlsx", sheet="Winter")
    with pytest.raises(SIFError, match="not a workbook"):
        read_table(b"text\nA.", "a.csv", sheet="Spring")


def test_chart_sheets_and_hidden_sheets_are_passed_over():
    book = openpyxl.Workbook()
    for row in [["text", "n"], ["A cat.", 1], ["A dog.", 2]]:
        book.active.append(row)
    chart = BarChart()
    chart.add_data(Reference(book.active, 2, 1, 2, 3))
    book.create_chartsheet("Chart", 0).add_chart(chart)
    book.create_sheet("Secret", 0).sheet_state = "hidden"
    table = read_table(saved(book), "a.xlsx")
    assert (table.cells["text"], table.sheets) == (["A cat.", "A dog."], ("Sheet",))


def test_legacy_encodings():
    chinese = read_sentences(INPUTS / "gbk-with-urls.csv")
    assert chinese.sentences == ["今天天气很好。", "我的猫在睡觉。", "银行提高了利率。"]
    assert "GBK" in chinese.notes[0] and "今天天气很好" in chinese.notes[0]
    assert read_sentences(INPUTS / "turkish-cp1254.txt").sentences[0] == "Çocuk dışarıda oynuyor."


def test_a_row_of_totals():
    pairs = read_pairs(INPUTS / "total-row.csv")
    assert list(pairs.scores) == [4.5, 4.25, 3.75, 0.5, 1.25, 2.5]
    assert "Skipped row 8, a total: 'Total, 16.75'." in pairs.notes


@pytest.mark.parametrize(
    ("last", "kept"),
    [
        ([["Summe:", "", 9]], []),
        ([["Total", "", 9], ["Average", "", 3]], []),
        ([["Yhteensä", "", 9]], []),
        ([["Total", "x", 2]], ["Total"]),
        ([["Total", "all teams", 9]], []),
        ([["Average", "x", 3]], ["Average"]),
        ([["Fine", "", 9]], ["Fine"]),  # arithmetic alone never drops a row
    ],
)
def test_other_totals_and_rows_that_only_resemble_one(last, kept):
    rows = [["text", "team", "stars"], *zip(ANSWERS, TEAMS, (1, 3, 5), strict=False), *last]
    assert read_sentences(written(rows), "a.csv").sentences == ANSWERS[:3] + kept


def test_markdown():
    corpus = read_sentences(INPUTS / "markdown-fence.csv")
    assert (len(corpus), corpus.labels[-1]) == (6, "weather")
    assert read_sentences(b"```\nA cat.\nA dog.\n```", "a.txt").sentences == ["A cat.", "A dog."]
    piped = read_sentences(
        b"| Line | Kind |\n|---|:---:|\n| A cat sat. | a |\n| A dog. | a |", "a.md"
    )
    assert piped.sentences == ["A cat sat.", "A dog."]


def test_a_list_is_not_the_label():
    assert read_sentences(INPUTS / "snli-like.jsonl").labels == ["neutral", "neutral", "entailment"]
    rows = [{"text": s, "tags": ["a", "b"], "team": t} for s, t in zip(ANSWERS, TEAMS, strict=True)]
    assert read_sentences(json.dumps(rows).encode(), "a.json").labels == TEAMS


def test_the_label_can_be_chosen():
    path = INPUTS / "wordy-header.csv"
    assert read_sentences(path, label="ticket").other_columns == {"Team": TEAMS}
    assert read_sentences(path, label="").labels is None


def test_fasttexts_labels():
    corpus = read_sentences(INPUTS / "fasttext-labels.txt")
    assert (corpus.sentences, corpus.labels) == (
        ["The soup was salty.", "Trains run late."],
        ["neg", "neg"],
    )
    corpus = read_sentences(b"__label__a __label__b\tA cat.\nA dog, too. __label__c", "a.tsv")
    assert (corpus.sentences, corpus.labels) == (["A cat.", "A dog, too."], ["a b", "c"])


def test_parquets_types_become_text():
    columns = {
        "id": [7, None],
        "translation": [{"en": "A cat sat.", "de": "Katze"}, {"en": "A dog ran.", "de": None}],
        "embedding": [[0.5, 1.0], [1.0, 2.0]],
    }
    assert read_table(parquet(columns)).cells == {
        "id": ["7", ""],
        "translation.en": ["A cat sat.", "A dog ran."],
        "translation.de": ["Katze", ""],
    }
    with pytest.raises(SIFError, match="damaged or cut off"):
        read_table(parquet(columns)[:-9])


VECTORS = "the 0.1 -0.2 0.3\ncat 0.4 0.5 -0.6\ndog 0.7 0.8 0.9\n"


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_sentences, VECTORS, "holds word vectors; load it as those"),
        (read_sentences, "3 3\n" + VECTORS, "holds word vectors; load it as those"),
        (read_sentences, "word,count\nthe,90\nof,50\ncat,3", "holds word counts; load it as those"),
        (read_sentences, "0.1\t0.2\t0.3\n0.4\t0.5\t0.6", "holds embeddings; load it as those"),
        (read_pairs, VECTORS, "holds word vectors"),
        (read_counts, "\n".join(ANSWERS), "Row 2 .* 8 cells"),
        (
            read_counts,
            "I waited for 3\nWe have owned it since 2019\nIt costs about 40",
            "no word counts",
        ),
        (read_counts, written(zip(ANSWERS, "315224", strict=True)).decode(), "no word counts"),
        (read_counts, VECTORS, "several columns of numbers"),
    ],
)
def test_another_kind_of_data_is_named(read, text, cause):
    with pytest.raises(SIFError, match=cause):
        read(text.encode(), "a.txt")


def test_lines_that_only_resemble_vectors_or_counts_are_read():
    assert len(read_sentences(VECTORS.encode(), plain=True)) == 3
    assert len(read_sentences(b"Chapter 3\nChapter 2\nChapter 1")) == 3
    assert read_sentences(b"good\t1\nbad\t0\nfine\t1\nawful\t0").labels == list("1010")


CODE_PAGES = {
    "en": "cp1252",
    "de": "cp1252",
    "fr": "mac_roman",
    "pl": "iso8859-2",
    "lt": "cp1257",
    "tr": "cp1254",
    "ru": "cp1251",
    "el": "cp1253",
    "ja": "euc_jp",
    "zh": "gbk",
}


@st.composite
def surveys(draw):
    """Rows with or without a header, in one language, and the column of sentences."""
    language, rng = draw(st.sampled_from(list(CODE_PAGES))), random.Random(draw(st.integers()))
    page, space = CODE_PAGES[language], "" if language in ("ja", "zh") else " "
    top = wordfreq.top_n_list(language, 400, "small")
    words = [w for w in top if w.isalpha() and w.encode(page, "ignore").decode(page) == w]

    def text(low, high):
        return space.join(rng.sample(words, rng.randint(low, high))).capitalize()

    n, end = draw(st.integers(4, 12)), draw(st.sampled_from([".", ""]))
    sentences, labels = [text(5, 10) + end for _ in range(n)], rng.sample(words, 2)
    others = [[f"R{i + 1}" for i in range(n)], [labels[i % 2] for i in range(n)], list(range(n))]
    columns = [sentences, *rng.sample(others, draw(st.integers(0, 3)))]
    rng.shuffle(columns)
    header = [text(1, 6) + rng.choice(["", "", "?"]) for _ in columns]
    rows = [list(map(str, row)) for row in zip(*columns, strict=True)]
    return [header] * draw(st.booleans()) + rows, sentences, page


@given(
    surveys(),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "legacy"]),
    st.sampled_from(",;\t"),
    st.sampled_from(["\r\n", "\n", "\n\n"]),
)
def test_a_generated_table_is_read_as_written_once_its_header_and_encoding_are_named(
    survey, encoding, mark, end
):
    rows, sentences, page = survey
    has_header = len(rows) > len(sentences)
    encoding = page if encoding == "legacy" else encoding
    data = written(rows, encoding, delimiter=mark, lineterminator=end)
    assert (
        read_sentences(data, "a.csv", header=has_header, encoding=encoding).sentences == sentences
    )
    if not has_header and encoding.startswith("utf") and sentences[0].endswith("."):
        assert read_sentences(data, "a.csv").sentences == sentences


@pytest.mark.parametrize(
    "above",
    [
        [["Help desk survey"], ["Exported by", "Sam"], []],
        [["Date:", "2026-11-01"], ["Site:", "Leeds"]],
        [["Help desk survey", "", "", "draft"]],
    ],
)
def test_short_rows_above_a_surveys_header_are_titles(above):
    header = ["Ticket", "Which team should see this?", "What went wrong?", "Stars"]
    rows = zip((f"T-{i}" for i in range(6)), TEAMS, ANSWERS, "315224", strict=True)
    corpus = read_sentences(workbook([*above, header, *rows]), "a.xlsx")
    assert (corpus.sentences, corpus.labels) == (ANSWERS, TEAMS)
    assert corpus.source_rows[0] == len(above) + 2


def test_a_header_with_unnamed_columns_is_no_title():
    rows = zip(range(6), ANSWERS, TEAMS, "315224", strict=True)
    corpus = read_sentences(written([["", "What went wrong?", "Team", ""], *rows]), "a.csv")
    assert corpus.sentences == ANSWERS


@pytest.mark.parametrize(
    "when",
    ["2026-11-0{} 09:30:00", "{}/11/2026", "0{}.11.26", "{} Nov 2026", "Nov {}, 2026", "9:1{} am"],
)
def test_dates_and_times_that_repeat_are_not_the_labels(when):
    rows = zip((when.format(i) for i in "112233"), ANSWERS, TEAMS, strict=True)
    assert read_sentences(written([["Submitted", "text", "Team"], *rows]), "a.csv").labels == TEAMS


def test_labels_that_differ_only_in_case_are_joined_and_kept_as_typed():
    typed = ["HARDWARE", "accounts", "Hardware", "Accounts", "Hardware", "accounts"]
    corpus = read_sentences(written([["text", "Team"], *zip(ANSWERS, typed, strict=True)]), "a.csv")
    assert corpus.labels == ["Hardware", "accounts"] * 3
    assert corpus.other_columns == {"Team": typed}
    assert "such as 'HARDWARE' with 'Hardware'" in corpus.notes[-1]
    codes = written([["text", "label"], *zip(ANSWERS, "aAaAaA", strict=True)])
    assert read_sentences(codes, "a.csv").labels == list("aAaAaA")
