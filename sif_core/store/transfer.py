"""A remote file that downloads only what is read, and resumes after a broken connection.

It retries the same HTTP statuses as the Hugging Face hub's own client, and as many times.
"""

import io
import os
import re
import time
from contextlib import suppress
from typing import Any

import requests
import urllib3
from cachetools import LRUCache

from sif_core.base.progress import check_cancelled
from sif_core.store.errors import DownloadError

BLOCK_BYTES = 256 * 1024
TIMEOUT = 30.0  # seconds of silence from the server
WAITS = (1.0, 2.0, 4.0, 8.0, 15.0)  # before each retry; any progress starts the series again
FIRST_CONTACT_RETRIES = 3  # fewer for a host that has not answered: there may be no network
LONGEST_WAIT = 300  # seconds that a server may ask for
RETRIED = {408, 429, 500, 502, 503, 504}
MOST_SKIPPED = 256 * 1024**2  # read and discarded, when a server cannot start in mid-file

_PROXY_REMEDY = "check HTTPS_PROXY, ALL_PROXY and NO_PROXY"


class _TransientError(Exception):
    """A failure that is worth a retry, after `wait` seconds if the server named a time."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Download(io.RawIOBase):
    """A seekable file on a server. A failure is a DownloadError that names its cause.

    `token` is sent to the URL's own host, and not to one that it redirects to. `host` is the
    server's name in messages.
    """

    def __init__(self, url: str, host: str, token: str = "") -> None:
        self.size: int | None = None  # until the server states it
        self._url, self._host, self._token = url, host, token
        self._session = requests.Session()
        self._response: requests.Response | None = None
        self._answered = False
        self._etag: str | None = None
        self._position = self._received = 0  # of the reader, and of the open response
        # Readers look at a file's start and a zip's end more than once.
        self._blocks: LRUCache[int, bytes] = LRUCache(8)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def close(self) -> None:
        self._disconnect()
        self._session.close()
        super().close()

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_END and self.size is None:
            self._block(0)
        # If the length is unknown, use a huge one. Only progress and zip files need the end.
        end = 2**40 if self.size is None else self.size
        self._position = max(0, offset + (0, self._position, end)[whence])
        return self._position

    def readinto(self, buffer: Any) -> int:
        if self.size is not None and self._position >= self.size:
            return 0
        index, start = divmod(self._position, BLOCK_BYTES)
        data = self._block(index)[start : start + len(buffer)]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def _block(self, index: int) -> bytes:
        if index in self._blocks:
            return self._blocks[index]
        data, start, failures = bytearray(), index * BLOCK_BYTES, 0
        while len(data) < BLOCK_BYTES and start + len(data) != self.size:
            check_cancelled()
            try:
                piece = self._receive(start + len(data), BLOCK_BYTES - len(data))
            except _TransientError as error:
                self._disconnect()
                self._back_off(error, failures)
                failures += 1
                continue
            if not piece:
                break
            data += piece
            failures = 0
        block = self._blocks[index] = bytes(data)
        return block

    def _receive(self, start: int, most: int) -> bytes:
        """Some bytes from `start` on; none at the end of the file."""
        if self._response is None or self._received != start:
            self._disconnect()
            self._response = self._request(start)
        raw = self._response.raw
        try:
            while (gap := start - self._received) and (skipped := raw.read1(min(gap, BLOCK_BYTES))):
                self._received += len(skipped)
                check_cancelled()
            piece = raw.read1(most)
        except urllib3.exceptions.HTTPError as error:
            raise _TransientError(f"the connection to {self._host} dropped") from error
        self._received += len(piece)
        if not piece and self.size is not None and self._received < self.size:
            raise _TransientError(f"the connection to {self._host} dropped")
        return piece

    def _request(self, start: int) -> requests.Response:
        headers = {"Range": f"bytes={start}-", "Accept-Encoding": "identity"}
        try:
            response = self._session.get(
                self._url,
                headers=headers,
                auth=self._authorise if self._token else None,
                stream=True,
                timeout=TIMEOUT,
                verify=os.environ.get("SSL_CERT_FILE") or True,
            )
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            raise self._diagnose(error) from error
        self._answered = True
        try:
            self._check_status(response)
            self._locate(response, start)
        except (DownloadError, _TransientError):
            response.close()
            raise
        return response

    def _authorise(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _check_status(self, response: requests.Response) -> None:
        status = response.status_code
        if status == 407:
            raise DownloadError(f"the proxy wants a user name and password; {_PROXY_REMEDY}")
        cause = f"{self._host} answered HTTP {status}"
        if status in RETRIED:
            raise _TransientError(cause, _asked_wait(response))
        if status == 401 and self._token:
            raise DownloadError(f"{cause}; HF_TOKEN may be wrong or out of date")
        if status not in (200, 206):
            raise DownloadError(cause)

    def _locate(self, response: requests.Response, start: int) -> None:
        """Note where in the file the answer begins, and check that it is still the same file."""
        part = re.fullmatch(r"bytes (\d+)-\d+/(\d+)", response.headers.get("Content-Range", ""))
        length = part[2] if part else response.headers.get("Content-Length", "")
        self._received = int(part[1]) if part else 0
        unplaced = response.status_code == 206 and not part
        if unplaced or not 0 <= start - self._received <= MOST_SKIPPED:
            raise DownloadError(
                f"{self._host}, or a proxy on the way, did not send the part asked for"
            )
        size, etag = int(length) if length.isdecimal() else None, response.headers.get("ETag")
        if any(a and b and a != b for a, b in ((size, self.size), (etag, self._etag))):
            raise DownloadError(f"the file on {self._host} changed during the download")
        self.size, self._etag = self.size or size, self._etag or etag

    def _diagnose(self, error: Exception) -> Exception:
        if isinstance(error, requests.exceptions.SSLError) and "CERTIFICATE" in str(error):
            return DownloadError(
                f"the certificate of {self._host} is not trusted; if a proxy inspects your "
                "traffic, set SSL_CERT_FILE to its authority's certificate"
            )
        if isinstance(error, requests.exceptions.ProxyError) or "SOCKS" in str(error):
            return _TransientError(f"the proxy did not pass the request on; {_PROXY_REMEDY}")
        if isinstance(error, requests.ConnectionError | requests.Timeout):
            return _TransientError(f"{self._host} did not answer")
        if isinstance(error, requests.TooManyRedirects):
            return DownloadError(f"{self._host} redirects too many times")
        if not isinstance(error, ValueError | requests.RequestException):
            return DownloadError(
                "the file named by SSL_CERT_FILE or REQUESTS_CA_BUNDLE is not there"
            )
        # The error's own text is not shown, as it may contain a token or a proxy's password.
        return DownloadError(f"no request can be made; {_PROXY_REMEDY}, HF_ENDPOINT and HF_TOKEN")

    def _back_off(self, error: _TransientError, failures: int) -> None:
        if failures >= (len(WAITS) if self._answered else FIRST_CONTACT_RETRIES):
            raise DownloadError(str(error)) from error
        if error.wait > LONGEST_WAIT:
            raise DownloadError(f"{error}, and asks for a wait of {error.wait / 60:,.0f} minutes")
        until = time.monotonic() + max(error.wait, WAITS[failures])
        while (left := until - time.monotonic()) > 0:
            check_cancelled()
            time.sleep(min(left, 0.2))

    def _disconnect(self) -> None:
        if self._response is not None:
            self._response.close()
        self._response = None


def _asked_wait(response: requests.Response) -> float:
    """The seconds in Retry-After, which may be a date, or in the hub's RateLimit header."""
    with suppress(KeyError, urllib3.exceptions.InvalidHeader):
        return urllib3.Retry().parse_retry_after(response.headers["Retry-After"])
    reset = re.search(r"\bt=(\d+)", response.headers.get("RateLimit", ""))
    return int(reset[1]) if reset and response.status_code == 429 else 0
