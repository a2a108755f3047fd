"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_core.method.settings import MAX_COMPONENTS
from sif_ui.state.params import choice, number, text

VIEW = choice(
    "view", ("words", "size", "trust", "identity", "corpora", "changes"), page="common_component"
)
COMPONENT = number("component", 0, 0, MAX_COMPONENTS - 1, page="common_component")
WORD = text("word", page="common_component")
OTHER = text("other", page="common_component")  # a code of sentences, or LABELS
LABELS = "labels"
