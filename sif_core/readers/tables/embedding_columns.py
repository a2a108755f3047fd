"""Which of a table's columns hold the embeddings, judged by its first rows.

An embedding is one cell that lists numbers, a numbered run of columns such as dim_0, dim_1, …,
or else all the columns of numbers.
"""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from sif_core.base.wording import listed
from sif_core.readers.questions import Answer, Question
from sif_core.readers.tables.headers import EMBEDDING_NAMES, ID_NAMES, LABEL_NAMES, name_words
from sif_core.readers.tables.matrix import split_list, to_float
from sif_core.readers.tables.table import ReadOptions, Table, find_name
from sif_core.readers.text import shown

_NUMBERED = re.compile(r"(?!column )(.*?)(\d{1,5})(\D*)")
_SAMPLE_ROWS = 20


class Candidate(NamedTuple):
    """Some columns that may hold the embeddings. The fields are in order of importance."""

    is_named: bool  # like an embedding
    is_one_group: bool  # a list or a numbered run, not just any columns of numbers
    has_fractions: bool
    width: int  # 0 if it cannot be read
    columns: list[str]


def choose_columns(columns: dict[str, Any], options: ReadOptions, table: Table) -> list[str]:
    """Return the columns of the embeddings, if there are any, and tell the user which they are."""
    if options.holds == "counts" or (table.plain and options.holds != "embeddings"):
        return []
    found = sorted(_candidates(columns), key=lambda each: each[:4], reverse=True)
    names = [":".join(dict.fromkeys([each.columns[0], each.columns[-1]])) for each in found]
    if name := options.embedding_column:
        ends = [name] if name in columns else name.split(":", 1)
        at = [[*columns].index(find_name(end, [*columns], table.name, "column")) for end in ends]
        chosen = (
            found[names.index(name)].columns if name in names else [*columns][min(at) : max(at) + 1]
        )
    elif found and (
        options.holds == "embeddings" or _is_plain_to_see(found[0], columns, options, table)
    ):
        name, chosen = names[0], found[0].columns
        rivals = [n for n, each in zip(names, found, strict=True) if _is_rival(each, found[0])]
        if rivals and options.wants_matrix:
            raise _which_column(table.name, [name, *rivals[:3]])
    else:
        return []
    table.embedding_choices[:0] = dict.fromkeys([name, *names])
    if not options.wants_matrix:
        table.notes.append(f"The embeddings in {shown(name)} are not used; load it as embeddings.")
    elif len(chosen) > 1:
        ends = [shown(chosen[0]), shown(chosen[-1])]
        table.notes.append("The embeddings are the columns {} to {}.".format(*ends))
    elif len(columns) > 1:
        table.notes.append(f"The embeddings are from the column {shown(chosen[0])}.")
    return chosen


def _is_plain_to_see(
    best: Candidate, columns: dict[str, Any], options: ReadOptions, table: Table
) -> bool:
    """Whether a file holds embeddings even though nobody has said so."""
    is_matrix = getattr(columns[best.columns[0]], "ndim", 1) == 2
    signs = best.is_named + best.has_fractions + (best.width >= 8) + 2 * is_matrix
    # Beside a text, numbers that each have their own name are measures of it.
    cells = (cell for values in columns.values() for cell in values[:_SAMPLE_ROWS])
    is_named_apart = not best.is_one_group and table.header is not False
    are_measures = is_named_apart and any(isinstance(c, str) and to_float(c) is None for c in cells)
    return signs > 1 and not are_measures and (best.is_named or options.wants_matrix)


def _is_rival(other: Candidate, best: Candidate) -> bool:
    """Whether nothing speaks for the best against the other."""
    adds_ids = set(other.columns) >= set(best.columns)
    return other[:3] == best[:3] and 4 * other.width > best.width and not adds_ids


def _which_column(file: str, names: list[str]) -> Question:
    answers = (
        Answer(
            f"they are {shown(n)}", f"--embedding-column {shlex.quote(n)}", {"embedding_column": n}
        )
        for n in names
    )
    problem = f"The embeddings of {file} could be {listed(map(shown, names), 'or')}."
    return Question(problem, "keep only one of these in the file", *answers)


def _candidates(columns: dict[str, Any]) -> Iterator[Candidate]:
    numeric: dict[str, bool] = {}  # a column of single numbers → whether it has fractions
    runs = defaultdict(list)
    for name, values in columns.items():
        words, cells = name_words(name), list(values[:_SAMPLE_ROWS])
        lists = [items for items in map(split_list, cells) if len(items)]
        sample = [to_float(item) for items in lists for item in items[:3]]
        is_readable = 2 * sample.count(None) < len(sample)
        fractions = any((number or 0) % 1 > 0 for number in sample)
        if is_readable and all(len(items) == 1 for items in lists):
            numeric |= {} if words & (ID_NAMES | LABEL_NAMES) else {name: fractions}
            if parts := _NUMBERED.fullmatch(name):
                runs[parts[1], parts[3]].append((int(parts[2]), name, fractions))
        elif (is_readable or words & EMBEDDING_NAMES) and not words & (
            ID_NAMES | {"mask", "model", "type"}
        ):
            # One that is named like an embedding is never passed over: it is read, or refused.
            width = len(lists[0]) if is_readable else 0
            yield Candidate(bool(words & EMBEDDING_NAMES), True, fractions, width, [name])
    for run in (sorted(run) for run in runs.values() if len(run) > 1):
        names, is_named = (
            [name for _, name, _ in run],
            bool(name_words(run[0][1]) & EMBEDDING_NAMES),
        )
        # A file exported here may also hold the embeddings that it was made from.
        width = len(run) + (10**6 if names[0] == "sif0" else 0)
        yield Candidate(is_named, True, any(fractions for *_, fractions in run), width, names)
    # Beside fractions, a column of whole numbers at either end may be an id or a class.
    names, inner = list(numeric), [at for at, name in enumerate(numeric) if numeric[name]]
    trimmed = names[inner[0] : inner[-1] + 1] if len(inner) > 2 else names
    ends = [set(map(str, columns[name])) for name in names if name not in trimmed]
    are_ids = all(len(end) > 1 and "." not in "".join(end) for end in ends)
    are_zeros = not any(to_float(cell) for end in ends for cell in end)  # unused dimensions
    for group in (trimmed, names) if are_ids else (names,) if are_zeros else (names, trimmed):
        if len(group) > 1:
            yield Candidate(False, False, bool(inner), len(trimmed), group)
