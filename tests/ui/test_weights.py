import numpy as np
import pytest

from sif_core.analysis.explain import words_of
from sif_core.method.settings import Settings
from sif_core.method.weights import WEIGHTINGS
from sif_core.pipeline import word_lists
from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_ui.features.weights.view import share_findings
from sif_ui.widgets.words import weights_remark
from tests.ui.driver import bars, drag_data, figures, html, said, tables, visit


def taken_apart(sentence, key="topics", frequencies="en", **settings):
    result = Result.of(example(key), builtin_vectors(), frequencies, Settings(**settings))
    return result, words_of(sentence, result.fit)


def remark(sentence, **settings):
    return weights_remark(taken_apart(sentence, **settings)[1]).replace("` ", "").replace(" `", "")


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
    assert "zorblax</span><b>–</b><small>no vector" in html(app) and "and<em>no count" in html(app)


def test_a_small_weight_is_not_shown_as_zero():
    app = visit("weights", query="the giraffe", a=1e-5)  # 1e-5 / (1e-5 + 0.0537)
    assert "the</span><b>1.9e-4</b>" in html(app)
    assert "from 1.9e-4 for the" in said(app)
    assert ">1.86e-4</td>" in html(app)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_a_word_has_one_weight_on_its_bar_and_on_the_curve(weighting):
    app = visit("weights", query="a good puppy", weighting=weighting)
    curve, drawn = figures(app)["curve"]["content"], bars(app, "weights")
    p = np.array([word["p"] for word in curve["words"]])
    on_sifs_curve = curve["a"] / (curve["a"] + p)
    dots = [word.get("weight", y) for word, y in zip(curve["words"], on_sifs_curve, strict=True)]
    assert [word["word"] for word in curve["words"]] == list(drawn)
    assert dots == pytest.approx(list(drawn.values()), abs=1e-6)
    lines = {each["name"]: np.interp(p, *np.array(each["points"]).T) for each in curve["others"]}
    lines["SIF"] = on_sifs_curve
    passing = [name for name, line in lines.items() if np.allclose(line, dots, atol=0.02)]
    expected = {"sif": ["SIF"], "word2vec": ["word2vec"], "usif": ["uSIF's weights"]}
    assert passing == expected.get(weighting, [])


@pytest.mark.parametrize("settings", [{}, {"removal": "whiten", "sentences": "reviews"}])
def test_the_bars_that_a_drag_shows_are_those_that_python_draws_on_release(settings):
    ahead = drag_data(visit("weights", **settings))
    for a in (1e-5, 0.1):
        assert ahead["drawings"][ahead["stops"].index(a)] in html(visit("weights", a=a, **settings))


def test_tied_weights_are_all_named():
    assert remark("a dog") == "The weights run from 0.04 for a to 0.89 for dog."
    tied = remark("this giraffe is a dog", weighting="tfidf")
    assert tied.endswith("to 2.56 for this giraffe.")  # log 13: they are in no sentence
    assert remark("a dog", weighting="none") == "Every word has weight 1.00."
    assert remark("dog qqq").startswith("The only word with a vector has")


def test_the_means_share_is_named_only_if_it_is_subtracted():
    (alone,) = share_findings(taken_apart("dog")[1])
    assert alone.values["percent"] == pytest.approx(100)
    _, words = taken_apart("a dog", removal="abtt")
    rest = 100 * words.offset @ words.embedding / (words.embedding @ words.embedding)
    assert abs(rest) > 1
    assert f"supplies {rest:.0f}%".replace("-", "−") in str(share_findings(words)[1])


def test_the_words_listed_near_c0_are_common_enough_to_know(glove):
    for key in ("topics", "reviews", "negation"):
        result = Result.of(example(key), glove)
        rows = [glove.find(word) for word, _ in word_lists.nearest_words(result, 30)]
        assert result.p[rows].min() > 5e-7
        assert not any("/" in glove.words[row] for row in rows)
