"""Cases in which a chart, or the text beside it, could say something other than its numbers."""

import io
import re

import numpy as np
import pytest

from sif_core import SIF, load_vectors
from sif_core.report.charts.style import LABELS
from sif_core.store import library
from sif_core.store.examples import example
from sif_paper import datasets
from sif_ui.features.benchmarks import findings
from sif_ui.state.params import pack
from tests.store.mock_hub import rows_as_text
from tests.ui.driver import (
    bars,
    charts,
    click,
    csv,
    finish_jobs,
    html,
    run,
    said,
    scenes,
    tables,
    upload,
    visit,
    widget,
)
from tests.ui.test_map import cone, scene

CAPTIONS = example("captions")


def look(trace):
    return trace["marker"]["color"], trace["marker"].get("symbol")


def sides(figure):
    """The last series of ours and of the published, and all the numbers that are printed."""
    named = {re.split("[,:]", trace["name"])[0]: trace for trace in figure["data"]}
    texts = [
        t.strip() for each in figure["data"] if each["name"] == "numbers" for t in each["text"]
    ]
    return {side: named[side] for side in ("ours", "published") if side in named}, texts


def test_ours_and_the_published_look_alike_everywhere_and_are_named_and_printed():
    views = (
        ("benchmarks", {}),
        ("limits", {"view": "rivals"}),
        ("limits", {"view": "order"}),
        ("limits", {"view": "heads"}),
        ("how_it_works", {"step": "results"}),
    )
    looks, seen = set(), []
    for page, query in views:
        for key, figure in charts(visit(page, **query)).items():
            named, printed = sides(figure)
            for side, trace in named.items():
                assert {f"{x:.1f}".replace("-", "−") for x in trace["x"]} <= {*printed}, key
                assert trace.get("showlegend", True) and figure["layout"].get("showlegend", True)
                looks.add((side, look(trace)))
            seen += [key] if "published" in named else []
    assert sorted(side for side, _ in looks) == ["ours", "published"] and len(seen) == 9


def test_sicks_csv_has_the_scores_and_its_name_says_which_set():
    app = visit("benchmarks", group="SICK14")
    table = csv(app, "ours")
    assert list(table.index) == ["average", "TF-IDF", "W", "R", "WR"]
    assert table.loc["WR", ["ours", "published"]].tolist() == [72.2, 72.2]
    assert table.loc["WR", "ours, low"] < 72.2 < table.loc["WR", "ours, high"]
    assert app.session_state["file names"]["csv-ours"].startswith("on-sick14-")
    assert app.get("plotly_chart")[0].proto.alt.startswith("On SICK14: ")
    rivals = csv(visit("limits", view="rivals"), "sentiment")
    assert rivals.loc["SIF", "published"] == 82.2


def test_after_the_download_the_chart_says_whose_vectors_it_has(mirror):
    app = visit("benchmarks")
    assert sides(charts(app)["ours"])[0]["ours"]["name"] == "ours, GloVe"
    assert "need not agree" not in said(app)
    finish_jobs(click(app, "Download"))
    assert sides(charts(app)["ours"])[0]["ours"]["name"] == "ours, built-in vectors"
    assert "Ours use built-in vectors, and the published figures use GloVe" in said(app)
    order = [getattr(each, "label", each.type) for each in app.main]
    assert order.index("Get the paper's GloVe") < order.index("plotly_chart")


def test_later_work_names_both_protocols(mirror):
    datasets.download([datasets.AUTHORS_COUNTS])
    text = said(visit("benchmarks", view="later", data="illustrative", authors=1))
    assert "SIF's weights and the app's tokens and p(w), all but the top scores 67.5" in text
    assert "The charts above use built-in vectors and the authors' protocol" in text


def test_batches_of_two_without_a_correlation_get_the_reason():
    text = " ".join(map(str, findings.batches({2: np.nan, 50: 61.0}, 50, 60.0, "STS12")))
    assert "to −1. On STS12, that leaves **no correlation**" in text and "**61.0**" in text
    assert "**4.0**" in str(findings.batches({2: 4.0, 50: 61.0}, 50, 60.0, "STS12")[0])


