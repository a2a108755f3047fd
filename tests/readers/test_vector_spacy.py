import sys

import numpy as np
import pytest

from sif_core import SIF
from sif_core.base.errors import SIFError
from sif_core.readers.vectors.files import read_vectors
from sif_core.store.origin import Origin
from sif_core.store.saved_fits import fit_to_bytes


@pytest.fixture
def spacy():
    """It is slow to import, so only the process that runs these tests does so."""
    return pytest.importorskip("spacy")


def save(folder, vocab, language="en"):
    folder.mkdir(exist_ok=True)
    vocab.to_disk(folder / "vocab")
    (folder / "meta.json").write_text(f'{{"lang": "{language}"}}')
    return folder


@pytest.fixture
def vocab(spacy):
    """Here "number" has one of spaCy's fixed keys, not a hash, and "THE" shares a row."""
    vocab = spacy.vocab.Vocab()
    for row, word in enumerate(["zebra", "The", "number", "Paris", "the"]):
        vocab.set_vector(word, np.array([row, 1], dtype=np.float32))
    vocab.vectors.add(vocab.strings.add("THE"), row=1)
    return vocab


def test_words_come_commonest_first_and_other_spellings_last(tmp_path, vocab):
    pipeline = save(tmp_path / "en_tiny-1.0", vocab)
    for folder in (pipeline, tmp_path):
        vectors, notes = read_vectors(folder)
        assert vectors.words == ["the", "number", "Paris", "zebra", "The", "THE"]
        assert (vectors.matrix[:, 0].tolist(), notes) == ([4, 2, 3, 0, 1, 1], [])
    assert read_vectors(pipeline, limit=2)[0].words == ["the", "number"]


@pytest.fixture
def german(tmp_path, spacy):
    vocab = spacy.vocab.Vocab()
    for row, word in enumerate(["Zebra", "Massen", "Maßen", "die", "Die", "Straße", "Strasse"]):
        vocab.set_vector(word, np.array([row, 1], dtype=np.float32))
    return save(tmp_path / "de", vocab, "de")


def test_a_cap_keeps_the_spellings_with_sharp_s(german):
    assert read_vectors(german, limit=5)[0].words == ["die", "Strasse", "Straße", "Massen", "Maßen"]
    assert read_vectors(german)[0].words[:4] == ["die", "Strasse", "Massen", "Zebra"]


def test_a_fit_of_the_first_rows_of_the_uncapped_order_still_opens(german, tmp_path):
    model = SIF(read_vectors(german)[0].first(3), "de", n_components=0).fit(["die Massen"])
    (path := tmp_path / "old.sif").write_bytes(
        fit_to_bytes(model._fit, Origin(str(german), 3, "de"))
    )
    for loaded in (SIF.load(path), SIF.load(path, vectors=german)):
        assert (loaded.transform(["die Massen"]) == model.transform(["die Massen"])).all()


def test_an_unknown_language_is_noted(tmp_path, vocab):
    vectors, notes = read_vectors(save(tmp_path, vocab, "xx"))
    assert len(vectors) == 6 and "no useful order" in notes[0]


def test_a_key_without_a_spelling_is_skipped(tmp_path, vocab):
    vocab.vectors.add(1234567890123, row=0)
    vectors, notes = read_vectors(save(tmp_path, vocab))
    assert (len(vectors), notes) == (6, ["Skipped 1 vector whose key has no spelling."])


@pytest.mark.parametrize("file", ["model.safetensors", "modules.json"])
def test_a_models_folder_is_named(tmp_path, file):
    (tmp_path / file).touch()
    with pytest.raises(SIFError, match=r"Model2Vec or transformer .* --model"):
        read_vectors(tmp_path)


def test_folders_without_word_vectors(tmp_path, spacy):
    with pytest.raises(SIFError, match="not that of one spaCy pipeline"):
        read_vectors(tmp_path)
    vocab = spacy.vocab.Vocab()
    with pytest.raises(SIFError, match="no word vectors"):
        read_vectors(save(tmp_path / "small", vocab))
    data = np.ones((4, 2), dtype=np.float32)
    vocab.vectors = spacy.vectors.Vectors(data=data, mode="floret", minn=2, maxn=3, hash_count=1)
    with pytest.raises(SIFError, match="floret"):
        read_vectors(save(tmp_path / "pieces", vocab))


@pytest.mark.parametrize("part", ["vectors", "key2row", "strings.json"])
def test_a_damaged_pipeline(tmp_path, vocab, part):
    (save(tmp_path, vocab) / "vocab" / part).write_bytes(b"\x80\x04damaged")
    with pytest.raises(SIFError, match="cannot read"):
        read_vectors(tmp_path)


def test_the_missing_extra_is_named(tmp_path, vocab, monkeypatch):
    save(tmp_path, vocab)
    monkeypatch.setitem(sys.modules, "spacy.vocab", None)
    with pytest.raises(SIFError, match="'spacy' extra"):
        read_vectors(tmp_path)


def test_en_core_web_lg(glove):
    assert (len(glove), glove.dimensions, glove.words[:3]) == (684_830, 300, ["the", "to", "and"])
    np.testing.assert_allclose(glove.matrix[0, :3], [0.27204, -0.06203, -0.1884], rtol=1e-6)
