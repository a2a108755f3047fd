"""What stands in for a page's numbers while a transformer has yet to run."""

import streamlit as st

from sif_core.neural import extra
from sif_ui.state.models import Pending
from sif_ui.state.visitor import visitor
from sif_ui.widgets.jobs import show


def why_absent() -> str:
    if not extra.installed():
        return f"A transformer needs the neural extra: install it with `{extra.COMMAND}`."
    return "The model is not on this server, and downloads are turned off (`SIF_OFFLINE`)."


def wait_for(pending: Pending) -> None:
    """Offer the download, or show the job; once a rerun."""
    if (screen := visitor().screen).awaits_model:
        return
    screen.awaits_model = True
    model, job = pending.source.model, pending.job
    if job is None:
        st.info(
            f"{model.label} is not on this server yet. It comes from the Hugging Face hub, under "
            f"the {model.licence} licence."
        )
        label = f"Download `{model.name}` ({model.megabytes} MB)"
        st.button(label, type="primary", icon=":material/download:", on_click=pending.start)
        return
    show(job)
    if job.running:
        first = "loaded" if model.is_downloaded else "downloaded"
        st.caption(
            f"The bar starts once the model is {first}. Moving a or changing the removal "
            "never makes it run again."
        )
