"""The picture of removal alone, on the file of sentences that SENTENCES names."""

import os
from pathlib import Path

import streamlit as st

from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_ui.live import component

st.set_page_config(layout="wide")
st.title("The picture of removal")
sentences = Path(os.environ["SENTENCES"]).read_text(encoding="utf-8").splitlines()
component.cone("cone", Result.of(sentences, builtin_vectors()))
