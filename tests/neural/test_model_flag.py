import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from sif_core import CommonComponent
from sif_core.method.removals import REMOVALS
from sif_core.method.settings import Settings
from sif_core.neural import extra
from sif_core.neural.models import MODELS
from sif_core.neural.transformer import open_model
from sif_core.pipeline.result import Result
from sif_ui import cli
from tests.analysis.test_joining import INPUTS
from tests.neural import tiny
from tests.neural.tiny import SENTENCES


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return tiny.save(tmp_path_factory.mktemp("bert"))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text("\n".join(SENTENCES))

    def run(command, fails=False):
        capsys.readouterr()
        try:
            cli.main(command.split())
        except SystemExit as stop:
            assert bool(stop.code) == fails, capsys.readouterr().err
        else:
            assert not fails
        return capsys.readouterr()

    return run


def test_without_the_extra_the_command_that_installs_it_is_named(run, monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: False)
    assert f"`{extra.COMMAND}`" in run("similarity in.txt --model any/name", fails=True).err


@pytest.mark.parametrize(
    "flag",
    ["--vectors builtin", "--limit 5", "--frequencies de", "--c0-from language"],
)
def test_a_flag_that_a_model_would_ignore_is_refused(run, flag):
    said = run(f"c0 in.txt --model any/name {flag}", fails=True).err
    assert flag.split()[0] in said
    assert "is for word vectors" in said


def test_the_authors_protocol_is_refused_before_any_download(run):
    said = run("evaluate --protocol paper --model any/name", fails=True).err
    assert "is for word vectors" in said


@pytest.mark.neural
def test_a_model_without_token_states_is_never_said_to_be_weighted(run, bert, tmp_path):
    from sentence_transformers.sentence_transformer.modules import Dense, Pooling

    tiny.with_modules(bert, tmp_path / "dense", Pooling(16), Dense(16, 5))
    rows = [f"{SENTENCES[i]}\t{SENTENCES[i + 4]}\t{i}\n" for i in range(4)]
    (tmp_path / "pairs.tsv").write_text("first\tsecond\tscore\n" + "".join(rows))
    assert run("evaluate pairs.tsv --model dense").out.split()[2:5] == ["average", "R", "chosen"]
    assert "Leave out -a" in run("c0 in.txt --model dense -a 0.1", fails=True).err


@pytest.mark.neural
@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("", Settings(weighting="none", n_components=0)),
        ("-a 0.1", Settings(0.1, n_components=0)),
        ("--weighting tfidf", Settings(weighting="tfidf", n_components=0)),
        ("--components 2", Settings(weighting="none", n_components=2)),
        ("--removal abtt", Settings(weighting="none", removal="abtt")),
        ("--weighting sif --components 1", Settings()),
    ],
)
def test_each_step_is_off_until_its_flag_is_given(run, bert, flags, settings):
    run(f"embed in.txt --out x.npy --model {bert} {flags}")
    expected = Result.of(SENTENCES, open_model(bert), settings=settings).embed()
    assert np.load("x.npy") == pytest.approx(expected, abs=1e-5)


@pytest.mark.neural
def test_c0_lists_sentences_and_evaluate_scores_the_models_own_embedding(run, bert, tmp_path):
    x = np.array([states.mean(axis=0) for states in tiny.token_states(bert, SENTENCES)[1]])
    units = x / np.linalg.norm(x, axis=1, keepdims=True)
    along = dict(zip(SENTENCES, np.abs(units @ np.linalg.svd(x)[2][0]), strict=True))
    lines = [line.split("\t") for line in run(f"c0 in.txt --model {bert} -n 7").out.splitlines()]
    assert [text for text, _ in lines] == sorted(along, key=along.get, reverse=True)
    assert {text: float(cosine) for text, cosine in lines} == pytest.approx(along, abs=1e-3)

    rows = [f"{SENTENCES[i]}\t{SENTENCES[i + 4]}\t{i}\n" for i in range(4)]
    (tmp_path / "pairs.tsv").write_text("first\tsecond\tscore\n" + "".join(rows))
    (found,) = json.loads(run(f"evaluate pairs.tsv --json --model {bert}").out)
    expected = stats.pearsonr(np.vecdot(units[:4], units[4:]), range(4)).statistic
    assert found["pearson"] == pytest.approx(100 * expected, abs=0.01)


@pytest.mark.neural
def test_report_shows_a_models_own_embedding_before_and_after_removal(run, bert):
    x = np.array([states.mean(axis=0) for states in tiny.token_states(bert, SENTENCES)[1]])
    energies = np.linalg.svd(x, compute_uv=False) ** 2
    found = json.loads(run(f"report in.txt --json --model {bert}").out)
    assert found["share"] == pytest.approx(energies[0] / energies.sum(), abs=1e-3)
    assert found["mean_cosine"]["after"] < found["mean_cosine"]["before"] - 0.1
    run(f"report in.txt --out report.html --model {bert} --weighting sif")


def units(x):
    return x / np.linalg.norm(x, axis=1, keepdims=True)


@pytest.mark.neural
@pytest.mark.parametrize("weights", ["", "-a 0.1", "--weighting tfidf"])
def test_a_models_fit_applies_to_later_sentences_with_its_prompt(run, bert, tmp_path, weights):
    flags = f"{weights} --components 2 --prompt=bad"
    run(f"embed in.txt --out all.npy --model {bert} {flags} --save-fit f.sif")
    (tmp_path / "later.txt").write_text("\n".join(SENTENCES[:2]))
    moved = shutil.copytree(bert, tmp_path / "moved")
    run(f"embed later.txt --out later.npy --model {moved} --fit f.sif")
    assert np.load("later.npy") == pytest.approx(np.load("all.npy")[:2], abs=1e-5)
    run(f"embed later.txt --out other.npy --model {moved} --fit f.sif --prompt=")
    assert np.abs(np.load("other.npy") - np.load("later.npy")).max() > 0.01
    run(f"report in.txt --json --model {bert} --fit f.sif")


