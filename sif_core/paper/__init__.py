"""The paper's experiments: benchmarks, published figures, supervised heads, the model."""
