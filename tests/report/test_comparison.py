"""Two reports side by side."""

import json

import numpy as np
import pytest
from scipy import stats
from sklearn.neighbors import NearestNeighbors

from sif_core import SIF, diagnose
from sif_core.store.examples import example
from tests.synthetic import helped

REVIEWS, CAPTIONS = example("reviews"), example("captions")


def report_of(corpus, **settings):
    model = SIF(**settings).fit(corpus.sentences)
    return model, model.diagnose(corpus.sentences, corpus.labels)


def precision(x, labels):
    nearest = NearestNeighbors(n_neighbors=10, metric="cosine").fit(x).kneighbors()[1]
    return (np.array(labels)[nearest] == np.array(labels)[:, None]).mean(axis=1)


def test_two_values_of_a_have_an_angle_and_a_paired_interval():
    (first, one), (second, other) = report_of(REVIEWS, a=1.0), report_of(REVIEWS, a=1e-4)
    both = one.compare(other)
    found = json.loads(json.dumps(both.to_dict(), allow_nan=False))
    before, after = (
        precision(m.transform(REVIEWS.sentences), REVIEWS.labels) for m in (first, second)
    )
    gain = (after - before).mean()
    half = stats.t.ppf(0.975, 299) * stats.sem(after - before) * 2**0.5
    versus = found.pop("versus")
    assert versus["change"] == pytest.approx(
        {"value": gain, "low": gain - half, "high": gain + half}
    )
    cosine = first.components_[0] @ second.components_[0]
    assert versus["angle"] == pytest.approx(np.degrees(np.arccos(cosine)), abs=0.01)
    assert versus["name"] == "a = 1e-4" and versus["share"] == other.to_dict()["share"]
    assert found | {"versus": None} == one.to_dict()
    assert "The second scores higher." in repr(both) and "The first scores" in repr(
        other.compare(one)
    )
    assert {"first coordinates", "second coordinates"} <= both.figures.keys()


def test_two_corpora_have_an_angle_and_no_paired_interval():
    both = report_of(REVIEWS)[1].compare(report_of(CAPTIONS)[1])
    assert both.change is None and round(both.angle) == 20
    assert "not of the same sentences" in both._repr_html_()


def test_matrices_of_one_width_are_not_taken_for_one_model():
    x, y = helped()
    turned = x @ np.linalg.qr(np.random.default_rng(0).normal(size=(24, 24)))[0]
    both = diagnose(x, labels=y).compare(diagnose(turned, labels=y))
    assert both.angle is None and both.change["value"] == pytest.approx(0, abs=1e-3)
    assert "have no angle" in repr(both)
    other_rows = diagnose(x).compare(diagnose(x[:100]))
    assert other_rows.angle is None and "If both sets" in repr(other_rows)


def test_with_queries_the_change_is_in_the_searchs_score():
    def searched(a):
        model = SIF(a=a).fit(REVIEWS.sentences[:200])
        queries = {"queries": REVIEWS.sentences[200:], "query_labels": REVIEWS.labels[200:]}
        return model.diagnose(REVIEWS.sentences[:200], REVIEWS.labels[:200], **queries)

    found = searched(1.0).compare(searched(1e-4)).to_dict()
    first, second = (each["search"]["ndcg_at_10"]["after"] for each in (found, found["versus"]))
    assert found["versus"]["change"]["value"] == pytest.approx(second - first)


def test_users_text_stays_text_and_only_a_report_can_be_compared():
    texts = [f"<img src=x> the dog {word}" for word in ["runs", "sits", "barks"] * 4]
    report = SIF().fit(texts).diagnose(texts, ["<b>a", "<b>b"] * 6)
    assert "<img src=x>" not in report.compare(report).to_html()
    with pytest.raises(ValueError, match="another Report"):
        report.compare(np.eye(3))
