"""Hands a platform's events to the engine: in order for each place, while the socket is still read.

An event with files takes a while, and holds up only its own place.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import NoReturn

from dayloom.engine.delivery.tasks import stop

MAX_WAITING = 10_000
STOP_SECONDS = 5.0
"""To store what has come, once told to stop. The engine gives up on files well before that."""

Step = Callable[[], Awaitable[None]]

log = logging.getLogger(__name__)


class Lanes:
    """The steps of a lane run one after another. If one fails, so do those that wait behind it."""

    def __init__(self) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self._last: dict[Hashable, asyncio.Task[None]] = {}

    def add(self, lane: Hashable, step: Step) -> asyncio.Task[None]:
        task = self._last[lane] = asyncio.create_task(_after(self._last.get(lane), step))
        self.tasks.add(task)
        task.add_done_callback(partial(self._forget, lane))
        return task

    def _forget(self, lane: Hashable, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        if self._last.get(lane) is task:
            del self._last[lane]


async def _after(earlier: asyncio.Task[None] | None, step: Step) -> None:
    if earlier:
        await asyncio.shield(earlier)  # Or cancelling a long lane would recurse down all of it.
    await step()


class Steps:
    def __init__(self) -> None:
        self._steps: asyncio.Queue[tuple[Hashable | None, Step]] = asyncio.Queue()
        self._lanes = Lanes()

    def add(self, step: Step, lane: Hashable | None = None) -> None:
        """One with no lane is about the connection, and all that is added after it waits for it."""
        if self._steps.qsize() + len(self._lanes.tasks) >= MAX_WAITING:
            log.warning("Dropped an event: %d are waiting already", MAX_WAITING)
        else:
            self._steps.put_nowait((lane, partial(_logged, step)))

    async def work_during(self, connection: Awaitable[None]) -> None:
        """However the connection ends, finish what it brought: the platform will not send that again."""
        worker = asyncio.create_task(self._work())
        try:
            await self._finish_after(connection)
        except asyncio.CancelledError:
            with suppress(TimeoutError):
                async with asyncio.timeout(STOP_SECONDS):
                    await self._finish()
            raise
        finally:
            await stop([worker, *self._lanes.tasks])

    async def _finish_after(self, connection: Awaitable[None]) -> None:
        try:
            await connection
        except Exception:
            await self._finish()
            raise
        await self._finish()

    async def _finish(self) -> None:
        await self._steps.join()
        if self._lanes.tasks:
            await asyncio.wait(self._lanes.tasks)  # Unlike `gather`, it leaves them running if it is cancelled.

    async def _work(self) -> NoReturn:
        while True:
            lane, step = await self._steps.get()
            if lane is None:
                await step()
            else:
                self._lanes.add(lane, step)
            self._steps.task_done()


async def _logged(step: Step) -> None:
    try:
        await step()
    except Exception:
        log.exception("Could not take in an event")
