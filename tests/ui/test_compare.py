import json

import numpy as np
import pytest

from sif_core import SIF
from sif_core.method.removals import REMOVALS
from sif_core.store.examples import example
from sif_ui.state.window import MOST_SHOWN
from tests.ui.driver import (
    bars,
    boards,
    charts,
    click,
    cosines,
    drag_data,
    run,
    said,
    scenes,
    type_sentences,
    visit,
    widget,
)

TOPICS = example("topics").sentences


def similarity(sentences, **settings):
    return pytest.approx(
        SIF(**settings).fit(sentences).similarity(sentences), abs=1e-5, nan_ok=True
    )


def shown(app):
    return [each["number"] for each in scenes(app)[0]["sentences"]]


def test_the_first_screen_makes_the_point():
    app = visit()
    assert cosines(app, "before") == similarity(TOPICS, weighting="none", n_components=0)
    assert cosines(app) == similarity(TOPICS)
    assert bars(app, "nearest") == pytest.approx(dict(SIF().fit(TOPICS).nearest_words(8)), abs=1e-6)
    assert bars(app, "weights")["a"] == pytest.approx(0.001 / (0.001 + 0.0229), abs=1e-6)


def test_the_first_screen_says_what_c0_is_first_and_offers_three_next_steps():
    app = visit(a=1e-4)
    written = [each.value for each in app.main if each.type in ("title", "markdown", "caption")]
    assert "c₀, the direction that all sentences share" in next(
        text for text in written if "c₀" in text
    )
    links = {each.proto.label: each.proto for each in app.get("page_link")}
    assert links["Learn how it works"].page == "how_it_works"
    assert links["Inspect your embeddings"].query_string == "a=0.0001&view=embeddings"
    assert app.get("popover")[0].proto.popover.label == "Try your own sentences"


@pytest.mark.parametrize(
    ("query", "settings", "source"),
    [
        ({"a": "2.5e-5"}, {"a": 2.5e-5}, "a = 2.5e-5 · c₀ from these 12 sentences"),
        ({"remove": 0}, {"n_components": 0}, "no removal"),
        ({"components": 3}, {"n_components": 3}, "3 components removed"),
        ({"weighting": "tfidf"}, {"weighting": "tfidf"}, "TF-IDF"),
        ({"weighting": "word2vec"}, {"weighting": "word2vec"}, "word2vec"),
        ({"c0_from": "language"}, {"c0_from": "language"}, "our addition, not the paper's"),
        ({"frequencies": "corpus"}, {"frequencies": "corpus"}, "the sentences themselves"),
        ({"frequencies": "zipf"}, {"frequencies": "zipf"}, "an estimate"),
    ],
)
def test_each_setting_gives_the_librarys_numbers_and_is_named(query, settings, source):
    app = visit(**query)
    assert cosines(app) == similarity(TOPICS, **settings)
    assert source in said(app)


def test_four_variants():
    app = visit(view="four", remove=0)
    assert cosines(app, "average") == similarity(TOPICS, weighting="none", n_components=0)
    assert cosines(app, "W") == similarity(TOPICS, n_components=0)
    assert cosines(app, "R") == similarity(TOPICS, weighting="none")
    assert cosines(app, "WR") == similarity(TOPICS)


def test_a_cell_splits_into_word_pairs_that_add_up_to_it():
    app = visit(row=2, column=7)
    for key, side in (("split-0", "before"), ("split-1", "after")):
        cells = np.array(charts(app)[key]["data"][0]["z"])
        assert cells.shape == (9, 10)
        assert cells.sum() == pytest.approx(cosines(app, side)[1, 6], abs=1e-5)


def test_editing_keeps_the_other_sentences_and_their_topics():
    app = visit()
    app = type_sentences(app, app.text_area(key="editor").value.replace("a puppy", "a kitten"))
    assert cosines(app) == similarity([TOPICS[0].replace("puppy", "kitten"), *TOPICS[1:]])
    assert [each["label"] for each in scenes(app)[0]["sentences"]] == example("topics").labels


