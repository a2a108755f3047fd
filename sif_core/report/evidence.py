"""The charts under each question about c₀. The report and the app's page share them."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from sif_core.analysis import benefit, c0_summary, groups, tables, trust
from sif_core.analysis.describe import joined
from sif_core.analysis.measures import Measure
from sif_core.base.display import component_name
from sif_core.base.findings import fill
from sif_core.base.wording import percent, scope
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import distinct_rows, sample_rows
from sif_core.report.charts import figures, style
from sif_core.report.charts.chart import Chart
from sif_core.report.charts.word_bars import Bars, word_bars

_MEDIANS = "The median is {:signed} before removal, and {:signed} after."


def words(
    name: str, title: str, ranked: Sequence[tuple[str, float]], column: str, look: Bars
) -> Chart:
    """Any list of words with one number each."""
    return Chart(
        name, title, tables.ranked(ranked, column), partial(word_bars, bars={column: look})
    )


def spectrum(result: Result, most: int | None = None) -> Chart:
    """With `most`, the directions of a larger corpus are found in a sample of that size."""
    note, column = "Energy is squared length, not centred.", "share of the energy"
    if most and trust.is_fitted_here(result) and result.encoded.n_usable > most:
        result = result.subset(sample_rows(result.text, most))
        note += f" The chart uses a random {most:,} sentences."
    found = c0_summary.components(result)
    shares = [(component_name(i), share) for i, share in enumerate(found.shares)]
    table = tables.ranked(shares, column, "direction")
    draw = partial(word_bars, bars={column: Bars(style.C0, percent)})
    return Chart("spectrum", "The strongest directions", table, draw, "", f"{found.finding} {note}")


def samples(result: Result) -> list[Chart]:
    """Each sentence's share along c₀, and the cosines of pairs if removal leaves any."""
    table, n = tables.shares_along(result), result.encoded.n_usable
    note = f"The chart uses {scope(len(table), n, 'usable sentence')}." if len(table) < n else ""
    high, low = (table.iat[row, 0] for row in (0, -1))
    remark = f"From {low:.0%} to {high:.0%} of a sentence's energy lies along c₀."
    found = [Chart("along", "Each sentence along c₀", table, figures.shares_along, remark, note)]
    before, after = tables.pair_cosines(result)
    if len(before) and len(after):
        table = tables.histogram(before=before, after=after)
        remark = fill(_MEDIANS, np.median(before), np.median(after))
        found.append(Chart("pairs", "Cosines of all pairs", table, figures.histogram, remark, note))
    return found


def stability(result: Result) -> list[Chart]:
    if len(distinct_rows(result.text)) < trust.FEWEST:
        return []
    note = (
        "Each dot fits c₀ on a random sample. The star is the cosine that the verdict rests on. "
        f"The dotted lines mark {trust.STABLE} (steady) and {trust.ROUGH} (rough)."
    )
    title = "Agreement against the sample's size"
    return [Chart("stability", title, tables.stability(result), figures.stability, "", note)]


def drivers(result: Result, component: int = 0) -> list[Chart]:
    return [
        Chart(
            driver.code,
            f"Does {driver.direction} follow {driver.name}?",
            tables.bands(result, driver),
            figures.bands,
            joined(driver.findings),
        )
        for driver in c0_summary.drivers(result, component)
    ]


def angles(found: Sequence[groups.Group], degrees: np.ndarray, n_labels: int) -> Chart:
    n = min(len(found), groups.COMPARED)
    table = tables.angles([group.name for group in found[:n]], degrees[:n, :n])
    note = f"The grid shows the {n} commonest of the {n_labels:,} labels." if n < n_labels else ""
    return Chart("angles", "Angles between the labels' c₀", table, figures.angles, "", note)


def variants(measure: Measure) -> Chart:
    table, others = tables.variants(measure), list(measure.variants.items())[1:]
    draw = partial(figures.variants, colours=[style.METHODS[code] for code in measure.variants])
    changes = ", ".join(f"{code}\xa0{change.plus_or_minus}" for code, (_, change) in others)
    remark = f"Against the {table.index[0]}: {changes}."
    return Chart(f"scores-{measure.code}", measure.question, table, draw, remark, measure.method)


def by_components(measure: Measure) -> list[Chart]:
    if not measure.by_components:
        return []
    draw = partial(figures.by_components, chosen=measure.result.with_removal.settings.n_components)
    name, title = f"components-{measure.code}", f"Change in {measure.name}"
    remark = joined(benefit.components_findings(measure))
    return [Chart(name, title, tables.by_components(measure), draw, remark)]
