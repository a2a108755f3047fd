from dataclasses import replace

import numpy as np
import pytest

from sif_core.errors import SIFError
from sif_core.method.vectors import WordVectors
from sif_core.paper.heads import train_head
from sif_core.paper.tasks import Examples, Recipe, Task, load_task, own_task

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture
def sentiment():
    """w1 is good and w2 is bad, whatever comes with them."""
    texts = [f"{'not ' * (i < 5)}w{word} w{i}" for i in range(3, 33) for word in (1, 2)]
    examples = Examples((texts,), np.array([1, 0] * 30))
    recipe = Recipe(a=1e-2, projection=0, hidden=8, epochs=15, batch=10, rate=0.05, decay=0)
    return Task("toy", examples, examples, examples, np.arange(2), "accuracy", recipe)


def test_a_score_becomes_a_distribution_whose_mean_it_is(sentiment):
    task = replace(sentiment, levels=np.linspace(1, 5, 5), measure="pearson")
    targets = task.targets(np.array([3.6, 1, 5]))
    assert targets == pytest.approx(np.array([[0, 0, 0.4, 0.6, 0], np.eye(5)[0], np.eye(5)[4]]))
    assert task.decide(targets) == pytest.approx([3.6, 1, 5])


def test_it_learns_and_scores_typed_sentences(sentiment, toy, toy_p):
    seen = []
    head = train_head(sentiment, toy, toy_p, on_epoch=seen.append)
    assert seen == head.curve
    assert [epoch.number for epoch in seen] == list(range(1, 16))
    assert seen[-1].loss < seen[0].loss / 2
    assert head.test_score > 95
    good, bad, unknown = head.probabilities(["W1!", "w2", "zzz"])[:, 1]
    assert good > 0.9 > 0.1 > bad
    assert np.isnan(unknown)


def test_the_best_epoch_is_kept_not_the_last(sentiment, toy, toy_p):
    contrary = replace(sentiment.dev, answers=1 - sentiment.dev.answers)
    head = train_head(replace(sentiment, dev=contrary, test=contrary), toy, toy_p)
    assert head.test_score == head.best.dev_score == max(e.dev_score for e in head.curve)
    assert head.best.dev_score > head.curve[-1].dev_score


def test_training_depends_on_the_seed_and_never_on_the_test_set(sentiment, toy, toy_p):
    other = replace(sentiment, test=Examples((["w9"],), np.array([0])))
    first, second = (train_head(task, toy, toy_p) for task in (sentiment, other))
    assert first.curve == second.curve != train_head(sentiment, toy, toy_p, seed=1).curve
    assert (first.probabilities(["w1"]) == second.probabilities(["w1"])).all()
    assert second.negated_score() == (pytest.approx(np.nan, nan_ok=True), 0)


def test_the_negation_experiment(sentiment, toy, toy_p):
    plain, restored = (train_head(sentiment, toy, toy_p, negations=on) for on in (False, True))
    assert plain.encoder.weights[toy.find("not")] < 0.2
    assert restored.encoder.weights[toy.find("not")] == 1
    marked = replace(plain, test_predictions=np.array([1, 0, 1, 1] + [0] * 56))
    assert marked.negated_score() == (75, 4)


def test_a_dimension_that_never_varies(sentiment, toy, toy_p):
    padded = WordVectors(toy.words, np.pad(toy.matrix, [(0, 0), (0, 1)]))
    assert train_head(sentiment, padded, toy_p).test_score > 95


def test_own_pairs_on_any_scale(toy, toy_p, toy_pairs):
    pairs = toy_pairs(400)
    task = own_task(replace(pairs, scores=200 * pairs.scores - 300))
    splits = (task.train, task.dev, task.test)
    assert [len(split) for split in splits] == [240, 80, 80]
    assert sorted(s for split in splits for s in split.sides[0]) == sorted(pairs.left)
    assert task.test.sides == own_task(pairs).test.sides != own_task(pairs, seed=1).test.sides
    head = train_head(task, toy, toy_p)
    assert head.test_score > 60
    assert -300 <= head.test_predictions.min() < head.test_predictions.max() <= 700


def test_what_cannot_be_trained(toy_pairs):
    with pytest.raises(SIFError, match=r"at least 50 .* has 49"):
        own_task(toy_pairs(49))
    with pytest.raises(SIFError, match="scores that differ"):
        own_task(replace(toy_pairs(50), scores=np.ones(50)))
    with pytest.raises(SIFError, match="No word of toy has a vector"):
        train_head(own_task(toy_pairs(50)), WordVectors(["zzz"], [[1]]), np.zeros(1))
    with pytest.raises(SIFError, match="choose from SICK-similarity"):
        load_task("SICK")
