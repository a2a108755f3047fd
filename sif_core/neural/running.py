"""Running a loaded sentence-transformers model on batches of text, and reading its outputs."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from threading import Lock
from typing import Any

import numpy as np

from sif_core.fast.states import TOKEN_COUNTS
from sif_core.neural.hidden_states import HIDDEN_STATES, with_hidden_states

_STATES = ("token_embeddings", HIDDEN_STATES)
_BATCH_SENTENCES = 32
_BATCH_CHARACTERS = 4000  # bounds a batch's memory, and the wait for a cancellation
# Saved fits know their model by its embedding of this sentence. Never change it.
PROBE = "The quick brown fox jumps over the lazy dog."

LOCK = Lock()  # A tokenizer holds its settings as state, so two threads cannot share one.


def distinct_texts(sentences: Sequence[str]) -> list[str]:
    return sorted(filter(str.strip, dict.fromkeys(sentences)), key=len, reverse=True)


def batches_of(texts: list[str]) -> Iterator[slice]:
    start = 0
    while start < len(texts):
        size = min(_BATCH_SENTENCES, max(1, _BATCH_CHARACTERS // len(texts[start])))
        yield slice(start, min(start + size, len(texts)))
        start += size


def whole_characters(text: str) -> str:
    """Replace half of an emoji, cut off by some other program. Tokenizers refuse it."""
    return text.encode(errors="replace").decode()


def token_limit(model: Any) -> int:
    """The most tokens that the model reads. A static model keeps its limit in its tokenizer."""
    truncation = getattr(model.tokenizer, "truncation", None) or {}
    return int(min(truncation.get("max_length") or model.max_seq_length or 2**30, 2**30))


def later_layers(model: Any) -> tuple[str, ...]:
    return tuple(type(module).__name__ for module in [*model][1:] if [*module.parameters()])


def prompt_in_use(model: Any, prompt: str | None) -> str:
    return model.prompts.get(model.default_prompt_name) or "" if prompt is None else prompt


def width_of_states(model: Any) -> int | None:
    if not hasattr(model.tokenizer, "pad_token"):
        return None
    output = model.encode(PROBE, output_value=None, show_progress_bar=False)
    return output["token_embeddings"].shape[-1] if "token_embeddings" in output else None


def hidden_shape(model: Any) -> tuple[int, int] | None:
    """(layers, d) of the model's hidden states, if it gives any."""
    if not hasattr(model.tokenizer, "pad_token"):
        return None
    with LOCK, with_hidden_states(model):
        output = model.encode(PROBE, output_value=None, show_progress_bar=False)
    return tuple(output[HIDDEN_STATES].shape[1:]) if HIDDEN_STATES in output else None


def outputs_of(
    model: Any, texts: list[str], prompt: str | None, every_layer: bool
) -> list[dict[str, np.ndarray]]:
    """Each text's embedding, and the numbers and states of the tokens that the model pools."""
    with with_hidden_states(model) if every_layer else nullcontext():
        outputs = model.encode(texts, prompt=prompt, output_value=None, show_progress_bar=False)
    pools_prompt, found = all(getattr(module, "include_prompt", True) for module in model), []
    for output in outputs:
        first = 0 if pools_prompt else output.get("prompt_length", 0)
        kept = output["attention_mask"].nonzero()[first:, 0]
        parts = {key: output[key][kept].float() for key in _STATES if key in output}
        parts["input_ids"] = output["input_ids"][kept].long()
        parts["sentence_embedding"] = output["sentence_embedding"]
        found.append({key: part.cpu().numpy() for key, part in parts.items()})
    return found


def count_tokens(model: Any, texts: list[str], prompt: str | None) -> np.ndarray:
    """TOKEN_COUNTS of each text, or zeros if the model's tokenizer is of an unknown kind."""
    tokenizer, counts = model.tokenizer, np.zeros(len(texts), TOKEN_COUNTS)
    prompt = prompt_in_use(model, prompt)
    if hasattr(tokenizer, "pad_token"):
        # Ask the model itself, which may add a chat template as well as the prompt.
        uncut = {"text": {"truncation": False, "max_length": 2**30, "verbose": False}}
        whole = model.preprocess(texts, prompt=prompt, processing_kwargs=uncut)
        counts["all"] = whole["attention_mask"].sum(dim=1)
        ids = tokenizer(texts, add_special_tokens=False, verbose=False)["input_ids"]
        unknown = tokenizer.unk_token_id
    elif hasattr(tokenizer, "encode_batch"):  # a static model
        whole = tokenizer.encode_batch([prompt + text for text in texts], add_special_tokens=False)
        counts["all"] = [len(each) + sum(map(len, each.overflowing)) for each in whole]
        ids = [each.ids for each in tokenizer.encode_batch(texts, add_special_tokens=False)]
        unknown = tokenizer.token_to_id(getattr(tokenizer.model, "unk_token", None) or "<unk>")
    else:
        return counts
    counts["text"], counts["unknown"] = [*map(len, ids)], [each.count(unknown) for each in ids]
    return counts
