import json
import logging
import os
import shutil
import socket
import warnings
from collections import Counter

import numpy as np
import pytest

from sif_core.base.errors import SIFError
from sif_core.method.settings import Settings
from sif_core.neural import models
from sif_core.neural.transformer import WeightedTransformer, open_model
from sif_core.pipeline.cautions import find_cautions
from sif_core.pipeline.result import Result
from sif_core.pipeline.sources import Source
from sif_core.store.examples import example
from sif_paper import datasets, today
from tests.neural import tiny
from tests.neural.tiny import SENTENCES

pytestmark = pytest.mark.neural
OWN = Settings(weighting="none", n_components=0)


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return tiny.save(tmp_path_factory.mktemp("bert"))


def result(source, sentences=SENTENCES, settings=OWN):
    return Result.of(
        sentences, source if isinstance(source, Source) else open_model(source)
    ).with_settings(settings)


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_sif_on_token_states_agrees_with_transformers_and_numpy_alone(kind, tmp_path):
    folder = tiny.save(tmp_path, kind)
    ids, states = tiny.token_states(folder, SENTENCES)
    counts = Counter(token for each in ids for token in each)
    weights = [np.array([0.05 / (0.05 + counts[t] / counts.total()) for t in each]) for each in ids]
    x = np.array([w @ h / len(w) for w, h in zip(weights, states, strict=True)])
    u = np.linalg.svd(x)[2][0]

    found = result(folder)
    assert found.embed() == pytest.approx(np.array([h.mean(axis=0) for h in states]), abs=1e-4)
    assert found.with_settings(Settings(a=0.05)).embed() == pytest.approx(
        x - np.outer(x @ u, u), abs=1e-4
    )


def test_a_models_own_pooling_is_kept(bert, tmp_path):
    from sentence_transformers.sentence_transformer.modules import Normalize, Pooling

    model = tiny.with_modules(bert, tmp_path, Pooling(tiny.DIMENSIONS, "cls"), Normalize())
    for weights in (True, False):
        found = result(open_model(str(tmp_path), weights))
        assert found.embed() == pytest.approx(model.encode(SENTENCES), abs=1e-5)
        assert bool(len(found.encoded.states)) == weights


def test_a_model_whose_embedding_is_not_the_size_of_its_states_has_no_weights(bert, tmp_path):
    from sentence_transformers.sentence_transformer.modules import Dense, Pooling

    model = tiny.with_modules(bert, tmp_path, Pooling(tiny.DIMENSIONS), Dense(tiny.DIMENSIONS, 5))
    source = open_model(str(tmp_path))
    assert (source.has_weights, source.dimensions) == (False, 5)
    assert result(source).embed() == pytest.approx(model.encode(SENTENCES), abs=1e-5)


def test_static_embeddings_load_too(bert, tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer

    table = StaticEmbedding(Tokenizer.from_file(f"{bert}/tokenizer.json"), embedding_dim=4)
    model = SentenceTransformer(modules=[table])
    model.save(str(tmp_path), create_model_card=False)
    assert result(str(tmp_path)).embed() == pytest.approx(model.encode(SENTENCES), abs=1e-5)


def test_new_settings_do_not_run_the_model_and_a_copy_is_run_once(bert, monkeypatch):
    found, seen = result(bert), []
    model = models.load(bert)
    encode = model.encode
    monkeypatch.setattr(model, "encode", lambda s, **how: seen.extend(s) or encode(s, **how))
    each = [found, *(found.with_settings(Settings(a, removal="abtt")) for a in (0.1, 0.01))]
    assert len({r.embed().tobytes() for r in each}) == 3
    assert sorted(seen) == sorted(set(SENTENCES))


def test_blank_and_broken_text_is_survived(tmp_path):
    found = result(tiny.save(tmp_path, "gpt2"), ["", "a cat", "  ", "half \ud83d"], Settings())
    assert found.encoded.usable.tolist() == [False, True, False, True]
    assert found.source.encode([]).embed(found.weights).shape == (0, tiny.DIMENSIONS)


@pytest.mark.parametrize("weights", [True, False])
def test_truncated_sentences_are_reported(bert, weights):
    source, fits = open_model(bert, weights), "dog " * (tiny.LIMIT - 2)
    assert find_cautions(result(source, ["a cat", fits])) == []
    (caution,) = find_cautions(result(source, ["a cat", fits + "dog", fits, "cat " * 5000]))
    assert "first 12 tokens" in caution.text
    assert "2 sentences of 4, starting with number 2" in caution.text


def test_the_size_is_known_beforehand_and_progress_rises_to_one(bert):
    source, done = open_model(bert), []
    sentences = [f"{i} " + "dog " * (i % 20) for i in range(100)] * 2
    encoded = source.encode(sentences, done.append)
    size = sum(value.nbytes for value in vars(encoded).values() if isinstance(value, np.ndarray))
    assert size <= source.bytes_for(sentences) < 1.2 * size
    assert len(done) == 4
    assert done == sorted(done)
    assert done[-1] == 1


@pytest.mark.parametrize("where", ["config.json", "modules.json"])
def test_a_models_own_code_is_never_run(bert, tmp_path, where):
    folder, ran = shutil.copytree(bert, tmp_path / "model"), tmp_path / "ran"
    (folder / "own.py").write_text(f"open({str(ran)!r}, 'w').close()")
    asks = {
        "config.json": {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}},
        "modules.json": [{"idx": 0, "name": "0", "path": "", "type": "own.Module"}],
    }
    (folder / where).write_text(json.dumps(asks[where]))
    with pytest.raises(SIFError, match="needs its own code"):
        open_model(str(folder))
    assert not ran.exists()


