"""Timing other processes, and building a peer's environment."""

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

RUNS = 3


def model2vec_python() -> Path:
    """The Python of Model2Vec's own environment, which is made on first use."""
    folder = ROOT / ".peers" / "model2vec"
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        packages = ("model2vec", "tokenizers<1", "huggingface_hub")
        subprocess.run([folder / "bin" / "pip", "install", "-q", *packages], check=True)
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


def race(*contenders: Contender, runs: int = RUNS) -> list[dict[str, float]]:
    """Each one's medians. They take turns, so that the machine's drift falls on all alike."""
    rounds = [[each.run() for each in contenders] for _ in range(runs)]
    return [
        {key: median(run[key] for run in own) for key in own[0]}
        for own in zip(*rounds, strict=True)
    ]
