"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_ui.state.params import ANY, choice, number, switch, text

VIEW = choice("view", ("means", "sets", "parts", "sweeps", "pairs"), page="benchmarks")
SUITE = choice("data", ("auto", "paper", "stsb", "illustrative", "upload"), page="benchmarks")
AUTHORS = switch("authors", False, page="benchmarks")  # the authors' protocol
SWEEP = choice("sweep", ("a", "frequencies", "components", "batch"), page="benchmarks")
GROUP = text("group", page="benchmarks", default="all")  # the sets that a mean is over
SWEPT = text("swept", page="benchmarks", default="STS12")  # the sets that a sweep is over
RIVAL = text("rival", page="benchmarks", default="GloVe+WR")
SET = text("set", page="benchmarks", default="SICK14")
WORST = number("worst", 0, 0, ANY, page="benchmarks")  # which of the worst pairs is explained
CORRELATION = choice("correlation", ("pearson", "spearman"), page="benchmarks")
