"""The guided path through the paper: one short step at a time."""
