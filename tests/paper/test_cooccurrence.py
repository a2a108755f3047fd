import numpy as np
import pytest

from sif_paper.cooccurrence import pmi, walk_and_count


def test_pmi_by_hand():
    # The neighbours are 0-1 twice, 1-2 and 2-2. So p(0, 1) = 2/8, p(0) = 2/8 and p(1) = 3/8.
    found = pmi(np.array([[0, 1, 0], [1, 2, 2]]), words=3)
    assert found[0, 1] == found[1, 0] == pytest.approx(np.log(8 / 3))
    assert found[0, 2] == -np.inf


@pytest.mark.parametrize("jumps", [0, 0.05])
def test_pmi_follows_inner_products_even_with_rare_jumps(jumps):
    found = walk_and_count(jumps)
    assert np.corrcoef(found.inner, found.pmi)[0, 1] > 0.75
    assert 0.7 < found.slope < 1.1


def test_it_does_not_when_every_step_is_a_jump():
    assert abs(walk_and_count(1).slope) < 0.05
