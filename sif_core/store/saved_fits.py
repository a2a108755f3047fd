"""A saved fit: a zip of numpy arrays and one JSON record, with no pickle. See docs/formats.md.

A fit of word vectors (version 2) holds every word's p(w) and weight, so it does not need the
counts or the sentences again. A fit of a matrix or a transformer is version 4.
"""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.method.removals import FittedRemoval
from sif_core.method.settings import Settings
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.fit import Fit
from sif_core.pipeline.sources import ModelIdentity, Source
from sif_core.store import library, migrations
from sif_core.store.builtin import builtin_vectors
from sif_core.store.loading import load_vectors
from sif_core.store.origin import Origin

FORMAT, VERSION = "sif-explorer-fit", 4
_ARRAYS = ("c0", "directions", "amounts", "mean")  # of a `FittedRemoval`, in its order
_MAX_UNPACKED_BYTES = 512 * 1024**2  # a fit on all of GloVe 840B holds 26 MB
_DAMAGE = (
    *(ValueError, KeyError, TypeError, EOFError, OSError, RuntimeError, MemoryError),
    *(AttributeError, OverflowError, IndexError, zipfile.BadZipFile, zlib.error),
)


class _TooNewError(SIFError):
    """The one complaint about a file's content that does not mean damage."""


@dataclass(frozen=True, eq=False)
class SavedFit:
    """A fit of word vectors."""

    origin: Origin
    fingerprint: str
    settings: Settings
    p: np.ndarray
    weights: np.ndarray
    common: FittedRemoval
    c0_from: str
    n_sentences: int
    language: str | None = None  # of its vectors: "" if they stated none, None if not recorded

    @property
    def needs(self) -> str:
        name = f"{self.origin.vectors!r} " if self.origin.vectors else ""
        return f"the vectors {name}of {len(self.p):,} words × {len(self.common.c0)} dimensions"

    def on(self, source: Source) -> Fit:
        """The fit, ready to embed. Any vectors but those that it was made with are refused."""
        if not source.has_words:
            raise SIFError(f"This fit is for word vectors: it needs {self.needs}.")
        vectors, shape = source.vectors, (len(self.p), len(self.common.c0))
        if vectors.fingerprint != self.fingerprint or vectors.matrix.shape != shape:
            raise SIFError(
                f"This fit was made with {self.needs}, and these ({len(vectors):,} × "
                f"{vectors.dimensions}) are different vectors. Load the same ones, or fit again."
            )
        parts = (self.p, self.weights, self.common, self.c0_from, self.n_sentences)
        return Fit(source, self.settings, *parts)

    def locate(self) -> tuple[WordVectors, Origin]:
        """Its vectors, and their present name: built in, in the library, or where they were."""
        if builtin_vectors().fingerprint == self.fingerprint:
            return self.as_fitted(builtin_vectors()), replace(self.origin, vectors="builtin")
        alike = [entry.name for entry in library.entries() if entry.fingerprint == self.fingerprint]
        if name := self.own_name(alike):
            return self.as_fitted(library.open_entry(name)), replace(self.origin, vectors=name)
        remedy = f"This fit needs {self.needs}; pass them in as its vectors."
        if self.origin.vectors is None:
            raise SIFError(remedy)
        try:
            found = load_vectors(self.origin.vectors, self.origin.limit)
            return self.as_fitted(found, self.origin.vectors), self.origin
        except SIFError as error:
            raise SIFError(f"{remedy} {error}") from error

    def own_name(self, names: list[str]) -> str | None:
        """Among the names of equal vectors, the one that it was made with, or else the first."""
        return self.origin.vectors if self.origin.vectors in names else next(iter(names), None)

    def as_fitted(self, vectors: WordVectors, source: object = None) -> WordVectors:
        """The vectors with the fit's own language, which decides how text is split into words."""
        limit = self.origin.limit
        if vectors.fingerprint != self.fingerprint and migrations.has_old_order(source, limit):
            vectors = load_vectors(str(source)).first(limit)
        if self.language in (None, vectors.language or ""):
            return vectors
        parts = vectors.words, vectors.matrix, vectors.fingerprint
        return WordVectors.from_trusted(*parts, self.language or None)


