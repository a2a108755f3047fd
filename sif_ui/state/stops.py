"""Where a slider for a stops, in the sidebar and in the figures."""

A_STOPS = [float(f"{m}e{e}") for e in range(-6, 0) for m in (1, 2, 3, 5)] + [1.0]
BEST_A = (1e-4, 1e-3)  # the paper's Figure 2
