"""The engine: a database, a clock, a model and the settings, and the transactions made of them.

It keeps nothing about any character or chat in memory, so any number of engines may share a database, and one
may be thrown away between any two turns.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from dayloom.clock import Clock
from dayloom.engine.core.events import Commit
from dayloom.engine.core.group_commit import GroupCommit
from dayloom.engine.core.ports import Announcer, Embedder, Model, Transcriber
from dayloom.engine.core.rewinding import follow_clock
from dayloom.engine.core.work import Reading, Work
from dayloom.formats.settings import Settings
from dayloom.store.database import Database
from dayloom.store.failures import StorageError, Trouble, trouble_in
from dayloom.writing.crisis import signals_self_harm

T = TypeVar("T")
_Job = tuple[int, Callable[[Work], object]]
log = logging.getLogger(__name__)


class NotSavedError(StorageError):
    """`again` tries to store the same result once more."""

    def __init__(self, trouble: Trouble, again: Callable[[], Awaitable[object]]) -> None:
        super().__init__(trouble)
        self.again = again


class Engine:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        model: Model,
        settings: Callable[[], Settings],
        *,
        crisis_check: Callable[[str], bool] = signals_self_harm,
        new_seed: Callable[[], int] = lambda: secrets.randbits(48),
        threaded: bool = True,
        embedder: Embedder | None = None,
        transcriber: Transcriber | None = None,
        announce: Announcer | None = None,
    ) -> None:
        """Without `threaded`, turns use the database on the event loop itself, which makes their order certain."""
        self.database, self.clock, self.model = database, clock, model
        self.embedder, self.transcriber, self.announce = embedder, transcriber, announce
        self._crisis_check, self._new_seed = crisis_check, new_seed
        self._settings = settings
        self._listeners: tuple[Callable[[Commit], None], ...] = ()
        self._threaded = threaded
        # Background work queues here, apart, so that a reply never stands behind it.
        self._background = ThreadPoolExecutor(1 if database.is_sqlite else 4, "dayloom-background")
        self._group = GroupCommit[_Job](lambda jobs: self.off_loop(partial(self._do_together, jobs)))

    @property
    def settings(self) -> Settings:
        return self._settings()

    @contextmanager
    def reading(self, user_id: int) -> Iterator[Reading]:
        with self.database.reading() as db:
            yield Reading(db, user_id, self.settings, self.clock)

    @contextmanager
    def work(self, user_id: int) -> Iterator[Work]:
        """All or nothing. It holds the user's lock: never wait for a model or a network inside it."""
        with self.database.writing(user_id) as db:
            work = self._begin(db, user_id)
            yield work
            commit = work.finish()
        if commit:
            self.tell(commit)

    async def do(self, user_id: int, action: Callable[[Work], T], *, urgent: bool = False) -> T:
        """`work`, from async code. An action that is not urgent may be rolled back and run again."""
        if self._threaded and self.database.is_sqlite and not urgent:
            result: T = await self._group.run((user_id, action))
            return result

        def transaction() -> T:
            with self.work(user_id) as work:
                return action(work)

        return await self.off_loop(transaction, urgent=urgent)

    async def save(self, user_id: int, action: Callable[[Work], T], *, urgent: bool = False) -> T:
        """`do`, for a result that was costly to come by: if it cannot be stored now, the error holds on to it."""
        try:
            return await self.do(user_id, action, urgent=urgent)
        except DBAPIError as error:
            # With the connection lost, the commit may have gone through.
            if (trouble := trouble_in(error)) is None or trouble == "away":
                raise
            raise NotSavedError(trouble, partial(self.save, user_id, action, urgent=urgent)) from error

    def _begin(self, db: Connection, user_id: int) -> Work:
        work = Work(db, user_id, self.settings, self.clock, self._crisis_check, self._new_seed)
        follow_clock(work)
        return work

    def _do_together(self, jobs: Sequence[_Job]) -> list[object]:
        results, commits = [], []
        with self.database.writing() as db:
            for user_id, action in jobs:
                results.append(action(work := self._begin(db, user_id)))
                commits.append(work.finish())
                if self.database.writer_is_waiting:  # It may be a reply.
                    break
        for commit in filter(None, commits):
            self.tell(commit)
        return results

    async def off_loop(self, blocking: Callable[[], T], *, urgent: bool = False) -> T:
        if not self._threaded:
            return blocking()
        return await asyncio.get_running_loop().run_in_executor(None if urgent else self._background, blocking)

    def subscribe(self, listener: Callable[[Commit], None]) -> Callable[[], None]:
        """It is called after each commit, on that commit's thread, and must be quick. Gives the way to stop."""
        self._listeners += (listener,)

        def unsubscribe() -> None:
            self._listeners = tuple(other for other in self._listeners if other is not listener)

        return unsubscribe

    def tell(self, commit: Commit) -> None:
        """Pass a commit to the listeners. In a cluster, another process's comes here too, without its events."""
        for listener in self._listeners:
            try:
                listener(commit)
            except Exception:
                log.exception("A listener failed")

    def close(self) -> None:
        self._background.shutdown()
        self.database.close()
