import numpy as np
import pytest
from scipy.stats import t as student
from sklearn.metrics import ndcg_score, roc_auc_score
from sklearn.metrics.pairwise import cosine_similarity

from sif_core.analysis import retrieval
from sif_core.analysis.judgements import Judgements
from sif_core.analysis.retrieval import auc_change, ndcg_change, rank
from sif_core.base.errors import SIFError


def by_scikit_learn(documents, document_labels, queries, query_labels):
    """nDCG@10, AUC, the threshold and the share rejected."""
    cosines = cosine_similarity(queries, documents)
    relevant = np.equal.outer(query_labels, document_labels)
    inside, best = relevant.any(axis=1), cosines.max(axis=1)
    threshold = np.percentile(best[inside], 10)
    ndcg = ndcg_score(relevant[inside], cosines[inside], k=10)
    return ndcg, roc_auc_score(inside, best), threshold, np.mean(best[~inside] < threshold)


def figures(ranking):
    return ranking.ndcg_at_10, ranking.auc, ranking.threshold, ranking.rejected


def topics(seed, n_documents=200, n_queries=150, n_labels=12, noise=1.0):
    """Rows around a centre for each label. Three labels have only queries."""
    random = np.random.default_rng(seed)
    centres = random.normal(size=(n_labels + 3, 16))
    ours, theirs = random.integers(n_labels, size=n_documents), np.arange(n_queries) % len(centres)
    documents, queries = (
        centres[each] + noise * random.normal(size=(len(each), 16)) for each in (ours, theirs)
    )
    return documents, ours.astype(str), queries, theirs.astype(str)


def ranked(documents, document_labels, queries, query_labels, **options):
    return rank(documents, queries, Judgements.of_labels(document_labels, query_labels), **options)


@pytest.mark.parametrize("n_documents", [2, 9, 10, 11, 200, 1013])
def test_the_four_figures_are_scikit_learns(n_documents, monkeypatch):
    monkeypatch.setattr(retrieval, "BLOCK", 1)  # three blocks, the last one short
    case = topics(n_documents, n_documents)
    assert figures(ranked(*case)) == pytest.approx(by_scikit_learn(*case), abs=1e-6)


@pytest.mark.parametrize("n_documents", [7, 11, 40, 700])
def test_ties_and_a_query_of_zeros_are_scored_as_scikit_learn_scores_them(n_documents):
    """Rows with four entries of ±1 have exact cosines, and only nine different ones."""
    random = np.random.default_rng(n_documents)
    rows = random.choice([-1.0, 1.0], (n_documents + 90, 8)) * (np.arange(8) < 4)
    rows = random.permuted(rows, axis=1)
    rows[-1] = 0
    ours, theirs = random.integers(4, size=n_documents), random.integers(5, size=90)
    case = rows[:n_documents], ours.astype(str), rows[n_documents:], theirs.astype(str)
    assert figures(ranked(*case)) == pytest.approx(by_scikit_learn(*case), abs=1e-12)


def test_a_case_worked_by_hand():
    documents, queries = np.array([[1.0, 0], [0, 2]]), np.array([[4.0, 3], [-3, -4]])
    found = ranked(documents, ["a", "b"], queries, ["b", "other"])
    assert found.results.tolist() == [[0, 1], [0, 1]]
    assert figures(found) == pytest.approx((1 / np.log2(3), 1, 0.8, 1))
    assert (found.kept_at(0.81), found.rejected_at(-0.7)) == (0, 0)


@pytest.mark.parametrize("scale", [1e20, 1e-22])
def test_the_lengths_of_the_rows_do_not_matter(scale):
    documents, ours, queries, theirs = topics(0)
    scaled = ranked(np.float32(documents * scale), ours, np.float32(queries * scale), theirs)
    assert figures(scaled) == pytest.approx(figures(ranked(*topics(0))), abs=1e-6)


def test_without_queries_out_of_scope_two_figures_are_undefined():
    documents, labels, _, _ = topics(0)
    found = ranked(documents, labels, documents, labels)
    assert np.isnan([found.auc, found.rejected, *auc_change(found, found)]).all()


def test_an_empty_label_matches_nothing():
    assert Judgements.of_labels(["", "a"], ["a", "", "b"]).in_scope.tolist() == [True, False, False]


def test_the_intervals_are_those_of_leaving_out_each_label_in_turn():
    before, after = topics(1, noise=1.5), topics(1, noise=1.2)
    labels = before[3]
    inside = np.isin(labels, before[1])

    def change_without(left_out):
        old, new = (
            by_scikit_learn(d, ours, q[~left_out], theirs[~left_out])[:2]
            for d, ours, q, theirs in (before, after)
        )
        return np.subtract(new, old)

    by_label = np.array([change_without(labels == label) for label in set(labels[inside])])
    by_other = np.array([change_without(labels == label) for label in set(labels[~inside])])
    variances = 11 * by_label.var(axis=0) + 2 * by_other.var(axis=0)
    means, halves = change_without(labels == ""), student.ppf(0.975, [11, 2]) * np.sqrt(variances)
    for change, mean, half in zip((ndcg_change, auc_change), means, halves, strict=True):
        found = change(ranked(*before), ranked(*after))
        assert found == pytest.approx((mean, mean - half, mean + half), abs=1e-6)


def test_copies_of_the_queries_do_not_narrow_the_interval():
    cases = topics(2, noise=1.5), topics(2, noise=1.2)
    copied = [(d, ours, np.tile(q, (9, 1)), np.tile(theirs, 9)) for d, ours, q, theirs in cases]
    once, repeated = (ndcg_change(*(ranked(*case) for case in each)) for each in (cases, copied))
    assert repeated == pytest.approx(once)


@pytest.mark.parametrize(
    ("ours", "theirs", "width", "message"),
    [
        (["a", "b"], ["A", "1"], 3, "No query has the label of any document.*“A” and “1”.*“a”"),
        (["", ""], ["a", "b"], 3, "The documents have no labels"),
        (["a", "b"], ["", ""], 3, "The queries have no labels"),
        (["a", "b"], ["a", "b"], 4, "documents have 3 dimensions and the queries have 4"),
    ],
)
def test_bad_input_is_refused_with_its_cause(ours, theirs, width, message):
    with pytest.raises(SIFError, match=message):
        ranked(np.ones((2, 3)), ours, np.ones((2, width)), theirs)
