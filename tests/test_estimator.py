import csv
import os
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer
from threadpoolctl import threadpool_info, threadpool_limits

from sif_core import SIF, diagnose, estimator, load_vectors
from sif_core.base.errors import SIFError
from sif_core.method.weights import WEIGHTINGS
from sif_core.pipeline import word_lists
from sif_core.pipeline.result import Result
from sif_core.store.examples import example
from tests import reference
from tests.conftest import ROOT
from tests.tables import FIVE, FIVE_COUNTS, RANDOM, RANDOM_COUNTS, as_dict, random_sentences

SENTENCES = random_sentences(30)
PAIR = ["A dog runs in the park.", "A puppy runs in the park."]


def small(**settings):
    return SIF(RANDOM, RANDOM_COUNTS, **settings)


def test_the_defaults():
    assert SIF().get_params() == {
        "vectors": None,
        "frequencies": None,
        "a": 1e-3,
        "weighting": "sif",
        "n_components": 1,
        "c0_from": "auto",
        "removal": "project",
    }


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_a_query_never_refits(weighting):
    queries, table = random_sentences(5, seed=1), as_dict(RANDOM)
    weights = reference.word_weights(SENTENCES, table, RANDOM_COUNTS, weighting)
    _, directions = reference.algorithm_1(SENTENCES, table, RANDOM_COUNTS, weighting)
    expected = reference.without(reference.averages(queries, table, weights), directions)

    model = small(weighting=weighting).fit(SENTENCES)
    before = model.components_.copy()
    assert model.transform(queries).dtype == np.float32
    assert_allclose(model.transform(queries), expected, atol=1e-5)
    assert_allclose(model.transform(queries[:1]), expected[:1], atol=1e-5)
    cosine = reference.cosine(*expected[:2])
    assert model.similarity(queries[:2])[0, 1] == pytest.approx(cosine, abs=1e-5)
    assert_array_equal(model.components_, before)


def test_corpus_frequencies_are_those_of_the_fit_not_of_the_query():
    model = SIF(FIVE, "corpus", a=0.25, n_components=0).fit(["the the the cat"])
    assert_allclose(model.transform(["cat", "dog"]), [[1, 1, 0], [2, -2, 0]])


def test_two_sentences_take_the_languages_c0_and_stay_alike():
    with warnings.catch_warnings(action="error"):
        model = SIF().fit(PAIR)
    assert model.c0_from_ == "language"
    assert model.similarity(PAIR)[0, 1] > 0.7


def test_two_sentences_own_c0_forces_their_cosine_and_says_so():
    with pytest.warns(UserWarning, match="forced to −1"):
        model = SIF(c0_from="sentences").fit(PAIR)
    assert model.similarity(PAIR)[0, 1] == pytest.approx(-1, abs=1e-5)


def test_one_sentences_own_c0_leaves_nothing_and_says_so():
    with pytest.warns(UserWarning, match="undefined"):
        model = SIF(c0_from="sentences").fit(PAIR[:1])
    assert np.isnan(model.similarity(PAIR)).tolist() == [[True, True], [True, False]]


def test_only_usable_sentences_count_towards_ten():
    assert small().fit([*SENTENCES[:9], "qqq", "!!!"]).c0_from_ == "language"
    assert small().fit(SENTENCES[:10]).c0_from_ == "sentences"


def test_a_sentence_with_no_usable_word_is_zero_and_its_similarity_undefined():
    model, queries = small().fit(SENTENCES), ["qqq zzz", "w1", "!!!"]
    assert model.transform(queries).any(axis=1).tolist() == [False, True, False]
    assert np.argwhere(~np.isnan(model.similarity(queries))).tolist() == [[1, 1]]


def test_the_languages_c0_needs_no_sentences():
    empty, fitted = small().fit([]), small(c0_from="language").fit(SENTENCES)
    assert_array_equal(empty.transform(SENTENCES), fitted.transform(SENTENCES))
    assert empty.transform([]).shape == (0, 32)


def test_nearest_words_by_hand_even_with_removal_off():
    model = SIF(FIVE, FIVE_COUNTS, n_components=0, c0_from="sentences").fit(["cat"])
    assert len(model.components_) == 0
    assert dict(model.nearest_words(2)) == pytest.approx({"cat": 1, "the": 0.5**0.5})
    with pytest.raises(SIFError, match="whole number"):
        model.nearest_words(-1)


def test_a_new_a_does_not_tokenise_again(monkeypatch):
    expected = small(a=0.05).fit_transform(SENTENCES)
    model = small().fit(SENTENCES)
    monkeypatch.setattr(estimator, "count_words", None)
    model.set_params(a=0.05).fit(list(SENTENCES))
    assert_array_equal(model.transform(SENTENCES), expected)


def test_a_list_changed_in_place_or_new_vectors_are_read_again():
    sentences = ["cat", "dog"]
    model = SIF(RANDOM, weighting="none", n_components=0).fit(["w1"])
    model.set_params(vectors=FIVE).fit(sentences)
    sentences[0] = "the"
    assert model.transform(sentences).tolist() == [[8, 0, 0], [2, -2, 0]]


