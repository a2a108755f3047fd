"""Check the stored similarity scores by running a model again."""

from functools import partial

import streamlit as st

from sif_core.base.progress import Progress
from sif_core.neural import extra
from sif_core.neural.models import MODELS
from sif_paper import datasets, today
from sif_ui.state import jobs, models
from sif_ui.widgets.jobs import show


def _measure(code: str, progress: Progress) -> float:
    """The largest difference between a new score and the stored one."""
    study, model = today.load(), MODELS[code]
    datasets.download([datasets.STSB], lambda _: progress(0))
    pairs = datasets.load_pairs(datasets.STSB)
    found = today.measure(model.label, models.Budgeted(model), study.examples, pairs, progress)
    stored = study.models[code].scores
    return max(abs(score.spearman - stored[name].spearman) for name, score in found.scores.items())


def _start(code: str) -> None:
    title = f"Running {MODELS[code].label}"
    jobs.start(("today", code), title, partial(_measure, code), shared=True)


def offer() -> None:
    if not extra.installed():
        st.caption(f"To run these models yourself, install the neural extra: `{extra.COMMAND}`.")
        return
    started = {code: jobs.find(("today", code)) for code in MODELS}
    with st.expander("Run a model again, on this server"):
        st.caption(
            "This downloads the model and STS Benchmark, unless they are here. To try a model on "
            "your own sentences, choose it under **Vectors** on another page."
        )
        with st.container(horizontal=True):
            for code, job in started.items():
                label = "{0.label} ({0.megabytes} MB, {0.licence})".format(MODELS[code])
                st.button(label, disabled=bool(job and not job.error), on_click=_start, args=[code])
    for code, job in started.items():
        if job:
            show(job, "Dismiss")
        if job and job.result is not None:
            st.caption(
                f"{MODELS[code].label} ran again here. Its similarity scores differ from the "
                f"stored ones by at most {job.result:.2f}."
            )
