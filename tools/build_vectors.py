"""Build the built-in vectors: `python -m tools.build_vectors` (needs torch and transformers).

The vocabulary comes from wordfreq alone; no benchmark file is read. sif_core/data/NOTICE.md
gives the reasons for each step.
"""

import numpy as np
import regex
import torch
import wordfreq
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from sif_core.method.vectors import WordVectors
from sif_core.store.builtin import BUILTIN_FILE
from sif_core.text.languages import language_frequencies
from sif_core.text.tokens import CLITICS

MODELS = ("intfloat/e5-small-v2", "sentence-transformers/all-MiniLM-L6-v2")
WORDS = 60_000
DIMENSIONS = 256
FIRST_AXIS_SCALE = 1 / 3
BATCH = 512


def is_english_token(word: str) -> bool:
    """Keep "café" but not "à" or "â": the models drop accents, so those would be copies of "a"."""
    letters = regex.fullmatch(r"[\p{Latin}0-9]+", word)
    return bool(letters) and (word.isascii() or len(word) > 3)


def vocabulary() -> list[str]:
    """wordfreq's top words that are single tokens, with clitics and numbers, commonest first."""
    common = [word for word in wordfreq.top_n_list("en", WORDS) if is_english_token(word)]
    numbers = [*range(101), *range(110, 1001, 10), *range(1900, 2031), *range(1000, 10_001, 500)]
    words = list(dict.fromkeys([*common, *CLITICS, *map(str, numbers), "000"]))
    return [words[i] for i in np.argsort(-language_frequencies("en", words), kind="stable")]


def encode(name: str, words: list[str]) -> np.ndarray:
    """Each word alone through the model, averaged over all positions, [CLS] and [SEP] included."""
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    pieces = tokenizer(words)["input_ids"]
    lengths = np.array([len(ids) for ids in pieces])
    table = np.empty((len(words), model.config.hidden_size))
    with torch.inference_mode(), tqdm(total=len(words), desc=name) as bar:
        for length in np.unique(lengths):  # words of one length need no padding
            rows = np.flatnonzero(lengths == length)
            for batch in np.split(rows, range(BATCH, len(rows), BATCH)):
                output = model(input_ids=torch.tensor([pieces[row] for row in batch]))
                table[batch] = output.last_hidden_state.mean(dim=1).numpy()
                bar.update(len(batch))
    return table


def combine(tables: list[np.ndarray]) -> np.ndarray:
    """Give the tables equal spread, join them, and reduce by an uncentred SVD."""
    joined = np.hstack([t / np.linalg.norm(t - t.mean(axis=0), axis=1).mean() for t in tables])
    axes = np.linalg.eigh(joined.T @ joined)[1][:, ::-1][:, :DIMENSIONS]
    reduced = joined @ axes
    reduced *= np.sign(reduced[np.abs(reduced).argmax(axis=0), np.arange(DIMENSIONS)])
    reduced[:, 0] *= FIRST_AXIS_SCALE
    return reduced


def main() -> None:
    words = vocabulary()
    matrix = combine([encode(name, words) for name in MODELS])
    scales = (np.abs(matrix).max(axis=0) / 127).astype(np.float32)
    codes = np.rint(matrix / scales).astype(np.int8)
    np.savez(  # not compressed: inflating would delay every start
        BUILTIN_FILE,
        version=1,
        words=np.frombuffer("\n".join(words).encode(), dtype=np.uint8),
        codes=codes,
        scales=scales,
        fingerprint=WordVectors(words, codes * scales).fingerprint,
    )
    print(f"{len(words):,} words, {BUILTIN_FILE.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
