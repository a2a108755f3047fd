"""The flags that say how a file is read, and --embeddings."""

from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from sif_core import CommonComponent
from sif_ui import cli
from tests.readers.saved import INPUTS, workbook

X = (np.random.default_rng(0).normal(size=(6, 8)) + 2).astype(np.float32)
SURVEY = str(INPUTS / "wordy-header.csv")


@pytest.fixture
def embed(tmp_path, monkeypatch, capsys):
    """Runs `embed`, and gives the table that it wrote and what it said."""
    monkeypatch.chdir(tmp_path)
    np.save("x.npy", X)

    def embed(*arguments):
        cli.main(["embed", *arguments, "--out", "out.parquet"])
        return pd.read_parquet("out.parquet"), capsys.readouterr().err

    return embed


def test_a_survey_joins_back_to_its_source(embed):
    table, said = embed(SURVEY)
    joined = table.merge(pd.read_csv(SURVEY), on="Ticket")
    assert joined["sentence"].equals(joined["Description of the problem"]) and len(joined) == 6
    assert table["source_row"].tolist() == [2, 3, 4, 5, 6, 7]
    assert "A header names the columns." in said


def test_each_guess_can_be_overruled(embed):
    assert len(embed(SURVEY, "--no-header")[0]) == 7
    assert embed(SURVEY, "--label", "Ticket")[0]["label"][0] == "T-1"
    assert "label" not in embed(SURVEY, "--label", "")[0]
    Path("a.txt").write_bytes(b"My notes\nA caf\xe9.")
    assert "is not UTF-8 and was read as" in embed("a.txt")[1]
    table, said = embed("a.txt", "--header", "--encoding", "cp1251")
    assert table["sentence"].tolist() == ["A cafй."] and "was read as" not in said
    Path("a.xlsx").write_bytes(
        workbook(A=[["id", "text"], [1, "A cat."]], B=[["text"], ["A dog."]])
    )
    assert "The sheet 'A' was read, not 'B'." in embed("a.xlsx")[1]
    assert embed("a.xlsx", "--sheet", "B")[0]["sentence"].tolist() == ["A dog."]


def test_rows_below_the_header_can_be_skipped_or_kept(embed):
    survey = str(INPUTS / "qualtrics.csv")
    table, said = embed(survey)
    assert len(table) == 5 and "Skipped 2 rows" in said
    assert [len(embed(survey, "--skip-rows", n)[0]) for n in "03"] == [7, 4]


def test_the_embedding_column_is_named_and_can_be_chosen(embed):
    flags = "--embeddings", str(INPUTS / "postgres-array.csv"), "--components", "0"
    for file in ([], [str(INPUTS / "four.txt")]):
        table, said = embed(*file, *flags)
        assert table["sif7"][0] == np.float32(-0.02) and "from the column 'embedding'" in said
        table, _ = embed(*file, *flags, "--embedding-column", "page:n_tokens")
        assert table.filter(regex="^sif").iloc[0].tolist() == [1, 20, 5]


def test_a_row_of_totals_does_not_spoil_the_correlation(capsys):
    cli.main(["evaluate", str(INPUTS / "total-row.csv"), "--json"])
    (found,) = pd.read_json(StringIO(capsys.readouterr().out)).to_dict("records")
    assert (found["pairs"], round(found["pearson"], 1)) == (6, 93.4)


def test_embeddings_with_and_without_sentences(embed):
    expected = CommonComponent(2, "abtt").fit_transform(X)
    for file, first in ([SURVEY], "The printer"), ([], "Row 1"):
        table, _ = embed(*file, "--embeddings", "x.npy", "--removal", "abtt", "--components", "2")
        assert table["sentence"][0].startswith(first)
        np.testing.assert_array_equal(table.filter(regex="^sif"), expected)


def test_an_export_is_read_back_as_embeddings(embed):
    first, _ = embed(SURVEY)
    Path("out.parquet").rename("first.parquet")
    again, _ = embed("--embeddings", "first.parquet", "--components", "0")
    columns = ["sentence", "label", "sif0", "sif255", "Ticket"]
    pd.testing.assert_frame_equal(again[columns], first[columns])


def test_unusable_rows_are_named(embed):
    np.save("x.npy", np.vstack([X, [np.nan] * 8]))
    table, said = embed("--embeddings", "x.npy")
    assert "1 row of x.npy with NaN" in said and ": 7." in said
    assert not table.filter(regex="^sif").iloc[6].any()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give it, or --embeddings"),
        ([SURVEY, "--no-header", "--embeddings", "x.npy"], "6 rows but wordy-header.csv has 7"),
        (["--embeddings", "x.npy", "-a", "0.1"], "-a does not apply"),
        (["--embeddings", "x.npy", "--c0-from", "language"], "--c0-from language does not apply"),
        ([SURVEY, "--embedding-column", "v"], "give --embeddings"),
        (["--embeddings", "x.npy", "--prose"], "for a file of sentences"),
    ],
)
def test_refusals(embed, capsys, arguments, cause):
    with pytest.raises(SystemExit):
        embed(*arguments)
    assert cause in capsys.readouterr().err and not Path("out.parquet").exists()
