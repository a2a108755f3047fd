"""Keeping what a visitor typed: when something replaces it, and when the address cannot hold it.

The browser stores a copy (widgets/tab.js), which outlasts the tab store's limit and a restart.
"""

from typing import Any

import streamlit as st

from sif_ui.state import settings as s
from sif_ui.state.typed import MAX_TYPED_CHARACTERS
from sif_ui.state.visitor import visitor

MOST_EARLIER = 8


def edit(text: str) -> None:
    """The typed sentences are about to be changed by hand, which replaces nothing."""
    _set_aside()
    visitor().typed[0] = text


def earlier() -> list[str]:
    """Typed sentences that others have replaced, the latest first."""
    return _set_aside()[1:]


def _set_aside(*more: str) -> list[str]:
    me, now = visitor(), s.TEXT.get()
    others = dict.fromkeys(text for text in (*me.typed, *more) if text.strip() and text != now)
    me.typed = [now, *others][: 1 + MOST_EARLIER]
    return me.typed


def query_is_too_long() -> bool:
    return s.QUERY.show(s.QUERY.get()) is None


def for_the_browser() -> dict[str, Any]:
    return {"texts": _set_aside(), "query": s.QUERY.get() if query_is_too_long() else ""}


def restore(stored: dict[str, Any]) -> None:
    """Take back the browser's copy. What the address gave comes first."""
    texts = [str(text)[:MAX_TYPED_CHARACTERS] for text in stored["texts"][: 1 + MOST_EARLIER]]
    s.TEXT.set(s.TEXT.get() or texts[0])
    s.QUERY.set(s.QUERY.get() or str(stored["query"])[:MAX_TYPED_CHARACTERS])
    _set_aside(*texts)


def rescue(draft: str) -> None:
    """Keep what was typed but never applied, ahead of the other texts that can be brought back."""
    visitor().typed.insert(0, str(draft)[:MAX_TYPED_CHARACTERS])
    _set_aside()
    st.toast("What you were typing is kept: bring it back under **Try your own sentences**.")
