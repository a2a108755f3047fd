"""With default settings, a result is right, or the work stops and names the choice to make."""

import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import wordfreq
from numpy.testing import assert_allclose, assert_array_equal

from sif_core import SIF, CommonComponent, WordVectors, diagnose
from sif_core.pipeline.small_corpora import mean_cosine
from sif_core.store import library
from sif_core.store.examples import example
from tests.readers.saved import INPUTS
from tests.synthetic import model_rows
from tests.tables import FIVE, FIVE_COUNTS, table_of

DOGS = (INPUTS / "one-topic.txt").read_text().splitlines()
RAIN = [
    f"{start} {end}"
    for start in ("It is raining", "The rain falls", "Heavy rain is pouring", "It rained")
    for end in ("today.", "again.", "all night.")
]
GERMAN, ENGLISH = example("topics-de").sentences, example("topics").sentences


def write(name, lines):
    Path(name).write_text("\n".join(lines), encoding="utf-8")


def test_ten_paraphrases_score_like_nine():
    nine, ten = SIF().fit(DOGS[:9]), SIF().fit(DOGS)
    assert ten.c0_from_ == "language"
    assert (
        ten.similarity(DOGS)[0, 1] == nine.similarity(DOGS)[0, 1] == pytest.approx(0.88, abs=0.01)
    )
    with pytest.warns(UserWarning, match="has taken the topic"):
        published = SIF(c0_from="sentences").fit(DOGS)
    assert published.similarity(DOGS)[0, 1] == pytest.approx(-0.04, abs=0.01)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"a": 1.0}, {"weighting": "none"}, {"removal": "abtt"}])
@pytest.mark.parametrize("sentences", [RAIN, ENGLISH[:2] * 8, ENGLISH[:5] * 4], ids=len)
def test_so_do_another_topic_and_a_few_sentences_repeated(sentences, settings):
    expected = SIF(c0_from="language", **settings).fit_transform(sentences)
    assert_array_equal(SIF(**settings).fit_transform(sentences), expected)


@pytest.mark.parametrize("key", ["captions", "reviews"])
def test_each_label_of_the_examples_keeps_its_own_c0(key):
    corpus = example(key)
    for _, sentences in pd.Series(corpus.sentences).groupby(corpus.labels):
        assert SIF().fit(sentences).c0_from_ == "sentences"


def test_nothing_is_removed_from_three_rows_unless_that_is_asked_for(command):
    rows = f"--embeddings {INPUTS / 'three-rows.npy'}"
    cosines, said = command.cosines(rows)
    assert cosines == pytest.approx(81 / 82, abs=1e-5)
    assert "Nothing is removed" in said and "--components 1" in said
    for request in ("--components 1", "--removal project", "--c0-from sentences"):
        assert command.cosines(f"{rows} {request}")[0] == pytest.approx(-0.5, abs=1e-4)


def test_nor_from_copies_of_few_rows_or_from_two_dimensions_but_ten_rows_lose_c0(command):
    x = model_rows(10, 0.8)
    for name, rows in {"copies": np.tile(x[:4], (5, 1)), "flat": x[:, :2]}.items():
        np.save(name, rows)
        command(f"embed --embeddings {name}.npy --out out.npy")
        assert_array_equal(np.load("out.npy"), rows)
    np.save("ten", x)
    command("embed --embeddings ten.npy --out out.npy")
    assert_allclose(np.load("out.npy"), CommonComponent().fit_transform(x), atol=1e-6)


FRENCH = ["Le chien aboie dans le jardin.", "Les prix ont encore augmenté.", "Il pleut ce matin."]


@pytest.mark.parametrize(("sentences", "code"), [(GERMAN, "de"), (FRENCH, "fr")])
def test_another_language_is_refused_unless_the_vectors_were_chosen(command, sentences, code):
    write("s.txt", sentences)
    for line in ("similarity s.txt", "embed s.txt --out x.npy", "report s.txt"):
        error = command.refusal(line)
        assert f"vectors add fasttext-{code}" in error and "--vectors builtin" in error
    assert not Path("x.npy").exists()
    assert "Warning: The text seems to be" in command("similarity s.txt --vectors builtin").err
    with pytest.raises(ValueError, match=f"fasttext-{code}.*vectors='builtin'"):
        SIF().fit(sentences)


def test_text_that_is_mostly_english_still_runs(command):
    write("s.txt", ENGLISH + GERMAN[:5])
    assert len(command.cosines("s.txt")[0]) == 17 * 16 / 2


def test_text_of_which_most_words_are_unknown_is_refused_too():
    with pytest.raises(ValueError, match="Most words have no vector"):
        SIF().fit([f"the zq{i}x qz{i}k xq{i}z" for i in range(12)])


