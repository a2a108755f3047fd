"""Code that gives the same embeddings as a result, and treats later ones in the same way."""

import shlex

from sif_core.neural.transformer import Transformer
from sif_core.pipeline.result import Result
from sif_ui.state.visitor import UPLOAD, visitor

MOST_INLINE = 20
ORIGINAL, FIT = "original.npy", "model.sif"
PYTHON, NUMPY, SHELL = "Python", "numpy alone", "Shell"
_PARQUET = "# The Parquet download holds the sentences exactly as the app read them."


def snippets(result: Result) -> dict[str, str]:
    """Each variant's code, by its title."""
    source = result.source
    if source.has_words:
        found = {PYTHON: _with_words(result)}
    elif isinstance(source, Transformer) and not _is_own_embedding(result):
        found = {SHELL: _commands(result, source)}  # Only it weights tokens, or reads a layer.
    else:
        found = {PYTHON: _with_common_component(result), NUMPY: _with_numpy(result)}
        if isinstance(source, Transformer):
            found[SHELL] = _commands(result, source)
    return {title: "\n".join([*lines, ""]) for title, lines in found.items()}


def needs_fit(result: Result) -> bool:
    """Whether the code loads a fit. Python cannot be told how to read a file of counts."""
    inputs = result.inputs
    overruled = inputs.frequencies.code == UPLOAD and visitor().uploads["counts"].options
    return bool(not result.source.has_words or inputs.saved or overruled)


def needs_original(result: Result) -> bool:
    """Whether numpy alone could not load the uploaded embeddings as the app did."""
    own = visitor().embeddings
    if result.source.encodes_text or own is None:
        return False
    return not own.found.is_as_stored or not result.inputs.source.label.lower().endswith(".npy")


def _is_own_embedding(result: Result) -> bool:
    return result.settings.weighting == "none" and result.source.layer is None


def _fit_name(result: Result) -> str:
    return result.inputs.saved.label if result.inputs.saved else FIT


def _sentences(result: Result, *imports: str) -> list[str]:
    sentences = result.corpus.sentences
    if len(sentences) <= MOST_INLINE and sum(map(len, sentences)) < 5000:
        return [*imports, "", "sentences = [", *(f"    {s!r}," for s in sentences), "]"]
    read = 'sentences = pd.read_parquet("embeddings.parquet")["sentence"].tolist()'
    return ["import pandas as pd", *imports, "", _PARQUET, read]


def _with_words(result: Result) -> list[str]:
    names, vectors, first = "SIF", repr(result.inputs.source.code), []
    if result.inputs.source.code == UPLOAD and (own := visitor().vectors):
        name = own.name
        if encoding := visitor().uploads["vectors"].options.get("encoding"):
            # `load_vectors` takes no encoding, but it can read what is in the library.
            add = shlex.join(["vectors", "add", name, "--encoding", encoding, "--name", "mine"])
            name, first = "mine", [f"# First run: sif-explorer {' '.join(add.splitlines())}"]
        names, vectors = "SIF, load_vectors", f"load_vectors({name!r}, limit={own.limit})"
    lines = [*first, *_sentences(result, f"from sif_core import {names}")]
    if needs_fit(result):
        lines.append(f"model = SIF.load({_fit_name(result)!r}, vectors={vectors})")
    else:
        chosen = result.inputs.frequencies
        frequencies = chosen.label if chosen.code == UPLOAD else chosen.code
        options = {"frequencies": frequencies, **vars(result.settings)}
        arguments = [f"    {name}={value!r}," for name, value in options.items()]
        lines += ["model = SIF(", f"    vectors={vectors},", *arguments, ").fit(sentences)"]
    return [*lines, "embeddings = model.transform(sentences)"]


def _matrix(result: Result, *imports: str) -> list[str]:
    """Lines that put the embeddings, before any removal, into X."""
    source = result.source
    if isinstance(source, Transformer):
        prompt = f", prompt={source.prompt!r}" if source.prompt else ""
        return [
            *_sentences(result, "from sentence_transformers import SentenceTransformer", *imports),
            f"X = SentenceTransformer({source.name!r}).encode(sentences{prompt})",
        ]
    name = ORIGINAL if needs_original(result) else result.inputs.source.label
    return [
        *dict.fromkeys(["import numpy as np", *imports]),
        "",
        "# These rows, or any later rows from the same model",
        f'X = np.load({name!r}).astype("float32").reshape(-1, {source.dimensions})',
    ]


def _with_common_component(result: Result) -> list[str]:
    unchecked = ", check=False" if result.inputs.saved and not result.inputs.saved.assumed else ""
    return [
        *_matrix(result, "from sif_core import CommonComponent"),
        f"common = CommonComponent.load({_fit_name(result)!r}{unchecked})",
        "embeddings = common.transform(X)",
        "# Normalise the rows again if your index ranks by dot product.",
    ]


def _with_numpy(result: Result) -> list[str]:
    lines, common = _matrix(result, "import numpy as np"), result.fit.removed
    if common is None:
        return [*lines, "embeddings = X  # Removal is turned off."]
    scale = "" if common.scale == 1 else f"{common.scale:.9g} * "
    return [
        *lines,
        f"fit = np.load({_fit_name(result)!r})",
        'U, amounts, Y = fit["directions"], fit["amounts"], X - fit["mean"]',
        f"embeddings = {scale}(Y - (Y @ U.T * amounts) @ U)",
        "embeddings[~X.any(axis=1)] = 0  # A missing embedding stays zero.",
    ]


def _commands(result: Result, source: Transformer) -> list[str]:
    flags = shlex.join(["--model", source.name, "--fit", _fit_name(result)])
    lines = [_PARQUET, "sif-explorer embed embeddings.parquet --column sentence \\"]
    lines.append(f"    {flags} --out embeddings.npy")
    if _is_own_embedding(result):
        lines += ["", "# Or write a sentence-transformers model with the removal built in."]
        lines.append(f"sif-explorer export {flags} --out my-model")
    return lines
