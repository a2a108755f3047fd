"""Do the paper's similarity results hold?"""

from sif_ui import shell
from sif_ui.features.benchmarks import comparisons, frame, pairs, sweeps
from sif_ui.features.benchmarks.frame import View

VIEWS = {
    "means": View("Does SIF win?", comparisons.results, comparisons.results_controls, "paper"),
    "sweeps": View("Which settings?", sweeps.draw, sweeps.controls),
    "later": View("Is later work better?", comparisons.later, comparisons.later_controls, "app"),
    "pairs": View("Where is it wrong?", pairs.draw),
}

frame.show("Do the paper's similarity results hold?", shell.ensure(), VIEWS)
