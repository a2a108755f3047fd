"""In the app, a drop destroys nothing, a doubt becomes a question, and an upload stays private."""

import io

import numpy as np
import pandas as pd
import pytest
import streamlit as st
from hypothesis import given
from hypothesis import strategies as hs

from sif_core import SIF, CommonComponent, diagnose
from sif_core.base.corpus import Corpus
from sif_core.method.similarity import unit
from sif_core.store import library
from sif_core.store.examples import example
from sif_ui.state import typed
from sif_ui.state.params import unpack
from tests.readers.saved import INPUTS
from tests.synthetic import model_rows, search_case
from tests.test_right_by_default import TURKISH
from tests.ui import driver
from tests.ui.driver import (
    click,
    cosines,
    finish_jobs,
    go_to,
    run,
    said,
    scenes,
    tables,
    type_sentences,
    visit,
    widget,
)
from tests.ui.test_common_component import show

X, REVIEWS = model_rows(12, 0.7), example("reviews").sentences


def npy(x):
    np.save(file := io.BytesIO(), x)
    return file.getvalue()


def drop(app, name, content=None):
    return finish_jobs(driver.upload(app, name, content or (INPUTS / name).read_bytes()))


def loaded(app):
    return sorted(each.file.name for each in app.session_state["visitor"].uploads.values())


def sheet(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


@pytest.mark.parametrize(
    ("name", "second"),
    [("prices.csv", "1,2.5,3\n2,4.5,1\n3,0.5,7"), ("x.npy", npy(X[::-1]))],
    ids=["sheet", "name"],
)
def test_embeddings_stay_loaded_when_others_are_dropped_and_can_be_used_again(name, second):
    app = drop(drop(visit("your_data"), "x.npy", npy(X)), name, second)
    assert len(loaded(app)) == 2 and "Your earlier x.npy is still loaded" in said(app)
    assert cosines(go_to(click(app, "Use"), "compare"), "before") == pytest.approx(
        X @ X.T, abs=1e-5
    )


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("a.txt", "A cat.\nA dog.", "A cow.\nA hen."),
        ("v.vec", "cat 1 0 2\ndog 0 1 2", "cat 3 0 2\ndog 0 1 5"),
        ("c.json", '{"the": 9, "cat": 1}', '{"the": 5, "dog": 1}'),
        (
            "p.tsv",
            "4.5\tA cat sat.\tA cat slept.\n0\tA dog ran.\tTax is due.",
            "1\tA cow sat.\tA cow slept.\n0\tA hen ran.\tTax is due.",
        ),
    ],
    ids=["sentences", "vectors", "counts", "pairs"],
)
def test_no_kind_of_file_replaces_another_but_the_same_file_is_kept_once(name, first, second):
    app = drop(drop(drop(visit("your_data"), name, first), name, first), name, second)
    assert loaded(app) == [name.replace(".", " (2)."), name]
    assert loaded(click(app, "Remove")) == [name.replace(".", " (2).")]


@pytest.mark.parametrize("order", [1, -1])
def test_queries_and_their_embeddings_can_come_in_either_order(order):
    x, labels, queries, asked = search_case()
    documents = pd.DataFrame({"embedding": list(np.float32(x)), "label": labels}).to_parquet()
    app = drop(visit("your_data"), "d.parquet", documents)
    texts = sheet(query=[f"what is number {i}?" for i in range(len(asked))], label=asked)
    for name, content in [("queries.npy", npy(queries)), ("q.csv", texts)][::order]:
        drop(app, name, content)
    show(go_to(app, "common_component"), "changes")
    expected = diagnose(
        np.float32(x), None, labels, queries=np.float32(queries), query_labels=asked
    )
    assert tables(app)[0]["nDCG@10"].tolist() == pytest.approx(
        expected.search["ndcg_at_10"].tolist()
    )


def test_labels_survive_editing_on_compare():
    app = drop(visit("your_data"), "a.csv", sheet(text=REVIEWS[:4], label=[-1, 1, -1, 1]))
    text = go_to(app, "compare").text_area(key="editor").value
    type_sentences(app, text.replace(REVIEWS[0], "A new one."))
    assert [each["label"] for each in scenes(app)[0]["sentences"]] == ["-1", "-1", "1", "1"]


