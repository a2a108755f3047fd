"""What does SIF do to these sentences?"""

import streamlit as st

from sif_ui import shell, standalone
from sif_ui.features.compare import heatmaps, params
from sif_ui.features.compare.editor import editor
from sif_ui.widgets import notices, page, parts, picker, words

result = shell.ensure()
ready = page.begin("What does SIF do to these sentences?", result)

with st.container(horizontal=True, horizontal_alignment="distribute"):
    editor(result)
    names = {"two": "Before and after", "four": "All four variants", "drag": "Drag a and watch"}
    view = parts.views(params.VIEW, names)

if ready and notices.has_sentences(result):
    shown = heatmaps.choose_shown(result)
    if view == "drag":
        with parts.progress("Computing every position of a…") as report:
            theme = "dark" if parts.dark() else "light"
            html = standalone.page(result, params.FIRST.get() - 1, theme, report)
        st.iframe(html, alt="The heatmap and the weights, with a slider for a")
    else:
        if view == "four":
            heatmaps.four_variants(result, shown)
        else:
            heatmaps.before_and_after(result, shown)
        with st.container():
            heatmaps.notes(result, shown)
            heatmaps.clicked_cell(result)

        left, right = st.columns(2, gap="large")
        with left:
            st.header("First, common words are turned down", anchor=False)
            sentence = picker.pick(result)
            words.weight_list(sentence, result.words(sentence))
        with right:
            st.header("Then c₀ is taken out", anchor=False)
            words.nearest_to_c0(result, 12)
