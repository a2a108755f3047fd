"""The homework is run as a student would run it: its cells in order, with only numpy to import."""

import json
import re
import subprocess
import sys
import tomllib

import numpy as np
import pytest

from sif_core import SIF
from sif_core.store.examples import example
from sif_ui import cli
from sif_ui.homework.files import NOTEBOOK
from sif_ui.homework.mistakes import STEPS
from tests.conftest import ROOT

# Written with loops and an eigenvector, so that it shares nothing with the library's.
SOLUTION = {
    "sif_weight": "return np.array([1 / (1 + each / a) for each in p])",
    "weighted_average": "return sum(weights[w] * vectors[w] for w in sentence) / len(sentence)",
    "first_singular_vector": "return -np.linalg.eigh(V.T @ V)[1][:, -1]",
    "remove": "return V - V @ np.outer(u, u)",
    "sif": "weights = sif_weight(p, a); "
    "V = np.array([weighted_average(s, vectors, weights) for s in sentences]); "
    "return remove(V, first_singular_vector(V))",
}
ONLY_NUMPY = """
import sys
class OnlyNumpy:
    def find_spec(self, name, *_):
        if name.split(".")[0] not in {*sys.stdlib_module_names, "numpy", "checks"}:
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, OnlyNumpy())
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "week 3" / "sif"
    cli.main(["homework", "--out", str(folder)])
    return folder


def run(folder, bodies, then=None):
    """What the notebook prints with these function bodies: up to its last check, or all of it."""
    cells = json.loads((folder / NOTEBOOK).read_text())["cells"]
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    script = "\n".join(code[:6] if then is None else [*code, then])
    for name, body in bodies.items():
        script, n = re.subn(
            rf"(?s)(def {name}\(.*?)raise NotImplementedError", rf"\1{body}", script
        )
        assert n == 1
    command = [sys.executable, "-X", "utf8", "-c", ONLY_NUMPY + script]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def verdicts(printed):
    return dict(enumerate(re.findall(r"(?m)^Step \d is (.*)", printed), 1))


def test_a_right_solution_passes_and_gets_the_librarys_embeddings(folder, tmp_path):
    save = f"np.save({str(tmp_path / 'x')!r}, sif(captions.sentences, vectors, p, 1e-3))"
    printed = run(folder, SOLUTION, then=save)
    assert verdicts(printed) == dict.fromkeys(range(1, 6), "right.")
    means = re.findall(r"mean cosine (\S+) within topics, (\S+) between", printed)
    assert means == [("0.90", "0.90"), ("0.85", "0.71"), ("0.39", "-0.19")]
    expected = SIF().fit_transform(example("captions").sentences)
    np.testing.assert_allclose(np.load(tmp_path / "x.npy"), expected, atol=1e-4 * expected.max())


@pytest.mark.parametrize(
    ("name", "body", "hints"),
    [
        (
            "first_singular_vector",
            "return np.linalg.svd(V - V.mean(0))[2][0]",
            {3: "You centred the rows", 5: "You centred the rows"},
        ),
        (
            "weighted_average",
            "return np.average(vectors[sentence], 0, weights[sentence])",
            {2: "divided by the sum of the weights", 5: "the numbers are not"},
        ),
        ("remove", "return V - u * u * V", {4: "element by element", 5: "the numbers are not"}),
        ("remove", "V -= np.outer(V @ u, u); return V", {4: "changes its argument"}),
        (
            "remove",
            "[V.__setitem__(i, V[i] - (V[i] @ u) * u) for i in range(len(V))]; return V",
            {4: "Copy it first"},
        ),
        (
            "first_singular_vector",
            "return np.linalg.svd(V)",
            {3: "gives three arrays", 5: "It stops with an error"},
        ),
        (
            "sif",
            SOLUTION["sif"].replace("in sentences", "in captions.sentences"),
            {5: "not the notebook's variables"},
        ),
        (
            "weighted_average",
            SOLUTION["weighted_average"].replace("vectors[w]", "globals()['vectors'][w]"),
            {2: "not the notebook's variables", 5: "not the notebook's variables"},
        ),
        ("sif", "return [[1], [2, 3]]", {5: "one array of numbers"}),
        ("sif_weight", "return 0.001 / (0.001 + p)", {1: "a = 0.001", 5: "a = 0.001"}),
        ("sif", "return np.zeros(3)", {5: "shape (3,), but should have (300, 256)"}),
        ("sif", "pass", {5: "returns nothing"}),
    ],
)
def test_a_wrong_solution_is_told_its_mistake_at_its_own_step(folder, name, body, hints):
    found = verdicts(run(folder, SOLUTION | {name: body}))
    assert {step for step, verdict in found.items() if verdict != "right."} == set(hints)
    for step, hint in hints.items():
        assert hint in found[step]


def test_the_notebook_as_handed_out_says_what_is_still_to_be_written(folder):
    assert run(folder, {}).count("still to be written") == 5


def test_every_mistake_has_a_hint_and_numbers_of_its_own(folder):
    hints = tomllib.loads((ROOT / "sif_ui/homework/hints.toml").read_text(encoding="utf-8"))
    assert set().union(*STEPS.values()) == {"right", *hints}
    with np.load(folder / "data.npz") as data:
        for step, functions in STEPS.items():
            outputs = [np.abs(data[f"step{step}_{name}"]) for name in functions]
            for i, first in enumerate(outputs):
                for second in (each for each in outputs[:i] if each.shape == first.shape):
                    assert np.abs(first - second).max() > 1e-3 * second.max()


@pytest.mark.parametrize("name", [NOTEBOOK, "checks.py", "data.npz"])
def test_a_students_file_is_never_replaced(tmp_path, capsys, name):
    (tmp_path / name).write_text("my work")
    with pytest.raises(SystemExit):
        cli.main(["homework", "--out", str(tmp_path)])
    assert f"{name} already exists" in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "my work"}
