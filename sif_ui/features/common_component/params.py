"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_core.method.settings import MAX_COMPONENTS
from sif_ui.state.params import choice, number, text

VIEW = choice("view", ("words", "size", "corpora", "changes"), page="common_component")
COMPONENT = number("component", 0, 0, MAX_COMPONENTS - 1, page="common_component")
WORD = text("word", page="common_component")
LABEL = text("label", page="common_component")  # a rare label whose c₀ is described too
SEARCH = text("search", page="common_component")  # the query whose results are listed
