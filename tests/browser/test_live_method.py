"""The page's own copy of the method, held to the core's numbers."""

import random
from functools import cache
from urllib.parse import urlencode

import numpy as np
import pytest

from sif_core.analysis.explain import words_of
from sif_core.base.corpus import Corpus
from sif_core.base.wording import signed
from sif_core.method.settings import Settings
from sif_core.method.vectors import WordVectors
from sif_core.pipeline import word_lists
from sif_core.pipeline.result import Result
from sif_core.pipeline.word_lists import displayable_rows
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_ui.live.page import write
from sif_ui.state import typed
from sif_ui.state.window import InitialSelection
from tests.browser.drawn import eventually, heatmap, key, strip
from tests.readers.saved import INPUTS

ODD = [
    *("don't", "Can't", "won’t", "I'm", "she's", "they've", "we'll", "dog's", "dogs'", "isn't"),
    *("qqzzq", "Zxqv's", "well-known", "re-enter", "qqq-dog", "U.S.", "3.5", "1984", "1,000"),
    *("(hello)", '"quoted"', "end...", "either/or", "snake_case", "café", "DOG", "🐶", "dog🐶"),
    *("<b>bold</b>", "a@b.org", "&amp;", "caf&eacute;", "</script>", "<Enter>", "#tag", "$5"),
    *("http://127.0.0.1/the/dog", "co\u00adoperate", "—", "ﬁsh"),
]


@cache
def small_table():
    """Fewer words than a page holds. It has each column's largest entry, so int8 loses nothing."""
    whole = builtin_vectors()
    rows = sorted({*range(4000), *np.abs(whole.matrix).argmax(axis=0)})
    return WordVectors([whole.words[row] for row in rows], whole.matrix[rows], "en")


def generated(n, seed, words):
    chance = random.Random(seed)

    def word():
        return chance.choice(chance.choice([words[:100], words[:100], words, words, ODD]))

    return [" ".join(word() for _ in range(chance.randint(3, 16))) + "." for _ in range(n)]


@pytest.fixture
def opened(new_page, tmp_path):
    def open_page(result, opening=None):
        path = tmp_path / f"{len([*tmp_path.iterdir()])}.html"
        path.write_text(write(result, opening), encoding="utf-8")
        page = new_page(path.as_uri())
        page.wait_for_selector("[data-words=all]")
        return page

    return open_page


def go(page, **state):
    page.evaluate(
        """(hash) => new Promise((done) => {
            addEventListener('hashchange', done, {once: true});
            location.hash = hash;
        })""",
        urlencode(state),
    )


def agree(page, result, within=0.01):
    shown = np.array(page.locator(".key button > b").all_text_contents(), dtype=int) - 1
    for chart, each in (("heatmap-before", result.plain_average), ("heatmap-after", result)):
        expected = pytest.approx(each.similarity(shown), abs=within, nan_ok=True)
        assert heatmap(page, chart) == expected, result.corpus.sentences


def test_typed_sentences_have_the_cores_cosines_weights_and_nearest_words(opened):
    vectors = builtin_vectors()
    topics = Result.of(example("topics"), vectors)
    page, known = opened(topics), [vectors.words[row] for row in displayable_rows(topics)]
    sizes, stops = (2, 5, 9, 10, 11, 24, 60), (1e-3, 1e-6, 1.0, 2e-4, 1e-5, 3e-2, 1e-3)
    for seed, (n, a) in enumerate(zip(sizes, stops, strict=True)):
        sentences = [*generated(n, seed, known), "qqzzq 🐶"]
        result = Result.of(sentences, vectors, settings=Settings(a=a))
        go(page, text="\n".join(sentences), a=a, row=1, column=2)
        agree(page, result)
        first = words_of(sentences[0], result.fit)
        weights = dict(zip(first.labels, first.weights, strict=True))
        assert strip(page, "weights") == pytest.approx(weights, abs=1e-5, nan_ok=True)
        assert strip(page, "nearest") == pytest.approx(
            dict(word_lists.nearest_words(result, 8)), abs=1e-4
        )
        assert heatmap(page, "split-1").sum() == pytest.approx(heatmap(page)[0, 1])
        go(page, text="\n".join(sentences), a=a, remove=0)
        agree(page, result.without_removal)


def test_one_topic_and_copies_take_the_languages_c0_and_any_label_is_read(opened):
    dogs = (INPUTS / "one-topic.txt").read_text().splitlines()
    page = opened(own := Result.of(dogs, builtin_vectors()))
    agree(page, own)
    for sentences in (dogs[::-1], example("topics").sentences[:4] * 3, example("topics").sentences):
        go(page, text="\n".join(sentences))
        agree(page, Result.of(sentences, builtin_vectors()))
    labels = ["-1", "1", "a | b"]
    go(page, text=typed.to_text(Corpus("", dogs[:3], labels)))
    assert key(page) == dogs[:3]


