"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_ui.state.params import ANY, choice, number, switch, text

VIEW = choice("view", ("order", "negation", "antonyms", "heads"), page="limits")
TASK = choice("task", ("relatedness", "entailment", "sentiment", "pairs"), page="limits")
RESTORE = switch("restore", False, page="limits")
SHUFFLE = number("shuffle", 1, 1, ANY, page="limits")
OPPOSITE_OF = text("word", page="limits")
