"""vectors add, catalogue, list and remove."""

from pathlib import Path

import click

from sif_core.base.errors import SIFError
from sif_core.store import catalogue, library
from sif_core.store.builtin import builtin_vectors
from sif_core.store.home import home
from sif_core.text.languages import LANGUAGES
from sif_ui.cli.console import progress, tell, warn


@click.group()
def vectors() -> None:
    """Manage your library of word vectors."""


@vectors.command()
@click.argument("source")
@click.option("--name", help="Its name in the library. Default: the file's name.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Keep only the first N words.")
@click.option("--language", metavar="CODE", help="The words' language, such as de, for p(w).")
@click.option("--encoding", metavar="NAME", help="Such as gbk. Default: detected.")
def add(
    source: str, name: str | None, limit: int | None, language: str | None, encoding: str | None
) -> None:
    """Convert or download SOURCE once, so that it opens quickly from then on.

    SOURCE is a file of word vectors (GloVe or word2vec text, a fastText .vec or word2vec binary,
    plain or compressed), a spaCy pipeline's folder, or a name in the catalogue: glove-840b, psl,
    counter-fitted, or fasttext- and a language's code. GloVe and fastText bring their 200,000
    commonest words, or as many as --limit says.
    """
    if language not in (None, *LANGUAGES):
        raise SIFError(f"There is no language {language!r}; choose from {', '.join(LANGUAGES)}.")
    item = catalogue.CATALOGUE.get(source)
    if item and (name not in (None, source) or language not in (None, item.language) or encoding):
        raise SIFError(f"{source} is a download; leave out --name, --language and --encoding.")
    if not item and source.startswith("fasttext-") and not Path(source).exists():
        raise SIFError(f"The catalogue has no {source!r}; run: sif-explorer vectors catalogue")
    if item and not item.locate().turned_off_by and not library.find(source):
        tell([f"Downloading {item.terms(limit)}"])
    with progress("Adding") as report:
        if item:
            entry, notes = catalogue.fetch(source, limit, report)
        else:
            language = language or _language_of(name)
            entry, notes = library.add(
                source, name, limit=limit, progress=report, language=language, encoding=encoding
            )
    tell(notes)
    click.echo(f"{entry.name}: {entry.words:,} words, {entry.dimensions} dimensions")


def _language_of(name: str | None) -> str | None:
    """A file that is added under a name of the catalogue has that item's language."""
    return catalogue.CATALOGUE[name].language if name in catalogue.CATALOGUE else None


@vectors.command("catalogue")
def catalogue_() -> None:
    """Print the name, size, credit and licence of each set of vectors that can be downloaded."""
    for item in catalogue.CATALOGUE.values():
        click.echo(f"{item.name}\t{item.terms()}")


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
