import csv
import errno
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from sif_core.base.corpus import Corpus
from sif_core.readers.embeddings import read_embeddings
from sif_core.readers.tables.sentences import read_sentences
from sif_ui import exports

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "\r=1", " \n=1", "＝1", "-1+1"]
PROSE = ['He said "no", twice;=1', "two\nlines\tand a tab", "nan", "猫 café", "", "-1.5"]
SENTENCES = [*FORMULAS, *PROSE]
GUARDED = [*(f"'{formula}" for formula in FORMULAS), *PROSE]
X = np.random.default_rng(0).normal(size=(len(SENTENCES), 3)).astype(np.float32)


def written(write, *arguments):
    file = io.BytesIO()
    write(file, *arguments)
    file.seek(0)
    return file


def rows(file):
    return list(csv.reader(io.StringIO(file.read().decode("utf-8-sig"), newline="")))


def projector(corpus, x):
    with zipfile.ZipFile(written(exports.write_projector, corpus, [x])) as archive:
        return [archive.read(name).decode() for name in ("vectors.tsv", "metadata.tsv")]


@pytest.fixture(autouse=True)
def several_blocks(monkeypatch):
    monkeypatch.setattr(exports, "_ROWS", 4)


def test_npy_is_exact():
    file = written(exports.write_embeddings, ".npy", Corpus("", SENTENCES), [X])
    assert_array_equal(np.load(file), X, strict=True)


def test_csv_is_exact_and_holds_no_formula():
    file = written(exports.write_embeddings, ".csv", Corpus("", SENTENCES, SENTENCES), [X])
    assert file.getvalue().startswith(b"\xef\xbb\xbf")
    header, *body = rows(file)
    assert header == ["sentence", "label", "sif0", "sif1", "sif2"]
    assert [row[:2] for row in body] == [[cell, cell] for cell in GUARDED]
    assert_array_equal(np.array([row[2:] for row in body], np.float32), X)


def test_parquet_is_exact_and_keeps_the_text_as_it_is():
    frame = pd.read_parquet(
        written(exports.write_embeddings, ".parquet", Corpus("", SENTENCES), [X])
    )
    assert frame.pop("sentence").tolist() == SENTENCES
    assert_array_equal(frame.to_numpy(), X, strict=True)


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_tables_join_back_to_their_source(suffix):
    source = b"id,code,text,team,label,=x\n7,007,A cat.,a,1,=1\n\n9,010,A dog.,b,2,y"
    corpus = read_sentences(source, "a.csv", label="team")
    file = written(exports.write_embeddings, suffix, corpus, [X[:2, :2]])
    frame = pd.read_csv(file, dtype={"code": str}) if suffix == ".csv" else pd.read_parquet(file)
    guard = "'" * (suffix == ".csv")
    assert list(frame)[:4] == ["sentence", "label", "sif0", "sif1"]
    assert list(frame.iloc[:, 4:].to_dict("list").items()) == [
        ("source_row", [2, 4]),
        ("id", [7, 9]),
        ("code", ["007", "010"]),
        ("source_label", [1, 2]),
        (f"{guard}=x", [f"{guard}=1", "y"]),
    ]
    again = read_embeddings(file.getvalue())
    assert_array_equal(again.matrix, X[:2, :2])
    assert (again.corpus().sentences, again.corpus().labels) == (corpus.sentences, ["a", "b"])


def test_the_projectors_metadata_carries_the_other_columns():
    _, metadata = projector(read_sentences(b"id,text\n7,A cat.\n9,A dog.", "a.csv"), X[:2])
    assert metadata == "sentence\tsource_row\tid\nA cat.\t2\t7\nA dog.\t3\t9\n"


def test_chosen_sentences_carry_their_source():
    corpus = read_sentences(b"id,text\n7,A cat.\n\n9,=A dog.", "a.csv")
    assert rows(written(exports.write_sentences, corpus, [1])) == [
        ["number", "sentence", "source_row", "id"],
        ["2", "'=A dog.", "4", "9"],
    ]


def test_a_full_disk_keeps_its_cause():
    class Full(io.BytesIO):
        def write(self, data):
            if self.tell():
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data)

    for suffix in exports.EMBEDDING_FORMATS:
        with pytest.raises(OSError) as caught:
            exports.write_embeddings(Full(), suffix, Corpus("", SENTENCES), [X])
        assert caught.value.errno == errno.ENOSPC


def test_similarity_by_hand():
    x = np.array([[1, 0], [-3, 4], [-1e-9, 1], [0, 0]], np.float32)
    assert rows(written(exports.write_similarity, ["=a", "b", "c", "d"], x)) == [
        ["sentence", "'=a", "b", "c", "d"],
        ["'=a", "1.000000", "-0.600000", "0.000000", ""],
        ["b", "-0.600000", "1.000000", "0.800000", ""],
        ["c", "0.000000", "0.800000", "1.000000", ""],
        ["d", "", "", "", ""],
    ]


def test_similarity_over_several_blocks():
    x, fractions = np.tile(X / np.linalg.norm(X, axis=1, keepdims=True), (5, 1)), []
    header, *body = rows(written(exports.write_similarity, SENTENCES * 5, x, fractions.append))
    assert header[1:] == [row[0] for row in body] == GUARDED * 5
    assert_allclose(np.array([row[1:] for row in body], float), x @ x.T, atol=1e-6)
    assert fractions == [64 / 75, 1]


def test_nearest_words():
    found = rows(written(exports.write_words, [("=", 0.5), (",", -0.25)]))
    assert found == [["word", "cosine"], ["'=", "0.500000"], [",", "-0.250000"]]


def test_the_projectors_vectors_are_exact_and_have_no_header():
    vectors, metadata = projector(Corpus("", SENTENCES), X)
    assert_array_equal(np.loadtxt(io.StringIO(vectors), np.float32, delimiter="\t"), X)
    assert len(metadata.splitlines()) == len(X)


def test_one_column_of_metadata_has_no_header_no_quoting_and_no_blank():
    _, metadata = projector(Corpus("", ['"a"\tb\r\nc\u2028d', " "]), X[:2])
    assert metadata == '"a" b c d\n(none)\n'


def test_two_columns_of_metadata_have_a_header():
    _, metadata = projector(Corpus("", ["a", "b"], ["x\ty", ""]), X[:2])
    assert metadata == "sentence\tlabel\na\tx y\nb\t(none)\n"


@pytest.mark.parametrize("suffix", exports.EMBEDDING_FORMATS)
def test_rows_that_come_in_batches_keep_their_sentences(suffix):
    corpus = Corpus("", list("abcde"), source_rows=[2, 3, 5, 8, 13])
    x, reported = np.arange(10, dtype=np.float32).reshape(5, 2), []
    file = written(exports.write_embeddings, suffix, corpus, [x[:2], x[2:]], reported.append)
    assert reported == [0.4, 1]
    if suffix == ".npy":
        assert np.array_equal(np.load(file), x)
        return
    frame = pd.read_csv(file) if suffix == ".csv" else pd.read_parquet(file)
    assert frame.to_numpy().tolist() == [
        ["a", 0, 1, 2], ["b", 2, 3, 3], ["c", 4, 5, 5], ["d", 6, 7, 8], ["e", 8, 9, 13]
    ]  # fmt: skip
