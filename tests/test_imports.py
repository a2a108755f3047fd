import ast
import sys

import pytest

import sif_core
from tests.conftest import ROOT

LAYERS = [  # a module may import its own layer and those after it
    ("app", "pages"),
    ("sif_ui.shell", "sif_ui.features", "sif_ui.cli", "sif_ui.__main__"),
    ("sif_ui",),
    (
        "sif_core.estimator",
        "sif_core.common_component",
        "sif_core.__init__",
        "sif_core.SIF",
        "sif_core.CommonComponent",
    ),
    ("sif_paper", "sif_core.analysis", "sif_core.neural"),
    ("sif_core",),
    ("sif_core.fast",),
    ("sif_core.text",),
    ("sif_core.method", "sif_core.WordVectors"),
    ("sif_core.errors", "sif_core.wording", "sif_core.progress"),
]


def imports(path):
    """Every dotted name that a file imports, inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer(name):
    """The layer of the longest prefix that is listed."""
    found = [
        (n, i) for i, names in enumerate(LAYERS) for n in names if f"{name}.".startswith(f"{n}.")
    ]
    assert found, f"{name} is in no layer"
    return max(found)[1]


@pytest.fixture(scope="module")
def edges():
    folders = [ROOT / name for name in ("pages", "sif_ui", "sif_paper", "sif_core")]
    paths = [ROOT / "app.py", *(path for folder in folders for path in folder.rglob("*.py"))]
    return [
        (".".join(path.relative_to(ROOT).with_suffix("").parts), name)
        for path in paths
        for name in imports(path)
    ]


def test_imports_run_one_way(edges):
    ours = [e for e in edges if e[1].split(".")[0] in ("app", "pages", "sif_ui", "sif_core")]
    assert ("sif_core.estimator", "sif_core.pipeline.Result") in ours
    assert [(module, name) for module, name in ours if layer(name) < layer(module)] == []


def test_the_core_never_imports_streamlit_or_plotly(edges):
    packages = {name.split(".")[0] for module, name in edges if module.startswith("sif_core.")}
    assert "numpy" in packages
    assert not packages & {"streamlit", "plotly"}


def test_the_method_needs_only_numpy(edges):
    used = {name.split(".")[0] for module, name in edges if module.startswith("sif_core.method")}
    assert used - sys.stdlib_module_names == {"numpy", "sif_core"}


def test_the_public_names():
    assert sif_core.__all__ == ["SIF", "CommonComponent", "WordVectors", "diagnose", "load_vectors"]
    assert [getattr(sif_core, name).__name__ for name in sif_core.__all__] == sif_core.__all__
    assert not hasattr(sif_core, "Settings")
