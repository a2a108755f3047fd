"""Limits on what is read, set above what users really bring. docs/formats.md explains them."""

MAX_UPLOAD_MB = 1024  # a file sent through the browser; .streamlit/config.toml repeats it
MAX_UPLOAD_UNPACKED_BYTES = 2 * 1024**3  # an upload after decompression
MAX_APP_SENTENCES = 250_000  # in the app; the library and the command line take any number
MAX_SENTENCE_CHARACTERS = 100_000
MAX_DIMENSIONS = 4096
