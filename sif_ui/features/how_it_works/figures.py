"""A figure of the lesson in the app, with its controls."""

from dataclasses import replace
from typing import Any

import streamlit as st

from sif_core.pipeline.result import Result
from sif_ui.features.how_it_works import params
from sif_ui.lesson import text
from sif_ui.lesson.figures import FIGURES, Figure, LiveFigure
from sif_ui.lesson.knobs import SLIDERS, SWITCHES
from sif_ui.lesson.run import FigureInputs
from sif_ui.lesson.text import Say
from sif_ui.live import bundle, component, cone
from sif_ui.live.component import Live
from sif_ui.state import settings as s
from sif_ui.state.params import ANY
from sif_ui.state.window import InitialSelection, window
from sif_ui.text import unbroken
from sif_ui.widgets import parts, picker

_OF_ALL_SENTENCES = ("pairs", "cone", "board")  # kinds of live figure


def live_for(step: text.Step, run: FigureInputs) -> Live | None:
    """What lets the step's figures follow the slider, if they show all the sentences."""
    shown = (FIGURES[name] for name in step.figures)
    if any(isinstance(each, LiveFigure) and each.kind in _OF_ALL_SENTENCES for each in shown):
        return Live(run.result, window(run.result.corpus, 0), InitialSelection())
    return None


def draw(
    name: str, caption: str, language: str, chosen: Result, run: FigureInputs, live: Live | None
) -> None:
    figure, say = FIGURES[name], text.speaker(language)
    if figure.follows_sentence:
        picked = picker.pick(chosen, then=s.QUERY.reset)
        if isinstance(figure, Figure):  # A live figure has its own box.
            st.text_input(say("own_sentence"), **s.QUERY.widget())
        run = replace(run, sentence=picked or run.sentence)
    if isinstance(figure, Figure):
        with st.container(key=f"on-release-{name}"):
            _computed(say, name, figure, caption, run)
    elif figure.kind == "board":
        component.board(f"live-{name}", {}, lambda _: None, live, language)
    else:
        content = _content(name, figure, run)
        component.figure(f"live-{name}", figure.kind, content, _taker(name), live, language)
    st.caption(caption)


def _content(name: str, figure: LiveFigure, run: FigureInputs) -> dict[str, Any]:
    content = figure.options({knob: params.KNOBS[knob].get() for knob in figure.knobs})
    if figure.follows_sentence:
        return content | bundle.sentence(run.result, run.sentence)
    if name in params.CHOSEN_PAIRS:
        first, second = (min(n, len(run.result.corpus)) for n in params.CHOSEN_PAIRS[name].get())
        return cone.content(run.result, pair=(first, second)) | {"firstA": s.A.default}
    return content


def _taker(name: str) -> component.Asked:
    """Store what the visitor chooses in a figure. Each value is checked like one in a link."""

    def take(changes: dict[str, Any]) -> None:
        askable = params.KNOBS | params.CHOSEN_PAIRS | {"text": s.QUERY, "a": s.A}
        if "row" in changes:
            changes = changes | {name: f"{changes['row']},{changes['column']}"}
        for key in changes.keys() & askable.keys():
            askable[key].set(askable[key].parse(str(changes[key])))

    return take


def _computed(say: Say, name: str, figure: Figure, caption: str, run: FigureInputs) -> None:
    with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
        values = {knob: _knob(say, knob) for knob in figure.knobs}
    picture = figure.draw(say, run, **values)
    if chart := picture.chart(name, text.without_links(caption)):
        parts.chart(chart)
    if picture.remarks:
        st.markdown(unbroken(" ".join(picture.remarks)))


def _knob(say: Say, name: str) -> Any:
    label, widget = say(f"knob_{name}"), params.KNOBS[name].widget()
    if name in SWITCHES:
        return st.toggle(label, **widget)
    if slider := SLIDERS.get(name):
        return st.slider(label, slider.low, slider.high, step=slider.step, **widget)
    return st.number_input(label, 1, ANY, width=180, **widget)
