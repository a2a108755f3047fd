import gc
import os
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# The tests run in two processes, and idle BLAS threads would take the other one's core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)  # By default, a collection starts after every 700 new objects.

ROOT = Path(__file__).parents[1]

# Read before `private_home` hides them from each test.
MIRROR = os.environ.get("SIF_DATA_MIRROR")
GLOVE = os.environ.get("SIF_TEST_GLOVE")
FASTTEXT = os.environ.get("SIF_TEST_FASTTEXT")


def lacking(reason):
    """Skip for want of something that CI installs; in CI, fail."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        needs_data = {"mirror_folder", "glove_folder", "fasttext_mirror"} & set(item.fixturenames)
        if needs_data or item.path.parent.name == "browser" or item.get_closest_marker("neural"):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    gc.freeze()  # The app collects garbage when memory is short. This spares it the libraries.


@pytest.fixture(scope="session", autouse=True)
def no_search_for_installed_components():
    """AppTest reads every installed package's metadata for each new app, and none has any."""
    with pytest.MonkeyPatch.context() as patch:
        scanner = "streamlit.components.v2.manifest_scanner.scan_component_manifests"
        patch.setattr(scanner, lambda *_, **__: [])
        yield


def pytest_runtest_setup(item):
    if item.get_closest_marker("neural") and not find_spec("sentence_transformers"):
        lacking("the neural extra is not installed: run make neural")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Each test has an empty library, no mirror, and no downloads unless it allows them."""
    folder = Path(tempfile.mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("SIF_HOME", str(folder))
    monkeypatch.setenv("SIF_OFFLINE", "1")
    monkeypatch.delenv("SIF_DATA_MIRROR", raising=False)
    return folder


@pytest.fixture(autouse=True)
def no_downloaded_models(request, monkeypatch):
    """What the app offers must not depend on this machine's Hugging Face cache."""
    if not request.node.get_closest_marker("neural"):
        monkeypatch.setattr("sif_core.neural.models.Model.is_downloaded", False)


@pytest.fixture(scope="session")
def mirror_folder():
    if not MIRROR:
        pytest.skip("SIF_DATA_MIRROR does not name a folder of the benchmark files")
    return Path(MIRROR)


@pytest.fixture
def mirror(mirror_folder, monkeypatch):
    """The real benchmark files stand in for the network."""
    monkeypatch.setenv("SIF_DATA_MIRROR", str(mirror_folder))
    return mirror_folder


@pytest.fixture(scope="session")
def glove_folder():
    if not GLOVE:
        lacking("SIF_TEST_GLOVE does not name the folder of spaCy's en_core_web_lg 3.8.0")
    return Path(GLOVE)


@pytest.fixture(scope="session")
def glove(glove_folder):
    from sif_core import load_vectors

    return load_vectors(glove_folder)


@pytest.fixture(scope="session")
def fasttext_mirror():
    """spaCy's German and Chinese vectors, in the place of fastText's."""
    if not FASTTEXT:
        lacking("SIF_TEST_FASTTEXT does not name a folder written by tools.fasttext_mirror")
    return Path(FASTTEXT)


@pytest.fixture
def no_extra(monkeypatch):
    """As if neither jieba nor MeCab were installed."""
    for module in ("jieba", "MeCab", "wordfreq.chinese", "wordfreq.mecab"):
        monkeypatch.setitem(sys.modules, module, None)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    from tests.command import Command

    monkeypatch.chdir(tmp_path)
    return Command(capsys)
