"""Made-up training runs."""

from sif_paper.runs import Run, Runs


def made_up(*wrong, n=100, margin=1.0):
    """A run for each list of rows that it gets wrong, of n test sentences."""
    return Runs(
        [
            Run(
                *("sentiment", "sif", False, seed, [50.0]),
                *(100 - 100 * len(rows) / n, margin, (72, 24, n), 1.0, list(rows), []),
            )
            for seed, rows in enumerate(wrong)
        ]
    )
