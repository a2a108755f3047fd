"""--model: a transformer in place of word vectors."""

from pathlib import Path
from typing import Any

import click

from sif_core.base.errors import SIFError
from sif_core.method.settings import Settings
from sif_core.neural import models
from sif_core.neural.transformer import Transformer, open_model
from sif_core.store.home import offline
from sif_ui.cli.console import progress, tell

FLAG = click.option(
    "--model",
    metavar="NAME|FOLDER",
    help="A transformer, in place of word vectors (needs the neural extra). It gives its own "
    "embedding, with no weights or removal unless their flags are given.",
)
PROMPT_FLAG = click.option(
    "--prompt",
    metavar="TEXT",
    help="With --model: a prefix for every text; '' for none. Default: as its card says.",
)
LAYER_FLAG = click.option(
    "--layer",
    type=int,
    metavar="N",
    help="With --model: average this layer's token states; 0 is the embedding layer. Default: the "
    "model's own embedding.",
)
QUERY_PROMPT_FLAG = click.option(
    "--query-prompt", metavar="TEXT", help="With --model: the queries' prefix, if it differs."
)


def settings_from(given: dict[str, Any]) -> Settings:
    """Each of SIF's two steps is off until one of its flags is given."""
    defaults: dict[str, Any] = {
        "weighting": "sif" if "a" in given else "none",
        "n_components": 1 if "removal" in given else 0,
    }
    return Settings(**defaults | given)


def source(name: str, settings: Settings, other_weightings: bool, layer: int | None) -> Transformer:
    name, weighs = models.full_name(name), settings.weighting != "none"
    _announce_download(name)
    with progress("Loading the model"):
        model = open_model(name, weighs or other_weightings, layer)
    if weighs and not model.has_weights:
        raise SIFError(f"{model.lacks} Leave out -a and --weighting, or choose another model.")
    return model


def _announce_download(name: str) -> None:
    if offline() or Path(name).exists() or not (card := models.card(name)):
        return
    if not any(models.is_cached(name, file) for file in ("config.json", "modules.json")):
        licence = card.get("license") or "not stated"
        tell([f"Downloading {name} from the Hugging Face hub. Licence: {licence}."])
