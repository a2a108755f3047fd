"""What is said when the vectors or p(w) do not suit the text, in Python and by the commands."""

import json
import warnings

import numpy as np
import pytest
import wordfreq

from sif_core import SIF, WordVectors
from sif_core.pipeline.cautions import find_cautions
from sif_core.pipeline.result import Result
from sif_core.store import catalogue, library
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_core.store.loading import open_frequencies
from sif_paper import datasets
from sif_ui import cli
from tests.tables import FIVE, RANDOM, WORDS, random_sentences, result_of, table_of
from tests.text.inputs import FOLDER, lines_of

GERMAN = ["Der Hund bellt im Garten", "Der Kaffee ist im Becher"]


def said(*arguments, **settings):
    return [caution.text for caution in find_cautions(result_of(*arguments, **settings))]


def german_table(language=None):
    words = dict.fromkeys([*wordfreq.top_n_list("de", 300, "small"), *" ".join(GERMAN).split()])
    return WordVectors(words, table_of(*words).matrix, language)


def run(capsys, *arguments):
    cli.main(list(map(str, arguments)))
    return capsys.readouterr()


def test_german_on_chosen_english_vectors_gets_one_warning_with_the_remedy():
    with pytest.warns(UserWarning) as caught:
        SIF("builtin").fit(GERMAN).transform(GERMAN)
    assert [str(each.message) for each in caught] == [
        "The text seems to be German (2 of 2 sentences checked), but the vectors are for English. "
        "5 of 10 words have no vector and are skipped. Use vectors of the right language: "
        "`sif-explorer vectors add fasttext-de` downloads German ones."
    ]


def test_text_that_the_fit_never_saw_is_checked_too():
    model = SIF().fit(example("topics").sentences)
    with pytest.warns(UserWarning, match="seems to be Chinese.*fasttext-zh"):
        model.transform(["我爱猫。"])
    with warnings.catch_warnings(action="error"):
        model.transform(["A zorblax barks."])


def test_a_part_of_the_sentences_is_called_a_part():
    [told] = said([*example("stopwords").sentences, *GERMAN], builtin_vectors(), "en")
    assert told.startswith("The text seems to be German (2 of 10 sentences checked)")


def test_a_language_without_vectors_on_offer_is_named_without_a_command():
    [told] = said(lines_of("thai"), builtin_vectors(), "en")
    assert "Thai" in told and "vectors add" not in told


@pytest.mark.parametrize("language", ["de", None])
def test_a_german_table_is_known_whether_or_not_it_says_so(language):
    vectors = german_table(language)
    [told] = said(["The dog is barking in the garden"], vectors, "de")
    assert (
        "English (1 of 1 sentence checked), but the vectors are for German" in told
        and "builtin" in told
    )
    [told] = said(GERMAN, vectors, "en")
    assert "German (2 of 2 sentences checked), but p(w) is for English" in told and "'de'" in told
    assert (
        said(GERMAN, vectors, "de")
        == said(GERMAN, vectors, "en", weighting="none", n_components=0)
        == []
    )


def test_a_small_table_of_the_right_language_is_not_blamed_for_its_gaps():
    vectors = table_of("der", "hund", "im", "garten", "ist", "kaffee", "nicht")
    assert said([*GERMAN, "Xaver bellt nicht"], vectors, "de") == []


def test_links_are_left_out_with_a_note():
    with pytest.warns(UserWarning, match=r"tags are left out.*\(2 found"):
        linked = SIF().fit(lines_of("links")).similarity(lines_of("links"))
    clean = SIF().fit(lines_of("links-clean")).similarity(lines_of("links-clean"))
    assert linked[0, 1] == clean[0, 1] == pytest.approx(-0.03, abs=0.005)
    assert said(['the <a href="x y">cat', "dog"]) == [
        "Links, e-mail addresses and tags are left out, because they are not words (1 found)."
    ]


@pytest.mark.parametrize(
    ("sentences", "example_skipped"),
    [
        (
            ["the new phone 电池很差", "the new phone 电池很好", "our team meeting 取消了"],
            "电池很差",
        ),
        (["the food was really very вкусно", "the food was really very плохо"], "вкусно"),
    ],
)
def test_text_in_a_script_that_the_vectors_lack_is_not_skipped_silently(sentences, example_skipped):
    with pytest.warns(UserWarning, match=f"is skipped in {len(sentences)} of .*{example_skipped}"):
        SIF().fit(sentences)
    model = SIF().fit(example("topics").sentences)
    with pytest.warns(UserWarning, match="script that the vectors do not cover"):
        assert model.similarity(sentences)[0, 1] == pytest.approx(1)


def test_an_unknown_word_of_the_same_script_or_a_symbol_is_no_skipped_script():
    assert said(["the naïveté of α is in the café"], builtin_vectors(), "en") == []


def test_one_foreign_word_in_many_sentences_is_only_a_note():
    sentences = [*example("captions").sentences, "The city of Tokyo (東京) is big."]
    [note] = find_cautions(Result.of(sentences, builtin_vectors()))
    assert (note.code, note.minor, note.values["n"]) == ("skipped_script_rarely", True, 1)


