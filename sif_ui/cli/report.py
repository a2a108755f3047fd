"""report: the analysis of the Common component page, as a file."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from sif_core.errors import SIFError
from sif_core.inputs import Input
from sif_core.pipeline import Result, Text
from sif_core.store.writing import replacing
from sif_ui.cli.console import progress, tell
from sif_ui.cli.model import QUERY_PROMPT_FLAG
from sif_ui.cli.options import TARGET, Options, read_and_fit, sentence_flags
from sif_ui.cli.reading import FILE, Reading


@click.command()
@click.option("--out", type=TARGET, help="Write the report as one offline .html file.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--queries", type=FILE, help="Score a search of FILE with these labelled queries.")
@click.option("--query-embeddings", type=FILE, help="The queries' embeddings, for --embeddings.")
@click.option("--query-column", metavar="NAME|NUMBER", help="The queries' text. Default: a guess.")
@click.option("--query-label", metavar="NAME|NUMBER", help="Their labels. Default: a guess.")
@QUERY_PROMPT_FLAG
@sentence_flags
def report(
    out: Path | None,
    as_json: bool,
    queries: Path | None,
    query_embeddings: Path | None,
    query_column: str | None,
    query_label: str | None,
    **flags: Any,
) -> None:
    """Say what c0 is in FILE and, given labels or queries, whether removing it helps.

    With neither --out nor --json, print the findings as text.
    """
    from sif_core.analysis.report import Report

    if out and out.suffix.lower() not in (".html", ".htm"):
        raise SIFError(f"{out.name} is not a web page; end it in .html, or use --json.")
    has_queries = queries or query_embeddings
    if not has_queries and (query_column or query_label or flags["query_prompt"]):
        raise SIFError("--query-column, --query-label and --query-prompt need --queries.")
    for path in (queries, query_embeddings):
        Options(save_fit=flags["save_fit"]).check_targets(path, out)
    reading = Reading(queries, query_embeddings, column=query_column, label=query_label)
    with read_and_fit(out=out, **flags) as result:
        asked = _read_queries(reading, result, flags["label"]) if has_queries else None
        with progress("Analysing"):
            found = Report(result, asked)
        if out:
            with replacing(out) as file:
                file.write(found.to_html().encode(errors="replace"))
            tell([f"Wrote {out}."])
    if as_json:
        click.echo(json.dumps(found.to_dict(), indent=1, allow_nan=False))
    elif not out:
        click.echo(found)


def _read_queries(reading: Reading, result: Result, documents_label: str | None) -> Text:
    from sif_core.analysis.search import text_queries

    if reading.embeddings and result.source.encodes_text:
        raise SIFError("--query-embeddings needs the documents' embeddings too; add --embeddings.")
    if reading.embeddings or result.source.encodes_text:
        corpus, embeddings = reading.read()
    else:
        try:  # The file of queries may hold their embeddings too.
            corpus, embeddings = replace(reading, file=None, embeddings=reading.file).read()
        except SIFError as error:
            raise SIFError(
                "The documents are finished embeddings, so the queries need theirs: add "
                f"--query-embeddings. {error}"
            ) from error
    if reading.label is None and documents_label in corpus.other_columns:
        corpus = replace(corpus, labels=corpus.other_columns[documents_label])
        tell([f"The queries' labels are taken from their column “{documents_label}”."])
    if embeddings is None:
        return text_queries(result, Input(corpus))
    return Result.of(corpus, embeddings.matrix).text
