import numpy as np
from scipy.stats import chi2_contingency

from sif_core.analysis.keywords import Keyword, distinctive_words, words_of


def numbered(template, n):
    return [template.format(f"w{i}") for i in range(n)]


def test_the_words_of_a_subset_come_with_their_shares():
    sentences = numbered("The Dog barks {}", 10) + numbered("the dog naps {}", 10)
    sentences += numbered("the cat naps {}", 20)
    assert distinctive_words(sentences, range(20), 5) == [
        Keyword("dog", 1, 0),
        Keyword("barks", 0.5, 0),
    ]
    assert distinctive_words(sentences, np.arange(20, 40), 1) == [Keyword("cat", 1, 0)]


def test_a_word_needs_the_evidence_that_a_g_test_asks_for():
    for times in range(2, 12):
        chosen = numbered("dog {}", times) + numbered("cat {}", 500 - times)
        sentences = chosen + numbered("cat x{}", 500)
        table = [[times, 1000 - times], [0, 1000]]
        p = chi2_contingency(table, correction=False, lambda_="log-likelihood").pvalue
        found = [keyword.word for keyword in distinctive_words(sentences, range(500), 5)]
        assert ("dog" in found) == (p < 0.01)


def test_copies_of_one_sentence_make_no_word_distinctive():
    assert distinctive_words(["a giraffe"] * 50 + numbered("a {}", 50), range(50), 5) == []


def test_long_sentences_do_not_make_every_word_distinctive():
    random = np.random.default_rng(0)
    sentences = [" ".join(f"w{i}" for i in random.integers(200, size=n)) for n in [20, 2] * 300]
    assert len(distinctive_words(sentences, range(0, 600, 2), 200)) <= 4


def test_nothing_or_everything_has_no_distinctive_words():
    sentences = numbered("dog {}", 9)
    assert distinctive_words(sentences, [], 5) == distinctive_words(sentences, range(9), 5) == []


def test_unspaced_text_is_read_in_pairs_of_characters():
    assert words_of("Don’t 我喜欢, ok? नमस्ते") == ["don't", "ok", "नमस्ते", "我喜", "喜欢"]


def test_links_and_tags_are_not_words():
    assert words_of("<b>See</b> https://example.com/a or me@example.com") == ["see", "or"]
