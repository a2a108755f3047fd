"""Embeddings and surveys as databases, services and survey tools save them."""

import csv
import gzip
import io
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pyarrow import feather
from safetensors.numpy import save as safetensors

from sif_core import SIF
from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.readers.bounds import Limits
from sif_core.readers.embeddings import read_embeddings
from sif_core.readers.kinds import guess_kind
from sif_core.readers.questions import Question
from sif_core.readers.tables.sentences import read_sentences
from sif_core.readers.tables.word_counts import read_counts
from sif_core.readers.unpack import File
from tests.readers.saved import INPUTS, parquet, workbook, written, zipped

FOUR = (INPUTS / "four.txt").read_text().splitlines()
X = np.float32(list(json.loads((INPUTS / "keyed.json").read_text()).values()))
LISTS = np.float64(X).round(6).tolist()
PAGES = pd.DataFrame({"text": FOUR, "page": [1, 1, 2, 3], "n_chars": [20, 27, 25, 23]})


def as_csv(frame, **options):
    return frame.to_csv(index=False, **options).encode()


def as_json(value):
    return json.dumps(value).encode()


def as_lines(values):
    return b"\n".join(map(as_json, values))


def as_arrow(frame, **options):
    feather.write_feather(frame, data := io.BytesIO(), **options)
    return data.getvalue()


def as_arrow_stream(frame):
    table, sink = pa.table(frame), pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table, max_chunksize=2)
    return sink.getvalue().to_pybytes()


def npz(**named):
    np.savez(data := io.BytesIO(), **named)
    return data.getvalue()


def printed(form, joint=", "):
    return as_csv(PAGES.assign(embedding=[form.format(joint.join(map(str, r))) for r in LISTS]))


WITH_TEXT = (
    "postgres-array.csv tensor-text.csv list-as-text.parquet keyed.json pgvector-copy.tsv "
    "chroma.json qdrant.json with-texts.npz data.arrow r-table.tsv"
)
WITHOUT_TEXT = "api-unordered.json api-batch.jsonl with-tokens.npz vectors.safetensors"


@pytest.mark.parametrize("name", f"{WITH_TEXT} {WITHOUT_TEXT}".split())
def test_a_real_export_is_read_rightly(name):
    found = read_embeddings(INPUTS / name)
    unit = found.matrix / np.linalg.norm(found.matrix, axis=1, keepdims=True)
    assert found.matrix.shape == (4, 8) and not found.warnings
    assert unit @ unit[0] == pytest.approx([1, 0.986, -0.081, -0.096], abs=1e-3)
    assert (found.corpus().sentences == FOUR) == (name in WITH_TEXT)


API = [{"object": "embedding", "index": at, "embedding": row} for at, row in enumerate(LISTS)]
RELATIVES = {
    "a batch of one": printed("[[{}]]"),
    "numpy scalars": printed("[np.float32({})]", "), np.float32("),
    "an array's repr": printed("array([{}], dtype=float32)"),
    "a tensor on a GPU": printed("tensor([{}], device='cuda:0', grad_fn=<MeanBackward1>)"),
    "R's c()": printed("c({})"),
    "no brackets": printed("{}", " "),
    "semicolons": printed("{}", ";"),
    "numbered before a suffix": as_csv(
        PAGES.assign(age=[20, 31, 44, 58], **{f"Dim{i + 1}_texts": X[:, i] for i in range(8)})
    ),
    "pandas's names beside text": as_csv(pd.concat([PAGES, pd.DataFrame(X)], axis=1)),
    "R with spaces": pd.DataFrame(X, FOUR)
    .add_prefix("V")
    .to_csv(sep=" ", index_label=False, quoting=csv.QUOTE_NONNUMERIC)
    .encode(),
    "keys to records": as_json({t: {"vector": v} for t, v in zip(FOUR, LISTS, strict=True)}),
    "pandas's columns, with a text index": pd.DataFrame(LISTS, FOUR).to_json().encode(),
    "pandas's index, with a text index": pd.DataFrame(LISTS, FOUR).to_json(orient="index").encode(),
    "one query's answer": as_json({"documents": [FOUR], "embeddings": [LISTS], "included": ["a"]}),
    "deep lists": as_json({"texts": FOUR, "embeddings": {"float": LISTS}, "meta": {"n": 4}}),
    "hits": as_json(
        {
            "hits": {
                "hits": [{"_source": {"body": t, "v": v}} for t, v in zip(FOUR, LISTS, strict=True)]
            }
        }
    ),
    "bytes and token states": npz(
        s=np.array(FOUR, "S"), hidden=np.ones((4, 5, 8)), pooled=X, mean=X.mean(axis=0)
    ),
    "compressed Arrow": as_arrow(PAGES.assign(v=list(X)), compression="zstd"),
    "a workbook": workbook([["text", "v"], *zip(FOUR, map(str, LISTS), strict=True)]),
}