@pytest.mark.parametrize("language", ["de", None])
def test_p_follows_the_vectors_language_even_if_they_do_not_state_it(language):
    words = dict.fromkeys(
        [*wordfreq.top_n_list("de", 300, "small"), *" ".join(GERMAN).replace(".", "").split()]
    )
    vectors = WordVectors(words, table_of(*words).matrix, language)
    assert_array_equal(SIF(vectors).fit_transform(GERMAN), SIF(vectors, "de").fit_transform(GERMAN))


def test_english_p_for_german_words_is_refused_unless_it_was_chosen():
    vectors = table_of(*dict.fromkeys(" ".join(GERMAN).replace(".", "").split()))
    with pytest.raises(ValueError, match="set frequencies to 'de'"):
        SIF(vectors).fit(GERMAN)
    with pytest.warns(UserWarning, match="p\\(w\\) is for English"):
        SIF(vectors, "en").fit(GERMAN)


def test_packed_bits_are_refused_until_a_flag_settles_them(command):
    rows = f"--embeddings {INPUTS / 'packed-bits.npy'}"
    assert "--packed-bits" in command.refusal(f"report {rows}")
    shares = [
        json.loads(command(f"report {rows} --json --{f}packed-bits").out)["share"]
        for f in ("", "no-")
    ]
    assert shares == pytest.approx([0.11, 0.77], abs=0.02)


def searched(command, folder):
    files = f"--embeddings {folder}/documents.parquet --queries {folder}/queries.parquet"
    return json.loads(command(f"report {files} --json").out)


def test_one_long_row_does_not_take_over_c0(command):
    found = searched(command, INPUTS / "mixed-lengths")
    assert found["search"]["ndcg_at_10"]["after"] == pytest.approx(0.959, abs=0.001)


def test_rows_of_two_models_are_named_and_get_no_verdict(command):
    found = searched(command, INPUTS / "two-models")
    for question in ("search", "trust"):
        verdict = found["findings"][question]
        assert (
            verdict["code"] == "two_groups" and "(1, 3, 5, 7, 9, 11, 13, 15)" in verdict["detail"]
        )
    assert "search" not in found and "threshold" not in found["findings"]


@pytest.mark.parametrize("second_share", [0.05, 0.8])
@pytest.mark.parametrize("n", [30, 100])
def test_and_so_are_two_models_one_after_the_other(second_share, n):
    x = np.vstack([model_rows(n, 0.8), model_rows(200 - n, second_share, model=1)])
    report = diagnose(x, labels=np.arange(200) % 4)
    findings = report.to_dict()["findings"]
    assert findings["trust"]["code"] == findings["helps"]["code"] == "two_groups"
    assert f"{n} " in findings["trust"]["detail"] and f"{n + 1}, {n + 2}" in report.to_html()
    assert report.scores.empty


def test_queries_from_another_model_get_no_verdict():
    labels = np.arange(40) % 4
    asked = {"queries": model_rows(40, 0.1, model=1), "query_labels": labels}
    report = diagnose(model_rows(40, 0.8), None, labels, **asked)
    assert "unrelated to all the documents" in report.to_dict()["findings"]["search"]["detail"]
    assert report.search.empty and "No verdict" in report.to_html()


@pytest.mark.parametrize("key", ["captions", "reviews", "topics"])
@pytest.mark.parametrize("n_components", [0, 1])
def test_topics_of_one_model_are_not_two_models(key, n_components):
    x = SIF(n_components=n_components).fit_transform(example(key).sentences)
    assert diagnose(x).to_dict()["findings"]["trust"]["code"] != "two_groups"


@pytest.mark.parametrize(("fitted", "other"), [(0.77, 0.1), (0.1, 0.77), (0.6, 0.9)])
def test_a_fit_refuses_the_rows_of_another_model(command, fitted, other):
    foreign = model_rows(30, other, model=1)
    np.save("own", model_rows(100, fitted)), np.save("foreign", foreign)
    command("c0 --embeddings own.npy --save-fit f.sif")
    assert json.loads(np.load("f.sif")["record"].tobytes())["share"] == pytest.approx(
        fitted, abs=0.05
    )
    line = "embed --embeddings foreign.npy --fit f.sif --out out.npy"
    assert "another model" in command.refusal(line) and not Path("out.npy").exists()
    for loaded in (
        CommonComponent.load("f.sif"),
        pickle.loads(pickle.dumps(CommonComponent.load("f.sif"))),
    ):
        with pytest.raises(ValueError, match=r"another model.*check=False"):
            loaded.transform(foreign)
    command(f"{line} --force-fit")
    assert_array_equal(
        np.load("out.npy"), CommonComponent.load("f.sif", check=False).transform(foreign)
    )


