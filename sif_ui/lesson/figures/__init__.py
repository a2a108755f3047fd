"""Every figure that the text can name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sif_ui.lesson import run
from sif_ui.lesson.figures import algorithm, evidence, model, relatives
from sif_ui.lesson.run import Needs, Picture


@dataclass(frozen=True)
class Figure:
    """A figure that Python draws. `draw` takes a `Say`, a `FigureInputs` and each knob's value.

    The app draws it again when a knob moves. The article has no Python, so it carries a picture
    for each combination of the values in `knobs`. Its sliders start at their middle values.
    """

    draw: Callable[..., Picture]
    knobs: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    needs: Needs = field(default_factory=Needs)
    follows_sentence: bool = False


@dataclass(frozen=True)
class LiveFigure:
    """A figure that `sif_ui/live` computes and draws in the browser."""

    name: str
    needs: Needs
    follows_sentence: bool = False
    pair: tuple[int, int] | None = None  # of a cone: the two sentences that it starts with


_SWITCH = (False, True)
_ALPHAS = (0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95)
_WORDS = (1, 2, 5, 15, 30)

FIGURES: dict[str, Figure | LiveFigure] = {
    "board": LiveFigure("board", run.FIT),
    "tokens": LiveFigure("tokens", run.TOKENS, follows_sentence=True),
    "frequencies": LiveFigure("frequencies", run.FREQUENCIES, follows_sentence=True),
    "weights": LiveFigure("weights", run.WEIGHTS, follows_sentence=True),
    "average": LiveFigure("average", run.WEIGHTS, follows_sentence=True),
    "cone": LiveFigure("cone", run.FIT),
    "pair": LiveFigure("cone", run.FIT, pair=(1, 5)),
    "numbers": Figure(algorithm.numbers, needs=run.FIT, follows_sentence=True),
    "pca": Figure(algorithm.pca, needs=run.COUNTS),
    "autoencoder": Figure(algorithm.training, {"centred": _SWITCH}, run.FIT),
    "walk": Figure(model.walk, {"walk": (1,)}),
    "estimate": Figure(model.estimate, {"words": _WORDS, "crowded": _SWITCH}),
    "map": Figure(model.posterior, {"words": _WORDS, "prior": (0, 2, 10)}),
    "smoothing": Figure(model.smoothing, {"alpha": _ALPHAS, "beta": (0, 0.25, 0.5, 0.75, 0.95)}),
    "tangents": Figure(model.tangents, {"alpha": _ALPHAS}),
    "common": Figure(model.common, {"beta": [i / 10 for i in range(10)]}),
    "shared": Figure(model.shared_topic, {"shared": [i / 5 for i in range(7)]}),
    "lab": Figure(evidence.lab, {"alpha": (0.2, 0.5, 0.8), "beta": (0, 0.5, 0.8), "length": (15,)}),
    "real": Figure(evidence.real, needs=run.COUNTS),
    "z": Figure(evidence.z_spread, needs=run.COUNTS),
    "pearson": Figure(evidence.pearson, needs=run.PAIRS),
    "results": Figure(evidence.paper_results),
    "today": Figure(evidence.transformers),
    "tfidf": Figure(relatives.tfidf, needs=run.COUNTS),
    "word2vec": Figure(relatives.word2vec, {"a": (1e-5, 1e-4, 1e-3, 1e-2, 0.1)}, Needs(("a",))),
    "pmi": Figure(relatives.pmi, {"jumps": (0, 0.02, 0.05, 0.5, 1)}),
}
