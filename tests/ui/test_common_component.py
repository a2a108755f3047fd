import json
import re

import numpy as np
import pytest
from sklearn.preprocessing import normalize
from streamlit.testing.v1 import AppTest

from sif_core import SIF, diagnose
from sif_core.store.examples import example
from tests.conftest import ROOT
from tests.synthetic import hurt
from tests.ui.driver import (
    bars,
    charts,
    click,
    csv,
    go_to,
    html,
    run,
    said,
    tables,
    upload,
    visit,
    widget,
)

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
    ("query", "verdict"),
    [
        ({}, "No: it depends"),
        ({"sentences": "stopwords"}, "The c₀ in use is the language's"),
    ],
)
def test_the_verdict_is_on_the_c0_in_use(query, verdict):
    assert verdict in said(visit("common_component", view="size", **query))


@pytest.mark.parametrize("c0_from", ["language", "sentences"])
def test_the_chart_of_trust_shows_the_cosine_in_the_verdict(c0_from):
    app = visit("common_component", view="size", c0_from=c0_from)
    *_, star = charts(app)["stability"]["data"]
    own, language = (SIF(c0_from=c).fit(TOPICS).components_[0] for c in ("sentences", "language"))
    assert re.search(rf"cosine (of )?{star['y'][0]:.3f}", said(app))
    assert (star["y"] == pytest.approx([own @ language], abs=1e-5)) == (c0_from == "language")


def test_there_are_four_views():
    app = visit("common_component", view="words")
    assert len(widget(app, "button_group", "View").options) == 4
    assert "c₀ is mostly syntax" in said(app) and {"coordinates", "length"} <= charts(app).keys()


def test_a_later_component_changes_every_chart_and_sentence_and_has_two_named_ends():
    first, app = (visit("common_component", sentences="reviews", component=k) for k in (0, 1))
    headline = app.info[0].value
    assert "c₁ runs from" in headline
    assert all(f"“{next(iter(bars(app, end)))}”" in headline for end in ("nearest", "farthest"))
    names = [each.key[4:] for each in app.main.get("download_button")]
    assert len(names) == 6 and not any(csv(app, name).equals(csv(first, name)) for name in names)
    assert "c₀" not in said(app.main).replace(app.title[0].value, "").replace(
        app.caption[0].value, ""
    )


def test_any_labels_c0_can_be_read():
    rows = [f"{s}\tgroup {i % 60}" for i, s in enumerate(CAPTIONS)]
    app = upload(visit("your_data"), "many.tsv", "\n".join(["sentence\tlabel", *rows]))
    assert len(tables(show(go_to(app, "common_component"), "corpora"))[0]) == 50
    run(widget(app, "selectbox", "Add a label").set_value("group 59"))
    label, words, _ = tables(app)[0].iloc[0]
    assert label == "group 59"
    assert (
        words.split(", ")[0]
        == SIF(c0_from="sentences", n_components=0).fit(CAPTIONS[59::60]).nearest_words(1)[0][0]
    )


def test_one_topic_is_warned_of_and_one_click_answers_it():
    text = (ROOT / "tests/analysis/one-topic-10.txt").read_text(encoding="utf-8")
    app = visit("common_component", text=text, view="size", c0_from="sentences")
    assert "has taken the topic" in said(app) and "and −0.08 after" in said(app)
    click(app, "Use the language's c₀")
    assert not app.warning and "and 0.80 after" in said(app)


def show(app, view):
    app.query_params["view"] = view
    return run(app.switch_page("pages/common_component.py"))


def test_the_scores_are_the_reports_whether_or_not_removal_is_on():
    report = SIF(n_components=2).fit(TOPICS).diagnose(TOPICS, example("topics").labels)
    app = visit("common_component", view="changes", remove=0, components=2)
    assert list(bars(app, "scores-precision").values()) == pytest.approx(
        report.scores["score"].tolist()
    )
    assert charts(app)["components-precision"]["data"][0]["y"] == pytest.approx(
        report.components["change"].tolist()
    )
    assert tables(app)[0]["WR"].tolist() == report.labels["WR"].tolist()
    assert report.to_dict()["findings"]["helps"]["detail"] in said(app)


def test_what_removal_changed():
    before, after = (SIF(n_components=k).fit(TOPICS).similarity(TOPICS) for k in (0, 1))
    i, j = np.unravel_index((before - after).argmax(), before.shape)
    first_row = tables(visit("common_component", view="changes"))[1].iloc[0].tolist()
    assert set(first_row[:2]) == {TOPICS[i], TOPICS[j]}
    assert first_row[2] == pytest.approx(before[i, j], abs=1e-5)


def test_repeated_answers_give_distinct_pairs():
    text = "\n".join([*["Yes.", "yes", "No.", "no!"] * 5, "Maybe so.", "A dog", "Rain", "Prices"])
    app = visit("common_component", text=text, view="changes")
    tables = "".join(html(app).split("</table>")[:2])
    pairs = re.findall(r"<tr><td><bdi>(\w+).*?<bdi>(\w+)", tables)
    assert len(pairs) > 3
    assert len({frozenset(map(str.lower, pair)) for pair in pairs}) == len(pairs)
    assert "Scores need labels" in said(app)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_every_view_works_on_uploaded_embeddings():
    x, y = hurt(n=60)
    rows = (json.dumps({"vector": list(v), "label": "ab"[n]}) for v, n in zip(x, y, strict=True))
    app = visit("your_data")
    run(app.file_uploader[0].set_value(("x.jsonl", "\n".join(rows).encode(), "text/plain")))
    go_to(app, "common_component")
    assert "With the sentences' text" in said(app) and "Row " in html(app)
    findings = diagnose(x, labels=["ab"[n] for n in y]).to_dict()["findings"]
    assert findings["helps"]["headline"] == "Removal hurts."
    views = {"helps": "changes", "labels": "corpora", "identity": "words", "trust": "size"}
    for name, finding in sorted(findings.items()):
        assert f"{finding['headline']} {finding['detail']}".strip() in said(
            show(app, views.get(name, name))
        )


@pytest.mark.parametrize(("sentence", "captions"), [("A dog barks.", 0), ("A zorblax barks.", 1)])
def test_only_a_skipped_word_brings_the_legend_of_struck_words(sentence, captions):
    def page(sentence):
        from sif_core.pipeline.result import Result
        from sif_core.store.builtin import builtin_vectors
        from sif_ui.features.common_component.answers import sentence_table

        result = Result.of([sentence], builtin_vectors())
        sentence_table(result, ("Document", "Label"), [(0, "<delivery>")])

    assert (
        len(run(AppTest.from_function(page, args=(sentence,), default_timeout=60)).caption)
        == captions
    )
