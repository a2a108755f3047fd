"""The picture of removal alone, on the file of sentences that SENTENCES names."""

import os
from pathlib import Path
from typing import Any

import streamlit as st

from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_ui.live import component, cone

st.set_page_config(layout="wide")
st.title("The picture of removal")
sentences = Path(os.environ["SENTENCES"]).read_text(encoding="utf-8").splitlines()
result = Result.of(sentences, builtin_vectors())


def choose(asked: dict[str, Any]) -> None:
    st.session_state["pair"] = (asked["row"], asked["column"])


component.figure("cone", "cone", cone.content(result, pair=st.session_state.get("pair")), choose)