@pytest.mark.parametrize(
    "settings",
    [
        Settings(n_components=10),
        Settings(removal="abtt", n_components=3),
        Settings(weighting="usif", removal="piecewise", n_components=5),
        Settings(weighting="word2vec", c0_from="language"),
    ],
)
def test_other_weightings_and_removals(opened, settings):
    vectors = small_table()
    page = opened(Result.of(example("topics"), vectors, settings=settings))
    for n in (6, 20):
        sentences = generated(n, n, vectors.words)
        result = Result.of(sentences, vectors, settings=settings)
        go(page, text="\n".join(sentences), row=2, column=3)
        agree(page, result, within=1e-3)
        assert heatmap(page, "split-1").sum() == pytest.approx(heatmap(page)[1, 2])
        assert strip(page, "nearest") == pytest.approx(
            dict(word_lists.nearest_words(result, 8)), abs=0.01
        )


def test_it_opens_with_the_weighting_and_the_sentences_that_were_on_screen(opened):
    captions = example("captions")
    result = Result.of(captions, small_table(), settings=Settings(weighting="tfidf"))
    page = opened(result, InitialSelection(first=49, sentence=50))
    assert sorted(key(page)) == sorted(captions.sentences[48:72])
    agree(page, result)
    assert page.get_by_role("heading", name="Weights in sentence 50").is_visible()
    assert page.get_by_role("slider").first.is_disabled()
    page.get_by_label("Weights").first.select_option("sif")
    page.get_by_role("slider").first.press("Home")
    agree(page, result.with_settings(weighting="sif", a=1e-6))


def test_a_table_of_another_language_with_uneven_rows(opened):
    words = [
        "ırmak",
        "istanbul",
        "sınır",
        "sinir",
        "c++",
        "3.5",
        "l'",
        "eau",
        "🐶",
        "Straße",
        "a.b.",
    ]
    chance = np.random.default_rng(0)
    matrix = chance.normal(size=(len(words), 50)) * chance.lognormal(sigma=2, size=(len(words), 1))
    vectors = WordVectors(words, matrix, "tr")
    sentences = ["IRMAK İstanbul", "SINIR, 3.5!", "sinir C++", "l'eau 🐶", "STRASSE eau"]
    page = opened(Result.of(["eau"], vectors, "zipf"))
    page.get_by_role("button", name="Type your own").click()
    page.locator("textarea").fill("\n".join(sentences))
    eventually(lambda: key(page), sentences)
    agree(page, Result.of(sentences, vectors, "zipf"))
    assert not page.locator(".key s").count()
    go(page, text="\n".join(sentences), sentence=5)
    assert [*strip(page, "weights")] == ["STRASSE", "eau"]


@pytest.mark.parametrize("name", ["captions", "reviews"])
def test_every_example_sentence_has_the_librarys_cosines(opened, name):
    page, sentences = (
        opened(Result.of(example("topics"), builtin_vectors())),
        example(name).sentences,
    )
    for start in range(0, len(sentences), 20):
        typed = sentences[start : start + 20]
        go(page, text="\n".join(typed))
        agree(page, Result.of(typed, builtin_vectors()))


def test_words_that_differ_only_in_sharp_s_stay_apart(opened):
    words = ["in", "massen", "Maßen", "straße", "strasse"]
    vectors = WordVectors(words, np.random.default_rng(0).normal(size=(5, 50)), "de")
    sentences = ["in Maßen", "in Massen", "in maßen", "Straße", "STRASSE"]
    page = opened(Result.of(["in"], vectors, "zipf"))
    go(page, text="\n".join(sentences))
    agree(page, Result.of(sentences, vectors, "zipf"))
    assert heatmap(page, "heatmap-before")[0, 1] < 0.9


def test_rare_words_count(opened):
    typed = [
        "My grandmother bakes bread every Sunday morning.",
        "The baker sold fresh loaves and rolls.",
    ]
    page = opened(Result.of(example("topics"), builtin_vectors()))
    go(page, text="\n".join(typed))
    assert heatmap(page)[0, 1] == pytest.approx(0.44, abs=0.005)
    assert not page.locator(".key s").count()


def test_the_largest_part_of_a_cell_is_a_pair_of_words_and_never_the_mean(opened):
    result = Result.of(example("topics"), small_table(), settings=Settings(removal="abtt", a=1.0))
    page = opened(result, InitialSelection(row=1, column=4))
    cells = heatmap(page, "split-1")
    assert np.abs(cells[-1, -1]) > np.abs(cells[:-1, :-1]).max()
    largest = max(cells[:-1, :-1].flat, key=abs)
    remark = page.locator("[data-chart=split-1] > p").text_content()
    assert f"the largest part, {signed(largest)}, comes from" in remark
    assert "subtracts the mean" in remark
