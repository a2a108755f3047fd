import re

import numpy as np
import pytest

from sif_core import SIF, load_vectors
from sif_core.inputs import Input
from sif_core.method import algorithm
from sif_core.sources import MatrixSource
from sif_core.store.examples import example, example_pairs
from sif_core.text.languages import from_language
from sif_paper.hidden_words import Prediction
from sif_ui import shell
from sif_ui.features.how_it_works import evidence, params
from sif_ui.features.how_it_works.chapters import STEPS
from sif_ui.features.how_it_works.step import TERMS
from sif_ui.state.choose import current_result
from tests.ui.driver import bars, charts, click, run, said, upload, usable, visit, widget

SENTENCE = "The cat didn't see the zorblax!"
RELEASED = (
    "tokens frequencies weights weighted average along left walk smoothing taylor lab tfidf "
    "word2vec"
)
# Every screen, and the lines of Algorithm 1 that it should mark.
SCREENS = {
    **{"start": "", "tokens": "Input", "frequencies": "Input", "weights": "1", "weighted": "2"},
    **{"average": "2", "along": "3", "along+": "3", "left": "4", "left+": "4", "walk": "2"},
    **{"estimate": "2", "estimate+": "2", "smoothing": "14", "taylor": "1", "lab": "14"},
    **{"real": "1", "real+": "1", "tfidf": "1", "word2vec": "1", "word2vec+": "Input"},
    "reading": "1234",
}


def at(screen, **query):
    """A plus asks for the step's closer look."""
    return visit("how_it_works", step=screen.rstrip("+"), closer=int("+" in screen), **query)


def set_up(screen, **query):
    return click(at(screen, **query), "Set it up")


def number(app, pattern):
    return float(re.search(pattern, said(app))[1].replace("−", "-").replace(",", ""))


def whole_embedding(app):
    return np.array(app.main.code[-1].value.split(", "), dtype=float)


def printed(text, name):
    """The first numbers of a vector in LaTeX."""
    return [float(x) for x in re.search(rf"{name} &?= \((.*?),\\ \\ldots", text)[1].split(",\\")]


def points(figure):
    """Every dot of a picture of r."""
    dots = [trace for trace in figure["data"] if trace["mode"] == "markers"]
    return [np.concatenate([trace[axis] for trace in dots]) for axis in "xy"]


def test_every_released_link_leads_to_its_step_and_every_term_is_used():
    assert [code for code in STEPS if code in RELEASED.split()] == RELEASED.split()
    assert [params.STEP.parse(code) for code in STEPS] == list(STEPS)
    closer = {f"{code}+": step.closer for code, step in STEPS.items() if step.closer}
    assert set(STEPS | closer) == set(SCREENS)
    assert {term for step in (STEPS | closer).values() for term in step.terms} == set(TERMS)


def test_it_opens_with_the_citation_and_a_listing_that_runs_and_gives_sifs_embeddings():
    app = visit("how_it_works")
    assert "Tough-to-Beat Baseline" in said(app)
    names = {"np": np}
    exec("\n".join(each.value for each in app.main.code), names)
    vectors, sentences = load_vectors(), example("topics").sentences
    rows = [np.array([*map(vectors.find, re.findall(r"\w+", text))]) for text in sentences]
    model = SIF().fit(sentences)
    p = from_language("en", vectors)
    expected = model.transform(sentences)
    assert names["algorithm_1"](rows, vectors.matrix, p, 1e-3) == pytest.approx(expected, abs=1e-5)
    assert printed(said(app).replace("beginning $", "v = "), "v") == pytest.approx(
        expected[0, :3], abs=6e-5
    )


def test_the_svd_on_the_page_is_what_finds_u(monkeypatch):
    first_axis = np.eye(256)[0]
    monkeypatch.setattr(algorithm, "first_singular_vector", lambda v: first_axis)
    app = at("left", text="\n".join(example("captions").sentences[:20]))  # private, so not cached
    assert printed(app.latex[0].value, " u") == [1, 0, 0]
    assert whole_embedding(app)[0] == 0


@pytest.mark.parametrize(
    ("sentences", "fitted_on"), [("reviews", "reviews"), ("order", "captions")]
)
def test_it_ends_in_the_estimators_vector_and_disables_what_it_ignores(sentences, fitted_on):
    sidebar = {"weighting": "tfidf", "remove": 0, "c0_from": "language", "a": 3e-4}
    app = at("left", query=SENTENCE, sentences=sentences, **sidebar)
    expected = SIF(a=3e-4).fit(example(fitted_on).sentences).transform([SENTENCE])[0]
    assert whole_embedding(app) == pytest.approx(expected, abs=1e-6)
    assert ("so the built-in captions are used" in said(app)) == (fitted_on == "captions")
    assert not usable(app) & {"weighting", "remove"}
    assert not widget(app, "select_slider", "**a**").disabled


