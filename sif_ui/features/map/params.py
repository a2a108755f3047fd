"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_ui.state.params import choice

VIEW = choice("view", ("pca", "c0", "tsne"), page="map")
