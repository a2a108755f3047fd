"""Timing other processes, and building the peers' environments."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from tools.driving import ROOT

RUNS = 5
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


@dataclass(frozen=True)
class Contender:
    call: Sequence[Path | str]  # a function of contenders.py, then its arguments
    python: Path | str = sys.executable

    def run(self) -> dict[str, float]:
        """What the function reports, from a new process."""
        command = [self.python, Path(__file__).with_name("contenders.py"), *self.call]
        env = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONSAFEPATH": "1"}
        time.sleep(2)  # so that no run inherits the memory that the one before has just freed
        return json.loads(subprocess.check_output(command, env=env).splitlines()[-1])


def whole_command(command: Sequence[Path | str]) -> Contender:
    """It reports the command's seconds and peak megabytes."""
    return Contender(["command", ROOT, *command])


def race(*contenders: Contender) -> list[dict[str, float]]:
    """Each one's medians. They take turns, so that the machine's drift falls on all alike."""
    rounds = [[each.run() for each in contenders] for _ in range(RUNS)]
    return [
        {key: median(run[key] for run in runs) for key in runs[0]}
        for runs in zip(*rounds, strict=True)
    ]
