"""What is drawn in the browser: the board of heatmaps, the moving figures and the offline page."""
