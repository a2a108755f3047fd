"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_ui.lesson import knobs, text
from sif_ui.state.params import choice, number, switch

_PAGE = "how_it_works"

# A released link's `step` and `closer`, and the step that now shows the same.
MOVED = {
    ("weighted", False): "average",
    ("weighted", True): "average",
    ("along", True): "autoencoder",
    ("left", True): "pearson",
    ("estimate", True): "map",
    ("real", True): "z",
    ("word2vec", True): "pmi",
}

STEP = choice("step", (*text.STEPS, "weighted"), _PAGE)
CLOSER = switch("closer", False, _PAGE)
LANGUAGE = choice("lang", text.LANGUAGES, _PAGE)
TERM = choice("term", ("", *text.glossary("en")), _PAGE)
KNOBS = {
    name: switch(name, knob.default, _PAGE)
    if isinstance(knob.default, bool)
    else number(name, knob.default, knob.low, knob.high, _PAGE)
    for name, knob in knobs.KNOBS.items()
    if name != "a"
}
