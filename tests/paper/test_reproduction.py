"""The figures that we claim, on the real data."""

import numpy as np
import pytest

from sif_core.method.settings import Settings
from sif_core.pipeline.word_lists import words_near
from sif_core.store.builtin import builtin_vectors
from sif_core.text.languages import from_language
from sif_paper import published
from sif_paper.datasets import SICK, STSB, TWENTY, load_pairs
from sif_paper.evaluation import evaluate, five_methods, mean_r, results_for
from sif_paper.protocols import authors_p, prepare
from sif_paper.sweeps import sweep_batches
from tests.manual import figures

pytestmark = pytest.mark.usefixtures("downloaded")


def compare_methods(sets, p, settings):
    return {name: evaluate(sets, p, method) for name, method in five_methods(settings).items()}


def test_glove_gives_the_papers_similarity_results(glove):
    sets = [prepare(load_pairs(name), glove, "paper") for name in TWENTY]
    results = compare_methods(sets, authors_p(glove), Settings())
    wr = {result.name: result.r() for result in results["WR"]}
    assert wr[SICK] == pytest.approx(72.2, abs=0.3)
    assert np.mean([abs(r - published.similarity(s, "GloVe+WR")) for s, r in wr.items()]) <= 1.3
    means = {method: mean_r(found) for method, found in results.items()}
    assert means["average"] < means["W"] < means["R"] < means["WR"]
    assert means["TF-IDF"] == pytest.approx(published.mean(TWENTY, "tfidf-GloVe"), abs=1)


@pytest.mark.parametrize(
    "row",
    ["GloVe, the authors' protocol", "GloVe, the app's defaults", "Built-in, the app's defaults"],
)
def test_the_docs_give_the_figures_that_we_get(row, request):
    vectors = request.getfixturevalue("glove") if "GloVe" in row else builtin_vectors()
    protocol = "paper" if "authors" in row else "app"
    p = authors_p(vectors) if "authors" in row else from_language("en", vectors)
    *sets, stsb = (prepare(load_pairs(name), vectors, protocol) for name in (*TWENTY, STSB))
    means = [mean_r(found) for found in compare_methods(sets, p, Settings()).values()]
    alone = [result.r() for result in evaluate([sets[TWENTY.index(SICK)], stsb], p, Settings())]
    assert figures("results.md", row) == pytest.approx(means + alone, abs=0.06)


def test_glove_gives_the_papers_c0_on_sick(glove):
    for side in results_for(
        prepare(load_pairs(SICK), glove, "paper"), authors_p(glove), Settings()
    ):
        nearest = {word for word, _ in words_near(glove, side.fit.c0, 12)}
        assert len(nearest & set(published.C0_WORDS)) >= 9


def test_the_built_in_vectors_with_default_settings():
    vectors = builtin_vectors()
    sets = [prepare(load_pairs(name), vectors) for name in TWENTY]
    assert mean_r(evaluate(sets, from_language("en", vectors), Settings())) >= 67.5


def test_the_languages_c0_beats_that_of_a_few_sentences_but_not_of_many():
    vectors = builtin_vectors()
    sets = [prepare(load_pairs(STSB, "dev"), vectors)]
    p = from_language("en", vectors)
    curve = sweep_batches(sets, p, Settings(c0_from="sentences"), [6, 200])
    language = mean_r(evaluate(sets, p, Settings(c0_from="language")))
    assert curve[6] + 10 < language < curve[200]
