"""The Benchmarks page's sections."""
