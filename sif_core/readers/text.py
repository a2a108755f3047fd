"""A file's text and its lines, however they are encoded and ended."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from sif_core.errors import SIFError
from sif_core.readers.encodings import (
    check_encoding,
    guess_code_page,
    is_mostly_utf8,
    wide_encoding,
)
from sif_core.readers.unpack import File
from sif_core.wording import shortened

Parsed = TypeVar("Parsed")

_CHUNK = 1 << 18
_REMEDY = "save it as plain text, CSV or xlsx"
_LINES_PER_ROW = 8  # allows for blank lines, and for line breaks in cells


@dataclass(frozen=True)
class Text:
    """A text file that can be read many times. Only LF, CRLF and CR end a line."""

    file: File
    encoding: str
    errors: str = "strict"

    def pieces(self) -> Iterator[str]:
        """Yield the text in pieces that may end anywhere, with every line end as LF."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        for piece in codecs.iterdecode(self.file.chunks(_CHUNK), self.encoding, self.errors):
            if "\0" in piece:
                raise SIFError(f"{self.file.name} is binary data, or holds NUL; {_REMEDY}.")
            # Files joined with `cat` have a byte-order mark inside; DOS ends a file with Ctrl-Z.
            yield newlines.decode(piece).replace("\ufeff", "").removesuffix("\x1a")

    def blocks(self) -> Iterator[list[str]]:
        """Yield the lines without their ends, thousands at a time for speed."""
        limits, partial, lines_read, characters = self.file.limits, [""], 0, 0
        for piece in self.pieces():
            *lines, rest = piece.split("\n")
            lines_read, characters = lines_read + len(lines), characters + len(piece)
            if lines_read > max(2**21, _LINES_PER_ROW * (limits.rows or characters // 20)):
                raise SIFError(
                    f"{self.file.name} has over {lines_read - len(lines):,} lines, too many or "
                    "nearly all blank; remove the blank ones, or use a part of it."
                )
            if lines:
                yield ["".join([*partial, lines[0]]), *lines[1:]]
                partial.clear()
            partial.append(rest)
            self.file.check_piece(sum(map(len, partial)), "a line")
        if last := "".join(partial):
            yield [last]

    def lines(self) -> Iterator[str]:
        for block in self.blocks():
            yield from block

    def first_lines(self, most: int) -> list[str]:
        """Return lines that are not blank from the start, few and short enough to study."""
        start = ""
        for number, piece in enumerate(self.pieces()):
            start += "" if piece.isspace() else piece
            if len(start) > _CHUNK or number > 20:
                start = start.rpartition("\n")[0] or start
                break
        return list(filter(str.strip, start.split("\n")))[:most]


def shown(value: str | bytes, width: int = 40) -> str:
    """Return a user's text quoted, and short enough for a one-line message."""
    value = value if isinstance(value, str) else value[: 4 * width].decode(errors="replace")
    return repr(shortened(value, width))


def parse_text(file: File, encoding: str | None, parse: Callable[[Text], Parsed]) -> Parsed:
    """Return `parse(text)`. Without an encoding, try UTF-8 and start again if that fails."""
    head = file.head()
    file.refuse_other_kinds(head, _REMEDY)
    first = check_encoding(encoding) if encoding else wide_encoding(head) or "utf-8"
    try:
        return parse(Text(file, first))
    except UnicodeError as error:
        sample, at = getattr(error, "object", head), getattr(error, "start", 0)
        if encoding:
            near = shown(bytes(sample[max(0, at - 20) : at + 20]).decode("ascii", "replace"))
            raise SIFError(
                f"{file.name} is not {first} text near {near}; name another encoding, or none."
            ) from error
    if first == "utf-8" and len(re.findall(rb"[\0-\x08\x0e-\x19]", sample)) > len(sample) / 100:
        is_vectors = re.match(rb"\d+ \d+\n", head)
        raise SIFError(
            f"{file.name} {'holds word vectors as' if is_vectors else 'is'} binary data; {_REMEDY}."
        )
    if first != "utf-8" or is_mostly_utf8(head + sample):
        file.log.doubts["encoding"] = "Some damaged characters were replaced by �."
        return parse(Text(file, first, "replace"))
    # Whole lines only: a chunk may start or end inside a character.
    start, end = sample.rfind(b"\n", 0, at) + 1, sample.rfind(b"\n", at)
    guess, file.log.doubts["encoding"] = guess_code_page(
        sample[start : end if len(sample) >= _CHUNK else None]
    )
    return parse(Text(file, guess, "replace"))
