"""report: the analysis of the Common component page, as a file."""

import json
from pathlib import Path
from typing import Any

import click

from sif_core.errors import SIFError
from sif_core.store.writing import replacing
from sif_ui.cli.console import progress, tell
from sif_ui.cli.options import TARGET, read_and_fit, sentence_flags


@click.command()
@click.option("--out", type=TARGET, help="Write the report as one offline .html file.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@sentence_flags
def report(out: Path | None, as_json: bool, **flags: Any) -> None:
    """Say what c0 is in FILE and, given labels, whether removing it helps.

    With neither --out nor --json, print the findings as text.
    """
    from sif_core.analysis.report import Report

    if out and out.suffix.lower() not in (".html", ".htm"):
        raise SIFError(f"{out.name} is not a web page; end it in .html, or use --json.")
    with read_and_fit(out=out, **flags) as result:
        with progress("Analysing"):
            found = Report(result)
        if out:
            with replacing(out) as file:
                file.write(found.to_html().encode(errors="replace"))
            tell([f"Wrote {out}."])
    if as_json:
        click.echo(json.dumps(found.to_dict(), indent=1, allow_nan=False))
    elif not out:
        click.echo(found)
