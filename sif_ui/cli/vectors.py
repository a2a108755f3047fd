"""vectors add, list and remove."""

import click

from sif_core.errors import SIFError
from sif_core.store import glove, library
from sif_core.store.builtin import builtin_vectors
from sif_core.store.home import home, offline
from sif_ui.cli.console import progress, tell, warn


@click.group()
def vectors() -> None:
    """Manage your library of word vectors."""


@vectors.command()
@click.argument("source")
@click.option("--name", help="Its name in the library. Default: after the file.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Keep only the first N words.")
def add(source: str, name: str | None, limit: int | None) -> None:
    """Convert SOURCE once, so that it opens at once from then on.

    SOURCE is GloVe or word2vec text, a fastText .vec or word2vec binary (plain, gzipped or
    zipped), or a spaCy pipeline's folder. The word glove-840b downloads the paper's GloVe: its
    200,000 commonest words (about 200 MB), or as many as --limit says.
    """
    if source == glove.NAME and name not in (None, glove.NAME):
        raise SIFError(f"The download is always named {glove.NAME}; leave out --name.")
    with progress("Adding") as report:
        if source == glove.NAME:
            rows = limit or glove.DEFAULT_ROWS
            if not offline() and not library.find(glove.NAME):
                megabytes = glove.download_megabytes(rows)
                tell([f"Downloading about {megabytes:,} MB from huggingface.co."])
            entry, notes = glove.fetch(rows, report)
        else:
            entry, notes = library.add(source, name, limit=limit, progress=report)
    tell(notes)
    click.echo(f"{entry.name}: {entry.words:,} words, {entry.dimensions} dimensions")


@vectors.command("list")
def list_() -> None:
    """Print the name, words, dimensions and source of each set of vectors."""
    builtin = builtin_vectors()
    click.echo(f"builtin\t{len(builtin)}\t{builtin.dimensions}\tpart of SIF Explorer")
    for entry in library.entries():
        click.echo(f"{entry.name}\t{entry.words}\t{entry.dimensions}\t{entry.source}")
    for problem in library.problems():
        warn(problem)
    tell([f"The library is in {home()}."])


@vectors.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete NAME from the library. The file that it came from is not touched."""
    library.remove(name)
    tell([f"Removed {name}."])
