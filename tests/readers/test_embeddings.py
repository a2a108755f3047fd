import gzip
import io
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.readers.bounds import Limits
from sif_core.readers.embeddings import read_embeddings
from sif_core.readers.tables.sentences import read_sentences
from tests.readers.saved import parquet, workbook, written, zipped

X = np.float32([[0.5, -1.25, 2, 0.125], [1e-5, 2, 0, 1], [3, 4.5, -0.75, 0.25]])
SENTENCES = ["A cat sat, then slept.", 'She said "no".', "Prices fell."]
LABELS = ["pets", "talk", "pets"]
TEXTS = pd.DataFrame({"id": [7, 8, 9], "text": SENTENCES, "label": LABELS})


def npy(array, save=np.save):
    data = io.BytesIO()
    save(data, array)
    return data.getvalue()


def wide(prefix):
    return pd.concat([TEXTS, pd.DataFrame(X).add_prefix(prefix)], axis=1)


LISTED = TEXTS.assign(embedding=X.tolist())
TSV = written(X.tolist(), delimiter="\t")
BARE = {
    "npy": npy(X),
    "float64, by column": npy(np.asfortranarray(X, ">f8")),
    "a batch of one each": npy(X[:, None]),
    "npz": npy(X, np.savez_compressed),
    "gzip": gzip.compress(npy(X)),
    "savetxt": npy(X, lambda file, x: np.savetxt(file, x, header="my embeddings")),
    "Projector": TSV,
    "xlsx": workbook(np.float64(X).round(9).tolist()),
    "csv": written(X.tolist()),
    "pandas": pd.DataFrame(X).to_csv().encode(),
    "pandas without an index": pd.DataFrame(X).to_csv(index=False).encode(),
    "decimal commas": pd.DataFrame(X)
    .to_csv(sep=";", decimal=",", header=False, index=False)
    .encode(),
    "ids first": pd.DataFrame(X).to_csv(header=False).encode(),
    "json": json.dumps(X.tolist()).encode(),
    "json lines": "\n".join(map(json.dumps, X.tolist())).encode(),
    "an API's answer": json.dumps(
        {"data": [{"index": i, "embedding": row} for i, row in enumerate(X.tolist())], "model": "m"}
    ).encode(),
    "fixed-size lists": parquet({"v": pa.FixedSizeListArray.from_arrays(X.ravel(), 4)}),
}
WITH_SENTENCES = {
    "jsonl": LISTED.to_json(orient="records", lines=True).encode(),
    "parquet": LISTED.to_parquet(),
    "lists in csv": LISTED.to_csv(index=False).encode(),
    "arrays in csv": TEXTS.assign(v=list(X)).to_csv(index=False).encode(),
    "our csv": wide("sif").assign(source_row=[2, 3, 4]).to_csv(index=False).encode("utf-8-sig"),
    "our parquet": wide("sif").assign(score=0.5).to_parquet(),
    "numbered columns": wide("dim_").to_csv(sep="\t").encode("utf-16"),
    "columns out of order": wide("sif").iloc[:, ::-1].to_csv(index=False).encode(),
    "a title and a fence": f"```\nRun,,,,,,\n{wide('v').to_csv(index=False)},,,,,,\n```".encode(),
    "a comment": b"// exported\n" + LISTED.to_json(orient="records", lines=True).encode(),
    "no header": wide("").drop(columns="id").to_csv(header=False, index=False).encode(),
    "Projector's pair": zipped(
        {"vectors.tsv": TSV, "metadata.tsv": TEXTS.to_csv(sep="\t", index=False)}
    ),
}


@pytest.mark.parametrize("name", BARE)
def test_a_matrix_saved_each_way(name):
    found = read_embeddings(BARE[name])
    np.testing.assert_array_equal(found.matrix, X, strict=True)
    assert (found.corpus().sentences, found.warnings) == (["Row 1", "Row 2", "Row 3"], ())


@pytest.mark.parametrize("name", WITH_SENTENCES)
def test_a_table_with_sentences_saved_each_way(name):
    found = read_embeddings(WITH_SENTENCES[name])
    np.testing.assert_array_equal(found.matrix, X, strict=True)
    assert (found.corpus().sentences, found.corpus().labels) == (SENTENCES, LABELS)


def test_labels_without_sentences():
    corpus = read_embeddings(LISTED.drop(columns="text").to_parquet()).corpus()
    assert (corpus.sentences[0], corpus.labels) == ("Row 1", LABELS)
    assert corpus.other_columns == {"id": ["7", "8", "9"]}


def test_the_vector_column_is_told_from_token_ids():
    found = read_embeddings(LISTED.assign(input_ids=[[1, 2]] * 3).iloc[:, ::-1].to_parquet())
    assert found.matrix.shape == (3, 4) and "from the column 'embedding'" in found.table.notes[0]


