"""In every view, each sidebar control changes the output, or has a reason why it does not."""

import io
import re
from html import escape

import numpy as np
import pytest
from streamlit.testing.v1.element_tree import Widget

from sif_core import SIF
from sif_core.store import library
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_ui.shell import PAGES
from sif_ui.widgets.sidebar import EVERY
from tests.manual import linked_views
from tests.ui.driver import finish_jobs, html, run, said, visit

pytestmark = pytest.mark.slow

CHANGES = {
    "sentences": "reviews",
    "vectors": "other",
    "a": 1e-5,
    "weighting": "word2vec",
    "frequencies": "zipf",
    "c0_from": "language",
    "removal": "abtt",
    "components": 3,
}


def views():
    listed = linked_views()
    for page in PAGES:
        name, codes = listed.get(page, ("view", ["only"]))
        for code in codes:
            yield pytest.param(page, {name: code}, id=f"{page}-{code}")
    for view in ("means", "later"):  # without `data`, these show stored results
        yield pytest.param("benchmarks", {"view": view, "data": "illustrative"}, id=f"live-{view}")
    for sweep in ("frequencies", "components", "batch"):
        yield pytest.param("benchmarks", {"view": "sweeps", "sweep": sweep}, id=f"live-{sweep}")
    yield pytest.param("map", {"left": "average", "right": "R"}, id="map-R")
    yield pytest.param("map", {"right": "W", "colour": "share"}, id="map-W")


def output(block):
    """All that a page shows, but for the caption that only repeats the settings."""
    if isinstance(block, Widget) or block.type == "download_button":
        return f"{block.label} {getattr(block, 'options', '')}"
    if not hasattr(block, "children"):
        return str(block.proto)
    is_caption = getattr(block.proto, "id", "").endswith("provenance")
    return "" if is_caption else "".join(map(output, block.children.values()))


def control(app, name):
    kinds = ("selectbox", "select_slider", "slider", "toggle", "button_group")
    shown = (each for kind in kinds for each in app.sidebar.get(kind))
    return next((each for each in shown if each.key == f"param-{name}"), None)


def idle_without_a_reason(app, names):
    before, idle = output(finish_jobs(app).main), []
    assert output(run(app).main) == before, "the output changes by itself, so this proves nothing"
    reasons = re.findall(r'class="sif-why">(.+?)<', html(app.sidebar))
    for name in names:
        widget = control(app, name)
        if widget is None:
            assert re.search(r"(settings apply|are hidden)\. \w", said(app.sidebar))
            continue
        if widget.proto.disabled:  # its reason is under it, or under an earlier one and in its help
            assert reasons and (
                escape(widget.help) in reasons or f"why-{name}" in html(app.sidebar)
            )
            continue
        old = widget.value
        if output(finish_jobs(run(widget.set_value(CHANGES.get(name, not old)))).main) == before:
            idle.append(name)
        finish_jobs(run(control(app, name).set_value(old)))
    return idle


@pytest.fixture(scope="module")
def other_vectors(tmp_path_factory):
    table, path = builtin_vectors(), tmp_path_factory.mktemp("other") / "other.txt"
    rows = zip(table.words[:8000], table.matrix[:8000, :40].round(3).tolist(), strict=True)
    path.write_text("\n".join(" ".join([word, *map(str, row)]) for word, row in rows), "utf-8")
    return path


@pytest.mark.parametrize(("page", "view"), list(views()))
def test_with_word_vectors(page, view, other_vectors):
    library.add(other_vectors)
    assert idle_without_a_reason(visit(page, **view), EVERY) == []
    app = visit(page, **view, weighting="tfidf", remove=0)
    assert (
        idle_without_a_reason(app, ("a", "frequencies", "c0_from", "removal", "components")) == []
    )


def test_with_embeddings(other_vectors):
    library.add(other_vectors)
    file = io.BytesIO()
    np.save(file, SIF(n_components=0).fit_transform(example("captions").sentences[::10]))
    app = visit("your_data")
    run(app.file_uploader[0].set_value(("x.npy", file.getvalue(), "application/octet-stream")))
    idle = {}
    for page, view in (each.values for each in views()):
        app.query_params.clear()
        app.query_params.update(view | {"sentences": "embeddings"})
        run(app.switch_page(f"pages/{page}.py"))
        if found := idle_without_a_reason(app, [name for name in EVERY if name != "sentences"]):
            idle[page, *view.values()] = found
    assert idle == {}
