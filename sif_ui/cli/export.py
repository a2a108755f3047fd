"""export: a model with the removal built in."""

from pathlib import Path
from typing import Any

import click

from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.neural.export import export_model
from sif_core.pipeline.matrix_cautions import foreign_fit
from sif_core.store.examples import example
from sif_core.store.saved_fits import EmbeddingsFit
from sif_ui.cli.console import progress, tell, warn
from sif_ui.cli.model import PROMPT_FLAG, QUERY_PROMPT_FLAG
from sif_ui.cli.options import FILE, FORCE_FIT_FLAG, MethodOptions


@click.command()
@click.option("--model", metavar="NAME|FOLDER", required=True, help="The model that was fitted.")
@click.option("--fit", type=FILE, required=True, help="A saved fit of the model's embeddings.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True)
@FORCE_FIT_FLAG
@PROMPT_FLAG
@QUERY_PROMPT_FLAG
def export(out: Path, **flags: Any) -> None:
    """Write a sentence-transformers model with a saved removal built in, to a new folder.

    The model gives unit vectors, and loads without SIF Explorer.
    """
    options = MethodOptions(**flags, other_weightings=False)
    if not out.parent.is_dir():
        raise SIFError(f"{out} cannot be written; there is no folder {out.parent}.")
    if out.exists() and any(out.iterdir()):
        raise SIFError(f"{out} is not empty, and its files would be lost; name a new folder.")
    if options.saved and options.settings.weighting != "none":
        raise SIFError(
            "This fit gives each word or token a weight, and only a removal can be built into a "
            "model. Save a fit with --model and --components 1, without -a or --weighting."
        )
    if isinstance(options.saved, EmbeddingsFit) and options.saved.layer is not None:
        raise SIFError(
            f"This fit is of layer {options.saved.layer}, and only a fit of the model's own "
            "embedding can be built into it. Save a fit without --layer."
        )
    # A fit of a matrix does not name its model, so it is tried on the model's embeddings.
    result = options.result(
        Corpus("", example("captions").sentences[::5] + example("reviews").sentences[::5])
    )
    if not options.force_fit and (found := foreign_fit(result)) and found.spoils:
        raise SIFError(
            f"The fit was not made with {options.model}, to judge by some example sentences. "
            f"{found.headline} To go on all the same, give --force-fit."
        )
    # With other prompts than the fit's, its measured scores would not hold.
    is_as_measured = options.prompt is None and options.query_prompt is None
    search = saved.search if isinstance(saved := options.saved, EmbeddingsFit) else None
    with progress("Writing the model"):
        export_model(options.transformer, result.fit, out, search if is_as_measured else None)
    if not result.fit.removed:
        warn("The fit has 0 components, so the model only normalises. Fit with --components 1.")
    tell([f"Wrote {out}. The licence of {options.model} applies to it."])