@pytest.mark.parametrize(
    "data",
    [
        npy(np.float64([[np.nan, 1], [1, 2], [0, 0], [1e39, 1]])),
        b"a,b\nnan,1\n1,2\n0,0\n,1",
        b'{"v": null}\n{"v": [1, 2]}\n{"v": [0, 0]}\n{"v": [null, 1]}',
        parquet({"v": [None, [1.0, 2.0], [0.0, 0.0], [None, 1.0]]}),
    ],
    ids=["npy", "csv", "jsonl", "parquet"],
)
def test_unusable_rows_are_zero_and_named(data):
    found = read_embeddings(data, "e")
    assert found.matrix.tolist() == [[0, 0], [1, 2], [0, 0], [0, 0]]
    assert found.warnings[0].startswith("2 rows of e with NaN") and ": 1, 4." in found.warnings[0]
    assert found.warnings[1].startswith("1 row of e with only zeros: 3.")


@pytest.mark.parametrize(
    ("corpus", "cause"),
    [
        (Corpus("s", ["a"] * 9), "e has 3 rows but s has 9 sentences. Give the sentences"),
        (Corpus("s", ["a"] * 4), "transposed"),
        (Corpus("s", ["a"] * 2), "header"),
        (read_sentences(b"A cat.\n\nA dog.", "s"), "blank lines"),
    ],
)
def test_rows_that_do_not_match_the_sentences(corpus, cause):
    found = read_embeddings(npy(X), "e")
    found.check_matches(Corpus("s", SENTENCES))
    with pytest.raises(SIFError, match=cause):
        found.check_matches(corpus)


REFUSED = [
    (npy(np.array([[1.0], "a"], dtype=object)), "Python objects"),
    (npy(np.array([["a", "b"]])), "'a' in the column"),
    (npy(X[0]), r"shape \(4,\)"),
    (npy(np.ones((3, 5, 4))), "pooling"),
    (npy(np.ones((1, 4097))), "4,097 dimensions"),
    (npy(X)[:-1], "cut off"),
    (npy(X).replace(b"(3, 4), }" + b" " * 9, b"(3000000000, 4), }"), "cut off"),
    (npy(X)[:30], "damaged"),
    (npy(np.zeros((2, 3))), "Every row"),
    (b'{"v": [1, 2]}\n{"v": [1, 2, 3]}', "Row 2 .* 3 numbers where earlier rows have 2"),
    (b"0.1,0.2,0.3\n0.3,0.2,0.1\n0.4,0.5", "Row 3 .* 2 cells, not 3"),
    (b"0.1,0.2\n0.3,0.4\n0.5,oops", "Row 3 .* 'oops'"),
    (b"0.1,0.2\n0.3,0.4\n0.5,(0.6)", r"Row 3 .* '\(0.6\)'"),
    (b'text,v\nA cat.,"[0.1 0.2 ... 0.9]"', "shortened"),
    (b"2 3\nthe 0.1 0.2 0.3\ncat 0.4 0.5 0.6", "word vectors"),
    (TEXTS.to_csv(index=False).encode(), "holds .* embeddings"),
    (TEXTS.to_parquet(), "holds no embeddings"),
    (zipped({"vectors.tsv": TSV, "metadata.tsv": "A cat.\n"}), "3 rows but metadata.tsv has 1"),
    (b"\x80\x04\x95", "pickle"),
    (b"", "no rows"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(SIFError, match=cause):
        read_embeddings(data, "e")


def test_sentences_are_not_embeddings():
    with pytest.raises(SIFError, match="holds no embeddings"):
        read_embeddings(b"The cat sat.\nIt slept all day long.\nThen it woke up.")


@pytest.mark.parametrize("data", [npy(X), TSV, LISTED.to_parquet()], ids=["npy", "tsv", "parquet"])
def test_limits(data):
    asked = []
    assert len(read_embeddings(data, limits=Limits(rows=3, reserve_memory=asked.append))) == 3
    assert max(asked) >= X.nbytes
    with pytest.raises(SIFError, match="more than 2 rows"):
        read_embeddings(data, limits=Limits(rows=2))


SHAPES = st.tuples(st.integers(2, 5), st.integers(2, 6))
NUMBERS = st.floats(-(2.0**20), 2.0**20, width=32).filter(bool)


@given(arrays(np.float32, SHAPES, elements=NUMBERS), st.sampled_from(",;\t "), st.booleans())
def test_any_matrix_reads_back_from_text(matrix, mark, header):
    text = pd.DataFrame(matrix).to_csv(sep=mark, header=header, index=False)
    np.testing.assert_array_equal(read_embeddings(text.encode()).matrix, matrix)


@given(st.sampled_from([v for k, v in (BARE | WITH_SENTENCES).items() if k != "xlsx"]), st.data())
def test_a_damaged_file_gives_a_sound_matrix_or_one_line(content, data):
    start = data.draw(st.integers(0, len(content)))
    damaged = content[:start] + data.draw(st.binary(max_size=3)) + content[start + 1 :]
    try:
        found = read_embeddings(damaged)
        assert np.isfinite(found.matrix).all() and len(found.corpus()) == len(found)
    except SIFError as error:
        assert len(str(error).splitlines()) == 1
