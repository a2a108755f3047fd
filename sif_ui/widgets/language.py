"""The notice that the text is in another language than the vectors or p(w), with its remedy."""

import streamlit as st

from sif_core.base.findings import OTHER_FREQUENCIES, OTHER_VECTORS, Finding
from sif_core.fast.counts import count_words
from sif_core.pipeline.cautions import find_cautions
from sif_core.pipeline.coverage import wrong_vectors
from sif_core.pipeline.result import Result
from sif_core.store import catalogue
from sif_core.text.languages import counted_as
from sif_ui.state import settings as s
from sif_ui.text import literal
from sif_ui.widgets.downloads import offer_vectors


def is_mismatch(caution: Finding) -> bool:
    return caution.remedy in (OTHER_VECTORS, OTHER_FREQUENCIES)


def notice(result: Result, mismatch: Finding, place: str = "language") -> None:
    language, name = mismatch.values["language"], mismatch.values["name"]
    code = counted_as(language)
    with st.container(key=f"notice-{place}"):
        left, right = st.columns([3, 2], vertical_alignment="center")
        left.warning(literal(mismatch.headline), icon=":material/translate:")
        with right:
            if result.inputs.saved:
                st.caption("The saved fit sets the vectors. Stop using it to choose others.")
            elif mismatch.remedy == OTHER_FREQUENCIES:
                label = f"Use p(w) of {name if code else 'the sentences'}"
                follows = code == result.source.default_frequencies  # and goes on doing so
                choice = s.FREQUENCIES.default if follows else code or "corpus"
                st.button(label, key=place, on_click=s.FREQUENCIES.set, args=(choice,))
            elif code == "en":
                label = "Switch to the built-in English vectors"
                st.button(label, key=place, on_click=s.VECTORS.reset)
            elif code and (download := catalogue.for_language(code)):
                offer_vectors(download, place)
            else:
                st.caption(
                    f"No {name} vectors are on offer. Add fastText's `cc.{language}.300"
                    ".vec.gz`, or others, under **Your data**."
                )


def check_own_sentence(result: Result, sentence: str) -> None:
    """The same for a sentence that is not among the result's, unless the page has said so."""
    if not result.source.has_words or any(map(is_mismatch, find_cautions(result))):
        return
    if mismatch := wrong_vectors([sentence], count_words([sentence], result.vectors)):
        notice(result, mismatch, "own-language")
