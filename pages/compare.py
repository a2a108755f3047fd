"""What does SIF do to these sentences?"""

import streamlit as st

from sif_ui import shell
from sif_ui.features.compare import introduction, views
from sif_ui.widgets import notices, page

result = shell.ensure()
view = views.chosen(result)
ready = page.begin("What does SIF do to these sentences?", result, view.controls, caption=None)
introduction.what_sif_is()
with st.container(horizontal=True, vertical_alignment="center", key="compare-tools"):
    introduction.next_steps(result)
    views.choose()
if ready:
    board = st.container()  # It is filled last, since it then prepares for a drag of the slider.
    page.show_caption(result, view.caption)  # It stands below, after its terms are explained.
    with board:
        if notices.has_sentences(result):
            view.draw(result)
