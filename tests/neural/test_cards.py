"""The real models run as their cards say, and their exports load where they do."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from sif_core import CommonComponent, diagnose
from sif_core.method.similarity import unit
from sif_core.neural.models import MODELS
from sif_core.neural.prompts import usual_prompts
from sif_core.store.examples import example
from tests.conftest import ROOT, lacking
from tests.neural import tiny
from tests.ui.driver import cosines, finish_jobs, go_to, run, said, upload, visit, widget
from tests.ui.test_common_component import show

pytestmark = pytest.mark.neural
E5, MINILM = MODELS["e5"].name, MODELS["minilm"].name
TOPICS, REVIEWS = example("topics"), example("reviews").sentences[:40]
EARLIER = os.environ.get("SIF_TEST_EARLIER_ST")


@pytest.fixture(autouse=True)
def downloads(monkeypatch):
    monkeypatch.delenv("SIF_OFFLINE")


def by_the_card(name, texts, normalise=True):
    """What all four cards do with transformers alone: average the last layer's token states."""
    states = tiny.token_states(name, texts)[1]
    x = np.array([each.mean(axis=0) for each in states])
    return unit(x) if normalise else x


def embedded(command, sentences, flags):
    Path("s.txt").write_text("\n".join(sentences))
    said = command(f"embed s.txt --out x.npy {flags}").err
    return np.load("x.npy"), said


@pytest.mark.parametrize("code", MODELS)
def test_each_offered_model_runs_as_its_card_says(command, code):
    model, prefix = MODELS[code], "query: " if code == "e5" else ""
    expected = by_the_card(
        model.name, [prefix + s for s in TOPICS.sentences], model.trained_on_pairs
    )
    found, told = embedded(command, TOPICS.sentences, f"--model {model.name}")
    assert found == pytest.approx(expected, abs=1e-5, rel=1e-3 if code == "gpt2" else 0)
    app = finish_jobs(visit(vectors=f"model:{code}", weighting="none"))
    assert cosines(app, "before") == pytest.approx(unit(expected) @ unit(expected).T, abs=1e-4)
    assert ("prompt “query: ”" in told) == ("prompt “query: ”" in said(app)) == bool(prefix)


def test_e5s_prompt_can_be_changed_and_a_fit_keeps_it(command):
    bare = by_the_card(E5, TOPICS.sentences)
    found, told = embedded(command, TOPICS.sentences, f"--model {E5} --prompt '' --save-fit f.sif")
    assert found == pytest.approx(bare, abs=1e-5) and "no prompt" in told
    assert embedded(command, TOPICS.sentences, f"--model {E5} --fit f.sif")[0] == pytest.approx(
        bare, abs=1e-5
    )
    app = finish_jobs(visit(vectors="model:e5", weighting="none"))
    finish_jobs(run(widget(app, "selectbox", "Prompt").set_value("none")))
    assert cosines(app, "before") == pytest.approx(bare @ bare.T, abs=1e-4)
    assert "no prompt" in said(app) and app.query_params["prompt"] in ("none", ["none"])


def test_a_fit_of_e5_from_09a53c6_has_no_prompt_and_gives_the_numbers_that_it_gave(command):
    folder = ROOT / "tests/store/release_09a53c6"
    then = np.load(folder / "expected.npz")["e5"]
    found, _ = embedded(command, TOPICS.sentences[:3], f"--model {E5} --fit {folder}/e5.sif")
    assert found == pytest.approx(then, abs=1e-5)
    app = finish_jobs(upload(visit("your_data"), "e5.sif", (folder / "e5.sif").read_bytes()))
    app = finish_jobs(go_to(app, "compare"))
    assert cosines(app)[:3, :3] == pytest.approx(unit(then) @ unit(then).T, abs=1e-4)


@pytest.mark.parametrize(("words", "prefix"), [(2, "passage: "), (9, "query: ")])
def test_only_documents_much_longer_than_their_queries_are_passages(command, words, prefix):
    queries = [" ".join(sentence.split()[-words:]) + "?" for sentence in TOPICS.sentences]
    for name, texts in {"d.csv": TOPICS.sentences, "q.csv": queries}.items():
        pd.DataFrame({"text": texts, "label": TOPICS.labels}).to_csv(name, index=False)
    found = json.loads(command(f"report d.csv --queries q.csv --model {E5} --json").out)
    asked = {
        "queries": by_the_card(E5, [f"query: {q}" for q in queries]),
        "query_labels": TOPICS.labels,
    }
    documents = by_the_card(E5, [prefix + s for s in TOPICS.sentences])
    expected = diagnose(documents, None, TOPICS.labels, **asked).to_dict()["search"]
    assert found["search"]["threshold"] == pytest.approx(expected["threshold"], abs=1e-4)
    app = finish_jobs(visit("your_data", vectors="model:e5", weighting="none"))
    finish_jobs(upload(app, "queries.csv", Path("q.csv").read_bytes()))
    finish_jobs(show(go_to(app, "common_component"), "changes"))
    assert f"prompt “{prefix}”" in said(app)
    assert f"a cosine of {expected['threshold']['before']:.3f}" in said(app)


