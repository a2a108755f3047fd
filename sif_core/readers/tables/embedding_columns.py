"""Which of a table's columns hold the embeddings, judged by its first rows.

An embedding is one cell that lists numbers, a numbered run of columns such as dim_0, dim_1, …,
or else all the columns of numbers.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from sif_core.readers.tables.headers import ID_NAMES, LABEL_NAMES, name_words
from sif_core.readers.tables.matrix import split_list, to_float
from sif_core.readers.tables.numerals import is_missing
from sif_core.readers.tables.table import Options, Table, find_name
from sif_core.readers.text import shown

_EMBEDDING_NAMES = re.compile(r"(?i)(?<![a-z])(emb(ed(ding)?)?|vec(tor)?|dim|sif)s?(?![a-z])")
_NUMBERED = re.compile(r"(?!column )(.*?)(\d{1,5})(\D*)")
_SAMPLE_ROWS = 50
_PLAINLY_WIDE = 8  # dimensions


class Candidate(NamedTuple):
    """Some columns that may hold the embeddings. The fields are in order of importance."""

    is_named: bool  # like an embedding
    is_readable: bool
    is_one_group: bool  # a list or a numbered run, not just any columns of numbers
    has_fractions: bool
    width: int
    columns: list[str]

    @property
    def name(self) -> str:
        return ":".join(dict.fromkeys([self.columns[0], self.columns[-1]]))


def choose_columns(columns: dict[str, Any], options: Options, table: Table) -> list[str]:
    """Return the columns of the embeddings, if there are any, and tell the user which they are."""
    wanted = options.holds == "embeddings"
    if options.holds == "counts" or (table.plain and not wanted):
        return []
    sample = {name: _filled(values[:_SAMPLE_ROWS]) for name, values in columns.items()}
    found = sorted(_candidates(sample), key=lambda each: each[:5], reverse=True)
    choices = {each.name: each.columns for each in reversed(found)}
    if name := options.embedding_column:
        chosen = choices.get(name) or _named_by_user(name, list(columns), table)
    elif found and (wanted or _is_plain_to_see(found[0], options.holds == "anything")):
        name, chosen = found[0].name, found[0].columns
        _log_doubts(found, sample, table)
    else:
        return []
    table.embedding_choices[:0] = dict.fromkeys([name, *reversed(choices)])
    first, last = shown(chosen[0]), shown(chosen[-1])
    if not wanted and options.holds != "anything":
        table.notes.append(f"The embeddings in {shown(name)} are not used; load it as embeddings.")
    elif len(chosen) > 1:
        table.notes.append(f"The embeddings are the {len(chosen):,} columns {first} to {last}.")
    elif len(columns) > 1:
        table.notes.append(f"The embeddings are from the column {first}.")
    return chosen


def _is_plain_to_see(best: Candidate, may_be_unnamed: bool) -> bool:
    """Whether a file holds embeddings even though nobody has said so."""
    signs = best.is_named, best.has_fractions, best.width >= _PLAINLY_WIDE
    return best.is_readable and sum(signs) > 1 and (best.is_named or may_be_unnamed)


def _candidates(sample: dict[str, list[Any]]) -> Iterator[Candidate]:
    numeric = [name for name, cells in sample.items() if _are_numbers(cells)]
    runs = defaultdict(list)
    for name in numeric:
        if parts := _NUMBERED.fullmatch(name):
            runs[parts[1], parts[3]].append((int(parts[2]), name))
    for run in (run for run in runs.values() if len(run) > 1):
        names = [name for _, name in sorted(run)]
        fractions = any(_has_fractions(sample[name]) for name in names)
        # A file exported here may also hold the embeddings that it was made from.
        width = len(names) + (10**6 if names[0] == "sif0" else 0)
        yield Candidate(_is_named(names[0]), True, True, fractions, width, names)
    for name in (name for name in sample if name not in set(numeric)):
        lists = [split_list(cell) for cell in sample[name][:10]]
        good = [items for items in lists if len(items) > 1 and _are_numbers(items[:3] + items[-1:])]
        if 2 * len(good) > len(lists) and not (name_words(name) & {"ids", "mask"}):
            fractions = any(_has_fractions(items[:20]) for items in good)
            yield Candidate(_is_named(name), True, True, fractions, len(good[0]), [name])
        elif _is_named(name) and not name_words(name) & (ID_NAMES | {"model", "name", "type"}):
            yield Candidate(True, False, True, False, 0, [name])  # to be refused by its name
    numeric = [name for name in numeric if not name_words(name) & (ID_NAMES | LABEL_NAMES)]
    # Beside fractions, a column of whole numbers at either end is an id or a class.
    inner = [at for at, name in enumerate(numeric) if not _are_integers(sample[name])]
    trimmed = numeric[inner[0] : inner[-1] + 1] if len(inner) > 2 else numeric
    for names in (names for names in (trimmed, numeric) if len(names) > 1):
        yield Candidate(False, True, False, len(inner) > 2, len(trimmed), names)


def _log_doubts(found: list[Candidate], sample: dict[str, list[Any]], table: Table) -> None:
    best, *others = found
    rivals = [other for other in others if other[:4] == best[:4] and other.name != best.name]
    if rivals:
        table.doubts["embedding_column"] = f"The embeddings could also be {shown(rivals[0].name)}."
    elif not best.is_one_group and best.has_fractions:
        ends = best.columns[0], best.columns[-1]
        if whole := next((name for name in ends if not _has_fractions(sample[name])), None):
            table.doubts["embedding_column"] = (
                f"{shown(whole)} holds whole numbers, so it may be a label and not a dimension."
            )


def _named_by_user(wanted: str, names: list[str], table: Table) -> list[str]:
    """Return the one column, or the range FIRST:LAST, that the user means."""
    ends = [wanted] if wanted in names else wanted.split(":", 1)
    at = [names.index(find_name(end, names, f"{table.name} has no column")) for end in ends]
    return names[min(at) : max(at) + 1]


def _filled(values: Any) -> list[Any]:
    """Return the cells that are not missing, with arrays as lists."""
    cells = (value.tolist() if isinstance(value, np.ndarray) else value for value in values)
    return [cell for cell in cells if isinstance(cell, list) or not is_missing(str(cell)[:10])]


def _is_named(name: str) -> bool:
    return bool(_EMBEDDING_NAMES.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def _are_numbers(cells: list[Any]) -> bool:
    scalars = (cell for cell in cells if not isinstance(cell, list | dict))
    return 2 * sum(to_float(cell) is not None for cell in scalars) > len(cells)


def _has_fractions(cells: list[Any]) -> bool:
    return any((to_float(cell) or 0) % 1 > 0 for cell in cells)


def _are_integers(cells: list[Any]) -> bool:
    """Whether the cells are written without a decimal point, and are not all the same."""
    texts = set(map(str, cells))
    return all(t.lstrip("-").isdecimal() for t in texts) and (len(texts) > 1 or len(cells) == 1)
