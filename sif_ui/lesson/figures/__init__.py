"""Every figure that the text can name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sif_ui.lesson import run
from sif_ui.lesson.figures import algorithm, evidence, model, relatives
from sif_ui.lesson.knobs import SLIDERS
from sif_ui.lesson.run import Needs, Picture
from sif_ui.live import curve


@dataclass(frozen=True)
class Figure:
    """A figure that Python draws. `draw` takes a `Say`, a `FigureInputs` and each knob's value.

    The app draws it again when a knob moves. The article has no Python, so it carries a picture
    for each combination of the values in `knobs`.
    """

    draw: Callable[..., Picture]
    knobs: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    needs: Needs = field(default_factory=Needs)
    follows_sentence: bool = False


@dataclass(frozen=True)
class LiveFigure:
    """A figure that the browser computes and draws. `kind` is one of `live/web/kinds.js`."""

    kind: str
    needs: Needs = field(default_factory=Needs)
    follows_sentence: bool = False
    knobs: Sequence[str] = ()
    given: Callable[[], dict[str, Any]] = dict  # its numbers that no reader's data change

    def options(self, values: Mapping[str, float] | None = None) -> dict[str, Any]:
        """What it is given, with its sliders at these values, or else where they start."""
        knobs = [
            vars(SLIDERS[name])
            | {"name": name, "value": (values or {}).get(name, SLIDERS[name].start)}
            for name in self.knobs
        ]
        return self.given() | {"knobs": knobs}


_SWITCH = (False, True)

FIGURES: dict[str, Figure | LiveFigure] = {
    "pairs": LiveFigure("pairs", run.FREQUENCIES),
    "angles": Figure(algorithm.word_angles),
    "tokens": LiveFigure("tokens", run.TOKENS, follows_sentence=True),
    "frequencies": LiveFigure("frequencies", run.FREQUENCIES, follows_sentence=True),
    "weights": LiveFigure("weights", run.WEIGHTS, follows_sentence=True),
    "average": LiveFigure("average", run.WEIGHTS, follows_sentence=True),
    "cone": LiveFigure("cone", run.WEIGHTS),
    "opening": LiveFigure("cone", run.WEIGHTS),
    "numbers": Figure(algorithm.numbers, needs=run.WEIGHTS, follows_sentence=True),
    "pair": LiveFigure("cone", run.WEIGHTS),
    "board": LiveFigure("board", run.WEIGHTS),
    "walk": Figure(model.walk, {"walk": (1,)}),
    "estimate": Figure(model.estimate, {"words": SLIDERS["words"].stops, "crowded": _SWITCH}),
    "smoothing": LiveFigure("smoothing", knobs=("alpha", "beta"), given=model.sea_words),
    "causes": LiveFigure("causes", knobs=("alpha",), given=model.words_to_weigh),
    "energy": LiveFigure("energy", knobs=("direction", "beta")),
    "shared": LiveFigure("energy", knobs=("shared",)),
    "results": Figure(evidence.paper_results),
    "today": Figure(evidence.transformers),
    "logits": Figure(evidence.logits),
    "pearson": Figure(evidence.pearson, needs=run.PAIRS),
    "lab": Figure(evidence.lab, {"alpha": (0.2, 0.5, 0.8), "beta": (0, 0.5, 0.8), "length": (15,)}),
    "real": Figure(evidence.real, needs=run.COUNTS),
    "z": Figure(evidence.z_spread, needs=run.COUNTS),
    "tangents": Figure(model.tangents, {"alpha": SLIDERS["alpha"].stops}),
    "map": Figure(model.posterior, {"words": (1, 2, 5, 15, 30), "prior": (0, 2, 10)}),
    "pca": Figure(algorithm.pca, needs=run.COUNTS),
    "autoencoder": Figure(algorithm.training, {"centred": _SWITCH}, run.OWN_U),
    "tfidf": Figure(relatives.tfidf, needs=run.COUNTS),
    "word2vec": LiveFigure("word2vec", run.WEIGHTS, follows_sentence=True, given=curve.word2vec),
    "pmi": Figure(relatives.pmi, {"jumps": (0, 0.02, 0.05, 0.5, 1)}),
}
