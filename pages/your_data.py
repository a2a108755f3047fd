"""What about my sentences, my vectors, my counts?"""

import streamlit as st

from sif_ui import shell
from sif_ui.features.your_data import exporting, params, uploads
from sif_ui.widgets import page, parts

result = shell.ensure()
page.begin("What about my own sentences, vectors and counts?", result)

view = parts.views(
    params.VIEW,
    {
        "sentences": "Sentences",
        "pairs": "Scored pairs",
        "vectors": "Word vectors",
        "frequencies": "p(w)",
        "export": "Export results",
        "fit": "Save or load a fit",
    },
)

match view:
    case "sentences":
        uploads.sentences(result)
    case "pairs":
        uploads.pairs()
    case "vectors":
        uploads.vectors(result)
    case "frequencies":
        uploads.frequencies(result)
    case "export":
        exporting.results(result)
    case "fit":
        left, right = st.columns(2, gap="large")
        with left:
            st.subheader("Save", anchor=False)
            exporting.save_fit(result)
        with right:
            st.subheader("Load", anchor=False)
            uploads.fit()
