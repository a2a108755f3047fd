"""The lesson, one step at a time. Its text and figures are in `sif_ui/lesson`."""

from urllib.parse import urlencode

import streamlit as st

from sif_core.pipeline.result import Result
from sif_ui.features.how_it_works import figures, params
from sif_ui.lesson import text
from sif_ui.lesson.facts import fact
from sif_ui.lesson.figures import FIGURES
from sif_ui.lesson.run import Needs, prepare
from sif_ui.lesson.text import STEPS, Block, Say
from sif_ui.state import settings as s
from sif_ui.state.params import query_for
from sif_ui.text import with_punctuation_in_formulas
from sif_ui.widgets import notices, parts, sidebar

_MOVED = "moved to another step"


def show(chosen: Result) -> None:
    code = params.STEP.get()
    if code != "glossary":
        params.TERM.reset()
    if st.session_state.pop(_MOVED, False):  # Each step opens as its text assumes.
        for knob in params.KNOBS.values():
            knob.reset()
    language = params.LANGUAGE.get()
    step, say = text.read_step(code, language), text.speaker(language)
    needs = FIGURES[step.figures[0]].needs if step.figures else Needs()  # all of them need the same
    run = prepare(chosen, needs, s.A.get())
    sidebar.draw(run.result, _controls(chosen, needs))
    _navigation(say, code, language)
    st.title(f"{step.number}\\. {step.title}", anchor=False)
    if note := say("translation"):
        st.caption(note)
    if needs.uses_sentences and notices.refusal(run.result):
        return
    if run.notes:  # The figure does not use what the sidebar shows, so say that first.
        st.caption(" ".join(map(say, run.notes)))
    live = figures.live_for(step, run)
    with st.container(key=f"lesson-{language}"):
        if params.TERM.get():
            entry = text.glossary_entry(params.TERM.get(), language)
            st.info(text.markdown(entry, language, fact, _address))
        for index, block in enumerate(step.blocks):
            with st.container(key=f"{block.kind}-{code}-{index}"):
                markdown = text.markdown(block.text, language, fact, _address)
                if block.kind == "figure":
                    figures.draw(block.argument, markdown, language, chosen, run, live)
                else:
                    _prose(block, with_punctuation_in_formulas(markdown), language)
                if needs.uses_sentences and block.argument == step.figures[0]:
                    # A saved chart takes its caption from this container.
                    st.container(key="provenance").caption(run.describe(say))
                    notices.cautions(run.result)
    if code != STEPS[-1]:
        following = text.read_step(STEPS[STEPS.index(code) + 1], language)
        label = say("continue", title=following.title)
        st.button(label, "continue", on_click=_move_to, args=(following.code,))
    # A browser runs this again whenever its text changes, so each step opens at its top.
    scroll = f"/* {code} {params.TERM.get()} */ document.querySelector('.stMain').scrollTo(0, 0)"
    st.html(f'<i class="sif-script"></i><script>{scroll}</script>', unsafe_allow_javascript=True)
    if live:
        live.send()


def _move_to(code: str) -> None:
    """The knobs are reset later, since the figure that is left may still report one."""
    params.STEP.set(code)
    st.session_state[_MOVED] = True


def _controls(chosen: Result, needs: Needs) -> sidebar.Controls:
    unused = [name for name in sidebar.EVERY if name not in needs.controls]
    if not chosen.source.encodes_text:  # The built-in vectors stand in for uploaded embeddings.
        unused.append("vectors")
    controls = sidebar.Controls(live=needs.controls, despite_fit=("a",))
    return controls.disable("They have no effect on this step of the lesson.", *unused)


def _navigation(say: Say, code: str, language: str) -> None:
    here = STEPS.index(code)
    contents = {
        step.code: f"{step.number}. {step.title} · {say(f'part_{part}')}"
        for part, codes in text.PARTS.items()
        for step in (text.read_step(each, language) for each in codes)
    }

    def move(by: int) -> None:
        _move_to(STEPS[here + by])

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom", key="steps"):
        st.button(say("back"), "back", on_click=move, args=(-1,), disabled=here == 0)
        parts.pick(say("contents"), params.STEP, contents, then=lambda: _move_to(params.STEP.get()))
        is_last = code == STEPS[-1]
        st.button(say("next"), "next", on_click=move, args=(1,), disabled=is_last, type="primary")
        parts.present_button(say("present"), language)
        parts.views(params.LANGUAGE, text.LANGUAGES, say("language"))


def _prose(block: Block, markdown: str, language: str) -> None:
    say = text.speaker(language)
    match block.kind:
        case "text":
            st.markdown(markdown, anchors=False)
        case "term":
            entry = text.glossary_entry(block.argument.split()[0], language)
            st.markdown(text.markdown(entry, language, fact, _address))
        case "exercise":
            st.markdown(f"**{say('exercise')}**\n\n{markdown}")
        case "answer" | "more":
            st.expander(block.argument or say("answer")).markdown(markdown)


def _address(kind: str, code: str) -> str:
    """A link within the lesson. It keeps the language and the settings, but not the knobs."""
    target = {"step": "glossary", "term": code} if kind == "term" else {"step": code}
    kept = {
        name: value for name, value in query_for("how_it_works").items() if name not in params.KNOBS
    }
    return f"how_it_works?{urlencode(kept | target)}"
