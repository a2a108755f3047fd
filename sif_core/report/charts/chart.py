"""A chart is a table, and the one function that draws it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from sif_core.report.charts.style import Figure

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


@dataclass(frozen=True, eq=False)
class Chart:
    """Its texts are plain, and none of them is drawn into the figure."""

    name: str  # unique within a view or a report
    title: str
    table: "pd.DataFrame"  # with a named index; it is also the chart's CSV
    draw: Callable[["pd.DataFrame"], Figure | str]  # a Plotly figure, or `word_bars`' HTML
    remark: str = ""  # what it shows, computed from the data
    note: str = ""  # how it was measured
    scale: str = ""  # "x" or "y": the axis that it shares with another result's chart beside it

    @cached_property
    def drawing(self) -> Figure | str:
        return self.draw(self.table)


def plotly_figures(charts: Iterable[Chart]) -> dict[str, "go.Figure"]:
    """Those that Plotly draws, by their names, as its own objects."""
    import plotly.graph_objects as go

    return {each.name: go.Figure(each.drawing) for each in charts if isinstance(each.drawing, dict)}