def test_the_sweep_of_batches_with_glove_never_scores_undefined(glove_folder):
    library.add(glove_folder, "glove", limit=30_000)
    text = said(visit("benchmarks", vectors="glove", view="sweeps", sweep="batch"))
    assert "undefined" not in text and "forces their cosine to −1" in text


def test_the_english_examples_of_limits_use_english_vectors(tmp_path):
    words = ["的", "狗", "猫", *load_vectors(limit=3000).words]
    matrix = np.random.default_rng(0).normal(size=(len(words), 8))
    (tmp_path / "zh.txt").write_bytes(rows_as_text(words, matrix))
    library.add(tmp_path / "zh.txt", "zh", language="zh")
    chosen = {"vectors": "zh", "sentences": "topics-zh"}
    for view, key in (("negation", "weights"), ("antonyms", "antonyms")):
        app = visit("limits", view=view, **chosen)
        assert bars(app, key) == bars(visit("limits", view=view), key)
        assert "they use the built-in vectors, not zh" in said(app)
        assert "Built-in vectors" in said(app)
    typed = run(widget(app, "text_input", "A word's").set_value("狗"))
    assert "with zh vectors" in said(typed) and len(bars(typed, "neighbours")) == 12


def test_a_label_keeps_its_colour_in_a_lasso_and_on_every_page_of_sentences():
    names = list(dict.fromkeys(CAPTIONS.labels))
    food = [str(i + 1) for i, label in enumerate(CAPTIONS.labels) if label == "food"]
    colours = scene(visit("map", sentences="captions"))["colours"]
    assert colours["palette"][colours["legend"].index("food")] == LABELS[names.index("food")]
    lassoed = cone(visit("map", sentences="captions", view="c0", marked=pack(" ".join(food))))
    assert set(lassoed["labels"]) == {"food"} and lassoed["topics"] == names
    shown = scenes(visit(sentences="captions", first=food[0]))[0]["sentences"]
    assert {each["shade"] for each in shown if each["label"] == "food"} == {names.index("food")}


def test_a_query_is_in_the_cone_and_its_unknown_words_are_marked():
    query, topics = "a zorblax and a puppy", example("topics").sentences
    app = visit("map", view="c0", query=query)
    v = SIF(n_components=0).fit(topics).transform([query])[0]
    height = v @ SIF().fit(topics).components_[0]
    star, bearings = cone(app)["query"], np.array(cone(app)["bearings"])
    assert (star["height"], star["radius"]) == pytest.approx(
        (height, (v @ v - height**2) ** 0.5), abs=1e-5
    )
    assert "dog" in topics[np.cos(bearings - star["bearing"]).argmax()].replace("puppy", "dog")
    assert star["text"].endswith("(skipped: zorblax)") and ">zorblax</del>" in html(app)
    assert scene(visit("map", query=query))["key"]["query"].endswith("(skipped: zorblax)")
    assert cone(visit("map", view="c0", query="zorblax"))["query"] is None


def test_a_grid_of_some_of_the_labels_says_so():
    lines = [f"l{i % 12} | {text}" for i, text in enumerate(CAPTIONS.sentences[:24])]
    app = visit("common_component", text="\n".join(lines), view="corpora")
    assert csv(app, "angles").shape == (8, 8)
    assert "The grid shows the 8 commonest of the 12 labels" in said(app)
    assert "The grid shows" not in said(visit("common_component", view="corpora"))


@pytest.mark.parametrize("order", [1, -1])
def test_the_preview_has_the_sentences_whichever_file_came_first(order):
    sentences, file = CAPTIONS.sentences[::25], io.BytesIO()
    np.save(file, SIF(n_components=0).fit_transform(sentences))
    app = visit("your_data")
    for name, content in [("s.txt", "\n".join(sentences)), ("e.npy", file.getvalue())][::order]:
        finish_jobs(upload(app, name, content))
    assert list(tables(app)[0]["Sentence"]) == sentences
