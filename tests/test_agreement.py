"""The plain method, the fast one, the cached app and the command line give the same numbers."""

import json
import subprocess
import sys
from dataclasses import asdict
from itertools import product

import numpy as np
import pytest

from sif_core import SIF
from sif_core.base.errors import SIFError
from sif_core.method import variants
from sif_core.method.removals import REMOVALS
from sif_core.method.settings import C0_SOURCES, Settings
from sif_core.method.weights import WEIGHTINGS
from sif_core.store import library
from sif_ui import cli
from sif_ui.state.params import pack
from tests.conftest import ROOT
from tests.tables import RANDOM, WORDS, random_sentences
from tests.ui.driver import cosines, run, visit

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

CORPORA = [[*random_sentences(n, seed=n), "qqq"] for n in (1, 2, 7, 11, 22)]
KINDS = list(product(WEIGHTINGS, REMOVALS, C0_SOURCES))


def cases():
    """Every kind twice, with a, the corpus, p(w) and the number of components drawn at random."""
    random = np.random.default_rng(0)
    for weighting, removal, c0_from in random.permutation(KINDS * 2).tolist():
        a, k = float(random.choice([1e-3, 0.01, 0.3])), int(random.choice([0, 1, 1, 3, 3]))
        corpus, p = CORPORA[random.integers(len(CORPORA))], str(random.choice(["zipf", "corpus"]))
        yield corpus, p, Settings(a, weighting, k, c0_from, removal)
    for removal in REMOVALS:  # these must be refused
        yield ["qqq"], "zipf", Settings(c0_from="sentences", removal=removal)
        yield ["qqq"], "corpus", Settings(removal=removal)


def plain(corpus, frequencies, settings):
    tokens = " ".join(corpus).split()
    counts = np.array([tokens.count(word) for word in [*WORDS, "qqq"]], float)
    if frequencies == "zipf":
        counts = np.append(1 / np.arange(1, 61), 0)
    p = counts / counts.sum()
    sentences = [np.array([WORDS.index(w) for w in s.split() if w != "qqq"], int) for s in corpus]
    return variants.embed(sentences, RANDOM.matrix.astype(float), p[:-1], p[p > 0], settings)


def outcome(compute, *arguments):
    """The embeddings, or the words of the refusal."""
    try:
        return compute(*arguments)
    except SIFError as error:
        return str(error)


def assert_same(found, expected, case):
    if isinstance(expected, str):
        assert found == expected, case
    else:
        np.testing.assert_allclose(found, expected, atol=3e-5, err_msg=str(case))


@pytest.fixture
def table(tmp_path):
    lines = (
        " ".join([word, *map(repr, row.tolist())])
        for word, row in zip(WORDS, RANDOM.matrix, strict=True)
    )
    (tmp_path / "table.txt").write_text("\n".join(lines))
    library.add(tmp_path / "table.txt")


def test_the_library_and_the_command_line(table, tmp_path, capsys):
    model, refused = SIF(RANDOM), 0

    def fast(corpus, frequencies, settings):
        return model.set_params(frequencies=frequencies, **asdict(settings)).fit_transform(corpus)

    def command(corpus, frequencies, settings):
        (tmp_path / "in.txt").write_text("\n".join(corpus))
        line = (
            f"embed {tmp_path}/in.txt --plain --out {tmp_path}/x.npy --vectors table "
            f"-a {settings.a} "
            f"--frequencies {frequencies} --weighting {settings.weighting} --c0-from "
            f"{settings.c0_from} --components {settings.n_components} --removal {settings.removal}"
        )
        try:
            cli.main(line.split())
        except SystemExit:
            return capsys.readouterr().err.rpartition("Error: ")[2].strip()
        return np.load(tmp_path / "x.npy")

    for case in cases():
        expected = outcome(plain, *case)
        refused += isinstance(expected, str)
        assert_same(outcome(fast, *case), expected, case)
        assert_same(command(*case), expected, case)
    assert 2 * len(REMOVALS) < refused < 30


@pytest.mark.slow
def test_the_cached_app(table):
    app = visit()
    for case in cases():
        corpus, frequencies, settings = case
        query = asdict(settings) | {"frequencies": frequencies, "vectors": "table"}
        query["components"] = query.pop("n_components")
        app.query_params.clear()
        app.query_params.update({name: str(value) for name, value in query.items()})
        app.query_params.update(sentences="typed", text=pack("\n".join(corpus)))
        run(app)
        x = outcome(plain, *case)
        if isinstance(x, str):
            assert [error.value for error in app.error] == [x], case
            continue
        lengths = np.linalg.norm(x, axis=1, keepdims=True)
        x = x / np.where(lengths > 1e-6, lengths, np.nan)
        np.testing.assert_allclose(cosines(app), x @ x.T, atol=2e-4, err_msg=str(case))


ONE_MORE_ROW = """
import json
from sif_core.method.weights import WEIGHTINGS, Weighting

WEIGHTINGS["halved"] = Weighting(
    "halved", "Halved when common", "halved weights",
    lambda a, sentences_with: 1 - a * (sentences_with > 1),
)

import numpy as np
from sif_core import SIF
from sif_ui import cli
from tests.ui.driver import cosines, run, type_sentences, visit, widget

app = visit(text="dog cat\\ndog", vectors="tiny", remove=0, a=0.5)
menu = widget(app, "selectbox", "Weighting")
seen = {"offered": menu.options, "app": [cosines(run(menu.set_value("halved")))[0, 1]]}
seen["app"].append(cosines(run(app.select_slider[0].set_value(0.2)))[0, 1])
seen["app"].append(cosines(type_sentences(app, "dog cat\\ndog\\ncat"))[0, 1])
flags = "--vectors tiny --weighting halved -a 0.5 --components 0 --save-fit fit.sif --out x.npy"
cli.main(["embed", "two.txt", *flags.split()])
seen["flags"] = np.load("x.npy").tolist()
seen["saved"] = SIF.load("fit.sif").transform(["dog", "cat"]).tolist()
print(json.dumps(seen))
"""


@pytest.mark.slow
def test_a_weighting_is_added_by_one_row(tmp_path, monkeypatch):
    (tmp_path / "tiny.txt").write_text("dog 1 0\ncat 0 1\n")
    (tmp_path / "two.txt").write_text("dog cat\ndog\n")
    library.add(tmp_path / "tiny.txt")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    printed = subprocess.check_output([sys.executable, "-c", ONE_MORE_ROW], cwd=tmp_path)
    seen = json.loads(printed)
    assert "Halved when common" in seen["offered"]
    # "dog cat" is (1 − a, 1) / 2 until "cat" is in a second sentence too.
    expected = [0.5 / np.hypot(0.5, 1), 0.8 / np.hypot(0.8, 1), 0.5**0.5]
    assert seen["app"] == pytest.approx(expected, abs=1e-5)
    assert seen["flags"] == [[0.25, 0.5], [0.5, 0]]
    assert seen["saved"] == [[0.5, 0], [0, 1]]
