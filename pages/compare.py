"""What does SIF do to these sentences?"""

import streamlit as st

from sif_ui import shell, standalone
from sif_ui.features.compare import heatmaps, params
from sif_ui.features.compare.editor import editor
from sif_ui.widgets import notices, parts, picker, words

ws = shell.ensure()
st.title("What does SIF do to these sentences?", anchor=False)
if params.VIEW.get() == "drag":
    st.caption("This view has a slider of its own, and always uses SIF's weights.")
else:
    notices.provenance(ws)
notices.cautions(ws)

with st.container(horizontal=True, horizontal_alignment="distribute"):
    editor(ws)
    names = {"two": "Before and after", "four": "All four variants", "drag": "Drag a and watch"}
    view = parts.views(params.VIEW, names)

if notices.has_sentences(ws):
    shown = heatmaps.choose_shown(ws)
    if view == "drag":
        with parts.progress("Computing every position of a…") as report:
            theme = "dark" if parts.dark() else "light"
            page = standalone.page(ws, params.FIRST.get() - 1, theme, report)
        st.iframe(page, alt="The heatmap and the weights, with a slider for a")
    else:
        if view == "four":
            heatmaps.four_variants(ws, shown)
        else:
            heatmaps.before_and_after(ws, shown)
        with st.container():
            heatmaps.notes(ws, shown)
            heatmaps.clicked_cell(ws)

        left, right = st.columns(2, gap="large")
        with left:
            st.header("First, common words are turned down", anchor=False)
            sentence = picker.pick(ws)
            words.weight_list(sentence, ws.words(sentence))
        with right:
            st.header("Then c₀ is taken out", anchor=False)
            words.nearest_to_c0(ws, 12)
