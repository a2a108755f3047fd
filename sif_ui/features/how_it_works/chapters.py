"""The lesson's order, and the way through it."""

import streamlit as st

from sif_core.pipeline import Result
from sif_ui.features.how_it_works import algorithm, evidence, model, params, relatives, run, step
from sif_ui.widgets import notices, page, parts

CHAPTERS = {
    "The algorithm": algorithm.STEPS,
    "Why it works": model.STEPS,
    "Is the theory true?": evidence.STEPS,
    "Relatives": relatives.STEPS,
}
STEPS = {code: each for steps in CHAPTERS.values() for code, each in steps.items()}
CODES = list(STEPS)


def show(chosen: Result) -> None:
    here = CODES.index(params.STEP.get())
    main = STEPS[CODES[here]]
    shown = main.closer if main.closer and params.CLOSER.get() else main
    ran = run.prepare(chosen, shown.needs)

    def caption(_: Result) -> None:
        if ran.phrases:
            notices.caption(ran.result, ran.phrases)
        else:
            st.caption(shown.about)

    ready = page.begin(f"{here + 1}\\. {shown.title}", ran.result, ran.controls, caption)
    _navigation(here)
    if ready:
        step.show(shown, ran, main.closer)


def _navigation(here: int) -> None:
    def go(to: int) -> None:
        params.STEP.set(CODES[to])
        params.CLOSER.reset()

    names = {
        code: f"{CODES.index(code) + 1} of {len(CODES)} · {each.title} · {chapter}"
        for chapter, steps in CHAPTERS.items()
        for code, each in steps.items()
    }
    with st.container(horizontal=True, gap="xsmall", key="steps"):
        st.button("Back", on_click=go, args=(here - 1,), disabled=here == 0)
        parts.pick(
            "Step", params.STEP, names, then=params.CLOSER.reset, label_visibility="collapsed"
        )
        last = here == len(CODES) - 1
        st.button("Next", on_click=go, args=(here + 1,), disabled=last, type="primary")
