"""Downloads a file from a platform's own servers, and nowhere else. No error or log line quotes its address."""

import asyncio
import re
import ssl
from collections.abc import Callable

import httpx2

from dayloom.channels.common.proxies import usable_proxy
from dayloom.engine.delivery.contract import MAX_FETCH_BYTES, ChannelError, FetchError
from dayloom.errors import TooLargeError
from dayloom.formats.limits import check_size
from dayloom.i18n import Text
from dayloom.network import tls_context

SILENCE_SECONDS = 20
"""The engine limits the whole."""
MOST_REDIRECTS = 3

NOT_HANDED_OVER = Text("The platform did not hand over the file.")
_ELSEWHERE = Text("The file is not on the platform's own servers.")


def origin(address: str) -> str:
    """The scheme, the host and any unusual port, as the library that connects reads them. Empty for nonsense."""
    try:
        url = httpx2.URL(address)
    except (httpx2.InvalidURL, UnicodeError):
        return ""
    return "" if url.userinfo else f"{url.scheme}://{url.netloc.decode()}"


def check_stated_size(size: object) -> None:
    """As a platform or a header gives it, if at all."""
    try:
        check_size(int(size) if isinstance(size, int | str) else 0, MAX_FETCH_BYTES, Text("The file"))
    except TooLargeError as error:
        raise FetchError(str(error)) from None
    except ValueError:
        pass


async def download(address: str, origins: re.Pattern[str], tls: Callable[[], ssl.SSLContext] = tls_context) -> bytes:
    """`origins` must match the whole `origin` of the address, and of each redirect. Raises FetchError."""
    try:
        for _ in range(MOST_REDIRECTS + 1):
            if not origins.fullmatch(origin(address)):
                raise FetchError(_ELSEWHERE)
            # A bare transport logs no address, keeps no cookie and follows no redirect.
            context = await asyncio.to_thread(tls)
            async with httpx2.AsyncHTTPTransport(proxy=usable_proxy(address), verify=context) as transport:
                response = await transport.handle_async_request(request := _request(address))
                if not response.has_redirect_location:
                    return await _body(response)
                address = str(request.url.join(response.headers["Location"]))
    except ChannelError as error:
        raise FetchError(str(error)) from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
        raise FetchError(Text("No answer ({kind})", kind=type(error).__name__)) from None
    raise FetchError(NOT_HANDED_OVER)


def _request(address: str) -> httpx2.Request:
    headers = {"User-Agent": "Dayloom", "Accept": "*/*", "Accept-Encoding": "identity"}
    extensions = {"timeout": httpx2.Timeout(SILENCE_SECONDS).as_dict()}
    return httpx2.Request("GET", address, headers=headers, extensions=extensions)


async def _body(response: httpx2.Response) -> bytes:
    """As it comes over the wire: nothing is unpacked, so nothing can swell."""
    if not response.is_success:
        raise FetchError(f"HTTP {response.status_code}")
    check_stated_size(response.headers.get("Content-Length"))
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        check_stated_size(len(body))
    return bytes(body)
