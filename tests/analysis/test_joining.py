"""Files as people hold them, joined into one table of judgements."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import cosine_similarity

from sif_core import SIF
from sif_core.analysis.joining import Chosen, join
from sif_core.analysis.retrieval import rank
from sif_core.readers.questions import Question
from sif_core.readers.tables.qrels import qrels_from
from sif_core.readers.tables.reader import read_table
from sif_core.readers.tables.sentences import read_sentences
from tests.analysis.test_judgements import by_trec_eval, scores_of

INPUTS = Path(__file__).with_name("search")
BEIR = f"{INPUTS}/qrels/corpus.jsonl --queries {INPUTS}/qrels/queries.jsonl"


def joined(documents, queries, qrels=None, **chosen):
    """The documents and queries are columns by their names, and the qrels a file's text."""
    first, second = (pd.DataFrame(x).to_csv(index=False).encode() for x in (documents, queries))
    judged = qrels and qrels_from(read_table(qrels.encode(), "qrels.txt", holds=None))
    asked = read_sentences(second, "q.csv", are_queries=True)
    return join(read_sentences(first, "d.csv"), asked, judged, Chosen(**chosen))


def grades(found):
    return [found.judgements.grades_of(at).tolist() for at in range(len(found.queries))]


def texts(kind, n):
    return [f"This is the {kind} with the number {i}." for i in range(n)]


@pytest.mark.parametrize(
    ("files", "before", "after"),
    [
        ("qrels/corpus.jsonl qrels/queries.jsonl qrels/qrels.tsv", 0.931, 0.946),
        ("id-join/documents.csv id-join/queries.csv", 0.948, 0.954),
        ("label-case/documents.csv label-case/queries.csv", 0.948, 0.954),
        ("several/documents.csv several/queries.csv", 0.928, 0.939),
        ("multi-label/documents.csv multi-label/queries.csv", 0.827, 0.756),
        ("judgements/documents.csv judgements/queries.csv", 0.856, 0.880),
        ("faq/documents.csv faq/queries.csv", 0.931, 0.946),
        ("faq/faq.csv faq/faq.csv", 0.931, 0.946),
        ("title/corpus.jsonl title/queries.csv", 0.938, 0.938),
        ("self/documents.csv self/queries.csv", 0.695, 0.724),
        ("duplicates/documents.csv duplicates/queries.csv", 0.750, 0.766),
    ],
)
def test_each_way_of_holding_a_search(command, files, before, after):
    flags = zip(("", "--queries", "--qrels"), files.split(), strict=False)
    line = " ".join(f"{flag} {INPUTS / name}" for flag, name in flags)
    found = json.loads(command(f"report {line} --json").out)["search"]
    assert found["ndcg_at_10"] == pytest.approx({"before": before, "after": after}, abs=6e-4)
    assert found["auc"]["before"] is None and found["threshold"]["before"] < 0.99


def five_forms(relevant):
    """The same judgements, as the arguments of `joined`."""
    m, n = relevant.shape
    asked, answers, ids = texts("question", m), texts("answer", n), [f"d{i}" for i in range(n)]
    pairs, documents = np.argwhere(relevant), {"doc_id": ids, "text": answers}
    trec = "".join(f"q{q} 0 d{d} 1\n" for q, d in pairs)
    yield documents, {"id": [f"q{i}" for i in range(m)], "text": asked}, trec
    cells = [";".join(ids[d] for d in np.flatnonzero(row)) for row in relevant]
    yield documents, {"query": asked, "relevant_docs": cells}
    every = {
        "query": np.repeat(asked, n),
        "doc_id": ids * m,
        "relevance": relevant.ravel().astype(int),
    }
    yield documents, every
    tags = ["|".join(f"tag{q}" for q in np.flatnonzero(column)) for column in relevant.T]
    yield {"text": answers, "label": tags}, {"query": asked, "label": [f"tag{q}" for q in range(m)]}
    sheet = {"question": [asked[q] for q, _ in pairs], "answer": [answers[d] for _, d in pairs]}
    yield {"text": answers}, sheet


@given(st.integers(0, 9999), st.integers(12, 30), st.integers(3, 8))
def test_five_forms_of_one_set_of_judgements_give_trec_evals_scores(seed, n, m):
    random = np.random.default_rng(seed)
    documents, queries = random.normal(size=(n, 6)), random.normal(size=(m, 6))
    relevant = (random.random((m, n)) < 0.15) | np.eye(m, n, dtype=bool)
    expected = by_trec_eval(cosine_similarity(queries, documents), relevant)
    for form in five_forms(relevant):
        found = rank(documents, queries, joined(*form).judgements)
        assert scores_of(found) == pytest.approx(expected, abs=1e-6), form


