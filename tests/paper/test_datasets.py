import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from sif_core.base.errors import SIFError
from sif_paper import datasets, published


def test_the_twenty_are_table_5_less_the_two_left_out():
    years = published.by_year(published.table(5))
    sets = [name for name in published.table(5) if years.get(name, [name]) == [name]]
    assert len(sets) == 22
    assert tuple(name for name in sets if name not in datasets.LEFT_OUT) == datasets.TWENTY


def test_every_set_has_its_credit_and_licence():
    assert all(entry.credit and entry.licence for entry in datasets.CATALOGUE.values())
    sick = datasets.dataset("SICK14")
    assert (sick.rows, sick.bytes) == (4927, 506_243 + 57_225 + 559_979)
    assert datasets.dataset(datasets.AUTHORS_COUNTS).rows == 188_033


@pytest.mark.parametrize(
    ("name", "split", "message"),
    [
        ("SICK", "test", "no data set 'SICK'.*SICK14"),
        ("STS12-MSRvid", "test", "licence"),
        ("SST2", "test", "no scored pairs"),
        ("STS12-OnWN", "train", "no split 'train'; choose from test"),
    ],
)
def test_what_cannot_be_loaded(name, split, message):
    with pytest.raises(SIFError, match=message):
        datasets.load_pairs(name, split)


def test_progress_follows_the_bytes(mirror):
    fractions = []
    datasets.download(["SICK14"], fractions.append)
    assert fractions == sorted(fractions)
    assert {0.4506, 0.5016, 1} <= {round(fraction, 4) for fraction in fractions}


@pytest.mark.parametrize("name", datasets.PAIR_SETS)
def test_every_scored_pair_is_read(downloaded, name):
    for split, file in datasets.dataset(name).files.items():
        pairs = datasets.load_pairs(name, split)
        assert len(pairs.left) == len(pairs.right) == len(pairs) == file.rows
        assert 0 <= pairs.scores.min() < pairs.scores.max() <= 5
        for side in (pairs.left, pairs.right):
            assert np.mean([len(sentence.encode()) for sentence in side]) > 25


@pytest.mark.parametrize("name", datasets.TRANSLATED)
def test_a_translation_keeps_the_english_scores(downloaded, name):
    english = datasets.load_pairs(datasets.STSB)
    np.testing.assert_allclose(datasets.load_pairs(name).scores, english.scores, atol=1e-6)


def test_labels_and_counts(downloaded):
    assert np.bincount(datasets.load_entailment()).tolist() == [720, 2793, 1414]
    texts, labels = datasets.load_sentiment()
    assert (len(texts), np.bincount(labels).tolist()) == (1821, [912, 909])
    counts = datasets.load_authors_counts()
    assert (len(counts), sum(counts.values())) == (188_033, 3_484_135_472)


def test_the_search_set_has_five_documents_and_six_queries_an_intent(downloaded):
    documents, queries = datasets.load_search()
    assert set(Counter(documents.labels).values()) == {5}
    expected = dict.fromkeys(documents.labels, 6) | {"oos": 500}
    assert (len(documents), Counter(queries.labels)) == (750, expected)
    assert (queries.sentences[0], queries.labels[0]) == (
        "how would you say fly in italian",
        "translate",
    )


def test_importing_the_experiments_loads_nothing_slow():
    code = "import sys, sif_paper.sweeps, sif_paper.training; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"nltk", "requests", "scipy.stats", "sklearn", "pandas"} & set(loaded)
