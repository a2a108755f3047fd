"""Every real download. Only `make test-online` runs these, as they need the network."""

import json
import os

import pytest

from sif_core.store import catalogue, library
from sif_paper import datasets, published
from sif_ui.cli import main

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not os.environ.get("SIF_TEST_ONLINE"), reason="run make test-online"),
]


@pytest.fixture(autouse=True)
def online(private_home, monkeypatch):
    monkeypatch.delenv("SIF_OFFLINE")


def test_every_data_set():
    datasets.download(datasets.CATALOGUE)
    for name in datasets.PAIR_SETS:
        assert len(datasets.load_pairs(name)) == datasets.dataset(name).rows


@pytest.mark.parametrize("name", catalogue.CATALOGUE)
def test_every_set_of_vectors(name):
    whole = catalogue.CATALOGUE[name].blob
    entry, _ = catalogue.fetch(name, None if whole else 2000)
    assert entry.dimensions == 300
    assert entry.words > 50_000 if whole else entry.words == 2000


def test_stanfords_glove_gives_the_papers_score_on_sick(capsys):
    entry, _ = catalogue.fetch(catalogue.GLOVE)
    vectors = library.open_entry(entry.name)
    the = vectors.matrix[vectors.find("the")]
    assert the[:3] == pytest.approx([0.27204, -0.06203, -0.1884], abs=1e-6)
    main(
        [
            "evaluate",
            "--vectors",
            entry.name,
            "--protocol",
            "paper",
            "--dataset",
            "SICK14",
            "--json",
        ]
    )
    (row,) = json.loads(capsys.readouterr().out)
    assert row["pearson"] == pytest.approx(published.similarity("SICK14", "GloVe+WR"), abs=1)
