"""The flags that say how a file is read, and reading it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import reduce
from pathlib import Path
from typing import Any

import click

from sif_core.corpus import Corpus
from sif_core.errors import SIFError
from sif_core.readers.embeddings import EmbeddingsFile, read_embeddings
from sif_core.readers.tables.sentences import read_sentences
from sif_ui.cli.console import progress, tell, warn

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

_TABLE_FLAGS = (
    click.option(
        "--header/--no-header",
        default=None,
        help="Whether the first row names the columns. Default: a guess.",
    ),
    click.option(
        "--skip-rows",
        type=click.IntRange(0),
        metavar="N",
        help="Rows to skip below the header; 0 keeps every row. Default: a guess.",
    ),
    click.option("--encoding", metavar="NAME", help="Such as cp1252 or gbk. Default: a guess."),
    click.option("--sheet", metavar="NAME|NUMBER", help="Default: the first with a table."),
)
TABLE_OPTIONS = ("header", "skip_rows", "encoding", "sheet")  # as `read_table` names those flags
_SENTENCE_FLAGS = (
    click.argument("file", type=FILE, required=False),
    click.option(
        "--embeddings",
        type=FILE,
        help="Use these embeddings; row i belongs to sentence i. FILE is then optional.",
    ),
    click.option(
        "--embedding-column",
        metavar="NAME",
        help="The embeddings' column, or a range of columns FIRST:LAST. Default: a guess.",
    ),
    click.option("--column", metavar="NAME|NUMBER", help="The column of text. Default: a guess."),
    click.option(
        "--label", metavar="NAME|NUMBER", help="The column of labels, or ''. Default: a guess."
    ),
    *_TABLE_FLAGS,
    click.option("--prose", is_flag=True, help="Split running text into sentences."),
    click.option(
        "--plain", is_flag=True, help="Take each line as it stands, never as a table's row."
    ),
)
_OVERRULE = {
    "header": "Settle it with --header or --no-header.",
    "encoding": "If that is wrong, name another with --encoding.",
    "column": "Choose with --column.",
    "sheet": "Choose with --sheet.",
    "skip_rows": "If that is wrong, give their number with --skip-rows.",
    "embedding_column": "Choose with --embedding-column.",
}


def with_flags(*flags: Decorator) -> Decorator:
    """One decorator that adds these flags to a command, in this order."""
    return lambda command: reduce(lambda done, flag: flag(done), reversed(flags), command)


table_flags = with_flags(*_TABLE_FLAGS)
reading_flags = with_flags(*_SENTENCE_FLAGS)


def warn_of(doubts: Mapping[str, str]) -> None:
    for option, doubt in doubts.items():
        warn(f"{doubt} {_OVERRULE.get(option, '')}".strip())


@dataclass(frozen=True)
class Reading:
    """None stands for a flag that was not given."""

    file: Path | None = None
    embeddings: Path | None = None
    embedding_column: str | None = None
    column: str | None = None
    label: str | None = None
    header: bool | None = None
    skip_rows: int | None = None
    encoding: str | None = None
    sheet: str | None = None
    prose: bool = False
    plain: bool = False

    @classmethod
    def take(cls, flags: dict[str, Any]) -> "Reading":
        """Remove these flags from a command's."""
        return cls(**{field.name: flags.pop(field.name) for field in fields(cls)})

    def read(self) -> tuple[Corpus, EmbeddingsFile | None]:
        """Read the files, and say how. The flags describe FILE if there is one."""
        if self.embedding_column and not self.embeddings:
            raise SIFError("--embedding-column is for a file of embeddings; give --embeddings.")
        corpus = self._sentences(self.file) if self.file else None
        found = self._embeddings(self.embeddings) if self.embeddings else None
        if corpus is None:
            if found is None:
                raise click.UsageError("Missing argument 'FILE'. Give it, or --embeddings.")
            corpus = found.corpus(self.column, self.label)
        elif found is not None:
            tell(f"{found.name}: {note}" for note in found.table.notes)
            for option, doubt in found.table.doubts.items():
                # Only --embedding-column reaches this file; the other flags describe FILE.
                warn_of({option if option == "embedding_column" else "": f"{found.name}: {doubt}"})
        tell(corpus.notes)
        warn_of(corpus.doubts)
        if found is not None:
            found.check_matches(corpus)
            for warning in found.warnings:
                warn(warning)
        return corpus, found

    def _sentences(self, file: Path) -> Corpus:
        options = self._options(*TABLE_OPTIONS, "column", "label", "prose", "plain")
        with progress("Reading the sentences"):
            return read_sentences(file, **options)

    def _embeddings(self, path: Path) -> EmbeddingsFile:
        if not self.file and (self.prose or self.plain):
            raise SIFError("--prose and --plain are for a file of sentences; give FILE.")
        options = self._options(*TABLE_OPTIONS) if self.file in (None, path) else {}
        with progress("Reading the embeddings"):
            return read_embeddings(path, embedding_column=self.embedding_column, **options)

    def _options(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}
