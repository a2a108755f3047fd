import csv
import errno
import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from sif_core import SIF, WordVectors, load_vectors
from sif_core.store.examples import example
from sif_ui import cli, exports, startup
from tests import reference
from tests.conftest import ROOT
from tests.store.mock_hub import glove_zip, mock_hub
from tests.tables import RANDOM, RANDOM_COUNTS, WORDS, as_dict, random_sentences

SENTENCES = random_sentences(24)
SCORES = np.random.default_rng(0).uniform(0, 5, 12).round(2)
SMALL = "--vectors vectors.txt --frequencies counts.txt"
SHARED = "--vectors --limit --frequencies -a --weighting --components --c0-from --column"


def write(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def small(**settings):
    return SIF(**{"vectors": RANDOM, "frequencies": RANDOM_COUNTS} | settings)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("in.txt", SENTENCES)
    write("vectors.txt", (f"{w} {' '.join(map(str, v))}" for w, v in as_dict(RANDOM).items()))
    write("counts.txt", (f"{word} {count}" for word, count in RANDOM_COUNTS.items()))
    pairs = zip(SENTENCES[:12], SENTENCES[12:], SCORES, strict=True)
    write("pairs.csv", ["sentence1,sentence2,score", *(f"{a},{b},{s}" for a, b, s in pairs)])


@pytest.fixture
def run(capsys):
    def run(command, status=0):
        code = 0
        try:
            cli.main(command.split())
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        assert code == status, err
        return SimpleNamespace(out=out, err=err)

    return run


def test_embed_agrees_with_the_reference_and_prints_no_result(run):
    found = run(f"embed in.txt --out x.npy {SMALL}")
    assert (found.out, found.err) == ("", "Sentences: 24. c0 is from 24 sentences.\n")
    expected, _ = reference.algorithm_1(SENTENCES, as_dict(RANDOM), RANDOM_COUNTS)
    assert_allclose(np.load("x.npy"), expected, atol=1e-5)


def test_the_defaults_are_the_librarys(run):
    write("topics.txt", example("topics").sentences)
    run("embed topics.txt --out x.npy")
    assert_array_equal(np.load("x.npy"), SIF().fit_transform(example("topics").sentences))


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("-a 0.05", {"a": 0.05}),
        ("--weighting none", {"weighting": "none"}),
        ("--weighting TFIDF", {"weighting": "tfidf"}),
        ("--weighting word2vec", {"weighting": "word2vec"}),
        ("--components 0", {"n_components": 0}),
        ("--components 10", {"n_components": 10}),
        ("--c0-from language", {"c0_from": "language"}),
        ("--frequencies zipf", {"frequencies": "zipf"}),
        ("--frequencies corpus", {"frequencies": "corpus"}),
        ("--limit 40", {"vectors": WordVectors(WORDS[:40], RANDOM.matrix[:40])}),
    ],
)
def test_each_flag_is_the_librarys_setting_and_is_kept_in_a_saved_fit(run, flags, settings):
    model, queries = small(**settings).fit(SENTENCES), random_sentences(3, seed=1)
    run(f"embed in.txt --out x.npy --save-fit fit.sif {SMALL} {flags}")
    assert_array_equal(np.load("x.npy"), model.transform(SENTENCES))

    write("new.txt", queries)
    assert "(saved fit)" in run("embed new.txt --out x.npy --fit fit.sif").err
    assert_array_equal(np.load("x.npy"), model.transform(queries))
    assert_array_equal(SIF.load("fit.sif").transform(queries), model.transform(queries))


def test_a_version_1_fit(run):
    shutil.copytree(ROOT / "tests/store/fit_v1", "v1")
    write("new.txt", ["cat cat sleeps"])
    run("embed new.txt --out x.npy --fit v1/fit.sif --vectors v1/vectors.txt")
    assert_allclose(np.load("x.npy"), [[0, 2 / 3, -1 / 3]], atol=1e-6)


@pytest.mark.parametrize(("name", "read"), [("x.CSV", pd.read_csv), ("x.parquet", pd.read_parquet)])
@pytest.mark.parametrize("column", ["sentence2", "2"])
def test_a_chosen_column_as_a_table(run, name, read, column):
    run(f"embed pairs.csv --column {column} --out {name} {SMALL}")
    frame = read(name)
    assert frame["sentence"].tolist() == SENTENCES[12:]
    assert_array_equal(
        frame.filter(like="sif").to_numpy("f4"), small().fit_transform(SENTENCES[12:])
    )