def test_each_step_follows_from_the_one_before():
    table = load_vectors()
    rows = [table.find(word) for word in ("the", "cat", "did", "n't", "see")]
    app = at("tokens", query=SENTENCE)
    assert sorted(eval(app.main.code[0].value.removeprefix("s = "))) == sorted([rows[0], *rows])
    p = bars(click(app, "Next"), "frequencies")
    weights = bars(click(app, "Next"), "weights")
    assert list(weights) == ["the ×2", "cat", "did", "n't", "see", "zorblax"]
    weights, p = (np.array(list(values.values())[:5]) for values in (weights, p))
    assert weights == pytest.approx(1e-3 / (1e-3 + p))
    weighted = weights[:, None] * table.matrix[rows]
    drawn = charts(click(app, "Next"))["weighted"]["data"][0]["z"]
    assert np.array(drawn) == pytest.approx(weighted[:, :40], abs=1e-6)
    assert printed(said(app), "x_w") == pytest.approx(weighted[0, :3], abs=6e-5)
    average = np.average(weighted, axis=0, weights=[2, 1, 1, 1, 1])
    drawn = charts(click(app, "Next"))["average"]["data"][0]["z"]
    assert drawn[-1] == pytest.approx(average[:40], abs=1e-6)
    c0 = SIF().fit(example("topics").sentences).components_[0]
    arrow = charts(click(app, "Next"))["geometry"]["data"][2]
    assert printed(app.latex[1].value, "u") == pytest.approx(c0[:3], abs=6e-5)
    left = average - (average @ c0) * c0
    expected = (average @ c0, np.linalg.norm(left))
    assert (arrow["x"][1], arrow["y"][1]) == pytest.approx(expected, abs=1e-6)
    assert whole_embedding(click(app, "Next")) == pytest.approx(left, abs=1e-6)


@pytest.mark.slow
def test_the_rows_make_the_average_or_the_page_says_that_some_are_left_out():
    words = [word for word in load_vectors().words[100:140] if word.isalpha()]
    app = at("average", query=" ".join(words[:18]))
    *rows, average = charts(app)["average"]["data"][0]["z"]
    assert len(rows) == 18
    assert np.mean(rows, axis=0) == pytest.approx(average, abs=1e-6)
    assert "are drawn" not in said(app)
    assert "The first 24 of 30 distinct" in said(at("average", query=" ".join(words[:30])))


@pytest.mark.slow
def test_one_click_undoes_all_that_was_set_up_but_not_what_the_visitor_then_chose():
    app = at("weighted", query="My own sentence", a=3e-4)
    assert "Undo" not in [button.label for button in app.button]
    for label in ("Set it up", "Next", "Set it up", "Next", "Undo"):
        click(app, label)
    assert app.query_params == {"step": "along", "query": "My own sentence", "a": "0.0003"}
    run(widget(click(app, "Set it up"), "text_input", "Your own").set_value("Another of mine"))
    click(app, "Undo")
    assert app.query_params == {"step": "along", "query": "Another of mine", "a": "0.0003"}


@pytest.mark.slow
def test_next_passes_over_a_closer_look():
    assert click(at("along+"), "Next").title[0].value == "8\\. Keep what is left"


@pytest.mark.slow
def test_with_embeddings_it_runs_on_the_built_in_vectors_and_says_so(monkeypatch):
    def embeddings():
        matrix = Input(MatrixSource(np.eye(12)), "upload", "mine.npy", private=True)
        return current_result().with_inputs(source=matrix)

    expected = whole_embedding(at("left", a=0.01))
    monkeypatch.setattr(shell, "current_result", embeddings)
    app = at("left", a=0.01)
    assert whole_embedding(app) == pytest.approx(expected)
    assert "mine.npy has no word vectors, so the built-in ones are used" in said(app)
    assert "vectors" not in usable(app)
    assert not widget(app, "select_slider", "**a**").disabled


