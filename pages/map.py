"""Where do the sentences lie, before and after?"""

import streamlit as st

from sif_ui import shell
from sif_ui.features.map import maps, params
from sif_ui.state import settings as s
from sif_ui.widgets import notices, parts

ws = shell.ensure()
notices.header("Where do the sentences lie, before and after?", ws)

left, right = st.columns([2, 3])
with left:
    view = parts.views(params.VIEW, {"pca": "PCA", "c0": "c₀ as an axis", "tsne": "t-SNE"})
query = right.text_input(
    "Query",
    placeholder="Type a sentence to place it on the map",
    label_visibility="collapsed",
    **s.QUERY.widget(),
).strip()

if notices.has_sentences(ws):
    maps.draw(ws, view, query)
    if query:
        maps.nearest_sentences(ws, query)
