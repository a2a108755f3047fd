"""report: the analysis of the Common component page, as a file."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.pipeline.result import Result
from sif_core.readers.embeddings import EmbeddingsFile
from sif_core.readers.questions import Question
from sif_core.store.writing import replacing
from sif_ui.cli.console import progress, tell
from sif_ui.cli.model import QUERY_PROMPT_FLAG
from sif_ui.cli.options import (
    TARGET,
    MethodOptions,
    encode_and_check,
    read_and_fit,
    require_web_page,
    sentence_flags,
)
from sif_ui.cli.reading import FILE, Reading, answerable_with


@click.command()
@click.option("--out", type=TARGET, help="Write the report as one offline .html file.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--queries", type=FILE, help="Score a search of FILE with these labelled queries.")
@click.option("--query-embeddings", type=FILE, help="The queries' embeddings, for --embeddings.")
@click.option("--query-column", metavar="NAME|NUMBER", help="The queries' text. Default: a guess.")
@click.option("--query-label", metavar="NAME|NUMBER", help="Their labels. Default: a guess.")
@QUERY_PROMPT_FLAG
@click.option(
    "--versus-model",
    metavar="NAME|FOLDER",
    help="Analyse this transformer too, and show the two side by side. It gets -a, --weighting, "
    "--components and --removal, but its own layer and prompts.",
)
@sentence_flags
def report(
    out: Path | None,
    as_json: bool,
    queries: Path | None,
    query_embeddings: Path | None,
    query_column: str | None,
    query_label: str | None,
    versus_model: str | None,
    **flags: Any,
) -> None:
    """Say what c0 is in FILE and, given labels or queries, whether removing it helps.

    With neither --out nor --json, print the findings as text.
    """
    require_web_page(out)
    has_queries = queries or query_embeddings
    if not has_queries and (query_column or query_label or flags["query_prompt"]):
        raise SIFError("--query-column, --query-label and --query-prompt need --queries.")
    MethodOptions(save_fit=flags["save_fit"]).check_targets(queries, query_embeddings, out=out)
    corpus, embeddings = None, None
    if has_queries:
        reading = Reading(queries, query_embeddings, column=query_column, label=query_label)
        corpus, embeddings = _read_queries(reading, flags)
    texts, versus = corpus.sentences if corpus else (), None
    if versus_model is not None:
        shared = {name: flags[name] for name in ("a", "weighting", "n_components", "removal")}
        versus = MethodOptions(
            model=versus_model, other_weightings=False, keeps_layers=True, **shared
        )
        _ = versus.transformer  # A wrong name is refused before any long work.
    with read_and_fit(out, texts, keeps_layers=True, **flags) as result:
        if versus and not all(each.has_text for each in (result.corpus, corpus) if each):
            raise SIFError("--versus-model embeds the text again, so give the sentences' text too.")
        found = _analyse(result, corpus, embeddings)
        if versus:
            second = encode_and_check(versus, result.corpus, None, texts)
            found = found.compare(_analyse(second, corpus, None))
        if out:
            with replacing(out, ".html") as file:
                file.write(found.to_html().encode(errors="replace"))
            tell([f"Wrote {out}."])
    if as_json:
        click.echo(json.dumps(found.to_dict(), indent=1, allow_nan=False))
    elif not out:
        click.echo(found)


def _analyse(result: Result, queries: Corpus | None, embeddings: EmbeddingsFile | None) -> Any:
    """Return a `Report`. It is imported here, so that the other commands start sooner."""
    from sif_core.analysis.search import text_queries
    from sif_core.report.report import Report

    asked = None
    if queries and embeddings:
        asked = Result.of(queries, embeddings.matrix).text
    elif queries:
        asked = text_queries(result, Input(queries))
    with progress("Analysing"):
        return Report(result, asked)


def _read_queries(reading: Reading, flags: dict[str, Any]) -> tuple[Corpus, EmbeddingsFile | None]:
    """Read them before the documents are encoded: a model's prompt may depend on their length."""
    if reading.embeddings and not flags["embeddings"]:
        raise SIFError("--query-embeddings needs the documents' embeddings too; add --embeddings.")
    reading = replace(reading, packed_bits=flags["packed_bits"])
    with answerable_with("packed_bits"):
        if reading.embeddings or not flags["embeddings"]:
            corpus, embeddings = reading.read()
        else:
            corpus, embeddings = _read_with_embeddings(reading)
    if reading.label is None and (label := flags["label"]) in corpus.other_columns:
        corpus = replace(corpus, labels=corpus.other_columns[label])
        tell([f"The queries' labels are taken from their column “{label}”."])
    return corpus, embeddings


def _read_with_embeddings(reading: Reading) -> tuple[Corpus, EmbeddingsFile | None]:
    try:
        return replace(reading, file=None, embeddings=reading.file).read()
    except Question:
        raise
    except SIFError as error:
        raise SIFError(
            "The documents are finished embeddings, so the queries need theirs: add "
            f"--query-embeddings. {error}"
        ) from error
