import math

from streamlit.testing.v1 import AppTest

from sif_ui.widgets.tables import MOST_ROWS
from tests.ui.driver import html, tables


def drawn(columns):
    def script(columns):
        from sif_ui.widgets.tables import Numbers, table

        table({name: Numbers(c) if name == "n" else c for name, c in columns.items()})

    return AppTest.from_function(script, args=(columns,)).run()


def test_text_stays_text_and_a_missing_number_is_a_dash():
    app = drawn({"<i>": ["<b>x</b>", "a & b", ""], "n": [1234, None, math.nan]})
    assert "<b>" not in html(app) and "<i>" not in html(app)
    assert tables(app)[0]["<i>"].tolist() == ["<b>x</b>", "a & b", ""]
    assert (html(app).count(">1,234<"), html(app).count(">–<")) == (1, 2)


def test_a_long_table_says_what_it_leaves_out():
    assert not drawn({"n": range(MOST_ROWS)}).caption
    app = drawn({"n": range(1200)})
    assert tables(app)[0]["n"].tolist() == list(range(MOST_ROWS))
    assert app.caption[0].value == "The first 500 of 1,200 rows are listed."
