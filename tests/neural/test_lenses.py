"""What c₀ is in a transformer, against calculations that use transformers directly."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from sif_core import CommonComponent, diagnose_model
from sif_core.analysis import identity
from sif_core.analysis.lenses import lenses
from sif_core.base.errors import SIFError
from sif_core.method.settings import Settings
from sif_core.neural import hidden_states
from sif_core.neural.models import MODELS
from sif_core.neural.transformer import open_model
from sif_core.pipeline.result import Result
from sif_core.store.examples import example
from sif_paper import today_c0
from tests.neural import tiny
from tests.neural.direct import Direct, direction

pytestmark = pytest.mark.neural

RANDOM = np.random.default_rng(0)
TEXTS = [" ".join(RANDOM.choice(tiny.WORDS[4:], n)) for n in RANDOM.integers(4, 9, 60)]
LABELS = ["dog" if "dog" in text else "other" for text in TEXTS]


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    def saved(kind):
        return tiny.save(tmp_path_factory.mktemp(kind), kind, layers=3, head=True)

    return {kind: saved(kind) for kind in ("bert", "gpt2")}


@pytest.fixture
def bert(folders):
    return folders["bert"]


def precision(x):
    nearest = NearestNeighbors(n_neighbors=10, metric="cosine").fit(x).kneighbors()[1]
    return (np.array(LABELS)[nearest] == np.array(LABELS)[:, None]).mean()


def assert_same_tokens(found, expected):
    ours = sorted((row["token"], row["count"], row["cosine"]) for row in found)
    assert [row[:2] for row in ours] == [row[:2] for row in sorted(expected)]
    assert [row[2] for row in ours] == pytest.approx([row[2] for row in sorted(expected)], abs=1e-4)
    assert [row["cosine"] for row in found] == sorted((row[2] for row in ours), reverse=True)


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
@pytest.mark.parametrize("layer", [None, 0, 2, 3])
def test_every_lens(folders, kind, layer):
    report, direct = (
        diagnose_model(folders[kind], TEXTS, LABELS, layer=layer),
        Direct(folders[kind], TEXTS),
    )
    found, at = report.to_dict(), -1 if layer is None else layer
    u, share = direction(x := direct.means(at))
    assert found["share"] == pytest.approx(share, abs=1e-5)
    assert report.coordinates["share"].sort_index().tolist() == pytest.approx(u**2, abs=1e-4)
    assert_same_tokens(found["tokens"], direct.tokens(u, at))
    for number, row in report.layers.iterrows():
        its_u, its_share = direction(means := direct.means(number))
        assert (row.share, row.largest_coordinate) == pytest.approx(
            (its_share, np.argmax(its_u**2))
        )
        after = means - np.outer(means @ its_u, its_u)
        scores = precision(means), precision(after)
        assert (row.precision_before, row.precision_after) == pytest.approx(scores, abs=0.004)
    theirs = direction(Direct(folders[kind], example("captions").sentences).means(at))[0]
    assert found["other_text"]["degrees"] == pytest.approx(
        np.degrees(np.arccos(abs(u @ theirs))), abs=0.05
    )
    assert report.layers.index.tolist() == [0, 1, 2, 3]
    if layer in (0, 2):
        assert found["head"] is None and "only the last layer" in repr(report)
        return
    likeliest, r = direct.head([u * abs(x @ u).mean(), *x, *(x - np.outer(x @ u, u))])
    assert found["head"]["tokens"] == likeliest
    ours = [found["head"][key] for key in ("r", "r_before", "r_after")]
    assert ours == pytest.approx([r[0], r[1:61].mean(), r[61:].mean()], abs=1e-3)
    assert (
        "does not clearly stand for word frequency" in found["lenses"]["finding"]
    )  # It is random.


def test_a_later_component_with_weights_repeats_and_a_blank(bert):
    texts, source = [*TEXTS, *TEXTS[:9]], open_model(bert, layer=1)
    source.keeps_layers = True
    result, direct = Result.of([*texts, " "], source, settings=Settings(0.05)), Direct(bert, texts)
    weights = 0.05 / (0.05 + np.bincount(ids := np.concatenate(direct.ids)) / len(ids))
    x = np.array(
        [weights[i] @ s[1] / len(i) for i, s in zip(direct.ids, direct.states, strict=True)]
    )
    found, (u, share) = lenses(result, 2), direction(x, 2)
    assert found.share == pytest.approx(share, abs=1e-5)
    assert_same_tokens(found.tokens, direct.tokens(u, 1))
    shares = [direction(direct.means(layer), 2)[1] for layer in range(4)]
    assert [row["share"] for row in found.layers] == pytest.approx(shares, abs=1e-5)
    first = [row["cosine"] for row in found.sentences if row["sentence"] == 1]
    states = direct.states[0][1]
    assert first == pytest.approx(states @ u / np.linalg.norm(states, axis=1), abs=1e-3)


def test_special_tokens_and_the_prompt_are_marked(bert):
    texts = [text.replace("film", "cat") for text in TEXTS]
    kinds = diagnose_model(bert, texts, prompt="film ").tokens["kind"]
    assert kinds[["[CLS]", "film", ".", "dog"]].tolist() == [
        "special",
        "prompt",
        "punctuation",
        "word",
    ]


def test_each_sentence_passes_through_the_model_once(bert, monkeypatch):
    from transformers import BertModel

    rows, forward = [], BertModel.forward

    def counted(model, input_ids, **rest):
        rows.append(len(input_ids))
        return forward(model, input_ids, **rest)

    monkeypatch.setattr(BertModel, "forward", counted)
    assert len(diagnose_model(bert, TEXTS).layers) == 4
    assert sum(n for n in rows if n > 1) == len(TEXTS) + len(example("captions"))


def test_a_large_corpus_has_its_layers_from_a_sample(bert, monkeypatch):
    monkeypatch.setattr(hidden_states, "MOST_SENTENCES", 25)
    report, some = diagnose_model(bert, TEXTS), [TEXTS[r] for r in hidden_states.sampled_rows(60)]
    assert report.layers.share[3] == pytest.approx(
        direction(Direct(bert, some).means())[1], abs=1e-5
    )
    assert report.to_dict()["share"] == pytest.approx(direction(Direct(bert, TEXTS).means())[1])
    assert "a random 25 sentences" in report.to_html()


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_a_head_that_is_not_in_the_checkpoint_is_not_used(tmp_path, kind, capfd):
    folder = tiny.save(tmp_path / "bare", kind)
    if kind == "bert":  # as all-mpnet-base-v2 does, it names a head that it does not hold
        config = Path(folder, "config.json")
        config.write_text(config.read_text().replace("BertModel", "BertForMaskedLM"))
    capfd.readouterr()
    report = diagnose_model(folder, TEXTS)
    assert report.to_dict()["head"] is None and "no trained language-model head" in report.to_html()
    assert "MISSING" not in capfd.readouterr().err


@pytest.mark.parametrize("layer", [4, -1, 1.5, "2"])
def test_a_layer_that_does_not_exist(bert, layer):
    with pytest.raises(SIFError, match=r"has no layer .* from 0, the embedding layer, to 3"):
        diagnose_model(bert, TEXTS, layer=layer)


def test_a_model_without_hidden_states(bert, tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer

    static = StaticEmbedding(Tokenizer.from_file(f"{bert}/tokenizer.json"), embedding_dim=8)
    SentenceTransformer(modules=[static]).save(str(tmp_path), create_model_card=False)
    report = diagnose_model(tmp_path, TEXTS)
    assert report.tokens is report.layers is None and len(report.coordinates) == 8
    assert "gives no hidden states" in report.to_html()
    with pytest.raises(SIFError, match="gives no hidden states"):
        diagnose_model(tmp_path, TEXTS, layer=0)


def test_tokens_are_not_compared_with_an_embedding_in_another_space(bert, tmp_path):
    from sentence_transformers.sentence_transformer.modules import Dense, Pooling

    tiny.with_modules(bert, tmp_path, Pooling(16), Dense(16, 16))
    own, last = diagnose_model(tmp_path, TEXTS), diagnose_model(tmp_path, TEXTS, layer=3)
    assert own.tokens is None and "Choose a layer" in own.to_html() and len(last.tokens) > 10
    assert own.compare(last).angle is None
    assert diagnose_model(bert, TEXTS).compare(diagnose_model(bert, TEXTS, layer=3)).angle < 0.1


def test_a_small_corpus_ranks_rarer_tokens_until_there_are_too_few(bert):
    assert diagnose_model(bert, tiny.SENTENCES).tokens["count"].min() == 1
    report = diagnose_model(bert, ["dog", "cat"])
    assert report.tokens is None and "too few to rank" in report.to_html()


def test_the_commands(folders, command):
    Path("in.tsv").write_text(
        "\n".join(map("\t".join, [("text", "label"), *zip(TEXTS, LABELS, strict=True)]))
    )
    bert, gpt2 = folders.values()
    found = json.loads(
        command(f"report in.tsv --model {bert} --layer 1 --versus-model {gpt2} --json").out
    )
    first, second = (
        diagnose_model(bert, TEXTS, LABELS, layer=1),
        diagnose_model(gpt2, TEXTS, LABELS),
    )
    assert found["tokens"] == first.to_dict()["tokens"] and "layer 1" in found["settings"]
    versus = found["versus"]
    assert Path(gpt2).name in versus["name"] and versus["head"] == second.to_dict()["head"]
    assert versus["change"] == first.compare(second).change and versus["angle"] is None
    assert "Second: " in command(f"report in.tsv --versus-model {gpt2}").out
    assert "give --model too" in command.refusal("report in.tsv --layer 1")
    assert "has no layer 9" in command.refusal(f"report in.tsv --model {bert} --layer 9")
    np.save("x.npy", RANDOM.normal(size=(20, 4)))
    assert "text too" in command.refusal(f"report --embeddings x.npy --versus-model {bert}")


def test_a_fit_keeps_its_layer(bert, command):
    Path("in.txt").write_text("\n".join(TEXTS))
    moved = shutil.copytree(bert, "moved")
    command(f"embed in.txt --model {bert} --layer 1 --components 1 --save-fit f.sif --out a.npy")
    command(f"embed in.txt --model {moved} --fit f.sif --out b.npy")
    u = direction(x := Direct(bert, TEXTS).means(1))[0]
    for found in (np.load("a.npy"), np.load("b.npy"), CommonComponent.load("f.sif").transform(x)):
        assert found == pytest.approx(x - np.outer(x @ u, u), abs=1e-4)
    again = f"embed in.txt --model {bert} --fit f.sif --layer 2 --out c.npy"
    assert "layer 1, not with layer 2" in command.refusal(again)
    assert "without --layer" in command.refusal(f"export --model {bert} --fit f.sif --out new")


@pytest.mark.parametrize("code", MODELS)
def test_the_four_models_as_stored_and_as_transformers_gives_them(code, monkeypatch):
    monkeypatch.delenv("SIF_OFFLINE")
    model, stored = MODELS[code], today_c0.load()[code]
    found = today_c0.measure(model)
    direct = Direct(model.name, example("reviews").sentences, "query: " * (code == "e5"))
    u, share = direction(x := direct.means(normalised=model.trained_on_pairs))
    shares = [direction(direct.means(layer))[1] for layer in range(model.last_layer + 1)]
    for each in (found, stored):
        assert [each.share, *each.coordinates] == pytest.approx([share, *u**2], abs=1e-4)
        assert [row["share"] for row in each.layers] == pytest.approx(shares, abs=1e-4)
        assert_same_tokens(each.tokens, direct.tokens(u))
    assert found.other_text == pytest.approx(stored.other_text, abs=0.01)
    assert identity.headline(found).text == identity.headline(stored).text
    assert (found.head is None) == (stored.head is None) == model.trained_on_pairs
    if found.head:
        likeliest, r = direct.head([u * (x @ u).mean(), *x, *(x - np.outer(x @ u, u))])
        for head in (found.head, stored.head):
            assert head["tokens"] == likeliest and head["r"] == pytest.approx(r[0], abs=0.005)
            means = [r[1:301].mean(), r[301:].mean()]
            assert [head["r_before"], head["r_after"]] == pytest.approx(means, abs=0.02)
