"""A background job's progress: in the page that started it, or in a corner of any other."""

import hashlib

import streamlit as st

from sif_ui import runtime
from sif_ui.state import jobs
from sif_ui.state.jobs import Job
from sif_ui.state.visitor import visitor
from sif_ui.text import literal

POLL_SECONDS = 0.5
_TRAY_STYLE = """<style>.st-key-jobs {
  position: fixed; right: 1rem; bottom: 1rem; z-index: 999992; width: min(26rem, 100vw - 2rem);
  background: light-dark(#fff, #1b212d); box-shadow: 0 0.2rem 1rem #0003;
}</style>"""


def show(job: Job, dismiss: str | None = "Try again") -> None:
    """Draw progress and Cancel, and rerun the page when the job ends. A success draws nothing.

    A failure draws its cause and a button that forgets the job, so that `jobs.find` gives None.
    """
    if job.shown:
        return
    job.shown, job.in_tray = True, False
    if job.running:
        with st.container(key=f"job-{_name(job)}"):  # a fragment is known by its place
            _progress(job)
    elif not job.delivered:
        runtime.rerun()
    elif job.error:
        (st.info if job.cancelled else st.error)(literal(f"{job.title}: {job.error}"))
        if dismiss:
            key = f"job-forget-{_name(job)}"
            st.button(dismiss, key=key, on_click=jobs.forget, args=(job.key,))


def tray(succeeded: list[Job]) -> None:
    """End a rerun: show the jobs that the page has not, and say which have ended."""
    for job in succeeded:
        if job.in_tray and job.watched:
            st.toast(literal(f"{job.title}: done."), icon=":material/check:")
    rest = [job for job in visitor().jobs.values() if not job.shown and not job.cancelled]
    if any(not job.running and not job.delivered for job in rest):
        runtime.rerun()
    if news := [job for job in rest if job.running or (job.error and job.in_tray)]:
        st.html(_TRAY_STYLE)
        with st.container(key="jobs", border=True):
            for job in news:
                show(job, "Dismiss")
                job.in_tray = True


@st.fragment(run_every=POLL_SECONDS)
def _progress(job: Job) -> None:
    if not job.running:
        runtime.rerun()
    job.watched = True
    state = "waiting for other jobs" if job.waiting else f"{job.fraction:.0%}"
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.progress(job.fraction, literal(f"{job.title}: {state}"))
        st.button("Cancel", key=f"job-cancel-{_name(job)}", on_click=job.cancel)


def _name(job: Job) -> str:
    return hashlib.sha256(repr(job.key).encode()).hexdigest()[:12]