@dataclass(frozen=True, eq=False)
class EmbeddingsFit:
    """A fit of a matrix or a transformer."""

    settings: Settings
    common: FittedRemoval
    n_sentences: int
    model: ModelIdentity | None = None
    # Of a transformer's tokens, if they were counted:
    p: np.ndarray = field(default_factory=lambda: np.zeros(0))
    weights: np.ndarray = field(default_factory=lambda: np.zeros(0, np.float32))
    share: float | None = None  # of the fitted rows' energy along c₀, if it is recorded
    search: dict[str, float] | None = None  # its scores and threshold, if a search was measured

    @property
    def needs(self) -> str:
        model = f" from the model {self.model.name!r:.200}" if self.model else ""
        layer = f", layer {self.layer}" if self.layer is not None else ""
        return f"embeddings of {len(self.common.c0):,} dimensions{model}{layer}"

    @property
    def layer(self) -> int | None:
        return self.model.layer if self.model else None

    def on(self, source: Source) -> Fit:
        """The fit, ready to embed. Another width, or another model, is refused."""
        made = f"This fit was made with {self.needs}"
        if source.has_words:
            raise SIFError(f"{made}, not with word vectors. Use it with --embeddings or --model.")
        if self.model and source.encodes_text and source.layer != self.layer:
            raise SIFError(f"{made}, not with layer {source.layer}. Leave it out, or fit again.")
        if source.dimensions != len(self.common.c0):
            raise SIFError(
                f"{made}, and these have {source.dimensions:,}. Use the same model, or fit again."
            )
        if self.model and not source.could_be(self.model):
            raise SIFError(
                f"{made}, and this is another model: it gives other embeddings. Use the same one, "
                "or fit again."
            )
        p, weights = self.p, self.weights
        if len(p) != source.vocabulary:
            self.refuse_token_weights()
            p, weights = np.zeros(0), np.ones(source.vocabulary, np.float32)
        settings = source.adapt(self.settings)  # as a result will, or it would fit again
        parts = self.common, "sentences", self.n_sentences, self.share
        return Fit(source, settings, p, weights, *parts, bool(self.model and source.encodes_text))

    def refuse_token_weights(self) -> None:
        if self.settings.weighting != "none":
            raise SIFError(
                "This fit gives each of its model's tokens a weight, and finished embeddings have "
                "no tokens. Use it with --model, or fit again without weights."
            )

    def to_bytes(self) -> bytes:
        record = {"version": 4, "model": self.model and vars(self.model), **_record(self)}
        record |= {"share": self.share, "search": self.search}
        arrays = {key: getattr(self.common, key) for key in _ARRAYS}
        return _pack(record, p=self.p, weights=self.weights, **arrays)


def fit_to_bytes(
    fit: Fit, origin: Origin | None = None, search: dict[str, float] | None = None
) -> bytes:
    settings, common = fit.settings, fit.common
    if not fit.source.has_words:
        parts = (fit.n_sentences, fit.source.identify(), fit.p, fit.weights, fit.share, search)
        return EmbeddingsFit(settings, common, *parts).to_bytes()
    record = _record(fit) | vars(origin or Origin(None, None, "corpus"))
    record |= {"version": 2, "fingerprint": fit.vectors.fingerprint, "c0_source": fit.c0_from}
    record["language"] = fit.vectors.language or ""
    arrays = {key: getattr(common, key).astype(np.float32) for key in _ARRAYS}
    return _pack(record, p=fit.p, weights=fit.weights.astype(np.float32), **arrays)


def _record(fit: Fit | EmbeddingsFit) -> dict[str, Any]:
    """What every version records. Python's own number types are needed for JSON."""
    settings = fit.settings
    numbers = {"a": float(settings.a), "n_components": int(settings.n_components)}
    found = {"scale": float(fit.common.scale), "n_sentences": fit.n_sentences}
    return {"format": FORMAT} | vars(settings) | numbers | found


def _pack(record: dict[str, Any], **arrays: Any) -> bytes:
    file = io.BytesIO()
    np.savez_compressed(file, record=np.frombuffer(json.dumps(record).encode(), np.uint8), **arrays)
    return file.getvalue()


def read_fit(source: Path | bytes, name: str | None = None) -> SavedFit | EmbeddingsFit:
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
            "CommonComponent.save, --save-fit or the Your data page."
        ) from error


def _parse(data: bytes, name: str) -> SavedFit | EmbeddingsFit:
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
        names = [key for key in ("p", "weights", *_ARRAYS) if f"{key}.npy" in archive.namelist()]
        record, arrays = migrations.upgrade_fit(record, {key: array(key) for key in names})
    p, weights = arrays["p"].astype(np.float64), arrays["weights"].astype(np.float32)
    precision = np.float64 if record["version"] >= 3 else np.float32
    c0, directions, amounts, mean = (arrays[key].astype(precision) for key in _ARRAYS)
    common = FittedRemoval(c0, directions, amounts, mean, float(record["scale"]))
    settings = Settings(**{each.name: record[each.name] for each in fields(Settings)})
    k, found = max(1, settings.n_components), len(common.directions)
    _require(
        p.shape == weights.shape == (p.size,),
        common.directions.shape == (common.amounts.size, common.c0.size),
        (common.amounts.ndim, common.c0.ndim, common.mean.shape) == (1, 1, common.c0.shape),
        found >= k if settings.remover.every_direction else found == k,
        all(np.isfinite(values).all() for values in (*vars(common).values(), p, weights)),
    )
    n_sentences = int(record["n_sentences"])
    if record["version"] >= 3:
        model = None if record["model"] is None else ModelIdentity(**record["model"])
        if model:
            _require(
                isinstance(model.name, str),
                np.array(model.probe, float).ndim == 1,
                model.layer is not None or len(model.probe) == common.c0.size,
                isinstance(model.layer, int | None),
                all(isinstance(text, str | None) for text in (model.prompt, model.query_prompt)),
            )
        share = None if record["share"] is None else float(record["share"])
        search = {key: float(value) for key, value in (record.get("search") or {}).items()}
        return EmbeddingsFit(
            settings, common, n_sentences, model, p, weights, share, search or None
        )
    origin = Origin(record["vectors"], record["limit"], record["frequencies"])
    _require(
        record["c0_source"] in ("sentences", "language"),
        isinstance(origin.vectors, str | None),
        isinstance(origin.limit, int | None),
        isinstance(origin.frequencies, str | dict),
        isinstance(record["language"], str | None),
    )
    parts = (p, weights, common, record["c0_source"], n_sentences, record["language"])
    return SavedFit(origin, record["fingerprint"], settings, *parts)


def _require(*conditions: bool) -> None:
    if not all(conditions):
        raise ValueError("the parts do not agree")
