"""The numbers of `sif_core.method` at scale: sparse counts, iterative solvers, threads."""
