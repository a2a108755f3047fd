"""URL parameters of every page. Their names and codes are public: add, but never change."""

from sif_core.method.removals import REMOVALS
from sif_core.method.settings import C0_SOURCES, MAX_COMPONENTS, Settings
from sif_core.method.weights import WEIGHTINGS
from sif_core.pipeline import Result
from sif_ui.state.params import ANY, Param, choice, number, pack, switch, text, unpack

A_RANGE = (1e-6, 1.0)
TYPED = "typed"  # as a choice of sentences: those in TEXT

SENTENCES = text("sentences", default="topics")
TEXT = Param("text", "", unpack, None, lambda t: pack(t) if SENTENCES.get() == TYPED else None)
VECTORS = text("vectors", default="builtin")
FREQUENCIES = text("frequencies", default="auto")  # auto: by the vectors' language
A = number("a", 1e-3, *A_RANGE)
WEIGHTING = choice("weighting", WEIGHTINGS)
REMOVE = switch("remove", True)
COMPONENTS = number("components", 1, 0, MAX_COMPONENTS)
REMOVAL = choice("removal", REMOVALS)
C0_FROM = choice("c0_from", C0_SOURCES)
SENTENCE = number("sentence", 1, 1, ANY, positional=True)  # the one shown word by word
QUERY = text("query")  # a sentence of the visitor's own, which no fit sees


def current_settings() -> Settings:
    n_components = COMPONENTS.get() if REMOVE.get() else 0
    return Settings(A.get(), WEIGHTING.get(), n_components, C0_FROM.get(), REMOVAL.get())


def switched_on(result: Result) -> Result:
    """The result with the sidebar's removal, for a view that shows it whatever the switch says."""
    if result.settings.n_components or result.inputs.saved:
        return result.with_removal
    return result.with_settings(n_components=max(1, COMPONENTS.get()))
