"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_ui.state.params import ANY, choice, number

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
WALK = number("walk", 1, 1, ANY, page="how_it_works")
