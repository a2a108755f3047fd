"""The lenses and the headline, on cases whose answer is known. None of them needs torch."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sif_core import SIF, diagnose
from sif_core.analysis import identity
from sif_core.analysis.lenses import holding_half, large_coordinates, lenses
from sif_core.fast.layers import Head, Layers, Token
from sif_core.fast.states import TOKEN_COUNTS, TokenStates
from sif_core.pipeline.result import Result
from sif_core.pipeline.sources import Source
from sif_core.store.examples import example
from sif_paper import today_c0

D = 96


def around(direction, n=300, seed=0, length=12):
    noise = np.random.default_rng(seed).normal(size=(n, len(direction)))
    return noise + length * np.asarray(direction) / np.linalg.norm(direction)


def answer(x):
    return diagnose(x).to_dict()["findings"]["identity"]


@pytest.mark.parametrize("d", [16, D, 768])
def test_a_planted_coordinate(d):
    report = diagnose(around(np.eye(d)[7], length=2 * d**0.5))
    found = report.to_dict()
    assert found["findings"]["identity"]["headline"] == "c₀ is mostly one coordinate."
    assert found["lenses"]["finding"].startswith("Coordinate 7 holds")
    assert found["coordinates"][0] == {"index": 7, "share": pytest.approx(1, abs=0.01)}
    assert len(found["coordinates"]) == 10 and report.coordinates["share"].sum() == pytest.approx(1)
    assert report.tokens is report.layers is found["head"] is found["versus"] is None


def test_several_planted_coordinates_are_counted_and_one_among_many_is_not_the_whole():
    assert answer(around(np.eye(16)[:2].sum(axis=0)))["headline"] == "c₀ is mostly two coordinates."
    assert answer(around(1 + 4 * np.eye(D)[3]))["headline"] == "c₀ has one large coordinate."


@pytest.mark.parametrize("direction", [np.ones(D), np.random.default_rng(1).normal(size=384)])
def test_an_even_spread(direction):
    found = answer(around(direction, length=30))
    assert found["headline"] == "c₀ is spread over many coordinates."


@pytest.mark.parametrize(("n", "d"), [(300, D), (3, 384), (12, 384), (300, 3), (30, 30)])
def test_no_common_direction_however_much_chance_gives_the_strongest(n, d):
    for seed in range(5):
        assert answer(np.random.default_rng(seed).normal(size=(n, d)))["code"] == "none"


def test_a_few_rows_can_still_have_a_common_direction():
    assert answer(around(np.ones(384), n=4, length=40))["code"] == "spread"


def test_without_its_large_coordinate_the_rest_is_measured_again():
    x = around(1 + 30 * np.eye(D)[5], n=150, length=40)
    values = np.linalg.svd(np.delete(x, 5, axis=1), compute_uv=False)
    share = values[0] ** 2 / (values**2).sum()
    assert lenses(Result.of(None, x)).without_large == pytest.approx(share, abs=1e-5)


@given(st.lists(st.floats(0, 100), min_size=2, max_size=60).filter(lambda x: sum(x) > 1e-3))
def test_half_is_the_fewest_coordinates_that_hold_it(values):
    shares = np.array(values) / sum(values)
    ranked, half, large = np.sort(shares)[::-1], holding_half(shares), large_coordinates(shares)
    assert ranked[: half - 1].sum() < 0.5 <= ranked[:half].sum() + 1e-8
    assert shares[large].tolist() == ranked[: len(large)].tolist()


def test_a_matrixs_later_direction_has_both_ends_named():
    x = around(np.ones(D), n=60, length=30)
    x[:, :2] += np.linspace(-8, 8, 60)[:, None] * [1, -1]
    texts = [f"{'cold' if i < 15 else 'hot' if i >= 45 else 'mild'} day{i}" for i in range(60)]
    named = identity.identity(Result.of(texts, x), 1)[0].values
    assert sorted(named["positive"] + named["negative"]) == ["cold", "hot"]


@pytest.mark.parametrize(("own", "other"), [("reviews", "captions"), ("captions", "reviews")])
def test_other_text_is_never_the_corpus_itself(own, other):
    sentences = example(own).sentences
    model = SIF(a=1e-4).fit(sentences)
    theirs = SIF(a=1e-4).fit(example(other).sentences).components_[0]
    degrees = np.degrees(np.arccos(model.components_[0] @ theirs))
    found = model.diagnose(sentences).to_dict()["other_text"]
    assert found == {"name": other, "degrees": pytest.approx(degrees, abs=0.01)}


class Planted(Source):
    """One layer whose c₀ is coordinate 0, and a linear head with these weights."""

    noun, has_weights, dimensions, vocabulary, language = "embeddings", False, D, 0, "fr"

    def __init__(self, weights, bias=0):
        p = 1 / np.arange(10, 510)
        words = [f"w{i}" for i in range(500)]
        self.head = Head(
            lambda x: x @ weights.T + bias, words.__getitem__, words, np.arange(500), p, 0
        )

    def encode(self, sentences, progress=None):
        x, none = around(np.eye(D)[0], len(sentences), length=30), np.zeros(len(sentences), int)
        tokens = [Token(f"t{i}", 5, "word") for i in range(6)]
        layers = Layers(np.arange(len(x)), x[None], tokens, x[:6, None] / 40, [], self.head)
        counts = np.zeros(len(x), TOKEN_COUNTS)
        return TokenStates(x, counts, none, none, none[:0], x[:0], 0, 99, (), layers)


LOG_P = np.log(1 / np.arange(10, 510))
RANDOM_HEAD = np.random.default_rng(2).normal(size=(500, D))
READS_FREQUENCY = np.column_stack([3 * LOG_P, RANDOM_HEAD[:, 1:]])


@pytest.mark.parametrize(
    ("source", "code"),
    [
        (Planted(READS_FREQUENCY), "frequency"),
        (Planted(RANDOM_HEAD), "coordinates"),
        (Planted(RANDOM_HEAD, bias=100 * LOG_P), "coordinates"),  # It knows them by itself.
    ],
)
def test_c0_stands_for_frequency_only_if_the_head_gets_that_from_it(source, code):
    found = lenses(Result.of([f"s{i}" for i in range(100)], source))
    assert identity.headline(found).code == code
    assert (identity.about_head(found)[0].code == "frequency") == (code == "frequency")


def test_the_sentences_about_layers_and_other_text_follow_the_numbers():
    minilm, gpt2 = (today_c0.load()[code] for code in ("minilm", "gpt2"))
    assert [each.code for each in identity.about_layers(minilm)] == ["differ", "last"]
    assert [each.code for each in identity.about_layers(gpt2)] == ["alike"]
    for degrees, owner in ((20, "model"), (50, "both"), (80, "corpus")):
        moved = replace(minilm, other_text=minilm.other_text | {"degrees": degrees})
        headline, _, other = identity.summary_of(moved)
        assert other.code == owner and ("topic" in headline.text) == (owner == "corpus")


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ([0.0, 0.0], "The precision is 0.00 in every layer, with and without c₀."),
        ([0.0, 0.25], "by 0.00 to +0.25. The highest is 0.25, in layer 1 after removal."),
    ],
)
def test_the_sentence_about_each_layers_precision_follows_the_numbers(after, expected):
    rows = [{"precision_before": 0.0, "precision_after": score} for score in after]
    (found,) = identity.about_layer_scores(replace(today_c0.load()["gpt2"], layers=rows))
    assert found.text.endswith(expected)
