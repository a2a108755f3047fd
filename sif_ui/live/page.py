"""One HTML file that runs SIF in the browser, from disk or any static host, with no request."""

import base64
import json
import re
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from sif_core.analysis import describe
from sif_core.base.errors import SIFError
from sif_core.base.findings import Finding, Template
from sif_core.method.similarity import top
from sif_core.pipeline.cautions import find_cautions, find_obstacle
from sif_core.pipeline.frequencies import Frequencies
from sif_core.pipeline.result import Result
from sif_core.report.charts import web
from sif_core.text.markup import MARKUP
from sif_core.text.unspaced import UNSPACED
from sif_ui.live import bundle, scene, sources
from sif_ui.live.words import Packer
from sif_ui.startup import STATIC
from sif_ui.state import typed
from sif_ui.state.window import MOST_SHOWN, InitialSelection, window

_MOST_DATA_BYTES = 19_700_000  # With its scripts, a page stays under 20 MB.
_MOST_WORDS = 500_000  # More would not fit, even with few dimensions.
_FIRST_WORDS = 1000  # This many of the commonest words arrive before anything is drawn.

OTHER_REMOVAL = Template(
    "other removal", "The offline page cannot compute “{removal}”, so it projects c₀ out instead."
)
ROUNDED = Template(
    "rounded", "The offline page rounds the word vectors, which can blur the later components."
)
SOME_SENTENCES = Template(
    "some sentences", "The offline page holds {shown} of the {n:,} sentences."
)
SOME_WITH_C0_OF_ALL = Template(
    "some sentences, c0 of all",
    "The offline page holds {shown} of the {n:,} sentences, with the c₀ of them all.",
)
NO_SLIDER = Template(
    "no slider", "The offline page keeps the saved fit's weights, so it has no slider."
)
NOT_RECOUNTED = Template(
    "not recounted", "The offline page does not count {what} again for new sentences."
)
BROWSER_SPLITS = Template(
    "browser splits", "The offline page splits newly typed text into words by the browser's rules."
)

_KNOWN_WORDS = "This page knows {n:,} words; others are struck through. Made with SIF Explorer."
_CREDIT = (
    "The built-in vectors are made for teaching, from e5-small-v2 and all-MiniLM-L6-v2 over "
    "wordfreq's word list (Robyn Speer), and are under CC BY-SA 4.0."
)


def refusal(result: Result) -> str | None:
    """Why there can be no page of this result, if that is so."""
    if not result.source.has_words:
        return f"A page needs word vectors. {result.source.lacks}"
    if not result.encoded.n_usable:
        return "A page needs a sentence in which some word has a vector."
    return obstacle.headline if (obstacle := find_obstacle(result)) else None


def not_carried(result: Result) -> list[Finding]:
    """How a page differs from the result. The user is told beforehand, and the page repeats it."""
    settings, inputs, n, notes = result.settings, result.inputs, len(result.corpus), []
    if settings.removal not in bundle.REMOVALS:
        notes.append(OTHER_REMOVAL.fill(removal=settings.remover.label))
    elif settings.n_components > 1 and inputs.source.code != "builtin":
        notes.append(ROUNDED.fill())
    if n > bundle.MOST_SENTENCES:
        template = SOME_WITH_C0_OF_ALL if bundle.own_source(result) == "corpus" else SOME_SENTENCES
        notes.append(template.fill(shown=MOST_SHOWN, n=n))
    if inputs.saved:
        return [*notes, NO_SLIDER.fill()]
    if settings.weigher.uses_sentences:
        notes.append(NOT_RECOUNTED.fill(what=settings.weigher.label))
    if Frequencies.are_counted(inputs.frequencies.value, result.source):
        notes.append(NOT_RECOUNTED.fill(what="p(w)"))
    if any(UNSPACED.search(text[:100]) for text in result.corpus.sentences[:100]):
        notes.append(BROWSER_SPLITS.fill())
    return notes


def write(result: Result, selection: InitialSelection | None = None) -> str:
    """The board and the moving figures, as one HTML file."""
    template = sources.WEB / "page.html"
    return render(template, result, selection, uses_sif_weights=bundle.slides(result))


