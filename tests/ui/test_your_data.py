import numpy as np
import pytest

from sif_core import SIF
from sif_core.readers import bounds
from sif_core.store.examples import example
from sif_ui import exports
from tests.ui.driver import bars, click, cosines, go_to, run, said, upload, visit, widget

REVIEWS = example("reviews").sentences[:15]
SHEET = "Survey 2024\r\n\r\nid;comment;shop\r\n" + "".join(
    f'{i};"{text}";{"ab"[i % 2]}\r\n' for i, text in enumerate(REVIEWS)
)


def view(app, name):
    app.query_params["view"] = name
    return run(app)


def test_a_messy_sheet_is_previewed_and_drives_the_other_pages():
    app = upload(visit("your_data"), "survey.csv", SHEET.encode("utf-16"))
    assert app.dataframe[0].value["Sentence"].tolist() == REVIEWS
    assert app.dataframe[0].value["Label"].tolist()[:2] == ["a", "b"]
    nearest = bars(go_to(app, "common_component"), "nearest")
    assert nearest == pytest.approx(dict(SIF().fit(REVIEWS).nearest_words(12)), abs=1e-6)


def test_the_columns_can_be_changed_after_leaving_the_page():
    app = go_to(go_to(upload(visit("your_data"), "survey.csv", SHEET), "map"), "your_data")
    run(widget(app, "selectbox", "Label column").set_value(""))
    run(widget(app, "selectbox", "Text column").set_value("shop"))
    assert app.dataframe[0].value.to_dict("list") == {"Sentence": [*"ab" * 7, "a"]}


def test_prose_is_split():
    app = upload(visit("your_data"), "essay.txt", "It rained. We stayed\nin. Tea cost 3.5 euros.")
    run(widget(app, "checkbox", "Running prose").check())
    assert app.dataframe[0].value["Sentence"].tolist() == [
        "It rained.",
        "We stayed in.",
        "Tea cost 3.5 euros.",
    ]


def test_a_bad_file_is_named_and_loses_nothing(monkeypatch):
    app = upload(upload(visit("your_data"), "survey.csv", SHEET), "paper.pdf", b"%PDF-1.7 ...")
    assert "PDF" in app.error[0].value
    monkeypatch.setattr(bounds, "MAX_APP_SENTENCES", 20)
    assert "more than 20 rows" in upload(app, "big.txt", "a dog\n" * 21).error[0].value
    assert cosines(go_to(app, "compare")).shape == (15, 15)


def test_cased_german_vectors_with_own_counts():
    app = visit("your_data", view="vectors", text="Das Haus\ndas boot\nDer Baum", remove=0)
    upload(app, "de.vec", "3 2\ndas 1 0\nHaus 0 1\nBoot 0 2\n")
    assert "2 of 6 have none (skipped). The commonest: der baum" in said(app)
    upload(view(app, "frequencies"), "counts.csv", "wort;anzahl\ndas;999\nhaus;1\n")
    assert "1 of 4 have none (p(w) = 0). The commonest: Boot" in said(app)
    assert bars(go_to(app, "weights"), "weights") == pytest.approx({"das": 0.001, "Haus": 0.5})


def test_own_pairs_stand_in_for_a_benchmark():
    rows = [
        ("A dog runs.", "A puppy runs.", "4,5"),
        ("A dog runs.", "Tax is due.", "0"),
        ("It rains.", "It snows.", "2,5"),
    ]
    text = "first;second;score\n" + "\n".join(map(";".join, rows))
    app = go_to(upload(visit("your_data", view="pairs"), "pairs.csv", text), "benchmarks")
    sentences = [row[0] for row in rows] + [row[1] for row in rows]
    predicted = SIF().fit(sentences).similarity(sentences).diagonal(3)
    assert bars(app, "ours")["WR"] == pytest.approx(
        100 * np.corrcoef(predicted, [4.5, 0, 2.5])[0, 1], abs=1e-3
    )


def test_a_saved_fit_embeds_new_sentences_without_refitting(tmp_path):
    model = SIF(a=1e-4, n_components=2).fit(example("captions").sentences)
    model.save(tmp_path / "model.sif")
    app = upload(visit("your_data", view="fit"), "model.sif", (tmp_path / "model.sif").read_bytes())
    topics = example("topics").sentences
    assert cosines(go_to(app, "compare")) == pytest.approx(model.similarity(topics), abs=1e-6)
    assert "the saved fit's 300 sentences" in said(app)
    click(app, "Stop using this fit")
    assert cosines(app) == pytest.approx(SIF().fit(topics).similarity(topics), abs=1e-5)


def test_a_fit_for_other_vectors_is_refused_and_its_path_is_not_opened(tmp_path):
    (tmp_path / "v.txt").write_text("dog 1 0\ncat 0 1\n")
    SIF(tmp_path / "v.txt", n_components=0).fit(["dog", "cat"]).save(tmp_path / "model.sif")
    app = upload(visit("your_data", view="fit"), "model.sif", (tmp_path / "model.sif").read_bytes())
    assert "which are not here" in app.error[0].value


@pytest.mark.parametrize("sentences", ["topics", "reviews"])
def test_the_snippet_reproduces_the_settings(sentences, tmp_path, monkeypatch):
    corpus = example(sentences)
    expected = SIF(a=3e-4, n_components=2, frequencies="zipf").fit_transform(corpus.sentences)
    monkeypatch.chdir(tmp_path)
    with (tmp_path / "embeddings.parquet").open("wb") as file:
        exports.write_embeddings(file, ".parquet", corpus, expected)
    app = visit(
        "your_data", view="export", sentences=sentences, a=3e-4, components=2, frequencies="zipf"
    )
    made = {}
    exec(app.main.code[0].value, made)
    assert (made["embeddings"] == expected).all()
