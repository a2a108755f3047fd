"""The word vectors that can be downloaded by name, and how they are added to the library."""

import hashlib
import math
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import IO

from sif_core.base.errors import SIFError
from sif_core.base.progress import Progress
from sif_core.method.vectors import check_limit
from sif_core.store import downloads, library
from sif_core.store.downloads import Remote, part_of
from sif_core.store.entries import Entry
from sif_core.store.errors import DownloadError
from sif_core.store.home import home
from sif_core.text.languages import LANGUAGES

GLOVE, PSL, COUNTER_FITTED = "glove-840b", "psl", "counter-fitted"
DEFAULT_ROWS = 200_000
GITHUB_MEGABYTES = 100  # no file on GitHub is larger


@dataclass(frozen=True)
class Item:
    """A file in order of frequency is streamed up to a limit. Any other is checked by `blob`."""

    name: str
    title: str
    language: str
    credit: str
    licence: str
    locate: Callable[[], Remote]
    rows: int  # roughly
    row_bytes: int = 0  # roughly, as compressed
    blob: str | None = None  # git's id for the content

    @property
    def filename(self) -> str:
        return self.locate().url.rpartition("/")[2]

    def terms(self, limit: int | None = None) -> str:
        """What a download would bring, from where, and under which licence, as plain text."""
        remote = self.locate()
        origin = "this server's mirror" if remote.mirror else remote.host
        if self.blob:
            size, words = f"under {GITHUB_MEGABYTES} MB", f"about {self.rows:,} words"
        else:
            rows = min(limit or DEFAULT_ROWS, self.rows)
            size = f"about {math.ceil(rows * self.row_bytes / 1e6):,} MB"
            words = f"the {rows:,} commonest words"
        return f"{self.title}: {words}, {size} from {origin}. {self.credit}; {self.licence}."


def _counter_fitting(path: str) -> Callable[[], Remote]:
    commit = "8cf3cf4db1074f2f80ecf728e6af68347c3b3d02"
    return partial(downloads.on_github, "nmrksic/counter-fitting", commit, f"word_vectors/{path}")


def _fasttext(language: str) -> Item:
    theirs = {"fil": "tl", "nb": "no"}.get(language, language)
    return Item(
        f"fasttext-{language}",
        f"fastText {LANGUAGES[language]}",
        language,
        "Grave et al. 2018",
        "CC BY-SA 3.0",
        partial(downloads.on_fasttext, f"fasttext/vectors-crawl/cc.{theirs}.300.vec.gz"),
        rows=2_000_000,
        row_bytes=650,
    )


_ITEMS = (
    Item(
        GLOVE,
        "GloVe 840B",
        "en",
        "Pennington, Socher and Manning 2014",
        "public domain",
        partial(
            downloads.on_hub,
            "stanfordnlp/glove",
            "1db2080b2d94def6e5b0386a523102f9d8849e9d",
            "glove.840B.300d.zip",
        ),
        rows=2_200_000,
        row_bytes=1000,
    ),
    Item(
        PSL,
        "PSL (Paragram-SL999)",
        "en",
        "Wieting et al. 2015, in a cut-down copy by Mrkšić et al. 2016",
        "Apache-2.0",
        _counter_fitting("paragram.txt.zip"),
        rows=76_000,
        blob="22238779b06d75d73431249dd51748926b1f4604",
    ),
    Item(
        COUNTER_FITTED,
        "Counter-fitted",
        "en",
        "Mrkšić et al. 2016",
        "Apache-2.0",
        _counter_fitting("counter-fitted-vectors.txt.zip"),
        rows=76_000,
        blob="c3b88f0b560b1a695780a8d6090cdbf36e6a7f04",
    ),
    *map(_fasttext, sorted(LANGUAGES, key=LANGUAGES.__getitem__)),
)
CATALOGUE = {item.name: item for item in _ITEMS}


def for_language(language: str) -> str | None:
    """The name of a language's fastText vectors."""
    return name if (name := f"fasttext-{language}") in CATALOGUE else None


def title(name: str) -> str:
    """The name to show for an entry of the library."""
    return CATALOGUE[name].title if name in CATALOGUE else name


def installed(name: str) -> Entry | None:
    """The library's copy of these vectors, under the catalogue's name or under the user's own."""
    item, entries = CATALOGUE[name], library.entries()
    tests: list[Callable[[Entry], object]] = [
        lambda entry: entry.name == name,
        lambda entry: entry.source == item.filename,
        lambda entry: name == GLOVE and entry.name == "glove",
        lambda entry: entry.language == item.language != "en",
    ]
    return next((entry for test in tests for entry in entries if test(entry)), None)


def fetch(
    name: str, limit: int | None = None, progress: Progress | None = None
) -> tuple[Entry, list[str]]:
    """Add these vectors to the library, unless they are there. Return the entry and notes."""
    check_limit(limit)
    item = CATALOGUE[name]
    if item.blob and limit:
        raise SIFError(f"{name} is not in order of frequency, so it is kept whole; drop --limit.")
    limit = None if item.blob else limit or DEFAULT_ROWS
    with library.locked(name):
        if entry := library.find(name):
            return entry, [
                f"{name} is already in the library, with {entry.words:,} words. "
                f"To replace it, first run: sif-explorer vectors remove {name}"
            ]
        store = partial(
            library.store, name, source_name=item.filename, limit=limit, language=item.language
        )
        with item.locate().open(name, _manual_remedy(item, limit)) as source:
            if not item.blob:
                return store(source, progress=progress)
            with tempfile.TemporaryFile(dir=home()) as whole:
                _copy_checked(source, whole, item.blob, part_of(progress, 0, 0.7))
                return store(whole, progress=part_of(progress, 0.7, 1))


def _copy_checked(source: IO[bytes], target: IO[bytes], blob: str, progress: Progress) -> None:
    size = downloads.copy(source, target, GITHUB_MEGABYTES * 1024**2, progress)
    target.seek(0)
    digest = hashlib.sha1(b"blob %d\0" % size, usedforsecurity=False)
    while chunk := target.read(2**20):
        digest.update(chunk)
    if digest.hexdigest() != blob:
        raise DownloadError("it is cut off or has been altered, and fails its checksum")


def _manual_remedy(item: Item, limit: int | None) -> str:
    url = item.locate().url
    if item.name == GLOVE:
        url = "https://nlp.stanford.edu/projects/glove/"  # not the host that has just failed
    return (
        f"get {item.filename} from {url} and run: sif-explorer vectors add {item.filename} "
        f"--name {item.name}" + (f" --limit {limit}" if limit else "")
    )
