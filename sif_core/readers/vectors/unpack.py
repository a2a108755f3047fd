"""A plain, gzipped or zipped file as a stream of unpacked chunks."""

import gzip
import os
import re
import zipfile
import zlib
from collections.abc import Generator
from contextlib import ExitStack
from pathlib import PurePosixPath
from typing import IO

from sif_core.errors import SIFError
from sif_core.readers.vectors.blocks import FORMATS, Log

CHUNK_BYTES = 4 * 1024**2

_NOT_VECTORS = re.compile(
    r"(^|/)(__MACOSX/|\.[^/]*$|(read_?me|licen[cs]e|notice|copying)[^/]*$)|\.(md|pdf|json|html?)$|/$",
    re.IGNORECASE,
)
_OTHER_ZIPS = {
    "vocab/strings.json": "This is a packed spaCy pipeline; unpack it and give its folder.",
    "[Content_Types].xml": f"This is a spreadsheet or an office document; give {FORMATS}.",
}
# zipfile reports damaged headers with the last four.
_DAMAGE = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    ValueError,
    OverflowError,
    NotImplementedError,
    IndexError,
)


def unpack(file: IO[bytes], log: Log, max_bytes: int | None, whole: bool) -> Generator[bytes]:
    """The content, in chunks. If the `whole` is wanted, a known excess is refused unread."""
    try:
        with ExitStack() as stack:
            size = file.seek(0, os.SEEK_END)
            if _starts_with(file, (b"PK\x03\x04", b"PK\x05\x06")):
                archive = stack.enter_context(zipfile.ZipFile(file))
                member = _choose_member(archive, log)
                file, size = stack.enter_context(archive.open(member)), member.file_size
            gzipped = _starts_with(file, (b"\x1f\x8b",))
            if whole or gzipped:  # gzip can consume any amount without giving a byte
                _check_size(size, max_bytes)
            content = (
                stack.enter_context(gzip.GzipFile(fileobj=file, mode="rb")) if gzipped else file
            )
            while chunk := content.read(CHUNK_BYTES):
                _check_size(content.tell(), max_bytes)
                log.fraction = file.tell() / size
                yield chunk
    except SIFError:
        raise
    except _DAMAGE as error:
        raise SIFError("The archive is damaged or cut off; download or pack it again.") from error


def _starts_with(file: IO[bytes], signatures: tuple[bytes, ...]) -> bool:
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    return start.startswith(signatures)


def _check_size(size: int, max_bytes: int | None) -> None:
    if max_bytes is not None and size > max_bytes:
        raise SIFError(
            f"Unpacked, the file is over the limit of {max_bytes / 1024**2:,.4g} MB; read fewer "
            "rows, or add it to the library with: sif-explorer vectors add FILE"
        )


def _choose_member(archive: zipfile.ZipFile, log: Log) -> zipfile.ZipInfo:
    """The largest file that could hold vectors."""
    for ending, message in _OTHER_ZIPS.items():
        if any(name.endswith(ending) for name in archive.namelist()):
            raise SIFError(message)
    members = [member for member in archive.infolist() if not _NOT_VECTORS.search(member.filename)]
    if not members:
        raise SIFError(f"The zip holds no file of vectors; give {FORMATS}.")
    chosen, *others = sorted(members, key=lambda member: -member.file_size)
    if chosen.flag_bits & 1:
        raise SIFError("The zip needs a password; unzip it and give the file inside.")
    # zipfile unpacks bzip2 and LZMA without a bound on memory, and Deflate64 not at all.
    if chosen.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise SIFError("The zip uses an unusual compression; unzip it and give the file inside.")
    if others:
        names = [repr(PurePosixPath(member.filename).name) for member in (chosen, *others[:4])]
        log.notes.append(
            f"The zip holds {len(members):,} files; the largest, {names[0]}, was read. "
            f"To use another ({', '.join(names[1:])}), unzip it and give that file."
        )
    return chosen
