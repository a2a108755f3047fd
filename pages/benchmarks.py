"""Do the paper's similarity results hold?"""

import streamlit as st

from sif_ui import shell
from sif_ui.state import settings as s
from sif_ui.views import downloads, parts
from sif_ui.views.benchmarks import pairs, setup, sweeps, tables

ws = shell.ensure()
st.title("Do the paper's similarity results hold?", anchor=False)
bench = setup.choose(ws)
setup.offer_data()

SECTIONS = {
    "means": ("Means (Table 1)", tables.means),
    "sets": ("Set by set (Table 5)", tables.sets),
    "parts": ("W or R? (Table 6)", tables.ablation),
    "sweeps": ("Sweeps (Figure 2)", sweeps.draw),
    "pairs": ("Pair by pair", pairs.draw),
}
view = parts.views(s.BENCHMARK_VIEW, {code: name for code, (name, _) in SECTIONS.items()})
SECTIONS[view][1](bench)

setup.footnotes(bench)
downloads.invite_to_glove(ws)
