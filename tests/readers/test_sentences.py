import pytest
from hypothesis import given
from hypothesis import strategies as st

from sif_core.base.errors import SIFError
from sif_core.readers.bounds import MAX_SENTENCE_CHARACTERS
from sif_core.readers.tables.reader import read_table
from sif_core.readers.tables.sentences import read_sentences, sentences_from

SHEET = b"ID,Topic,Sentence,Remarks\n1,pets,A cat sat.,checked twice by the two of us\n2,food,Eat.,"


def read(text, name="a.csv", **options):
    return read_sentences(text.encode(), name, **options)


def test_columns_are_guessed_by_name():
    corpus = read_sentences(SHEET, "a.csv")
    assert (corpus.sentences, corpus.labels) == (["A cat sat.", "Eat."], ["pets", "food"])


def test_columns_are_guessed_by_content():
    corpus = read(
        "7\thttp://example.org/a/very/long/link\t0.5\tA cat sat.\tpets\n"
        "8\thttp://example.org/a/second/long/link\t0.5\t我爱猫和狗。\tpets\n"
        "9\thttp://example.org/a/third/long/link\t0.7\tBread is cheap.\tfood\n"
    )
    assert corpus.sentences == ["A cat sat.", "我爱猫和狗。", "Bread is cheap."]
    assert corpus.labels == ["pets", "pets", "food"]


@pytest.mark.parametrize("column", ["Topic", "TOPIC", " topic", 2, "2"])
def test_a_column_is_chosen_by_name_or_number(column):
    assert read_sentences(SHEET, "a.csv", column=column).sentences == ["pets", "food"]


@pytest.mark.parametrize("column", ["texts", 0, 5])
def test_a_wrong_column_lists_the_right_ones(column):
    with pytest.raises(SIFError, match="'ID', 'Topic', 'Sentence', 'Remarks'"):
        read_sentences(SHEET, "a.csv", column=column)


def test_no_label_column_means_no_labels():
    assert sentences_from(read_table(SHEET, "a.csv"), label="").labels is None


def test_labels_are_equal_however_their_accents_are_composed():
    assert read("text,label\nA.,caf\xe9\nB.,cafe\u0301").labels == ["café", "café"]


@pytest.mark.parametrize(("name", "header"), [("a.txt", ""), ("a.csv", "text\n")])
def test_rows_without_a_usable_word_and_words_like_nan_are_kept(name, header):
    sentences = ["qqq zzz", "!!!", "nan", "null", "NA", "Cats don’t re-enter.", "我爱猫。"]
    assert read(header + "\n".join(sentences), name).sentences == sentences


def test_blank_rows_go_but_a_row_without_text_stays():
    corpus = read("id,text\n1,A cat.\n\n,\n2,\n3,A dog.")
    assert corpus.sentences == ["A cat.", "", "A dog."]
    assert "Kept 1 row without text, first at row 5." in corpus.notes
    assert "Skipped 2 blank rows." in corpus.notes


def test_only_blanks_that_shift_later_rows_are_reported():
    assert read_sentences(b"A cat.\n\nA dog.\n\n\n", "a.txt").notes == ("Skipped 1 blank row.",)
    assert "blank" not in str(read('id,text\n\n1,"A\ncat."\n2,A dog.\n,\n\n').notes)


def test_ten_title_rows_are_skipped():
    titles = "".join(f"Title {i}\n" for i in range(10))
    assert (
        read(titles + "id;text\nR1;A cat.\nR2;A dog.\n" * 9).sentences == ["A cat.", "A dog."] * 9
    )


def test_an_empty_text_column_is_refused():
    with pytest.raises(SIFError, match=r"'text' of a\.csv is empty"):
        read("text,label\n,pets\n,food")


def test_json_strings_and_half_an_emoji():
    assert read('"A cat."\n"A dog \\ud83d"', "a.jsonl").sentences == ["A cat.", "A dog �"]


@pytest.mark.parametrize(("name", "header"), [("a.txt", ""), ("a.csv", "text\n")])
def test_the_length_of_a_sentence_is_limited(name, header):
    assert len(read(header + "a" * MAX_SENTENCE_CHARACTERS, name)) == 1
    with pytest.raises(SIFError, match=r"Sentence 2 .* 200,000 characters"):
        read(f"{header}A cat.\n{'a' * 200_000}", name)


def test_prose_is_unwrapped_and_split():
    text = (
        "Chapter One\n"
        "Dr. Smith paid $3.50 for a well-\nknown book, e.g. this one, and gave it to Mr.\n"
        'Jones. "Go home!" he said. Did he?\n\nno stop here\n\n我爱猫。你\n呢？'
    )
    assert read(text, "a.txt", prose=True).sentences == [
        "Chapter One",
        "Dr. Smith paid $3.50 for a well-known book, e.g. this one, and gave it to Mr. Jones.",
        '"Go home!" he said.',
        "Did he?",
        "no stop here",
        "我爱猫。",
        "你呢？",
    ]


def test_prose_in_a_table_keeps_its_labels():
    corpus = read("text,label\nA cat sat. It slept.,pets\nWe ate.,food", prose=True)
    assert corpus.sentences == ["A cat sat.", "It slept.", "We ate."]
    assert corpus.labels == ["pets", "pets", "food"]


def test_prose_may_be_one_long_line():
    assert (
        read("The cat sat. " * 10_000, "a.txt", prose=True).sentences == ["The cat sat."] * 10_000
    )


WORDS = st.sampled_from(["cat", "text", "so,", "then;", '"no"', '"', "1,000", "7", "é", "a\u2028b"])
SENTENCES = st.lists(st.lists(WORDS, min_size=2, max_size=6).map(" ".join), min_size=1, max_size=8)


@given(SENTENCES, st.sampled_from(["utf-8", "utf-16"]), st.sampled_from(["\n", "\r\n", "\r\r"]))
def test_lines_of_text_are_read_back(sentences, encoding, end):
    sentences = [sentence + "." for sentence in sentences]
    assert read_sentences(end.join(sentences).encode(encoding), "a.txt").sentences == sentences


@given(SENTENCES)
def test_splitting_prose_loses_no_character(lines):
    corpus = read(".\n".join(lines), "a.txt", prose=True)
    assert "".join("".join(corpus.sentences).split()) == "".join(".".join(lines).split())