def test_pipeline_and_grid_search():
    corpus = example("captions")
    pipeline = make_pipeline(SIF(), Normalizer(), LogisticRegression())
    grid = {"sif__a": [1e-9, 1e-3], "sif__n_components": [0, 1]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise")
    search.fit(corpus.sentences, corpus.labels)
    assert search.best_params_["sif__a"] == 1e-3
    assert search.best_score_ > 0.8
    assert search.predict(["A spaniel chases a rabbit."]).tolist() == ["animals"]


def test_a_clone_is_unfitted_and_fits_alike():
    model = small(a=0.02, n_components=2).fit(SENTENCES)
    copy = clone(model)
    with pytest.raises(NotFittedError):
        copy.transform(SENTENCES)
    assert_array_equal(copy.fit_transform(SENTENCES), model.transform(SENTENCES))


def test_a_pickle_embeds_alike_and_leaves_out_the_sentences():
    model = small().fit([*SENTENCES, "w1 confidential"])
    data = pickle.dumps(model)
    assert b"confidential" not in data
    assert_array_equal(pickle.loads(data).transform(SENTENCES), model.transform(SENTENCES))


@pytest.mark.parametrize("holder", [tuple, iter, np.array, pd.Series, pd.DataFrame])
def test_sentences_in_any_container(holder):
    assert_array_equal(small().fit_transform(holder(SENTENCES)), small().fit_transform(SENTENCES))


def test_pandas_output():
    frame = small().set_output(transform="pandas").fit_transform(SENTENCES)
    assert_array_equal(frame["sif31"], small().fit_transform(SENTENCES)[:, 31])


@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        ("w1 w2", "put a single sentence in a list"),
        (None, "Expected a list"),
        (["w1", None], "Sentence 1 is None"),
        (["w1", pd.NA], "Sentence 1 is <NA>"),
        ([["w1"], ["w2"]], "Sentence 0 .* not a string"),
        (pd.DataFrame({"a": ["w1"], "b": ["w2"]}), "one column"),
    ],
)
def test_what_is_not_sentences_is_refused(sentences, message):
    model = small().fit(["w1", "w2"])
    for method in (model.fit, model.transform):
        with pytest.raises(SIFError, match=message):
            method(sentences)


def test_nothing_works_before_fitting(tmp_path):
    for method, argument in [("similarity", PAIR), ("nearest_words", 3), ("save", tmp_path / "f")]:
        with pytest.raises(NotFittedError):
            getattr(small(), method)(argument)


def test_the_sentences_can_be_named_either_way():
    expected = small().fit(SENTENCES).components_
    assert_array_equal(small().fit(X=SENTENCES).components_, expected)


def test_similarity_with_other_sentences():
    model = small().fit(SENTENCES)
    whole = model.similarity(SENTENCES[:5])
    assert_allclose(model.similarity(SENTENCES[:2], SENTENCES[2:5]), whole[:2, 2:], atol=1e-6)


@pytest.mark.parametrize(("removal", "last"), [("project", "w59"), ("abtt", "− mean")])
def test_an_explanation_has_every_word_and_adds_up_to_the_cosine(removal, last):
    model, long = small(removal=removal).fit(SENTENCES), " ".join(RANDOM.words[30:])
    table = model.explain(long, "w1 qqq w2 w1")
    assert (table.index[-1], list(table.columns[:2])) == (last, ["w1 ×2", "w2"])
    assert len(table) >= 30
    cosine = model.similarity([long], ["w1 w2 w1"])[0, 0]
    assert table.to_numpy().sum() == pytest.approx(cosine, abs=1e-5)
    with pytest.raises(SIFError, match="'qqq' has no embedding, as none of its words"):
        model.explain("w1", "qqq")


def test_a_pickle_of_release_0_1_0_works_as_it_did(tmp_path):
    model = pickle.loads((ROOT / "tests/store/sif_0.1.0.pickle").read_bytes())
    queries = ["the cat sleeps", "DOG runs"]
    then = [[-0.101106, 0.142346, 0.149383, 0.03696], [0.004004, -0.317987, 0.111407, 0.361228]]
    model.save(tmp_path / "again.sif")
    fitted_on = ["the cat sleeps", "a dog runs", "the bird sings", "the dog sleeps", "a cat runs"]
    for each in (
        model,
        pickle.loads(pickle.dumps(model)),
        SIF.load(tmp_path / "again.sif", model.vectors),
        clone(model).fit(fitted_on),
    ):
        assert_allclose(each.transform(queries), then, atol=2e-6)
        assert dict(each.nearest_words(2)) == pytest.approx({"sleeps": 0.966188, "dog": 0.72831})


def test_the_familiar_nearest_words_are_those_of_the_app():
    sentences = example("reviews").sentences
    model = SIF().fit(sentences)
    in_the_app = word_lists.nearest_words(Result.of(sentences, load_vectors()), 300)
    assert model.nearest_words(300, familiar=True) == in_the_app
    assert "wasn" in dict(model.nearest_words(300)) and "wasn" not in dict(in_the_app)


def test_the_library_leaves_its_host_process_as_it_was():
    def state():
        threads = [pool["num_threads"] for pool in threadpool_info()]
        return threads, list(warnings.filters), csv.field_size_limit(), dict(os.environ)

    x, labels = np.random.default_rng(0).normal(1, 1, (100, 20)), np.arange(100) % 5
    diagnose(x, labels=labels).to_dict()  # so that everything is imported
    with threadpool_limits(2), ThreadPoolExecutor(4) as pool:
        before = state()
        list(pool.map(lambda _: diagnose(x, labels=labels).to_dict(), range(8)))
        assert state() == before
