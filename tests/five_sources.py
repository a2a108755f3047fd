"""About 10,000 real, labelled sentences from five sources, built from the benchmark files.

The files may not be redistributed, so a test that uses this needs the `mirror` fixture.
"""

import csv

from sif_core.base.corpus import Corpus
from sif_paper import datasets

PAIR_SETS = {
    "headlines": ("STS13-headlines", "STS14-headlines"),
    "forums": ("STS14-deft-forum", "STS15-answers-forums"),
    "captions": ("STS14-images", "STS15-images"),
    "tweets": (datasets.TWITTER,),
}
SOURCES = (*PAIR_SETS, "reviews")


def five_sources():
    """Distinct sentences, sorted by source. The sets are fetched into SIF_HOME if need be."""
    datasets.download([datasets.SST, *(name for names in PAIR_SETS.values() for name in names)])
    source_of = {
        sentence: source
        for source, names in PAIR_SETS.items()
        for name in names
        for sentence in datasets.load_pairs(name).corpus.sentences
    }
    source_of |= dict.fromkeys(datasets.load_sentiment()[0], "reviews")
    return Corpus("five sources", list(source_of), list(source_of.values()))


def write_five_sources(path):
    """Write them as a CSV file with the columns `sentence` and `label`, and return its path."""
    corpus = five_sources()
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = zip(corpus.sentences, corpus.labels, strict=True)
        csv.writer(file).writerows([("sentence", "label"), *rows])
    return path
