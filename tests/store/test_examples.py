import numpy as np
import pytest

from sif_core import SIF
from sif_core.analysis.diagnostics import neighbours
from sif_core.fast.counts import count_words
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import ENGLISH, example, example_pairs

FUNCTION_WORDS = {
    *("a", "an", "the", "both", "all", "this", "that", "there", "then", "so", "if", "and", "but"),
    *("i", "you", "he", "she", "it", "we", "they", "my", "your", "his", "her", "its", "our"),
    *("is", "was", "be", "been", "has", "had", "do", "would", "in", "of", "to", "after"),
}


def test_the_first_example_fools_the_plain_average_but_not_sif():
    corpus = example(next(iter(ENGLISH)))
    sentences, topics = corpus.sentences, corpus.labels
    phrasings = [sentence.split()[0] for sentence in sentences]
    plain = SIF(weighting="none", n_components=0).fit(sentences).similarity(sentences)
    assert [phrasings[i] for i in neighbours(plain)] == phrasings
    assert [topics[i] for i in neighbours(SIF().fit(sentences).similarity(sentences))] == topics


def test_the_first_examples_c0_is_nearest_to_function_words():
    nearest = SIF().fit(example("topics").sentences).nearest_words(10)
    assert sum(word in FUNCTION_WORDS for word, _ in nearest) >= 8


def test_word_order_is_invisible():
    sentences = example("order").sentences
    similarity = SIF().fit(sentences).similarity(sentences)
    assert similarity[[0, 1, 4], [2, 3, 5]] == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("key", ENGLISH)
def test_examples_are_distinct_labelled_and_covered_by_the_vectors(key):
    corpus = example(key)
    counts = count_words(corpus.sentences, builtin_vectors())
    assert len(set(corpus.sentences)) == counts.n_usable == sum(map(bool, corpus.labels))
    assert counts.missing.total() <= 0.01 * counts.lengths.sum()


def test_sif_follows_the_illustrative_scores_better_than_the_average():
    pairs = example_pairs()
    sentences = pairs.corpus.sentences
    plain, sif = (
        np.corrcoef(model.fit(sentences).similarity(sentences).diagonal(len(pairs)), pairs.scores)
        for model in (SIF(weighting="none", n_components=0), SIF())
    )
    assert 0 < plain[0, 1] < sif[0, 1]
