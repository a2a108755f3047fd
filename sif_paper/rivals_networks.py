"""The paper's rivals as torch modules: an encoder of frozen word vectors, under the paper's head.

Every random draw comes from the caller's generator. torch's own is global, so two runs on
different threads would disturb each other's seeds.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from sif_paper.recipes import Recipe


class DAN(nn.Module):
    """Iyyer et al. 2015: the plain average of the words, through a non-linear layer."""

    def __init__(self, dimensions: int, units: int, rng: np.random.Generator) -> None:
        super().__init__()
        self.layer = _initialised(nn.Linear(dimensions, units), dimensions, rng)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        return torch.tanh(self.layer(x.sum(0) / lengths[:, None]))


class Recurrent(nn.Module):
    """An RNN, or an LSTM with an output gate. The embedding is the state after the last word."""

    def __init__(self, kind: str, dimensions: int, units: int, rng: np.random.Generator) -> None:
        super().__init__()
        self.cell: Any = {"rnn": nn.RNN, "lstm": nn.LSTM}[kind](dimensions, units)
        _initialised(self.cell, units, rng)
        if kind == "rnn":  # start close to a running sum, like the identity RNN of Le et al. 2015
            self.cell.weight_hh_l0.data = 0.9 * torch.eye(units)
            self.cell.weight_ih_l0.data *= 0.3
        else:  # start with the forget gate open, so that early words get a gradient
            self.cell.bias_hh_l0.data[units : 2 * units] += 1

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        states, _ = self.cell(x)  # padded, as packed input cannot use oneDNN's fused kernel
        return states[lengths - 1, torch.arange(len(lengths))]


class Network(nn.Module):
    """An encoder under the head of network.py: from word vectors to logits."""

    def __init__(
        self,
        kind: str,
        recipe: Recipe,
        dimensions: int,
        sides: int,
        classes: int,
        rng: np.random.Generator,
    ) -> None:
        super().__init__()
        sizes = (dimensions, recipe.units)
        self.encoder = DAN(*sizes, rng) if kind == "dan" else Recurrent(kind, *sizes, rng)
        features = sides * recipe.units
        self.hidden = _initialised(nn.Linear(features, recipe.hidden), features, rng)
        self.output = _initialised(nn.Linear(recipe.hidden, classes), recipe.hidden, rng)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """`x` is (longest, sides, examples, d), padded with zeros; `lengths` (sides, examples)."""
        h = self.encoder(x.flatten(1, 2), lengths.flatten()).unflatten(0, lengths.shape)
        features = h[0] if len(h) == 1 else torch.cat([h[0] * h[1], (h[0] - h[1]).abs()], 1)
        return self.output(torch.sigmoid(self.hidden(features)))


def _initialised(layer: nn.Module, fan: int, rng: np.random.Generator) -> nn.Module:
    """torch's usual initial values, uniform within ±1/√fan."""
    for parameter in layer.parameters():
        parameter.data.copy_(torch.from_numpy(rng.uniform(-1, 1, parameter.shape) / fan**0.5))
    return layer
