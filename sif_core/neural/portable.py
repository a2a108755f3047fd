"""Rewriting a saved model's settings so that it loads wherever its original does.

sentence-transformers 6 and transformers 5 save new names, which earlier releases and other servers
do not know. The current releases still read the earlier names.
"""

import json
from pathlib import Path
from typing import Any

_POOLING_KEYS = {  # in the order in which the earlier releases join several
    "cls": "pooling_mode_cls_token",
    "max": "pooling_mode_max_tokens",
    "mean": "pooling_mode_mean_tokens",
    "mean_sqrt_len_tokens": "pooling_mode_mean_sqrt_len_tokens",
    "weightedmean": "pooling_mode_weightedmean_tokens",
    "lasttoken": "pooling_mode_lasttoken",
}
_OLD_MODULES = ("Transformer", "StaticEmbedding", "Pooling", "Dense", "LayerNorm", "Normalize")
_FEATURE_NAMES = ("module_input_name", "module_output_name")
_KEPT_TOKENIZER_KEYS = ("pad_token", "padding_side", "model_max_length")  # those that we may set


def make_portable(folder: Path, original: str, model: Any) -> None:
    """`model` is what was saved to `folder`, and `original` the name that it was loaded by."""
    modules = _read(folder / "modules.json")
    for entry, module in zip(modules, model, strict=True):
        kind, place = entry["type"].rpartition(".")[2], folder / entry["path"]
        if kind not in _OLD_MODULES:
            continue
        entry["type"] = f"sentence_transformers.models.{kind}"
        if kind == "Transformer" and "message" not in module.modality_config:
            _rewrite_transformer(place, original, module)
        elif kind == "Pooling":
            _rewrite_pooling(place / "config.json")
        elif kind in ("Dense", "Normalize"):
            config = _read(place / "config.json").items()
            usual = [(key, "sentence_embedding") for key in _FEATURE_NAMES]
            _write(place / "config.json", dict(item for item in config if item not in usual))
    _write(folder / "modules.json", modules)


def _rewrite_transformer(place: Path, original: str, module: Any) -> None:
    settings = {"max_seq_length": module.max_seq_length, "do_lower_case": module.do_lower_case}
    _write(place / "sentence_bert_config.json", settings)
    config, tokenizer = place / "config.json", place / "tokenizer_config.json"
    _write(config, _original(original, config.name) | _read(config))
    if earlier := _original(original, tokenizer.name):
        kept = {
            key: value for key, value in _read(tokenizer).items() if key in _KEPT_TOKENIZER_KEYS
        }
        # With a chat template, sentence-transformers would wrap each text as a message.
        _write(tokenizer, {k: v for k, v in earlier.items() if k != "chat_template"} | kept)
    (place / "chat_template.jinja").unlink(missing_ok=True)


def _rewrite_pooling(path: Path) -> None:
    config = _read(path)
    modes = config["pooling_mode"]
    modes = [modes] if isinstance(modes, str) else modes
    if modes == [mode for mode in _POOLING_KEYS if mode in modes]:
        old = {key: mode in modes for mode, key in _POOLING_KEYS.items()}
        old["word_embedding_dimension"] = config["embedding_dimension"]
        _write(path, old | {"include_prompt": config["include_prompt"]})


def _original(name: str, file: str) -> dict[str, Any]:
    from huggingface_hub import try_to_load_from_cache

    path = Path(name, file) if Path(name).is_dir() else try_to_load_from_cache(name, file)
    return _read(Path(path)) if isinstance(path, str | Path) and Path(path).is_file() else {}


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _write(path: Path, content: object) -> None:
    path.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
