import ast
import json
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

import sif_core
from tests.conftest import ROOT

LAYERS = [  # a module may import from its own folder, and from the later lines
    ("app", "pages", "sif_ui.__main__"),
    ("sif_ui.shell", "sif_ui.cli"),
    ("sif_ui.features",),
    ("sif_ui",),
    ("sif_paper",),
    ("sif_core",),
    ("sif_core.report",),
    ("sif_core.analysis", "sif_core.neural"),
    ("sif_core.store",),
    ("sif_core.pipeline", "sif_core.readers"),
    ("sif_core.fast",),
    ("sif_core.text",),
    ("sif_core.method",),
    ("sif_core.base",),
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


def folder(module):
    """The longest prefix that is listed, and its line."""
    prefixes = {name: number for number, names in enumerate(LAYERS) for name in names}
    name = max((name for name in prefixes if f"{module}.".startswith(f"{name}.")), key=len)
    return name, prefixes[name]


def test_imports_run_one_way_between_the_folders(graph):
    assert "sif_core.pipeline.result" in graph["sif_core.estimator"]
    pairs = {(folder(module), folder(used)) for module in graph for used in graph[module]}
    assert [(a, b) for a, b in pairs if a != b and b[1] <= a[1]] == []
    folders = {path.parent.name for path in (ROOT / "sif_core").glob("*/__init__.py")}
    assert {f"sif_core.{name}" for name in folders} <= {name for line in LAYERS for name in line}


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_no_folders_or_modules_import_each_other_in_a_circle(graph, depth):
    def cut(module):
        return ".".join(module.split(".")[:depth])

    merged = {cut(module): set() for module in graph}
    for module, used in graph.items():
        merged[cut(module)] |= set(map(cut, used)) - {cut(module)}
    order = list(TopologicalSorter(merged).static_order())  # raises, naming any circle
    assert order.index(cut("sif_core.method.algorithm")) < order.index(cut("sif_ui.shell"))


def test_the_core_has_few_loose_files_and_a_short_method():
    assert len([path for path in (ROOT / "sif_core").iterdir() if path.is_file()]) <= 5
    files = (ROOT / "sif_core" / "method").glob("*.py")
    assert sum(path.read_bytes().count(b"\n") for path in files) <= 600


def packages(imports, *prefixes):
    return {
        n.split(".")[0] for m, names in imports.items() if m.startswith(prefixes) for n in names
    }


def test_the_library_never_imports_streamlit_and_only_its_report_imports_plotly(imports):
    assert "streamlit" not in packages(imports, "sif_core", "sif_paper")
    plotting = {
        m for m in imports if "plotly" in packages({m: imports[m]}, "sif_core", "sif_paper")
    }
    assert {folder(module)[0] for module in plotting} == {"sif_core.report"}


def test_the_method_needs_only_numpy(imports):
    assert packages(imports, "sif_core.method") - sys.stdlib_module_names == {"numpy", "sif_core"}


def test_embedding_loads_only_a_small_core():
    script = (
        "import json, sys; from sif_core import SIF\n"
        "SIF().fit_transform(['A dog barks.', 'The café shut early.', 'Prices fell.'] * 5)\n"
        "files = {n: vars(m).get('__file__') for n, m in sys.modules.items() if n[:4] == 'sif_'}\n"
        "print(json.dumps({name: file for name, file in files.items() if file}))"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    loaded = json.loads(run.stdout)
    on_use = [f"sif_core.{name}" for name in ("report", "analysis", "readers", "neural")]
    assert [name for name in loaded if name.startswith((*on_use, "sif_paper", "sif_ui"))] == []
    assert not {"sif_core.store.library", "sif_core.store.downloads"} & loaded.keys()
    assert (
        sum((ROOT / file).read_bytes().count(b"\n") for file in loaded.values()) <= MOST_CORE_LINES
    )


def test_the_public_names():
    functions = ["diagnose", "diagnose_model", "load_vectors"]
    assert sif_core.__all__ == ["SIF", "CommonComponent", "WordVectors", *functions]
    assert [getattr(sif_core, name).__name__ for name in sif_core.__all__] == sif_core.__all__
    assert not hasattr(sif_core, "Settings")
