"""Small files of sentences, most with a one-hot table of the same name."""

from pathlib import Path

from sif_core import load_vectors
from sif_core.text.tokens import tokenize

FOLDER = Path(__file__).parent


def lines_of(name):
    return (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def found_in(name):
    """For each line, the keys that its tokens find."""
    vectors = load_vectors(FOLDER / f"{name}.vec")
    rows = [map(vectors.find, tokenize(line, vectors)) for line in lines_of(name)]
    return [" ".join(vectors.words[row] for row in line) for line in rows]
