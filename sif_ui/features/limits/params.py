"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_ui.state.params import ANY, choice, number, switch, text

VIEW = choice("view", ("order", "negation", "antonyms", "rivals", "heads"), "limits")
TASK = choice("task", ("relatedness", "entailment", "sentiment", "pairs"), page="limits")
ENCODER = choice("encoder", ("sif", "learned", "dan", "rnn", "lstm", "restored"), page="limits")
SHUFFLED = switch("shuffled", False, page="limits")
EXAMPLES = number("examples", 1, 1, ANY, page="limits")
RESTORE = switch("restore", False, page="limits")
SHUFFLE = number("shuffle", 1, 1, ANY, page="limits")
OPPOSITE_OF = text("word", page="limits")
