import numpy as np
import pytest

from sif_core import SIF
from sif_core.store.examples import example
from sif_ui.state.window import MOST_SHOWN
from tests.ui.driver import bars, charts, click, cosines, html, run, said, type_sentences, visit

TOPICS = example("topics").sentences


def similarity(sentences, **settings):
    return pytest.approx(
        SIF(**settings).fit(sentences).similarity(sentences), abs=1e-5, nan_ok=True
    )


def test_the_first_screen_makes_the_point():
    app = visit()
    assert cosines(app, "before") == similarity(TOPICS, weighting="none", n_components=0)
    assert cosines(app) == similarity(TOPICS)
    assert html(app).index("<b>0 of 12</b>") < html(app).index("<b>12 of 12</b>")
    assert bars(app, "nearest") == pytest.approx(
        dict(SIF().fit(TOPICS).nearest_words(12)), abs=1e-6
    )
    assert bars(app, "weights")["a"] == pytest.approx(0.001 / (0.001 + 0.0229), abs=1e-6)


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
        assert cells.shape == (11, 10)
        assert cells.sum() == pytest.approx(cosines(app, side)[1, 6], abs=1e-5)
    assert "split-0" not in charts(click(app, "Close"))


def test_editing_keeps_the_other_sentences_and_their_topics():
    app = visit()
    app = type_sentences(app, app.text_area(key="editor").value.replace("a puppy", "a kitten"))
    assert cosines(app) == similarity([TOPICS[0].replace("puppy", "kitten"), *TOPICS[1:]])
    assert "of 12</b>" in html(app)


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
        ("A dog runs.", {}, "One sentence has nothing to be compared with"),
        ("A dog runs.", {"c0_from": "sentences"}, "nothing is left of it after removal"),
        ("qqq zzzq", {}, "No word here has a vector"),
        ("A dog runs.\nqqq zzzq", {}, "sentence 2, as none of its words has a vector"),
        ("A dog runs.\n🐶 !!!", {}, "sentence 2, as it has no words"),
        ("A dog runs.\nA dog runs.\nIt rains.", {}, "Duplicates: 1 sentence"),
        ("dog dog dog cat", {}, "A repeated word counts each time"),
        ("A dog.\nA cat.", {"weighting": "tfidf"}, "TF-IDF needs about 10 sentences"),
    ],
)
def test_awkward_input_is_explained(text, query, explanation):
    assert explanation in said(visit(text=text, **query))


def test_an_undefined_cosine_is_blank_not_zero():
    assert np.isnan(cosines(visit(text="A dog runs.\nqqq\nIt rains."))[1]).all()


def test_a_very_long_sentence_still_splits_exactly():
    long = " ".join(example("reviews").sentences)
    app = type_sentences(visit(row=1, column=2), f"{long}\nThe hotel was noisy.")
    cells = np.array(charts(app)["split-1"]["data"][0]["z"])
    assert cells.shape == (20, 4)
    assert cells.sum() == pytest.approx(cosines(app)[0, 1], abs=1e-5)
    assert "The first 24 of" in said(app)
    assert "so this link leaves them out" in said(app)


def test_many_sentences_are_shown_a_window_at_a_time_but_all_are_fitted():
    sentences = example("captions").sentences
    app = run(visit(sentences="captions").number_input[0].set_value(101))
    numbers = [int(n) for n in charts(app)["heatmap-after"]["layout"]["yaxis"]["ticktext"]]
    assert sorted(numbers) == list(range(101, 101 + MOST_SHOWN))
    expected = SIF().fit(sentences).similarity([sentences[n - 1] for n in numbers])
    assert cosines(app) == pytest.approx(expected, abs=1e-5)
