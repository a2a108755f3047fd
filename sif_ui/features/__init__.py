"""One folder a page: its views, charts and URL parameters."""
