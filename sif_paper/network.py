"""The networks behind the paper's Table 2, with their gradients written out, and Adam.

    one sentence x:    softmax(output(σ(hidden(x))))
    a pair x₁, x₂:     the same on [h₁ ⊙ h₂, |h₁ − h₂|], where h = x · projection on both sides

The loss is the cross-entropy against a distribution over the classes.
"""

import numpy as np

Parameters = dict[str, np.ndarray]


def initial_parameters(
    inputs: int, projection: int, hidden: int, classes: int, rng: np.random.Generator
) -> Parameters:
    """Small random weights. A `projection` of 0 makes the network for single sentences."""
    layers = {"projection": (inputs, projection)} if projection else {}
    layers |= {"hidden": (2 * projection or inputs, hidden), "output": (hidden, classes)}
    weights = {name: rng.uniform(-1, 1, size) / size[0] ** 0.5 for name, size in layers.items()}
    biases = {"hidden_bias": np.zeros(hidden), "output_bias": np.zeros(classes)}
    return {name: array.astype(np.float32) for name, array in (weights | biases).items()}


def probabilities(parameters: Parameters, x: np.ndarray) -> np.ndarray:
    """(examples, classes) for x of shape (sides, examples, d)."""
    return np.exp(_forward(parameters, x)[-1])


def loss_and_gradients(
    parameters: Parameters, x: np.ndarray, targets: np.ndarray, of_input: bool = False
) -> tuple[float, Parameters]:
    """The mean cross-entropy, and its derivative by every parameter; `of_input` adds that by x."""
    h, features, hidden, log_p = _forward(parameters, x)
    d_logits = (np.exp(log_p) - targets) / len(targets)
    d_hidden = d_logits @ parameters["output"].T * hidden * (1 - hidden)
    gradients = {
        "output": hidden.T @ d_logits,
        "output_bias": d_logits.sum(axis=0),
        "hidden": features.T @ d_hidden,
        "hidden_bias": d_hidden.sum(axis=0),
    }
    if "projection" in parameters:
        d_product, d_distance = np.split(d_hidden @ parameters["hidden"].T, 2, axis=1)
        d_difference = d_distance * np.sign(h[0] - h[1])
        d_h = np.concatenate([d_product * h[1] + d_difference, d_product * h[0] - d_difference])
        gradients["projection"] = np.concatenate(x).T @ d_h
        if of_input:
            gradients["input"] = (d_h @ parameters["projection"].T).reshape(x.shape)
    elif of_input:
        gradients["input"] = (d_hidden @ parameters["hidden"].T)[None]
    return -float((targets * log_p).sum()) / len(targets), gradients


def _forward(parameters: Parameters, x: np.ndarray) -> tuple[np.ndarray, ...]:
    if "projection" in parameters:
        h = x @ parameters["projection"]
        features = np.hstack([h[0] * h[1], np.abs(h[0] - h[1])])
    else:
        h, features = x, x[0]
    before = features @ parameters["hidden"] + parameters["hidden_bias"]
    hidden = (1 + np.tanh(before / 2)) / 2  # the sigmoid, in a form that cannot overflow
    logits = hidden @ parameters["output"] + parameters["output_bias"]
    return h, features, hidden, logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)


class Adam:
    """Kingma and Ba (2015), with weight decay added to the gradient. Steps in place."""

    def __init__(self, parameters: Parameters, rate: float, decay: float) -> None:
        self.parameters, self.rate, self.decay, self.steps = parameters, rate, decay, 0
        self.means = {name: np.zeros_like(array) for name, array in parameters.items()}
        self.squares = {name: np.zeros_like(array) for name, array in parameters.items()}

    def step(self, gradients: Parameters) -> None:
        self.steps += 1
        rate = self.rate * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for name, array in self.parameters.items():
            gradient = gradients[name] + self.decay * array
            mean, square = self.means[name], self.squares[name]
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)