@pytest.mark.parametrize("name", RELATIVES)
def test_its_relatives(name):
    found = read_embeddings(RELATIVES[name])
    np.testing.assert_allclose(found.matrix, X, rtol=1e-6)
    assert found.corpus().sentences == FOUR


def test_several_answers_on_each_line_of_a_batch():
    found = read_embeddings(as_lines({"body": {"data": part}} for part in (API[:1], API[1:])))
    np.testing.assert_array_equal(found.matrix, X)


def test_rows_out_of_order_by_an_id_are_asked_about_when_sentences_are_joined():
    data = as_lines({"custom_id": f"request-{at}", "v": LISTS[at]} for at in (1, 0, 3, 2))
    with pytest.raises(Question, match=r"order of its column 'custom_id'.*--sort-by custom_id"):
        read_embeddings(data).check_matches(Corpus("s.txt", FOUR))
    for sort_by, order in (("custom_id", [0, 1, 2, 3]), ("", [1, 0, 3, 2])):
        found = read_embeddings(data, sort_by=sort_by)
        found.check_matches(Corpus("s.txt", FOUR))
        np.testing.assert_array_equal(found.matrix, X[order])


def test_two_files_with_the_same_ids_need_no_question_but_must_agree():
    found = read_embeddings(as_lines({"id": at, "v": LISTS[at]} for at in (1, 0, 3, 2)))
    found.check_matches(Corpus("s.csv", FOUR, other_columns={"id": list("1032")}))
    with pytest.raises(
        SIFError, match="different orders: row 1 is '1' in one and '0' in the other"
    ):
        found.check_matches(Corpus("s.csv", FOUR, other_columns={"id": list("0123")}))


def test_bfloat16():
    head = as_json({"x": {"dtype": "BF16", "shape": [2, 2], "data_offsets": [0, 8]}})
    data = len(head).to_bytes(8, "little") + head + bytes.fromhex("803f 00c0 003f 4040")
    assert read_embeddings(data).matrix.tolist() == [[1, -2], [0.5, 3]]


@pytest.mark.parametrize("cell", ["AACAPwAAAMA=", "[[0.1, 0.2], [0.3, 0.4]]", "<vector of 8>"])
def test_a_column_named_like_an_embedding_is_refused_by_name_and_never_replaced(cell):
    with pytest.raises(SIFError, match=r"Row 2 .* in the column 'embedding'"):
        read_embeddings(as_csv(PAGES.assign(embedding=cell)))


def test_token_ids_are_never_the_embeddings():
    with pytest.raises(SIFError, match="pooling"):
        read_embeddings(npz(input_ids=np.ones((4, 5), int), states=np.ones((4, 5, 8))))
    with pytest.raises(SIFError, match="holds no embeddings"):
        read_embeddings(parquet({"text": FOUR, "input_ids": [[1, 2, 3]] * 4}))


def test_two_columns_of_embeddings_are_asked_about():
    data = PAGES.assign(title_vector=list(X), body_vector=list(-X)).to_parquet()
    with pytest.raises(Question, match="--embedding-column body_vector"):
        read_embeddings(data)
    chosen = read_embeddings(data, embedding_column="BODY_vector")
    assert chosen.table.notes == ["The embeddings are from the column 'body_vector'."]
    assert (chosen.matrix == -X).all() and "page:n_chars" in chosen.table.embedding_choices
    assert read_embeddings(data, embedding_column="2:3").matrix[0].tolist() == [1, 20]
    with pytest.raises(SIFError, match="no column 'v'; give one of 'text'"):
        read_embeddings(data, embedding_column="v")


def test_an_array_of_another_length_can_be_chosen():
    data = npz(documents=X, queries=X[:2])
    assert read_embeddings(data).table.embedding_choices == ["documents", "queries"]
    assert len(read_embeddings(data, embedding_column="queries")) == 2


def test_a_last_column_of_whole_numbers_is_a_label_and_one_like_1_0_is_asked_about():
    whole, decimal = (
        as_csv(pd.DataFrame(X).assign(y=y), header=False)
        for y in ([0, 0, 1, 1], [1.0, 1.0, -1.0, -1.0])
    )
    assert (read_embeddings(whole).matrix == X).all()
    with pytest.raises(Question, match="'column 1:column 9' or 'column 1:column 8'"):
        read_embeddings(decimal)
    assert (read_embeddings(decimal, embedding_column="1:8").matrix == X).all()


