"""Values that survive page changes and live in the URL.

Streamlit's own binding writes an option's label into the URL, so rewording a label would break
links. A Param writes a fixed code.
"""

import base64
import math
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import streamlit as st

from sif_ui import runtime
from sif_ui.state.visitor import visitor

Value = TypeVar("Value")

MAX_LINK_TEXT = 2000  # characters of typed text in a link; proxies refuse very long addresses
ANY = 10**9  # the upper bound of a number that has none
_MAX_UNPACKED_BYTES = 4 * MAX_LINK_TEXT


@dataclass(frozen=True)
class Param(Generic[Value]):
    name: str
    default: Value
    parse: Callable[[str], Value]  # raises ValueError
    page: str | None = None  # the one page whose address carries it; None for every page
    show: Callable[[Value], str | None] = str  # None leaves it out of the address
    positional: bool = False  # it holds a sentence's number, so it is reset with the sentences

    ALL: ClassVar[list["Param[Any]"]] = []

    def __post_init__(self) -> None:
        Param.ALL.append(self)

    def get(self) -> Value:
        return visitor().values.get((self.page, self.name), self.default)

    def set(self, value: Value) -> None:
        visitor().values[self.page, self.name] = value

    def reset(self) -> None:
        self.set(self.default)

    def widget(
        self,
        shown: Value | None = None,
        then: Callable[[], None] | None = None,
        copy: str = "",
        menu: Mapping[Value, str] | None = None,
    ) -> Any:
        """Arguments that tie a widget to this value.

        `shown` stands in for a value that is not on offer. `copy` tells apart a second widget.
        `menu` gives a menu's labels. The browser knows an option only by its label, so it is told
        when that is reworded, and a label that is no longer on offer is ignored.
        """
        key = "-".join(filter(None, ("param", self.page, self.name, copy)))
        current, labels = self.get() if shown is None else shown, visitor().labels
        label = menu[current] if menu else None
        reworded, labels[key] = labels.get(key) != label, label

        def changed(value: Value) -> None:
            if menu is None or value in menu:
                self.set(value)
                if then:
                    then()

        return showing(key, current, changed, resend=reworded)


def showing(key: str, value: Value, changed: Callable[[Value], None], resend: bool = False) -> Any:
    """Arguments that make a widget show a value, and report what the visitor makes of it.

    A value is sent to the browser once. It is sent again after a run that was cut short, and
    always with `resend`, for a widget in a closed popover: either may have missed it.
    """
    me = visitor()
    doubtful = (resend or me.resend) and me.moved != key
    if doubtful or st.session_state.get(key) != value:
        st.session_state[key] = value

    def on_change() -> None:
        me.moved = key
        changed(st.session_state[key])

    return {"key": key, "on_change": on_change}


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


def switch(name: str, default: bool, page: str | None = None) -> Param[bool]:
    return Param(name, default, lambda text: bool("01".index(text[0])), page, lambda on: f"{on:d}")


def text(name: str, page: str | None = None, default: str = "") -> Param[str]:
    """A short text, readable in the address."""
    return Param(name, default, str, page, lambda value: value if len(value) <= 500 else None)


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


def query_for(page: str) -> dict[str, str]:
    """The page's address after its "?": every value that is not the default."""
    changed = (p for p in Param.ALL if p.page in (None, page) and p.get() != p.default)
    shown = {param.name: param.show(param.get()) for param in changed}
    return {name: value for name, value in shown.items() if value is not None}


def _asked_for_by_address(page: str, query: dict[str, str]) -> bool:
    """True for a link or the Back button; not for the menu, which only drops the query."""
    last = visitor().address
    if last is None or runtime.is_history_navigation():
        return True
    last_page, last_query = last
    changed_by_widget = query_for(last_page) != last_query
    return bool(query) and query != last_query and not changed_by_widget


def read_address(page: str) -> list[str]:
    """Take up what the address asks for. Returns the names whose values were unusable."""
    query, me = st.query_params.to_dict(), visitor()
    if me.address and me.address[0] != page:
        me.resend = True  # each page mounts the sidebar's widgets anew
    if not _asked_for_by_address(page, query):
        return []
    unusable = []
    for param in (p for p in Param.ALL if p.page in (None, page)):
        try:
            if param.name in query:
                param.set(param.parse(query[param.name]))
            elif param.show(param.get()) is not None:  # a text too long for the address stays
                param.reset()
        except (ValueError, IndexError, OverflowError):
            param.reset()
            unusable.append(param.name)
    return unusable


def write_address(page: str) -> None:
    query = query_for(page)
    visitor().address = (page, query)
    if st.query_params.to_dict() != query:
        st.query_params.from_dict(query)