DOCUMENTS = {
    "id": ["1", "2", "3", "4"],
    "text": texts("document", 4),
    "topic": ["aa", "aa", "bb", "bb"],
}


def test_a_querys_own_id_is_never_a_documents():
    queries = {"id": ["4", "3"], "query": texts("query", 2), "topic": ["aa", "bb"]}
    assert grades(joined(DOCUMENTS, queries)) == [[1, 1, 0, 0], [0, 0, 1, 1]]
    assert grades(joined(DOCUMENTS, queries | {"gold_id": ["2", "1"]})) == [
        [0, 1, 0, 0],
        [1, 0, 0, 0],
    ]


def test_two_plausible_joins_are_asked_about_and_either_answer_settles_it():
    documents = DOCUMENTS | {"category": ["red", "blue", "red", "blue"]}
    queries = {"query": texts("query", 2), "topic": ["aa", "bb"], "category": ["red", "red"]}
    with pytest.raises(Question, match="--label category --query-label category") as asked:
        joined(documents, queries)
    found = [grades(joined(documents, queries, **each.options))[0] for each in asked.value.answers]
    assert sorted(found) == [[1, 0, 1, 0], [1, 1, 0, 0]]


def test_grades_of_zero_are_out_of_scope_and_a_query_without_any_is_unjudged():
    queries = {"_id": ["1", "2", "3"], "text": texts("query", 3)}
    found = joined(DOCUMENTS, queries, "query-id\tcorpus-id\tscore\n1\t2\t2\n1\t9\t1\n2\t1\t0\n")
    assert grades(found) == [[0, 2, 0, 0], [0] * 4, [0] * 4]
    assert found.judgements.counts == {"in_scope": 1, "out_of_scope": 1, "unjudged": 1}
    assert "missing query or document in 1 row" in found.judgements.method


def test_a_document_in_chunks_scores_as_its_best_one():
    random = np.random.default_rng(0)
    owners, x, y = random.permutation(np.arange(60) % 20), *random.normal(size=(2, 60, 5))
    documents = {"doc_id": [f"d{i}" for i in owners], "text": texts("chunk", 60)}
    found = joined(
        documents, {"query": texts("query", 60), "doc_id": [f"d{i % 20}" for i in range(60)]}
    )
    ranking, cosines = rank(x, y, found.judgements), cosine_similarity(y, x)
    best = np.column_stack([cosines[:, owners == d].max(axis=1) for d in range(20)])
    assert scores_of(ranking) == pytest.approx(by_trec_eval(best, np.tile(np.eye(20), (3, 1))))
    assert np.take_along_axis(cosines, ranking.results, 1) == pytest.approx(
        ranking.cosines, abs=1e-6
    )


def test_a_title_goes_before_the_text_unless_the_column_was_named():
    documents = DOCUMENTS | {"Title": ["Cats", "", "Dogs", "Fish"]}
    queries = {"query": texts("query", 2), "topic": ["aa", "bb"]}
    first, second = DOCUMENTS["text"][:2]
    assert joined(documents, queries).documents.sentences[:2] == [f"Cats {first}", second]
    assert joined(documents, queries, keeps_text=True).documents.sentences[0] == first


@pytest.mark.parametrize(
    ("qrels", "said"),
    [
        (
            "query-id\tcorpus-id\tscore\n1\tdoc7\t1\n2\tdoc8\t1\n",
            "document ids of bad.tsv, such as “doc7”",
        ),
        ("q1\t0\t1\t1\nq2\t0\t2\t1\n", "match nothing in queries.jsonl"),
        (
            "query-id\tcorpus-id\tscore\n1\t1\t1\n2\t2\thigh\n",
            "row 3 of bad.tsv is 'high', which is not a number",
        ),
        ("1\t1\n2\t2\n", "not a file of judgements"),
    ],
)
def test_bad_judgements_are_refused_and_nothing_is_written(command, qrels, said):
    Path("bad.tsv").write_text(qrels)
    assert said in command.refusal(f"report {BEIR} --qrels bad.tsv --out r.html --save-fit f.sif")
    assert [path.name for path in Path().iterdir()] == ["bad.tsv"]