@pytest.mark.parametrize(
    ("flag", "lines", "sentences"),
    [
        ("--prose", ["The dog runs. The cat", "sleeps."], ["The dog runs.", "The cat sleeps."]),
        ("--plain", ["text\tlabel", "a dog\tpet"], ["text\tlabel", "a dog\tpet"]),
    ],
)
def test_ways_of_reading(run, flag, lines, sentences):
    write("text.txt", lines)
    run(f"embed text.txt {flag} --out x.parquet")
    assert pd.read_parquet("x.parquet")["sentence"].tolist() == sentences


def test_similarity_keeps_undefined_rows_and_holds_no_formula(run):
    sentences = [*SENTENCES, "=w1+w2", "!!!"]
    write("in.txt", sentences)
    found = run(f"similarity in.txt {SMALL}")
    header, *body = csv.reader(io.StringIO(found.out))
    assert header[1:] == [row[0] for row in body] == [*SENTENCES, "'=w1+w2", "!!!"]
    cosines = [[float(cell or "nan") for cell in row[1:]] for row in body]
    assert_allclose(cosines, small().fit(sentences).similarity(sentences), atol=1e-6)
    assert "Warning: Sentences with no word that has a vector: 1." in found.err


def test_embeddings_in_csv_hold_no_formula(run):
    write("in.txt", ["=w1+w2", "@w3"])
    run(f"embed in.txt --out x.csv {SMALL}")
    assert pd.read_csv("x.csv")["sentence"].tolist() == ["'=w1+w2", "'@w3"]


def test_a_forced_cosine_is_explained(run):
    write("two.txt", SENTENCES[:2])
    found = run(f"similarity two.txt --c0-from sentences {SMALL}")
    assert "-1.000000" in found.out and "forced" in found.err and "forced" not in found.out


@pytest.mark.parametrize(("flag", "n"), [("", 10), ("-n 3", 3)])
def test_c0(run, flag, n):
    lines = [f"{word}\t{cosine:.4f}\n" for word, cosine in small().fit(SENTENCES).nearest_words(n)]
    assert run(f"c0 in.txt {SMALL} {flag}").out == "".join(lines)


def test_c0_keeps_a_word_that_is_a_line_break_on_one_line(run, monkeypatch):
    vectors = WordVectors(["w1", "\n"], [[1, 0, 0], [3, 4, 0]])
    monkeypatch.setattr("sif_ui.cli.options.open_vectors", lambda *_: (vectors, []))
    write("in.txt", ["w1"])
    assert run("c0 in.txt --c0-from sentences").out == "w1\t1.0000\n\\n\t0.6000\n"


def correlations(x):
    cosines = [reference.cosine(a, b) for a, b in zip(x[:12], x[12:], strict=True)]
    return [100 * measure(cosines, SCORES)[0] for measure in (stats.pearsonr, stats.spearmanr)]


def test_evaluate_as_json_with_a_new_fit_and_a_saved_one(run):
    x, _ = reference.algorithm_1(SENTENCES, as_dict(RANDOM), RANDOM_COUNTS, a=0.01)
    pearson, spearman = (pytest.approx(r, abs=1e-3) for r in correlations(x))
    expected = [{"dataset": "pairs.csv", "pairs": 12, "pearson": pearson, "spearman": spearman}]
    for flags in (f"{SMALL} -a 0.01 --save-fit fit.sif", "--fit fit.sif --column 2,1,score"):
        assert json.loads(run(f"evaluate pairs.csv --json {flags}").out) == expected


def test_evaluate_under_the_papers_protocol_fits_each_side(run):
    sides = [SENTENCES[:12], SENTENCES[12:]]
    x = np.vstack(
        [reference.algorithm_1(side, as_dict(RANDOM), RANDOM_COUNTS)[0] for side in sides]
    )
    (record,) = json.loads(run(f"evaluate pairs.csv --json --protocol paper {SMALL}").out)
    assert record["pearson"] == pytest.approx(correlations(x)[0], abs=1e-3)


def test_evaluate_as_a_table(run):
    header, row, *_ = run(f"evaluate pairs.csv --components 2 {SMALL}").out.splitlines()
    table = dict(zip(header.split(), row.split(), strict=False))
    methods = {"average": ("none", 0), "TF-IDF": ("tfidf", 0), "W": ("sif", 0), "R": ("none", 2)}
    for name, (weighting, k) in (methods | {"WR": ("sif", 2), "chosen": ("sif", 2)}).items():
        x, _ = reference.algorithm_1(SENTENCES, as_dict(RANDOM), RANDOM_COUNTS, weighting, 1e-3, k)
        assert table[name] == f"{correlations(x)[0]:.1f}"


