from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from sif_core.fast import counts as counts_module
from sif_core.fast.counts import count_words
from sif_core.pipeline.result import Result
from sif_core.text.tokens import tokenize
from tests.tables import FIVE, RANDOM, random_sentences, table_of

SENTENCES = ["The cat, the dog", "qqq !!!", "dog-dog QQQ", ""]


def assert_counted_one_by_one(sentences, vectors):
    counts, missing = count_words(sentences, vectors), Counter()
    expected = np.zeros((len(sentences), len(vectors)))
    for tally, sentence in zip(expected, sentences, strict=True):
        for token in tokenize(sentence, vectors):
            if vectors.find(token) is None:
                missing[token.lower()] += 1
            else:
                tally[vectors.find(token)] += 1
    assert counts.lengths.tolist() == expected.sum(axis=1).tolist()
    assert counts.missing == missing
    found = counts.matrix.toarray() * counts.lengths[:, None]
    assert_allclose(found, expected[:, counts.rows], atol=1e-5)


def test_by_hand():
    counts = count_words(SENTENCES, FIVE)
    assert counts.rows.tolist() == [0, 1, 2]
    assert counts.matrix.toarray().tolist() == [[0.5, 0.25, 0.25], [0, 0, 0], [0, 0, 1], [0, 0, 0]]
    assert (counts.lengths.tolist(), counts.n_usable) == ([4, 0, 2, 0], 2)
    assert counts.missing == {"qqq": 2}
    assert counts.occurrences.tolist() == [2, 1, 3]
    assert counts.sentences_with()[counts.rows].tolist() == [1, 1, 2]
    assert counts.mean.tolist() == [0.25, 0.125, 0.625]


def test_taking_some_sentences_drops_the_words_of_the_others():
    taken = count_words(SENTENCES, FIVE).take(np.array([2, 1]))
    assert (taken.rows.tolist(), taken.matrix.toarray().tolist()) == ([2], [[1], [0]])
    assert taken.lengths.tolist() == [2, 0]


def test_no_sentences():
    counts = count_words([], FIVE)
    assert (len(counts), counts.n_usable, counts.missing) == (0, 0, {})


def test_words_that_look_like_missing_values_are_words():
    counts = count_words(["nan", "null NA", "None"], table_of("nan", "null", "NA", "none"))
    assert (counts.lengths.tolist(), counts.missing) == ([1, 2, 1], {})


def test_half_an_emoji_does_not_lose_the_sentence():
    assert count_words(["cat \ud83d dog"], FIVE).lengths.tolist() == [2]


def test_a_corpus_split_in_parts_is_counted_as_a_whole(monkeypatch):
    monkeypatch.setattr(counts_module, "BLOCK", 7)
    assert_counted_one_by_one([""] * 8 + random_sentences(50), RANDOM)


def test_streamed_rows_are_those_of_the_whole_matrix(monkeypatch):
    monkeypatch.setattr(counts_module, "BLOCK", 7)
    monkeypatch.setattr(counts_module, "_RUN", 3)
    result = Result.of(["", *random_sentences(30)], RANDOM, "zipf")
    batches = list(result.stream())
    assert max(map(len, batches)) == 3
    assert np.array_equal(np.vstack(batches), result.embed())


PIECES = st.sampled_from([*FIVE.words, "CAT", "n't", "’s", *" \t\n\xa0\0-.'😀é"])


@given(st.lists(st.lists(PIECES | st.characters(codec="utf-8")).map("".join), max_size=6))
def test_any_text_is_counted_as_it_is_tokenised(sentences):
    assert_counted_one_by_one(sentences, FIVE)


def test_some_of_the_sentences_have_only_their_own_unknown_words():
    counts = count_words(["cat qqq qqq", "dog zzz", "the"], FIVE)
    assert counts.take(np.array([1, 2, 1])).missing == {"zzz": 2}
