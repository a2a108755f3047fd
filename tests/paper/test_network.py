import numpy as np
import pytest

from sif_paper import network


@pytest.mark.parametrize(("sides", "projection"), [(1, 0), (2, 4)])
def test_gradients_match_finite_differences(sides, projection):
    rng = np.random.default_rng(0)
    shapes = network.initial_parameters(5, projection, 6, 3, rng)
    parameters = {name: rng.normal(0, 0.5, array.shape) for name, array in shapes.items()}
    x, targets = rng.normal(size=(sides, 7, 5)), rng.dirichlet(np.ones(3), 7)
    _, gradients = network.loss_and_gradients(parameters, x, targets, of_input=True)
    for name, array in (parameters | {"input": x}).items():
        for at in np.ndindex(array.shape):
            array[at] += 1e-6
            above, _ = network.loss_and_gradients(parameters, x, targets)
            array[at] -= 2e-6
            below, _ = network.loss_and_gradients(parameters, x, targets)
            array[at] += 1e-6
            assert gradients[name][at] == pytest.approx((above - below) / 2e-6, abs=1e-8)


def test_worked_by_hand():
    parameters = {
        "projection": np.array([[2.0]]),  # 1, 2 → 2, 4 → the features 8 and 2
        "hidden": np.array([[1.0], [-4.0]]),  # σ(0) = 1/2
        "hidden_bias": np.zeros(1),
        "output": np.array([[0, 2 * np.log(3)]]),
        "output_bias": np.zeros(2),
    }
    x = np.array([[[1.0]], [[2.0]]])
    assert network.probabilities(parameters, x)[0] == pytest.approx([0.25, 0.75])
    assert network.probabilities(parameters, x[::-1])[0] == pytest.approx([0.25, 0.75])
    assert network.loss_and_gradients(parameters, x, np.eye(2)[:1])[0] == pytest.approx(np.log(4))


def test_adam_moves_at_its_rate_under_a_steady_gradient():
    parameters = {"x": np.zeros(2)}
    adam = network.Adam(parameters, rate=0.1, decay=0)
    for _ in range(3):
        adam.step({"x": np.array([50, -0.5])})
    assert parameters["x"] == pytest.approx([-0.3, 0.3], rel=1e-5)
