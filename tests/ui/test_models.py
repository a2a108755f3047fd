"""Transformers in the app. A tiny model stands in for MiniLM."""

import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
from sklearn.preprocessing import normalize

from sif_core.method.settings import Settings
from sif_core.neural import extra
from sif_core.neural.models import MODELS, Model
from sif_core.neural.transformer import Transformer, open_model
from sif_core.pipeline.result import Result
from sif_core.store.examples import example_pairs
from sif_core.store.saved_fits import fit_to_bytes
from sif_paper import datasets, today
from sif_ui import shell
from sif_ui.state import models
from sif_ui.state.cache import SHARED
from tests.conftest import ROOT
from tests.neural import tiny
from tests.neural.direct import Direct
from tests.ui.driver import (
    boards,
    click,
    cosines,
    csv,
    finish_jobs,
    go_to,
    run,
    said,
    upload,
    visit,
    widget,
)

TEXT, CODE = "\n".join(tiny.SENTENCES), "model:minilm"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tiny.save(tmp_path_factory.mktemp("bert"), layers=2, head=True)


@pytest.fixture
def runs(folder, monkeypatch):
    """The number of sentences in each run of the model."""
    row = replace(MODELS["minilm"], name=folder, vocabulary=len(tiny.WORDS), dimensions=16)
    monkeypatch.setitem(MODELS, "minilm", replace(row, megabytes=1, last_layer=2))
    monkeypatch.setattr(Model, "is_downloaded", True)
    monkeypatch.setattr(models, "WAIT_SECONDS", 60)
    sizes, encode = [], Transformer.encode
    monkeypatch.setattr(
        Transformer, "encode", lambda me, s, *more: sizes.append(len(s)) or encode(me, s, *more)
    )
    SHARED.clear()
    return sizes


def test_without_the_extra_no_model_is_offered_and_a_link_to_one_says_why(monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: False)
    app = visit(vectors=CODE)
    assert widget(app, "selectbox", "Vectors").options == ["Built-in"]
    assert f"`{extra.COMMAND}`" in app.warning[0].value
    assert boards(app)


def test_a_name_in_a_link_is_never_loaded_and_a_download_waits_to_be_asked_for(monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: True)
    monkeypatch.setattr(models, "load", pytest.fail)
    assert "SIF_OFFLINE" in visit(vectors=CODE).warning[0].value
    monkeypatch.delenv("SIF_OFFLINE")
    assert "not here" in visit(vectors="model:someone/else").warning[0].value
    app = visit(vectors=CODE)
    assert "MiniLM model (91 MB)" in widget(app, "selectbox", "Vectors").options
    assert widget(app, "button", "Download `").label.endswith("(91 MB)")
    assert "Apache-2.0 licence" in said(app)
    assert not app.session_state["visitor"].jobs


def test_a_pinned_models_download_stays_on_offer(monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: True)
    monkeypatch.delenv("SIF_OFFLINE")
    app = run(visit("common_component", pin=f"sentences=topics&vectors={CODE}"))
    assert widget(app, "button", "Download `") and not app.session_state["visitor"].jobs
    assert "c₀ is mostly syntax" in said(click(app, "Unpin"))


def test_sifs_weights_return_however_a_model_is_left(monkeypatch):
    def weighting(app):
        return widget(go_to(app, "compare"), "selectbox", "Weighting").value

    assert weighting(visit(vectors=CODE, weighting="none")) == "sif"  # The model is absent.
    monkeypatch.setattr(extra, "installed", lambda: True)
    monkeypatch.delenv("SIF_OFFLINE")
    app = visit("your_data", view="vectors", vectors=CODE, weighting="none")
    assert weighting(finish_jobs(upload(app, "v.txt", "dog 1 0 1\ncat 0 1 1\n"))) == "sif"
    assert weighting(visit(weighting="none")) == "none"
    app = visit(vectors=CODE, weighting="tfidf")
    assert weighting(run(widget(app, "selectbox", "Vectors").select("builtin"))) == "tfidf"


