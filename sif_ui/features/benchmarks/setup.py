"""What the views share: the choice of pairs and protocol, the caption, and the footnotes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from sif_core.cautions import find_cautions
from sif_core.method.settings import Settings
from sif_core.pipeline import Result
from sif_core.progress import reporting
from sif_core.wording import counted, scientific, signed
from sif_paper import datasets
from sif_ui.features.benchmarks import bench as state
from sif_ui.features.benchmarks import charts, params
from sif_ui.features.benchmarks.bench import ILLUSTRATIVE, PAPER, Bench
from sif_ui.state.params import Param
from sif_ui.state.visitor import UPLOAD
from sif_ui.text import code
from sif_ui.widgets import downloads, notices, page, parts
from sif_ui.widgets.charts.benchmarks import score_bars
from sif_ui.widgets.sidebar import Controls
from sif_ui.widgets.tables import Numbers, table

MEASURES = {"pearson": "Pearson's r × 100", "spearman": "Spearman's ρ × 100"}
DOWNLOADS = (*datasets.TWENTY, datasets.STSB, datasets.SST, datasets.AUTHORS_COUNTS)


@dataclass(frozen=True)
class View:
    label: str
    draw: Callable[[Bench], None]
    controls: Callable[[Bench], Controls] = lambda _: Controls()


def show(title: str, result: Result, views: Mapping[str, View]) -> None:
    bench, view = Bench.chosen(result), views[params.VIEW.get()]
    controls = view.controls(bench).disable("This page uses its own scored pairs.", "sentences")
    if bench.protocol == "paper":
        controls = controls.disable("The authors' protocol sets this.", "frequencies", "c0_from")
    page.begin(title, bench.base, controls, lambda _: _caption(bench, result, controls))
    _choices(bench)
    asked = params.SUITE.get()
    if asked not in ("auto", bench.suite) or params.AUTHORS.get() != (bench.protocol == "paper"):
        why = state.why_no_authors(bench.suite)
        st.warning(
            f"The authors' protocol is not used. {why}"
            if asked in ("auto", bench.suite)
            else "This link asks for pairs that are not here yet, so others are shown."
        )
    has_paper = downloads.offer_datasets(
        DOWNLOADS, "Download the paper's data, to rerun its experiments"
    )
    if asked.startswith("stsb-"):
        _offer_translations()
    parts.views(params.VIEW, {code: each.label for code, each in views.items()})
    if not notices.refusal(bench.base):
        # Minor notes would be about the first set alone, and nobody can act on them in ours.
        worth_saying = bench.suite == UPLOAD or any(not c.minor for c in find_cautions(bench.base))
        if bench.protocol == "app" and worth_saying:
            notices.cautions(bench.base)
        with parts.progress("Reading the pairs…") as report:
            bench.prepared(report)
        view.draw(bench)
        _footnotes(bench)
    if has_paper and not asked.startswith("stsb-"):
        _offer_translations()
    if bench.language == "en":
        downloads.invite_to_glove(bench.base)


def _choices(bench: Bench) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        suites = state.suites()
        parts.pick("Scored pairs", params.SUITE, suites, label_visibility="collapsed", width=270)
        why_not = state.why_no_authors(bench.suite)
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


def _offer_translations() -> None:
    label = "Download STS Benchmark in six other languages, machine-translated"
    downloads.offer_datasets(list(datasets.TRANSLATED), label)


def _caption(bench: Bench, asked: Result, controls: Controls) -> None:
    """Name what is the same throughout the view. Each chart names its own methods."""
    base, authors = bench.base, bench.protocol == "paper"
    own_c0 = "each side of each set" if authors else "each set"
    if base.c0_from == "language":
        own_c0 = "the language (our addition)"
    phrases = {
        "vectors": f"{base.inputs.source.label} vectors",
        "frequencies": "p(w): "
        + ("the authors' counts" if authors else base.inputs.frequencies.label),
        "a": f"a = {scientific(bench.settings.a)}",
        "c0_from": f"c₀ from {own_c0}",
    }
    varied = set(controls.disabled) - ({"frequencies", "c0_from"} if authors else set())
    if "a" not in bench.settings.weigher.uses and "a" not in controls.live:
        varied.add("a")
    said = [phrase for name, phrase in phrases.items() if name not in varied]
    said += ["the saved fit is not used here"] * bool(asked.inputs.saved)
    said += [f"{asked.inputs.source.label} is not scored here: this page needs word vectors"] * (
        not asked.source.has_words
    )
    notices.caption(base, said)


def _footnotes(bench: Bench) -> None:
    notes = []
    if bench.suite == ILLUSTRATIVE:
        notes.append(
            f"These {len(bench.pairs[0])} pairs were written for this project and are "
            "model-labelled. They illustrate the experiment, and are no evidence."
        )
    if bench.language not in ("en", None):
        notes.append(
            "These sentences are machine-translated (May 2021). People scored the English ones."
        )
    if undefined := sum(r.n_undefined for r in bench.results(bench.methods["WR"]).values()):
        notes.append(f"Under WR, {counted(undefined, 'pair')} with no cosine count as 0.")
    notes.append(
        "Two of the paper's 22 sets are left out of every mean because of their licences: "
        f"{' and '.join(datasets.LEFT_OUT)}."
    )
    st.caption(" ".join(notes))


def scope(bench: Bench, names: Sequence[str]) -> str:
    """Which pairs a figure is about, in Markdown."""
    if bench.suite == PAPER:
        (group,) = (code for code, sets in state.groups(bench.names).items() if sets == list(names))
        return "the twenty sets" if group == "all" else group
    if bench.suite in (UPLOAD, ILLUSTRATIVE):
        return code(names[0], 40) if bench.suite == UPLOAD else "the illustrative pairs"
    return state.DOWNLOADED[bench.suite][0]


def pick_group(param: Param[str], label: str) -> list[str]:
    """A menu of Table 1's rows. Returns the sets in the chosen one."""
    groups = state.groups(datasets.TWENTY)
    names = {code: "all twenty sets" if code == "all" else code for code in groups}
    return groups[parts.pick(label, param, names, label_visibility="collapsed", width=200)]


def our_bars(
    bench: Bench, methods: Mapping[str, Settings], names: Sequence[str], height: int = 350
) -> dict[str, float]:
    """Draw these methods' scores, with their intervals, and return the scores."""
    with parts.progress("Scoring…") as report:
        each = reporting(list(methods.items()), report)
        intervals = {name: bench.interval(settings, names) for name, settings in each}
    scores = {name: bench.score(settings, names) for name, settings in methods.items()}
    figure = score_bars(
        scores, charts.COLOURS, MEASURES[bench.measure], intervals=intervals, height=height
    )
    parts.chart(figure, "ours", "Each method's correlation, with its 95% interval")
    return scores


def numbers(rows: Sequence[str], columns: Mapping[str, Sequence[float]]) -> None:
    st.subheader("The numbers", anchor=False)
    scores = {name: Numbers(each, partial(signed, digits=1)) for name, each in columns.items()}
    table({"Sets": rows, **scores})
