"""Values that survive page changes and live in the URL.

Streamlit's own binding writes an option's label into the URL, so rewording a label would break
links. A Param writes a fixed code.
"""

import base64
import math
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar
from urllib.parse import urlencode

import streamlit as st

from sif_ui.state.visitor import visitor

Value = TypeVar("Value")

MAX_LINK_TEXT = 2000  # characters of typed text in a link; proxies refuse very long addresses
_MAX_UNPACKED_BYTES = 4 * MAX_LINK_TEXT


@dataclass(frozen=True)
class Param(Generic[Value]):
    name: str
    default: Value
    parse: Callable[[str], Value]  # raises ValueError
    page: str | None = None  # the one page whose address carries it; None for every page
    show: Callable[[Value], str | None] = str  # None leaves it out of the address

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
        self, shown: Value | None = None, then: Callable[[], None] | None = None, copy: str = ""
    ) -> Any:
        """Arguments that tie a widget to this value.

        `shown` stands in for a value that is not on offer. `copy` tells apart a second widget.
        """
        key = "-".join(filter(None, ("param", self.page, self.name, copy)))
        value = self.get() if shown is None else shown
        if st.session_state.get(key) != value:
            st.session_state[key] = value

        def changed() -> None:
            self.set(st.session_state[key])
            if then:
                then()

        return {"key": key, "on_change": changed}


def choice(name: str, options: Iterable[str], page: str | None = None) -> Param[str]:
    """One of some codes; the first is the default."""
    codes = list(options)
    return Param(name, codes[0], lambda text: codes[codes.index(text)], page)


def number(name: str, default: Any, low: float, high: float, page: str | None = None) -> Param[Any]:
    """A number of the default's type, within bounds."""

    def parse(text: str) -> Any:
        value = type(default)(text)
        if not (low <= value <= high and math.isfinite(value)):
            raise ValueError(text)
        return value

    return Param(name, default, parse, page, lambda value: f"{value:.10g}")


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


def link_to(page: str) -> str:
    query = urlencode(query_for(page))
    return (st.context.url or f"/{page}") + (f"?{query}" if query else "")


def read_address(page: str) -> list[str]:
    """Take up a link, or the browser's Back button. Returns the names whose values were unusable."""
    query, last = st.query_params.to_dict(), visitor().address
    if last is not None:
        last_page, last_query = last
        moved_by_menu = page != last_page and not query
        changed_by_widget = query_for(last_page) != last_query
        if moved_by_menu or changed_by_widget or query == last_query:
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
