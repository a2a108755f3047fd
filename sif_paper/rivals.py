"""Training a DAN, an RNN or an LSTM on frozen word vectors (the paper's Tables 2 and 3).

An epoch's parameters are their mean over its steps, as for SIF's head.
"""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn

from sif_core.base.progress import Progress
from sif_core.method.vectors import WordVectors
from sif_core.text.tokens import tokenize
from sif_paper.recipes import Recipe
from sif_paper.rivals_networks import Network
from sif_paper.tasks import Sides

CLIP = 5.0  # the largest norm of a gradient
LONGEST = 200  # words read from a sentence, to bound memory; the paper's sentences have under 60


@dataclass(frozen=True, eq=False)
class Sequences:
    """Sentences as row numbers in a matrix of word vectors. Row 0 is zeros, for padding."""

    table: Tensor  # (words + 1, d)
    words: Tensor  # (longest, sides, examples)
    lengths: Tensor  # (sides, examples); a sentence with no known word is one row of padding

    def batches(self, size: int, rng: np.random.Generator) -> list[np.ndarray]:
        """The examples' positions, in batches of similar length to reduce padding."""
        longest = self.lengths.amax(0).numpy()
        order = np.argsort(longest + rng.uniform(0, 3, len(longest)))
        batches = np.split(order, range(size, len(order), size))
        return [batches[i] for i in rng.permutation(len(batches))]

    def take(self, batch: np.ndarray) -> tuple[Tensor, Tensor]:
        """A network's input."""
        lengths = self.lengths[:, batch]
        words = self.words[: int(lengths.max()), :, batch]
        return nn.functional.embedding(words, self.table), lengths


@dataclass(frozen=True, eq=False)
class Rival:
    """Trains a rival. It has the same two methods as `heads.HeadLearner`."""

    kind: str  # "dan", "rnn" or "lstm"
    recipe: Recipe
    vectors: WordVectors

    def prepare(self, sides: Sides) -> Sequences:
        @cache
        def known(chunk: str) -> list[int]:
            rows = map(self.vectors.find, tokenize(chunk, self.vectors))
            return [row for row in rows if row is not None]

        def read(sentence: str) -> list[int]:
            rows = [row for chunk in sentence.split() for row in known(chunk)][:LONGEST]
            # A DAN adds its words in one order, so that shuffling cannot change the rounding.
            return sorted(rows) if self.kind == "dan" else rows

        sentences = [*map(read, chain(*sides))]
        used, places = np.unique(np.fromiter(chain(*sentences), np.intp), return_inverse=True)
        lengths = np.array([len(sentence) for sentence in sentences])
        words = np.zeros((len(sentences), max(1, lengths.max())), np.int32)
        words[np.arange(words.shape[1]) < lengths[:, None]] = places + 1
        return Sequences(
            torch.from_numpy(np.pad(self.vectors.matrix[used], [(1, 0), (0, 0)])),
            torch.from_numpy(words).T.unflatten(1, (len(sides), -1)),
            torch.from_numpy(lengths).clamp(min=1).view(len(sides), -1),
        )

    def epochs(
        self, sides: Sides, targets: np.ndarray, seed: int, progress: Progress
    ) -> Iterator[tuple[float, Callable[[Sequences], np.ndarray]]]:
        recipe, rng, train = self.recipe, np.random.default_rng(seed), self.prepare(sides)
        sizes = (self.vectors.dimensions, len(sides), targets.shape[1])
        network = Network(self.kind, recipe, *sizes, rng)
        parameters = list(network.parameters())
        adam = torch.optim.Adam(parameters, recipe.rate, fused=True)
        for epoch in range(recipe.epochs):
            mean, total = copy.deepcopy(network), 0.0
            batches = train.batches(recipe.batch, rng)
            with _one_thread():
                for step, batch in enumerate(batches, 1):
                    x, lengths = train.take(batch)
                    if recipe.dropout:  # one mask for each sentence (Gal and Ghahramani 2016)
                        kept = rng.random(x.shape[1:], np.float32) >= recipe.dropout
                        x *= torch.from_numpy(kept) / (1 - recipe.dropout)
                    wanted = torch.from_numpy(targets[batch])
                    loss = nn.functional.cross_entropy(network(x, lengths), wanted)
                    adam.zero_grad()
                    loss.backward()
                    nn.utils.clip_grad_norm_(parameters, CLIP, foreach=True)
                    adam.step()
                    total += loss.item() * len(batch)
                    for average, now in zip(mean.parameters(), parameters, strict=True):
                        average.data.lerp_(now.data, 1 / step)
                    progress((epoch + step / len(batches)) / recipe.epochs)
            yield total / len(targets), partial(_probabilities, mean)


def _probabilities(network: Network, sequences: Sequences) -> np.ndarray:
    batches = sequences.batches(256, np.random.default_rng(0))
    with _one_thread(), torch.no_grad():
        found = torch.cat([network(*sequences.take(batch)).softmax(1) for batch in batches])
    return found.numpy()[np.argsort(np.concatenate(batches))]


@contextmanager
def _one_thread() -> Iterator[None]:
    """Limit torch to one thread: more slow down small products, and change the rounding."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)