@given(
    hs.lists(
        hs.tuples(hs.text(max_size=40), hs.sampled_from(["A cat.", "a | b", '"x" | y'])), min_size=1
    )
)
def test_any_label_survives_the_editor(rows):
    labels, sentences = map(list, zip(*rows, strict=True))
    back = typed.from_text(typed.to_text(Corpus("", sentences, labels)))
    assert (back.sentences, back.labels or [""] * len(rows)) == (sentences, labels)


@pytest.mark.parametrize(
    ("name", "answer", "summary"),
    [
        ("stray-byte.txt", "It should be read without", "6 sentences"),
        ("packed-bits.npy", "Each byte is eight", "12 embeddings of 384 dimensions"),
    ],
)
def test_a_doubtful_file_is_asked_about_and_used_only_after_the_answer(name, answer, summary):
    app = drop(visit("your_data"), name)
    assert not loaded(app) and "--" not in app.warning[0].value
    assert f"Read {summary}" in said(finish_jobs(click(app, answer)))


def test_named_measures_are_dropped_as_sentences():
    assert "Read 30 sentences" in said(drop(visit("your_data"), "measures.csv"))


def test_embeddings_out_of_order_are_joined_only_after_the_answer():
    rows = pd.DataFrame(
        {"custom_id": [f"r-{i}" for i in (2, 0, 1)], "embedding": X[[2, 0, 1]].tolist()}
    )
    app = drop(visit("your_data"), "e.jsonl", rows.to_json(orient="records", lines=True))
    drop(app, "s.txt", "\n".join(REVIEWS[:3]))
    finish_jobs(click(app, "The sentences are in the order of that column"))
    assert cosines(go_to(app, "compare"), "before") == pytest.approx(X[:3] @ X[:3].T, abs=1e-5)
    assert scenes(app)[0]["sentences"][0]["parts"][0][0] == REVIEWS[0]


def test_three_rows_keep_their_c0_until_the_switch_is_turned_on():
    app = go_to(drop(visit("your_data"), "three-rows.npy"), "compare")
    assert cosines(app)[0, 1] == pytest.approx(81 / 82, abs=1e-5)
    assert "Nothing is removed" in said(app) and not widget(app, "toggle", "Remove").value
    run(widget(app, "toggle", "Remove").set_value(True))
    assert cosines(app)[0, 1] == pytest.approx(-0.5, abs=1e-4)
    assert app.query_params["remove"] in ("1", ["1"]) and "Nothing is removed" not in said(app)


@pytest.mark.parametrize("page", ["compare", "map", "common_component", "weights"])
def test_german_shows_a_question_in_place_of_numbers(page):
    app = visit(page, sentences="topics-de")
    assert "seems to be German" in said(app) and not driver.charts(app)
    assert widget(app, "download_button", "Download as a page").proto.disabled
    click(app, "Use the built-in English vectors all the same")
    assert "seems to be German" in said(app) and app.query_params["vectors"] in (
        "builtin",
        ["builtin"],
    )
    assert driver.charts(go_to(app, "compare"))


def test_a_fit_of_another_model_is_asked_about(tmp_path):
    CommonComponent().fit(model_rows(50, 0.8, model=1)).save(tmp_path / "f.sif")
    app = drop(
        drop(visit("your_data"), "x.npy", npy(X)), "f.sif", (tmp_path / "f.sif").read_bytes()
    )
    assert "another model" in said(go_to(app, "compare")) and not scenes(app)
    forced = unit(CommonComponent.load(tmp_path / "f.sif", check=False).transform(X))
    assert cosines(click(app, "Use it all the same")) == pytest.approx(forced @ forced.T, abs=1e-5)


def test_two_models_rows_get_no_verdict():
    app = drop(
        visit("your_data"), "d.parquet", (INPUTS / "two-models/documents.parquet").read_bytes()
    )
    for view in ("size", "changes"):
        go_to(app, "common_component").query_params["view"] = view
        assert "No verdict can be given" in said(run(app)) and not app.success


def test_equal_vectors_of_two_languages_are_kept_apart_and_a_fit_takes_its_own(tmp_path):
    (tmp_path / "v.vec").write_text(TURKISH, encoding="utf-8")
    for language in ("en", "tr"):
        library.add(tmp_path / "v.vec", language, language=language)
    link = {"text": "ILIK\nilik", "frequencies": "zipf", "remove": 0}
    assert [cosines(visit(vectors=name, **link))[0, 1] for name in ("en", "tr")] == [1, 0]
    SIF("tr", "zipf", n_components=0).fit(["su"]).save(tmp_path / "f.sif")
    app = drop(visit("your_data", **link), "f.sif", (tmp_path / "f.sif").read_bytes())
    assert cosines(go_to(app, "compare"))[0, 1] == 0 and app.query_params["vectors"] in (
        "tr",
        ["tr"],
    )


