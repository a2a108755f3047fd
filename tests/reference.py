"""Algorithm 1 of Arora, Liang and Ma (2017), loop by loop. It shares no code with the package.

Sentences are split at spaces. `vectors` maps a word to its numbers, and `counts` to its count.
"""

import math

import numpy as np
from scipy.linalg import sqrtm


def word_weights(sentences, vectors, counts, weighting="sif", a=1e-3):
    total = sum(counts.values())
    documents = [set(s.split()) for s in sentences if any(w in vectors for w in s.split())]
    weights = {}
    for word in vectors:
        p = counts.get(word, 0) / total
        if weighting == "sif":
            weights[word] = a / (a + p)
        elif weighting == "usif":
            size = len(counts)
            alpha = sum(n / total > 1 - (1 - 1 / size) ** 11 for n in counts.values()) / size
            worked_out = (1 - alpha) / (alpha * size / 2)
            weights[word] = worked_out / (worked_out / 2 + p)
        elif weighting == "word2vec":
            weights[word] = min(1, math.sqrt(1e-5 / p)) if p else 1
        elif weighting == "tfidf":
            holding = sum(word in document for document in documents)
            weights[word] = math.log((1 + len(documents)) / (1 + holding))
        else:
            weights[word] = 1
    return weights


def averages(sentences, vectors, weights):
    """Step 1. A sentence with no known word stays zero."""
    rows = np.zeros((len(sentences), len(next(iter(vectors.values())))))
    for row, sentence in zip(rows, sentences, strict=True):
        known = [word for word in sentence.split() if word in vectors]
        for word in known:
            row += weights[word] * np.asarray(vectors[word], dtype=float) / len(known)
    return rows


def singular_vectors(rows, k):
    """Step 2, without centring. Each takes the sign of the mean."""
    directions = np.linalg.svd(rows, full_matrices=False)[2][:k]
    for u in directions:
        if u @ rows.mean(axis=0) < 0:
            u *= -1
    return directions


def without(rows, directions):
    """Step 3."""
    rows = rows.copy()
    for u in directions:
        for row in rows:
            row -= u * (u @ row)
    return rows


def later_removal(rows, removal, k):
    """The later methods, from their papers' formulas, on rows that are all usable."""
    centred = rows - rows.mean(axis=0)
    if removal == "abtt":
        return without(centred, singular_vectors(centred, k))
    if removal == "whiten":
        covariance = np.cov(rows.T, bias=True)
        rounding = 1e-6 * np.linalg.norm(rows, 2)  # of float32
        typical = np.trace(covariance) / np.linalg.matrix_rank(centred, rounding)
        return centred @ np.linalg.inv(sqrtm(covariance + typical * np.eye(rows.shape[1])))
    energies = np.linalg.svd(rows, compute_uv=False)[:k] ** 2
    shares = energies / energies.sum() if removal == "piecewise" else np.ones(k)
    parts = zip(shares, singular_vectors(rows, k), strict=True)
    return rows - sum(share * np.outer(rows @ u, u) for share, u in parts)


def algorithm_1(sentences, vectors, counts, weighting="sif", a=1e-3, n_components=1):
    """The embeddings, and the directions that were removed."""
    rows = averages(sentences, vectors, word_weights(sentences, vectors, counts, weighting, a))
    directions = singular_vectors(rows, n_components)
    return without(rows, directions), directions


def cosine(x, y):
    return sum(i * j for i, j in zip(x, y, strict=True)) / (math.hypot(*x) * math.hypot(*y))
