"""Warnings, notes and progress bars. They go to standard error."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click
from tqdm import tqdm

from sif_core.base.progress import Progress


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(note, err=True)


@contextmanager
def progress(title: str) -> Iterator[Progress]:
    """A callback that takes the fraction done.

    Once the work has taken a second a clock appears, and becomes a bar if the callback is used.
    Nothing is drawn unless standard error is a terminal.
    """
    if not sys.stderr.isatty():
        yield lambda fraction: None
        return
    clock = "{desc} {elapsed}"
    done = threading.Event()
    with tqdm(total=1.0, desc=title, bar_format=clock, delay=1, miniters=0, leave=False) as bar:

        def report(fraction: float) -> None:
            bar.bar_format = "{desc} {percentage:3.0f}% |{bar:24}| {elapsed}"
            bar.n = min(1.0, fraction)

        def tick() -> None:
            while not done.wait(0.25):
                bar.update(0)

        ticker = threading.Thread(target=tick, daemon=True)
        ticker.start()
        try:
            yield report
        finally:
            done.set()
            ticker.join()
