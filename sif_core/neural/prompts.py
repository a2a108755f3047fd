"""The prompts that a model's makers ask for, where sentence-transformers does not add them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

QUERY, PASSAGE = "query: ", "passage: "
MUCH_LONGER = 2  # a typical document's characters over a typical query's

# E5's card asks for prefixes, but its files do not. This finds its name, or a folder that has it.
_E5 = re.compile(r"e5-(small|base|large)(-v2|-unsupervised)?([\\/]snapshots[\\/]\w+)?$", re.I)


@dataclass(frozen=True)
class Prompts:
    """None leaves it to the model's own default."""

    text: str | None = None  # outside a search
    query: str | None = None
    document: str | None = None
    is_for_long_documents: bool = False  # documents as short as their queries count as `text`

    def for_documents(self, documents: Sequence[str], queries: Sequence[str]) -> str | None:
        if self.is_for_long_documents and _length(documents) < MUCH_LONGER * _length(queries):
            return self.text
        return self.document


def usual_prompts(name: str, stated: Mapping[str, str] | None = None) -> Prompts:
    """`stated` holds the prompts in the model's own files, by their names."""
    if stated := {key: text for key, text in (stated or {}).items() if text}:
        document = next((stated[k] for k in ("document", "passage", "corpus") if k in stated), None)
        return Prompts(None, stated.get("query"), document)
    return Prompts(QUERY, QUERY, PASSAGE, True) if _E5.search(name) else Prompts()


def _length(texts: Sequence[str]) -> float:
    return median(map(len, texts[:: len(texts) // 1000 + 1] or [""]))
