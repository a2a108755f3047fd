"""DAN, RNN and LSTM."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, softmax

from sif_core.pipeline.result import Result
from sif_paper import network, recipes
from sif_paper.recipes import Recipe
from sif_paper.tasks import Examples, Task
from sif_paper.training import ENCODERS, train

pytestmark = pytest.mark.neural
RIVALS = ("dan", "rnn", "lstm")


@pytest.fixture
def order(monkeypatch):
    """Does w1 come before w2? Both classes hold the same words."""
    for code in RIVALS:
        monkeypatch.setitem(recipes.FOR_SENTENCES, code, Recipe(16, 10, 20, 0.02, 8, dropout=0.05))
    rng = np.random.default_rng(0)

    def examples(n):
        words = [["w1", "w2", *rng.choice(["the", "a", "w3"], rng.integers(3))] for _ in range(n)]
        words = [list(rng.permutation(each)) for each in words]
        answers = np.array([each.index("w1") < each.index("w2") for each in words], int)
        return Examples(([" ".join(each) for each in words],), answers)

    return Task("sentiment", "order", *map(examples, (400, 100, 200)), np.arange(2), "accuracy")


@pytest.mark.parametrize("code", ["rnn", "lstm"])
def test_a_recurrent_encoder_learns_order_unless_it_is_shuffled(code, order, toy):
    given = Result.of([], toy, "zipf")
    assert train(order, ENCODERS[code], given).run.test > 95
    assert train(order, ENCODERS[code], given, shuffle=True).run.test < 65


def test_a_dan_cannot_and_shuffling_changes_no_digit(order, toy):
    given = Result.of([], toy, "zipf")
    ordered, shuffled = (train(order, ENCODERS["dan"], given, shuffle=on) for on in (False, True))
    assert ordered.run.test < 65
    assert (ordered.probabilities(["w1 a w2"]) == shuffled.probabilities(["w2 w1 a"])).all()


def test_a_seed_gives_one_result_even_beside_other_runs(order, toy):
    def answer(seed):
        trained = train(order, ENCODERS["lstm"], Result.of([], toy, "zipf"), seed=seed)
        return trained.probabilities(["w1 w2"]).tolist()

    with ThreadPoolExecutor(3) as pool:
        first, again, other = pool.map(answer, (0, 0, 1))
    assert first == again != other


def encode_by_hand(code, weights, x):
    if code == "dan":
        return np.tanh(weights["layer.weight"] @ x.mean(axis=0) + weights["layer.bias"])
    h = c = np.zeros(5)
    for word in x:
        z = weights["cell.weight_ih_l0"] @ word + weights["cell.weight_hh_l0"] @ h
        z += weights["cell.bias_ih_l0"] + weights["cell.bias_hh_l0"]
        if code == "rnn":
            h = np.tanh(z)
        else:
            enter, forget, new, leave = np.split(z, 4)
            c = expit(forget) * c + expit(enter) * np.tanh(new)
            h = expit(leave) * np.tanh(c)
    return h


@pytest.mark.parametrize("code", RIVALS)
def test_a_padded_batch_matches_the_equations_under_the_sif_head(code, toy):
    from sif_paper.rivals import Rival
    from sif_paper.rivals_networks import Network

    recipe = Recipe(units=5, epochs=1, batch=2, rate=0, hidden=4)
    model = Network(code, recipe, toy.dimensions, 2, 3, np.random.default_rng(0))
    sides = (["w1 zzz w2, w3 w1", "a", "qqq"], ["w4", "don't w5", "the w6"])
    tokens = ([["w1", "w2", "w3", "w1"], ["a"], []], [["w4"], ["do", "n't", "w5"], ["the", "w6"]])
    weights = {name: value.numpy() for name, value in model.encoder.state_dict().items()}

    def encode(words):
        x = toy.matrix[[toy.find(word) for word in words]] if words else np.zeros((1, 12))
        return encode_by_hand(code, weights, x)

    head = {"projection": np.eye(5)}
    for name in ("hidden", "output"):
        matrix, bias = (each.detach().numpy() for each in getattr(model, name).parameters())
        head |= {name: matrix.T, f"{name}_bias": bias}
    expected = network.probabilities(head, np.array([[*map(encode, side)] for side in tokens]))
    logits = model(*Rival(code, recipe, toy).prepare(sides).take(np.arange(3))).detach().numpy()
    assert softmax(logits, axis=1) == pytest.approx(expected, abs=1e-6)


def test_typed_text_that_is_unknown_or_endless(order, toy):
    short = replace(order, train=order.dev)
    trained = train(short, ENCODERS["lstm"], Result.of([], toy, "zipf"))
    assert np.isnan(trained.probabilities(["zzz"])).all()
    assert trained.probabilities(["w1 " * 100_000]).sum() == pytest.approx(1)
