"""Labelled embeddings on which the effect of removing c₀ is known. Axis 0 is c₀ in each."""

import numpy as np

from sif_core.base.corpus import Corpus
from sif_core.method.settings import Settings
from sif_core.pipeline.result import Result


def helped(seed=0, n=300, labels=3):
    """c₀ is loud, and its amount has nothing to do with the labels."""
    random, y = np.random.default_rng(seed), np.arange(n) % labels
    x = 1.5 * np.eye(24)[1 + y] + random.normal(0, 0.4, (n, 24))
    x[:, 0] = np.exp(random.normal(1.5, 1.5, n)) * random.choice([-1, 1], n, p=[0.3, 0.7])
    return x, y


def hurt(seed=0, n=300):
    """The two labels differ along c₀ and in nothing else."""
    y = np.arange(n) % 2
    x = np.random.default_rng(seed).normal(0, 0.4, (n, 24))
    x[:, 0] += 6 * y - 2
    return x, y


def indifferent(seed=0, n=300):
    """Every row has the same length, and the same amount of c₀: no neighbour can change."""
    y = np.arange(n) % 3
    x = np.eye(24)[1 + y] + np.random.default_rng(seed).normal(0, 0.4, (n, 24))
    x[:, 0] = 0
    x -= x.mean(axis=0)
    x /= np.linalg.norm(x, axis=1, keepdims=True)
    x[:, 0] = 3
    return x, y


def labelled_result(x, y, sentences=None, **settings):
    corpus = Corpus("", sentences or [""] * len(x), [str(label) for label in y])
    return Result.of(corpus, x, settings=Settings(**settings))


def search_case(data=lambda seed, n: helped(seed, n, labels=6), seed=0):
    """Documents, their labels, queries and theirs. The last 30 queries are out of scope."""
    x, y = data(seed, 420)
    asked, queries = y[300:].astype("U4"), x[300:]
    strays = queries[:30].copy()
    strays[:, 1:] = np.roll(strays[:, 1:], 8, axis=1)
    return (
        x[:300],
        y[:300].astype(str),
        np.vstack([queries, strays]),
        np.append(asked, ["none"] * 30),
    )


def model_rows(n, share, model=0, seed=0, dimensions=256):
    """Unit rows, as from a model whose c₀ holds about this share of their energy."""
    c0 = np.random.default_rng([1, model]).normal(size=dimensions)
    noise = np.random.default_rng([2, model, seed]).normal(size=(n, dimensions))
    x = np.sqrt(share) * c0 + np.sqrt(1 - share) * noise
    return np.float32(x / np.linalg.norm(x, axis=1, keepdims=True))
