"""Keeping what a visitor typed: when something replaces it, and when the address cannot hold it.

The browser stores a copy (widgets/tab.js), which outlasts the tab store's limit and a restart.
"""

from itertools import compress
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


def for_the_browser() -> dict[str, Any]:
    query, texts = s.QUERY.get() if s.QUERY.in_address() is None else "", _set_aside()
    is_private = [hash(text) in visitor().private_texts for text in (query, *texts)]
    return {"texts": texts, "query": query, "private": is_private}


def restore(stored: dict[str, Any]) -> None:
    """Take back the browser's copy. What the address gave comes first."""
    given = (stored["query"], *stored["texts"][: 1 + MOST_EARLIER])
    query, *texts = (str(text)[:MAX_TYPED_CHARACTERS] for text in given)
    marked = compress((query, *texts), stored.get("private", ()))
    visitor().private_texts.update(map(hash, marked))
    s.TEXT.restore(s.TEXT.get() or texts[0])
    s.QUERY.restore(s.QUERY.get() or query)
    _set_aside(*texts)


def rescue(draft: dict[str, Any]) -> None:
    """Keep what was typed but never applied, ahead of the other texts that can be brought back."""
    me, text = visitor(), str(draft["text"])[:MAX_TYPED_CHARACTERS]
    me.typed.insert(0, text)
    me.private_texts.update([hash(text)] if draft.get("private") else [])
    _set_aside()
    st.toast("What you were typing is kept: bring it back under **Try your own sentences**.")
