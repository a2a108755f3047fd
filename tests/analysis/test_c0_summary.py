"""What c₀ is, whether it can be trusted, and how it differs between labels."""

from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import spearmanr
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity
from wordfreq import word_frequency

from sif_core import WordVectors
from sif_core.analysis import c0_summary, groups
from sif_core.analysis.describe import summary
from sif_core.analysis.identity import identity as identity_findings
from sif_core.analysis.trends import trend
from sif_core.analysis.trust import ROUGH, STABLE, Stability, stability
from sif_core.analysis.trust import trust as trust_findings
from sif_core.base.corpus import Corpus
from sif_core.base.inputs import Input
from sif_core.pipeline.cautions import SHARED_TOPIC, find_cautions
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import distinct_rows
from sif_core.pipeline.word_lists import displayable_rows, words_near
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import ENGLISH, example, example_pairs
from tests.conftest import ROOT
from tests.synthetic import hurt, indifferent, labelled_result
from tests.tables import RANDOM, RANDOM_COUNTS, WORDS, random_sentences, result_of

ONE_TOPIC = (ROOT / "tests/analysis/one-topic-10.txt").read_text(encoding="utf-8").splitlines()


def english(sentences, vectors=None, **settings):
    corpus = example(sentences) if isinstance(sentences, str) else sentences
    return result_of(corpus, vectors or builtin_vectors(), "en", **settings)


def answer(findings):
    return SimpleNamespace(**summary(findings))


def trust(result):
    return answer(trust_findings(result))


def identity(result):
    return answer(identity_findings(result))


def by_label(result):
    parts = groups.by_label(result)
    return *groups.compare(result, parts), answer(groups.verdict(result, parts))


def by_corpus(*results):
    return answer(groups.verdict(results[0], groups.by_corpus(*results)))


def first_singular(x):
    return np.linalg.svd(x, full_matrices=False)[2][0]


@pytest.mark.parametrize("settings", [{}, {"c0_from": "language"}, {"removal": "abtt"}])
def test_the_share_and_mean_cosines_are_of_all_the_sentences_and_the_c0_in_use(settings):
    result = result_of([*random_sentences(60), "qqq"], RANDOM, RANDOM_COUNTS, **settings)
    before, after = (r.embed()[result.encoded.usable] for r in (result.without_removal, result))
    found, pairs = c0_summary.size(result), np.triu_indices(len(before), 1)
    assert found.share == pytest.approx(((before @ result.fit.c0) ** 2).sum() / (before**2).sum())
    assert found.before == pytest.approx(cosine_similarity(before)[pairs].mean(), abs=1e-6)
    assert found.after == pytest.approx(cosine_similarity(after)[pairs].mean(), abs=1e-6)


def test_the_cosines_to_the_mean_and_to_centred_pca():
    result = result_of([*random_sentences(50), "qqq"], RANDOM, RANDOM_COUNTS)
    x, c0 = result.without_removal.embed()[result.encoded.usable], result.fit.c0
    to_mean, to_axis = cosine_similarity([x.mean(axis=0), PCA(1).fit(x).components_[0]], [c0])[:, 0]
    assert c0_summary.cosine_to_mean(result) == pytest.approx(to_mean, abs=1e-5)
    assert c0_summary.cosine_to_spread(result) == pytest.approx(abs(to_axis), abs=1e-5)


def test_the_mean_is_mentioned_only_where_c0_is_not_the_mean():
    x = hurt()[0]
    assert "mean" not in identity(Result.of(None, indifferent()[0])).detail
    assert "is not the mean" in identity(Result.of(None, x - x.mean(axis=0))).detail


def test_c0_is_called_syntax_or_topic_by_its_words_but_not_from_the_corpus_own_counts():
    assert identity(english("reviews")).code == "syntax"
    assert identity(english(ONE_TOPIC, c0_from="sentences")).code == "topic"
    assert identity(result_of(ONE_TOPIC, builtin_vectors(), "corpus")).code == "words"


@pytest.mark.parametrize(("slope", "how"), [(1, "rises"), (-1, "falls"), (0, "flat")])
def test_an_embeddings_c0_is_described_by_its_sentences(slope, how):
    random = np.random.default_rng(0)
    lengths, x = random.integers(2, 20, 200), random.normal(0, 0.3, (200, 16))
    x[:, 0] = 2 + slope * (lengths - 10) / 8
    cosines = cosine_similarity(x, first_singular(x)[None])[:, 0]
    rank = np.argsort(np.argsort(abs(cosines)))
    marks = np.where(rank >= 160, "very", np.where(rank < 40, "hardly", "somewhat"))
    texts = [f"{m} s{i}" + " pad" * n for i, (m, n) in enumerate(zip(marks, lengths, strict=True))]
    result = Result.of(texts, x)
    along, (length, _) = c0_summary.along(result, result.fit.c0), c0_summary.drivers(result)
    assert [row for row, _ in along.ends(2)[0]] == np.argsort(-rank)[:2].tolist()
    assert (along.most[0].word, along.least[0].word) == ("very", "hardly")
    assert length.findings[0].code == how
    assert length.trend.rho == pytest.approx(spearmanr(lengths, abs(cosines))[0], abs=1e-4)


