import errno
import os

import pytest

from sif_core.base.errors import SIFError
from sif_core.store.writing import replacing

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and file modes")


def test_an_interrupted_write_leaves_only_the_old_file(tmp_path):
    (tmp_path / "out").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "out") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_two_writers_can_share_a_folder(tmp_path):
    with replacing(tmp_path / "a") as first, replacing(tmp_path / "b") as second:
        first.write(b"1")
        second.write(b"2")
    assert sorted(path.read_bytes() for path in tmp_path.iterdir()) == [b"1", b"2"]


def test_a_full_disk_is_named(tmp_path):
    with pytest.raises(SIFError, match="the disk is full"), replacing(tmp_path / "out"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert not list(tmp_path.iterdir())


@posix
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    real, link = tmp_path / ("x" * 250), tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    with replacing(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )


@posix
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(SIFError, match="not an ordinary file"), replacing(tmp_path / "pipe"):
        pass
    assert (tmp_path / "pipe").is_fifo()
