"""From a file's bytes to its lines of text, however it was packed, encoded and ended."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

import regex

from sif_core.errors import SIFError

Source = Path | bytes

_CHUNK = 1 << 18
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FORMATS = {
    rb"%PDF-\d": "a PDF",
    rb"\{\\rtf": "an RTF document",
    rb"PAR1\x15": "a Parquet file",
    rb"\x93NUMPY": "a NumPy array",
    rb"\x80[\x02-\x05]": "a pickle",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "an archive other than zip or gzip",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html[ >]|\?xml)": "a web page or XML",
}
_LATIN = {"cp1252": "Windows-1252", "cp1250": "Windows-1250", "mac_roman": "Mac Roman"}
_NOT_LATIN = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "gb18030", "big5", "cp932", "cp949"]
# What a wrong Latin code page makes of accents and apostrophes: "cafŽ", "donÕt", "by³a".
_MISREAD = regex.compile(
    r"\p{Ll}[\p{Lu}--A-Z]|\pL[[\pS\p{No}\p{Lm}¡¿§¶†‡‰‹›]--[\0-\x7f´]]\p{Ll}|\ufffd", regex.V1
)


@dataclass(frozen=True)
class File:
    """A file that is not compressed, unless it is a workbook."""

    source: Source
    name: str

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name.lower().removesuffix(".gz")).suffix

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            source = self.source
            with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as stream:
                yield stream
        except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
            raise SIFError(f"{self.name} is damaged or cut off; save or fetch it again.") from error
        except OSError as error:
            raise SIFError(
                f"{self.name} cannot be read ({error.strerror or error}); check the path."
            ) from error

    def head(self, size: int = 4096) -> bytes:
        with self.open() as stream:
            return stream.read(size)


@dataclass(frozen=True)
class Text:
    """A text file that can be read many times. Only LF, CRLF and CR end a line."""

    file: File
    encoding: str
    notes: tuple[str, ...] = ()

    def blocks(self) -> Iterator[list[str]]:
        """The lines without their ends, thousands at a time, which is faster than one by one."""
        with self.file.open() as stream:
            reader = io.TextIOWrapper(stream, self.encoding, errors="replace")
            while block := reader.read(_CHUNK) + reader.readline():
                # Files joined with `cat` have a byte-order mark inside; DOS ends with Ctrl-Z.
                block = block.replace("\ufeff", "").removesuffix("\x1a")
                if "\0" in block:
                    raise _not_text(self.file, "binary data, or text with NUL characters")
                yield block.removesuffix("\n").split("\n")

    def lines(self) -> Iterator[str]:
        for block in self.blocks():
            yield from block


def shown(value: str, width: int = 40) -> str:
    """A user's text, quoted and short enough for a one-line message."""
    return repr(value if len(value) <= width else value[: width - 1] + "…")


def open_file(source: Source, name: str | None = None, max_bytes: int | None = None) -> File:
    """The file, or the one inside it if it is gzipped or zipped. `max_bytes` limits both."""
    name = name or ("the file" if isinstance(source, bytes) else source.name or str(source))
    file = File(source, " ".join(name.split()))
    with file.open() as stream:
        if not stream.seekable():  # a pipe can be read only once
            return open_file(_read_at_most(stream, file, max_bytes), name, max_bytes)
        magic = stream.read(4)
        _check_size(stream.seek(0, io.SEEK_END), file, max_bytes)
        stream.seek(0)
        if magic.startswith(b"\x1f\x8b"):
            with gzip.open(stream) as unpacked:
                return File(_read_at_most(unpacked, file, max_bytes), file.name)
        if magic in (b"PK\x03\x04", b"PK\x05\x06"):
            return _unzip(stream, file, max_bytes)
    return file


