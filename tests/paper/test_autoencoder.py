import numpy as np

from sif_core import SIF
from sif_core.store.examples import example
from sif_paper.autoencoder import train


def test_it_learns_c0_from_a_random_start_unless_the_vectors_are_centred():
    sentences = example("captions").sentences
    x, (c0,) = SIF(n_components=0).fit_transform(sentences), SIF().fit(sentences).components_
    for scale in (1, 1e-6):
        agreement = np.abs(train(scale * x) @ c0)
        assert agreement[0] < 0.3
        assert agreement[-1] > 0.999
    assert abs(train(x - x.mean(axis=0))[-1] @ c0) < 0.5


def test_its_start_decides_when_no_direction_leads():
    assert abs(train(np.eye(30), seed=0)[-1] @ train(np.eye(30), seed=1)[-1]) < 0.6