def test_evaluate_gives_the_same_cautions_as_the_other_commands(run):
    write("counts.txt", (f"{word} 1" for word in WORDS))
    assert "nearly all alike" in run(f"evaluate pairs.csv --json {SMALL}").err


def test_an_undefined_correlation_is_null(run):
    write("pairs.csv", ["sentence1,sentence2,score", *(f"qqq zzz,w1 w2,{s}" for s in range(4))])
    found = run(f"evaluate pairs.csv --json {SMALL}")
    assert json.loads(found.out)[0]["pearson"] is None
    assert "undefined, scored as 0: 4" in found.err


def test_evaluate_runs_the_papers_twenty_sets(run, mirror):
    found = run("evaluate --json")
    records = {record["dataset"]: record for record in json.loads(found.out)}
    assert (len(records), records["SICK14"]["pairs"]) == (20, 4927)
    assert records["SICK14"]["pearson"] >= 73
    assert "Licence" in found.err
    sick = run("evaluate --dataset SICK14").out.splitlines()[1].split()
    assert (sick[7], sick[-1]) == (f"{records['SICK14']['pearson']:.1f}", "72.2")


def test_vectors_add_list_use_and_remove(run):
    assert run("vectors add vectors.txt --name mine --limit 50").out == (
        "mine: 50 words, 32 dimensions\n"
    )
    builtin, mine = run("vectors list").out.splitlines()
    assert builtin.startswith("builtin\t") and mine == "mine\t50\t32\tvectors.txt"
    by_name = run("c0 in.txt --vectors mine --frequencies counts.txt").out
    assert by_name == run(f"c0 in.txt {SMALL} --limit 50").out
    assert run("vectors remove mine").out == ""
    assert run("vectors list").out.splitlines() == [builtin]


def test_adding_glove_states_the_size_and_downloads_once(run):
    matrix = np.random.default_rng(0).integers(-99, 99, (60, 300)) / 4
    with mock_hub(glove_zip(WORDS, matrix)) as hub:
        found, requests = run("vectors add glove-840b"), hub.requests
        assert "already" in run("vectors add glove-840b").err
    assert hub.requests == requests
    assert found.out == "glove-840b: 60 words, 300 dimensions\n"
    assert "about 200 MB" in found.err and "public domain" in found.err
    assert_array_equal(load_vectors("glove-840b").matrix, matrix)


def test_a_refusing_hub_is_explained(run):
    with mock_hub(b"", refuse=403):
        error = run("vectors add glove-840b --limit 10", 1).err.splitlines()[-1]
    assert error.startswith("Error:") and "nlp.stanford.edu" in error
    assert "glove" not in run("vectors list").out


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("embd in.txt", 2, "No such command"),
        ("embed in.txt", 2, "--out"),
        ("embed absent.txt --out old.npy", 2, "does not exist"),
        ("embed in.txt --out old.npy --components 11", 2, "--components"),
        ("embed in.txt --out old.npy --weighting idf", 2, "--weighting"),
        ("embed in.txt --out old.npy -a 0", 1, "a must be"),
        ("embed in.txt --out old.npy -a nan", 1, "a must be"),
        ("embed in.txt --out x.json", 1, ".npy, .csv or .parquet"),
        ("embed in.txt --out absent/x.npy", 1, "cannot be written"),
        ("embed in.txt --out old.npy --save-fit absent/fit.sif", 1, "cannot be written"),
        ("embed in.txt --out old.npy --save-fit old.npy", 1, "same file"),
        ("embed pairs.csv --out pairs.csv", 1, "would be lost"),
        (f"c0 in.txt {SMALL} --save-fit in.txt", 1, "would be lost"),
        (f"c0 in.txt {SMALL} --save-fit vectors.txt", 1, "would be lost"),
        (f"c0 in.txt {SMALL} --save-fit counts.txt", 1, "would be lost"),
        ("embed empty.txt --out old.npy", 1, "empty.txt"),
        ("embed pairs.csv --out old.npy --column absent", 1, "sentence1"),
        ("embed in.txt --out old.npy --vectors absent", 1, "builtin"),
        ("embed in.txt --out old.npy --vectors glove-840b", 1, "vectors add glove-840b"),
        ("embed in.txt --out old.npy --frequencies english", 1, "neither a counts file"),
        ("embed in.txt --out old.npy --fit in.txt", 1, "not a saved fit"),
        ("embed in.txt --out old.npy --fit old.sif -a 0.1", 1, "leave them out"),
        ("embed in.txt --out old.npy --fit old.sif --vectors builtin", 1, "different vectors"),
        ("evaluate", 1, "SIF_OFFLINE"),
        ("evaluate --dataset absent", 1, "SICK14"),
        ("evaluate --dataset SST2", 1, "no scored pairs"),
        ("evaluate --save-fit old.sif", 1, "single fit"),
        ("evaluate pairs.csv --dataset STSB", 1, "either"),
        ("evaluate pairs.csv --column 1,2", 1, "three"),
        ("evaluate pairs.csv --save-fit pairs.csv", 1, "would be lost"),
        ("vectors add absent.txt", 1, "no file"),
        ("vectors add glove-840b", 1, "SIF_OFFLINE"),
        ("vectors add glove-840b --name other", 1, "leave out --name"),
        ("vectors remove absent", 1, "not in the library"),
    ],
)
def test_an_error_is_one_line_and_changes_no_file(run, command, status, message):
    write("empty.txt", [])
    write("old.npy", ["old"])
    small().fit(SENTENCES).save("old.sif")
    before, found = files(), run(command, status)
    assert re.fullmatch(r"Error: .+\n", found.err) and message in found.err
    assert (found.out, files()) == ("", before)


