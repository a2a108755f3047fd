"""Fitting a large corpus at the slider's other stops while the visitor reads.

A move of `a` then finds its c₀ ready, whichever stop it lands on. The fits are those that Compare
sends to the browser.
"""

from dataclasses import replace

from sif_core.base.caching import fetch
from sif_core.base.inputs import Input
from sif_core.pipeline.result import Result
from sif_ui.live import bundle
from sif_ui.state import jobs
from sif_ui.state.visitor import visitor

LARGE = 20_000  # sentences; with fewer, a fit takes only a few milliseconds


def start(result: Result) -> None:
    """Call this once the page is drawn. It stops the work for any earlier choices."""
    screen, settings = visitor().screen, result.settings
    needs_only_c0 = settings.removal == "project" and settings.n_components <= 1
    is_large = len(result.corpus) >= LARGE and bundle.slides(result)
    if not (is_large and needs_only_c0 and result.c0_from == "sentences"):
        screen.fits_ahead = None
    elif not _is_started(result):
        stops = bundle.stops_of(result)
        screen.fits_ahead = jobs.start_unseen(
            _key(result, 1.0).key,
            lambda _: dict(zip(stops, bundle.removals(result, stops), strict=True)),
        )


def use(result: Result) -> None:
    """If this result's fit is ready, put it where the result will look for it."""
    a, job = result.settings.a, visitor().screen.fits_ahead
    if job and _is_started(result) and (common := (job.result or {}).get(a)):
        fetch(result.store, lambda: common, "removal", _key(result, a))


def _is_started(result: Result) -> bool:
    job = visitor().screen.fits_ahead
    return job is not None and job.key == _key(result, 1.0).key


def _key(result: Result, a: float) -> Input[None]:
    return result.inputs.removal_key(replace(result.settings, a=a), "sentences")
