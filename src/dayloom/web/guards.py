"""What every request passes before it reaches a route. Other sites can make a browser call this server."""

from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dayloom.i18n import Text
from dayloom.web.problems import problem
from dayloom.web.server import is_loopback

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


class Guards:
    def __init__(self, app: ASGIApp, *, has_password: bool, refuse: Callable[[int, str], ASGIApp] = problem) -> None:
        self._app = app
        self._has_password = has_password
        self._refuse = refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", _caching(scope["path"], message["status"]))
            await send(message)

        refusal = self._refusal(scope["path"], Headers(scope=scope))
        await (self._refuse(403, refusal) if refusal else self._app)(scope, receive, send_guarded)

    def _refusal(self, path: str, headers: Headers) -> str | None:
        if not self._has_password and not _is_addressed_locally(headers):
            return Text(
                "Without a password, Dayloom answers only at localhost. Set DAYLOOM_PASSWORD to reach it otherwise."
            )
        if path.startswith("/api/v1/") and is_from_another_site(headers):
            return Text("Requests from another site's pages are refused.")
        return None


def _is_addressed_locally(headers: Headers) -> bool:
    """A rebound DNS name and a reverse proxy both bring strangers to the loopback address."""
    host = headers.get("host", "")
    name, _, port = host.rpartition(":")
    return is_loopback(name if port.isdigit() else host) and not any(header in headers for header in _PROXY_HEADERS)


def is_from_another_site(headers: Headers) -> bool:
    # Browsers send Sec-Fetch-Site only to HTTPS and localhost. It stays right behind a proxy that rewrites Host.
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() != headers.get("host", "").lower()


def _caching(path: str, status: int) -> str:
    if path.startswith(("/api/", "/v1/")):
        return "no-store"
    # The bundler puts a hash of each asset's content in its name.
    return "max-age=31536000, immutable" if path.startswith("/assets/") and status == 200 else "no-cache"
