"""Make the data of the page "Does SIF still matter?": sif_paper/data/today.{json,npz}.

    python -m tools.today PATH/TO/en_core_web_lg-3.8.0

It needs the neural extra, downloads four models (1 GB) and STS Benchmark, and takes about five
minutes on one thread. It prints the table that docs/results.md quotes.
"""

import os
import platform
import re
import sys
from pathlib import Path

from threadpoolctl import threadpool_limits

from sif_core import load_vectors
from sif_core.corpus import Corpus
from sif_core.neural import extra
from sif_core.neural.models import MODELS
from sif_core.neural.transformer import WeightedTransformer
from sif_core.sources import WordSource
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
    head = ["", "c₀'s share", "Mean cosine", *names, "ms a sentence"]
    rows = [head, ["---"] * len(head)]
    for each in study.models.values():
        plain = each.scores["average"]
        found = [f"{s.pearson:.1f} / {s.spearman:.1f}" for s in each.scores.values()]
        cost = f"{1000 * plain.seconds:.2g}"
        rows.append([each.label, f"{each.share:.2f}", f"{plain.unrelated:.2f}", *found, cost])
    return "\n".join(f"| {' | '.join(row)} |".replace("|  |", "| |") for row in rows)


def main(glove: str) -> None:
    extra.require("This tool")
    os.environ |= {"CUDA_VISIBLE_DEVICES": "", "TOKENIZERS_PARALLELISM": "false"}
    import torch

    torch.set_num_threads(1)
    datasets.download([datasets.STSB])
    shown, pairs = examples(), datasets.load_pairs(datasets.STSB)
    with threadpool_limits(1):
        words = WordSource(load_vectors(glove))
        runs = [today.measure("GloVe", words, shown, pairs) for _ in range(5)]  # each is brief
        models = {today.WORDS: min(runs, key=lambda run: run.scores["WR"].seconds)}
        for code, model in MODELS.items():
            print(f"Running {model.name}", file=sys.stderr)
            models[code] = today.measure(model.label, WeightedTransformer.of(model), shown, pairs)
    study = today.Study(shown, CONTRASTS, len(pairs), processor(), models)
    today.save(study)
    print(table(study))


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
