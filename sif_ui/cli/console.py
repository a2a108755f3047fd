"""What the commands say besides their results."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click
from tqdm import tqdm

from sif_core.readers.progress import Progress


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(note, err=True)


@contextmanager
def progress(title: str) -> Iterator[Progress]:
    """A callback that takes the fraction done. The bar appears once the work has taken a second."""
    shape = "{desc} {percentage:3.0f}% |{bar:24}| {elapsed}"
    with tqdm(
        total=1.0, desc=title, bar_format=shape, delay=1, mininterval=0.25, leave=False
    ) as bar:

        def report(fraction: float) -> None:
            bar.update(min(1.0, fraction) - bar.n)

        yield report
