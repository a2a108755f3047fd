"""`read_table`: a whole file as one table, with every part of it that continues the first."""

import re
from dataclasses import replace
from typing import Any

from sif_core.base.errors import SIFError
from sif_core.readers.bounds import UNLIMITED, Limits
from sif_core.readers.tables.collect import check_size
from sif_core.readers.tables.formats import PROJECTOR_VECTORS, read_part
from sif_core.readers.tables.parts import are_named_alike, is_part_of, join, natural_order
from sif_core.readers.tables.table import ReadOptions, Table
from sif_core.readers.tables.transcripts import split_chat
from sif_core.readers.unpack import File, Log, Readable, base_name, left_in_zip

_NOT_A_PART = re.compile(r"(?i)quer(y|ies)|qrels|metadata")


def read_table(
    source: Readable, name: str | None = None, *, limits: Limits = UNLIMITED, **choices: Any
) -> Table:
    """Read a file of at least one row, with all its parts. `choices` fill `ReadOptions`."""
    file, options = File.named(source, name, limits), ReadOptions(**choices)
    given_name, table = file.name, read_part(file, options)
    whole = File(file.source, given_name, limits)
    if table.like_sheets:
        parts = {table.sheet or "": table}
        for sheet in table.like_sheets:
            parts[sheet] = _read_further(whole, replace(options, sheet=sheet), parts)
        table.sheet = None
    else:
        parts = _zip_parts(whole, file, options, table)
    if len(parts) > 1:
        table.name = whole.name
        join(table, parts)
    if left := [member for member in file.others if member not in parts]:
        table.notes += (
            [] if re.search(PROJECTOR_VECTORS, file.chosen) else [left_in_zip(file.name, left)]
        )
    if len(table.cells) == 1 and table.matrix is None and not options.plain:
        split_chat(table)
    return table


def _zip_parts(whole: File, file: File, options: ReadOptions, table: Table) -> dict[str, Table]:
    """Return the table that was read from a zip, and those beside it that continue it."""
    parts = {file.chosen: table}
    for member in file.others if options.holds != "counts" else ():
        must_match = are_named_alike(base_name(member), file.name)
        if not must_match and (not member.endswith(file.suffix) or _NOT_A_PART.search(member)):
            continue
        try:
            other = _read_further(replace(whole, member=f"^{re.escape(member)}$"), options, parts)
        except SIFError:
            if must_match:
                raise
            continue
        if is_part_of(table, other):
            parts[member] = other
        elif must_match:
            raise SIFError(
                f"In {whole.name}, {other.name} has other columns than {table.name}; give them "
                "the same ones, or unzip it and give one file."
            )
    return {member: parts[member] for member in sorted(parts, key=natural_order)}


def _read_further(whole: File, options: ReadOptions, earlier: dict[str, Table]) -> Table:
    """Read one more part, within what the earlier ones have left of the limits."""
    limits, held = whole.limits, sum(table.size for table in earlier.values())

    def reserve_memory(size: int) -> None:
        limits.reserve_memory(2 * (held + size))  # joining the parts copies them

    file = replace(whole, log=Log(), limits=replace(limits, reserve_memory=reserve_memory))
    table = read_part(file, options)
    rows = len(table) + sum(map(len, earlier.values()))
    whole.check_rows(rows)
    check_size(whole, rows, len(table.cells), rows)
    return table
