"""What the readers of sentences and of scored pairs return."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np


@dataclass(frozen=True, eq=False)
class Corpus:
    name: str
    sentences: list[str]
    labels: list[str] | None = None  # one for each sentence; "" where a sentence has none
    notes: tuple[str, ...] = ()  # what the reader did that the user should know, in plain text
    source_rows: Sequence[int] | None = None  # each sentence's row in its file, from 1
    other_columns: dict[str, list[str]] = field(default_factory=dict)  # the rest of those rows
    has_text: bool = True  # False if the sentences only name some embeddings, as "Row 1" does
    column_names: tuple[str, str] = ("", "")  # of the sentences and the labels in their file

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def digest(self) -> str:
        """Equal only for equal sentences and labels, so it can key a cache."""
        return hashlib.sha256(ascii((self.sentences, self.labels)).encode()).hexdigest()


@dataclass(frozen=True, eq=False)
class Pairs:
    name: str
    left: list[str]
    right: list[str]
    scores: np.ndarray  # (pairs,) finite; higher is more alike
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.scores)

    @cached_property
    def corpus(self) -> Corpus:
        """Every left sentence, then every right one."""
        return Corpus(self.name, self.left + self.right)

    @cached_property
    def digest(self) -> str:
        scores = hashlib.sha256(self.scores.tobytes()).hexdigest()
        return f"{self.name} {self.corpus.digest} {scores}"
