"""What surrounds every view: the choice of pairs and protocol, the caption, and the footnotes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import streamlit as st

from sif_core.base.findings import Finding
from sif_core.base.wording import scientific
from sif_core.method.settings import Settings
from sif_core.pipeline.cautions import find_cautions
from sif_core.pipeline.result import Result
from sif_core.store import catalogue
from sif_paper import datasets
from sif_ui.features.benchmarks import findings, params
from sif_ui.features.benchmarks.bench import (
    DOWNLOADS,
    GROUPS,
    ILLUSTRATIVE,
    STORED,
    Bench,
    suites,
    why_no_authors,
)
from sif_ui.state.params import Param
from sif_ui.state.visitor import UPLOAD
from sif_ui.widgets import downloads, notices, page, parts, sidebar
from sif_ui.widgets.sidebar import Controls

MEASURES = {"pearson": "Pearson's r × 100", "spearman": "Spearman's ρ × 100"}
PAPERS_DATA = (*datasets.TWENTY, datasets.STSB, datasets.SST, datasets.AUTHORS_COUNTS)
_STORED_CAPTION = "Stored results, made beforehand with GloVe and a = 1e-3"
PROTOCOLS = {"paper": "the authors' protocol", "app": "the app's tokens and p(w)"}


@dataclass(frozen=True)
class BenchmarkView:
    label: str
    draw: Callable[[Bench], None]
    controls: Callable[[Bench], Controls] = lambda _: Controls()
    stored_protocol: str | None = None  # if it can show stored scores, the protocol of those


def show(title: str, result: Result, views: Mapping[str, BenchmarkView]) -> None:
    view = views[params.VIEW.get()]
    bench = Bench.chosen(result, view.stored_protocol)
    controls = view.controls(bench).disable("This page uses its own scored pairs.", "sentences")
    if bench.suite == STORED:
        controls = Controls().disable("These results were made beforehand.", *sidebar.EVERY)
    elif bench.protocol == "paper":
        controls = controls.disable(
            "The authors' protocol sets p(w) and c₀.", "frequencies", "c0_from"
        )
    page.begin(title, bench.base, controls, lambda _: _caption(bench, result, controls))
    parts.views(params.VIEW, {code: each.label for code, each in views.items()})
    _choices(bench, suites(with_stored=bool(view.stored_protocol)))
    asked = params.SUITE.get()
    if asked in DOWNLOADS and asked != bench.suite:
        st.warning("This link asks for pairs that are not downloaded yet, so others are shown.")
    elif params.AUTHORS.get() and bench.protocol != "paper" and bench.suite != STORED:
        st.warning(f"The authors' protocol is not used. {why_no_authors(bench.suite)}")
    label = "Download the paper's data, to run its experiments with your own settings"
    has_papers_data = downloads.offer_datasets(PAPERS_DATA, label)
    if bench.suite == STORED or _can_be_scored(bench):
        view.draw(bench)
        st.caption(" ".join(map(str, _footnotes(bench))))
    if has_papers_data or asked.startswith("stsb-"):
        label = "Download STS Benchmark in six other languages, machine-translated"
        downloads.offer_datasets(list(datasets.TRANSLATED), label)


def invite_to_glove(bench: Bench) -> None:
    if bench.language == "en" and bench.suite != STORED:
        downloads.invite_to_glove(bench.base)


def _can_be_scored(bench: Bench) -> bool:
    if notices.refusal(bench.base):
        return False
    # On downloaded sets, minor cautions would be about the first set alone, and have no remedy.
    serious = any(not caution.minor for caution in find_cautions(bench.base))
    if bench.protocol == "app" and (serious or bench.suite == UPLOAD):
        notices.cautions(bench.base)
    return True


def _choices(bench: Bench, available: dict[str, str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        parts.pick("Scored pairs", params.SUITE, available, label_visibility="collapsed", width=350)
        if bench.suite == STORED:
            return
        why_not = why_no_authors(bench.suite)
        st.toggle(
            "The authors' protocol",
            disabled=bool(why_not),
            help=why_not
            or "On: the authors' tokens (with punctuation) and Wikipedia counts, and one c₀ for "
            "the left sentences and one for the right. Off: the app's tokens, p(w) and c₀.",
            **params.AUTHORS.widget(bench.protocol == "paper"),
        )
        measures = {"pearson": "Pearson", "spearman": "Spearman"}
        parts.views(params.CORRELATION, measures, "Correlation")


def _caption(bench: Bench, asked: Result, controls: Controls) -> None:
    """Name what is the same throughout the view. Each chart names its own methods."""
    if bench.suite == STORED:
        notices.caption(None, [_STORED_CAPTION, PROTOCOLS[bench.protocol]])
        return
    authors, phrases = bench.protocol == "paper", []
    if "vectors" not in controls.disabled:
        phrases.append(f"{bench.base.inputs.source.label} vectors")
    if not (params.VIEW.get() == "sweeps" and params.SWEEP.get() == "frequencies"):
        phrases.append(f"p(w): {bench.frequencies.label}")
    if "a" in bench.settings.weigher.uses or "a" in controls.live:
        phrases.append(f"a = {scientific(bench.settings.a)}")
    if authors:
        phrases.append("c₀ from each side of each set")
    elif "c0_from" not in controls.disabled:
        from_language = bench.base.c0_from == "language"
        phrases.append(
            "c₀ from the language (our addition)" if from_language else "c₀ from each set"
        )
    if asked.inputs.saved:
        phrases.append("the saved fit is not used here")
    if not asked.source.has_words:
        phrases.append(f"{asked.inputs.source.label} is not scored: this page needs word vectors")
    notices.caption(bench.base, phrases)


def _footnotes(bench: Bench) -> Iterator[Finding]:
    if bench.has_twenty:
        yield findings.LEFT_OUT.fill(sets=datasets.LEFT_OUT)
    if bench.suite == STORED:
        return
    if bench.suite == ILLUSTRATIVE:
        yield findings.ILLUSTRATIVE.fill(n=len(bench.base.corpus) // 2)
    if bench.language not in ("en", None):
        yield findings.TRANSLATED.fill()
    sif = Settings(a=bench.settings.a, c0_from=bench.settings.c0_from)
    if undefined := sum(each.n_undefined for each in bench.predictions(sif, bench.names)):
        yield findings.NO_COSINE.fill(n=undefined)
    if bench.base.inputs.source.code == catalogue.PSL:
        yield findings.psl(bool(np.allclose(bench.base.vectors.norms, 1, atol=0.01)))


def pick_group(bench: Bench, param: Param[str], text: str) -> tuple[list[str], str]:
    """A menu of Table 1's rows, if the suite has them. Returns the chosen sets and their name."""
    if not bench.has_twenty:
        return bench.names, bench.describe()
    st.markdown(text, width="content")
    labels = {group: "all twenty sets" if group == "all" else group for group in GROUPS}
    group = parts.pick("Sets", param, labels, label_visibility="collapsed", width=200)
    return GROUPS[group], bench.describe(group)
