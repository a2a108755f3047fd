"""Files on GitHub at pinned commits: fetched once, checked by SHA-256, and kept under `home()`.

A folder named by SIF_DATA_MIRROR (`<owner>/<repo>/<path>`) stands in for the network, under the
same checksums. SIF_OFFLINE stops only the network.
"""

import hashlib
import os
import shutil
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from sif_core.errors import SIFError
from sif_core.store.home import home, offline

HOST = "https://raw.githubusercontent.com"
TIMEOUT = 30  # seconds of silence from the server


@dataclass(frozen=True)
class RemoteFile:
    dataset: str
    repo: str
    commit: str
    path: str
    bytes: int
    sha256: str
    rows: int

    @property
    def url(self) -> str:
        return f"{HOST}/{self.repo}/{self.commit}/{self.path}"

    @property
    def cached(self) -> Path:
        return _cached(home(), self.dataset, self.path)


@lru_cache(maxsize=64)
def _cached(folder: Path, dataset: str, path: str) -> Path:
    """Remembered, because every run of every page asks which files are there."""
    return folder / "datasets" / dataset / Path(path).name


def can_download() -> bool:
    """Whether there is anywhere to fetch from: a mirror, or the network."""
    return _mirror() is not None or not offline()


def fetch(file: RemoteFile) -> None:
    """Put a good copy in the cache, unless there is one. Callers who overlap fetch it once."""
    from filelock import FileLock

    try:
        if _intact(file):
            return
        if not can_download():
            raise SIFError(
                f"{file.dataset} cannot be downloaded while SIF_OFFLINE is set; unset it, "
                "or set SIF_DATA_MIRROR to a folder that holds the files."
            )
        file.cached.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.cached.parent.with_name(f"{file.dataset}.lock")):
            if not _intact(file):
                file.cached.unlink(missing_ok=True)
                _retrieve(file)
    except OSError as error:
        raise _cache_error(file, error) from error


def read_text(file: RemoteFile) -> str:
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


def _mirror() -> Path | None:
    folder = os.environ.get("SIF_DATA_MIRROR")
    return Path(folder).expanduser() if folder else None


def _intact(file: RemoteFile) -> bool:
    path = file.cached
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == file.sha256


def _retrieve(file: RemoteFile) -> None:
    """pooch writes to a temporary name, and renames the file only if its checksum is right."""
    import pooch

    mirror = _mirror()
    source = mirror / file.repo / file.path if mirror else file.url
    remedy = "put a fresh copy in the mirror" if mirror else "try again"

    def transfer(url: str, target: str, _: object) -> None:
        if isinstance(source, Path):
            _copy(file, source, target)
        else:
            _get(file, url, target)
        size = Path(target).stat().st_size
        if size < file.bytes:
            raise SIFError(
                f"{file.dataset} was cut off: {source} gave {size:,} of {file.bytes:,} bytes, "
                f"which were not kept; {remedy}."
            )

    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(
            file.url, file.sha256, file.cached.name, file.cached.parent, downloader=transfer
        )
    except SIFError:
        raise
    except ValueError as error:
        raise SIFError(
            f"{file.dataset} has been altered: {source} fails its SHA-256 check, "
            f"and was not kept; {remedy}."
        ) from error


def _copy(file: RemoteFile, source: Path, target: str) -> None:
    try:
        original = source.open("rb")
    except OSError as error:
        raise SIFError(
            f"{file.dataset} is missing from the mirror ({source}: {error.strerror}); "
            "put the file there, or unset SIF_DATA_MIRROR."
        ) from error
    with original, Path(target).open("wb") as copy:
        shutil.copyfileobj(original, copy)


def _get(file: RemoteFile, url: str, target: str) -> None:
    import pooch
    import requests

    try:
        pooch.HTTPDownloader(chunk_size=2**16, timeout=TIMEOUT)(url, target, None)
    except requests.RequestException as error:
        if error.response is not None:
            cause = f"{url} answered {error.response.status_code} {error.response.reason}"
        elif isinstance(error, requests.exceptions.ChunkedEncodingError):
            cause = "the transfer was cut off"
        else:
            cause = f"{HOST} did not answer"
        raise SIFError(
            f"{file.dataset} could not be downloaded: {cause}. Check the connection and try "
            "again, or set SIF_DATA_MIRROR to a folder that holds the files."
        ) from error


def _cache_error(file: RemoteFile, error: OSError) -> SIFError:
    return SIFError(
        f"{file.dataset} cannot be kept in {file.cached.parent} ({error.strerror or error}); "
        "set SIF_HOME to a writable folder with room."
    )
