"""The Common component page."""
