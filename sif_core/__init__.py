"""SIF sentence embeddings (Arora, Liang and Ma, ICLR 2017).

The names in `__all__` are public. Everything else is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sif_core.common_component import CommonComponent
    from sif_core.estimator import SIF
    from sif_core.method.vectors import WordVectors
    from sif_core.report.diagnose import diagnose, diagnose_model
    from sif_core.store.loading import load_vectors

__all__ = ["SIF", "CommonComponent", "WordVectors", "diagnose", "diagnose_model", "load_vectors"]

# Imported on first use: scikit-learn takes longer to import than the app takes to start.
_MODULES = {
    "SIF": "estimator",
    "CommonComponent": "common_component",
    "diagnose": "report.diagnose",
    "diagnose_model": "report.diagnose",
    "WordVectors": "method.vectors",
    "load_vectors": "store.loading",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'sif_core' has no attribute {name!r}")
    return getattr(import_module(f"sif_core.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
