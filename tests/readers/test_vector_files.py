import bz2
import gzip
import io
import lzma
import pickle
import tarfile
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from sif_core.base.errors import SIFError
from sif_core.readers import unpack
from sif_core.readers.bounds import Limits
from sif_core.readers.vectors.files import read_vectors, stream_vectors
from tests.readers.saved import INPUTS, zipped

WORDS = ["the", '"', "café", "nan", "1984", "#", "猫"]
ROWS = [[0.5, -1.25], [1e-05, 2], [3, 4], [0, 1], [5, 6], [7, 8], [-9, 0.1]]
CUT = ("猫" * 40).encode()[:98]  # as word2vec shortens a long word
TEXT = "".join(f"{word} {x} {y}\n" for word, (x, y) in zip(WORDS, ROWS, strict=True))


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_vectors(io.BytesIO(data), **options)


def table(content, **options):
    """Word → row, and the notes as one string."""
    vectors, notes = read(content, **options)
    return dict(zip(vectors.words, vectors.matrix.tolist(), strict=True)), " ".join(notes)


def binary(words, rows, end=b"\n"):
    matrix = np.array(rows, dtype="<f4")
    body = (
        word.encode(errors="surrogateescape") + b" " + row.tobytes() + end
        for word, row in zip(words, matrix, strict=True)
    )
    return b"%d %d\n" % matrix.shape + b"".join(body)


SAVED = {
    "glove": TEXT.encode(),
    "word2vec": f"7 2\n{TEXT}".encode(),
    "fasttext": ("7 2\n" + TEXT.replace("\n", " \n")).encode(),
    "no last newline": TEXT.rstrip().encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "bom and header": f"7 2\n{TEXT}".encode("utf-8-sig"),
    "crlf": f"7 2\n{TEXT}".replace("\n", "\r\n").encode(),
    "cr": f"7 2\n{TEXT}".replace("\n", "\r").encode(),
    "tabs": f"7 2\n{TEXT}".replace(" ", "\t").encode(),
    "aligned": TEXT.replace(" ", "   ").replace("\n", "\n  ").encode(),
    "blank lines": f"\n7 2\n{TEXT}".replace("\n", "\n \n").encode(),
    **{
        name: f"7 2\r\n{TEXT}".encode(name)
        for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    "binary": binary(WORDS, ROWS),
    "binary without newlines": binary(WORDS, ROWS, end=b""),
}
PACKED = {
    "plain": bytes,
    "gzip": lambda data: gzip.compress(data, mtime=0),
    "bzip2": bz2.compress,
    "zip": lambda data: zipped({"vectors": data}),
    "zip from a mac": lambda data: zipped(
        {
            "v/": "",
            "v/README.txt": "x" * 999,
            "__MACOSX/v/._a": "x" * 999,
            "v/.DS_Store": "x",
            "v/a": data,
        }
    ),
    "gzip in zip": lambda data: zipped({"vectors.gz": gzip.compress(data, mtime=0)}),
}


@pytest.mark.parametrize("packing", PACKED)
@pytest.mark.parametrize("saving", SAVED)
def test_every_ordinary_way_of_saving_reads_the_same(saving, packing):
    vectors, notes = read(PACKED[packing](SAVED[saving]))
    assert (vectors.words, notes) == (WORDS, [])
    np.testing.assert_array_equal(vectors.matrix, np.float32(ROWS), strict=True)


@pytest.mark.parametrize("saving", SAVED)
def test_chunks_may_end_anywhere(saving, monkeypatch):
    expected = table(TEXT)
    for size in range(23, 31):
        monkeypatch.setattr(unpack, "CHUNK_BYTES", size)
        assert table(SAVED[saving]) == expected


@pytest.mark.parametrize(
    ("name", "options"),
    [("v.txt", {}), ("v.txt.gz", {"write_header": False}), ("v.bin", {"binary": True})],
)
def test_gensims_files_load_to_gensims_matrix(tmp_path, name, options):
    models = pytest.importorskip("gensim.models")
    written = models.KeyedVectors(50)
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(207, 50)) * 10.0 ** rng.integers(-9, 9, (207, 1))
    written.add_vectors(WORDS + [f"w{row}" for row in range(200)], rows)
    written.save_word2vec_format(str(tmp_path / name), **options)
    vectors, notes = read_vectors(tmp_path / name)
    assert (vectors.words, notes) == (written.index_to_key, [])
    np.testing.assert_array_equal(vectors.matrix, written.vectors, strict=True)


