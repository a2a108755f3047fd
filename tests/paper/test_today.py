from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import ndcg_score, roc_auc_score

from sif_core import SIF
from sif_core.neural.models import MODELS
from sif_core.pipeline.sources import WordSource
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example_pairs
from sif_paper import DATA, datasets, today
from sif_paper.today import Gain
from tests.manual import doc
from tools.today import search_table, table


@pytest.mark.parametrize(
    ("gain", "low", "high", "effect"),
    [
        (2, 0.1, 4, "helps"),
        (2, -0.1, 4, "little"),
        (0.9, 0.8, 1, "little"),
        (-2, -4, -0.1, "hurts"),
        (-2, -4, 0.1, "little"),
        (-0.9, -1, -0.8, "little"),
    ],
)
def test_an_effect_must_be_both_clear_and_worthwhile(gain, low, high, effect):
    assert Gain(gain, low, high).effect == effect


def test_measurements_agree_with_the_estimator_and_survive_saving(tmp_path):
    stored, pairs, done = today.load(), example_pairs(), []
    found = today.measure("x", WordSource(builtin_vectors()), stored.examples, pairs, done.append)
    x = SIF(weighting="none", n_components=0).fit_transform(pairs.corpus.sentences)
    energies = np.linalg.svd(x, compute_uv=False) ** 2
    assert found.share == pytest.approx(energies[0] / energies.sum(), abs=1e-4)
    cosines = SIF().fit(pairs.corpus.sentences).similarity(pairs.corpus.sentences)
    rho = 100 * stats.spearmanr(cosines.diagonal(len(pairs)), pairs.scores).statistic
    sif = found.scores["WR"]
    assert sif.spearman == pytest.approx(rho, abs=0.02)
    assert sif.gain == pytest.approx(rho - found.scores["average"].spearman, abs=0.11)
    assert sif.low < sif.gain < sif.high
    assert sif.unrelated == pytest.approx(cosines[np.triu_indices(len(x), 1)].mean(), abs=1e-4)

    today.save(replace(stored, models={"x": found}), tmp_path)
    (again,) = today.load(tmp_path).models.values()
    assert vars(again.scores["WR"]) == pytest.approx(vars(sif), rel=1e-5)
    assert again.embeddings["WR"] == pytest.approx(found.embeddings["WR"], rel=1e-3, abs=1e-6)


def test_the_stored_data_are_small_and_cover_every_model():
    assert sum(file.stat().st_size for file in DATA.glob("today.*")) < 4_000_000
    study = today.load()
    assert list(study.models) == [today.WORDS, *MODELS]
    for code, model in MODELS.items():
        shape = study.models[code].embeddings["average"].shape
        assert shape == (len(study.examples), model.dimensions)


def test_the_stored_glove_scores_are_current_and_no_sentence_is_the_benchmarks(mirror, glove):
    datasets.download([datasets.STSB, datasets.CLINC])
    study, pairs = today.load(), datasets.load_pairs(datasets.STSB)
    assert not set(study.examples.sentences) & set(pairs.corpus.sentences)
    found = today.measure("", WordSource(glove), study.examples, pairs)
    for name, stored in study.models[today.WORDS].scores.items():
        assert found.scores[name].spearman == pytest.approx(stored.spearman, abs=0.3)
    documents, queries = datasets.load_search()
    for name, score in today.measure_search(WordSource(glove), documents, queries).items():
        assert vars(score) == pytest.approx(vars(study.models[today.WORDS].search[name]), abs=0.11)


def test_search_agrees_with_the_estimator_and_scikit_learn(mirror):
    datasets.download([datasets.CLINC])
    documents, queries = datasets.load_search()
    found = today.measure_search(WordSource(builtin_vectors()), documents, queries)["WR"]
    model = SIF().fit(documents.sentences)
    cosines = np.nan_to_num(model.similarity(queries.sentences, documents.sentences))
    relevant = np.array(queries.labels)[:, None] == np.array(documents.labels)
    good = relevant.any(axis=1)
    ndcg = ndcg_score(relevant[good], cosines[good], k=10)
    assert found.points == pytest.approx(100 * ndcg, abs=0.01)
    assert found.auc == pytest.approx(roc_auc_score(good, cosines.max(axis=1)), abs=1e-4)


def test_the_manuals_table_is_the_stored_one():
    for row in table(today.load()).splitlines():
        assert row.rsplit("|", 2)[0] in doc("results.md")  # the time differs from run to run
    assert search_table(today.load()) in doc("results.md")
