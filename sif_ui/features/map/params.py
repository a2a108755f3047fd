"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_core.analysis.projections import PROJECTIONS
from sif_ui.state.params import ANY, Param, choice, number, pack, text, unpack

VARIANTS = ("current", "average", "W", "R", "WR")
CONE = "c0"  # the one view that is not a projection


def _parse_numbers(packed: str) -> tuple[int, ...]:
    return tuple(map(int, unpack(packed).split()))


def _show_numbers(numbers: tuple[int, ...]) -> str | None:
    return pack(" ".join(map(str, numbers)))


VIEW = choice("view", (*PROJECTIONS, CONE), page="map")
LEFT = choice("left", ("average", "current", "W", "R", "WR"), page="map")
RIGHT = choice("right", VARIANTS, page="map")
COLOUR = choice("colour", ("label", "share", "length"), page="map")
FIND = text("find", page="map")
POINT = number("point", 0, 0, ANY, page="map", positional=True)  # the clicked sentence
PARTNER = number("partner", 0, 0, ANY, page="map", positional=True)  # paired with it in the cone
MARKED = Param[tuple[int, ...]]("marked", (), _parse_numbers, "map", _show_numbers, positional=True)