def test_a_decoration_that_is_not_known_is_named():
    [told] = said(["the cat"], table_of("▁the", "▁cat", "▁dog"), "en", n_components=0)
    assert "not plain words. They look like '▁dog'" in told and "language" not in told


def test_counts_of_one_word_are_called_that():
    assert said(["the the cat"], frequencies={"the": 5, "qqq": 5}, n_components=0) == [
        "Only one word of the vectors, 'the', has a count. The rest get full weight."
    ]
    [told] = said(["the dog cat"], frequencies={"the": 5, "dog": 5}, n_components=0)
    assert "33% of the words have no count" in told


def test_counts_that_are_ranks_are_called_that():
    [told] = said(["the cat"], builtin_vectors(), open_frequencies(FOLDER / "countdown-counts.txt"))
    assert "3 counts go up in equal steps, so they seem to be ranks" in told
    ranks = {word: 1000 - rank for rank, word in enumerate(WORDS)}
    assert "ranks" in said(random_sentences(20), RANDOM, ranks)[0]
    assert said(["the the the cat cat dog"], FIVE, "corpus", n_components=0) == []


def test_turkish_counts_are_folded_as_the_table_is():
    result = result_of([], table_of("sınır", "sinir"), {"SINIR": 3, "SİNİR": 1})
    assert result.p.tolist() == [0.75, 0.25]


def test_phrases_have_a_weight_but_no_part_in_the_languages_c0():
    words = ["the", "cat", "dog", "to/from", "of_the"]
    matrix = np.random.default_rng(0).normal(1, 1, (5, 8))
    whole, plain = (Result.of([], WordVectors(words[:n], matrix[:n])) for n in (5, 3))
    assert whole.weights[3:].max() < 0.3
    assert whole.fit.c0 == pytest.approx(plain.fit.c0, abs=1e-6)


@pytest.mark.slow
def test_the_commands_warn_and_take_p_from_the_tables_language(tmp_path, capsys):
    text, table = tmp_path / "de.txt", tmp_path / "table.vec"
    text.write_text("\n".join(GERMAN))
    assert "seems to be German" in run(capsys, "similarity", text, "--vectors", "builtin")[1]
    vectors = german_table()
    rows = zip(vectors.words, vectors.matrix.astype(str), strict=True)
    table.write_text("".join(f"{word} {' '.join(row)}\n" for word, row in rows), encoding="utf-8")
    library.add(table, "mine", language="de")
    default, german, english = (
        run(capsys, "similarity", text, "--vectors", "mine", *flags)
        for flags in ([], ["--frequencies", "de"], ["--frequencies", "en"])
    )
    assert default == german and "seems" not in default[1]
    assert english[0] != german[0] and "p(w) is for English" in english[1]
    assert (SIF("mine").fit_transform(GERMAN) == SIF("mine", "de").fit_transform(GERMAN)).all()


def test_the_papers_sets_raise_no_language_warning(mirror):
    datasets.download([*datasets.TWENTY, datasets.STSB])
    for name in (*datasets.TWENTY, datasets.STSB):
        cautions = find_cautions(Result.of(datasets.load_pairs(name).corpus, builtin_vectors()))
        assert not any("language" in caution.values for caution in cautions), name


@pytest.mark.parametrize(("code", "least"), [("de", 56.5), ("zh", 59.5)])
def test_sif_works_in_another_language_with_no_extra(
    code, least, fasttext_mirror, mirror, no_extra, monkeypatch, capsys
):
    name = catalogue.for_language(code)
    with monkeypatch.context() as patch:
        patch.setenv("SIF_DATA_MIRROR", str(fasttext_mirror))
        run(capsys, "vectors", "add", name)
    evaluate = ("evaluate", "--dataset", f"STSB-{code}", "--vectors", name, "--json")
    sif, average = (
        json.loads(run(capsys, *evaluate, *flags)[0])[0]["pearson"]
        for flags in ([], ["--weighting", "none", "--components", "0"])
    )
    assert sif >= least and sif >= average + 10

    # The example makes the first example's point: the average goes by phrasing, SIF by topic.
    result = Result.of(example(f"topics-{code}"), library.open_entry(name), code)
    rows = np.arange(12)
    plain, nearest = (
        (r.similarity(rows) - 2 * np.eye(12)).argmax(1) for r in (result.plain_average, result)
    )
    assert (plain % 3 == rows % 3).all() and (nearest // 3 == rows // 3).all()
    assert find_cautions(result) == [] and not result.text.counts.missing


def test_the_chinese_languages_c0_is_that_of_chinese_sentences(
    fasttext_mirror, mirror, monkeypatch, capsys
):
    """It once meant "Traditional script", because both scripts' spellings got the full p(w)."""
    datasets.download(["STSB-zh"])
    monkeypatch.setenv("SIF_DATA_MIRROR", str(fasttext_mirror))
    run(capsys, "vectors", "add", "fasttext-zh")
    own = Result.of(datasets.load_pairs("STSB-zh").corpus, library.open_entry("fasttext-zh"), "zh")
    assert own.frequencies.once_a_word(own.vectors).sum() < 1.05
    assert own.with_settings(c0_from="language").fit.c0 @ own.fit.c0 > 0.75