@pytest.mark.parametrize("command", ["embed --out old.csv", "similarity"])
@pytest.mark.parametrize(
    ("failure", "status", "message"),
    [
        (OSError(errno.ENOSPC, "No space left"), 1, "No space left"),
        (MemoryError(), 1, "Out of memory"),
        (KeyboardInterrupt(), 130, "Interrupted"),
    ],
)
def test_failing_half_way_keeps_the_old_files(run, monkeypatch, command, failure, status, message):
    def fail(file, *_):
        file.write(b"half")
        raise failure

    monkeypatch.setattr(exports, "write_embeddings", fail)
    monkeypatch.setattr(exports, "write_similarity", fail)
    write("old.csv", ["old"])
    write("old.sif", ["old"])
    before, found = files(), run(f"{command} in.txt --save-fit old.sif {SMALL}", status)
    assert message in found.err.splitlines()[-1]
    if command == "similarity":  # It saves the fit, whole, before it starts to print.
        assert SIF.load("old.sif").components_.shape[0] == 1
        write("old.sif", ["old"])
    assert files() == before


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("", "embed similarity c0 evaluate vectors SIF_HOME SIF_DATA_MIRROR SIF_OFFLINE"),
        *((c, f"{SHARED} --save-fit --fit") for c in ("embed", "similarity", "c0", "evaluate")),
        ("vectors", "add list remove"),
        ("vectors add", "--name --limit glove-840b"),
    ],
)
def test_help(run, command, words):
    found = run(f"{command} --help")
    assert ([word for word in words.split() if word not in found.out], found.err) == ([], "")


@pytest.mark.parametrize("flags", ["", "--server.port 8600", "--server.address=0.0.0.0"])
def test_no_command_starts_the_app_with_streamlits_flags(run, monkeypatch, flags):
    served = []
    monkeypatch.setattr(startup, "serve", served.append)
    run(flags)
    assert served == [flags.split()]


@pytest.mark.parametrize(
    ("flag", "library"), [("--server.port=8600", "streamlit"), ("c0", "numpy")]
)
def test_ctrl_c_while_starting_gives_one_line(flag, library):
    script = f"""
import signal, sys
from sif_ui.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would ignore it.
sys.addaudithook(
    lambda event, args: event == "import" and args[0].startswith("{library}")
    and signal.raise_signal(signal.SIGINT)
)
main(["{flag}"])"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (130, "Error: Interrupted.\n")


def test_a_real_process_writes_utf8_whatever_the_locale(monkeypatch):
    write("vectors.txt", ["猫 1 0 0", "w1 3 4 0"])
    write("in.txt", ["猫"])
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = f"-m sif_ui c0 in.txt --c0-from sentences {SMALL}"
    done = subprocess.run([sys.executable, *command.split()], capture_output=True, check=True)
    assert done.stdout.decode().splitlines() == ["猫\t1.0000", "w1\t0.6000"]
