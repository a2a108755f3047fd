"""Everything that belongs to one browser tab. state/tabs.py keeps it through a reload."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Any

import streamlit as st

from sif_core.analysis.joining import Joined
from sif_core.base.corpus import Corpus, Pairs
from sif_core.base.findings import Finding
from sif_core.base.inputs import Input
from sif_core.base.progress import cancellable
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.result import Result
from sif_core.pipeline.sources import Source
from sif_core.readers.embeddings import EmbeddingsFile
from sif_core.readers.questions import Answer
from sif_core.readers.tables.table import Table
from sif_core.store.saved_fits import EmbeddingsFit, SavedFit
from sif_ui.runtime import reusing_only
from sif_ui.state.cache import VISITOR_BYTES, Cache

UPLOAD = "upload"  # as a choice of sentences, vectors or p(w): the visitor's own file
EMBEDDINGS = "embeddings"  # as a choice of sentences: the visitor's own, already embedded
SEARCH_KINDS = ("queries", "query_embeddings", "judgements")


@dataclass(frozen=True, eq=False)
class Sent:
    """A file as it came, kept so that it can be read in another way."""

    name: str
    data: bytes  # empty once no other reading is possible
    checksum: int = 0
    id: object = field(default_factory=object)


@dataclass(eq=False)
class Upload:
    """One reading of a visitor's file. Once it is read it never changes, so tabs may share it.

    Streamlit keeps the callbacks of old widgets, so a callback holds its `id` and never the upload.
    """

    kind: str  # a key of the readers in your_data/reading.py; "" until it is guessed
    file: Sent
    options: dict[str, Any]  # what the visitor chose; the rest is guessed
    value: Any = None  # Corpus, UploadedEmbeddings, Pairs, UploadedVectors, Input or SavedFit
    error: str | None = None
    answers: tuple[Answer, ...] = ()  # if the error is a question
    summary: str = ""
    table: Table | None = None
    columns: dict[str, str] = field(default_factory=dict)  # by role, as chosen or guessed
    notes: tuple[str, ...] = ()
    displaced: str | None = None  # the name of the earlier file that it is used in place of
    id: object = field(default_factory=object)


@dataclass(frozen=True)
class UploadedEmbeddings:
    found: EmbeddingsFile
    corpus: Corpus  # the sentences in the same file, or else the rows' numbers
    source: Input[Source]


@dataclass(frozen=True)
class UploadedQueries:
    corpus: Corpus  # their text, or else the rows' numbers
    found: EmbeddingsFile | None = None
    source: Input[Source] | None = None


@dataclass(frozen=True)
class UploadedVectors:
    name: str
    vectors: WordVectors
    limit: int | None
    encoding: str


@dataclass(frozen=True, eq=False)
class OwnSearch:
    """The visitor's queries and judgements, and the documents that they go with."""

    documents: Corpus | None  # as they were read; None until there are some
    files: dict[str, Upload]  # by kind
    joined: Joined | None = None
    source: Input[Source] | None = None  # the queries' embeddings
    problem: str = ""  # why they are not joined
    answers: tuple[Answer, ...] = ()  # if that is a question
    choice: dict[str, Any] = field(default_factory=dict)  # the answers to earlier questions

    def is_of(self, corpus: Corpus) -> bool:
        both = (self.documents, self.joined.documents if self.joined else None)
        return any(each is not None and each.digest == corpus.digest for each in both)


@dataclass(frozen=True, eq=False)
class Pin:
    code: str  # of the parameter `pin`
    result: Result
    files: frozenset[object] = frozenset()  # the ids of the uploaded files that it is made from
    search: OwnSearch | None = None  # with the queries' embeddings that go with its own


