"""Timing other processes, and building the peers' environments."""

import io
import json
import os
import subprocess
import sys
import tarfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from tools.driving import ROOT

RUNS = 3
RELEASE = "994cca5"
_PEERS = {  # the Python that each needs, and its pip commands
    "model2vec": (sys.executable, [["model2vec", "tokenizers<1", "huggingface_hub"]]),
    "fse": (
        os.environ.get("FSE_PYTHON", "python3.9"),
        [
            ["numpy<2", "scipy<1.13", "gensim==4.3.3", "setuptools<70", "wheel"],
            ["huggingface_hub<1", "requests"],
            ["--no-build-isolation", "--no-use-pep517", "fse==1.0.0"],
        ],
    ),
}


def peer_python(name: str) -> Path:
    """The Python of a peer's own environment, which is made on first use."""
    folder, (python, installs) = ROOT / ".peers" / name, _PEERS[name]
    if not (folder / "ready").exists():
        subprocess.run([python, "-m", "venv", folder], check=True)
        for arguments in installs:
            subprocess.run([folder / "bin" / "pip", "install", "-q", *arguments], check=True)
        (folder / "ready").touch()
    return folder / "bin" / "python"


def released() -> Path:
    """A folder with the source of release 0.1.0, to run in this environment."""
    folder = ROOT / ".peers" / RELEASE
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder


def contender(
    python: Path | str,
    name: str,
    *arguments: Path | str,
    source: Path | None = None,
) -> dict[str, float]:
    """The medians of what a function of contenders.py reports, each run in a new process."""
    command = [python, Path(__file__).with_name("contenders.py"), name, *arguments]
    env = {**os.environ, "PYTHONPATH": str(source or ROOT), "PYTHONSAFEPATH": "1"}
    found = []
    for _ in range(RUNS):
        time.sleep(2)  # so that no run inherits the memory that the one before has just freed
        found.append(json.loads(subprocess.check_output(command, env=env).splitlines()[-1]))
    return {key: median(run[key] for run in found) for key in found[0]}


def whole_command(command: Sequence[Path | str], source: Path = ROOT) -> tuple[float, float]:
    """A command's median seconds and peak megabytes."""
    found = contender(sys.executable, "command", source, *command, source=source)
    return found["seconds"], found["peak"]