def test_a_header_of_numbers_and_a_total_are_not_rows():
    assert read_embeddings(INPUTS / "int8-pandas.csv").matrix[:, 0].tolist() == [103, 98, -13, -6]
    assert len(read_embeddings(INPUTS / "embeddings-total.csv")) == 5
    assert len(read_embeddings(INPUTS / "embeddings-total.csv", skip_rows=0)) == 6
    frame = pd.DataFrame(np.vstack([X, X.mean(axis=0)]), [*FOUR, "Mean"]).add_prefix("e")
    assert read_embeddings(frame.to_csv().encode()).corpus().sentences == FOUR


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89HDF\r\n\x1a\n", "an HDF5 file; save it as CSV, Parquet"),
        (zipped({"x/data.pkl": "", "x/data/0": "1"}), "PyTorch pickle.* save it as .npy"),
    ],
    ids=["hdf5", "torch"],
)
def test_other_formats_get_a_remedy_that_works(data, cause):
    with pytest.raises(SIFError, match=cause):
        read_embeddings(data)


@pytest.mark.parametrize(("name", "extra"), [("qualtrics.csv", 2), ("surveymonkey.csv", 1)])
def test_a_surveys_extra_headers_are_skipped_until_the_user_says_otherwise(name, extra):
    rows = list(csv.reader((INPUTS / name).read_text().splitlines()))
    for data in ((INPUTS / name).read_bytes(), workbook(rows)):
        corpus = read_sentences(data, name)
        assert (len(corpus), corpus.sentences[0]) == (5, "The lectures moved too fast for me.")
        assert corpus.labels[:2] == ["First year", "Second year"]
        assert f"Skipped {extra} row" in corpus.notes[0]
    assert len(read_sentences(INPUTS / name, skip_rows=0)) == 5 + extra
    settled = read_sentences(INPUTS / name, skip_rows=extra + 1)
    assert len(settled) == 4


def test_a_row_of_units_is_skipped_but_a_first_answer_with_gaps_is_not():
    data = [[f"2025-01-0{at + 1}", 20 + at, text] for at, text in enumerate(FOUR)]
    header = ["when", "age", "comment"]
    assert (
        read_sentences(written([header, ["date", "years", "free text"], *data]), "a.csv").sentences
        == FOUR
    )
    for first in (["", "", "It was fine, I think."], ["2025-01-01", "old", "Fine"]):
        assert len(read_sentences(written([header, first, *data]), "a.csv")) == 5


def test_rows_can_be_skipped_in_any_format():
    for data in ("\n".join(FOUR).encode(), PAGES.to_parquet(), as_json(FOUR)):
        corpus = read_sentences(data, skip_rows=3)
        assert corpus.sentences == FOUR[3:] and "Skipped 3 rows, starting with" in corpus.notes[0]


def test_a_documents_lists_of_something_else_are_named():
    document = {"authors": [{"name": "A"}], "rows": [{"text": text} for text in FOUR]}
    corpus = read_sentences(as_json(document))
    assert corpus.sentences == FOUR and "not 'authors'" in corpus.notes[0]


def test_arithmetic_alone_never_drops_a_row():
    assert read_sentences(INPUTS / "likes.csv").sentences[3] == "Loved it"


def test_embeddings_beside_sentences_are_mentioned():
    for data in (PAGES.assign(embedding=list(X)).to_parquet(), printed("[{}]")):
        corpus = read_sentences(data, "a.csv", label="")
        assert "'embedding' are not used" in corpus.notes[0]
        assert list(corpus.other_columns) == ["page", "n_chars"]


def test_the_kind_of_a_file_is_told_from_its_start(tmp_path):
    SIF().fit(FOUR).save(tmp_path / "fit")
    kinds = {
        (tmp_path / "fit").read_bytes(): "fit",
        b"2 3\nthe 1 0 2\ncat 0 1 2": "vectors",
        b"the 0.1 0.2\ncat 0.3 0.4": "vectors",
        b"the 90\nof 50\ncat 3": "counts",
        written(LISTS): "embeddings",
        b"doc1,0.1,0.2\ndoc2,0.3,0.4": "embeddings",
        as_csv(PAGES): None,
        npz(x=X): None,
    }
    assert [guess_kind(File(data, "a")) for data in kinds] == list(kinds.values())
    with pytest.raises(SIFError, match="is a saved fit"):
        read_sentences(tmp_path / "fit")


