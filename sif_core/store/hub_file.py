"""A file on the Hugging Face hub that downloads only the parts that are read.

The hub's own HfFileSystem also needs the hub's API, which a mirror may lack, and it retries
for over twenty seconds before it admits that there is no network.
"""

import io
import os
import re
import time
from functools import lru_cache
from typing import Any

from huggingface_hub import constants, get_session, hf_hub_url
from huggingface_hub.errors import OfflineModeIsEnabled
from huggingface_hub.utils import httpx

from sif_core.errors import SIFError

BLOCK_BYTES = 4 * 1024**2
RETRY_SECONDS = (0.5, 2.0)


class HubFile(io.RawIOBase):
    """A public file, read in ranges. A failure is a SIFError that ends with the `remedy`."""

    def __init__(self, repository: str, filename: str, revision: str, remedy: str) -> None:
        # The client reads HF_ENDPOINT only once, when it is imported.
        endpoint = os.environ.get("HF_ENDPOINT", "").rstrip("/") or None
        self._url = hf_hub_url(repository, filename, revision=revision, endpoint=endpoint)
        self._remedy = remedy
        self._position = 0
        # A zip is read at its start, at its end, and then from its start again.
        self._block = lru_cache(maxsize=3)(self._download)
        self._size = self._block(0)[1]

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._size:
            return 0
        index, start = divmod(self._position, BLOCK_BYTES)
        data = self._block(index)[0][start : start + len(buffer)]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def _download(self, index: int) -> tuple[bytes, int]:
        """One block, and the size of the whole file."""
        waits = list(RETRY_SECONDS)
        while True:
            try:
                return self._request(index * BLOCK_BYTES)
            except OfflineModeIsEnabled as error:
                raise self._failure("Downloads are turned off by HF_HUB_OFFLINE") from error
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                if not waits:
                    raise self._failure(_cause(error)) from error
                time.sleep(waits.pop(0))

    def _request(self, start: int) -> tuple[bytes, int]:
        headers = {
            "Range": f"bytes={start}-{start + BLOCK_BYTES - 1}",
            "Accept-Encoding": "identity",
        }
        timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
        with get_session().stream("GET", self._url, headers=headers, timeout=timeout) as response:
            if response.is_server_error:
                response.raise_for_status()
            if response.is_error:
                raise self._failure(_refusal(response.status_code))
            sent = re.fullmatch(
                rf"bytes {start}-\d+/(\d+)", response.headers.get("Content-Range", "")
            )
            if not sent:
                raise self._failure(
                    "The server, or a proxy on the way, did not send the part asked for"
                )
            data, size = response.read(), int(sent[1])
        if len(data) != min(BLOCK_BYTES, size - start):
            raise httpx.ReadError("The answer is incomplete.")
        return data, size

    def _failure(self, cause: str) -> SIFError:
        return SIFError(f"{cause}. {self._remedy}")


def _refusal(status: int) -> str:
    return f"Hugging Face refused the download (HTTP {status})"


def _cause(error: Exception) -> str:
    if isinstance(error, httpx.HTTPStatusError):
        return _refusal(error.response.status_code)
    if isinstance(error, httpx.ReadError | httpx.ReadTimeout | httpx.RemoteProtocolError):
        return "The connection to Hugging Face dropped during the download"
    return "Hugging Face cannot be reached"
