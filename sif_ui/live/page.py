"""One HTML file that runs SIF in the browser, from disk or any static host, with no request."""

import base64
import json
import re

import numpy as np

from sif_core.analysis import describe
from sif_core.cautions import find_cautions
from sif_core.errors import SIFError
from sif_core.frequencies import Frequencies
from sif_core.method.similarity import top
from sif_core.pipeline import Result
from sif_core.text.markup import MARKUP
from sif_core.text.unspaced import UNSPACED
from sif_core.word_lists import FAMILIAR_WORDS, displayable_rows
from sif_ui.live import bundle, scene, sources
from sif_ui.startup import STATIC
from sif_ui.state import typed
from sif_ui.state.window import MOST_SHOWN, Opening, window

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
    return None


def not_carried(result: Result) -> list[str]:
    """How a page differs from the result. The user is told beforehand, and the page repeats it."""
    settings, n, notes = result.settings, len(result.corpus), []
    if settings.removal not in bundle.REMOVALS:
        notes.append(
            f"The offline page cannot carry “{settings.remover.label}”: it projects c₀ out."
        )
    elif settings.n_components > 1 and result.inputs.source.code != "builtin":
        notes.append("The offline page rounds vectors, which can blur several components.")
    if n > bundle.MOST_SENTENCES:
        fitted = ", with the c₀ of them all" * (bundle.own_source(result) == "corpus")
        notes.append(f"The offline page holds {MOST_SHOWN} of the {n:,} sentences{fitted}.")
    if result.inputs.saved:
        notes.append("The offline page keeps the saved fit's weights, so it has no slider.")
        return notes
    if settings.weigher.uses_sentences:
        notes.append(f"The offline page never recounts {settings.weigher.label}.")
    if Frequencies.are_counted(result.inputs.frequencies.value, result.source):
        notes.append("The offline page never recounts p(w).")
    if any(UNSPACED.search(text[:100]) for text in result.corpus.sentences[:100]):
        notes.append("The offline page cuts newly typed words by the browser's own rules.")
    return notes


def write(result: Result, opening: Opening | None = None) -> str:
    if why := refusal(result):
        raise SIFError(why)
    data = json.dumps(_contents(result, opening or Opening()), separators=(",", ":"))
    parts = {
        "icon": base64.b64encode((STATIC / "icon.svg").read_bytes()).decode(),
        "style": sources.text("board.css") + sources.text("page.css"),
        "script": sources.script("page.js"),
        "bundle": data.replace("<", "\\u003c"),  # so that no text can close its <script>
    }
    return re.sub(r"\{(\w+)\}", lambda name: parts[name[1]], sources.text("page.html"))


def _contents(result: Result, opening: Opening) -> bundle.Bundle:
    notes = not_carried(result)
    if result.settings.removal not in bundle.REMOVALS:
        result = result.with_settings(
            removal="project", n_components=min(1, result.settings.n_components)
        )
    shown, own = window(result.corpus, opening.first - 1), bundle.own_source(result)
    choices = _c0_choices(result)
    stops = [result.settings.a] if result.inputs.saved else bundle.stops_of(result)
    fitted_here = choices.keys() - {"auto", "sentences"}
    distinct = result.vectors.distinct_rows
    words = np.union1d(distinct[top(result.p[distinct], FAMILIAR_WORDS)], displayable_rows(result))
    packed = bundle.pack(result, shown, words, stops, fitted_here, bits=8)
    fitted_on = {
        "language": "the language (our addition, not the paper's)",
        "corpus": f"all {result.encoded.n_usable:,} sentences (Algorithm 1)",
        "saved": "the saved fit",
    }
    known = f"This page knows {len(packed['table']['words']):,} words; others are struck through."
    credit = [_CREDIT] * (result.inputs.source.code == "builtin")
    return packed | {
        "state": {
            "a": result.settings.a,
            "remove": result.settings.n_components > 0,
            "weighting": bundle.own_weighting(result),
            "c0_from": own,
            **vars(opening),
        },
        "text": typed.to_text(result.subset(bundle.carried(result, shown)).corpus),
        "c0Choices": list(choices.items()),
        "fittedOn": fitted_on,
        "source": " · ".join(describe.describe(result)[:2]),
        "cautions": [caution.text for caution in find_cautions(result)],
        "about": [*notes, known, "Made with SIF Explorer.", *credit],
        "markup": _for_javascript(MARKUP.pattern),
        "looks": scene.LOOKS,
    }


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
