"""SIF beside the transformers that followed it: the measurements, and the stored study.

data/today.json and data/today.npz come from `python -m tools.today`. They hold scores on two tasks
(similarity on STS Benchmark, search on CLINC150), and embeddings of our own example sentences.
"""

import json
import time
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from sif_core.analysis.diagnostics import cosine_and_energy
from sif_core.analysis.judgements import Judgements
from sif_core.analysis.retrieval import ndcg_change, rank
from sif_core.analysis.statistics import bootstrap, middle_95
from sif_core.base.corpus import Corpus, Pairs
from sif_core.base.inputs import Input
from sif_core.base.progress import Progress
from sif_core.method.settings import Settings
from sif_core.pipeline.result import Result
from sif_core.pipeline.sources import Source
from sif_paper import DATA
from sif_paper.evaluation import predict, results_for
from sif_paper.protocols import frequencies_over, prepare

WORDS = "glove"  # the code of the one row that is not a transformer
METHODS = Settings().variants() | {
    "abtt": Settings(weighting="none", removal="abtt", n_components=8)
}
WORTHWHILE = 1.0  # points, on either task


@dataclass(frozen=True)
class Gain:
    """A method's change from the average, or from the model's own embedding, in points."""

    gain: float  # the difference between the two scores as they are printed
    low: float  # its 95% interval
    high: float

    @property
    def effect(self) -> str:
        """Return "helps" or "hurts" if the change is clear and worthwhile, or else "little"."""
        if self.low > 0 and self.gain >= WORTHWHILE:
            return "helps"
        return "hurts" if self.high < 0 and self.gain <= -WORTHWHILE else "little"


@dataclass(frozen=True)
class Score(Gain):
    """One method on STS Benchmark. Correlations are × 100, and the gain is in Spearman's ρ."""

    pearson: float
    spearman: float
    unrelated: float  # the mean cosine over all pairs of its sentences, nearly all unrelated
    seconds: float  # of CPU time a sentence, from text to embedding

    @property
    def points(self) -> float:
        return self.spearman


@dataclass(frozen=True)
class SearchScore(Gain):
    """One method on CLINC150. `retrieval.Ranking` defines the figures."""

    points: float  # nDCG@10 × 100
    auc: float
    threshold: float
    rejected: float
    kept_by_old_threshold: float  # the share of the queries in scope


@dataclass(frozen=True, eq=False)
class Measured:
    label: str
    scores: dict[str, Score]  # by method
    share: float  # c₀'s share of the energy on the benchmark, before any weights
    embeddings: dict[str, np.ndarray]  # of the examples, by method
    search: dict[str, SearchScore] = field(default_factory=dict)  # by method


@dataclass(frozen=True)
class Contrast:
    """Two example sentences, and how they are related."""

    kind: str
    same_meaning: bool
    first: str
    second: str


@dataclass(frozen=True, eq=False)
class Study:
    examples: Corpus  # labelled by topic; the contrasts' sentences come last, with no label
    contrasts: list[Contrast]
    n_pairs: int  # in the benchmark
    machine: str
    models: dict[str, Measured]  # by code


def measure(
    label: str, source: Source, examples: Corpus, pairs: Pairs, progress: Progress | None = None
) -> Measured:
    """Embed the examples and score each method. The times hold only if one thread does the work."""
    part, report = len(examples) / (len(examples) + 2 * len(pairs)), progress or (lambda _: None)
    encoded = source.encode(examples.sentences, lambda done: report(done * part))
    shown = Result.of(examples, source).with_inputs(encoding=Input(encoded))
    names = ("average", "WR") if source.has_words else ("average",)
    embeddings = {name: shown.with_settings(METHODS[name]).embed() for name in names}

    start = time.thread_time()
    prepared = prepare(pairs, source, progress=lambda done: report(part + done * (1 - part)))
    encoding = time.thread_time() - start
    p, scores = frequencies_over([prepared], "en"), {}
    plain = results_for(prepared, p, METHODS["average"])
    before = predict(pairs, plain)
    for name, settings in METHODS.items():
        start = time.thread_time()
        results = results_for(prepared, p, settings)
        after = predict(pairs, results)
        seconds = encoding + time.thread_time() - start
        old, new = (bootstrap(each.predicted, pairs.scores, "spearman") for each in (before, after))
        scores[name] = Score(
            _printed_gain(before.r("spearman"), after.r("spearman")),
            *middle_95(new - old),
            after.r("pearson"),
            after.r("spearman"),
            cosine_and_energy(results[0])[0],
            seconds / len(pairs.corpus),
        )
    return Measured(label, scores, float(plain[0].shares(1)[0]), embeddings)


def measure_search(source: Source, documents: Corpus, queries: Corpus) -> dict[str, SearchScore]:
    """Score each method. The weights and c₀ are fitted on the documents alone."""
    judgements = Judgements.of_labels(documents.labels or [], queries.labels or [])
    result, encoded = Result.of(documents, source), source.for_queries().encode(queries.sentences)
    rankings = {}
    for name, settings in METHODS.items():
        fitted = result.with_settings(settings)
        rankings[name] = rank(fitted.embed(), fitted.fit.embed(encoded), judgements)
    before, scores = rankings["average"], {}
    for name, after in rankings.items():
        change = ndcg_change(before, after)
        scores[name] = SearchScore(
            _printed_gain(100 * before.ndcg_at_10, 100 * after.ndcg_at_10),
            100 * change.low,
            100 * change.high,
            100 * after.ndcg_at_10,
            after.auc,
            after.threshold,
            after.rejected,
            after.kept_at(before.threshold),
        )
    return scores


def _printed_gain(before: float, after: float) -> float:
    return round(round(after, 1) - round(before, 1), 1)


def save(study: Study, folder: Path = DATA) -> None:
    facts = {
        "machine": study.machine,
        "n_pairs": study.n_pairs,
        "models": {
            code: {
                "label": each.label,
                "share": each.share,
                "scores": {name: asdict(found) for name, found in each.scores.items()},
                "search": {name: asdict(found) for name, found in each.search.items()},
            }
            for code, each in study.models.items()
        },
        "contrasts": [asdict(contrast) for contrast in study.contrasts],
    }
    rounded = json.loads(json.dumps(facts), parse_float=lambda text: float(f"{float(text):.6g}"))
    (folder / "today.json").write_text(json.dumps(rounded, indent=1) + "\n", encoding="utf-8")
    examples = study.examples
    arrays: dict[str, Any] = {"sentences": examples.sentences, "topics": examples.labels}
    for code, each in study.models.items():
        arrays |= {f"{code} {name}": x.astype(np.float16) for name, x in each.embeddings.items()}
    np.savez_compressed(folder / "today.npz", **arrays)


@cache
def load(folder: Path = DATA) -> Study:
    facts = json.loads((folder / "today.json").read_text(encoding="utf-8"))
    with np.load(folder / "today.npz") as arrays:
        examples = Corpus("Examples", arrays["sentences"].tolist(), arrays["topics"].tolist())
        models = {
            code: Measured(
                each["label"],
                {name: Score(**found) for name, found in each["scores"].items()},
                each["share"],
                {
                    name: arrays[f"{code} {name}"].astype(np.float32)
                    for name in METHODS
                    if f"{code} {name}" in arrays
                },
                {name: SearchScore(**found) for name, found in each["search"].items()},
            )
            for code, each in facts["models"].items()
        }
    contrasts = [Contrast(**each) for each in facts["contrasts"]]
    return Study(examples, contrasts, facts["n_pairs"], facts["machine"], models)
