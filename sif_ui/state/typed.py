"""Sentences as the editor shows them: one a line, after "label | " where they have a label."""

import re

from sif_core.corpus import Corpus
from sif_core.readers.bounds import MAX_SENTENCE_CHARACTERS

MAX_TYPED_CHARACTERS = MAX_SENTENCE_CHARACTERS
_LABELLED = re.compile(r"(\w[^|]{0,29})? \| (.*\S.*)")


def from_text(text: str) -> Corpus:
    labels, sentences = [], []
    for line in re.split(r"\r\n|\r|\n", text):
        labelled = _LABELLED.fullmatch(line)
        label, sentence = labelled.groups("") if labelled else ("", line)
        if sentence.strip():
            labels.append(label.strip())
            sentences.append(sentence.strip())
    return Corpus("Typed sentences", sentences, labels if any(labels) else None)


def to_text(corpus: Corpus) -> str:
    lines = []
    for label, text in zip(corpus.labels or [""] * len(corpus), corpus.sentences, strict=True):
        sentence, label = " ".join(text.split()), " ".join(re.findall(r"\w[^|\s]*", label))[:30]
        labelled = sentence and (label or _LABELLED.match(sentence))
        lines.append(f"{label} | {sentence}" if labelled else sentence)
    return "\n".join(lines)
