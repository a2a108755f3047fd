import math

import pytest

from sif_core.base.errors import SIFError
from sif_core.method.settings import Settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("a", value) for value in (0, -1, math.nan, math.inf, "0.001", None)),
        *(("n_components", value) for value in (-1, 11, 1.5, None)),
        ("weighting", "idf"),
        ("c0_from", "corpus"),
        ("removal", "pca"),
        ("removal", None),
    ],
)
def test_a_bad_setting_is_named_with_its_value(name, value):
    with pytest.raises(SIFError, match=f"^{name} must be .*got {value!r}"):
        Settings(**{name: value})


def test_auto_takes_the_language_below_ten_sentences():
    assert [Settings().c0_source(n) for n in (0, 9, 10)] == ["language", "language", "sentences"]
    assert Settings(c0_from="sentences").c0_source(2) == "sentences"
    assert Settings(c0_from="language").c0_source(99) == "language"


def test_the_four_variants_differ_even_when_weights_and_removal_are_off():
    variants = Settings(weighting="none", n_components=0).variants()
    assert {name: (s.weighting, s.n_components) for name, s in variants.items()} == {
        "average": ("none", 0),
        "W": ("sif", 0),
        "R": ("none", 1),
        "WR": ("sif", 1),
    }
