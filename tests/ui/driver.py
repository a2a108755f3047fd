"""Running the app in AppTest, and reading what it drew."""

import base64
import io
import json
import re
from html import unescape

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from streamlit.testing.v1 import AppTest

from sif_ui.state.params import pack
from tests.conftest import ROOT


def visit(page="compare", text=None, **query):
    """Follow a link. `text` stands for typed sentences."""
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    if text is not None:
        query |= {"sentences": "typed", "text": pack(text)}
    app.query_params.update({name: str(value) for name, value in query.items()})
    return run(app if page == "compare" else app.switch_page(f"pages/{page}.py"))


def run(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def go_to(app, page):
    """As the menu does: it drops the query."""
    app.query_params.clear()
    return run(app.switch_page(f"pages/{page}.py"))


def widget(app, kind, label):
    return next(each for each in app.get(kind) if each.label.startswith(label))


def usable(app):
    """The names of the sidebar's controls that are shown and not disabled."""
    kinds = ("selectbox", "select_slider", "slider", "toggle", "button_group")
    shown = (each for kind in kinds for each in app.sidebar.get(kind))
    return {each.key.removeprefix("param-") for each in shown if not each.proto.disabled}


def click(app, label):
    return run(widget(app, "button", label).click())


def finish_jobs(app):
    """Wait for the visitor's background jobs, and for any that the next rerun starts."""
    while jobs := [job for job in app.session_state["visitor"].jobs.values() if not job.delivered]:
        assert all(job.wait(300) for job in jobs)
        run(app)
    return app


def type_sentences(app, text):
    return run(app.text_area(key="editor").set_value(text))


def upload(app, name, content):
    content = content.encode() if isinstance(content, str) else content
    return run(app.file_uploader[0].set_value((name, content, "application/octet-stream")))


def charts(app):
    """Key → figure. Building each one runs the checks that the app leaves out."""
    found = {}
    for chart in app.get("plotly_chart"):
        spec = json.loads(chart.proto.spec)
        go.Figure(spec)
        found[chart.proto.id.split("-", 2)[2]] = spec
    for drawn in scenes(app):
        grids = {f"heatmap-{panel['key']}": panel["cosines"] for panel in drawn.get("panels", ())}
        splits = enumerate((drawn.get("reason") or {}).get("splits", ()))
        grids |= {f"split-{i}": split["cells"] for i, split in splits if "cells" in split}
        found |= {key: {"data": [{"type": "heatmap", "z": z}]} for key, z in grids.items()}
    return found


def boards(app):
    """What each board of `sif_ui/live` was sent."""
    sent = (each.proto for each in app.get("bidi_component"))
    return [json.loads(proto.json)[0] for proto in sent if proto.component_name == "sif_board"]


def attached(app, identity):
    """The contents of the attachment with this id."""
    sent = (each.proto.bytes.decode() for each in app.get("bidi_component"))
    return json.loads(next(x for x in sent if x.startswith(identity)).removeprefix(identity))


def figures(app):
    """Key → what each other figure of `sif_ui/live` was sent."""
    sent = (each for each in app.get("bidi_component") if each.proto.component_name == "sif_figure")
    found = {each.key: json.loads(each.proto.json)[0] for each in sent}
    for data in found.values():
        for name, packed in data["arrays"].items():
            data["content"][name] = np.frombuffer(base64.b64decode(packed), "<f4").tolist()
        if data["content"]["attached"]:
            data["content"] |= attached(app, data["content"]["attached"])
    return found


def drag_data(app):
    """What the browser was sent for following the slider, if anything."""
    sent = (each.proto for each in app.get("bidi_component") if each.key == "drag-data")
    return next((json.loads(proto.json)[0] for proto in sent), None)


def scenes(app):
    return [board["scene"] for board in boards(app)]


def cosines(app, key="after"):
    return np.array(charts(app)[f"heatmap-{key}"]["data"][0]["z"], dtype=float)


def bars(app, key):
    """Name → value of a bar chart."""
    for drawn in scenes(app):
        if key in drawn:
            return {word: value for word, value, *_ in drawn[key]["words"]}
    if ranking := re.search(rf'data-chart="{key}">(.*?)</ol>', html(app)):
        rows = re.findall(r'data-value="(.*?)"><span>([^<]*)', ranking[1])
        return {unescape(word): float(value) for value, word in rows}
    return csv(app, key).bfill(axis=1).iloc[:, 0].to_dict()  # ours, or else the published


def csv(app, key):
    """The table that a chart's Save → CSV gives."""
    assert any(each.key == f"csv-{key}" for each in app.get("download_button"))
    file = io.BytesIO()
    app.session_state["writers"][f"csv-{key}"](file)
    return pd.read_csv(
        io.BytesIO(file.getvalue()), index_col=0, keep_default_na=False, na_values=""
    )


def html(app):
    return "\n".join(each.proto.body for each in app.get("html"))


def said(app):
    """Everything written in Markdown or on a board, without its emphasis and code fences."""
    kinds = (
        "title",
        "header",
        "subheader",
        "markdown",
        "caption",
        "info",
        "warning",
        "error",
        "success",
    )
    text = " ".join(each.value for kind in kinds for each in app.get(kind))
    for drawn in scenes(app):
        parts = [drawn.get("weights"), drawn.get("nearest"), *drawn.get("panels", ())]
        titles = (part.get(name, "") for part in parts if part for name in ("title", "why"))
        text = " ".join([text, *titles, *drawn.get("notes", ())])
    return re.sub(r"\*\*|` | `|\u2060", lambda mark: "", text)


def tables(app):
    """Each table as a DataFrame, with its numbers unrounded."""
    found = []
    for head, body in re.findall(r"<thead>(.*?)</thead><tbody>(.*?)</tbody>", html(app), re.DOTALL):
        names = [_text(name) for name in re.findall(r"<th.*?>(.*?)</th>", head, re.DOTALL)]
        cells = re.findall(r'<td(?:[^>]* data-value="(.*?)")?>(.*?)</td>', body, re.DOTALL)
        values = [float(number) if number else _text(text) for number, text in cells]
        found.append(pd.DataFrame({n: values[i :: len(names)] for i, n in enumerate(names)}))
    return found


def _text(markup):
    return unescape(re.sub("<.*?>", "", markup))
