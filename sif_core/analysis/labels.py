"""Which sentences can be scored against their labels, and why the others cannot."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sif_core.analysis.diagnostics import texts_of
from sif_core.base.caching import cached
from sif_core.base.errors import SIFError
from sif_core.base.findings import Finding, Template
from sif_core.base.wording import counted
from sif_core.pipeline.result import EncodedCorpus

NEIGHBOURS = 10

_CANNOT_TELL = "These labels cannot tell."
NO_LABELS = Template("no_labels", _CANNOT_TELL, "No usable sentence has a label.")
ONE_LABEL = Template(
    "one_label", _CANNOT_TELL, "Every sentence has the same label, so any neighbour would be right."
)
NO_PAIRS = Template(
    "no_pairs", _CANNOT_TELL, "No two different sentences share a label, so no neighbour is right."
)


@dataclass(frozen=True, eq=False)
class Labelled:
    """The distinct, usable, labelled sentences.

    They are shuffled, so that any prefix is a fair sample, and so that a file sorted by label
    does not win ties.
    """

    rows: np.ndarray  # (n,) positions in the corpus
    codes: np.ndarray  # (n,) positions in `names`
    names: list[str]  # the commonest label first
    notes: tuple[str, ...]  # what was left out

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.codes, minlength=len(self.names))

    @cached_property
    def queries(self) -> np.ndarray:
        """Positions in `rows` of the sentences that share their label with another."""
        return np.flatnonzero(self.sizes[self.codes] > 1)

    @property
    def k(self) -> int:
        """How many neighbours to look at: ten, unless a typical label is too small to fill them."""
        return int(min(NEIGHBOURS, np.median(self.sizes[self.codes[self.queries]]) - 1))

    @property
    def chance(self) -> np.ndarray:
        """For each label, the precision of neighbours that are drawn at random."""
        return (self.sizes - 1) / max(1, len(self) - 1)

    @property
    def obstacle(self) -> Finding | None:
        """Why there is nothing to score, if that is so."""
        if len(self.names) < 2:
            return (ONE_LABEL if self.names else NO_LABELS).fill()
        return None if len(self.queries) else NO_PAIRS.fill()

    def members(self, code: int) -> np.ndarray:
        """The corpus positions of one label's sentences."""
        return self.rows[self.codes == code]


def as_names(labels: Iterable[object], n: int) -> list[str]:
    """Labels of any type as text, with "" for None and NaN."""
    import pandas as pd

    is_column = isinstance(labels, Iterable) and getattr(labels, "ndim", 1) == 1
    if isinstance(labels, str | bytes | Mapping) or not is_column:
        raise SIFError("labels must be a list or a column, with one label for each row.")
    names = ["" if pd.isna(label) is True else str(label).strip() for label in labels]
    if len(names) != n:
        raise SIFError(
            f"There are {counted(len(names), 'label')} for {counted(n, 'row')}; give one for each, "
            "and None where there is none."
        )
    return names


@cached
def labels_of(text: EncodedCorpus) -> Labelled:
    """The rows to score. Copies are found by their text, or by their vector if they have none."""
    texts, usable = texts_of(text, range(len(text.corpus))), text.encoded.usable
    identities: list[Hashable] = list(texts)
    textless = np.array([i for i in np.flatnonzero(usable) if not texts[i]], dtype=np.intp)
    weights = np.ones(text.source.vocabulary, dtype=np.float32)
    for rows in np.array_split(textless, 1 + len(textless) // 4096):  # so that little is copied
        for i, vector in zip(rows, text.encoded.take(rows).embed(weights), strict=True):
            identities[i] = hash(vector.tobytes())
    return labelled(text.corpus.labels or [""] * len(texts), identities, usable)


def labelled(labels: Sequence[str], identities: Sequence[Hashable], usable: np.ndarray) -> Labelled:
    """Choose the rows to score. Rows with equal `identities` are copies; "" is no label."""
    first: dict[Hashable, int] = {}
    disputed = set()
    candidates = [i for i in np.flatnonzero(usable).tolist() if labels[i]]
    for i in candidates:
        if labels[first.setdefault(identities[i], i)] != labels[i]:
            disputed.add(identities[i])
    kept = [i for identity, i in first.items() if identity not in disputed]
    tally = Counter(labels[i] for i in kept)
    code_of = {name: code for code, (name, _) in enumerate(tally.most_common())}
    rows = np.random.default_rng(0).permutation(np.array(kept, dtype=np.intp))
    n_usable = int(np.count_nonzero(usable))
    counts = {
        "Rows left out because they have no vector": len(labels) - n_usable,
        "Rows left out because they have no label": n_usable - len(candidates),
        "Repeated rows, which count only once": len(candidates) - len(first),
        "Sentences left out because their copies have different labels": len(disputed),
        "Sentences that are only neighbours, as no other has their label": sum(
            size == 1 for size in tally.values()
        ),
    }
    notes = [f"{what}: {n:,}." for what, n in counts.items() if n]
    codes = np.array([code_of[labels[i]] for i in rows.tolist()], dtype=np.intp)
    return Labelled(rows, codes, list(code_of), tuple(notes))
