"""URL parameters of every page. Their names and codes are public: add, but never change."""

from sif_core.method.removals import REMOVALS
from sif_core.method.settings import C0_SOURCES, MAX_COMPONENTS, Settings
from sif_core.method.weights import WEIGHTINGS
from sif_core.pipeline.result import Result
from sif_ui.state.params import ANY, Param, choice, code, number, pack, switch, text, unpack
from sif_ui.state.visitor import visitor

A_RANGE = (1e-6, 1.0)
TYPED = "typed"  # as a choice of sentences: those in TEXT

SENTENCES = code("sentences", default="topics")
TEXT = Param(
    "text",
    "",
    unpack,
    show=lambda t: pack(t) if SENTENCES.get() == TYPED else None,
    is_free_text=True,
)
VECTORS = code("vectors")  # by default the built-in ones, which then take only English text
PROMPT = choice("prompt", ("auto", "query", "passage", "none"))  # of a model that asks for one
OWN = "own"  # as a choice of layer: the model's own embedding
LAYER = choice("layer", (OWN, *map(str, range(100))))
FREQUENCIES = code("frequencies", default="auto")  # auto: by the vectors' language
A = number("a", 1e-3, *A_RANGE)
WEIGHTING = choice("weighting", WEIGHTINGS)
REMOVE = switch("remove", None)  # by default on, unless the embeddings are too few for it
COMPONENTS = number("components", 1, 0, MAX_COMPONENTS)
REMOVAL = choice("removal", REMOVALS)
C0_FROM = choice("c0_from", C0_SOURCES)
SENTENCE = number("sentence", 1, 1, ANY, positional=True)  # the one shown word by word
QUERY = text("query")  # a sentence of the visitor's own, which no fit sees
PIN = code("pin")  # the pinned result's own parameters, as a query; see state/pin.py


def current_settings() -> Settings:
    n_components = 0 if REMOVE.get() is False else COMPONENTS.get()
    return Settings(A.get(), WEIGHTING.get(), n_components, C0_FROM.get(), REMOVAL.get())


def switch_removal(on: bool) -> None:
    is_usual = on and not visitor().screen.reason_to_keep_c0
    REMOVE.set(None if is_usual else on)
    COMPONENTS.set(max(1, COMPONENTS.get()))


def switched_on(result: Result) -> Result:
    """The result with the sidebar's removal, for a view that shows it whatever the switch says."""
    if result.settings.n_components or result.inputs.saved:
        return result.with_removal
    return result.with_settings(n_components=max(1, COMPONENTS.get()))
