"""Old logs, unsent files and cut-off imports are cleared out, and the clock is watched."""

import asyncio
import logging
from datetime import timedelta
from functools import partial
from itertools import count

from dayloom.engine.core.engine import Engine
from dayloom.life.rewind import SMALLEST_JUMP
from dayloom.store import attachments, chats, holding, upkeep, users

LOGS_KEPT_FOR = timedelta(days=90)
UNSENT_FILES_KEPT_FOR = timedelta(days=1)
_LOOK_SECONDS = 3
_LOOKS_BETWEEN_PRUNINGS = 1200

log = logging.getLogger(__name__)


async def prune_logs(engine: Engine) -> None:
    def some() -> int:
        with engine.database.writing() as db:
            now = engine.clock.now()
            return upkeep.prune(db, now - LOGS_KEPT_FOR) + attachments.drop_unsent(db, now - UNSENT_FILES_KEPT_FOR)

    while await engine.off_loop(some):
        pass


def clear_leftovers(engine: Engine, unfilled_before: set[int]) -> set[int]:
    """Gives the chats that are being filled. One that still is at the next call was cut off."""
    with engine.database.reading() as db:
        unfilled = chats.unfilled(db)
    with engine.database.writing() as db:
        holding.drop_abandoned(db, engine.clock.now())
        for chat in unfilled & unfilled_before:
            chats.delete(db, chat)
    engine.database.empty_log(tries=1)  # An erasure cannot while somebody reads.
    return unfilled


async def notice_clock(engine: Engine) -> None:
    """A user's next transaction would notice that the clock has gone back, but their timers may be a year away."""

    def ahead() -> list[int]:
        with engine.database.reading() as db:
            return users.noted_later_than(db, engine.clock.now() + SMALLEST_JUMP)

    for user in await engine.off_loop(ahead):
        await engine.do(user, lambda work: None)


async def watch_clock_and_prune(engine: Engine) -> None:
    """Until cancelled. Any number of servers may do it at once."""
    before = engine.clock.now()
    unfilled: set[int] = set()
    for look in count():
        now = engine.clock.now()
        try:
            if before - now > SMALLEST_JUMP:
                await notice_clock(engine)
            if look % _LOOKS_BETWEEN_PRUNINGS == 0:
                await prune_logs(engine)
                unfilled = await engine.off_loop(partial(clear_leftovers, engine, unfilled))
        except Exception:
            log.exception("Upkeep failed")
        before = now
        await asyncio.sleep(_LOOK_SECONDS)
