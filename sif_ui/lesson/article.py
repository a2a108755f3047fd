"""The whole lesson and its talk as one HTML file, in both languages, which makes no request."""

import base64
import itertools
import json
import re
import zlib
from functools import cache
from importlib.resources import files
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from sif_core.pipeline.result import Result
from sif_ui.lesson import run, text
from sif_ui.lesson.facts import fact
from sif_ui.lesson.figures import FIGURES, Figure
from sif_ui.lesson.knobs import PAIRS, SLIDERS
from sif_ui.live import page
from sif_ui.startup import STATIC
from sif_ui.state.window import InitialSelection
from sif_ui.text import unbroken

_SHARED_SCRIPTS = ("chart_keys.js", "pointing.js")  # the app has them too


def with_defaults(chosen: Result) -> Result:
    """What the live figures start with: Algorithm 1, whichever weighting or removal was chosen."""
    return run.prepare(chosen, run.WEIGHTS, chosen.settings.a).result


def write(chosen: Result, selection: InitialSelection | None = None, language: str = "en") -> str:
    """The file holds every language, and opens in `language`."""
    computed = {name: each for name, each in FIGURES.items() if isinstance(each, Figure)}
    runs = {
        name: run.prepare(chosen, figure.needs, chosen.settings.a)
        for name, figure in computed.items()
    }
    pictures = {
        each: {name: _pictures(computed[name], runs[name], each) for name in computed}
        for each in text.LANGUAGES
    }
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    script = f"{plotly}\n;window.sifPictures = {json.dumps(pictures)};"
    return page.render(
        text.FOLDER / "article.html",
        with_defaults(chosen),
        selection,
        first_language=language,
        text=text,
        steps={
            code: {each: text.read_step(code, each) for each in text.LANGUAGES}
            for code in text.STEPS
        },
        slides=[
            dict(zip(text.LANGUAGES, versions, strict=True))
            for versions in zip(*map(text.read_talk, text.LANGUAGES), strict=True)
        ],
        to_html=to_html,
        render=_renderer().render,  # for text that holds a reader's words, and so has no slots
        figures=FIGURES,
        sliders=SLIDERS,
        pairs=PAIRS,
        runs=runs,
        pictures=pictures,
        shared_scripts=[(STATIC / name).read_text("utf-8") for name in _SHARED_SCRIPTS],
        packed_charts=base64.b64encode(zlib.compress(script.encode())).decode(),
    )


def _pictures(figure: Figure, on: run.FigureInputs, language: str) -> list[dict[str, Any]]:
    """A picture for each combination of the knobs' values. The last knob changes fastest."""
    pictures = []
    for values in itertools.product(*figure.knobs.values()):
        knobs = dict(zip(figure.knobs, values, strict=True))
        picture = figure.draw(text.speaker(language), on, **knobs)
        remarks = _renderer().render(unbroken(" ".join(picture.remarks)))
        chart = picture.chart("")
        pictures.append({"chart": chart and chart.drawing, "remarks": remarks})
    return pictures


def to_html(markdown: str, language: str) -> str:
    def address(kind: str, code: str) -> str:
        return f"#term-{code}" if kind == "term" else f"#{code}"

    html = _renderer().render(text.markdown(markdown, language, fact, address))
    # A browser may break a line after a formula. Keep the punctuation inside its span.
    return re.sub(r"(</span>)([.,:?)，。：？、）]+)", r"\2\1", html)


@cache
def _renderer() -> MarkdownIt:
    renderer = MarkdownIt("commonmark", {"html": False}).enable("table")
    return renderer.use(dollarmath_plugin, renderer=_mathml, allow_labels=False)


def _mathml(tex: str, options: dict[str, Any]) -> str:
    # Space "cos θ", "Pr[w]" and "|s|" as TeX does.
    tex = tex.replace(r"\Pr", r"\text{Pr}").replace("|s|", "{|s|}")
    tex = re.sub(r"(\\(?:cos|sin|log)) ", r"\\,\1\\, ", tex)
    return convert(tex, display="block" if options["display_mode"] else "inline")
