"""A file's content as bytes, whether it is plain or packed by gzip, bzip2 or zip."""

import bz2
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

from sif_core.base.errors import SIFError
from sif_core.readers.bounds import UNLIMITED, Limits

Readable = Path | bytes | IO[bytes]

CHUNK_BYTES = 4 * 1024**2
# What the libraries raise for a damaged file. zipfile reports a bad header with the last four.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError),
    *(ValueError, OverflowError, NotImplementedError, LookupError),
)
_NOT_DATA = re.compile(r"(?i)(^|/)(__MACOSX/|\.[^/]*$|(read_?me|licen[cs]e|notice|copying)[^/]*$)")
_DOCUMENT = re.compile(r"(?i)\.(md|pdf|json|html?)$")
_COMPRESSIONS: dict[bytes, Any] = {rb"\x1f\x8b": gzip.open, rb"BZh\d(1AY|\x17rE)": bz2.open}
_OTHER_ZIPS = {  # by the end of a member's name
    "word/document.xml": "{} is a Word document; save it as plain text.",
    "vocab/strings.json": "{} is a spaCy pipeline; unpack it and give its folder.",
    "/data.pkl": "{} is a PyTorch pickle, which is unsafe to open; save it as .npy or safetensors.",
}
_OTHER_FORMATS = {  # by the first bytes
    rb"%PDF-\d": "a PDF",
    rb"\{\\rtf": "an RTF document",
    rb"PAR1\x15": "a Parquet file",
    rb"\x93NUMPY": "a NumPy array",
    rb"\x89HDF": "an HDF5 file",
    rb"SQLite format 3": "an SQLite database",
    rb"\x80[\x02-\x05]|\(dp\d+\n|c[\w.]+\n\w+\n(p\d|\()": "a pickle, which is unsafe to open",
    rb"\xba\x16\x4f\x2f": "a fastText model, not the .vec file published beside it",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"version https://git-lfs": "a Git LFS pointer, which git lfs pull replaces by the real file",
    rb"\x1f\x8b|PK\x03\x04|BZh\d1AY": "a spreadsheet, or an archive inside an archive",
    rb"\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|(?s:.{257})ustar(\x00|  \x00)": (
        "an archive other than gzip, bzip2 or zip, so unpack it"
    ),
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|\?xml|html|head|body)\b(?!>?[ \t]+[-+.\d])": (
        "a web page or XML, perhaps from a failed download"
    ),
}


@dataclass
class Log:
    """What a reader found out and must tell the user, and how much it has read."""

    notes: list[str] = field(default_factory=list)
    fraction: float = 0.0
    encoding: str = "utf-8"  # of the words in a file of vectors
    language: str | None = None  # of word vectors, where the source says

    def note(self, text: str) -> None:
        """Add a note once, although the file may be read several times."""
        if text not in self.notes:
            self.notes.append(text)


