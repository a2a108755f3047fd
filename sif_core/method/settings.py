"""The method's four choices, checked once."""

from dataclasses import dataclass, replace
from numbers import Integral, Real

from sif_core.errors import SIFError
from sif_core.method.weights import WEIGHTINGS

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
        for name, choices in (("weighting", WEIGHTINGS), ("c0_from", C0_SOURCES)):
            if getattr(self, name) not in choices:
                raise SIFError(
                    f"{name} must be one of {', '.join(choices)}; got {getattr(self, name)!r}."
                )

    def c0_source(self, n_usable: int) -> str:
        """Where c₀ comes from for so many usable sentences: "sentences" or "language"."""
        if self.c0_from == "auto":
            return "language" if n_usable < FEW_SENTENCES else "sentences"
        return self.c0_from

    def essentials(self) -> "Settings":
        """Equal for settings that differ only in an `a` that their weighting does not use."""
        return self if self.weighting == "sif" else replace(self, a=1.0)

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
