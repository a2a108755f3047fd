import pytest
import streamlit as st

from sif_ui.widgets import saving


@pytest.fixture(autouse=True)
def downloads_can_be_read(monkeypatch):
    """AppTest cannot press a download button, so note what each would write, by its key."""
    draw = saving.button

    def button(label, name, write, *more, **look):
        st.session_state.setdefault("writers", {})[look.get("key")] = write
        st.session_state.setdefault("file names", {})[look.get("key")] = name
        draw(label, name, write, *more, **look)

    monkeypatch.setattr(saving, "button", button)
