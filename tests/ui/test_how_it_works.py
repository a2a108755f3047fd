"""The lesson in the app. Its text and its figures' claims are tested in tests/lesson."""

import re
from dataclasses import replace

import numpy as np
import pytest

from sif_core import SIF
from sif_core.base.inputs import Input
from sif_core.pipeline.sources import MatrixSource
from sif_core.store.examples import example, example_pairs
from sif_ui import shell
from sif_ui.lesson.text import LANGUAGES, STEPS, glossary, read_step
from sif_ui.state.choose import current_result
from tests.ui.driver import charts, click, figures, run, said, upload, usable, visit, widget

SENTENCE = "The cat didn't see the zorblax!"


def at(step, **query):
    return visit("how_it_works", step=step, **query)


def live_figure(app):
    (sent,) = figures(app).values()
    return sent


def knobs(app):
    return {knob["name"]: knob["value"] for knob in live_figure(app)["content"]["knobs"]}


def embedding(app):
    """The first numbers of e_s."""
    row = re.search(r"\| \$e_s\$ \| (.*?), … \|", said(app))[1]
    return [float(number) for number in row.replace("−", "-").split(",")]


@pytest.mark.parametrize(
    ("screen", "query"),
    [
        ("autoencoder", {"centred": 1}),
        ("walk", {"walk": 7}),
        ("estimate", {"words": 13}),
        ("estimate", {"crowded": 1}),
        ("map", {"prior": 7}),
        ("smoothing", {"beta": 0.15}),
        ("taylor", {"alpha": 0.9}),
        ("common", {"beta": 0.2}),
        ("fails", {"shared": 1.5}),
        ("tangent", {"alpha": 0.9}),
        ("lab", {"length": 7}),
        ("word2vec", {"a": 0.0001}),
        ("pmi", {"jumps": 0.3}),
    ],
)
def test_a_released_parameter_still_changes_its_figure(screen, query):
    app = at(screen, **query)
    assert (charts(app), figures(app)) != (charts(usual := at(screen)), figures(usual))
    assert {name: float(app.query_params[name]) for name in query} == query


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_next_goes_through_every_step_and_keeps_the_language(language):
    app = visit("how_it_works", lang=language)
    for code in STEPS:
        step = read_step(code, language)
        assert app.title[0].value == f"{step.number}\\. {step.title}"
        assert app.query_params.get("lang", "en") == language
        assert ("model-translated" in said(app)) == (language == "zh")
        assert not re.search(r"\{\{|\((step|term):", said(app))
        assert set(charts(app)) <= set(step.figures)
        if code != STEPS[-1]:
            run(app.button(key="next").click())
    assert app.button(key="next").disabled


def test_the_first_step_has_the_citation_the_code_and_the_contents():
    app = visit("how_it_works")
    assert "Tough-to-Beat Baseline" in said(app)
    assert "def algorithm_1(sentences, vectors, p, a):" in said(app)
    contents = widget(app, "selectbox", "Contents")
    assert "A. Pearson's r is a cosine too · Appendix" in contents.options
    assert run(contents.set_value("pearson")).query_params == {"step": "pearson"}


@pytest.mark.parametrize("way", ["next", "continue", "menu"])
def test_a_step_opens_as_its_text_assumes_after_the_last_ones_exercise(way):
    app = at("smoothing", alpha=0.05, beta=0)
    assert knobs(app) == {"alpha": 0.05, "beta": 0}
    if way == "menu":
        run(widget(app, "selectbox", "Contents").set_value("lab"))
        assert "SIF clearly wins" in said(app)
    else:
        assert knobs(run(app.button(key=way).click())) == {"alpha": 0.5}
    assert set(app.query_params) == {"step"}


def test_a_link_in_the_text_leaves_the_knobs_behind():
    assert "(how_it_works?step=tangent)" in said(at("taylor", alpha=0.05))


def test_a_cone_holds_the_pair_of_its_link_and_says_which_a_it_uses():
    drawn = {key: sent["content"] for key, sent in figures(at("left", opening="2,7", a=1)).items()}
    assert drawn["live-opening"]["pair"]["numbers"] == [2, 7]
    assert drawn["live-pair"]["pair"]["numbers"] == [1, 5]
    assert [each["a"] for each in drawn.values()] == [1, 1]
    assert "cone could not be read" in said(at("left", cone="2"))


def test_three_typed_sentences_are_in_the_cone_with_the_librarys_u():
    typed = ["A dog runs.", "It rains.", "We drink tea."]
    app = at("left", text="\n".join(typed))
    cone, model = figures(app)["live-opening"]["content"], SIF().fit(typed)
    assert cone["texts"] == typed and cone["ofLanguage"]
    assert figures(app)["live-pair"]["content"]["pair"]["numbers"] == [1, 3]
    assert embedding(app) == pytest.approx(model.transform(typed)[0, :3], abs=6e-5)


def test_a_link_in_the_text_keeps_the_language_and_the_settings():
    app = at("along", lang="zh", a=0.01)
    assert "(how_it_works?a=0.01&step=glossary&lang=zh&term=svd " in said(app)