@pytest.mark.parametrize(
    ("page", "name", "value"), [("compare", "remove", "0.9"), ("limits", "restore", "10")]
)
def test_a_switch_in_a_link_is_0_or_1(page, name, value):
    app = visit(page, **{name: value})
    assert f"{name} could not be read" in said(app) and name not in app.query_params


def test_absent_counts_are_named_only_while_they_would_be_used(tmp_path):
    SIF().fit(REVIEWS).save(tmp_path / "f.sif")
    for name, content in [("f.sif", (tmp_path / "f.sif").read_bytes()), ("x.npy", npy(X))]:
        app = visit("your_data", frequencies="upload")
        assert "asks for uploaded word counts" in said(app)
        assert "This link asks" not in said(drop(app, name, content))


SECRET = sheet(text=[f"Zq7secret {s}" for s in REVIEWS[:180]], label=["zq7a", "zq7b"] * 90)


@pytest.fixture
def downloads(monkeypatch):
    """Each download button's label → the function that makes its file."""
    offered, draw = {}, st.download_button

    def button(label, data, *more, **options):
        offered[label] = data
        return draw(label, data, *more, **options)

    monkeypatch.setattr(st, "download_button", button)
    return offered


@pytest.mark.slow
def test_the_lesson_has_the_built_in_examples_and_the_page_says_that_it_has_the_upload(downloads):
    app = drop(visit("your_data"), "zq7file.csv", SECRET)
    downloads.clear()
    go_to(app, "how_it_works").query_params.update(step="tangent", sentences="upload")
    run(app)
    assert list(downloads) == ["Download as a page", "Save as CSV, with your upload"]
    lesson = downloads.pop("Download as a page")()
    assert not any(word in lesson for word in (b"Zq7secret", b"zq7file", b'"zq7a'))
    assert example("topics").sentences[0].encode() in lesson
    go_to(app, "compare")
    assert b"Zq7secret" in downloads["Download as a page, with your upload"]()


def address(app):
    return {name: "".join(value) for name, value in app.query_params.items()}


def test_sentences_edited_from_an_upload_stay_out_of_the_address_for_good():
    app = go_to(drop(visit("your_data"), "a.txt", "A secret cat.\nA secret dog."), "compare")
    type_sentences(app, "A secret cat.\nA secret cow.")
    assert address(app) == {"sentences": "typed"} and "leaves out the edited" in said(app)
    go_to(click(go_to(app, "your_data"), "Remove"), "compare")
    assert address(type_sentences(app, "A secret cat.\nA secret hen.")) == {"sentences": "typed"}
    # What is typed over an example is the visitor's own, and a link holds it.
    run(widget(app, "selectbox", "Sentences").set_value("topics"))
    assert unpack(address(type_sentences(app, "It rains."))["text"]) == "It rains."
    assert address(click(app, "Bring back")) == {"sentences": "typed"}


def test_a_chosen_query_of_an_upload_stays_out_of_the_address():
    app = visit("your_data", sentences="reviews")
    labels = example("reviews").labels[:20]
    drop(app, "q.csv", sheet(query=[f"secret {s}" for s in REVIEWS[:20]], label=labels))
    app.query_params.update(view="changes", sentences="reviews")
    run(app.switch_page("pages/common_component.py"))
    run(widget(app, "selectbox", "Pick a query").set_value(f"secret {REVIEWS[3]}"))
    assert address(app) == {"view": "changes", "sentences": "reviews"}
    assert widget(run(app), "selectbox", "Pick a query").value == f"secret {REVIEWS[3]}"


def test_so_does_a_chosen_label():
    labels = [f"secret{i % 60}" for i in range(120)]
    app = drop(visit("your_data"), "a.csv", sheet(text=REVIEWS[:120], label=labels))
    go_to(app, "common_component").query_params["view"] = "corpora"
    app.query_params["sentences"] = "upload"
    run(widget(run(app), "selectbox", "Add a label").set_value("secret59"))
    assert address(app) == {"view": "corpora", "sentences": "upload"}
    assert tables(app)[0]["Label"][0] == "secret59"