def test_a_band_is_never_a_handful_and_equal_values_stay_together():
    x = np.repeat([1.0, 2, 3, 4], [50, 3, 30, 4])
    found = trend(x, np.arange(87.0))
    assert [set(x[band]) for band in found.bands] == [{1, 2}, {3, 4}]
    assert found.quartiles[0].tolist() == [13, 26, 39]
    x = np.linspace(-1, 1, 400)
    assert trend(x, np.where(x > 0.75, 0.2, 0) - x**2).sign == 0  # a hump is not a rise
    assert trend(np.ones(99), np.arange(99.0)).sign == 0


def test_with_glove_the_words_are_known_ones_and_the_bands_are_real(glove):
    result = english("reviews", glove)
    words = c0_summary.drivers(result)[1].trend
    assert words.x.min() >= 1e-8
    assert min(map(len, words.bands)) >= 25
    farthest = [word for word, _ in words_near(glove, -result.fit.c0, 12, displayable_rows(result))]
    assert all(word.isalpha() and word_frequency(word, "en") > 5e-7 for word in farthest), farthest


def test_c0_settles_as_the_sample_grows():
    result = result_of([*random_sentences(400), "qqq", "!"], RANDOM, RANDOM_COUNTS)
    found = stability(result)
    assert found.sizes.tolist() == [1, 2, 5, 10, 20, 50, 100, len(distinct_rows(result.text)) // 2]
    assert np.median(found.agreement[0]) < ROUGH < STABLE < np.median(found.agreement[-1])
    assert trust(result).tone == "good"


def test_samples_share_no_sentence():
    result = result_of(WORDS[:10], WordVectors(WORDS[:10], np.eye(10)), weighting="none")
    assert_allclose(stability(result).agreement, 0, atol=1e-6)


def test_embeddings_without_a_common_direction_are_not_sent_to_the_language():
    finding = trust(Result.of(None, np.random.default_rng(0).normal(size=(200, 16))))
    assert finding.headline.startswith("No:")
    assert "No one direction stands out" in finding.detail
    assert "language" not in finding.detail


def test_trust_judges_the_c0_in_use():
    few = trust(english("stopwords"))
    assert "is the language's" in few.detail and "take c₀ from" not in few.detail
    assert trust(english("stopwords", c0_from="sentences")).headline.startswith("No: it depends")
    assert "suits" in trust(english("reviews", c0_from="language")).headline
    assert "not the direction" in trust(english(ONE_TOPIC, c0_from="language")).headline
    reviews, dogs = (english(each, c0_from="sentences") for each in ("reviews", ONE_TOPIC))
    assert "suits" in trust(reviews.with_inputs(saved=Input(reviews.fit))).headline
    borrowed = trust(reviews.with_inputs(saved=Input(dogs.fit)))
    assert f"{np.degrees(np.arccos(reviews.fit.c0 @ dogs.fit.c0)):.0f}°" in borrowed.detail
    assert borrowed.tone != "good"


def test_one_topic_raises_a_caution_that_the_languages_c0_answers():
    result = english(ONE_TOPIC, c0_from="sentences")
    (caution,) = find_cautions(result)
    assert caution.code == SHARED_TOPIC.code and caution.remedy == "language c0"
    assert trust(result).code == "one_topic"
    assert c0_summary.size(result).after == pytest.approx(-0.08, abs=0.005)
    remedied = result.with_settings(c0_from="language")
    assert c0_summary.size(remedied).after == pytest.approx(0.80, abs=0.01)
    assert not find_cautions(remedied) and not find_cautions(result.without_removal)


def assert_no_example_is_one_topic(vectors):
    for key in ENGLISH:
        result = english(key, vectors, c0_from="sentences")
        for each in (
            result,
            result.with_settings(a=1e-6),
            result.with_settings(a=1.0),
            result.with_settings(weighting="tfidf"),
        ):
            assert not any(caution.code == SHARED_TOPIC.code for caution in find_cautions(each)), (
                key
            )


def test_no_example_raises_it():
    assert_no_example_is_one_topic(builtin_vectors())


def test_nor_do_long_texts_that_are_alike_only_in_being_english():
    random, pool = np.random.default_rng(0), example_pairs().corpus.sentences
    result = english([" ".join(random.choice(pool, 100)) for _ in range(12)])
    assert c0_summary.size(result.with_settings(c0_from="language")).after > 0.5
    assert not find_cautions(result)


def test_nor_with_glove(glove):
    assert_no_example_is_one_topic(glove)
    assert (
        find_cautions(english(ONE_TOPIC, glove, c0_from="sentences"))[0].code == SHARED_TOPIC.code
    )
    assert english(ONE_TOPIC, glove).c0_from == "language"


def test_the_angles_are_between_each_labels_first_singular_vector():
    result, y = english("captions"), np.array(example("captions").labels)
    x, (found, angles, verdict) = result.without_removal.embed(), by_label(result)
    own = np.array([first_singular(x[y == group.name]) for group in found])
    assert_allclose(np.cos(np.radians(angles)), abs(own @ own.T), atol=1e-5)
    food = next(group for group in found if group.name == "food")
    assert food.kind == "topic" and "food" in dict(food.nearest)
    assert "topical for" in verdict.detail


def test_labels_given_at_random_show_no_difference():
    corpus = example("captions")
    labels = np.random.default_rng(0).permutation(corpus.labels).tolist()
    found = by_label(english(Corpus("", corpus.sentences, labels)))[2]
    assert found.headline == "No clear difference."


@pytest.mark.parametrize("copies", [0, 30])
@pytest.mark.parametrize("settings", [{}, {"c0_from": "language"}, {"removal": "abtt"}])
def test_a_whole_corpus_as_a_group_has_the_c0_of_its_distinct_sentences(settings, copies):
    sentences = [*dict.fromkeys(random_sentences(60))]
    result = result_of(sentences + sentences[:1] * copies, RANDOM, RANDOM_COUNTS, **settings)
    (part,) = groups.by_corpus(result)
    expected = first_singular(result.without_removal.embed()[: len(sentences)])
    assert abs(part.c0() @ expected) == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize(("cosine", "code"), [(0.9897, "steady"), (0.9894, "rough")])
def test_the_verdict_follows_the_cosine_as_it_is_shown(monkeypatch, cosine, code):
    agreement = np.full((1, 10), cosine)
    found = Stability(np.array([150]), agreement, agreement)
    monkeypatch.setattr("sif_core.analysis.trust.stability", lambda _: found)
    assert trust_findings(english("reviews"))[0].code == code


def test_corpora_that_share_no_nearest_word_are_not_called_syntax():
    corpus = example("captions")
    food = [s for s, label in zip(corpus.sentences, corpus.labels, strict=True) if label == "food"]
    finding = by_corpus(english(ONE_TOPIC), english(food))
    assert finding.headline == "Mostly topic."
    assert "mostly topical" in finding.detail and "syntactic" not in finding.detail
    counted = (result_of(each, builtin_vectors(), "corpus") for each in (ONE_TOPIC, food))
    assert by_corpus(*counted).detail.endswith("share 0 of their 8 nearest words.")
    both = by_corpus(english("reviews"), english("captions"))
    assert both.headline == "Mostly syntax."


def test_without_word_vectors_a_labels_c0_is_described_by_its_sentences():
    x, y = indifferent()
    texts = [f"{['red', 'green', 'blue'][label]} number{i}" for i, label in enumerate(y)]
    x[:, 0] = 1
    found, _, verdict = by_label(labelled_result(x, y, texts))
    assert verdict.headline == "Each has a c₀ of its own."
    assert [group.telling for group in found] == [["red"], ["green"], ["blue"]]
    one = labelled_result(x, [0] * len(x))
    assert groups.compare(one, groups.by_label(one))[0] == []


@pytest.mark.parametrize(
    ("degrees", "headline"), [(11, "Nearly one direction."), (25, "Each has a c₀ of its own.")]
)
def test_directions_that_differ_surely_but_little_are_nearly_one(degrees, headline):
    x, y = np.random.default_rng(0).normal(0, 0.01, (200, 8)), np.arange(200) % 2
    x[:, 0] += np.cos(np.radians(degrees * y))
    x[:, 1] += np.sin(np.radians(degrees * y))
    found = by_label(labelled_result(x, y))[2]
    assert (found.headline, f"lie {degrees}° apart" in found.detail) == (headline, True)


def test_trust_in_very_long_sentences_never_reads_them_again(monkeypatch):
    random, words = np.random.default_rng(0), " ".join(example("reviews").sentences).split()
    result = english([" ".join(random.choice(words, 20_000))[:100_000] for _ in range(30)])
    assert result.encoded.n_usable == 30
    monkeypatch.setattr("sif_core.pipeline.sources.count_words", None)
    assert stability(result).sizes.tolist() == [1, 2, 5, 10, 15]
    assert trust(result).headline.startswith("Yes")
