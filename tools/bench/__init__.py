"""The benchmark: `make bench`. Every ratio comes from one run on one machine."""
