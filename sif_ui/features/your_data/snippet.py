"""Python that gives the same embeddings as the app's current settings."""

from sif_core.pipeline import Result
from sif_ui.state.visitor import UPLOAD, Visitor

MOST_INLINE = 20


def snippet(result: Result, me: Visitor) -> str:
    lines = ["from sif_core import SIF", ""]
    vectors = repr(result.source.code)
    if result.source.code == UPLOAD and me.vectors:
        lines[0] += ", load_vectors"
        vectors = f"load_vectors({me.vectors.name!r}, limit={me.vectors.limit})"
    sentences = result.corpus.sentences
    if len(sentences) <= MOST_INLINE and sum(map(len, sentences)) < 5000:
        lines += ["sentences = [", *(f"    {sentence!r}," for sentence in sentences), "]"]
    else:
        lines.insert(0, "import pandas as pd")
        lines += [
            "# The Parquet download holds the sentences exactly as the app read them.",
            'sentences = pd.read_parquet("embeddings.parquet")["sentence"]',
        ]
    if result.saved:
        lines.append(f"model = SIF.load({result.saved.label!r}, vectors={vectors})")
    else:
        own_counts = result.frequencies.code == UPLOAD and me.counts
        frequencies = own_counts.label if own_counts else result.frequencies.code
        options = {"frequencies": frequencies, **vars(result.settings)}
        arguments = [f"    {name}={value!r}," for name, value in options.items()]
        lines += ["model = SIF(", f"    vectors={vectors},", *arguments, ").fit(sentences)"]
    return "\n".join([*lines, "embeddings = model.transform(sentences)", ""])
