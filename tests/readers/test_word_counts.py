import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sif_core.base.errors import SIFError
from sif_core.readers.tables.word_counts import read_counts

COUNTS = {"word": 1234567, "nan": 45678, "null": 1200, "NA": 35, "1984": 9, "café": 7}


def read(text):
    return read_counts(text.encode(), "counts.txt")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{word} {count}"),
        ("", "{word}\t{count}"),
        ("", "{word},{count}"),
        ("", "{word}, {count}"),
        ("", "{word};{count}"),
        ("", "{count:8} {word}"),
        ("", "{count},{word}"),
        ("", '"{word}" {count}'),
        ("", "{rank}\t{word}\t{count}"),
        ("", "{word} {count:,}"),
        ("", '{word},"{count:,}"'),
        ("", "{word};{dotted}"),
        ("", "{word}\t{spaced}"),
        ("", "{word};{count},0"),
        ("", "{word} {count:e}"),
        ("word count\n", "{word} {count}"),
        ("sep=;\nAnzahl;Wort\n", "{count};{word}"),
        ("Counts for 2024\n\nWORD,FREQUENCY\n", "{word},{count}"),
        ("sana\tmäärä\n", "{word}\t{count}"),
        ("rank,word,count,share\n", "{rank},{word},{count},0.1"),
        ("", '{{"word": "{word}", "count": {count}}}'),
    ],
)
def test_the_same_counts_in_each_layout(header, row):
    rows = (
        row.format(
            rank=rank,
            word=word,
            count=count,
            dotted=f"{count:,}".replace(",", "."),
            spaced=f"{count:,}".replace(",", "\xa0"),
        )
        for rank, (word, count) in enumerate(COUNTS.items(), 1)
    )
    text = header + "\r\n".join(rows)
    for encoding in ("utf-8-sig", "utf-16"):
        assert read_counts(text.encode(encoding)) == COUNTS
    assert read_counts(text.encode("cp1252"), encoding="cp1252") == COUNTS


@pytest.mark.parametrize("document", [COUNTS, list(COUNTS.items())])
def test_json(document):
    assert read(json.dumps(document)) == COUNTS


def test_a_guessed_encoding_gives_a_warning():
    with pytest.warns(UserWarning, match="a.txt: The file is not UTF-8"):
        assert read_counts(b"und 9\nf\xfcr 2", "a.txt") == {"und": 9, "für": 2}


def test_a_workbook_with_a_title_and_a_total():
    book = openpyxl.Workbook()
    for row in [["Counts"], ["Word", "Count"], *COUNTS.items(), ["Total", sum(COUNTS.values())]]:
        book.active.append(row)
    data = io.BytesIO()
    book.save(data)
    assert read_counts(data.getvalue()) == COUNTS


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("cat 1\ndog 1", {"cat": 1, "dog": 1}),
        ("cat 1\ncat 2\ntotal 4", {"cat": 3, "total": 4}),
        ('the 9\n, 8\n" 7\n; 6\nnew york 5', {"the": 9, ",": 8, '"': 7, ";": 6, "new york": 5}),
        ('the,9\n,,8\n",7\nof,6', {"the": 9, ",": 8, '"': 7, "of": 6}),
        ("the 0.053\nof 1.234", {"the": 0.053, "of": 1.234}),
        ("the;0,053\nof;1,234", {"the": 0.053, "of": 1.234}),
        ("the 1,234\nof 5,678", {"the": 1234, "of": 5678}),
    ],
)
def test_odd_words_and_numbers(text, counts):
    assert read(text) == counts


def test_many_groups_of_three_digits_beside_whole_numbers_are_thousands():
    text = "".join(f"w{i};{i}.500\n" for i in range(1, 11)) + "rare;7"
    assert read(text)["w2"] == 2500


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("the 1.234\nof 5", "'1.234' could be a decimal or 1234"),
        ("the;1,234\nof;5", "'1,234' could be a decimal or 1234"),
        ("the,1,234\nof,5,678", "several columns of numbers"),
        ("the,1,234\nof,5\nto,4", "Row 1 .* 3 cells, not 2"),
        ("the 0.1 0.2\ncat 0.3 0.4", "several columns of numbers"),
        ("the 5\ncat -1", "Row 2 .* 'cat' the count '-1'"),
        ("the 5\nof 4\ncat nan", "Row 3 .* 'cat' the count 'nan'"),
        ("the nan\nof 4\ncat 3", "Row 1 .* 'the' the count 'nan'"),
        ("the 5\nof 4\ncat", "Row 3 .* 'cat' the count ''"),
        ("The cat sat.\nIt slept.", "no word counts"),
        ("cat 0", "no word counts"),
        ("", "no rows"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(SIFError, match=cause):
        read(text)


@given(
    st.dictionaries(st.text("abé'-猫", min_size=1, max_size=5), st.integers(1, 10**12), min_size=1),
    st.sampled_from(" \t,;"),
    st.booleans(),
)
def test_counts_are_read_back(counts, separator, flip):
    rows = ([word, str(count)][:: -1 if flip else 1] for word, count in counts.items())
    assert read("\n".join(map(separator.join, rows))) == counts
