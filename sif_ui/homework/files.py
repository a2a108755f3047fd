"""Writes the homework's three files: the notebook, its data and its checks."""

import io
import json
import re
import tomllib
from pathlib import Path
from typing import Any

import numpy as np

from sif_core.analysis.explain import look_up
from sif_core.base.errors import SIFError
from sif_core.method.algorithm import first_singular_vector, sif_weight
from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_core.store.writing import replacing
from sif_ui.homework import checks
from sif_ui.homework.mistakes import STEPS, averages

NOTEBOOK = "sif_homework.ipynb"
_HERE = Path(__file__).parent


def write(folder: Path) -> Path:
    """Write the files and return the notebook's path. Nothing that exists is replaced."""
    makers = {"data.npz": _data, "checks.py": (_HERE / "checks.py").read_bytes, NOTEBOOK: _notebook}
    for name in reversed(makers):
        if (folder / name).exists():
            raise SIFError(f"{folder / name} already exists, and is kept. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, make in makers.items():
        with replacing(folder / name) as file:
            file.write(make())
    return folder / NOTEBOOK


def _notebook() -> bytes:
    """Each Python block of notebook.md becomes a code cell, and the text between them Markdown."""
    text = (_HERE / "notebook.md").read_text(encoding="utf-8")
    prose: dict[str, Any] = {"cell_type": "markdown"}
    code: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells = [
        {**(code if number % 2 else prose), "metadata": {}, "source": part.strip()}
        for number, part in enumerate(re.split(r"(?m)^```(?:python)?$", text))
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}}
    return json.dumps({**notebook, "cells": cells}, indent=1).encode()


def _data() -> bytes:
    vectors = builtin_vectors()
    corpora = {"captions": example("captions"), "examples": example("topics")}
    rows = {
        name: [[row for _, row in look_up(text, vectors) if row >= 0] for text in corpus.sentences]
        for name, corpus in corpora.items()
    }
    used = np.unique(np.concatenate([*rows["captions"], *rows["examples"]]))
    numbers = {name: [np.searchsorted(used, each) for each in rows[name]] for name in rows}
    p = Result.of(corpora["captions"], vectors).p[used].astype(float)
    data: dict[str, Any] = {"words": [vectors.words[row] for row in used], "p": p}
    data["vectors"] = vectors.matrix[used]
    for name, corpus in corpora.items():
        data[f"{name}_word_numbers"] = np.concatenate(numbers[name])
        data[f"{name}_lengths"] = [len(each) for each in numbers[name]]
        data[f"{name}_texts"], data[f"{name}_topics"] = corpus.sentences, corpus.labels

    # What the checks pass to each step, and what the right and the wrong functions return.
    data["weights"] = sif_weight(p, checks.A)
    data["V"] = averages(numbers["captions"], data["vectors"], data["weights"])
    data["u"] = first_singular_vector(data["V"])
    for step, functions in STEPS.items():
        for name, function in functions.items():
            data[f"step{step}_{name}"] = function(*checks.arguments(step, data)).astype(np.float32)
        again = functions["right"](*checks.other_arguments(step, data))
        data[f"step{step}_again"] = again.astype(np.float32)
    data["hints"] = [*tomllib.loads((_HERE / "hints.toml").read_text(encoding="utf-8")).items()]
    np.savez_compressed(file := io.BytesIO(), **data)
    return file.getvalue()
