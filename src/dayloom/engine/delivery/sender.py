"""Drains one account's outbox: in order for each chat, within the platform's limits, and no chat behind another."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from dayloom.engine.core.engine import Engine
from dayloom.engine.delivery import deliveries
from dayloom.engine.delivery.contract import Channel, SendError
from dayloom.engine.delivery.deliveries import Attempt
from dayloom.engine.delivery.tasks import stop, woken
from dayloom.store import outbox
from dayloom.store.outbox import OutboxItem

CHATS_AT_ONCE = 32
GRACE_SECONDS = 3.0
"""How long stopping waits for a send to be answered, which spares it from being left unknown."""
REST_SECONDS = 5.0

log = logging.getLogger(__name__)


class OutboxSender:
    def __init__(self, engine: Engine, account_id: int, channel: Channel, scrub: Callable[[object], str]) -> None:
        self._engine, self._account_id, self._channel, self._scrub = engine, account_id, channel, scrub
        self.online = asyncio.Event()
        self.wake = asyncio.Event()
        self._chat_tasks: dict[int, asyncio.Task[None]] = {}
        self._in_flight: set[asyncio.Task[Attempt | None]] = set()
        self._account_gap = asyncio.Lock()

    async def run(self) -> None:
        """It never polls: it waits for `wake`, or for the time of the next retry."""
        try:
            while True:
                await self.online.wait()
                self.wake.clear()
                await woken(self.wake, await self._start_due())
        finally:
            await stop(self._chat_tasks.values())
            if self._in_flight:
                await asyncio.wait(self._in_flight, timeout=GRACE_SECONDS)
                await stop(self._in_flight)

    async def _start_due(self) -> float | None:
        """Gives the seconds until the next item is due."""
        busy = list(self._chat_tasks)

        def look() -> list[OutboxItem]:
            with self._engine.database.reading() as db:
                return outbox.next_up(db, self._account_id, but_for_chats=busy, most=CHATS_AT_ONCE - len(busy))

        for item in await self._engine.off_loop(look, urgent=True):
            if item.due_at and (seconds := self._engine.clock.seconds_until(item.due_at)) > 0:
                return seconds
            self._chat_tasks[item.chat_id] = asyncio.create_task(self._send_and_pause(item))
        return None

    async def _send_and_pause(self, item: OutboxItem) -> None:
        """Send one part, then keep its chat waiting for as long as the next must."""
        limits = self._channel.limits
        try:
            await self._account_gap.acquire()
            asyncio.get_running_loop().call_later(limits.account_gap, self._account_gap.release)
            sending = asyncio.create_task(self._send(item))
            self._in_flight.add(sending)
            sending.add_done_callback(self._in_flight.discard)
            if attempt := await asyncio.shield(sending):
                place, pause = attempt.outgoing.place, attempt.next_pause or 0
                gap = asyncio.sleep(max(pause, limits.room_gap if place.room else limits.direct_gap))
                await asyncio.gather(gap, *([self._channel.show_typing(place)] if pause else []))
        except Exception:
            log.exception("Could not deliver message %d", item.message_id)
            await asyncio.sleep(REST_SECONDS)
        finally:
            del self._chat_tasks[item.chat_id]
            self.wake.set()

    async def _send(self, item: OutboxItem) -> Attempt | None:
        """None unless a part arrived."""
        limits = self._channel.limits
        # A follower's backlog must not stand in the way of replies.
        do = partial(self._engine.do, item.user_id, urgent=item.place_id is not None)
        attempt = await do(partial(deliveries.begin, item=item, limits=limits))
        if attempt is None:
            return None
        try:
            remote_id = await self._hand_over(attempt)
        except SendError as error:
            failure = SendError(error.outcome, self._scrub(error), retry_after=error.retry_after)
            log.warning("Message %d did not reach channel %d: %s", item.message_id, self._account_id, failure)
            failed = deliveries.sticker_did_not_arrive if attempt.sticker else deliveries.did_not_arrive
            await do(partial(failed, item=item, error=failure, limits=limits))
            return None
        await do(partial(deliveries.arrived, item=item, remote_id=remote_id, last=attempt.next_pause is None))
        return attempt

    async def _hand_over(self, attempt: Attempt) -> str | None:
        if attempt.outgoing.kind == "reaction":
            await self._channel.send_reaction(attempt.outgoing)
            return None
        if attempt.sticker:
            return await self._channel.send_sticker(attempt.outgoing, attempt.sticker)
        return await self._channel.send(attempt.outgoing)
