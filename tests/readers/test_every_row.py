"""Every row of an ordinary file is read, in line; or the file is refused by the row."""

import io
import json
import textwrap

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save as safetensors

from sif_core.base.errors import SIFError
from sif_core.readers.bounds import Limits
from sif_core.readers.embeddings import read_embeddings
from sif_core.readers.questions import Question
from sif_core.readers.tables.reader import read_table
from sif_core.readers.tables.sentences import read_sentences
from sif_core.store.examples import example
from tests.readers.saved import INPUTS, parquet, workbook, written, zipped
from tests.synthetic import model_rows

ANSWERS = [line.split("\t")[1] for line in (INPUTS / "collection.tsv").read_text().splitlines()]
RUSSIAN = ["Кошка спит на диване.", "Собака лает во дворе.", "Цены выросли на 5"]


def npy(x):
    np.save(file := io.BytesIO(), x)
    return file.getvalue()


def test_one_stray_byte_is_refused_by_its_line_and_costs_one_character_when_allowed():
    with pytest.raises(Question, match=r"line 6 is not.*--encoding utf-8"):
        read_sentences(INPUTS / "stray-byte.txt")
    found = read_sentences(INPUTS / "stray-byte.txt", encoding="utf-8").sentences
    assert (found[0], found[5]) == ("The café opens at nine.", "The ticket costs \ufffd5.")


@pytest.mark.parametrize("copies", [1, 20_000])  # the second is past the sample that chardet sees
def test_so_is_one_in_russian(copies):
    data = "\n".join(RUSSIAN * copies).encode() + b"\xa3."
    with pytest.raises(Question, match=f"line {3 * copies:,} is not"):
        read_sentences(data, "a.txt")


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        ("cp1251", RUSSIAN),
        ("gbk", example("topics-zh").sentences),
        ("cp1252", example("topics-de").sentences),
        ("cp874", ["แมวนอนอยู่บนเสื่อ", "ฉันชอบดื่มกาแฟตอนเช้า", "วันนี้อากาศดีมาก"]),
        ("cp949", ["고양이가 소파에서 잔다.", "오늘 날씨가 매우 좋다.", "은행이 금리를 올렸다."]),
    ],
)
def test_a_file_wholly_in_an_old_encoding_is_still_read(encoding, lines):
    assert read_sentences("\n".join(lines).encode(encoding), "a.txt").sentences == lines


def test_parquet_with_lists_and_records_of_text_in_several_row_groups():
    assert len(read_sentences(INPUTS / "tags.parquet")) == 3000
    nested = [{"source": f"s{i}", "tags": ["a", f"b{i}"]} for i in range(160)]
    data = parquet({"text": ANSWERS * 10, "about": nested}, row_group_size=50)
    corpus = read_sentences(data, "a.parquet")
    assert corpus.sentences == ANSWERS * 10 and corpus.other_columns["about.source"][159] == "s159"


def test_an_empty_text_keeps_its_row():
    sentences = read_sentences(INPUTS / "empty-cells.csv").sentences
    assert len(sentences) == 10 and [i for i, s in enumerate(sentences) if not s] == [3, 7]


@given(
    st.lists(st.sampled_from([*ANSWERS[:3], ""]), min_size=1, max_size=8), st.sampled_from(",\t")
)
def test_whatever_pandas_writes_of_one_column_is_read_in_line(texts, separator):
    texts = [*texts, ANSWERS[4], ""]
    data = pd.DataFrame({"text": texts}).to_csv(index=False, sep=separator).encode()
    assert read_sentences(data, "a.csv" if separator == "," else "a.tsv").sentences == texts


def parts_of(table):
    return pd.Series(table.cells["part"]).value_counts(sort=False).to_dict()


