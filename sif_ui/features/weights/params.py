"""The page has no URL parameter of its own."""
