"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_ui.state.params import ANY, choice, number, switch

_PAGE = "how_it_works"

STEP = choice(
    "step",
    (
        *("start", "tokens", "frequencies", "weights", "weighted", "average", "along", "left"),
        *("walk", "estimate", "smoothing", "taylor", "lab", "real", "tfidf", "word2vec", "reading"),
    ),
    _PAGE,
)
CLOSER = switch("closer", False, _PAGE)  # the step's closer look, if it has one
CENTRED = switch("centred", False, _PAGE)
WALK = number("walk", 1, 1, ANY, _PAGE)
WORDS = number("words", 5, 1, 30, _PAGE)
CROWDED = switch("crowded", False, _PAGE)
PRIOR = number("prior", 2, 0, 10, _PAGE)
ALPHA = number("alpha", 0.5, 0.05, 0.95, _PAGE)
BETA = number("beta", 0.5, 0.0, 0.95, _PAGE)
LENGTH = number("length", 15, 2, 100, _PAGE)
JUMPS = number("jumps", 0.05, 0.0, 1.0, _PAGE)
