"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_paper.datasets import TRANSLATED
from sif_ui.state.params import ANY, choice, code, number, switch

VIEW = choice("view", ("means", "sweeps", "later", "pairs"), page="benchmarks")
_SUITES = ("auto", "paper", "stored", "stsb", "illustrative", "upload", *map(str.lower, TRANSLATED))
SUITE = choice("data", _SUITES, page="benchmarks")
AUTHORS = switch("authors", False, page="benchmarks")  # the authors' protocol
SWEEP = choice("sweep", ("a", "vectors", "frequencies", "components", "batch"), page="benchmarks")
GROUP = code("group", page="benchmarks", default="all")  # the sets that a mean is over
SWEPT = code("swept", page="benchmarks", default="STS12")  # the sets that a sweep is over
RIVAL = code("rival", page="benchmarks")  # by default, the paper's WR for these vectors
SET = code("set", page="benchmarks", default="SICK14")
WORST = number("worst", 0, 0, ANY, page="benchmarks")  # which of the worst pairs is explained
CORRELATION = choice("correlation", ("pearson", "spearman"), page="benchmarks")
