import json

import numpy as np
import pytest
from scipy import stats

from sif_core.method.settings import Settings
from sif_core.neural import extra
from sif_core.neural.transformer import open_model
from sif_core.pipeline import Result
from sif_ui import cli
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
    assert "`make neural`" in run("similarity in.txt --model any/name", fails=True).err


@pytest.mark.parametrize(
    "flag",
    ["--vectors builtin", "--limit 5", "--frequencies de", "--c0-from language", "--save-fit x"],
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