@pytest.mark.parametrize("name", ["qrels.tsv", "qrels.jsonl", "qrels.txt"])
def test_judgements_given_as_the_queries(command, name):
    table = pd.read_csv(INPUTS / "qrels/qrels.tsv", sep="\t")
    table.to_csv("qrels.tsv", sep="\t", index=False)
    table.to_json("qrels.jsonl", orient="records", lines=True)
    Path("qrels.txt").write_text("".join(f"{q} 0 {d} {g}\n" for q, d, g in table.to_numpy()))
    assert "holds judgements" in command.refusal(
        f"report {INPUTS}/qrels/corpus.jsonl --queries {name}"
    )
    found = json.loads(command(f"report {BEIR} --qrels {name} --json").out)["search"]
    assert found["ndcg_at_10"]["after"] == pytest.approx(0.946, abs=6e-4)


def test_each_sides_own_fit_can_be_saved_and_applied(command):
    command(
        f"report {BEIR} --qrels {INPUTS}/qrels/qrels.tsv --save-fit d.sif --save-query-fit q.sif"
    )
    for name, file in (("d.sif", "corpus"), ("q.sif", "queries")):
        own = pd.read_json(INPUTS / f"qrels/{file}.jsonl", lines=True)["text"]
        expected = SIF(c0_from="sentences").fit_transform(own)
        assert SIF.load(name).transform(own) == pytest.approx(expected, abs=1e-5)


def test_a_spreadsheets_way_of_writing_spaces_and_numbers_changes_nothing():
    queries = {
        "query": ["a lost card", "a lost\xa0card"],
        "doc_id": ["1", "2"],
        "relevance": ["2E+00", "0,5"],
    }
    assert grades(joined(DOCUMENTS, queries)) == [[2, 0.5, 0, 0]]


LABELLED = {"query": texts("query", 4), "topic": ["bb", "aa", "xx", "yy"]}
BY_TOPIC = [[0, 0, 1, 1], [1, 1, 0, 0], [0] * 4, [0] * 4]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("", range(4)),
        ("no", range(1, 5)),
        ("n", [7, 9, 8, 3]),
        ("created_at", [f"2020-01-0{day}" for day in range(1, 5)]),
        ("lang", ["en", "de", "en", "de"]),
    ],
)
def test_another_column_of_both_files_does_not_beat_their_labels(name, cells):
    assert grades(joined({name: cells} | DOCUMENTS, {name: cells} | LABELLED)) == BY_TOPIC


def test_numbers_that_may_be_anyones_ids_are_not_taken_for_the_documents():
    with pytest.raises(Question, match="user_id"):
        joined(DOCUMENTS, LABELLED | {"user_id": [2, 1, 4, 3]})
    documents = {"id": range(1, 5), "text": texts("document", 4), "category_id": [1, 1, 2, 2]}
    assert (
        grades(joined(documents, {"query": texts("query", 4), "category_id": [2, 1, 8, 9]}))
        == BY_TOPIC
    )
    assert grades(joined(documents, {"query": texts("query", 2), "faq_id": [3, 1]}))[0] == [
        0,
        0,
        1,
        0,
    ]
    with pytest.raises(ValueError, match="“id” is taken to be their own"):
        joined(documents, {"id": [1, 2], "query": texts("query", 2)})


@pytest.mark.parametrize("name", ["rating", "is_correct", "doc_relevance", "label", "grade"])
@pytest.mark.parametrize("cells", [[1, 0, 0, 1], [True, False, False, True]])
def test_a_row_that_is_judged_not_relevant_is_not_relevant(name, cells):
    queries = {
        "query": ["如何重置密码", "如何重置密码", "refund", "refund"],
        "doc_id": [1, 2, 1, 2],
        name: cells,
    }
    assert grades(joined(DOCUMENTS, queries)) == [[1, 0, 0, 0], [0, 1, 0, 0]]


@pytest.mark.parametrize(
    "qrels",
    [
        "product_id,query_id,relevance\n3,1,1\n4,2,1\n",
        "query_id,item_id,relevance,annotator\n1,3,1,x\n2,4,1,y\n",
    ],
)
def test_a_column_of_judgements_with_an_unknown_name_gets_the_remaining_role(qrels):
    assert grades(joined(DOCUMENTS, {"id": [1, 2], "text": texts("query", 2)}, qrels)) == [
        [0, 0, 1, 0],
        [0, 0, 0, 1],
    ]


def test_ids_that_no_document_has_are_named():
    found = joined(DOCUMENTS, {"query": texts("query", 3), "doc_id": ["1", "3 99", "77"]})
    assert grades(found)[1] == [0, 0, 1, 0] and "No document has “77”" in found.judgements.method
