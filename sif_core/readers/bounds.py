"""Limits on what is read, set above what users really bring. docs/formats.md explains them."""

MAX_UPLOAD_MB = 1024  # word vectors sent through the browser; .streamlit/config.toml repeats it
MAX_UPLOAD_UNPACKED_BYTES = 2 * 1024**3  # the same, after decompression
MAX_UPLOAD_ROWS = 5_000_000  # narrow rows cost far more memory than their bytes
MAX_TEXT_UPLOAD_MB = 200  # sentences, pairs, counts and fits
MAX_TEXT_UNPACKED_BYTES = 512 * 1024**2
MAX_APP_SENTENCES = 250_000  # in the app; the library and the command line take any number
MAX_SENTENCE_CHARACTERS = 100_000
MAX_DIMENSIONS = 4096