def test_every_part_is_read_and_named():
    assert parts_of(read_table(INPUTS / "splits.json")) == {"train": 6, "test": 4}
    table = read_table(INPUTS / "parts.zip")
    assert parts_of(table) == {f"part-{n}.csv": 10 for n in range(3)}
    assert table.cells["text"][10] == "The ferry was lovely on Friday."


def test_parts_of_equal_length_or_with_fewer_columns_or_by_topic():
    records = [{"text": text, "label": "a"} for text in ANSWERS]
    equal = json.dumps({"first": records[:8], "second half": records[8:]}).encode()
    assert read_sentences(equal.replace(b"first", b"one half"), "a.json").sentences == ANSWERS
    train = written([["text", "label"], *zip(ANSWERS[:10], "ababababab", strict=True)])
    data = zipped({"train.csv": train, "test.csv": written([["text"], *zip(ANSWERS[10:])])})
    corpus = read_sentences(data, "a.zip")
    assert corpus.sentences == ANSWERS[10:] + ANSWERS[:10] and corpus.labels[5:8] == ["", "a", "b"]
    topics = zipped({"neg.txt": "\n".join(ANSWERS[:9]), "pos.txt": "\n".join(ANSWERS[9:])})
    assert read_sentences(topics, "a.zip").labels == ["neg.txt"] * 9 + ["pos.txt"] * 7


def test_parts_of_embeddings_are_joined_in_the_order_of_their_numbers():
    x = model_rows(12, 0.5, dimensions=8)
    parts = {f"p{n}.parquet": parquet({"embedding": [x[n].tolist()]}) for n in reversed(range(12))}
    assert (read_embeddings(zipped(parts), "a.zip").matrix == x).all()


def test_a_zips_other_files_are_named_and_a_bad_part_is_refused_by_its_row():
    data = zipped({"sentences.txt": "\n".join(ANSWERS), "labels.txt": "a\nb\n" * 8})
    corpus = read_sentences(data, "a.zip")
    assert corpus.sentences == ANSWERS and "To use another ('labels.txt')" in corpus.notes[0]
    good = written([["text", "label"], *zip(ANSWERS, "ab" * 8, strict=True)])
    with pytest.raises(SIFError, match=r"Row 2 of part-2\.csv has 3 cells"):
        read_table(zipped({"part-1.csv": good, "part-2.csv": "text,label\nA, b.,c"}), "a.zip")


def test_the_limit_on_rows_is_for_all_the_parts_together():
    with pytest.raises(SIFError, match="more than 25 rows"):
        read_table(INPUTS / "parts.zip", limits=Limits(rows=25))


def test_a_longer_sheet_with_other_columns_is_asked_about():
    book = workbook(
        Codes=[["label", "description"], ["a", "Apples"]],
        Data=[["id", "text"], *enumerate(ANSWERS)],
    )
    with pytest.raises(Question, match="--sheet Data") as asked:
        read_sentences(book, "a.xlsx")
    assert read_sentences(book, "a.xlsx", **asked.value.answers[1].options).sentences == ANSWERS


def test_a_stray_tab_is_refused_by_its_row():
    with pytest.raises(SIFError, match=r"Row 8 of stray-tab\.tsv has 3 cells, not 2"):
        read_sentences(INPUTS / "stray-tab.tsv")
    data = (
        (INPUTS / "collection.tsv").read_bytes().replace(b"profile settings", b"profile\tsettings")
    )
    with pytest.raises(SIFError, match=r"Row 3 of a\.tsv has 3 cells, not 2"):
        read_sentences(data, "a.tsv")


@pytest.mark.parametrize("name", ["doc_id_{}", "text_{}", "query_{:03}"])
@pytest.mark.parametrize("second", [[], ["label_1"]])
def test_a_first_id_that_resembles_a_name_is_no_header(name, second):
    assert read_sentences(INPUTS / "collection.tsv").sentences == ANSWERS
    rows = [
        [name.format(i), text, *[s.replace("1", str(i % 3)) for s in second]]
        for i, text in enumerate(ANSWERS, 1)
    ]
    assert read_sentences(written(rows), "a.csv").sentences == ANSWERS


