"""The package, installed from a wheel and from a git URL, works from any folder.

Each goes into a new environment that borrows the tests' libraries, so nothing large is fetched.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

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
    assert installed == {"sif_core", "sif_paper", "sif_ui"}
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    with serving([str(scripts / "sif-explorer")], {"PYTHONPATH": ""}, cwd=tmp_path) as server:
        page = new_page(server.url)
        sentences = example("topics").sentences
        shows(page, SIF().fit(sentences).similarity(sentences))
        assert not page.get_by_role("button", name="Deploy").count()  # so its config was read

    (tmp_path / "mine.txt").write_text("\n".join(sentences), encoding="utf-8")
    for command in (["report"], ["page", "--lesson"]):
        line = [scripts / "sif-explorer", *command, "mine.txt", "--out", f"{command[0]}.html"]
        subprocess.run(line, cwd=tmp_path, env=os.environ | {"PYTHONPATH": ""}, check=True)
    line = [scripts / "sif-explorer", "homework", "--out", "homework"]
    subprocess.run(line, cwd=tmp_path, env=os.environ | {"PYTHONPATH": ""}, check=True)
    assert len(list((tmp_path / "homework").iterdir())) == 3
    live = new_page((tmp_path / "page.html").as_uri())
    expect(live.locator(".cell").nth(2 * 12 * 12 - 1)).to_be_attached()
    word, _ = SIF().fit(sentences).nearest_words(1)[0]
    expect(
        new_page((tmp_path / "report.html").as_uri()).get_by_text(word, exact=True).first
    ).to_be_visible()
