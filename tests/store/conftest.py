import pytest

from sif_core.store import transfer


@pytest.fixture
def impatient(monkeypatch):
    """Retries follow one another at once."""
    monkeypatch.setattr(transfer, "WAITS", (0,) * len(transfer.WAITS))
