"""The HTTP server: from a listening socket to a clean stop."""

import asyncio
import os
import signal
import socket
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from dayloom.errors import DayloomError

HEALTHY = {"status": "ok"}
GRACE_SECONDS = 5
"""How long requests in flight may take to finish, once the server is told to stop."""


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such address"
        raise DayloomError(f"Cannot listen on {host}:{port}: {cause}. Choose another --port or --host.") from None
    # Connections inherit it, and asyncio sets it only on its own sockets. Without it a body waits 40 ms for the
    # client to acknowledge the headers, in every request but a connection's first.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Loading:
    """The routes take longer to load than all the rest, so timers and the health check do not wait for them."""

    def __init__(self, api: asyncio.Future[ASGIApp]) -> None:
        self._api = api

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        early = scope["path"] == "/healthz" and not self._api.done()
        await (JSONResponse(HEALTHY) if early else await asyncio.shield(self._api))(scope, receive, send)


class Server(uvicorn.Server):
    def __init__(self, api: ASGIApp, *, stopping: Callable[[], None]) -> None:
        super().__init__(
            uvicorn.Config(
                api,
                ws="none",
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                timeout_graceful_shutdown=GRACE_SECONDS,
            )
        )
        self._stopping = stopping

    async def run_until_signalled(self, listener: socket.socket, started: Callable[[], None]) -> None:
        # uvicorn raises the signal again when it is done, which would end the process before the rest has stopped.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self.handle_exit)
        started()
        await self.serve([listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._stopping()
        await super().shutdown(sockets)
