"""The Compare page's heatmaps, with the sentences as their key."""

import html
from dataclasses import dataclass

import numpy as np
import streamlit as st

from sif_core.analysis import describe
from sif_core.analysis.diagnostics import label_matches, neighbours, pair_cosines
from sif_core.pipeline import Result
from sif_core.wording import counted
from sif_ui.features.compare import params
from sif_ui.state.window import MOST_SHOWN, window
from sif_ui.text import clip, signed
from sif_ui.widgets import explanation, parts
from sif_ui.widgets.charts import heatmaps, style

MOST_WRITTEN = 14  # past this, the numbers would not fit in the cells
VARIANT_NAMES = {"average": "Plain average", "W": "W: weights", "R": "R: removal", "WR": "WR: both"}
_TITLE_HEIGHT = 62


@dataclass(frozen=True)
class Shown:
    """The sentences on the heatmaps."""

    positions: np.ndarray
    sentences: list[str]
    labels: list[str] | None


def choose_shown(result: Result) -> Shown:
    positions = window(result.corpus, params.FIRST.get() - 1)
    labels = result.corpus.labels and [result.corpus.labels[i] for i in positions]
    return Shown(positions, [result.corpus.sentences[i] for i in positions], labels)


def before_and_after(result: Result, shown: Shown) -> None:
    side = 336 if len(shown.positions) <= MOST_WRITTEN else max(336, 17 * len(shown.positions))
    key, before, after = st.columns([1.08, 1, 1], gap="xsmall")
    with key:
        st.html(
            f'<div class="sif-intro" style="height:{_TITLE_HEIGHT - 16}px">A sentence becomes the '
            "average of its words' vectors. Each cell says how alike two are; 1 is the same.</div>"
        )
        _key(shown, "beside", side / len(shown.positions))
    with before:
        _panel(result.plain, shown, "Plain average", "before", side)
    with after:
        _panel(result, shown, describe.title(result), "after", side)
    _legend(shown)
    if len(shown.positions) > 1:
        st.markdown(f"{_what_to_notice(result, shown)} **Click a cell to see why.**")


def four_variants(result: Result, shown: Shown) -> None:
    variants = result.variants()
    for column, name in zip(st.columns(len(variants), gap="xsmall"), variants, strict=True):
        with column:
            _panel(variants[name], shown, VARIANT_NAMES[name], name, 226)
    _legend(shown)
    _key(shown, "below", 22)


def notes(result: Result, shown: Shown) -> None:
    """Say what the heatmaps leave out or cannot measure."""
    if len(result.corpus) > MOST_SHOWN:
        last = len(result.corpus) - MOST_SHOWN + 1
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(
                f"A heatmap can show {MOST_SHOWN} of the {len(result.corpus):,} sentences; the fit "
                "uses them all. Start at sentence",
                width="content",
            )
            widget = params.FIRST.widget(min(params.FIRST.get(), last))
            st.number_input(
                "First sentence",
                1,
                last,
                step=MOST_SHOWN,
                label_visibility="collapsed",
                width=150,
                **widget,
            )
    blank = np.flatnonzero(~result.embed(shown.positions).any(axis=1))
    if len(blank):
        reasons = (
            f"sentence {shown.positions[i] + 1}, as "
            f"{result.words(shown.sentences[i]).why_undefined()}"
            for i in blank[:4]
        )
        more = f"; and {len(blank) - 4} more" * (len(blank) > 4)
        st.info(f"Blank cells are undefined, not zero: {'; '.join(reasons)}{more}.")
    if len(result.corpus) == 1:
        st.info("One sentence has nothing to be compared with. Add more under **Edit sentences**.")
    if copies := result.encoded.n_usable - len(result.distinct):
        st.caption(
            f"Duplicates: {counted(copies, 'sentence')}. Every copy counts towards the sentences' "
            "c₀."
        )


