import gc
import io
import re

import numpy as np
import pytest

from sif_core import SIF, CommonComponent
from sif_core.readers import bounds
from sif_core.store.examples import example
from sif_ui import exports
from sif_ui.state import budget
from tests.readers.saved import INPUTS, workbook
from tests.ui.driver import (
    bars,
    click,
    cosines,
    finish_jobs,
    go_to,
    html,
    run,
    said,
    scenes,
    tables,
    visit,
    widget,
)

REVIEWS = example("reviews").sentences[:15]
SHEET = "Survey 2024\r\n\r\nid;comment;shop\r\n" + "".join(
    f'{i};"{text}";{"ab"[i % 2]}\r\n' for i, text in enumerate(REVIEWS)
)


def upload(app, name, content):
    content = content.encode() if isinstance(content, str) else content
    file = (name, content, "application/octet-stream")
    return finish_jobs(run(app.file_uploader[0].set_value(file)))


def change(app, kind, label, value):
    return finish_jobs(run(widget(app, kind, label).set_value(value)))


def loaded(app):
    """Each listed file's status."""
    return {name: status for status, name in re.findall(r">([\w ]+)</span><bdi>(.*?)<", html(app))}


def shown(app):
    return tables(app)[0]["Sentence"].tolist()


def npy(matrix):
    np.save(data := io.BytesIO(), matrix)
    return data.getvalue()


def view(app, name):
    return run(app.get("button_group")[0].set_value(name))


def test_a_messy_sheet_is_previewed_and_drives_the_other_pages():
    app = upload(visit("your_data"), "survey.csv", SHEET.encode("utf-16"))
    assert tables(app)[0]["Sentence"].tolist() == REVIEWS
    assert tables(app)[0]["Label"].tolist()[:2] == ["a", "b"]
    nearest = bars(go_to(app, "common_component"), "nearest")
    expected = dict(SIF().fit(REVIEWS).nearest_words(13))
    del expected["didn"]  # in the table, but no word
    assert nearest == pytest.approx(expected, abs=1e-6)


@pytest.mark.slow
def test_the_columns_can_be_changed_after_leaving_the_page():
    app = go_to(go_to(upload(visit("your_data"), "survey.csv", SHEET), "map"), "your_data")
    change(change(app, "selectbox", "Label column", 0), "selectbox", "Text column", 3)
    rows = [str(row) for row in range(4, 19)]
    assert tables(app)[0].to_dict("list") == {"Row": rows, "Sentence": [*"ab" * 7, "a"]}


