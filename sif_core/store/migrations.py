"""All that opens what earlier releases stored. tests/store holds a sample from each of them."""

import sys
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from sif_core.method.removals import projecting

Record = dict[str, Any]

OLD_CLASSES = {  # that pickles without a version name
    "sif_core.estimator.CommonComponent": "sif_core:CommonComponent",
    "sif_core.fit.Fit": "sif_core.pipeline.fit:Fit",
    "sif_core.method.algorithm.Fit": "types:SimpleNamespace",
    "sif_core.method.removals.Common": "sif_core.method.removals:FittedRemoval",
    "sif_core.readers.fits.Origin": "sif_core.store.origin:Origin",
    "sif_core.sources.WordSource": "sif_core.pipeline.sources:WordSource",
    "sif_core.store.fits.Origin": "sif_core.store.origin:Origin",
}


def register_old_classes() -> None:
    """Let pickle find them. Those of their modules that still exist must be imported already."""
    for name in (old.rpartition(".")[0] for old in OLD_CLASSES):
        module = sys.modules.setdefault(name, ModuleType(name))
        vars(module)["__getattr__"] = partial(_new_class, name)


def _new_class(module: str, name: str) -> type:
    if f"{module}.{name}" not in OLD_CLASSES:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(OLD_CLASSES[f"{module}.{name}"])


def upgrade_estimator(state: Record) -> Record:
    """The first estimators had one kind of removal, and did not record how they were fitted."""
    if isinstance(old := state.get("_fit"), SimpleNamespace):
        old.common, old.c0_from = projecting(np.asarray(old.directions)), old.source
    return {"removal": "project"} | ({"_about": {}} if "_removed" in state else {}) | state


def upgrade_fit(record: Record, arrays: Record) -> tuple[Record, Record]:
    """Version 1 holds only the directions. Fits of any version may lack the later keys."""
    if record["version"] == 1:
        arrays = vars(projecting(arrays["directions"])) | arrays
        record = {"removal": "project", "scale": 1.0} | record
    return {"language": None, "share": None} | record, arrays


def upgrade_entry(facts: Record) -> Record:
    """The library's first entries state no language."""
    return {"language": None} | facts


def has_old_order(source: object, limit: int | None) -> bool:
    """The first fits of a spaCy folder have the first rows of its uncapped order, without ß."""
    return bool(limit) and isinstance(source, str | Path) and Path(source).expanduser().is_dir()
