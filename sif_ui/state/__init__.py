"""What the app knows about one visitor: settings, uploads and cached results."""
