"""The numbers about c₀ that charts draw, as DataFrames with named rows and columns."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from sif_core.analysis import diagnostics, trust
from sif_core.analysis.benefit import variant_names
from sif_core.analysis.c0_summary import Driver
from sif_core.analysis.measures import Measure
from sif_core.analysis.skipped_words import skipped_in
from sif_core.base.caching import cached
from sif_core.method.similarity import cosines
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.pipeline.sampling import distinct_rows, sample_rows

# pandas changes the process's warning filters when it looks up or reorders rows, which is unsafe
# on threads. So these functions only construct their tables.
EXAMPLES_IN_A_BAND = 40


def table(rows: str, names: Any, columns: Mapping[str, Any]) -> pd.DataFrame:
    """`rows` says what the rows are, and `names` names each of them."""
    return pd.DataFrame(columns, index=pd.Index(names, name=rows))


def ranked(pairs: Sequence[tuple[str, float]], column: str, rows: str = "word") -> pd.DataFrame:
    return table(rows, [name for name, _ in pairs], {column: [float(x) for _, x in pairs]})


def shares_along(result: Result) -> pd.DataFrame:
    """A sample of the sentences, from the greatest share along c₀ to the least."""
    rows = sample_rows(result.text)
    shares = np.nan_to_num(cosines(result.without_removal.embed(rows), result.fit.c0)) ** 2
    order = np.argsort(-shares, kind="stable")
    texts = {name: [cells[i] for i in order] for name, cells in _sampled_text(result.text).items()}
    return table("number", rows[order] + 1, {"share along c₀": shares[order], **texts})


@cached
def _sampled_text(text: EncodedCorpus) -> dict[str, list[str]]:
    rows = sample_rows(text)
    sentences = [text.corpus.sentences[i] for i in rows]
    return {"sentence": sentences, "skipped": skipped_in(text, rows, 150)}


def histogram(**sides: np.ndarray) -> pd.DataFrame:
    """The share of each side's cosines in 40 bins, by the bins' centres."""
    edges = np.linspace(-1, 1, 41)
    shares = {f"share of pairs {k}": np.histogram(x, edges)[0] / len(x) for k, x in sides.items()}
    return table("cosine", ((edges[:-1] + edges[1:]) / 2).round(3), shares)


def stability(result: Result) -> pd.DataFrame:
    """The cosine that the verdict rests on; then the medians over the draws, and every draw."""
    found = trust.stability(result)
    curves = {"with another sample's c₀": found.agreement}
    verdict = found.sizes[-1], np.median(found.agreement[-1])
    if not trust.is_fitted_here(result):
        curves["with the c₀ in use"] = found.in_use
        verdict = len(distinct_rows(result.text)), trust.cosine_to_own(result)
    rows = [("verdict", *verdict)]
    for name, draws in curves.items():
        rows += [(name, n, x) for n, x in zip(found.sizes, np.median(draws, axis=1), strict=True)]
    for name, draws in curves.items():
        each = zip(found.sizes.repeat(draws.shape[1]), draws.ravel(), strict=True)
        rows += [(f"one draw {name}", n, x) for n, x in each]
    series, sizes, values = zip(*rows, strict=True)
    return table("series", series, {"sentences": sizes, "cosine": values})


def bands(result: Result, driver: Driver) -> pd.DataFrame:
    """The median and the quartiles in each band, and then a few examples from each."""
    trend, random = driver.trend, np.random.default_rng(0)
    some = np.concatenate([random.permutation(band)[:EXAMPLES_IN_A_BAND] for band in trend.bands])
    (low, median, high), gaps = trend.quartiles.T, np.full(len(some), np.nan)
    rows, blanks = driver.rows[some], [""] * len(median)
    if driver.is_of_words:
        texts, left_out = [result.vectors.words[row] for row in rows], [""] * len(rows)
    else:
        texts, left_out = (
            diagnostics.texts_of(result.text, rows),
            skipped_in(result.text, rows, 150),
        )
    columns = {
        driver.axis: np.append(trend.centres, trend.x[some]),
        f"cosine to {driver.direction}": np.append(median, trend.y[some]),
        "lower quartile": np.append(low, gaps),
        "upper quartile": np.append(high, gaps),
        "text": blanks + texts,
        "skipped": blanks + left_out,
    }
    return table("series", ["median"] * len(median) + ["examples"] * len(some), columns)


def pair_cosines(result: Result) -> tuple[np.ndarray, np.ndarray]:
    """Of every pair in a sample, before and after removal."""
    rows = sample_rows(result.text)
    before, after = (side.embed(rows) for side in (result.without_removal, result.with_removal))
    return diagnostics.pair_cosines(before), diagnostics.pair_cosines(after)


def angles(names: Sequence[str], degrees: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(degrees, pd.Index(names, name="degrees between"), list(names))


def variants(measure: Measure) -> pd.DataFrame:
    """Each variant's score, and its change from the first's with a 95% interval."""
    names = variant_names(measure.result)
    rows = [
        {measure.name: score, "chance": measure.chance, **change.as_row()}
        for score, change in measure.variants.values()
    ]
    return pd.DataFrame(rows, pd.Index([names[code] for code in measure.variants], name="variant"))


def by_components(measure: Measure) -> pd.DataFrame:
    """The change from no removal, with its 95% interval."""
    changes = measure.by_components
    rows = pd.Index(list(changes), name="components removed")
    return pd.DataFrame([change.as_row() for change in changes.values()], rows)
