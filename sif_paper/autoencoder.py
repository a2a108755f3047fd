"""c₀ by gradient descent: a linear autoencoder with one hidden unit learns the same direction."""

import numpy as np

from sif_core.method.similarity import unit

STEPS = 100


def train(x: np.ndarray, steps: int = STEPS, rate: float = 0.25, seed: int = 0) -> np.ndarray:
    """(steps + 1, d) the decoder's direction, from its random start to the last step.

    The loss is Σ ‖x − decoder · ⟨encoder, x⟩‖² over the rows. There are no biases, so nothing is
    centred. x is scaled to a largest singular value of 1, so that one learning rate suits any data.
    """
    x = x.astype(np.float64) / (np.linalg.norm(x, 2) or 1)
    encoder, decoder = 0.1 * unit(np.random.default_rng(seed).normal(size=(2, x.shape[1])))
    path = [decoder]
    for _ in range(steps):
        hidden = x @ encoder
        to_decoder = decoder * (hidden @ hidden) - hidden @ x
        to_encoder = (hidden * (decoder @ decoder) - x @ decoder) @ x
        encoder, decoder = encoder - rate * to_encoder, decoder - rate * to_decoder
        path.append(decoder)
    return unit(np.array(path))
