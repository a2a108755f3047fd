"""Do the paper's similarity results hold?"""

from sif_ui import shell
from sif_ui.features.benchmarks import later, pairs, setup, sweeps, tables
from sif_ui.features.benchmarks.setup import View

VIEWS = {
    "means": View("Means (Table 1)", tables.means, tables.means_controls),
    "sets": View("Sets (Table 5)", tables.sets),
    "parts": View("W or R? (Table 6)", tables.ablation, tables.ablation_controls),
    "sweeps": View("Sweeps (Fig. 2)", sweeps.draw, sweeps.controls),
    "later": View("Later work", later.draw, later.controls),
    "pairs": View("Pairs", pairs.draw),
}

setup.show("Do the paper's similarity results hold?", shell.ensure(), VIEWS)
