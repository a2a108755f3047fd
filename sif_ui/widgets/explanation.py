"""Why two sentences match: their cosine, split exactly by word pair."""

import re
from collections.abc import Callable
from itertools import compress

from sif_core.analysis.explain import Words
from sif_core.base.display import clip
from sif_ui.live import scene
from sif_ui.live.component import board
from sif_ui.state.visitor import visitor

Methods = dict[str, tuple[Words, Words]]


def bring_into_view() -> None:
    """Scroll to the next explanation that is drawn, even if it is already open."""
    visitor().just_clicked = True


def word_by_word(
    title: str, sentences: tuple[str, str], methods: Methods, close: Callable[[], None]
) -> None:
    """One split for each method, side by side on one scale. A new title scrolls into view."""
    parts = list(map(_marked, sentences, next(iter(methods.values()))))
    reason = scene.word_by_word(title, parts, methods) | {"scroll": visitor().just_clicked}
    visitor().just_clicked = False
    board("explanation", {"reason": reason}, lambda _: close())


def _marked(sentence: str, words: Words) -> list[tuple[str, bool]]:
    """Take the skipped words from `words`, because a benchmark may use its own tokenizer."""
    unknown = [re.escape(word) for word in compress(words.tokens, ~words.known)]
    text = clip(sentence, scene.MOST_CHARACTERS)
    parts = re.split(rf"(?i)(?<!\w)({'|'.join(unknown)})(?!\w)", text) if unknown else [text]
    return [(part, bool(at % 2)) for at, part in enumerate(parts)]
