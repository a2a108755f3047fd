"""page: one HTML file that runs SIF in the browser."""

from pathlib import Path
from typing import Any

import click

from sif_core.store.builtin import DATA
from sif_core.store.writing import replacing
from sif_ui.cli.console import progress, tell
from sif_ui.cli.options import TARGET, read_and_fit, require_web_page, sentence_flags


@click.command()
@click.option("--out", type=TARGET, required=True, help="The HTML file to write.")
@click.option("--first", type=click.IntRange(1), default=1, help="The first sentence to show.")
@click.option("--lesson", is_flag=True, help="Write the whole lesson, in English and Chinese.")
@sentence_flags
def page(file: Path | None, out: Path, first: int, lesson: bool, **flags: Any) -> None:
    """Write one HTML file in which visitors type sentences and drag a.

    It opens with the sentences of FILE, or the app's first example, and works from disk or on any
    static host.
    """
    from sif_ui.lesson import article
    from sif_ui.live.page import not_carried, write
    from sif_ui.state.window import InitialSelection

    require_web_page(out)
    file = file or DATA / "examples" / "topics.tsv"
    with read_and_fit(file=file, out=out, **flags) as result, replacing(out, ".html") as target:
        shown = article.with_defaults(result) if lesson else result
        if shown.settings != result.settings:
            tell(["The lesson keeps to Algorithm 1, so of the method's settings it uses only a."])
        tell(note.text for note in not_carried(shown))
        with progress("Writing the page"):
            html = (article.write if lesson else write)(result, InitialSelection(first, first))
            target.write(html.encode())
