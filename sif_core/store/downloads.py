"""Where a download comes from, and how a pinned file is checked and kept under `home()`.

A folder named by SIF_DATA_MIRROR replaces every host except the Hugging Face hub, and the same
checksums apply. SIF_OFFLINE stops only the network.
"""

import hashlib
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from sif_core.base.errors import SIFError
from sif_core.base.progress import Progress
from sif_core.store.errors import DownloadError
from sif_core.store.home import home, is_set, offline

GITHUB = "https://raw.githubusercontent.com"
FASTTEXT = "https://dl.fbaipublicfiles.com"
HUB = "https://huggingface.co"


@dataclass(frozen=True)
class Remote:
    """A file on a server. `mirrored` is its path in a mirror; a file on the hub has none."""

    url: str
    mirrored: str | None = None

    @property
    def host(self) -> str:
        """The server's name, without any password in the address."""
        return self.url.partition("//")[2].partition("/")[0].rpartition("@")[2] or "the server"

    @property
    def mirror(self) -> Path | None:
        folder = os.environ.get("SIF_DATA_MIRROR")
        return Path(folder).expanduser() / self.mirrored if folder and self.mirrored else None

    @property
    def turned_off_by(self) -> str | None:
        """The variable that forbids this download, if one does."""
        if self.mirror:
            return None
        if offline():
            return "SIF_OFFLINE"
        return "HF_HUB_OFFLINE" if not self.mirrored and is_set("HF_HUB_OFFLINE") else None

    @contextmanager
    def open(self, name: str, remedy: str) -> Iterator[IO[bytes]]:
        """The file, from the mirror or the network. If that fails, a SIFError names the remedy."""
        try:
            if variable := self.turned_off_by:
                raise DownloadError(f"{variable} is set")
            with self._open() as file:
                yield file
        except DownloadError as error:
            first = "Try again later"
            if self.mirror:
                first = "Put a fresh copy in the mirror, unset SIF_DATA_MIRROR"
            elif self.turned_off_by:
                first = "Unset it"
            raise SIFError(f"{name} cannot be downloaded: {error}. {first}, or {remedy}") from error

    def _open(self) -> IO[bytes]:
        if path := self.mirror:
            try:
                return path.open("rb")
            except OSError as error:
                cause = f"it is missing from the mirror ({path}: {error.strerror})"
                raise DownloadError(cause) from error
        from sif_core.store.transfer import Download  # imports requests, which is slow

        token = "" if self.mirrored else os.environ.get("HF_TOKEN", "").strip()
        return io.BufferedReader(Download(self.url, self.host, token))


def on_github(repo: str, commit: str, path: str) -> Remote:
    return Remote(f"{GITHUB}/{repo}/{commit}/{path}", f"{repo}/{path}")


def on_hub(repo: str, revision: str, path: str) -> Remote:
    endpoint = os.environ.get("HF_ENDPOINT", "").rstrip("/") or HUB
    return Remote(f"{endpoint}/{repo}/resolve/{revision}/{path}")


def on_fasttext(path: str) -> Remote:
    return Remote(f"{FASTTEXT}/{path}", path)


def copy(source: IO[bytes], target: IO[bytes], most: int, progress: Progress) -> int:
    """Copy until the end, or until more than `most` bytes are copied. Return the count."""
    done = 0
    while done <= most and (chunk := source.read(2**18)):
        done += target.write(chunk)
        progress(min(1.0, done / most))
    return done


@dataclass(frozen=True)
class PinnedFile:
    """A data set's file on GitHub, at a commit."""

    dataset: str
    repo: str
    commit: str
    path: str
    bytes: int
    sha256: str
    rows: int

    @property
    def remote(self) -> Remote:
        return on_github(self.repo, self.commit, self.path)

    @property
    def cached(self) -> Path:
        return home() / "datasets" / self.dataset / Path(self.path).name


def part_of(progress: Progress | None, start: float, end: float) -> Progress:
    """A progress callback for a step that makes up this span of the whole."""
    return lambda fraction: progress and progress(start + fraction * (end - start))


def fetch(file: PinnedFile, progress: Progress) -> None:
    """Put a good copy in the cache, unless there is one. Concurrent callers download it once."""
    from filelock import FileLock

    try:
        if _intact(file):
            return
        file.cached.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.cached.parent.with_name(f"{file.dataset}.lock")):
            if not _intact(file):
                file.cached.unlink(missing_ok=True)
                _retrieve(file, progress)
    except OSError as error:
        raise _cache_error(file, error) from error


def read_text(file: PinnedFile) -> str:
    """The cached file's text. A copy that has changed since it was fetched is deleted."""
    try:
        content = file.cached.read_bytes()
        if hashlib.sha256(content).hexdigest() == file.sha256:
            return content.decode()
        file.cached.unlink(missing_ok=True)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise SIFError(f"{file.dataset} has not been downloaded; download it first.") from error
    except OSError as error:
        raise _cache_error(file, error) from error
    raise SIFError(
        f"The saved copy of {file.dataset} has been altered, so it was deleted; download it again."
    )


def _intact(file: PinnedFile) -> bool:
    path = file.cached
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == file.sha256


def _retrieve(file: PinnedFile, progress: Progress) -> None:
    content = io.BytesIO()
    remedy = "set SIF_DATA_MIRROR to a folder that holds the files."
    with file.remote.open(file.dataset, remedy) as source:
        if (size := copy(source, content, file.bytes, progress)) < file.bytes:
            raise DownloadError(f"it was cut off after {size:,} of {file.bytes:,} bytes")
        if hashlib.sha256(content.getvalue()).hexdigest() != file.sha256:
            raise DownloadError("it has been altered, and fails its SHA-256 check")
    draft = file.cached.with_name(f".{file.cached.name}.part")
    try:
        draft.write_bytes(content.getvalue())
        draft.replace(file.cached)
    finally:
        draft.unlink(missing_ok=True)


def _cache_error(file: PinnedFile, error: OSError) -> SIFError:
    return SIFError(
        f"{file.dataset} cannot be kept in {file.cached.parent} ({error.strerror or error}); "
        "set SIF_HOME to a writable folder with room."
    )
