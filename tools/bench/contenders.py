"""The timed work: `python contenders.py NAME ARGUMENTS`, in each contender's own environment.

Imports and the reading of sentences and word vectors are outside the timing.
"""

import json
import resource
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from time import perf_counter, sleep

import numpy as np


def _lines(path: str) -> list[str]:
    return Path(path).read_text(encoding="utf-8").split("\n")


def ours(sentences_file: str, table_file: str) -> dict[str, float]:
    import wordfreq.numbers  # noqa: F401 (or it would be imported during the timing)

    from sif_core import SIF, WordVectors

    sentences, table = _lines(sentences_file), np.load(table_file)
    model = SIF(WordVectors(table["words"].tolist(), table["matrix"]))
    start = perf_counter()
    model.fit(sentences)
    fitted = perf_counter()
    embeddings = model.transform(sentences)
    done = perf_counter()
    model.set_params(a=1e-4).fit(sentences)
    again = perf_counter() - done
    cold = {"seconds": done - start, "fit": fitted - start, "again": again, "rows": len(embeddings)}
    del embeddings
    return cold | {"warm": _seconds(lambda: SIF(model.vectors).fit_transform(sentences))}


def _seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def output_alone(sentences_file: str, table_file: str) -> dict[str, float]:
    """Fill a new array of the embeddings' size, and compute nothing."""
    shape = len(_lines(sentences_file)), np.load(table_file)["matrix"].shape[1]
    cold, warm = (_seconds(lambda: np.ones(shape, np.float32)) for _ in range(2))
    return {"seconds": cold, "warm": warm}


def model2vec(sentences_file: str, table_file: str) -> dict[str, float]:
    from model2vec import StaticModel
    from tokenizers import Tokenizer

    sentences, width = _lines(sentences_file), np.load(table_file)["matrix"].shape[1]
    tokenizer = Tokenizer.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
    tokenizer.no_padding()
    matrix = np.random.default_rng(0).normal(size=(tokenizer.get_vocab_size(), width))
    model = StaticModel(vectors=matrix.astype(np.float32), tokenizer=tokenizer)
    cold, warm = (_seconds(lambda: model.encode(sentences)) for _ in range(2))
    return {"seconds": cold, "warm": warm}


def read_vectors(reader: str, path: str) -> dict[str, float]:
    import psutil

    if reader == "gensim":
        from gensim.models import KeyedVectors

        load = KeyedVectors.load_word2vec_format
    else:
        import sif_core.readers.vectors.files

        load = sif_core.load_vectors
    memory = psutil.Process().memory_info
    seen = [memory().rss]

    def watch() -> None:
        while True:
            seen.append(memory().rss)
            sleep(0.005)

    if reader != "gensim":  # its parser holds the interpreter, so a watcher would slow it
        threading.Thread(target=watch, daemon=True).start()
    start = perf_counter()
    rows = len(load(path))
    seconds = perf_counter() - start
    return {"seconds": seconds, "rows": rows, "peak": max(seen) / 1e6, "before": seen[0] / 1e6}


def read_embeddings(reader: str, path: str) -> dict[str, float]:
    import pandas as pd

    from sif_core.readers import embeddings

    if reader == "ours":
        found = embeddings.read_embeddings(Path(path))
        x, sentences = found.matrix, found.corpus().sentences
    else:
        frame = pd.read_json(path, lines=True) if path.endswith("jsonl") else pd.read_parquet(path)
        x, sentences = np.stack(frame["embedding"], dtype=np.float32), frame["text"].tolist()
    return {"numbers": x.size, "sentences": len(sentences)}


def _embeddings(rows: int, dimensions: int, share: float) -> np.ndarray:
    """Rows of about unit length: a common direction with that share, and a falling spectrum."""
    x = np.random.default_rng(0).standard_normal((rows, dimensions), dtype=np.float32)
    spread = np.arange(10, 10 + dimensions, dtype=np.float32) ** -0.5
    x *= spread * np.float32((1 - share) ** 0.5 / np.linalg.norm(spread))
    x += np.float32((share / dimensions) ** 0.5)
    return x


def matrix(name: str, share: str, rows: str, dimensions: str) -> dict[str, float]:
    import resource

    from sklearn.decomposition import TruncatedSVD

    from sif_core import CommonComponent

    x = _embeddings(int(rows), int(dimensions), float(share))
    start = perf_counter()
    if name == "ours":
        CommonComponent().fit(x).transform(x)
    else:
        u = TruncatedSVD(1, random_state=0).fit(x).components_
        x - x @ u.T @ u
    seconds, unit = perf_counter() - start, 1 if sys.platform == "darwin" else 1024
    return {"seconds": seconds, "peak": resource.getrusage(0).ru_maxrss * unit / 1e6}


def search(name: str, n_documents: str, n_queries: str, dimensions: str) -> dict[str, float]:
    """The whole report, which ranks four variants; or the four bare matrix products."""
    from sif_core import diagnose

    x = _embeddings(int(n_documents) + int(n_queries), int(dimensions), 0.7)
    documents, queries = np.split(x, [int(n_documents)])
    # Ten documents to a label, and a sixth of the queries out of scope.
    labels = np.arange(len(documents)) // 10
    query_labels = np.random.default_rng(0).integers(1.2 * labels.max(), size=len(queries))
    # Or a hundred judgements for each query.
    asked, random = np.repeat(np.arange(len(queries)), 100), np.random.default_rng(0)
    table = {"query": asked, "document": random.integers(len(documents), size=len(asked))}
    table["grade"] = random.integers(3, size=len(asked))
    start = perf_counter()
    if name == "labels":
        diagnose(documents, None, labels, queries=queries, query_labels=query_labels)
    elif name == "judgements":
        diagnose(documents, queries=queries, judgements=table)
    else:
        cosines = np.empty((1000, len(documents)), dtype=np.float32)
        for block in 4 * np.split(queries, len(queries) // 1000):
            np.matmul(block, documents.T, out=cosines)
    seconds, unit = perf_counter() - start, 1 if sys.platform == "darwin" else 1024
    return {"seconds": seconds, "peak": resource.getrusage(0).ru_maxrss * unit / 1e6}


def model(name: str, model_name: str, sentences_file: str) -> dict[str, float]:
    """The whole report on a transformer, as a page; or sentence-transformers' encoding alone."""
    from sif_core import diagnose_model
    from sif_core.neural.models import load

    sentences, loaded = _lines(sentences_file), load(model_name)
    loaded.encode(sentences[:32])  # The weights are read from the disk on first use.
    start = perf_counter()
    if name == "ours":
        diagnose_model(model_name, sentences, [len(each) % 5 for each in sentences]).to_html()
    else:
        loaded.encode(sentences)
    seconds, unit = perf_counter() - start, 1 if sys.platform == "darwin" else 1024
    return {"seconds": seconds, "peak": resource.getrusage(0).ru_maxrss * unit / 1e6}


def command(folder: str, *words: str) -> dict[str, float]:
    """A whole command. It is started from this small process, as it inherits its parent's peak."""
    start = perf_counter()
    subprocess.run(words, cwd=folder, stderr=subprocess.DEVNULL, check=True)
    seconds, peak = perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return {"seconds": seconds, "peak": peak * (1 if sys.platform == "darwin" else 1024) / 1e6}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
