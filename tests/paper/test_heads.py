"""Training, with the encoders that need no torch."""

from dataclasses import replace

import numpy as np
import pytest

from sif_core import SIF
from sif_core.base.errors import SIFError
from sif_core.fast.counts import count_words
from sif_core.method.settings import Settings
from sif_core.method.vectors import WordVectors
from sif_core.neural import extra
from sif_core.pipeline.result import Result
from sif_paper.heads import WordWeights
from sif_paper.recipes import FOR_SENTENCES, Recipe
from sif_paper.tasks import Examples, Task, load_task, own_task
from sif_paper.training import ENCODERS, RESTORED, train

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
SIF_HEAD, LEARNED = ENCODERS["sif"], ENCODERS["learned"]


@pytest.fixture
def given(toy, toy_p):
    return Result.of([], toy, dict(zip(toy.words, toy_p, strict=True)))


@pytest.fixture
def sentiment(monkeypatch):
    """w1 is good and w2 is bad, whatever comes with them."""
    texts = [f"{'not ' * (i < 5)}w{word} w{i}" for i in range(3, 33) for word in (1, 2)]
    examples = Examples((texts,), np.array([1, 0] * 30))
    recipe = Recipe(a=1e-2, units=0, hidden=8, epochs=15, batch=10, rate=0.05, decay=0)
    monkeypatch.setitem(FOR_SENTENCES, "sif", recipe)
    return Task("sentiment", "toy", examples, examples, examples, np.arange(2), "accuracy")


def test_a_score_becomes_a_distribution_whose_mean_it_is(sentiment):
    task = replace(sentiment, levels=np.linspace(1, 5, 5), measure="pearson")
    targets = task.targets(np.array([3.6, 1, 5]))
    assert targets == pytest.approx(np.array([[0, 0, 0.4, 0.6, 0], np.eye(5)[0], np.eye(5)[4]]))
    assert task.decide(targets) == pytest.approx([3.6, 1, 5])


def test_an_accuracys_margin(sentiment):
    predicted = np.arange(100) < 80
    assert sentiment.margin(predicted, np.ones(100)) == pytest.approx(1.96 * 4)  # √(80·20/100)


def test_it_learns_and_scores_typed_sentences(sentiment, given):
    scores, done = [], []
    trained = train(sentiment, SIF_HEAD, given, on_epoch=scores.append, progress=done.append)
    assert scores == trained.run.curve and len(scores) == 15
    assert done == pytest.approx(np.arange(1, 91) / 90)
    assert trained.run.test > 95 and trained.run.moved == []
    good, bad, unknown = trained.probabilities(["W1!", "w2", "zzz"])[:, 1]
    assert good > 0.9 > 0.1 > bad
    assert np.isnan(unknown)


def test_the_heads_inputs_are_sifs_at_its_own_a_whatever_was_given(sentiment, given, toy):
    trained = train(sentiment, SIF_HEAD, given.with_settings(Settings(1e-5, "tfidf", 3)))
    model = SIF(toy, given.inputs.frequencies.value, a=1e-2, n_components=0)
    x = model.fit_transform(sentiment.train.sides[0])
    assert trained.model.mean == pytest.approx(x.mean(axis=0), abs=1e-6)
    assert trained.model.spread == pytest.approx(x.std(axis=0), abs=1e-6)


def test_the_best_epoch_is_kept_not_the_last(sentiment, given):
    contrary = replace(sentiment.dev, answers=1 - sentiment.dev.answers)
    run = train(replace(sentiment, dev=contrary, test=contrary), SIF_HEAD, given).run
    assert run.test == run.dev == max(run.curve) > run.curve[-1]
    assert len(run.wrong) == round(60 * (1 - run.test / 100))


@pytest.mark.parametrize("encoder", [SIF_HEAD, LEARNED])
def test_training_depends_on_the_seed_and_never_on_the_test_set(encoder, sentiment, given):
    def answer(task, **options):
        return train(task, encoder, given, **options).probabilities(["w1 w5"]).tolist()

    other = replace(sentiment, test=Examples((["w9"],), np.array([0])))
    assert answer(sentiment) == answer(other) != answer(sentiment, seed=1)


@pytest.mark.parametrize("encoder", [SIF_HEAD, LEARNED])
def test_shuffling_changes_no_digit_of_an_average(encoder, given, toy_pairs):
    task = own_task(toy_pairs(60))
    before, after = task.test.sides[1], task.shuffled(0).test.sides[1]
    assert before != after
    assert [sorted(s.split()) for s in before] == [sorted(s.split()) for s in after]
    ordered, shuffled = (train(task, encoder, given, shuffle=on).run for on in (False, True))
    assert (ordered.curve, ordered.test) == (shuffled.curve, shuffled.test)


