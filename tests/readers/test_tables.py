import bz2
import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sif_core.base.errors import SIFError
from sif_core.readers.bounds import Limits
from sif_core.readers.tables.pairs import read_pairs
from sif_core.readers.tables.reader import read_table
from sif_core.readers.tables.sentences import read_sentences
from sif_core.readers.tables.word_counts import read_counts
from tests.readers.saved import parquet, workbook, written

COLUMNS = {
    "id": ["1", "2", "3", "4"],
    "text": ["The cat sat, then slept; good.", '"No," said the café’s cook.', "Two\nlines.", "nan"],
    "label": ["pets", "food", "NA", "pets"],
}
ROWS = [list(COLUMNS), *map(list, zip(*COLUMNS.values(), strict=True))]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
TITLED = [["Survey of pets", "", ""], ["Exported", "2024-01-31", ""], ["", "", ""], *ROWS]


def cells(text, name="a.csv", **options):
    return read_table(text.encode(), name, **options).cells


SAVED = {
    "comma.csv": written(ROWS),
    "bom.csv": written(ROWS, "utf-8-sig"),
    "windows.csv": written(ROWS, "cp1252", delimiter=";"),
    "cr.csv": written(ROWS).replace(b"\r\n", b"\r"),
    "declared.csv": b"sep=;\r\n" + written(ROWS, delimiter=";"),
    "pipes.csv": written(ROWS, delimiter="|"),
    "quoted.csv": written(ROWS, quoting=csv.QUOTE_ALL),
    "gaps.csv": written([part for row in ROWS for part in (["", *row, ""], [], [""] * 5)]),
    "titled.csv": written(TITLED),
    "bare_title.csv": b"Pets, and their food\n\n" + written(ROWS),
    "two_headers.csv": written([["About", "Answer", "Answer"], *ROWS]),
    "joined.csv": written([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "excel.tsv": written(ROWS, delimiter="\t"),
    "unicode.txt": written(ROWS, "utf-16", delimiter="\t"),
    "commas.txt": written(ROWS),
    "really_tabs.csv": written(ROWS, delimiter="\t"),
    "really_csv.xlsx": written(ROWS),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)).encode(),
    "commented.jsonl": "\n".join(["// exported", *map(json.dumps, RECORDS)]).encode(),
    "really_json.txt": json.dumps(RECORDS, indent=2).encode(),
    "jq.json": "\n".join(json.dumps(record, indent=2) for record in RECORDS).encode(),
    "wrapped.json": json.dumps({"version": 1, "data": RECORDS}).encode(),
    "columns.json": json.dumps(COLUMNS).encode(),
    "pandas.json": json.dumps({k: dict(enumerate(v)) for k, v in COLUMNS.items()}).encode(),
    "split.json": json.dumps({"columns": ROWS[0], "data": ROWS[1:]}).encode(),
    "book.xlsx": workbook([ROWS[0], *([int(row[0]), *row[1:]] for row in ROWS[1:])]),
    "titled.xlsx": workbook(TITLED),
    "covered.xlsx": workbook([["Survey"], ["See the next sheet"]], ROWS),
    "table.parquet": parquet(COLUMNS | {"id": [1, 2, 3, 4]}),
    "packed.csv.bz2": bz2.compress(written(ROWS)),
    "chat.txt": b"Here is the table:\n```csv\n" + written(ROWS) + b"```\nAnything else?",
    "really_xlsx.csv": workbook(ROWS),
}


@pytest.mark.parametrize("name", SAVED)
def test_the_same_table_saved_each_way(name):
    table = read_table(SAVED[name], name)
    assert (table.cells, table.columns, len(table), table.plain) == (COLUMNS, ROWS[0], 4, False)


def test_a_path_gives_the_name(tmp_path):
    (tmp_path / "pets.csv").write_bytes(SAVED["comma.csv"])
    table = read_table(tmp_path / "pets.csv")
    assert (table.name, table.cells, table.notes) == ("pets.csv", COLUMNS, [])


@pytest.mark.parametrize(
    "lines",
    [
        ["Yes, it is.", "No, it is not.", "Well, perhaps."],
        ["I came; I saw.", "He ran; she sat."],
        ["Hello,world", "Goodbye,moon"],
        ["1,000 people came.", "2,500 people left."],
        ["1,5 Liter sind genug.", "2,5 Kilo sind zu viel."],
        ['["Hello", she said] and left.', "So it ends."],
        ["1990, a good year.", "1991, a bad one."],
        ["Question, then answer", "First this, then that."],
        ["text", "word", "line"],
        ['"Quoted whole."', '"Open', 'and shut"'],
        ["[Music] plays.", "{sic} he wrote."],
        ["One\ttab here.", "None here.", "Nor here."],
    ],
)
def test_plain_text_is_never_cut(lines):
    table = read_table("\n".join(lines).encode(), "a.txt")
    assert (table.cells, table.plain) == ({"column 1": lines}, True)


def test_indented_lines_are_plain_text():
    assert cells("\tA cat sat.\nIt slept.\t\n\tIt woke.", "a.txt") == {
        "column 1": ["A cat sat.", "It slept.", "It woke."]
    }


def test_plain_takes_each_line_as_it_stands():
    assert cells("id,text\n1,A cat.", plain=True) == {"column 1": ["id,text", "1,A cat."]}


