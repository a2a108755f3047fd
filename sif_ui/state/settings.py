"""Every URL parameter. Their names and codes are public: add to them, never change them."""

from sif_core.method.settings import C0_SOURCES, MAX_COMPONENTS, Settings
from sif_core.method.weights import WEIGHTINGS
from sif_ui.state.params import Param, choice, number, pack, switch, text, unpack

A_RANGE = (1e-6, 1.0)
BEST_A = (1e-4, 1e-3)  # the paper's Figure 2
TYPED = "typed"  # as a choice of sentences: those in TEXT
_ANY = 10**9

SENTENCES = text("sentences", default="topics")
TEXT = Param("text", "", unpack, None, lambda t: pack(t) if SENTENCES.get() == TYPED else None)
VECTORS = text("vectors", default="builtin")
FREQUENCIES = text("frequencies", default="en")
A = number("a", 1e-3, *A_RANGE)
WEIGHTING = choice("weighting", WEIGHTINGS)
REMOVE = switch("remove", True)
COMPONENTS = number("components", 1, 0, MAX_COMPONENTS)
C0_FROM = choice("c0_from", C0_SOURCES)
SENTENCE = number("sentence", 1, 1, _ANY)  # the one that is shown word by word
QUERY = text("query")  # a sentence of the visitor's own, which no fit sees

COMPARE_VIEW = choice("view", ("two", "four", "drag"), page="")
FIRST = number("first", 1, 1, _ANY, page="")
ROW = number("row", 0, 0, _ANY, page="")
COLUMN = number("column", 0, 0, _ANY, page="")
VARIANT = choice("variant", ("current", "W", "R", "WR"), page="")

C0_VIEW = choice(
    "view", ("words", "size", "trust", "identity", "corpora", "changes"), page="common_component"
)
COMPONENT = number("component", 0, 0, MAX_COMPONENTS - 1, page="common_component")
WORD = text("word", page="common_component")
OTHER = text("other", page="common_component", default="reviews")

MAP_VIEW = choice("view", ("pca", "c0", "tsne"), page="map")

STEP = choice(
    "step",
    (
        *("tokens", "frequencies", "weights", "weighted", "average", "along", "left"),
        *("walk", "smoothing", "taylor", "lab", "tfidf", "word2vec"),
    ),
    page="how_it_works",
)
ALPHA = number("alpha", 0.5, 0.05, 0.95, page="how_it_works")
BETA = number("beta", 0.5, 0.0, 0.95, page="how_it_works")
LENGTH = number("length", 15, 2, 100, page="how_it_works")
WALK = number("walk", 1, 1, _ANY, page="how_it_works")

BENCHMARK_VIEW = choice("view", ("means", "sets", "parts", "sweeps", "pairs"), page="benchmarks")
SUITE = choice("data", ("auto", "paper", "stsb", "illustrative", "upload"), page="benchmarks")
AUTHORS = switch("authors", False, page="benchmarks")  # the authors' protocol
SWEEP = choice("sweep", ("a", "frequencies", "components", "batch"), page="benchmarks")
GROUP = text("group", page="benchmarks", default="all")  # the sets that a mean is over
SWEPT = text("swept", page="benchmarks", default="STS12")  # the sets that a sweep is over
RIVAL = text("rival", page="benchmarks", default="GloVe+WR")
SET = text("set", page="benchmarks", default="SICK14")
WORST = number("worst", 0, 0, _ANY, page="benchmarks")  # which of the worst pairs is explained
CORRELATION = choice("correlation", ("pearson", "spearman"), page="benchmarks")

LIMITS_VIEW = choice("view", ("order", "negation", "antonyms", "heads"), page="limits")
TASK = choice("task", ("relatedness", "entailment", "sentiment", "pairs"), page="limits")
RESTORE = switch("restore", False, page="limits")
SHUFFLE = number("shuffle", 1, 1, _ANY, page="limits")
OPPOSITE_OF = text("word", page="limits")

DATA_VIEW = choice(
    "view", ("sentences", "pairs", "vectors", "frequencies", "export", "fit"), page="your_data"
)

WEIGHTING_NAMES = {
    "sif": "SIF",
    "none": "No weights",
    "tfidf": "TF-IDF",
    "word2vec": "word2vec's subsampling",
}


def current_settings() -> Settings:
    return Settings(A.get(), WEIGHTING.get(), COMPONENTS.get() * REMOVE.get(), C0_FROM.get())


def forget_positions() -> None:
    """Sentence numbers mean nothing in other sentences."""
    for param in (SENTENCE, FIRST, ROW, COLUMN):
        param.reset()


def choose_sentences(code: str) -> None:
    SENTENCES.set(code)
    forget_positions()
