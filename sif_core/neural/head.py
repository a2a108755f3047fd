"""A checkpoint's language-model head, loaded without the layers that come before it."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

from sif_core.fast.layers import Head
from sif_core.neural.models import load, quietly, token_text
from sif_core.text.languages import counted_as, language_frequencies

N_WORDS = 3000
_CAUSAL, _MASKED = ("ForCausalLM", "LMHeadModel"), ("ForMaskedLM", "ForPreTraining")


@lru_cache(maxsize=2)
def load_head(name: str, language: str | None) -> Head | None:
    """None unless every weight of the head comes from the checkpoint."""
    from wordfreq import top_n_list

    model = load(name)
    if (network := _with_head(model[0].auto_model)) is None:
        return None
    tokenizer, known = model.tokenizer, dict[int, str]()
    language = counted_as(language) or "en"
    common = top_n_list(language, N_WORDS)
    # Within a sentence a word follows a space, which some tokenizers make a part of it.
    tokenized = tokenizer([f" {word}" for word in common], add_special_tokens=False)["input_ids"]
    for word, ids in zip(common, tokenized, strict=True):
        if len(ids) == 1 and token_text(tokenizer, ids[0]) == word:
            known[ids[0]] = word
    words = list(known.values())
    return Head(
        partial(_logits, network),
        partial(token_text, tokenizer),
        words,
        np.array(list(known), int),
        language_frequencies(language, words),
        sum(each.nbytes for each in network.parameters()),
    )


def _with_head(base: Any) -> Any:
    """The checkpoint's language model, changed so that it only applies its head to its input."""
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForMaskedLM
    from transformers.modeling_outputs import BaseModelOutputWithPastAndCrossAttentions as Output

    class Unchanged(torch.nn.Module):
        def forward(self, *_: Any, inputs_embeds: Any, **__: Any) -> Output:
            return Output(last_hidden_state=inputs_embeds)

    # Without this, a bare model's input embeddings would pass for a head that is tied to them.
    kind = (base.config.architectures or [""])[0]
    if not kind.endswith(_CAUSAL + _MASKED):
        return None
    loader: Any = AutoModelForCausalLM if kind.endswith(_CAUSAL) else AutoModelForMaskedLM
    options: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    try:
        with quietly(expects_missing_weights=True):
            config = AutoConfig.from_pretrained(base.name_or_path, **options)
            config.num_hidden_layers = 1
            network, loaded = loader.from_pretrained(
                base.name_or_path,
                config=config,
                dtype="float32",
                output_loading_info=True,
                **options,
            )
        setattr(network, network.base_model_prefix, Unchanged())
        _logits(network, np.zeros((1, config.hidden_size)))
    except MemoryError:
        raise
    except Exception:  # Some architectures cannot be taken apart, and they fail in many ways.
        return None
    return None if loaded["missing_keys"] or loaded["mismatched_keys"] else network


def _logits(network: Any, states: np.ndarray) -> np.ndarray:
    import torch

    with torch.inference_mode():
        return (
            network(inputs_embeds=torch.tensor(states[None], dtype=torch.float32)).logits[0].numpy()
        )
