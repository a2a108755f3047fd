"""--model: a transformer in place of word vectors."""

from pathlib import Path
from typing import Any

import click

from sif_core.errors import SIFError
from sif_core.inputs import Input
from sif_core.method.settings import Settings
from sif_core.neural.transformer import open_model
from sif_core.sources import Source
from sif_ui.cli.console import progress

FLAG = click.option(
    "--model",
    metavar="NAME|FOLDER",
    help="A transformer, in place of word vectors (needs the neural extra). It gives its own "
    "embedding, with no weights or removal unless their flags are given.",
)
_NEEDS_WORDS = ("vectors", "limit", "frequencies", "fit", "save_fit")


def check(flags: dict[str, Any]) -> None:
    """Refuse the flags that a model would have to ignore."""
    given = [f"--{name.replace('_', '-')}" for name in _NEEDS_WORDS if flags[name] is not None]
    if given := given + ["--c0-from language"] * (flags["c0_from"] == "language"):
        raise SIFError(
            f"{given[0]} is for word vectors; leave it out, or leave out --model. A model's p(w) "
            "and c0 always come from the sentences."
        )


def settings_from(given: dict[str, Any]) -> Settings:
    """Each of SIF's two steps is off until one of its flags is given."""
    defaults: dict[str, Any] = {
        "weighting": "sif" if "a" in given else "none",
        "n_components": int("removal" in given),
    }
    return Settings(**defaults | given)


def source(name: str, settings: Settings, other_weightings: bool) -> Input[Source]:
    weighs = settings.weighting != "none"
    with progress("Loading the model"):
        model = open_model(name, weights=weighs or other_weightings)
    if weighs and not model.has_weights:
        raise SIFError(f"{model.lacks} Leave out -a and --weighting, or choose another model.")
    return Input(model, name, Path(name).name)
