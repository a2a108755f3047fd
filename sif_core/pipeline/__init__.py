"""The one path from sentences to numbers. Start with `result.py`."""
