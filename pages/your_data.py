"""What about my sentences, my vectors, my counts?"""

import streamlit as st

from sif_ui import shell
from sif_ui.state import settings as s
from sif_ui.views import exporting, notices, parts, uploads

ws = shell.ensure()
notices.header("What about my own sentences, vectors and counts?", ws)

view = parts.views(
    s.DATA_VIEW,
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
        uploads.sentences(ws)
    case "pairs":
        uploads.pairs()
    case "vectors":
        uploads.vectors(ws)
    case "frequencies":
        uploads.frequencies(ws)
    case "export":
        exporting.results(ws)
    case "fit":
        left, right = st.columns(2, gap="large")
        with left:
            st.subheader("Save", anchor=False)
            exporting.save_fit(ws)
        with right:
            st.subheader("Load", anchor=False)
            uploads.fit()