@pytest.mark.parametrize(
    "word", [".\xa0.\xa0.", "\xa0", "a\x85b", "a\u2028b", "a\x0cb", "a\rb", "NA", "x" * 5000]
)
def test_odd_characters_stay_in_the_word(word):
    assert table(f"{word} 1 2\ncat 3 4\n") == ({word: [1, 2], "cat": [3, 4]}, "")


@pytest.mark.parametrize("word", [". . .", "at name@domain.com", "route 66"])
def test_the_last_d_fields_are_the_numbers(word):
    rows, notes = table(f"{word} 1.0 2.0\ncat 3 4\ndog 5 6\n")
    assert rows == {word: [1, 2], "cat": [3, 4], "dog": [5, 6]}
    assert "holds a space" in notes


@pytest.mark.parametrize(
    ("header", "note"),
    [
        ("", ""),
        ("2 2\n", ""),
        ("1 2\n", "The header's row count is 1 but the file has 2; all were read."),
        (
            "999999999 2\n",
            "The header's row count is 999,999,999 but the file has 2; it may be cut off.",
        ),
        ("2 300\n", "The header says 300 dimensions; the rows have 2."),
    ],
)
def test_a_header_may_be_missing_or_wrong(header, note):
    assert table(header + "the 1 0\ncat 0 1\n") == ({"the": [1, 0], "cat": [0, 1]}, note)


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (CUT + b" 5 5\ncat 1 0\n" + CUT + b" 6 6\n", "2 rows whose word is not valid UTF-8"),
        (
            binary([CUT.decode(errors="surrogateescape"), "cat"], [[5, 5], [1, 0]]),
            "1 row whose word is not valid UTF-8",
        ),
        ("cat 1 0\ncat 2 2\n", "1 row whose word is repeated, such as 'cat'"),
        (binary(["cat", "cat"], [[1, 0], [2, 2]]), "repeated"),
        ("cat 1 0\n  2 2\n", "1 row without a word"),
    ],
)
def test_unusable_rows_are_skipped_and_counted(content, note):
    rows, notes = table(content)
    assert rows == {"cat": [1, 0]} and note in notes


def tarred():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("vectors.txt"))
    return packed.getvalue()


