import bz2
import codecs
import gzip
import pickle

import pytest

from sif_core.base.errors import SIFError
from sif_core.readers.bounds import Limits
from sif_core.readers.text import TextFile, check_encoding
from sif_core.readers.unpack import File
from tests.readers.saved import zipped

LINES = ["She doesn’t like the café.", "Größe — 5 €"]


def read(data, encoding=None, max_bytes=None):
    """The lines, and what was said of their encoding."""
    file = File(data, "a.txt", Limits(bytes=max_bytes))
    file.refuse_other_formats(file.head(), "save it as text")
    return list(TextFile(file, encoding and check_encoding(encoding)).lines()), " ".join(
        file.log.notes
    )


def lines(data, **options):
    return read(data, **options)[0]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"],
)
def test_encodings_and_line_ends(encoding, end):
    assert lines((end.join(LINES) + end).encode(encoding)) == LINES


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("cp1252", "À"),
        ("cp1252", "¿Dónde está el niño? It’s “here”…"),
        ("cp1250", "Był to piękny dzień, słońce świeciło."),
        ("mac-roman", "Mi país es grande."),
        ("cp1252", "Välilehden nimiö"),
        ("cp1257", "Šiandien graži diena, vaikai žaidžia kieme ir mėgaujasi saulės šviesa."),
        ("euc_jp", "今日はとても良い天気ですね。公園へ散歩に行きましょう。"),
        ("cp1251", "Кошка спит на диване, а собака громко лает во дворе."),
        ("gb18030", "我们今天去公园散步，天气非常好，大家都很高兴。"),
        ("cp932", "今日はとても良い天気ですね。公園へ散歩に行きましょう。"),
    ],
)
def test_older_code_pages_are_read_with_a_note(encoding, line):
    found, notes = read(line.encode(encoding))
    assert found == [line] and "not UTF-8" in notes
    assert read(line.encode(encoding), encoding) == ([line], "")


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("klingon", "not an encoding"),
        ("hex", "not an enc"),
    ],
)
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(SIFError, match=cause):
        lines(b"un caf\xe9 noir", encoding=encoding)


@pytest.mark.parametrize(
    ("encoding", "line"), [("iso8859-2", "Još nisam gotov."), ("cp1254", "Öğrenmek istiyorum.")]
)
def test_a_short_file_may_be_guessed_wrongly_but_the_note_shows_how_it_reads(encoding, line):
    (found,), notes = read(line.encode(encoding))
    assert "was read as" in notes and found in notes
    assert read(line.encode(encoding), encoding) == ([line], "")


def test_a_named_encoding_that_does_not_fit_shows_the_damage():
    assert "'un caf� noir'" in read(b"un caf\xe9 noir", "utf-8")[1]


def test_one_accent_far_into_the_file_decides_the_encoding():
    for encoding, line in ("cp1252", "The café."), ("cp1251", "Кошка спит на диване весь день."):
        assert lines(b"plain words\n" * 50_000 + line.encode(encoding))[-1] == line


def test_a_cut_character_does_not_spoil_the_rest_of_a_utf8_file():
    data = "我爱猫。\n我爱狗".encode()[:-1]
    with pytest.raises(SIFError, match=r"line 2 is not.*--encoding utf-8"):
        read(data)
    found, notes = read(data, "utf-8")
    assert found == ["我爱猫。", "我爱�"] and "damaged" in notes


def test_only_real_line_ends_end_a_line():
    assert lines("a\u2028b\x85c\x0cd\x0be\nf".encode()) == ["a\u2028b\x85c\x0cd\x0be", "f"]


def test_joined_files_lose_every_byte_order_mark():
    assert lines((codecs.BOM_UTF8 + b"a\n") * 2) == ["a", "a"]


@pytest.mark.parametrize(
    "pack",
    [gzip.compress, bz2.compress, lambda data: zipped({"a.txt": data, "__MACOSX/._a.txt": b""})],
)
def test_packed_files_are_read_up_to_the_limit(pack):
    data = pack(b"word\n" * 1000)
    assert lines(data, max_bytes=5000) == ["word"] * 1000
    with pytest.raises(SIFError, match="more than 4,999 bytes"):
        lines(data, max_bytes=4999)
    with pytest.raises(SIFError, match="cut off"):
        lines(data[:-12])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"<!DOCTYPE html>\n<p>Not found", "a web page"),
        (pickle.dumps(["a"]), "a pickle"),
        (bytes(range(256)), "binary data"),
        (zipped({"word/document.xml": "", "[Content_Types].xml": ""}), "a Word document"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_of_file_are_named(data, cause):
    with pytest.raises(SIFError, match=cause):
        lines(data)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path in (tmp_path / "none.txt", tmp_path):
        with pytest.raises(SIFError, match=f"{path.name} cannot be read"):
            File(path, path.name).head()