@dataclass
class Screen:
    """What one connection has been sent. A reload starts with a new one."""

    identified: bool = False  # the browser has said which token it holds
    rescued: float | None = None  # the id of the last draft that the browser has handed over
    synced: float | None = None  # the id of its last request to catch up, as before a download
    expects_download_until: float = 0  # by the monotonic clock
    address: tuple[str, dict[str, str]] | None = None  # the page and query last shown
    stale_queries: list[dict[str, str]] = field(default_factory=list)  # it may still send these
    labels: dict[str, str | None] = field(default_factory=dict)  # what each menu last showed
    # The hash of each text that the editor was filled with, and the code of those sentences
    offered_texts: dict[int, str] = field(default_factory=dict)
    moved: str | None = None  # the key of the widget whose change started this rerun
    just_set: set[str] = field(default_factory=set)  # the names of the Params that it changed
    model_chosen: bool | None = None  # the last rerun's vectors were a transformer
    reason_to_keep_c0: Finding | None = None  # why its embeddings lose c₀ only on request
    last_drawn: set[object] = field(default_factory=set)  # the hashes of the large elements
    ahead: Any = None  # the Job of ahead.py
    running: bool = False
    resend: bool = False  # the browser may have missed the values last sent to its widgets
    has_sidebar: bool = False  # it has been drawn in this rerun
    awaits_model: bool = False  # this rerun has said that it is waiting for one


@dataclass
class Visitor:
    """Each field is a value that never changes, or a container of such values. See `tabs.py`."""

    token: str = field(default_factory=token_urlsafe)
    screen: Screen = field(default_factory=Screen)
    values: dict[tuple[str | None, str], Any] = field(default_factory=dict)  # of each Param
    sentences_key: Hashable = None  # of the sentences that the positional Params refer to
    typed: list[str] = field(default_factory=lambda: [""])  # the typed text, then earlier ones
    # The hashes of the Params' texts that may have come from an upload. They stay out of addresses.
    private_texts: set[int] = field(default_factory=set)
    shows_upload: bool = False  # the sentences of the last rerun were uploaded, or edited from such
    cache: Cache = field(default_factory=lambda: Cache(VISITOR_BYTES))
    # Streamlit drops uploaded files on leaving their page, so they are kept here.
    # The one of each kind that pages use is under its kind, and the others under further codes.
    uploads: dict[str, Upload] = field(default_factory=dict)
    refused: Upload | None = None  # the last file that could not be read
    files_sent: int = 0
    shown_upload: str = ""  # the code of the upload whose reading Your data shows
    embedded_sentences: str | None = None  # the code of the upload that the embeddings are of
    fit: Input[SavedFit | EmbeddingsFit] | None = None
    fit_set_aside: str | None = None  # why the app stopped using it
    pin: Pin | None = None
    search: OwnSearch | None = None
    unused_because: str = ""  # why the newest queries or judgements have not replaced those in use
    jobs: dict[Hashable, Any] = field(default_factory=dict)  # of jobs.Job, by key
    just_clicked: bool = False

    @property
    def has_private_data(self) -> bool:
        return bool(self.uploads or self.private_texts)

    def _uploaded(self, kind: str) -> Any:
        return self.uploads[kind].value if kind in self.uploads else None

    @property
    def embeddings(self) -> UploadedEmbeddings | None:
        return self._uploaded(EMBEDDINGS)

    @property
    def pairs(self) -> Pairs | None:
        return self._uploaded("pairs")

    @property
    def vectors(self) -> UploadedVectors | None:
        return self._uploaded("vectors")

    @property
    def counts(self) -> Input[dict[str, float]] | None:
        return self._uploaded("counts")


_running: ContextVar[Visitor | None] = ContextVar("visitor", default=None)


def visitor() -> Visitor:
    """Return the visitor of this rerun, or of the callbacks that come before it."""
    if me := _running.get() or st.session_state.to_dict().get("visitor"):
        return me
    me = st.session_state["visitor"] = Visitor()
    return me


@contextmanager
def acting_as(other: Visitor) -> Iterator[None]:
    token = _running.set(other)
    try:
        yield
    finally:
        _running.reset(token)


@contextmanager
def one_run() -> Iterator[None]:
    """Note whether a rerun reaches its end: Streamlit stops one by raising an exception in it."""
    me = visitor()
    screen = me.screen
    screen.resend, screen.running = screen.running, True
    screen.has_sidebar = screen.awaits_model = False
    # Any use of the session state raises that exception, once the rerun is superseded.
    with (
        acting_as(me),
        cancellable(lambda: "visitor" in st.session_state),
        reusing_only(screen.last_drawn),
    ):
        yield
    screen.running, screen.moved, screen.just_set = False, None, set()