@pytest.mark.slow
def test_each_r_is_that_of_the_points_drawn():
    for screen, key in (("tfidf", "idf"), ("left+", "score")):
        app = at(screen)
        x, y = points(charts(app)[key])
        assert number(app, r"r = (−?[\d.]+\d)") == pytest.approx(np.corrcoef(x, y)[0, 1], abs=6e-3)
        assert f"these {len(x):,} " in said(app)
    pairs = example_pairs()
    cosines = SIF().fit(pairs.corpus.sentences).similarity(pairs.left, pairs.right).diagonal()
    assert sorted(y) == pytest.approx(sorted(cosines), abs=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("screen", "query", "claim"),
    [
        ("along+", {}, "has found $u$"),
        ("along+", {"centred": 1}, "has not found $u$"),
        ("estimate", {}, "is at the average. $Z_c$ is constant"),
        ("estimate", {"crowded": 1}, "° from the average. $Z_c$ varies 9-fold"),
        ("estimate+", {}, "pulls MAP 16° away"),
        ("estimate+", {"prior": 0}, "MAP and maximum likelihood agree"),
        ("lab", {}, "SIF clearly wins. Its best $a$ is 0.9 to 2.2 times"),
        ("lab", {"alpha": 0.95, "beta": 0.9}, "Nothing is recovered"),
        ("lab", {"alpha": 0.05, "beta": 0, "length": 100}, "loses to the plain average and weig"),
        ("lab", {"alpha": 0.95, "beta": 0}, "not clearly better than weights alone. It does as"),
        ("real", {}, "clearly beats p(w) alone"),
        ("real", {"sentences": "reviews"}, "not clearly better than p(w) alone"),
        ("real", {"frequencies": "corpus"}, "counted on the hidden words too"),
        ("real", {"text": "A dog runs.\n" * 60}, "Too little text"),
        ("real+", {}, "Z is roughly constant"),
        ("tfidf", {}, "IDF from 300 sentences"),
        ("tfidf", {"text": "A dog runs.\n" * 60}, "Too few of these words differ"),
        ("word2vec+", {}, "PMI follows the inner product"),
        ("word2vec+", {"jumps": 0.75}, "PMI only loosely follows"),
        ("word2vec+", {"jumps": 1}, "PMI does not follow"),
    ],
)
def test_each_claim_follows_its_data(screen, query, claim):
    assert claim in said(at(screen, **query))


@pytest.mark.slow
def test_the_things_to_try_do_what_they_promise():
    assert min(bars(set_up("weights", weighting="tfidf"), "weights").values()) > 0.95
    along_c0 = number(set_up("along"), r"(\d+)% of")
    assert along_c0 > 50
    assert number(set_up("left"), r"(\d+)% of") > 100 - along_c0
    assert number(set_up("estimate"), r"(\d+)° from") > 15
    assert number(set_up("estimate+"), r"(\d+)° away") < 5
    assert number(set_up("smoothing"), r"(\d+)% of") < 6
    assert "slope 0.53" in str(charts(set_up("taylor")))
    lab = set_up("lab")
    assert number(lab, r", R ([\d.]+),") > number(lab, r", W ([\d.]+),") + 0.1
    for screen, figure, sign in (("tfidf", r"r = (\S+)\.", 1), ("word2vec", r"(\S+) apart", -1)):
        assert sign * number(set_up(screen), figure) > sign * number(at(screen), figure)


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
def test_each_screen_marks_its_line_shows_valid_python_and_can_be_set_up_and_undone(screen):
    app = at(screen, a=2e-3)
    assert "".join(re.findall(r"▸ (\w+)", said(app))) == SCREENS[screen]
    for shown in app.main.code:
        compile(shown.value, screen, "exec")
    if screen not in ("start", "reading"):
        before = charts(app), said(app)
        assert (charts(click(app, "Set it up")), said(app)) != before
        assert (charts(click(app, "Undo")), said(app)) == before


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "table", ["Haus 1 0\nBaum 0 1\n", "dog 1\na 2\nthe 0\n", "a 0 0\nis 0 0\n"]
)
def test_no_screen_gives_a_number_that_is_not_one_on_a_tiny_table(table):
    app = upload(visit("your_data", view="vectors"), "tiny.txt", table)
    for screen in ("start", "along+", "left", "left+", "real", "real+", "tfidf"):
        app.query_params.update({"step": screen.rstrip("+"), "closer": str(int("+" in screen))})
        run(app.switch_page("pages/how_it_works.py"))
        assert not re.search(r"\b(nan|inf|undefined)\b", said(app)), said(app)
        assert ("knows none of these words" in said(app)) == ("Haus" in table)


@pytest.mark.parametrize(
    ("rivals", "spread", "claims"),
    [
        (0.5, 1.05, ("clearly beats", "is clearly worse", "nearly constant")),
        (0, 1.5, ("not clearly better", "no clear difference", "roughly constant")),
        (-0.5, 4, ("clearly worse than p(w)", "is clearly better", "far from constant")),
    ],
)
def test_the_verdicts_on_real_text_can_go_either_way(rivals, spread, claims):
    mixture, z = np.full(40, 7.0), np.geomspace(1 / spread, spread, 40)
    rival = mixture + rivals + np.resize([-1, 1], 40)
    found = Prediction(0.5, 4, rival, rival, mixture, np.arange(40), 40, z, z)
    verdicts = evidence.real_verdict(found) + evidence.z_verdict(found)
    assert all(claim in verdicts for claim in claims)
