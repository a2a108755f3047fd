"""Tools for maintainers. Run each as `python -m tools.NAME` from the repository's root."""
