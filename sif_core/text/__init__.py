"""Text to tokens, and what is known about each language."""
