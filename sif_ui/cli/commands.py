"""embed, similarity and c0."""

import sys
from pathlib import Path
from typing import Any

import click

from sif_core.analysis.diagnostics import unit_rows
from sif_core.base.errors import SIFError
from sif_core.method.similarity import cosines
from sif_core.method.similarity import top as highest
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import distinct_rows
from sif_core.pipeline.word_lists import nearest_words
from sif_core.store.writing import replacing
from sif_ui import exports
from sif_ui.cli.console import progress, warn
from sif_ui.cli.evaluate import evaluate
from sif_ui.cli.export import export
from sif_ui.cli.homework import homework
from sif_ui.cli.options import TARGET, kind_of, read_and_fit, sentence_flags
from sif_ui.cli.page import page
from sif_ui.cli.report import report as report_command
from sif_ui.cli.train import train
from sif_ui.cli.vectors import vectors

_BREAKS = str.maketrans({"\t": r"\t", "\n": r"\n", "\r": r"\r"})  # spaCy's tables have such words


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="sif-explorer")
def group() -> None:
    """See, teach and question SIF sentence embeddings.

    \b
    With no command, start the app. Streamlit's flags are passed on:
      sif-explorer --server.port 8600
      sif-explorer --server.address 0.0.0.0     serve a class on your network

    \b
    SIF_HOME         moves the folder of downloads and added vectors
    SIF_DATA_MIRROR  names a folder that stands in for the benchmark downloads
    SIF_OFFLINE=1    turns all downloads off
    """


@group.command()
@click.option("--out", type=TARGET, required=True, help="A .npy, .csv or .parquet file.")
@click.option("--normalize", is_flag=True, help="Give each row length 1, after the removal.")
@sentence_flags
def embed(out: Path, normalize: bool, **flags: Any) -> None:
    """Embed the sentences of FILE. Row i is sentence i.

    FILE is plain text with one sentence a line, CSV, TSV, JSON Lines or xlsx.
    """
    if out.suffix.lower() not in exports.EMBEDDING_FORMATS:
        raise SIFError(f"{out.name} names no format; end it in .npy, .csv or .parquet.")
    with (
        read_and_fit(out=out, **flags) as result,
        replacing(out, kind_of(out)) as target,
        progress("Embedding") as report,
    ):
        batches = map(unit_rows, result.stream()) if normalize else result.stream()
        exports.write_embeddings(target, out.suffix.lower(), result.corpus, batches, report)


@group.command()
@sentence_flags
def similarity(**flags: Any) -> None:
    """Print the cosines between the sentences of FILE, as CSV.

    There is a header row, and the sentences are in the first column. An undefined cosine is an
    empty cell.
    """
    with read_and_fit(**flags) as result:
        x = result.embed()
    if (gigabytes := exports.BYTES_A_COSINE * len(x) ** 2 / 1e9) >= 0.1:
        warn(
            f"This prints {len(x):,} × {len(x):,} cosines, about {gigabytes:,.1f} GB. Ctrl-C stops "
            "it; `sif-explorer embed` writes far less."
        )
    with progress("Writing") as report:
        exports.write_similarity(sys.stdout.buffer, result.corpus.sentences, x, report)


@group.command()
@click.option("-n", "--top", default=10, type=click.IntRange(1), help="How many words. Default 10.")
@click.option(
    "--familiar", is_flag=True, help="Leave out rare words and fragments, as the app does."
)
@sentence_flags
def c0(top: int, familiar: bool, **flags: Any) -> None:
    """Print the words nearest the common direction of FILE.

    Each line is a word, a tab, and its cosine to c0. Where there are no word vectors, the lines
    are the sentences nearest c0.
    """
    with read_and_fit(**flags) as result:
        fit = result.fit
        if not fit.c0.any():
            raise SIFError("There is no c0: all sentence vectors are zero. Check vectors and p(w).")
    nearest = nearest_words(result, top, familiar) if fit.source.has_words else None
    for text, cosine in _nearest_sentences(result, top) if nearest is None else nearest:
        click.echo(f"{text.translate(_BREAKS)}\t{cosine:z.4f}")


def _nearest_sentences(result: Result, n: int) -> list[tuple[str, float]]:
    along = cosines(result.without_removal.embed(), result.fit.c0)[distinct_rows(result.text)]
    rows = [(distinct_rows(result.text)[i], float(along[i])) for i in highest(along, n)]
    return [(result.corpus.sentences[row] or f"row {row + 1}", cosine) for row, cosine in rows]


for command in (evaluate, export, report_command, page, homework, train, vectors):
    group.add_command(command)
