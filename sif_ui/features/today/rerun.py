"""Say that the figures were made beforehand, and measure a model again where that is possible."""

from dataclasses import replace

import streamlit as st

from sif_core.neural import extra
from sif_core.neural.models import MODELS
from sif_core.pipeline import Result
from sif_core.progress import Progress
from sif_core.wording import listed
from sif_paper import datasets, today
from sif_paper.today import Measured, Study
from sif_ui.state import jobs, models
from sif_ui.widgets import notices
from sif_ui.widgets.jobs import show


def _measured_here() -> dict[str, Measured]:
    found = {code: jobs.find(("today", code)) for code in MODELS}
    return {code: job.result for code, job in found.items() if job and job.result}


def current_study() -> Study:
    stored, here = today.load(), _measured_here()
    return replace(stored, models=stored.models | here) if here else stored


def caption(_: Result) -> None:
    here = [each.label for each in _measured_here().values()]
    but = f", except that {listed(here)} ran again here (times are as stored)" if here else ""
    made = f"embeddings and scores made beforehand by tools/today.py{but}"
    notices.caption(None, ["SIF on GloVe, beside four transformers", made])


def _measure(code: str, progress: Progress) -> Measured:
    """The stored times are kept: those of different machines cannot be compared."""
    study, model = today.load(), MODELS[code]
    datasets.download([datasets.STSB], lambda _: progress(0))
    pairs = datasets.load_pairs(datasets.STSB)
    found = today.measure(model.label, models.Budgeted(model), study.examples, pairs, progress)
    stored = study.models[code].scores
    scores = {name: replace(s, seconds=stored[name].seconds) for name, s in found.scores.items()}
    return replace(found, scores=scores)


def offer() -> None:
    if not extra.installed():
        st.caption(
            "To run these models yourself, here or on your own sentences, install the neural "
            f"extra: `{extra.COMMAND}`."
        )
        return
    study = today.load()
    with st.expander("Run a model again, on this server"):
        st.caption(
            "This downloads the model and STS Benchmark, unless they are here. To try a model on "
            "your own sentences, choose it under **Vectors** on another page."
        )
        with st.container(horizontal=True):
            for code, model in MODELS.items():
                job = jobs.find(("today", code))
                st.button(
                    f"{model.label} ({model.megabytes} MB)",
                    disabled=bool(job and not job.error),
                    on_click=_start,
                    args=(code,),
                )
    for code, model in MODELS.items():
        if job := jobs.find(("today", code)):
            show(job, "Dismiss")
            if job.result:
                st.caption(f"{model.label} ran again: {_agreement(job.result, study.models[code])}")


def _start(code: str) -> None:
    title = f"Running {MODELS[code].label}"
    jobs.start(("today", code), title, lambda progress: _measure(code, progress), shared=True)


def _agreement(found: Measured, stored: Measured) -> str:
    gaps = [abs(s.spearman - stored.scores[name].spearman) for name, s in found.scores.items()]
    return f"its {len(gaps)} scores differ from the stored ones by at most {max(gaps):.2f}."
