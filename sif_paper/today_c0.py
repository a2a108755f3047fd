"""The stored study of what c₀ is in four transformers, on the example reviews.

data/today_c0.json comes from `python -m tools.today_c0`. It holds each model's `Lenses`.
"""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path

from sif_core.analysis.lenses import Lenses, lenses
from sif_core.neural.models import Model
from sif_core.neural.transformer import open_model
from sif_core.pipeline.result import Result
from sif_core.store.examples import example
from sif_paper import DATA

SENTENCES = "reviews"
FILE = DATA / "today_c0.json"


def measure(model: Model) -> Lenses:
    """Of the model's own embedding, with the prompt that its card asks for."""
    source = open_model(model.name, weights=False)
    source.keeps_layers = True
    return lenses(Result.of(example(SENTENCES), source))


def save(found: dict[str, Lenses], path: Path = FILE) -> None:
    whole = json.dumps({code: asdict(each) for code, each in found.items()})
    rounded = json.loads(whole, parse_float=lambda text: float(f"{float(text):.5g}"))
    path.write_text(json.dumps(rounded, separators=(",", ":")) + "\n", encoding="utf-8")


@cache
def load(path: Path = FILE) -> dict[str, Lenses]:
    """By the models' codes."""
    return {code: Lenses(**each) for code, each in json.loads(path.read_bytes()).items()}
