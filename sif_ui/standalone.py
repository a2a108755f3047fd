"""One HTML file with every position of `a` computed beforehand.

The Compare page shows it for dragging, and "Download as a page" saves it. Its script only draws:
every number in it comes from the core.
"""

import json
from dataclasses import replace
from typing import Any

import numpy as np

from sif_core.analysis.describe import frequencies_name
from sif_core.analysis.diagnostics import label_matches, neighbours
from sif_core.analysis.explain import words_of
from sif_core.method.similarity import cosines, nearest_words
from sif_core.pipeline import Input, Memory, Result
from sif_core.progress import Progress
from sif_core.wording import scientific
from sif_ui.startup import STATIC
from sif_ui.state.settings import A_RANGE, BEST_A
from sif_ui.state.window import window
from sif_ui.text import clip
from sif_ui.widgets.charts import style
from sif_ui.widgets.charts.words import MOST_BARS

A_VALUES = [float(f"{a:.2g}") for a in np.geomspace(*A_RANGE, 49)]


def page(
    result: Result,
    first: int = 0,
    embedded_theme: str | None = None,
    progress: Progress = lambda _: None,
) -> str:
    """`embedded_theme` ("light" or "dark") is given when the page sits inside the app."""
    settings = result.removing.but(weighting="sif").settings
    values, positions = sorted({*A_VALUES, settings.a}), window(result.corpus, first)
    frames = result.but(settings, a=1.0).derive(
        "frames", lambda: _frames(result, positions, values, progress), *values, positions.tobytes()
    )
    by_language = settings.c0_source(result.encoded.n_usable) == "language"
    c0 = (
        "the language (our addition)"
        if by_language
        else f"{result.encoded.n_usable:,} sentences (Algorithm 1)"
    )
    start = {
        "frame": values.index(settings.a),
        "remove": result.settings.n_components > 0,
        "components": settings.n_components,
        "best": [values.index(a) / (len(values) - 1) for a in BEST_A],
        "theme": embedded_theme,
        "scales": {"light": style.cosine_scale(False), "dark": style.cosine_scale(True)},
        "source": f"{result.source.label} vectors · "
        f"p(w): {frequencies_name(result)} · c₀ from {c0}, "
        f"fitted anew for each a · {len(positions)} of {len(result.corpus):,} sentences shown",
    }
    template = (STATIC / "standalone.html").read_text(encoding="utf-8")
    script = (STATIC / "standalone.js").read_text(encoding="utf-8")
    return template.replace(
        "/*SCRIPT*/", f"const DATA = {{...{_json(start)}, ...{frames}}};\n{script}"
    )


def _frames(result: Result, positions: np.ndarray, values: list[float], progress: Progress) -> str:
    sentences = [result.corpus.sentences[i] for i in positions]
    labels = [result.corpus.labels[i] if result.corpus.labels else "" for i in positions]
    shown, frames = result.counts.take(positions), []
    settings = result.removing.but(weighting="sif").settings
    words = [words_of(sentence, result.fit) for sentence in sentences]

    def heatmap(x: np.ndarray) -> dict[str, Any]:
        matrix = cosines(x, x)
        return {
            "cosines": _rounded(matrix),
            "best": neighbours(matrix).tolist(),
            "matches": label_matches(matrix, labels),
        }

    for done, a in enumerate(values):
        progress(done / len(values))
        at = replace(result.but(settings, a=a), store=Memory(), encoding=Input(result.encoded))
        fit = at.fit
        frames.append(
            {
                "a": scientific(a),
                "kept": heatmap(shown.embed(fit.weights)),
                "removed": heatmap(fit.embed(shown)),
                "weights": [
                    _rounded(np.where(w.known, fit.weights[w.rows], np.nan)[:MOST_BARS])
                    for w in words
                ],
                "nearest": [
                    (clip(w, 24), round(c, 6)) for w, c in nearest_words(result.vectors, fit.c0, 8)
                ],
            }
        )
    return _json(
        {
            "numbers": (positions + 1).tolist(),
            "sentences": [clip(sentence, 300) for sentence in sentences],
            "labels": labels,
            "words": [[clip(label, 16) for label in w.labels[:MOST_BARS]] for w in words],
            "caution": " ".join(caution.text for caution in at.cautions),
            "frames": frames,
        }
    )


def _rounded(values: np.ndarray) -> list[Any]:
    rounded = values.astype(np.float64).round(6).astype(object)
    rounded[np.isnan(values)] = None
    return rounded.tolist()


def _json(data: dict[str, Any]) -> str:
    """No "<" is left, so no sentence can close the script that it sits in."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
