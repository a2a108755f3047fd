"""Two reports side by side."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from sif_core.analysis.decision import Decision, better_of
from sif_core.analysis.describe import what_differs
from sif_core.analysis.intervals import Change
from sif_core.base.findings import Finding
from sif_core.report import html_page
from sif_core.report.charts.chart import plotly_figures
from sif_core.report.charts.pairing import rows_of_two
from sif_core.report.contents import Charts, Data
from sif_core.report.plain_text import as_text, wrapped

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_SIDES = ("first", "second")
_CHARTS_OF = {"identity": ("lenses", "identity")}  # by question, where that is not its own key


class Comparison:
    """What `Report.compare` returns. It displays as a report does."""

    def __init__(
        self,
        sides: Sequence[tuple[Data, Charts]],
        angle: Finding,
        change: Change | None,
        verdict: Finding,
        decisions: Sequence[Decision],
    ) -> None:
        self._data, self._charts = [data for data, _ in sides], [charts for _, charts in sides]
        self._findings = [verdict, angle] if change else [angle, verdict]
        self.names = what_differs(*([data["name"], *data["settings"]] for data in self._data))
        if decisions:
            self._findings[:0] = better_of(decisions[0], decisions[1], self.names)[1]
        self.angle = angle.values["degrees"] if angle.code == "angle" else None
        self.change = change and {"value": change.mean, "low": change.low, "high": change.high}

    def to_dict(self) -> Data:
        """The first report's, with the second's under "versus"."""
        first, second = self._data
        between = {"name": self.names[1], "angle": self.angle, "change": self.change}
        between["finding"] = " ".join(map(str, self._findings))
        return copy.deepcopy(first | {"versus": second | between})

    def to_html(self) -> str:
        return self._render("page.html")

    def _repr_html_(self) -> str:
        return self._render("comparison.html")

    def __repr__(self) -> str:
        parts = [
            f"{wrapped([f'{side.capitalize()}: {name}'])}\n{as_text(data)}"
            for side, name, data in zip(_SIDES, self.names, self._data, strict=True)
        ]
        return "\n\n".join([*parts, wrapped([" ".join(map(str, self._findings))])])

    @property
    def figures(self) -> dict[str, "Figure"]:
        """Both reports' figures, under names such as "first coordinates"."""
        return plotly_figures(
            replace(chart, name=f"{side} {chart.name}")
            for side, charts in zip(_SIDES, self._charts, strict=True)
            for each in charts.values()
            for chart in each
        )

    def _render(self, template: str) -> str:
        def rows(question: str) -> list:
            keys = _CHARTS_OF.get(question, (question,))
            return rows_of_two(
                *([c for k in keys for c in side.get(k, ())] for side in self._charts)
            )

        parts = {"sides": self._data, "names": self.names, "findings": self._findings, "rows": rows}
        return html_page.render(template, body="comparison.html", data=self._data[0], **parts)
