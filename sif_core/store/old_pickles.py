"""Unpickling a `SIF` of release 0.1.0, which names two classes that have since moved."""

import sys
from types import ModuleType
from typing import Any

import numpy as np

from sif_core.fit import Fit
from sif_core.method import algorithm
from sif_core.sources import WordSource
from sif_core.store.fits import Origin, projecting


class _OldFit:
    """Receives the attributes of the former `sif_core.method.algorithm.Fit`."""


def register() -> None:
    vars(algorithm)["Fit"] = _OldFit
    module = sys.modules["sif_core.readers.fits"] = ModuleType("sif_core.readers.fits")
    vars(module)["Origin"] = Origin


def migrated(state: dict[str, Any]) -> dict[str, Any]:
    """An estimator's pickled attributes, as this release has them."""
    if isinstance(fit := state.get("_fit"), _OldFit):
        old = vars(fit)
        words = (WordSource(old["vectors"]), old["settings"], old["p"], old["weights"])
        common = projecting(np.asarray(old["directions"]))
        state = state | {"_fit": Fit(*words, common, old["source"], old["n_sentences"])}
    return {"removal": "project"} | state
