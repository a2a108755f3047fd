"""What the fixed text says about its slots, and the answers to its exercises."""

import re

import numpy as np
import pytest
from pytest import approx

from sif_core import SIF, WordVectors, load_vectors
from sif_core.method.similarity import cosines
from sif_core.pipeline.result import Result
from sif_core.pipeline.word_lists import nearest_words
from sif_core.store.examples import example
from sif_core.text.languages import from_language
from sif_paper import today, today_c0, toy
from sif_paper.hidden_words import Prediction
from sif_ui.lesson import run
from sif_ui.lesson.facts import fact
from sif_ui.lesson.figures import FIGURES, evidence
from sif_ui.lesson.knobs import SLIDERS
from sif_ui.lesson.text import LANGUAGES, read_step, speaker

SAY = speaker("en")


def value(slot):
    return float(fact(slot).replace("−", "-").replace(",", "").rstrip("%"))


def answer(code):
    """The parts in bold."""
    (block,) = (each for each in read_step(code, "en").blocks if each.kind == "answer")
    return re.findall(r"\*\*(.*?)\*\*", block.text)


def remarks(name, sentences="topics", **knobs):
    figure, chosen = FIGURES[name], Result.of(example(sentences), load_vectors())
    knobs = {
        knob: SLIDERS[knob].start if knob in SLIDERS else False for knob in figure.knobs
    } | knobs
    picture = figure.draw(SAY, run.prepare(chosen, figure.needs, 1e-3), **knobs)
    return " ".join(picture.remarks).replace("**", "")


def number(text, pattern):
    return float(re.search(pattern, text)[1].replace("−", "-"))


def test_the_first_examples_gap_needs_both_changes():
    corpus = example("topics")
    same = np.equal.outer(corpus.labels, corpus.labels)

    def gap(**settings):
        similarity = SIF(**settings).fit(corpus.sentences).similarity(corpus.sentences)
        assert settings.keys() != {"weighting", "n_components"} or similarity.min() > 0.8
        return similarity[same & ~np.eye(12, dtype=bool)].mean() - similarity[~same].mean()

    assert abs(gap(weighting="none", n_components=0)) < 0.01
    assert max(gap(weighting="none"), gap(n_components=0)) < gap() / 3


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("code", ["start", "algorithm"])
def test_the_printed_code_runs_and_gives_sifs_embeddings(code, language):
    names, text = {"np": np}, "".join(block.text for block in read_step(code, language).blocks)
    exec(re.search(r"```python(.*?)```", text, re.DOTALL)[1], names)
    vectors, sentences = load_vectors(), example("topics").sentences
    rows = [np.array([*map(vectors.find, re.findall(r"\w+", text))]) for text in sentences]
    printed = names["algorithm_1"](rows, vectors.matrix, from_language("en", vectors), 1e-3)
    assert printed == approx(SIF().fit_transform(sentences), abs=1e-5)


def test_what_is_said_of_the_built_in_examples():
    topics = Result.of(example("topics"), load_vectors())
    nearest = [topics.vectors.find(word) for word, _ in nearest_words(topics, 8)]
    assert topics.p[nearest].min() > 5e-4  # small words of grammar
    assert fact("coffee_c0_words").startswith("` coffee `")
    assert value("cosine_dog_puppy") > value("cosine_dog_coffee") > 0.2
    assert value("topics_plain_cosine") > 0.7
    assert [value(f"weight_{w}") for w in ("puppy", "good", "the")] == approx([1, 0.5, 0], abs=0.08)
    assert (value("two_sentences_cosine"), value("order_cosine")) == (-1, 1)
    assert value("not_good_cosine") > value("not_bad_cosine") + 0.1
    assert value("cosine_good_bad") > value("cosine_dog_coffee") + 0.2


def test_what_is_said_of_the_papers_results():
    plain, w, r, wr = (value(f"paper_{name}") for name in ("average", "w", "r", "wr"))
    assert plain < w < r < wr < value("paper_pp") < value("paper_psl")
    assert wr - plain < (w - plain) + (r - plain)
    assert w < value("paper_lstm") < r  # the order of the figure's rows
    assert value("paper_sst_sif") < value("paper_sst_lstm")


def test_what_is_said_of_the_transformers():
    scores = {code: model.scores for code, model in today.load().models.items()}
    assert all(scores[code]["WR"].low > 4 for code in ("bert", "gpt2"))
    assert all(scores[code]["WR"].gain <= 0 for code in ("e5", "minilm"))
    assert 200 < scores["minilm"]["average"].seconds / scores["glove"]["WR"].seconds < 1000
    assert abs(scores["e5"]["R"].gain) < 1
    assert value("minilm_share") < 10 < 50 < value("bert_share")
    assert today.load().models["e5"].search["R"].effect == "helps"
    assert value("minilm_lead") > 0


