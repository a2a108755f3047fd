import numpy as np
import pytest
from sklearn.preprocessing import normalize

from sif_core import SIF
from sif_core.store.examples import example
from tests.ui.driver import bars, charts, html, run, said, visit

TOPICS, CAPTIONS = example("topics").sentences, example("captions").sentences


def test_the_spectrum_and_shares_are_uncentred():
    x = SIF(n_components=0).fit_transform(CAPTIONS).astype(float)
    _, singular, directions = np.linalg.svd(x, full_matrices=False)
    app = visit("common_component", sentences="captions", view="size")
    assert list(bars(app, "spectrum").values()) == pytest.approx(
        singular[:10] ** 2 / (x**2).sum(), abs=1e-6
    )
    along = np.sort((normalize(x) @ directions[0]) ** 2)[::-1]
    assert charts(app)["along"]["data"][0]["y"] == pytest.approx(along, abs=1e-5)


def test_later_components_and_looking_a_word_up():
    model = SIF(n_components=3).fit(CAPTIONS)
    app = visit("common_component", sentences="captions", component=2)
    word, cosine = next(iter(bars(app, "nearest").items()))
    vector = SIF(weighting="none", n_components=0).fit_transform([word])
    assert cosine == pytest.approx(normalize(vector)[0] @ model.components_[2], abs=1e-5)
    assert f"{word} ranks 1 of" in said(run(app.text_input[0].set_value(word.upper())))
    assert "has no vector" in said(run(app.text_input[0].set_value("zorblax")))


@pytest.mark.parametrize(
    ("sentences", "verdict"), [("reviews", "is steady"), ("topics", "No: it depends")]
)
def test_the_verdict_follows_the_corpus(sentences, verdict):
    assert verdict in said(visit("common_component", view="trust", sentences=sentences))


def test_two_corpora():
    first, second = (
        SIF().fit(example(key).sentences).components_[0] for key in ("captions", "reviews")
    )
    angle = np.degrees(np.arccos(first @ second))
    assert f"{angle:.0f}° apart" in said(
        visit("common_component", view="corpora", sentences="captions")
    )


def test_what_removal_changed():
    before, after = (SIF(n_components=k).fit(TOPICS).similarity(TOPICS) for k in (0, 1))
    i, j = np.unravel_index((before - after).argmax(), before.shape)
    first_row = html(visit("common_component", view="changes")).split("<tr>")[2]
    assert TOPICS[i] in first_row and TOPICS[j] in first_row and f"{before[i, j]:.2f}" in first_row