def _panel(result: Result, shown: Shown, title: str, key: str, side: int) -> None:
    similarities = result.similarity(shown.positions)
    right, able = label_matches(similarities, shown.labels or [])
    verdict = f"Best match on topic: <b>{right} of {able}</b>" if able else "&nbsp;"
    st.html(
        f'<div class="sif-panel" style="height:{_TITLE_HEIGHT - 16}px">'
        f"<strong>{html.escape(title)}</strong><span>{verdict}</span></div>"
    )
    n, chart_key = len(shown.positions), f"heatmap-{key}"

    def clicked() -> None:
        for point in st.session_state[chart_key].selection.points[:1]:
            params.ROW.set(int(shown.positions[point["y"]]) + 1)
            params.COLUMN.set(int(shown.positions[point["x"]]) + 1)
            params.VARIANT.set(key if key in ("W", "R", "WR") else "current")
            explanation.bring_into_view()

    figure = heatmaps.similarity_heatmap(
        similarities,
        (shown.positions + 1).tolist(),
        shown.sentences,
        shown.labels,
        neighbours(similarities) if n > 2 else np.full(n, -1),
        _chosen_cell(shown),
        side=side,
        written=side / n >= 336 / MOST_WRITTEN,
        dark=parts.dark(),
    )
    alt = f"Cosines between the sentences: {title}"
    parts.chart(figure, chart_key, alt, on_select=clicked, selection_mode="points")


def _chosen_cell(shown: Shown) -> tuple[int, int] | None:
    numbers, row, column = (shown.positions + 1).tolist(), params.ROW.get(), params.COLUMN.get()
    return (numbers.index(row), numbers.index(column)) if {row, column} <= {*numbers} else None


def _key(shown: Shown, place: str, row_height: float) -> None:
    labels = shown.labels or [""] * len(shown.sentences)
    colours, rows = style.label_colours(labels), []
    for i, (position, sentence) in enumerate(zip(shown.positions, shown.sentences, strict=True)):
        starts = i == 0 or labels[i] != labels[i - 1]
        colour = colours.get(labels[i], style.BEFORE)
        name = html.escape(clip(labels[i], 60)) or "no label"
        named = starts and shown.labels
        tag = f'<em style="color:{colour}" title="{name}">{name}</em>' if named else ""
        text = html.escape(clip(sentence, 300))
        rows.append(
            f'<div class="{"first" * starts}"><b>{position + 1}</b>'
            f'<span title="{text}">{text}</span>{tag}</div>'
        )
    sizes = f"--row:{row_height:.2f}px;--top:{heatmaps.TOP}px"
    st.html(f'<div class="sif-key {place}" style="{sizes}">{"".join(rows)}</div>')


def _legend(shown: Shown) -> None:
    stops = ",".join(f"{colour} {at:.0%}" for at, colour in style.cosine_scale(parts.dark()))
    marks = [(style.MARK, "each row's best match")] * (len(shown.positions) > 2)
    marks += [(heatmaps.block_colour(parts.dark()), "same topic")] * bool(shown.labels)
    st.html(
        '<div class="sif-scale">cosine −1'
        f'<i class="ramp" style="background:linear-gradient(90deg,{stops})"></i>1'
        + "".join(f'<i class="mark" style="color:{colour}"></i>{name}' for colour, name in marks)
        + "</div>"
    )


def _what_to_notice(result: Result, shown: Shown) -> str:
    def span(result: Result) -> str:
        values = pair_cosines(result.embed(shown.positions))
        values = values[~np.isnan(values)]
        if not len(values):
            return "undefined"
        low, high = signed(values.min()), signed(values.max())
        return f"at **{low}**" if low == high else f"between **{low}** and **{high}**"

    return (
        f"The plain average puts every pair {span(result.plain)}. "
        f"In the second heatmap, they lie {span(result)}."
    )


def clicked_cell(result: Result) -> None:
    """The explanation of the heatmap cell that was last clicked, if any."""
    row, column = params.ROW.get(), params.COLUMN.get()
    if not (0 < row <= len(result.corpus) and 0 < column <= len(result.corpus)):
        return
    first, second = result.corpus.sentences[row - 1], result.corpus.sentences[column - 1]
    variant = params.VARIANT.get() if params.VIEW.get() == "four" else "current"
    compared = (result.plain, result.variants().get(variant, result))
    methods = {describe.title(each): (each.words(first), each.words(second)) for each in compared}
    explanation.word_by_word(
        f"Sentences {row} and {column}, word by word", (first, second), methods, params.ROW.reset
    )
