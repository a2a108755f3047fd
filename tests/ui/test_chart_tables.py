"""Every chart of every view is drawn from one table, and its CSV is that table."""

import re

import numpy as np
import pandas as pd
import pytest

from sif_ui.widgets import parts
from tests.ui.driver import charts, csv, finish_jobs, html, visit
from tests.ui.test_controls import views


@pytest.fixture
def drawn(monkeypatch):
    found, draw = {}, parts.chart
    monkeypatch.setattr(
        parts, "chart", lambda chart, *more: draw(found.setdefault(chart.name, chart), *more)
    )
    return found


@pytest.mark.slow
@pytest.mark.parametrize(("page", "view"), list(views()))
def test_each_charts_csv_is_its_table_with_named_rows_and_columns(page, view, drawn):
    app = finish_jobs(visit(page, sentences="captions", **view))
    on_screen = {chart.proto.id.split("-", 2)[2] for chart in app.get("plotly_chart")}
    assert on_screen | set(re.findall(r'<div [^>]*data-chart="(.*?)"', html(app))) == drawn.keys()
    charts(app)
    for name, chart in drawn.items():
        table, saved = chart.table, csv(app, name)
        titles = [table.index.name, *table.columns]
        assert all(isinstance(title, str) and title for title in titles) and len(table), name
        assert [saved.index.name, *saved.columns] == titles and saved.index.notna().all()
        for (title, column), (_, read) in zip(
            *(t.reset_index().items() for t in (table, saved)), strict=True
        ):
            if pd.api.types.is_numeric_dtype(column):
                assert np.allclose(read, column, rtol=1e-6, equal_nan=True), (name, title)
            else:
                assert [*read.fillna("").astype(str).str.lstrip("'")] == [*column.str.lstrip("'")]


def test_a_users_words_stay_text_in_a_charts_csv():
    lines = [f"{label} | The {word} is here." for label in ('"=1+1"', '"@b"', "c") for word in "xy"]
    text = "\n".join(line.replace(" is ", f" is {i} ") for i, line in enumerate(lines))
    table = csv(visit("common_component", text=text, view="corpora"), "angles")
    assert list(table.index) == list(table.columns) == ["'=1+1", "'@b", "c"]
