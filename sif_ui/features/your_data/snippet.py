"""Python that gives the same embeddings as the app's current settings."""

from sif_ui.state.visitor import UPLOAD, Visitor
from sif_ui.state.workspace import Workspace

MOST_INLINE = 20


def snippet(ws: Workspace, me: Visitor) -> str:
    lines = ["from sif_core import SIF", ""]
    vectors = repr(ws.vectors_from.code)
    if ws.vectors_from.code == UPLOAD and me.vectors:
        lines[0] += ", load_vectors"
        vectors = f"load_vectors({me.vectors.name!r}, limit={me.vectors.limit})"
    sentences = ws.corpus.sentences
    if len(sentences) <= MOST_INLINE and sum(map(len, sentences)) < 5000:
        lines += ["sentences = [", *(f"    {sentence!r}," for sentence in sentences), "]"]
    else:
        lines.insert(0, "import pandas as pd")
        lines += [
            "# The Parquet download holds the sentences exactly as the app read them.",
            'sentences = pd.read_parquet("embeddings.parquet")["sentence"]',
        ]
    if ws.loaded:
        lines.append(f"model = SIF.load({ws.loaded.name!r}, vectors={vectors})")
    else:
        own_counts = ws.frequencies_from.code == UPLOAD and me.counts
        frequencies = own_counts.name if own_counts else ws.frequencies_from.code
        options = {"frequencies": frequencies, **vars(ws.settings)}
        arguments = [f"    {name}={value!r}," for name, value in options.items()]
        lines += ["model = SIF(", f"    vectors={vectors},", *arguments, ").fit(sentences)"]
    return "\n".join([*lines, "embeddings = model.transform(sentences)", ""])