def test_a_huge_line_is_refused_early_without_the_apps_limits():
    done = []
    data = gzip.compress(b"a" * 2**20) * 1024
    with pytest.raises(SIFError, match="a line of over 32 MB"):
        read_sentences(data, limits=Limits(progress=done.append))
    assert max(done) < 0.1


def test_compressed_arrow_is_measured_before_it_is_unpacked():
    data = as_arrow(pd.DataFrame({"text": ["a" * 2**24]}), compression="zstd")
    with pytest.raises(SIFError, match="holds more than 1 MB"):
        read_sentences(data, limits=Limits(bytes=2**20))


def test_reading_leaves_the_csv_module_as_it_was():
    long = "A cat.\n" * 30_000
    assert len(read_sentences(written([["id", "text"], [1, long]]), "a.csv", prose=True)) == 30_000
    assert read_counts(b"the,2") == {"the": 2} and csv.field_size_limit() == 131_072


def layouts(frame, matrix):
    """One table with its embeddings as lists, as printed lists, and as a column for each number."""
    exact = matrix.tolist()
    yield frame.assign(embedding=exact)
    yield frame.assign(v=["{" + ",".join(map(repr, row)) + "}" for row in exact])
    for name in ("dim_{}", "{}", "x{}_text"):
        yield pd.concat([frame, pd.DataFrame(exact).rename(columns=name.format)], axis=1)


def records(frame):
    return frame.to_dict("records")


WRITERS = [
    as_csv,
    lambda frame: frame.to_csv(sep="\t").encode("utf-16"),
    lambda frame: b"My run\n\n" + as_csv(frame, sep=";", decimal=","),
    lambda frame: gzip.compress(as_lines(records(frame))),
    lambda frame: as_json(records(frame)),
    lambda frame: as_json({"result": {"points": records(frame)}, "time": 0.1}),
    lambda frame: as_json(frame.to_dict("list")),
    lambda frame: as_json(frame.to_dict()),
    lambda frame: as_json(frame.to_dict("index")),
    lambda frame: as_json(frame.to_dict("split")),
    lambda frame: frame.to_parquet(),
    as_arrow,
    as_arrow_stream,
    lambda frame: npz(**{name: np.array(frame[name].tolist()) for name in frame}),
]
WORDS = st.sampled_from(["cat", "sat,", '"no"', "café", "7", "then;", "猫", "nan"])
SENTENCE = st.lists(WORDS, max_size=5).map(lambda words: " ".join(["The old", *words, "ends."]))


@st.composite
def embedded(draw):
    n, d = draw(st.integers(2, 6)), draw(st.integers(2, 9))
    sizes = st.floats(2.0**-20, 2.0**10, width=32).filter(lambda x: x % 1)
    matrix = draw(arrays(np.float32, (n, d), elements=sizes | sizes.map(lambda x: -x)))
    columns = {
        "id": range(1, n + 1),
        "text": draw(st.lists(SENTENCE, min_size=n, max_size=n)),
        "label": ["ab"[at % 2] for at in range(n)],
        "price": np.arange(n) + 0.5,
        "page": np.arange(n) // 2,
    }
    return pd.DataFrame(columns)[draw(st.permutations(list(columns)))], matrix


@settings(max_examples=8, phases=[Phase.generate])
@given(embedded())
def test_one_matrix_in_every_format_and_layout_reads_back(drawn):
    frame, matrix = drawn
    for layout in layouts(frame, matrix):
        for write in WRITERS:
            found = read_embeddings(write(layout))
            corpus = found.corpus()
            np.testing.assert_array_equal(found.matrix, matrix, strict=True)
            assert (corpus.sentences, corpus.labels) == (list(frame.text), list(frame.label))
            assert corpus.other_columns["page"] == list(map(str, frame.page))
    tensors = safetensors({"ids": np.arange(len(matrix)), "x": matrix})
    np.testing.assert_array_equal(read_embeddings(tensors).matrix, matrix, strict=True)


@pytest.mark.parametrize("write", [as_csv, WRITERS[3], WRITERS[4], WRITERS[10], as_arrow])
def test_a_file_of_many_batches(write):
    matrix = np.random.default_rng(0).normal(size=(3000, 40)).astype(np.float32)
    frame = pd.DataFrame({"text": [f"This is line {at}." for at in range(3000)]})
    rows = [None] * 300 + matrix[300:].tolist()
    matrix[:300] = 0
    found = read_embeddings(write(frame.assign(embedding=rows)))
    np.testing.assert_array_equal(found.matrix, matrix)
    assert found.corpus().sentences == list(frame.text)
