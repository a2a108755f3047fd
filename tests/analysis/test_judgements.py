"""One table of judgements: how it is filled, how it is scored, and when a verdict is given."""

from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest
import pytrec_eval
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import ndcg_score
from sklearn.metrics.pairwise import cosine_similarity

from sif_core import SIF, diagnose
from sif_core.analysis.decision import decide
from sif_core.analysis.judgements import Judgements
from sif_core.analysis.retrieval import SCORES, auc_change, beats_chance, ndcg_change, rank
from sif_core.analysis.search import Search
from sif_core.base.errors import SIFError
from sif_core.store.examples import example
from tests.analysis.test_retrieval import ranked, topics
from tests.synthetic import labelled_result, search_case


def table_of(grades):
    queries, documents = np.indices(np.shape(grades)).reshape(2, -1)
    return pd.DataFrame({"query": queries, "document": documents, "grade": np.ravel(grades)})


def scores_of(ranking):
    return [ranking.figures()[key] for key in SCORES]


def by_trec_eval(cosines, grades):
    qrels = {
        str(q): {str(d): int(g) for d, g in enumerate(row)}
        for q, row in enumerate(grades)
        if row.any()
    }
    run = {
        q: {str(d): float(cosines[int(q), d]) for d in np.argsort(-cosines[int(q)])[:10]}
        for q in qrels
    }
    measures = ("ndcg_cut_10", "P_1", "recip_rank", "recall_10")
    found = pytrec_eval.RelevanceEvaluator(qrels, measures).evaluate(run).values()
    return [np.mean([each[measure] for each in found]) for measure in measures]


@given(st.integers(0, 999), st.integers(1, 40), st.integers(1, 12), st.integers(1, 3))
def test_the_scores_are_trec_evals_from_a_table_and_from_cells_of_ids(seed, n, m, best):
    random = np.random.default_rng(seed)
    documents, queries = random.normal(size=(n, 6)), random.normal(size=(m, 6))
    grades = random.integers(1, best + 1, (m, n)) * (random.random((m, n)) < 0.2)
    grades[0, 0] = 1
    cosines = cosine_similarity(queries, documents)
    table = table_of(grades).sample(frac=1, random_state=seed)
    found = rank(documents, queries, Judgements.of_table(table, m, n))
    assert scores_of(found) == pytest.approx(by_trec_eval(cosines, grades), abs=1e-6)
    cells = [";".join(f"D{d}" for d in np.flatnonzero(row)) for row in grades]
    by_ids = ranked(documents, [f"d{d}" for d in range(n)], queries, cells)
    assert scores_of(by_ids) == pytest.approx(by_trec_eval(cosines, grades.clip(0, 1)), abs=1e-6)
    assert by_ids.judgements.counts == found.judgements.counts


@pytest.mark.parametrize("first", [0, 2, 8])
def test_each_score_of_a_tie_is_its_mean_over_every_order(first):
    angles = np.array([*np.arange(first), *[20] * 4, 30, 31, 32]) / 30
    grades = np.array([[0] * first + [2, 0, 1, 0] + [0, 1, 0]])
    documents = np.column_stack([np.cos(angles), np.sin(angles)])
    found = rank(documents, np.eye(2)[:1], Judgements.of_table(table_of(grades), 1, len(angles)))
    orders = []
    for order in permutations(range(4)):
        cosines = np.cos(angles)
        cosines[first : first + 4] += np.array(order) * 1e-4
        orders.append(by_trec_eval(cosines[None], grades))
    assert scores_of(found) == pytest.approx(np.mean(orders, axis=0))


@pytest.mark.parametrize(
    ("documents", "query", "relevant"),
    [
        (["Straße", "b"], "STRASSE", [0]),
        (["aB", "Ab"], "Ab", [1]),
        (["a", "b", "c"], "['a', 'c']", [0, 2]),
        (["d1", "d2", "d3"], "d1 d3", [0, 2]),
        (["1", "2", "3"], "1.0, 3, 9", [0, 2]),
        (["cats | dogs", "dogs", "fish"], "Dogs", [0, 1]),
        (["Smith, John", "Smith, Jane"], "Smith, Jane", [1]),
        (["home, garden", "garden"], "home, garden", [0]),
        (["lost card", "card", "lost"], "lost card", [0]),
        (["card", "b"], "lost card", []),
    ],
)
def test_a_cell_is_split_only_if_its_parts_are_labels_of_the_other_side(documents, query, relevant):
    found = Judgements.of_labels([*documents, "other"], [query, "other"])
    assert np.flatnonzero(found.grades_of(0)).tolist() == relevant


