"""Fetches a large file so that an interruption loses nothing, which huggingface_hub's own download does not."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import httpx2
from socksio import SOCKSError

from dayloom.errors import InstallError
from dayloom.i18n import Text
from dayloom.network import proxy_for

_FRUITLESS_TRIES = 3
_REPORT_EVERY = 1 << 20


def client_for(url: str) -> httpx2.Client:
    try:
        return httpx2.Client(transport=httpx2.HTTPTransport(proxy=proxy_for(url)), follow_redirects=True, timeout=60)
    except (ValueError, httpx2.InvalidURL, OSError):
        message = Text("The download cannot start. Check the proxy's address, and SSL_CERT_FILE if it is set.")
        raise InstallError("unreachable", message) from None


def download(url: str, path: Path, size: int, sha256: str, progress: Callable[[int], None]) -> None:
    """Complete the file at `path`, going on for as long as each connection gets further than the last."""
    path.touch()
    fruitless, furthest = 0, path.stat().st_size
    while path.stat().st_size < size:
        reason: str = Text("the connection closed early")
        try:
            _continue(url, path, size, progress)
        except httpx2.HTTPStatusError as error:
            reason = f"HTTP {error.response.status_code}"
        except (httpx2.HTTPError, SOCKSError) as error:
            reason = str(error) or Text("no answer")
        reached = path.stat().st_size
        fruitless, furthest = (0, reached) if reached > furthest else (fruitless + 1, furthest)
        if fruitless == _FRUITLESS_TRIES:
            message = Text(
                "The download from {host} failed ({reason}). Check the connection and any proxy, or set"
                " HF_ENDPOINT to a mirror, and try again: it goes on where it stopped.",
                host=httpx2.URL(url).host,
                reason=reason,
            )
            raise InstallError("unreachable", message)
    progress(size)
    with path.open("rb") as file:
        intact = hashlib.file_digest(file, "sha256").hexdigest() == sha256
    if not intact:
        path.unlink()
        raise InstallError("broken", Text("The download was damaged on the way, and has been thrown away. Try again."))


def _continue(url: str, path: Path, size: int, progress: Callable[[int], None]) -> None:
    headers = {"Range": f"bytes={path.stat().st_size}-", "Accept-Encoding": "identity"}
    with client_for(url) as client, client.stream("GET", url, headers=headers) as response:
        response.raise_for_status()
        # A mirror that ignores the range sends the whole file.
        with path.open("ab" if response.status_code == httpx2.codes.PARTIAL_CONTENT else "wb") as file:
            reported = -_REPORT_EVERY
            for chunk in response.iter_bytes():
                file.write(chunk)
                if file.tell() >= size:
                    return
                if file.tell() - reported >= _REPORT_EVERY:
                    progress(reported := file.tell())
