"""A file's lines of text, however they are encoded and ended."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from sif_core.errors import SIFError
from sif_core.readers.unpack import File

_CHUNK = 1 << 18
_REMEDY = "save it as plain text, CSV or xlsx"
_LATIN = {"cp1252": "Windows-1252", "cp1250": "Windows-1250", "mac_roman": "Mac Roman"}
_NOT_LATIN = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "gb18030", "big5", "cp932", "cp949"]
# What a wrong Latin code page makes of accents and apostrophes: "cafŽ", "donÕt", "by³a".
_MISREAD = regex.compile(
    r"\p{Ll}[\p{Lu}--A-Z]|\pL[[\pS\p{No}\p{Lm}¡¿§¶†‡‰‹›]--[\0-\x7f´]]\p{Ll}|\ufffd", regex.V1
)


@dataclass(frozen=True)
class Text:
    """A text file that can be read many times. Only LF, CRLF and CR end a line."""

    file: File
    encoding: str

    def blocks(self) -> Iterator[list[str]]:
        """Yield the lines without their ends, thousands at a time for speed."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        partial: list[str] = []
        for block in codecs.iterdecode(self.file.chunks(_CHUNK), self.encoding, "replace"):
            if "\0" in block:
                raise SIFError(f"{self.file.name} is binary data, or holds NUL; {_REMEDY}.")
            # Files joined with `cat` have a byte-order mark inside.
            *lines, rest = newlines.decode(block).replace("\ufeff", "").split("\n")
            if lines:
                yield ["".join([*partial, lines[0]]), *lines[1:]]
                partial.clear()
            partial.append(rest)
        if last := "".join(partial).removesuffix("\x1a"):  # DOS ends a file with Ctrl-Z
            yield [last]

    def lines(self) -> Iterator[str]:
        for block in self.blocks():
            yield from block


def shown(value: str | bytes, width: int = 40) -> str:
    """Return a user's text quoted, and short enough for a one-line message."""
    value = value if isinstance(value, str) else value[: 4 * width].decode(errors="replace")
    return repr(value if len(value) <= width else value[: width - 1] + "…")


def open_text(file: File) -> Text:
    """Detect the encoding: by its byte-order mark, else UTF-8, else a legacy code page."""
    head = file.head()
    file.refuse_other_kinds(head, _REMEDY)
    encoding = wide_encoding(head) or "utf-8"
    try:
        for _ in codecs.iterdecode(file.chunks(_CHUNK), encoding):
            pass
        return Text(file, encoding)
    except UnicodeDecodeError as error:
        sample = error.object
    except UnicodeError:  # UTF-16 without its mark
        sample = head
    if encoding == "utf-8" and len(re.findall(rb"[\0-\x08\x0e-\x19]", sample)) > len(sample) / 100:
        raise SIFError(f"{file.name} is binary data; {_REMEDY}.")
    if encoding != "utf-8" or _is_mostly_utf8(head + sample):
        file.log.notes.append("Some damaged characters were replaced by �.")
        return Text(file, encoding)
    encoding = _code_page(head + sample, file)
    name = _LATIN.get(encoding, encoding)
    file.log.notes.append(f"The file is not UTF-8 and was read as {name}.")
    return Text(file, encoding)


def wide_encoding(head: bytes) -> str | None:
    """Detect UTF-16 or UTF-32, by its mark or by the zero byte in each Latin letter and space."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 20, 10 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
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
