"""The page's URL parameters. Their names and codes are public: add, but never change."""

from typing import Any

from sif_ui.lesson import text
from sif_ui.state.params import ANY, choice, number, switch

_PAGE = "how_it_works"

STEP = choice("step", text.STEPS, _PAGE)
LANGUAGE = choice("lang", text.LANGUAGES, _PAGE)
TERM = choice("term", ("", *text.glossary("en")), _PAGE)
WALK = number("walk", 1, 1, ANY, _PAGE)  # the walk's seed
SWITCHES = {name: switch(name, False, _PAGE) for name in ("crowded", "centred")}
RANGES: dict[str, tuple[Any, ...]] = {  # a slider's default, minimum, maximum and step
    "alpha": (0.5, 0.05, 0.95, 0.05),
    "beta": (0.5, 0.0, 0.95, 0.05),
    "shared": (0.6, 0.0, 2.0, 0.1),
    "length": (15, 2, 100, 1),
    "words": (5, 1, 30, 1),
    "prior": (2, 0, 10, 1),
    "jumps": (0.05, 0.0, 1.0, 0.05),
}
SLIDERS = {name: number(name, at, low, high, _PAGE) for name, (at, low, high, _) in RANGES.items()}
