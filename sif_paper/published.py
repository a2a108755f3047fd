"""The figures printed in Arora, Liang and Ma (ICLR 2017), from data/published.csv.

Tables 1, 5 and 6 hold Pearson's r × 100: by year, by set, and by set for the four variants.
Table 2 holds the supervised results, and Table 3 the effect of word order on RNNs and LSTMs.
The paper's yearly means include two sets that we leave out, so compare with `mean`, not Table 1.
"""

import csv
import math
from collections.abc import Iterable, Sequence
from functools import cache
from statistics import fmean

from sif_paper import DATA

PAPER_URL = "https://openreview.net/forum?id=SyK00v5xx"
C0_WORDS = ("just", "when", "even", "one", "up", "little", "way", "there", "while", "but")  # SICK
GLOVE_METHODS = {  # our name for a method → the paper's
    "average": "avg-GloVe",
    "TF-IDF": "tfidf-GloVe",
    "W": "GloVe+W",
    "R": "GloVe+R",
    "WR": "GloVe+WR",
}
PSL_METHODS = {"average": "avg-PSL", "W": "PSL+W", "R": "PSL+R", "WR": "PSL+WR"}

Table = dict[str, dict[str, float]]  # task → method → figure, both in the paper's order


def counterparts(vectors: str) -> dict[str, str]:
    """Our methods → the published ones to set beside them: PSL's for `psl`, or else GloVe's."""
    return PSL_METHODS if vectors == "psl" else GLOVE_METHODS


@cache
def table(number: int) -> Table:
    """Table 1, 2, 3, 5 or 6. A cell that the paper leaves blank is absent."""
    found: Table = {}
    for row in csv.DictReader((DATA / "published.csv").read_text(encoding="utf-8").splitlines()):
        if row["table"] == f"table{number}":
            found.setdefault(row["task"], {})[row["method"]] = float(row["value"])
    return found


def methods(number: int) -> list[str]:
    """A table's columns."""
    return list(dict.fromkeys(method for row in table(number).values() for method in row))


def similarity(name: str, method: str) -> float:
    """A method's r on one set, from Table 5 or 6; NaN if the paper gives none."""
    by_set, by_variant = table(5).get(name, {}), table(6).get(name, {})
    return by_set.get(method, by_variant.get(method, math.nan))


def mean(names: Sequence[str], method: str) -> float:
    """A method's mean r over exactly these sets; NaN if the paper lacks any of them."""
    return fmean(similarity(name, method) for name in names) if names else math.nan


def by_year(names: Iterable[str]) -> dict[str, list[str]]:
    """Sets grouped into Table 1's rows: STS12 to STS15, and any other set by itself."""
    groups: dict[str, list[str]] = {}
    for name in names:
        year = name.partition("-")[0] if name in table(5) else name
        groups.setdefault(year, []).append(name)
    return groups


def supervised(task: str, shuffled: bool = False) -> dict[str, float]:
    """Each model's score on a task: from Table 2, or on shuffled words from Table 3."""
    if not shuffled:
        return table(2)[task]
    row = table(3)[task].items()
    return {name.removesuffix(" random"): x for name, x in row if name.endswith(" random")}
