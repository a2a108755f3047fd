"""`vectors` with the catalogue, and `evaluate` on the translated sets."""

import gzip
import json

import pytest

from sif_core import load_vectors
from sif_ui.cli import main
from tests.store.mock_hub import mock_hub


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command):
        main(command.split())
        return capsys.readouterr()

    return run


def test_fasttext_states_its_size_and_licence_and_knows_its_language(run):
    with mock_hub(gzip.compress("3 2\nder 1 0\nHund 0 1\nGrüße 1 1\n".encode())):
        found = run("vectors add fasttext-de --limit 2")
    assert found.out == "fasttext-de: 2 words, 2 dimensions\n"
    assert "about 1 MB" in found.err and "CC BY-SA 3.0" in found.err
    assert load_vectors("fasttext-de").language == "de"
    assert "fasttext-zh\tfastText Chinese" in run("vectors catalogue").out


@pytest.mark.parametrize(
    ("flags", "language"), [("--name mine --language zh", "zh"), ("--name fasttext-ja", "ja")]
)
def test_a_file_can_be_given_its_language_and_encoding(run, tmp_path, flags, language):
    (tmp_path / "own.vec").write_bytes("猫 1 0\n犬 0 1\n".encode("euc-jp"))
    run(f"vectors add own.vec --encoding euc-jp {flags}")
    vectors = load_vectors(flags.split()[1])
    assert (vectors.words, vectors.language) == (["猫", "犬"], language)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("vectors add fasttext-xx", "vectors catalogue"),
        ("vectors add own.vec --language klingon", "no language"),
        ("vectors add psl --limit 5", "kept whole"),
        ("evaluate --dataset STSB-de --protocol paper", "counts are English"),
        ("evaluate --no-header", "need PAIRS_FILE"),
    ],
)
def test_refusals(run, capsys, command, message):
    with pytest.raises(SystemExit):
        run(command)
    assert message in capsys.readouterr().err


def test_evaluate_can_be_told_that_there_is_no_header(run, tmp_path):
    rows = ["the dog barks,a dog barks,5", "the cat,a car,1", "red wine,white wine,4"]
    (tmp_path / "pairs.csv").write_text("\n".join([*rows, "a tree,the sun,0"]))
    for flag, pairs in (("--no-header", 4), ("--header", 3)):
        assert json.loads(run(f"evaluate pairs.csv --json {flag}").out)[0]["pairs"] == pairs


def test_a_translated_set_is_labelled_and_its_language_named(run, mirror):
    found = run("evaluate --dataset STSB --dataset STSB-de --vectors builtin")
    assert "Machine-translated, with the English pairs' scores: STSB-de." in found.out
    assert "vectors add fasttext-de" in found.err
    (record,) = json.loads(run("evaluate --dataset STSB-es --vectors builtin --json").out)
    assert (record["pairs"], record["machine_translated"]) == (1379, True)
