"""Settings in the address, and caches that are bounded, fresh and private."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from streamlit.testing.v1 import AppTest

from sif_core import SIF
from sif_core.base.corpus import Corpus
from sif_core.fast import directions
from sif_core.pipeline import sources
from sif_core.store import library
from sif_core.store.examples import EXAMPLES, example
from sif_ui.state import params, typed
from sif_ui.state.cache import SHARED, Cache
from tests.ui.driver import bars, cosines, go_to, run, said, type_sentences, upload, visit, widget

MANY = "\n".join(example("reviews").sentences[:12])


def test_settings_live_in_the_address_and_survive_page_changes():
    app = visit()
    app.select_slider[0].set_value(1e-4)
    app.sidebar.toggle[0].set_value(False)
    run(widget(app, "selectbox", "Sentences").set_value("negation"))
    expected = {"a": "0.0001", "remove": "0", "sentences": "negation"}
    assert app.query_params == expected
    assert go_to(app, "weights").query_params == expected
    assert "a = 1e-4" in said(app)


def test_a_quick_second_move_that_sends_the_earlier_address_does_not_undo_the_first():
    app = visit(a=1e-4)
    run(app.select_slider[0].set_value(1e-2))
    app.query_params["a"] = "0.0001"  # the browser has not had the new address yet
    assert run(app).query_params == {"a": "0.01"}


def test_marks_are_dropped_when_the_sentences_are_edited_and_kept_when_settings_change():
    marked = params.pack("1 2")
    app = visit("map", text=MANY, marked=marked, point=3)
    assert run(app.select_slider[0].set_value(1e-4)).query_params["marked"] == marked
    type_sentences(go_to(app, "compare"), "\n".join(reversed(MANY.splitlines())))
    assert not go_to(app, "map").query_params.keys() & {"marked", "point"}


def test_the_chosen_sentence_is_dropped_when_its_file_is_replaced():
    app = upload(visit("your_data"), "same.txt", MANY)
    assert run(go_to(app, "weights").selectbox(key="param-sentence").set_value(5))
    assert go_to(app, "your_data").query_params["sentence"] == "5"
    assert "sentence" not in upload(app, "same.txt", MANY.upper()).query_params


@pytest.mark.parametrize(
    ("name", "value", "what"),
    [("marked", tuple(range(1, 900)), "the lasso"), ("find", "dog " * 200, "the text to find")],
)
def test_a_value_too_long_for_a_link_is_kept_and_said_to_be_left_out(name, value, what):
    app = visit("map")
    assert "too long" not in said(app.sidebar)
    app.session_state["visitor"].values["map", name] = value
    assert name not in run(app).query_params
    assert f"Only this tab keeps {what}: it is too long for a link." in said(app.sidebar)


def test_choosing_the_same_page_again_keeps_the_settings():
    assert "a = 1e-4" in said(go_to(visit("weights", a=1e-4), "weights"))


@pytest.mark.parametrize(
    "query", [{"a": "nan"}, {"a": "7"}, {"weighting": "x"}, {"remove": ""}, {"components": "1.5"}]
)
def test_an_unusable_value_falls_back_and_is_named(query):
    app = visit(**query)
    assert f"{next(iter(query))} could not be read" in said(app)
    assert cosines(app) == pytest.approx(cosines(visit()))


@pytest.mark.parametrize("name", ["vectors", "frequencies", "sentences"])
def test_a_link_cannot_name_a_file_on_the_server(name, tmp_path):
    (tmp_path / "file.txt").write_text("dog 1\ncat 2\n")
    app = visit(**{name: tmp_path / "file.txt"})
    assert "which are not here" in app.warning[0].value
    assert cosines(app) == pytest.approx(cosines(visit()))


@given(st.text(max_size=300))
def test_typed_text_survives_a_link(text):
    assert params.unpack(params.pack(text)) == text


def test_the_longest_link_opens_and_a_cut_or_inflated_one_does_not(monkeypatch):
    longest = "🐶" * params.MAX_LINK_TEXT
    assert params.unpack(params.pack(longest)) == longest
    assert params.pack(longest + "!") is None
    cut = params.pack(MANY)[:-20]
    monkeypatch.setattr(params, "MAX_LINK_TEXT", 10**7)
    for broken in (cut, params.pack("a" * 10**7), "é"):
        with pytest.raises(ValueError):
            params.unpack(broken)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "dogs", "a b"]), st.text("ab |#", min_size=1).filter(str.strip)
        )
    )
)
def test_the_editor_gives_back_what_it_was_given(rows):
    labels, sentences = [label for label, _ in rows], [" ".join(text.split()) for _, text in rows]
    read = typed.from_text(typed.to_text(Corpus("x", sentences, labels)))
    assert (read.sentences, read.labels or [""] * len(rows)) == (sentences, labels)


def test_a_change_recomputes_only_what_depends_on_it(monkeypatch):
    calls = []
    for module, name in ((sources, "count_words"), (directions, "spectrum")):
        real = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda *a, real=real, name=name: calls.append(name) or real(*a)
        )

    def work_after(change):
        calls.clear()
        run(change)
        return calls

    app = visit(text=MANY)
    assert work_after(app.select_slider[0].set_value(1e-4)) == ["spectrum"]
    assert work_after(app.sidebar.toggle[0].set_value(False)) == []
    assert work_after(app.select_slider[0].set_value(1e-3)) == []


def test_the_cache_keeps_within_its_budget():
    cache = Cache(10_000, most_entries=50)
    for key in range(100):
        cache.get(key, lambda: np.zeros(3000, np.uint8))
    assert [key for key in range(100) if key in cache._results] == [97, 98, 99]
    assert len(cache.get("huge", lambda: np.zeros(20_000, np.uint8))) == 20_000
    assert "huge" not in cache._results
    for key in range(100):
        cache.get(("small", key), lambda: 1)
    assert len(cache) == 50


def test_one_changed_word_in_a_large_corpus_is_never_served_stale():
    lines = example("captions").sentences * 20
    app = visit("your_data", frequencies="corpus")
    for last in ("dog " * 5000, "cat " * 5000):
        go_to(
            upload(go_to(app, "your_data"), "same.txt", "\n".join([*lines, last])),
            "common_component",
        )
        expected = SIF(frequencies="corpus").fit([*lines, last]).nearest_words(30)
        shown = bars(app, "nearest")  # the page leaves out unfamiliar words
        assert shown == pytest.approx({word: dict(expected)[word] for word in shown}, abs=1e-6)
        assert len(shown) == 12


def test_vectors_replaced_under_the_same_name_are_never_served_stale(tmp_path):
    for cat, expected in (("1 0", 1), ("0 1", 0)):
        (tmp_path / "mine.txt").write_text(f"dog 1 0\ncat {cat}\n")
        library.add(tmp_path / "mine.txt")
        app = visit(text="dog\ncat", vectors="mine")
        assert cosines(app, "before")[0, 1] == pytest.approx(expected)
        library.remove("mine")


def test_nothing_of_a_visitors_own_reaches_the_shared_cache_or_another_visitor(private_home):
    def shared_after(secret):
        mine = visit("your_data", text=MANY + secret)
        upload(mine, "secret.txt", MANY.replace("the", secret))
        for page in ("compare", "weights", "common_component", "map", "your_data"):
            go_to(mine, page)
        run(widget(mine, "selectbox", "Sentences").set_value("topics"))
        mine.query_params["view"] = "vectors"
        upload(run(mine), "secret.vec", f"dog 1 0\na 0 1\n{secret} 1 1\n")
        go_to(mine, "compare")
        return set(SHARED._results)

    SHARED.clear()
    assert shared_after("secret") == shared_after("hidden") != set()
    other = visit(sentences="upload", vectors="upload")
    assert len(other.warning) == 2
    assert "secret" not in str([box.options for box in other.selectbox]) + said(other)
    assert not list(private_home.iterdir())


def test_editing_few_sentences_keeps_the_languages_c0(monkeypatch):
    app = visit(text="A dog runs.\nIt rains.")
    monkeypatch.setattr(directions, "factored_language", None)
    assert cosines(type_sentences(app, "A dog runs.\nIt snows.\nHello.")).shape == (3, 3)


def test_a_labelled_row_without_text_does_not_become_a_sentence():
    read = typed.from_text(typed.to_text(Corpus("x", ["A dog.", " ", "A cat."], ["a", "b", "c"])))
    assert (read.sentences, read.labels) == (["A dog.", "A cat."], ["a", "c"])


def test_a_widget_that_the_browser_draws_late_starts_on_the_links_value():
    app = visit("how_it_works", step="weights", lang="zh", a=1e-4, sentences="reviews")
    run(app)  # This rerun sends no value, so a browser that missed the first has only the default.
    slider, menu = app.select_slider[0].proto, widget(app, "selectbox", "Sentences").proto
    assert not slider.set_value and slider.options[int(slider.default[0])] == "1e-4"
    assert menu.options[menu.default] == EXAMPLES["reviews"]
    assert [list(each.proto.default) for each in app.get("button_group")] == [[1]]


@pytest.mark.parametrize("left", [{}, {"param-a": None}])
def test_a_widget_whose_value_was_dropped_changes_nothing(left):
    def script(left):
        import streamlit as st

        from sif_ui.state.settings import A

        A.set(0.003)
        on_change = A.widget()["on_change"]
        del st.session_state["param-a"]
        st.session_state.update(left)
        on_change()
        st.text(A.get())

    assert AppTest.from_function(script, args=(left,)).run().text[0].value == "0.003"
