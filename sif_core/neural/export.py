"""A sentence-transformers model with a fitted removal built in."""

import tempfile
from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from pathlib import Path

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.base.wording import counted
from sif_core.neural.models import load, quietly
from sif_core.neural.portable import make_portable
from sif_core.neural.transformer import Transformer
from sif_core.pipeline.fit import Fit

_README = """---
library_name: sentence-transformers
pipeline_tag: sentence-similarity
---

# {name}, with its common component removed

This is {name}, followed by a linear layer that does the removal, and by normalising. SIF Explorer
fitted the removal ({removal}, {components}) on {n:,} embeddings. The original's licence applies.

```python
from sentence_transformers import SentenceTransformer

model = SentenceTransformer("PATH/TO/THIS/FOLDER")
scores = model.encode_query(["a question"]) @ model.encode_document(["an answer"]).T
```

{prompts}

Load it with sentence-transformers. **`transformers.AutoModel` skips the removal**, and so does any
server that does not run the `Dense` layer listed in `modules.json`.

Embed your documents again with this model. {threshold}
"""
_UNMEASURED = "Choose a new threshold too, as the cosines have changed."
_MEASURED = """Treat a query whose best cosine is below **{threshold:.3f}** as having
no answer. That keeps 90% of the queries that have one.

These scores were measured with {queries:,.0f} queries on the {documents:,.0f} documents of the fit:

| First answer is right | MRR@10 | Recall@10 | nDCG@10 |
|---|---|---|---|
| {top_1:.3f} | {mrr_at_10:.3f} | {recall_at_10:.3f} | {ndcg_at_10:.3f} |"""


def export_model(
    source: Transformer, fit: Fit, folder: Path, search: Mapping[str, float] | None = None
) -> None:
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
            make_portable(Path(draft, "model"), source.name, exported)
            Path(draft, "model", "README.md").write_text(
                _readme(source, fit, search), encoding="utf-8"
            )
            if folder.exists():
                folder.rmdir()  # This fails unless it is empty.
            Path(draft, "model").rename(folder)
    except OSError as error:
        raise SIFError(f"{folder} cannot be written ({error.strerror or error}).") from error


def _readme(source: Transformer, fit: Fit, search: Mapping[str, float] | None) -> str:
    prompts = "Give it the bare text."
    if source.prompt or source.query_prompt:
        prompts += f" It adds the prefixes itself: {' '.join(source.describe_prompts())}."
    return _README.format(
        name=Path(source.name).name,  # a folder's path may name its owner
        removal=f"`{fit.settings.removal}`",
        components=counted(fit.settings.n_components, "component"),
        n=fit.n_sentences,
        prompts=prompts,
        threshold=_MEASURED.format_map(defaultdict(lambda: np.nan, search))
        if search
        else _UNMEASURED,
    )
