"""The flags that say how a file is read, and reading it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import reduce
from pathlib import Path
from typing import Any

import click

from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.readers.embeddings import EmbeddingsFile, read_embeddings
from sif_core.readers.questions import Question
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
_EMBEDDING_OPTIONS = ("embedding_column", "packed_bits", "sort_by")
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
    click.option(
        "--packed-bits/--no-packed-bits",
        default=None,
        help="Whether each byte of an embedding holds eight dimensions.",
    ),
    click.option(
        "--sort-by",
        metavar="NAME",
        help="Sort the embeddings by this column; '' keeps their order.",
    ),
    click.option("--column", metavar="NAME|NUMBER", help="The column of text. Default: a guess."),
    click.option(
        "--label", metavar="NAME|NUMBER", help="The column of labels, or ''. Default: a guess."
    ),
    *_TABLE_FLAGS,
    click.option("--prose", is_flag=True, default=None, help="Split running text into sentences."),
    click.option(
        "--plain", is_flag=True, help="Take each line as it stands, never as a table's row."
    ),
)


def with_flags(*flags: Decorator) -> Decorator:
    """One decorator that adds these flags to a command, in this order."""
    return lambda command: reduce(lambda done, flag: flag(done), reversed(flags), command)


table_flags = with_flags(*_TABLE_FLAGS)
reading_flags = with_flags(*_SENTENCE_FLAGS)


@contextmanager
def answerable_with(*options: str) -> Iterator[None]:
    """For a file that only these flags describe: a question about it names no other flag."""
    try:
        yield
    except Question as question:
        if question.answers[0].options.keys() <= {*options}:
            raise
        raise question.without_flags() from question


@dataclass(frozen=True)
class Reading:
    """None stands for a flag that was not given."""

    file: Path | None = None
    embeddings: Path | None = None
    embedding_column: str | None = None
    packed_bits: bool | None = None
    sort_by: str | None = None
    column: str | None = None
    label: str | None = None
    header: bool | None = None
    skip_rows: int | None = None
    encoding: str | None = None
    sheet: str | None = None
    prose: bool | None = None
    plain: bool = False
    are_queries: bool = False

    @classmethod
    def take(cls, flags: dict[str, Any]) -> "Reading":
        """Remove these flags from a command's."""
        return cls(**{f.name: flags.pop(f.name) for f in fields(cls) if f.name in flags})

    def read(self) -> tuple[Corpus, EmbeddingsFile | None]:
        """Read the files, and say how. The flags describe FILE if there is one."""
        for name in _EMBEDDING_OPTIONS:
            if getattr(self, name) is not None and not self.embeddings:
                flag = name.replace("_", "-")
                raise SIFError(f"--{flag} is for a file of embeddings; give --embeddings.")
        corpus = self._sentences(self.file) if self.file else None
        found = self._embeddings(self.embeddings) if self.embeddings else None
        if corpus is None:
            if found is None:
                raise click.UsageError("Missing argument 'FILE'. Give it, or --embeddings.")
            corpus = found.corpus(self.column, self.label)
        elif found is not None:
            tell(f"{found.name}: {note}" for note in found.table.notes)
            found.check_matches(corpus)
        tell(corpus.notes)
        if found is not None:
            for warning in found.warnings:
                warn(warning)
        return corpus, found

    def _sentences(self, file: Path) -> Corpus:
        options = self._options(*TABLE_OPTIONS, "column", "label", "prose", "plain", "are_queries")
        with progress("Reading the sentences"):
            return read_sentences(file, **options)

    def _embeddings(self, path: Path) -> EmbeddingsFile:
        if not self.file and (self.prose or self.plain):
            raise SIFError("--prose and --plain are for a file of sentences; give FILE.")
        names = (*_EMBEDDING_OPTIONS, *(TABLE_OPTIONS if self.file in (None, path) else ()))
        with progress("Reading the embeddings"), answerable_with(*names):
            return read_embeddings(path, **self._options(*names))

    def _options(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}
