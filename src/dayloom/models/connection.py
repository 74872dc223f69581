"""The HTTP client under every vendor's library: what may go out to a model's server, and what may come back."""

import json
from collections.abc import Iterator, Sequence
from contextlib import aclosing, contextmanager
from contextvars import ContextVar
from typing import Any

import httpx2
from socksio import SOCKSError

from dayloom.errors import ModelError
from dayloom.i18n import Text
from dayloom.models.endpoint import Endpoint
from dayloom.models.failures import failure, late_refusal
from dayloom.models.loops import CALL_HEADER
from dayloom.models.samplers import Addition, with_additions
from dayloom.network import proxy_for

_MAX_ANSWER_BYTES = 2 << 20
_MAX_LISTING_BYTES = 16 << 20
_KEY_HEADERS = {"anthropic": ("x-api-key", "{}"), "gemini": ("x-goog-api-key", "{}")}
_HEADERS = {
    "host",
    "accept",
    "accept-encoding",
    "connection",
    "content-length",
    "content-type",
    "user-agent",
    "anthropic-version",
    "anthropic-beta",
}
# Only connecting has a limit of its own; the provider's timeout covers the whole call.
_TIMEOUT = httpx2.Timeout(None, connect=10)
_LIMITS = httpx2.Limits(max_connections=None, max_keepalive_connections=32)
_ADDED = ContextVar[Sequence[Addition]]("added", default=())


@contextmanager
def adding(added: Sequence[Addition]) -> Iterator[None]:
    """To the body of each request that this task makes meanwhile. No argument reaches here through every library."""
    token = _ADDED.set(added)
    try:
        yield
    finally:
        _ADDED.reset(token)


def _with_body(request: httpx2.Request, body: object) -> httpx2.Request:
    headers = {name: value for name, value in request.headers.items() if name != "content-length"}
    return httpx2.Request(request.method, request.url, headers=headers, json=body)


class ModelHttp(httpx2.AsyncClient):
    """Sends the endpoint's key, and none of the headers that the libraries take from the environment."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._proxy = proxy_for(endpoint.url)
        try:
            transport = httpx2.AsyncHTTPTransport(
                proxy=self._proxy, limits=_LIMITS, trust_env=endpoint.url.startswith("https:")
            )
        except (ValueError, httpx2.InvalidURL):
            message = Text("The proxy's address cannot be used. It must begin with http://, https:// or socks5://.")
            raise ModelError("unreachable", message) from None
        except OSError:
            raise ModelError(
                "unreachable", Text("SSL_CERT_FILE does not name a readable file of certificates.")
            ) from None
        super().__init__(transport=transport, timeout=_TIMEOUT, trust_env=False)

    async def send(self, request: httpx2.Request, *, stream: bool = False, **_: Any) -> httpx2.Response:
        if added := _ADDED.get():
            request = _with_body(request, with_additions(json.loads(await request.aread()), added))
        self._prepare(request)
        try:
            streamed = await super().send(request, stream=True, follow_redirects=False)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, SOCKSError) as error:
            raise self._unreachable(error) from None
        if stream and streamed.is_success and "text/event-stream" in streamed.headers.get("content-type", ""):
            return streamed  # Whoever reads it limits it.
        async with aclosing(streamed):
            if streamed.is_redirect:  # Following it would hand the key to wherever it points.
                raise ModelError(
                    "not_found",
                    Text("{server} redirects elsewhere. Give the final address.", server=self._endpoint.server),
                )
            body = await self._read(streamed, _MAX_LISTING_BYTES if request.method == "GET" else _MAX_ANSWER_BYTES)
        for name in ("content-encoding", "content-length", "transfer-encoding"):
            streamed.headers.pop(name, None)
        response = httpx2.Response(streamed.status_code, headers=streamed.headers, content=body, request=request)
        if response.is_success and (inner := _error_inside(response)):
            raise late_refusal(self._endpoint, inner)
        return response

    def _prepare(self, request: httpx2.Request) -> None:
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        request.headers[CALL_HEADER] = "1"
        if self._endpoint.key:
            header, form = _KEY_HEADERS.get(self._endpoint.dialect, ("authorization", "Bearer {}"))
            request.headers[header] = form.format(self._endpoint.key)
        request.extensions["timeout"] = _TIMEOUT.as_dict()

    async def _read(self, response: httpx2.Response, limit: int) -> bytes:
        """The limit counts bytes after decompression."""
        body = bytearray()
        async with aclosing(response.aiter_bytes()) as chunks:
            async for chunk in chunks:
                body += chunk
                if len(body) > limit:
                    message = Text(
                        "{server} sent more than {limit} MiB, so its answer was dropped.",
                        server=self._endpoint.server,
                        limit=limit >> 20,
                    )
                    raise ModelError("server", message)
        return bytes(body)

    def _unreachable(self, error: Exception) -> ModelError:
        server = self._endpoint.server
        if "certificate" in str(error).lower():
            message = Text(
                "The certificate of {server} is not trusted. Check the address and this computer's date. If a"
                " proxy or your own authority signs it, add that to the system's certificates, or name it in"
                " SSL_CERT_FILE.",
                server=server,
            )
        elif self._proxy:
            proxy = httpx2.URL(self._proxy).netloc.decode()
            message = Text(
                "{server} could not be reached through the proxy at {proxy}. Check that the proxy is running.",
                server=server,
                proxy=proxy,
            )
        else:
            return failure("unreachable", self._endpoint, str(error) if "SSL" in str(error) else "")
        return ModelError("unreachable", message)


def _error_inside(response: httpx2.Response) -> object:
    """Gateways report a failure with status 200, beside the choices or in one. The libraries keep only part of it."""
    try:
        body = response.json()
        return body.get("error") or body["choices"][0].get("error")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
