"""Small files that would be huge in memory, and reading one as the app does, under a 3 GB cap.

The tests and the benchmark's `oversized` part use it. It runs on Linux only.
"""

import bz2
import gzip
import io
import json
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from sif_core.base.errors import SIFError
from sif_core.readers import bounds

CAP = 3 * 1024**3
MB = 1024**2
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_SHARED = (
    '<Override PartName="/xl/sharedStrings.xml" ContentType="application/vnd.openxmlformats-'
    'officedocument.spreadsheetml.sharedStrings+xml"/>'
)


def packed(start: bytes, unit: bytes, megabytes: int = 400, pack: Any = gzip.compress) -> bytes:
    """Both formats allow members one after another, so one megabyte is packed only once."""
    return pack(start) + pack(unit * (MB // len(unit))) * megabytes


def xlsx(rows: Iterable[str], strings: Iterable[str] = ("text", "A cat sat.")) -> bytes:
    """A workbook with these rows of XML, and these shared strings."""
    import openpyxl

    empty, data = io.BytesIO(), io.BytesIO()
    book = openpyxl.Workbook()
    book.active["A1"] = "text"
    book.save(empty)
    shared = "".join(f"<si><t>{text}</t></si>" for text in strings)
    parts = {
        "xl/worksheets/sheet1.xml": (
            f'<worksheet xmlns="{_MAIN}"><sheetData>{"".join(rows)}</sheetData></worksheet>'
        ),
        "xl/sharedStrings.xml": f'<sst xmlns="{_MAIN}">{shared}</sst>',
    }
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new:
        for name in {*old.namelist(), *parts}:
            content = parts.get(name) or old.read(name).decode()
            new.writestr(name, content.replace("</Types>", _SHARED + "</Types>"), compresslevel=1)
    return data.getvalue()


def cell(column: int, row: int, string: int = 1) -> str:
    from openpyxl.utils import get_column_letter

    place = f"{get_column_letter(column)}{row}"
    return f'<row r="{row}"><c r="{place}" t="s"><v>{string}</v></c></row>'


def ods(columns: int, rows: int) -> bytes:
    content = (
        '<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x"><office:body>'
        '<office:spreadsheet><table:table table:name="a">'
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{columns}" office:value-type="string">'
        "<text:p>A cat.</text:p></table:table-cell></table:table-row></table:table>"
        "</office:spreadsheet></office:body></office:document-content>"
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content)
    return data.getvalue()


def parquet(text: str, rows: int) -> bytes:
    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq

    data, column = io.BytesIO(), pa.DictionaryArray.from_arrays(np.zeros(rows, "i1"), [text])
    pq.write_table(pa.table({"text": column}), data, store_schema=False)
    return data.getvalue()


ROW = b'{"text": "A cat sat."}'
# Name → the file, and part of what reading it must say.
FILES: dict[str, tuple[Callable[[], bytes], str]] = {
    "stray-cell.xlsx": (lambda: xlsx([cell(1, 1, 0), cell(1, 2), cell(16384, 2**20)]), "Read 2 "),
    "diagonal.xlsx": (lambda: xlsx(cell(i, i) for i in range(1, 16385)), "cells"),
    "shared-strings.xlsx": (
        lambda: xlsx((cell(1, i, i % 2) for i in range(1, 100_001)), ["a " * 16000, "b " * 16000]),
        "repeats long texts",
    ),
    "million-rows.xlsx": (lambda: xlsx(cell(1, i) for i in range(1, 10**6)), "250,000 rows"),
    "repeated.ods": (lambda: ods(16384, 2**20), "stray cells"),
    "list.json.gz": (lambda: packed(b"[", ROW + b","), "JSON document"),
    "lines.jsonl.gz": (lambda: packed(b"", ROW + b"\n"), "250,000 rows"),
    "wrapped.json.gz": (lambda: packed(b'{"data": [', ROW + b","), "JSON document"),
    "nested.json.gz": (lambda: packed(b'{"data": [', b"[],"), "JSON document"),
    "spaces.json.gz": (lambda: packed(b"[" + ROW, b" \n"), "not valid"),
    "blank.txt.gz": (lambda: packed(b"A cat.\n", b"\n"), "blank"),
    "blank.csv.bz2": (lambda: packed(b"id,text\n1,A.\n", b",\n", 400, bz2.compress), "blank"),
    "lines.txt.gz": (lambda: packed(b"", b"A cat sat.\n"), "250,000 rows"),
    "one-line.txt.gz": (lambda: packed(b"", b"A cat sat. "), "a line of over"),
    "wide.csv.gz": (lambda: packed(b"id,text\n", b"a,", 30), "columns"),
    "cells.csv.gz": (lambda: packed(b"", b"a," * 999 + b"a\n"), "5,000,000 cells"),
    "open-quote.csv.gz": (lambda: packed(b'id,text\n1,"', b"A cat sat. " * 90 + b"\n"), "limit"),
    "quoted.tsv.gz": (lambda: packed(b"id\ttext\n", b'1\t"' + b"A cat. " * 100 + b'"\n'), "rows"),
    "keys.jsonl": (
        lambda: "\n".join(json.dumps({i: "A."}) for i in range(10**5)).encode(),
        "cells",
    ),
    "rows.parquet": (lambda: parquet("A cat.", 10**7), "250,000 rows"),
    "shared-strings.parquet": (lambda: parquet("a " * 40_000, 200_000), "repeats long texts"),
}


def read_here(path: Path) -> str:
    from sif_core.readers.tables.reader import read_table
    from sif_core.readers.tables.sentences import sentences_from

    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    limits = bounds.Limits(
        bounds.MAX_APP_SENTENCES, bounds.MAX_UPLOAD_UNPACKED_BYTES, bounds.MAX_APP_CELLS
    )
    try:
        corpus = sentences_from(read_table(path, holds="anything", limits=limits))
        return f"Read {len(corpus):,} sentences."
    except SIFError as error:
        return str(error)


def read_apart(name: str) -> tuple[str, int]:
    """Return what reading the file says, and the peak bytes of its process."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(FILES[name][0]())
        command = [sys.executable, "-m", "tools.oversized", str(path)]
        root = Path(__file__).parents[1]
        said, peak = json.loads(subprocess.check_output(command, cwd=root))
        return said, peak


def _peak_bytes() -> int:
    peak = next(s for s in Path("/proc/self/status").read_text().splitlines() if "VmHWM" in s)
    return 1024 * int(peak.split()[1])


if __name__ == "__main__":
    print(json.dumps([read_here(Path(sys.argv[1])), _peak_bytes()]))