def test_offline_nothing_is_asked_of_the_network(tmp_path, monkeypatch):
    asked = []

    def refuse(*address, **_):
        asked.append(address)
        raise OSError

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    with pytest.raises(SIFError, match="while SIF_OFFLINE is set"):
        open_model("example/absent-model")
    for name in (str(tmp_path), str(tmp_path / "no" / "such"), __file__, " "):
        with pytest.raises(SIFError, match="give a folder, or a name"):
            open_model(name)
    assert asked == []


def test_minilm_scores_as_published_and_as_stored(mirror, monkeypatch):
    monkeypatch.delenv("SIF_OFFLINE")
    row, study = models.MODELS["minilm"], today.load()
    source, stored = open_model(row.name), study.models["minilm"]
    assert vars(source) == vars(WeightedTransformer.of(row))
    assert row.is_downloaded
    datasets.download([datasets.STSB])

    found = today.measure("", source, study.examples, datasets.load_pairs(datasets.STSB))
    assert found.scores["average"].pearson == pytest.approx(82.7, abs=0.3)
    assert found.embeddings["average"] == pytest.approx(stored.embeddings["average"], abs=5e-4)
    for name, score in found.scores.items():
        assert score.spearman == pytest.approx(stored.scores[name].spearman, abs=0.02)


def codes(source, sentences, settings=OWN):
    return [each.code for each in find_cautions(result(source, sentences, settings))]


def mean_states(folder, sentences=SENTENCES):
    return np.array([states.mean(axis=0) for states in tiny.token_states(folder, sentences)[1]])


@pytest.mark.parametrize("weights", [True, False])
def test_unknown_tokens_are_reported(bert, weights):
    source = open_model(bert, weights).with_prompts("zebra ")  # The prompt is not the user's text.
    assert codes(source, ["a cat", "a dog"]) == []
    (caution,) = find_cautions(result(source, ["a cat", "แมว นอน", "a 😀"]))
    assert (caution.code, caution.minor) == ("unknown_tokens", False)
    assert caution.values == {"share": 0.5, "n": 2, "total": 3, "first": 2}
    assert codes(source, ["a cat saw a dog"] * 9 + ["a 😀"]) == ["few_unknown_tokens"]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "wrong_model"),
        ("[en]", "wrong_model"),
        ("de", "unknown_tokens"),
        ("[en, de]", "unknown_tokens"),
    ],
)
def test_the_language_is_that_of_the_models_card(bert, tmp_path, language, expected):
    folder = shutil.copytree(bert, tmp_path / "model")
    (folder / "README.md").write_text(f"---\nlanguage: {language}\n---\n")
    assert codes(str(folder), example("topics-de").sentences) == [expected]


def test_minilm_is_not_for_thai_or_chinese(monkeypatch):
    monkeypatch.delenv("SIF_OFFLINE")
    source = open_model(models.MODELS["minilm"].name)
    (thai,) = find_cautions(result(source, ["แมวนอนอยู่บนเสื่อ", "ฉันชอบดื่มกาแฟตอนเช้า"]))
    assert (thai.values["name"], thai.values["share"]) == ("Thai", 1)
    assert codes(source, example("topics-zh").sentences) == ["wrong_model"]
    assert codes(source, example("captions").sentences[:40]) == []


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_a_model_without_its_tokenizer_is_refused(kind, tmp_path):
    tiny.save(tmp_path, kind)
    for file in tmp_path.glob("tokenizer*"):
        file.unlink()
    with pytest.raises(SIFError, match=r"no tokenizer: .*vocab"):
        open_model(str(tmp_path))


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_a_vector_does_not_depend_on_its_batch(kind, tmp_path):
    folder = tiny.save(tmp_path, kind, padding_side="left")
    assert result(folder).embed() == pytest.approx(mean_states(folder), abs=1e-4)


