"""What the loopback platforms share, so that one test can be run against each."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from aiohttp import web

BOT, OWNER, GUEST, OTHER_BOT = 900000000000000001, 900000000000000002, 900000000000000003, 900000000000000004
ROOM = 800000000000000001
NAMES = {BOT: "mira_bot", OWNER: "Owner", GUEST: "Guest", OTHER_BOT: "Other bot"}
RETRY_AFTER = 1
SIGNATURE = "signed-secret"
"""In the address of a file on Discord or QQ."""


@dataclass
class Sent:
    id: int
    to: int
    text: str
    """As a reader sees it."""
    effects: list[str]
    """The mentions, codes and markup that the platform would act on."""
    at: float
    quotes: int | None = None
    picture: bytes | None = None
    writer: int = BOT


@dataclass
class File:
    """What a person attaches: a "picture", a "voice" note, a "document" or a "sticker"."""

    kind: str
    data: bytes | None
    """None if the platform has lost it."""
    name: str = ""
    serve: Callable | None = None
    """Answers a request for it in place of the platform."""


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.04)
    return value


class Platform:
    """`faults` holds what happens to the next sends.

    "429" and "refuse" post nothing. "hang" and "cut" post the message, then never answer or drop the connection.
    """

    def __init__(self):
        self.sent, self.typing, self.presence, self.tries = [], [], [], []
        self.files, self.fetches, self.reactions, self.history = {}, [], [], {}
        self.faults = deque()
        self.ids = count(1000)
        self.port = 0
        self.closing = asyncio.Event()

    async def __aenter__(self):
        app = web.Application()
        app.add_routes(self.routes())
        app.router.add_get("/files/{name}", self.serve_file)
        self.runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", self.port).start()
        self.port = self.runner.addresses[0][1]
        return self

    async def __aexit__(self, *error):
        self.closing.set()
        await self.runner.cleanup()

    def next_fault(self):
        self.tries.append(time.monotonic())
        return self.faults.popleft() if self.faults else None

    def post(self, to, text, effects, **more):
        self.sent.append(self.record(to, text, effects, **more))
        return self.sent[-1]

    def record(self, to, text, effects=(), **more):
        """Anyone's message, which can then be quoted."""
        message = Sent(next(self.ids), to, text, effects, time.monotonic(), **more)
        self.history[message.id] = message
        return message

    def keep(self, file):
        self.files[name := f"file{next(self.ids)}"] = file
        return name

    async def serve_file(self, request):
        self.fetches.append(name := request.match_info["name"])
        if (file := self.files[name]).serve:
            return await file.serve(request)
        return web.Response(body=file.data, status=404 if file.data is None else 200)

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    async def withhold_answer(self, fault, request):
        if fault == "hang":
            await self.closing.wait()
        elif fault == "cut":
            request.transport.abort()

    def texts(self, to=None):
        return [sent.text for sent in self.sent if to in (None, sent.to)]
