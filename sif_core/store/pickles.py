"""What a pickled estimator holds: plain values and a version, and no internal class."""

from typing import Any

from sif_core.base.errors import SIFError
from sif_core.method.removals import FittedRemoval
from sif_core.method.settings import Settings
from sif_core.pipeline.fit import Fit
from sif_core.pipeline.sources import WordSource
from sif_core.store import migrations
from sif_core.store.origin import Origin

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
    state = migrations.upgrade_estimator(state)
    if "_pickle_version" not in state:
        state = to_plain(state)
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
            FittedRemoval(**fit["common"]),
            fit["c0_from"],
            fit["n_sentences"],
        )
    for name, kind in (("_origin", Origin), ("_removed", FittedRemoval)):
        if state.get(name):
            state[name] = kind(**state[name])
    return state


def _plain_fit(fit: Fit) -> State:
    return {
        "vectors": fit.vectors,
        "settings": vars(fit.settings),
        "p": fit.p,
        "weights": fit.weights,
        "common": vars(fit.common),
        "c0_from": fit.c0_from,
        "n_sentences": fit.n_sentences,
    }
