"""A figure of the lesson in the app, with its controls."""

from dataclasses import replace
from typing import Any

import streamlit as st

from sif_core.pipeline.result import Result
from sif_ui.features.how_it_works import params
from sif_ui.lesson.figures import FIGURES, Figure, LiveFigure
from sif_ui.lesson.run import FigureInputs
from sif_ui.lesson.text import Say
from sif_ui.live import component
from sif_ui.state import settings as s
from sif_ui.state.params import ANY
from sif_ui.widgets import parts, picker


def draw(
    say: Say, name: str, caption: str, language: str, chosen: Result, run: FigureInputs
) -> None:
    figure = FIGURES[name]
    if figure.follows_sentence:
        picked = picker.pick(chosen, then=s.QUERY.reset)
        if isinstance(figure, Figure):  # A live figure has its own box.
            st.text_input(say("own_sentence"), **s.QUERY.widget())
        run = replace(run, sentence=s.QUERY.get().strip() or picked or run.sentence)
    if isinstance(figure, LiveFigure):
        _live(f"live-{name}", figure, language, run)
    else:
        _computed(say, name, figure, caption, run)
    st.caption(caption)


def _live(key: str, figure: LiveFigure, language: str, run: FigureInputs) -> None:
    def asked(changes: dict[str, Any]) -> None:
        for name, param in (("a", s.A), ("text", s.QUERY)):
            if name in changes:
                param.set(param.parse(str(changes[name])))

    if figure.name == "board":
        component.live_board(key, run.result, asked, language)
    elif figure.name == "cone":
        component.cone(key, run.result, pair=figure.pair, language=language)
    else:
        component.sentence_figure(key, figure.name, run.result, run.sentence, asked, language)


def _computed(say: Say, name: str, figure: Figure, caption: str, run: FigureInputs) -> None:
    with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
        values = {knob: _knob(say, knob) for knob in figure.knobs}
    picture = figure.draw(say, run, **values)
    if chart := picture.chart(name, caption):
        parts.chart(chart)
    if picture.remarks:
        st.markdown(" ".join(picture.remarks))


def _knob(say: Say, name: str) -> Any:
    label = say(f"knob_{name}")
    if name == "a":  # the sidebar's
        return s.A.get()
    if name == "walk":
        return st.number_input(label, 1, ANY, width=180, **params.WALK.widget())
    if name in params.SWITCHES:
        return st.toggle(label, **params.SWITCHES[name].widget())
    _, low, high, step = params.RANGES[name]
    return st.slider(label, low, high, step=step, **params.SLIDERS[name].widget())
