"""The data sets that can be downloaded, and how each one's files are read.

data/datasets.csv pins every file. None ships with the package, as several licences forbid it.
Two of the paper's 22 similarity sets are left out. We add STS Benchmark, six machine translations
of its test set, and CLINC150 for search.
"""

import csv
import json
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from sif_core.base.corpus import Corpus, Pairs
from sif_core.base.errors import SIFError
from sif_core.base.progress import Progress
from sif_core.store.downloads import PinnedFile, fetch, part_of, read_text
from sif_core.store.home import home
from sif_paper import DATA

SICK, TWITTER, STSB, SST, AUTHORS_COUNTS = "SICK14", "Twitter15", "STSB", "SST2", "enwiki-counts"
CLINC = "CLINC150"
LEFT_OUT = ("STS12-MSRvid", "STS13-SMT")  # because of their licences
ENTAILMENT_LABELS = ("CONTRADICTION", "NEUTRAL", "ENTAILMENT")

# The columns of the left sentence, the right sentence and the score.
_COLUMNS = {SICK: (1, 2, 3), TWITTER: (2, 3, 4), STSB: (5, 6, 4)}
_SEMEVAL_COLUMNS, _TRANSLATED_COLUMNS = (1, 2, 0), (0, 1, 2)


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    credit: str
    licence: str
    files: dict[str, PinnedFile]  # by split

    @property
    def bytes(self) -> int:
        """The size of the download: every split."""
        return sum(file.bytes for file in self.files.values())

    @property
    def rows(self) -> int:
        """The rows of the test split, or of the only file."""
        return (self.files.get("test") or next(iter(self.files.values()))).rows


def _read_catalogue() -> dict[str, Dataset]:
    catalogue: dict[str, Dataset] = {}
    for row in csv.DictReader((DATA / "datasets.csv").read_text(encoding="utf-8").splitlines()):
        name, size, rows = row["dataset"], int(row["bytes"]), int(row["rows"])
        entry = catalogue.setdefault(name, Dataset(name, row["credit"], row["licence"], {}))
        entry.files[row["split"]] = PinnedFile(
            name, row["repo"], row["commit"], row["path"], size, row["sha256"], rows
        )
    return catalogue


CATALOGUE = _read_catalogue()
PAIR_SETS = tuple(name for name in CATALOGUE if name not in (SST, AUTHORS_COUNTS, CLINC))
TWENTY = tuple(name for name in PAIR_SETS if not name.startswith(STSB))  # in the paper's order
TRANSLATED = {name: name.partition("-")[2] for name in PAIR_SETS if name.startswith(f"{STSB}-")}


def dataset(name: str) -> Dataset:
    if name in LEFT_OUT:
        raise SIFError(f"{name} is left out because of its licence; choose another set.")
    if name not in CATALOGUE:
        raise SIFError(f"There is no data set {name!r}; choose from {', '.join(CATALOGUE)}.")
    return CATALOGUE[name]


def is_present(*names: str) -> bool:
    """Whether all of these sets' files are in the cache. They are checked when they are read."""
    try:
        return all(f.cached.is_file() for name in names for f in dataset(name).files.values())
    except OSError:
        return False


def present(names: Iterable[str]) -> list[str]:
    """Those of these sets that are in the cache. Every rerun of the app asks, so it is quick."""
    folders = {path.name for path in (home() / "datasets").glob("*")}
    return [name for name in names if name in folders and is_present(name)]


def can_download() -> bool:
    """Whether there is anywhere to fetch from: a mirror, or the network."""
    return not CATALOGUE[SICK].files["test"].remote.turned_off_by


def download(names: Iterable[str], progress: Progress | None = None) -> None:
    """Fetch whichever of these sets' files are missing or damaged."""
    files = [file for name in names for file in dataset(name).files.values()]
    done, total = 0, sum(file.bytes for file in files)
    for file in files:
        report = part_of(progress, done / total, (done + file.bytes) / total)
        fetch(file, report)
        report(1)
        done += file.bytes


def load_pairs(name: str, split: str = "test") -> Pairs:
    """A downloaded set's scored pairs. Some 2015 files also hold pairs that nobody scored."""
    if dataset(name).name not in PAIR_SETS:
        raise SIFError(f"{name} holds no scored pairs; choose from {', '.join(PAIR_SETS)}.")
    usual = _TRANSLATED_COLUMNS if name in TRANSLATED else _SEMEVAL_COLUMNS
    left, right, score = _COLUMNS.get(name, usual)
    records = [record for record in _records(name, split) if record[score]]
    return Pairs(
        name,
        [record[left].strip() for record in records],
        [record[right].strip() for record in records],
        np.array([float(record[score]) for record in records]),
    )


def load_entailment(split: str = "test") -> np.ndarray:
    """For each of SICK's pairs, its label's position in ENTAILMENT_LABELS."""
    return np.array([ENTAILMENT_LABELS.index(record[4]) for record in _records(SICK, split)])


def load_sentiment(split: str = "test") -> tuple[list[str], np.ndarray]:
    """SST-2's texts and their labels: 1 is positive. The training split holds phrases too."""
    records = _records(SST, split)
    return [text.strip() for text, _ in records], np.array([int(label) for _, label in records])


def load_search() -> tuple[Corpus, Corpus]:
    """A sample of CLINC150: 750 documents and 1,400 queries, each labelled with its intent.

    The last 500 queries are out of scope. Their label is "oos", which no document has.
    """
    splits = json.loads(read_text(dataset(CLINC).files["all"]))

    def labelled(name: str, rows: list[list[str]]) -> Corpus:
        return Corpus(name, [text for text, _ in rows], [intent for _, intent in rows])

    queries = splits["test"][::5] + splits["oos_test"][::2]
    return labelled(CLINC, splits["train"][::20]), labelled(f"{CLINC} queries", queries)


def load_authors_counts() -> dict[str, float]:
    """The Wikipedia counts in the authors' repository. Their words have only the letters a-z."""
    return {word: float(count) for word, count in _records(AUTHORS_COUNTS, "counts", " ")}


def _records(name: str, split: str, separator: str = "\t") -> list[list[str]]:
    """Each line's fields. Only the translations use quoting; other files have stray quotes."""
    files = dataset(name).files
    if split not in files:
        raise SIFError(f"{name} has no split {split!r}; choose from {', '.join(files)}.")
    lines = read_text(files[split]).replace("\r\n", "\n").split("\n")
    if name in TRANSLATED:
        return [record for record in csv.reader(lines) if record]
    header = 1 if name == SICK else 0
    return [line.split(separator) for line in lines[header:] if line]
