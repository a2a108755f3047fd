"""What a pickled estimator holds: plain values and a version, and no internal class.

Pickles of release 0.1.0 have no version. They name these classes, which must therefore stay
importable, although only their attributes are read: `method.algorithm.Fit`, `readers.fits.Origin`,
`fit.Fit`, `sources.WordSource`, `method.settings.Settings`, `method.removals.Common`,
`store.fits.Origin`, `method.vectors.WordVectors`, `estimator.SIF` and `estimator.CommonComponent`.
"""

from typing import Any

import numpy as np

from sif_core.errors import SIFError
from sif_core.fit import Fit
from sif_core.method.removals import Common, projecting
from sif_core.method.settings import Settings
from sif_core.origin import Origin
from sif_core.sources import WordSource

VERSION = 1
State = dict[str, Any]


def to_plain(state: State) -> State:
    """Replace the internal objects among an estimator's attributes by dictionaries."""
    plain = state | {"_pickle_version": VERSION}
    if fit := state.get("_fit"):
        plain["_fit"] = _plain_fit(fit)
    for name in ("_origin", "_removed"):
        if state.get(name):
            plain[name] = vars(state[name])
    return plain


def from_plain(state: State) -> State:
    """Rebuild an estimator's attributes from a pickle of this release or an earlier one."""
    if "_pickle_version" not in state:
        state = to_plain({"removal": "project"} | state)
    state = dict(state)
    if (version := state.pop("_pickle_version")) > VERSION:
        raise SIFError(
            f"This pickle has format version {version}, and this release reads up to {VERSION}. "
            "Upgrade SIF Explorer."
        )
    if fit := state.get("_fit"):
        state["_fit"] = Fit(
            WordSource(fit["vectors"]),
            Settings(**fit["settings"]),
            fit["p"],
            fit["weights"],
            Common(**fit["common"]),
            fit["c0_from"],
            fit["n_sentences"],
        )
    for name, kind in (("_origin", Origin), ("_removed", Common)):
        if state.get(name):
            state[name] = kind(**state[name])
    return state


def _plain_fit(fit: Any) -> State:
    if isinstance(fit, Fit):
        common, c0_from = fit.common, fit.c0_from
    else:  # the first pickles hold `method.algorithm.Fit`
        common, c0_from = projecting(np.asarray(fit.directions)), fit.source
    return {
        "vectors": fit.vectors,
        "settings": vars(fit.settings),
        "p": fit.p,
        "weights": fit.weights,
        "common": vars(common),
        "c0_from": c0_from,
        "n_sentences": fit.n_sentences,
    }
