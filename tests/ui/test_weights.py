import numpy as np
import pytest

from sif_core import word_lists
from sif_core.analysis.explain import words_of
from sif_core.method.settings import Settings
from sif_core.pipeline import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_ui.features.weights.view import idf_remark, shares_remark
from sif_ui.widgets.words import weights_remark
from tests.tables import result_of, table_of
from tests.ui.driver import charts, html, said, tables, visit


def remark(which, sentence, key="topics", **settings):
    result = Result.of(example(key), builtin_vectors(), "en", Settings(**settings))
    words = words_of(sentence, result.fit)
    text = which(result, words) if which is idf_remark else which(words)
    return text.replace("` ", "").replace(" `", "")


def test_weights_tell_no_vector_from_no_count():
    app = visit("weights", query="This dog and this zorblax", frequencies="corpus")
    table = tables(app)[0].set_index("Word")
    assert table["Note"].to_dict() == {
        "this": "no count",
        "dog": "",
        "and": "no count",
        "zorblax": "no vector",
    }
    assert table.loc["dog", "p(w)"] == pytest.approx(2 / 108)
    assert table.loc["dog", "Weight"] == pytest.approx(0.001 / (0.001 + 2 / 108))
    assert table.loc["dog", "IDF"] == pytest.approx(np.log(13 / 3))
    assert table["Share"].sum() == pytest.approx(100)
    assert charts(app)["weights"]["data"][0]["text"][-1] == "no vector"


def test_a_small_weight_is_not_shown_as_zero():
    app = visit("weights", query="the giraffe", a=1e-5)  # 1e-5 / (1e-5 + 0.0537)
    assert charts(app)["weights"]["data"][0]["text"][0] == "1.9e-4"
    assert "the lightest is the (1.9e-4)" in said(app)
    assert ">1.86e-4</td>" in html(app)


def test_idf_is_explained_just_when_it_takes_a_common_word_for_rare():
    told = remark(idf_remark, "a dog and a giraffe")
    assert "common word and for a rare one, because none of them has it" in told
    assert "rare one" not in remark(idf_remark, "a dog is a giraffe")
    assert "rare one" not in remark(idf_remark, "a dog and a giraffe", "captions")
    own = Result.of(example("reviews"), builtin_vectors(), "corpus")  # IDF and p(w) agree
    assert "rare one" not in idf_remark(own, words_of("never again", own.fit))
    empty = result_of([])
    assert idf_remark(empty, words_of("cat", empty.fit)).startswith("There is no sentence")


def test_tied_weights_are_all_named():
    told = remark(weights_remark, "a dog")
    assert told.startswith("The heaviest is dog (0.89), and the lightest is a (0.04)")
    tied = remark(weights_remark, "this giraffe is a dog", weighting="tfidf")
    assert tied.startswith("The heaviest are this giraffe (2.56)")  # log 13: in no sentence
    assert remark(weights_remark, "a dog", weighting="none") == "Every word has weight 1.00."
    assert remark(weights_remark, "dog qqq").startswith("The one word with a vector has")


def test_shares_are_said_to_add_up_only_with_the_means():
    assert remark(shares_remark, "a dog").endswith("The shares add up to 100%.")
    assert remark(shares_remark, "dog") == "dog supplies 100% of the finished vector."
    result = Result.of(example("topics"), builtin_vectors(), "en", Settings(removal="abtt"))
    words = words_of("a dog", result.fit)
    rest = 100 * words.offset @ words.embedding / (words.embedding @ words.embedding)
    assert abs(rest) > 1
    assert f"mean supplies {rest:.0f}%".replace("-", "−") in shares_remark(words)


def test_no_word_is_singled_out_when_the_shares_are_alike():
    vectors = table_of("a", "b")
    vectors.matrix[:] = np.eye(2, 8)
    words = words_of("a b", result_of(["a b"], vectors, weighting="none", n_components=0).fit)
    assert shares_remark(words).startswith("Each word supplies about 50%")


def test_the_words_listed_near_c0_are_common_enough_to_know(glove):
    for key in ("topics", "reviews", "negation"):
        result = Result.of(example(key), glove)
        rows = [glove.find(word) for word, _ in word_lists.nearest_words(result, 30)]
        assert result.p[rows].min() > 5e-7
        assert not any("/" in glove.words[row] for row in rows)
