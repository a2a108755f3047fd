"""Make the data of the page Today: sif_paper/data/today.{json,npz}.

    python -m tools.today PATH/TO/en_core_web_lg-3.8.0 [--search-only]

It needs the neural extra, and downloads four models (1 GB), STS Benchmark and CLINC150. With
--search-only, the stored similarity scores and times are kept. It prints the tables that
docs/results.md quotes.
"""

import argparse
import os
import platform
import re
import sys
from dataclasses import replace
from pathlib import Path

from threadpoolctl import threadpool_limits

from sif_core import load_vectors
from sif_core.base.corpus import Corpus
from sif_core.neural import extra
from sif_core.neural.models import MODELS
from sif_core.neural.transformer import WeightedTransformer
from sif_core.pipeline.sources import Source, WordSource
from sif_core.store.examples import example
from sif_paper import datasets, today
from sif_paper.today import Contrast

EACH = 150  # sentences from each set of examples
CONTRASTS = [
    Contrast(
        "Filler added", True, "Rain floods village.", "The rain has flooded all of the village."
    ),
    Contrast("Passive", True, "The dog bit the man.", "The man was bitten by the dog."),
    Contrast("Other words", True, "Prices rose sharply.", "Things became much more expensive."),
    Contrast("Word order", False, "The dog bit the man.", "The man bit the dog."),
    Contrast("Negation", False, "The film was good.", "The film was not good."),
    Contrast("Opposite", False, "Prices rose sharply.", "Prices fell sharply."),
    Contrast(
        "Other topic",
        False,
        "It would be so good if we had a puppy.",
        "It would be so good if we had a bike.",
    ),
]


def examples() -> Corpus:
    sentences, topics = [], []
    for corpus in (example("captions"), example("reviews")):
        sentences += corpus.sentences[:EACH]
        topics += (corpus.labels or [])[:EACH]
    more = dict.fromkeys(text for each in CONTRASTS for text in (each.first, each.second))
    return Corpus("Examples", [*sentences, *more], topics + [""] * len(more))


def processor() -> str:
    described = Path("/proc/cpuinfo")
    found = described.exists() and re.search(r"model name\s*: (.+)", described.read_text())
    return found[1] if found else platform.processor() or platform.machine()


def table(study: today.Study) -> str:
    names = [{"average": "As it comes", "abtt": "`abtt`, 8"}.get(m, m) for m in today.METHODS]
    head = ["", "c₀'s share", "Mean cosine", *names, "ms per sentence"]
    rows = []
    for each in study.models.values():
        plain = each.scores["average"]
        found = [f"{s.pearson:.1f} / {s.spearman:.1f}" for s in each.scores.values()]
        cost = f"{1000 * plain.seconds:.2g}"
        rows.append([each.label, f"{each.share:.2f}", f"{plain.unrelated:.2f}", *found, cost])
    return markdown(head, rows)


def search_table(study: today.Study) -> str:
    head = ["", "As it comes", "W", "R", "WR", "`abtt`, 8", "AUC", "Threshold", "Rejected"]
    rows = []
    for each in study.models.values():
        before, after = vars(each.search["average"]), vars(each.search["R"])
        found = [f"{score.points:.1f}" for score in each.search.values()]
        moved = [
            f"{before[key]:.2f} → {after[key]:.2f}" for key in ("auc", "threshold", "rejected")
        ]
        rows.append([each.label, *found, *moved])
    return markdown(head, rows)


def markdown(head: list[str], rows: list[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(line)} |".replace("|  |", "| |") for line in lines)


def similarity_study(words: Source) -> today.Study:
    datasets.download([datasets.STSB])
    shown, pairs = examples(), datasets.load_pairs(datasets.STSB)
    runs = [today.measure("GloVe", words, shown, pairs) for _ in range(5)]  # Each is brief.
    models = {today.WORDS: min(runs, key=lambda run: run.scores["WR"].seconds)}
    for code, model in MODELS.items():
        print(f"Running {model.name} on STS Benchmark", file=sys.stderr)
        models[code] = today.measure(model.label, WeightedTransformer.of(model), shown, pairs)
    return today.Study(shown, CONTRASTS, len(pairs), processor(), models)


def with_search(study: today.Study, words: Source) -> today.Study:
    datasets.download([datasets.CLINC])
    sources, models = {today.WORDS: words}, {}
    for code, model in MODELS.items():
        sources[code] = WeightedTransformer.of(model)
    for code, source in sources.items():
        print(f"Running {study.models[code].label} on CLINC150", file=sys.stderr)
        scores = today.measure_search(source, *datasets.load_search())
        models[code] = replace(study.models[code], search=scores)
    return replace(study, models=models)


def main(glove: str, search_only: bool) -> None:
    extra.require("This tool")
    os.environ |= {"CUDA_VISIBLE_DEVICES": "", "TOKENIZERS_PARALLELISM": "false"}
    import torch

    torch.set_num_threads(1)
    with threadpool_limits(1):
        words = WordSource(load_vectors(glove))
        study = with_search(today.load() if search_only else similarity_study(words), words)
    today.save(study)
    print(table(study), search_table(study), sep="\n\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("glove")
    parser.add_argument("--search-only", action="store_true")
    main(**vars(parser.parse_args()))
