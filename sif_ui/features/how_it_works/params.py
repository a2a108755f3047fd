"""The page's URL parameters. Their names and codes are public: add, but never change."""

from typing import Any

from sif_ui.lesson import text
from sif_ui.lesson.knobs import PAIRS, SLIDERS, SWITCHES
from sif_ui.state.params import ANY, Param, choice, number, switch

_PAGE = "how_it_works"


def _two_numbers(written: str) -> tuple[int, int]:
    first, second = map(int, written.split(","))
    return first, second


STEP = choice("step", text.STEPS, _PAGE)
LANGUAGE = choice("lang", text.LANGUAGES, _PAGE)
TERM = choice("term", ("", *text.glossary("en")), _PAGE)
TALK = switch("talk", False, _PAGE)
KNOBS: dict[str, Param[Any]] = {
    "walk": number("walk", 1, 1, ANY, _PAGE),  # the walk's seed
    **{name: switch(name, False, _PAGE) for name in SWITCHES},
    **{name: number(name, at.start, at.low, at.high, _PAGE) for name, at in SLIDERS.items()},
}
CHOSEN_PAIRS = {
    name: Param(name, start, _two_numbers, _PAGE, "{0[0]},{0[1]}".format, positional=True)
    for name, start in PAIRS.items()
}
