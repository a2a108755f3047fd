"""The example sentences, written for the project. Their labels and scores are model-labelled."""

from functools import cache

import numpy as np

from sif_core.base.corpus import Corpus, Pairs
from sif_core.store.builtin import DATA

ENGLISH = {
    "topics": "Four topics, three phrasings",
    "stopwords": "Stop words",
    "negation": "Negation and antonyms",
    "order": "Word order",
    "captions": "Photo captions",
    "reviews": "Customer reviews",
}
# Counterparts of the first example. They need vectors of their own language.
EXAMPLES = ENGLISH | {"topics-zh": "Four topics: 中文", "topics-de": "Four topics: Deutsch"}


@cache
def example(key: str) -> Corpus:
    labels, sentences = _columns(key)
    return Corpus(EXAMPLES[key], sentences, labels)


@cache
def example_pairs() -> Pairs:
    left, right, scores = _columns("pairs")
    return Pairs("Illustrative pairs", left, right, np.array(scores, dtype=float))


def _columns(key: str) -> list[list[str]]:
    lines = (DATA / "examples" / f"{key}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return [list(column) for column in zip(*(line.split("\t") for line in lines), strict=True)]