def test_a_link_to_a_term_shows_it_first_and_is_forgotten_at_the_next_step():
    app = at("glossary", term="ndcg")
    assert glossary("en")["ndcg"].definition in app.info[0].value
    assert click(app, "Back").query_params == {"step": "reading"}


def test_the_followed_sentence_is_the_typed_one_until_another_is_picked():
    app = at("tokens", query=SENTENCE)
    words = [token["word"] for token in live_figure(app)["content"]["tokens"]]
    assert words == ["the", "cat", "did", "n't", "see", "the", "zorblax"]
    menu = widget(app, "selectbox", "Sentence")
    assert menu.options[menu.index] == f"Your sentence: {SENTENCE}"
    assert live_figure(run(menu.set_value(1)))["content"]["text"] == example("topics").sentences[0]
    run(widget(app, "selectbox", "Sentence").set_value(2))
    assert live_figure(app)["content"]["text"] == example("topics").sentences[1]


@pytest.mark.parametrize("sentences", ["reviews", "order"])
def test_it_ends_in_the_estimators_vector_and_hides_what_it_ignores(sentences):
    sidebar = {"weighting": "tfidf", "remove": 0, "c0_from": "language", "a": 3e-4}
    app = at("left", query=SENTENCE, sentences=sentences, **sidebar)
    expected = SIF(a=3e-4).fit(example(sentences).sentences).transform([SENTENCE])[0]
    assert embedding(app) == pytest.approx(expected[:3], abs=6e-5)
    assert "built-in captions" not in said(app)
    assert usable(app) == {"sentences", "vectors", "frequencies", "a"}


def test_with_a_saved_fit_the_slider_for_a_still_moves_the_lesson(tmp_path):
    SIF(a=0.01).fit(example("reviews").sentences).save(tmp_path / "fit.sif")
    app = upload(visit("your_data", view="fit"), "fit.sif", (tmp_path / "fit.sif").read_bytes())
    app.query_params["step"] = "weights"
    run(app.switch_page("pages/how_it_works.py"))
    assert "Only the vectors of the saved fit" in said(app)
    assert live_figure(run(app.select_slider[0].set_value(0.1)))["content"]["a"] == 0.1


def test_a_step_shows_only_the_controls_that_change_it():
    assert usable(at("taylor")) == set()
    assert usable(at("word2vec", weighting="tfidf")) == {"sentences", "vectors", "frequencies", "a"}
    assert "a" not in usable(at("start"))  # It is not explained yet.
    assert usable(at("tokens")) == {"sentences", "vectors"}


def test_with_embeddings_it_runs_on_the_built_in_vectors_and_says_so(monkeypatch):
    def embeddings():
        result = current_result()
        matrix = Input(MatrixSource(np.eye(12)), "upload", "mine.npy", private=True)
        return replace(result, inputs=replace(result.inputs, source=matrix))

    expected = embedding(at("left", a=0.01))
    monkeypatch.setattr(shell, "current_result", embeddings)
    app = at("left", a=0.01)
    assert embedding(app) == expected
    assert "needs word vectors, so the built-in ones are used" in said(app)
    assert usable(app) == {"sentences", "frequencies", "a"}


def test_each_r_is_that_of_the_points_drawn():
    for step in ("tfidf", "pearson"):
        app = at(step)
        x, y = (np.concatenate([t[axis] for t in charts(app)[step]["data"]]) for axis in "xy")
        assert f"r = {np.corrcoef(x, y)[0, 1]:.2f}" in said(app)
        assert f"These {len(x):,} " in said(app)
    pairs = example_pairs()
    cosines = SIF().fit(pairs.corpus.sentences).similarity(pairs.left, pairs.right).diagonal()
    assert sorted(y) == pytest.approx(sorted(cosines), abs=1e-4)


@pytest.mark.parametrize(
    ("step", "query", "claim"),
    [
        ("real", {"frequencies": "corpus"}, "counted on the hidden words too"),
        ("real", {"text": "A dog runs.\n" * 60}, "too little text"),
        ("tfidf", {"text": "A dog runs.\n" * 60}, "too few different points"),
        ("autoencoder", {"sentences": "order"}, "so the built-in captions are used"),
        ("left", {"query": "qqqz"}, "qqqz has no embedding"),
    ],
)
def test_a_figure_says_when_its_data_do_not_suit_it(step, query, claim):
    assert claim in said(at(step, **query))


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "vectors", ["Haus 1 0\nBaum 0 1\n", "dog 1\na 2\nthe 0\n", "a 0 0\nis 0 0\n"]
)
def test_no_step_shows_a_number_that_is_not_one_with_tiny_word_vectors(vectors):
    app = upload(visit("your_data", view="vectors"), "tiny.txt", vectors)
    for step in ("start", "left", "pca", "autoencoder", "pearson", "real", "z", "tfidf"):
        app.query_params["step"] = step
        run(app.switch_page("pages/how_it_works.py"))
        assert not re.search(r"\b(nan|inf|undefined)\b", said(app)), said(app)
        assert ("know none of these words" in said(app)) == ("Haus" in vectors)
