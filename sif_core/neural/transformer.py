"""A transformer as a source of vectors."""

from collections.abc import Iterator, Sequence
from threading import Lock
from typing import Any

import numpy as np

from sif_core.fast.states import TokenStates
from sif_core.neural.models import Model, load
from sif_core.progress import Progress, reporting
from sif_core.sources import Source

_BATCH_SENTENCES = 32
_BATCH_CHARACTERS = 4000  # bounds a batch's memory, and the wait for a cancellation

_running = Lock()  # a tokenizer holds its settings as state, so two threads cannot share one


class Transformer(Source):
    """A model's own embeddings only. The model is loaded when text is first encoded."""

    noun = "embeddings"
    has_weights = False
    lacks = "This model gives one vector a sentence, and none for its words."

    def __init__(self, name: str, vocabulary: int, dimensions: int) -> None:
        self.name, self.vocabulary, self.dimensions = name, vocabulary, dimensions

    def encode(self, sentences: Sequence[str], progress: Progress | None = None) -> TokenStates:
        """Run the model once on each distinct sentence, longest first, so batches pad little."""
        model, texts = load(self.name), _distinct(sentences)
        own = np.zeros((len(texts) + 1, self.dimensions), np.float32)  # the last is for blanks
        truncated, lengths = np.zeros(len(own), bool), np.zeros(len(own), np.int64)
        ids, states = bytearray(), bytearray()  # these grow in place; joining arrays would copy
        batches = list(_batches(texts))
        for at in reporting(batches, progress, [sum(map(len, texts[at])) for at in batches]):
            batch = [_whole_characters(text) for text in texts[at]]
            with _running:
                truncated[at] = _token_counts(model, batch) > _limit(model)
                if not self.has_weights:
                    own[at] = model.encode(batch, show_progress_bar=False)
                    continue
                outputs = model.encode(batch, output_value=None, show_progress_bar=False)
            for i, output in enumerate(outputs, at.start):
                real = output["attention_mask"].bool()
                own[i], lengths[i] = output["sentence_embedding"].cpu().numpy(), int(real.sum())
                ids += output["input_ids"][real].long().cpu().numpy().tobytes()
                states += output["token_embeddings"][real].float().cpu().numpy().tobytes()
        place = {text: i for i, text in enumerate(texts)}
        rows = np.array([place.get(text, len(texts)) for text in sentences], np.intp)
        return TokenStates(
            own[rows],
            truncated[rows],
            (np.cumsum(lengths) - lengths)[rows],
            lengths[rows],
            np.frombuffer(ids, np.int64),
            np.frombuffer(states, np.float32).reshape(-1, self.dimensions),
            self.vocabulary,
            _limit(model),
        )


class WeightedTransformer(Transformer):
    """Keeps every token's state too, so that a weighting can be applied afterwards."""

    has_weights = True
    lacks = "A transformer's tokens have no fixed vectors: each depends on its sentence."

    @classmethod
    def of(cls, model: Model) -> "WeightedTransformer":
        return cls(model.name, model.vocabulary, model.dimensions)

    def bytes_for(self, sentences: Sequence[str]) -> int:
        """The size of what `encode` returns, found by tokenising alone."""
        model, texts, tokens = load(self.name), _distinct(sentences), 0
        for at in range(0, len(texts), 1024):
            batch = [_whole_characters(text) for text in texts[at : at + 1024]]
            with _running:
                tokens += int(np.minimum(_token_counts(model, batch), _limit(model)).sum())
        return tokens * (4 * self.dimensions + 16) + len(sentences) * (4 * self.dimensions + 22)


def open_model(name: str, weights: bool = True) -> Transformer:
    """Load any hub name or folder. Token states take about 15 times the memory of embeddings,
    so they are kept only if `weights` are wanted and the model's states can stand in for them."""
    model = load(name)
    with _running:
        dimensions = len(model.encode("A test.", show_progress_bar=False))
        if weights and hasattr(model.tokenizer, "pad_token"):
            states = model.encode("A test.", output_value=None, show_progress_bar=False)
            if "token_embeddings" in states and states["token_embeddings"].shape[-1] == dimensions:
                return WeightedTransformer(name, len(model.tokenizer), dimensions)
    return Transformer(name, 0, dimensions)


def _distinct(sentences: Sequence[str]) -> list[str]:
    return sorted(filter(str.strip, dict.fromkeys(sentences)), key=len, reverse=True)


def _batches(texts: list[str]) -> Iterator[slice]:
    start = 0
    while start < len(texts):
        size = min(_BATCH_SENTENCES, max(1, _BATCH_CHARACTERS // len(texts[start])))
        yield slice(start, min(start + size, len(texts)))
        start += size


def _whole_characters(text: str) -> str:
    """Tokenizers refuse half of an emoji, cut off by some other program."""
    return text.encode(errors="replace").decode()


def _limit(model: Any) -> int:
    return int(min(model.max_seq_length or 2**31, 2**31))


def _token_counts(model: Any, texts: list[str]) -> np.ndarray:
    """Each text's tokens before truncation, with the prompt that the model adds, if any."""
    if not callable(model.tokenizer):  # a table of static embeddings, which has no limit
        return np.zeros(len(texts))
    prompt = model.prompts.get(model.default_prompt_name) or ""
    tokens = model.tokenizer([prompt + text for text in texts], verbose=False)["input_ids"]
    return np.array([len(each) for each in tokens])
