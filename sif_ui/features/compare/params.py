"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_ui.state.params import ANY, choice, number
from sif_ui.state.settings import SENTENCE
from sif_ui.state.window import InitialSelection

VIEW = choice("view", ("two", "four"), page="")
FIRST = number("first", 1, 1, ANY, page="", positional=True)
ROW = number("row", 0, 0, ANY, page="", positional=True)
COLUMN = number("column", 0, 0, ANY, page="", positional=True)
VARIANT = choice("variant", ("current", "W", "R", "WR"), page="")


def close_cell() -> None:
    for param in (ROW, COLUMN, VARIANT):
        param.reset()


def selection() -> InitialSelection:
    return InitialSelection(FIRST.get(), SENTENCE.get(), ROW.get(), COLUMN.get())
