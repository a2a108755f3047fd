"""What does SIF do to these sentences?"""

import streamlit as st

from sif_paper.published import PAPER_URL
from sif_ui import shell
from sif_ui.features.compare import params
from sif_ui.features.compare.editor import editor
from sif_ui.features.compare.views import views
from sif_ui.widgets import notices, page, parts

result = shell.ensure()
choices = views(result)
view = choices[params.VIEW.get()]
ready = page.begin("What does SIF do to these sentences?", result, view.controls, view.caption)

with st.container(horizontal=True, vertical_alignment="center", key="compare-tools"):
    editor(result)
    paper = f"[Arora, Liang and Ma, ICLR 2017]({PAPER_URL})"
    st.markdown(f"SIF is **smooth inverse frequency** ({paper}).")
    parts.views(params.VIEW, {code: each.label for code, each in choices.items()})

if ready and notices.has_sentences(result):
    view.draw(result)