@pytest.mark.slow
def test_prose_is_split():
    app = upload(visit("your_data"), "essay.txt", "It rained. We stayed\nin. Tea cost 3.5 euros.")
    change(app, "checkbox", "Running prose", True)
    assert tables(app)[0]["Sentence"].tolist() == [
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
    upload(app, "counts.csv", "wort;anzahl\ndas;999\nhaus;1\n")
    assert "1 of 4 have none (p(w) = 0). The commonest: Boot" in said(app)
    assert bars(go_to(app, "weights"), "weights") == pytest.approx({"das": 0.001, "Haus": 0.5})


def test_own_pairs_stand_in_for_a_benchmark():
    rows = [
        ("A dog runs.", "A puppy runs.", "4,5"),
        ("A dog runs.", "Tax is due.", "0"),
        ("It rains.", "It snows.", "2,5"),
    ]
    text = "first;second;score\n" + "\n".join(map(";".join, rows))
    app = go_to(upload(visit("your_data"), "pairs.csv", text), "benchmarks")
    sentences = [row[0] for row in rows] + [row[1] for row in rows]
    predicted = SIF().fit(sentences).similarity(sentences).diagonal(3)
    assert bars(app, "ours")["WR"] == pytest.approx(
        100 * np.corrcoef(predicted, [4.5, 0, 2.5])[0, 1], abs=0.05
    )


def test_a_saved_fit_embeds_new_sentences_without_refitting(tmp_path):
    model = SIF(a=1e-4, n_components=2).fit(example("captions").sentences)
    model.save(tmp_path / "model.sif")
    app = upload(visit("your_data", view="fit"), "model.sif", (tmp_path / "model.sif").read_bytes())
    topics = example("topics").sentences
    assert cosines(go_to(app, "compare")) == pytest.approx(model.similarity(topics), abs=1e-6)
    assert "the saved fit's 300 sentences" in said(app)
    titles = {each["key"]: each["title"] for each in scenes(view(app, "four"))[0]["panels"]}
    assert [key for key, title in titles.items() if "refitted here" in title] == ["R"]
    helps = view(go_to(app, "common_component"), "changes")
    assert "R: removal, refitted here" in bars(helps, "scores-precision")
    click(view(go_to(app, "compare"), "two"), "Stop using this fit")
    assert cosines(app) == pytest.approx(SIF().fit(topics).similarity(topics), abs=1e-5)


def test_a_fit_waits_for_its_vectors_and_its_path_is_not_opened(tmp_path):
    (tmp_path / "v.txt").write_text("dog 1 0\ncat 0 1\n")
    SIF(tmp_path / "v.txt", n_components=0).fit(["dog", "cat"]).save(tmp_path / "model.sif")
    app = upload(visit("your_data", view="fit"), "model.sif", (tmp_path / "model.sif").read_bytes())
    assert "which are not here" in said(app) and loaded(app) == {"model.sif": "Not in use"}
    upload(app, "v.txt", (tmp_path / "v.txt").read_text())
    assert "not here" not in said(app) and loaded(app) == {"model.sif": "In use", "v.txt": "In use"}


@pytest.mark.parametrize("sentences", ["topics", "reviews"])
def test_the_snippet_reproduces_the_settings(sentences, tmp_path, monkeypatch):
    corpus = example(sentences)
    expected = SIF(a=3e-4, n_components=2, frequencies="zipf").fit_transform(corpus.sentences)
    monkeypatch.chdir(tmp_path)
    with (tmp_path / "embeddings.parquet").open("wb") as file:
        exports.write_embeddings(file, ".parquet", corpus, [expected])
    app = visit(
        "your_data", view="export", sentences=sentences, a=3e-4, components=2, frequencies="zipf"
    )
    made = {}
    exec(app.main.code[0].value, made)
    assert (made["embeddings"] == expected).all()


@pytest.mark.slow
def test_the_header_encoding_and_sheet_can_be_overruled():
    app = upload(visit("your_data"), "a.csv", (INPUTS / "wordy-header.csv").read_bytes())
    assert len(shown(app)) == 6 and "A header names the columns." in said(app)
    assert shown(change(app, "selectbox", "First row", False))[0] == "Description of the problem"
    upload(app, "b.txt", "Un café noir.".encode("cp1252"))
    assert "read as Windows-1252" in said(app)
    assert shown(change(app, "selectbox", "Encoding", "cp1251")) == ["Un cafй noir."]
    upload(app, "c.xlsx", workbook(One=[["id", "text"], [1, "A cat."]], Two=[["Dog"], ["A dog."]]))
    assert "The sheet 'One' was read, not 'Two'" in said(app)
    assert shown(change(app, "selectbox", "Sheet", "Two"))[-1] == "A dog."
    assert "Only the sheet" not in said(app)


VECTORS = "the 0.1 -0.2 0.3\ncat 0.4 0.5 -0.6\ndog 0.7 0.8 0.9\n"


@pytest.mark.parametrize(
    ("name", "content", "read"),
    [
        ("a.txt", "A cat.\nA dog.", "2 sentences"),
        ("a.csv", "title,review,rating\nToo slow for me,It took a week,1", "1 sentence"),
        ("a.tsv", "good\t1\nbad\t0\nfine\t1\nawful\t0", "4 sentences"),
        ("a.tsv", "4.5\tA cat sat.\tA cat slept.\n0\tA dog ran.\tTax is due.", "2 scored pairs"),
        ("a.txt", VECTORS, "3 word vectors of 3 dimensions"),
        ("a.json", '{"the": 9, "cat": 1}', "2 word counts"),
        ("a.txt", "0.1 0.2 0.3\n0.4 0.5 0.6", "2 embeddings of 3 dimensions from"),
        ("list-as-text.parquet", None, "4 embeddings of 8 dimensions, with their sentences"),
        ("r-table.tsv", None, "4 embeddings of 8 dimensions, with their sentences"),
        ("vectors.safetensors", None, "4 embeddings of 8 dimensions from"),
    ],
)
def test_the_one_drop_zone_says_what_it_took_a_file_for(name, content, read):
    app = upload(visit("your_data"), name, content or (INPUTS / name).read_bytes())
    assert f"Read {read}" in said(app) and loaded(app) == {name: "In use"}


def test_a_file_can_be_read_as_another_kind_and_a_wrong_choice_loses_nothing():
    app = upload(visit("your_data"), "a.txt", VECTORS)
    assert len(shown(change(app, "selectbox", "Read as", "sentences"))) == 3
    assert loaded(app) == {"a.txt": "In use"} and "vectors" not in app.query_params
    assert "not a saved fit" in change(app, "selectbox", "Read as", "fit").error[0].value
    assert not run(app.button(key="dismiss").click()).error
    assert len(shown(app)) == 3


def test_chosen_columns_outlast_the_other_options():
    app = upload(visit("your_data"), "survey.csv", SHEET)
    change(change(app, "selectbox", "Label column", 0), "selectbox", "Text column", 3)
    change(change(app, "selectbox", "First row", True), "selectbox", "Encoding", "cp1252")
    assert list(tables(app)[0]) == ["Row", "Sentence"] and shown(app)[:2] == ["a", "b"]
    assert shown(change(app, "selectbox", "First row", False))[:3] == ["", "shop", "a"]


def test_skipped_rows_and_the_embedding_column_can_be_overruled():
    app = upload(visit("your_data"), "q.csv", (INPUTS / "qualtrics.csv").read_bytes())
    assert len(shown(app)) == 5 and "Skipped 2 rows" in said(app)
    assert len(shown(change(app, "number_input", "Rows to skip", 0))) == 7 and not app.warning
    upload(app, "e.csv", (INPUTS / "postgres-array.csv").read_bytes())
    change(app, "selectbox", "Embedding column", "page:n_tokens")
    assert "Read 4 embeddings of 3 dimensions" in said(app)
    assert "Read 7 sentences" in said(click(app, "Show"))


@pytest.mark.slow
def test_every_upload_can_be_put_aside_used_again_and_removed():
    before, app = budget.held(), upload(visit("your_data"), "a.txt", "the cat\nthe dog")
    upload(app, "v.txt", VECTORS)
    upload(app, "c.txt", "the 9\ncat 1")
    upload(app, "p.csv", "a,b,score\nA cat.,A dog.,1\nA cow.,A hen.,2")
    assert list(loaded(app).values()) == ["In use"] * 4
    assert list(loaded(click(app, "Back to the examples")).values()) == ["Not in use"] * 4
    assert not app.query_params
    for _ in range(4):
        click(app, "Use")
    assert list(loaded(app).values()) == ["In use"] * 4
    kept_by_callbacks = list(app.session_state["visitor"].uploads.values())
    for _ in kept_by_callbacks:
        click(app, "Remove")
    gc.collect()
    assert (loaded(app), set(app.query_params), len(app.warning)) == ({}, set(), 0)
    assert budget.held() <= before


@pytest.mark.slow
def test_the_word_limit_applies_after_leaving_the_view():
    app = upload(visit("your_data", view="vectors"), "v.txt", VECTORS)
    change(view(view(app, "export"), "vectors"), "number_input", "Words to read", 2)
    assert "Read 2 word vectors" in said(app)
    assert widget(view(view(app, "export"), "vectors"), "number_input", "Words to").value == 2
    assert "Read 3 word vectors" in said(change(app, "number_input", "Words to read", None))


@pytest.mark.parametrize("content", [VECTORS, "the 9\ncat 1"])
@pytest.mark.slow
def test_vectors_or_counts_put_a_loaded_fit_aside_with_a_notice(content, tmp_path):
    SIF(a=1e-4).fit(REVIEWS).save(tmp_path / "model.sif")
    app = upload(visit("your_data", view="fit"), "model.sif", (tmp_path / "model.sif").read_bytes())
    upload(app, "mine.txt", content)
    assert loaded(app) == {"model.sif": "Not in use", "mine.txt": "In use"}
    assert "is no longer in use: it cannot be combined with mine.txt" in said(app)
    assert not app.sidebar.info
    assert loaded(click(app, "Use")) == {"model.sif": "In use", "mine.txt": "Not in use"}


@pytest.mark.slow
def test_an_upload_past_the_budget_is_refused_and_harms_nothing(monkeypatch):
    app = upload(visit("your_data"), "a.txt", "A cat.\nA dog.")
    monkeypatch.setattr(budget, "room", lambda: 2 * budget.MB)
    upload(app, "b.txt", "A cat sat.\n" * 30_000)
    assert "MB of memory" in app.error[0].value
    assert loaded(app) == {"a.txt": "In use", "b.txt": "Not read"}
    monkeypatch.undo()
    assert "Read 30,000 sentences" in said(finish_jobs(click(app, "Try again")))


X = (np.random.default_rng(0).normal(size=(15, 8)) + 2).astype(np.float32)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.slow
def test_embeddings_and_their_sentences_in_either_order(order):
    app = visit("your_data")
    for file in [("e.npy", npy(X)), ("survey.csv", SHEET)][::order]:
        upload(app, *file)
    assert loaded(app) == {"e.npy": "In use", "survey.csv": "In use"}
    made = CommonComponent().fit_transform(X)
    made /= np.linalg.norm(made, axis=1, keepdims=True)
    assert np.sort(cosines(go_to(app, "compare")), None) == pytest.approx(
        np.sort(made @ made.T, None), abs=1e-4
    )


def test_embeddings_that_do_not_match_their_sentences_are_named_and_can_be_mended():
    app = upload(visit("your_data"), "e.npy", npy(X * (np.arange(15) != 4)[:, None]))
    assert "with only zeros: 5." in said(app) and "shown by number" in said(app)
    upload(app, "s.txt", "\n".join(["My reviews", *REVIEWS]))
    assert "e.npy has 15 rows but s.txt has 16 sentences" in said(app)
    assert loaded(app) == {"e.npy": "Not in use", "s.txt": "In use"}
    change(app, "selectbox", "First row", True)
    assert loaded(app) == {"e.npy": "In use", "s.txt": "In use"}
    run(app.button(key="remove-upload").click())
    assert loaded(app) == {"e.npy": "In use"} and "shown by number" in said(app)


@pytest.mark.parametrize(("name", "loads"), [("e.npy", "e.npy"), ("e.csv", "original.npy")])
@pytest.mark.slow
def test_the_snippet_for_embeddings(name, loads, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save(loads, X)
    np.savetxt("e.csv", X, delimiter=",")
    CommonComponent(2, "abtt").fit(X).save("model.sif")
    app = upload(
        visit("your_data", removal="abtt", components=2), name, (tmp_path / name).read_bytes()
    )
    made = {}
    exec(view(app, "export").main.code[0].value, made)
    assert (made["embeddings"] == CommonComponent(2, "abtt").fit_transform(X)).all()
    labels = [button.label for button in app.main.get("download_button")]
    assert ("NumPy, before removal, with your upload" in labels) == (name == "e.csv")
    assert not any("nearest" in label for label in labels)
