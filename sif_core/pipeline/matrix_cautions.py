"""Cautions about embeddings that have no word vectors behind them: matrices and transformers."""

from dataclasses import dataclass

import numpy as np

from sif_core.base.caching import cached
from sif_core.base.findings import Finding, Template
from sif_core.base.wording import row_numbers
from sif_core.fast.directions import FactoredMatrix, spectrum
from sif_core.fast.encoded import Embeddings
from sif_core.method.settings import FEW_SENTENCES
from sif_core.method.similarity import unit
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.pipeline.small_corpora import distinct, mean_cosine, sample

# c₀ holds 0.6 to 1.0 of the energy of BERT, E5 and GPT-2, and at most 0.15 of MiniLM's. New rows
# need more to count as such a model's, because rows on one topic share much in any model.
LARGE_SHARE, LARGE_SHARE_OF_NEW_ROWS = 0.5, 0.65
SMALL_PART = 0.25  # of a large share. A saved c₀ keeps 0.85 of it on other text of its own model.
_FEWEST_DIMENSIONS = 16  # In fewer, no two directions are far apart by chance.
_FEWEST_IN_A_GROUP = 5

_ANOTHER_MODEL = "They seem to come from another model, or have had c₀ removed already."
LOST_SHARE = Template(
    "foreign_fit",
    "The saved c₀ held {fitted:percent} of the energy when it was fitted, but holds only "
    "{share:percent} of these embeddings'.",
    _ANOTHER_MODEL,
)
MISSED_SHARE = Template(
    "foreign_fit",
    "These embeddings have a c₀ that holds {own:percent} of their energy, but the saved c₀ holds "
    "only {share:percent}.",
    "They seem to come from another model.",
)
IDLE_FIT = Template(
    "idle_fit",
    "The saved c₀ holds only {share:percent} of the energy of these embeddings, about as much as "
    "any direction, so removing it changes little.",
)
TWO_GROUPS = Template(
    "two_groups",
    "The rows form two unrelated groups, as if two models had made them.",
    "One has {n:,} rows ({first}), and the other {m:,} ({second}). Their mean cosine is "
    "{inside:.2f} within the first, and {between:signed} between the two. Embed all the text with "
    "one model, or look at each group alone.",
    "bad",
)
FEW_ROWS = Template(
    "few_rows",
    "Nothing is removed, because there are fewer than {enough} different embeddings.",
    "Removing their own c₀ would force their cosines below zero, whatever they mean.",
)
FEW_DIMENSIONS = Template(
    "few_dimensions",
    "Nothing is removed, because the embeddings have only {n:count dimension}.",
    "Removal would force every cosine to −1 or +1.",
)


def reason_to_keep_c0(result: Result) -> Finding | None:
    """Why the app and the commands remove nothing from these embeddings, unless they are asked.

    Word vectors can take the language's c₀ instead. A transformer is not run to find this out.
    """
    if result.source.has_words or result.inputs.saved:
        return None
    if result.source.dimensions <= 2:
        return FEW_DIMENSIONS.fill(n=result.source.dimensions)
    if result.source.encodes_text:
        n = len(set(filter(str.strip, result.corpus.sentences[:10_000])))
    else:
        n = len(result.sample())
    return FEW_ROWS.fill(enough=FEW_SENTENCES) if n < FEW_SENTENCES else None


def foreign_rows(rows: Embeddings, c0: np.ndarray, fitted_share: float | None) -> Finding | None:
    """Finished embeddings do not name their model, so a saved c₀ is checked against the rows.

    They are foreign if either side has a large c₀, and the saved one holds a small part of it.
    """
    x = distinct(sample(rows).embed(np.zeros(0))).astype(np.float64)
    if not len(x) or x.shape[1] < _FEWEST_DIMENSIONS:
        return None
    share = float(np.sum((x @ c0) ** 2) / np.sum(x**2))
    if fitted_share and fitted_share >= LARGE_SHARE and share < SMALL_PART * fitted_share:
        return LOST_SHARE.fill("saved", fitted=fitted_share, share=share)
    if len(x) < FEW_SENTENCES or share >= SMALL_PART:
        return None
    own = float(np.linalg.norm(x, 2) ** 2 / np.sum(x**2))
    if own >= LARGE_SHARE_OF_NEW_ROWS and share < SMALL_PART * own:
        return MISSED_SHARE.fill("saved", own=own, share=share)
    return IDLE_FIT.fill(share=share) if share < min(0.02, 3 / x.shape[1]) else None


def foreign_fit(result: Result) -> Finding | None:
    """A fit that names its transformer has been checked against the model itself."""
    if not result.uses_saved or not result.fit.removed or result.fit.is_of_this_model:
        return None
    return foreign_rows(Embeddings(result.sample()), result.fit.c0, result.fit.share)


def are_unrelated(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether one set of rows has a large c₀, and the two are no closer than random directions."""
    if min(len(first), len(second)) < _FEWEST_IN_A_GROUP or first.shape[1] < _FEWEST_DIMENSIONS:
        return False
    across = unit(first) @ unit(second).T
    is_chance = np.sqrt(np.mean(across**2)) < min(0.25, 2.5 / np.sqrt(first.shape[1]))
    return bool(is_chance and max(mean_cosine(first), mean_cosine(second)) >= LARGE_SHARE)


@dataclass(frozen=True)
class _Split:
    first: np.ndarray  # the positions of the rows that share a large c₀
    second: np.ndarray
    inside: float  # mean cosines
    between: float


@cached
def _split(text: EncodedCorpus) -> _Split | None:
    """Find rows that lie close to one direction, while all the others are unrelated to them."""
    if not isinstance(rows := text.encoded, Embeddings):
        return None
    u = unit(distinct(sample(rows, 500).embed(np.zeros(0))))
    if len(u) < 2 * _FEWEST_IN_A_GROUP:
        return None
    # Two large c₀ of equal strength mix in the first direction, so start from the row nearest it.
    seed = u[
        abs(
            u @ spectrum(FactoredMatrix([u], None, u.mean(axis=0), len(u)), 1).directions[0]
        ).argmax()
    ]
    centre = unit(u[u @ seed > 0.4].mean(axis=0))
    first, second = u[u @ centre > 0.6], u[abs(u @ centre) < 0.35]
    if len(first) + len(second) < 0.99 * len(u) or not are_unrelated(first, second):
        return None
    is_near = rows.matrix @ centre.astype(rows.matrix.dtype) > 0.5 * rows.lengths
    groups = np.flatnonzero(is_near), np.flatnonzero(~is_near & rows.usable)
    return _Split(*groups, mean_cosine(first), float(np.mean(first @ second.T)))


def two_groups(result: Result) -> Finding | None:
    """Rows from two models. A group that is just one of the labels is a topic instead."""
    if result.source.encodes_text or not (split := _split(result.text)):
        return None
    if labels := result.corpus.labels:
        first, second = ({labels[i] for i in rows} for rows in (split.first, split.second))
        if len(first) == 1 and not first & second:
            return None
    return TWO_GROUPS.fill(
        n=len(split.first),
        m=len(split.second),
        first=row_numbers(split.first),
        second=row_numbers(split.second),
        inside=split.inside,
        between=split.between,
    )


CHECKS = (foreign_fit, two_groups)