def test_named_measures_are_not_embeddings_unless_the_user_says_so():
    table = read_table(INPUTS / "measures.csv", holds="anything")
    assert table.matrix is None and len(table.cells) == 37
    assert read_embeddings(INPUTS / "measures.csv").matrix.shape == (30, 35)
    moods = "anger joy fear trust disgust surprise sadness hope calm".split()  # noqa: SIM905
    frame = pd.DataFrame(model_rows(16, 0.5, dimensions=9), columns=moods).assign(review=ANSWERS)
    assert read_table(frame.to_parquet(), holds="anything").matrix is None


def test_a_chats_dates_and_senders_are_columns():
    table = read_table(INPUTS / "whatsapp.txt")
    assert table.cells["text"][:3] == ["The soup needs more salt", "My train is late again", ""]
    assert table.cells["sender"] == ["Sender One"] * 2 + ["Sender Two"] * 3
    assert table.cells["time"][4] == "14/03/2025, 18:04"


@pytest.mark.parametrize(
    "start",
    ["[14.03.25, 18:0{}:07] Ana B: ", "3/14/25, 6:0{}\u202fPM - Ana B: ", "[9:0{}] <Ana B> "],
)
def test_other_chats_and_a_message_of_two_lines(start):
    lines = [start.format(i) + text for i, text in enumerate(ANSWERS[:4])]
    table = read_table("\n".join([*lines[:2], "And more.", *lines[2:]]).encode(), "a.txt")
    assert table.cells["text"] == [ANSWERS[0], f"{ANSWERS[1]} And more.", *ANSWERS[2:4]]
    assert (table.cells["sender"], list(table.row_numbers)) == (["Ana B"] * 4, [1, 2, 4, 5])


def test_a_logs_times_are_a_column_but_one_date_among_sentences_is_text():
    log = "\n".join(f"2025-03-14T18:0{i}:00Z {text}" for i, text in enumerate(ANSWERS[:4])).encode()
    assert read_sentences(log, "a.log").sentences == ANSWERS[:4]
    assert read_sentences(log, "a.log", plain=True).sentences[0].startswith("2025")
    lines = [*ANSWERS[:4], "1.5.2024 was a holiday."]
    assert read_sentences("\n".join(lines).encode()).sentences == lines


VTT = """WEBVTT

NOTE made for this test

intro
00:01.000 --> 00:04.000 align:start
<v Ana>Salt &amp; pepper
are on the table.

NOTE another

2
00:05.000 --> 00:06.500
<i>1984</i>
"""


def test_subtitles_have_a_row_for_each_cue():
    corpus = read_sentences(INPUTS / "talk.srt")
    assert (corpus.sentences, corpus.labels) == (ANSWERS, None)
    corpus = read_sentences(VTT.encode(), "a.vtt")
    assert corpus.sentences == ["Salt & pepper are on the table.", "1984"]
    assert corpus.other_columns["end time"] == ["0:00:04.000", "0:00:06.500"]


def test_wrapped_text_gives_whole_sentences_unless_it_is_plain():
    assert read_sentences(INPUTS / "wrapped.txt").sentences == ["A GUIDE FOR RIDERS", *ANSWERS]
    assert read_sentences(INPUTS / "wrapped.txt", plain=True).sentences[1].endswith("you a new")


@given(st.integers(35, 100), st.integers(3, 16))
def test_so_does_text_wrapped_at_any_width(width, each):
    paragraphs = (" ".join(ANSWERS[at : at + each]) for at in range(0, 16, each))
    text = "\n\n".join(textwrap.fill(p, width, break_on_hyphens=False) for p in paragraphs)
    assert read_sentences(text.encode(), "a.txt").sentences == ANSWERS


