"""Reading every layer's states during a run of a transformer, and summing them up as `Layers`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from sif_core.fast.layers import MOST_SENTENCES, Head, Layers, Token
from sif_core.neural.models import token_text

HIDDEN_STATES = "all_hidden_states"  # the key of a sentence's (tokens, layers, d) in its output
_USUAL_COUNT = 5  # of a token that is kept; less, if that would keep too few
_FEWEST_TOKENS, _MOST_TOKENS = 20, 2000
_EXAMPLES, _EXAMPLE_TOKENS = 3, 32


@contextmanager
def with_hidden_states(model: Any) -> Iterator[None]:
    """In this block, the outputs of a model that has hidden states include HIDDEN_STATES."""
    import torch

    def stack(module: Any, arguments: Any, features: dict[str, Any]) -> None:
        layers = features.get("all_layer_embeddings") or ()
        if {each.shape for each in layers} == {features["token_embeddings"].shape}:
            features[HIDDEN_STATES] = torch.stack(layers, dim=2)

    if (network := getattr(model[0], "auto_model", None)) is None:
        yield
        return
    was_on, network.config.output_hidden_states = network.config.output_hidden_states, True
    try:
        with model[0].register_forward_hook(stack):
            yield
    finally:
        network.config.output_hidden_states = was_on


def sampled_rows(n: int) -> np.ndarray:
    return np.sort(np.random.default_rng(0).permutation(n)[:MOST_SENTENCES])


class LayerSums:
    """Gathers the `Layers` of some sentences, one distinct text at a time."""

    def __init__(
        self, sentences: Sequence[str], counts: Counter[int], shape: tuple[int, int]
    ) -> None:
        """`counts` are those of the token ids in the sampled rows. `shape` is (layers, d)."""
        self._rows = sampled_rows(len(sentences))
        self._places: dict[str, list[int]] = {}
        for place, row in enumerate(self._rows):
            if sentences[row].strip():
                self._places.setdefault(sentences[row], []).append(place)
        self._slots = {token: slot for slot, token in enumerate(_common(counts))}
        self._counts = np.zeros(len(self._slots), int)
        self._sums = np.zeros((len(self._slots), *shape), np.float32)
        self._means = np.zeros((shape[0], len(self._rows), shape[1]), np.float32)
        self._examples: dict[str, Any] = dict.fromkeys([*self._places][:_EXAMPLES])

    def add(self, text: str, ids: np.ndarray, states: np.ndarray) -> None:
        """`states` is (tokens, layers, d)."""
        if not (places := self._places.get(text)) or not len(ids):
            return
        self._means[:, places] = states.mean(axis=0)[:, None]
        lengths = np.sqrt(np.einsum("tld,tld->tl", states, states))[..., None]
        units = states / np.where(lengths > 0, lengths, 1)
        for token, unit in zip(ids.tolist(), units, strict=True):
            if (slot := self._slots.get(token)) is not None:
                self._sums[slot] += len(places) * unit
                self._counts[slot] += len(places)
        if text in self._examples:
            self._examples[text] = ids[:_EXAMPLE_TOKENS], units[:_EXAMPLE_TOKENS].copy()

    def finish(self, tokenizer: Any, prompt: str, head: Head | None) -> Layers:
        n = sum(map(len, self._places.values()))
        in_prompt = Counter(tokenizer(prompt.rstrip(), add_special_tokens=False)["input_ids"])
        special = {*tokenizer.all_special_ids, *tokenizer("")["input_ids"]}

        def described(token: int, count: int) -> Token:
            text = token_text(tokenizer, token)
            kind = "word" if any(map(str.isalnum, text)) else "punctuation"
            if n <= count <= 2 * n * in_prompt[token]:  # most of its uses are the prompt's
                kind = "prompt"
            return Token(text, count, "special" if token in special else kind)

        counts = zip(self._slots, self._counts.tolist(), strict=True)
        tokens = [described(token, count) for token, count in counts if count]
        self._sums /= np.maximum(1, self._counts)[:, None, None]
        directions = self._sums if self._counts.all() else self._sums[self._counts > 0]
        examples = [
            ([token_text(tokenizer, token) for token in ids.tolist()], units)
            for ids, units in filter(None, self._examples.values())
        ]
        return Layers(self._rows, self._means, tokens, directions, examples, head)


def _common(counts: Counter[int]) -> list[int]:
    ranked = counts.most_common(_MOST_TOKENS)
    least = min([_USUAL_COUNT, *(count for _, count in ranked[:_FEWEST_TOKENS])])
    return [token for token, count in ranked if count >= least]


def size_of_layers(n_sentences: int, n_tokens: int, layers: int, dimensions: int) -> int:
    """The most bytes that the `Layers` of so many sentences and tokens can take."""
    kept = min(n_sentences, MOST_SENTENCES) + _EXAMPLES * _EXAMPLE_TOKENS
    kept += min(_MOST_TOKENS, max(n_tokens // _USUAL_COUNT, min(n_tokens, 200)))
    return 4 * kept * layers * dimensions
