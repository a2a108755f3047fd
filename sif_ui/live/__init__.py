"""What is drawn in the browser: the board of heatmaps, and the page that runs the method itself."""