@dataclass
class File:
    """A file that can be read many times."""

    source: Readable
    name: str  # in a zip, that of the member once it has been opened
    limits: Limits = UNLIMITED
    log: Log = field(default_factory=Log)
    member: str = ""  # a pattern for the member of a zip to read, in place of the largest
    members: tuple[str, ...] = ()  # the names in the zip, once it has been opened
    chosen: str = ""  # the one among them that is read
    others: tuple[str, ...] = ()  # those that could hold data too
    unpacked: int = 0  # the size in bytes, as far as it is known yet

    @classmethod
    def named(cls, source: Readable, name: str | None, limits: Limits = UNLIMITED) -> "File":
        name = name or (source.name or str(source) if isinstance(source, Path) else "the file")
        return cls(source, " ".join(name.split()), limits)

    @property
    def suffix(self) -> str:
        return PurePosixPath(re.sub(r"\.(gz|bz2)$", "", self.name.lower())).suffix

    def head(self) -> bytes:
        return next(self.chunks(4096, whole=False), b"")

    def read(self) -> bytearray:
        """Return the whole content, for a format that cannot be streamed."""
        content = bytearray()
        for chunk in self.chunks():
            self.limits.reserve_memory(len(content) + len(chunk))
            content += chunk
        return content

    def chunks(self, size: int | None = None, whole: bool = True) -> Generator[bytes]:
        """Yield the content. If the `whole` is wanted, a file known to be too large is refused."""
        with self.parsing(), ExitStack() as stack:
            packed = self._open(stack)
            length = packed.seek(0, io.SEEK_END)
            if _magic(packed).startswith((b"PK\x03\x04", b"PK\x05\x06")):
                archive = stack.enter_context(zipfile.ZipFile(packed))
                if member := self._choose_member(archive):
                    packed, length = stack.enter_context(archive.open(member)), member.file_size
            magic = _magic(packed)
            opener = next((o for start, o in _COMPRESSIONS.items() if re.match(start, magic)), None)
            if whole or opener:  # gzip can consume any amount without giving a byte
                self.check_size(length)
            content = stack.enter_context(opener(packed)) if opener else packed
            while chunk := content.read(size or CHUNK_BYTES):
                self.check_size(content.tell())
                self.log.fraction = packed.tell() / length
                self.limits.progress(self.log.fraction)
                yield chunk

    @contextmanager
    def parsing(self, *errors: type[Exception]) -> Iterator[None]:
        """Turn a library's errors into one that names the file."""
        caught: tuple[type[Exception], ...] = (*_DAMAGE, *errors)
        try:
            yield
        except SIFError:
            raise
        except caught as error:
            if reason := getattr(error, "strerror", None):
                raise SIFError(f"{self.name} cannot be read ({reason}); check the path.") from error
            raise SIFError(f"{self.name} is damaged or cut off; save or fetch it again.") from error

    def refuse_other_formats(self, head: bytes, remedy: str) -> None:
        """Raise if the first bytes show a format that is neither text nor word vectors."""
        for signature, kind in _OTHER_FORMATS.items():
            if re.match(signature, head[:1024]):
                raise SIFError(f"{self.name} is {kind}; {remedy}.")

    def check_size(self, size: int) -> None:
        self.unpacked = max(self.unpacked, size)
        if (most := self.limits.bytes) is not None and size > most:
            limit = f"{most >> 20:,} MB" if most >> 20 else f"{most:,} bytes"
            raise SIFError(
                f"{self.name} holds more than {limit}, the limit; use a part of it, "
                "or the command line, which has no limit."
            )

    def check_rows(self, rows: int) -> None:
        if (most := self.limits.rows) is not None and rows > most:
            raise SIFError(f"{self.name} has more than {most:,} rows, the limit; use a part of it.")

    def _open(self, stack: ExitStack[Any]) -> IO[bytes]:
        source = self.source
        stream = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
        if not isinstance(stream, bytes) and not stream.seekable():  # a pipe can be read only once
            stream = self.source = stream.read(self.limits.bytes + 1 if self.limits.bytes else -1)
        return io.BytesIO(stream) if isinstance(stream, bytes) else stream

    def _choose_member(self, archive: zipfile.ZipFile) -> zipfile.ZipInfo | None:
        """Return the largest member that could hold data, or None if the zip is a workbook."""
        names = self.members = tuple(archive.namelist())
        for ending, message in _OTHER_ZIPS.items():
            if any(name.endswith(ending) for name in names):
                raise SIFError(message.format(self.name))
        if {"[Content_Types].xml", "content.xml"} & set(names):
            self.check_size(sum(member.file_size for member in archive.infolist()))
            return None
        members = [
            m for m in archive.infolist() if not (m.is_dir() or _NOT_DATA.search(m.filename))
        ]
        members = [m for m in members if re.search(self.member, m.filename)] or members
        members = [m for m in members if not _DOCUMENT.search(m.filename)] or members
        if not members:
            raise SIFError(f"{self.name} is a zip with no file of data; give another.")
        chosen, *others = sorted(members, key=lambda member: -member.file_size)
        # zipfile unpacks bzip2 and LZMA without a bound on memory, and Deflate64 not at all.
        if chosen.flag_bits & 1 or chosen.compress_type not in (0, zipfile.ZIP_DEFLATED):
            raise SIFError(f"{self.name} has a password or an unusual compression; unzip it first.")
        if chosen.filename.endswith(".npy"):  # an .npz file, of which every array is read
            return chosen
        self.name, self.chosen = base_name(chosen.filename), chosen.filename
        self.others = tuple(member.filename for member in others)
        return chosen


def base_name(member: str) -> str:
    return " ".join(member.split("/")[-1].split())


def left_in_zip(read: str, members: Sequence[str]) -> str:
    """A note on the files of a zip that were not read."""
    names = ", ".join(repr(base_name(member)) for member in members[:4])
    return (
        f"From the zip, {read!r} was read. To use another ({names}), unzip it and give that file."
    )


def _magic(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    start = stream.read(8)
    stream.seek(0)
    return start
