"""Make the GloVe scores that Benchmarks shows at first: `python -m tools.glove_scores VECTORS`.

It also scores the published forms of the methods that the app has only in a changed form, so that
the page can say what each change is worth.
"""

import sys
from collections.abc import Iterator, Sequence

import numpy as np

from sif_core import load_vectors
from sif_core.method.settings import Settings
from sif_core.method.similarity import paired_cosines, unit
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.frequencies import FrequencySource
from sif_paper import datasets, protocols
from sif_paper.evaluation import Predictions, evaluate, five_methods, later_methods, results_for
from sif_paper.protocols import Prepared
from sif_paper.scores import STORED_FILE, STORED_SCALE, Scores

AVERAGE, WEIGHTED = Settings(weighting="none", n_components=0), Settings(n_components=0)


def prepared(vectors: WordVectors, protocol: str) -> list[Prepared]:
    return [protocols.prepare(datasets.load_pairs(n), vectors, protocol) for n in datasets.TWENTY]


def predictions(each: Prepared, embeddings: np.ndarray) -> Predictions:
    return Predictions(each.pairs, paired_cosines(*np.split(embeddings, 2)))


def whitened(x: np.ndarray) -> np.ndarray:
    """Su et al. 2021, with every direction that the sentences span, up to a constant factor."""
    u, lengths, _ = np.linalg.svd(x - x.mean(axis=0, dtype=np.float64), full_matrices=False)
    return u[:, lengths > 1e-6 * lengths[0]]


def all_but_the_top(vectors: WordVectors, k: int = 3) -> WordVectors:
    """Mu and Viswanath 2018: the mean and k principal directions leave the word vectors."""
    centred = vectors.matrix - vectors.matrix.mean(axis=0, dtype=np.float64).astype(np.float32)
    directions = np.linalg.eigh(centred.T @ centred)[1][:, -k:]
    centred -= centred @ directions @ directions.T
    return WordVectors(vectors.words, centred)


def cut_down(vectors: WordVectors) -> WordVectors:
    """Unit length, and only words of letters: what we know to have been done to `psl`'s source."""
    rows = [row for row, word in enumerate(vectors.words) if word.isalpha()]
    return WordVectors(
        [vectors.words[row] for row in rows], np.nan_to_num(unit(vectors.matrix[rows]))
    )


def tfidf_by_occurrences(sets: Sequence[Prepared]) -> list[Predictions]:
    """The authors' code counts a word's occurrences, where their paper counts sentences."""
    everything = protocols.pooled(sets)
    weights = np.log2((len(everything) + 2) / (1 + everything.word_counts()[0]))
    return [predictions(each, each.encoded.embed(weights.astype(np.float32))) for each in sets]


def study(vectors: WordVectors) -> Iterator[tuple[str, list[Predictions]]]:
    sets = prepared(vectors, "paper")
    p: FrequencySource = protocols.authors_p(vectors)
    for name, settings in five_methods(Settings(c0_from="sentences")).items():
        yield f"paper: {name}", evaluate(sets, p, settings)
    yield "paper: TF-IDF by occurrences", tfidf_by_occurrences(sets)

    sets = prepared(vectors, "app")
    p = protocols.frequencies_over(sets, "en")
    for name, settings in {"average": AVERAGE, **later_methods(Settings())}.items():
        yield f"app: {name}", evaluate(sets, p, settings)
    averages = ((each, results_for(each, p, WEIGHTED)[0].embed()) for each in sets)
    yield "app: whitening", [predictions(each, whitened(x)) for each, x in averages]
    yield "app: all but the top", evaluate(prepared(all_but_the_top(vectors), "app"), p, WEIGHTED)
    yield "app: average, cut down", evaluate(prepared(cut_down(vectors), "app"), "en", AVERAGE)


def main(name: str) -> None:
    datasets.download([*datasets.TWENTY, datasets.AUTHORS_COUNTS])
    arrays = {}
    for key, found in study(load_vectors(name)):
        scores = Scores.of(found)
        low, high = scores.interval
        print(f"{key}: {scores.mean:.1f} ({low:.1f} to {high:.1f})", flush=True)
        rows = np.column_stack([scores.r, scores.draws])
        arrays[key] = np.rint(STORED_SCALE * rows).astype(np.int16)
    np.savez_compressed(STORED_FILE, allow_pickle=False, **arrays)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
