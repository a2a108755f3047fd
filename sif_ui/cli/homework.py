"""homework: a notebook in which students write Algorithm 1."""

from pathlib import Path

import click

from sif_ui.cli.console import tell

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option("--out", type=_FOLDER, required=True, help="The folder to write the files in.")
def homework(out: Path) -> None:
    """Write a notebook in which students write Algorithm 1.

    Its data and its checks are written beside it, and need only numpy. No file is ever replaced.
    """
    from sif_ui.homework.files import write

    tell([f"Open {write(out)} in Jupyter or VS Code. Hand out the whole folder."])