@pytest.mark.neural
def test_a_fit_refuses_another_model_of_the_same_width(run, bert, tmp_path):
    from sentence_transformers.sentence_transformer.modules import Pooling

    run(f"c0 in.txt --model {bert} --components 1 --save-fit f.sif")
    CommonComponent.load("f.sif").save("f.sif")
    tiny.save(tmp_path / "retrained", seed=1)
    tiny.with_modules(bert, tmp_path / "cls", Pooling(16, "cls"))
    for other in ("retrained", "cls"):
        for command in ("c0 in.txt", "export --out new"):
            assert "another model" in run(f"{command} --model {other} --fit f.sif", fails=True).err
    assert not (tmp_path / "new").exists()


@pytest.mark.neural
def test_a_fit_with_token_weights_is_refused_where_there_are_no_tokens(run, bert):
    run(f"embed in.txt --out x.npy --model {bert} -a 0.1 --components 1 --save-fit f.sif")
    assert "no tokens" in run("c0 --embeddings x.npy --fit f.sif", fails=True).err
    assert "only a removal" in run(f"export --model {bert} --fit f.sif --out new", fails=True).err
    with pytest.raises(ValueError, match="no tokens"):
        CommonComponent.load("f.sif")


@pytest.mark.neural
def test_a_fit_that_removes_nothing_says_so(run, bert):
    assert "removes nothing" in run(f"c0 in.txt --model {bert} --save-fit f.sif").err
    assert "only normalises" in run(f"export --model {bert} --fit f.sif --out new").err
    assert "not empty" in run(f"export --model {bert} --fit f.sif --out new", fails=True).err


@pytest.mark.neural
def test_an_exported_model_needs_no_code_of_ours(run, bert, tmp_path):
    from sentence_transformers import SentenceTransformer

    short = SentenceTransformer(bert, truncate_dim=9)
    short.save("short", create_model_card=False)
    gpt2 = tiny.save(tmp_path / "gpt2", "gpt2", padding_side="left", chat_template="not")
    later, expected = ["a dog ran", "the cat saw a good film ."], {}
    for name, model, removal in [
        *((removal, bert, removal) for removal in REMOVALS),
        ("causal", gpt2, "abtt"),
        ("cut", "short", "whiten"),
    ]:
        states = tiny.token_states(gpt2 if model == gpt2 else bert, SENTENCES + later)[1]
        x = np.array([each.mean(axis=0) for each in states])[:, : 9 if name == "cut" else None]
        common = CommonComponent(2, removal).fit(x[:-2])
        common.save("f.sif")
        run(f"export --model {model} --fit f.sif --out {name}")
        expected[name] = units(common.transform(x[-2:]))
    script = f"""
import sys, numpy
sys.modules["sif_core"] = None
from sentence_transformers import SentenceTransformer
for name in {list(expected)}:
    numpy.save(name, SentenceTransformer(name, local_files_only=True).encode({later}))
"""
    subprocess.run([sys.executable, "-I", "-c", script], check=True)
    for name, rows in expected.items():
        assert np.load(f"{name}.npy") == pytest.approx(rows, abs=1e-5), name


@pytest.mark.neural
def test_an_exported_model_has_the_fits_prompts(run, bert):
    from sentence_transformers import SentenceTransformer

    run(f"c0 in.txt --model {bert} --prompt=bad --removal abtt --save-fit f.sif")
    run(f"export --model {bert} --fit f.sif --query-prompt=good --out new")
    plain, new, common = *map(SentenceTransformer, (bert, "new")), CommonComponent.load("f.sif")
    texts = [f" {sentence}" for sentence in SENTENCES]
    for encode, prompt in [
        (new.encode, "bad"),
        (new.encode_document, "bad"),
        (new.encode_query, "good"),
    ]:
        expected = units(common.transform(plain.encode(texts, prompt=prompt)))
        assert encode(texts) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("platform", "prefix", "expected"),
    [("linux", ".venv", "make neural"), ("win32", ".venv", "-m pip"), ("linux", "env", "-m pip")],
)
def test_make_is_the_remedy_only_where_it_works(tmp_path, monkeypatch, platform, prefix, expected):
    (tmp_path / "sif_core").mkdir()
    system = SimpleNamespace(platform=platform, prefix=str(tmp_path / prefix), executable="python")
    monkeypatch.setattr(extra, "sys", system)
    assert expected in extra.install_command()


@pytest.mark.neural
def test_an_exported_models_readme_gives_the_measured_search(run, tmp_path, monkeypatch):
    monkeypatch.delenv("SIF_OFFLINE")
    files, model = INPUTS / "id-join", f"--model {MODELS['e5'].name}"
    search = f"{files}/documents.csv --queries {files}/queries.csv {model}"
    found = json.loads(run(f"report {search} --components 1 --save-fit f.sif --json").out)["search"]
    run(f"export {model} --fit f.sif --out new")
    readme = (tmp_path / "new" / "README.md").read_text("utf-8")
    scores = (found[key]["after"] for key in ("top_1", "mrr_at_10", "recall_at_10", "ndcg_at_10"))
    assert " | ".join(f"{score:.3f}" for score in scores) in readme
    assert f"**{found['threshold']['after']:.3f}**" in readme and "“passage: ”" in readme
    run(f"export {model} --fit f.sif --prompt other --out changed")
    assert "nDCG" not in (tmp_path / "changed" / "README.md").read_text("utf-8")
