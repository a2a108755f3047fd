"""The method as pure functions. Start with `algorithm.py`."""
