"""The Compare page's two views. Both are drawn by the board in `sif_ui/live`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis import describe
from sif_core.base.findings import Template
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import distinct_rows
from sif_ui.features.compare import params
from sif_ui.features.compare.paging import choose_shown
from sif_ui.live import scene
from sif_ui.live.component import Live, board
from sif_ui.state import settings as s
from sif_ui.widgets import parts
from sif_ui.widgets.notices import provenance
from sif_ui.widgets.page import View
from sif_ui.widgets.sidebar import Controls

_NAMES = {"two": "Before and after", "four": "All four variants"}
_ASKABLE = {p.name: p for p in (s.SENTENCE, params.ROW, params.COLUMN)}

DUPLICATES = Template("duplicates", "Duplicates: {n:count sentence}.")
DUPLICATES_FITTED = Template(
    "duplicates fitted", DUPLICATES.headline, "Every copy counts towards c₀."
)


def chosen(result: Result) -> View:
    if params.VIEW.get() != "four":
        # The words nearest c₀ are listed even when removal is off.
        return View(_NAMES["two"], before_and_after, Controls(live=("c0_from",)))
    settings, acting = _both(result).settings, ["c0_from", "removal", "frequencies"]
    if "a" in settings.weigher.uses:
        acting.append("a")
    if not settings.remover.every_direction:
        acting.append("components")
    controls = Controls(live=(*acting,)).disable("The variants show removal off and on.", "remove")
    return View(_NAMES["four"], four_variants, controls, caption=lambda r: provenance(_both(r)))


def choose() -> None:
    parts.views(params.VIEW, _NAMES)


def before_and_after(result: Result) -> None:
    _draw(result, choose_shown(result), {"before": result.plain_average, "after": result}, result)


def four_variants(result: Result) -> None:
    _draw(_both(result), choose_shown(result), _both(result).variants(), explained(result))


def explained(result: Result) -> Result:
    """The result whose cell is open. Among the four variants, it need not be the sidebar's."""
    if params.VIEW.get() != "four" or not params.ROW.get():
        return result
    return _both(result).variants().get(params.VARIANT.get(), _both(result))


def _both(result: Result) -> Result:
    """The last variant, which has the weights and the removal, whatever the switch says."""
    return [*s.switched_on(result).variants().values()][-1]


def _at_any_a(result: Result) -> dict[str, bool] | None:
    """How the browser's settings must differ to give this result; None if a does not change it."""
    return {"remove": result.settings.n_components > 0} if Live.is_possible(result) else None


def _draw(
    result: Result, shown: np.ndarray, panels: Mapping[str, Result], explained: Result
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
                "follows": _at_any_a(each),
            }
            for key, each in panels.items()
        ],
        "picked": picked,
        "weights": scene.weights(result, picked - 1),
        "nearest": scene.nearest(result),
        "cell": cell,
        "reason": all(0 < number <= n for number in cell) and scene.reason(explained, *cell),
        "reasonFollows": _at_any_a(explained),
        "notes": scene.blanks(result, shown),
    }
    live = Live(result, shown, params.selection()) if Live.is_possible(result) else None
    board("board", drawn, _asked, live)
    if copies := result.encoded.n_usable - len(distinct_rows(result.text)):
        fitted = result.c0_from == "sentences" and not result.inputs.saved
        st.caption(str((DUPLICATES_FITTED if fitted else DUPLICATES).fill(n=copies)))
    if live:
        live.send()


def _asked(changes: dict[str, Any]) -> None:
    """Store what the visitor chose on the board. Each value is checked like one in a link."""
    for name in changes.keys() & _ASKABLE.keys():
        _ASKABLE[name].set(_ASKABLE[name].parse(str(changes[name])))
    if "row" in changes:
        variant = changes.get("variant")
        params.VARIANT.set(
            variant if changes["row"] and variant in describe.VARIANT_NAMES else "current"
        )
    if not params.ROW.get():
        params.COLUMN.reset()
