"""The paper's experiments: benchmarks, published figures, supervised heads, the model."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
