"""report: the analysis of the Common component page, as a file."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click

from sif_core.analysis.joining import Chosen, Joined, join
from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.pipeline.result import Result
from sif_core.readers.embeddings import EmbeddingsFile
from sif_core.readers.questions import Question
from sif_core.readers.tables.qrels import qrels_from
from sif_core.readers.tables.reader import read_table
from sif_core.store.writing import replacing
from sif_ui.cli.console import progress, tell
from sif_ui.cli.model import QUERY_PROMPT_FLAG
from sif_ui.cli.options import (
    TARGET,
    MethodOptions,
    encode_and_check,
    require_web_page,
    sentence_flags,
)
from sif_ui.cli.reading import FILE, Reading, answerable_with

_ANALYSING: dict[str, Any] = {"other_weightings": False, "keeps_layers": True}


class _Queries(NamedTuple):
    joined: Joined
    embeddings: EmbeddingsFile | None


@click.command()
@click.option("--out", type=TARGET, help="Write the report as one offline .html file.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--queries", type=FILE, help="Score a search of FILE with these queries.")
@click.option("--qrels", type=FILE, help="The queries' judgements, in BEIR's or TREC's layout.")
@click.option("--query-embeddings", type=FILE, help="The queries' embeddings, for --embeddings.")
@click.option("--query-column", metavar="NAME|NUMBER", help="The queries' text. Default: a guess.")
@click.option("--query-label", metavar="NAME|NUMBER", help="Their labels or ids. Default: a guess.")
@click.option(
    "--save-query-fit",
    type=TARGET,
    help="With --save-fit: give each side its own c0, and save both.",
)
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
    qrels: Path | None,
    query_embeddings: Path | None,
    query_column: str | None,
    query_label: str | None,
    save_query_fit: Path | None,
    versus_model: str | None,
    **flags: Any,
) -> None:
    """Say what c0 is in FILE and, given labels or queries, whether removing it helps.

    With neither --out nor --json, print the findings as text.
    """
    require_web_page(out)
    for_queries = (qrels, query_column, query_label, flags["query_prompt"], save_query_fit)
    if any(for_queries) and not (queries or query_embeddings):
        raise SIFError(
            "--qrels, --save-query-fit and the flags that start with --query need --queries."
        )
    reading = Reading.take(flags)
    options = MethodOptions(**flags, embeddings=reading.embeddings, **_ANALYSING)
    files = (reading.file, queries, qrels, query_embeddings)
    options.check_targets(*files, out=out)
    if save_query_fit:
        if options.fit or not options.save_fit or not options.settings.n_components:
            raise SIFError(
                "--save-query-fit needs --save-fit and a removal, and cannot go with --fit."
            )
        if save_query_fit.resolve() == options.save_fit.resolve():
            raise SIFError("--save-fit and --save-query-fit name the same file; give each its own.")
        replace(options, save_fit=save_query_fit).check_targets(*files, out=out)
    versus = _second_model(versus_model, flags) if versus_model is not None else None

    corpus, embeddings = reading.read()
    asked = None
    if queries or query_embeddings:
        own = Reading(
            queries, query_embeddings, column=query_column, label=query_label, are_queries=True
        )
        asked = _join(corpus, reading, own, qrels)
        corpus = asked.joined.documents
    if versus and not (corpus.has_text and (asked is None or asked.joined.queries.has_text)):
        raise SIFError("--versus-model embeds the text again, so give the sentences' text too.")

    result, search, found = _analyse(options, corpus, embeddings, asked)
    if versus:
        found = found.compare(_analyse(versus, corpus, None, asked)[2])
    if out:
        with replacing(out, ".html") as file:
            file.write(found.to_html().encode(errors="replace"))
        tell([f"Wrote {out}."])
    if search and save_query_fit:
        for path, fit in zip((options.save_fit, save_query_fit), search.fits("own"), strict=True):
            replace(options, save_fit=path).save(fit)
    else:
        options.save(
            result.fit, search and search.measured("after" if result.fit.removed else "before")
        )
    if as_json:
        click.echo(json.dumps(found.to_dict(), indent=1, allow_nan=False))
    elif not out:
        click.echo(found)


def _second_model(name: str, flags: dict[str, Any]) -> MethodOptions:
    shared = {flag: flags[flag] for flag in ("a", "weighting", "n_components", "removal")}
    options = MethodOptions(model=name, **shared, **_ANALYSING)
    _ = options.transformer  # A wrong name is refused before any long work.
    return options


def _analyse(
    options: MethodOptions,
    corpus: Corpus,
    embeddings: EmbeddingsFile | None,
    asked: _Queries | None,
) -> tuple[Result, Any, Any]:
    """The result, any `Search`, and the `Report`. Importing those is slow, so it is done here."""
    from sif_core.analysis.search import Search, text_queries
    from sif_core.report.report import Report

    result = encode_and_check(
        options, corpus, embeddings, asked.joined.queries.sentences if asked else ()
    )
    with progress("Analysing"):
        if asked is None:
            return result, None, Report(result)
        joined = asked.joined
        if embeddings and asked.embeddings:
            text = Result.of(joined.queries, asked.embeddings.matrix[joined.rows]).text
        else:
            text = text_queries(result, Input(joined.queries))
        return (
            result,
            Search(result, text, joined.judgements),
            Report(result, text, joined.judgements),
        )


def _join(documents: Corpus, theirs: Reading, own: Reading, qrels: Path | None) -> _Queries:
    """This comes before any encoding, as it decides the documents' text and a model's prompts."""
    if own.embeddings and not theirs.embeddings:
        raise SIFError("--query-embeddings needs the documents' embeddings too; add --embeddings.")
    own = replace(own, packed_bits=theirs.packed_bits)
    with answerable_with("packed_bits"):
        has_both_files = own.embeddings or not theirs.embeddings
        queries, embeddings = own.read() if has_both_files else _read_with_embeddings(own)
    with answerable_with():
        judged = qrels_from(read_table(qrels, holds=None)) if qrels else None
    chosen = Chosen(
        documents.column_names[1] if theirs.label else None,
        queries.column_names[1] if own.label else None,
        keeps_text=bool(theirs.column or theirs.embeddings),
    )
    return _Queries(join(documents, queries, judged, chosen), embeddings)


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
