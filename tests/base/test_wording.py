import pytest

from sif_core.base.wording import percent


@pytest.mark.parametrize(
    ("share", "written"),
    [(0, "0%"), (0.0004, "0%"), (0.004, "0.4%"), (0.456, "46%"), (0.996, "99.6%"), (1, "100%")],
)
def test_a_share_near_none_or_all_keeps_a_decimal(share, written):
    assert percent(share) == written