def test_two_sentences_are_forced_apart_and_the_languages_c0_is_offered():
    pair = ["A dog runs.", "A puppy runs."]
    app = visit(text="\n".join(pair), c0_from="sentences")
    assert cosines(app)[0, 1] == pytest.approx(-1)
    assert "forced to −1" in app.warning[0].value
    app = click(app, "Use the language's c₀")
    assert cosines(app) == similarity(pair)
    assert not app.warning


@pytest.mark.parametrize(
    ("text", "query", "explanation"),
    [
        ("", {}, "There are no sentences yet"),
        ("A dog runs.", {"c0_from": "sentences"}, "nothing is left of it after removal"),
        ("qqq zzzq", {}, "No word here has a vector"),
        (
            "A dog runs.\nqqq zzzq",
            {},
            "Sentence 2 has no embedding, as none of its words has a vector",
        ),
        ("A dog runs.\n🐶 !!!", {}, "Sentence 2 has no embedding, as it has no words"),
        ("A dog runs.\nA dog runs.\nIt rains.", {}, "Duplicates: 1 sentence"),
        ("A dog.\nA cat.", {"weighting": "tfidf"}, "TF-IDF needs at least 10 sentences"),
    ],
)
def test_awkward_input_is_explained(text, query, explanation):
    assert explanation in said(visit(text=text, **query))


def test_an_undefined_cosine_is_blank_not_zero():
    assert np.isnan(cosines(visit(text="A dog runs.\nqqq\nIt rains."))[1]).all()


def test_a_very_long_sentence_still_splits_exactly():
    long = " ".join(example("reviews").sentences)
    app = type_sentences(visit(), f"{long}\nThe hotel was noisy.")
    app.query_params.update({"row": "1", "column": "2"})
    run(app)
    cells = np.array(charts(app)["split-1"]["data"][0]["z"])
    assert cells.shape == (20, 4)
    assert cells.sum() == pytest.approx(cosines(app)[0, 1], abs=1e-5)
    assert len(bars(app, "weights")) == 24
    assert "so this link leaves them out" in said(app)


def test_many_sentences_are_shown_a_window_at_a_time_but_all_are_fitted():
    sentences = example("captions").sentences
    app = run(visit(sentences="captions").number_input[0].set_value(101))
    numbers = shown(app)
    assert sorted(numbers) == list(range(101, 101 + MOST_SHOWN))
    expected = SIF().fit(sentences).similarity([sentences[n - 1] for n in numbers])
    assert cosines(app) == pytest.approx(expected, abs=1e-5)


def test_the_last_of_thirty_sentences_can_be_reached_and_found():
    app = visit(text="\n".join([*(f"{n} dogs" for n in range(28)), "A red  Kite.", "kites"]))
    assert widget(app, "button", "Previous").disabled
    assert shown(click(app, "Next")) == list(range(7, 31))
    assert widget(app, "button", "Next").disabled
    assert shown(click(app, "Previous")) == list(range(1, 25))
    run(app.text_input(key="find").set_value("KITE"))
    assert scenes(app)[0]["picked"] == 29
    assert "Found in 29, 30" in said(app)
    assert "Not found" in said(run(app.text_input(key="find").set_value("cat")))


@pytest.mark.parametrize("removal", REMOVALS)
def test_every_removal_splits_exactly_and_a_subtracted_mean_has_its_own_row(removal):
    app = visit(removal=removal, components=2, row=1, column=4)
    split = scenes(app)[0]["reason"]["splits"][1]
    assert cosines(app) == similarity(TOPICS, removal=removal, n_components=2)
    assert np.sum(split["cells"]) == pytest.approx(cosines(app)[0, 3], abs=1e-4)
    assert (split["rows"][-1] == "− mean") == (removal in ("abtt", "whiten"))


