"""Sentences as the editor shows them: one a line, after "label | " where they have a label.

A label that is long or has unusual characters stands in quotes, as a JSON string.
"""

import json
import re

from sif_core.base.corpus import Corpus
from sif_core.readers.bounds import MAX_SENTENCE_CHARACTERS

MAX_TYPED_CHARACTERS = MAX_SENTENCE_CHARACTERS
_BARE = r"[-+]?\w[^|\r\n]{0,29}"
_QUOTED = r'"(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u00[01][0-9a-f])*"'
_LABELLED = re.compile(rf"({_BARE}|{_QUOTED})? \| (.*\S.*)")  # live/web/tokens.js has it too


def from_text(text: str) -> Corpus:
    labels, sentences = [], []
    for line in re.split(r"\r\n|\r|\n", text):
        labelled = _LABELLED.fullmatch(line)
        label, sentence = labelled.groups("") if labelled else ("", line)
        if sentence.strip():
            labels.append(json.loads(label) if label.startswith('"') else label.strip())
            sentences.append(sentence.strip())
    return Corpus("Typed sentences", sentences, labels if any(labels) else None)


def to_text(corpus: Corpus) -> str:
    lines = []
    for label, text in zip(corpus.labels or [""] * len(corpus), corpus.sentences, strict=True):
        sentence = " ".join(text.split())
        if label and not (re.fullmatch(_BARE, label) and label == label.strip()):
            label = json.dumps(label, ensure_ascii=False)
        labelled = sentence and (label or _LABELLED.match(sentence))
        lines.append(f"{label} | {sentence}" if labelled else sentence)
    return "\n".join(lines)
