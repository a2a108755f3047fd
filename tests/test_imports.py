import ast
import json
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

import sif_core
from tests.conftest import ROOT

LAYERS = [  # a module may import its own layer and those after it
    ("app", "pages"),
    ("sif_ui.shell", "sif_ui.features", "sif_ui.cli", "sif_ui.__main__"),
    ("sif_ui",),
    ("sif_paper",),
    ("sif_core",),
    ("sif_core.fast",),
    ("sif_core.text",),
    ("sif_core.method",),
    ("sif_core.errors", "sif_core.wording", "sif_core.progress", "sif_core.findings"),
]
MOST_CORE_LINES = 3500


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def imported_names(path):
    """Every dotted name that a file imports, inside functions and for type checking too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.fixture(scope="module")
def imports():
    """For each of our modules, the names that it imports."""
    folders = [ROOT / name for name in ("pages", "sif_ui", "sif_paper", "sif_core")]
    paths = [ROOT / "app.py", *(path for folder in folders for path in folder.rglob("*.py"))]
    return {module_name(path): set(imported_names(path)) for path in paths}


@pytest.fixture(scope="module")
def graph(imports):
    """For each of our modules, those of our modules that it imports."""
    return {
        module: {n if n in imports else n.rpartition(".")[0] for n in names} & imports.keys()
        for module, names in imports.items()
    }


def layer(module):
    """The layer of the longest prefix that is listed."""
    prefixes = {name: number for number, names in enumerate(LAYERS) for name in names}
    return prefixes[
        max((name for name in prefixes if f"{module}.".startswith(f"{name}.")), key=len)
    ]


def test_imports_run_one_way(graph):
    assert "sif_core.pipeline" in graph["sif_core.estimator"]
    assert [(m, used) for m in graph for used in graph[m] if layer(used) < layer(m)] == []


def test_imports_make_no_circle(graph):
    order = list(TopologicalSorter(graph).static_order())  # raises, naming any circle
    assert order.index("sif_core.method.algorithm") < order.index("sif_core.estimator")


def packages(imports, *prefixes):
    return {
        n.split(".")[0] for m, names in imports.items() if m.startswith(prefixes) for n in names
    }


def test_the_library_and_the_experiments_never_import_streamlit_or_plotly(imports):
    used = packages(imports, "sif_core", "sif_paper")
    assert "numpy" in used and not used & {"streamlit", "plotly"}


def test_the_method_needs_only_numpy(imports):
    assert packages(imports, "sif_core.method") - sys.stdlib_module_names == {"numpy", "sif_core"}


def test_embedding_loads_only_a_small_core():
    script = (
        "import json, sys; from sif_core import SIF\n"
        "SIF().fit_transform(['A dog barks.', 'The café shut early.', 'Prices fell.'] * 5)\n"
        "print(json.dumps({n: m.__file__ for n, m in sys.modules.items() if n[:4] == 'sif_'}))"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    loaded = json.loads(run.stdout)
    on_use = ("sif_core.analysis", "sif_core.readers", "sif_core.neural", "sif_paper", "sif_ui")
    assert [name for name in loaded if name.startswith(on_use)] == []
    assert [name for name in loaded if "store." in name] == ["sif_core.store.builtin"]
    assert (
        sum((ROOT / file).read_bytes().count(b"\n") for file in loaded.values()) <= MOST_CORE_LINES
    )


def test_the_public_names():
    assert sif_core.__all__ == ["SIF", "CommonComponent", "WordVectors", "diagnose", "load_vectors"]
    assert [getattr(sif_core, name).__name__ for name in sif_core.__all__] == sif_core.__all__
    assert not hasattr(sif_core, "Settings")