def test_copies_tie_whatever_rounding_does_to_them():
    random = np.random.default_rng(0)
    x = np.tile(random.normal(1, 1, (37, 101)).astype(np.float32), (3, 1))
    queries, grades = x[:37] + random.normal(0, 0.1, (37, 101)), np.eye(37, 111)
    found = diagnose(x, queries=queries, judgements=table_of(grades)).search
    assert found["top_1"].tolist() == pytest.approx([1 / 3] * 4)
    assert found["mrr_at_10"].tolist() == pytest.approx([11 / 18] * 4)


def test_a_document_without_a_vector_is_never_found():
    documents, queries = np.array([[0.0, 0], [1, 0], [0, 1]]), -np.array([[3.0, 4], [4, 3]])
    found = ranked(documents, "abc", queries, "ac")
    assert found.scores.tolist() == [[0] * 4, [1] * 4] and found.results[0].tolist() == [1, 2, 0]
    assert np.isnan(found.cosines[:, 2]).all() and found.best_in_scope == pytest.approx(
        [-0.6, -0.6]
    )


def test_a_query_does_not_find_itself_and_is_unjudged_if_nothing_else_is_relevant():
    texts, labels = example("topics").sentences, [*example("topics").labels[:11], "alone"]
    model = SIF().fit(texts)
    found = model.diagnose(texts, labels, queries=texts, query_labels=labels).to_dict()["search"]
    others = ~np.eye(12, dtype=bool)
    grades, cosines = (
        x[others].reshape(12, 11)[:11]
        for x in (np.equal.outer(labels, labels), model.similarity(texts))
    )
    assert found["ndcg_at_10"]["after"] == pytest.approx(ndcg_score(grades, cosines, k=10))
    assert found["queries"] == {"in_scope": 11, "out_of_scope": 0, "unjudged": 1}
    with pytest.raises(SIFError, match="may not find itself"):
        model.diagnose(texts, queries=texts, judgements=table_of(np.eye(12)))


def test_a_query_that_the_judgements_do_not_mention_is_left_out():
    documents, labels, queries, asked = search_case()
    table = table_of(np.equal.outer(asked, labels)).query("query >= 7")
    found = diagnose(documents, queries=queries, judgements=table).to_dict()
    expected = diagnose(documents, None, labels, queries=queries[7:], query_labels=asked[7:])
    for key, sides in expected.to_dict()["search"].items():
        assert found["search"][key] == pytest.approx(
            sides | {"unjudged": 7} if key == "queries" else sides
        )
    assert "out of scope, 7 unjudged." in found["findings"]["search"]["detail"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"grade": [1, "high"]}, "grade in row 1 .* 'high', which is not a number"),
        ({"grade": [1, None]}, "not a number"),
        ({"query": ["q1", "q2"]}, "Give row numbers from 0"),
        ({"document": [0, 3]}, "document 3, which matches no row"),
        ({"query": [0, -1]}, "query -1, which matches no row"),
        ({"grade": [0, -1]}, "No judgement has a grade above 0"),
        ({"grade": [1]}, "differ in length"),
    ],
)
def test_bad_judgements_are_refused_with_the_cause(change, said):
    table = {"query": [0, 1], "document": [0, 1], "grade": [1, 2]} | change
    with pytest.raises(SIFError, match=said):
        diagnose(np.eye(3), queries=np.eye(3), judgements=table)
    with pytest.raises(SIFError, match="no column 'query'"):
        diagnose(np.eye(3), queries=np.eye(3), judgements=np.eye(3))


@pytest.mark.parametrize(("added", "kind"), list(product([30, 1000], [np.float32, np.float64])))
def test_a_large_constant_in_every_coordinate_does_not_round_the_ranking_away(added, kind):
    documents, ours, queries, theirs = topics(0, n_labels=40)
    documents, queries = ((x + added).astype(kind) for x in (documents, queries))
    found = diagnose(documents, None, ours, queries=queries, query_labels=theirs).search
    x, y, relevant = np.float64(documents), np.float64(queries), np.equal.outer(theirs, ours)
    u, inside = np.linalg.svd(x, full_matrices=False)[2][0], relevant.any(axis=1)
    for side, amount in (("before", 0), ("after", 1)):
        cosines = cosine_similarity(*(z - amount * np.outer(z @ u, u) for z in (y, x)))[inside]
        assert found.ndcg_at_10[side] == pytest.approx(
            ndcg_score(relevant[inside], cosines, k=10), abs=5e-4
        )
        assert found.threshold[side] == pytest.approx(
            np.quantile(cosines.max(axis=1), 0.1), abs=1e-3
        )