def test_what_is_said_of_gpt2():
    head = today_c0.load()["gpt2"].head
    assert value("gpt2_share") > 99
    assert value("gpt2_r") > 0.7 and value("gpt2_r_before") > 0.7
    assert abs(value("gpt2_r_random")) < 0.05 and abs(value("gpt2_r_after")) < 0.05
    assert len(head["typical"]["words"]) > 2000
    assert set(head["tokens"][:5]) <= {",", ".", *load_vectors().words[:10]}


def test_the_tiny_language_has_only_words_of_its_topics():
    assert toy.TOPIC_WORDS[-3:] + toy.TOPIC_WORDS[:1] == ("grass", "tree", "cloud", "rain")


def test_the_answers_that_are_worked_by_hand():
    x = np.array([[1.0, 0, 3], [0, 1, 3]])
    assert answer("vectors") == [f"{cosines(y, y)[0, 1]:.1g}" for y in (x, x[:, :2])]
    words = SIF().fit(["a dog"]).words("The cat didn't see the zorblax!")
    assert answer("tokens") == [str(words.weight.count())]
    assert float(*answer("left")) == approx(np.cos(np.radians(30)) ** 2)
    assert float(*answer("walk")) == approx(np.exp(3) / np.exp(1), abs=0.05)
    assert float(answer("taylor")[0]) == approx(0.8 / (0.2 * 10_000))
    beta = 1 / int(answer("common")[0].removeprefix("1/"))
    assert beta**2 == approx((1 - beta) ** 2 / 100)


def test_the_algorithm_by_hand():
    (exercise,) = (each for each in read_step("algorithm", "en").blocks if each.kind == "exercise")
    rows = re.findall(r"\| (\w+) \| ([\d.]+) \| \((.*)\) \|", exercise.text.replace("−", "-"))
    vectors = WordVectors(
        [row[0] for row in rows], np.array([r[2].split(",") for r in rows], float)
    )
    counts = {word: float(p) for word, p, _ in rows}
    counts["other"] = 1 - sum(counts.values())
    sentences = [f"the {word}" for word in vectors.words[1:]]
    stages = ({"weighting": "none", "n_components": 0}, {"n_components": 0}, {})
    models = (SIF(vectors, counts, a=0.01, c0_from="sentences", **stage) for stage in stages)
    with pytest.warns(UserWarning, match="4 "):
        found = [model.fit(sentences).similarity(sentences)[0, 2] for model in models]
    assert found == approx([float(each) for each in answer("algorithm")], abs=0.005)


def test_the_answers_that_a_figure_shows():
    gaps = [number(remarks("map", words=n), r"(\d+)° away") for n in (2, 5, 30)]
    assert gaps == sorted(gaps, reverse=True)
    p, kept = np.array(FIGURES["word2vec"].given()["others"][0]["points"]).T
    closest = min(10.0 ** np.arange(-6, 1), key=lambda a: np.abs(a / (a + p) - kept).mean())
    assert closest == approx(float(*answer("word2vec")))


@pytest.mark.parametrize(
    ("name", "knobs", "claim"),
    [
        ("autoencoder", {}, "has found"),
        ("autoencoder", {"centred": True}, "has not found"),
        ("estimate", {}, "highest at the average. $Z$ is the same"),
        ("estimate", {"crowded": True}, "° from the average. The largest $Z$ is 9 times"),
        ("map", {}, "pulls MAP 16° away"),
        ("map", {"prior": 0}, "MAP and maximum likelihood agree"),
        ("tangents", {"alpha": 0.2}, "a = 4e-4"),
        ("lab", {}, "SIF clearly wins."),
        ("lab", {"beta": 0}, "SIF loses to: W."),
        ("lab", {"alpha": 0.95, "beta": 0.9}, "Nothing is recovered"),
        ("lab", {"alpha": 0.95, "beta": 0.95, "length": 100}, "not clearly better than: W."),
        ("lab", {"alpha": 0.8, "beta": 0.8}, "not clearly better than: W."),
        ("real", {}, "clearly beats frequency alone"),
        ("real", {}, "The discourse alone is clearly worse"),
        ("real", {"sentences": "reviews"}, "not clearly better than frequency alone"),
        ("z", {}, "between 0.76 and 1.25 times"),
        ("pca", {}, "88° apart"),
        ("pmi", {}, "r = 0.83"),
        ("pmi", {"jumps": 1}, "r = −0.02"),
    ],
)
def test_each_remark_follows_its_data(name, knobs, claim):
    assert claim in remarks(name, **knobs)


@pytest.mark.parametrize(
    ("rivals", "claims"),
    [
        (0.5, ("clearly beats", "alone is clearly worse")),
        (0, ("not clearly better", "no clear difference")),
        (-0.5, ("clearly worse than frequency", "is clearly better")),
    ],
)
def test_the_verdicts_on_real_text_can_go_either_way(rivals, claims):
    mixture, z = np.full(40, 7.0), np.ones(40)
    rival = mixture + rivals + np.resize([-1, 1], 40)
    found = Prediction(0.5, 4, rival, rival, mixture, np.arange(40), 40, z, z)
    verdicts = " ".join(evidence.real_verdicts(SAY, found))
    assert all(claim in verdicts for claim in claims)
