"""Users' files as core objects."""