def render(
    template: Path, result: Result, selection: InitialSelection | None = None, **context: Any
) -> str:
    """Fill a template that extends base.html. It may use `about`: the page's limits and credits."""
    if why := refusal(result):
        raise SIFError(why)
    contents, blocks = _contents(result, selection or InitialSelection())
    about = [note.text for note in not_carried(result)]
    about.append(_KNOWN_WORDS.format(n=contents["table"]["size"]))
    if result.inputs.source.code == "builtin":
        about.append(_CREDIT)
    live = {
        "icon": base64.b64encode((STATIC / "icon.svg").read_bytes()).decode(),
        "style": sources.text(*sources.FIGURE_STYLES, "page.css"),
        "script": sources.script("page.js"),
        "saving": web.SCRIPT + (STATIC / "save_chart.js").read_text(encoding="utf-8"),
        "bundle": contents | {"isArticle": template.parent != sources.WEB},
        "blocks": blocks,
    }
    loader = jinja2.FileSystemLoader([template.parent, sources.WEB])
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined
    )
    return environment.get_template(template.name).render(live=live, about=about, **context)


def _contents(
    result: Result, selection: InitialSelection
) -> tuple[bundle.Bundle, list[bundle.Bundle]]:
    """What the figures need before they draw, and the blocks of other words, commonest first."""
    if result.settings.removal not in bundle.REMOVALS:
        n_components = min(1, result.settings.n_components)
        result = result.with_settings(removal="project", n_components=n_components)
    positions = bundle.carried(result, window(result.corpus, selection.first - 1))
    choices = _c0_choices(result)
    stops = [result.settings.a] if result.inputs.saved else bundle.stops_of(result)
    commonest = _findable_rows(result)
    own = [result.text.counts.take(positions).rows, bundle.rows_near_c0(result, stops)]
    first = np.unique(np.concatenate([*own, commonest[:_FIRST_WORDS]]))
    packer = Packer(result, bits=8, with_weights=not bundle.slides(result))
    contents = bundle.pack(packer, positions, first, stops, choices.keys() - {"auto", "sentences"})
    contents |= {
        "state": bundle.state(result, selection),
        "text": typed.to_text(result.subset(positions).corpus),
        "c0Choices": list(choices.items()),
        "fittedOn": {
            "language": "the language (our addition, not the paper's)",
            "corpus": f"all {result.encoded.n_usable:,} sentences (Algorithm 1)",
            "saved": "the saved fit",
        },
        "source": " · ".join(describe.describe(result)[:2]),
        "cautions": [caution.text for caution in find_cautions(result)],
        "markup": _for_javascript(MARKUP.pattern),
        "looks": scene.LOOKS,
        "labels": {language: sources.labels(language) for language in sources.LANGUAGES},
    }
    room = _MOST_DATA_BYTES - len(json.dumps(contents))
    blocks = list(packer.later_blocks(commonest[~np.isin(commonest, first)], room))
    contents["table"]["size"] += sum(len(block["words"]) for block in blocks)
    return contents, blocks


def _findable_rows(result: Result) -> np.ndarray:
    """The commonest words first. "The" is left out, since typing it finds "the"."""
    vectors, rows = result.vectors, top(result.p, _MOST_WORDS).tolist()
    return np.array([row for row in rows if vectors.find(vectors.spellings[row]) == row], int)


def _c0_choices(result: Result) -> dict[str, str]:
    if result.inputs.saved:
        return {"saved": "the saved fit"}
    choices = {
        "auto": "auto",
        "sentences": "these sentences",
        "language": "the language",
    }
    if bundle.own_source(result) == "corpus":
        return {"corpus": f"all {result.encoded.n_usable:,} sentences"} | choices
    return choices


def _for_javascript(pattern: str) -> str:
    """JavaScript has no possessive repeats, and spells groups, scripts and quotes differently."""
    pattern = re.sub(r"(?<=[*+])\+(?!-)|(?<=\d\})\+", "", pattern)
    return pattern.replace("(?P<", "(?<").replace("{Latin}", "{sc=Latin}").replace('\\"', '"')
