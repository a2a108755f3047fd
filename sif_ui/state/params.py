"""Values that survive page changes and live in the URL.

Streamlit's own binding writes an option's label into the URL, so rewording a label would break
links. A Param writes a fixed code.
"""

import base64
import math
import zlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import streamlit as st

from sif_ui import runtime
from sif_ui.runtime import session_value
from sif_ui.state.visitor import visitor

Value = TypeVar("Value")

MAX_LINK_TEXT = 2000  # characters of typed text in a link; proxies refuse very long addresses
ANY = 10**9  # the upper bound of a number that has none
_DROPPED = object()
_MAX_UNPACKED_BYTES = 4 * MAX_LINK_TEXT


@dataclass(frozen=True)
class Param(Generic[Value]):
    name: str
    default: Value
    parse: Callable[[str], Value]  # raises ValueError
    page: str | None = None  # the one page whose address carries it; None for every page
    show: Callable[[Value], str | None] = str  # None leaves it out of the address
    positional: bool = False  # it holds sentence numbers, so it is reset with the sentences
    is_free_text: bool = False  # visitors type it or pick it from their data

    ALL: ClassVar[list["Param[Any]"]] = []

    def __post_init__(self) -> None:
        Param.ALL.append(self)

    def get(self) -> Value:
        return visitor().values.get((self.page, self.name), self.default)

    def set(self, value: Value) -> None:
        """Text that is entered while uploaded sentences are shown may have been taken from them."""
        self.restore(value)
        if self.is_free_text and visitor().shows_upload:
            self.make_private()

    def restore(self, value: Value) -> None:
        """Set a value that is as private as it was before: a link's, or an earlier one."""
        me = visitor()
        me.values[self.page, self.name] = value
        me.screen.just_set.add(self.name)

    def reset(self) -> None:
        self.restore(self.default)

    def make_private(self) -> None:
        """Keep the present text out of every address."""
        if self.get() != self.default:
            visitor().private_texts.add(hash(self.get()))

    @property
    def is_private(self) -> bool:
        return self.is_free_text and hash(self.get()) in visitor().private_texts

    def in_address(self) -> str | None:
        return None if self.is_private else self.show(self.get())

    def widget(
        self,
        shown: Value | None = None,
        then: Callable[[], None] | None = None,
        copy: str = "",
        menu: Mapping[Value, str] | None = None,
        initial: Any = None,
    ) -> Any:
        """Arguments that tie a widget to this value.

        `shown` stands in for a value that is not on offer. `copy` tells apart a second widget.
        `menu` gives a menu's labels. The browser knows an option only by its label, so it is told
        when that is reworded, and a label that is no longer on offer is ignored.
        `initial` is passed on to `showing`.
        """
        key = "-".join(filter(None, ("param", self.page, self.name, copy)))
        held, labels = self.get(), visitor().screen.labels
        current = held if shown is None else shown
        label = menu[current] if menu else None
        reworded, labels[key] = labels.get(key) != label, label

        def changed(value: Value) -> None:
            # A widget that is mounted anew may report what it was shown, which is not a choice.
            is_echo = value == current and self.get() == held
            if value is not None and not is_echo and (menu is None or value in menu):
                self.set(value)
                if then:
                    then()

        initial = index_in(menu, current) if menu else initial
        return showing(key, current, changed, reworded, initial)


def index_in(options: Iterable[Value], value: Value) -> dict[str, Any]:
    """The argument that makes a menu start on this value."""
    return {"index": next((at for at, each in enumerate(options) if each == value), None)}


def showing(
    key: str,
    value: Value,
    changed: Callable[[Value], None],
    resend: bool = False,
    initial: Any = None,
) -> Any:
    """Arguments that make a widget show a value, and report what the visitor makes of it.

    A value is sent to the browser once. It is sent again after a run that was cut short, and
    always with `resend`, for a widget in a closed popover: either may have missed it.

    The value is the widget's default too. A slow browser may first draw the widget one rerun late,
    and it would then report the default as a move. `initial` replaces the argument `value=`.
    """
    screen = visitor().screen
    doubtful = (resend or screen.resend) and screen.moved != key
    if doubtful or st.session_state.get(key) != value:
        st.session_state[key] = value

    def on_change() -> None:
        # A quick change of page can drop a widget's value before its callback reads it.
        if (reported := session_value(key, _DROPPED)) is not _DROPPED:
            screen.moved = key
            changed(reported)

    return {"key": key, "on_change": on_change, **(initial or {"value": value})}


