"""Everything that belongs to one browser tab. It is the only thing kept in Streamlit's state."""

from collections.abc import Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from sif_core.corpus import Corpus, Pairs
from sif_core.fit import Fit
from sif_core.method.vectors import WordVectors
from sif_core.pipeline import Input
from sif_core.readers.tables.table import Table
from sif_core.store.fits import Origin
from sif_ui.state.cache import VISITOR_BYTES, Cache

UPLOAD = "upload"  # as a choice of sentences, vectors or p(w): the visitor's own file


@dataclass
class Sheet:
    """An uploaded table, and how the visitor wants it read."""

    table: Table
    columns: list[str]  # text and label ("" for none), or the two sentences and the score
    prose: bool = False


@dataclass(frozen=True)
class UploadedVectors:
    name: str
    vectors: WordVectors
    limit: int | None
    notes: list[str]


@dataclass(frozen=True)
class Job:
    """Work running in the background, and the key of what it will give."""

    key: object
    future: Future[Any]


@dataclass(frozen=True)
class Attempt:
    """The last try at reading an input, so that it is not read again on every run."""

    key: object
    error: str | None


@dataclass
class Visitor:
    values: dict[tuple[str | None, str], Any] = field(default_factory=dict)  # of each Param
    address: tuple[str, dict[str, str]] | None = None  # the page and query last shown
    typed: list[str] = field(default_factory=lambda: [""])  # the typed text, then earlier ones
    labels: dict[str, str | None] = field(default_factory=dict)  # what each menu last showed
    moved: str | None = None  # the key of the widget whose change started this run
    running: bool = False
    has_sidebar: bool = False  # it has been drawn in this rerun
    last_run_cut_short: bool = False
    cache: Cache = field(default_factory=lambda: Cache(VISITOR_BYTES))
    # What was read from uploads: Streamlit drops the files themselves on leaving their page.
    sheet: Sheet | None = None
    corpus: Corpus | None = None
    pairs_sheet: Sheet | None = None
    pairs: Pairs | None = None
    vectors: UploadedVectors | None = None
    counts: Input[dict[str, float]] | None = None
    fit: Input[Fit] | None = None
    fit_origin: Origin | None = None
    attempts: dict[str, Attempt] = field(default_factory=dict)  # by kind of input
    job: Job | None = None
    jobs: dict[Hashable, Any] = field(default_factory=dict)  # of jobs.Job, by key
    just_clicked: bool = False


_running: ContextVar[Visitor | None] = ContextVar("visitor", default=None)


def visitor() -> Visitor:
    """Return this session's state, cached per rerun. Callbacks come before the rerun."""
    if me := _running.get():
        return me
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = Visitor()
    return st.session_state["visitor"]


@contextmanager
def one_run() -> Iterator[None]:
    """Note whether a run reaches its end: Streamlit stops one by raising an exception in it."""
    me = visitor()
    me.last_run_cut_short, me.running = me.running, True
    me.has_sidebar = False
    token = _running.set(me)
    try:
        yield
    finally:
        _running.reset(token)
    me.running, me.moved = False, None