def test_other_models_get_the_prompts_of_their_family_or_their_files():
    for name in ("intfloat/multilingual-e5-large", "/m/models--intfloat--e5-base-v2/snapshots/0a1"):
        assert usual_prompts(name).text == "query: "
    assert usual_prompts("intfloat/e5-mistral-7b-instruct").text is None
    stated = usual_prompts("any", {"query": "Find: ", "passage": "Text: ", "document": ""})
    assert (stated.text, stated.query, stated.for_documents(["a"], ["b"])) == (
        None,
        "Find: ",
        "Text: ",
    )


@pytest.mark.parametrize(("own", "other"), [(E5, MINILM), (MINILM, E5)])
def test_a_fit_of_one_models_matrix_is_refused_for_the_other(command, own, other):
    CommonComponent().fit(by_the_card(own, REVIEWS)).save("f.sif")
    captions, loaded = example("captions").sentences[:40], CommonComponent.load("f.sif")
    assert loaded.transform(by_the_card(own, captions)).shape == (40, 384)
    with pytest.raises(ValueError, match="another model"):
        loaded.transform(by_the_card(other, captions))
    assert "was not made with" in command.refusal(f"export --model {other} --fit f.sif --out new")
    assert not Path("new").exists()
    command(f"export --model {own} --fit f.sif --out new")


LOAD = """
import json, sys, numpy, sentence_transformers as st
sys.modules["sif_core"] = None
for name in sys.argv[2:]:
    model = st.SentenceTransformer(name, local_files_only=True)
    numpy.save(name, model.encode_document(json.loads(sys.argv[1])))
print(st.__version__)
"""


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    """Each offered model's export, and what it should make of some new sentences."""
    from sif_ui import cli

    folder, expected = tmp_path_factory.mktemp("exports"), {}
    (folder / "s.txt").write_text("\n".join(REVIEWS))
    (folder / "new.txt").write_text("\n".join(TOPICS.sentences))
    for code, model in MODELS.items():
        flags = ["--model", model.name, "--fit", f"{folder}/f.sif"]
        cli.main(
            [
                "c0",
                f"{folder}/s.txt",
                *flags[:2],
                "--removal",
                "whiten" if code == "bert" else "project",
                "--save-fit",
                flags[3],
            ]
        )
        cli.main(["embed", f"{folder}/new.txt", *flags, "--normalize", "--out", f"{folder}/x.npy"])
        cli.main(["export", *flags, "--out", str(folder / code)])
        expected[code] = np.load(folder / "x.npy")
    return folder, expected


@pytest.mark.parametrize("release", ["5.1.", "6."])
def test_an_export_loads_in_an_earlier_and_the_current_release(exports, release):
    (folder, expected), env = exports, os.environ.copy()
    if release == "5.1.":
        env["PYTHONPATH"] = EARLIER or lacking("SIF_TEST_EARLIER_ST does not name a folder")
    line = [sys.executable, "-c", LOAD, json.dumps(TOPICS.sentences), *expected]
    done = subprocess.run(line, cwd=folder, env=env, capture_output=True, text=True)
    assert done.stdout.startswith(release), done.stderr
    for code, rows in expected.items():
        assert np.load(folder / f"{code}.npy") == pytest.approx(rows, abs=1e-5), code


def test_an_export_has_the_names_that_other_servers_read_and_a_readme(exports):
    folder = exports[0] / "e5"
    kinds = [module["type"] for module in json.loads((folder / "modules.json").read_text())]
    names = ("Transformer", "Pooling", "Normalize", "Dense", "Normalize")
    assert kinds == [f"sentence_transformers.models.{name}" for name in names]
    assert json.loads((folder / "1_Pooling/config.json").read_text())["pooling_mode_mean_tokens"]
    readme = (folder / "README.md").read_text(encoding="utf-8")
    assert "`transformers.AutoModel` skips the removal" in readme and "“query: ”" in readme