@pytest.mark.parametrize("query", [{"remove": 0}, {"components": 0}])
def test_with_removal_off_nothing_is_said_to_be_taken_out(query):
    assert "c₀ is left in" in said(visit(**query))
    assert "taken out" not in said(visit(**query))


def test_skipped_words_are_marked():
    first = scenes(visit(text="A qqzz dog runs.\nIt rains."))[0]["sentences"][0]
    assert first["parts"] == [["A ", False], ["qqzz", True], [" dog runs.", False]]


def test_a_clicked_cell_closes_when_its_sentences_are_replaced():
    assert not scenes(type_sentences(visit(row=1, column=2), "A dog.\nA cat."))[0]["reason"]


def test_editing_an_example_sets_the_typed_sentences_aside():
    mine = "My own first.\nMy own second."
    app = type_sentences(type_sentences(visit(), "A draft."), mine)
    run(widget(app, "selectbox", "Sentences").set_value("order"))
    type_sentences(app, app.text_area(key="editor").value + "\nOne more.")
    edited = app.text_area(key="editor").value
    offers = [button.label for button in app.button if button.label.startswith("Bring back")]
    assert offers == ["Bring back 2 sentences: ` My own first. `"]
    assert click(app, "Bring back").text_area(key="editor").value == mine
    assert click(app, "Bring back").text_area(key="editor").value == edited


def test_a_query_too_long_for_a_link_is_said_to_be_left_out():
    assert "too long for a link" in said(visit(query="dog " * 130))


def test_what_a_drag_needs_is_the_same_for_every_a_and_is_sent_apart_from_the_board():
    app, moved = visit(), visit(a=1e-5, remove=0, row=1, column=2)
    assert len(json.dumps(boards(app))) < 20_000
    assert drag_data(moved) == drag_data(app)
    (live,) = (each["live"] for each in boards(moved))
    assert live["name"] == drag_data(app)["name"]
    assert (live["state"]["a"], live["state"]["remove"]) == (1e-5, False)
    for other in ({"components": 2}, {"frequencies": "zipf"}, {"c0_from": "language"}):
        assert drag_data(visit(**other))["name"] != live["name"]


def test_preparing_for_a_drag_pushes_nothing_out_of_the_visitors_cache():
    app = visit(text="\n".join(example("reviews").sentences[:20]))
    assert drag_data(app)
    assert len(app.session_state["visitor"].cache) < 30


@pytest.mark.parametrize("settings", [{"weighting": "tfidf"}, {"removal": "whiten"}])
def test_what_the_browser_cannot_compute_follows_on_release(settings):
    app = visit(**settings)
    assert boards(app)[0]["live"] is None and drag_data(app) is None
    assert cosines(app) == similarity(TOPICS, **settings)


def test_the_first_screen_has_one_slider_for_a_and_leads_to_the_talk():
    app = visit()
    assert not app.main.toggle and not app.main.select_slider and not app.main.slider
    assert [each.proto.url for each in app.get("link_button")] == ["how_it_works?talk=1"]


def test_the_earlier_text_in_the_editor_leads_back_to_its_sentences_and_keeps_the_typed_ones():
    app = visit(sentences="order")
    earlier = app.text_area(key="editor").value
    type_sentences(type_sentences(app, "My own dog barks."), earlier)
    assert widget(app, "selectbox", "Sentences").value == "order"
    assert "My own dog barks." in app.button(key="earlier-0").label


def test_the_editors_late_report_of_earlier_sentences_is_not_an_edit():
    app = visit(sentences="order")
    earlier = app.text_area(key="editor").value
    run(widget(app, "selectbox", "Sentences").select("reviews"))
    assert widget(type_sentences(app, earlier), "selectbox", "Sentences").value == "reviews"
    assert widget(type_sentences(app, f"{earlier}!"), "selectbox", "Sentences").value == "typed"
