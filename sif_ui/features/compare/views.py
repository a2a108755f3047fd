"""The Compare page's three views. All are drawn by the board in `sif_ui/live`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis import describe
from sif_core.pipeline import Result
from sif_core.sampling import distinct_rows
from sif_core.wording import counted
from sif_ui.features.compare import params
from sif_ui.features.compare.paging import choose_shown
from sif_ui.live import bundle, scene
from sif_ui.live.component import Live, board
from sif_ui.state import settings as s
from sif_ui.text import literal
from sif_ui.widgets import notices
from sif_ui.widgets.page import View
from sif_ui.widgets.sidebar import Controls

_ASKABLE = {p.name: p for p in (s.A, s.REMOVE, s.SENTENCE, params.ROW, params.COLUMN)}


def before_and_after(result: Result, dragging: bool = False) -> None:
    shown = choose_shown(result)
    panels = {"before": result.plain_average, "after": result}
    live = Live.of(result, shown, params.opening()) if dragging else None
    _draw(result, shown, panels, result, live)


def four_variants(result: Result) -> None:
    variants = _both(result).variants()
    _draw(_both(result), choose_shown(result), variants, explained(result))


def explained(result: Result) -> Result:
    """The result whose cell is open. Among the four variants, it need not be the sidebar's."""
    if params.VIEW.get() != "four" or not params.ROW.get():
        return result
    return _both(result).variants().get(params.VARIANT.get(), _both(result))


def drag(result: Result) -> None:
    why = _why_no_slider(result)
    if why:
        st.info(f"There is no slider here. {literal(why)}")
    before_and_after(result, dragging=not why)


def _both(result: Result) -> Result:
    """The last variant, which has the weights and the removal, whatever the switch says."""
    return [*s.switched_on(result).variants().values()][-1]


def _why_no_slider(result: Result) -> str | None:
    source, settings = result.source, result.settings
    if not source.has_words:
        return f"It needs word vectors. {source.lacks}"
    if result.inputs.saved:
        return "The saved fit sets a."
    if bundle.own_weighting(result) != "sif":
        return f"It moves SIF's a, and the weighting is “{settings.weigher.label}”."
    if settings.removal not in bundle.REMOVALS:
        return f"“{settings.remover.label}” is not computed in the browser: use the sidebar's."
    return None


def _draw(
    result: Result,
    shown: np.ndarray,
    panels: Mapping[str, Result],
    explained: Result,
    live: Live | None = None,
) -> None:
    n, picked = len(result.corpus), s.SENTENCE.get()
    if picked - 1 not in shown:
        picked = int(shown[0]) + 1
    cell = [params.ROW.get(), params.COLUMN.get()]
    drawn = {
        "sentences": scene.sentences(result, shown),
        "total": n,
        "wordless": not result.source.has_words,
        "panels": [
            {
                "key": key,
                "title": describe.variant_name(key, each),
                "cosines": scene.numbers(each.similarity(shown)),
            }
            for key, each in panels.items()
        ],
        "picked": picked,
        "weights": scene.weights(result, picked - 1),
        "nearest": scene.nearest(result),
        "cell": cell,
        "reason": all(0 < number <= n for number in cell) and scene.reason(explained, *cell),
        "notes": scene.blanks(result, shown),
    }
    board("board", drawn, _asked, live)
    if copies := result.encoded.n_usable - len(distinct_rows(result.text)):
        towards = " Every copy counts towards c₀." * (result.c0_from == "sentences")
        st.caption(
            f"Duplicates: {counted(copies, 'sentence')}.{towards * (not result.inputs.saved)}"
        )


def _asked(changes: dict[str, Any]) -> None:
    """Take up what the visitor chose on the board, checked as if it came in a link."""
    for name in changes.keys() & _ASKABLE.keys():
        value = changes[name]
        _ASKABLE[name].set(_ASKABLE[name].parse(str(int(value) if name == "remove" else value)))
    if changes.get("remove"):
        s.COMPONENTS.set(max(1, s.COMPONENTS.get()))
    if "row" in changes:
        variant = changes.get("variant")
        params.VARIANT.set(
            variant if changes["row"] and variant in describe.VARIANT_NAMES else "current"
        )
    if not params.ROW.get():
        params.COLUMN.reset()


def views(result: Result) -> dict[str, View]:
    shows_c0 = Controls(live=("c0_from",))  # its nearest words are listed even with removal off
    both = _both(result).settings
    acting = (
        *("c0_from", "removal", "frequencies"),
        *["a"] * ("a" in both.weigher.uses),
        *["components"] * (not both.remover.every_direction),
    )
    return {
        "two": View("Before and after", before_and_after, shows_c0),
        "four": View(
            "All four variants",
            four_variants,
            Controls(live=acting).disable("This view shows it both off and on.", "remove"),
            caption=lambda result: notices.provenance(_both(result)),
        ),
        "drag": View("Live slider", drag, shows_c0),
    }
