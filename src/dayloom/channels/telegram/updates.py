"""Takes in Telegram's updates, each chat in its own lane.

Asking for later updates confirms the earlier ones. So the offset stays at the first that is not stored yet, Telegram
keeps that one and all after it, and a crash loses none. Meanwhile it offers them again at each poll.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from telegram import Update

from dayloom.channels.common.backlog import Lanes
from dayloom.engine.delivery.tasks import stop

BUSY_POLL_SECONDS = 0.5
ALBUM_SECONDS = 1.5
"""An album comes as one update for each picture, and none says that it is the last."""


class Updates:
    def __init__(self, take_in: Callable[[Sequence[Update]], Awaitable[None]]) -> None:
        self._take_in, self._lanes = take_in, Lanes()
        self._begun: dict[int, asyncio.Task[None]] = {}
        self._albums: dict[tuple[int | None, str], tuple[list[Update], asyncio.Task[None]]] = {}

    async def offset_after(self, updates: Sequence[Update]) -> int | None:
        """Begins on those that are new. Raises what kept one from being stored."""
        self._raise_failure()
        for update in updates:
            if update.update_id not in self._begun:
                self._begun[update.update_id] = self._begin(update)
        if not self._begun:
            return None
        await asyncio.wait(set(self._begun.values()), timeout=BUSY_POLL_SECONDS)
        self._raise_failure()
        offset = min((id for id, task in self._begun.items() if not task.done()), default=max(self._begun) + 1)
        self._begun = {id: task for id, task in self._begun.items() if id >= offset}
        return offset

    async def stop(self) -> None:
        await stop({*self._begun.values()})

    def _raise_failure(self) -> None:
        for task in self._begun.values():
            if task.done():
                task.result()

    def _begin(self, update: Update) -> asyncio.Task[None]:
        chat = update.effective_chat.id if update.effective_chat else None
        if not update.message or not update.message.media_group_id:
            return self._lanes.add(chat, partial(self._take_in, [update]))
        if (album := (chat, update.message.media_group_id)) not in self._albums:
            self._albums[album] = [], self._lanes.add(chat, partial(self._gather, album))
        members, task = self._albums[album]
        members.append(update)
        return task

    async def _gather(self, album: tuple[int | None, str]) -> None:
        members, count = self._albums[album][0], 0
        while count < len(members):
            count = len(members)
            await asyncio.sleep(ALBUM_SECONDS)
        del self._albums[album]
        await self._take_in(members)
