"""Loading a transformer through sentence-transformers, and the four that the app offers."""

import logging
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from sif_core.errors import SIFError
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
    compares: bool  # it was trained on pairs of texts, to tell the related from the rest

    @property
    def is_downloaded(self) -> bool:
        from huggingface_hub import try_to_load_from_cache

        return isinstance(try_to_load_from_cache(self.name, "model.safetensors"), str)


MODELS = {
    row.code: row
    for row in (
        Model("bert", "BERT", "google-bert/bert-base-uncased", 440, 30522, 768, False),
        Model("gpt2", "DistilGPT2", "distilbert/distilgpt2", 353, 50257, 768, False),
        Model("e5", "E5", "intfloat/e5-small-v2", 133, 30522, 384, True),
        Model("minilm", "MiniLM", "sentence-transformers/all-MiniLM-L6-v2", 91, 30522, 384, True),
    )
}

_loading = Lock()


def load(name: str) -> Any:
    """Return the SentenceTransformer of a hub name or folder. The last one stays loaded."""
    extra.require("A transformer")
    from huggingface_hub import constants

    with _loading:  # `local_files_only` alone still lets the hub's client use the network
        before = constants.HF_HUB_OFFLINE
        constants.HF_HUB_OFFLINE = before or offline()
        try:
            return _load(name, offline())
        finally:
            constants.HF_HUB_OFFLINE = before


@lru_cache(maxsize=1)
def _load(name: str, local_only: bool) -> Any:
    if not name.strip():
        raise SIFError(f"The model has no name; {_REMEDY}")
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    logging.getLogger("transformers.modeling_utils").addFilter(_worth_reporting)
    try:
        model = SentenceTransformer(
            str(Path(name).expanduser()) if name.startswith("~") else name,
            trust_remote_code=False,
            local_files_only=local_only,
            model_kwargs={"dtype": "float32"},
        )
    except MemoryError:
        raise
    except Exception as error:  # three libraries and a dozen types, with no common base
        raise SIFError(_why_not(name, error, local_only)) from error
    if getattr(model.tokenizer, "pad_token", "") is None:  # GPT-2 has none; it is masked anyway
        model.tokenizer.pad_token = model.tokenizer.eos_token
    return model


def _worth_reporting(record: logging.LogRecord) -> bool:
    """Drop the report that a language model's head goes unused, but not one of missing weights."""
    text = record.getMessage()
    return "LOAD REPORT" not in text or "MISSING" in text or "MISMATCH" in text


_REMEDY = f"give a folder, or a name on the Hugging Face hub such as {MODELS['minilm'].name}."


def _why_not(name: str, error: Exception, local_only: bool) -> str:
    model, cause = f"The model {name!r:.200}", " ".join(str(error).split())
    if "trust_remote_code" in cause:
        return (
            f"{model} needs its own code, which is never run here. Choose another, or make "
            "the embeddings yourself and pass them with --embeddings."
        )
    on_the_hub = name.count("/") < 2 and not Path(name).expanduser().exists()
    if local_only and on_the_hub and isinstance(error, OSError):
        return (
            f"{model} is not on this machine, and cannot be downloaded while SIF_OFFLINE is set; "
            "unset it, or give the model's folder."
        )
    first = cause.partition(". ")[0].rstrip(".")[:200]
    return f"{model} could not be loaded ({first}); {_REMEDY}"
