"""The package, installed from a wheel and from a git URL, serves the app from any folder.

Each goes into a new environment that borrows the tests' libraries, so nothing large is fetched.
"""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from sif_core import SIF
from sif_core.store.examples import example
from tests.browser.drawn import shows
from tests.conftest import lacking
from tools.driving import ROOT, serving

PIP = (sys.executable, "-m", "pip", "--quiet")


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_it_serves_from_any_folder(route, new_page, tmp_path):
    if route == "git":
        if not (shutil.which("git") and (ROOT / ".git").exists()):
            lacking("this is not a git checkout")
        package = f"git+{ROOT.as_uri()}"
    else:
        subprocess.run([*PIP, "wheel", "--no-deps", "-w", tmp_path, ROOT], check=True)
        (package,) = tmp_path.glob("*.whl")
    folder = tmp_path / "env"
    venv.create(folder, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
    scripts, libraries = Path(paths["scripts"]), Path(paths["purelib"])
    subprocess.run([*PIP, "--python", folder, "install", "--no-deps", package], check=True)
    installed = {path.name for path in libraries.iterdir() if "dist-info" not in path.name}
    assert installed == {"sif_core", "sif_ui"}
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    with serving([str(scripts / "sif-explorer")], {"PYTHONPATH": ""}, cwd=tmp_path) as server:
        page = new_page(server.url)
        sentences = example("topics").sentences
        shows(page, SIF().fit(sentences).similarity(sentences))
        assert not page.get_by_role("button", name="Deploy").count()  # so its config was read
