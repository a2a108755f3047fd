"""The report, its charts and its HTML. The app draws the same charts."""
