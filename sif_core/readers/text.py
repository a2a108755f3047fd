"""A file's text and its lines, however they are encoded and ended."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from sif_core.base.errors import SIFError
from sif_core.base.wording import shortened
from sif_core.readers.questions import Answer, Question
from sif_core.readers.unpack import File, Log

ENCODINGS = {  # Python's name → the usual name
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western European)",
    "mac-roman": "Mac Roman (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "iso8859-2": "ISO-8859-2 (Central European)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "koi8-r": "KOI8-R (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp874": "Windows-874 (Thai)",
    "cp1258": "Windows-1258 (Vietnamese)",
    "gb18030": "GBK or GB18030 (Chinese)",
    "big5hkscs": "Big5 (Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "euc_jis_2004": "EUC-JP (Japanese)",
    "cp949": "EUC-KR (Korean)",
}
_CANDIDATES = [*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32"]
_BINARY = "{} is binary data, or holds NUL; save it as CSV, Parquet, plain text or .npy."
_CHUNK = 1 << 18
_LINES_PER_ROW = 8  # allows for blank lines, and for line breaks in cells


def detect_encoding(sample: bytes, log: Log) -> str | None:
    """Return the likeliest encoding, or None for binary data. An old one gets a note."""
    import chardet

    if b"\0" not in sample:  # lines of ASCII say nothing, and would crowd out those that do
        sample = b"\n".join(line for line in sample.splitlines() if not line.isascii())
        if _is_mostly_utf8(sample):
            return "utf-8"
    found = chardet.detect(
        sample, max_bytes=2 * _CHUNK, include_encodings=_CANDIDATES, compat_names=False
    )["encoding"]
    if found and not found.startswith("utf"):
        log.note(
            f"The file is not UTF-8 and was read as {ENCODINGS[found]}, which gives "
            + _quote_near(r"[^\0-\x7f]", sample.decode(found, "replace"))
        )
    return found


def _is_mostly_utf8(sample: bytes) -> bool:
    """For one stray byte, chardet names an old encoding, which would garble all the rest."""
    valid = sample.decode(errors="ignore").encode()
    characters = len(valid.decode()) - len(valid.decode("ascii", "ignore"))
    return characters >= max(1, len(sample) - len(valid))


def check_encoding(name: str) -> str:
    """Return Python's name for an encoding that the user gave."""
    try:
        b"a".decode(name, "replace")  # base64 and the like are codecs, but not of text
        return codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        raise SIFError(
            f"{name!r:.40} is not an encoding; give one such as utf-8, cp1252 or gb18030."
        ) from error


def shown(value: str | bytes, width: int = 40) -> str:
    """Return a user's text quoted, and short enough for a one-line message."""
    value = value if isinstance(value, str) else value[: 4 * width].decode(errors="replace")
    return repr(shortened(value, width))


def _quote_near(pattern: str, text: str) -> str:
    at = found.start() if (found := re.search(pattern, text)) else 0
    start = max(at - 15, text.rfind("\n", 0, at) + 1)
    return shown(text[start : at + 25].partition("\n")[0].strip()) + "."


@dataclass
class TextFile:
    """A text file that can be read many times. Only LF, CRLF and CR end a line."""

    file: File
    given: str | None = None  # the encoding that the user named
    is_strict: bool = True  # under a guessed encoding, an invalid byte stops the reading
    guessed: str | None = None  # None for as long as the text is ASCII
    _is_damaged: bool = False

    @property
    def encoding(self) -> str | None:
        return self.given or self.guessed

    def pieces(self) -> Iterator[str]:
        """Yield the text in pieces that may end anywhere, with every line end as LF."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        for piece in self._decoded():
            if "\0" in piece:
                raise SIFError(_BINARY.format(self.file.name))
            if "\ufffd" in piece and not self._is_damaged:
                self._is_damaged = True
                example = _quote_near("\ufffd", piece)
                self.file.log.note(f"Some characters are damaged, as in {example}")
            # Files joined with `cat` have a byte-order mark inside; DOS ends a file with Ctrl-Z.
            yield newlines.decode(piece).replace("\ufeff", "").removesuffix("\x1a")

    def blocks(self) -> Iterator[list[str]]:
        """Yield the lines without their ends, thousands at a time for speed."""
        name, limits, partial, lines_read, characters = self.file.name, self.file.limits, [""], 0, 0
        for piece in self.pieces():
            *lines, rest = piece.split("\n")
            lines_read, characters = lines_read + len(lines), characters + len(piece)
            if lines_read > max(2**21, _LINES_PER_ROW * (limits.rows or characters // 20)):
                raise SIFError(
                    f"{name} has over {lines_read - len(lines):,} lines, too many or nearly all "
                    "blank; remove the blank ones, or use a part of it."
                )
            if lines:
                yield ["".join([*partial, lines[0]]), *lines[1:]]
                partial.clear()
            partial.append(rest)
            if limits.line and sum(map(len, partial)) > limits.line:
                raise SIFError(
                    f"{name} has a line of over {limits.line >> 20} MB, the limit; "
                    "save it with one row on each line."
                )
        if last := "".join(partial):
            yield [last]

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(self.blocks())

    def whole(self, bytes_per_character: int) -> str:
        """Return all the text, for a library that takes so much memory to parse it."""
        pieces, characters = [], 0
        for piece in self.pieces():
            characters += len(piece)
            self.file.limits.reserve_memory(bytes_per_character * characters)
            pieces.append(piece)
        return "".join(pieces)

    def first_lines(self, most: int) -> list[str]:
        """Return the first lines that are not blank, few and short enough to study."""
        start = ""
        for number, piece in enumerate(self.pieces()):
            start += "" if piece.isspace() else piece
            if len(start) > _CHUNK or number > 20:
                start = start.rpartition("\n")[0] or start
                break
        return list(filter(str.strip, start.split("\n")))[:most]

    def _decoded(self) -> Iterator[str]:
        chunks = self.file.chunks(_CHUNK)
        for chunk in chunks:
            if not self.encoding and chunk.isascii() and b"\0" not in chunk:
                yield chunk.decode()  # ASCII says nothing about the encoding
                continue
            sample = chunk + next(chunks, b"")
            self.guessed = self.encoding or detect_encoding(sample, self.file.log)
            if not self.guessed:
                raise SIFError(_BINARY.format(self.file.name))
            errors = "strict" if self.is_strict and not self.given else "replace"
            with self.file.parsing():
                try:
                    yield from codecs.iterdecode(chain([sample], chunks), self.guessed, errors)
                except UnicodeDecodeError as error:
                    raise self._invalid_bytes(self.guessed.removesuffix("-sig")) from error

    def _invalid_bytes(self, encoding: str) -> Question:
        lines = enumerate(TextFile(replace(self.file, log=Log()), encoding).lines(), 1)
        number, line = next(each for each in lines if "\ufffd" in each[1])
        name = ENCODINGS.get(encoding, encoding.upper())
        return Question(
            f"{self.file.name} seems to be {name}, but line {number:,} is not: "
            + _quote_near("\ufffd", line),
            "correct that line, and save the file as UTF-8",
            Answer(
                "it should be read without the damaged characters",
                f"--encoding {encoding}",
                {"encoding": encoding},
            ),
        )
