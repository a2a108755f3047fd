"""Do the paper's similarity results hold?"""

import streamlit as st

from sif_ui import shell
from sif_ui.features.benchmarks import pairs, params, setup, sweeps, tables
from sif_ui.widgets import downloads, parts

result = shell.ensure()
st.title("Do the paper's similarity results hold?", anchor=False)
bench = setup.choose(result)
setup.offer_data()

SECTIONS = {
    "means": ("Means (Table 1)", tables.means),
    "sets": ("Set by set (Table 5)", tables.sets),
    "parts": ("W or R? (Table 6)", tables.ablation),
    "sweeps": ("Sweeps (Figure 2)", sweeps.draw),
    "pairs": ("Pair by pair", pairs.draw),
}
view = parts.views(params.VIEW, {code: name for code, (name, _) in SECTIONS.items()})
SECTIONS[view][1](bench)

setup.footnotes(bench)
downloads.invite_to_glove(result)