def choice(name: str, options: Iterable[str], page: str | None = None) -> Param[str]:
    """One of some codes; the first is the default."""
    codes = list(options)
    return Param(name, codes[0], lambda text: codes[codes.index(text)], page)


def number(
    name: str,
    default: Any,
    low: float,
    high: float,
    page: str | None = None,
    positional: bool = False,
) -> Param[Any]:
    """A number of the default's type, within bounds."""

    def parse(text: str) -> Any:
        value = type(default)(text)
        if not (low <= value <= high and math.isfinite(value)):
            raise ValueError(text)
        return value

    return Param(name, default, parse, page, lambda value: f"{value:.10g}", positional)


def switch(name: str, default: Any, page: str | None = None) -> Param[Any]:
    """True or False. A default of None tells whether the visitor has chosen at all."""
    codes = ("0", "1")
    return Param(
        name, default, lambda text: bool(codes.index(text)), page, lambda on: codes[bool(on)]
    )


def code(name: str, page: str | None = None, default: str = "") -> Param[str]:
    """The name of something that may not be here, such as a set of vectors."""
    return Param(name, default, str, page, lambda value: value if len(value) <= 500 else None)


def text(name: str, page: str | None = None) -> Param[str]:
    """A short text of the visitor's, readable in the address."""
    return Param(name, "", str, page, lambda t: t if len(t) <= 500 else None, is_free_text=True)


def pack(typed: str) -> str | None:
    if len(typed) > MAX_LINK_TEXT:
        return None
    return (
        base64.urlsafe_b64encode(zlib.compress(typed.encode(errors="replace"), 9))
        .decode()
        .rstrip("=")
    )


def unpack(packed: str) -> str:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _MAX_UNPACKED_BYTES)
    except zlib.error as error:
        raise ValueError(packed) from error
    if not unpacker.eof:
        raise ValueError(packed)
    return data.decode()


def follow_sentences(key: Hashable) -> None:
    """Reset sentence numbers when the sentences change, except those that came with the change."""
    me = visitor()
    if key != me.sentences_key:
        for param in Param.ALL:
            if param.positional and param.name not in me.screen.just_set:
                param.reset()
    me.sentences_key = key
    me.screen.just_set.clear()


def _changed(page: str) -> dict[str, str | None]:
    on_page = (param for param in Param.ALL if param.page in (None, page))
    return {p.name: p.in_address() for p in on_page if p.get() != p.default}


def query_for(page: str) -> dict[str, str]:
    """The page's address after its "?": every value that is not the default."""
    return {name: value for name, value in _changed(page).items() if value is not None}


def left_out(page: str) -> list[Param[Any]]:
    """The values that the page's address does not hold."""
    names = {name for name, value in _changed(page).items() if value is None}
    return [param for param in Param.ALL if param.page in (None, page) and param.name in names]


def _is_a_link(query: dict[str, str]) -> bool:
    """True for a link or the Back button.

    The menu only drops the query. A quick second move sends a query that we have since replaced.
    """
    screen = visitor().screen
    if screen.address is None or runtime.is_history_navigation():
        return True
    if query == screen.address[1]:  # the browser has caught up
        screen.stale_queries.clear()
        return False
    return bool(query) and query not in screen.stale_queries


def read_address(page: str) -> list[str]:
    """Take up what the address asks for. Returns the names whose values were unusable."""
    query, screen = st.query_params.to_dict(), visitor().screen
    if screen.address is None or screen.address[0] != page:
        screen.resend = True  # each page mounts the sidebar's widgets anew
    if not _is_a_link(query):
        return []
    unusable = []
    for param in (p for p in Param.ALL if p.page in (None, page)):
        try:
            if param.name in query:
                param.restore(param.parse(query[param.name]))
            elif param.in_address() is not None:  # a text that no address can hold stays
                param.reset()
        except (ValueError, IndexError, OverflowError):
            param.reset()
            unusable.append(param.name)
    return unusable


def write_address(page: str) -> None:
    query, screen = query_for(page), visitor().screen
    previous = screen.address[1] if screen.address else query
    screen.address = (page, query)
    if previous != query:
        screen.stale_queries.append(previous)
    if previous != query or st.query_params.to_dict() != query:
        st.query_params.from_dict(query)