@pytest.mark.parametrize(("header", "name"), [("text\n", "text"), ("", "column 1")])
def test_one_column_keeps_its_commas(header, name):
    assert cells(f'{header}Yes, it is.\nNo, not 1,000.\n"Well, ""maybe""."\n"Go," he said.') == {
        name: ["Yes, it is.", "No, not 1,000.", 'Well, "maybe".', '"Go," he said.']
    }


def test_a_first_row_of_data_is_not_a_header():
    assert cells("Great film,pos\nI did not like it at all.,neg\nIt was a joy to see.,pos") == {
        "column 1": ["Great film", "I did not like it at all.", "It was a joy to see."],
        "column 2": ["pos", "neg", "pos"],
    }


def test_unknown_names_make_a_header_with_a_note():
    table = read_table(b"Lause;Luokka\nKissa istuu matolla.;a\nKoira haukkuu ulkona.;b", "a.csv")
    assert table.columns == ["Lause", "Luokka"]
    assert table.notes == ["Row 1 of a.csv was taken as the header: 'Lause, Luokka'."]


def test_the_numbers_that_pandas_writes_for_names_are_a_header():
    assert cells(",0\n0,A cat.\n1,A dog.")["0"] == ["A cat.", "A dog."]


def test_columns_are_distinct():
    assert list(cells(",text,text\n0,A cat.,A dog.")) == ["column 1", "text", "text (2)"]


def test_stray_quotes_between_tabs_join_no_rows():
    assert cells('1\t"It opens\tb\n2\tand shuts"\td', "a.tsv")["column 2"] == [
        '"It opens',
        'and shuts"',
    ]


def test_a_quoted_cell_may_hold_an_indented_line():
    assert cells('id\ttext\n1\t"One\n\ttwo"', "a.tsv")["text"] == ["One\n\ttwo"]


def test_a_stray_quote_between_commas_affects_only_its_line():
    assert cells('id,text\n1,"It opens\n2,"Hi" he said\n3,"a, b" \n')["text"] == [
        '"It opens',
        '"Hi" he said',
        "a, b",
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"id,text\n1,Yes.\n2,No, never.", "Row 3 of a.csv has 3 cells, not 2"),
        ("a.jsonl", b'{"text": "a"}\n{"text": oops}', "not valid at or just before line 2"),
        ("a.txt", b" \n\n", "no rows"),
        ("a.csv", b"id,text\n", "no rows"),
        ("a.xlsx", workbook([]), "no rows"),
        ("a.xlsx", SAVED["book.xlsx"][:900], "cut off"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "not a spreadsheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(name, data, cause):
    with pytest.raises(SIFError, match=cause):
        read_table(data, name)


@pytest.mark.parametrize("name", ["titled.csv", "lines.jsonl", "book.xlsx"])
def test_the_limit_on_rows_counts_only_data(name):
    assert len(read_table(SAVED[name], name, limits=Limits(rows=4))) == 4
    with pytest.raises(SIFError, match="more than 3 rows"):
        read_table(SAVED[name], name, limits=Limits(rows=3))


def test_too_many_lines_are_refused():
    with pytest.raises(SIFError, match="more than 10 rows"):
        read_table(b"A cat.\n" * 11, limits=Limits(rows=10))


def test_the_limit_on_bytes_counts_a_workbook_unpacked():
    data = SAVED["book.xlsx"]
    with pytest.raises(SIFError, match="holds more than"):
        read_table(data, limits=Limits(bytes=len(data) + 1))


# A cell with both a tab and a line break looks just like two rows with stray quotes.
CELLS = (st.text(' a,;"\té猫', max_size=12) | st.text(' a,;"\n', max_size=12)).map("x{}y".format)


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_whatever_the_csv_module_writes_is_read_back(rows, separator):
    table = read_table(written([("text", "label"), *rows], delimiter=separator), "a.csv")
    assert list(zip(table.cells["text"], table.cells["label"], strict=True)) == rows


PIECES = [*',;\t\n\n"[]{}: |', "text", "score", "count", "a cat.", "1", "2,5", "1.234", "sep=", "é"]
DAMAGED = st.builds(
    lambda data, at, patch: data[: at % len(data)] + patch + data[at % len(data) + 1 :],
    st.sampled_from([data for name, data in SAVED.items() if "xlsx" not in name]),
    st.integers(0, 9999),
    st.binary(max_size=2),
)
JUMBLED = st.lists(st.sampled_from(PIECES), max_size=30).map(lambda p: "".join(p).encode())


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("read", [read_sentences, read_pairs, read_counts])
@given(st.binary(max_size=40) | JUMBLED | DAMAGED, st.sampled_from(["a.txt", "a.csv", "a.json"]))
def test_any_bytes_give_data_or_one_line_of_error(read, data, name):
    try:
        assert len(read(data, name)) > 0
    except SIFError as error:
        assert len(str(error).splitlines()) == 1


def test_a_cover_sheet_is_passed_over_but_a_short_table_is_not():
    long = [["id", "text"], *([i, "A cat sat."] for i in range(30))]
    cover = [["About", "A survey"], ["Owner", "Sales"], ["Date", "2024"]]
    assert len(read_table(workbook(cover, long), "a.xlsx")) == 30
    assert len(read_table(workbook(long[:3], cover), "a.xlsx")) == 2
