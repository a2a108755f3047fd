"""The lenses that need a transformer: its tokens, its layers and its language-model head."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sif_core.analysis import scores
from sif_core.analysis.diagnostics import unit_rows
from sif_core.analysis.labels import NEIGHBOURS, Labelled, labelled
from sif_core.base.caching import fetch
from sif_core.base.inputs import Input
from sif_core.base.progress import check_cancelled
from sif_core.fast.directions import spectrum
from sif_core.fast.encoded import Embeddings
from sif_core.fast.layers import Head, Layers
from sif_core.fast.states import TokenStates
from sif_core.method.settings import MAX_COMPONENTS
from sif_core.method.similarity import cosines, top, unit
from sif_core.pipeline.result import Result
from sif_core.text.languages import counted_as, language_frequencies

Row = dict[str, Any]
FEWEST_TOKENS = 5  # different ones of the text itself
_FEWEST_WORDS = 10  # that the head knows
_HEAD_SENTENCES, _RANDOM_DIRECTIONS, _LIKELIEST = 150, 50, 8


def layer_of(result: Result) -> int | None:
    """The layer in whose space the vectors lie: −1 is the last, and None is none of them."""
    states, layer = result.encoded, result.source.layer
    if not isinstance(states, TokenStates):
        return None
    if layer is not None:
        return -1 if states.layers and layer == states.layers.last else layer
    is_cut = states.layers and states.layers.means.shape[2] != result.source.dimensions
    is_own = result.settings.weighting == "none"
    return None if is_cut or (is_own and states.later_layers) else -1


def look(result: Result, u: np.ndarray, component: int) -> dict[str, Any]:
    """Fields of `Lenses`."""
    layers = result.encoded.layers if isinstance(result.encoded, TokenStates) else None
    if layers is None:
        return {"missing": ["no_hidden_states"]}
    is_sample = len(layers.rows) < len(result.corpus)
    found: dict[str, Any] = {"layer": result.source.layer, "studied": len(layers.rows) * is_sample}
    found["layers"] = _across_layers(result, layers, component)
    if (layer := layer_of(result)) is None:
        return found | {"missing": ["other_space"]}
    found["sentences"] = [
        {"sentence": number, "token": token, "cosine": float(cosine)}
        for number, (tokens, states) in enumerate(layers.examples, 1)
        for token, cosine in zip(tokens, np.clip(states[:, layer] @ u, -1, 1), strict=True)
    ]
    found["missing"] = []
    if sum(token.kind not in ("special", "prompt") for token in layers.tokens) < FEWEST_TOKENS:
        found["missing"].append("few_tokens")
    else:
        tokens = found["tokens"] = _tokens(layers, layer, u, result.source.language)
        found["ends"] = [[row["token"] for row in tokens[::step][:3]] for step in (1, -1)]
    if layers.head is None or len(layers.head.words) < _FEWEST_WORDS:
        found["missing"].append("no_head")
    elif layer != -1:
        found["missing"].append("not_last_layer")
    else:
        found["head"] = _head(result, layers, layers.head, u)
    return found


def _tokens(layers: Layers, layer: int, u: np.ndarray, language: str | None) -> list[Row]:
    found = np.clip(layers.directions[:, layer] @ u.astype(np.float32), -1, 1)
    counted_in = counted_as(language) or "en"
    p = language_frequencies(counted_in, [token.text for token in layers.tokens])
    return [
        {"token": token.text, "count": token.count, "cosine": float(found[i])}
        | {"kind": token.kind, "p": float(p[i])}
        for i in top(found, len(found))
        for token in [layers.tokens[i]]
    ]


def _across_layers(result: Result, layers: Layers, component: int) -> list[Row]:
    """No setting changes these, so they are cached under the run of the model."""

    def compute() -> list[Row]:
        corpus, labels = result.corpus, None
        if corpus.labels:
            names, texts = (
                [x[row] for row in layers.rows] for x in (corpus.labels, corpus.sentences)
            )
            labels = labelled(names, texts, layers.means[-1].any(axis=1))
        scored = labels if labels and not labels.obstacle else None
        return [{"layer": i} | _one_layer(x, component, scored) for i, x in enumerate(layers.means)]

    run = Input(None, key=layers.key, private=result.text.identity.private)
    return fetch(result.store, compute, "layers", run, result.inputs.sentences, component)


def _one_layer(x: np.ndarray, component: int, labels: Labelled | None) -> Row:
    check_cancelled()
    factored = Embeddings(x).factored(np.zeros(0))
    found = spectrum(factored, MAX_COMPONENTS if component else 1)
    u, share = found.directions[component], found.energies[component] / (factored.energy() or 1)
    row: Row = {"share": float(min(1, share)), "largest_coordinate": int(np.argmax(u**2))}
    row["its_share"] = float(np.max(u**2))
    if labels:
        row["precision_before"] = _precision(x, labels)
        row["precision_after"] = _precision(_without(x, u), labels)
    return row


def _without(x: np.ndarray, u: np.ndarray) -> np.ndarray:
    return x - np.outer(x @ u.astype(x.dtype), u.astype(x.dtype))


def _precision(x: np.ndarray, labels: Labelled) -> float:
    rows, most = unit_rows(x[labels.rows]), min(NEIGHBOURS, len(labels) - 1)
    nearest = scores.nearest(rows.__getitem__, len(labels), labels.queries, most)[:, : labels.k]
    return float((labels.codes[nearest] == labels.codes[labels.queries, None]).mean())


def _head(result: Result, layers: Layers, head: Head, u: np.ndarray) -> Row:
    """The sentences are given the length of the last layer's, which the head was trained on."""
    usable = np.flatnonzero(result.encoded.usable[layers.rows])
    random = np.random.default_rng(0)
    some = np.sort(random.permutation(usable)[:_HEAD_SENTENCES])
    x = result.without_removal.embed(layers.rows[some])
    x = x * (_mean_length(layers.means[-1, some]) / _mean_length(x))
    length = np.abs(x @ u).mean()
    others = unit(random.normal(size=(_RANDOM_DIRECTIONS // 2, len(u))))
    others = np.vstack([others, -others])  # Each with its opposite, for a steadier mean.
    ends = head.logits(length * np.array([u, -u]))
    by_chance, before, after = (
        head.logits(each)[:, head.ids] for each in (length * others, x, _without(x, u))
    )
    r_random, r_before, r_after = (_r(each, head.p) for each in (by_chance, before, after))
    typical = np.argmin(abs(r_before - r_before.mean()) + abs(r_after - r_after.mean()))
    return {
        "tokens": _likeliest(head, ends[0]),
        "opposite_tokens": _likeliest(head, ends[1]),
        "r": float(_r(ends[:1, head.ids], head.p)[0]),
        "r_random": float(r_random.mean()),
        "r_random_spread": float(r_random.std()),
        "r_before": float(r_before.mean()),
        "r_after": float(r_after.mean()),
        "sentences": len(x),
        "typical": {
            "sentence": result.corpus.sentences[layers.rows[some[typical]]],
            "words": head.words,
            "p": head.p.tolist(),
            # A constant added to every logit changes no probability.
            "before": (before[typical] - before[typical].mean()).tolist(),
            "after": (after[typical] - after[typical].mean()).tolist(),
        },
    }


def _mean_length(x: np.ndarray) -> float:
    return float(np.linalg.norm(x, axis=1).mean())


def _likeliest(head: Head, logits: np.ndarray) -> Sequence[str]:
    return [head.token(int(token)) for token in top(logits, _LIKELIEST)]


def _r(logits: np.ndarray, p: np.ndarray) -> np.ndarray:
    """Pearson's r of each row with log p(w); 0 for a row that does not vary."""
    centred = logits - logits.mean(axis=1, keepdims=True, dtype=np.float64)
    return np.nan_to_num(cosines(centred, np.log(p) - np.log(p).mean()))
