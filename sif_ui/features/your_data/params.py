"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_ui.state.params import choice

VIEW = choice("view", ("sentences", "embeddings", "vectors", "export", "fit"), page="your_data")
