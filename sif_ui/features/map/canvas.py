"""The two maps, drawn on canvases by `canvas.js`.

They do not use Plotly. Streamlit mounts a changed figure again, which loses the zoom, and this
many points need WebGL, which takes seconds without a graphics card.
"""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis import describe
from sif_core.analysis.projections import Layout, Projection, at_default_a
from sif_core.base.caching import cached
from sif_core.base.display import clip
from sif_core.base.inputs import private_input
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_ui import exports, marks
from sif_ui.features.map import lists, params
from sif_ui.features.map.colours import Colours
from sif_ui.live import component
from sif_ui.live.attachment import Attachment
from sif_ui.live.words import floats
from sif_ui.runtime import let_the_server_send, session_value
from sif_ui.state import settings as s
from sif_ui.state import sources
from sif_ui.widgets import saving

_SCRIPT, _STYLE = (
    Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".js", ".css")
)


def draw(
    projection: Projection,
    sides: list[Result],
    layouts: list[Layout],
    colours: Colours,
    marked: np.ndarray,
) -> None:
    result, rows = sides[0], projection.rows(sides[0])
    scene = Attachment.of(
        name=projection.label,
        numbers=floats(rows + 1),
        colours=vars(colours) | {"shades": floats(colours.shades)},
        marked=floats(np.flatnonzero(np.isin(rows, marked))),
        key=_key(result, marked),
    )
    left, right = (
        Attachment.of(**_panel(projection, *each)) for each in zip(sides, layouts, strict=True)
    )
    tooltips = _tooltips(result.text, rows)
    attached = {"scene": scene, "left": left, "right": right, "tooltips": tooltips}
    maps = st.components.v2.component("sif_map", js=_SCRIPT, css=_STYLE, isolate_styles=False)
    # The data is in a list, because Streamlit would send a bare dict's values as data frames.
    ids = [{name: each.id for name, each in attached.items()}]
    maps(key="maps", data=ids, on_chosen_change=_take_choice)
    for name, each in attached.items():
        if each is tooltips:
            let_the_server_send()  # The maps are drawn without them.
        component.attach(f"maps-{name}", each)
    coordinates = {
        f"{name} map ({describe.title(side)}): {axis}": values
        for name, side, layout in zip(("first", "second"), sides, layouts, strict=True)
        for axis, values in zip("xy", layout.points.T, strict=True)
    }
    offer_csv("maps", result, rows, coordinates)


def _panel(projection: Projection, side: Result, layout: Layout) -> dict[str, Any]:
    rows, framed = projection.rows(side), layout.points
    if not projection.slow:  # The frame also holds the points at the default a, so it keeps still.
        framed = np.vstack([framed, projection.lay_out(at_default_a(side), rows).points])
    subjects, pins = lists.subjects(side), {}
    for sign, subject in subjects.items():
        if (vector := lists.vector_of(side, private_input(subject))).any():
            own = layout.points[rows == subject] if sign == "clicked" else []
            pins[sign] = (own[0] if len(own) else layout.place(vector, side.embed(rows))).tolist()
    nearest = lists.neighbours(side, private_input(next(iter(subjects.values())))) if pins else {}
    return {
        "title": describe.title(side),
        "points": floats(layout.points),
        "frame": [[float(end(axis)) for axis in framed.T] for end in (np.nanmin, np.nanmax)],
        "hasScale": layout.axes is not None,
        "nearest": [i + 1 for i in nearest],
        "pins": pins,
    }


def _key(result: Result, marked: np.ndarray) -> dict[str, str]:
    """What each sign on the maps means."""
    key: dict[str, str] = {}
    subjects, sought = lists.subjects(result), clip(params.FIND.get(), 40)
    if "query" in subjects:
        key |= {
            "query": f"your query: {marks.as_text(result, s.QUERY.get(), 60)}",
            "ring": "nearest to the query",
        }
    if "clicked" in subjects:
        name = f"sentence {params.POINT.get():,}"
        key |= {"clicked": name, "ring": f"nearest to {name}"}
    if len(marked) and sought:
        key |= {"marked": f"with “{sought}”", "faded": f"without “{sought}”"}
    elif len(marked):
        key |= {"marked": "in the lasso", "faded": "outside the lasso"}
    return key


def offer_csv(chart: str, result: Result, rows: Iterable[int], numbers: dict[str, Any]) -> None:
    """A hidden button that the chart's Save → CSV presses. The browser has only cut sentences."""
    write = partial(exports.write_sentences, corpus=result.corpus, positions=rows, **numbers)
    size, is_upload = (
        exports.text_bytes(result.corpus),
        sources.is_uploaded(result.inputs.sentences),
    )
    saving.button("Save as CSV", f"{chart}.csv", write, size, is_upload, key=f"csv-{chart}")


def _take_choice() -> None:
    """The browser sends {"point": number} after a click, and {"marked": numbers} after a lasso."""
    choice = (session_value("maps") or {}).get("chosen") or {}
    if "marked" in choice:
        params.MARKED.set(tuple(map(int, choice["marked"])))
        params.FIND.reset()
    elif "point" in choice:
        params.POINT.set(int(choice["point"]))
        params.PARTNER.reset()


@cached
def _tooltips(text: EncodedCorpus, rows: np.ndarray) -> Attachment:
    """For each point, the start of its sentence, and its label."""
    corpus, texts = text.corpus, []
    skips = text.counts.skipped.sum(axis=1) if text.source.has_words else np.zeros(len(corpus))
    for i in rows.tolist():
        sentence = corpus.sentences[i]
        texts.append(marks.as_text(text, sentence, 140) if skips[i] else clip(sentence, 140))
    labels = [clip(corpus.labels[i], 40) for i in rows] if corpus.labels else []
    return Attachment.of(texts=texts, labels=labels)
