"""The method's choices, checked once."""

from dataclasses import dataclass, replace
from numbers import Integral, Real

from sif_core.base.errors import SIFError
from sif_core.base.wording import counted
from sif_core.method.removals import REMOVALS, Removal
from sif_core.method.weights import WEIGHTINGS, Weighting

C0_SOURCES = ("auto", "sentences", "language")
MIN_A = 1e-12  # below this, squared lengths vanish in float32
MAX_COMPONENTS = 10
FEW_SENTENCES = 10  # below this, a corpus says too little about c₀ or about IDF


@dataclass(frozen=True)
class Settings:
    a: float = 1e-3
    weighting: str = "sif"
    n_components: int = 1
    c0_from: str = "auto"
    removal: str = "project"

    def __post_init__(self) -> None:
        if not (isinstance(self.a, Real) and MIN_A <= self.a <= 1 / MIN_A):
            raise SIFError(
                f"a must be a number above 0 ({MIN_A:g} to {1 / MIN_A:g}), such as 0.001; "
                f"got {self.a!r:.30}."
            )
        if not isinstance(self.n_components, Integral) or not (
            0 <= self.n_components <= MAX_COMPONENTS
        ):
            raise SIFError(
                f"n_components must be a whole number from 0 to {MAX_COMPONENTS}; "
                f"got {self.n_components!r}."
            )
        tables = {"weighting": WEIGHTINGS, "c0_from": C0_SOURCES, "removal": REMOVALS}
        for name, choices in tables.items():
            if getattr(self, name) not in tuple(choices):
                raise SIFError(
                    f"{name} must be one of {', '.join(choices)}; got {getattr(self, name)!r}."
                )

    @property
    def weigher(self) -> Weighting:
        return WEIGHTINGS[self.weighting]

    @property
    def remover(self) -> Removal:
        return REMOVALS[self.removal]

    def c0_source(self, n_usable: int) -> str:
        """Where c₀ comes from for so many usable sentences: "sentences" or "language"."""
        if self.c0_from == "auto":
            return "language" if n_usable < FEW_SENTENCES else "sentences"
        return self.c0_from

    def check(self, n_usable: int, dimensions: int, has_counts: object) -> None:
        """Refuse to remove directions that cannot exist."""
        wanted = min(1, self.n_components) if self.remover.every_direction else self.n_components
        if wanted > dimensions:
            raise SIFError(
                f"{wanted} components cannot be removed from {dimensions} dimensions; remove fewer."
            )
        if self.c0_source(n_usable) == "sentences" and wanted > n_usable:
            raise SIFError(
                f"Finding {counted(wanted, 'component')} takes as many usable sentences, and there "
                f"are {n_usable}. Add sentences, remove fewer, or take c₀ from the language."
            )
        if self.c0_source(n_usable) == "language" and wanted and not has_counts:
            raise SIFError(
                "No word of these vectors has a count, so the language's c₀ is undefined. "
                "Use frequencies of the vectors' language, or take c₀ from the sentences."
            )

    def variants(self) -> dict[str, "Settings"]:
        """The paper's four: the plain average, W (weights), R (removal) and WR (both)."""
        weighting = "sif" if self.weighting == "none" else self.weighting
        n_components = max(1, self.n_components)
        return {
            "average": replace(self, weighting="none", n_components=0),
            "W": replace(self, weighting=weighting, n_components=0),
            "R": replace(self, weighting="none", n_components=n_components),
            "WR": replace(self, weighting=weighting, n_components=n_components),
        }
