"""Loading a transformer through sentence-transformers, and the four that the app offers."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import Any

from sif_core.base.errors import SIFError
from sif_core.neural import extra
from sif_core.store.home import offline


@dataclass(frozen=True)
class Model:
    code: str
    label: str
    name: str  # on the Hugging Face hub
    megabytes: int  # of its weights: the download, and the memory once loaded
    vocabulary: int
    dimensions: int
    last_layer: int  # the embedding layer is 0
    trained_on_pairs: bool  # to tell related texts from unrelated ones
    licence: str = "Apache-2.0"

    @property
    def is_downloaded(self) -> bool:
        return all(is_cached(self.name, file) for file in ("model.safetensors", "tokenizer.json"))


MODELS = {
    row.code: row
    for row in (
        Model("bert", "BERT", "google-bert/bert-base-uncased", 440, 30522, 768, 12, False),
        Model("gpt2", "DistilGPT2", "distilbert/distilgpt2", 353, 50257, 768, 6, False),
        Model("e5", "E5", "intfloat/e5-small-v2", 133, 30522, 384, 12, True, "MIT"),
        Model(
            "minilm", "MiniLM", "sentence-transformers/all-MiniLM-L6-v2", 91, 30522, 384, 6, True
        ),
    )
}
_REMEDY = f"give a folder, or a name on the Hugging Face hub such as {MODELS['minilm'].name}."

_loading = Lock()


def full_name(name: str) -> str:
    """A name that finds the same model from any folder."""
    if name.strip() and (path := Path(name).expanduser()).exists():
        return str(path.resolve())
    return next((row.name for row in MODELS.values() if row.name.endswith(f"/{name}")), name)


def is_cached(name: str, file: str) -> bool:
    from huggingface_hub import try_to_load_from_cache

    return isinstance(try_to_load_from_cache(name, file), str)


def card(name: str) -> dict[str, Any]:
    """What a model's README says of it, such as its `license` and `language`. It may be empty."""
    extra.require("A transformer")
    from huggingface_hub import hf_hub_download, metadata_load

    try:
        if Path(name).is_dir():
            return metadata_load(Path(name) / "README.md") or {}
        local = offline() or is_cached(name, "README.md")
        with _loading, quietly():
            return metadata_load(hf_hub_download(name, "README.md", local_files_only=local)) or {}
    except Exception:  # A model needs no card, and `load` reports a bad name or connection.
        return {}


def load(name: str) -> Any:
    """Return the SentenceTransformer of a hub name or folder. The last one stays loaded."""
    extra.require("A transformer")
    with _loading:
        return _load(name, offline())


@contextmanager
def quietly(expects_missing_weights: bool = False) -> Iterator[None]:
    """Hide the libraries' routine output, and obey SIF_OFFLINE. All is put back afterwards."""
    from huggingface_hub import constants
    from transformers.utils.logging import set_tqdm_hook

    logger, was_offline = logging.getLogger("transformers.modeling_utils"), constants.HF_HUB_OFFLINE
    hook = set_tqdm_hook(lambda bar, args, options: bar(*args, **options | {"disable": True}))
    is_shown = partial(_worth_reporting, expects_missing_weights=expects_missing_weights)
    logger.addFilter(is_shown)
    # `local_files_only` alone still lets the hub's client use the network.
    constants.HF_HUB_OFFLINE = was_offline or offline()
    try:
        yield
    finally:
        constants.HF_HUB_OFFLINE = was_offline
        logger.removeFilter(is_shown)
        set_tqdm_hook(hook)


def _worth_reporting(record: logging.LogRecord, expects_missing_weights: bool) -> bool:
    """Drop the report that a language model's head goes unused, but not one of missing weights."""
    text = record.getMessage()
    is_surprising = not expects_missing_weights and ("MISSING" in text or "MISMATCH" in text)
    return "LOAD REPORT" not in text or is_surprising


def token_text(tokenizer: Any, token: int) -> str:
    """A token as plain text. White space, and a part of a character, are shown by signs."""
    text = tokenizer.decode([token])
    if not text or "\ufffd" in text:
        return tokenizer.convert_ids_to_tokens(token) or f"<{token}>"
    return text.strip() or text.translate({32: "␣", 10: "↵", 9: "⇥"})


@lru_cache(maxsize=1)
def _load(name: str, local_only: bool) -> Any:
    if not name.strip():
        raise SIFError(f"The model has no name; {_REMEDY}")
    from sentence_transformers import SentenceTransformer

    try:
        with quietly():
            model = SentenceTransformer(
                name,
                trust_remote_code=False,
                local_files_only=local_only,
                model_kwargs={"dtype": "float32"},
            )
    except MemoryError:
        raise
    except Exception as error:  # Three libraries raise a dozen types, with no common base.
        raise SIFError(_why_not(name, error, local_only)) from error
    if hasattr(model.tokenizer, "padding_side"):
        _prepare_tokenizer(name, model.tokenizer)
    if not model.module_kwargs:
        # A plain language model has no modules.json to say how it embeds. sentence-transformers
        # would wrap the text as a chat message, and take only a causal model's last token.
        model[0].modality_config.pop("message", None)
        model[-1].pooling_mode = "mean"
    return model


def _prepare_tokenizer(name: str, tokenizer: Any) -> None:
    # Without its files, a tokenizer loads all the same, and knows only its special tokens.
    if len(tokenizer) <= len(tokenizer.added_tokens_decoder) + 2:
        files = " or ".join(tokenizer.vocab_files_names.values())
        raise SIFError(
            f"The model {name!r:.200} has weights but no tokenizer: {files} is missing. Save the "
            "tokenizer in its folder, or download the model again."
        )
    # Padding on the left shifts the positions, so a vector would depend on its batch.
    tokenizer.padding_side = tokenizer.init_kwargs["padding_side"] = "right"
    if tokenizer.pad_token is None:  # GPT-2 has none. Any will do, as padding is masked.
        tokenizer.pad_token = tokenizer.eos_token or tokenizer.unk_token


def _why_not(name: str, error: Exception, local_only: bool) -> str:
    model, cause = f"The model {name!r:.200}", " ".join(str(error).split())
    if "trust_remote_code" in cause:
        return (
            f"{model} needs its own code, which is never run here. Choose another, or make "
            "the embeddings yourself and pass them with --embeddings."
        )
    on_the_hub = name.count("/") < 2 and not Path(name).exists()
    if local_only and on_the_hub and isinstance(error, OSError):
        return (
            f"{model} is not on this machine, and cannot be downloaded while SIF_OFFLINE is set; "
            "unset it, or give the model's folder."
        )
    first = cause.partition(". ")[0].rstrip(".")[:200]
    return f"{model} could not be loaded ({first}); {_REMEDY}"
