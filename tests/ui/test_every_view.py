"""No view may answer awkward input with a traceback or a number that is not one."""

import re

import pytest

from sif_ui.lesson.text import STORY
from tests.ui.driver import charts, run, said, upload, visit

VIEWS = [
    *(("compare", {"view": view, "row": 1, "column": 2}) for view in ("two", "four")),
    ("weights", {}),
    *(("common_component", {"view": view}) for view in ("words", "size", "corpora", "changes")),
    *(("map", {"view": view, "query": "a dog"}) for view in ("pca", "c0")),
    *(("how_it_works", {"step": step}) for step in (*STORY["algorithm"], "start", "pca", "tfidf")),
    *(("limits", {"view": view}) for view in ("order", "negation", "antonyms", "rivals", "heads")),
    *(("your_data", {"view": view}) for view in ("vectors", "export", "fit")),
]
AWKWARD = {
    "none": ("", {"c0_from": "sentences"}),
    "one": ("A dog runs.", {"c0_from": "sentences", "weighting": "tfidf"}),
    "two": ("A dog runs.\nA cat sleeps.", {"c0_from": "sentences", "components": 10}),
    "copies": ("dog dog\n" * 12, {}),
    "unknown": ("qqq zzzq\n🐶\n<b>dog</b> *cat* ![](x)", {"frequencies": "corpus"}),
    "uncounted": ("aardvarks\nqqq", {"frequencies": "ta", "remove": 0}),
}


def look_at_everything(app, views):
    for page, query in views:
        app.query_params.update({name: str(value) for name, value in query.items()})
        run(app.switch_page(f"pages/{page}.py"))
        charts(app)
        assert all("takes as many usable" in error.value for error in app.error), (page, query)
        assert not re.search(r"\b(nan|inf)\b", said(app)), (page, query, said(app))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_sentences(case):
    text, query = AWKWARD[case]
    look_at_everything(visit(text=text, **query), VIEWS)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("table", ["Haus 1 0\nBaum 0 1\n", "dog 1 0\na 2 0\nthe 0 0\n"])
def test_awkward_vectors(table):
    app = upload(visit("your_data", view="vectors"), "tiny.txt", table)
    assert app.session_state["visitor"].vectors and app.query_params["vectors"] == "upload"
    benchmarks = [("benchmarks", {"view": view}) for view in ("means", "sweeps", "pairs")]
    look_at_everything(app, [*VIEWS, *benchmarks])
