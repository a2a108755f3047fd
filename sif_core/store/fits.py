"""A saved fit: a zip of numpy arrays and one JSON record, with no pickle. See docs/formats.md.

The file holds every word's p(w) and weight, so it needs neither the counts nor the sentences
again. It holds only a fingerprint of the vectors.
"""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from sif_core.errors import SIFError
from sif_core.fit import Fit
from sif_core.loading import load_vectors
from sif_core.method.removals import Common, projecting
from sif_core.method.settings import Settings
from sif_core.method.vectors import WordVectors
from sif_core.origin import Origin
from sif_core.sources import WordSource
from sif_core.store import library
from sif_core.store.builtin import builtin_vectors

FORMAT, VERSION = "sif-explorer-fit", 2
_VERSION_1_WEIGHTINGS = ("sif", "none", "tfidf", "word2vec")
_MAX_UNPACKED_BYTES = 512 * 1024**2  # a fit on all of GloVe 840B holds 26 MB
_DAMAGE = (
    *(ValueError, KeyError, TypeError, EOFError, OSError, RuntimeError, MemoryError),
    *(AttributeError, OverflowError, IndexError, zipfile.BadZipFile, zlib.error),
)


class _TooNewError(SIFError):
    """The one complaint about a file's content that does not mean damage."""


@dataclass(frozen=True, eq=False)
class SavedFit:
    origin: Origin
    fingerprint: str
    settings: Settings
    p: np.ndarray
    weights: np.ndarray
    common: Common
    c0_from: str
    n_sentences: int

    @property
    def needs(self) -> str:
        name = f"{self.origin.vectors!r} " if self.origin.vectors else ""
        return f"the vectors {name}of {len(self.p):,} words × {len(self.common.c0)} dimensions"

    def on(self, vectors: WordVectors) -> Fit:
        """The fit, ready to embed. Any table but the one that it was made with is refused."""
        shape = (len(self.p), len(self.common.c0))
        if vectors.fingerprint != self.fingerprint or vectors.matrix.shape != shape:
            raise SIFError(
                f"This fit was made with {self.needs}, and these ({len(vectors):,} × "
                f"{vectors.dimensions}) are different vectors. Load the same ones, or fit again."
            )
        parts = (self.p, self.weights, self.common, self.c0_from, self.n_sentences)
        return Fit(WordSource(vectors), self.settings, *parts)

    def locate(self) -> tuple[WordVectors, Origin]:
        """Its vectors, and their present name: built in, in the library, or where they were."""
        if builtin_vectors().fingerprint == self.fingerprint:
            return builtin_vectors(), replace(self.origin, vectors="builtin")
        for entry in library.entries():
            if entry.fingerprint == self.fingerprint:
                return library.open_entry(entry.name), replace(self.origin, vectors=entry.name)
        remedy = f"This fit needs {self.needs}; pass them in as its vectors."
        if self.origin.vectors is None:
            raise SIFError(remedy)
        try:
            return load_vectors(self.origin.vectors, self.origin.limit), self.origin
        except SIFError as error:
            raise SIFError(f"{remedy} {error}") from error


def fit_to_bytes(fit: Fit, origin: Origin) -> bytes:
    """Version 1 where that holds the fit, so that earlier releases can open it."""
    settings, common = fit.settings, fit.common
    record = {
        "format": FORMAT,
        "version": 1,
        "vectors": origin.vectors,
        "limit": origin.limit,
        "fingerprint": fit.vectors.fingerprint,
        "frequencies": origin.frequencies,
        "a": float(settings.a),
        "weighting": settings.weighting,
        "n_components": int(settings.n_components),
        "c0_from": settings.c0_from,
        "c0_source": fit.c0_from,
        "n_sentences": fit.n_sentences,
    }
    arrays = {"weights": fit.weights, "directions": common.directions}
    if settings.removal != "project" or settings.weighting not in _VERSION_1_WEIGHTINGS:
        record |= {"version": 2, "removal": settings.removal, "scale": common.scale}
        arrays |= {"c0": common.c0, "amounts": common.amounts, "mean": common.mean}
    single: dict[str, Any] = {key: values.astype(np.float32) for key, values in arrays.items()}
    file = io.BytesIO()
    text = np.frombuffer(json.dumps(record).encode(), dtype=np.uint8)
    np.savez_compressed(file, record=text, p=fit.p, **single)
    return file.getvalue()


def read_fit(source: Path | bytes, name: str | None = None) -> SavedFit:
    name = name or (source.name if isinstance(source, Path) else "The file")
    try:
        data = source.read_bytes() if isinstance(source, Path) else source
    except OSError as error:
        raise SIFError(f"{source!s} cannot be read ({error.strerror}); check the path.") from error
    try:
        return _parse(data, name)
    except _TooNewError:
        raise
    except _DAMAGE as error:
        raise SIFError(
            f"{name} is not a saved fit, or is damaged. Give a file written by SIF.save, "
            "--save-fit or the Your data page."
        ) from error


def _parse(data: bytes, name: str) -> SavedFit:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
            raise ValueError("too large to be a fit")

        def array(key: str) -> np.ndarray:
            return np.load(io.BytesIO(archive.read(f"{key}.npy")), allow_pickle=False)

        record = json.loads(array("record").tobytes())
        if record["format"] != FORMAT:
            raise ValueError("another format")
        if record["version"] > VERSION:
            raise _TooNewError(
                f"{name} has format version {record['version']}, and this release reads up to "
                f"{VERSION}. Upgrade SIF Explorer."
            )
        p = array("p").astype(np.float64)
        weights, directions = (array(key).astype(np.float32) for key in ("weights", "directions"))
        common = projecting(directions)
        if record["version"] > 1:
            c0, amounts, mean = (array(key).astype(np.float32) for key in ("c0", "amounts", "mean"))
            common = Common(c0, directions, amounts, mean, float(record["scale"]))
    chosen = {key: record[key] for key in ("a", "weighting", "n_components", "c0_from")}
    settings = Settings(**chosen, removal=record.get("removal", "project"))
    k, numbers = max(1, settings.n_components), list(vars(common).values())
    numbers += [p, weights]
    if not (
        p.shape == weights.shape == (p.size,)
        and directions.shape == (common.amounts.size, common.c0.size)
        and (common.amounts.ndim, common.c0.ndim, common.mean.shape) == (1, 1, common.c0.shape)
        and (len(directions) >= k if settings.remover.every_direction else len(directions) == k)
        and all(np.isfinite(values).all() for values in numbers)
        and record["c0_source"] in ("sentences", "language")
        and isinstance(record["vectors"], str | None)
        and isinstance(record["limit"], int | None)
        and isinstance(record["frequencies"], str | dict)
    ):
        raise ValueError("the parts do not agree")
    origin = Origin(record["vectors"], record["limit"], record["frequencies"])
    parts = (p, weights, common, record["c0_source"], int(record["n_sentences"]))
    return SavedFit(origin, record["fingerprint"], settings, *parts)
