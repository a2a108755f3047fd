"""`python -m sif_ui` is `sif-explorer`."""

from sif_ui.cli import main

main()
