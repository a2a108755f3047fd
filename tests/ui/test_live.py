"""What the offline page is given. tests/browser/test_live_*.py run it."""

import base64
import json
import re
import subprocess
import sys
import zlib
from collections import Counter
from html import unescape
from itertools import chain

import numpy as np
import pytest

from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.method.settings import Settings
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.result import Result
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


def blocks(html):
    return [json.loads(block) for block in re.findall(r"<script>sifAddWords\((.*)\)</", html)]


def floats(text):
    return np.frombuffer(base64.b64decode(text), "<f4")


@pytest.mark.parametrize("entry", ["page.js", "app.js", "figure.js"])
def test_the_joined_modules_declare_no_name_twice(entry):
    script = sources.script(entry)
    names = Counter(re.findall(r"(?m)^(?:const|let|function|class) (\w+)", script))
    assert max(names.values()) == 1
    assert not re.search(r"(?m)^import |</script|<!--", script)


def test_the_page_holds_every_built_in_word_exactly_and_commonest_first_in_20_mb():
    result = Result.of(example("topics"), builtin_vectors())
    html = page.write(result)
    table, later = contents(html)["table"], blocks(html)
    assert len(html.encode()) <= 20e6
    assert len(html[: html.index("<script>sifAddWords")].encode()) < 1e6
    assert {"espresso", "sailboat"} < set(table["first"]["words"])
    words = [word for block in (table["first"], *later) for word in block["words"]]
    assert sorted(words) == sorted(result.vectors.words)
    assert table["size"] == len(words)
    assert (np.diff(np.concatenate([floats(block["p"]) for block in later])) <= 0).all()
    for block in later:
        codes = np.frombuffer(zlib.decompress(base64.b64decode(block["codes"])), np.int8)
        scales = np.outer(floats(block["rowScales"]), floats(table["columnScales"]))
        rows = [result.vectors.find(word) for word in block["words"]]
        expected = result.vectors.matrix[rows]
        np.testing.assert_allclose(codes.reshape(scales.shape) * scales, expected, atol=1e-6)


def test_of_vectors_that_do_not_fit_it_keeps_the_commonest_and_says_how_many(monkeypatch):
    monkeypatch.setattr(page, "_MOST_DATA_BYTES", 4_000_000)
    matrix = np.random.default_rng(0).normal(size=(5000, 1024))
    html = page.write(
        Result.of(["w4999"], WordVectors([f"w{i}" for i in range(5000)], matrix), "zipf")
    )
    size = contents(html)["table"]["size"]
    assert 2000 < size < 3000
    assert len(html.encode()) < 4_300_000
    assert f"This page knows {size:,} words" in html
    assert "w4999" in contents(html)["table"]["first"]["words"]


def test_writing_a_page_does_not_import_streamlit(tmp_path):
    (tmp_path / "tiny.vec").write_text("dog 1 0 0\ncoffee 0 1 1\n")
    arguments = ["page", "--vectors", f"{tmp_path}/tiny.vec", "--out", f"{tmp_path}/index.html"]
    code = (
        f"import sys, sif_ui.cli; sif_ui.cli.main({arguments}); print('streamlit' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
    assert (tmp_path / "index.html").exists()


def test_both_languages_have_the_same_labels_and_slots():
    def slots(language):
        labels = {key: text for key, text in sources.labels(language).items() if key != "names"}
        return {
            key: (sorted(re.findall(r"\{\w+\}", text)), text.count("**"))
            for key, text in labels.items()
            if not key.endswith("_one")
        }

    assert slots("zh") == slots("en")
    scripts = "".join(sources.script(entry) for entry in ("page.js", "app.js"))
    named = set(re.findall(r'\b(?:say|phrase)\("(\w+)"', scripts))
    assert len(named) > 50
    assert named <= slots("en").keys()


def test_every_name_that_python_gives_the_usual_page_is_translated():
    held = contents(page.write(tiny()))
    names = [*chain(*held["titles"].values()), *dict(held["c0Choices"]).values()]
    assert sources.labels("zh")["names"].keys() == {*names, held["removal"]["label"]}


@pytest.mark.parametrize("removal", ["whiten", "abtt", "project"])
def test_a_split_says_whether_its_last_row_and_column_are_the_mean(removal):
    plain, removed = scene.reason(tiny(removal=removal), 2, 3)["splits"]
    assert not plain["centred"]
    assert removed["centred"] == (removed["rows"][-1] == "− mean") == (removal != "project")


@pytest.mark.parametrize(
    ("result", "note"),
    [
        (tiny(removal="whiten"), "cannot compute “Whiten”"),
        (tiny(201, c0_from="sentences"), "holds 24 of the 201 sentences, with the c₀ of them all."),
        (tiny(201, c0_from="language"), "holds 24 of the 201 sentences."),
        (tiny(n_components=3), "rounds the word vectors"),
        (tiny(weighting="tfidf"), "does not count TF-IDF again"),
        (tiny(frequencies="corpus"), "does not count p(w) again"),
        (tiny().with_inputs(saved=Input(tiny(20).fit)), "has no slider"),
    ],
)
def test_what_is_not_carried_is_said_beforehand_and_on_the_page(result, note):
    (said,) = page.not_carried(result)
    assert note in said.text
    assert said.text in unescape(page.write(result))
    assert not page.not_carried(tiny(200, weighting="usif", removal="abtt"))


def test_very_long_sentences_are_sent_as_counts_of_their_words():
    result = Result.of([f"{'the dog ' * 12_500}{word}" for word in WORDS[2:4] * 15], TINY, "zipf")
    packed = bundle.for_dragging(result, np.arange(30), "sentences", [1e-3])
    held = [tuple(word.values()) for word in packed["sentences"][29]["words"]]
    assert held == [("the", 12_500, 0), ("dog", 12_500, 1), ("runs", 1, 3)]
    assert len(json.dumps(packed)) < 30_000


def test_it_holds_numbers_and_other_words_that_are_never_listed():
    words = [*(f"w{'x' * (i % 40)}{'y' * (i // 40)}" for i in range(1200)), "1984"]
    vectors = WordVectors(words, np.random.default_rng(0).normal(size=(len(words), 3)))
    html = page.write(Result.of(["w"], vectors, "zipf"))
    held = [contents(html)["table"]["first"], *blocks(html)]
    assert sorted(word for block in held for word in block["words"]) == sorted(words)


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
    assert "cannot be split into words" in after["why"]
    assert "cannot be split into words" in scene.weights(result, 0)["why"]
    assert (
        "Sentence 3 has no direction, as its embedding is zero"
        in scene.blanks(result, np.arange(3))[0]
    )