def open_text(file: File) -> Text:
    """The file with its encoding found: by its mark, else UTF-8, else an older code page."""
    head = file.head()
    for pattern, kind in _OTHER_FORMATS.items():
        if re.match(pattern, head):
            raise _not_text(file, kind)
    encoding = _wide_encoding(head) or "utf-8"
    sample = _undecodable_block(file, encoding)
    if sample is None:
        return Text(file, encoding)
    if encoding == "utf-8" and len(re.findall(rb"[\0-\x08\x0e-\x19]", sample)) > len(sample) / 100:
        raise _not_text(file, "binary data")
    if encoding != "utf-8" or _is_mostly_utf8(head + sample):
        return Text(file, encoding, ("Some damaged characters were replaced by �.",))
    encoding = _code_page(sample, file)
    note = f"The file is not UTF-8 and was read as {_LATIN.get(encoding, encoding)}."
    return Text(file, encoding, (note,))


def _check_size(size: int, file: File, max_bytes: int | None) -> None:
    if max_bytes is not None and size > max_bytes:
        limit = f"{max_bytes >> 20:,} MB" if max_bytes >> 20 else f"{max_bytes:,} bytes"
        raise SIFError(f"{file.name} holds more than {limit}, the limit; use a part of it.")


def _read_at_most(stream: IO[bytes] | gzip.GzipFile, file: File, max_bytes: int | None) -> bytes:
    data = io.BytesIO()
    while chunk := stream.read(_CHUNK):
        data.write(chunk)
        _check_size(data.tell(), file, max_bytes)
    return data.getvalue()


def _unzip(stream: IO[bytes], file: File, max_bytes: int | None) -> File:
    try:
        with zipfile.ZipFile(stream) as archive:
            _check_size(sum(member.file_size for member in archive.infolist()), file, max_bytes)
            names = [n for n in archive.namelist() if not re.search(r"(^|/)(\.|__MACOSX)|/$", n)]
            if "word/document.xml" in names:
                raise _not_text(file, "a Word document")
            if {"[Content_Types].xml", "content.xml"} & set(names):
                return file
            if len(names) != 1:
                raise SIFError(f"{file.name} holds {len(names)} files; unzip it and give one.")
            with archive.open(names[0]) as member:
                data = _read_at_most(member, file, max_bytes)
    except SIFError:
        raise
    except Exception as error:  # each compression method has errors of its own
        raise SIFError(
            f"{file.name} is damaged, cut off or locked by a password; save it again."
        ) from error
    if data.startswith(b"PK\x03\x04"):
        raise SIFError(f"{file.name} holds a workbook or another archive; unzip it first.")
    return File(data, " ".join(names[0].split()))


def _not_text(file: File, kind: str) -> SIFError:
    return SIFError(f"{file.name} is {kind}; save it as plain text, CSV or xlsx.")


def _wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or by the zero byte in each Latin letter and space."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 20, 10 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _undecodable_block(file: File, encoding: str) -> bytes | None:
    decoder = codecs.getincrementaldecoder(encoding)()
    block = b""
    with file.open() as stream:
        try:
            while following := stream.read(_CHUNK) + stream.readline(_CHUNK):
                block = following
                decoder.decode(block)
            decoder.decode(b"", final=True)
        except UnicodeError:
            return block
    return None


def _is_mostly_utf8(sample: bytes) -> bool:
    text = sample.decode(errors="replace")
    damaged = text.count("\ufffd")
    return len(re.findall(r"[^\0-\x7f]", text)) - damaged > 2 * damaged


def _code_page(sample: bytes, file: File) -> str:
    """Windows-1252 unless it reads badly: on a few accents, statistical detectors guess wildly."""
    in_runs = sum(map(len, re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?){4,}", sample)))
    if in_runs <= len(re.findall(rb"[a-zA-Z]", sample)) / 2:
        return min(_LATIN, key=lambda page: len(_MISREAD.findall(sample.decode(page, "replace"))))
    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=_NOT_LATIN).best()
    if match is None:
        raise SIFError(f"The encoding of {file.name} cannot be told; save it as UTF-8.")
    return match.encoding
