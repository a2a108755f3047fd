"""Where do the sentences lie, before and after?"""

import streamlit as st

from sif_ui import shell
from sif_ui.features.map import maps, params
from sif_ui.state import settings as s
from sif_ui.widgets import notices, page, parts

result = shell.ensure()
ready = page.begin("Where do the sentences lie, before and after?", result)

left, right = st.columns([2, 3])
with left:
    view = parts.views(params.VIEW, {"pca": "PCA", "c0": "c₀ as an axis", "tsne": "t-SNE"})
query = right.text_input(
    "Query",
    placeholder="Type a sentence to place it on the map",
    label_visibility="collapsed",
    **s.QUERY.widget(),
).strip()

if ready and notices.has_sentences(result):
    maps.draw(result, view, query)
    if query:
        maps.nearest_sentences(result, query)
