"""What the offline page is given. tests/browser/test_live_*.py run it."""

import base64
import json
import re
from collections import Counter

import numpy as np
import pytest

from sif_core.errors import SIFError
from sif_core.inputs import Input
from sif_core.method.settings import Settings
from sif_core.method.vectors import WordVectors
from sif_core.pipeline import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_ui.cli import main
from sif_ui.live import bundle, page, scene, sources

WORDS = ["the", "dog", "cat", "runs", "<b"]
TINY = WordVectors(WORDS, np.random.default_rng(0).normal(size=(5, 6)))


def tiny(n=12, frequencies="zipf", **settings):
    sentences = [f"the {WORDS[i % 4]} {WORDS[i % 3]}" for i in range(n)]
    return Result.of(sentences, TINY, frequencies, Settings(**settings))


def contents(html):
    return json.loads(re.search(r'application/json">(.*)</script>', html)[1])


def matrix_of(table):
    def decoded(name, kind):
        return np.frombuffer(base64.b64decode(table[name]), kind)

    codes = decoded("codes", f"<i{table['bits'] // 8}").reshape(len(table["words"]), -1)
    return codes * decoded("rowScales", "<f4")[:, None] * decoded("columnScales", "<f4")


@pytest.mark.parametrize("entry", ["page.js", "app.js"])
def test_the_joined_modules_declare_no_name_twice(entry):
    script = sources.script(entry)
    names = Counter(re.findall(r"(?m)^(?:const|let|function|class) (\w+)", script))
    assert max(names.values()) == 1
    assert not re.search(r"(?m)^import |</script|<!--", script)


def test_the_built_in_vectors_lose_nothing_in_int8():
    result = Result.of(example("topics"), builtin_vectors())
    table = bundle.pack(result, np.arange(12), np.arange(500), [1e-3], (), bits=8)["table"]
    rows = [result.vectors.find(word) for word in table["words"]]
    assert {"espresso", "sailboat"} < set(table["words"])
    np.testing.assert_allclose(matrix_of(table), result.vectors.matrix[rows], atol=1e-6)


@pytest.mark.parametrize(
    ("result", "note"),
    [
        (tiny(removal="whiten"), "cannot carry “Whiten”"),
        (tiny(201), "holds 24 of the 201 sentences, with the c₀ of them all."),
        (tiny(201, c0_from="language"), "holds 24 of the 201 sentences."),
        (tiny(n_components=3), "rounds vectors"),
        (tiny(weighting="tfidf"), "never recounts TF-IDF"),
        (tiny(frequencies="corpus"), "never recounts p(w)"),
        (tiny().with_inputs(saved=Input(tiny(20).fit)), "has no slider"),
    ],
)
def test_what_is_not_carried_is_said_beforehand_and_on_the_page(result, note):
    (said,) = page.not_carried(result)
    assert note in said
    assert said in contents(page.write(result))["about"]
    assert not page.not_carried(tiny(200, weighting="usif", removal="abtt"))


def test_very_long_sentences_are_sent_as_counts_of_their_words():
    result = Result.of([f"{'the dog ' * 12_500}{word}" for word in WORDS[2:4] * 15], TINY, "zipf")
    packed = bundle.for_dragging(result, np.arange(24))
    assert packed["sentences"][29]["words"] == [(0, 12_500), (1, 12_500), (3, 1)]
    assert len(json.dumps(packed)) < 30_000


def test_it_holds_numbers_and_other_words_that_are_never_listed():
    words = [*(f"w{'x' * (i % 40)}{'y' * (i // 40)}" for i in range(1200)), "1984"]
    vectors = WordVectors(words, np.random.default_rng(0).normal(size=(len(words), 3)))
    assert contents(page.write(Result.of(["w"], vectors, "zipf")))["table"]["words"] == words


def test_the_command_opens_the_page_at_a_sentence_and_keeps_text_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = ["dog </script> {script}", *["cat"] * 40]
    (tmp_path / "in.txt").write_text("\n".join(lines))
    (tmp_path / "tiny.vec").write_text("dog 1 0 0\ncat 0 1 1\n")
    flags = "--plain --vectors tiny.vec -a 0.25 --first 9"
    main(["page", "in.txt", *flags.split(), "--out", "index.html"])
    html = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert html.count("</script>") == 2
    assert contents(html)["text"].splitlines() == lines
    assert contents(html)["state"].items() >= {"a": 0.25, "first": 9, "remove": True}.items()


def test_finished_embeddings_have_no_page_and_say_why_a_cell_has_no_words():
    result = Result.of(None, np.array([[3.0, 4], [4, 3], [0, 0]]))
    with pytest.raises(SIFError, match="needs word vectors"):
        page.write(result)
    before, after = scene.reason(result, 1, 2)["splits"]
    assert before["name"] == "Original embeddings: the cosine is 0.96"
    assert after["name"] == "Embeddings, c₀ removed: the cosine is −1.00"
    assert "have no words" in after["why"]
    assert "have no words" in scene.weights(result, 0)["why"]
    assert "sentence 3, as its embedding is zero" in scene.blanks(result, np.arange(3))[0]
