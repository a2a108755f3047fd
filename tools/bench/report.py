"""The analysis of labelled sentences: `report`, the page's verdict, a search, a model."""

import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from sklearn.neighbors import NearestNeighbors

from sif_core.analysis.benefit import Benefit
from sif_core.base.corpus import Corpus
from sif_core.neural import extra
from sif_core.neural.models import MODELS
from sif_core.pipeline.result import Result
from tools.bench.inputs import sentences_file, wide_vectors
from tools.bench.measure import Contender, race, whole_command
from tools.driving import APP


def _labelled(scratch: Path, n: int) -> Corpus:
    """Five labels of about equal size. What they mean has no bearing on the time."""
    sentences = sentences_file(scratch, n).read_text(encoding="utf-8").split("\n")
    return Corpus("", sentences, ["abcde"[len(sentence) % 5] for sentence in sentences])


def report(scratch: Path) -> Iterator[str]:
    vectors, corpus, table = wide_vectors(), _labelled(scratch, 10**5), scratch / "labelled.csv"
    pd.DataFrame({"sentence": corpus.sentences, "label": corpus.labels}).to_csv(table, index=False)
    with (scratch / "wide.bin").open("wb") as file:
        file.write(f"{len(vectors)} {vectors.dimensions}\n".encode())
        for word, row in zip(vectors.words, vectors.matrix, strict=True):
            file.write(f"{word} ".encode() + row.tobytes() + b"\n")
    flags = ["--vectors", file.name, "--label", "label", "--out", str(scratch / "report.html")]
    [whole] = race(whole_command([*APP, "report", table, *flags]))
    seconds, peak = whole["seconds"], whole["peak"]
    yield f"report on {len(corpus):,} labelled sentences: {seconds:.1f} s; peak {peak:.0f} MB"

    result = Result.of(_labelled(scratch, 9000), vectors)
    x, start = result.embed(), time.perf_counter()
    scored = Benefit(result)
    headline, verdict = scored.verdict()[0].headline, time.perf_counter() - start
    assert headline and all(measure.variants for measure in scored.measures)
    variants, start = time.perf_counter() - start, time.perf_counter()
    NearestNeighbors(n_neighbors=10, metric="cosine").fit(x).kneighbors()
    yield (
        f"9,000 sentences: the verdict in {verdict:.1f} s, and four variants in {variants:.1f} s; "
        f"scikit-learn's neighbours of one variant take {time.perf_counter() - start:.1f} s"
    )


def search(_: Path) -> Iterator[str]:
    shape = ("100000", "10000", "768")
    names = ("labels", "judgements", "products")
    *found, bare = race(*(Contender(["search", name, *shape]) for name in names), runs=1)
    for ours, given in zip(found, ("labels", "a million judgements"), strict=True):
        yield (
            f"diagnose, 10,000 queries against 100,000 x 768, with {given}: {ours['seconds']:.1f} "
            f"s; the four bare products {bare['seconds']:.1f} s; "
            f"{ours['seconds'] / bare['seconds']:.2f} times; peak {ours['peak']:.0f} MB"
        )


def model(scratch: Path) -> Iterator[str]:
    if not extra.installed():
        yield f"skipped: it needs `{extra.COMMAND}`"
        return
    arguments = MODELS["bert"].name, sentences_file(scratch, 2000)
    ours, bare = race(
        *(Contender(["model", name, *arguments]) for name in ("ours", "encode")), runs=1
    )
    yield (
        f"diagnose_model, 2,000 labelled sentences with BERT: {ours['seconds']:.1f} s; encoding "
        f"alone {bare['seconds']:.1f} s; {ours['seconds'] / bare['seconds']:.2f} times; peak "
        f"{ours['peak']:.0f} MB, which is {ours['peak'] - bare['peak']:.0f} MB more"
    )
