"""Do the paper's similarity results hold?"""

from sif_ui import shell
from sif_ui.features.benchmarks import comparisons, frame, pairs, sweeps
from sif_ui.features.benchmarks.frame import BenchmarkView

VIEWS = {
    "means": BenchmarkView(
        "Does SIF win?", comparisons.results, comparisons.results_controls, "paper"
    ),
    "sweeps": BenchmarkView("Which settings?", sweeps.draw, sweeps.controls),
    "later": BenchmarkView(
        "Is later work better?", comparisons.later, comparisons.later_controls, "app"
    ),
    "pairs": BenchmarkView("Where is it wrong?", pairs.draw),
}

frame.show("Do the paper's similarity results hold?", shell.ensure(), VIEWS)
