"""Explanations, diagnostics, cautions and projections. None of this is in the paper."""
