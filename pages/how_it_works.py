"""What happens at each step, and why these formulas?"""

import streamlit as st

from sif_ui import shell
from sif_ui.features.how_it_works import algorithm, model, params, relatives, step
from sif_ui.widgets import parts

result = shell.ensure()

CHAPTERS = {
    "Algorithm 1": algorithm.STEPS,
    "Why it works": model.STEPS,
    "Relatives": relatives.STEPS,
}
STEPS = {code: each for steps in CHAPTERS.values() for code, each in steps.items()}
chapter_of = {code: chapter for chapter, steps in CHAPTERS.items() for code in steps}
codes = list(STEPS)
here = codes.index(params.STEP.get())

st.title(f"{here + 1}\\. {STEPS[codes[here]].title}", anchor=False)
if codes[here] in model.STEPS:
    st.caption("A simulation with made-up word vectors. The sidebar's settings play no part.")
else:
    algorithm.provenance(result)

with st.container(horizontal=True, wrap=False, gap="xsmall"):
    back, onward = codes[here - 1], codes[(here + 1) % len(codes)]
    st.button("Back", on_click=params.STEP.set, args=(back,), disabled=here == 0)
    names = {
        code: f"{i} of {len(codes)} · {chapter_of[code]}: {STEPS[code].title}"
        for i, code in enumerate(codes, 1)
    }
    parts.pick("Step", params.STEP, names, label_visibility="collapsed")
    st.button(
        "Next",
        on_click=params.STEP.set,
        args=(onward,),
        disabled=onward == codes[0],
        type="primary",
    )

step.show(STEPS[codes[here]], result)
