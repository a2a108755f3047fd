"""The way into the app: what SIF is, and the next steps."""

import streamlit as st

from sif_core.pipeline.result import Result
from sif_paper.published import PAPER_URL
from sif_ui.features.compare.editor import editor
from sif_ui.widgets.parts import link, present_button


def what_sif_is() -> None:
    with st.container(key="introduction"):
        st.markdown(
            f"SIF (smooth inverse frequency; [Arora, Liang and Ma, ICLR 2017]({PAPER_URL})) turns "
            "a sentence into a vector in two steps.  \n"
            "It averages the word vectors, with **small weights for common words.** Then it "
            "removes **c₀, the direction that all sentences share.**"
        )


def next_steps(result: Result) -> None:
    with st.container(horizontal=True, gap="xsmall", width="content", key="next-steps"):
        link("how_it_works", "Learn how it works", ":material/school:")
        editor(result)
        link("your_data", "Inspect your embeddings", ":material/troubleshoot:", view="embeddings")
        present_button("Present")