TEMPLATE = "not {% for message in messages %}{{ message['content'] }}{% endfor %} good"


def test_a_plain_language_model_reads_the_bare_text_and_averages_it(tmp_path):
    folder = tiny.save(tmp_path, "gpt2", chat_template=TEMPLATE)
    config = json.loads((tmp_path / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"architectures": ["AForCausalLM"]}))
    assert result(folder).embed() == pytest.approx(mean_states(folder), abs=1e-4)


def test_an_embedding_models_own_chat_template_is_kept_and_counts_towards_its_limit(tmp_path):
    from sentence_transformers.sentence_transformer.modules import Pooling

    plain = tiny.save(tmp_path / "plain", "gpt2", chat_template=TEMPLATE, pad_token="[PAD]")
    tiny.with_modules(plain, tmp_path / "own", Pooling(tiny.DIMENSIONS))
    wrapped = mean_states(plain, [f"not {sentence} good" for sentence in SENTENCES])
    assert result(str(tmp_path / "own")).embed() == pytest.approx(wrapped, abs=1e-4)
    assert codes(str(tmp_path / "own"), ["dog " * (tiny.LIMIT - 2)]) == []
    assert codes(str(tmp_path / "own"), ["dog " * (tiny.LIMIT - 1)]) == ["truncated"]


def test_a_static_model_reports_truncation_and_unknown_tokens(bert, tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(f"{bert}/tokenizer.json")
    tokenizer.enable_truncation(512)
    model = SentenceTransformer(modules=[StaticEmbedding(tokenizer, embedding_dim=4)])
    model.save(str(tmp_path), create_model_card=False)
    assert codes(str(tmp_path), ["dog " * 512]) == []
    (caution,) = find_cautions(result(str(tmp_path), ["a cat", "dog " * 513]))
    assert caution.values == {"limit": 512, "n": 1, "total": 2, "first": 2}
    assert codes(str(tmp_path), ["a zebra"]) == ["unknown_tokens"]


def test_weights_say_that_they_skip_a_later_layer(bert, tmp_path):
    from sentence_transformers.sentence_transformer.modules import Dense, Normalize, Pooling

    tiny.with_modules(bert, tmp_path / "dense", Pooling(16), Dense(16, 16))
    tiny.with_modules(bert, tmp_path / "unit", Pooling(16), Normalize())
    known, weighted = SENTENCES[:-1], Settings(n_components=0)
    assert codes(str(tmp_path / "dense"), known, weighted) == ["layers_skipped"]
    assert codes(str(tmp_path / "dense"), known) == []
    assert codes(str(tmp_path / "unit"), known, weighted) == []


@pytest.mark.parametrize("pooled", [True, False])
def test_weights_take_in_a_prompt_only_if_the_model_pools_it(bert, tmp_path, pooled):
    from sentence_transformers.sentence_transformer.modules import Pooling

    model = tiny.with_modules(bert, tmp_path, Pooling(16, include_prompt=pooled))
    source = open_model(str(tmp_path)).with_prompts("not good ", "bad ")
    halves = np.full(source.vocabulary, 0.5)
    for each, prompt in ((source, "not good "), (source.for_queries(), "bad ")):
        expected = model.encode(SENTENCES, prompt=prompt)
        assert 2 * each.encode(SENTENCES).embed(halves) == pytest.approx(expected, abs=1e-5)


def test_loading_and_running_a_model_leaves_the_process_as_it_was(tmp_path):
    import huggingface_hub
    import torch
    from transformers.utils import logging as reports

    def state():
        return (
            dict(os.environ),
            [*warnings.filters, *logging.getLogger("transformers.modeling_utils").filters],
            (
                reports.is_progress_bar_enabled(),
                reports.get_verbosity(),
                reports.set_tqdm_hook(None),
            ),
            (huggingface_hub.utils.are_progress_bars_disabled(), huggingface_hub.is_offline_mode()),
            (torch.get_num_threads(), torch.is_grad_enabled(), torch.get_rng_state().tolist()),
        )

    open_model(tiny.save(tmp_path / "first"))  # Importing the libraries is not our change.
    second, before = tiny.save(tmp_path / "second"), state()
    open_model(second).encode(SENTENCES)
    assert state() == before
    assert (before[2][0], before[2][2], before[3]) == (True, None, (False, False))
    assert models._worth_reporting not in before[1]
