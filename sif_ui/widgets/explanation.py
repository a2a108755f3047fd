"""Why two sentences match: their cosine, split exactly by word pair."""

from collections.abc import Callable

from sif_core.analysis.explain import Words
from sif_ui.live import scene
from sif_ui.live.component import board
from sif_ui.state.visitor import visitor
from sif_ui.text import clip

Methods = dict[str, tuple[Words, Words]]


def bring_into_view() -> None:
    """Have the next explanation scroll to itself, even if it is already open."""
    visitor().just_clicked = True


def word_by_word(
    title: str, sentences: tuple[str, str], methods: Methods, close: Callable[[], None]
) -> None:
    """One split for each method, side by side on one scale. A new title scrolls into view."""
    parts = [[(clip(sentence, scene.MOST_CHARACTERS), False)] for sentence in sentences]
    reason = scene.word_by_word(title, parts, methods) | {"scroll": visitor().just_clicked}
    visitor().just_clicked = False
    board("explanation", {"reason": reason}, lambda _: close())