REFUSED = [
    ("cat nan 1", "row of 'cat' holds NaN"),
    ("2 2\n\nthe 1 0\ncat -inf 1", "row of 'cat' .*infinity"),
    ("the 1 0\ncat 1e39 1", "row of 'cat' .*too large"),
    ("the 1 0\ncat 1", "Line 2 .*1 number where other rows have 2"),
    ("the 1\ncat 1 2\ndog 3 4", "Line 1 .*1 number where other rows have 2"),
    ("the 1\ncat 1 2", "Line 1 .*1 number where other rows have 2"),
    ("the 1 0\ncat 1 2 3", "Line 2 .*3 numbers where other rows have 2"),
    ("the 1 0\ncat 0.1 0.2 0.3", "Line 2 .*3 numbers"),
    ("the 1 0\ncat 1 1_0", "Line 2 .*not a word and its numbers"),
    ("the 1 0\ncat 1 -", "Line 2 .*not a word and its numbers"),
    ("the 1 0\ncat", "Line 2"),
    ("1 2\ncat 0,1 0,25\n", "Line 2 .*points in the decimals"),
    ("the,0.1,0.2\ncat,0.3,0.4", "Line 1 .*spaces between them"),
    ("A sentence.\nAnd another.", "Line 1 .*give GloVe"),
    ("cat 10\ndog 7", "counts"),
    ("the 0,1 1e-05\ncat 0,3 0,4", "ends in one number"),
    ("0.1\t0.2\t0.3\n0.4\t0.5\t0.6", "no words"),
    ('"the" 1 0\n"cat" 0 1', "quoted"),
    ("", "no vectors"),
    ("0 300\n", "no vectors"),
    ("x" * 2_000_000, "Line 1 is over 1 MB"),
    ("cat" + " 1" * 4097, "4,097 dimensions and the limit is 4,096"),
    (b"1 5000\ncat \0\0\0\0", "5,000 dimensions"),
    (binary(["the", "cat"], [[1, 0], [np.nan, 1]]), "row of 'cat' holds NaN"),
    (binary(WORDS, ROWS)[:-3], "Row 7 .*cut off"),
    (binary(WORDS, ROWS).replace(b"7 2", b"7 1"), "header is wrong"),
    (TEXT.encode("utf-16")[:-1], "Line 7"),
    (gzip.compress(TEXT.encode())[:-12], "cut off"),
    (zipped({"v": TEXT})[:-30], "cut off"),
    (b"\xba\x16\x4f\x2f\x0c\0\0\0", r"fastText model.*\.vec"),
    ("\n<!DOCTYPE html>\n<title>404</title>", "web page"),
    *((pickle.dumps({"cat": [1]}, protocol), "pickle") for protocol in (0, 2, 5)),
    (gzip.compress(pickle.dumps([])), "pickle"),
    (zipped({"matrix.npy": b"\x93NUMPY"}), "NumPy"),
    ("version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    ('{"cat": [1, 2]}', "Line 1 .*give GloVe"),
    (lzma.compress(TEXT.encode()), "unpack it"),
    (gzip.compress(tarred()), "unpack it"),
    (zipped({"v": TEXT}, zipfile.ZIP_BZIP2), "unusual compression"),
    (zipped({"README": "Hello"}), "no file of data"),
    (zipped({"[Content_Types].xml": ""}), "spreadsheet"),
    (zipped({"en/vocab/strings.json": ""}), "spaCy"),
    (bytes(range(256)), "Line 1 .*give GloVe"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_bad_files_are_refused_by_name(content, message):
    with pytest.raises(SIFError, match=f"^'v.txt': .*{message}"):
        read(content, name="v.txt")


@pytest.mark.parametrize("word", ["<html>", "<s>", "{", "PK", "BZh9"])
def test_a_first_word_is_not_taken_for_a_signature(word):
    assert table(f"{word} 1 2\n") == ({word: [1, 2]}, "")


def test_words_in_a_legacy_encoding():
    vectors, notes = read_vectors(INPUTS / "gbk.vec")
    assert vectors.words == ["的", "猫", "银行", "2020"] and "GBK" in notes[0]
    words = ["кошка", "собака", "спит", "громко"]
    raw = [word.encode("cp1251").decode(errors="surrogateescape") for word in words]
    assert read(binary(raw, np.eye(4)))[0].words == words


def test_a_cut_word_does_not_change_the_encoding_of_the_others():
    assert read(CUT + b" 1 2\n" + TEXT.encode())[0].words == WORDS


def test_a_stray_byte_among_the_first_words_costs_only_its_own_row():
    rows, notes = table(TEXT.encode() + b"\x92 1 2\n")
    assert list(rows) == WORDS and "Skipped 1 row whose word is not valid UTF-8" in notes


def test_the_encoding_can_be_named():
    assert table(b"the 1 0\ncaf\xe9 0 1", encoding="latin-1") == (
        {"the": [1, 0], "café": [0, 1]},
        "",
    )


def test_bzip2():
    path = INPUTS / "vectors.txt.bz2"
    assert table(path.read_bytes()) == table(bz2.decompress(path.read_bytes()))
    with pytest.raises(SIFError, match="damaged"):
        read(path.read_bytes()[:20] + bytes(40))


@pytest.mark.parametrize(
    ("name", "language"),
    [("cc.de.300.vec.gz", "de"), ("wiki.ceb.vec", "ceb"), ("acc.my.txt", None)],
)
def test_fasttexts_file_names_give_the_language(name, language):
    log = unpack.Log()
    list(stream_vectors(TEXT.encode(), name, log))
    assert log.language == language


def test_a_missing_file(tmp_path):
    with pytest.raises(SIFError, match=r"'gone\.txt': The file cannot be read"):
        read_vectors(tmp_path / "gone.txt")


def test_a_choice_among_a_zips_files_is_explained():
    rows, notes = table(zipped({"glove.2d.txt": "a 1 2", "glove.3d.txt": "a 1 2 3"}))
    assert rows == {"a": [1, 2, 3]}
    assert "'glove.3d.txt' was read. To use another ('glove.2d.txt'), unzip" in notes


@pytest.mark.parametrize(
    "content",
    ["9 2\na 1 2\na 0 0\nb 3 4\nc nan", binary("aabc", [[1, 2], [0, 0], [3, 4], [np.nan, 0]])],
)
def test_a_limit_counts_kept_words_and_ignores_what_follows(content):
    rows, notes = table(content, limit=2)
    assert rows == {"a": [1, 2], "b": [3, 4]} and "header" not in notes


@pytest.mark.parametrize("packing", ["plain", "gzip", "zip"])
def test_a_long_file_reports_its_progress(packing, monkeypatch):
    monkeypatch.setattr(unpack, "CHUNK_BYTES", 65_536)
    numbers = np.random.default_rng(0).random(30_000)  # gzip reads 128 kB ahead, so pack badly
    text, fractions = "".join(f"w{row} {x} 0.5\n" for row, x in enumerate(numbers)), []
    read(PACKED[packing](text.encode()), progress=fractions.append)
    assert fractions == sorted(fractions) and fractions[0] < fractions[-1] == 1


@pytest.mark.parametrize("packing", ["plain", "gzip", "zip"])
def test_a_long_file_is_streamed_and_bounded(packing, monkeypatch):
    monkeypatch.setattr(unpack, "CHUNK_BYTES", 4096)
    text = "".join(f"w{row} {row} 0.5\n" for row in range(10_000))
    content = PACKED[packing](text.encode())
    vectors, _ = read(content, limits=Limits(bytes=len(text)))
    assert vectors.matrix[:, 0].tolist() == list(range(10_000))
    with pytest.raises(SIFError, match="more than 100,000 bytes"):
        read(content, limits=Limits(bytes=100_000))
    assert len(read(content, limits=Limits(bytes=100_000), limit=100)[0]) == 100
    with pytest.raises(SIFError, match="Line 10,001"):
        read(PACKED[packing](text.encode() + b"cut 1"))


def test_an_upload_is_bounded_in_rows_too():
    with pytest.raises(SIFError, match="more than 3 rows"):
        read(TEXT, limits=Limits(rows=3))


@st.composite
def tables(draw):
    word = st.text(
        st.characters(exclude_categories=["Cs", "Cc"], exclude_characters=" \ufeff"), min_size=1
    )
    words = draw(st.lists(word, min_size=1, max_size=6, unique=True))
    numbers = st.floats(width=32, allow_nan=False, allow_infinity=False)
    return words, draw(arrays(np.float32, (len(words), draw(st.integers(2, 5))), elements=numbers))


@given(tables(), st.sampled_from(["glove", "word2vec", "binary"]), st.sampled_from(list(PACKED)))
def test_any_table_reads_back(drawn, kind, packing):
    words, matrix = drawn
    text = "".join(f"{w} {' '.join(map(str, row))}\n" for w, row in zip(words, matrix, strict=True))
    header = f"{len(words)} {matrix.shape[1]}\n" if kind == "word2vec" else ""
    content = binary(words, matrix) if kind == "binary" else (header + text).encode()
    vectors, notes = read(PACKED[packing](content))
    assert (vectors.words, notes) == (words, [])
    np.testing.assert_array_equal(vectors.matrix, matrix)


@given(st.sampled_from(list(SAVED)), st.sampled_from(list(PACKED)), st.data())
def test_a_damaged_file_gives_a_sound_table_or_one_line(saving, packing, data):
    content = PACKED[packing](SAVED[saving])
    start = data.draw(st.integers(0, len(content)))
    end = start + data.draw(st.sampled_from([0, 1, 4, len(content)]))
    try:
        vectors, _ = read(content[:start] + data.draw(st.binary(max_size=4)) + content[end:])
    except SIFError as error:
        assert str(error).isprintable()
    else:
        assert len(set(vectors.words)) == len(vectors.matrix) and np.isfinite(vectors.matrix).all()
