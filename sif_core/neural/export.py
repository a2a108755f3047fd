"""A sentence-transformers model with a fitted removal built in."""

import tempfile
from copy import copy
from pathlib import Path

import numpy as np

from sif_core.errors import SIFError
from sif_core.fit import Fit
from sif_core.neural.models import load, quietly
from sif_core.neural.transformer import Transformer


def export_model(source: Transformer, fit: Fit, folder: Path) -> None:
    """Write the model, then the removal as a linear layer, then normalising, to a new folder.

    Every removal is affine: x → (x − mean) M, for a symmetric matrix M.
    """
    import torch
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, Normalize

    model, d = load(source.name), source.dimensions
    # A model may cut its embedding short after its last layer. The new layer does that instead.
    with model.truncate_embeddings(None):
        matrix, bias = np.eye(model.get_embedding_dimension(), d), np.zeros(d)
    if common := fit.removed:
        matrix, bias = common.shrink(matrix), common.remove(bias)
    weight, offset = (torch.tensor(x.copy(), dtype=torch.float32) for x in (matrix.T, bias))
    removal = Dense(len(matrix), d, True, torch.nn.Identity(), weight, offset)

    prompts, default = copy(model.prompts), model.default_prompt_name
    if source.prompt is not None:
        prompts, default = prompts | dict.fromkeys(("document", "query"), source.prompt), "document"
    if source.query_prompt is not None:
        prompts["query"] = source.query_prompt
    exported = SentenceTransformer(
        modules=[*model, removal, Normalize()], prompts=prompts, default_prompt_name=default
    )
    try:
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as draft, quietly():
            exported.save(f"{draft}/model", create_model_card=False)
            if folder.exists():
                folder.rmdir()  # This fails unless it is empty.
            Path(draft, "model").rename(folder)
    except OSError as error:
        raise SIFError(f"{folder} cannot be written ({error.strerror or error}).") from error
