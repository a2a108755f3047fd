"""The whole analysis of a result: as JSON, as DataFrames, as figures and as one HTML page."""

import copy
import math
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from sif_core.analysis import versus
from sif_core.analysis.decision import decide
from sif_core.analysis.judgements import Judgements
from sif_core.analysis.search import Search
from sif_core.base.errors import SIFError
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.report import html_page
from sif_core.report.charts.chart import plotly_figures
from sif_core.report.comparison import Comparison
from sif_core.report.contents import Data, gather
from sif_core.report.plain_text import as_text

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Report:
    """What c₀ is in some embeddings and, given labels or queries, whether removing it helps.

    It holds numbers and text only. A table that does not apply is an empty DataFrame, but
    `tokens` and `layers` are then None.
    """

    def __init__(
        self,
        result: Result,
        queries: EncodedCorpus | None = None,
        judgements: Judgements | None = None,
    ) -> None:
        if not result.encoded.n_usable:
            raise SIFError("No sentence has a vector, so there is nothing to report on.")
        if not result.fit.c0.any():
            raise SIFError("There is no c₀: all sentence vectors are zero. Check vectors and p(w).")
        search = Search(result, queries, judgements) if queries else None
        self._data, self._charts = gather(result, search)
        self._direction = versus.Direction.of(result, 0, result.fit.c0)
        self._scored = versus.scored(result, search)
        self._decision = decide(search) if search else None

    def compare(self, other: "Report") -> Comparison:
        """This report and another, side by side. A change is the other's score less this one's."""
        if not isinstance(other, Report):
            raise SIFError(f"Give another Report to compare with; got {type(other).__name__}.")
        angle = versus.angle(self._direction, other._direction)
        change, verdict = versus.paired(self._scored, other._scored)
        sides = [(each._data, each._charts) for each in (self, other)]
        is_one_search = change and self._decision and other._decision
        decisions = [each._decision for each in (self, other) if is_one_search and each._decision]
        return Comparison(sides, angle, change, verdict, decisions)

    def to_dict(self) -> Data:
        """Everything, in JSON's types. An undefined number is None."""
        return copy.deepcopy(self._data)

    def to_html(self) -> str:
        """One page that needs no network. Only its figures need JavaScript."""
        return html_page.render(
            "page.html", body="report.html", data=self._data, charts=self._charts
        )

    def _repr_html_(self) -> str:
        return html_page.render("report.html", data=self._data, charts=self._charts)

    def __repr__(self) -> str:
        return as_text(self._data)

    @property
    def figures(self) -> dict[str, "Figure"]:
        """The Plotly figures that the page shows, by name. No caption is drawn into them."""
        return plotly_figures(chart for each in self._charts.values() for chart in each)

    @property
    def coordinates(self) -> pd.DataFrame:
        """Each coordinate's share of c₀, the largest first, by its index from 0."""
        shares = self._direction.vector.astype(float) ** 2
        order = np.argsort(-shares, kind="stable")
        return pd.DataFrame({"share": shares[order]}, pd.Index(order, name="index"))

    @property
    def tokens(self) -> pd.DataFrame | None:
        """A transformer's common tokens, the nearest to c₀ first."""
        return _frame(self._data["tokens"], "token") if self._data["tokens"] else None

    @property
    def layers(self) -> pd.DataFrame | None:
        """The share of each of a transformer's layers that its own c₀ holds."""
        return _frame(self._data["layers"], "layer") if self._data["layers"] else None

    @property
    def search(self) -> pd.DataFrame:
        """Each variant's figures for search, and the changes with their 95% intervals."""
        return _frame(self._data.get("search_details", {}).get("variants", []), "variant")

    @property
    def scores(self) -> pd.DataFrame:
        """Each variant's score, and its change from the plain average's with a 95% interval."""
        frame = self._by_measure("variants", ["measure", "variant"])
        return frame.drop(columns="name", errors="ignore")

    @property
    def components(self) -> pd.DataFrame:
        """The change in each score from no removal, by the number of components removed."""
        return self._by_measure("components", ["measure", "components"])

    @property
    def labels(self) -> pd.DataFrame:
        """Each label's precision under each variant, and what removal does to it."""
        return _frame(self._labels.get("rows", []), "label")

    @property
    def angles(self) -> pd.DataFrame:
        """Degrees between the labels' own c₀."""
        angles = self._labels.get("angles", {})
        return _frame(list(angles.values())).set_axis(list(angles))

    @property
    def words(self) -> pd.DataFrame:
        """The words nearest c₀, if there are word vectors."""
        return _frame(self._data["nearest_words"], "word")

    @property
    def sentences(self) -> pd.DataFrame:
        """The sentences most and least along c₀, by their position from 0."""
        return _frame(self._data["along"]["most"] + self._data["along"]["least"][::-1], "position")

    @property
    def _labels(self) -> Data:
        return self._data["labels"] or {}

    def _by_measure(self, table: str, index: list[str]) -> pd.DataFrame:
        measures = self._labels.get("measures", [])
        return _frame([{"measure": m["name"], **row} for m in measures for row in m[table]], index)


def _frame(rows: list[Data], index: str | list[str] | None = None) -> pd.DataFrame:
    frame = pd.DataFrame([{k: math.nan if v is None else v for k, v in r.items()} for r in rows])
    return frame.set_index(index) if rows and index else frame