@pytest.mark.parametrize(("fitted", "later"), [(0.77, 0.66), (0.15, 0.01)])
@pytest.mark.parametrize("n", [1, 3, 50])
def test_a_fit_takes_other_text_of_its_own_model(tmp_path, fitted, later, n):
    fit, rows = CommonComponent().fit(model_rows(100, fitted)), model_rows(n, later, seed=1)
    fit.save(tmp_path / "f.sif")
    assert_allclose(
        CommonComponent.load(tmp_path / "f.sif").transform(rows), fit.transform(rows), atol=1e-6
    )


TURKISH = "ılık 1 0 0\nilik 0 1 0\nsu 0 0 1\n" + "".join(f"w{i} 1 1 {i}\n" for i in range(200))


def test_a_fit_keeps_its_own_language_among_equal_vectors(command):
    Path("v.vec").write_text(TURKISH, encoding="utf-8")
    for language in ("en", "tr"):
        library.add("v.vec", language, language=language)
    own = {name: SIF(name, "zipf", weighting="none", n_components=0) for name in ("en", "tr")}
    for name, row in {"en": [0, 1, 0], "tr": [1, 0, 0]}.items():
        own[name].fit(["su"]).save(f"{name}.sif")
        assert SIF.load(f"{name}.sif").transform(["ILIK"]).tolist() == [row]
    # It also holds when only the other entry is left, or is named.
    library.remove("tr")
    assert SIF.load("tr.sif").transform(["ILIK"]).tolist() == [[1, 0, 0]]
    write("s.txt", ["ILIK"])
    command("embed s.txt --fit tr.sif --vectors en --out x.npy")
    assert np.load("x.npy").tolist() == [[1, 0, 0]]


def test_a_pandas_series_works_as_counts_and_as_rows(tmp_path):
    sentences, x = ["the cat", "dog runs"], model_rows(20, 0.5)
    model = SIF(FIVE, pd.Series(FIVE_COUNTS))
    assert_array_equal(
        model.fit_transform(sentences), SIF(FIVE, FIVE_COUNTS).fit_transform(sentences)
    )
    model.save(tmp_path / "f.sif")
    assert SIF.load(tmp_path / "f.sif", FIVE).frequencies == FIVE_COUNTS
    for column in (pd.Series(list(x), index=range(5, 25)), pd.Series(x.tolist()).to_numpy()):
        assert_allclose(
            CommonComponent().fit_transform(column), CommonComponent().fit_transform(x), atol=1e-5
        )
        assert diagnose(column).to_dict()["share"] == pytest.approx(mean_cosine(x), abs=0.04)


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("page --out s.csv", "s.csv"),
        ("c0 s.csv --fit t.sif --save-fit t.vec", "t.vec"),
        ("c0 s.csv --vectors=~/t.vec --save-fit t.vec", "t.vec"),
        ("c0 s.csv --fit t.sif --save-fit t.sif", "t.sif"),
        ("c0 s.csv --save-fit other.csv", "other.csv"),
        ("embed s.csv --out other.csv", "other.csv"),
        ("embed s.csv --out other.parquet", "other.parquet"),
        ("embed --embeddings x.npy --out x.npy", "x.npy"),
        ("evaluate pairs.csv --save-fit other.csv", "other.csv"),
    ],
)
def test_no_output_replaces_an_input_or_a_file_of_another_kind(command, monkeypatch, line, kept):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    shutil.copy(Path(__file__).parent / "store/fit_v1/vectors.txt", "t.vec")
    frame = pd.DataFrame({"text": ["the cat", "dog runs"]})
    frame.to_csv("s.csv"), frame.to_csv("other.csv"), frame.to_parquet("other.parquet")
    write("pairs.csv", ["a,b,score", "the cat,a dog,1"]), np.save("x", model_rows(12, 0.5))
    command("c0 s.csv --vectors t.vec --save-fit t.sif")
    before = Path(kept).read_bytes()
    assert kept in command.refusal(line)
    assert Path(kept).read_bytes() == before


@pytest.mark.parametrize("out", ["x.npy", "x.csv", "x.parquet"])
def test_an_earlier_output_is_replaced(command, out):
    for n in (3, 4):
        write("s.txt", ENGLISH[:n])
        command(f"embed s.txt --out {out} --save-fit fit")
    assert (
        len({"x.npy": np.load, "x.csv": pd.read_csv, "x.parquet": pd.read_parquet}[out](out)) == 4
    )


def test_saving_in_python_keeps_a_file_of_another_kind(tmp_path):
    (path := tmp_path / "t.vec").write_text("cat 1 2")
    for model in (SIF().fit(ENGLISH), CommonComponent().fit(model_rows(12, 0.5))):
        with pytest.raises(ValueError, match="not a saved fit, and would be lost"):
            model.save(path)
    assert path.read_text() == "cat 1 2"