@pytest.mark.parametrize("key", ["captions", "reviews", "topics"])
@pytest.mark.parametrize(
    "change", [str, lambda s: s.lower().rstrip(".!?"), lambda s: s.lower()[:40].strip()]
)
def test_a_sentence_on_each_line_is_never_taken_for_wrapped_text(key, change):
    lines = list(map(change, example(key).sentences))
    assert read_sentences("\n".join(lines).encode(), "a.txt").sentences == lines


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_markdown_gives_its_sentences_without_front_matter_code_or_marks(name):
    text = (
        "---\ntitle: A guide\ntags: [a, b]\n---\n\n# For riders\n\n"
        "Choose the **reset** link and we\nwill [email](http://x.org) you. It is free.\n\n"
        "```sh\nls -l\n```\n\n- One item\n- another item\n"
    )
    expected = ["For riders", "Choose the reset link and we will email you.", "It is free."]
    assert read_sentences(text.encode(), name).sentences == [*expected, "One item", "another item"]


def test_markdown_with_a_sentence_on_each_line_keeps_its_lines():
    assert read_sentences("\n".join(ANSWERS).encode(), "a.md").sentences == ANSWERS


@pytest.mark.parametrize("dtype", ["uint8", "int32", "int16", "uint16", "int8"])
def test_safetensors_of_whole_numbers_are_read_like_npy(dtype):
    x = (np.arange(60).reshape(6, 10) % 23 + 1).astype(dtype)
    beside = [{}, {"scale": np.ones(6, "f4")}, {"ranges": np.ones((2, 10), "f4")}]
    for tensors in (
        *({"x": x} | more for more in beside),
        {"embeddings": x, "y": np.ones((6, 12), "f4")},
    ):
        assert (read_embeddings(safetensors(tensors)).matrix == x).all()


@pytest.mark.parametrize("signed", [False, True])
def test_packed_bits_are_asked_about_and_then_unpacked(signed):
    packed = np.load(INPUTS / "packed-bits.npy")
    data = npy((packed.astype(int) - 128).astype("i1") if signed else packed)
    with pytest.raises(Question, match=r"--packed-bits .* --no-packed-bits"):
        read_embeddings(data)
    x = read_embeddings(data, packed_bits=True).matrix
    assert (x == 2.0 * np.unpackbits(packed, axis=1) - 1).all()
    assert np.linalg.norm(x, 2) ** 2 / x.size == pytest.approx(0.11, abs=0.02)
    assert read_embeddings(data, packed_bits=False).matrix.shape == packed.shape


@pytest.mark.parametrize("n", [8, 500])
def test_quantised_numbers_are_read_without_a_question(n):
    x = model_rows(n, 0.3)
    quantised = ((x - x.min(axis=0)) / np.ptp(x, axis=0) * 255 - 128).astype("i1")
    assert (read_embeddings(npy(quantised)).matrix == quantised).all()
    with pytest.raises(SIFError, match="not bytes"):
        read_embeddings(npy(x), packed_bits=True)


def test_a_few_rows_of_another_length_are_scaled_and_named():
    found = read_embeddings(INPUTS / "mixed-lengths" / "documents.parquet")
    assert np.linalg.norm(found.matrix, axis=1) == pytest.approx(1, abs=1e-5)
    assert found.warnings[0].endswith("scaled to length 1, like all the others: 16.")
    x = model_rows(30, 0.5)
    lengths = np.where(np.isin(np.arange(30), [2, 11]), 0.2, 1).astype("f4")[:, None]
    found = read_embeddings(npy(x * lengths))
    assert found.matrix == pytest.approx(x, abs=1e-6) and found.warnings[0].endswith(": 3, 12.")


def test_rows_of_many_lengths_are_left_as_they_are():
    x = model_rows(30, 0.5) * np.float32(np.arange(30) % 2 + 1)[:, None]
    found = read_embeddings(npy(x))
    assert (found.matrix == x).all() and not found.warnings
