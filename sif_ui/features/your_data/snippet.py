"""Code that gives the same embeddings as a result."""

import shlex

from sif_core.pipeline import Result
from sif_ui.state import models
from sif_ui.state.visitor import UPLOAD, visitor

MOST_INLINE = 20
ORIGINAL = "original.npy"


def snippet(result: Result) -> tuple[str, str]:
    """Return the code and its language."""
    source = result.source
    if not source.encodes_text:
        return _lines(_matrix(result)), "python"
    if source.has_words:
        return _lines(_words(result)), "python"
    return _command(result), "bash"


def needs_original(result: Result) -> bool:
    """Whether numpy alone could not load the uploaded embeddings as the app did."""
    own = visitor().embeddings
    if result.source.encodes_text or own is None:
        return False
    return bool(own.found.warnings) or not result.inputs.source.label.lower().endswith(".npy")


def _lines(lines: list[str]) -> str:
    return "\n".join([*lines, ""])


def _sentences(result: Result, imports: str) -> list[str]:
    sentences = result.corpus.sentences
    if len(sentences) <= MOST_INLINE and sum(map(len, sentences)) < 5000:
        return [imports, "", "sentences = [", *(f"    {s!r}," for s in sentences), "]"]
    return [
        "import pandas as pd",
        imports,
        "",
        "# The Parquet download holds the sentences exactly as the app read them.",
        'sentences = pd.read_parquet("embeddings.parquet")["sentence"]',
    ]


def _words(result: Result) -> list[str]:
    names, vectors = "SIF", repr(result.inputs.source.code)
    if result.inputs.source.code == UPLOAD and (own := visitor().vectors):
        names, vectors = "SIF, load_vectors", f"load_vectors({own.name!r}, limit={own.limit})"
    lines = _sentences(result, f"from sif_core import {names}")
    if result.inputs.saved:
        lines.append(f"model = SIF.load({result.inputs.saved.label!r}, vectors={vectors})")
    else:
        chosen = result.inputs.frequencies
        frequencies = chosen.label if chosen.code == UPLOAD else chosen.code
        options = {"frequencies": frequencies, **vars(result.settings)}
        arguments = [f"    {name}={value!r}," for name, value in options.items()]
        lines += ["model = SIF(", f"    vectors={vectors},", *arguments, ").fit(sentences)"]
    return [*lines, "embeddings = model.transform(sentences)"]


def _matrix(result: Result) -> list[str]:
    load = [f"# {ORIGINAL} is on offer here: your embeddings as the app read them."]
    name = ORIGINAL if needs_original(result) else result.inputs.source.label
    settings = result.settings
    shape = len(result.corpus), result.source.dimensions
    return [
        "import numpy as np",
        "from sif_core import CommonComponent",
        "",
        *load * needs_original(result),
        f'X = np.load({name!r}).astype("float32").reshape{shape}',
        f"model = CommonComponent({settings.n_components}, removal={settings.removal!r}).fit(X)",
        "embeddings = model.transform(X)",
    ]


def _command(result: Result) -> str:
    settings, model = result.settings, models.named(result.inputs.source.code)
    return (
        "# The Parquet download holds the sentences exactly as the app read them.\n"
        "sif-explorer embed embeddings.parquet --column sentence --out embeddings.npy \\\n"
        f"    --model {shlex.quote(model.name if model else result.inputs.source.code)} \\\n"
        f"    --weighting {settings.weighting} -a {settings.a} "
        f"--components {settings.n_components} --removal {settings.removal}\n"
    )