@pytest.mark.parametrize("fault", ["sorted again", "another model"])
def test_a_search_at_chance_is_called_that_and_gets_no_threshold(fault):
    documents, ours, queries, theirs = topics(0, n_labels=40)
    random = np.random.default_rng(0)
    turned = queries @ np.linalg.qr(random.normal(size=(16, 16)))[0]
    broken = random.permutation(queries) if fault == "sorted again" else turned
    for x, is_at_chance in ((broken, True), (queries, False)):
        found = diagnose(documents, None, ours, queries=x, query_labels=theirs).to_dict()[
            "findings"
        ]
        assert (
            (found["search"]["code"] == "at_chance") == is_at_chance == ("threshold" not in found)
        )
        assert ("sorted again" in found["search"]["detail"]) == is_at_chance


def trial(seed, n_outside):
    """Two rankings that are equally good. Each moves all the queries of a topic together."""
    random = np.random.default_rng(seed)
    centres = random.normal(size=(15 + n_outside, 16))
    ours, theirs = np.arange(60) % 15, np.append(np.arange(90) % 15, 15 + np.arange(60) % n_outside)
    documents = centres[ours] + random.normal(size=(60, 16))
    for _ in range(2):
        moved = centres + 0.7 * random.normal(size=centres.shape)
        queries = moved[theirs] + 0.5 * random.normal(size=(150, 16))
        yield ranked(documents, ours.astype(str), queries, theirs.astype(str))


@pytest.mark.parametrize("n_outside", [5, 10, 60])
def test_where_nothing_changes_each_verdict_is_false_in_few_trials(n_outside):
    trials = [list(trial(seed, n_outside)) for seed in range(250)]
    for change in (ndcg_change, auc_change):
        assert np.mean([change(*pair).effect != 0 for pair in trials]) <= 0.08
    assert all(beats_chance(ranking) for pair in trials for ranking in pair)


def test_detection_gets_no_verdict_from_few_labels_out_of_scope():
    documents, labels, queries, asked = search_case()

    def codes(asked):
        search = Search(labelled_result(documents, labels), labelled_result(queries, asked).text)
        return " ".join(finding.code for finding in search.verdict())

    each_its_own = [f"none{i}" if label == "none" else label for i, label in enumerate(asked)]
    assert "few_groups_out_of_scope" in codes(asked) and "detects" not in codes(asked)
    assert "detects" in codes(each_its_own)


def test_each_half_is_scored_at_the_threshold_that_the_other_chose():
    documents, ours, queries, theirs = topics(3, noise=1.5)
    found, cosines = ranked(documents, ours, queries, theirs), cosine_similarity(queries, documents)
    best, is_right, halves = (
        cosines.max(axis=1),
        ours[cosines.argmax(axis=1)] == theirs,
        found.judgements.halves,
    )
    inside = np.isin(theirs, ours)
    assert not set(theirs[inside & (halves == 0)]) & set(theirs[inside & (halves == 1)])
    answered = best >= [np.percentile(best[inside & (halves != half)], 10) for half in halves]
    expected = [np.mean(answered & is_right), np.mean(answered & ~is_right), np.mean(~answered)]
    assert list(found.outcomes().values()) == pytest.approx(expected) and min(expected) > 0.05


def test_where_removal_does_nothing_it_is_seldom_recommended():
    """c₀ is an axis that only one document uses. The queries of a label share their noise."""

    def variant(seed):
        documents, ours, queries, theirs = topics(seed, 120, 90, n_labels=15)
        random = np.random.default_rng(seed)
        queries += random.normal(size=(18, 16))[theirs.astype(int)]
        documents, queries = (np.pad(x, ((0, 1), (0, 1))) for x in (documents, queries))
        documents[-1, -1], queries = 1000, queries[:-1]
        search = Search(
            labelled_result(documents, [*ours, "long"]), labelled_result(queries, theirs).text
        )
        return search.verdict()[0].code, decide(search).variant

    found = [variant(seed) for seed in range(60)]
    assert {code for code, _ in found} == {"no_difference"}
    assert np.mean([variant != "before" for _, variant in found]) <= 0.08