@pytest.mark.slow
def test_while_a_model_is_awaited_every_page_keeps_its_title_and_the_choice(monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: True)
    monkeypatch.delenv("SIF_OFFLINE")
    app = visit(vectors=CODE, weighting="none")
    for page in shell.PAGES:
        go_to(app, page)
        assert len(app.title) == 1, page
        assert app.query_params["vectors"] in (CODE, [CODE]), page
    assert go_to(app, "your_data").file_uploader
    run(widget(go_to(app, "compare"), "selectbox", "Vectors").select("builtin"))
    assert widget(app, "selectbox", "Weighting").value == "sif"
    assert boards(app)


@pytest.mark.slow
def test_every_page_opens_without_importing_torch():
    script = """
import sys
from sif_ui import cli, shell
from tests.ui.driver import go_to, visit
app = visit()
for page in shell.PAGES:
    assert go_to(app, page).title and not app.error, page
assert not {"torch", "sentence_transformers", "transformers"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.neural
def test_a_corpus_is_run_once_whatever_the_controls_and_the_caches_do(runs, monkeypatch):
    app = visit(text=TEXT, remove=1)
    run(widget(app, "selectbox", "Vectors").select(CODE))
    assert app.query_params["weighting"] in ("none", ["none"])
    seen = [boards(app)]
    seen.append(boards(run(widget(app, "selectbox", "Weighting").select("sif"))))
    app.session_state["visitor"].cache.clear()
    seen.append(boards(run(widget(app, "select_slider", "**a**").set_value(0.1))))
    seen.append(boards(run(widget(app, "selectbox", "Removal").select("whiten"))))
    assert len({repr(each) for each in seen}) == 4
    for page in shell.PAGES:
        assert not go_to(app, page).error, page
    assert runs == [len(tiny.SENTENCES), 300]  # Common component asks about other text too.


@pytest.mark.neural
def test_no_control_of_what_it_is_runs_the_model_again_and_every_page_follows_the_layer(
    runs, folder
):
    app = visit("common_component", text=TEXT, vectors=CODE, a=0.1)
    seen = [
        csv(app, "nearest-tokens"),
        csv(run(widget(app, "select_slider", "**a**").set_value(0.01)), "nearest-tokens"),
    ]
    seen.append(csv(run(widget(app, "selectbox", "Component").select(1)), "nearest-tokens"))
    assert "c₁ runs from" in said(app) and "From its other end" in said(app)
    texts = [*app.main.subheader, *app.main.markdown, *app.main.info, *app.main.caption[1:]]
    assert not [each.value for each in texts if "c₀" in each.value]
    run(widget(app, "selectbox", "Weighting").select("none"))
    for layer in "201":
        seen.append(csv(run(widget(app, "selectbox", "Layer").select(layer)), "nearest-tokens"))
    assert len({each.to_csv() for each in seen}) == 6
    x = normalize(Direct(folder, tiny.SENTENCES).means(1))
    assert cosines(go_to(app, "compare"), "before") == pytest.approx(x @ x.T, abs=1e-4)
    for page in shell.PAGES:
        assert not go_to(app, page).error, page
    app.query_params["view"] = "c0"
    assert "layer 1" in said(run(app.switch_page("pages/map.py")))
    assert runs == [8, 300]


@pytest.mark.neural
def test_weights_at_a_layer_need_its_states_once(runs, folder):
    app = visit(text=TEXT, vectors=CODE, weighting="none", layer=1, remove=0)
    run(widget(app, "selectbox", "Weighting").select("sif"))
    run(widget(app, "select_slider", "**a**").set_value(0.1))
    assert runs == [8, 8]
    expected = Result.of(
        tiny.SENTENCES, open_model(folder, layer=1), settings=Settings(0.1, n_components=0)
    )
    assert cosines(app) == pytest.approx(expected.similarity(np.arange(8)), abs=1e-4)
    assert "layer" not in run(widget(app, "selectbox", "Vectors").select("builtin")).query_params


@pytest.mark.neural
def test_a_link_to_a_layer_that_does_not_exist_says_so(runs):
    app = visit(text=TEXT, vectors=CODE, layer=9)
    assert "only the layers 0 to 2" in app.warning[0].value and boards(app)


@pytest.mark.neural
def test_a_pinned_layer_stays_as_it_was_and_is_never_run_again(runs):
    app = click(
        visit("common_component", text=TEXT, vectors=CODE, weighting="none", layer=0), "Pin"
    )
    before = csv(app, "nearest-tokens")
    run(widget(app, "selectbox", "Vectors").select("builtin"))
    app.session_state["visitor"].cache.clear()
    run(widget(app, "select_slider", "**a**").set_value(0.1))
    assert csv(app, "pinned-nearest-tokens").equals(before) and "have no angle" in said(app)
    assert runs == [8, 300]


@pytest.mark.neural
def test_the_app_shows_the_pipelines_cosines_and_warns_of_truncation(runs, folder):
    sentences = [*tiny.SENTENCES, "dog " * 20]
    app = visit("common_component", text="\n".join(sentences), vectors=CODE, a=0.1)
    assert "cut short 1 sentence of 9, starting with number 9" in said(app)
    shown = next(iter(app.session_state["visitor"].jobs.values())).result.states
    expected = Result.of(sentences, open_model(folder), settings=Settings(0.1))
    assert np.allclose(shown.embed(expected.weights, expected.fit.common), expected.embed())


@pytest.mark.neural
def test_a_models_fit_is_loaded_with_its_prompt(runs, folder, tmp_path):
    fitted = Result.of(
        tiny.SENTENCES, open_model(folder).with_prompts("bad "), settings=Settings(0.1)
    )
    app = visit("your_data", view="fit", text="a dog\nthe cat ran\na good film")
    finish_jobs(upload(app, "f.sif", fit_to_bytes(fitted.fit)))
    x = fitted.embed_text(["a dog", "the cat ran", "a good film"])
    x /= np.linalg.norm(x, axis=1, keepdims=True)
    assert cosines(go_to(app, "compare")) == pytest.approx(x @ x.T, abs=1e-4)


@pytest.mark.neural
def test_visitors_share_an_example_but_not_their_own_text(runs):
    for _ in range(2):
        visit(vectors=CODE, sentences="order")
        visit("map", vectors=CODE, text=TEXT, query="a dog")
    assert runs == [6, 8, 1, 8, 1]


@pytest.mark.neural
def test_a_long_run_shows_its_progress_and_can_be_cancelled(runs, monkeypatch):
    go, encode = threading.Event(), Transformer.encode
    monkeypatch.setattr(Transformer, "encode", lambda *all: go.wait(60) and encode(*all))
    monkeypatch.setattr(models, "WAIT_SECONDS", 0)
    app = visit(vectors=CODE, text=TEXT)
    assert "Running MiniLM on 8 sentences" in app.get("progress")[0].proto.text
    assert not boards(app)
    assert "Cancelled" in said(click(app, "Cancel"))
    go.set()
    assert boards(finish_jobs(click(app, "Try again")))


@pytest.mark.neural
def test_a_corpus_too_large_for_the_budget_is_refused_before_it_is_run(runs, monkeypatch):
    monkeypatch.setenv("SIF_MEMORY_MB", "2")
    monkeypatch.setattr(models.budget, "_claims", {})
    monkeypatch.setattr(models.Budgeted, "bytes_for", lambda *_: 10**7)
    app = visit(vectors=CODE, text=TEXT)
    assert "on 8 sentences, needs at least 11 MB" in said(app)  # with the model
    assert runs == []


@pytest.mark.neural
def test_today_can_be_measured_again(runs, monkeypatch):
    monkeypatch.setattr(datasets, "download", lambda *_: None)
    monkeypatch.setattr(datasets, "load_pairs", lambda _: example_pairs())
    app, study = finish_jobs(click(visit("today", view="cost"), "MiniLM")), today.load()
    found = today.measure("", open_model(MODELS["minilm"].name), study.examples, example_pairs())
    stored = study.models["minilm"].scores
    gap = max(abs(score.spearman - stored[name].spearman) for name, score in found.scores.items())
    assert f"differ from the stored ones by at most {gap:.2f}." in said(app)