def test_a_shuffle_tells_nothing_of_the_order():
    examples = Examples((["a b"] * 1000,), np.zeros(1000))
    assert 450 < examples.shuffled(np.random.default_rng(0)).sides[0].count("a b") < 550


def test_restoring_negations(sentiment, given, toy):
    plain, restored = (train(sentiment, each, given).model for each in (SIF_HEAD, RESTORED))
    assert plain.weights[toy.find("not")] < 0.2
    assert restored.weights[toy.find("not")] == 1


def test_learning_raises_the_weights_of_the_words_that_decide(sentiment, given, toy):
    rng, noise = np.random.default_rng(0), [f"w{i}" for i in range(3, 33)]
    texts = [" ".join([f"w{1 + i % 2}", *rng.choice(noise, 6)]) for i in range(400)]
    parts = (texts[:200], texts[200:300], texts[300:])
    splits = (Examples((part,), np.array([1, 0] * (len(part) // 2))) for part in parts)
    task = Task("sentiment", "noisy", *splits, np.arange(2), "accuracy")
    trained = train(task, LEARNED, given)
    assert trained.run.test > 95 > 85 > train(task, SIF_HEAD, given).run.test
    start = given.with_settings(a=1e-2).weights
    factors = dict(zip(toy.words, trained.model.weights / start, strict=True))
    assert trained.run.moved[0].word in ("w1", "w2")  # the one's absence tells of the other
    assert factors[trained.run.moved[0].word] > 2 > 1 > np.mean([factors[word] for word in noise])
    for word, before, after in trained.run.moved:
        assert (before, after) == (start[toy.find(word)], trained.model.weights[toy.find(word)])
    assert trained.model.weights[toy.find("w0")] == start[toy.find("w0")]  # it was never seen


def test_the_weights_gradient_matches_finite_differences(toy):
    rng, rows = np.random.default_rng(0), np.array([2, 0, 2])
    counts = count_words(["w1 w1 the", "a", "w2 the"], toy)
    words = WordWeights(counts, rng.uniform(0.1, 1, len(toy)))
    words.gain += rng.normal(size=4)
    assert words.averages(rows) == pytest.approx(counts.embed(words.all_weights())[rows], abs=1e-5)
    slope = rng.normal(size=(3, toy.dimensions))
    for i, derivative in enumerate(words.gradient(rows, slope)):
        losses = []
        for step in (0.01, -0.02):
            words.gain[i] += step
            losses.append(np.sum(slope * words.averages(rows)))
        words.gain[i] += 0.01
        assert derivative == pytest.approx((losses[0] - losses[1]) / 0.02, abs=1e-3)


def test_a_dimension_that_never_varies(sentiment, given, toy):
    padded = WordVectors(toy.words, np.pad(toy.matrix, [(0, 0), (0, 1)]))
    assert (
        train(sentiment, SIF_HEAD, Result.of([], padded, given.inputs.frequencies.value)).run.test
        > 95
    )


def test_own_pairs_on_any_scale(given, toy, toy_pairs):
    pairs = toy_pairs(400)
    task = own_task(replace(pairs, scores=200 * pairs.scores - 300))
    splits = (task.train, task.dev, task.test)
    assert sorted(s for split in splits for s in split.sides[0]) == sorted(pairs.left)
    assert task.test.sides == own_task(pairs).test.sides != own_task(pairs, seed=1).test.sides
    trained = train(task, SIF_HEAD, given)
    assert trained.run.examples == (240, 80, 80) and trained.run.test > 60
    predicted = task.decide(trained.probabilities(*task.test.sides))
    assert -300 <= predicted.min() < predicted.max() <= 700
    left, right = task.test.sides
    x = SIF(toy, given.inputs.frequencies.value).fit_transform(left + right)
    cosines = np.vecdot(*np.split(x / np.linalg.norm(x, axis=1, keepdims=True), 2))
    expected = 100 * np.corrcoef(cosines, task.test.answers)[0, 1]
    assert trained.untrained == pytest.approx(expected, abs=1e-3)


def test_what_cannot_be_trained(given, toy_pairs, monkeypatch):
    with pytest.raises(SIFError, match=r"at least 50 .* has 49"):
        own_task(toy_pairs(49))
    with pytest.raises(SIFError, match="scores that differ"):
        own_task(replace(toy_pairs(50), scores=np.ones(50)))
    with pytest.raises(SIFError, match="No word of toy has a vector"):
        train(own_task(toy_pairs(50)), SIF_HEAD, Result.of([], WordVectors(["zzz"], [[1]])))
    with pytest.raises(SIFError, match="choose from relatedness"):
        load_task("SICK")
    monkeypatch.setattr(extra, "installed", lambda: False)
    with pytest.raises(SIFError, match="Training the LSTM needs the neural extra"):
        train(own_task(toy_pairs(50)), ENCODERS["lstm"], given)
