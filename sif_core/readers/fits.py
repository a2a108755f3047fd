"""The first pickles of `SIF` name `Origin` in this module. See `sif_core.pickles`."""

from sif_core.origin import Origin

__all__ = ["Origin"]
