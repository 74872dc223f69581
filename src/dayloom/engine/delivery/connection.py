"""One account's connection: held by one server at a time, made again when it drops, its state kept in the database."""

import asyncio
import logging
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import get_args

from sqlalchemy.exc import OperationalError

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Work
from dayloom.engine.delivery.accounts import credentials, record_state
from dayloom.engine.delivery.checks import hide_token
from dayloom.engine.delivery.contract import NEEDS_THE_USER, Account, Channel, ChannelError, Event, Person, Problem
from dayloom.engine.delivery.fetching import Admission, Fetched, Fetcher, names_files
from dayloom.engine.delivery.offers import abilities_of
from dayloom.engine.delivery.presence import PresenceReporter
from dayloom.engine.delivery.routing import admission, route
from dayloom.engine.delivery.sender import OutboxSender
from dayloom.engine.delivery.tasks import stop
from dayloom.formats.text import storable
from dayloom.i18n import Text, pack
from dayloom.store.channels import StoredAccount

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1.0, 60.0
LOCK_SECONDS = 5.0
"""How often a server without the connection asks for it, and the one that has it checks that it still does."""
MAX_DETAIL = 300

log = logging.getLogger(__name__)


class AccountConnection:
    """Also the `Listener` of its channel."""

    _sender: OutboxSender | None = None
    _presence: PresenceReporter
    _channel: Channel

    def __init__(
        self, engine: Engine, account: StoredAccount, open_channel: Callable[[Account], Channel], *, answers: bool
    ) -> None:
        self._engine, self.account, self._open_channel = engine, account, open_channel
        self._answers = answers
        self._reported: dict[str, object] = {}
        self._fetcher = Fetcher(engine, self._scrub)
        # However many places are busy, an account's events take one of the threads that replies need.
        self._taking_in = asyncio.Lock()

    async def run(self) -> None:
        while True:
            try:
                await self._hold()
            except Exception:
                log.exception("Channel %d could not use the database", self.account.id)
            await asyncio.sleep(LOCK_SECONDS)

    def look_at_outbox(self) -> None:
        if self._sender:
            self._sender.wake.set()

    async def _hold(self) -> None:
        """Stay connected for as long as this server has the right to."""
        off_loop = partial(self._engine.off_loop, urgent=True)
        right = self._engine.database.exclusive(f"channel {self.account.id}")
        with ExitStack() as held:
            still_held = await off_loop(partial(held.enter_context, right))
            if still_held is None:
                return None
            self._reported = {}
            connecting = asyncio.create_task(self._keep_connected())
            try:
                while await off_loop(still_held):
                    await asyncio.wait([connecting], timeout=LOCK_SECONDS)
                    if connecting.done():
                        return connecting.result()
            finally:
                await stop([connecting])

    async def _keep_connected(self) -> None:
        await self._report(state="connecting", problem=None, detail="")
        loop, wait = asyncio.get_running_loop(), FIRST_RETRY_SECONDS
        while True:
            began = loop.time()
            why = await self._connect()
            await self.disconnected(why)
            if why.problem in NEEDS_THE_USER:
                await asyncio.Future()
            if loop.time() - began > LONGEST_RETRY_SECONDS:
                wait = FIRST_RETRY_SECONDS
            await asyncio.sleep(max(wait, why.retry_after))
            wait = min(2 * wait, LONGEST_RETRY_SECONDS)

    async def _connect(self) -> ChannelError:
        """Gives why the connection ended."""
        try:
            # In a thread, since a platform's library takes a second to import.
            await self._use(await asyncio.to_thread(self._open_channel, credentials(self.account)))
        except ChannelError as error:
            return error
        except Exception as error:
            log.error("Channel %d failed:\n%s", self.account.id, self._hide_token(traceback.format_exc()))
            return ChannelError("unexpected", type(error).__name__)
        return ChannelError("unreachable", Text("The connection was closed"))

    async def _use(self, channel: Channel) -> None:
        self._channel = channel
        self._sender = OutboxSender(self._engine, self.account.id, channel, self._scrub)
        self._presence = PresenceReporter(self._engine, self.account.user_id, channel, self._sender.online)
        running = asyncio.create_task(self._run(channel))
        helpers = [asyncio.create_task(self._sender.run())]
        if self.account.character_id is not None:
            helpers.append(asyncio.create_task(self._presence.run(self.account.character_id)))
        try:
            ended, _ = await asyncio.wait([running, *helpers], return_when=asyncio.FIRST_COMPLETED)
            ended.pop().result()
        finally:
            # The channel goes last, so that a send under way can still be answered.
            try:
                await stop(helpers)
            finally:
                with self._fetcher.winding_up():
                    await stop([running])

    async def _run(self, channel: Channel) -> None:
        try:
            await channel.run(self)
        except SystemExit as error:  # Some client libraries exit on a failed login, which would end the event loop.
            raise RuntimeError("The channel tried to exit") from error

    async def connected(self, bot: Person | None = None, warning: Problem | None = None) -> None:
        assert self._sender is not None
        self._sender.online.set()
        self._sender.wake.set()
        self._presence.reconnected()
        identity = {"bot_id": bot.id, "bot_name": self._scrub(bot.name)} if bot else {}
        problem, abilities = _known(warning) if warning else None, abilities_of(self._channel.limits)
        await self._report(state="connected", problem=problem, detail="", abilities=abilities, **identity)

    async def disconnected(self, why: ChannelError) -> None:
        if self._sender:
            self._sender.online.clear()
        await self._report(state="disconnected", problem=_known(why.problem), detail=pack(self._scrub(why)))

    async def receive(self, event: Event) -> None:
        def take_in(work: Work, fetched: Fetched) -> tuple[int, bool] | None:
            chat_id = route(work, self.account.id, event, answers=self._answers, fetched=fetched)
            return (chat_id, any(seat.owed for seat in work.chat(chat_id).seats)) if chat_id else None

        try:
            fetched = await self._files_of(event) if names_files(event) else {}
            async with self._taking_in:
                reached = await self._engine.do(self.account.user_id, partial(take_in, fetched=fetched), urgent=True)
        except OperationalError:
            raise  # The database is away. A platform that keeps its events will offer this one again.
        except Exception:
            log.exception("Channel %d dropped an event that it could not take in", self.account.id)
            return
        if reached:
            self._presence.heard(reached[0], event.place, reply_owed=reached[1])

    async def _files_of(self, event: Event) -> Fetched:
        def look() -> Admission | None:
            with self._engine.reading(self.account.user_id) as reading:
                return admission(reading, self.account.id, event)

        async with self._taking_in:
            admitted = await self._engine.off_loop(look, urgent=True)
        return await self._fetcher.fetch(self._channel, event, admitted) if admitted else {}

    async def _report(self, **news: object) -> None:
        if news != self._reported:
            account = self.account
            await self._engine.do(account.user_id, lambda work: record_state(work, account, **news), urgent=True)
            self._reported = news
            log.info("Channel %d is %s (%s)", self.account.id, news["state"], news["problem"] or "no problem")

    def _scrub(self, words: object) -> str:
        """A platform's own words, fit to store and to show."""
        said = str(words)
        scrubbed = storable(self._hide_token(said))[:MAX_DETAIL]
        return said if scrubbed == said else scrubbed  # Our own words can then still be translated.

    def _hide_token(self, text: str) -> str:
        return hide_token(credentials(self.account), text)


def _known(problem: Problem) -> Problem:
    """A plug-in may report one of its own, which the API could not show."""
    return problem if problem in get_args(Problem) else "unexpected"
